-- The plain-Lua core's memory stays flat under calls of every kind, some of which raise. It is
-- left to Lua's collector: a full collection is made only to measure.
local compat = require "spec.support.compat"
local ls = require "leadshot"
local trial = require "spec.fuzz.trial"

assert(ls.backend == "lua")

local STAGES, SETTLED_AFTER, SLACK_KB = 12, 6, 128
local SECONDS_FOR_EACH_CALL, MOST_REPEATS, MOST_WORK = 0.002, 20, 500

-- LuaJIT's traces count as heap, and come and go.
local function heap_kb()
  if package.loaded.jit then
    package.loaded.jit.flush()
  end
  collectgarbage()
  collectgarbage()
  return collectgarbage("count")
end

local work, shell = {}, ls.projectile { speed = 50, gravity = { 0, -10 }, quadratic_drag = 0.01 }
for index = 1, 2 * trial.kinds do
  local call = trial.draw(1, index, MOST_WORK)
  if index > trial.kinds and index % 2 == 0 then
    call[call.n] = "misuse" -- in place of the last argument
  end
  local started = os.clock()
  trial.run(call)
  local seconds = math.max(os.clock() - started, 1e-6)
  -- A search that runs through its whole budget takes too long to repeat.
  call.repeats = seconds < 0.05 and math.ceil(SECONDS_FOR_EACH_CALL / seconds) or 0
  work[index] = call
end

local made, sizes = 0, {}
for stage = 1, STAGES do
  for _, call in ipairs(work) do
    for _ = 1, math.min(call.repeats, MOST_REPEATS) do
      pcall(compat.unpack(call, 1, call.n))
      made = made + 1
    end
  end
  -- Flights with drag are small to the collector and large in the core; and strings are copied in.
  for index = 1, 500 do
    shell:flight({ 0, 0 }, { 10, 10 })
    pcall(ls.projectile, { ["key " .. stage .. " " .. index] = 1 })
    made = made + 2
  end
  sizes[stage] = (stage == 1 or stage >= SETTLED_AFTER) and heap_kb() or nil
end

-- The core's memory is a few tables, and one doubles when the garbage sets a new record. So a leak
-- of Lua's objects is growth in most stages, and one of the core's blocks is several doublings.
local growths = {}
for stage = SETTLED_AFTER + 1, STAGES do
  growths[#growths + 1] = sizes[stage] - sizes[stage - 1]
end
table.sort(growths)
local usual = growths[math.floor(#growths / 2) + 1]
local summary = "%d calls: the heap went from %.0f to %.0f kB, and usually grew %.0f kB in a stage"
print(summary:format(made, sizes[1], sizes[STAGES], usual))
assert(usual < SLACK_KB / #growths and sizes[STAGES] < 2 * sizes[1])
print("1 passed, 0 failed")

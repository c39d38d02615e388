-- How slow an ordinary call can be. TAIL_CALLS sets how many are drawn, and TAIL_SEED which.
local Random = require "spec.support.random"
local bench = require "spec.bench.harness"
local ls = require "leadshot"
local ordinary = require "spec.support.ordinary"

local CALLS = tonumber(os.getenv("TAIL_CALLS")) or 10000
local SEED = tonumber(os.getenv("TAIL_SEED")) or 1

-- The clock is too coarse for one quick call, and a slow one may have met a pause.
local function seconds_of(aim)
  local least, repeats = math.huge, 1
  for _ = 1, 2 do
    local start = os.clock()
    for _ = 1, repeats do
      aim()
    end
    least = math.min(least, (os.clock() - start) / repeats)
    repeats = least < 2e-5 and 10 or 1
  end
  return least
end

local function plain_drag_seconds()
  local shell = ls.projectile { speed = 150, gravity = { 0, -9.81, 0 }, quadratic_drag = 0.0015 }
  local from, options = ls.vec3(), { into = {} }
  local target = { position = ls.vec3(200, 10, 50), velocity = ls.vec3(3, 0, -6) }
  return bench.seconds(bench.summing(100, function()
    return shell:aim(from, target, options).time
  end)) / 100
end

if bench.wanted("tail") then
  local timed = {}
  for index = 1, CALLS do
    local call = ordinary.draw(Random.new(SEED, index))
    timed[index] = { call = call, seconds = seconds_of(ordinary.prepare(ls, call)) }
  end
  table.sort(timed, function(a, b)
    return a.seconds < b.seconds
  end)
  local unit = plain_drag_seconds()
  bench.section(("The tail of %d ordinary calls"):format(CALLS), { "time", "plain drag aims" })
  for _, share in ipairs { 0.5, 0.9, 0.99, 0.999, 1 } do
    local seconds = timed[math.ceil(CALLS * share)].seconds
    local name = share == 1 and "worst" or ("%g%% take at most"):format(100 * share)
    bench.row(name, { bench.duration(seconds), ("%.0f"):format(seconds / unit) })
  end
  print("The worst: " .. ordinary.describe(timed[CALLS].call))
end

-- Run by spec/c/allocator_host.c. Every kind of call must give the same answer with a collection
-- before each allocation, and must fail cleanly, and work afterwards, wherever memory runs out.
-- luacheck: read globals pcall_starved pcall_collecting
local trial = require "spec.fuzz.trial"

local ROUNDS = 3
local MOST_WORK = 500 -- Each call is made again for each place where memory may run out.
-- One of these that stops half way has changed its object, so only its success is compared.
local MOVES_ON = {
  ["gun:update"] = true,
  ["pool:update"] = true,
  ["pool:add"] = true,
  ["mods.unload"] = true,
  ["setting a gun's key, then gun:update"] = true,
}
local passed, failed = 0, 0

local function judge(call, problem)
  if problem then
    print(("%s(%s): %s"):format(call.name, trial.show(call, 2), problem))
    failed = failed + 1
  else
    passed = passed + 1
  end
end

local function when_collecting(index, wanted)
  -- The arguments are made under the same regime, so what an object fails to keep alive is lost.
  local drawn, call = pcall_collecting(trial.draw, 1, index, MOST_WORK)
  local got = drawn and trial.show(trial.run(call, pcall_collecting), 1) or call
  return got ~= wanted and ("with collections gives %s, not %s"):format(got, wanted)
end

local function when_starved(index, wanted)
  local allowance = 0
  repeat
    local call = trial.draw(1, index, MOST_WORK)
    local results = trial.run(call, function(...)
      return pcall_starved(allowance, ...)
    end)
    -- mods.load reports the failures of the text that it runs.
    local message = not results[2] and results[3] or results[2]
    local ran_out = type(message) == "string" and message:find("memory")
    if not ran_out then
      local got = trial.show(results, 1)
      return got ~= wanted and ("after %d allocations gives %s"):format(allowance, got)
    end
    local again = trial.run(call)
    if not again[1] or (not MOVES_ON[call.name] and trial.show(again, 1) ~= wanted) then
      return ("after running out at %d gives %s"):format(allowance, trial.show(again, 1))
    end
    allowance = allowance + 1 + math.floor(allowance / 8)
  until allowance > 1e7
  return "never has enough memory"
end

for index = 1, ROUNDS * trial.kinds do
  local call = trial.draw(1, index, MOST_WORK)
  local wanted = trial.show(trial.run(call), 1)
  judge(call, when_collecting(index, wanted) or when_starved(index, wanted))
end
print(("%d passed, %d failed"):format(passed, failed))
assert(failed == 0)

-- Returns the results of a fixed set of calls as text, which must not depend on other threads.
local trial = require "spec.fuzz.trial"

local MOST_WORK = 2000

local lines = {}
for index = 1, 6 * trial.kinds do
  local call = trial.draw(1, index, MOST_WORK)
  local results = trial.run(call)
  assert(results[1], results[2])
  lines[index] = call.name .. " " .. trial.show(results, 2)
end
return table.concat(lines, "\n")

-- The `leadshot` command.

local root = (...):match("^(.*)%.command")
local Console = require(root .. ".command.console")
local failure = require(root .. ".command.failure")

local command = {}

local MISUSE, INTERRUPTED = 2, 130

---@param words string[]
---@param console leadshot.command.Console
---@return integer status
local function dispatch(words, console)
  local loaded, problem = pcall(require, root)
  if not loaded then -- its own message says what to build or install
    failure.raise((tostring(problem):gsub("^.-leadshot: ", "")))
  end
  local verbs = {
    require(root .. ".command.verbs.aim"),
    require(root .. ".command.verbs.fly"),
    require(root .. ".command.verbs.firing_table"),
    require(root .. ".command.verbs.run"),
    require(root .. ".command.verbs.sweep"),
    require(root .. ".command.verbs.fit"),
    require(root .. ".command.verbs.mod"),
    require(root .. ".command.verbs.list"),
    (require(root .. ".command.verbs.new")),
  }
  local verb, options = require(root .. ".command.arguments").parse(words, verbs, console)
  local status = verb and options and verb.execute(options, console) or 0
  console:flush()
  return status
end

---@param words string[] the arguments, without the program's name
---@param results? file* by default standard output
---@param messages? file* by default standard error
---@return integer status
function command.main(words, results, messages)
  local console = Console.new(results or io.stdout, messages or io.stderr)
  local restore_printing = console:divert_printing()
  local finished, outcome = xpcall(function()
    return dispatch(words, console)
  end, failure.explain)
  restore_printing()
  if finished then
    return outcome
  elseif failure.is_interrupt(tostring(outcome)) then
    console:say("leadshot: interrupted")
    return INTERRUPTED
  end
  console:say("leadshot: " .. tostring(outcome))
  return MISUSE
end

return command

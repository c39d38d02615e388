-- `scenario { ... }` checks a scenario and returns it. When its file is the script that Lua was
-- started with, it also runs it and prints the results.

local root = (...):match("^(.*)%.scenario$")
local Scene = require(root .. ".scenario.scene")
local definition = require(root .. ".scenario.definition")
local names = require(root .. ".scenario.names")
local report = require(root .. ".scenario.report")
local runner = require(root .. ".scenario.runner")
local values = require(root .. ".scenario.values")

---@class leadshot.Scenario: leadshot.scenario.Definition
local Scenario = {}
Scenario.__index = Scenario

---Runs the scenario without a picture.
---@param changes? table<string, leadshot.scenario.Value> parameters that differ from their defaults
---@return table? results
---@return string? reason
function Scenario:play(changes)
  local settings = definition.defaults(self)
  for name, value in pairs(changes or {}) do
    if settings[name] == nil then
      local hint = names.hint(tostring(name), names.sorted(settings))
      error(("play: unknown parameter %s; %s"):format(values.describe(name), hint), 2)
    elseif type(values.plain(value)) ~= type(settings[name]) then
      local default, given = values.describe(settings[name]), values.describe(value)
      error(('play: "%s" must be a value like %s, got %s'):format(name, default, given), 2)
    end
    settings[name] = values.plain(value)
  end
  return self.run(definition.arguments(self, settings), Scene.blank())
end

---Whether nothing but the interpreter lies under the chunk that called `scenario`. That chunk's
---own stack frame is gone when the call is its `return`.
---@return boolean
local function called_by_script()
  local level = 3
  local caller = debug.getinfo(level, "S")
  if caller and (caller.what == "main" or caller.what == "tail") then
    level = level + 1
    caller = debug.getinfo(level, "S")
  end
  return arg ~= nil and caller ~= nil and caller.what == "C" and not debug.getinfo(level + 1, "S")
end

---@param scenario leadshot.Scenario
---@return integer status
local function run_as_script(scenario)
  if #arg > 0 then
    local words = { "run", arg[0] }
    for index, word in ipairs(arg) do
      words[index + 2] = word
    end
    return require(root .. ".command").main(words)
  end
  local outcome = runner.new(scenario)(definition.defaults(scenario), Scene.blank())
  if outcome.error then
    io.stderr:write(outcome.error, "\n")
    return 2
  end
  io.stdout:write(report.of(scenario, outcome))
  return outcome.reason and 1 or 0
end

---@overload fun(scenario: leadshot.scenario.Definition): leadshot.Scenario
local module = {}

---The path of a file beside the one that calls this, wherever that is run from or installed.
---@param name string
---@return string
function module.beside(name)
  if type(name) ~= "string" then
    error("beside: the name must be a string, got " .. values.describe(name), 2)
  end
  return (debug.getinfo(2, "S").source:match("^@(.*[/\\])") or "") .. name
end

return setmetatable(module --[[@as table]], {
  __call = function(_, scenario)
    local problem = definition.problem(scenario)
    if problem then
      error(problem, 2)
    end
    setmetatable(scenario, Scenario)
    if called_by_script() then
      os.exit(run_as_script(scenario))
    end
    return scenario
  end,
})

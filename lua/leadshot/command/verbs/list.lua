-- `leadshot list`: the bundled scenarios, or one scenario's parameters.

local root = (...):match("^(.*)%.command%.")
local Angles = require(root .. ".scenario.angles")
local bundled = require(root .. ".command.bundled")
local definition = require(root .. ".scenario.definition")
local names = require(root .. ".scenario.names")
local report = require(root .. ".scenario.report")
local scenario_file = require(root .. ".command.study.scenario_file")
local text = require(root .. ".scenario.text")

local list = { name = "list" }

---@param command table argparse's
function list.declare(command)
  command:description("List the bundled scenarios, or the parameters of one scenario.")
  command:argument("scenario", "A Lua file or a bundled name."):args("?")
end

---@param scenario leadshot.scenario.Definition
---@param console leadshot.command.Console
local function describe(scenario, console)
  local defaults, angles, rows = definition.defaults(scenario), Angles.new(scenario.angles), {}
  for index, name in ipairs(names.sorted(defaults)) do
    local shown = angles:readable(name, defaults[name])
    rows[index] = { name, type(defaults[name]) == "table" and shown:gsub("[() ]", "") or shown }
  end
  if scenario.title then
    console:write(text.printable(scenario.title), "\n\n")
  end
  console:write("Parameters:\n", #rows > 0 and report.columns(rows) or "  none\n")
  if scenario.results then
    console:write("\nResults:\n", report.columns(scenario.results))
  end
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function list.execute(options, console)
  if options.scenario then
    describe(scenario_file.load(options.scenario, console).scenario, console)
    return 0
  end
  local rows = {}
  for index, name in ipairs(bundled.NAMES) do
    rows[index] = { name, scenario_file.load(bundled.path(name) or name, console).scenario.title }
  end
  console:write(report.columns(rows))
  return 0
end

return list

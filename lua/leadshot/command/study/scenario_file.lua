-- Finds and loads the scenario that the user named.

local root = (...):match("^(.*)%.command%.")
local bundled = require(root .. ".command.bundled")
local definition = require(root .. ".scenario.definition")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local lua_file = require(root .. ".command.lua_file")
local names = require(root .. ".scenario.names")

local scenario_file = {}

---@class leadshot.command.ScenarioFile
---@field path string
---@field bytes string the file as it is on disk
---@field scenario leadshot.scenario.Definition

---@param name string
---@param problem string
local function refuse_missing(name, problem)
  local stem = name:gsub("%.lua$", "")
  if bundled.path(name) then
    failure.raise("the bundled scenario is missing from this installation: %s", bundled.path(name))
  elseif files.exists(name) or name:find("[/\\]") or (stem ~= name and not bundled.path(stem)) then
    failure.raise("cannot read %s: %s", name, problem)
  end
  failure.raise('no file or bundled scenario "%s"; %s', name, names.hint(stem, bundled.NAMES))
end

---@param name string a file, or a bundled scenario
---@param console leadshot.command.Console
---@return leadshot.command.ScenarioFile
function scenario_file.load(name, console)
  local bytes, path = bundled.read(name, bundled.path(name), console)
  if not bytes then
    refuse_missing(name, path)
  end
  ---@cast bytes string
  local scenario = lua_file(path, bytes)
  if scenario == nil then
    failure.raise("%s: the file must return a scenario: { title, parameters, run }", path)
  end
  local problem = definition.problem(scenario)
  if problem then
    failure.raise("%s: %s", path, problem)
  end
  return { path = path, bytes = bytes, scenario = scenario }
end

---Refuses an output that is the scenario itself, under any name.
---@param loaded leadshot.command.ScenarioFile
---@param path string
function scenario_file.check_output(loaded, path)
  if not files.is_stream(path) and files.read(path, #loaded.bytes + 1) == loaded.bytes then
    failure.raise("cannot write %s: it holds the scenario", path)
  end
end

return scenario_file

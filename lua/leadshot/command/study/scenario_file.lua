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

---A file of exactly that name comes first, then a bundled scenario, then the name with ".lua".
---@param name string
---@return string path
---@return string bytes
local function find(name)
  local bytes, problem = files.read(name)
  if bytes then
    return name, bytes
  end
  local path = bundled.path(name) or name .. ".lua"
  bytes = files.read(path)
  if not bytes and bundled.path(name) then
    failure.raise("the bundled scenario is missing from this installation: %s", path)
  elseif not bytes then
    local stem = name:gsub("%.lua$", "")
    if files.exists(name) or name:find("[/\\]") or (stem ~= name and not bundled.path(stem)) then
      failure.raise("cannot read %s: %s", name, problem)
    end
    failure.raise('no file or bundled scenario "%s"; %s', name, names.hint(stem, bundled.NAMES))
  end
  return path, bytes --[[@as string]]
end

---@param name string a file, or a bundled scenario
---@param console leadshot.command.Console
---@return leadshot.command.ScenarioFile
function scenario_file.load(name, console)
  local path, bytes = find(name)
  if path == bundled.path(name) then
    bundled.warn_of_namesake(name, bytes, console)
  end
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

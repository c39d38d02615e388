-- Checks a scenario's table, and prepares the parameters for one run of it.

local root = (...):match("^(.*)%.scenario%.")
local ls = require(root)
local names = require(root .. ".scenario.names")
local values = require(root .. ".scenario.values")

local definition = {}

---@class leadshot.scenario.Definition
---@field title? string
---@field parameters? table<string, leadshot.scenario.Value> each parameter's default
---@field results? string[][] `{ name, meaning }` for each result, in the order of the report
---@field angles? string[] the parameters and results that are angles, in radians
---@field up? string which way is up in the picture: "y", "-y", "z"...
---@field units? string the unit of length, for the picture's axes
---@field run fun(p: table, scene: leadshot.Scene): table?, string?

local KEY_TYPES = {
  title = "string",
  parameters = "table",
  results = "table",
  angles = "table",
  up = "string",
  units = "string",
  run = "function",
}

---@param parameters table
---@return string?
local function parameters_problem(parameters)
  for name, default in pairs(parameters) do
    if type(name) ~= "string" then
      return ("parameters are name = default pairs, got the key %s"):format(values.describe(name))
    elseif values.plain(default) == nil then
      local message = 'parameter "%s" must be a number, string, boolean or vector, got %s'
      return message:format(name, values.describe(default))
    end
  end
end

---@param results table
---@return string?
local function results_problem(results)
  local seen = {}
  for index, entry in pairs(results) do
    local is_pair = type(entry) == "table" and type(entry[1]) == "string"
    if type(index) ~= "number" or not is_pair or type(entry[2] or "") ~= "string" then
      return ("results[%s] must be { name, meaning }"):format(values.describe(index))
    elseif seen[entry[1]] then
      return ('results lists "%s" twice'):format(entry[1])
    end
    seen[entry[1]] = true
  end
end

---@param scenario leadshot.scenario.Definition
---@return string?
local function angles_problem(scenario)
  local known = {}
  for name in pairs(scenario.parameters or {}) do
    known[name] = true
  end
  for _, entry in ipairs(scenario.results or {}) do
    known[entry[1]] = true
  end
  for _, name in pairs(scenario.angles or {}) do
    if not known[name] then
      local message = '"angles" lists names from parameters and results, got %s; %s'
      return message:format(values.describe(name), names.hint(tostring(name), names.sorted(known)))
    end
  end
end

---What is wrong with a scenario's table, if anything.
---@param scenario any
---@return string?
function definition.problem(scenario)
  if type(scenario) ~= "table" then
    return "a scenario is a table with title, parameters and run, got " .. values.describe(scenario)
  end
  for key, value in pairs(scenario) do
    if not KEY_TYPES[key] then
      local hint = names.hint(tostring(key), names.sorted(KEY_TYPES))
      return ("unknown scenario key %s; %s"):format(values.describe(key), hint)
    elseif type(value) ~= KEY_TYPES[key] then
      return ('"%s" must be a %s, got %s'):format(key, KEY_TYPES[key], values.describe(value))
    end
  end
  if not scenario.run then
    return 'a scenario needs a "run" function'
  elseif scenario.up and not scenario.up:match("^[+-]?[xyz]$") then
    return ('"up" must be an axis such as "y", "-y" or "z", got "%s"'):format(scenario.up)
  end
  return parameters_problem(scenario.parameters or {})
    or results_problem(scenario.results or {})
    or angles_problem(scenario)
end

---Every parameter's default, with vectors as lists of coordinates.
---@param scenario leadshot.scenario.Definition
---@return table<string, any>
function definition.defaults(scenario)
  local settings = {}
  for name, default in pairs(scenario.parameters or {}) do
    settings[name] = values.plain(default)
  end
  return settings
end

---A new vector in the form that the default has, so that `run` reads it as its author wrote it.
---@param default any
---@param coordinates number[]
---@return any
local function vector_like(default, coordinates)
  if type(default) ~= "table" or getmetatable(default) then
    return (#coordinates == 2 and ls.vec2 or ls.vec3)(coordinates)
  end
  local x, y, z = coordinates[1], coordinates[2], coordinates[3]
  return default.x and { x = x, y = y, z = z } or { x, y, z }
end

---The `p` of one run. It is new each time, since `run` may change it.
---@param scenario leadshot.scenario.Definition
---@param settings table<string, any> as `defaults` gives them
---@return table
function definition.arguments(scenario, settings)
  local p = {}
  for name, value in pairs(settings) do
    if type(value) == "table" then
      value = vector_like(scenario.parameters[name], value)
    end
    p[name] = value
  end
  return p
end

---The names in `results`: the declared ones in their order, then the others by the alphabet.
---A mean's `NAME.error` follows it.
---@param scenario leadshot.scenario.Definition
---@param results table<string, any>
---@return string[]
function definition.order(scenario, results)
  local declared = {}
  for index, entry in ipairs(scenario.results or {}) do
    declared[2 * index - 1], declared[2 * index] = entry[1], entry[1] .. ".error"
  end
  return names.ordered(declared, results)
end

return definition

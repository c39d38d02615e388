-- Keeps a sweep's numbers for its picture.

local root = (...):match("^(.*)%.command%.")
local definition = require(root .. ".scenario.definition")
local failure = require(root .. ".command.failure")
local names = require(root .. ".scenario.names")
local values = require(root .. ".scenario.values")

---@class leadshot.command.Series
---@field name string
---@field meaning? string
---@field boolean? boolean its numbers stand for false and true
---@field numbers table<integer, number> by row; a row may have none

---@class leadshot.command.Samples
---@field reasons table<integer, string> by row, for the rows without results
---@field private scenario leadshot.scenario.Definition
---@field private wanted string[]
---@field private series table<string, leadshot.command.Series>
---@field private results table<string, boolean>
---@field private solved? boolean
local Samples = {}
Samples.__index = Samples

---@param scenario leadshot.scenario.Definition
---@param wanted string[] from --plot
---@return leadshot.command.Samples
function Samples.new(scenario, wanted)
  local samples = { scenario = scenario, wanted = wanted, series = {}, results = {}, reasons = {} }
  return setmetatable(samples, Samples)
end

---@private
---@param name string
---@param row integer
---@param value number|boolean
function Samples:keep(name, row, value)
  local series = self.series[name] or { name = name, numbers = {} }
  self.series[name] = series
  if type(value) == "boolean" then
    series.boolean, series.numbers[row] = true, value and 1 or 0
  elseif values.is_finite(value) then
    series.numbers[row] = value + 0.0
  end
end

---Refuses a --plot that names nothing in the first solution or in the scenario's `results`.
---@private
function Samples:check_wanted()
  local known = {}
  for name in pairs(self.series) do
    known[name], known[name:gsub("%.[xyz]$", "")] = true, true
  end
  for _, entry in ipairs(self.scenario.results or {}) do
    known[entry[1]] = known[entry[1]] or not self.results[entry[1]] or nil
  end
  for _, name in ipairs(self.wanted) do
    local whole = name:gsub("%.[xyz]$", "")
    if not (known[name] or (known[whole] and not self.results[whole])) then
      local hint = names.hint(name, names.sorted(known))
      failure.raise('--plot: the first solution has no number named "%s"; %s', name, hint)
    end
  end
end

---@param row integer
---@param outcome leadshot.scenario.Outcome
function Samples:add(row, outcome)
  self.reasons[row] = outcome.error and "error" or outcome.reason
  for name, value in pairs(outcome.results or {}) do
    self.results[name] = true
    if type(value) == "table" then
      for index, coordinate in ipairs(value) do
        self:keep(name .. "." .. values.AXES[index], row, coordinate)
      end
    elseif type(value) ~= "string" then
      self:keep(name, row, value)
    end
  end
  if outcome.results and not self.solved then
    self.solved = true
    self:check_wanted()
  end
end

---A result's series, which for a vector are its coordinates.
---@private
---@param name string
---@param list leadshot.command.Series[] to add them to
function Samples:gather(name, list)
  list[#list + 1] = self.series[name]
  for _, axis in ipairs(values.AXES) do
    list[#list + 1] = self.series[name .. "." .. axis]
  end
end

---The series that --plot names, or else the first few.
---@param default_count integer
---@return leadshot.command.Series[] at least one, which may be empty
---@return string[] left_out the names of those past the first few
function Samples:chosen(default_count)
  for _, entry in ipairs(self.scenario.results or {}) do
    if self.series[entry[1]] then
      self.series[entry[1]].meaning = entry[2]
    end
  end
  local list, left_out = {}, {}
  for _, name in ipairs(self.wanted) do
    local before = #list
    self:gather(name, list)
    list[before + 1] = list[before + 1] or { name = name, numbers = {} }
  end
  if #self.wanted == 0 then
    for _, name in ipairs(definition.order(self.scenario, self.results)) do
      self:gather(name, list)
    end
    while #list > default_count do
      left_out[#left_out + 1] = table.remove(list, default_count + 1).name
    end
  end
  return #list > 0 and list or { { name = "no numeric results", numbers = {} } }, left_out
end

return Samples

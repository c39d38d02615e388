-- Keeps a sweep's results for its picture.

local root = (...):match("^(.*)%.command%.")
local definition = require(root .. ".scenario.definition")
local failure = require(root .. ".command.failure")
local names = require(root .. ".scenario.names")
local values = require(root .. ".scenario.values")

---@class leadshot.command.Samples
---@field rows integer
---@field reasons table<integer, string> by row, for the rows without results
---@field private study leadshot.command.Study
---@field private wanted string[]
---@field private columns table<string, table<integer, any>> by name and row, with vectors apart
---@field private solved? boolean
---@field private results table<string, boolean>
local Samples = {}
Samples.__index = Samples

local MOST_LEVELS = 8

---@param study leadshot.command.Study
---@param wanted string[] from --plot
---@return leadshot.command.Samples
function Samples.new(study, wanted)
  local samples = { study = study, wanted = wanted, columns = {}, results = {}, reasons = {} }
  return setmetatable(samples, Samples)
end

---Refuses a --plot that names nothing in the first solution or in the scenario's `results`.
---@private
function Samples:check_wanted()
  local known = {}
  for name in pairs(self.columns) do
    known[name], known[name:gsub("%.[xyz]$", "")] = true, true
  end
  for _, entry in ipairs(self.study.scenario.results or {}) do
    known[entry[1]] = true
  end
  for _, name in ipairs(self.wanted) do
    local whole = name:gsub("%.[xyz]$", "")
    if not (known[name] or (known[whole] and not self.results[whole])) then
      local hint = names.hint(name, names.sorted(known))
      failure.raise('--plot: the first solution has no result named "%s"; %s', name, hint)
    end
  end
end

---@param row integer
---@param outcome leadshot.scenario.Outcome
function Samples:add(row, outcome)
  self.rows = row
  if not outcome.results then
    self.reasons[row] = outcome.error and "error" or outcome.reason
    return
  end
  local is_first = not self.solved
  self.solved = true
  for name in pairs(outcome.results) do
    self.results[name] = true
  end
  for name, value in pairs(values.flat(outcome.results)) do
    self.columns[name] = self.columns[name] or {}
    self.columns[name][row] = self.study.angles:convert(name, value)
  end
  if is_first then
    self:check_wanted()
  end
end

---Numbers the words of a result that has nothing else, in the order that they first came.
---@param series leadshot.command.Series
---@param rows integer
local function number_the_words(series, rows)
  local levels, level_of = {}, {}
  for row = 1, rows do
    local word = series.words[row]
    if (word == "true" or word == "false") and not levels[1] then
      levels, level_of = { "false", "true" }, { ["false"] = 1, ["true"] = 2 }
    elseif word and not level_of[word] then
      level_of[word] = math.min(#levels + 1, MOST_LEVELS)
      levels[level_of[word]] = #levels < MOST_LEVELS and word or "others"
    end
    series.numbers[row], series.words[row] = level_of[word], nil
  end
  series.levels = levels
end

---@private
---@param name string
---@return leadshot.command.Series
function Samples:series(name)
  local series = { name = name, title = self.study.angles:title(name), numbers = {}, words = {} }
  local has_numbers = false
  for row, value in pairs(self.columns[name] or {}) do
    has_numbers = has_numbers or type(value) == "number"
    if values.is_finite(value) then
      series.numbers[row] = value + 0.0
    else
      series.words[row] = values.readable(value)
    end
  end
  if not has_numbers and next(series.words) then
    number_the_words(series, self.rows)
  end
  for _, entry in ipairs(self.study.scenario.results or {}) do
    series.title = entry[1] == name and entry[2] and series.title .. ": " .. entry[2]
      or series.title
  end
  local whole, axis = name:match("^(.-)(%.[xyz])$")
  series.errors = self.columns[name .. ".error"]
    or whole and self.columns[whole .. ".error" .. axis]
  return series
end

---The names of some results' columns, which for a vector are its coordinates.
---@private
---@param results string[]
---@return string[]
function Samples:columns_of(results)
  local list = {}
  for _, name in ipairs(results) do
    local before = #list
    for _, part in ipairs { "", ".x", ".y", ".z" } do
      list[#list + 1] = self.columns[name .. part] and name .. part or nil
    end
    list[before + 1] = list[before + 1] or name
  end
  return list
end

---Every result but the errors of means, with text last.
---@private
---@return string[]
function Samples:by_interest()
  local first, last = {}, {}
  for _, name in ipairs(definition.order(self.study.scenario, self.results)) do
    if not self.results[name:match("^(.*)%.error$")] then
      local _, sample = next(self.columns[name] or {})
      table.insert(type(sample) == "string" and last or first, name)
    end
  end
  for _, name in ipairs(last) do
    first[#first + 1] = name
  end
  return first
end

---The series that --plot names, or else the first few.
---@param default_count integer
---@return leadshot.command.Series[] at least one, which may be empty
---@return string[] left_out the names of those past the first few
function Samples:chosen(default_count)
  local list, left_out = {}, {}
  local results = self.wanted[1] and self.wanted or self:by_interest()
  for index, name in ipairs(self:columns_of(results)) do
    if self.wanted[1] or index <= default_count then
      list[index] = self:series(name)
    else
      left_out[#left_out + 1] = name
    end
  end
  return list[1] and list or { self:series("no results") }, left_out
end

return Samples

-- What a sweep hands to its picture, and its parameters and results as the sides of a plot.

local root = (...):match("^(.*)%.command%.")
local scale = require(root .. ".command.picture.scale")
local svg = require(root .. ".command.picture.svg")
local values = require(root .. ".scenario.values")

local varied = {}

local WIDEST_NAME = 140

---@class leadshot.command.Varied: leadshot.command.Scale
---@field order integer[] the sweep's indexes, from left to right
---@field places number[] where each of those lies
---@field edges number[] the borders between them, and at both ends

---One result in every row.
---@class leadshot.command.Series
---@field name string
---@field title string
---@field numbers table<integer, number> by row; a row may have none
---@field words table<integer, string> what such a row has instead, if anything: "inf", say
---@field levels? string[] what its numbers stand for, if it is a boolean or text
---@field errors? table<integer, number> those of means

---@class leadshot.command.Swept
---@field across leadshot.command.Varied
---@field other? leadshot.command.Varied
---@field row_of fun(across: integer, other: integer): integer from an index of each
---@field chosen leadshot.command.Series[]
---@field reasons table<integer, string> by row, for the rows without results

---@param axis leadshot.command.Axis
---@param angles leadshot.scenario.Angles
---@return number[]? numbers nil unless the values are finite numbers, and not all the same
local function numbers_of(axis, angles)
  local numbers, differ = {}, false
  for index = 1, math.floor(axis.count) do
    local value = axis.value(index)
    if not values.is_finite(value) then
      return nil
    end
    numbers[index] = scale.tame(angles:convert(axis.slot.label, value))
    differ = differ or math.abs(numbers[index] - numbers[1]) > 1e-10 * math.abs(numbers[1])
  end
  return differ and numbers or nil
end

---Numbers lie at their values; anything else is spaced evenly and named.
---@param axis leadshot.command.Axis
---@param angles leadshot.scenario.Angles
---@param by_name? boolean treat numbers as names too
---@return leadshot.command.Varied
function varied.scale(axis, angles, by_name)
  local numbers = not by_name and numbers_of(axis, angles) or nil
  local order, places, edges, ticks = {}, {}, {}, {}
  for index = 1, math.floor(axis.count) do
    order[index] = index
  end
  if numbers then
    table.sort(order, function(a, b)
      return numbers[a] < numbers[b] or (numbers[a] == numbers[b] and a < b)
    end)
  end
  for rank, index in ipairs(order) do
    places[rank] = numbers and numbers[index] or rank
    edges[rank] = rank > 1 and (places[rank - 1] + places[rank]) / 2 or places[1] - 0.5
    if not numbers then
      local name = values.readable(angles:convert(axis.slot.label, axis.value(index)))
      ticks[rank] = { value = rank, label = svg.fitted(name, WIDEST_NAME) }
    end
  end
  edges[1] = edges[2] and 2 * places[1] - edges[2] or edges[1]
  edges[#places + 1] = 2 * places[#places] - edges[#places]
  return {
    from = edges[1],
    to = edges[#edges],
    title = angles:title(axis.slot.label),
    ticks = not numbers and ticks or nil,
    order = order,
    places = places,
    edges = edges,
  }
end

---@param swept leadshot.command.Swept
---@param series leadshot.command.Series
---@param row integer
---@return string? cause why the row has no number
function varied.gap(swept, series, row)
  if not series.numbers[row] then
    local word = series.words[row]
    return swept.reasons[row] or word and series.name .. " = " .. word or "no " .. series.name
  end
end

---@param series leadshot.command.Series
---@param row integer
---@return number?
function varied.error(series, row)
  local margin = series.errors and series.errors[row]
  return values.is_finite(margin) and margin or nil
end

---The range of a result.
---@param series leadshot.command.Series
---@param padding number the share to add at each end; with any, there is room for errors too
---@return leadshot.command.Scale
function varied.result_scale(series, padding)
  if series.levels then
    local ticks = {}
    for number, level in ipairs(series.levels) do
      ticks[number] = { value = number, label = svg.fitted(level, WIDEST_NAME) }
    end
    local margin = 0.2 + padding * (#ticks - 1)
    return { from = 1 - margin, to = #ticks + margin, title = series.title, ticks = ticks }
  end
  local low, high = math.huge, -math.huge
  for row, number in pairs(series.numbers) do
    local margin = padding > 0 and varied.error(series, row) or 0
    low, high = math.min(low, number - margin), math.max(high, number + margin)
  end
  low, high = scale.around(low, high, padding)
  return { from = low, to = high, title = series.title }
end

return varied

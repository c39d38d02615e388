-- A varied parameter as one side of a plot.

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

---@param axis leadshot.command.Axis
---@return number[]? numbers nil unless the values are finite numbers, and not all the same
local function numbers_of(axis)
  local numbers, differ = {}, false
  for index = 1, math.floor(axis.count) do
    local value = axis.value(index)
    if not values.is_finite(value) then
      return nil
    end
    numbers[index] = scale.tame(axis.degrees and math.deg(value) or value)
    differ = differ or math.abs(numbers[index] - numbers[1]) > 1e-10 * math.abs(numbers[1])
  end
  return differ and numbers or nil
end

---Numbers lie at their values; anything else is spaced evenly and named.
---@param axis leadshot.command.Axis
---@param by_name? boolean treat numbers as names too
---@return leadshot.command.Varied
function varied.scale(axis, by_name)
  local numbers = not by_name and numbers_of(axis) or nil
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
      local value = axis.value(index)
      local name = values.readable(axis.degrees and math.deg(value) or value)
      ticks[rank] = { value = rank, label = svg.fitted(name, WIDEST_NAME) }
    end
  end
  edges[1] = edges[2] and 2 * places[1] - edges[2] or edges[1]
  edges[#places + 1] = 2 * places[#places] - edges[#places]
  return {
    from = edges[1],
    to = edges[#edges],
    title = axis.slot.label .. (axis.degrees and " (degrees)" or ""),
    ticks = not numbers and ticks or nil,
    order = order,
    places = places,
    edges = edges,
  }
end

---The range of a result, with a title that says what it is.
---@param series leadshot.command.Series
---@param padding number
---@return leadshot.command.Scale
function varied.result_scale(series, padding)
  local title = series.name .. (series.meaning and ": " .. series.meaning or "")
  if series.boolean then
    local ticks = { { value = 0, label = "false" }, { value = 1, label = "true" } }
    return { from = -2 * padding, to = 1 + 2 * padding, title = title, ticks = ticks }
  end
  local low, high = math.huge, -math.huge
  for _, number in pairs(series.numbers) do
    low, high = math.min(low, number), math.max(high, number)
  end
  low, high = scale.around(low, high, padding)
  return { from = low, to = high, title = title }
end

return varied

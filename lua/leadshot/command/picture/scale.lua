-- A range of numbers along one side of a plot, and its round ticks.

local root = (...):match("^(.*)%.command%.")
local svg = require(root .. ".command.picture.svg")

local scale = {}

---@class leadshot.command.Scale
---@field from number the value at the left or the bottom
---@field to number the value at the right or the top
---@field title? string
---@field ticks? leadshot.command.Tick[] in place of round ones

---@class leadshot.command.Tick
---@field value number
---@field label string

-- Past these, differences overflow or drown in rounding.
local LARGEST, NARROWEST_SHARE, NARROWEST = 1e300, 1e-10, 1e-290

---@param value number
---@return number
function scale.tame(value)
  return math.max(-LARGEST, math.min(LARGEST, value + 0.0))
end

---@param range leadshot.command.Scale
---@param value number
---@return number share of the way along the range
function scale.share(range, value)
  return (scale.tame(value) - range.from) / (range.to - range.from)
end

---A range that holds these ends, and is wide enough to draw.
---@param low number
---@param high number
---@param padding number the share to add at each end
---@return number low
---@return number high
function scale.around(low, high, padding)
  if low > high then
    return 0, 1
  end
  low, high = scale.tame(low), scale.tame(high)
  local size = math.max(math.abs(low), math.abs(high))
  local margin = (high - low) * padding
  if high - low <= math.max(size * NARROWEST_SHARE, NARROWEST) then
    margin = size > NARROWEST and size / 10 or 1
  end
  return low - margin, high + margin
end

---@param value number
---@return integer
local function exponent_of(value)
  return math.floor(math.log(value) / math.log(10) + 1e-9)
end

---Multiples of 1, 2 or 5 times a power of ten.
---@param low number
---@param high number
---@param least_step number
---@return leadshot.command.Tick[]
local function round_ticks(low, high, least_step)
  local exponent = exponent_of(least_step)
  local leading = least_step / 10 ^ exponent
  local factor = leading <= 1 and 1 or leading <= 2 and 2 or leading <= 5 and 5 or 10
  local step = factor * 10 ^ exponent
  local last_digit = exponent_of(step)
  local first_digit = exponent_of(math.max(math.abs(low), math.abs(high), step))
  local format = ("%%.%df"):format(math.max(0, -last_digit))
  if first_digit >= 7 or first_digit < -4 then
    format = ("%%.%dg"):format(math.min(first_digit - last_digit + 1, 17))
  end
  local ticks, first = {}, math.ceil(low / step - 1e-9)
  for offset = 0, math.floor(high / step + 1e-9) - first do
    local value = (first + offset) * step
    ticks[offset + 1] = { value = value, label = value == 0 and "0" or format:format(value) }
  end
  return ticks
end

---@param ticks leadshot.command.Tick[]
---@return number pixels
function scale.widest(ticks)
  local widest = 0
  for _, tick in ipairs(ticks) do
    widest = math.max(widest, svg.text_width(tick.label))
  end
  return widest
end

---@param range leadshot.command.Scale
---@param pixels number its length
---@param spacing number the least distance between ticks
---@return leadshot.command.Tick[]
function scale.ticks(range, pixels, spacing)
  local low, high = math.min(range.from, range.to), math.max(range.from, range.to)
  if not range.ticks then
    return round_ticks(low, high, (high - low) * spacing / pixels)
  end
  local kept = {}
  for index = 1, #range.ticks, math.ceil(#range.ticks * spacing / pixels) do
    kept[#kept + 1] = range.ticks[index]
  end
  return kept
end

return scale

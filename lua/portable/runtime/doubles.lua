--- The bits of a double, and the f64 instructions that Lua has no operator for.
local doubles = {}

local floor, log, INFINITY = math.floor, math.log, math.huge
local NAN, WORD, SIGN, LOG_2 = INFINITY - INFINITY, 2 ^ 32, 2 ^ 31, log(2)

doubles.NAN, doubles.INFINITY, doubles.MINUS_ZERO = NAN, INFINITY, -1 / INFINITY

-- POWERS[e + BIAS] is 2^e. Some Luas lack math.ldexp, and in some `^` is not exact.
local POWERS, BIAS = {}, 1075
for place = 1, BIAS + 1024 do
  POWERS[place] = 1.0
end
for step = 1, BIAS - 1 do
  POWERS[BIAS - step] = POWERS[BIAS - step + 1] / 2
  POWERS[BIAS + step] = step <= 1024 and POWERS[BIAS + step - 1] * 2 or nil
end

--- A NaN loses its sign and payload.
---@param low number
---@param high number
---@return number
function doubles.from_words(low, high)
  local top = high % 2 ^ 20
  local exponent, fraction = (high % SIGN - top) / 2 ^ 20, top * WORD + low
  local size
  if exponent == 2047 then
    size = fraction == 0 and INFINITY or NAN
  else
    size = exponent == 0 and fraction * POWERS[1] or (fraction + 2 ^ 52) * POWERS[exponent]
  end
  return high >= SIGN and -size or size
end

---@param value number
---@return number low, number high
function doubles.to_words(value)
  if value == 0 and 1 / value > 0 then
    return 0, 0
  elseif value ~= value then
    return 0, 0x7FF80000
  end
  local sign = (value < 0 or 1 / value < 0) and SIGN or 0
  local size = value < 0 and -value or value
  if size == 0 or size == INFINITY then
    return 0, sign + (size == 0 and 0 or 0x7FF00000)
  end
  -- The logarithm may be off by one.
  local power = size < 2 ^ -1022 and -1022 or floor(log(size) / LOG_2)
  power = size >= POWERS[power + BIAS] and power or power - 1
  power = size >= POWERS[power + BIAS + 1] and power + 1 or power
  -- The leading bit of a normal number adds the last 1 to its exponent.
  local exponent = power < -1022 and 1 or power + 1023
  local digits = size / POWERS[exponent]
  local low = digits % WORD
  return low, sign + (exponent - 1) * 2 ^ 20 + (digits - low) / WORD
end

doubles.f64_sqrt = math.sqrt

-- From Lua 5.3 on, math.floor gives an integer, which has no -0.
---@param value number
---@return number
local function round_down(value)
  local whole = floor(value)
  return whole == value and value or whole + 0.0
end
doubles.f64_floor = round_down

---@param value number
---@return number
function doubles.f64_ceil(value)
  return -round_down(-value)
end

---@param value number
---@return number
function doubles.f64_trunc(value)
  return value < 0 and -round_down(-value) or round_down(value)
end

---@param size number
---@param sign number
---@return number
function doubles.f64_copysign(size, sign)
  size = size < 0 and -size or size + 0.0
  return (sign < 0 or 1 / sign < 0) and -size or size
end

--- Adding 2^52 leaves no room for a fraction, and so rounds, with ties to even.
---@param value number
---@return number
function doubles.f64_nearest(value)
  local size = value < 0 and -value or value
  return size < 2 ^ 52 and doubles.f64_copysign(size + 2 ^ 52 - 2 ^ 52, value) or value
end

---@param a number
---@param b number
---@return number
function doubles.f64_min(a, b)
  if a == b then
    return 1 / a < 0 and a or b
  end
  return a < b and a or b < a and b or NAN
end

---@param a number
---@param b number
---@return number
function doubles.f64_max(a, b)
  return -doubles.f64_min(-a, -b)
end

return doubles

--- The i64 instructions. Most i64s are doubles that a compiler is only moving about, so an i64 is
--- either a Lua number, which stands for that double's bits, or a list of its two words.
local doubles = require("portable.runtime.doubles")
local words = require("portable.runtime.words")

---@alias portable.Long number|{ [1]: number, [2]: number }

---@type table<string, function>
local longs = {}

local floor, type = math.floor, type
local WORD, SIGN = 4294967296, 2147483648

--- Either word may be out of range: the low one carries into the high one.
---@param low number
---@param high number
---@return portable.Long
local function pair(low, high)
  return { low % WORD, (high + floor(low / WORD)) % WORD }
end

---@param value portable.Long
---@return number low, number high
local function halves(value)
  if type(value) == "number" then
    return doubles.to_words(value)
  end
  return value[1], value[2]
end

longs.i64_pair, longs.halves = pair, halves

--- Defines an instruction by a function of its operands' words.
---@param name string
---@param on_words fun(a_low: number, a_high: number, b_low: number, b_high: number): any
local function define(name, on_words)
  longs["i64_" .. name] = function(a, b)
    local a_low, a_high = halves(a)
    return on_words(a_low, a_high, halves(b or 0.0))
  end
end

define("add", function(a_low, a_high, b_low, b_high)
  return pair(a_low + b_low, a_high + b_high)
end)

define("sub", function(a_low, a_high, b_low, b_high)
  return pair(a_low - b_low, a_high - b_high)
end)

define("mul", function(a_low, a_high, b_low, b_high)
  local lower, upper = a_low * (b_low % 65536), a_low * floor(b_low / 65536)
  local crossed = words.i32_mul(a_low, b_high) + words.i32_mul(a_high, b_low)
  return pair(lower + upper % 65536 * 65536, floor(upper / 65536) + crossed)
end)

-- The core builds bit sets from flags that are mostly zero. Zero is one shared table, which the
-- bitwise instructions can tell by identity, and skip.
local ZERO = pair(0, 0)

for name, keeps_other in pairs({ ["and"] = false, ["or"] = true, xor = true }) do
  local on_word = words["i32_" .. name]
  longs["i64_" .. name] = function(a, b)
    if a == ZERO or b == ZERO then
      return keeps_other and (a == ZERO and b or a) or ZERO
    end
    local a_low, a_high = halves(a)
    local b_low, b_high = halves(b)
    return { on_word(a_low, b_low), on_word(a_high, b_high) }
  end
end

--- The 64 bits from bit `start` on, of four words with the lowest first.
---@param start number from 0 to 64
---@param parts number[]
---@return portable.Long
local function window(start, parts)
  local first, shift = floor(start / 32) + 1, start % 32
  local low, middle, high = parts[first], parts[first + 1], parts[first + 2] or 0
  local unit = 2 ^ shift
  local rest = WORD / unit
  return { floor(low / unit) + middle % unit * rest, floor(middle / unit) + high % unit * rest }
end

function longs.i64_shl(value, count)
  if value == ZERO then
    return ZERO
  end
  local low, high = halves(value)
  return window(64 - halves(count) % 64, { 0, 0, low, high })
end

define("shr_u", function(low, high, count)
  return window(count % 64, { low, high, 0, 0 })
end)

define("shr_s", function(low, high, count)
  local fill = high >= SIGN and WORD - 1 or 0
  return window(count % 64, { low, high, fill, fill })
end)

define("rotl", function(low, high, count)
  return window(-count % 64, { low, high, low, high })
end)

define("rotr", function(low, high, count)
  return window(count % 64, { low, high, low, high })
end)

define("clz", function(low, high)
  return pair(high == 0 and 32 + words.i32_clz(low) or words.i32_clz(high), 0)
end)

define("ctz", function(low, high)
  return pair(low == 0 and 32 + words.i32_ctz(high) or words.i32_ctz(low), 0)
end)

define("popcnt", function(low, high)
  return pair(words.i32_popcnt(low) + words.i32_popcnt(high), 0)
end)

-- The signs of a - b for which each comparison holds. Adding 2^63 puts signed numbers in order.
local HOLDS_FOR = { eq = "0", eqz = "0", ne = "-+", lt = "-", le = "-0", gt = "+", ge = "0+" }
for name, signs in pairs(HOLDS_FOR) do
  for suffix, bias in pairs({ [""] = 0, _u = 0, _s = SIGN }) do
    define(name .. suffix, function(a_low, a_high, b_low, b_high)
      local gap = ((a_high + bias) % WORD - (b_high + bias) % WORD) * 2 ^ 32 + (a_low - b_low)
      return signs:find(gap < 0 and "-" or gap > 0 and "+" or "0", 1, true) and 1 or 0
    end)
  end
end

--- Long division, a bit at a time.
---@param a portable.Long
---@param b portable.Long
---@return portable.Long quotient, portable.Long remainder
local function divide(a, b)
  if longs.i64_eqz(b) == 1 then
    error("leadshot: an integer was divided by zero", 0)
  end
  local quotient = pair(0, 0)
  for shift = longs.i64_clz(b)[1], 0, -1 do
    local multiple = longs.i64_shl(b, pair(shift, 0))
    local fits = longs.i64_ge_u(a, multiple)
    a = fits == 1 and longs.i64_sub(a, multiple) or a
    quotient = pair(2 * quotient[1] + fits, 2 * quotient[2])
  end
  return quotient, a
end

---@param value portable.Long
---@param sign number 1 or -1
---@return portable.Long
local function times(value, sign)
  local low, high = halves(value)
  return pair(sign * low, sign * high)
end

---@param value portable.Long
---@return number
local function sign_of(value)
  return select(2, halves(value)) >= SIGN and -1 or 1
end

function longs.i64_div_u(a, b)
  return (divide(a, b))
end

function longs.i64_rem_u(a, b)
  return (select(2, divide(a, b)))
end

function longs.i64_div_s(a, b)
  return times(divide(times(a, sign_of(a)), times(b, sign_of(b))), sign_of(a) * sign_of(b))
end

function longs.i64_rem_s(a, b)
  return times(longs.i64_rem_u(times(a, sign_of(a)), times(b, sign_of(b))), sign_of(a))
end

function longs.i32_wrap_i64(value)
  return (halves(value))
end

function longs.i64_extend_i32_u(word)
  return word == 0 and ZERO or { word, 0 }
end

function longs.i64_extend_i32_s(word)
  return pair(words.signed(word), 0)
end

for _, bits in ipairs({ 8, 16, 32 }) do
  local sign = floor(2 ^ (bits - 1))
  define("extend" .. bits .. "_s", function(low)
    return pair((low + sign) % (2 * sign) - sign, 0)
  end)
end

function longs.f64_convert_i64_u(value)
  local low, high = halves(value)
  return high * 2 ^ 32 + low + 0.0
end

function longs.f64_convert_i64_s(value)
  local low, high = halves(value)
  return words.signed(high) * 2 ^ 32 + low + 0.0
end

function longs.i64_trunc_sat_f64_u(value)
  return value >= 2 ^ 64 and pair(-1, 0) or pair(value >= 1 and doubles.f64_floor(value) or 0, 0)
end

function longs.i64_trunc_sat_f64_s(value)
  if value >= 2 ^ 63 or value <= -2 ^ 63 then
    return pair(value > 0 and -1 or 0, SIGN)
  end
  return times(longs.i64_trunc_sat_f64_u(math.abs(value)), value < 0 and -1 or 1)
end

function longs.i64_reinterpret_f64(value)
  return value
end

function longs.f64_reinterpret_i64(value)
  return type(value) == "number" and value or doubles.from_words(value[1], value[2])
end

return longs

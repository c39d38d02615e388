--- The numeric instructions that are written in place. Each takes its operands' expressions, and
--- gives nil if it has no quick form for them: the runtime's function of that name is then called.
local expression = require("portable.translator.expression")

local new, test, within, integer =
  expression.new, expression.test, expression.within, expression.integer
local number, exact, signed = expression.number, expression.exact, expression.signed

local WORD, LARGEST_EXACT = 2 ^ 32, 2 ^ 52

--- `name` gives an expression that is cheap to repeat.
---@alias portable.Namer fun(value: portable.Expression): portable.Expression
---@alias portable.Value portable.Expression
---@alias portable.Operator fun(a: portable.Value, b: portable.Value, name: portable.Namer): any

---@type table<string, portable.Operator>
local operators = {}

---@param value portable.Expression
---@return number
local function size_of(value)
  return math.max(-value.low, value.high)
end

--- Wrapped only if it has grown too large to add to.
---@param value portable.Expression
---@return portable.Expression
local function term(value)
  return size_of(value) < LARGEST_EXACT / 4 and number(value) or exact(value)
end

---@param a portable.Expression
---@param b portable.Expression
---@return portable.Expression
local function add(a, b)
  a, b = term(a), b.constant and signed(b) or term(b)
  local sum = within(new("($1+$2)", a, b), a.low + b.low, a.high + b.high, math.min(a.step, b.step))
  sum.base, sum.addend = b.constant and a, b.constant
  return sum
end
operators["i32.add"] = add

operators["i32.sub"] = function(a, b)
  if b.constant then
    return add(a, integer(-b.constant % WORD))
  end
  a, b = term(a), term(b)
  return within(new("($1-$2)", a, b), a.low - b.high, a.high - b.low)
end

operators["i32.mul"] = function(a, b)
  a, b = exact(a), b.constant and signed(b) or exact(b)
  local size = a.high * size_of(b)
  return size < LARGEST_EXACT and within(new("($1*$2)", a, b), b.low < 0 and -size or 0, size)
    or nil
end

--- The bits below `size`, a power of two.
---@param value portable.Expression
---@param size number
---@return portable.Expression
local function low_bits(value, size)
  if value.low >= 0 and value.high < size then
    return number(value)
  end
  return within(new("($1%$2)", number(value), integer(size)), 0, size - 1)
end

--- `value & mask`, if the mask is a constant whose bits are all in one run.
---@param value portable.Expression
---@param mask number?
---@param name portable.Namer
---@return portable.Expression?
local function masked(value, mask, name)
  local lowest = 1
  while mask and mask > 0 and mask % (2 * lowest) == 0 do
    lowest = 2 * lowest
  end
  local above = lowest
  while mask and above < mask + lowest do
    above = 2 * above
  end
  if not mask or above ~= mask + lowest then
    return nil
  elseif lowest == 1 then
    return low_bits(value, above)
  end
  value = name(value)
  return within(new("($1-$2)", low_bits(value, above), low_bits(value, lowest)), 0, mask)
end

operators["i32.and"] = function(a, b, name)
  if b.is_test and not a.is_test then
    a, b = b, a
  end
  if a.is_test then
    return test("($1 and $2)", a, b.is_test and b or test("($1==1)", low_bits(b, 2)))
  end
  return masked(a, b.constant, name)
end

--- a | b is a + b less the bits that they share, and a ^ b is a + b less twice those.
---@param on_tests string
---@param on_numbers string
---@return portable.Operator
local function sum_less_shared(on_tests, on_numbers)
  return function(a, b, name)
    if a.is_test and (b.is_test or b.constant == 1) then
      return test(on_tests, a, expression.condition(b))
    end
    -- Compilers add to an aligned address in this way.
    if b.low >= 0 and b.high < a.step then
      return add(a, b)
    elseif a.is_test and not b.constant then
      a, b = b, a
    end
    if not (b.constant or b.is_test) then
      return nil
    end
    a, b = name(a), name(b)
    local shared = b.constant and masked(a, b.constant, name)
      or b.high <= 1 and new("($1%2*$2)", a, b)
    return shared and new(on_numbers, a, b, shared) or nil
  end
end

operators["i32.or"] = sum_less_shared("($1 or $2)", "($1+$2-$3)")
operators["i32.xor"] = sum_less_shared("($1~=$2)", "($1+$2-2*$3)")

operators["i32.shl"] = function(a, b)
  if not b.constant then
    return nil
  end
  local factor = 2 ^ (b.constant % 32)
  a = size_of(a) * factor < LARGEST_EXACT and number(a) or low_bits(a, WORD / factor)
  return within(new("($1*$2)", a, integer(factor)), a.low * factor, a.high * factor, factor)
end

for suffix, view in pairs({ u = exact, s = signed }) do
  operators["i32.shr_" .. suffix] = function(a, b)
    if not b.constant then
      return nil
    end
    local whole, divisor = view(a), 2 ^ (b.constant % 32)
    local low, high = math.floor(whole.low / divisor), math.floor(whole.high / divisor)
    return within(new("floor($1/$2)", whole, integer(divisor)), low, high)
  end

  operators["f64.convert_i32_" .. suffix] = function(a)
    return new("($1+0.0)", view(a))
  end
end

operators["i32.rem_u"] = function(a, b)
  local divisor = b.constant or 0
  return divisor > 0 and within(new("($1%$2)", exact(a), b), 0, divisor - 1) or nil
end

operators["i32.eqz"] = function(a)
  return a.is_test and test("(not $1)", a) or test("($1==0)", exact(a))
end

for name, symbol in pairs({ eq = "==", ne = "~=", lt = "<", gt = ">", le = "<=", ge = ">=" }) do
  local format = "($1" .. symbol .. "$2)"
  local is_ordering = name ~= "eq" and name ~= "ne"
  operators["f64." .. name] = function(a, b)
    return test(format, a, b)
  end
  operators["i32." .. name .. (is_ordering and "_u" or "")] = function(a, b)
    return test(format, exact(a), exact(b))
  end
  operators["i32." .. name .. "_s"] = function(a, b)
    return test(format, expression.biased(a), expression.biased(b))
  end
end

for name, format in pairs({
  add = "($1+$2)",
  sub = "($1-$2)",
  mul = "($1*$2)",
  div = "($1/$2)",
  neg = "(-$1)",
}) do
  operators["f64." .. name] = function(a, b)
    return new(format, a, b)
  end
end

-- Quicker than a call. Adding zero clears the sign of -0.0.
operators["f64.abs"] = function(a, _, name)
  return new("($1<0.0 and -$1 or $1+0.0)", name(a))
end

return operators

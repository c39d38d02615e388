--- The numeric instructions that are written in place. Each takes its operands' expressions, and
--- gives nil if it has no quick form for them: the runtime's function of that name is then called.
local expression = require("portable.translator.expression")

local new, test, within, integer =
  expression.new, expression.test, expression.within, expression.integer
local number, exact, signed = expression.number, expression.exact, expression.signed
local condition, low_bits = expression.condition, expression.low_bits

local WORD, HALF, LARGEST_EXACT = 2 ^ 32, 2 ^ 31, 2 ^ 52
local MOST_RUNS = 3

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

--- The runs of ones in a mask, each as the worth of its lowest bit and of the bit above it.
---@param mask number
---@return { [1]: number, [2]: number }[]
local function runs_of(mask)
  local runs = {}
  for place = 0, 31 do
    local bit, last = 2 ^ place, runs[#runs]
    if mask % (2 * bit) >= bit and last and last[2] == bit then
      last[2] = 2 * bit
    elseif mask % (2 * bit) >= bit then
      runs[#runs + 1] = { bit, 2 * bit }
    end
  end
  return runs
end

--- `value & mask`, if the mask is a constant with few runs of ones.
---@param value portable.Expression
---@param mask number?
---@param name portable.Namer
---@return portable.Expression?
local function masked(value, mask, name)
  local runs = runs_of(mask or 0)
  if #runs == 0 or #runs > MOST_RUNS then
    return nil
  elseif #runs == 1 and runs[1][1] == 1 then
    return low_bits(value, runs[1][2])
  end
  value = name(value)
  local sum, nonzero
  for _, run in ipairs(runs) do
    local below_top = low_bits(value, run[2])
    local part = run[1] == 1 and below_top or new("($1-$2)", below_top, low_bits(value, run[1]))
    local has_any = test("($1>=$2)", below_top, integer(run[1]))
    sum = sum and new("($1+$2)", sum, part) or part
    nonzero = nonzero and test("($1 or $2)", nonzero, has_any) or has_any
  end
  sum.nonzero = nonzero
  return within(sum, 0, mask --[[@as number]], runs[1][1])
end

--- Whether it is 0 or 1.
---@param value portable.Expression
---@return boolean
local function is_bit(value)
  return value.low >= 0 and value.high <= 1
end

operators["i32.and"] = function(a, b, name)
  if is_bit(b) and not b.constant and not a.is_test then
    a, b = b, a
  end
  if is_bit(a) and b.constant == 1 then
    return a
  elseif is_bit(a) then
    return test("($1 and $2)", condition(a), condition(is_bit(b) and b or low_bits(b, 2)))
  end
  return masked(a, b.constant, name)
end

--- a | b is a + b less the bits that they share, and a ^ b is a + b less twice those.
---@param on_tests string
---@param on_numbers string
---@return portable.Operator
local function sum_less_shared(on_tests, on_numbers)
  return function(a, b, name)
    if is_bit(a) and is_bit(b) then
      return test(on_tests, condition(a), condition(b))
    end
    -- Compilers add to an aligned address in this way.
    if b.low >= 0 and b.high < a.step then
      return add(a, b)
    elseif is_bit(a) and not b.constant then
      a, b = b, a
    end
    if not (b.constant or is_bit(b)) then
      return nil
    end
    a, b = name(a), name(b)
    local shared = masked(a, b.constant, name) or is_bit(b) and new("($1%2*$2)", a, b)
    return shared and new(on_numbers, a, b, shared) or nil
  end
end

operators["i32.or"] = sum_less_shared("($1 or $2)", "($1+$2-$3)")
local exclusive_or = sum_less_shared("($1~=$2)", "($1+$2-2*$3)")

operators["i32.xor"] = function(a, b, name)
  if b.constant == WORD - 1 then
    return operators["i32.sub"](b, a, name)
  end
  return exclusive_or(a, b, name)
end

operators["i32.shl"] = function(a, b)
  if not b.constant then
    return nil
  end
  local factor = 2 ^ (b.constant % 32)
  a = size_of(a) * factor < LARGEST_EXACT and number(a) or low_bits(a, WORD / factor)
  return within(new("($1*$2)", a, integer(factor)), a.low * factor, a.high * factor, factor)
end

for suffix, view in pairs({ u = exact, s = signed }) do
  operators["i32.shr_" .. suffix] = function(a, b, name)
    if not b.constant then
      return nil
    end
    local whole, divisor = view(name(a)), 2 ^ (b.constant % 32)
    local low, high = math.floor(whole.low / divisor), math.floor(whole.high / divisor)
    return within(new("(($1-$1%$2)/$2)", whole, integer(divisor)), low, high)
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
  return test("(not $1)", condition(a))
end

-- Adding zero clears the sign of -0.0.
operators["i32.trunc_sat_f64_s"] = function(a, _, name)
  return new("($1>=0 and $1<2147483648 and $1-$1%1+0 or i32_trunc_sat_f64_s($1))", name(a))
end

--- A negative i32 is kept as 2^31 or more.
---@param format string the comparison
---@param negative_holds boolean whether it holds for a negative number and one that is not
---@return portable.Operator
local function signed_comparison(format, negative_holds)
  return function(a, b, name)
    if math.min(a.low, b.low) >= -HALF and math.max(a.high, b.high) < HALF then
      return test(format, number(a), number(b))
    elseif b.low >= 0 and b.high < HALF then
      local sign = negative_holds and " or $1>=2147483648)" or " and $1<2147483648)"
      return test("(" .. format .. sign, name(a), number(b))
    end
    return test(format, expression.biased(a), expression.biased(b))
  end
end

for name, symbol in pairs({ eq = "==", ne = "~=", lt = "<", gt = ">", le = "<=", ge = ">=" }) do
  local format = "($1" .. symbol .. "$2)"
  local is_ordering = name ~= "eq" and name ~= "ne"
  operators["f64." .. name] = function(a, b)
    return test(format, a, b)
  end
  operators["i32." .. name .. (is_ordering and "_u" or "")] = function(a, b)
    return name == "ne" and b.constant == 0 and condition(a) or test(format, exact(a), exact(b))
  end
  operators["i32." .. name .. "_s"] = signed_comparison(format, name:find("^l") ~= nil)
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

-- Compilers use these to clamp by a constant. A NaN passes through, and only a zero's sign could
-- tell equal operands apart.
for kind, format in pairs({ min = "($1>$2 and $2 or $1)", max = "($1<$2 and $2 or $1)" }) do
  operators["f64." .. kind] = function(a, b, name)
    local is_clamp = b.constant and math.abs(b.constant) > 0
    return is_clamp and new(format, name(a), b) or nil
  end
end

-- Quicker than a call. Adding zero clears the sign of -0.0.
operators["f64.abs"] = function(a, _, name)
  return new("($1<0.0 and -$1 or $1+0.0)", name(a))
end

return operators

--- Lua expressions with no side effects, which stand for the values on WebAssembly's stack.
---
--- An i32 is a number from 0 to 2^32 - 1 wherever it is kept. Inside an expression it may leave
--- that range, so long as it stays exact and is right modulo 2^32: a sum is then wrapped only once.
local expression = {}

local WORD, HALF = 2 ^ 32, 2 ^ 31

---@class portable.Expression
---@field code string a name, a constant, or in brackets
---@field reads table<string, boolean> the variables that it depends on, and "memory"
---@field depth integer of its brackets; 0 for a name or a constant
---@field low number bounds on an i32
---@field high number
---@field step number a power of two that an i32 is a multiple of
---@field constant? number
---@field base? portable.Expression if it is the sum of that and a constant
---@field addend? number the constant
---@field is_test? boolean it is a Lua boolean, which stands for 1 or 0
---@field nonzero? portable.Expression a test that is quicker than comparing it with 0
---@field cell? portable.Expression of an i64 that is straight from memory
---@field is_aligned? boolean that cell is a whole one
---@field words? number[] of an i64 constant that is unlikely to be a double

--- In the format, $1 is the first operand's code, and so on.
---@param format string
---@param ... portable.Expression
---@return portable.Expression
function expression.new(format, ...)
  local operands, made = { ... }, { reads = {}, depth = 0, low = 0, high = WORD - 1, step = 1 }
  for _, operand in ipairs(operands) do
    made.depth = math.max(made.depth, operand.depth + 1)
    for name in pairs(operand.reads) do
      made.reads[name] = true
    end
  end
  made.code = format:gsub("%$(%d+)", function(place)
    return operands[tonumber(place)].code
  end)
  return made
end

local new = expression.new

---@param value portable.Expression
---@param low number
---@param high number
---@param step? number
---@return portable.Expression value
function expression.within(value, low, high, step)
  value.low, value.high, value.step = low, high, step or 1
  return value
end

--- Gives a value the bounds that hold for both of two others.
---@param value portable.Expression
---@param a portable.Expression
---@param b portable.Expression
---@return portable.Expression value
function expression.spanning(value, a, b)
  local low, high = math.min(a.low, b.low), math.max(a.high, b.high)
  return expression.within(value, low, high, math.min(a.step, b.step))
end

---@param format string
---@param ... portable.Expression
---@return portable.Expression
function expression.test(format, ...)
  local made = expression.within(new(format, ...), 0, 1)
  made.is_test = true
  return made
end

---@param name string
---@return portable.Expression
function expression.variable(name)
  local made = new(name)
  made.reads[name] = true
  return made
end

---@param number number whole, or a multiple of an eighth
---@return portable.Expression
function expression.integer(number)
  local made =
    expression.within(new((number < 0 and "(%.17g)" or "%.17g"):format(number)), number, number)
  made.constant = number
  while made.step < WORD and number % (2 * made.step) == 0 do
    made.step = 2 * made.step
  end
  return made
end

--- From Lua 5.3 on, a literal with no point is an integer; and Lua 5.1 confuses -0.0 with 0.0.
---@param number number
---@return portable.Expression
function expression.double(number)
  local code = ("%.17g"):format(math.abs(number)):gsub("^%d+$", "%0.0")
  if number ~= number then
    code = "NAN"
  elseif number == 0 and 1 / number < 0 then
    code = "MINUS_ZERO"
  else
    code = math.abs(number) == math.huge and "INFINITY" or code
    code = number < 0 and "(-" .. code .. ")" or code
  end
  local made = new(code)
  made.constant = number
  return made
end

--- An i32 as a sum, modulo 2^32, of as simple a part as can be and a constant.
---@param value portable.Expression
---@return portable.Expression base, number addend
function expression.split(value)
  if not value.base then
    return value, 0
  end
  local base, addend = expression.split(value.base)
  return base, addend + value.addend
end

--- Whether it may be any i32, or is no i32 at all.
---@param value portable.Expression
---@return boolean
function expression.is_unknown(value)
  return value.low == 0 and value.high == WORD - 1 and value.step == 1 and not value.base
end

--- As a Lua number, perhaps not wrapped.
---@param value portable.Expression
---@return portable.Expression
function expression.number(value)
  return value.is_test and expression.within(new("($1 and 1 or 0)", value), 0, 1) or value
end

--- As it is kept. A value that is no i32 stays as it is.
---@param value portable.Expression
---@return portable.Expression
function expression.exact(value)
  if value.low >= 0 and value.high < WORD then
    return expression.number(value)
  end
  local wrapped = expression.within(new("($1%4294967296)", value), 0, WORD - 1, value.step)
  wrapped.base, wrapped.addend = value.base, value.addend
  return wrapped
end

--- The bits below `size`, a power of two.
---@param value portable.Expression
---@param size number
---@return portable.Expression
function expression.low_bits(value, size)
  local whole = expression.number(value)
  if value.low >= 0 and value.high < size then
    return whole
  end
  return expression.within(new("($1%$2)", whole, expression.integer(size)), 0, size - 1)
end

--- The signed value plus 2^31, which is in the same order.
---@param value portable.Expression
---@return portable.Expression
function expression.biased(value)
  return value.constant and expression.integer((value.constant + HALF) % WORD)
    or new("(($1+2147483648)%4294967296)", expression.number(value))
end

---@param value portable.Expression
---@return portable.Expression
function expression.signed(value)
  if value.low >= -HALF and value.high < HALF then
    return expression.number(value)
  elseif value.constant then
    return expression.integer(value.constant - WORD)
  end
  return expression.within(new("($1-2147483648)", expression.biased(value)), -HALF, HALF - 1)
end

--- As a Lua boolean.
---@param value portable.Expression
---@return portable.Expression
function expression.condition(value)
  return value.is_test and value
    or value.nonzero
    or expression.test("($1~=0)", expression.exact(value))
end

return expression

--- Translates the instructions that neither branch nor touch a local.
local access = require("portable.translator.access")
local doubles = require("portable.runtime.doubles")
local expression = require("portable.translator.expression")
local operators = require("portable.translator.operators")
local runtime = require("portable.runtime.init")

local new, exact = expression.new, expression.exact
local unpack = table.unpack or unpack -- luacheck: ignore

---@type table<string, fun(frame: portable.Frame, reader: portable.Reader, module: portable.Module)>
local special = {}

function special.nop() end

function special.drop(frame)
  frame:pop()
end

-- No value is nil or false.
function special.select(frame)
  local condition, second, first = expression.condition(frame:pop()), frame:pop(), frame:pop()
  frame:push(new("($1 and $2 or $3)", condition, exact(first), exact(second)))
end

special["i32.const"] = function(frame, reader)
  frame:push(expression.integer((reader:signed())))
end

special["f64.const"] = function(frame, reader)
  frame:push(expression.double(doubles.from_words(reader:word(), reader:word())))
end

-- Most are a double's bits. A high word that is tiny or nearly -1 is more likely an integer's.
special["i64.const"] = function(frame, reader)
  local low, high = reader:signed()
  local exponent = math.floor(high / 2 ^ 20) % 2048
  if exponent > 0 and exponent < 2047 or low == 0 and high % 2 ^ 20 == 0 then
    frame:push(expression.double(doubles.from_words(low, high)))
  else
    frame:push(new("i64_pair($1,$2)", expression.integer(low), expression.integer(high)))
  end
end

-- No frame is this large. So the stack pointer is taken to be above it, and is checked whenever it
-- may have been lowered: one that has gone below zero is then not wrapped, but refused.
local LARGEST_FRAME = 2 ^ 30

special["global.get"] = function(frame, reader, module)
  local global = module.globals[reader:size() + 1]
  local pointer = expression.within(new("stack.pointer"), LARGEST_FRAME, 2 * LARGEST_FRAME, 16)
  pointer.reads.memory = true
  frame:push(global.is_stack_pointer and pointer or expression.integer(global.value))
end

special["global.set"] = function(frame, reader)
  reader:size()
  local pointer = exact(frame:pop())
  frame:settle("memory")
  frame:say("stack.pointer=$1", pointer)
  if pointer.low < LARGEST_FRAME then
    frame:add("if stack.pointer<stack.limit then overflow() end")
  end
end

---@param frame portable.Frame
---@param callee string code that gives the function
---@param signature portable.Signature
local function call(frame, callee, signature)
  local arguments = {}
  for place = #signature.parameters, 1, -1 do
    arguments[place] = exact(frame:pop()).code
  end
  frame:settle("memory")
  local code = ("%s(%s)"):format(callee, table.concat(arguments, ","))
  if #signature.results == 0 then
    frame:add(code)
  else
    local result = frame:temporary()
    frame:add(result.code .. "=" .. code)
    frame:push(result)
  end
end

function special.call(frame, reader, module)
  local callee = module.functions[reader:size() + 1]
  call(frame, ("F[%q]"):format(callee.name), callee.signature)
end

function special.call_indirect(frame, reader, module)
  local signature = module.signatures[reader:size() + 1]
  reader:size()
  call(frame, new("T[$1]", exact(frame:pop())).code, signature)
end

local UNARY = " eqz clz ctz popcnt abs neg ceil floor trunc nearest sqrt "
  .. "wrap extend convert reinterpret "

---@param frame portable.Frame
---@param name string
local function operate(frame, name)
  local operands = { frame:pop() }
  if not UNARY:find(" " .. name:match("%.(%a+)") .. " ") then
    table.insert(operands, 1, frame:pop())
  end
  local result = operators[name]
    and operators[name](operands[1], operands[2], function(value)
      return frame:name(value)
    end)
  for place, operand in ipairs(result and {} or operands) do
    operands[place] = exact(operand)
  end
  local format = name:gsub("%.", "_") .. (operands[2] and "($1,$2)" or "($1)")
  frame:push(result or new(format, unpack(operands)))
end

---@param name string
---@param frame portable.Frame
---@param reader portable.Reader just past the opcode
---@param module portable.Module
return function(name, frame, reader, module)
  local kind = name:match("^[if]%d+%.(%a+)")
  local is_known = kind and (access[kind] or operators[name] or runtime[name:gsub("%.", "_")])
  if special[name] then
    special[name](frame, reader, module)
  elseif name:find("f32") or not is_known then
    error("cannot translate the instruction " .. name, 0)
  elseif access[kind] then
    local is_aligned = reader:size() == 3
    access[kind](frame, { name = name, is_aligned = is_aligned, offset = reader:size() })
  else
    operate(frame, name)
  end
end

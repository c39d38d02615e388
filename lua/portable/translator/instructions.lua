--- Translates the instructions that neither branch nor touch a local.
local access = require("portable.translator.access")
local doubles = require("portable.runtime.doubles")
local expression = require("portable.translator.expression")
local operators = require("portable.translator.operators")
local runtime = require("portable.runtime.init")

local new, test, exact = expression.new, expression.test, expression.exact

---@type table<string, fun(frame: portable.Frame, reader: portable.Reader, module: portable.Module)>
local special = {}

function special.nop() end

function special.drop(frame)
  frame:pop()
end

-- No value is nil or false.
function special.select(frame)
  local condition, second, first = expression.condition(frame:pop()), frame:pop(), frame:pop()
  local a, b = exact(first), exact(second)
  local chosen = expression.spanning(new("($1 and $2 or $3)", condition, a, b), a, b)
  -- Compilers write && and || so.
  if b.high == 0 then
    chosen.nonzero = test("($1 and $2)", condition, expression.condition(first))
  elseif a.high == 0 then
    chosen.nonzero = test("(not $1 and $2)", condition, expression.condition(second))
  elseif a.code == "1" then
    chosen.nonzero = test("($1 or $2)", condition, expression.condition(second))
  end
  frame:push(chosen)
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
    local pair = new("i64_pair($1,$2)", expression.integer(low), expression.integer(high))
    pair.words = { low, high }
    frame:push(pair)
  end
end

-- C's stack pointer is the one global that changes, and each function leaves it as it found it. So
-- it is a parameter here. The runtime is told only when it is lowered: that is enough to keep a
-- call from a callback clear of every frame.
--
-- No frame is this large. So the pointer is taken to be above it, and is checked whenever it may
-- have been lowered: one that has gone below zero is then not wrapped, but refused.
local LARGEST_FRAME = 2 ^ 30

special["global.get"] = function(frame, reader, module)
  local global, pointer =
    module.globals[reader:size() + 1], expression.variable(frame.stack_pointer)
  expression.within(pointer, LARGEST_FRAME, 2 * LARGEST_FRAME, 16)
  frame:push(global.is_stack_pointer and pointer or expression.integer(global.value))
end

special["global.set"] = function(frame, reader)
  reader:size()
  local pointer = frame:set_local(frame.stack_pointer, exact(frame:pop()))
  if pointer.low < LARGEST_FRAME then
    frame:say("stack.pointer=$1 if $1<stack.limit then overflow() end", pointer)
  end
end

---@param frame portable.Frame
---@param callee string code that gives the function
---@param signature portable.Signature
---@param takes_stack boolean
local function call(frame, callee, signature, takes_stack)
  local arguments = {}
  for _ = 1, #signature.parameters do
    table.insert(arguments, 1, exact(frame:pop()).code)
  end
  if takes_stack then
    table.insert(arguments, 1, frame.stack_pointer)
  end
  frame:settle("memory")
  local code = ("%s(%s)"):format(callee, table.concat(arguments, ","))
  if #signature.results == 0 then
    frame:add({ kind = "do", code = code })
  else
    local result = frame:temporary()
    frame:add({ kind = "set", target = result.code, code = code, is_call = true })
    frame:push(result)
  end
end

function special.call(frame, reader, module)
  local callee = module.functions[reader:size() + 1]
  call(frame, ("F[%q]"):format(callee.name), callee.signature, callee.body ~= nil)
end

function special.call_indirect(frame, reader, module)
  local signature = module.signatures[reader:size() + 1]
  reader:size()
  call(frame, new("T[$1]", exact(frame:pop())).code, signature, true)
end

local THREE_WORDS = { parameters = { "i32", "i32", "i32" }, results = {} }

special["memory.copy"] = function(frame, reader)
  reader:take(2)
  call(frame, "memory_copy", THREE_WORDS, false)
end

special["memory.fill"] = function(frame, reader)
  reader:take(1)
  call(frame, "memory_fill", THREE_WORDS, false)
end

local UNARY = " eqz clz ctz popcnt abs neg ceil floor trunc nearest sqrt "
  .. "wrap extend convert reinterpret "

--- A call of the runtime's function for an instruction.
---@param name string
---@param a portable.Expression
---@param b? portable.Expression
---@return portable.Expression
local function runtime_call(name, a, b)
  local callee = name:gsub("%.", "_")
  return b and new(callee .. "($1,$2)", exact(a), exact(b)) or new(callee .. "($1)", exact(a))
end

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
  frame:push(result or runtime_call(name, operands[1], operands[2]))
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

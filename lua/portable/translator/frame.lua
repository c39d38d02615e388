--- The state of one function as it is translated: WebAssembly's stack, held as expressions that
--- have not been worked out yet, and the statements so far.
local expression = require("portable.translator.expression")

-- Lua's parser limits the nesting of brackets, and each level takes a register.
local DEEPEST_EXPRESSION = 16

---@class portable.Frame
---@field stack portable.Expression[]
---@field nodes portable.Nodes of the innermost open block
---@field held table<string, boolean> temporaries that are spoken for, though not on the stack
---@field bottom? integer in code that cannot be reached, which may pop what was never pushed
---@field temporaries integer how many it has needed
local Frame = {}
Frame.__index = Frame

---@return portable.Frame
function Frame.new()
  return setmetatable({ stack = {}, nodes = {}, held = {}, temporaries = 0 }, Frame)
end

---@param node portable.Node|string
function Frame:add(node)
  self.nodes[#self.nodes + 1] = node
end

--- Adds a statement. Its format is that of an expression.
---@param format string
---@param ... portable.Expression
function Frame:say(format, ...)
  self:add(expression.new(format, ...).code)
end

--- A variable that nothing depends on. It is held until the instruction is over.
---@return portable.Expression
function Frame:temporary()
  local number = 0
  repeat
    number = number + 1
    local is_free = not self.held["t" .. number]
    for _, value in ipairs(self.stack) do
      is_free = is_free and not value.reads["t" .. number]
    end
  until is_free
  self.temporaries = math.max(self.temporaries, number)
  self.held["t" .. number] = true
  return expression.variable("t" .. number)
end

--- Works a value out now, into a temporary.
---@param value portable.Expression
---@return portable.Expression
function Frame:keep(value)
  local kept, exact = self:temporary(), expression.exact(value)
  self:say("$1=$2", kept, exact)
  return expression.within(kept, exact.low, exact.high, exact.step)
end

--- The same value, in a form that is cheap to repeat.
---@param value portable.Expression
---@return portable.Expression
function Frame:name(value)
  return value.depth == 0 and value or self:keep(value)
end

---@param value portable.Expression
function Frame:push(value)
  self.stack[#self.stack + 1] = value.depth > DEEPEST_EXPRESSION and self:keep(value) or value
end

---@return portable.Expression
function Frame:pop()
  if #self.stack == self.bottom then
    return expression.integer(0)
  end
  local value = table.remove(self.stack) or error("the module is not valid: its stack runs out", 0)
  for name in pairs(value.reads) do
    self.held[name] = true
  end
  return value
end

--- Works out the waiting values that depend on something that is about to change.
---@param changing string? a variable, "memory", or nil for anything
function Frame:settle(changing)
  for place, value in ipairs(self.stack) do
    local is_kept = value.constant or value.code:find("^t%d+$")
    if value.reads[changing] or not (changing or is_kept) then
      self.stack[place] = self:keep(value)
    end
  end
end

return Frame

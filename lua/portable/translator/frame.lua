--- The state of one function as it is translated: WebAssembly's stack, held as expressions that
--- have not been worked out yet, and the statements so far.
local expression = require("portable.translator.expression")
local facts = require("portable.translator.facts")

-- Lua's parser limits the nesting of brackets, and each level takes a register.
local DEEPEST_EXPRESSION = 16

---@class portable.Frame
---@field stack portable.Expression[]
---@field nodes portable.Nodes of the innermost open block
---@field held table<string, boolean> temporaries that are spoken for, though not on the stack
---@field bottom? integer in code that cannot be reached, which may pop what was never pushed
---@field known portable.Facts
---@field assigned portable.Facts[] for each open loop: bounds on all that it has put in each local
---@field stack_pointer string the local that holds C's
---@field cells table<string, string> by local: the variable that is always an eighth of it
---@field cell_uses table<string, integer> by local: how often that eighth has been asked for
local Frame = {}
Frame.__index = Frame

---@param stack_pointer string
---@param cells table<string, string>
---@return portable.Frame
function Frame.new(stack_pointer, cells)
  local frame = { stack = {}, nodes = {}, held = {}, known = {}, assigned = {}, cell_uses = {} }
  frame.stack_pointer, frame.cells = stack_pointer, cells
  return setmetatable(frame, Frame)
end

---@param node portable.Node
function Frame:add(node)
  self.nodes[#self.nodes + 1] = node
end

--- Adds a statement that sets no variable. Its format is that of an expression.
---@param format string
---@param ... portable.Expression
function Frame:say(format, ...)
  self:add({ kind = "do", code = expression.new(format, ...).code })
end

---@param target portable.Expression a variable
---@param value portable.Expression
function Frame:set(target, value)
  self:add({ kind = "set", target = target.code, code = expression.exact(value).code })
end

--- Brings the variable for a local's cell up to date, if it has one.
---@param name string
function Frame:update_cell(name)
  if self.cells[name] then
    self:add({ kind = "set", target = self.cells[name], code = name .. "/8" })
  end
end

---@param name string
---@param value portable.Expression exact
---@return portable.Expression read of the local
function Frame:set_local(name, value)
  self:settle(name)
  local last = self.nodes[#self.nodes]
  if last and last.target == value.code and value.code:find("^t") and self:is_free(value.code) then
    last.target = name -- What was just put in a temporary can go straight to the local.
  else
    self:set(expression.variable(name), value)
  end
  self:update_cell(name)
  for _, assigned in ipairs(self.assigned) do
    assigned[name] = facts.either(name, assigned[name] or value, value)
  end
  local read = facts.reading(name, value)
  facts.forget(self.known, name)
  self.known[name] = not expression.is_unknown(read) and read or nil
  return read
end

--- An address divided by 8.
---@param address portable.Expression
---@return portable.Expression
function Frame:cell(address)
  local name = address.code
  if address.constant then
    return expression.integer(address.constant / 8)
  elseif name:find("^v%d+$") then
    self.cell_uses[name] = (self.cell_uses[name] or 0) + 1
  end
  local cell = expression.new(self.cells[name] or "($1/8)", expression.number(address))
  cell.depth = self.cells[name] and 0 or cell.depth
  return cell
end

--- Whether nothing on the stack depends on a variable.
---@param name string
---@return boolean
function Frame:is_free(name)
  for _, value in ipairs(self.stack) do
    if value.reads[name] then
      return false
    end
  end
  return true
end

--- A variable that nothing depends on. It is held until the instruction is over.
---@return portable.Expression
function Frame:temporary()
  local number = 0
  repeat
    number = number + 1
  until not self.held["t" .. number] and self:is_free("t" .. number)
  self.held["t" .. number] = true
  return expression.variable("t" .. number)
end

--- Works a value out now, into a temporary.
---@param value portable.Expression
---@return portable.Expression
function Frame:keep(value)
  local kept, exact = self:temporary(), expression.exact(value)
  self:set(kept, exact)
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

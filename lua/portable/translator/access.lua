--- Loads and stores. runtime/memory.lua describes the tables: D has doubles by their cell of 8
--- bytes, W has words, and K tells the cells that hold words.
local expression = require("portable.translator.expression")

local new, exact, integer = expression.new, expression.exact, expression.integer

local access = {}

--- The address divided by `unit`. An index into the tables is not wrapped, since the memory does
--- that for the rare one that needs it.
---@param base portable.Expression
---@param offset number
---@param unit number
---@return portable.Expression
local function place(base, offset, unit)
  if base.constant then
    return integer((base.constant + offset) / unit)
  elseif unit > 1 and base.base then
    return place(base.base, offset + base.addend, unit)
  end
  local scaled = unit == 1 and exact(base) or new("($1/$2)", expression.number(base), integer(unit))
  return offset == 0 and scaled or new("($1+$2)", scaled, integer(offset / unit))
end

--- An i64 in a cell that holds a double is that double, and needs no call.
---@param load portable.Expression
---@return portable.Expression
local function in_place(load)
  local quick = new("(K[$2] and $1 or D[$2])", load, load.cell)
  quick.cell = load.cell
  return quick
end

---@class portable.Access
---@field name string the instruction's
---@field offset number
---@field is_aligned boolean to 8 bytes, by the compiler's word

---@param frame portable.Frame
---@param asked portable.Access
function access.load(frame, asked)
  local base, name = frame:pop(), asked.name
  local value
  if name == "f64.load" then
    value = new("D[$1]", place(base, asked.offset, 8))
  elseif name == "i32.load" then
    value = new("W[$1]", place(base, asked.offset, 4))
  else
    value = new(name:gsub("%.", "_") .. "($1)", place(base, asked.offset, 1))
    value.cell = name == "i64.load" and asked.is_aligned and place(base, asked.offset, 8) or nil
    value = value.cell and in_place(value) or value
    value.high = name == "i32.load8_u" and 255 or value.high
  end
  value.reads.memory, value.depth = true, value.depth + 1
  frame:push(value)
end

--- Compilers copy and clear structs of any kind as i64s, so those leave a cell's kind as it is.
---@param frame portable.Frame
---@param asked portable.Access
function access.store(frame, asked)
  local value, base = frame:pop(), frame:pop()
  local name, cell = asked.name, place(base, asked.offset, 8)
  local is_whole_cell = name == "i64.store" and asked.is_aligned
  frame:settle("memory")
  if name == "i32.store" then
    frame:say("W[$1]=$2", place(base, asked.offset, 4), exact(value))
  elseif is_whole_cell and value.cell then
    frame:say("if K[$2] then copy_words($1,$2) else D[$1]=D[$2] end", cell, frame:name(value.cell))
  elseif is_whole_cell and value.code == "0.0" then
    frame:say("if K[$1] then clear_words($1) else D[$1]=0.0 end", frame:name(cell))
  elseif name == "f64.store" or is_whole_cell and value.constant then
    frame:say("D[$1]=$2", cell, value)
  else
    frame:say(name:gsub("%.", "_") .. "($1,$2)", place(base, asked.offset, 1), exact(value))
  end
end

return access

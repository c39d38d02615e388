--- Loads and stores. runtime/memory.lua describes the tables: D has doubles by their cell of 8
--- bytes, W has words by their address, and K tells the cells that hold words.
---
--- An index need be neither aligned nor wrapped: the tables deal with the rare one that is not.
local expression = require("portable.translator.expression")

local new, exact, integer = expression.new, expression.exact, expression.integer

local access = {}

--- A load or a store, at `base` plus `offset`.
---@class portable.Access
---@field name string the instruction's
---@field base portable.Expression
---@field offset number
---@field is_aligned boolean to 8 bytes, by the compiler's word or by its bounds

--- Pops the address, and moves any constant in it to the offset.
---@param frame portable.Frame
---@param at portable.Access
local function pop_address(frame, at)
  local base, addend = expression.split(frame:pop())
  at.base, at.offset = base, at.offset + addend
  at.is_aligned = at.is_aligned or base.step >= 8 and at.offset % 8 == 0
end

---@param value portable.Expression
---@param offset number
---@return portable.Expression
local function plus(value, offset)
  if value.constant then
    return integer(value.constant + offset)
  end
  return offset == 0 and value or new("($1+$2)", value, integer(offset))
end

---@param at portable.Access
---@param further? number bytes
---@return portable.Expression
local function address_of(at, further)
  return plus(expression.number(at.base), at.offset + (further or 0))
end

---@param frame portable.Frame
---@param at portable.Access
---@return portable.Expression
local function cell_of(frame, at)
  return plus(frame:cell(at.base), at.offset / 8)
end

--- A byte at an offset is most likely a member of a struct, and so at a known place in a word. If
--- it is not, the word is not aligned, which is slower and still right.
---@param at portable.Access
---@return portable.Expression? address of the word
---@return number unit the byte's worth in it
local function word_round(at)
  local place = at.offset % 4
  local is_member = at.offset >= 8 and at.offset < 1024 or at.base.step >= 4
  return is_member and not at.base.constant and address_of(at, -place) or nil, 256 ^ place
end

---@param format string
---@param ... portable.Expression
---@return portable.Expression
local function from_memory(format, ...)
  local value = new(format, ...)
  value.reads.memory, value.depth = true, value.depth + 1
  return value
end

---@type table<string, fun(frame: portable.Frame, at: portable.Access): portable.Expression?>
local loads = {}

loads["f64.load"] = function(frame, at)
  return from_memory("D[$1]", cell_of(frame, at))
end

loads["i32.load"] = function(_, at)
  return from_memory("W[$1]", address_of(at))
end

loads["i32.load8_u"] = function(_, at)
  local address, unit = word_round(at)
  local byte = from_memory("i32_load8_u($1)", address_of(at))
  if address then
    local low_bytes = from_memory("(W[$1]%$2)", address, integer(256 * unit))
    byte = unit == 1 and low_bytes or byte
    byte.nonzero = expression.test("($1>=$2)", low_bytes, integer(unit))
  end
  return expression.within(byte, 0, 255)
end

--- An i64 in a cell that holds a double is that double, and needs no call.
loads["i64.load"] = function(frame, at)
  local cell = cell_of(frame, at)
  local format = at.is_aligned and "(K[$2] and i64_load($1) or D[$2])" or "i64_load($1)"
  local value = from_memory(format, address_of(at), cell)
  value.cell, value.is_aligned = cell, at.is_aligned
  return value
end

---@param frame portable.Frame
---@param at portable.Access
function access.load(frame, at)
  pop_address(frame, at)
  local value = loads[at.name] and loads[at.name](frame, at)
  frame:push(value or from_memory(at.name:gsub("%.", "_") .. "($1)", address_of(at)))
end

--- Whether a cell has to be taken as words. That is so too of one that is not whole: a store in D
--- with such a key would be right, but makes Lua 5.1 count the whole table again and again.
---@param cell portable.Expression
---@param is_aligned boolean?
---@return portable.Expression
local function needs_words(cell, is_aligned)
  return new(is_aligned and "K[$1]" or "K[$1] or $1%1~=0", cell)
end

--- Compilers copy and clear structs of any kind as i64s, so those leave a cell's kind as it is.
---@param frame portable.Frame
---@param at portable.Access
---@param value portable.Expression
local function store_long(frame, at, value)
  if value.cell then
    local to, from = cell_of(frame, at), frame:name(value.cell)
    local test = needs_words(from, value.is_aligned)
    test = at.is_aligned and test or new("$1 or $2%1~=0", test, to)
    frame:say("if $3 then copy_words($1,$2) else D[$1]=D[$2] end", to, from, test)
  elseif value.code == "0.0" then
    local cell = frame:name(cell_of(frame, at))
    frame:say(
      "if $2 then clear_words($1) else D[$1]=0.0 end",
      cell,
      needs_words(cell, at.is_aligned)
    )
  elseif value.constant and at.is_aligned then
    frame:say("D[$1]=$2", cell_of(frame, at), value)
  elseif value.words then
    at.base = frame:name(at.base)
    frame:say("W[$1]=$2", address_of(at), integer(value.words[1]))
    frame:say("W[$1]=$2", address_of(at, 4), integer(value.words[2]))
  else
    frame:say("i64_store($1,$2)", address_of(at), value)
  end
end

--- Stores a member of one or two bytes in the word round it.
---@param frame portable.Frame
---@param at portable.Access
---@param value portable.Expression
---@param size number of the member's range
local function store_member(frame, at, value, size)
  local address, unit = word_round(at)
  address = frame:name(address --[[@as portable.Expression]])
  local word = frame:keep(new("W[$1]", address))
  local sum = new("$1-$1%$2", word, integer(size * unit))
  sum = unit > 1 and new("$1+$2%$3", sum, word, integer(unit)) or sum
  local part = expression.low_bits(value, size)
  if value.constant then
    part = integer(value.constant % size * unit)
  elseif unit > 1 then
    part = new("$1*$2", part, integer(unit))
  end
  frame:say(part.constant == 0 and "W[$1]=$2" or "W[$1]=$2+$3", address, sum, part)
end

---@param frame portable.Frame
---@param at portable.Access
function access.store(frame, at)
  local value, name = frame:pop(), at.name
  pop_address(frame, at)
  frame:settle("memory")
  if name == "i32.store" then
    frame:say("W[$1]=$2", address_of(at), exact(value))
  elseif name == "f64.store" then
    frame:say("D[$1]=$2", cell_of(frame, at), value)
  elseif name == "i64.store" then
    store_long(frame, at, value)
  elseif name == "i32.store8" and word_round(at) then
    store_member(frame, at, value, 256)
  elseif name == "i32.store16" and word_round(at) and at.offset % 2 == 0 then
    store_member(frame, at, value, 65536)
  else
    frame:say(name:gsub("%.", "_") .. "($1,$2)", address_of(at), exact(value))
  end
end

return access

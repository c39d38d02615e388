--- WebAssembly's memory, as tables of Lua numbers.
---
--- Each cell of 8 bytes is held in the form in which it was last used: as a double in
--- D[address / 8], or as two words in W[address] and W[address + 4], and then K[address / 8] is
--- set. So the usual load or store is one table access. Any other finds nil, and a metamethod
--- converts the cell bit for bit. A cell that was never written holds zeros.
---
--- When a word is stored over half of a double, the other half is seldom read. So it is left out of
--- W until it is, and K holds the double meanwhile.
local doubles = require("portable.runtime.doubles")
local longs = require("portable.runtime.longs")
local words = require("portable.runtime.words")

local floor, rawget, rawset, type = math.floor, rawget, rawset, type
local from_words, to_words = doubles.from_words, doubles.to_words

local D, W, K = {}, {}, {}
---@type table<string, any> the three views, the end, and each load and store by its name
local memory = { D = D, W = W, K = K, END = 2 ^ 30 }

local BYTE_PLACES = { [0] = 1, 256, 65536, 16777216, 4294967296 }
local ADDRESSES, CELLS, LAST_CELL = 4294967296, 536870912, memory.END / 8

---@param cell number
local function check(cell)
  if cell < 1 or cell >= LAST_CELL then
    error("leadshot: memory was used out of bounds", 0)
  end
end

---@param cell number
---@param low number
---@param high number
local function put_words(cell, low, high)
  local address = 8 * cell
  if K[cell] or cell % 1 ~= 0 then
    W[address], W[address + 4] = low, high
  else
    D[cell] = nil
    K[cell] = true
    rawset(rawset(W, address, low), address + 4, high)
  end
end

---@param address number
---@return number
local function load_byte(address)
  local place = address % 4
  local shifted = W[address - place] / BYTE_PLACES[place] % 256
  return shifted - shifted % 1
end

---@param address number
---@param value number
local function store_byte(address, value)
  local place = address % 4
  local word, unit = W[address - place], BYTE_PLACES[place]
  W[address - place] = word - word % (256 * unit) + value % 256 * unit + word % unit
end

--- The `count` bytes at an address, which may lie in two words.
---@param address number
---@param count integer up to 4
---@return number
local function load_bytes(address, count)
  local place = address % 4
  local word, unit = W[address - place], BYTE_PLACES[place]
  local above = place + count > 4 and W[address - place + 4] % unit * BYTE_PLACES[4 - place] or 0
  return ((word - word % unit) / unit + above) % BYTE_PLACES[count]
end

---@param address number
---@param count integer up to 4
---@param value number
local function store_bytes(address, count, value)
  local place = address % 4
  local here = place + count > 4 and 4 - place or count
  local word, unit, size = W[address - place], BYTE_PLACES[place], BYTE_PLACES[here]
  local part = value % size
  W[address - place] = word - word % (size * unit) + part * unit + word % unit
  if here < count then
    store_bytes(address + here, count - here, (value - part) / size)
  end
end

--- Takes a cell's double out of D, to be made into words.
---@param cell number
---@return number
local function take_double(cell)
  local value = rawget(D, cell)
  if value then
    D[cell] = nil
  else
    check(cell)
  end
  return value or 0.0
end

-- An address that is out of range is a sum that has not been wrapped to 32 bits.
setmetatable(W, {
  __index = function(_, address)
    if address < 0 or address >= ADDRESSES then
      return W[address % ADDRESSES]
    elseif address % 4 ~= 0 then
      return load_bytes(address, 4)
    end
    local cell, is_low = (address - address % 8) / 8, address % 8 == 0
    local low, high = to_words(K[cell] or take_double(cell))
    if not K[cell] then
      rawset(W, is_low and address + 4 or address - 4, is_low and high or low)
    end
    K[cell] = true
    rawset(W, address, is_low and low or high)
    return is_low and low or high
  end,
  __newindex = function(_, address, word)
    if address < 0 or address >= ADDRESSES then
      W[address % ADDRESSES] = word
    elseif address % 4 ~= 0 then
      store_bytes(address, 4, word)
    else
      local cell = (address - address % 8) / 8
      K[cell] = K[cell] and true or take_double(cell)
      rawset(W, address, word)
    end
  end,
})

--- A copy through an address that is not wrapped misses K, and so takes a cell's words as a double.
--- That keeps their bits, unless they make a NaN.
---@param cell number
---@return number
local function whole_double(cell)
  local value = D[cell]
  if value ~= value then
    error("leadshot: memory cannot be copied faithfully", 0)
  end
  return value
end

local doubles_metatable = {
  __index = function(_, cell)
    if cell % CELLS ~= cell then
      return not K[cell % CELLS] and D[cell % CELLS] or whole_double(cell % CELLS)
    end
    local value = from_words(W[8 * cell], W[8 * cell + 4])
    -- The words stay if the double cannot hold all their bits.
    if value == value and cell % 1 == 0 then
      D[cell] = value
    end
    return value
  end,
  __newindex = function(_, cell, value)
    if K[cell] then
      local address = 8 * cell
      if K[cell] == true then
        W[address], W[address + 4] = nil, nil
      else
        rawset(rawset(W, address, nil), address + 4, nil)
      end
      K[cell] = false
    elseif cell % CELLS ~= cell then
      D[cell % CELLS] = value
      return
    elseif cell % 1 ~= 0 then
      W[8 * cell], W[8 * cell + 4] = to_words(value)
      return
    else
      check(cell)
    end
    rawset(D, cell, value)
  end,
}
setmetatable(D, doubles_metatable)

--- Clears memory that has not been used yet, which lets Lua keep it as an array.
---@param address number
---@param size number
function memory.prepare(address, size)
  setmetatable(D, nil)
  for cell = floor(address / 8), floor((address + size) / 8) - 1 do
    D[cell] = 0.0
  end
  setmetatable(D, doubles_metatable)
end

---@param to number a cell
---@param from number a cell that holds words, or is not aligned
function memory.copy_words(to, from)
  put_words(to % CELLS, W[8 * from], W[8 * from + 4])
end

---@param cell number that holds words, or is not aligned
function memory.clear_words(cell)
  W[8 * cell], W[8 * cell + 4] = 0, 0
end

memory.i32_load8_u, memory.i32_store8 = load_byte, store_byte

function memory.i32_load8_s(address)
  return words.i32_extend8_s(load_byte(address))
end

function memory.i32_load16_u(address)
  return load_bytes(address, 2)
end

function memory.i32_load16_s(address)
  return words.i32_extend16_s(load_bytes(address, 2))
end

function memory.i32_store16(address, value)
  store_bytes(address, 2, value)
end

function memory.i64_load(address)
  return rawget(D, address / 8) or { W[address], W[address + 4] }
end

function memory.i64_store(address, value)
  if type(value) ~= "number" then
    put_words(address % ADDRESSES / 8, value[1], value[2])
  elseif address % 8 == 0 then
    D[address / 8] = value
  else
    W[address], W[address + 4] = to_words(value)
  end
end

for bits, count in pairs({ [8] = 1, [16] = 2, [32] = 4 }) do
  local extend = longs["i64_extend" .. bits .. "_s"]
  local function load(address)
    return { count == 4 and W[address] or load_bytes(address, count), 0 }
  end
  memory["i64_load" .. bits .. "_u"] = load
  memory["i64_load" .. bits .. "_s"] = function(address)
    return extend(load(address))
  end
  memory["i64_store" .. bits] = function(address, value)
    local low = longs.halves(value)
    if count == 4 then
      W[address] = low
    else
      store_bytes(address, count, low)
    end
  end
end

---@param to number
---@param from number
---@param size number
local function copy_in_pieces(to, from, size)
  local unit = to % 4 + from % 4 + size % 4 == 0 and 4 or 1
  local first, last, step = 0, size - unit, unit
  if to > from then
    first, last, step = last, first, -unit
  end
  for at = first, last, step do
    if unit == 4 then
      W[to + at] = W[from + at]
    else
      store_byte(to + at, load_byte(from + at))
    end
  end
end

--- As C's memmove. Whole cells keep their form, and what is left over goes by words or bytes.
---@param to number
---@param from number
---@param size number
function memory.memory_copy(to, from, size)
  local head, tail = -from % 8, (from + size) % 8
  local is_ragged = head + tail > 0
  -- Ragged ends are copied last, which is right only if the two stretches are apart.
  if (to - from) % 8 ~= 0 or is_ragged and (size < 8 or to < from + size and from < to + size) then
    return copy_in_pieces(to, from, size)
  end
  local first, last, step = (from + head) / 8, (from + size - tail) / 8 - 1, 1
  local gap, doubles_at, has_words = (to - from) / 8, D, K
  if gap > 0 then
    first, last, step = last, first, -1
  end
  for cell = first, last, step do
    if has_words[cell] then
      put_words(cell + gap, W[8 * cell], W[8 * cell + 4])
    else
      doubles_at[cell + gap] = doubles_at[cell]
    end
  end
  if is_ragged then
    copy_in_pieces(to, from, head)
    copy_in_pieces(to + size - tail, from + size - tail, tail)
  end
end

---@param address number
---@param byte number
---@param size number
local function fill_in_pieces(address, byte, size)
  local word, stop = byte % 256 * 0x01010101, address + size
  while address < stop do
    if address % 4 == 0 and stop - address >= 4 then
      W[address], address = word, address + 4
    else
      store_byte(address, byte)
      address = address + 1
    end
  end
end

--- As C's memset. Whole cells that are cleared keep their form.
---@param address number
---@param byte number
---@param size number
function memory.memory_fill(address, byte, size)
  local head = -address % 8
  if byte ~= 0 or size < head then
    return fill_in_pieces(address, byte, size)
  end
  local tail, doubles_at, words_at, has_words = (size - head) % 8, D, W, K
  for cell = (address + head) / 8, (address + size - tail) / 8 - 1 do
    if has_words[cell] then
      words_at[8 * cell] = 0
      words_at[8 * cell + 4] = 0
    else
      doubles_at[cell] = 0.0
    end
  end
  if head + tail > 0 then
    fill_in_pieces(address, 0, head)
    fill_in_pieces(address + size - tail, 0, tail)
  end
end

---@param address number
---@param bytes string
function memory.write(address, bytes)
  local at = 1
  while at <= #bytes do
    local a, b, c, d = bytes:byte(at, at + 3)
    if d and (address + at - 1) % 4 == 0 then
      W[address + at - 1], at = a + 256 * (b + 256 * (c + 256 * d)), at + 4
    else
      store_byte(address + at - 1, a)
      at = at + 1
    end
  end
end

--- Writes a module's own data. A double takes an eighth of the heap that two words do, so each cell
--- that reads as a normal number starts as one. That is most text, of which little is ever read.
---@param address number
---@param bytes string
function memory.initialise(address, bytes)
  local at = -address % 8
  memory.write(address, bytes:sub(1, at))
  while at + 8 <= #bytes do
    local a, b, c, d, e, f, g, h = bytes:byte(at + 1, at + 8)
    local low, high = a + 256 * (b + 256 * (c + 256 * d)), e + 256 * (f + 256 * (g + 256 * h))
    if h % 128 > 0 and h % 128 < 127 then
      D[(address + at) / 8] = from_words(low, high)
    else
      put_words((address + at) / 8, low, high)
    end
    at = at + 8
  end
  memory.write(address + at, bytes:sub(at + 1))
end

--- Reads `size` bytes, or without that a C string.
---@param address number
---@param size? number
---@return string
function memory.read(address, size)
  local letters = {}
  for at = address, address + (size or memory.END) - 1 do
    local byte = load_byte(at)
    if byte == 0 and not size then
      break
    end
    letters[#letters + 1] = string.char(byte)
  end
  return table.concat(letters)
end

return memory

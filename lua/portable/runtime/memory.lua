--- WebAssembly's memory, as tables of Lua numbers.
---
--- Each cell of 8 bytes is held in the form in which it was last used: as a double in
--- D[address / 8], or as two words from W[address / 4] on, and then K[address / 8] is true. So the
--- usual load or store is one table access. Any other finds nil, and a metamethod converts the cell
--- bit for bit. A cell that was never written holds zeros.
local doubles = require("portable.runtime.doubles")
local longs = require("portable.runtime.longs")
local words = require("portable.runtime.words")

local floor, rawget, rawset, type = math.floor, rawget, rawset, type
local from_words, to_words = doubles.from_words, doubles.to_words

local D, W, K = {}, {}, {}
---@type table<string, any> the three views, the end, and each load and store by its name
local memory = { D = D, W = W, K = K, END = 2 ^ 30 }

local BYTE_PLACES = { [0] = 1, 256, 65536, 16777216 }
local CELLS, WORDS, LAST_CELL = 2 ^ 29, 2 ^ 30, memory.END / 8 -- the first two fill 2^32 bytes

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
  if K[cell] then
    W[2 * cell], W[2 * cell + 1] = low, high
  else
    D[cell] = nil
    K[cell] = true
    rawset(rawset(W, 2 * cell, low), 2 * cell + 1, high)
  end
end

---@param address number
---@return number
local function load_byte(address)
  local place = address % 4
  if place == 0 then
    return W[address / 4] % 256
  end
  local shifted = W[(address - place) / 4] / BYTE_PLACES[place] % 256
  return shifted - shifted % 1
end

---@param address number
---@param value number
local function store_byte(address, value)
  local place = address % 4
  local index = (address - place) / 4
  local word, unit = W[index], BYTE_PLACES[place]
  W[index] = word - word % (256 * unit) + value % 256 * unit + word % unit
end

---@param address number
---@param count integer
---@return number
local function load_bytes(address, count)
  return count == 0 and 0 or load_byte(address) + 256 * load_bytes(address + 1, count - 1)
end

---@param address number
---@param count integer
---@param value number
local function store_bytes(address, count, value)
  for place = 0, count - 1 do
    store_byte(address + place, floor(value / BYTE_PLACES[place]))
  end
end

---@param index number in W
local function split_cell(index)
  local cell = (index - index % 2) / 2
  put_words(cell, to_words(rawget(D, cell) or 0.0))
end

-- An index with a fraction is an address that is not aligned, and one that is out of range is a sum
-- that has not been wrapped to 32 bits.
setmetatable(W, {
  __index = function(_, index)
    if index % WORDS ~= index then
      return W[index % WORDS]
    elseif index % 1 ~= 0 then
      return load_bytes(4 * index, 4)
    end
    split_cell(index)
    return W[index]
  end,
  __newindex = function(_, index, word)
    if index % WORDS ~= index then
      W[index % WORDS] = word
    elseif index % 1 ~= 0 then
      store_bytes(4 * index, 4, word)
    else
      split_cell(index)
      W[index] = word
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
    local value = from_words(W[2 * cell], W[2 * cell + 1])
    -- The words stay if the double cannot hold all their bits.
    if value == value and cell % 1 == 0 then
      D[cell] = value
    end
    return value
  end,
  __newindex = function(_, cell, value)
    if K[cell] then
      K[cell], W[2 * cell], W[2 * cell + 1] = nil, nil, nil
    elseif cell % CELLS ~= cell then
      D[cell % CELLS] = value
      return
    elseif cell % 1 ~= 0 then
      W[2 * cell], W[2 * cell + 1] = to_words(value)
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
---@param from number a cell that holds words
function memory.copy_words(to, from)
  put_words(to % CELLS, W[2 * from], W[2 * from + 1])
end

---@param cell number that holds words
function memory.clear_words(cell)
  W[2 * cell], W[2 * cell + 1] = 0, 0
end

memory.i32_load8_u, memory.i32_store8 = load_byte, store_byte

function memory.i32_load8_s(address)
  return words.i32_extend8_s(load_byte(address))
end

function memory.i32_load16_u(address)
  return load_byte(address) + 256 * load_byte(address + 1)
end

function memory.i32_load16_s(address)
  return words.i32_extend16_s(load_bytes(address, 2))
end

function memory.i32_store16(address, value)
  store_bytes(address, 2, value)
end

function memory.i64_load(address)
  return rawget(D, address / 8) or { W[address / 4], W[address / 4 + 1] }
end

function memory.i64_store(address, value)
  if type(value) == "number" then
    D[address / 8] = value
  elseif address % 8 == 0 then
    put_words(address / 8, value[1], value[2])
  else
    W[address / 4], W[address / 4 + 1] = value[1], value[2]
  end
end

for bits, count in pairs({ [8] = 1, [16] = 2, [32] = 4 }) do
  local extend = longs["i64_extend" .. bits .. "_s"]
  local function load(address)
    return { count == 4 and W[address / 4] or load_bytes(address, count), 0 }
  end
  memory["i64_load" .. bits .. "_u"] = load
  memory["i64_load" .. bits .. "_s"] = function(address)
    return extend(load(address))
  end
  memory["i64_store" .. bits] = function(address, value)
    local low = longs.halves(value)
    if count == 4 then
      W[address / 4] = low
    else
      store_bytes(address, count, low)
    end
  end
end

---@param to number a cell
---@param from number
---@param count number
local function move_cells(to, from, count)
  local gap, first, last, step = to - from, from, from + count - 1, 1
  if to > from then
    first, last, step = last, first, -1
  end
  for cell = first, last, step do
    if K[cell] then
      put_words(cell + gap, W[2 * cell], W[2 * cell + 1])
    else
      D[cell + gap] = D[cell]
    end
  end
end

--- As C's memmove. Whole cells keep their form, and what is left over goes by words or bytes.
---@param to number
---@param from number
---@param size number
function memory.move(to, from, size)
  local whole = to % 8 + from % 8 == 0 and size - size % 8 or 0
  local unit = to % 4 + from % 4 + size % 4 == 0 and 4 or 1
  local first, last, step = whole, size - unit, unit
  if to > from then
    first, last, step = last, first, -unit
  else
    move_cells(to / 8, from / 8, whole / 8)
  end
  for at = first, last, step do
    if unit == 4 then
      W[(to + at) / 4] = W[(from + at) / 4]
    else
      store_byte(to + at, load_byte(from + at))
    end
  end
  if to > from then
    move_cells(to / 8, from / 8, whole / 8)
  end
end

--- As C's memset.
---@param address number
---@param byte number
---@param size number
function memory.fill(address, byte, size)
  local word, stop = byte % 256 * 0x01010101, address + size
  while address < stop do
    if address % 8 == 0 and stop - address >= 8 and word == 0 then
      local last = (stop - stop % 8) / 8 - 1
      for cell = address / 8, last do
        if K[cell] then
          W[2 * cell], W[2 * cell + 1] = 0, 0
        else
          D[cell] = 0.0
        end
      end
      address = 8 * last + 8
    elseif address % 4 == 0 and stop - address >= 4 then
      W[address / 4], address = word, address + 4
    else
      store_byte(address, byte)
      address = address + 1
    end
  end
end

---@param address number
---@param bytes string
function memory.write(address, bytes)
  local at = 1
  while at <= #bytes do
    local a, b, c, d = bytes:byte(at, at + 3)
    if d and (address + at - 1) % 4 == 0 then
      W[(address + at - 1) / 4], at = a + 256 * (b + 256 * (c + 256 * d)), at + 4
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

--- Gives out the module's memory, and takes a userdata's back once Lua has collected it.
---
--- Blocks come in a few sizes, with a list of the free ones of each. No finalizer is used: a weak
--- table holds each userdata's address, and a sweep frees the blocks that have left it.
local memory = require("portable.runtime.memory")

local heap = {}

local FEWEST_BETWEEN_SWEEPS, FEWEST_BETWEEN_STEPS = 32768, 2048 -- bytes

-- Lua's collector cannot see the blocks, so it is told of them: each byte takes up to 4 in a table.
-- The rest of this factor makes it free them faster than that table can grow.
local WEIGHT = 16

--- Weak keys, unlike weak values, last until a game's own finalizers have run.
---@type table<any, number>
local address_of = setmetatable({}, { __mode = "k" })
heap.address_of = address_of

local asked_of = {} ---@type table<number, number> the size of each userdata, by its address
local free_blocks = {} ---@type table<number, number[]> by size
local top = 0 -- the first address that has never been given out
local unswept = 0 -- bytes attached since the last sweep
local surviving = 0 -- bytes that it kept
local untold = 0 -- bytes that Lua's collector has not been told of

---@param address number of the first byte that the module does not use itself
function heap.start(address)
  top = address + -address % 16
end

--- Wastes at most an eighth.
---@param size number
---@return number
local function block_size(size)
  local unit = 16
  while size > 16 * unit do
    unit = 2 * unit
  end
  return math.max(size + -size % unit, unit)
end

---@param address number
---@param size number as it was asked for
function heap.free(address, size)
  table.insert(free_blocks[block_size(size)], address)
end

local kept = {} ---@type table<number, boolean> made once, since making a table can run finalizers

local function sweep()
  for _, address in pairs(address_of) do
    kept[address] = true
  end
  unswept, surviving = 0, 0
  for address, size in pairs(asked_of) do
    if kept[address] then
      kept[address], surviving = nil, surviving + block_size(size)
    else
      asked_of[address] = nil
      heap.free(address, size)
    end
  end
end

---@param size number
---@return number address
function heap.allocate(size)
  size = block_size(size)
  -- Making the list can run a finalizer that makes it too.
  local free = free_blocks[size] or {}
  free_blocks[size] = free_blocks[size] or free
  if #free == 0 and unswept > math.max(FEWEST_BETWEEN_SWEEPS, surviving / 4) then
    sweep()
  end
  if #free > 0 then
    return table.remove(free)
  elseif top + size > memory.END then
    error("not enough memory", 0)
  end
  top = top + size
  memory.prepare(top - size, size)
  return top - size
end

-- Lua 5.4's generational mode frees old objects only once Lua's memory has doubled. Their blocks
-- do not count toward that until the free ones run out, so each round would double the heap.
local HAS_GENERATIONS, SPARE_BYTES = _VERSION >= "Lua 5.4", 262144
local alive = 0 -- bytes, after the last full collection

local function collect_old_objects()
  collectgarbage()
  sweep()
  alive = surviving
end

--- Gives an object memory for as long as it lives.
---@param object any
---@param size number
function heap.attach(object, size)
  unswept, untold = unswept + block_size(size), untold + block_size(size)
  if untold > FEWEST_BETWEEN_STEPS then
    local kilobytes = math.floor(untold * WEIGHT / 1024)
    untold = 0
    collectgarbage("step", kilobytes)
  end
  if HAS_GENERATIONS and surviving > 2 * alive + SPARE_BYTES then
    collect_old_objects()
  end
  local address = heap.allocate(size)
  address_of[object], asked_of[address] = address, size
end

---@param object any
---@return number? size nil if it is none of ours
function heap.size_of(object)
  return asked_of[address_of[object]]
end

return heap

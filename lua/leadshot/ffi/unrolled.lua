--- Writes straight-line functions from the core's tables. A loop would end the caller's
--- trace, and each inlined helper spends some of the constants that a trace may have.
local next = require((...):match("^(.*)%.ffi%.") .. ".base.tables").next

local unrolled = {}

---@param template string Lua source, with $name for each part
---@param parts table<string, string|number>
---@return string
function unrolled.fill(template, parts)
  return (template:gsub("%$([%w_]+)", parts))
end

---@param source string a chunk, which takes the other arguments as `...`
---@param ... any
---@return function ... what the chunk returns
function unrolled.compile(source, ...)
  return assert((loadstring or load)(source, "=leadshot.ffi.unrolled"))(...)
end

local KEYS_WRITER = [[
local io, known, metatable_of, next, type = ...
return function(keys)
  if type(keys) ~= "table" or metatable_of(keys) then return false end
  local key, value = next(keys)
  $steps
  return key == nil
end]]
local SKIP_KEY = "if known[key] then key = next(keys, key) end"
local PUT_KEY = [[
value = keys.$name
io[$slot] = not value and $absent or type(value) == "number" and value > $least and value or 0 / 0]]

---@class leadshot.KeysLayout
---@field slot string the struct in the array whose members have the keys' names
---@field numbers string[] the keys to store
---@field others string[] the keys that the caller reads
---@field absent number what is stored for a key that is left out
---@field least number a value must be above it; any other goes on as NaN, which the core refuses

--- Makes a function that stores a table of keys, and is false unless it is plain and all are known.
---@param bridge leadshot.Bridge
---@param layout leadshot.KeysLayout
---@return fun(keys: any): boolean
function unrolled.keys_writer(bridge, layout)
  local known, steps = {}, {}
  for _, name in ipairs(layout.others) do
    known[name], steps[#steps + 1] = true, SKIP_KEY
  end
  for _, name in ipairs(layout.numbers) do
    local slot = bridge.slots[layout.slot .. "." .. name]
    local parts = { name = name, slot = slot, absent = layout.absent, least = layout.least }
    known[name], steps[#steps + 1] = true, SKIP_KEY .. "\n" .. unrolled.fill(PUT_KEY, parts)
  end
  local source = unrolled.fill(KEYS_WRITER, { steps = table.concat(steps, "\n") })
  return (unrolled.compile(source, bridge.io, known, bridge.metatable_of, next, type))
end

return unrolled

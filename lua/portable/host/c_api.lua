--- Lua 5.1's C API, as far as the binding uses it, written in Lua. Each function gets the C
--- arguments as numbers, of which the first is the lua_State.
local call = require("portable.host.calls")
local heap = require("portable.host.heap")
local memory = require("portable.runtime.memory")
local strings = require("portable.host.strings")
local userdata = require("portable.host.userdata")
local signed = require("portable.runtime.words").signed

local rawequal, rawget, rawset, select, type = rawequal, rawget, rawset, select, type
local setmetatable = setmetatable
local unpack, rawlen = table.unpack or unpack, rawlen -- luacheck: ignore
local address_of, getinfo = heap.address_of, debug and debug.getinfo

-- Negative numbers arrive as 2^32 more. The other constants are those of Lua 5.1's lua.h.
local WORD, SIGN = 4294967296, 2147483648
local REGISTRY, GLOBALS = WORD - 10000, WORD - 10002
local MINUS_ONE = WORD - 1
local NONE, USERDATA, RUNTIME_ERROR = MINUS_ONE, 7, 2
local TYPE_NAMES = {
  [0] = "nil",
  "boolean",
  "userdata",
  "number",
  "string",
  "table",
  "function",
  "userdata",
  "thread",
  "proto",
  "cdata",
}
local TYPES = {}
for number = 0, #TYPE_NAMES do
  TYPES[TYPE_NAMES[number]] = number
end

---@type table<string, function>
local api = {}
local c_api = { imports = api, pointed_at = {} }

-- The running C function's stack, which has only nil above `top`. Its metatable adds the registry
-- and the upvalues, at their pseudo-indices.
local values, top = {}, 0
local outermost, registry = values, {}
local wants_position = false -- the error on its way is to start with the caller's line

--- The value at an index. A call costs as much as all the rest of most functions here, so the
--- busiest spell this out, and `push` and `pop` too.
---@param index number
---@return any
local function at(index)
  return values[index > REGISTRY and index + top - MINUS_ONE or index]
end

---@param index number not a pseudo-index
---@return number
local function absolute(index)
  return index < SIGN and index or index + top - MINUS_ONE
end

---@param value any
local function push(value)
  top = top + 1
  values[top] = value
end

---@return any
local function pop()
  local value = values[top]
  values[top], top = nil, top - 1
  return value
end

local last_closure, last_count = {}, -1

--- Pops a C function's upvalues. Most functions have the same dozens, and share them here.
---@param count number
---@return table metatable for its stacks
local function enclose(count)
  local by_index, is_same = { [REGISTRY] = registry }, count == last_count
  for index = GLOBALS - count, GLOBALS - 1 do
    by_index[index] = pop()
    is_same = is_same and rawequal(by_index[index], last_closure.__index[index])
  end
  last_closure, last_count = is_same and last_closure or { __index = by_index }, count
  return last_closure
end

--- Runs a C function on a stack of its own.
---@param action function
---@param closure table from `enclose`
---@param ... any
---@return any ...
local function run(action, closure, ...)
  local own, outer, outer_top = setmetatable({ ... }, closure), values, top
  values, top = own, select("#", ...)
  local ok, result = call(action, 0)
  local last = top
  values, top = outer, outer_top
  if outer == outermost then
    strings.take_back()
  end
  if ok then
    return unpack(own, last - result + 1, last)
  end
  -- Lua 5.1 counts tail calls as levels.
  local level = wants_position and 2 or 0
  while level > 0 and getinfo and (getinfo(level, "S") or {}).what == "tail" do
    level = level + 1
  end
  wants_position = false
  error(result, level)
end

---@param action function a C function with no upvalues, which takes no arguments
---@return any ...
function c_api.run(action)
  return run(action, enclose(0))
end

function api.lua_pushcclosure(_, pointer, count)
  local pointed_at, closure = c_api.pointed_at, enclose(count)
  push(function(...)
    return run(pointed_at[pointer], closure, ...)
  end)
end

function api.lua_pcall(_, count, wanted)
  local own, first = values, top - count
  local outcome ---@type any[]
  -- Through a C function, so that it cannot yield, as it could not from a binary.
  local _ = string.gsub("x", "x", function()
    outcome = { pcall(unpack(own, first, first + count)) }
  end)
  values, top = own, first + count
  api.lua_settop(0, first - 1)
  for place = 1, outcome[1] and wanted or 1 do
    push(outcome[place + 1])
  end
  return outcome[1] and 0 or RUNTIME_ERROR
end

function api.lua_call(_, count, wanted)
  if api.lua_pcall(0, count, wanted) ~= 0 then
    api.lua_error()
  end
end

function api.lua_error()
  error(pop(), 0)
end

function api.luaL_where()
  wants_position = true
  push("")
end

function api.luaL_error(_, format, arguments)
  wants_position = true
  error(strings.format(format, arguments), 0)
end

--- The binding detects LuaJIT by whether a chunk compiles. Reporting success makes it use tables
--- for vectors, as it does there.
function api.luaL_loadstring()
  push(nil)
  return 0
end

function api.luaL_checkstack() end

function api.lua_gettop()
  return top
end

function api.lua_settop(_, index)
  local stack, last = values, index < SIGN and index or index + top - MINUS_ONE
  for place = last + 1, top do
    stack[place] = nil
  end
  top = last
end

function api.lua_pushvalue(_, index)
  values[top + 1], top = values[index > REGISTRY and index + top - MINUS_ONE or index], top + 1
end

function api.lua_remove(_, index)
  for place = absolute(index), top do
    values[place] = values[place + 1]
  end
  top = top - 1
end

function api.lua_insert(_, index)
  local first, moved = absolute(index), values[top]
  for place = top, first + 1, -1 do
    values[place] = values[place - 1]
  end
  values[first] = moved
end

function api.lua_replace(_, index)
  values[absolute(index)] = values[top]
  pop()
end

function api.lua_type(_, index)
  if index < SIGN and index > top then
    return NONE
  end
  local value = values[index > REGISTRY and index + top - MINUS_ONE or index]
  return address_of[value] and USERDATA or TYPES[type(value)]
end

function api.lua_typename(_, number)
  return strings.lend(TYPE_NAMES[number] or "no value")
end

function api.lua_rawequal(_, first, second)
  return rawequal(at(first), at(second)) and 1 or 0
end

function api.lua_toboolean(_, index)
  return at(index) and 1 or 0
end

function api.lua_tonumber(_, index)
  local value = values[index > REGISTRY and index + top - MINUS_ONE or index]
  local kind = type(value)
  return (kind == "number" and value or kind == "string" and tonumber(value) or 0) * 1.0
end

function api.lua_tointeger(_, index)
  return math.modf(api.lua_tonumber(0, index)) % WORD
end

function api.lua_tolstring(_, index, size_address)
  local text = at(index)
  if type(text) == "number" then
    text = tostring(text)
    values[absolute(index)] = text
  end
  local is_text = type(text) == "string"
  if size_address ~= 0 then
    memory.W[size_address] = is_text and #text or 0
  end
  return is_text and strings.lend(text) or 0
end

function api.lua_touserdata(_, index)
  return address_of[values[index > REGISTRY and index + top - MINUS_ONE or index]] or 0
end

local identities, last_identity = setmetatable({}, { __mode = "k" }), 0

--- A table gets an address past the end of memory, which C only compares or prints.
function api.lua_topointer(_, index)
  local value = at(index)
  if type(value) == "table" and not identities[value] then
    last_identity = last_identity % memory.END + 1
    identities[value] = memory.END + last_identity - 1
  end
  return address_of[value] or identities[value] or 0
end

function api.lua_objlen(_, index)
  local value = at(index)
  local has_length = type(value) == "table" or type(value) == "string"
  return heap.size_of(value) or has_length and (rawlen and rawlen(value) or #value) or 0
end

function api.lua_pushnil()
  top = top + 1
end

function api.lua_pushboolean(_, truth)
  push(truth ~= 0)
end

function api.lua_pushnumber(_, number)
  values[top + 1], top = number, top + 1
end

function api.lua_pushinteger(_, word)
  push(math.floor(signed(word)))
end

function api.lua_pushstring(_, address)
  push(address ~= 0 and strings.at(address) or nil)
end

function api.lua_pushlstring(_, address, size)
  push(memory.read(address, size))
end

function api.lua_pushvfstring(_, format, arguments)
  push(strings.format(format, arguments, "%.14g"))
  return strings.lend(values[top])
end
api.lua_pushfstring = api.lua_pushvfstring

function api.lua_concat(_, count)
  local whole = table.concat(values, "", top - count + 1, top)
  api.lua_settop(0, top - count)
  push(whole)
end

function api.lua_createtable()
  values[top + 1], top = {}, top + 1
end

function api.lua_newuserdata(_, size)
  push(userdata.new(size))
  return address_of[values[top]]
end

function api.lua_gettable(_, index)
  local value = at(index)[values[top]]
  values[top] = value
end

function api.lua_getfield(_, index, name)
  push(at(index)[strings.at(name)])
end

function api.lua_setfield(_, index, name)
  local record = at(index)
  record[strings.at(name)] = pop()
end

function api.lua_rawget(_, index)
  local stack = values
  stack[top] = rawget(stack[index > REGISTRY and index + top - MINUS_ONE or index], stack[top])
end

function api.lua_rawgeti(_, index, item)
  local record = values[index > REGISTRY and index + top - MINUS_ONE or index]
  values[top + 1], top = rawget(record, item < SIGN and item or item - WORD), top + 1
end

function api.lua_rawset(_, index)
  local stack, last = values, top
  rawset(
    stack[index > REGISTRY and index + last - MINUS_ONE or index],
    stack[last - 1],
    stack[last]
  )
  stack[last - 1], stack[last], top = nil, nil, last - 2
end

function api.lua_rawseti(_, index, item)
  rawset(at(index), signed(item), pop())
end

function api.lua_next(_, index)
  local key, value = next(at(index), values[top])
  values[top] = key
  if rawequal(key, nil) then
    top = top - 1
    return 0
  end
  push(value)
  return 1
end

function api.lua_getmetatable(_, index)
  local metatable = userdata.metatable_of(at(index))
  if metatable then
    push(metatable)
  end
  return metatable and 1 or 0
end

function api.lua_setmetatable(_, index)
  userdata.set_metatable(at(index), pop())
  return 1
end

function api.lua_getfenv(_, index)
  push(userdata.environment_of(at(index)))
end

function api.lua_setfenv(_, index)
  userdata.set_environment(at(index), pop())
  return 1
end

return c_api

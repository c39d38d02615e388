--- Stands in for userdata. Where Lua code can make a real one, it does, since on Lua 5.1 and LuaJIT
--- only those heed __len. Elsewhere it is an empty table.
local heap = require("portable.host.heap")

local userdata = {}

local debug = debug or {}
local newproxy = debug.setmetatable and debug.setfenv and newproxy -- luacheck: ignore

userdata.is_real = newproxy and true or false

local metatables = setmetatable({}, { __mode = "k" })
local environments = setmetatable({}, { __mode = "k" })

--- What a locked metatable is taken to be, without the debug library: one that may run code.
local UNKNOWN = { __index = function() end }

---@param size number
---@return any
function userdata.new(size)
  local object = newproxy and newproxy(false) or {}
  heap.attach(object, size)
  return object
end

--- Of any value, whatever its __metatable says.
---@type fun(value: any): table?
userdata.metatable_of = debug.getmetatable
  or function(value)
    local metatable = metatables[value] or getmetatable(value)
    return metatable ~= nil and (type(metatable) == "table" and metatable or UNKNOWN) or nil
  end

---@type fun(value: any, metatable: table?)
userdata.set_metatable = debug.getmetatable and debug.setmetatable
  or function(value, metatable)
    metatables[setmetatable(value, metatable)] = metatable
  end

---@type fun(object: any): table?
userdata.environment_of = newproxy and debug.getfenv
  or function(object)
    return environments[object]
  end

---@type fun(object: any, environment: table)
userdata.set_environment = newproxy and debug.setfenv
  or function(object, environment)
    environments[object] = environment
  end

return userdata

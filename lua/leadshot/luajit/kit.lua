--- What LuaJIT's versions of the bindings share.
local field_of = require((...):match("^(.*)%.kit$") .. ".cdata")

local rawequal, setmetatable, type = rawequal, setmetatable, type

-- debug.getmetatable and rawequal look for no metamethod, and so compile to shorter traces.
local metatable_of = debug and debug.getmetatable or getmetatable

---@class leadshot.Class
---@field metatable table
---@field methods table<string, function> the native ones, never changed
---@field metamethods table<string, any> likewise
---@field data_metatable? table of the userdata inside a motion
---@field tag_holders? table<number, table> of surfaces: see csrc/lua/objects/surface_label.h

---@class leadshot.Private
---@field classes table<string, leadshot.Class>
---@field entries table<string, string> the bytes of each FFI entry point's address
---@field slots table<string, integer> places in the FFI's array
---@field link? leadshot.Link only the plain-Lua core has one
---@field reason? string why the drop-in loaded no binary
---@field constants table<string, integer>
---@field tables table<string, leadshot.Row[]> see csrc/lua/api/api_tables.c

---@class leadshot.Row
---@field name string
---@field kind string
---@field default? number
---@field choices? string[]
---@field when? integer

---@param from table
---@param into table
---@return table into
local function copy(from, into)
  for key, value in pairs(from) do
    into[key] = value
  end
  return into
end

-- It runs only while loading, but often enough to start traces that lead nowhere.
if package.loaded.jit then
  package.loaded.jit.off(copy)
end

---@param classes table<string, leadshot.Class>
---@return leadshot.Kit
return function(classes)
  local VEC2, VEC3, QUAT = classes.vec2.metatable, classes.vec3.metatable, classes.quat.metatable
  local MOTION = classes.motion.metatable
  local overridden = {}

  ---@class leadshot.Kit
  local kit = { classes = classes, metatable_of = metatable_of, field_of = field_of }

  --- Puts Lua functions in place of some of a type's native ones.
  ---@param name string
  ---@param methods table<string, function>
  ---@param metamethods? table<string, function>
  function kit.override(name, methods, metamethods)
    local class = classes[name]
    if not overridden[name] then
      local all, get_key = copy(class.methods, {}), class.metamethods.__index
      overridden[name], class.metatable.__index = all, all
      if type(get_key) == "function" then
        function class.metatable.__index(self, key)
          local method = all[key]
          if method then
            return method
          end
          return get_key(self, key)
        end
      end
    end
    copy(methods, overridden[name])
    copy(metamethods or {}, class.metatable)
  end

  --- A table like ls.vec3: some functions over the native ones, and one for calling it.
  ---@param native table
  ---@param functions table<string, function>
  ---@param construct function
  ---@return table
  function kit.constructor(native, functions, construct)
    return setmetatable(copy(functions, copy(native, {})), { __call = construct })
  end

  ---@param dimension number
  ---@param x number
  ---@param y number
  ---@param z number
  ---@return table
  function kit.new_vector(dimension, x, y, z)
    if dimension == 2 then
      return (setmetatable({ x = x, y = y }, VEC2))
    end
    return (setmetatable({ x = x, y = y, z = z }, VEC3))
  end

  ---@param x number
  ---@param y number
  ---@param z number
  ---@param w number
  ---@return table
  function kit.new_quat(x, y, z, w)
    return (setmetatable({ x = x, y = y, z = z, w = w }, QUAT))
  end

  --- The dimension and parts of a table or cdata that is a vector; z is 0 in 2D. Otherwise 0
  --- and zeros. The numbers may be NaN, and are floats on every Lua.
  ---@param value any
  ---@return integer dimension, number x, number y, number z
  function kit.read_vector(value)
    local metatable, x, y, z = metatable_of(value), nil, nil, nil
    if type(value) == "cdata" then
      x, y, z = field_of(value, "x"), field_of(value, "y"), field_of(value, "z")
    elseif type(value) ~= "table" then
      return 0, 0, 0, 0
    elseif rawequal(metatable, VEC2) then
      x, y = value.x, value.y
    elseif rawequal(metatable, VEC3) then
      x, y, z = value.x, value.y, value.z
    elseif not (rawequal(metatable, QUAT) or rawequal(metatable, MOTION)) then
      x, y, z = value.x, value.y, value.z
      if x == nil and y == nil and z == nil and metatable == nil and #value <= 3 then
        x, y, z = value[1], value[2], value[3]
      end
    end
    if type(x) == "number" and type(y) == "number" then
      if rawequal(z, nil) then
        return 2, x * 1.0, y * 1.0, 0.0
      elseif type(z) == "number" then
        return 3, x * 1.0, y * 1.0, z * 1.0
      end
    end
    return 0, 0, 0, 0
  end

  --- The same for one with x, y, z and w.
  ---@param value any
  ---@return boolean is_quat, number x, number y, number z, number w
  function kit.read_quat(value)
    if type(value) == "table" or type(value) == "cdata" then
      local x, y = field_of(value, "x"), field_of(value, "y")
      local z, w = field_of(value, "z"), field_of(value, "w")
      if type(x) == "number" and type(y) == "number" then
        if type(z) == "number" and type(w) == "number" then
          return true, x * 1.0, y * 1.0, z * 1.0, w * 1.0
        end
      end
    end
    return false, 0, 0, 0, 0
  end

  ---@param value any
  ---@return boolean
  function kit.is_finite(value)
    return type(value) == "number" and value - value == 0
  end

  return kit
end

--- vec2 and vec3 on LuaJIT. The arithmetic follows csrc/lua/api/api_vectors.c step for step, so
--- that the bits agree. A vec2 has a z of 0 here, which the compiler drops.
local geometry_of = require((...):match("^(.*)%.vectors$") .. ".geometry")

local getmetatable, select, setmetatable, type = getmetatable, select, setmetatable, type
local cos, sin = math.cos, math.sin
local rawequal = rawequal -- as a null pointer is `== nil`, but is no missing argument

---@class leadshot.VectorKind
---@field is_2d boolean
---@field class leadshot.Class
---@field parts fun(value: any): boolean, number, number, number
---@field new fun(x: number, y: number, z: number): table

---@param kit leadshot.Kit
---@param name string
---@return leadshot.VectorKind
local function kind_of(kit, name)
  local is_2d, class, read_vector = name == "vec2", kit.classes[name], kit.read_vector
  local metatable, dimension = class.metatable, is_2d and 2 or 3
  local metatable_of = kit.metatable_of
  local kind = { is_2d = is_2d, class = class }

  function kind.parts(value)
    if metatable_of(value) == metatable then
      local x, y, z = value.x, value.y, is_2d and 0 or value.z
      return type(x) == "number" and type(y) == "number" and type(z) == "number", x, y, z
    end
    local found, x, y, z = read_vector(value)
    local sum = x + y + z
    return found == dimension and sum - sum == 0, x, y, z
  end

  function kind.new(x, y, z)
    return (setmetatable(is_2d and { x = x, y = y } or { x = x, y = y, z = z }, metatable))
  end

  return kind
end

---@param kind leadshot.VectorKind
---@param is_finite fun(value: any): boolean
---@return table<string, function>
local function operators_of(kind, is_finite)
  local native, parts, new = kind.class.metamethods, kind.parts, kind.new
  local operators = {}

  function operators.__add(a, b)
    local a_ok, ax, ay, az = parts(a)
    local b_ok, bx, by, bz = parts(b)
    if a_ok and b_ok then
      return (new(ax + bx, ay + by, az + bz))
    end
    return native.__add(a, b)
  end

  function operators.__sub(a, b)
    local a_ok, ax, ay, az = parts(a)
    local b_ok, bx, by, bz = parts(b)
    if a_ok and b_ok then
      return (new(ax - bx, ay - by, az - bz))
    end
    return native.__sub(a, b)
  end

  function operators.__mul(a, b)
    local vector, factor = a, b
    if type(a) == "number" then
      vector, factor = b, a
    end
    local ok, x, y, z = parts(vector)
    if ok and is_finite(factor) then
      return (new(x * factor, y * factor, z * factor))
    end
    return native.__mul(a, b)
  end

  function operators.__div(vector, divisor)
    local ok, x, y, z = parts(vector)
    if ok and is_finite(divisor) and divisor ~= 0 then
      return (new(x / divisor, y / divisor, z / divisor))
    end
    return native.__div(vector, divisor)
  end

  -- On arm64, some LuaJITs negate 0 to 0, where C gives -0.
  local minus_zero = -1 / math.huge
  function operators.__unm(vector)
    local ok, x, y, z = parts(vector)
    if ok then
      return (new(minus_zero - x, minus_zero - y, minus_zero - z))
    end
    return native.__unm(vector)
  end

  function operators.__eq(a, b)
    local a_ok, ax, ay, az = parts(a)
    local b_ok, bx, by, bz = parts(b)
    if a_ok and b_ok and getmetatable(a) == getmetatable(b) then
      return ax == bx and ay == by and az == bz
    end
    return native.__eq(a, b)
  end

  return operators
end

--- The parts that a constructor's or set's arguments stand for.
---@param kind leadshot.VectorKind
---@param is_finite fun(value: any): boolean
---@return fun(x: any, y: any, z: any, w: any): boolean, number, number, number
local function argument_reader(kind, is_finite)
  local is_2d, parts = kind.is_2d, kind.parts
  return function(x, y, z, w)
    if rawequal(y, nil) then
      local ok, px, py, pz = parts(x)
      return ok, px, py, pz
    elseif not (is_finite(x) and is_finite(y)) then
      return false, 0, 0, 0
    elseif is_2d then
      return rawequal(z, nil), x * 1.0, y * 1.0, 0.0
    elseif is_finite(z) then
      return rawequal(w, nil), x * 1.0, y * 1.0, z * 1.0
    end
    return false, 0, 0, 0
  end
end

---@param kind leadshot.VectorKind
---@param read_arguments fun(x: any, y: any, z: any, w: any): boolean, number, number, number
---@return table<string, function>
local function plumbing_of(kind, read_arguments)
  local is_2d, native, parts, new = kind.is_2d, kind.class.methods, kind.parts, kind.new
  local metatable, methods = kind.class.metatable, {}

  function methods:clone()
    local ok, x, y, z = parts(self)
    if ok then
      return (new(x, y, z))
    end
    return native.clone(self)
  end

  function methods:unpack()
    local ok, x, y, z = parts(self)
    if not ok then
      return native.unpack(self)
    elseif is_2d then
      return x, y
    end
    return x, y, z
  end

  function methods:set(a, b, c, d)
    local ok, x, y, z = read_arguments(a, b, c, d)
    if not (ok and getmetatable(self) == metatable) then
      return native.set(self, a, b, c, d)
    end
    self.x, self.y = x, y
    if not is_2d then
      self.z = z
    end
    return self
  end

  return methods
end

---@param ls table
---@param kit leadshot.Kit
---@param name string
local function install(ls, kit, name)
  local kind, is_finite, native = kind_of(kit, name), kit.is_finite, ls[name]
  local metatable, new = kind.class.metatable, kind.new
  local read_arguments = argument_reader(kind, is_finite)
  kit.override(name, plumbing_of(kind, read_arguments), operators_of(kind, is_finite))
  kit.override(name, geometry_of(kind, is_finite))

  local functions = {}

  function functions.is(value)
    return getmetatable(value) == metatable
  end

  if kind.is_2d then
    function functions.from_angle(angle, length)
      if is_finite(angle) and (rawequal(length, nil) or is_finite(length)) then
        return (new(cos(angle) * (length or 1), sin(angle) * (length or 1), 0))
      end
      return native.from_angle(angle, length)
    end
  end

  ls[name] = kit.constructor(native, functions, function(_, ...)
    local a, b, c, d = ...
    local ok, x, y, z = read_arguments(a, b, c, d)
    if ok then
      return (new(x, y, z))
    elseif select("#", ...) == 0 then
      return (new(0.0, 0.0, 0.0))
    end
    return native(a, b, c, d)
  end)
end

---@param ls table
---@param kit leadshot.Kit
return function(ls, kit)
  install(ls, kit, "vec2")
  install(ls, kit, "vec3")
end

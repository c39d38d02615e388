--- The methods of vec2 and vec3 on LuaJIT that measure and move them. See vectors.lua.
local type = type
local atan2, cos, huge, pi, sin, sqrt =
  math.atan2 or math.atan, math.cos, math.huge, math.pi, math.sin, math.sqrt

--- Whether a squared length has neither overflowed nor lost digits.
---@param squared number
---@return boolean
local function is_moderate(squared)
  return squared > 1e-290 and squared < 1e290
end

--- The direction of a vector, and false if finding it needs the native module's care.
---@param x number
---@param y number
---@param z number
---@return boolean found, number x, number y, number z
local function direction_of(x, y, z)
  local squared = x * x + y * y + z * z
  if is_moderate(squared) then
    local size = sqrt(squared)
    return true, x / size, y / size, z / size
  end
  return x == 0 and y == 0 and z == 0, 0, 0, 0
end

--- The length of a vector, likewise.
---@param x number
---@param y number
---@param z number
---@return boolean found, number length
local function length_of(x, y, z)
  local squared = x * x + y * y + z * z
  return is_moderate(squared) or (x == 0 and y == 0 and z == 0), sqrt(squared)
end

---@param y number
---@param x number
---@return number
local function signed_angle(y, x)
  local angle = atan2(y, x == 0 and 0 or x)
  return angle == -pi and pi or angle
end

---@param kind leadshot.VectorKind
---@param is_finite fun(value: any): boolean
---@param methods table<string, function>
local function add_2d_methods(kind, is_finite, methods)
  local native, parts, new = kind.class.methods, kind.parts, kind.new

  function methods:angle()
    local ok, x, y = parts(self)
    if ok then
      return (signed_angle(y, x))
    end
    return native.angle(self)
  end

  function methods:rotated(angle)
    local ok, x, y = parts(self)
    if ok and is_finite(angle) then
      local cosine, sine = cos(angle), sin(angle)
      return (new(x * cosine - y * sine, x * sine + y * cosine, 0))
    end
    return native.rotated(self, angle)
  end

  function methods:perpendicular()
    local ok, x, y = parts(self)
    if ok then
      return (new(-y, x, 0))
    end
    return native.perpendicular(self)
  end
end

---@param kind leadshot.VectorKind
---@param is_finite fun(value: any): boolean
---@return table<string, function>
return function(kind, is_finite)
  local is_2d, native, parts, new = kind.is_2d, kind.class.methods, kind.parts, kind.new
  local methods = {}

  ---@param value any
  ---@return boolean found, number x, number y, number z
  local function unit_parts(value)
    local ok, x, y, z = parts(value)
    if ok then
      ok, x, y, z = direction_of(x, y, z)
    end
    return ok, x, y, z
  end

  function methods:length()
    local ok, x, y, z = parts(self)
    if ok then
      local found, length = length_of(x, y, z)
      if found then
        return length
      end
    end
    return native.length(self)
  end

  function methods:length_squared()
    local ok, x, y, z = parts(self)
    if ok then
      return x * x + y * y + z * z
    end
    return native.length_squared(self)
  end

  function methods:distance(other)
    local a_ok, ax, ay, az = parts(self)
    local b_ok, bx, by, bz = parts(other)
    if a_ok and b_ok then
      local found, length = length_of(ax - bx, ay - by, az - bz)
      if found then
        return length
      end
    end
    return native.distance(self, other)
  end

  function methods:dot(other)
    local a_ok, ax, ay, az = parts(self)
    local b_ok, bx, by, bz = parts(other)
    if a_ok and b_ok then
      return is_2d and ax * bx + ay * by or ax * bx + ay * by + az * bz
    end
    return native.dot(self, other)
  end

  function methods:cross(other)
    local a_ok, ax, ay, az = parts(self)
    local b_ok, bx, by, bz = parts(other)
    if a_ok and b_ok then
      local z = ax * by - ay * bx
      return is_2d and z or new(ay * bz - az * by, az * bx - ax * bz, z)
    end
    return native.cross(self, other)
  end

  function methods:normalized()
    local ok, x, y, z = unit_parts(self)
    if ok then
      return (new(x, y, z))
    end
    return native.normalized(self)
  end

  function methods:lerp(to, share)
    local a_ok, ax, ay, az = parts(self)
    local b_ok, bx, by, bz = parts(to)
    if not (a_ok and b_ok and is_finite(share)) then
      return native.lerp(self, to, share)
    end
    local x, y, z = bx - ax, by - ay, bz - az
    if share >= 0.5 then
      ax, ay, az, share = bx, by, bz, share - 1
    end
    return (new(ax + x * share, ay + y * share, az + z * share))
  end

  function methods:angle_to(other)
    local a_ok, ax, ay, az = unit_parts(self)
    local b_ok, bx, by, bz = unit_parts(other)
    if a_ok and b_ok then
      local found, sine = true, ax * by - ay * bx
      if not is_2d then
        found, sine = length_of(ay * bz - az * by, az * bx - ax * bz, sine)
      end
      if found then
        return (signed_angle(sine, ax * bx + ay * by + az * bz))
      end
    end
    return native.angle_to(self, other)
  end

  function methods:project(onto)
    local a_ok, ax, ay, az = parts(self)
    local b_ok, bx, by, bz = unit_parts(onto)
    if a_ok and b_ok then
      local along = ax * bx + ay * by + az * bz
      return (new(bx * along, by * along, bz * along))
    end
    return native.project(self, onto)
  end

  function methods:reflect(normal)
    local a_ok, ax, ay, az = parts(self)
    local b_ok, bx, by, bz = unit_parts(normal)
    if a_ok and b_ok then
      local push = -2 * (ax * bx + ay * by + az * bz)
      return (new(ax + bx * push, ay + by * push, az + bz * push))
    end
    return native.reflect(self, normal)
  end

  function methods:move_towards(to, most)
    local a_ok, ax, ay, az = parts(self)
    local b_ok, bx, by, bz = parts(to)
    if
      a_ok
      and b_ok
      and type(most) == "number"
      and (most >= 0 and most <= 1e50 or most == huge)
    then
      local x, y, z = bx - ax, by - ay, bz - az
      local found, apart = length_of(x, y, z)
      if found and apart <= most then
        return (new(bx, by, bz))
      elseif found then
        local share = most / apart
        return (new(ax + x * share, ay + y * share, az + z * share))
      end
    end
    return native.move_towards(self, to, most)
  end

  if is_2d then
    add_2d_methods(kind, is_finite, methods)
  end
  return methods
end

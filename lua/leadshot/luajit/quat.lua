--- quat on LuaJIT: what is too cheap to be worth a call. The products follow the core's quat.c
--- operation for operation, so that the bits agree. The rest is in ffi/fast_quat.lua.
local rawequal, select = rawequal, select

---@param ls table
---@param kit leadshot.Kit
return function(ls, kit)
  local class, native = kit.classes.quat, ls.quat
  local QUAT, VEC3 = class.metatable, kit.classes.vec3.metatable
  local metatable_of, field_of = kit.metatable_of, kit.field_of
  local new_quat, new_vector, is_finite = kit.new_quat, kit.new_vector, kit.is_finite
  local read_quat, read_vector = kit.read_quat, kit.read_vector
  local methods, operators = {}, {}

  ---@param value any
  ---@return boolean ok, number x, number y, number z, number w
  local function parts(value)
    local ok, x, y, z, w = read_quat(value)
    return ok and (metatable_of(value) == QUAT or is_finite(x + y + z + w)), x, y, z, w
  end

  ---@return boolean ok, number x, number y, number z, number w
  local function read_arguments(x, y, z, w, extra)
    if rawequal(y, nil) then
      local ok, px, py, pz, pw = parts(x)
      return ok, px, py, pz, pw
    end
    if is_finite(x) and is_finite(y) and is_finite(z) and is_finite(w) and rawequal(extra, nil) then
      return true, x * 1.0, y * 1.0, z * 1.0, w * 1.0
    end
    return false, 0, 0, 0, 0
  end

  function operators.__mul(left, right)
    local ok, x, y, z, w = parts(left)
    local metatable = metatable_of(right)
    if ok and metatable == QUAT then
      local is_quat, bx, by, bz, bw = read_quat(right)
      if is_quat then
        local qx = bx * w + x * bw + (y * bz - z * by)
        local qy = by * w + y * bw + (z * bx - x * bz)
        local qz = bz * w + z * bw + (x * by - y * bx)
        return (new_quat(qx, qy, qz, w * bw - (x * bx + y * by + z * bz)))
      end
    elseif ok then
      local dimension, vx, vy, vz = read_vector(right)
      local squared = x * x + y * y + z * z + w * w
      ok = dimension == 3 and squared > 1e-30 and squared < 1e30
      if ok and (metatable == VEC3 or is_finite(vx + vy + vz) and field_of(right, "w") == nil) then
        local scale = 2 / squared
        local sx, sy = (y * vz - z * vy) * scale, (z * vx - x * vz) * scale
        local sz = (x * vy - y * vx) * scale
        vx, vy = vx + sx * w + (y * sz - z * sy), vy + sy * w + (z * sx - x * sz)
        return (new_vector(3, vx, vy, vz + sz * w + (x * sy - y * sx)))
      end
    end
    return class.metamethods.__mul(left, right)
  end

  function operators.__eq(a, b)
    local a_ok, ax, ay, az, aw = read_quat(a)
    local b_ok, bx, by, bz, bw = read_quat(b)
    if a_ok and b_ok and metatable_of(a) == metatable_of(b) then
      return ax == bx and ay == by and az == bz and aw == bw
    end
    return class.metamethods.__eq(a, b)
  end

  function methods:dot(other)
    local a_ok, ax, ay, az, aw = parts(self)
    local b_ok, bx, by, bz, bw = parts(other)
    if a_ok and b_ok then
      return ax * bx + ay * by + az * bz + aw * bw
    end
    return class.methods.dot(self, other)
  end

  function methods:clone()
    local ok, x, y, z, w = parts(self)
    if ok then
      return (new_quat(x, y, z, w))
    end
    return class.methods.clone(self)
  end

  function methods:unpack()
    local ok, x, y, z, w = parts(self)
    if ok then
      return x, y, z, w
    end
    return class.methods.unpack(self)
  end

  function methods:set(a, b, c, d, extra)
    local ok, x, y, z, w = read_arguments(a, b, c, d, extra)
    if ok and metatable_of(self) == QUAT then
      self.x, self.y, self.z, self.w = x, y, z, w
      return self
    end
    return class.methods.set(self, a, b, c, d, extra)
  end

  local function is(value)
    return metatable_of(value) == QUAT
  end

  kit.override("quat", methods, operators)
  ls.quat = kit.constructor(native, { is = is }, function(_, ...)
    local a, b, c, d, extra = ...
    local ok, x, y, z, w = read_arguments(a, b, c, d, extra)
    if ok then
      return (new_quat(x, y, z, w))
    elseif select("#", ...) == 0 then
      return (new_quat(0.0, 0.0, 0.0, 1.0))
    end
    return native(a, b, c, d, extra)
  end)
end

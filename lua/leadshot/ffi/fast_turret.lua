--- A turret's methods but for aiming, through the FFI. csrc/lua/ffi/ffi_turret.c is the other side.
local type = type

--- Comparing cdata with nil would call its __eq, which may expect a vector.
---@param value any
---@return boolean
local function is_nil(value)
  return type(value) == "nil"
end

---@param _ table
---@param bridge leadshot.Bridge
return function(_, bridge)
  local io, reasons, begin, metatable_of =
    bridge.io, bridge.reasons, bridge.begin, bridge.metatable_of
  local put_number, put_vector, put_zero = bridge.put_number, bridge.put_vector, bridge.put_zero
  local put_quat, get_vector, get_quat = bridge.put_quat, bridge.get_vector, bridge.get_quat
  local TURRET, native = bridge.classes.turret.metatable, bridge.classes.turret.methods
  local slots = bridge.slots
  local TICKET, DIMENSION, TIME = slots.ticket, slots.dimension, slots.time
  local POSITION, VELOCITY, DIRECTION = slots.position, slots.velocity, slots.direction
  local ROTATION, OTHER_ROTATION, AXIS = slots.rotation, slots.other_rotation, slots.axis
  local ANGLE, ANGLE_COUNT, YES = slots.angle, slots.angle_count, slots.yes
  local YAW, PITCH = slots.yaw, slots.pitch
  local methods = {}

  --- Stores how many angles are given, and then them.
  ---@return boolean
  local function put_pose(self, yaw, pitch)
    io[ANGLE_COUNT] = pitch ~= nil and 2 or yaw ~= nil and 1 or 0
    local ok = (yaw == nil and pitch == nil)
      or put_number(YAW, yaw) and (pitch == nil or put_number(PITCH, pitch))
    return ok and metatable_of(self) == TURRET
  end

  ---@return boolean
  local function put_turning(dimension, rotation, spin)
    put_zero(ROTATION)
    put_zero(AXIS)
    io[ROTATION + 3], io[ANGLE] = 1.0, 0.0
    if dimension == 2 then
      return (is_nil(rotation) or put_number(ANGLE, rotation))
        and (is_nil(spin) or put_number(AXIS + 2, spin))
    end
    return (is_nil(rotation) or put_quat(ROTATION, rotation))
      and (is_nil(spin) or put_vector(AXIS, spin) == 3)
  end

  local place = bridge.entry("place")
  function methods:place(position, rotation, velocity, spin)
    local ticket, dimension = begin(), put_vector(POSITION, position)
    io[DIMENSION] = dimension
    put_zero(VELOCITY)
    local ok = put_turning(dimension, rotation, spin)
      and (is_nil(velocity) or put_vector(VELOCITY, velocity) == dimension)
    if
      ok
      and metatable_of(self) == TURRET
      and io[TICKET] == ticket
      and place(io, self, nil, nil) == 0
    then
      return self
    end
    return native.place(self, position, rotation, velocity, spin)
  end

  local angles = bridge.entry("angles")
  function methods:angles()
    if metatable_of(self) ~= TURRET then
      return native.angles(self)
    end
    begin()
    angles(io, self, nil, nil)
    if io[DIMENSION] == 2 then
      return io[YAW]
    end
    return io[YAW], io[PITCH]
  end

  local set_angles = bridge.entry("set_angles")
  function methods:set_angles(yaw, pitch)
    begin()
    if yaw ~= nil and put_pose(self, yaw, pitch) and set_angles(io, self, nil, nil) == 0 then
      return self
    end
    return native.set_angles(self, yaw, pitch)
  end

  local turn = bridge.entry("turn")
  function methods:turn(dt, yaw, pitch)
    begin()
    local ok = yaw ~= nil and put_pose(self, yaw, pitch) and put_number(TIME, dt)
    if ok and turn(io, self, nil, nil) == 0 then
      return io[YES] == 1
    end
    return native.turn(self, dt, yaw, pitch)
  end

  local muzzle = bridge.entry("muzzle")
  function methods:muzzle(yaw, pitch)
    local ticket = begin()
    if put_pose(self, yaw, pitch) and muzzle(io, self, nil, nil) == 0 then
      local dimension = io[DIMENSION]
      local position, direction = get_vector(POSITION, dimension), get_vector(DIRECTION, dimension)
      local velocity = get_vector(VELOCITY, dimension)
      if io[TICKET] == ticket then
        return position, direction, velocity
      end
    end
    return native.muzzle(self, yaw, pitch)
  end

  local rotations = bridge.entry("rotations")
  function methods:rotations(yaw, pitch)
    local ticket = begin()
    if put_pose(self, yaw, pitch) and rotations(io, self, nil, nil) == 0 then
      if io[DIMENSION] == 2 then
        return io[YAW]
      end
      local yawed, pitched = get_quat(ROTATION), get_quat(OTHER_ROTATION)
      if io[TICKET] == ticket then
        return yawed, pitched
      end
    end
    return native.rotations(self, yaw, pitch)
  end

  local point_at = bridge.entry("point_at")
  function methods:point_at(position)
    local ticket, dimension = begin(), put_vector(POSITION, position)
    io[DIMENSION] = dimension
    local status = metatable_of(self) == TURRET
      and io[TICKET] == ticket
      and point_at(io, self, nil, nil)
    if status == 0 and dimension == 2 then
      return io[YAW]
    elseif status == 0 then
      return io[YAW], io[PITCH]
    elseif reasons[status] then
      return nil, reasons[status]
    end
    return native.point_at(self, position)
  end

  bridge.override("turret", methods)
end

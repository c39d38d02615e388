--- The functions of quat that the core works out, through the FFI.

local UP = { 0, 1, 0 }

---@param ls table
---@param bridge leadshot.Bridge
return function(ls, bridge)
  local io, begin, get_quat = bridge.io, bridge.begin, bridge.get_quat
  local put_number, put_vector, put_quat = bridge.put_number, bridge.put_vector, bridge.put_quat
  local slots = bridge.slots
  local TICKET, ROTATION, OTHER_ROTATION = slots.ticket, slots.rotation, slots.other_rotation
  local AMOUNT, FROM, DIRECTION = slots.amount, slots.from, slots.direction
  local ANGLE, AXIS, YAW = slots.angle, slots.axis, slots.yaw
  local PITCH, ROLL = slots.pitch, slots.roll

  ---@param name string
  ---@param native function
  ---@param put fun(a: any, b: any, c: any): boolean stores the arguments
  ---@return function
  local function giving_quat(name, native, put)
    local entry = bridge.entry(name)
    return function(a, b, c)
      local ticket = begin()
      if put(a, b, c) and io[TICKET] == ticket and entry(io, nil, nil, nil) == 0 then
        return (get_quat(ROTATION))
      end
      return native(a, b, c)
    end
  end

  local function put_self(self)
    return (put_quat(ROTATION, self))
  end

  local function put_turn(self, to, amount)
    return put_quat(ROTATION, self) and put_quat(OTHER_ROTATION, to) and put_number(AMOUNT, amount)
  end

  local function put_directions(a, b)
    return put_vector(FROM, a) == 3 and put_vector(DIRECTION, b) == 3
  end

  local functions = { from_to = put_directions }

  function functions.angle_axis(angle, axis)
    return put_number(ANGLE, angle) and put_vector(AXIS, axis) == 3
  end

  function functions.euler(yaw, pitch, roll)
    return put_number(YAW, yaw) and put_number(PITCH, pitch) and put_number(ROLL, roll)
  end

  function functions.look_rotation(forward, up)
    return (put_directions(forward, type(up) == "nil" and UP or up))
  end

  for name, put in pairs(functions) do
    ls.quat[name] = giving_quat(name, ls.quat[name], put)
  end

  local native = bridge.classes.quat.methods
  local methods =
    { inverse = put_self, normalized = put_self, slerp = put_turn, rotate_towards = put_turn }
  for name, put in pairs(methods) do
    methods[name] = giving_quat(name, native[name], put)
  end

  local angle_to = bridge.entry("angle_to")
  function methods.angle_to(self, other)
    local ticket = begin()
    if put_turn(self, other, 0) and io[TICKET] == ticket and angle_to(io, nil, nil, nil) == 0 then
      return io[ANGLE]
    end
    return native.angle_to(self, other)
  end

  bridge.override("quat", methods)
end

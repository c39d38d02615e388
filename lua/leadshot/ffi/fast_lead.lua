--- The one-call solvers, through the FFI.

---@param ls table
---@param bridge leadshot.Bridge
return function(ls, bridge)
  local io, reasons, begin = bridge.io, bridge.reasons, bridge.begin
  local put_number, put_vector = bridge.put_number, bridge.put_vector
  local get_vector, get_quat, metatable_of = bridge.get_vector, bridge.get_quat, bridge.metatable_of
  local SURFACE = bridge.classes.surface.metatable

  local slots = bridge.slots
  local TICKET, DIMENSION, FROM = slots.ticket, slots.dimension, slots.from
  local POSITION, VELOCITY, GRAVITY = slots.position, slots.velocity, slots.gravity
  local DIRECTION, ROTATION, SPEED = slots.direction, slots.rotation, slots.speed
  local TIME, GROUND, ANGLE = slots.time, slots.ground, slots.angle
  local LEAD_ANGLE, OFFSET, DISTANCE = slots.lead_angle, slots.offset, slots.distance

  --- Stores the three vectors and the number that each of these calls takes.
  ---@return integer dimension 0 if anything is amiss
  local function put_arguments(position, velocity, vector_slot, vector, number_slot, number)
    local ticket, dimension = begin(), put_vector(POSITION, position)
    local ok = put_vector(VELOCITY, velocity) == dimension
      and put_vector(vector_slot, vector) == dimension
    io[DIMENSION] = dimension
    return ok and put_number(number_slot, number) and io[TICKET] == ticket and dimension or 0
  end

  local lead, native_lead = bridge.entry("lead"), ls.lead
  function ls.lead(from, position, velocity, speed)
    local dimension = put_arguments(position, velocity, FROM, from, SPEED, speed)
    local status = dimension ~= 0 and lead(io, nil, nil, nil)
    if status == 0 then
      local time = io[TIME]
      return get_vector(DIRECTION, dimension), time
    elseif reasons[status] then
      return nil, reasons[status]
    end
    return native_lead(from, position, velocity, speed)
  end

  local aim_ahead, native_aim_ahead = bridge.entry("aim_ahead"), ls.aim_ahead
  function ls.aim_ahead(from, position, velocity, speed)
    local dimension = put_arguments(position, velocity, FROM, from, SPEED, speed)
    local status = dimension ~= 0 and aim_ahead(io, nil, nil, nil)
    if status == 0 then
      local lead_angle = io[LEAD_ANGLE]
      return dimension == 2 and io[ANGLE] or get_quat(ROTATION), lead_angle
    elseif reasons[status] then
      return nil, reasons[status]
    end
    return native_aim_ahead(from, position, velocity, speed)
  end

  local landing, native_landing = bridge.entry("landing"), ls.landing
  function ls.landing(position, velocity, gravity, ground)
    local plane = metatable_of(ground) == SURFACE and ground or nil
    local dimension =
      put_arguments(position, velocity, GRAVITY, gravity, GROUND, plane and 0 or ground)
    local status = dimension ~= 0 and landing(io, plane, nil, nil)
    if status == 0 then
      local time = io[TIME]
      return get_vector(POSITION, dimension), time
    elseif reasons[status] then
      return nil, reasons[status]
    end
    return native_landing(position, velocity, gravity, ground)
  end

  local offset_angle, native_offset_angle = bridge.entry("offset_angle"), ls.offset_angle
  function ls.offset_angle(offset, distance)
    begin()
    local ok = put_number(OFFSET, offset) and put_number(DISTANCE, distance)
    local status = ok and offset_angle(io, nil, nil, nil)
    if status == 0 then
      return io[ANGLE]
    elseif reasons[status] then
      return nil, reasons[status]
    end
    return native_offset_angle(offset, distance)
  end
end

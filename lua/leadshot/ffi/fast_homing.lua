--- homing:steer, through the FFI. Functions and flights as targets go to the native module.
local rawequal, type = rawequal, type

---@param _ table
---@param bridge leadshot.Bridge
return function(_, bridge)
  local io, begin, metatable_of, classes =
    bridge.io, bridge.begin, bridge.metatable_of, bridge.classes
  local put_body, put_target, put_number = bridge.put_body, bridge.put_target, bridge.put_number
  local get_vector, entry = bridge.get_vector, bridge.entry("steer")
  local HOMING, VEC2, VEC3 =
    classes.homing.metatable, classes.vec2.metatable, classes.vec3.metatable
  local slots = bridge.slots
  local TICKET, DIMENSION, DT = slots.ticket, slots.dimension, slots.index
  local MISSILE, VELOCITY = slots.shooter, slots["shooter.velocity"]

  ---@param into any
  ---@param dimension integer
  ---@return boolean
  local function can_refill(into, dimension)
    local metatable = metatable_of(into)
    return type(into) == "table"
      and (not metatable or rawequal(metatable, dimension == 2 and VEC2 or VEC3))
  end

  local native_steer = classes.homing.methods.steer
  local function steer(homing, missile, target, dt, into)
    local ticket, dimension = begin(), put_body(MISSILE, missile)
    local targets, motion = put_target(target)
    io[DIMENSION] = dimension
    local done = dimension ~= 0
      and (targets or dimension) == dimension
      and metatable_of(homing) == HOMING
      and (not into or can_refill(into, dimension))
      and put_number(DT, dt)
      and io[TICKET] == ticket
      and entry(io, homing, motion, nil) == 0
    if not done then
      return native_steer(homing, missile, target, dt, into)
    elseif not into then
      return (get_vector(VELOCITY, dimension))
    elseif dimension == 2 then
      into.x, into.y = io[VELOCITY], io[VELOCITY + 1]
    else
      into.x, into.y, into.z = io[VELOCITY], io[VELOCITY + 1], io[VELOCITY + 2]
    end
    return into
  end

  bridge.override("homing", { steer = steer })
end

--- Short cuts through the bridge, for the plain-Lua core. LuaJIT's compiler removes the calls of
--- helpers and of `type`, which in an interpreter cost as much as a vacuum shot's maths. Each of
--- these takes the commonest input with few calls, and hands the rest to the general function.
local next = require((...):match("^(.*)%.ffi%.") .. ".base.tables").next

local interpreted = {}

local type = type

--- By metatable. A look-up here costs no call, and runs no __eq.
---@param bridge leadshot.Bridge
---@return table<table, integer>
local function dimensions_of(bridge)
  return { [bridge.classes.vec2.metatable] = 2, [bridge.classes.vec3.metatable] = 3 }
end

--- For our own vectors, on their way in and out.
---@param bridge leadshot.Bridge is changed
function interpreted.quicken_vectors(bridge)
  local io, metatable_of, dimensions = bridge.io, bridge.metatable_of, dimensions_of(bridge)
  local put_vector, refill_vector = bridge.put_vector, bridge.refill_vector

  function bridge.put_vector(at, value)
    local dimension = dimensions[metatable_of(value)]
    if dimension then
      local x, y, z = value.x, value.y, dimension == 2 and 0 or value.z
      if
        type(x) == "number"
        and type(y) == "number"
        and (dimension == 2 or type(z) == "number")
      then
        io[at], io[at + 1], io[at + 2] = x * 1.0, y * 1.0, z * 1.0
        return dimension
      end
    end
    return put_vector(at, value)
  end

  function bridge.refill_vector(record, key, at, dimension)
    local vector = record[key]
    if dimensions[metatable_of(vector)] ~= dimension then
      refill_vector(record, key, at, dimension)
    elseif dimension == 2 then
      vector.x, vector.y = io[at], io[at + 1]
    else
      vector.x, vector.y, vector.z = io[at], io[at + 1], io[at + 2]
    end
  end
end

--- For one of our vectors, or a plain table with a position and a velocity.
---@param bridge leadshot.Bridge
---@param put_body fun(at: integer, body: any): integer
---@return fun(at: integer, body: any): integer
function interpreted.body_writer(bridge, put_body)
  local io, metatable_of, dimensions = bridge.io, bridge.metatable_of, dimensions_of(bridge)
  local put_vector, slots = bridge.put_vector, bridge.slots
  local VELOCITY = slots["target.velocity"] - slots.target
  local ACCELERATION = slots["target.acceleration"] - slots.target

  return function(at, body)
    local metatable, velocity, acceleration = metatable_of(body), at + VELOCITY, at + ACCELERATION
    io[acceleration], io[acceleration + 1], io[acceleration + 2] = 0.0, 0.0, 0.0
    if dimensions[metatable] then
      io[velocity], io[velocity + 1], io[velocity + 2] = 0.0, 0.0, 0.0
      return (put_vector(at, body))
    end
    local is_plain = not metatable and type(body) == "table"
    if is_plain and body.position and body.velocity and not body.acceleration then
      local dimension = put_vector(at, body.position)
      return put_vector(velocity, body.velocity) == dimension and dimension or 0
    end
    return put_body(at, body)
  end
end

--- For a plain table that has no motion.
---@param bridge leadshot.Bridge
---@param put_target fun(target: any): integer?, userdata?
---@param put_body fun(at: integer, body: any): integer
---@return fun(target: any): integer?, userdata?
function interpreted.target_writer(bridge, put_target, put_body)
  local metatable_of, TARGET = bridge.metatable_of, bridge.slots.target

  return function(target)
    if type(target) == "table" and not metatable_of(target) and not target.motion then
      return put_body(TARGET, target)
    end
    return put_target(target)
  end
end

--- For `into` alone.
---@param bridge leadshot.Bridge
---@param put_options fun(options: any): boolean
---@return fun(options: any): boolean
function interpreted.options_writer(bridge, put_options)
  local metatable_of = bridge.metatable_of

  return function(options)
    if type(options) == "table" and not metatable_of(options) then
      local key, into = next(options)
      if key == "into" and next(options, key) == nil and type(into) == "table" then
        return not metatable_of(into) and put_options(nil)
      end
    end
    return put_options(options)
  end
end

return interpreted

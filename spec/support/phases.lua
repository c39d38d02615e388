-- Motors, brakes, clamps, heavy falls and drag curves, for the stepper. A curve is a plain list of
-- { speed, drag } here.
local Vector = require "spec.support.vector"

local phases = {}
local sqrt, huge, new = math.sqrt, math.huge, Vector.new

function phases.has(keys)
  return (keys.thrust or keys.braking or keys.speed_clamp or keys.fall_clamp or keys.fall_gravity)
    or type(keys.quadratic_drag) == "table"
end

function phases.drag_at(drag, airspeed)
  if type(drag) == "number" then
    return drag
  end
  local low = drag[1]
  for _, high in ipairs(drag) do
    if airspeed <= high[1] then
      local share = high == low and 0 or (airspeed - low[1]) / (high[1] - low[1])
      return low[2] + share * (high[2] - low[2])
    end
    low = high
  end
  return low[2]
end

--- Adds the motor and the heavy fall to `acceleration`.
function phases.driven(keys, heading, acceleration)
  local g, heavier = Vector.of(keys.gravity), (keys.fall_gravity or 1) - 1
  local thrust, burn, follows = keys.thrust or 0, keys.burn or huge, keys.thrust_along == "velocity"
  return function(t, x, y, z, vx, vy, vz)
    local ax, ay, az = acceleration(t, x, y, z, vx, vy, vz)
    if vx * g.x + vy * g.y + vz * g.z > 0 then
      ax, ay, az = ax + heavier * g.x, ay + heavier * g.y, az + heavier * g.z
    end
    local speed, push = follows and sqrt(vx * vx + vy * vy + vz * vz) or 0, t < burn and thrust or 0
    if speed > 0 then
      return ax + push * vx / speed, ay + push * vy / speed, az + push * vz / speed
    end
    return ax + push * heading.x, ay + push * heading.y, az + push * heading.z
  end
end

--- What is left of a velocity after `seconds` of the brake, and then the clamps.
function phases.cut(keys, seconds, velocity)
  local speed, down = velocity:length(), Vector.of(keys.gravity):unit()
  local kept = math.min(speed - (keys.braking or 0) * seconds, keys.speed_clamp or huge)
  if kept < speed then
    velocity = velocity:unit() * math.max(kept, 0)
  end
  return velocity - down * math.max(velocity:dot(down) - (keys.fall_clamp or huge), 0)
end

-- The nearest push to this one that gains nothing along either of two unit vectors.
local function held(push, first, second)
  for _ = 1, 2 do
    local tried = push - first * math.max(push:dot(first), 0)
    if tried:dot(second) <= 0 then
      return tried
    end
    first, second = second, first
  end
  return push:across(first):across(second:across(first):unit())
end

--- The limit of short steps, from a velocity on. The brake and the clamps become forces, and a fall
--- that is lighter than the rise can stay level. A speed within `slack` of such a state is in it.
function phases.continuous(keys, acceleration, velocity, slack)
  local gravity, braking = Vector.of(keys.gravity), keys.braking or 0
  local down = gravity:unit()
  local holds_speed = velocity:length() >= (keys.speed_clamp or huge) - slack
  local floor = velocity:dot(down) >= (keys.fall_clamp or huge) - slack and down or Vector.zero
  local may_hover = (keys.fall_gravity or 1) < 1 and math.abs(velocity:dot(down)) <= slack
  if not (holds_speed or floor == down or may_hover or braking > 0) then
    return acceleration
  end
  return function(t, x, y, z, vx, vy, vz)
    local v = new(vx, vy, vz)
    local push = new(acceleration(t, x, y, z, vx, vy, vz))
    local speed = v:length()
    if speed == 0 and push:length() <= braking then
      return 0, 0, 0
    end
    push = push - (speed > 0 and v or push):unit() * braking
    if may_hover and math.abs(v:dot(down)) <= 2 * slack then
      local lighter = (1 - keys.fall_gravity) * gravity:length()
      local rising = push + down * (v:dot(down) > 0 and lighter or 0)
      push = rising - down * math.max(0, math.min(rising:dot(down), lighter))
    end
    push = held(push, holds_speed and v / speed or Vector.zero, floor)
    return push.x, push.y, push.z
  end
end

return phases

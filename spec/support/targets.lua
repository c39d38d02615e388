-- Random targets of every kind. Each is a description, from which come both the value that the
-- library is given and, worked out apart from it, where the target truly is.
local Vector = require "spec.support.vector"
local stepper = require "spec.support.stepper"

local targets =
  { kinds = { "still", "body", "accelerating", "path", "turning", "weaving", "flight" } }
local of = Vector.of

--- Where a body is after `t`, and its velocity.
function targets.body_at(body, t)
  local velocity, acceleration = of(body.velocity), of(body.acceleration)
  return of(body.position) + (velocity * t + acceleration * (t * t / 2)),
    velocity + acceleration * t
end

local function path_motion(keys)
  local legs, total = {}, 0
  for index = 1, #keys.points - (keys.loop and 0 or 1) do
    local from = of(keys.points[index])
    local span = of(keys.points[index % #keys.points + 1]) - from
    legs[index], total = { from = from, span = span, length = span:length() }, total + span:length()
  end
  return function(t)
    local left = (keys.distance or 0) + keys.speed * t
    left = keys.loop and left % total or left
    for _, leg in ipairs(legs) do
      if left < leg.length then
        return leg.from + leg.span * (left / leg.length), leg.span:unit() * keys.speed
      end
      left = left - leg.length
    end
    return of(keys.points[keys.loop and 1 or #keys.points]), Vector.zero
  end
end

local function turning_motion(keys)
  local velocity, rate = of(keys.velocity), Vector.axial(keys.rate)
  local arm = velocity:cross(rate) / rate:dot(rate)
  local climb = velocity - velocity:across(rate:unit())
  return function(t)
    return of(keys.position) + (arm:turned(rate * t) - arm + climb * t), velocity:turned(rate * t)
  end
end

local function weave(keys)
  local p, v, sway, rate = keys.position, of(keys.velocity), of(keys.sway), keys.rate
  return function(t)
    local s = math.sin(rate * t)
    local z = p.z and p.z + (v.z * t + sway.z * s)
    return { x = p.x + (v.x * t + sway.x * s), y = p.y + (v.y * t + sway.y * s), z = z }
  end
end

--- A function from time to the true position.
function targets.motion(target)
  local kind, keys = target.kind, target.keys
  if kind == "path" then
    return path_motion(keys)
  elseif kind == "turning" then
    return turning_motion(keys)
  elseif kind == "flight" then
    return stepper.flight(target.projectile, keys.position, keys.velocity)
  elseif kind == "weaving" then
    local at = weave(keys)
    return function(t)
      return of(at(t))
    end
  end
  return function(t)
    return targets.body_at(keys, t)
  end
end

--- What to pass to the library `ls`.
function targets.build(ls, target)
  local kind, keys = target.kind, target.keys
  local built = keys
  if kind == "still" then
    built = keys.position
  elseif kind == "path" or kind == "turning" then
    built = ls.motion[kind](keys)
  elseif kind == "weaving" then
    built = weave(keys)
  elseif kind == "flight" then
    built = ls.projectile(target.projectile):flight(keys.position, keys.velocity)
  end
  return target.wrapped and { motion = built, health = 3 } or built
end

--- Starts at the world's origin. `scale` has `dimensions`, and a typical `speed` and `time`.
function targets.draw(random, kind, scale)
  local dimensions, time = scale.dimensions, scale.time
  local speed = scale.speed * random:magnitude(0.03, 1.5)
  local function vector(length)
    return (random:direction(dimensions) * length):plain(dimensions)
  end
  local keys = { position = Vector.zero:plain(dimensions), velocity = vector(speed) }
  local target = { kind = kind, keys = keys }
  if kind == "still" then
    keys.velocity = nil
  elseif kind == "accelerating" then
    keys.acceleration = vector(speed / time * random:magnitude(0.1, 3))
  elseif kind == "turning" then
    local rate = random:magnitude(0.05, 10) / time
    keys.rate = dimensions == 2 and rate * random:sign() or vector(rate)
  elseif kind == "weaving" then
    keys.rate = random:magnitude(0.5, 8) / time
    keys.velocity, keys.sway = vector(speed * random:fraction()), vector(speed / keys.rate)
  elseif kind == "flight" then
    target.projectile = { gravity = vector(speed / time), damping = random:between(0, 1) / time }
    if random:chance(0.3) then
      target.projectile.engine, target.projectile.step = "love", time / 30
    end
    if random:chance(0.3) then
      target.projectile.quadratic_drag = random:between(0, 1) / (speed * time)
    end
  elseif kind == "path" then
    local points, stride = { keys.position }, speed * time * random:magnitude(0.05, 1)
    for index = 2, random:integer(2, 12) do
      points[index] = (of(points[index - 1]) + random:vector(dimensions, stride)):plain(dimensions)
    end
    target.keys = { points = points, speed = speed, loop = random:chance(0.4) }
    target.keys.distance = random:chance(0.5) and Vector.distance(points[1], points[2]) * 0.7 or nil
  end
  target.wrapped = kind ~= "still"
    and kind ~= "body"
    and kind ~= "accelerating"
    and random:chance(0.3)
  return target
end

--- Moves the target's whole course, so that it is at `point` at `time`.
function targets.send_through(target, point, time, dimensions)
  local keys, shift = target.keys, point - targets.motion(target)(time)
  for index, waypoint in ipairs(keys.points or {}) do
    keys.points[index] = (of(waypoint) + shift):plain(dimensions)
  end
  keys.position = keys.position and (of(keys.position) + shift):plain(dimensions)
end

return targets

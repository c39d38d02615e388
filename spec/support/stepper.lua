-- Flies a projectile the slow, obvious way. `keys` is the table that ls.projectile takes, but
-- that a drag curve is the list of its points.
local Vector = require "spec.support.vector"
local phases = require "spec.support.phases"

local stepper = {}
local sqrt, new = math.sqrt, Vector.new

local TOLERANCE = 1e-9

local function engine(first, second, third, damping)
  return { order = { first, second, third }, damping = damping }
end

stepper.engines = {
  love = engine("accelerate", "damp", "move", "rational"),
  box2d3 = engine("damp", "accelerate", "move", "rational"),
  godot = engine("damp", "accelerate", "move", "linear"),
  velocity_first = engine("damp", "accelerate", "move", "linear"),
  jolt = engine("accelerate", "damp", "move", "linear"),
  physx = engine("accelerate", "damp", "move", "linear"),
  bullet = engine("damp", "accelerate", "move", "power"),
  position_first = engine("move", "damp", "accelerate", "linear"),
  chipmunk = engine("move", "damp", "accelerate", "power"),
  ode = engine("accelerate", "move", "damp", "linear"),
}

local function share_kept(rule, damping, step)
  if rule == "rational" then
    return 1 / (1 + step * damping)
  elseif rule == "linear" then
    return 1 - step * damping
  elseif rule == "power" then
    return (1 - damping) ^ step
  end
  assert(rule == "exp", "unknown damping rule")
  return math.exp(-step * damping)
end

--- True when position is not linear in the launch velocity, so that the looser accuracy applies.
function stepper.has_air(keys)
  return not not phases.has(keys)
    or (keys.quadratic_drag or 0) > 0
    or Vector.axial(keys.magnus):length() > 0
    or not not keys.force
end

-- Positions below are measured from the origin of the shot, so a far origin costs no digits.
local function acceleration_of(keys, origin, heading, damping)
  local pull = Vector.of(keys.gravity) + Vector.of(keys.acceleration)
  local wind, spin = Vector.of(keys.wind), Vector.axial(keys.magnus)
  local drag, force = keys.quadratic_drag or 0, keys.force
  local function acceleration(t, x, y, z, vx, vy, vz)
    local ux, uy, uz = vx - wind.x, vy - wind.y, vz - wind.z
    local airspeed = sqrt(ux * ux + uy * uy + uz * uz)
    local brake = phases.drag_at(drag, airspeed) * airspeed
    local ax = pull.x - damping * vx - brake * ux + (spin.y * uz - spin.z * uy)
    local ay = pull.y - damping * vy - brake * uy + (spin.z * ux - spin.x * uz)
    local az = pull.z - damping * vz - brake * uz + (spin.x * uy - spin.y * ux)
    if force then
      local extra = Vector.of(force(origin + new(x, y, z), new(vx, vy, vz), t))
      return ax + extra.x, ay + extra.y, az + extra.z
    end
    return ax, ay, az
  end
  return phases.has(keys) and phases.driven(keys, heading, acceleration) or acceleration
end

local function stepped_flight(keys, origin, velocity, heading)
  local rule = stepper.engines[keys.engine] or keys.engine
  local h, order = keys.step, rule.order
  local kept = share_kept(rule.damping, keys.damping or 0, h)
  local acceleration = acceleration_of(keys, origin, heading, 0)
  local is_cut = keys.braking or keys.speed_clamp or keys.fall_clamp
  local states, last = { [0] = { 0, 0, 0, velocity.x, velocity.y, velocity.z } }, 0

  local function state(n)
    for index = last + 1, n do
      local s = states[last]
      local x, y, z, vx, vy, vz = s[1], s[2], s[3], s[4], s[5], s[6]
      local ax, ay, az = acceleration(last * h, x, y, z, vx, vy, vz)
      for action = 1, 3 do
        if order[action] == "accelerate" then
          vx, vy, vz = vx + h * ax, vy + h * ay, vz + h * az
        elseif order[action] == "damp" then
          vx, vy, vz = vx * kept, vy * kept, vz * kept
        else
          if is_cut then
            local left = phases.cut(keys, h, new(vx, vy, vz))
            vx, vy, vz = left.x, left.y, left.z
          end
          x, y, z = x + h * vx, y + h * vy, z + h * vz
        end
      end
      states[index], last = { x, y, z, vx, vy, vz }, index
    end
    local s = states[n]
    return new(s[1], s[2], s[3]), new(s[4], s[5], s[6])
  end

  return function(t)
    local steps = t / h
    local nearest = math.floor(steps + 0.5)
    if math.abs(steps - nearest) <= 1e-15 * nearest then
      local offset, own_velocity = state(nearest)
      return origin + offset, own_velocity
    end
    local whole = math.floor(steps)
    local from = state(whole)
    local chord = state(whole + 1) - from
    return origin + (from + chord * (steps - whole)), chord / h
  end
end

-- (1 - e^-x) / x and (e^-x - 1 + x) / x^2, by their series where the formulas would cancel.
local function decay_factors(x)
  if x > 0.5 then
    local first = (1 - math.exp(-x)) / x
    return first, (1 - first) / x
  end
  local second, term = 0, 0.5
  for n = 3, 20 do
    second, term = second + term, -term * x / n
  end
  return 1 - x * second, second
end

local function closed_flight(keys, origin, velocity)
  local pull, damping = Vector.of(keys.gravity) + Vector.of(keys.acceleration), keys.damping or 0
  return function(t)
    local first, second = decay_factors(damping * t)
    return origin + (velocity * (t * first) + pull * (t * t * second)),
      velocity * math.exp(-damping * t) + pull * (t * first)
  end
end

-- One classical Runge-Kutta step.
local function advance(acceleration, h, t, x, y, z, vx, vy, vz)
  local m = h / 2
  local ax, ay, az = acceleration(t, x, y, z, vx, vy, vz)
  local px, py, pz = vx + m * ax, vy + m * ay, vz + m * az
  local bx, by, bz = acceleration(t + m, x + m * vx, y + m * vy, z + m * vz, px, py, pz)
  local qx, qy, qz = vx + m * bx, vy + m * by, vz + m * bz
  local cx, cy, cz = acceleration(t + m, x + m * px, y + m * py, z + m * pz, qx, qy, qz)
  local rx, ry, rz = vx + h * cx, vy + h * cy, vz + h * cz
  local dx, dy, dz = acceleration(t + h, x + h * qx, y + h * qy, z + h * qz, rx, ry, rz)
  local w = h / 6
  return t + h,
    x + w * (vx + 2 * (px + qx) + rx),
    y + w * (vy + 2 * (py + qy) + ry),
    z + w * (vz + 2 * (pz + qz) + rz),
    vx + w * (ax + 2 * (bx + cx) + dx),
    vy + w * (ay + 2 * (by + cy) + dy),
    vz + w * (az + 2 * (bz + cz) + dz)
end

-- A step taken whole and in halves: the extrapolated state, and how far the two velocities differ,
-- as a share of their size and `typical`.
local function doubled_step(acceleration, h, s, typical)
  local whole = { advance(acceleration, h, s[1], s[2], s[3], s[4], s[5], s[6], s[7]) }
  local halves = {
    advance(
      acceleration,
      h / 2,
      advance(acceleration, h / 2, s[1], s[2], s[3], s[4], s[5], s[6], s[7])
    ),
  }
  local difference, size = 0, typical
  for i = 5, 7 do
    difference = difference + math.abs(halves[i] - whole[i])
    size = size + math.abs(halves[i]) + math.abs(s[i])
  end
  for i = 2, 7 do
    halves[i] = halves[i] + (halves[i] - whole[i]) / 15
  end
  return halves, difference > 0 and difference / size or difference
end

-- As doubled_step, which finds the jumps of a flight with phases by their errors. What a clamp has
-- to cut off counts as error too, and a stop is approached by halves.
local function phased_step(keys, acceleration, h, s)
  local velocity = new(s[5], s[6], s[7])
  local speed = velocity:length()
  local typical = math.max(speed, s[1] > 0 and new(s[2], s[3], s[4]):length() / s[1] or 0)
  local slack = 4 * TOLERANCE * typical
  acceleration = phases.continuous(keys, acceleration, velocity, slack)
  local push = new(acceleration(s[1], s[2], s[3], s[4], s[5], s[6], s[7]))
  -- From rest, the first instant's forces differ from the next's however short the step is.
  typical = typical > 0 and typical or 1e-3 * push:length()
  local state, difference = doubled_step(acceleration, h, s, typical)
  local reached = new(state[5], state[6], state[7])
  local left = phases.cut(keys, 0, reached)
  difference =
    math.max(difference, (left - reached):length() / (typical + reached:length() + 1e-300))
  -- Both ways of taking a step can be wrong alike about where the top of an arc is.
  local gravity = Vector.of(keys.gravity)
  if velocity:dot(gravity) * reached:dot(gravity) < 0 then
    local jump = math.abs((keys.fall_gravity or 1) - 1) * gravity:length()
    difference = math.max(difference, h * jump / (typical + reached:length()) / 10)
  end
  local is_slowing = push:dot(velocity) < 0
  if is_slowing and (keys.braking or keys.thrust_along == "velocity") then
    difference = h * push:length() > 0.6 * speed and math.max(difference, 8 * TOLERANCE)
      or difference
    left = keys.braking and left:length() <= slack and Vector.zero or left
  end
  state[5], state[6], state[7] = left.x, left.y, left.z
  return state, difference
end

local function integrated_flight(keys, origin, velocity, heading)
  local acceleration = acceleration_of(keys, origin, heading, keys.damping or 0)
  local function take_step(h, state)
    if phases.has(keys) then
      return phased_step(keys, acceleration, h, state)
    end
    return doubled_step(acceleration, h, state, 0)
  end
  velocity = phases.cut(keys, 0, velocity)
  local states, h = { { 0, 0, 0, 0, velocity.x, velocity.y, velocity.z } }, 1e-3
  return function(t)
    while states[#states][1] < t do
      local state, difference = take_step(h, states[#states])
      assert(h > 0 and #states < 1e6, "the stepper cannot follow this flight")
      if difference <= TOLERANCE then
        states[#states + 1] = state
      end
      h = h * (difference < 1 and math.min(3, 0.8 * (TOLERANCE / difference) ^ 0.2) or 0.1)
    end
    local low, high = 1, #states
    while high - low > 1 do
      local middle = math.floor((low + high) / 2)
      if states[middle][1] <= t then
        low = middle
      else
        high = middle
      end
    end
    local s = take_step(t - states[low][1], states[low])
    return origin + new(s[2], s[3], s[4]), new(s[5], s[6], s[7])
  end
end

--- A function from time to position and velocity. It keeps its steps, so asking often is cheap.
--- The `heading` is by default the velocity's.
function stepper.flight(keys, position, velocity, heading)
  local fly = stepped_flight
  if (keys.engine or "exact") == "exact" then
    fly = stepper.has_air(keys) and integrated_flight or closed_flight
  end
  return fly(keys, Vector.of(position), Vector.of(velocity), Vector.of(heading or velocity):unit())
end

--- The position and velocity after `time`.
function stepper.fly(keys, position, velocity, time, heading)
  return stepper.flight(keys, position, velocity, heading)(time)
end

--- The library's projectile for these keys.
function stepper.projectile(ls, keys)
  local given = {}
  for key, value in pairs(keys) do
    given[key] = key == "quadratic_drag" and type(value) == "table" and ls.drag.curve(value)
      or value
  end
  return ls.projectile(given)
end

--- The most by which a shot may pass a target that a stepped `fall_gravity` leaves no hit on.
function stepper.sliver(keys, time)
  local heavier = math.abs((keys.fall_gravity or 1) - 1)
  return heavier * Vector.of(keys.gravity):length() * (keys.step or 0) * time
end

--- The miss that the documented accuracy allows a shot.
function stepper.allowance(keys, shot)
  local origin, point = Vector.of(shot.origin), Vector.of(shot.point)
  local flown = shot.time > 0 and shot.speed * shot.time or 0
  return (stepper.has_air(keys) and 1e-6 or 1e-9) * (flown + origin:distance(point))
    + 4 * 2 ^ -52 * math.max(origin:largest(), point:largest())
end

return stepper

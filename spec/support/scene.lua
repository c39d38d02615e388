-- An aiming problem, as the library is asked it and as the independent models see it.
--
-- A problem has `dimensions`, the projectile's `keys`, a `target` description and `options`; either
-- a `shooter` body or a `turret` (`keys`, `base` and `pose`); and perhaps an `obstacle`.
-- A launch has `speed`, `delay` and `time`, and a `direction`, or a turret's `yaw` and `pitch`.
local Rig = require "spec.support.rig"
local Vector = require "spec.support.vector"
local phases = require "spec.support.phases"
local stepper = require "spec.support.stepper"
local targets = require "spec.support.targets"

local Scene = {}
Scene.__index = Scene

--- A copy of a table, with changes. False removes a key.
function Scene.with(original, changes)
  local copy = {}
  for key, value in pairs(original) do
    copy[key] = value
  end
  for key, value in pairs(changes or {}) do
    copy[key] = value or nil
  end
  return copy
end

function Scene.new(problem)
  local scene = setmetatable(Scene.with(problem), Scene)
  scene.options = problem.options or {}
  scene.up = -Vector.of(problem.keys.gravity):unit()
  scene.target_at = problem.target and targets.motion(problem.target)
  if problem.turret then
    local base = problem.turret.base or {}
    scene.rig = Rig.new(problem.turret.keys)
    scene.rig:place(base.position, base.rotation, base.velocity, base.spin)
  end
  return scene
end

--- Calls the library's "aim" or "solutions", with changes to the problem's options.
function Scene:ask(method, changes)
  local ls = require "leadshot"
  local projectile, target = stepper.projectile(ls, self.keys), targets.build(ls, self.target)
  local options, obstacle = Scene.with(self.options, changes), self.obstacle
  if obstacle then
    options.avoid = obstacle.radius and ls.surface.sphere(obstacle.centre, obstacle.radius)
      or ls.surface.box(obstacle.min, obstacle.max)
  end
  if not self.turret then
    return projectile[method](projectile, self.shooter, target, options)
  end
  local turret, base, pose = ls.turret(self.turret.keys), self.turret.base, self.turret.pose
  if base then
    turret:place(base.position, base.rotation, base.velocity, base.spin)
  end
  turret:set_angles(pose.yaw, pose.pitch)
  return turret[method](turret, projectile, target, options)
end

--- The origin, world velocity and barrel direction of a launch.
function Scene:fire(launch)
  local origin, direction, carried
  if self.rig then
    origin, direction, carried = self.rig:muzzle(launch.yaw, launch.pitch, launch.delay)
  else
    direction, origin, carried =
      Vector.of(launch.direction), targets.body_at(self.shooter, launch.delay)
  end
  return origin, direction * launch.speed + carried * (self.keys.inherit or 1), direction
end

--- A function from flight time to position and velocity.
function Scene:flight(launch)
  return stepper.flight(self.keys, self:fire(launch))
end

--- From the target to the projectile, at the end of the launch's flight.
function Scene:gap(launch)
  return self:flight(launch)(launch.time) - self.target_at(launch.delay + launch.time)
end

--- The launch, turned by two small angles. The second does nothing in 2D.
function Scene:nudged(launch, first, second)
  second = self.dimensions == 3 and second or 0
  if self.rig then
    return Scene.with(launch, { yaw = launch.yaw + first, pitch = (launch.pitch or 0) + second })
  end
  local direction = Vector.of(launch.direction)
  local side = direction:square()
  return Scene.with(
    launch,
    { direction = (direction + side * first + direction:cross(side) * second):unit() }
  )
end

--- For a hit: the relative change of speed that a relative change of flight time calls for.
--- It is negative on a low arc, and positive on a high one. `side` is -1 to look back in time.
function Scene:speed_slope(launch, side)
  -- Far from the origin, a small change to a short flight would be lost in rounding.
  local rounding = 2 ^ -52 * self:fire(launch):length() / (launch.speed * launch.time)
  local small, here = math.max(1e-5, 1e4 * rounding), self:gap(launch)
  local function response(changed)
    return self:gap(changed) - here
  end
  local first = response(self:nudged(launch, small, 0))
  local second = self.dimensions == 3 and response(self:nudged(launch, 0, small))
    or Vector.new(0, 0, 1)
  local unsteerable = first:cross(second)
  local share = (side or 1) / 100
  local later = response(Scene.with(launch, { time = launch.time * (1 + small * share) })) / share
  local faster = response(Scene.with(launch, { speed = launch.speed * (1 + small) }))
  -- Of a launch that a clamp cuts, the speed that counts is what is left.
  local origin, velocity, direction = self:fire(launch)
  local left = phases.cut(self.keys, 0, velocity)
  if left:distance(velocity) > 0 then
    left = left * 0.9
    faster = stepper.fly(self.keys, origin, left * (1 + small), launch.time, direction)
      - stepper.fly(self.keys, origin, left, launch.time, direction)
  end
  return -later:dot(unsteerable) / faster:dot(unsteerable)
end

--- The least value of `f` from `from` to `to`, and where: a scan, then ever closer ones.
function Scene.least(f, from, to, samples, rounds)
  local best, where = math.huge, from
  for _ = 1, rounds or 16 do
    local stride = (to - from) / samples
    for index = 0, samples do
      local at = from + stride * index
      local value = f(at)
      if value < best then
        best, where = value, at
      end
    end
    from, to, samples = math.max(from, where - stride), math.min(to, where + stride), 6
  end
  return best, where
end

--- How far above its origin a launch gets before it hits, and when.
function Scene:apex(launch)
  local at = self:flight(launch)
  local origin = at(0)
  local function depth_at(t)
    return (origin - at(t)):dot(self.up)
  end
  -- Spin gives a flight a top in each of its turns.
  local parts = math.max(math.ceil(launch.time * Vector.axial(self.keys.magnus):length()), 1)
  local least, time = math.huge, 0
  for part = 1, parts do
    local from, to = launch.time * (part - 1) / parts, launch.time * part / parts
    local depth, when = Scene.least(depth_at, from, to, 24)
    if depth < least then
      least, time = depth, when
    end
  end
  return -least, time
end

--- The value that a launch gives to "time", "elevation", "apex", "ground_speed", "up_speed" or
--- "arrival_speed".
function Scene:measure(option, launch)
  local _, _, direction = self:fire(launch)
  local rise, run = direction:dot(self.up), direction:across(self.up):length()
  if option == "elevation" then
    return 2 * math.atan(rise / (1 + run))
  elseif option == "ground_speed" then
    return run * launch.speed
  elseif option == "up_speed" then
    return rise * launch.speed
  elseif option == "arrival_speed" then
    return select(2, self:flight(launch)(launch.time)):length()
  end
  return option == "time" and launch.time or (self:apex(launch))
end

--- The highest speed at launch, at a whole step of the flight, or at samples of an exact one.
function Scene:top_speed(launch)
  local at, stride = self:flight(launch), self.keys.step or launch.time / 32
  local top = select(2, self:fire(launch)):length()
  for index = 0, math.floor(launch.time / stride) do
    top = math.max(top, select(2, at(index * stride)):length())
  end
  return math.min(top, self.keys.speed_clamp or math.huge)
end

--- Whether a turret's barrel may pass through the obstacle, which blocks the launch.
function Scene:is_barrel_near_obstacle(launch)
  local muzzle, pivot = self:fire(launch), self.rig:pivot_at(launch.yaw, launch.delay)
  for index = 0, 60 do
    if self:room(pivot + (muzzle - pivot) * (index / 60)) <= pivot:distance(muzzle) / 60 then
      return true
    end
  end
  return false
end

--- From a point to the obstacle; negative inside.
function Scene:room(point)
  local obstacle = self.obstacle
  if obstacle.radius then
    return point:distance(obstacle.centre) - obstacle.radius
  end
  local outside, deepest = 0, -math.huge
  local min, max = Vector.of(obstacle.min), Vector.of(obstacle.max)
  for _, axis in ipairs(self.dimensions == 2 and { "x", "y" } or { "x", "y", "z" }) do
    local beyond = math.max(min[axis] - point[axis], point[axis] - max[axis])
    outside, deepest = outside + math.max(beyond, 0) ^ 2, math.max(deepest, beyond)
  end
  return deepest > 0 and math.sqrt(outside) or deepest
end

return Scene

-- Draws aiming problems from the whole cross product of projectile, launcher, target and option.
-- Each is built backward from a real shot, its `witness`, so a hit is known to exist.
local Scene = require "spec.support.scene"
local Vector = require "spec.support.vector"
local forces = require "spec.support.forces"
local targets = require "spec.support.targets"

local problems = {
  physics = { "vacuum", "damped", "drag", "magnus", "force" },
  phased_physics = { "motor", "brake", "clamp", "fall", "curve" },
  modes = {
    "any",
    "arc",
    "time",
    "elevation",
    "apex",
    "ground_speed",
    "least_speed",
    "vary_speed",
  },
}

local ENGINES =
  { "love", "box2d3", "godot", "velocity_first", "jolt", "physx", "bullet", "position_first" }
local NEEDS_GRAVITY = { elevation = true, apex = true, ground_speed = true }

-- Units of length and time, and vectors measured in them.
local function draw_scale(random, dimensions)
  local scale = {
    dimensions = dimensions,
    length = random:magnitude(1e-2, 1e5),
    time = random:magnitude(0.3, 20),
  }
  scale.speed = scale.length / scale.time
  function scale.vector(size)
    return random:vector(dimensions, size):plain(dimensions)
  end
  function scale.axial(size)
    return dimensions == 2 and random:between(-size, size) or scale.vector(size)
  end
  return scale
end

local function draw_axis(random, dimensions)
  local axes = { Vector.new(0, 1, 0), Vector.new(1, 0, 0), Vector.new(0, 0, 1) }
  return random:chance(0.3) and random:direction(dimensions)
    or axes[random:integer(1, dimensions)] * random:sign()
end

local function draw_engine(random)
  if random:chance(0.6) then
    return random:pick(ENGINES)
  end
  local order = {}
  for index, action in ipairs { "accelerate", "damp", "move" } do
    table.insert(order, random:integer(1, index), action)
  end
  return { order = order, damping = random:pick { "rational", "linear", "power", "exp" } }
end

local PHASES = {}

function PHASES.motor(random, scale, keys)
  keys.thrust = scale.speed / scale.time * random:magnitude(0.1, 10)
  keys.burn = random:chance(0.6) and scale.time * random:magnitude(0.1, 2) or nil
  keys.thrust_along = random:chance(0.35) and "velocity" or nil
end

function PHASES.brake(random, scale, keys)
  keys.braking = scale.speed / scale.time * random:magnitude(0.05, 1)
end

function PHASES.clamp(random, scale, keys)
  keys.speed_clamp = scale.speed * random:magnitude(0.8, 3)
end

function PHASES.fall(random, scale, keys)
  local heavier = random:chance(0.8) and random:between(1, 3) or random:between(0.3, 1)
  keys.fall_gravity = keys.gravity and random:chance(0.7) and heavier or nil
  local is_clamped = keys.gravity and (not keys.fall_gravity or random:chance(0.5))
  keys.fall_clamp = is_clamped and scale.speed * random:magnitude(0.3, 2) or nil
end

function PHASES.curve(random, scale, keys)
  local points, speed, most = {}, 0, keys.quadratic_drag
  for index = 1, most and random:integer(1, 6) or 0 do
    speed = speed + scale.speed * random:between(0.1, 0.5)
    points[index] = { speed, most * random:between(0.3, 1) }
  end
  keys.quadratic_drag = most and points
end

-- The kind that is named, and now and then each of the others.
local function add_phases(random, scale, keys, physics)
  local is_alone = random:chance(0.4)
  for _, name in ipairs(problems.phased_physics) do
    if name == physics or not is_alone and random:chance(0.25) then
      PHASES[name](random, scale, keys)
    end
  end
end

local function draw_keys(random, scale, physics, mode)
  local keys, pull = {}, scale.speed / scale.time
  if NEEDS_GRAVITY[mode] or random:chance(0.85) then
    local strength = pull * random:magnitude(mode == "apex" and 0.7 or 0.05, 4)
    keys.gravity = (draw_axis(random, scale.dimensions) * strength):plain(scale.dimensions)
  end
  keys.acceleration = random:chance(0.2) and scale.vector(0.5 * pull) or nil
  keys.inherit = random:chance(0.3) and random:pick { 0, 0.5 } or nil
  if physics == "vacuum" then
    return keys
  end
  if physics == "damped" or random:chance(0.3) then
    keys.damping = random:pick { random:magnitude(0.01, 3), random:magnitude(1e-12, 3) }
      / scale.time
  end
  if physics == "drag" or physics ~= "damped" and random:chance(0.5) then
    keys.quadratic_drag = random:magnitude(0.01, 10) / scale.length
  end
  keys.magnus = physics == "magnus" and scale.axial(1.5 / scale.time) or nil
  if (keys.quadratic_drag or keys.magnus) and random:chance(0.6) then
    keys.wind = scale.vector(scale.speed * random:magnitude(0.05, 2))
  end
  if random:chance(physics == "damped" and 0.8 or 0.4) then
    keys.engine, keys.step = draw_engine(random), scale.time / random:magnitude(10, 120)
    -- Stable for any airspeed that the problem can lead to.
    keys.step = math.min(keys.step, 0.06 / ((keys.quadratic_drag or 0) * scale.speed))
    if keys.damping and (keys.engine == "bullet" or keys.engine.damping == "power") then
      keys.damping = 1 - math.exp(-keys.damping)
    end
  end
  return keys
end

local function draw_phased_keys(random, scale, physics, mode)
  local smooth = physics == "curve" and random:pick { "drag", "drag", "drag", "magnus" }
    or random:pick { "vacuum", "vacuum", "vacuum", "damped", "damped", "damped", "drag", "magnus" }
  local keys = draw_keys(random, scale, smooth, physics == "fall" and "elevation" or mode)
  if physics == "curve" and not keys.quadratic_drag then
    keys.quadratic_drag = random:magnitude(0.01, 0.5) / scale.length
  end
  if physics == "brake" and not NEEDS_GRAVITY[mode] and random:chance(0.6) then
    keys.gravity = nil
  end
  add_phases(random, scale, keys, physics)
  return keys
end

local function draw_limits(random, scale, centre, narrowest, widest)
  local half = random:between(narrowest, widest) / 2
  local speed = random:magnitude(0.5, 10) / scale.time
  return { min = centre - half, max = centre + half, speed = speed }
end

local function draw_turret(random, scale, position, velocity)
  local dimensions, size = scale.dimensions, scale.length * random:magnitude(0.002, 0.3)
  local keys =
    { muzzle = scale.vector(size), pivot = random:chance(0.7) and scale.vector(size) or nil }
  keys.yaw = draw_limits(random, scale, random:between(-math.pi, math.pi), 0.3, 6.2)
  if random:chance(0.5) then
    keys.yaw.min, keys.yaw.max = nil, nil
  end
  if dimensions == 3 then
    if random:chance(0.5) then
      local up = draw_axis(random, 3)
      keys.up, keys.forward = up:plain(), up:square():turned(up * random:between(0, 7)):plain()
    end
    keys.pitch = draw_limits(random, scale, random:between(-0.3, 0.9), 0.3, 1.3)
    if random:chance(0.4) then
      keys.pitch.min, keys.pitch.max = nil, nil
    elseif random:chance(0.3) then
      keys.pitch.max = random:between(1.7, 3.1)
    end
  end
  local base = { position = position, velocity = velocity }
  base.rotation = random:chance(0.7) and random:rotation(dimensions) or nil
  base.spin = random:chance(0.4) and scale.axial(1.5 / scale.time) or nil
  return { keys = keys, base = base }
end

local function draw_pose(random, rig)
  local function angle(joint)
    return joint.min > -math.huge and random:between(joint.min, joint.max)
      or random:between(-math.pi, math.pi)
  end
  return { yaw = angle(rig.yaw), pitch = not rig.planar and angle(rig.pitch) or nil }
end

local function draw_launch(random, scale, problem, slew)
  local scene, options = Scene.new(problem), problem.options
  local launch = { direction = random:direction(scale.dimensions) }
  options.delay = random:chance(0.3) and random:between(0, scale.time) or nil
  if scene.rig then
    launch, problem.turret.pose = draw_pose(random, scene.rig), draw_pose(random, scene.rig)
  end
  launch.speed, launch.delay = scale.speed, options.delay or 0
  local keys = problem.keys
  if keys.thrust and not keys.thrust_along and problem.mode == "any" and random:chance(0.3) then
    launch.speed = 0
  end
  launch.time = scale.time * random:pick { random:between(0.2, 2), random:magnitude(0.02, 2) }
  if slew then
    options.slew = true
    launch.delay =
      math.max(launch.delay, scene.rig:slew_time(problem.turret.pose, launch) * (1 + 1e-9))
  end
  return launch
end

-- A sphere or a box near the line of sight, if the witness is sure to clear it.
local function add_obstacle(random, scale, problem)
  local witness, dimensions = problem.witness, scale.dimensions
  local at = Scene.new(problem):flight(witness)
  local from, to = at(0), at(witness.time)
  local size = from:distance(to) * random:between(0.05, 0.3)
  local centre = from + (to - from) * random:between(0.3, 0.7) + random:vector(dimensions, size)
  local half = Vector.new(random:fraction(), random:fraction(), random:fraction()) * size
  problem.obstacle = random:chance(0.5) and { centre = centre:plain(dimensions), radius = size }
    or { min = (centre - half):plain(dimensions), max = (centre + half):plain(dimensions) }
  local clearance = random:chance(0.5) and size * random:between(0, 0.3) or nil
  local scene, previous = Scene.new(problem), from
  for index = 1, 60 do
    local point = at(witness.time * index / 60)
    if scene:room(point) <= 2 * (clearance or 0) + point:distance(previous) then
      problem.obstacle = nil
      return
    end
    previous = point
  end
  if scene.rig and scene:is_barrel_near_obstacle(witness) then
    problem.obstacle = nil
    return
  end
  problem.options.clearance = clearance
end

-- Sets the options under which the witness is an answer. False if it cannot be one.
local function add_mode(random, problem, mode)
  local scene, witness, options = Scene.new(problem), problem.witness, problem.options
  if mode == "arc" then
    local slope = scene:speed_slope(witness)
    options.arc = slope < -0.02 and "low" or slope > 0.02 and "high" or nil
  elseif mode == "least_speed" or mode == "vary_speed" then
    options[mode] = true
  elseif mode ~= "any" then
    options[mode] = scene:measure(mode, witness)
  end
  if mode == "apex" then
    local at, _, top = scene:flight(witness), scene:apex(witness)
    for index = 0, 16 do
      local time = witness.time * index / 16
      local rising = select(2, at(time)):dot(scene.up) > 0
      if rising ~= (time < top) or top > 0.98 * witness.time or top < 0.02 * witness.time then
        return false
      end
    end
  end

  local limit = witness.speed
  if problem.has_speed_limits then
    options.max_ground_speed = scene:measure("ground_speed", witness) * random:between(1.01, 1.5)
    options.max_up_speed = math.max(scene:measure("up_speed", witness), 0)
      * random:between(1.01, 1.5)
  end
  if mode ~= "any" and mode ~= "arc" then
    limit = (mode == "vary_speed" or random:chance(0.5)) and limit * random:between(1.01, 2) or nil
  end
  local holder = random:chance(0.2) and options or problem.keys
  holder.speed = limit
  if random:chance(0.1) then
    local stride = problem.keys.step or 0
    local top = scene:top_speed(Scene.with(witness, { time = witness.time + stride }))
    problem.keys.max_speed = math.max(top, limit or witness.speed) * random:between(1.02, 1.3)
  end
  return true
end

--- `choices` may fix `dimensions`, `physics`, `mode`, `target`, and the booleans `turret`, `slew`
--- and `avoid`. The rest is drawn. With `speed_limits`, a free speed's run and leap are limited,
--- and with `force` any physics has one too.
function problems.draw(random, choices)
  local function chosen(name, drawn)
    if choices[name] == nil then
      return drawn
    end
    return choices[name]
  end
  local scale = draw_scale(random, chosen("dimensions", random:integer(2, 3)))
  local physics, mode =
    chosen("physics", random:pick(problems.physics)), chosen("mode", random:pick(problems.modes))
  local kind, turret =
    chosen("target", random:pick(targets.kinds)), chosen("turret", random:chance(0.5))
  local slew, avoid =
    turret and chosen("slew", random:chance(0.2)), chosen("avoid", random:chance(0.2))

  for _ = 1, 1000 do
    local problem =
      { dimensions = scale.dimensions, scale = scale, physics = physics, mode = mode, options = {} }
    local position = scale.vector(scale.length * random:pick { 1, 10, 1e4 })
    local velocity = random:chance(0.5) and scale.vector(scale.speed * random:magnitude(0.05, 1.5))
      or nil
    problem.keys = (PHASES[physics] and draw_phased_keys or draw_keys)(random, scale, physics, mode)
    problem.has_speed_limits = choices.speed_limits and problem.keys.gravity
    problem.keys.force = (physics == "force" or choices.force)
        and forces.draw(random, scale, position)
      or nil
    if turret then
      problem.turret = draw_turret(random, scale, position, velocity)
    else
      local acceleration = random:chance(0.3) and scale.vector(0.5 * scale.speed / scale.time)
        or nil
      problem.shooter = { position = position, velocity = velocity, acceleration = acceleration }
    end
    local witness = draw_launch(random, scale, problem, slew)
    local point = Scene.new(problem):flight(witness)(witness.time)
    problem.witness, problem.target = witness, targets.draw(random, kind, scale)
    targets.send_through(problem.target, point, witness.delay + witness.time, scale.dimensions)
    problem.keys.lifetime = random:chance(0.8) and witness.time * random:between(1.01, 4) or nil
    if (kind == "weaving" or problem.keys.force) and scale.time < 1 then
      problem.options.resolution = scale.time / 30
    end
    if avoid then
      add_obstacle(random, scale, problem)
    end
    if (problem.obstacle or not avoid) and add_mode(random, problem, mode) then
      return problem
    end
  end
  error("no problem fits these choices")
end

--- Finishes a problem that is written out: the launcher is at the world's origin, the target is
--- sent through the end of the witness's flight, and the option `mode` gets the witness's value.
function problems.complete(problem)
  local witness = problem.witness
  problem.options, witness.delay = problem.options or {}, witness.delay or 0
  problem.shooter = not problem.turret and (problem.shooter or {}) or nil
  local launcher = problem.shooter or problem.turret.base
  launcher.position = Vector.zero:plain(problem.dimensions)
  problem.target.keys.position = not problem.target.keys.points and launcher.position or nil
  witness.direction = witness.direction and Vector.of(witness.direction):unit()
  local scene = Scene.new(problem)
  local point = scene:flight(witness)(witness.time)
  targets.send_through(problem.target, point, witness.delay + witness.time, problem.dimensions)
  if problem.mode then
    problem.options[problem.mode] = scene:measure(problem.mode, witness)
  end
  return problem
end

--- Slows the shot and moves the target, so that there may be no hit. The witness goes.
function problems.spoil(random, problem)
  local scale, witness = problem.scale, problem.witness
  local holder = problem.options.speed and problem.options or problem.keys
  local point = Scene.new(problem).target_at(witness.time)
  local shift = random:vector(scale.dimensions, scale.speed * witness.time)
  holder.speed = holder.speed and holder.speed * random:between(0.4, 1)
  problem.keys.lifetime = witness.time * random:between(1, 3)
  targets.send_through(problem.target, point + shift, witness.time, scale.dimensions)
  problem.witness = nil
end

return problems

-- Judges the library's answers to a scene by flying them. A fault raises, and says what is wrong.
local Scene = require "spec.support.scene"
local Vector = require "spec.support.vector"
local stepper = require "spec.support.stepper"

local verdict = {}

local function demand(holds, format, ...)
  if not holds then
    error(format:format(...), 0)
  end
end

verdict.demand = demand

local function accuracy(scene)
  local loose = stepper.has_air(scene.keys) or stepper.has_air(scene.target.projectile or {})
  return loose and 1e-6 or 1e-9
end

local function speed_limit(scene)
  return scene.options.speed or scene.keys.speed or math.huge
end

local function check_joints(scene, shot)
  for _, name in ipairs(scene.rig.planar and { "yaw" } or { "yaw", "pitch" }) do
    local joint, angle = scene.rig[name], shot[name]
    local free = joint.min == -math.huge
    demand(
      free and angle > -math.pi and angle <= math.pi
        or not free and angle >= joint.min and angle <= joint.max,
      "%s is outside its limits: %.17g",
      name,
      angle
    )
  end
end

--- The shot's fields agree with each other and with the launcher. Returns the miss it is allowed.
function verdict.check_launch(scene, shot)
  local origin, velocity, direction = scene:fire(shot)
  local allowed = stepper.allowance(scene.keys, shot)
  if scene.target.kind == "flight" and stepper.has_air(scene.target.projectile) then
    local speed = Vector.of(scene.target.keys.velocity):length()
    allowed = allowed
      + 1e-6 * (speed * (shot.delay + shot.time) + scene.target_at(0):distance(shot.point))
  end
  demand(
    (shot.direction.z == nil) == (scene.dimensions == 2),
    "the answer has the wrong dimensions"
  )
  demand(math.abs(Vector.of(shot.direction):length() - 1) < 1e-12, "direction is not a unit vector")
  demand(direction:distance(shot.direction) < 1e-9, "direction is not the barrel's")
  demand(
    origin:distance(shot.origin) <= allowed,
    "origin is off by %g",
    origin:distance(shot.origin)
  )
  demand(
    velocity:distance(shot.velocity) <= 1e-9 * (shot.speed + velocity:length()),
    "velocity is not the launch's"
  )
  local off = scene.target_at(shot.delay + shot.time):distance(shot.point)
  demand(off <= allowed, "point is off the target by %g allowances", off / allowed)
  demand(
    shot.time >= 0 and shot.time <= (scene.keys.lifetime or 600),
    "time is outside the lifetime: %.17g",
    shot.time
  )
  demand(
    shot.speed >= 0 and shot.speed <= speed_limit(scene) * (1 + 1e-12),
    "speed is past the limit: %.17g",
    shot.speed
  )
  if scene.rig then
    check_joints(scene, shot)
  end
  return allowed
end

local function check_delay(scene, shot)
  local least = scene.options.delay or 0
  if not scene.options.slew then
    return demand(shot.delay == least, "delay is not the one asked for")
  end
  local needed = math.max(least, scene.rig:slew_time(scene.turret.pose, shot))
  demand(
    shot.delay >= needed * (1 - 1e-9),
    "the joints are late: they need %.17g, not %.17g",
    needed,
    shot.delay
  )
end

-- An engine changes the speed by jumps. A hit as a step begins has every speed that is jumped over.
local function nearest_arrival(scene, shot, speed)
  local instant, least, most = (scene.keys.step or 0) / 1000, speed, speed
  for _, time in ipairs { math.max(shot.time - instant, 0), shot.time + instant } do
    local beside = scene:measure("arrival_speed", Scene.with(shot, { time = time }))
    least, most = math.min(least, beside), math.max(most, beside)
  end
  return math.max(least, math.min(scene.options.arrival_speed, most))
end

local function check_condition(scene, shot, allowed)
  local options, free = scene.options, scene.options.least_speed or scene.options.vary_speed
  local share = allowed / (shot.speed * shot.time)
  local tolerances = {
    time = 0,
    elevation = 10 * share,
    apex = 10 * allowed,
    ground_speed = 10 * allowed / shot.time,
    arrival_speed = 10 * allowed / shot.time,
  }
  for option, tolerance in pairs(tolerances) do
    if options[option] then
      local value = scene:measure(option, shot)
      if option == "arrival_speed" then
        value = nearest_arrival(scene, shot, value)
      end
      demand(
        math.abs(value - options[option]) <= tolerance,
        "%s is not met: %.17g for %.17g",
        option,
        value,
        options[option]
      )
      free = true
    end
  end
  demand(
    free or math.abs(shot.speed - speed_limit(scene)) <= 1e-12 * shot.speed,
    "speed is not the one asked for"
  )
  if options.arc == "low" or options.arc == "high" then
    -- A hit right at a corner of the target's path ends one arc and begins the other.
    local pick = options.arc == "low" and math.min or math.max
    local slope = pick(scene:speed_slope(shot), scene:speed_slope(shot, -1))
    demand(
      options.arc == "low" and slope < 0.02 or options.arc == "high" and slope > -0.02,
      "the arc is not %s: slope %g",
      options.arc,
      slope
    )
  end
end

-- The margin is waived until the shot first leaves it, and once it has entered it for good.
local function check_clearance(scene, shot, allowed)
  local at, margin = scene:flight(shot), (scene.options.clearance or 0) - 10 * allowed
  local has_left, has_entered, is_outside = false, false, false
  for index = 0, 200 do
    local room = scene:room((at(shot.time * index / 200)))
    demand(
      room >= -10 * allowed or not is_outside,
      "the arc goes through the obstacle: %g deep",
      -room
    )
    demand(room < margin or not has_entered, "the arc does not keep its clearance")
    is_outside = is_outside or room > 0
    has_entered = has_left and room < margin
    has_left = has_left or room >= (scene.options.clearance or 0)
  end
end

--- The shot hits, and is what the options ask for.
function verdict.check_shot(scene, shot)
  local allowed = verdict.check_launch(scene, shot)
  local arrival = stepper.fly(scene.keys, shot.origin, shot.velocity, shot.time, shot.direction)
  local miss = arrival:distance(scene.target_at(shot.delay + shot.time))
  demand(shot.time > 0, "the flight takes no time")
  local sliver = shot.miss or 0
  demand(
    sliver <= stepper.sliver(scene.keys, shot.time) + allowed,
    "its miss is wider than a sliver"
  )
  demand(math.abs(miss - sliver) <= allowed, "the shot misses by %g allowances", miss / allowed)
  check_delay(scene, shot)
  check_condition(scene, shot, allowed + sliver)
  for _, part in ipairs { "ground_speed", "up_speed" } do
    local most = scene.options["max_" .. part]
    demand(
      not most or scene:measure(part, shot) <= most + accuracy(scene) * shot.speed,
      "the shot passes max_%s",
      part
    )
  end
  if scene.keys.max_speed then
    local top = scene:top_speed(shot)
    demand(
      top <= scene.keys.max_speed * (1 + 10 * accuracy(scene)),
      "the shot passes max_speed: %.17g",
      top
    )
  end
  if scene.obstacle then
    check_clearance(scene, shot, allowed)
  end
end

-- A pose past the vertical and its twin are one hit, and the shorter turn decides between them.
local function is_easier_twin(scene, shot, rival)
  local rig = scene.rig
  if not rig or math.max(math.abs(shot.pitch or 0), math.abs(rival.pitch or 0)) <= math.pi / 2 then
    return false
  end
  local pose = scene.turret.pose
  local function travel(to)
    return rig:travel("yaw", pose.yaw, to.yaw) + rig:travel("pitch", pose.pitch, to.pitch)
  end
  return travel(shot) <= travel(rival) or rig:slew_time(pose, shot) <= rig:slew_time(pose, rival)
end

-- A shot that flies straight, as in an engine's first step, meets an `elevation` at every speed.
-- Those are one hit, and none of them is the earliest.
local function is_same_line(scene, shot, rival)
  local direction = select(3, scene:fire(rival))
  return scene.options.elevation
    and direction:distance(shot.direction) < 1e-9
    and scene
        .target_at(shot.delay + shot.time)
        :distance(scene.target_at(rival.delay + rival.time))
      == 0
end

-- A shot that a brake stops on a still target is on it from then on, and that is one hit.
local function rests_on_target(scene, shot, rival)
  local later = Scene.with(shot, { time = rival.time })
  return shot.time < rival.time
    and scene:measure("arrival_speed", later) == 0
    and scene:measure("arrival_speed", rival) == 0
    and scene.target.kind == "still"
    and scene:gap(later):length() <= stepper.allowance(scene.keys, shot)
end

-- The jumps that an engine puts in `arrival_speed` and `fall_gravity` can make several hits of one,
-- within a step of each other.
local function time_blur(scene)
  return (scene.options.arrival_speed or scene.keys.fall_gravity) and scene.keys.step or 0
end

--- No worse than `rival`, a launch that is known to be an answer too.
function verdict.check_no_worse(scene, shot, rival)
  local options, slack = scene.options, 1 + math.sqrt(accuracy(scene))
  if options.slew and (options.least_speed or options.vary_speed) then
    return -- Each delay has its own best shot, which the rival need not be.
  elseif options.slew then
    demand(
      shot.delay <= rival.delay * slack,
      "the launch is not the earliest: %.17g, not %.17g",
      shot.delay,
      rival.delay
    )
  elseif is_easier_twin(scene, shot, rival) or is_same_line(scene, shot, rival) then
    return
  elseif options.least_speed then
    demand(
      shot.speed <= rival.speed * slack + 1e-7 * scene.witness.speed,
      "the speed is not the least: %.17g, not %.17g",
      shot.speed,
      rival.speed
    )
  else
    demand(
      shot.time <= rival.time * slack + time_blur(scene),
      "the hit is not the earliest: %.17g, not %.17g",
      shot.time,
      rival.time
    )
  end
end

--- `aim` finds a shot that hits, and is no worse than the witness.
function verdict.check_aim(scene)
  local shot, reason = scene:ask("aim")
  demand(shot, "refused as %s", tostring(reason))
  verdict.check_shot(scene, shot)
  verdict.check_no_worse(scene, shot, scene.witness)
  return shot
end

--- `solutions` lists hits in order, with the witness among them.
function verdict.check_solutions(scene)
  local shots, witness = scene:ask("solutions"), scene.witness
  local listed = #shots == 64 and shots[64].time < witness.time
  for index, shot in ipairs(shots) do
    verdict.check_shot(scene, shot)
    demand(index == 1 or shots[index - 1].time <= shot.time, "solutions are out of order")
    listed = listed
      or math.abs(shot.time / witness.time - 1) < math.sqrt(accuracy(scene))
      or math.abs(shot.time - witness.time) < time_blur(scene)
      or is_easier_twin(scene, shot, witness)
      or is_same_line(scene, shot, witness)
      or rests_on_target(scene, shot, witness)
  end
  demand(listed, "solutions leaves out a hit: %.17g is not among its %d", witness.time, #shots)
end

--- Hunts for a better answer than `shot` with simpler questions. A rival counts only once flown.
function verdict.check_optimal(scene, shot, random)
  local options, changes = scene.options, nil
  local less = random:pick { random:between(0.2, 0.99), 1 - random:magnitude(2e-3, 0.1) }
  if options.slew then
    local least = options.delay or 0
    changes = { slew = false, delay = least + (shot.delay - least) * less }
  elseif options.least_speed then
    changes = { least_speed = false, speed = shot.speed * less }
  elseif options.vary_speed then
    changes = { vary_speed = false, time = shot.time * less }
  end
  local simpler = Scene.new(Scene.with(scene, { options = Scene.with(options, changes) }))
  local rival = changes and shot.speed > 0 and simpler:ask("aim")
  if rival then
    verdict.check_shot(simpler, rival)
    if not options.slew or scene.rig:slew_time(scene.turret.pose, rival) <= rival.delay then
      verdict.check_no_worse(scene, shot, rival)
    end
  end
end

return verdict

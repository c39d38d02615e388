-- Judges answers to problems that may have no hit: the reason given, and the best effort.
local Scene = require "spec.support.scene"
local stepper = require "spec.support.stepper"
local verdict = require "spec.support.verdict"

local refusal = {}
local demand, with = verdict.demand, Scene.with

local function without_limits(turret)
  local pitch = turret.keys.pitch and { min = -math.pi, max = math.pi }
  return with(turret, { keys = with(turret.keys, { yaw = false, pitch = pitch }) })
end

-- Lifts one hindrance after another, in the order of their rank, until there is a hit to fly.
local function hindrance(scene)
  local lifts = {
    { "blocked", { obstacle = false, options = with(scene.options, { clearance = false }) } },
    { "too_fast", { keys = with(scene.keys, { max_speed = false }) } },
    { "joint_limit", { turret = scene.turret and without_limits(scene.turret) } },
  }
  for _, lift in ipairs(lifts) do
    scene = Scene.new(with(scene, lift[2]))
    local shot = scene:ask("aim", { best_effort = false })
    if shot then
      verdict.check_shot(scene, shot)
      return lift[1]
    end
  end
  return nil
end

local function least_miss(scene, launch)
  local at = scene:flight(launch)
  return Scene.least(function(t)
    return at(t):distance(scene.target_at(launch.delay + t))
  end, 0, scene.keys.lifetime, 24)
end

-- A turret's offsets keep it only from what is at its base now, or from where a shot would have to
-- leave along the yaw axis, or with next to no speed. So such shots are flown from the base.
local function offsets_may_hinder(scene)
  local rig, delay = scene.rig, scene.options.delay or 0
  local arm, inherit = rig.pivot:length() + rig.barrel:length(), scene.keys.inherit or 1
  local base = rig.position + rig.velocity * delay
  local axis = rig.up:rotated(rig.rotation):turned(rig.spin * delay)
  local along = rig.planar and 0 or scene.options.speed or scene.keys.speed
  for _, speed in ipairs { 0, along, -along } do
    local at = stepper.flight(scene.keys, base, rig.velocity * inherit + axis * speed)
    local nearest = Scene.least(function(t)
      return at(t):distance(scene.target_at(delay + t)) / (1 + rig.spin:length() * inherit * t)
    end, 0, scene.keys.lifetime, 48)
    if nearest <= 2 * arm then
      return true
    end
  end
  return false
end

local function check_best_effort(scene, try, random)
  demand(try, "there is no best effort")
  local allowed = verdict.check_launch(scene, try) + 1e-6 * try.miss
  local miss, rig = scene:gap(try):length(), scene.rig
  demand(
    math.abs(try.speed - (scene.options.speed or scene.keys.speed)) <= 1e-12 * try.speed,
    "the best effort is not at full speed"
  )
  demand(
    math.abs(miss - try.miss) <= allowed,
    "the best effort misreports its miss: %.17g for %.17g",
    try.miss,
    miss
  )
  for _ = 1, 12 do
    local size = random:pick { 3, random:magnitude(0.01, 1) }
    local rival = scene:nudged(try, random:between(-size, size), random:between(-size, size))
    if
      not rig or rig:inside("yaw", rival.yaw) and (rig.planar or rig:inside("pitch", rival.pitch))
    then
      local least = least_miss(scene, rival)
      demand(
        miss <= least * 1.001 + allowed,
        "the best effort is not the best: %.17g, not %.17g",
        miss,
        least
      )
    end
  end
end

--- A shot must hit; a refusal must name the hindrance that ranks first. Returns the reason, if any.
function refusal.check(scene, random)
  local shot, reason, try = scene:ask("aim")
  if shot then
    return verdict.check_shot(scene, shot)
  end
  local wanted = hindrance(scene)
    or reason == "too_close" and scene.rig and offsets_may_hinder(scene) and "too_close"
    or "out_of_range"
  demand(reason == wanted, "refused as %s, not as %s", reason, wanted)
  if scene.options.best_effort then
    check_best_effort(scene, try, random)
  end
  return reason
end

return refusal

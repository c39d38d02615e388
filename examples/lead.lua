-- Leading a moving target with a straight shot. The angle to aim ahead by is
-- asin(sideways speed / shot speed), whatever the distance; but that formula cannot tell when no
-- hit exists, and the library can.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local GUN = ls.vec2(0, 0)
local STEPS = 20

---Moves a shot from the origin and a target for `duration`, and returns how close they came.
---@param shot_velocity leadshot.Vec2|leadshot.Vec3
---@param target { position: any, velocity: any }
---@param duration number
---@return number
local function closest_pass(shot_velocity, target, duration)
  local gap, closest = target.position, target.position:length()
  for _ = 1, STEPS do
    gap = gap + (target.velocity - shot_velocity) * (duration / STEPS)
    closest = math.min(closest, gap:length())
  end
  return closest
end

---Fires at a target that starts `distance` along the x axis.
---@param p table
---@param scene leadshot.Scene
---@param name string
---@param distance number
---@param approach number the target's speed toward the gun, on top of its sideways speed
---@return number? degrees ahead of the line of sight
---@return number|string miss or the reason for not firing
local function fire(p, scene, name, distance, approach)
  local target = { position = ls.vec2(distance, 0), velocity = ls.vec2(-approach, p.sideways) }
  local direction, time = ls.lead(GUN, target.position, target.velocity, p.speed)
  if not direction then
    return nil, time
  end
  local meeting = target.position + target.velocity * time
  scene:line(GUN, meeting, "one line of fire")
  scene:arrow(target.position, meeting, name)
  scene:point(target.position, name)
  return math.deg(direction:angle()), closest_pass(direction * p.speed, target, time)
end

---In 3D the answer is a rotation, which turns +z onto the line of fire.
---@param p table
---@return number degrees
---@return number miss
local function fire_in_3d(p)
  local sight, across = ls.vec3(2, 1, 2) / 3, ls.vec3(-2, 2, 1) / 3
  local target = { position = sight * p.distance, velocity = across * p.sideways }
  local rotation, angle = ls.aim_ahead({ 0, 0, 0 }, target.position, target.velocity, p.speed)
  local _, time = ls.lead({ 0, 0, 0 }, target.position, target.velocity, p.speed)
  return math.deg(angle), closest_pass(rotation * ls.vec3(0, 0, p.speed), target, time)
end

---Marks the angle between the line of sight and the line of fire.
---@param p table
---@param scene leadshot.Scene
---@param angle number
local function draw_angle(p, scene, angle)
  local function on_arc(share)
    return ls.vec2.from_angle(angle * share) * (p.distance / 6)
  end
  scene:line(GUN, { p.distance, 0 }, { faint = true, dashed = true })
  scene:flight(on_arc, 1, "one line of fire")
  scene:label(on_arc(0.5), ("%.1f°"):format(math.deg(angle)))
  scene:point(GUN)
  scene:label(GUN, "gun")
end

return scenario {
  title = "Leading a moving target",
  units = "m",
  parameters = { speed = 20, sideways = 10, distance = 30 },
  results = {
    { "lead", "degrees ahead of a target that crosses at a right angle" },
    { "lead_near", "the same target, at a third of the distance" },
    { "lead_closing", "on a diagonal toward the gun" },
    { "lead_leaving", "on a diagonal away from it" },
    { "lead_3d", "in 3D, from the rotation that aim_ahead gives" },
    { "worst_miss", "metres, over those five shots" },
    { "outrun_asin", "degrees that asin offers for a target that outruns the shot" },
    { "outrun_asin_miss", "metres by which that shot misses" },
    { "outrun_library", "what ls.lead says of it" },
    { "too_fast_asin", "what asin offers for a target that crosses faster than the shot" },
    { "too_fast_library", "what ls.lead says of it" },
  },

  run = function(p, scene)
    local rule = "Near or far, closing or leaving, the lead is one angle: asin(%g / %g)"
    local results = { worst_miss = 0 }
    scene = scene:panel(rule:format(p.sideways, p.speed))
    for _, case in ipairs {
      { "lead", "a target crossing", p.distance, 0 },
      { "lead_near", "nearer", p.distance / 3, 0 },
      { "lead_closing", "closing", p.distance, p.speed / 4 },
      { "lead_leaving", "leaving", p.distance, -p.speed / 5 },
    } do
      local degrees, miss = fire(p, scene, case[2], case[3], case[4])
      if not degrees then
        return nil, miss
      end
      results[case[1]], results.worst_miss = degrees, math.max(results.worst_miss, miss)
    end
    local degrees, miss = fire_in_3d(p)
    results.lead_3d, results.worst_miss = degrees, math.max(results.worst_miss, miss)

    local start = ls.vec2(p.distance, 0)
    local fleeing = { position = start, velocity = ls.vec2(1.5 * p.speed, p.sideways) }
    local angle = math.asin(p.sideways / p.speed)
    results.outrun_asin = math.deg(angle)
    results.outrun_asin_miss = closest_pass(ls.vec2.from_angle(angle) * p.speed, fleeing, 10)
    results.outrun_library = select(2, ls.lead(GUN, start, fleeing.velocity, p.speed))

    local crossing = ls.vec2(0, 1.5 * p.speed)
    results.too_fast_asin = math.asin(crossing.y / p.speed)
    results.too_fast_library = select(2, ls.lead(GUN, start, crossing, p.speed))

    local fled = start + fleeing.velocity * (p.distance / p.speed / 3)
    scene:arrow(start, fled, { name = "outrunning the shot", dashed = true })
    scene:label(fled, "no hit exists")
    draw_angle(p, scene, angle)
    return results
  end,
}

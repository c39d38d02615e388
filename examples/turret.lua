-- A turret shoots down missiles: a base, a shaft that yaws, a pivot on the shaft that pitches, and
-- a gun that sits above the pivot. Pointing the pivot at the target sends every bullet high by that
-- offset. The barrel has to turn back by asin(offset / distance); atan is close only from afar.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP, RELOAD, PATIENCE = 1 / 120, 0.25, 10
local SHAFT, BARREL = 2, 2
local MISSILE_RADIUS, LAUNCH_DISTANCE, IMPACT_DISTANCE = 0.3, 32, 4

-- Each of these gives the yaw and pitch with which to hit a solved shot's meeting point.

---@param correction fun(ratio: number): number the angle to turn back by, from offset / distance
---@return function
local function by_hand(correction)
  return function(turret, shot)
    local local_point = turret.rotation:inverse() * (shot.point - turret.position) - turret.pivot
    local level = math.sqrt(local_point.x ^ 2 + local_point.z ^ 2)
    local yaw = ls.vec2(local_point.z, local_point.x):angle()
    local pitch = ls.vec2(level, local_point.y):angle()
    return yaw, pitch - correction(turret.muzzle_offset.y / local_point:length())
  end
end

local AIMS = {
  {
    name = "uncorrected",
    title = "Pointing the pivot",
    angles = by_hand(function()
      return 0
    end),
  },
  { name = "atan", title = "Turning back by atan", angles = by_hand(math.atan) },
  {
    name = "library",
    title = "Turning back by asin",
    angles = function(_, shot)
      return shot.yaw, shot.pitch
    end,
  },
}

---@param p table
---@param mount { position: leadshot.Vec3, rotation: leadshot.Quat }
---@return leadshot.Turret
local function build(p, mount)
  return ls.turret {
    pivot = { 0, SHAFT, 0 },
    muzzle = { 0, p.offset, BARREL },
    yaw = { speed = p.turn_rate },
    pitch = { speed = p.turn_rate },
  }:place(mount.position, mount.rotation)
end

---Steps a bullet past a body.
---@param position leadshot.Vec3
---@param velocity leadshot.Vec3
---@param body { position: leadshot.Vec3, velocity: leadshot.Vec3 }
---@return number miss
---@return number time of the closest pass
local function closest_pass(position, velocity, body)
  local gap, change, time = body.position - position, (body.velocity - velocity) * STEP, 0
  while (gap + change):dot(change) < 0 do
    gap, time = gap + change, time + STEP
  end
  local share = math.max(0, -gap:dot(change) / change:length_squared())
  return (gap + change * share):length(), time + share * STEP
end

---Tracks one missile, firing whenever the gun is loaded and on target.
---@param p table
---@param turret leadshot.Turret
---@param aim function
---@param missile { position: leadshot.Vec3, velocity: leadshot.Vec3 }
---@param misses number[] gets the miss of each bullet
---@return leadshot.Vec3? downed_at
local function engage(p, turret, aim, missile, misses)
  local bullet, reload = ls.projectile { speed = p.bullet_speed }, 0
  local time_to_impact = (LAUNCH_DISTANCE - IMPACT_DISTANCE) / p.missile_speed
  for _ = 1, math.min(time_to_impact, PATIENCE) / STEP do
    -- Solve for the end of this step, which is when the joints will have moved.
    local shot = turret:aim(bullet, missile, { delay = STEP })
    local on_target = shot and turret:turn(STEP, aim(turret, shot))
    missile.position, reload = missile.position + missile.velocity * STEP, reload - STEP
    if on_target and reload <= 0 then
      local muzzle, direction = turret:muzzle()
      local miss, time = closest_pass(muzzle, direction * p.bullet_speed, missile)
      misses[#misses + 1], reload = miss, RELOAD
      if miss <= MISSILE_RADIUS then
        return missile.position + missile.velocity * time
      end
    end
  end
end

---@param point leadshot.Vec3
---@return leadshot.Vec2
local function from_side(point)
  return ls.vec2(point.x, point.y)
end

---@param p table
---@param mount table
---@param aim function
---@param scene leadshot.Scene
---@return integer downed
---@return number? mean_miss nil if it never got to fire
local function defend(p, mount, aim, scene)
  local turret, downed, misses = build(p, mount), 0, {}
  for count = 1, p.missiles do
    -- They come one by one from the +x side, diving at the base.
    local bearing = ls.vec3(1, 0.05 + 0.2 * (count * 0.618 % 1), 0.4 * (count * 0.414 % 1) - 0.2)
    local start = mount.position + bearing:normalized() * LAUNCH_DISTANCE
    local missile = { position = start, velocity = bearing:normalized() * -p.missile_speed }
    local downed_at = engage(p, turret, aim, missile, misses)
    scene:arrow(from_side(start), from_side(downed_at or missile.position), "missiles")
    if downed_at then
      downed = downed + 1
      scene:line(
        from_side(turret:muzzle()),
        from_side(downed_at),
        { name = "bullet", faint = true }
      )
      scene:point(from_side(downed_at), "bullet")
    end
  end
  local pivot = mount.position + mount.rotation * turret.pivot
  scene:point(from_side(mount.position), "turret")
  scene:line({ from_side(mount.position), from_side(pivot), from_side(turret:muzzle()) }, "turret")
  scene:label(from_side(pivot), ("%s, by asin: %d of %d"):format(mount.name, downed, p.missiles))

  local total = 0
  for _, miss in ipairs(misses) do
    total = total + miss
  end
  return downed, #misses > 0 and total / #misses or nil
end

---The close shot, in the plane that the gun pitches in. The barrel always touches the circle of the
---offset, so it hits only along the tangent from that circle to the target.
---@param p table
---@param panel leadshot.Scene
---@param pitch number
---@param miss number
local function draw_close(p, panel, pitch, miss)
  local gun, target = ls.turret { muzzle = { BARREL, p.offset } }, ls.vec2(p.close_range, 0)
  local muzzle, direction = gun:set_angles(pitch):muzzle()
  local nearest = muzzle + direction * direction:dot(target - muzzle)
  panel:turret(gun, "turret")
  panel:circle({ 0, 0 }, math.abs(p.offset), { name = "the offset", dashed = true, faint = true })
  panel:arrow(muzzle, nearest + direction * 0.6, "bullet")
  panel:line(target, nearest, "miss")
  panel:point(target, { faint = true })
  panel:label(target, miss < 1e-6 and "hits" or ("misses by %.2f m"):format(miss))
end

local MOUNTS = {
  { name = "upright", position = ls.vec3(6, 0, 2), rotation = ls.quat() },
  {
    name = "wall",
    position = ls.vec3(0, 8, -2),
    rotation = ls.quat.from_to({ 0, 1, 0 }, { 1, 0, 0 }),
  },
}

return scenario {
  title = "An offset turret against missiles",
  units = "m",
  parameters = {
    offset = 1.2,
    turn_rate = 2,
    bullet_speed = 120,
    missile_speed = 14,
    missiles = 5,
    close_range = 3,
  },
  results = {
    { "upright_downed_library", "missiles shot down from the floor, aimed by the library" },
    { "upright_downed_atan", "with the offset corrected by atan" },
    { "upright_downed_uncorrected", "with the offset ignored" },
    { "upright_miss_library", "metres from a missile's centre, on average" },
    { "upright_miss_atan", "by atan" },
    { "upright_miss_uncorrected", "offset ignored" },
    { "wall_downed_library", "missiles shot down by the same turret on a wall" },
    { "wall_downed_atan", "by atan" },
    { "wall_downed_uncorrected", "offset ignored" },
    { "wall_miss_library", "metres, on average" },
    { "wall_miss_atan", "by atan" },
    { "wall_miss_uncorrected", "offset ignored" },
    { "close_miss_library", "metres from a still target at close range" },
    { "close_miss_atan", "by atan" },
    { "close_miss_uncorrected", "offset ignored" },
  },

  run = function(p, scene)
    local close =
      { position = MOUNTS[1].position + ls.vec3(0, SHAFT, p.close_range), velocity = ls.vec3() }
    local standing = build(p, MOUNTS[1])
    local close_shot, why = standing:aim(ls.projectile { speed = p.bullet_speed }, close)
    if not close_shot then
      return nil, why
    end
    scene:surface({ 0, ls.surface.plane({ 0, 0 }, { 1, 0 }) }, "floor and wall")

    local results = {}
    for _, way in ipairs(AIMS) do
      local name, aim = way.name, way.angles
      for _, mount in ipairs(MOUNTS) do
        local downed, miss = defend(p, mount, aim, name == "library" and scene or scene.hidden)
        results[mount.name .. "_downed_" .. name] = downed
        results[mount.name .. "_miss_" .. name] = miss
      end
      local yaw, pitch = aim(standing, close_shot)
      local muzzle, direction = standing:muzzle(yaw, pitch)
      local miss = closest_pass(muzzle, direction * p.bullet_speed, close)
      results["close_miss_" .. name] = miss
      draw_close(p, scene:panel(way.title), pitch, miss)
    end
    return results
  end,
}

-- A rolling ship defends itself against a salvo of missiles, some of them decoys that will pass
-- wide, while its own helicopter hovers nearby. The battle is fought twice: as the guns come, and
-- with mods: those of examples/mods that `mods` names, or any that `leadshot mod FILE` is given.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local vec3, rad = ls.vec3, math.rad

local COURSE = vec3(0, 0, 10) -- The bow points along +z, and +y is up.
local ROLL_RATE = 2 * math.pi / 7
local SHELL = ls.projectile { speed = 800, gravity = { 0, -9.81, 0 }, lifetime = 0.9 }
local MISSILE_SPEED, MISSILE_RANGE, FUSE_RADIUS, HITS_TO_KILL = 240, 900, 3, 3
local MOST_SHELLS = 30000 -- A mod whose shots multiply would never let the battle end.
local DRAWN_RANGE = 420
local MODS = scenario.beside("mods")

-- Each mount can turn `arc` to either side of `facing`, clear of the superstructure.
local MOUNTS = {
  { name = "bow", at = vec3(0, 8, 50), facing = 0, arc = rad(110) },
  { name = "stern", at = vec3(0, 8, -50), facing = rad(180), arc = rad(110) },
  { name = "port", at = vec3(8, 12, 0), facing = rad(90), arc = rad(70) },
  { name = "starboard", at = vec3(-8, 12, 0), facing = rad(-90), arc = rad(70) },
}

local function load_mods(names, game)
  local hooks = ls.hooks()
  for name in names:gmatch("[%w_]+") do
    local file = assert(io.open(("%s/%s.lua"):format(MODS, name), "rb"))
    assert(ls.mods.load(file:read("*a"), name, hooks, { globals = { game = game } }))
    file:close()
  end
  return hooks
end

local function new_gun(mount, seed, hooks)
  local turret = ls.turret {
    pivot = { 0, 1.5, 0 },
    muzzle = { 0, 0.3, 3 },
    yaw = { min = mount.facing - mount.arc, max = mount.facing + mount.arc, speed = 2 },
    pitch = { min = rad(-20), max = rad(85), speed = 1.5 },
  }
  turret:set_angles(mount.facing, 0)
  local gun = ls.gun {
    projectile = SHELL,
    turret = turret,
    cooldown = 0.08,
    spread = 0.006,
    seed = seed,
    hooks = hooks,
  }
  gun.mount, gun.danger_radius = mount, 100
  return gun
end

-- A turret's base is given the motion of its own spot on the deck.
local function place_on_deck(gun, roll, time)
  local rotation = ls.quat.angle_axis(roll * math.sin(ROLL_RATE * time), { 0, 0, 1 })
  local spin = vec3(0, 0, roll * ROLL_RATE * math.cos(ROLL_RATE * time))
  local arm = rotation * gun.mount.at
  gun.turret:place(COURSE * time + arm, rotation, COURSE + spin:cross(arm), spin)
end

local function body_at(course, time)
  return { position = course.start + course.velocity * time, velocity = course.velocity }
end

-- They come from all round, a golden angle apart, with the decoys a little ahead.
local function new_salvo(p)
  local salvo = {}
  for index = 1, p.missiles + p.decoys do
    local is_decoy, bearing = index > p.missiles, index * 2.39996
    local outward = vec3(math.sin(bearing), 0, math.cos(bearing))
    local range = MISSILE_RANGE + (is_decoy and 0 or 200) + index * 137 % 300
    local arrival = range / MISSILE_SPEED
    local start = outward * range + vec3(0, 40 + index * 53 % 120, 0)
    local goal = COURSE * arrival + vec3(0, 10, 0)
    if is_decoy then
      goal = goal + outward:cross { 0, 220, 0 } + vec3(0, 70, 0)
    end
    local velocity = (goal - start) / arrival
    salvo[index] = {
      start = start,
      velocity = velocity,
      is_decoy = is_decoy,
      health = HITS_TO_KILL,
      gone_at = is_decoy and arrival + 2 or arrival,
      hits = {},
      harm = 0, -- the health that mods have taken
    }
  end
  return salvo
end

local function bring_down(missile, time)
  if time and time < missile.gone_at then
    missile.gone_at, missile.downed = time, true
  end
end

local function fatal_hit(missile)
  return missile.hits[math.ceil(HITS_TO_KILL - missile.harm)]
end

-- Flies a shot. Notes when it will burst beside its target, and any close call for the helicopter.
local function follow_shot(shot, time, missile, helicopter)
  local launch = time + shot.delay
  local flight = shot.projectile:flight(shot.origin, shot.velocity)
  local miss, after = flight:closest_approach(body_at(missile, launch))
  if miss < FUSE_RADIUS and launch + after < missile.gone_at then
    table.insert(missile.hits, launch + after)
    table.sort(missile.hits)
    bring_down(missile, fatal_hit(missile))
  end
  local clearance, passing = flight:closest_approach(body_at(helicopter, launch))
  if clearance < helicopter.radius then
    local relative = flight:at(passing) - COURSE * (launch + passing)
    table.insert(helicopter.close_calls, { shot.origin - COURSE * launch, relative })
  end
  return miss < FUSE_RADIUS
end

local function health_at(missile, time)
  local health = HITS_TO_KILL - missile.harm
  for _, hit in ipairs(missile.hits) do
    health = health - (hit <= time and 1 or 0)
  end
  return health
end

-- The guns' shells are scored as they leave, but also fly in a pool, for the mods' "hit" handlers.
-- This scores what those do: the shots that they add, and the health that they take.
local function land_shells(shells, is_scored, flying, time, dt)
  for _, event in ipairs(shells:update(dt, flying)) do
    if event.kind == "target" and not is_scored[event.id] then
      event.target.health = event.target.health - (tonumber(event.data) or 1)
    end
  end
  for _, missile in ipairs(flying) do
    assert(type(missile.health) == "number", "a target's health must stay a number")
    local harm = health_at(missile, time) - missile.health
    if harm ~= 0 then
      missile.harm = missile.harm + harm
      bring_down(missile, health_at(missile, time + dt) <= 0 and time + dt or fatal_hit(missile))
    end
  end
end

local function fight(p, hooks, game)
  local salvo, guns, is_scored = new_salvo(p), {}, {}
  local shells = hooks and ls.pool { projectile = SHELL, hitbox = FUSE_RADIUS, hooks = hooks }
  local helicopter = { start = vec3(95, 28, 45), velocity = COURSE, radius = 18, close_calls = {} }
  for index, mount in ipairs(MOUNTS) do
    guns[index] = new_gun(mount, p.seed * #MOUNTS + index, hooks)
    guns[index].friends = { helicopter }
  end

  local tally, frame = { shots = 0, hits = 0, wasted = 0, downed = 0, struck = 0 }, 0
  repeat
    local time, flying = frame / p.fps, {}
    helicopter.position = body_at(helicopter, time).position
    for _, missile in ipairs(salvo) do
      if time < missile.gone_at then
        missile.position, missile.health = body_at(missile, time).position, health_at(missile, time)
        flying[#flying + 1] = missile
      end
    end
    game.targets = flying

    for _, gun in ipairs(guns) do
      place_on_deck(gun, p.roll, time)
      for _, shot in ipairs(gun:update(1 / p.fps, flying)) do
        local missile = flying[shot.index] -- A mod may have put another target in the shot.
        tally.shots = tally.shots + 1
        tally.hits = tally.hits + (follow_shot(shot, time, missile, helicopter) and 1 or 0)
        tally.wasted = tally.wasted + (missile.is_decoy and 1 or 0)
        if shells and shot.speed ~= math.huge then -- A pool takes no beams.
          is_scored[shells:add(shot, 1)] = true
        end
      end
    end
    if shells then
      land_shells(shells, is_scored, flying, time, 1 / p.fps)
      local is_flooded = math.max(tally.shots, shells:count()) > MOST_SHELLS
      assert(not is_flooded, ("the mods have made more than %d shots"):format(MOST_SHELLS))
    end
    frame = frame + 1
  until #flying == 0

  for index = 1, p.missiles do
    local outcome = salvo[index].downed and "downed" or "struck"
    tally[outcome] = tally[outcome] + 1
  end
  tally.close_calls = #helicopter.close_calls
  return tally, salvo, helicopter
end

-- The pictures are from above, move with the ship, and have the bow to the right.
local function from_above(point)
  return ls.vec2(point.z, point.x)
end

local function draw_missile(scene, missile)
  local function seen_at(time)
    return from_above(body_at(missile, time).position - COURSE * time)
  end
  local style = missile.is_decoy and { name = "decoys", dashed = true, faint = true }
    or missile.downed and { name = "missiles shot down", faint = true }
    or "missiles that strike"
  local track = scene:trail(style)
  for step = 0, 100 do
    local position = seen_at(missile.gone_at * step / 100)
    if position:length() < DRAWN_RANGE then
      track:add(position)
    end
  end
  if missile.downed and seen_at(missile.gone_at):length() < DRAWN_RANGE then
    scene:point(seen_at(missile.gone_at), style)
  end
end

local function draw(scene, salvo, helicopter)
  scene:line({ { 75, 0 }, { 40, 11 }, { -65, 11 }, { -65, -11 }, { 40, -11 }, { 75, 0 } }, "ship")
  for _, strikes in ipairs { true, false } do -- The first drawn gets the warmer colour.
    for _, missile in ipairs(salvo) do
      if strikes == not (missile.downed or missile.is_decoy) then
        draw_missile(scene, missile)
      end
    end
  end
  for _, call in ipairs(helicopter.close_calls) do
    local muzzle = from_above(call[1])
    scene:line(muzzle, muzzle:lerp(from_above(call[2]), 2), "shells near the helicopter")
  end
  scene:circle(from_above(helicopter.start), helicopter.radius)
  scene:label(from_above(helicopter.start), "helicopter")
end

return scenario {
  title = "A rolling ship against a salvo",
  units = "m",
  up = "y",
  parameters = {
    missiles = 12,
    decoys = 8,
    roll = 0.25,
    fps = 30,
    seed = 1,
    mods = "most_dangerous spare_friends",
    draw_mods = true,
  },
  results = {
    { "struck_plain", "missiles that reach the ship, without mods" },
    { "struck_modded", "and with them" },
    { "close_calls_plain", "shells through the helicopter's space, without mods" },
    { "close_calls_modded", "and with them" },
    { "shots_plain", "shells fired, without mods" },
    { "shots_modded", "and with them" },
    { "hits_plain", "shells that burst beside their target, without mods" },
    { "hits_modded", "and with them" },
    { "wasted_plain", "shells fired at decoys, without mods" },
    { "wasted_modded", "and with them" },
  },
  run = function(p, scene)
    assert(p.fps >= 1 and p.fps <= 1000, "fps must be from 1 to 1000")
    for _, name in ipairs { "missiles", "decoys" } do
      assert(p[name] % 1 == 0 and p[name] >= 0 and p[name] <= 500, name .. " must be 0, 1... 500")
    end
    -- `leadshot mod` adds its own `hooks`, and the `game` that its mods see, to the parameters.
    local results, game = {}, p.game or {}
    for _, name in ipairs { "plain", "modded" } do
      local hooks = name == "modded" and (p.hooks or load_mods(p.mods, game)) or nil
      local tally, salvo, helicopter = fight(p, hooks, game)
      if scene.drawing and (p.draw_mods or not hooks) then
        local title = "%s mods: %d struck, %d close calls"
        title = title:format(hooks and "With" or "Without", tally.struck, tally.close_calls)
        draw(scene:panel(title), salvo, helicopter)
      end
      for _, count in ipairs { "struck", "close_calls", "shots", "hits", "wasted" } do
        results[count .. "_" .. name] = tally[count]
      end
    end
    return results
  end,
}

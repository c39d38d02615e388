-- One frame of 100 guns against 200 targets. The baseline is the loop that a game would write
-- without ls.gun: solve for every target, and turn toward the soonest.
local Random = require "spec.support.random"
local bench = require "spec.bench.harness"
local ls = require "leadshot"

local GUNS, TARGETS, DT = 100, 200, 1 / 60
local SHELL = ls.projectile { speed = 300, gravity = { 0, -9.81, 0 }, lifetime = 3 }

local function new_targets()
  local random, targets = Random.new(1), {}
  for index = 1, TARGETS do
    local position, velocity = random:vector(3, 1000), random:vector(3, 30)
    targets[index] = {
      x = position.x,
      y = 20 + math.abs(position.y) / 5,
      z = position.z,
      vx = velocity.x,
      vy = 0,
      vz = velocity.z,
    }
  end
  return targets
end

local function new_guns(hooks, away)
  local random, guns = Random.new(2), {}
  for index = 1, GUNS do
    local turret = ls.turret {
      pivot = { 0, 1, 0 },
      muzzle = { 0, 0.5, 2 },
      yaw = { speed = 3 },
      pitch = { min = -0.2, max = 1.4, speed = 2 },
    }
    turret:place { random:between(-800, 800) + (away or 0), 0, random:between(-800, 800) }
    guns[index] = ls.gun { projectile = SHELL, turret = turret, spread = 0.01, hooks = hooks }
    guns[index].ready_in = random:between(0, 0.1)
  end
  return guns
end

-- The targets fly to and fro, so that every stretch of frames is alike.
local function new_world()
  local targets, frame = new_targets(), 0
  return function()
    frame = frame + 1
    for _, target in ipairs(targets) do
      if frame % 300 == 0 then
        target.vx, target.vz = -target.vx, -target.vz
      end
      target.x, target.z = target.x + target.vx * DT, target.z + target.vz * DT
    end
    return targets
  end
end

local function by_hand(away)
  local guns, advance, options = new_guns(nil, away), new_world(), { into = {} }
  return function()
    local targets = advance()
    for _, gun in ipairs(guns) do
      local turret, soonest, yaw, pitch = gun.turret, math.huge, nil, nil
      for _, target in ipairs(targets) do
        local shot = turret:aim(SHELL, target, options)
        if shot and shot.time < soonest then
          soonest, yaw, pitch = shot.time, shot.yaw, shot.pitch
        end
      end
      if yaw then
        turret:turn(DT, yaw, pitch)
      end
    end
  end
end

local function by_guns(hooks, packed, away)
  local guns, advance = new_guns(hooks, away), new_world()
  local function pass()
    local targets = advance()
    if packed then
      packed:fill(targets)
    end
    for _, gun in ipairs(guns) do
      bench.kept.shots = gun:update(DT, packed or targets)
    end
  end
  for _ = 1, hooks and 1 or 90 do -- Until the barrels have found their targets.
    pass()
  end
  return pass
end

local function compare(name, hooks, packed, away)
  if bench.wanted(name) then
    bench.compare { name = name, baseline = by_hand(away), library = by_guns(hooks, packed, away) }
  end
end

local function with_mod(source)
  local hooks = ls.hooks()
  assert(ls.mods.load(source, "mod", hooks))
  return hooks
end

bench.section("A frame of 100 guns, 200 targets")
compare("guns, ls.bodies", nil, ls.bodies {})
compare("guns, a plain list")
compare(
  'guns, ls.bodies, a "shot" mod',
  with_mod('on("shot", function(shot) return shot.time < 9 end)'),
  ls.bodies {}
)
compare("idle guns, ls.bodies", nil, ls.bodies {}, 5000)
compare(
  'idle guns, ls.bodies, a "request" mod',
  with_mod('on("request", function() end)'),
  ls.bodies {},
  5000
)

local hooks = ls.hooks()
hooks:on("target", "low first", function(candidate)
  candidate.score = candidate.score * candidate.target.y
end)
compare('guns, a "target" handler', hooks)
compare(
  'guns, a "target" mod',
  with_mod('on("target", function(c) c.score = c.score * c.target.y end)')
)

-- Tower defence. By hand, each tower looks through the creeps in plain Lua, and aims at the first.
local TOWERS, CREEPS, RANGE = 60, 300, 150
local ARROW = ls.projectile { speed = 500, lifetime = 1 }

local function new_wave()
  local random, creeps = Random.new(3), {}
  for index = 1, CREEPS do
    local x, y = random:between(0, 1280), random:between(0, 720)
    creeps[index] = { x = x, y = y, vx = 40, vy = 0, travelled = x }
  end
  return function()
    for _, creep in ipairs(creeps) do
      creep.x = (creep.x + creep.vx * DT) % 1280
      creep.travelled = creep.x
    end
    return creeps
  end
end

local function new_towers()
  local random, towers = Random.new(4), {}
  for index = 1, TOWERS do
    local x, y = random:between(0, 1280), random:between(0, 720)
    local turret = ls.turret({ muzzle = { 12, 0 }, yaw = { speed = 6 } }):place { x, y }
    towers[index] = { x = x, y = y, turret = turret, ready_in = random:between(0, 0.5) }
  end
  return towers
end

local function towers_by_hand()
  local towers, advance, options = new_towers(), new_wave(), { into = {} }
  return function()
    local creeps = advance()
    for _, tower in ipairs(towers) do
      local x, y, first = tower.x, tower.y, nil
      for index = 1, #creeps do
        local creep = creeps[index]
        local dx, dy = creep.x - x, creep.y - y
        if
          dx * dx + dy * dy <= RANGE * RANGE and (not first or creep.travelled > first.travelled)
        then
          first = creep
        end
      end
      local shot = first and tower.turret:aim(ARROW, first, options)
      tower.ready_in = tower.ready_in - DT
      if shot and tower.turret:turn(DT, shot.yaw) and tower.ready_in <= 0 then
        tower.ready_in, bench.kept.shot = 0.5, shot.velocity:clone()
      end
    end
  end
end

local function towers_by_guns(packed, keys)
  local guns, advance = {}, new_wave()
  for index, tower in ipairs(new_towers()) do
    keys.projectile, keys.turret, keys.ready_in = ARROW, tower.turret, tower.ready_in
    keys.cooldown, keys.range = 0.5, RANGE
    guns[index] = ls.gun(keys)
  end
  return function()
    local creeps = advance()
    if packed then
      packed:fill(creeps)
    end
    for _, gun in ipairs(guns) do
      bench.kept.shots = gun:update(DT, packed or creeps)
    end
  end
end

bench.section("A frame of 60 towers, 300 creeps")
for _, row in ipairs {
  { "towers, first in range, ls.bodies", ls.bodies {}, { priority = { most = "travelled" } } },
  { "towers, first in range, a plain list", nil, { priority = { most = "travelled" } } },
  { "towers, nearest, ls.bodies", ls.bodies {}, { priority = "nearest" } },
  { "towers, soonest, ls.bodies", ls.bodies {}, {} },
} do
  if bench.wanted(row[1]) then
    local baseline, library = towers_by_hand(), towers_by_guns(row[2], row[3])
    for _ = 1, 90 do
      baseline()
      library()
    end
    bench.compare { name = row[1], baseline = baseline, library = library }
  end
end

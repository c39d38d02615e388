-- A whole battle is saved at a random frame, and must go on with the same bits.
local Random = require "spec.support.random"
local effort = require "spec.support.effort"
local ls = require "leadshot"
local plain = require "spec.saving.plain"

local function draw_gun(random, dimensions)
  local function maybe(value)
    return random:chance(0.6) and value or nil
  end
  local joint = { speed = random:between(1, 6) }
  local mount = { muzzle = random:vector(dimensions, 9):plain(dimensions), yaw = joint }
  return {
    projectile = {
      speed = random:between(200, 900),
      lifetime = random:between(0.3, 2),
      damping = maybe(0.2),
    },
    turret = mount,
    aim = { hitbox = random:chance(0.3) and "radius" or nil, best_effort = random:chance(0.2) },
    cooldown = random:between(0.03, 0.4),
    spread = maybe(0.05),
    seed = random:integer(1, 99),
    track = maybe(random:pick { true, { horizon = 0.2 }, { noise = 1 } }),
    tolerance = maybe(0.02),
    range = maybe(random:between(150, 400)),
    priority = maybe(random:pick { "nearest", { least = "health" } }),
    pellets = maybe(2),
  }
end

--- The game's own part of a battle: plain data, which it saves by itself.
local function draw_world(random)
  local world = { dimensions = random:pick { 2, 3 }, time = 0, frame = 0, foes = {}, guns = {} }
  world.rebuilds = random:chance(0.3)
  for index = 1, 3 do
    world.guns[index] = draw_gun(random, world.dimensions)
  end
  for index = 1, 5 do
    local home = random:vector(world.dimensions, 350):plain(world.dimensions)
    world.foes[index] =
      { home = home, rate = random:between(2, 9), health = 25, radius = 8, x = 0, y = 0 }
  end
  return plain.round_trip(world)
end

local function build(world)
  local hooks, battle =
    ls.hooks(), { world = world, guns = {}, radar = ls.tracker { horizon = 0.3 } }
  local upgrade = 'on("fired", function(_, r) r.gun.cooldown = r.gun.cooldown * 0.99 + 0.001 end)'
  assert(ls.mods.load(upgrade, "upgrade", hooks))
  for index, drawn in ipairs(world.guns) do
    local keys = plain.round_trip(drawn)
    keys.projectile, keys.turret = ls.projectile(keys.projectile), ls.turret(keys.turret)
    keys.hooks = index == 1 and hooks or nil
    battle.guns[index] = ls.gun(keys)
  end
  return battle
end

local function move_foes(world)
  world.foes = world.rebuilds and plain.round_trip(world.foes) or world.foes
  for _, foe in ipairs(world.foes) do
    local home, angle =
      world.dimensions == 2 and ls.vec2(foe.home) or ls.vec3(foe.home), foe.rate * world.time
    foe.x, foe.y =
      home.x + 30 * math.sin(angle) + world.frame % 3 / 4, home.y + 20 * math.abs(math.cos(angle))
    foe.z = world.dimensions == 3 and home.z + 9 * world.time or nil
  end
end

--- One frame. Returns all that happened in it, as text.
local function step(battle)
  local world, log = battle.world, {}
  local dt = 1 / (20 + world.frame % 7 * 9)
  move_foes(world)
  for number, gun in ipairs(battle.guns) do
    if world.frame % 40 == 0 then
      local is_flat, turn = world.dimensions == 2, world.time + number
      local place = is_flat and { 30 * number, turn } or { 30 * number, turn, 0 }
      gun.turret:place(place, is_flat and turn or ls.quat.euler(turn, 0.1, 0.2), place)
    end
    for _, shot in ipairs(gun:update(dt, world.foes)) do
      shot.target.health = shot.target.health - 1
      log[#log + 1] = { number, shot.index, shot.delay, shot.origin.x, shot.velocity:unpack() }
    end
    log[#log + 1] = { gun:hold_reason() or "idle", gun.ready_in, gun.time, gun.turret:angles() }
  end
  if world.foes[1] then
    log[#log + 1] =
      { battle.radar:observe(world.time, world.foes[1]):error(0.3), battle.radar:at(0.3):unpack() }
  end
  for index = #world.foes, 1, -1 do
    if world.foes[index].health <= 0 then
      table.remove(world.foes, index)
    end
  end
  world.time, world.frame = world.time + dt, world.frame + 1
  return plain.write(log)
end

local function save(battle)
  local saved = { world = battle.world, guns = {}, radar = ls.save(battle.radar) }
  for index, gun in ipairs(battle.guns) do
    saved.guns[index] = ls.save(gun, battle.world.foes)
  end
  return plain.write(saved)
end

local function open(text)
  local saved = plain.read(text)
  local battle = build(saved.world)
  ls.restore(battle.radar, saved.radar)
  for index, gun in ipairs(battle.guns) do
    ls.restore(gun, saved.guns[index], saved.world.foes)
  end
  return battle
end

describe("a saved battle", function()
  it("goes on bit for bit, from any frame", function()
    Random.trials(8, function(random)
      local first = build(draw_world(random))
      for _ = 1, random:integer(0, effort.either(200, 30)) do
        step(first)
      end
      local second = open(save(first))
      for _ = 1, effort.either(60, 10) do
        assert.equal(step(first), step(second))
      end
      assert(save(first) == save(second), "their states differ")
    end)
  end)
end)

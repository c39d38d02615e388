-- The keys that a gun has only if its definition gives them, and why it holds fire.
local Random = require "spec.support.random"
local Rig = require "spec.support.rig"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

local function slow_turret(speed)
  return ls.turret { muzzle = { 0, 0 }, yaw = { speed = speed } }
end

describe("a gun's optional keys", function()
  it("are the game's own fields unless the definition gave them", function()
    local gun = range.gun()
    gun.range, gun.priority, gun.tolerance, gun.pellets, gun.track = 10, "high", "lots", 6, {}
    assert.equal(1, #gun:update(0.5, { { 50, 0 } }))
    assert.same({ 10, "high" }, { gun.range, gun.priority })
  end)

  it("can be switched on and off if it did, if only as false", function()
    local gun = range.gun { range = false }
    gun.range = 10
    assert.is_nil(range.shoot(gun))
    gun.range = nil
    assert.is_truthy(range.shoot(gun))
    expect.raises({ "gun: ", "range", "-1" }, function()
      gun.range = -1
    end)
  end)

  it("name a bad value", function()
    for _, case in ipairs {
      { "tolerance", -0.1, "-0.1" },
      { "tolerance", true, "true" },
      { "range", 0 / 0, "nan" },
      { "pellets", 2.5, "2.5" },
      { "pellets", 0, "got 0" },
      { "priority", "first", '"first"' },
      { "priority", { most = "a", least = "b" }, "least" },
      { "priority", { most = 3 }, "priority.most" },
      { "track", 1, "got 1" },
      { "track", { horizn = 1 }, "horizon" },
    } do
      local keys = { projectile = ls.projectile { speed = 1 }, turret = slow_turret(1) }
      keys[case[1]] = case[2]
      expect.raises({ "gun: ", case[1], case[3] }, function()
        ls.gun(keys)
      end)
    end
  end)
end)

describe("range and priority", function()
  local Creep = {}
  Creep.__index = Creep

  it("pick what a search by hand picks, from any kind of list", function()
    Random.trials(40, function(random)
      local priority = random:pick { "soonest", "nearest", { most = "gold" }, { least = "gold" } }
      local base, creeps, best, lowest = random:vector(2, 100), {}, nil, math.huge
      for index = 1, 40 do
        local place, velocity = random:vector(2, 300), random:vector(2, 160):plain(2)
        local creep = random:pick {
          { x = place.x, y = place.y, velocity = velocity },
          { x = 1e6, y = 0, position = place:plain(2), velocity = velocity },
          {
            x = 1e6,
            y = 0,
            motion = ls.motion.turning { position = place:plain(2), velocity = velocity, rate = 0 },
          },
        }
        creep.gold, creeps[index] =
          random:between(-9, 9), setmetatable(creep, random:pick { Creep, {} })
        local hit, time = ls.lead(base:plain(2), place:plain(2), velocity, 100)
        local score = priority == "soonest" and time
          or priority == "nearest" and place:distance(base)
          or priority.most and -creep.gold
          or creep.gold
        if hit and time < 600 and place:distance(base) <= 150 and score < lowest then
          best, lowest = index, score
        end
      end
      for _, targets in ipairs { creeps, ls.bodies(creeps) } do
        local gun, hooks = range.hooked { range = 150, priority = priority }
        gun.turret:place(base:plain(2))
        assert.equal(best, range.shoot(gun, targets).index)
        hooks:on("target", "idle", function() end)
        assert.equal(creeps[best], range.shoot(gun, targets).target)
      end
    end)
  end)

  it("fire the same bits from a list of plain bodies as from a packed one", function()
    local shots = 0
    Random.trials(20, function(random)
      local dimensions, creeps = random:pick { 2, 3 }, {}
      for index = 1, 30 do
        local place = random:vector(dimensions, 200)
        local creep = { x = place.x, y = place.y, z = dimensions == 3 and place.z or nil }
        creeps[index] = random:chance(0.5) and creep or { x = 1e6, position = creep }
        creeps[index].gold = random:integer(-3, 3)
      end
      local points =
        { creeps[1].position or creeps[1], random:vector(dimensions, 9):plain(dimensions) }
      local odd = { motion = random:chance(0.3) and ls.motion.path { points = points, speed = 1 } }
      odd.x, odd.y, odd.z, odd.gold = 1e6, 0, dimensions == 3 and 0 or nil, 4
      creeps[31] = odd
      local priority = random:pick { "soonest", "nearest", { most = "gold" }, { least = "gold" } }
      local base, records = random:vector(dimensions, 80):plain(dimensions), {}
      for kind, targets in ipairs { creeps, ls.bodies(creeps) } do
        local turret = ls.turret { muzzle = Vector.of({ 0, 0, 0 }):plain(dimensions) }
        local gun = range.gun { turret = turret:place(base), range = 150, priority = priority }
        local shot = range.shoot(gun, targets) or {}
        records[kind] = { shot.index, shot.yaw, shot.time }
      end
      assert.same(records[1], records[2])
      shots = shots + (records[1][1] and 1 or 0)
    end, function(share)
      return shots > 10 * share
    end)
  end)

  it("solve for no more targets than they must", function()
    local asked = {}
    local function creep(x, gold)
      local function motion(time)
        asked[gold] = asked[gold] or time > 1e-3
        return { x, 0 }
      end
      return { motion = motion, gold = gold }
    end
    local turret = ls.turret { muzzle = { 0, 0 }, yaw = { min = -1, max = 1 } }
    local gun = range.gun { range = 100, priority = { most = "gold" }, turret = turret }
    assert.equal(
      2,
      range.shoot(gun, { creep(10, 1), creep(20, 2), creep(-9, 3), creep(101, 4) }).index
    )
    assert.same({ false, true, true, false }, asked)
  end)

  it("let go of a target that leaves the range", function()
    for _, priority in ipairs { "soonest", "nearest" } do
      local gun, targets = range.gun { range = 50, priority = priority }, { { x = 50, y = 0 } }
      assert.equal(1, range.shoot(gun, targets).index)
      targets[1].x, targets[2] = 50.1, { x = 0, y = 50 }
      assert.equal(2, range.shoot(gun, targets).index)
    end
  end)

  it("follow a field exactly, unless stickiness is given", function()
    for stickiness, index in pairs { [false] = 2, [0.2] = 1 } do
      local gun = range.gun { priority = { most = "gold" }, stickiness = stickiness or nil }
      local targets = { { x = 9, y = 0, gold = 100 }, { x = 0, y = 9, gold = 99 } }
      range.shoot(gun, targets)
      targets[2].gold = 101
      assert.equal(index, range.shoot(gun, targets).index)
    end
  end)

  it("take a hit before a best effort, and say why there is no shot", function()
    local keys =
      { projectile = ls.projectile { speed = 100, lifetime = 1 }, priority = { most = "x" } }
    local gun, hooks = range.hooked(keys)
    local targets, reason = { { x = 200, y = 0 }, { x = 300, y = 0 }, { x = 50, y = 0 } }, nil
    hooks:on("no_shot", "note", function(why, request)
      reason = why .. " " .. request.index
    end)
    gun.aim = { best_effort = true }
    assert.equal(3, range.shoot(gun, targets).index)
    targets[3] = nil
    assert.equal(2, range.shoot(gun, targets).index)
    gun.aim = nil
    assert.same({ nil, "out_of_range 2" }, { range.shoot(gun, targets), reason })
  end)

  it("name a target that lacks the field, or is bad", function()
    local gun = range.gun { priority = { least = "health" }, range = 99 }
    for words, target in pairs {
      [{ "gun:update: ", "targets[2].health", "nil" }] = { x = 9, y = 0 },
      [{ "gun:update: ", "targets[2]", "nan" }] = { x = 0 / 0, y = 0, health = 1 },
    } do
      expect.raises(words, function()
        gun:update(1, { { x = 900, y = 0 }, target })
      end)
    end
  end)
end)

describe("tolerance", function()
  it("fires as soon as the barrel is that near, at any frame rate", function()
    for _, rate in ipairs { 3, 60 } do
      local gun = range.gun { turret = slow_turret(1), tolerance = 0.25, cooldown = 0.1 }
      local shots = range.run(gun, { { 0, 50 } }, 2, rate)
      for index, shot in ipairs(shots) do
        expect.near(shot.launch, math.pi / 2 - 0.25 + (index - 1) * 0.1, 1e-6)
        expect.near(shot.velocity:angle(), math.min(shot.launch, math.pi / 2), 1e-6)
      end
      assert.equal(7, #shots)
    end
  end)

  it("still takes a target that sweeps past the barrel within one frame", function()
    local gun = range.gun { turret = slow_turret(1e-3), tolerance = 0 }
    local shot = gun:update(0.25, { { x = 10, y = -15, vx = 0, vy = 70 } })[1]
    expect.near(shot.delay, 15 / 70 - 0.1, 1e-3)
  end)

  it("fires from the muzzle's real pose, on a base that moves and spins", function()
    local mount = {
      pivot = { 0, 1, 0 },
      muzzle = { 0.3, 0.5, 2 },
      yaw = { speed = 0.1 },
      pitch = { speed = 0.1 },
    }
    local rig, turret = Rig.new(mount), ls.turret(mount)
    local projectile = ls.projectile { speed = 100, inherit = 0.5 }
    turret:place({ 0, 0, 0 }, nil, { 5, 0, 0 }, { 0, 0.1, 0 })
    local gun =
      range.gun { projectile = projectile, turret = turret, tolerance = 0.4, ready_in = 0.5 }
    local shot = gun:update(1, { { 30, 20, 90 } })[1]
    rig:place(
      { 2.5, 0, 0 },
      { x = 0, y = math.sin(0.025), z = 0, w = math.cos(0.025) },
      { 5, 0, 0 },
      { 0, 0.1, 0 }
    )
    local position, direction, carried = rig:muzzle(0.05, 0.05)
    expect.near(Vector.new(shot.delay, shot.yaw, shot.pitch), { 0.5, 0.05, 0.05 })
    expect.near(shot.origin, position)
    expect.near(shot.velocity, direction * 100 + carried * 0.5)
  end)

  it(
    "adds the leeway of a hitbox, so that every shot hits a ship that it cannot keep up with",
    function()
      local function count_shots(tolerance)
        local gun = range.gun {
          turret = slow_turret(0.5),
          cooldown = 0.1,
          tolerance = tolerance,
          aim = { hitbox = 30 },
        }
        local ship = range.mover({ 60, 0 }, { 0, 45 }, 2)
        gun.projectile = ls.projectile { speed = 400 }
        local shots = range.run(gun, { ship }, 1, 60)
        for _, shot in ipairs(shots) do
          local gap = ship.where(shot.launch) - Vector.of(shot.origin)
          local closing = Vector.of(shot.velocity) - Vector.of(ship.velocity)
          assert.is_true(gap:cross(closing):length() / closing:length() <= 30)
        end
        return #shots
      end
      assert.same({ 0, 10 }, { count_shots(nil), count_shots(0) })
    end
  )
end)

describe("pellets", function()
  it("leave together, each with its own spread and events, for one cooldown", function()
    local gun, hooks = range.hooked { pellets = 3, spread = 0.1, cooldown = 0.5 }
    local order = {}
    hooks:on("fired", "note", function(shot)
      order[#order + 1] = shot.pellet + shot.delay
    end)
    local shots = gun:update(1, { { 50, 0 } })
    assert.same({ 1, 2, 3, 1.5, 2.5, 3.5 }, order)
    for index = 2, 6 do
      assert.is_true(math.abs(shots[index].velocity:angle()) <= 0.1)
      assert.not_equal(shots[index - 1].velocity, shots[index].velocity)
    end
    assert.is_nil(range.shoot(range.gun()).pellet)
  end)

  it("stop at one that is held, and keep a reload that the first began", function()
    local gun, hooks = range.hooked { pellets = 5 }
    hooks:on("shot", "jam", function(shot)
      return shot.pellet < 3
    end)
    hooks:on("fired", "reload", function(shot)
      gun.ready_in = shot.pellet == 1 and 9 or gun.ready_in
    end)
    assert.same({ 2, 8 }, { #gun:update(1, { { 50, 0 } }), gun.ready_in })
  end)
end)

describe("gun:hold_reason", function()
  it("says what keeps a gun from firing", function()
    local gun, hooks = range.hooked { turret = slow_turret(1) }
    local function reason(targets)
      gun:update(0.1, targets)
      return { gun:hold_reason() }
    end
    assert.same({}, reason {})
    assert.same({ "turning" }, reason { { 0, 50 } })
    assert.same({ "cooling" }, reason { { 50, 3 } })
    for _, event in ipairs { "request", "shot" } do
      gun.ready_in = 0
      hooks:on(event, "truce", function()
        return false
      end)
      assert.same({ "held", "truce" }, reason { { 50, 0 } })
      hooks:off("truce")
    end
    assert.same({}, reason {})
  end)
end)

describe("a gun's turret", function()
  it("can be swapped for a changed copy, in the same place and pose", function()
    local turret = ls.turret { muzzle = { 5, 0 }, yaw = { min = -2, max = 2, speed = 1 } }
    local gun = range.gun { turret = turret:place({ 3, 4 }, 0.5, { 1, 0 }, 0.1):set_angles(1) }
    gun.turret = turret:with { yaw = { speed = 8 } }
    assert.same({ min = -2, max = 2, speed = 8 }, gun.turret.yaw)
    assert.same(ls.save(turret), ls.save(gun.turret))
    assert.equal(1, #gun:update(0.3, { { 50, 0 } }))
    assert.same({ 1, 1 }, { turret:angles(), turret.yaw.speed })
  end)

  it("loses a key or a number that is false, and keeps its pose within new limits", function()
    local turret = ls.turret {
      muzzle = { 0, 0, 1 },
      pivot = { 0, 1, 0 },
      yaw = { min = -2, max = 2, speed = 1 },
    }
    turret:set_angles(1.5, 0.5)
    assert.same({ min = -2, max = 2 }, turret:with({ yaw = { speed = false } }).yaw)
    local bare = turret:with { yaw = false, pivot = false, pitch = { max = 0.25 } }
    assert.same({ {}, ls.vec3(), 1.5, 0.25 }, { bare.yaw, bare.pivot, bare:angles() })
    for words, changes in pairs {
      [{ "turret:with", "muzzle" }] = { muzzle = false },
      [{ "turret:with", "2D" }] = { muzzle = { 1, 0 } },
      [{ "turret:with", "yaw.min" }] = { yaw = { min = 3 } },
    } do
      expect.raises(words, function()
        turret:with(changes)
      end)
    end
  end)
end)

describe("a gun with a tight work_limit", function()
  it("fires as soon as one without, though that is too little for a search with slew", function()
    local function first_shot(limit)
      local mortar = ls.projectile { speed = 80, gravity = { 0, -10 }, work_limit = limit }
      local turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = 2 } }
      local aim = { avoid = ls.surface.box({ 40, 0 }, { 42, 30 }), vary_speed = true }
      local gun = range.gun { projectile = mortar, turret = turret, aim = aim, cooldown = 9 }
      return range.run(gun, { range.mover({ 100, 0 }, { 2, 0 }, 2) }, 1, 20)[1]
    end
    local soonest = first_shot(false).launch
    for _, limit in ipairs { 100, 150 } do
      local shot = first_shot(limit)
      expect.near(shot.launch, soonest, 0.2)
      expect.hits({ gravity = { 0, -10 } }, range.course(shot), shot)
    end
  end)
end)

describe("a gun with best_effort and many targets out of reach", function()
  it("asks for a few in each update, and comes round to the nearest miss", function()
    local targets, asked = {}, {}
    for index = 1, 30 do
      targets[index] = { x = 0, y = 100 + index }
    end
    targets[20] = { x = 125, y = 0 } -- Further off, but a shot goes twice as far as it goes high.
    local projectile = ls.projectile { speed = 30, gravity = { 0, -10 } }
    local gun = range.gun { projectile = projectile, aim = { best_effort = true } }
    for frame = 1, 30 do
      asked[frame] = range.shoot(gun, targets).index
    end
    assert.same({ 1, 20, 20 }, { asked[1], asked[20], asked[30] })
  end)
end)

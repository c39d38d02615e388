local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local scenes = require "spec.batch.scenes"
local stepper = require "spec.support.stepper"

-- The index and time that solving every target gives.
local function by_brute_force(targets, options, aim)
  local best, least = false, false
  for index, target in ipairs(targets) do
    local shot = aim(target)
    local time = shot and shot.time + (shot.delay - (options.delay or 0))
    if shot and (not best or time < least) then
      best, least = index, time
    end
  end
  return best, least
end

-- Returns the number of shooters that have a target.
local function expect_best_of_all(projectile, shooters, targets, options)
  local indices, times, found = {}, {}, 0
  for i, shooter in ipairs(shooters) do
    indices[i], times[i] = by_brute_force(targets, options, function(target)
      return projectile:aim(shooter, target, options)
    end)
    found = found + (indices[i] and 1 or 0)
  end
  local function check(given)
    assert.same({ indices, times }, { projectile:soonest(shooters, given, options) })
  end
  check(targets)
  scenes.on_each_width(targets, check)
  return found
end

describe("projectile:soonest", function()
  local bullet = ls.projectile { speed = 50, lifetime = 4 }

  it("picks the first to be hit, not the nearest, and false for none", function()
    local fleeing = { x = 30, y = 0, vx = 40, vy = 0 }
    local charging = { x = 140, y = 0, vx = -20, vy = 0 }
    local indices, times = bullet:soonest({ { 0, 0 }, { 0, 1000 } }, { fleeing, charging })
    assert.same({ 2, false }, indices)
    expect.near(times[1], 2)
    assert.equal(false, times[2])
    assert.same({ { false }, { false } }, { bullet:soonest({ { 0, 0 } }, {}) })
    assert.same({ {}, {} }, { bullet:soonest({}, { charging }) })
  end)

  it("takes the lowest index on a tie, wherever the tied targets are in the list", function()
    for _, first in ipairs { 1, 7, 255, 256, 257, 500 } do
      local targets = {}
      for i = 1, 600 do
        targets[i] = i < first and { 0, 150 } or i % 2 == 0 and { 100, 0 } or { 0, -100 }
      end
      assert.same({ first }, (bullet:soonest({ { 0, 0 } }, targets)))
    end
    local targets = { { 0, 0 }, { 190, 0 }, { 1, 0 } }
    assert.same({ 2 }, (bullet:soonest({ { 0, 0 } }, targets, { speed = math.huge })))
    assert.same({ 2 }, (bullet:soonest({ { 0, 0 } }, targets, { time = 4 })))
  end)

  it("agrees with solving every pair of a large crowd", function()
    Random.trials(6, function(random)
      local dimensions = random:integer(2, 3)
      local shooters = scenes.list(4, scenes.body, random, dimensions, 400, 20)
      local targets = scenes.list(700, scenes.body, random, dimensions, 400, 45)
      assert.equal(
        4,
        expect_best_of_all(bullet, shooters, targets, { delay = random:pick { 0, 1 } })
      )
    end)
  end)

  it("agrees for every projectile, option and kind of target", function()
    local found = 0
    Random.trials(60, function(random)
      local dimensions = random:integer(2, 3)
      local projectile = ls.projectile(scenes.keys(random, dimensions))
      local shooters = scenes.list(2, scenes.body, random, dimensions, 40, 10)
      local targets = scenes.list(9, scenes.target, random, dimensions, 70, 12)
      found = found + expect_best_of_all(projectile, shooters, targets, scenes.options(random))
    end, function(share)
      return found > 40 * share
    end)
  end)

  it("never prunes a target at the very end of the longest flight", function()
    local found = 0
    Random.trials(120, function(random)
      local keys = scenes.keys(random, 2)
      keys.force, keys.lifetime = nil, random:magnitude(0.05, 1.5)
      -- Everything pushes the same way, which is when the bounds are tightest.
      keys.wind = keys.wind and { 0, -random:between(0, 15) }
      keys.gravity = random:pick { keys.gravity, { 0, 0 } }
      local point = stepper.fly(keys, { 0, 0 }, { 0, -keys.speed }, keys.lifetime * 0.999)
      found = found + expect_best_of_all(ls.projectile(keys), { { 0, 0 } }, { point:plain(2) }, {})
    end, function(share)
      return found > 100 * share
    end)
  end)

  it("allows for an engine that moves before drag has slowed the shot", function()
    local keys = { speed = 40, quadratic_drag = 0.1, engine = "position_first", step = 0.1 }
    keys.lifetime = 0.3
    local point = stepper.fly(keys, { 0, 0 }, { 40, 0 }, 0.299):plain(2)
    assert.same({ 1 }, (ls.projectile(keys):soonest({ { 0, 0 } }, { point })))
  end)

  it("never prunes the only target, anywhere on a long lob", function()
    local found = 0
    Random.trials(300, function(random)
      local keys = scenes.keys(random, 2)
      keys.force, keys.quadratic_drag, keys.magnus, keys.wind = nil, nil, nil, nil
      keys.lifetime, keys.damping = 600, random:pick { 0, 0.1, 0.9 }
      local shooter, time = scenes.body(random, 2, 5, 10), random:magnitude(0.5, 25)
      local angle = random:pick { math.pi / 2, random:between(0, math.pi) }
      local launch = Vector.new(math.cos(angle), math.sin(angle)) * keys.speed * 0.999
      launch = launch + Vector.of(shooter.velocity) * keys.inherit
      local velocity = random:vector(2, random:pick { 0, 5, 30 })
      local start = stepper.fly(keys, shooter.position, launch, time) - velocity * time
      local target = { position = start:plain(2), velocity = velocity:plain(2) }
      found = found + expect_best_of_all(ls.projectile(keys), { shooter }, { target }, {})
    end, function(share)
      return found > 150 * share
    end)
  end)

  it("solves few of the pairs", function()
    local casts = 0
    local options = {
      avoid = function()
        casts = casts + 1
      end,
    }
    local random = Random.new(1)
    local shooters = scenes.list(20, scenes.body, random, 2, 150, 0)
    local targets = scenes.list(1000, scenes.body, random, 2, 150, 10)
    bullet:soonest(shooters, targets, options)
    -- Each hit that is solved takes a cast or more.
    assert(casts >= 20 and casts < 20 * 1000 / 100, tostring(casts))
  end)

  it("refills the lists of into, and trims them", function()
    local into = { { 9, 9, 9 }, { 9, 9, 9 } }
    local indices, times = bullet:soonest({ { 0, 0 } }, { { 100, 0 } }, { into = into })
    assert(indices == into[1] and times == into[2])
    assert.same({ { 1 }, { 2 } }, into)
    into = {}
    bullet:soonest({ { 0, 0 } }, { { 100, 0 } }, { into = into })
    assert.same({ { 1 }, { 2 } }, into)
  end)

  it("raises on misuse", function()
    expect.raises({ "soonest", "targets[2]", '"creep"' }, function()
      bullet:soonest({ { 0, 0 } }, { { 1, 0 }, "creep" })
    end)
    expect.raises({ "into[2]", "7" }, function()
      bullet:soonest({}, {}, { into = { {}, 7 } })
    end)
    expect.raises("speed", function()
      ls.projectile({}):soonest({}, {})
    end)
  end)
end)

describe("turret:soonest", function()
  local bullet = ls.projectile { speed = 50, lifetime = 4 }

  it("passes over targets outside its arc of fire, and says why there is none", function()
    local turret = ls.turret { muzzle = { 2, 0 }, yaw = { min = -1, max = 1 } }
    local behind, ahead, distant = { -10, 0 }, { 102, 0 }, { 900, 0 }
    local index, time = turret:soonest(bullet, { behind, distant, ahead })
    assert.equal(3, index)
    expect.near(time, 2)
    expect.refuses("joint_limit", turret:soonest(bullet, { distant, behind }))
    expect.refuses("too_close", turret:soonest(bullet, { distant, { 1, 0 } }))
    expect.refuses("out_of_range", turret:soonest(bullet, { distant }))
    expect.refuses("out_of_range", turret:soonest(bullet, {}))
  end)

  it("reaches as far as the barrel and the shot together", function()
    assert.equal(1, (ls.turret({ muzzle = { 30, 0 } }):soonest(bullet, { { 0, 229 } })))
  end)

  it("counts the time to turn under slew", function()
    local turret = ls.turret { muzzle = { 2, 0 }, yaw = { speed = math.pi / 2 } }
    local index, time = turret:soonest(bullet, { { -12, 0 }, { 0, 52 } }, { slew = true })
    assert.equal(2, index)
    expect.near(time, 2, 1e-6)
  end)

  it("agrees with solving every target, from a long barrel on a moving base", function()
    local found = 0
    Random.trials(40, function(random)
      local function vector(size)
        return random:vector(3, size):plain(3)
      end
      local joint = { min = -1.5, max = 1.5, speed = 2 }
      local turret = ls.turret { pivot = vector(4), muzzle = vector(10), yaw = joint }
      turret:place(vector(20), random:rotation(3), vector(15), vector(0.5))
      local keys = scenes.keys(random, 3)
      keys.force = nil
      local projectile = ls.projectile(keys)
      local targets = scenes.list(10, scenes.target, random, 3, 80, 12)
      local options = { delay = random:pick { 0, 0.5 }, slew = random:chance(0.2) }
      local index, time = by_brute_force(targets, options, function(target)
        return turret:aim(projectile, target, options)
      end)
      local picked, soonest = turret:soonest(projectile, targets, options)
      assert.same({ index, time }, { picked or false, picked and soonest or false })
      found = found + (index and 1 or 0)
    end, function(share)
      return found > 20 * share
    end)
  end)

  it("checks its options even with no targets", function()
    local turret = ls.turret { muzzle = { 2, 0 } }
    expect.raises({ "turret:soonest", "arcs" }, function()
      turret:soonest(bullet, {}, { arcs = "low" })
    end)
    expect.raises("z", function()
      turret:soonest(bullet:with { gravity = { 0, 0, -1 } }, {})
    end)
  end)
end)

-- Motors, brakes, clamps, heavy falls and drag curves, drawn with every other key, target and
-- option. Set LEADSHOT_SEED for other problems, and LEADSHOT_TRIALS for more of them.
local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local points_of = require("leadshot.loader").private.saving.drag_points
local problems = require "spec.support.problems"
local refusal = require "spec.support.refusal"
local stepper = require "spec.support.stepper"
local verdict = require "spec.support.verdict"

local PHASED = problems.phased_physics
local ANY = { "vacuum", "damped", "drag", "magnus", "motor", "brake", "clamp", "fall", "curve" }

-- Each of the `kinds` of physics takes its turn, from a free shooter and from a turret.
local function trials(count, kinds, trial)
  Random.trials(count, function(random, index)
    trial(random, function(choices)
      choices.physics, choices.turret = kinds[index % #kinds + 1], index % 2 == 0
      local problem = problems.draw(random, choices)
      -- Listing every hit of the default lifetime takes seconds where nothing bounds a flight.
      problem.keys.lifetime = problem.keys.lifetime or 6 * problem.witness.time
      return problem
    end)
  end)
end

describe("over every target and option, a projectile with phases", function()
  it("hits whatever some shot can hit, and no later", function()
    trials(40, PHASED, function(_, draw)
      verdict.check_aim(Scene.new(draw {}))
    end)
  end)

  it("does so with a force as well", function()
    trials(5, PHASED, function(_, draw)
      verdict.check_aim(Scene.new(draw { force = true, mode = "any", slew = false }))
    end)
  end)

  it("does so under a clamp, with a speed that is left free", function()
    trials(12, { "clamp", "clamp", "fall" }, function(random, draw)
      local mode = random:pick { "apex", "elevation", "arrival_speed" }
      verdict.check_aim(Scene.new(draw { mode = mode, slew = false }))
    end)
  end)

  it("lists that shot among its solutions", function()
    trials(20, PHASED, function(random, draw)
      local mode = random:pick { "any", "any", "arc", "elevation", "apex", "ground_speed" }
      verdict.check_solutions(Scene.new(draw { mode = mode, slew = false }))
    end)
  end)

  it("refuses for the right reason, and misses by the least", function()
    trials(20, PHASED, function(random, draw)
      local problem = draw { mode = "any", slew = false }
      problems.spoil(random, problem)
      problem.options.best_effort = random:chance(0.6)
      refusal.check(Scene.new(problem), random)
    end)
  end)
end)

describe("over every target, any projectile", function()
  it("arrives at a given speed", function()
    trials(18, ANY, function(_, draw)
      verdict.check_aim(Scene.new(draw { mode = "arrival_speed", slew = false }))
    end)
  end)

  it("keeps a free speed within a run and a leap", function()
    trials(18, ANY, function(random, draw)
      local mode = random:pick { "least_speed", "vary_speed", "elevation", "time" }
      verdict.check_aim(Scene.new(draw { mode = mode, slew = false, speed_limits = true }))
    end)
  end)
end)

describe("a fast, flat shot", function()
  local KINDS = {
    function(random)
      return { quadratic_drag = points_of(ls.drag.g1(random:magnitude(0.03, 0.6))) }
    end,
    function(random, speed)
      local points, airspeed = {}, 0
      for index = 1, 8 do
        airspeed = airspeed + speed * random:pick { random:magnitude(1e-9, 0.3), 0.15 }
        points[index] = { airspeed, random:between(0, 2e-3) }
      end
      return { quadratic_drag = points, wind = random:vector(3, 15):plain() }
    end,
    function(random)
      return { thrust = random:magnitude(5, 2000), thrust_along = "velocity", burn = 1 }
    end,
    function(random)
      return { fall_gravity = random:magnitude(0.3, 5) }
    end,
    function(random, speed)
      return { thrust = random:magnitude(5, 2000), speed_clamp = speed * random:magnitude(0.5, 3) }
    end,
  }

  it("hits, and no later than one that is known to", function()
    Random.trials(100, function(random, index)
      local speed, time = random:magnitude(30, 1200), random:magnitude(0.05, 3)
      local keys = KINDS[index % #KINDS + 1](random, speed)
      keys.speed, keys.gravity = speed, { 0, -9.81, 0 }
      local heading = Vector.new(1, random:between(-0.1, 0.1) * random:pick { 0.05, 1, 8 }, 0)
        :unit()
      local point, drift =
        stepper.fly(keys, Vector.zero, heading * speed, time), random:vector(3, 20)
      local function target_at(t)
        return point + drift * (t - time)
      end
      local target = { position = target_at(0):plain(), velocity = drift:plain() }
      local shot =
        expect.hits(keys, target_at, stepper.projectile(ls, keys):aim({ 0, 0, 0 }, target))
      assert.is_true(shot.time <= time * 1.001)
    end)
  end)
end)

describe("a refusal at the default lifetime", function()
  for name, keys in pairs {
    ["a motor that stops"] = { thrust = 30, burn = 2, quadratic_drag = 0.001 },
    ["a weak motor that never does"] = { thrust = 2, thrust_along = "velocity" },
    ["a brake"] = { braking = 3 },
    ["a heavy fall"] = { fall_gravity = 2, fall_clamp = 40, engine = "love", step = 1 / 60 },
    ["a drag curve"] = { speed = 800, quadratic_drag = ls.drag.g7(0.2) },
  } do
    it("takes little work, for " .. name, function()
      local all = Scene.with({ speed = 100, gravity = { 0, -9.81 }, work_limit = 1000 }, keys)
      expect.refuses("out_of_range", ls.projectile(all):aim({ 0, 0 }, { 9000, 0 }))
    end)
  end
end)

describe("a weak motor along the velocity, whose steep launches fan out ever wider,", function()
  it("lists both arcs with little work", function()
    local keys = { speed = 100, gravity = { 0, -9.81 }, thrust = 5, thrust_along = "velocity" }
    local rocket = ls.projectile(keys):with { work_limit = 5000 }
    local shots = rocket:solutions({ 0, 0 }, { 400, 0 })
    assert.equal(2, #shots)
    assert.is_nil(expect.hits(keys, { 400, 0 }, shots[2]).partial)
  end)
end)

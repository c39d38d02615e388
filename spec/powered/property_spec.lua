-- Motors, brakes, clamps, heavy falls and drag curves, drawn with every other key, target and
-- option. Set LEADSHOT_SEED for other problems, and LEADSHOT_TRIALS for more of them.
local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local problems = require "spec.support.problems"
local refusal = require "spec.support.refusal"
local verdict = require "spec.support.verdict"

local function specify(physics, turret)
  local function draw(random, mode, slew, speed_limits)
    local problem = problems.draw(random, {
      physics = physics,
      turret = turret,
      mode = mode,
      slew = slew,
      speed_limits = speed_limits,
    })
    -- Listing every hit of the default lifetime takes seconds where nothing bounds a flight.
    problem.keys.lifetime = problem.keys.lifetime or 6 * problem.witness.time
    return problem
  end

  it("hits whatever some shot can hit, and no later", function()
    Random.trials(5, function(random)
      verdict.check_aim(Scene.new(draw(random)))
    end)
  end)

  it("lists that shot among its solutions", function()
    Random.trials(2, function(random)
      local mode = random:pick { "any", "any", "arc", "elevation", "apex", "ground_speed" }
      verdict.check_solutions(Scene.new(draw(random, mode, false)))
    end)
  end)

  it("arrives at a given speed", function()
    Random.trials(2, function(random)
      verdict.check_aim(Scene.new(draw(random, "arrival_speed", false)))
    end)
  end)

  it("keeps a free speed within a run and a leap", function()
    Random.trials(2, function(random)
      local mode = random:pick { "least_speed", "vary_speed", "elevation", "time" }
      verdict.check_aim(Scene.new(draw(random, mode, false, true)))
    end)
  end)

  it("refuses for the right reason, and misses by the least", function()
    Random.trials(1, function(random)
      local problem = draw(random, "any", false)
      problems.spoil(random, problem)
      problem.options.best_effort = random:chance(0.4)
      refusal.check(Scene.new(problem), random)
    end)
  end)
end

for _, physics in ipairs(problems.phased_physics) do
  describe("over every target and option, with a " .. physics .. ",", function()
    describe("a free shooter", function()
      specify(physics, false)
    end)

    describe("a turret", function()
      specify(physics, true)
    end)
  end)
end

-- Set LEADSHOT_SEED for other problems, and LEADSHOT_TRIALS for more of them.
local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local problems = require "spec.support.problems"
local refusal = require "spec.support.refusal"
local verdict = require "spec.support.verdict"

-- More trials go to the physics that is quick to fly.
local SHARE = { vacuum = 8, damped = 8, drag = 4, magnus = 3, force = 1 }

local function specify(physics, turret)
  local share = SHARE[physics]

  local function draw(random, mode, slew)
    local choices = { physics = physics, turret = turret, mode = mode, slew = slew }
    local problem = problems.draw(random, choices)
    -- A force has to be followed to the end of the lifetime, and the default one takes seconds.
    if physics == "force" then
      problem.keys.lifetime = problem.keys.lifetime or 4 * problem.witness.time
    end
    return problem
  end

  it("hits whatever some shot can hit, and no later", function()
    Random.trials(7 * share, function(random)
      verdict.check_aim(Scene.new(draw(random)))
    end)
  end)

  it("lists that shot among its solutions", function()
    Random.trials(3 * share, function(random)
      local mode = random:pick { "any", "any", "arc", "elevation", "apex", "ground_speed" }
      verdict.check_solutions(Scene.new(draw(random, mode, false)))
    end)
  end)

  it("leaves no slower shot, earlier hit or earlier launch unfound", function()
    Random.trials(3 * share, function(random)
      local slew = turret and random:chance(0.4)
      local mode = slew and "any" or random:pick { "least_speed", "vary_speed" }
      local scene = Scene.new(draw(random, mode, slew))
      local shot = verdict.check_aim(scene)
      for _ = 1, 3 do
        verdict.check_optimal(scene, shot, random)
      end
    end)
  end)

  it("refuses for the right reason, and misses by the least", function()
    Random.trials(2 * share, function(random)
      local problem = draw(random, "any", false)
      problems.spoil(random, problem)
      problem.options.best_effort = random:chance(0.4)
      refusal.check(Scene.new(problem), random)
    end)
  end)
end

for _, physics in ipairs(problems.physics) do
  local tag = physics == "force" and " #slow" or ""
  describe("over every target and option, with " .. physics .. " physics," .. tag, function()
    describe("a free shooter", function()
      specify(physics, false)
    end)

    describe("a turret", function()
      specify(physics, true)
    end)
  end)
end

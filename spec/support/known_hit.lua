-- Judges problems that are written out by hand, each round a `witness` that is known to hit.
local Scene = require "spec.support.scene"
local problems = require "spec.support.problems"
local verdict = require "spec.support.verdict"

local known_hit = {}

local function scene_of(problem)
  problem.target = problem.target or { kind = "still", keys = {} }
  return Scene.new(problems.complete(problem))
end

--- `aim` finds a hit that is no worse than the witness. The target stands still by default.
function known_hit.answers(problem)
  verdict.check_aim(scene_of(problem))
end

--- `solutions` lists the witness.
function known_hit.lists(problem)
  verdict.check_solutions(scene_of(problem))
end

return known_hit

local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local fan = require "spec.support.fan"
local problems = require "spec.support.problems"
local verdict = require "spec.support.verdict"

-- Returns how many arcs were hit, and how many refused.
local function compare(scene)
  local rivals, hit, refused = fan.hits(scene, 24), 0, 0
  for arc, sign in pairs { low = -1, high = 1 } do
    local asked =
      Scene.new(Scene.with(scene, { options = Scene.with(scene.options, { arc = arc }) }))
    local shot, reason = asked:ask("aim")
    if shot then
      verdict.check_shot(asked, shot)
      hit = hit + 1
    else
      assert.equal("out_of_range", reason)
      refused = refused + 1
    end
    for _, rival in ipairs(rivals) do
      if sign * scene:speed_slope(rival) > 0.02 then
        assert(shot, ("the %s arc is refused, but hits at %.17g"):format(arc, rival.time))
        verdict.check_no_worse(asked, shot, rival)
      end
    end
  end
  return hit, refused
end

describe("beside a fan of shots fired all round, both arcs and refusals are right", function()
  it("with exact drag and wind, at a body", function()
    local hits, refusals = 0, 0
    Random.trials(16, function(random)
      local scene = Scene.new {
        dimensions = 2,
        keys = {
          speed = 30,
          gravity = { 0, -10 },
          quadratic_drag = random:magnitude(0.001, 0.05),
          wind = random:vector(2, random:magnitude(2, 60)):plain(2),
          lifetime = 8,
        },
        shooter = { position = { 0, 0 }, velocity = random:vector(2, 10):plain(2) },
        target = {
          kind = "body",
          keys = {
            position = random:vector(2, 70):plain(2),
            velocity = random:vector(2, 15):plain(2),
          },
        },
      }
      local hit, refused = compare(scene)
      hits, refusals = hits + hit, refusals + refused
    end, function()
      return hits > 0 and refusals > 0
    end)
  end)

  it("with drag or spin in any engine, at any target", function()
    Random.trials(8, function(random)
      local problem = problems.draw(random, {
        dimensions = 2,
        physics = random:pick { "drag", "magnus" },
        mode = "any",
        turret = false,
        avoid = false,
      })
      problems.spoil(random, problem)
      problem.keys.max_speed = nil
      compare(Scene.new(problem))
    end)
  end)
end)

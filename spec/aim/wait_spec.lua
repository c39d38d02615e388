local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local problems = require "spec.support.problems"
local verdict = require "spec.support.verdict"

local BOMB = { speed = 0, gravity = { 0, -10 } }
local BOMBER = { x = 0, y = 500, vx = 100, vy = 0 }

describe("wait", function()
  it("says when to drop a bomb, which points the way that its carrier does", function()
    local truck = { x = 3000, y = 0, vx = 10, vy = 0 }
    local shot = assert(ls.projectile(BOMB):aim(BOMBER, truck, { wait = 60 }))
    expect.near(shot.delay, 3000 / 90 - 10, 1e-6)
    expect.near(shot.direction, { 1, 0 })
    expect.refuses("out_of_range", ls.projectile(BOMB):aim(BOMBER, truck, { wait = 20 }))
  end)

  it("drops one through wind under an engine's steps", function()
    local keys = Scene.with(BOMB, { quadratic_drag = 0.001, wind = { -8, 0 } })
    keys.engine, keys.step = "love", 1 / 60
    expect.hits(keys, { 3000, 0 }, ls.projectile(keys):aim(BOMBER, { 3000, 0 }, { wait = 60 }))
  end)

  it("fires as the target comes into range, and at once if it is", function()
    local dart = ls.projectile { speed = 100, lifetime = 1 }
    local runner = { x = 300, y = 0, vx = -20, vy = 0 }
    expect.near(dart:aim({ 0, 0 }, runner, { wait = 60 }).delay, 9, 1e-6)
    assert.equal(12, dart:aim({ 0, 0 }, runner, { wait = 60, delay = 12 }).delay)
    expect.refuses("out_of_range", dart:aim({ 0, 0 }, runner, { wait = 0 }))
  end)

  it("sees a creep that is in range for one corner of a long path", function()
    local dart = ls.projectile { speed = 100, lifetime = 0.1 }
    local points = { { -4000, 4000 }, { 0, 9 }, { 4000, 4000 } }
    local creep = ls.motion.path { points = points, speed = 20 }
    local shot = assert(dart:aim({ 0, 0 }, creep, { wait = 600 }))
    expect.near(shot.point:length(), 10, 1e-3)
    assert(shot.point.x < 0)
  end)

  it("has the joints there too, with slew", function()
    local dart = ls.projectile { speed = 100, lifetime = 1 }
    local turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = 0.1 } }
    local runner = { x = 0, y = 300, vx = 0, vy = -15 }
    expect.near(turret:aim(dart, runner, { wait = 60, slew = true }).delay, 5 * math.pi, 1e-6)
    expect.refuses("joint_limit", turret:aim(dart, runner, { wait = 15, slew = true }))
  end)

  it("counts the delay when picking the soonest target", function()
    local dart = ls.projectile { speed = 100, lifetime = 1 }
    local foes = { { x = 150, y = 0, vx = -5, vy = 0 }, { x = 300, y = 0, vx = -50, vy = 0 } }
    local picks, times = dart:soonest({ { 0, 0 } }, foes, { wait = 60 })
    assert.equal(2, picks[1])
    expect.near(times[1], 4, 1e-6)
  end)

  it("launches no later than a shot that is known to hit", function()
    Random.trials(60, function(random)
      local physics = random:pick { "vacuum", "damped", "drag" }
      local problem = problems.draw(random, { physics = physics, slew = false })
      local latest = problem.witness.delay
      local scene = Scene.new(problem)
      local shot, reason = scene:ask("aim", { delay = 0, wait = latest * random:between(1, 2) })
      assert(shot, reason)
      assert(shot.delay <= latest * (1 + 1e-3), "the launch is not the earliest")
      local options = Scene.with(problem.options, { delay = shot.delay })
      verdict.check_shot(Scene.new(Scene.with(problem, { options = options })), shot)
    end)
  end)
end)

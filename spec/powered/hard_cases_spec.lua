-- Hits that the launch curve alone does not find. Each problem is built from a shot that hits.
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local known_hit = require "spec.support.known_hit"
local ls = require "leadshot"

local answers = known_hit.answers

describe("a launch that a clamp cuts", function()
  it("meets an arrival speed", function()
    answers {
      dimensions = 3,
      keys = {
        gravity = { 365.3, 0, 0 },
        fall_clamp = 1117,
        thrust = 13960,
        thrust_along = "velocity",
        engine = "ode",
        step = 0.04524,
        lifetime = 0.6583,
      },
      mode = "arrival_speed",
      turret = {
        keys = {
          muzzle = { 27.7, -22.47, 44.57 },
          pivot = { 10.48, 95.05, 11.98 },
          yaw = { min = 0.9215, max = 4.003 },
          pitch = { min = -0.3362, max = 0.4556 },
        },
        base = { spin = { -0.9526, 0.3339, 0.7859 } },
        pose = { yaw = 3.326, pitch = 0.02499 },
      },
      options = { delay = 0.4628 },
      witness = { yaw = 1.129, pitch = 0.06644, speed = 1656, time = 0.2023, delay = 0.4628 },
    }
  end)

  it("meets a time, where only the muzzle's swing tells one speed from another", function()
    local up = Vector.new(-0.05752, 0.106, -0.9927):unit()
    local w = math.sqrt(1 - 0.6667 ^ 2 - 0.5812 ^ 2 - 0.07809 ^ 2)
    answers {
      dimensions = 3,
      keys = {
        gravity = { 8.806, 0, 0 },
        speed_clamp = 54.13,
        thrust = 20.83,
        thrust_along = "velocity",
        lifetime = 85.77,
      },
      mode = "time",
      turret = {
        keys = {
          up = up:plain(),
          forward = Vector.new(-0.8821, 0.4603, 0.1003):across(up):unit():plain(),
          muzzle = { 2.57, 4.15, 4.714 },
          pivot = { -3.669, -0.5487, -1.329 },
          yaw = { min = 1.892, max = 4.213 },
        },
        base = {
          rotation = { x = 0.6667, y = -0.5812, z = 0.07809, w = w },
          velocity = { 1.266, -0.8124, -1.381 },
          spin = { -0.01345, 0.0122, -0.001892 },
        },
        pose = { yaw = 2.226, pitch = -1.33 },
      },
      witness = { yaw = 2.954, pitch = -1.498, speed = 60.42, time = 14.29 },
    }
  end)

  for _, mode in ipairs { "elevation", "apex" } do
    it("meets an " .. mode .. ", from a launcher that moves", function()
      answers {
        dimensions = 2,
        keys = { gravity = { 0, -9.81 }, speed_clamp = 20, lifetime = 10 },
        mode = mode,
        shooter = { velocity = { 12, 0 } },
        target = { kind = "body", keys = { velocity = { -3, 1 } } },
        witness = { direction = { 0.6, 0.8 }, speed = 45, time = 2 },
      }
    end)
  end
end)

describe("an arrival at the speed of the clamp", function()
  it("is the earliest on a target that moves", function()
    answers {
      dimensions = 2,
      keys = { gravity = { 0, 364.3 }, speed_clamp = 613, lifetime = 15.34 },
      mode = "arrival_speed",
      target = { kind = "body", keys = { velocity = { -608.3, 103.9 } } },
      witness = { direction = { -0.8937, -0.4486 }, speed = 562.5, time = 7.556 },
    }
  end)

  it("is the earliest of the many that there are", function()
    local keys = { gravity = { 0, -10 }, speed_clamp = 20, lifetime = 10 }
    local stone, target = ls.projectile(keys), { 20, -5 }
    local shot = expect.hits(keys, target, stone:aim({ 0, 0 }, target, { arrival_speed = 20 }))
    local straight_at_the_clamp = Vector.of(target):length() / keys.speed_clamp
    assert.is_true(shot.time < 1.011 * straight_at_the_clamp)
    assert.is_nil(stone:aim({ 0, 0 }, target, { time = 0.99 * shot.time }))
  end)
end)

describe("a ball that has stopped", function()
  it("is hit by a target that rolls onto it, once the joints allow the shot", function()
    answers {
      dimensions = 2,
      keys = { braking = 1, lifetime = 20 },
      mode = "arrival_speed",
      turret = {
        keys = { muzzle = { 0.1, 0 }, yaw = { min = 0.7, max = 0.9 } },
        base = {},
        pose = { yaw = 0.8 },
      },
      target = { kind = "body", keys = { velocity = { -0.3, 0.3 } } },
      witness = { yaw = 0.8, speed = 2, time = 6 },
    }
  end)
end)

describe("max_speed", function()
  it("refuses nothing above speed_clamp, though a step's push comes after the cut", function()
    answers {
      dimensions = 2,
      keys = {
        speed = 50,
        thrust = 100,
        speed_clamp = 60,
        max_speed = 62,
        engine = "position_first",
        step = 0.1,
      },
      witness = { direction = { 1, 0 }, speed = 50, time = 2 },
    }
  end)

  it("refuses a launch that only fall_clamp brings under it", function()
    local stone = ls.projectile {
      speed = 10,
      gravity = { 0, -1 },
      fall_clamp = 5,
      max_speed = 12,
      lifetime = 6,
    }
    expect.refuses("too_fast", stone:aim({ x = 0, y = 0, vx = 0, vy = -8 }, { 0, -20 }))
  end)
end)

describe("an engine's arrival speed, which changes by jumps,", function()
  it("is met at the top of an arc, where it is least", function()
    answers {
      dimensions = 3,
      keys = {
        gravity = { 3966, 12500, 20760 },
        damping = 0.06033,
        engine = { order = { "accelerate", "move", "damp" }, damping = "power" },
        step = 0.00342,
        lifetime = 1.156,
      },
      mode = "arrival_speed",
      witness = { direction = { -0.4241, -0.7222, -0.5464 }, speed = 16500, time = 0.6974 },
    }
  end)

  it("is met among the slivers of a heavy fall", function()
    answers {
      dimensions = 3,
      keys = {
        gravity = { 0.004213, -0.004005, -0.0002115 },
        fall_gravity = 1.948,
        damping = 0.3383,
        engine = { order = { "damp", "move", "accelerate" }, damping = "linear" },
        step = 0.2194,
        lifetime = 4.72,
      },
      mode = "arrival_speed",
      target = { kind = "body", keys = { velocity = { -0.0125, -0.01883, -0.004081 } } },
      witness = { direction = { -0.9698, -0.02913, 0.242 }, speed = 0.03971, time = 3.184 },
    }
  end)
end)

describe("a free speed is found", function()
  it("in the instant at which a target passes straight overhead", function()
    local keys = { speed = 30, gravity = { 0, -10 } }
    local target = { position = { -41.3, 12 }, velocity = { 20, 0 } }
    for _, mode in ipairs { "vary_speed", "least_speed" } do
      local shot = ls.projectile(keys)
        :aim({ 0, 0 }, target, { [mode] = true, max_ground_speed = 1e-3 })
      expect.hits(keys, function(time)
        return Vector.new(20 * time - 41.3, 12, 0)
      end, shot)
      assert.is_true(math.abs(shot.velocity.x) <= 1e-3 * (1 + 1e-6))
    end
  end)

  it("just after the first time that fall_clamp allows", function()
    answers {
      dimensions = 2,
      keys = {
        speed = 184.72,
        gravity = { 8.3939, -9.2054 },
        fall_clamp = 53.958,
        fall_gravity = 1.5418,
        quadratic_drag = 0.00255,
        wind = { 6.3908, 0.2489 },
        inherit = 0.5,
        lifetime = 5.2369,
      },
      mode = "ground_speed",
      shooter = { position = { 0, 0 }, velocity = { -3.5089, 115.922 } },
      witness = { direction = { 0.8572, -0.5149 }, speed = 98.952, time = 0.8728 },
    }
  end)

  it("with no limit, when fall_clamp allows none in the time of a lob", function()
    answers {
      dimensions = 3,
      keys = {
        gravity = { 61.7, 0, 0 },
        fall_clamp = 14.08,
        braking = 6.356,
        damping = 0.248,
        lifetime = 8,
      },
      options = { least_speed = true, max_up_speed = 3 },
      turret = {
        keys = { muzzle = { 7.59, 2.583, 2.063 }, pivot = { 6.431, -1.462, 0.891 } },
        base = { rotation = { x = 0.35802, y = -0.73866, z = -0.34592, w = 0.45447 } },
        pose = { yaw = 0, pitch = 0 },
      },
      witness = { yaw = 1.9266, pitch = 0.3336, speed = 33.27, time = 2.806 },
    }
  end)

  it("for a speed of arrival that a sliver's edge does not have", function()
    answers {
      dimensions = 2,
      keys = {
        gravity = { -7.29496, 0 },
        acceleration = { 0.489707, 0.667646 },
        fall_gravity = 0.893045,
        damping = 0.148172,
        engine = { order = { "damp", "move", "accelerate" }, damping = "rational" },
        step = 0.281146,
        lifetime = 118,
      },
      mode = "arrival_speed",
      target = { kind = "body", keys = { velocity = { 746.574, 221.007 } } },
      shooter = { velocity = { 102.178, 166.264 } },
      witness = { direction = { 0.924174, -0.381972 }, speed = 614.96, time = 19.7011 },
    }
  end)
end)

describe("a braked ball that a light fall cannot move", function()
  it("stays at rest, as it does under an engine's short steps", function()
    local keys = { gravity = { 0, -10 }, acceleration = { 1, 5 }, fall_gravity = 0.4, braking = 3 }
    local ball = ls.projectile(keys):with { work_limit = 1000, lifetime = 1 }
    local place, velocity = ball:flight({ 0, 0 }, { 0.1, 0.3 }):at(0.5)
    local stepped = ball:with { engine = "love", step = 1e-5, work_limit = 1e6 }
    expect.near(place, stepped:flight({ 0, 0 }, { 0.1, 0.3 }):at(0.1), 1e-4)
    assert.equal(0, velocity:length())
  end)
end)

-- Problems in which the hit is easy to step over. Each is built from a shot that is known to hit.
local known_hit = require "spec.support.known_hit"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local answers, lists = known_hit.answers, known_hit.lists

describe("a free shooter", function()
  it("hits a target that is just under the apex for a moment", function()
    answers {
      dimensions = 2,
      keys = { gravity = { -0.02752, 0 }, speed = 0.2189 },
      mode = "apex",
      target = { keys = { velocity = { 0.0007376, 0.01061 } }, kind = "body" },
      witness = { direction = { 0.6942, 0.7198 }, speed = 0.1834, time = 6.538 },
    }
  end)

  it("meets an elevation at the end of a long fall through air", function()
    answers {
      dimensions = 3,
      keys = { engine = "love", gravity = { 0, 0, -0.09 }, quadratic_drag = 1.01, step = 0.165 },
      mode = "elevation",
      witness = { direction = { -0.77, 0.134, -0.624 }, speed = 0.359, time = 24.7 },
    }
  end)

  it("lists the late hit of a throw into a gale", function()
    lists {
      dimensions = 3,
      keys = {
        gravity = { 13.8, -2.28, -8.18 },
        quadratic_drag = 0.382,
        wind = { 29.6, -15.9, -3.63 },
      },
      options = { speed = 34.7 },
      witness = { direction = { -0.936, 0.271, -0.224 }, speed = 34.7, time = 0.668 },
    }
  end)

  it("keeps the least speed clear of unstable steps", function()
    answers {
      dimensions = 2,
      keys = {
        engine = "love",
        gravity = { -0.000252, 0.000234 },
        quadratic_drag = 5.98,
        step = 0.35,
      },
      options = { least_speed = true },
      target = {
        keys = { acceleration = { 0.000228, -0.000605 }, velocity = { 0.0031, -0.00716 } },
        kind = "accelerating",
      },
      witness = { direction = { -0.998, -0.0628 }, speed = 0.00674, time = 20.9 },
    }
  end)

  it("meets an elevation under strong damping and drag in an engine", function()
    lists {
      dimensions = 3,
      keys = {
        damping = 6.01,
        engine = "love",
        gravity = { -191, -4.68, 13.7 },
        quadratic_drag = 0.0452,
        step = 0.0271,
      },
      mode = "elevation",
      shooter = { velocity = { -4.41, -1.84, 33.6 } },
      witness = { direction = { 0.428, -0.849, 0.311 }, speed = 49.1, time = 0.731 },
    }
  end)
end)

describe("a turret", function()
  it("finds the low arc near the end of the range, from a spinning base", function()
    answers {
      dimensions = 2,
      keys = { gravity = { -491, 0 }, speed = 165 },
      options = { arc = "low" },
      turret = {
        base = { rotation = -0.698, spin = 2.4 },
        keys = { muzzle = { 4.32, 1.67 }, yaw = { max = 2.13, min = 1.3 } },
        pose = { yaw = 2.04 },
      },
      witness = { speed = 165, time = 0.945, yaw = 1.88 },
    }
  end)

  it("slews to a ground speed that fits only briefly", function()
    answers {
      dimensions = 2,
      keys = {
        acceleration = { -0.00032116, -9.7111e-05 },
        gravity = { -2.0614e-05, 0.0001099 },
        lifetime = 5.8308,
        speed = 0.012864,
      },
      mode = "ground_speed",
      options = { slew = true },
      turret = {
        base = { velocity = { -0.00067862, -0.00034341 } },
        keys = { muzzle = { 0.00029179, -0.00037864 }, yaw = { speed = 0.088498 } },
        pose = { yaw = -1.6495 },
      },
      witness = { delay = 6.4159, speed = 0.0075175, time = 4.047, yaw = -1.0823 },
    }
  end)

  it("slews to a target that crosses overhead, at a fixed flight time", function()
    answers {
      dimensions = 3,
      keys = { gravity = { 0, 0, 1.045 }, speed = 3.8 },
      mode = "time",
      options = { slew = true },
      target = { keys = { velocity = { -0.7762, 4.483, -0.9609 } }, kind = "body" },
      turret = {
        base = {},
        keys = {
          muzzle = { -0.03512, -0.1611, 0.1542 },
          pitch = { speed = 0.9841 },
          yaw = { max = 1.234, min = -0.8327, speed = 2.836 },
        },
        pose = { pitch = 0.9734, yaw = -0.2543 },
      },
      witness = { delay = 0.444, pitch = 1.41, speed = 3.645, time = 0.1537, yaw = -0.7159 },
    }
  end)

  it("finds a very early hit at a fixed elevation", function()
    lists {
      dimensions = 3,
      keys = { gravity = { -0.0344, -0.0168, -0.022 } },
      mode = "elevation",
      target = { keys = { velocity = { 0.0693, 0.137, 0.518 } }, kind = "body" },
      turret = {
        base = {},
        keys = {
          muzzle = { 0.000446, 0.0101, -0.0177 },
          pitch = { max = 0.439, min = -0.264 },
          pivot = { -0.00378, -0.00494, -0.00261 },
        },
        pose = { pitch = 0.397, yaw = 2.82 },
      },
      witness = { pitch = 0.346, speed = 0.598, time = 0.0227, yaw = 1.44 },
    }
  end)

  it("slews to a target that passes quickly between the pitch limits", function()
    answers {
      dimensions = 3,
      keys = { gravity = { 0, 0, 0.00694 }, speed = 0.175 },
      options = { slew = true },
      target = { keys = { velocity = { 3.31e-05, -0.0056, -0.0183 } }, kind = "body" },
      turret = {
        base = { rotation = { w = 0.322, x = 0.382, y = 0.566, z = 0.656 } },
        keys = {
          muzzle = { -0.0013, -1.84e-05, 0.00278 },
          pitch = { max = 0.512, min = 0.0619, speed = 1.89 },
          yaw = { speed = 0.246 },
        },
        pose = { pitch = 0.278, yaw = 2.29 },
      },
      witness = { delay = 4.39, pitch = 0.233, speed = 0.175, time = 0.0902, yaw = -2.92 },
    }
  end)

  it("does not take a target that brushes the muzzle for a hit", function()
    answers {
      dimensions = 3,
      keys = { gravity = { 0.212, 0, 0 }, speed = 0.805 },
      options = { slew = true },
      target = { keys = { velocity = { -0.0654, 0.00493, 0.137 } }, kind = "body" },
      turret = {
        base = { spin = { -1.64, -0.482, 0.332 } },
        keys = {
          muzzle = { -0.00308, -0.0168, -0.0123 },
          pitch = { speed = 9.7 },
          pivot = { 0.00354, 0.00622, 0.000444 },
          yaw = { max = 1.78, min = -0.896, speed = 9.38 },
        },
        pose = { pitch = 0.413, yaw = 0.627 },
      },
      witness = { delay = 0.196, pitch = -1.48, speed = 0.805, time = 0.0226, yaw = 0.516 },
    }
  end)

  it("slews to a target that has just come out from inside the barrel", function()
    answers {
      dimensions = 2,
      keys = { gravity = { 0, -0.000903 }, lifetime = 0.579, speed = 0.0842 },
      options = { delay = 6.09, slew = true },
      target = { keys = { velocity = { 0.00545, 0.00193 } }, kind = "body" },
      turret = {
        base = { rotation = 0.948 },
        keys = { muzzle = { -0.0141, 0.071 }, yaw = { speed = 0.211 } },
        pose = { yaw = -0.863 },
      },
      witness = { delay = 7.1, speed = 0.0842, time = 0.318, yaw = -2.36 },
    }
  end)

  it("hits a target that is hardly beyond the offsets of a moving turret", function()
    lists {
      dimensions = 3,
      keys = { speed = 0.161 },
      target = { keys = { velocity = { 0.00181, 0.0397, -0.0551 } }, kind = "body" },
      turret = {
        base = { velocity = { 0.0107, -0.0982, 0.0912 } },
        keys = { muzzle = { 0.151, -0.0876, -0.144 } },
        pose = { pitch = 0.381, yaw = -2.29 },
      },
      witness = { pitch = 0.225, speed = 0.161, time = 0.674, yaw = 0.994 },
    }
  end)

  it("varies the speed for the earliest hit from a spinning base", function()
    answers {
      dimensions = 2,
      keys = { gravity = { 0, -447 }, speed = 1380 },
      options = { vary_speed = true },
      turret = {
        base = { spin = -0.402 },
        keys = {
          muzzle = { -88.8, -14.8 },
          pivot = { -16.3, -256 },
          yaw = { max = 5.06, min = -0.901 },
        },
        pose = { yaw = 4.66 },
      },
      witness = { speed = 1320, time = 0.074, yaw = 1.28 },
    }
  end)

  it("meets a ground speed close to a long barrel", function()
    lists {
      dimensions = 3,
      keys = { gravity = { 33900, -38800, 12100 }, speed = 219000 },
      mode = "ground_speed",
      target = { keys = { velocity = { -3440, 6540, -17200 } }, kind = "body" },
      turret = {
        base = { rotation = { w = 0.27, x = -0.47, y = -0.412, z = 0.732 } },
        keys = {
          muzzle = { -7430, 1290, -5060 },
          pitch = { max = 0.386, min = -0.207 },
          pivot = { -4830, -5220, -2000 },
        },
        pose = { pitch = 0.123, yaw = -0.46 },
      },
      witness = { pitch = -0.0345, speed = 126000, time = 0.0858, yaw = -3.05 },
    }
  end)

  it("slews to an elevation from a base that is moving past the target", function()
    answers {
      dimensions = 2,
      keys = { gravity = { 0.1, 0.26 }, lifetime = 0.0452, speed = 1.31 },
      mode = "elevation",
      options = { slew = true },
      turret = {
        base = { velocity = { 0.324, 0.0202 } },
        keys = { muzzle = { 0.00437, -0.0143 }, yaw = { speed = 1.64 } },
        pose = { yaw = 1.32 },
      },
      witness = { delay = 0.12, speed = 1.11, time = 0.0332, yaw = 1.13 },
    }
  end)

  it("meets an apex that is a hair above its muzzle", function()
    answers {
      dimensions = 2,
      keys = {
        damping = 0.2361,
        engine = "godot",
        gravity = { 0, -0.4988 },
        inherit = 0.5,
        lifetime = 0.2455,
        speed = 0.7972,
        step = 0.06341,
      },
      mode = "apex",
      options = { delay = 2.258 },
      target = {
        keys = { rate = 0.7342, sway = { -0.05477, 0.3949 }, velocity = { -0.1471, -0.06666 } },
        kind = "weaving",
      },
      turret = {
        base = { rotation = -2.062, velocity = { 0.01761, -0.04488 } },
        keys = {
          muzzle = { 0.009916, -0.1313 },
          pivot = { -0.1129, 0.08741 },
          yaw = { max = 0.4708, min = -3.848, speed = 0.3145 },
        },
        pose = { yaw = -0.08423 },
      },
      witness = { delay = 2.258, speed = 0.467, time = 0.2236, yaw = -1.197 },
    }
  end)

  it("hits at the end of a short lifetime, from a muzzle far nearer than its pivot", function()
    answers {
      dimensions = 3,
      keys = {
        engine = { damping = "linear", order = { "accelerate", "move", "damp" } },
        gravity = { 0.3123, -6.021, 3.117 },
        lifetime = 0.1046,
        quadratic_drag = 5.09e-05,
        step = 0.1035,
        wind = { -10.84, -8.855, -5.163 },
      },
      options = { arc = "low", delay = 1.001, speed = 140.5 },
      turret = {
        base = { velocity = { -21.52, -36.38, 10.35 } },
        keys = {
          muzzle = { 1.791, -1.742, 5.012 },
          pitch = { max = 1.125, min = 0.2698, speed = 1.69 },
          pivot = { 1.218, -0.162, 1.099 },
          yaw = { max = -2.493, min = -2.892, speed = 0.8422 },
        },
        pose = { pitch = 0.4682, yaw = -2.62 },
      },
      witness = { delay = 1.001, pitch = 0.7363, speed = 140.5, time = 0.1035, yaw = -2.88 },
    }
  end)

  it("does not call a far target too close for a muzzle that is behind its pivot", function()
    local turret = ls.turret { muzzle = { -2, 0 } }
    local shell = ls.projectile { speed = 20, gravity = { 0, -10 }, quadratic_drag = 0.012 }
    assert.same({ nil, "out_of_range" }, { turret:aim(shell, { 90, -270 }, { apex = 20 }) })
  end)

  it("gives a reason for the least speed at its own centre, with no gravity", function()
    local turret = ls.turret { muzzle = { 0, 2 } }
    local puck = ls.projectile { speed = 110, damping = 0.2 }
    assert.same({ nil, "too_close" }, { turret:aim(puck, { 0, 0 }, { least_speed = true }) })
    local resting = ls.projectile({}):flight({ 0, 0 }, { 0, 0 })
    assert.same({ nil, "too_close" }, { turret:aim(puck, resting, { least_speed = true }) })
  end)
end)

describe("under an engine's steps", function()
  it("a turret slews onto a target in air", function()
    answers {
      dimensions = 3,
      keys = {
        engine = "love",
        gravity = { 0, -9.81, 0 },
        quadratic_drag = 0.0015,
        speed = 150,
        step = 1 / 60,
      },
      options = { slew = true },
      target = { keys = { velocity = { 3, 0, -6 } }, kind = "body" },
      turret = {
        base = {},
        keys = {
          muzzle = { 0.4, 0, 2 },
          pitch = { speed = 1 },
          pivot = { 0, 1, 0 },
          yaw = { speed = 2 },
        },
        pose = { pitch = 0, yaw = 0 },
      },
      witness = { delay = 0.6, pitch = 0.1, speed = 150, time = 2, yaw = 1 },
    }
  end)

  it("the least speed is found through hundreds of turns of spin", function()
    answers {
      dimensions = 2,
      keys = { engine = "love", gravity = { 0.009, 0 }, magnus = -3.7, step = 0.011 },
      options = { least_speed = true },
      witness = { direction = { 0.97, -0.26 }, speed = 0.056, time = 0.33 },
    }
  end)

  it("max_speed holds for the velocity between two moves", function()
    local engine = { order = { "damp", "move", "accelerate" }, damping = "exp" }
    local keys = { engine = engine, step = 0.25, gravity = { 0, -10 }, damping = 1, max_speed = 7 }
    local function top_speed(time)
      local _, velocity = stepper.fly(keys, { 0, 0 }, { 1, 0 }, time)
      return velocity:length()
    end
    assert(top_speed(1) > 7 and top_speed(1.1) < 7, "the case is not what it is meant to be")
    local target = stepper.fly(keys, { 0, 0 }, { 1, 0 }, 1.1):plain(2)
    local _, reason = ls.projectile(keys):aim({ 0, 0 }, target, { time = 1.1 })
    assert.equal("too_fast", reason)
  end)
end)

describe("a turret's pivot", function()
  it(
    "makes a refusal name the joint, where only a barrel turned over the top is in range",
    function()
      local bullet, target = ls.projectile { speed = 10, lifetime = 1 }, { 0, 0, 11.5 }
      local keys = { pivot = { 0, 0, -2 }, muzzle = { 0, 0, 0 } }
      assert.equal("joint_limit", select(2, ls.turret(keys):aim(bullet, target)))
      keys.pitch = { min = -math.pi, max = math.pi }
      assert.near(0.95, ls.turret(keys):aim(bullet, target).time, 1e-9)
    end
  )

  it("is where a 2D barrel starts", function()
    local turret, bullet =
      ls.turret { pivot = { 0, 4 }, muzzle = { 4, 0 } }, ls.projectile { speed = 10 }
    local beside, across = ls.surface.box({ 1, 1 }, { 3, 3 }), ls.surface.box({ 1, 3 }, { 3, 5 })
    assert.near(1, turret:aim(bullet, { 14, 4 }, { avoid = beside }).time, 1e-9)
    assert.equal("blocked", select(2, turret:aim(bullet, { 14, 4 }, { avoid = across })))
  end)
end)

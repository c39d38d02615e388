-- Launches that are possible only for a moment. Each is built from a shot that is known to hit.
local answers = require("spec.support.known_hit").answers

describe("a slewing turret", function()
  it("takes the first of several moments at which a zigzag dips into its reach", function()
    answers {
      dimensions = 2,
      keys = {
        damping = 0.02323,
        engine = "jolt",
        gravity = { 0, 0.07475 },
        lifetime = 3.307,
        speed = 0.09286,
        step = 0.03165,
      },
      options = { arc = "low", delay = 1.316, slew = true },
      target = {
        keys = {
          loop = true,
          points = {
            { 0, 0 },
            { -0.0009621, 0.000159 },
            { -0.005357, 0.0004373 },
            { -0.007953, 0.003576 },
            { -0.006705, 0.003479 },
            { -0.006875, 0.00104 },
            { -0.008143, 0.0007524 },
            { -0.01086, 0.007291 },
            { -0.01215, 0.004621 },
            { -0.006806, -0.004583 },
          },
          speed = 0.06482,
        },
        kind = "path",
      },
      turret = {
        base = { rotation = -1.475, velocity = { 0.002549, -0.003546 } },
        keys = { muzzle = { 2.688e-05, -0.0002168 }, yaw = { speed = 0.3514 } },
        pose = { yaw = 2.608 },
      },
      witness = { delay = 5.578, speed = 0.09286, time = 1.814, yaw = -1.716 },
    }
  end)

  it("is ready just as the target turns a corner", function()
    answers {
      dimensions = 2,
      keys = {
        damping = 0.009479,
        engine = "bullet",
        quadratic_drag = 3.963e-06,
        speed = 27800,
        step = 0.1455,
        wind = { 1559, -2859 },
      },
      options = { arc = "low", slew = true },
      target = {
        keys = {
          distance = 2111,
          loop = true,
          points = {
            { 0, 0 },
            { -1178, 2776 },
            { -3516, 932.5 },
            { -3482, 630.1 },
            { -1642, -966.2 },
            { -1362, -3242 },
            { 215.5, -1080 },
            { -1355, -1515 },
            { -2774, -2207 },
            { -900.5, -1973 },
          },
          speed = 24930,
        },
        kind = "path",
      },
      turret = {
        base = { rotation = -1.968, spin = -0.2914, velocity = { -4012, 894.1 } },
        keys = { muzzle = { 551.1, 206.5 }, pivot = { -141.9, -82.48 }, yaw = { speed = 2.384 } },
        pose = { yaw = 0.5105 },
      },
      witness = { delay = 0.04841, speed = 27800, time = 0.1091, yaw = 0.6259 },
    }
  end)

  it("meets an elevation as its muzzle sweeps through the target", function()
    answers {
      dimensions = 3,
      keys = { gravity = { 0, -1441, 0 }, lifetime = 0.0537, speed = 126 },
      mode = "elevation",
      options = { resolution = 0.01054, slew = true },
      target = {
        keys = {
          rate = 13.73,
          sway = { -7.473, 3.11, -9.628 },
          velocity = { -123.4, 14.9, 52.66 },
        },
        kind = "weaving",
      },
      turret = {
        base = { rotation = { w = 0.2745, x = -0.6083, y = 0.7155, z = 0.2065 } },
        keys = {
          forward = { 0.725250338, -0.224645841, -0.650804266 },
          muzzle = { -2.182, -2.304, 3.05 },
          pitch = { max = 1.152, min = 0.3226, speed = 11.66 },
          up = { -0.447007859, 0.565295471, -0.693271235 },
          yaw = { speed = 23.46 },
        },
        pose = { pitch = 1.044, yaw = 0.9335 },
      },
      witness = { delay = 0.05101, pitch = 1.095, speed = 117.5, time = 0.02872, yaw = 2.13 },
    }
  end)

  it("catches a target that flashes past", function()
    answers {
      dimensions = 3,
      keys = {
        engine = "physx",
        lifetime = 0.09419,
        quadratic_drag = 0.0004581,
        speed = 5268,
        step = 0.02486,
        wind = { -4974, -2186, -829.5 },
      },
      options = { arc = "high", delay = 0.1796, slew = true },
      target = {
        keys = { acceleration = { 474.4, -1531, -558.1 }, velocity = { 735.5, -3999, 5265 } },
        kind = "accelerating",
      },
      turret = {
        base = { rotation = { w = 0.9932, x = -0.07605, y = -0.06988, z = 0.05299 } },
        keys = {
          muzzle = { -2.555, -0.8875, -5.583 },
          pitch = { speed = 0.4019 },
          yaw = { max = 4.127, min = -1.413, speed = 3.707 },
        },
        pose = { pitch = 0.8113, yaw = -0.1382 },
      },
      witness = { delay = 5.409, pitch = -1.362, speed = 5268, time = 0.0475, yaw = 3.775 },
    }
  end)

  it("fires a short fast shot when it is never ready for the slowest", function()
    answers {
      dimensions = 3,
      keys = { gravity = { 0.5836, -0.487, -0.4306 }, speed = 30.71 },
      options = { least_speed = true, slew = true },
      target = {
        keys = { acceleration = { -1.462, -1.594, 1.668 }, velocity = { 16.95, 12.29, -5.403 } },
        kind = "accelerating",
      },
      turret = {
        base = { rotation = { w = 0.5731, x = 0.2107, y = -0.535, z = 0.584 } },
        keys = {
          muzzle = { 0.2131, -0.0109, 0.04242 },
          pitch = { max = 0.7884, min = 0.1787, speed = 0.297 },
          yaw = { max = -0.1921, min = -4.828, speed = 2.238 },
        },
        pose = { pitch = 0.3523, yaw = -3.831 },
      },
      witness = { delay = 0.3355, pitch = 0.3933, speed = 27.1, time = 0.09906, yaw = -4.582 },
    }
  end)

  it("is ready just as the target comes into range, and then late again", function()
    answers {
      dimensions = 3,
      keys = {
        damping = 0.0001228,
        lifetime = 5.123,
        quadratic_drag = 0.1186,
        speed = 14.83,
        wind = { -5.711, -3.198, -7.132 },
      },
      obstacle = { max = { -12.62, 6.632, 1.711 }, min = { -18.11, -3.103, -1.416 } },
      options = { arc = "low", clearance = 0.5545, slew = true },
      turret = {
        base = {
          rotation = { w = 0.3968, x = -0.524, y = 0.4655, z = 0.5927 },
          velocity = {
            -7.666,
            1.279,
            9.183,
          },
        },
        keys = {
          muzzle = { 0.1475, 0.3586, -0.06509 },
          pitch = { max = 0.8196, min = -0.01706, speed = 1.601 },
          pivot = { 0.3333, 0.3825, 0.5846 },
          yaw = { max = 0.7532, min = -0.1892, speed = 1.994 },
        },
        pose = { pitch = 0.03774, yaw = 0.08337 },
      },
      witness = { delay = 0.4499, pitch = 0.7577, speed = 14.83, time = 3.141, yaw = -0.1024 },
    }
  end)

  it("follows a hit that swings from one limit to another", function()
    answers {
      dimensions = 3,
      keys = {
        damping = 0.02029,
        engine = "box2d3",
        gravity = { 0.08797, -0.1238, 0.05527 },
        inherit = 0,
        lifetime = 0.2224,
        speed = 2.576,
        step = 0.229,
      },
      mode = "ground_speed",
      options = { slew = true },
      target = {
        keys = {
          rate = 0.6166,
          sway = { 3.435, -0.4908, 0.09711 },
          velocity = {
            0.2165,
            0.2566,
            0.1792,
          },
        },
        kind = "weaving",
      },
      turret = {
        base = {
          rotation = { w = 0.9385, x = 0.08979, y = -0.2832, z = -0.1757 },
          velocity = { -0.1959, 0.1012, 0.1387 },
        },
        keys = {
          muzzle = { -0.005792, 0.001345, 0.006192 },
          pitch = { max = 2.301, min = 0.1597, speed = 0.2639 },
          pivot = { 0.01685, -0.01137, 0.002288 },
          yaw = { max = 0.1362, min = -3.605, speed = 1.098 },
        },
        pose = { pitch = 1.741, yaw = 0.09924 },
      },
      witness = { delay = 0.777, pitch = 1.945, speed = 1.802, time = 0.1095, yaw = -0.7533 },
    }
  end)
end)

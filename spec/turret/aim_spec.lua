local Rig = require "spec.support.rig"
local Scene = require "spec.support.scene"
local effort = require "spec.support.effort"
local expect = require "spec.support.expect"
local ls = require "leadshot"

local near, refuses, hits, with = expect.near, expect.refuses, expect.hits, Scene.with
local PI, rad = math.pi, math.rad

-- A target at 20 on level ground takes 15 or 75 degrees.
local KEYS = { speed = 20, gravity = { 0, -10, 0 } }
local ball, bullet = ls.projectile(KEYS), ls.projectile { speed = 10 }

local function mount(joints)
  return ls.turret(with(joints, { muzzle = { 0, 0, 0 } }))
end

describe("turret:aim", function()
  it("fires from the muzzle, at the solved pose", function()
    local shot = ls.turret({ muzzle = { 1, 3 } }):aim(bullet, { 6, 0 })
    near(shot.yaw, -PI / 6)
    near(shot.origin, ls.vec2(1, 3):rotated(-PI / 6))
    near(shot.time, (math.sqrt(27) - 1) / 10)
  end)

  it("gives way from a forbidden low arc to the high one, else refuses", function()
    local mortar = mount { pitch = { min = rad(30), max = rad(80) } }
    near(mortar:aim(ball, { 20, 0, 0 }).pitch, rad(75))
    refuses("joint_limit", mortar:aim(ball, { 20, 0, 0 }, { arc = "low" }))
    refuses("joint_limit", mortar:aim(ball, { 2, 0, 0 }))
    refuses("out_of_range", mortar:aim(ball, { 41, 0, 0 }))
  end)

  it("answers inside limits that span pi", function()
    local stern = mount { yaw = { min = 2, max = 4 } }
    near(stern:aim(ball, { -10, 0, -10 }).yaw, 1.25 * PI)
    refuses("joint_limit", stern:aim(ball, { 0, 0, 20 }))
  end)

  it("gives pi, not -pi, on the seam", function()
    for _, side in ipairs { 0, -1 / math.huge, -1e-300 } do
      assert.equal(PI, mount({}):aim(ball, { side, 0, -20 }).yaw)
      assert.equal(PI, ls.turret({ muzzle = { 1, 0 } }):aim(bullet, { -20, side }).yaw)
    end
  end)

  it("hits exactly at a limit, and with a joint that cannot move", function()
    near(mount({ yaw = { min = 0, max = PI / 4 } }):aim(ball, { 10, 0, 10 }).yaw, PI / 4)
    local level = mount { pitch = { min = 0, max = 0 } }
    assert.equal(0, level:aim(bullet, { 3, 0, 4 }).pitch)
    near(mount({ pitch = { min = rad(15), max = rad(15) } }):aim(ball, { 0, 0, 20 }).pitch, rad(15))
  end)

  it("finds the one speed for a mortar of fixed elevation", function()
    local mortar = mount { pitch = { min = rad(75), max = rad(75) } }
    for _, option in ipairs { "least_speed", "vary_speed" } do
      near(mortar:aim(ball, { 0, 0, 20 }, { [option] = true, speed = 50 }).speed, 20, 1e-6)
    end
  end)

  it("slows a shot until the barrel can lie flat enough, or stand steep enough", function()
    local howitzer = mount { pitch = { min = rad(15), max = rad(30) } }
    near(howitzer:aim(ball, { 0, 0, 20 }, { vary_speed = true, speed = 50 }).speed, 20, 1e-6)
    near(howitzer:aim(ball, { 0, 0, 20 }, { least_speed = true }).pitch, rad(30), 1e-6)
  end)

  it("goes over the top when that is the shorter turn, or the only way", function()
    local flak = mount { pitch = { min = 0, max = PI } }
    local behind = { 0, 30, -10 }
    flak:set_angles(0, 1.5)
    local shot = flak:aim(bullet, behind)
    near(shot.yaw, 0)
    near(shot.pitch, PI - math.atan(3))
    flak:set_angles(3, 1.5)
    shot = flak:aim(bullet, behind)
    near(shot.yaw, PI)
    near(shot.pitch, math.atan(3))
    local fixed = mount { yaw = { min = -0.1, max = 0.1 }, pitch = { min = 0, max = PI } }
    near(fixed:aim(ball, { 0, 0, -20 }).pitch, rad(165))
  end)

  it("keeps the yaw for a target straight overhead", function()
    for _, keys in ipairs {
      KEYS,
      with(KEYS, { damping = 0.1 }),
      with(KEYS, { quadratic_drag = 0.01 }),
    } do
      local turret = ls.turret { muzzle = { 0, 0, 2 }, yaw = { min = 0.5, max = 2 } }
      turret:set_angles(1.25, 0)
      local shot = hits(keys, { 0, 12, 0 }, turret:aim(ls.projectile(keys), { 0, 12, 0 }))
      near(shot.yaw, 1.25)
      near(shot.pitch, PI / 2, 1e-6)
    end
  end)

  it("follows a target smoothly right up to the end of a long barrel", function()
    for _, keys in ipairs { KEYS, with(KEYS, { quadratic_drag = 0.02 }) } do
      local turret, previous = ls.turret { pivot = { 0, 1, 0.5 }, muzzle = { 0.5, 0.3, 8 } }, nil
      for power = effort.either(0, -21), -24, -1 do
        local target = { 0, 1, 0.5 + 8.021 + 1.5 ^ power }
        local shot = hits(keys, target, turret:aim(ls.projectile(keys), target))
        near(shot.pitch, previous or shot.pitch, 0.005)
        previous = shot.pitch
      end
    end
  end)

  it("says too_close for a target that the barrel reaches past", function()
    refuses("too_close", ls.turret({ muzzle = { 8, 0 } }):aim(bullet, { 5, 0 }))
    refuses("too_close", ls.turret({ muzzle = { 0, 3 } }):aim(bullet, { 2, 0 }))
    refuses("too_close", ls.turret({ muzzle = { 1, 0, 1 } }):aim(bullet, { 0, 50, 0 }))
    refuses(
      "too_close",
      ls.turret({ muzzle = { 8, 0 } }):aim(bullet:with { quadratic_drag = 0.1 }, { 5, 0 })
    )
    refuses("too_close", mount({}):aim(ball, { 0, 0, 0 }))
  end)

  it("lobs onto a target inside the barrel's length, or waits for it to walk out", function()
    local shot = hits(KEYS, { 0, 0, 5 }, ls.turret({ muzzle = { 0, 0, 8 } }):aim(ball, { 0, 0, 5 }))
    assert.is_true(shot.pitch > 1.4)
    near(ls.turret({ muzzle = { 8, 0 } }):aim(bullet, { x = 5, y = 0, vx = 13, vy = 0 }).time, 1)
  end)

  it("aims a beam as point_at does", function()
    local turret = ls.turret { pivot = { 0.2, 1, 0.4 }, muzzle = { 0.5, 0.3, 2 } }
    local shot = turret:aim(
      ls.projectile { speed = math.huge },
      { position = { 7, 3, -4 }, velocity = { 9, 9, 9 } }
    )
    local muzzle, direction = Rig.new({ pivot = { 0.2, 1, 0.4 }, muzzle = { 0.5, 0.3, 2 } })
      :muzzle(shot.yaw, shot.pitch)
    near(muzzle + direction * muzzle:distance { 7, 3, -4 }, { 7, 3, -4 })
    near(shot.velocity, direction)
    assert.equal(0, shot.time)
  end)

  it("adds the muzzle's own velocity on a spinning base", function()
    -- At yaw 0 the muzzle moves at (0, 6), so the shot leaves at (10, 6).
    local shot = ls.turret({ muzzle = { 2, 0 } })
      :place({ 0, 0 }, 0, { 0, 0 }, 3)
      :aim(bullet, { 22, 12 })
    near(shot.yaw, 0)
    near(shot.velocity, { 10, 6 })
  end)

  it("moves and turns the base during a delay", function()
    local turret = ls.turret({ muzzle = { 0, 0 } }):place({ 0, 0 }, 0, { 3, 0 }, 0.25)
    local shot = turret:aim(bullet, { 46, 0 }, { delay = 2 })
    near(shot.origin, { 6, 0 })
    near(shot.yaw, -0.5)
    near(shot.time, 40 / 13)
  end)

  it("names the hit that got furthest", function()
    -- The low arc is under the barrel's limit, and the high one meets the roof or the speed cap.
    local mortar, roof =
      mount { pitch = { min = rad(30) } }, ls.surface.plane({ 0, 9, 0 }, { 0, -1, 0 })
    local capped, below = ball:with { max_speed = 21 }, { 0, -5, 20 }
    refuses("blocked", mortar:aim(ball, below, { avoid = roof }))
    refuses("too_fast", mortar:aim(capped, below))
    refuses("too_fast", mortar:aim(capped, below, { avoid = roof }))
    refuses("joint_limit", mortar:aim(capped, below, { avoid = roof, arc = "low" }))
  end)

  it("makes its best effort at the limit", function()
    local turret = ls.turret { muzzle = { 1, 0 }, yaw = { min = -1, max = PI / 3 } }
    local shot, reason, try = turret:aim(bullet, { 0, 20 }, { best_effort = true })
    refuses("joint_limit", shot, reason)
    near(try.yaw, PI / 3)
    near(try.miss, 10, 1e-7)
  end)
end)

describe("slew", function()
  local SLEW = { slew = true }

  it("waits for the slower joint", function()
    local turret = mount { yaw = { speed = 2 }, pitch = { speed = 0.5 } }
    near(turret:aim(ball, { 20, 0, 0 }, SLEW).delay, PI / 4)
    near(turret:aim(ball, { 20, 0, 0 }, { slew = true, arc = "high" }).delay, rad(150))
  end)

  it("does not wait when the joints are instant, or already there", function()
    assert.equal(0, mount({}):aim(ball, { 20, 0, 0 }, SLEW).delay)
    assert.equal(
      0,
      ls.turret({ muzzle = { 1, 0 }, yaw = { speed = 1 } }):aim(bullet, { 9, 0 }, SLEW).delay
    )
  end)

  it("takes a delay as the least one", function()
    local turret = ls.turret { muzzle = { 1, 0 }, yaw = { speed = 1 } }
    near(turret:aim(bullet, { 0, 9 }, { slew = true, delay = 1 }).delay, PI / 2)
    near(turret:aim(bullet, { 0, 9 }, { slew = true, delay = 50 }).delay, 50)
  end)

  it("takes the high arc when the barrel is nearer to it", function()
    local turret = mount { pitch = { speed = 1 } }
    turret:set_angles(0, rad(70))
    near(turret:aim(ball, { 0, 0, 20 }, SLEW).delay, rad(5))
  end)

  it("counts the long way round a stop", function()
    local turret = ls.turret { muzzle = { 1, 0 }, yaw = { min = -3, max = 3, speed = 2 } }
    turret:set_angles(2.5)
    near(turret:aim(bullet, ls.vec2.from_angle(-2.5) * 9, SLEW).delay, 2.5)
  end)

  it("chases a circling target, or turns back to meet one that is too quick", function()
    local laser, turret =
      ls.projectile { speed = math.huge }, ls.turret { muzzle = { 1, 0 }, yaw = { speed = 1 } }
    local function circling(rate)
      return ls.motion.turning { position = { 0, 10 }, velocity = { -10 * rate, 0 }, rate = rate }
    end
    near(turret:aim(laser, circling(0.25), SLEW).delay, PI / 2 / 0.75, 1e-7)
    near(turret:aim(laser, circling(5), SLEW).delay, 1.5 * PI / 6, 1e-7)
  end)

  it("gives a shot that turn reaches in its delay, and no sooner", function()
    local turret =
      ls.turret { muzzle = { 0.3, 0.2, 2 }, yaw = { speed = 1 }, pitch = { speed = 0.4 } }
    local shot = turret:aim(ball, { position = { 20, 2, -5 }, velocity = { -1, 0, 2 } }, SLEW)
    assert.is_false(turret:turn(shot.delay * (1 - 1e-6), shot.yaw, shot.pitch))
    turret:set_angles(0, 0)
    assert.is_true(turret:turn(shot.delay, shot.yaw, shot.pitch))
  end)

  it("refuses a target that is gone before the barrel comes round", function()
    local turret = ls.turret { muzzle = { 1, 0 }, yaw = { speed = 0.5 } }
    local short, leaving = bullet:with { lifetime = 3 }, { x = -15, y = 0, vx = -4, vy = 0 }
    assert.truthy(turret:aim(short, leaving))
    local shot, reason = turret:aim(short, leaving, SLEW)
    assert.is_nil(shot)
    assert.is_true(reason == "out_of_range" or reason == "joint_limit")
  end)

  it("does not step over joints that are all but there", function()
    local turret =
      ls.turret { muzzle = { 0, 0, 1 }, yaw = { speed = 0.46515 }, pitch = { speed = 0.6124 } }
    turret:set_angles(0.520835, -1.286047)
    local shell = ls.projectile { speed = 150, gravity = { 0, -10, 0 }, lifetime = 2 }
    local foe =
      { position = { 44.1875, -151.1421, -5.42334 }, velocity = { -10.7065, -43.9317, 39.7474 } }
    local soon = turret:aim(shell, foe, { delay = 0.009 })
    assert(turret:aim(shell, foe, { slew = true }).delay <= 0.009)
    assert(turret:turn(0.009, soon.yaw, soon.pitch), "the joints are not there by then")
  end)
end)

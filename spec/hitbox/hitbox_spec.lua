local expect = require "spec.support.expect"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local box, near = ls.surface.box, expect.near
local ORIGIN = { 0, 0 }
local SHELL = { speed = 30, gravity = { 0, -10 } }

describe("hitbox", function()
  local bullet, shell = ls.projectile { speed = 50 }, ls.projectile(SHELL)
  local beam = ls.projectile { speed = math.huge }

  it("takes a radius, a size, a surface or a field's name", function()
    local foe = { x = 100, y = 0, radius = 10, hull = { 8, 30 }, body = box({ -6, -1 }, { 0, 9 }) }
    local times = { [10] = 90, radius = 90, hull = 96, body = 94, [foe.hull] = 96, missing = 100 }
    times[{ foe.body, ls.surface.sphere({ -9, 0 }, 2) }] = 89
    for hitbox, flown in pairs(times) do
      local shot = bullet:aim(ORIGIN, foe, { hitbox = hitbox })
      near(shot.time, flown / 50)
      near(shot.point, { flown, 0 })
    end
    assert.equal(0, bullet:aim(ORIGIN, foe, { hitbox = "missing" }).leeway)
    assert.is_nil(bullet:aim(ORIGIN, foe).leeway)
  end)

  it("is met by the projectile's own ball or box", function()
    near(bullet:with({ radius = 2 }):aim(ORIGIN, { 100, 0 }, { hitbox = { 8, 30 } }).point.x, 94)
    near(bullet:with({ size = { 6, 2 } }):aim(ORIGIN, { 100, 0 }, { hitbox = 5 }).point.x, 92)
    near(bullet:with({ radius = 2 }):aim(ORIGIN, { 100, 0 }, { hitbox = "none" }).point.x, 98)
  end)

  it("finds a hitbox that is not at the position", function()
    local shot = bullet:aim(ORIGIN, { 100, 0 }, { hitbox = ls.surface.sphere({ 0, 20 }, 3) })
    near(shot.direction:angle(), math.atan(0.2), 1e-3)
  end)

  it("goes for the middle of the wider of two parts", function()
    local pole = box({ 50, -1 }, { 50, 2 })
    for _, projectile in ipairs { bullet, beam } do
      local shot = projectile:aim(ORIGIN, { 100, 0 }, { hitbox = 10, avoid = pole })
      near(shot.direction:angle(), -(math.atan(1 / 50) + math.asin(0.1)) / 2, 1e-3)
    end
    local wall = box({ 50, -9 }, { 51, 9 })
    expect.refuses("blocked", bullet:aim(ORIGIN, { 100, 0 }, { hitbox = 10, avoid = wall }))
  end)

  it("looks past tiles that hide the position, but not past a wall of them", function()
    local function wall(tiles)
      return ls.surface.grid { tiles = tiles, columns = 1, size = 4, origin = { 50, -10 } }
    end
    local damped = bullet:with { engine = "love", step = 1 / 60, damping = 0.1, lifetime = 9 }
    for _, projectile in ipairs { bullet, damped } do
      local options = { hitbox = 10, avoid = wall { 1, 1, 1, 0, 1 } }
      local shot = projectile:aim(ORIGIN, { 100, 0 }, options)
      near(math.asin(shot.direction.y), (math.atan(2 / 50) + math.asin(0.1)) / 2, 1e-4)
      options.avoid = wall { 1, 1, 1, 1, 1 }
      expect.refuses("blocked", projectile:aim(ORIGIN, { 100, 0 }, options))
    end
  end)

  it("shoots through a slit in 3D", function()
    local walls = { box({ 50, -9, -9 }, { 50, 9, 2 }), box({ 50, -9, 2.4 }, { 50, 9, 9 }) }
    local shot = bullet:aim({ 0, 0, 0 }, { 100, 0, 0 }, { hitbox = 10, avoid = walls })
    near(shot.direction * (50 / shot.direction.x), { 50, 0, 2.2 }, 0.02)
  end)

  it("needs a clear arc only as far as the contact", function()
    local inside = box({ 57, -3 }, { 63, 3 })
    for _, options in ipairs { {}, { least_speed = true }, { time = 3 }, { apex = 9 } } do
      local open = shell:aim(ORIGIN, { 60, 0 }, options)
      options.hitbox, options.avoid = 5, inside
      near(shell:aim(ORIGIN, { 60, 0 }, options).velocity, open.velocity, 1e-6)
    end
  end)

  it("keeps a free speed's condition when it goes for a part", function()
    local options = { elevation = 0.5, avoid = box({ 50, -9 }, { 51, 5.5 }) }
    expect.refuses("blocked", shell:aim(ORIGIN, { 60, 0 }, options))
    options.hitbox = 4
    local shot = shell:aim(ORIGIN, { 60, 0 }, options)
    near(shot.direction:angle(), 0.5)
    near(stepper.fly(SHELL, ORIGIN, shot.velocity, shot.time):distance { 60, 0 }, 4, 1e-7)
    assert.is_true(stepper.fly(SHELL, ORIGIN, shot.velocity, 51 / shot.velocity.x).y > 5.5)
  end)

  it("reaches a near edge whose centre is out of range", function()
    for _, options in ipairs { {}, { arc = "high" }, { least_speed = true } } do
      options.hitbox = 5
      local shot = shell:aim(ORIGIN, { 94, 0 }, options)
      near(stepper.fly(SHELL, ORIGIN, shot.velocity, shot.time):distance { 94, 0 }, 5, 1e-7)
      expect.refuses("out_of_range", shell:aim(ORIGIN, { 98, 0 }, options))
    end
    near(bullet:with({ lifetime = 2 }):aim(ORIGIN, { 104, 0 }, { hitbox = 5 }).time, 99 / 50, 1e-4)
  end)

  it("reaches a near edge at full speed, when the speed is picked", function()
    for _, keys in ipairs { { lifetime = 2 }, { damping = 0.5 }, { braking = 12.5 } } do
      for _, mode in ipairs { "least_speed", "vary_speed" } do
        local short = bullet:with(keys)
        local shot = assert(short:aim(ORIGIN, { 104, 0 }, { hitbox = 5, [mode] = true }))
        near({ shot.speed, shot.point.x }, { 50, 99 }, 1e-3)
        expect.refuses("out_of_range", short:aim(ORIGIN, { 106, 0 }, { hitbox = 5, [mode] = true }))
      end
    end
    local options = { hitbox = 5, least_speed = true, max_ground_speed = 10 }
    expect.refuses("out_of_range", shell:aim(ORIGIN, { 94, 0 }, options))
  end)

  it("does not follow shots that have stopped short for the rest of their lifetime", function()
    local keys = { speed = 50, braking = 12.5, engine = "love", step = 1 / 20, work_limit = 1e5 }
    local shot = assert(ls.projectile(keys):aim({ 0, 0, 0 }, { 102, 0, 0 }, { hitbox = 5 }))
    near(shot.point, { 97, 0, 0 }, 0.01)
    assert.is_nil(shot.partial)
  end)

  it("has one leeway for a straight shot, with or without something to avoid", function()
    local options = { hitbox = 5, avoid = ls.surface.box({ -9, -9 }, { -8, 9 }) }
    for _, speed in ipairs { 50, math.huge } do
      local leeway = bullet:with({ speed = speed }):aim(ORIGIN, { 100, 0 }, options).leeway
      assert(leeway > 0.8 * math.asin(0.05) and leeway <= math.asin(0.05))
    end
  end)

  it("keeps to the arc that is asked for, and lists both", function()
    local options = { hitbox = 3, avoid = box({ 10, -9 }, { 11, 12 }) }
    local shots = shell:solutions(ORIGIN, { 60, 0 }, { hitbox = 3 })
    assert.equal(2, #shots)
    near(shell:aim(ORIGIN, { 60, 0 }, options).time, shots[2].time)
    options.arc = "low"
    expect.refuses("blocked", shell:aim(ORIGIN, { 60, 0 }, options))
  end)

  it("hits at once from inside", function()
    local shot = bullet:aim(ORIGIN, { 3, 4 }, { hitbox = 5 })
    assert.same({ 0, math.pi }, { shot.time, shot.leeway })
    near(shot.direction, { 0.6, 0.8 })
    shot = ls.turret({ muzzle = { 24, 0 } }):aim(bullet, { 0, 20 }, { hitbox = 16 })
    assert.equal(0, shot.time)
    near(shot.point, { 0, 24 })
    near(bullet:aim(ORIGIN, ORIGIN, { hitbox = 1 }).time, 0)
  end)

  it("takes the part that a turret's joints allow", function()
    local turret = ls.turret { muzzle = { 2, 0 }, yaw = { min = 0.04, max = 1 } }
    local shot = turret:aim(bullet, { 100, 0 }, { hitbox = 10 })
    near(shot.yaw, (0.04 + math.asin(0.1)) / 2, 1e-3)
    expect.refuses("joint_limit", turret:aim(bullet, { 100, 0 }, { hitbox = 3 }))
    local fixed = ls.turret { muzzle = { 2, 0 }, yaw = { min = 0.04, max = 0.04 } }
    near(fixed:aim(bullet, { 100, 0 }, { hitbox = 10 }).yaw, 0.04)
  end)

  it("works with delay, slew and wait", function()
    local foe = { x = 0, y = 100, vx = 0, vy = -10 }
    near(bullet:aim(ORIGIN, foe, { hitbox = 10, delay = 3 }).time, 1)
    local turret = ls.turret { muzzle = { 2, 0 }, yaw = { speed = math.pi / 2 } }
    local shot = turret:aim(bullet, foe, { hitbox = 10, slew = true })
    near(shot.delay, 1)
    near(shot.time, 78 / 60)
    shot = bullet:with({ lifetime = 1 }):aim(ORIGIN, foe, { hitbox = 10, wait = 9 })
    near(shot.delay, 3, 1e-3)
  end)

  it("measures a best effort's miss from the hitbox", function()
    local short = bullet:with { lifetime = 1 }
    local _, _, effort = short:aim(ORIGIN, { 100, 0 }, { hitbox = 10, best_effort = true })
    near(effort.miss, 40, 1e-6)
  end)

  it("stops within the work limit", function()
    local options = { hitbox = 10, avoid = box({ 50, -9 }, { 51, 9 }) }
    local hurried = bullet:with { work_limit = 2 }
    expect.refuses("no_convergence", hurried:aim(ORIGIN, { 100, 0 }, options))
  end)

  it("names a hitbox that is no size", function()
    local plane = ls.surface.plane(ORIGIN, { 0, 1 })
    for _, bad in ipairs { -1, 0 / 0, true, print, {}, { 1, -2 }, { 1, 2, 3 }, plane } do
      expect.raises("hitbox", function()
        bullet:aim(ORIGIN, { 9, 0 }, { hitbox = bad })
      end)
      expect.raises("targets[2].hull", function()
        bullet:soonest({ ORIGIN }, { { 9, 0 }, { 9, 0, hull = bad } }, { hitbox = "hull" })
      end)
    end
  end)

  it("names the target and field of a wrong surface", function()
    local solid, endless = box({ 0, 0, 0 }, { 1, 1, 1 }), {}
    endless[1] = endless
    for words, bad in pairs {
      ["targets[3].hull[2] must be"] = { box(ORIGIN, { 1, 1 }), "wall" },
      ["targets[3].hull has lists nested"] = endless,
      ["targets[3].hull has a z"] = solid,
      ["targets[3].hull[1] has a z"] = { solid },
    } do
      expect.raises(words, function()
        bullet:soonest(ORIGIN, { { 9, 0 }, { 9, 0 }, { 9, 0, hull = bad } }, { hitbox = "hull" })
      end)
    end
  end)
end)

describe("a barrel", function()
  local wall = box({ 10, -500 }, { 26, 500 })

  it("cannot reach into a wall, or through it", function()
    for _, speed in ipairs { 300, math.huge } do
      local bullet = ls.projectile { speed = speed }
      for _, length in ipairs { 20, 30 } do
        local turret = ls.turret { muzzle = { length, 0 } }
        expect.refuses("blocked", turret:aim(bullet, { 200, 0 }, { avoid = wall }))
        expect.refuses("blocked", turret:aim(bullet, { 32, 0 }, { avoid = wall, hitbox = 4 }))
        assert(turret:aim(bullet, { -200, 0 }, { avoid = wall }))
      end
    end
  end)

  it("may come out of one, and starts at the pivot", function()
    local bullet = ls.projectile { speed = 300 }
    assert(
      ls.turret({ muzzle = { 20, 0 } }):place({ 18, 0 }):aim(bullet, { 200, 0 }, { avoid = wall })
    )
    local tower = ls.turret { pivot = { 0, 5, 0 }, muzzle = { 0, 0, 4 } }
    assert(tower:aim(bullet, { 0, 5, 90 }, { avoid = box({ -9, 0, 1 }, { 9, 4, 2 }) }))
    local higher = { avoid = box({ -9, 0, 1 }, { 9, 6, 2 }) }
    expect.refuses("blocked", tower:aim(bullet, { 0, 5, 90 }, higher))
  end)
end)

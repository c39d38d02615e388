-- Bank shots with known answers.
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local fixtures = require "spec.flight.fixtures"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local near, surface, rad = expect.near, ls.surface, math.rad
local bullet = ls.projectile { speed = 100 }
local screen, ceiling = surface.box({ 45, -100 }, { 55, 20 }), surface.plane({ 0, 50 }, { 0, -1 })
local room = { screen, ceiling }
local from, goal = { 0, 0 }, { 100, 0 }

local function bank(keys)
  keys = keys or {}
  keys.surface = keys.surface or room
  return keys
end

local FORCES = [[gravity damping quadratic_drag engine step thrust burn thrust_along braking
  speed_clamp fall_gravity force]]

--- The stepper's keys for a leg that starts `since` the launch, from which motors and forces count.
local function leg_keys(projectile, since)
  local keys = {}
  for name in FORCES:gmatch("%S+") do
    keys[name] = projectile[name] ~= ls.projectile({})[name] and projectile[name] or nil
  end
  keys.burn = keys.burn and keys.burn - since
  keys.force = keys.force
    and function(position, velocity, time)
      return projectile.force(position, velocity, since + time)
    end
  return keys
end

--- The stepper takes the shot to its point. Only the times and normals of its bounces are the
--- library's, and a flight with the bank's keys must agree.
local function lands(projectile, keys, shot, reason)
  assert(shot, reason)
  local bounce =
    { surface = keys.surface, restitution = keys.restitution, friction = keys.friction }
  local flight, tolerance = projectile:flight(shot, bounce), 1e-6 * shot.speed * shot.time
  near(flight:at(shot.time), shot.point, tolerance)
  local contacts = flight:bounces()
  assert(contacts[shot.bounces].time < shot.time)
  assert(not contacts[shot.bounces + 1] or contacts[shot.bounces + 1].time >= shot.time * 0.999999)

  local position, velocity, since = shot.origin, shot.velocity, 0
  for leg = 1, shot.bounces + 1 do
    local contact = leg <= shot.bounces and contacts[leg] or shot
    position, velocity = stepper.fly(
      leg_keys(projectile, since),
      position,
      velocity,
      contact.time - since,
      shot.direction
    )
    near(position, contact.point, tolerance)
    velocity, since = geometry.rebound(keys, velocity, Vector.of(contact.normal)), contact.time
  end
  return shot
end

describe("bank", function()
  it("goes round a screen by the ceiling", function()
    local shot = bullet:aim(from, goal, { bank = bank() })
    near(shot.direction:angle(), rad(45))
    near(shot.time, math.sqrt(2))
    assert.equal(1, shot.bounces)
  end)

  it("takes the direct shot where there is one, and counts bounces only if asked", function()
    assert.equal(0, bullet:aim(from, { 30, 0 }, { bank = bank() }).bounces)
    assert.is_nil(bullet:aim(from, { 30, 0 }).bounces)
  end)

  it("is blocked after its most bounces", function()
    expect.refuses("blocked", bullet:aim(from, goal, { bank = bank { most = 0 } }))
    expect.refuses("blocked", bullet:aim(from, goal, { bank = bank { restitution = 0 } }))
    expect.refuses("blocked", bullet:with({ lifetime = 1.4 }):aim(from, goal, { bank = bank() }))
  end)

  it("lists every route, earliest first", function()
    local corridor = { ceiling, surface.plane({ 0, -10 }, { 0, 1 }) }
    local shots = bullet:solutions(from, goal, { bank = { surface = corridor, most = 2 } })
    assert.equal(5, #shots)
    for i, rise in ipairs { 0, 20, 100, 120, 120 } do
      near(shots[i].time, math.sqrt(100 ^ 2 + rise ^ 2) / 100)
    end
  end)

  it("allows for restitution and friction", function()
    local shot = bullet:aim(from, goal, { bank = bank { restitution = 0.5 } })
    near(shot.direction:angle(), math.atan(1.5))
    local rough = bank { restitution = 0.8, friction = 0.2 }
    near(lands(bullet, rough, bullet:aim(from, goal, { bank = rough })).point, goal)
  end)

  it("finds the earlier of two close hits, where friction just ends a rebound's slip", function()
    local slow, start, time =
      ls.projectile { speed = 10, lifetime = 3 }, { 3.76205, 10.67339 }, 1.07653
    local walls = { surface.plane({ 0, 11 }, { 0, -1 }), surface.plane({ 1, 0 }, { 1, 0 }) }
    local launch, drift =
      ls.vec2(-math.sqrt(100 - 2.62754 ^ 2), 2.62754), ls.vec2(-2.36814, -8.12472)
    local point = slow:flight(start, launch, { surface = walls, friction = 0.15 }):at(time)
    local rough = { surface = walls, friction = 0.15, most = 2 }
    local target = { position = point - drift * time, velocity = drift }
    assert(lands(slow, rough, slow:aim(start, target, { bank = rough })).time <= time + 1e-7)
  end)

  describe("meets a fast target that comes out from behind the wall", function()
    local slow, floor =
      ls.projectile { speed = 10, lifetime = 3 }, surface.plane({ 0, 0 }, { 0, 1 })

    --- The shot from `height`, at `angle` off the normal, meets `target_via(point)` at `time`.
    local function meets(keys, height, angle, time, target_via)
      local start, launch = { 0, height }, ls.vec2(math.sin(angle), -math.cos(angle)) * 10
      local target = target_via(slow:flight(start, launch, keys):at(time))
      assert(lands(slow, keys, slow:aim(start, target, { bank = keys })).time <= time + 1e-7)
    end

    it("as it crosses the narrow band of shots that friction sends square off it", function()
      local drift = ls.vec2(-3.5, 11.6)
      meets({ surface = floor, friction = 0.15 }, 4, 0.3, 1.3, function(point)
        return { position = point - drift * 1.3, velocity = drift }
      end)
    end)

    it("long after its image was first met", function()
      local keys = { position = { 0, 0 }, velocity = { 11.3, 11.8 }, rate = 5.3 }
      meets({ surface = floor }, 2.9, -0.6, 0.4, function(point)
        keys.position = point - ls.motion.turning(keys):at(0.4)
        return ls.motion.turning(keys)
      end)
    end)
  end)

  it("turns a ball short of the wall", function()
    local shot = bullet:with({ radius = 10 }):aim(
      from,
      goal,
      { bank = bank { surface = ceiling }, avoid = surface.box({ 49, -9 }, { 51, 9 }) }
    )
    near(shot.direction:angle(), math.atan(0.8))
  end)

  it("does not fire a ball through a wall that it starts partly inside", function()
    local wall = bank { surface = surface.box({ 1, -900 }, { 2, 900 }) }
    expect.refuses("blocked", bullet:with({ radius = 3 }):aim(from, goal, { bank = wall }))
    assert(bullet:with({ radius = 3 }):aim(from, { -50, 0 }, { bank = wall }))
  end)

  it("keeps every leg clear of avoid", function()
    for _, x in ipairs { 25, 75 } do
      local post = surface.sphere({ x, 28 }, 1)
      assert(bullet:aim(from, goal, { bank = bank(), avoid = post }))
      expect.refuses(
        "blocked",
        bullet:aim(from, goal, { bank = bank(), avoid = post, clearance = 2 })
      )
    end
    assert.equal(1, bullet:aim(from, goal, { bank = bank(), avoid = room, clearance = 2 }).bounces)
  end)

  it("leads any kind of target", function()
    local walker = { x = 100, y = 0, vx = 0, vy = -20 }
    local expected = bullet:aim(from, { x = 100, y = 100, vx = 0, vy = 20 })
    local path = ls.motion.path { points = { goal, { 100, -900 } }, speed = 20 }
    local function moving(t)
      return { 100, -20 * t }
    end
    for _, target in ipairs { walker, path, moving, ls.projectile({}):flight(goal, { 0, -20 }) } do
      near(bullet:aim(from, target, { bank = bank() }).velocity, expected.velocity, 1e-6)
    end
  end)

  it("sends a beam the shortest way", function()
    local shot = ls.projectile({ speed = math.huge }):aim(from, goal, { bank = bank(), hitbox = 5 })
    near(shot.velocity, { math.sqrt(0.5), math.sqrt(0.5) })
    assert.same({ 0, 1, math.huge }, { shot.time, shot.bounces, shot.speed })
    near(shot.leeway, math.asin(5 / math.sqrt(2e4)), 2e-3)
  end)

  it("comes off a sphere, and off what only a casting function knows", function()
    local bumper = bank { surface = { screen, surface.sphere({ 50, 60 }, 10) } }
    near(bullet:aim(from, goal, { bank = bumper }).direction:angle(), rad(45), 1e-8)
    local told
    local function floor(a, b, radius, shooter, target)
      told = { shooter, target }
      return fixtures.cast_floor(a, b, radius)
    end
    local high, far = { 0, 50 }, { 100, 50 }
    local shot =
      bullet:aim(high, far, { bank = { surface = floor }, avoid = surface.sphere({ 50, 50 }, 5) })
    near(shot.direction:angle(), rad(-45), 1e-8)
    assert(told[1] == high and told[2] == far)
  end)

  describe("with a hitbox", function()
    it("ends at the first contact, with a leeway", function()
      local shot = bullet:aim(from, goal, { bank = bank(), hitbox = 5 })
      near(shot.time, math.sqrt(2) - 0.05)
      local angle = math.asin(5 / math.sqrt(2e4))
      assert(shot.leeway <= angle and shot.leeway >= 0.8 * angle)
    end)

    it("goes for the part that a short mirror shows", function()
      local short = bank { surface = { screen, surface.segment({ 51, 50 }, { 70, 50 }) } }
      expect.refuses("blocked", bullet:aim(from, goal, { bank = short }))
      local shot = lands(bullet, short, bullet:aim(from, goal, { bank = short, hitbox = 5 }))
      local edges = math.atan(50 / 51) + rad(45) - math.asin(5 / math.sqrt(2e4))
      near(shot.direction:angle(), edges / 2, 2e-3)
    end)
  end)

  describe("with a lob", function()
    local grenade = ls.projectile { speed = 40, gravity = { 0, -10 } }
    local roof, back_wall = surface.box({ 20, 3 }, { 52, 3 }), surface.box({ 60, 0 }, { 61, 80 })
    local bunker = { roof, surface.box({ 20, 0 }, { 20, 3 }), back_wall }

    it("comes off a back wall, on the arc that is asked for", function()
      local level = { surface.box({ 20, 0 }, { 20, 2 }), back_wall }
      for _, arc in ipairs { "low", "high" } do
        local mirrored = grenade:aim(from, { 70, 0 }, { arc = arc })
        local shots = grenade:solutions(from, { 50, 0 }, { bank = { surface = level }, arc = arc })
        local banked = shots[#shots].bounces == 1 and shots[#shots] or shots[1]
        near(banked.velocity, mirrored.velocity, 1e-6)
      end
    end)

    for name, keys in pairs(fixtures.PHYSICS) do
      it("gets into a bunker: " .. name .. " #slow", function()
        local projectile = grenade:with(keys)
        local over = projectile:aim(from, { 71, 1 }, { elevation = rad(25), speed = 99 })
        projectile = projectile:with { speed = over.speed }
        local walls = { surface = bunker, restitution = 0.8, friction = 0.05 }
        lands(projectile, walls, projectile:aim(from, { 51, 1 }, { bank = walls }))
      end)
    end

    it("keeps a fixed elevation or ground speed", function()
      local walls = { surface = bunker }
      for key, value in pairs { elevation = rad(25), ground_speed = 25 } do
        local shot =
          lands(grenade, walls, grenade:aim(from, { 51, 0 }, { bank = walls, [key] = value }))
        near(shot.velocity, grenade:aim(from, { 69, 0 }, { [key] = value }).velocity, 1e-6)
      end
    end)

    it("finds a backboard in 3D", function()
      local ball = ls.projectile { speed = 10, gravity = { 0, -9.8, 0 } }
      local board = { surface = surface.box({ 7, 3, 1.6 }, { 7.1, 3.9, 2.4 }), restitution = 0.7 }
      local shots = ball:solutions({ 0, 2, 0 }, { 6.7, 3, 2.2 }, { bank = board })
      local banked = 0
      for _, shot in ipairs(shots) do
        banked = banked + (shot.bounces > 0 and lands(ball, board, shot).bounces or 0)
      end
      assert(banked > 0)
    end)
  end)

  describe("from a turret", function()
    it("solves the pose, within its limits", function()
      local turret = ls.turret { muzzle = { 10, 3 } }
      local shot = lands(bullet, bank(), turret:aim(bullet, goal, { bank = bank() }))
      near(turret:muzzle(shot.yaw), shot.origin)
      local limited = ls.turret { muzzle = { 10, 0 }, yaw = { min = 0.1, max = 1 } }
      assert.equal(1, limited:aim(bullet, goal, { bank = { surface = ceiling } }).bounces)
    end)

    it("waits for its joints", function()
      local turret = ls.turret { muzzle = { 10, 0 }, yaw = { speed = 0.5 } }
      near(turret:aim(bullet, goal, { bank = bank(), slew = true }).delay, rad(45) / 0.5, 1e-6)
    end)

    it("does not reach through the surface", function()
      local turret = ls.turret { muzzle = { 10, 0 } }
      local cage = surface.box({ 5, -50 }, { 6, 50 })
      expect.refuses("blocked", turret:aim(bullet, goal, { bank = { surface = cage } }))
    end)

    it("serves a gun", function()
      local gun = ls.gun {
        projectile = bullet,
        turret = ls.turret { muzzle = { 10, 0 } },
        aim = { bank = bank() },
      }
      local shot = gun:update(0.05, { goal })[1]
      near(shot.direction:angle(), rad(45))
      assert.equal(1, shot.bounces)
    end)
  end)

  for name, keys in pairs {
    ["a motor"] = { thrust = 40, burn = 1 },
    ["a motor along its velocity"] = { thrust = 40, thrust_along = "velocity" },
    ["brakes"] = { braking = 20 },
    ["a clamp"] = { gravity = { 0, -5 }, speed_clamp = 100 },
    ["a heavy fall"] = { gravity = { 0, -5 }, fall_gravity = 2 },
    ["a force"] = {
      force = function(_, _, t)
        return { t, 0 }
      end,
    },
  } do
    it("allows for " .. name, function()
      local projectile = bullet:with(keys):with { lifetime = 3 }
      lands(projectile, bank(), projectile:aim(from, goal, { bank = bank() }))
    end)
  end

  it("places a burst", function()
    local shot, total = bullet:splash(from, { goal, { 100, 6 } }, { blast = 4, bank = bank() })
    assert.equal(2, total)
    assert.equal(1, lands(bullet, bank(), shot).bounces)
  end)

  it("serves batches", function()
    local targets, options = { goal, { 0, -120 }, { 50, -20 } }, { bank = bank() }
    local shots = bullet:aim_many({ from }, targets, options)
    assert.same({ 1, 0 }, { shots:get(1).bounces, shots:get(2).bounces })
    expect.refuses("blocked", shots:get(3))
    assert.equal(2, bullet:soonest({ from }, targets, options)[1])

    local skipper = ls.projectile { speed = 30, gravity = { 0, -10 } }
    assert.equal(1, skipper:soonest({ { 0, 1 } }, { { 150, 1 } }, { bank = { surface = 0 } })[1])
  end)

  it("finds two bounces with friction and drag in 3D for a third of the usual work", function()
    local hall = {
      surface.box({ -20, -1, -20 }, { 20, 0, 20 }),
      surface.box({ -20, 10, -20 }, { 20, 11, 20 }),
      surface.box({ -21, 0, -20 }, { -20, 10, 20 }),
      surface.box({ -20, 0, 20 }, { 20, 10, 21 }),
      surface.box({ -1, 0, -15 }, { 1, 10, 15 }),
    }
    local keys = { surface = hall, most = 2, friction = 0.1 }
    local pellet = ls.projectile { speed = 30, quadratic_drag = 0.01, lifetime = 4 }
      :with { engine = "love", step = 1 / 60, work_limit = 3e5 }
    local foe = { position = { 10, 3, 2 }, velocity = { 2, 0, 3 } }
    local shot, reason = pellet:aim({ -10, 5, 0 }, foe, { bank = keys })
    lands(pellet, keys, shot, reason)
    assert.is_falsy(shot.partial)
  end)

  it("gives up within a work limit", function()
    local options = { bank = bank { most = 8 } }
    expect.refuses("no_convergence", bullet:with({ work_limit = 3 }):aim(from, { 50, 0 }, options))
  end)

  it("names what is wrong", function()
    for words, options in pairs {
      ["bank needs a surface"] = { bank = {} },
      ["{ surface = level }"] = { bank = room },
      ["bank.most"] = { bank = bank { most = 9 } },
      ["bank.restitution"] = { bank = bank { restitution = -1 } },
      ['did you mean "most"'] = { bank = bank { mots = 2 } },
      [{ "bank", "least_speed" }] = { bank = bank(), least_speed = true },
      [{ "bank", "time" }] = { bank = bank(), time = 1 },
    } do
      expect.raises(words, function()
        bullet:aim(from, goal, options)
      end)
    end
  end)
end)

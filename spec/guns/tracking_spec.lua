-- Guns with `track`.
local effort = require "spec.support.effort"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local movements = require "spec.guns.movements"
local range = require "spec.guns.range"

local DT = movements.DT
local LEARNT_AT, OVER_AT = effort.either(10, 7), effort.either(20, 9)

--- The shares of the possible shots that were fired and that hit, once the gun has learnt.
--- `show(x, y)` gives the frame's list of targets.
local function duel(path, keys, show)
  keys.projectile, keys.cooldown = ls.projectile { speed = movements.SPEED }, 0.25
  keys.turret = ls.turret { muzzle = { 20, 0 }, yaw = { speed = 3 } }
  local gun, fired, hits = ls.gun(keys), 0, 0
  for frame = 0, OVER_AT / DT - 1 do
    for _, shot in ipairs(gun:update(DT, show(path(frame * DT)))) do
      local launch = frame * DT + shot.delay
      if launch >= LEARNT_AT then
        fired, hits = fired + 1, hits + (movements.hits(path, shot, launch) and 1 or 0)
      end
    end
  end
  local possible = (OVER_AT - LEARNT_AT) / keys.cooldown
  return fired / possible, hits / possible
end

local function swaying(time)
  return 260, 90 * math.sin(1.9 * time)
end

describe("a gun with track", function()
  local foe, body =
    { vx = 0, vy = 999, radius = movements.RADIUS }, ls.view { x = "left", y = "top" }
  local packed = ls.bodies {}
  for name, show in pairs {
    ["a table that lies about its velocity"] = function(x, y)
      foe.x, foe.y = x, y
      return y > 0 and { foe, { 900, 0 } } or { { 900, 0 }, { 0, 900 }, foe }
    end,
    ["new tables in every frame"] = function(x, y)
      return { { 900, 0 }, { x = x, y = y, radius = movements.RADIUS } }
    end,
    ["packed bodies"] = function(x, y)
      foe.x, foe.y = x, y
      return packed:fill { foe }
    end,
    ["views that come and go"] = function(x, y)
      foe.left, foe.top = x, y
      return { y > 0 and body(foe) or ls.view { x = "left", y = "top" }(foe) }
    end,
  } do
    it("learns a dodge from " .. name .. " #slow", function()
      local fired, hits =
        duel(swaying, { track = true, tolerance = 0, aim = { hitbox = "radius" } }, show)
      assert(fired > 0.95 and hits > 0.95, fired .. " fired, " .. hits .. " hit")
    end)
  end

  it("loses nothing against a steady target, from its first shot", function()
    local given = { horizon = 2, noise = 0 }
    for _, keys in ipairs { { track = true }, { track = given, range = 90 } } do
      keys.cooldown = 0.1
      local target = range.mover({ 50, -100 }, { 0, 60 }, 2)
      local shots = range.run(range.gun(keys), { target }, 2, 30)
      assert.is_true(#shots >= 15)
      for _, shot in ipairs(shots) do
        assert.equal(target, shot.target)
        expect.near(
          shot.origin + shot.velocity * shot.time,
          target.where(shot.launch + shot.time),
          1e-6
        )
      end
    end
  end)

  it("judges its trackers over the flight time, unless it is given a horizon", function()
    local lob = ls.projectile { speed = 100, gravity = { 0, -50 } }
    for track, wanted in pairs { [true] = false, [{ horizon = 0.5 }] = 0.5 } do
      local gun, target =
        range.gun { projectile = lob, aim = { arc = "high" }, track = track }, { 90, 0 }
      local shots = range.run(gun, { target }, 5, 20)
      expect.near(gun:tracker_of(target).horizon, wanted or shots[1].time)
    end
  end)

  it("leaves a motion to tell its own future, and forgets a target that has gone", function()
    local path = ls.motion.path { points = { { 50, 0 }, { 50, 90 } }, speed = 30 }
    local gun, creep, walker = range.gun { track = true }, { motion = path }, { x = 0, y = 500 }
    range.shoot(gun, { creep, walker })
    expect.near(range.shoot(gun, { creep, walker }).velocity.y, 30)
    assert.is_nil(gun:tracker_of(creep))
    assert.is_truthy(gun:tracker_of(walker))
    range.shoot(gun, { creep })
    assert.is_nil(gun:tracker_of(walker))
  end)

  it("does not take a newcomer for the target whose place it took", function()
    local gun, targets = range.gun { track = true }, { { x = 50, y = 0 } }
    range.run(gun, targets, 1, 10)
    targets[1] = { x = 0, y = 50 }
    expect.near(range.shoot(gun, targets).velocity, { 0, 100 })
  end)

  it("shows handlers the game's own target, and tracks one that they swap in", function()
    local gun, hooks = range.hooked { track = true, cooldown = 0.5 }
    local near, far = { x = 10, y = 0 }, { x = 60, y = 0 }
    hooks:on("request", "far", function(request)
      request.target = request.target == near and far or nil
    end)
    local shots = range.run(gun, { near, far }, 1, 10, function(time)
      far.y = 20 * time
    end)
    assert.same({ far, 2 }, { shots[2].target, shots[2].index })
    expect.near(shots[2].point.y, 20 * (shots[2].launch + shots[2].time))
  end)
end)

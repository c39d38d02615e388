local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local judge = require "spec.hitbox.judge"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local new = Vector.new

local FLIGHTS = {
  straight = function()
    return {}
  end,
  ["straight, stepped"] = function(_, random)
    return { engine = random:pick { "love", "godot", "position_first", "bullet" }, step = 1 / 20 }
  end,
  ["in a vacuum"] = function(down)
    return { gravity = down }
  end,
  damped = function(down)
    return { gravity = down, damping = 0.2 }
  end,
  stepped = function(down, random)
    local engine = random:pick { "love", "godot", "position_first", "bullet" }
    return { gravity = down, damping = 0.1, engine = engine, step = 1 / 20 }
  end,
  ["in air"] = function(down, random)
    local step = random:chance(0.5) and 1 / 20 or nil
    return { gravity = down, quadratic_drag = 0.002, engine = step and "love", step = step }
  end,
}

--- A target, and its position at a time.
local function random_target(random, dimensions, start)
  local velocity = random:chance(0.3) and new(0, 0, 0) or random:vector(dimensions, 15)
  local function straight(t)
    return start + velocity * t
  end
  local kind = random:integer(1, 4)
  if kind == 1 then
    return function(t)
      return straight(t):plain(dimensions)
    end, straight
  elseif kind == 2 and velocity:length() > 0 then
    local corner, turned = straight(0.7), new(velocity.y, -velocity.x, velocity.z)
    local points = { start, corner, corner + turned * 1000 }
    for i, point in ipairs(points) do
      points[i] = point:plain(dimensions)
    end
    return ls.motion.path { points = points, speed = velocity:length() },
      function(t)
        return t < 0.7 and straight(t) or corner + turned * (t - 0.7)
      end
  end
  return { position = start:plain(dimensions), velocity = velocity:plain(dimensions) }, straight
end

local function random_scene(random, dimensions, flight)
  local keys = flight(new(0, -10, 0):plain(dimensions), random)
  keys.speed, keys.radius = 60, random:chance(0.3) and 0.5 or nil
  local start = new(random:integer(25, 70), random:integer(-9, 9), 0)
  start.z = dimensions == 3 and random:integer(-20, 20) or 0
  local target, place_at = random_target(random, dimensions, start)
  local scene = { keys = keys, start = start, target = target, place_at = place_at }
  scene.shape = judge.random_shape(random, dimensions, 5)
  scene.from = new(0, 0, 0):plain(dimensions)
  function scene.touches(direction, duration)
    local velocity = Vector.of(direction) * keys.speed
    return judge.touches(keys, scene.from, velocity, place_at, scene.shape, duration)
  end
  return scene
end

local function expect_first_contact(scene, shot)
  local place = stepper.fly(scene.keys, shot.origin, shot.velocity, shot.time)
  local allowed = stepper.allowance(scene.keys, shot)
  expect.near(shot.point, place, allowed)
  local gap = scene.shape.gap(place - scene.place_at(shot.time)) - (scene.keys.radius or 0)
  expect.near(gap, 0, allowed)
  assert.is_false(scene.touches(shot.direction, shot.time - 1e-4))
end

local function ring_hits(scene, shot, angle, dimensions)
  for _, direction in ipairs(judge.ring(shot.direction, angle, dimensions)) do
    if not scene.touches(direction, 2 * shot.time) then
      return false
    end
  end
  return true
end

for dimensions = 2, 3 do
  describe(dimensions == 2 and "a hitbox in 2D" or "a hitbox in 3D #slow", function()
    for name, flight in pairs(FLIGHTS) do
      it("is met first where the shot says, with a true leeway: " .. name, function()
        Random.trials(dimensions == 2 and 12 or 3, function(random)
          local scene = random_scene(random, dimensions, flight)
          local projectile = ls.projectile(scene.keys)
          local shot =
            assert(projectile:aim(scene.from, scene.target, { hitbox = scene.shape.hitbox }))
          expect.near(shot.direction, projectile:aim(scene.from, scene.target).direction, 1e-6)
          expect_first_contact(scene, shot)
          assert(ring_hits(scene, shot, shot.leeway, dimensions), "the leeway is too large")
          assert(not ring_hits(scene, shot, shot.leeway / 0.8, dimensions), "it is too small")
        end)
      end)

      it("is hit on the low arc whenever its top shows over a wall: " .. name, function()
        Random.trials(dimensions == 2 and 8 or 3, function(random)
          local scene = random_scene(random, dimensions, flight)
          local projectile = ls.projectile(scene.keys)
          local open = projectile:aim(scene.from, scene.target, { hitbox = scene.shape.hitbox })
          -- The wall reaches up to a shot that is most of its leeway too high.
          local direction = Vector.of(open.direction)
          local lifted = direction + new(0, random:between(0.1, 0.7) * open.leeway, 0)
          local skimming = stepper.flight(scene.keys, scene.from, lifted * (60 / lifted:length()))
          local top = skimming(open.time / 2) - new(0, scene.keys.radius or 0, 0)
          local low, high = new(top.x, -99, -99), new(top.x + 0.01, top.y, 99)
          local wall = ls.surface.box(low:plain(dimensions), high:plain(dimensions))
          local options = { hitbox = scene.shape.hitbox, avoid = wall }
          local shot = assert(projectile:aim(scene.from, scene.target, options))
          assert(shot.time < 1.5 * open.time, "it is a lob")
          expect_first_contact(scene, shot)
          local solid = judge.box(high - low, dimensions, (low + high) / 2)
          local function still()
            return new(0, 0, 0)
          end
          assert.is_false(
            judge.touches(scene.keys, scene.from, shot.velocity, still, solid, shot.time)
          )
          assert(ring_hits(scene, shot, shot.leeway, dimensions), "the leeway is too large")
        end)
      end)
    end

    for _, name in ipairs { "straight", "in a vacuum" } do
      it("has a leeway that holds as a turret's barrel turns: " .. name, function()
        Random.trials(10, function(random)
          local scene = random_scene(random, dimensions, FLIGHTS[name])
          local muzzle = random:vector(dimensions, random:pick { 1, 6 })
          local turret = ls.turret { muzzle = muzzle:plain(dimensions) }
          local options = { hitbox = scene.shape.hitbox }
          local shot = assert(turret:aim(ls.projectile(scene.keys), scene.target, options))
          local function all_hit(angle)
            for _, direction in ipairs(judge.ring(shot.direction, angle, dimensions)) do
              local far = (direction * 1e12):plain(dimensions)
              local origin, along = turret:muzzle(turret:point_at(far))
              local velocity, duration = Vector.of(along) * 60, 2 * shot.time
              if
                not judge.touches(
                  scene.keys,
                  origin,
                  velocity,
                  scene.place_at,
                  scene.shape,
                  duration
                )
              then
                return false
              end
            end
            return true
          end
          assert(all_hit(shot.leeway), "the leeway is too large")
          assert(not all_hit(shot.leeway / 0.8), "it is too small")
        end)
      end)
    end

    it("gives the same in a batch, and the soonest is the first contact", function()
      Random.trials(20, function(random)
        local projectile = ls.projectile { speed = 40, gravity = new(0, -10, 0):plain(dimensions) }
        local from, targets, options = new(0, 0, 0):plain(dimensions), {}, { hitbox = "size" }
        local first, least = false, math.huge
        for i = 1, 8 do
          targets[i] = {
            position = (random:direction(dimensions) * random:integer(20, 200)):plain(dimensions),
          }
          targets[i].size = random:chance(0.8) and judge.random_shape(random, dimensions, 15).hitbox
        end
        local shots = projectile:aim_many(from, targets, options)
        for i, target in ipairs(targets) do
          local shot = projectile:aim(from, target, options)
          assert.same(shot, (shots:get(i)))
          if shot and shot.time < least then
            first, least = i, shot.time
          end
        end
        assert.equal(first, projectile:soonest({ from }, targets, options)[1])
      end)
    end)
  end)
end

-- Sliding balls in random scenes, judged by geometry and stepping of the specs' own.
local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local World = require "spec.flight.world"
local ls = require "leadshot"
local tiles = require "spec.flight.tile_room"
local verdict = require "spec.support.verdict"

local demand = verdict.demand

local function random_bounce(random, level, radius)
  return {
    surface = level,
    radius = radius,
    slide = true,
    restitution = random:pick { 0, 0, 0.25, 0.5 },
    friction = random:pick { 0, 0.1, 0.25, 1 },
    inertia = random:pick { false, 0.4, 0.5 },
    max_bounces = 1000,
  }
end

describe("a ball that slides", function()
  for _, physics in ipairs(World.PHYSICS) do
    it("stays out of every kind of surface, and keeps moving smoothly: " .. physics, function()
      Random.trials(28, function(random, index)
        local world = World.new(random, physics)
        local parts, level = world:scene(World.KINDS[index % #World.KINDS + 1])
        local position, velocity = world:launch()
        local radius = random:chance(0.3) and 0 or world:length(0.1, 1)
        local bounce = random_bounce(random, level, radius)
        local flight =
          world.projectile:flight(world:plain(position), world:plain(velocity / 3), bounce)
        local before, speed_before, time_before = position, velocity:length(), 0
        local intrusion = world:first_intrusion(parts, radius, function(time)
          local point, now = flight:at(time)
          local fastest = math.max(now:length(), speed_before)
            + 30 * world.unit * (time - time_before + 0.1)
          demand(
            Vector.distance(point, before) <= fastest * (time - time_before) + world.tolerance,
            "jumps at %g",
            time
          )
          before, speed_before, time_before = point, now:length(), time
          return Vector.of(point)
        end, World.LIFETIME)
        demand(not intrusion, "is inside at %s", tostring(intrusion))
      end)
    end)
  end

  for _, kind in ipairs { "heightmap", "cast" } do
    it("stays out of creases and wedges in 3D: " .. kind, function()
      Random.trials(60, function(random, index)
        local physics = World.PHYSICS[index % #World.PHYSICS + 1]
        local world
        repeat
          world = World.new(random, physics)
        until world.dimensions == 3
        local parts, level = world:scene(kind)
        local position, velocity = world:launch()
        local radius = kind == "cast" and random:pick { 0, world:length(0.1, 1) } or 0
        local bounce = random_bounce(random, level, radius)
        local flight =
          world.projectile:flight(world:plain(position), world:plain(velocity / 3), bounce)
        -- Few samples will do, since a ball that gets in goes deep.
        local intrusion = world:first_intrusion(parts, radius, function(share)
          return Vector.of((flight:at(share * World.LIFETIME)))
        end, 1)
        demand(not intrusion, "is inside at %s of its life", tostring(intrusion))
      end)
    end)
  end

  it("never gains energy, and stops only where friction or a hollow can hold it", function()
    Random.trials(120, function(random, index)
      local world = World.new(random, "vacuum")
      local _, level = world:scene(World.KINDS[index % #World.KINDS + 1])
      local pull = Vector.of(world.keys.gravity) + Vector.of(world.keys.acceleration)
      local position, velocity = world:launch()
      local bounce = random_bounce(random, level, world:length(0.1, 1))
      bounce.inertia = false
      local flight =
        world.projectile:flight(world:plain(position), world:plain(velocity / 3), bounce)
      local least = math.huge
      for sample = 0, 80 do
        local point, now = flight:at(sample / 20)
        local energy = now:dot(now) / 2 - pull:dot(Vector.of(point) - position)
        demand(energy <= least + 0.01 * world.unit ^ 2, "gains energy at %g", sample / 20)
        least = math.min(least, energy)
      end
      local rest, now = flight:at(World.LIFETIME)
      if now:length() == 0 then
        local nudged = world.projectile:flight(rest, world:plain(pull * -1e-2), bounce)
        demand(nudged:at(1):distance(rest) < 0.05 * world.unit, "is stuck")
      end
    end)
  end)

  for _, form in ipairs { "grid", "boxes" } do
    it("stays in a tiled room, from round starts that exactly touch: " .. form, function()
      Random.trials(120, function(random)
        local room = tiles.room(random, random:pick { 2, 3 })
        local radius = random:pick { 0, 0.25, 0.5 }
        local engine = random:chance(0.3) and random:pick { "love", "position_first" }
        local projectile = ls.projectile {
          gravity = room:plain(Vector.new(random:pick { 0, 0, 2 }, -8, 0)),
          engine = engine,
          step = engine and 1 / 16,
          size = radius > 0 and random:chance(0.2) and room:plain(Vector.new(2, 2, 2) * radius),
        }
        local bounce = random_bounce(random, room[form], not projectile.size and radius)
        local start, velocity = room:round_spot(radius), room:round_vector(4)
        local flight = projectile:flight(room:plain(start), room:plain(velocity), bounce)
        for sample = 1, 40 do
          local point = Vector.of((flight:at(sample / 8)))
          demand(not room:is_buried(point, radius - 1e-6), "is inside at %g", sample / 8)
        end
        local rest, now = flight:at(60)
        local below = Vector.of(rest) + Vector.new(0, -1e-3, 0)
        local reach = projectile.size and radius * math.sqrt(3) or radius
        demand(now:length() > 0 or room:gap(below) <= reach + 1e-6, "rests in the air")
      end)
    end)

    it("goes where tiny steps take it: " .. form, function()
      local misses = {}
      Random.trials(12, function(random)
        local room = tiles.room(random, random:pick { 2, 3 })
        local bounce = random_bounce(random, room[form], random:between(0.1, 0.4))
        local start, velocity = room:open_spot(bounce.radius), random:vector(room.dimensions, 4)
        local keys =
          { gravity = room:plain(Vector.new(0, -8, 0)), damping = random:pick { 0, 0.3 } }
        local flight = ls.projectile(keys):flight(room:plain(start), room:plain(velocity), bounce)
        misses[#misses + 1] =
          room:step_ball(keys, bounce, start, velocity, 2):distance((flight:at(2)))
      end)
      -- A bounce off a corner magnifies the steps' own error without limit.
      table.sort(misses)
      local usual = misses[math.ceil(0.75 * #misses)]
      demand(usual < 0.02, "a quarter are off by %g or more", usual)
    end)
  end
end)

-- A pool's events, at uneven frame rates, against each shot's own flight and against brute force.
local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local Vector = require "spec.support.vector"
local World = require "spec.flight.world"
local expect = require "spec.support.expect"
local judge = require "spec.hitbox.judge"
local ls = require "leadshot"
local range = require "spec.pool.range"
local solids = require "spec.level.solids"
local stepper = require "spec.support.stepper"
local targets = require "spec.support.targets"

local new = Vector.new

local function random_level(world, index)
  local random, kinds, parts = world.random, solids.KINDS[world.dimensions], {}
  for i = 1, random:pick { 1, 1, 3 } do
    local kind = i == 1 and kinds[index % #kinds + 1] or random:pick(kinds)
    parts[i] = solids.make(world, kind).surface:tagged(i)
  end
  return #parts == 1 and parts[1] or parts
end

local function random_shot(world)
  local origin, velocity = world:launch()
  local delay = world.random:chance(0.5) and world.random:between(0, 0.5) or 0
  return { origin = world:plain(origin), velocity = world:plain(velocity), delay = delay }
end

--- A shot that meets two tiles at once may name either, with that one's own normal.
local function is_on_tile(event, grid, projectile, normal, tolerance)
  if grid.kind ~= "grid" then
    return false
  end
  local size, half = Vector.of(grid.size), Vector.of(projectile.size) / 2
  local layer = event.layer and event.layer - 0.5 or 0
  local centre = new((event.column - 0.5) * size.x, (event.row - 0.5) * size.y, layer * size.z)
  local gap = judge.box(size + half * 2, event.layer and 3 or 2).gap
  local place, nudge = event.point - Vector.of(grid.origin) - centre, size.x / 100
  local leads_out = gap(place + event.normal * nudge) > gap(place) + 0.99 * nudge
  return gap(place) <= projectile.radius + tolerance
    and grid:get(event.column, event.row, event.layer) == event.tag
    and (leads_out or event.normal:distance(Vector.of(normal)) <= 1e-5)
end

--- Gives whether it met the surface.
local function expect_same_end(events, shot, flight, surface, tolerance)
  local point, time, velocity, normal, tag, column, row, layer = flight:hit(surface)
  local event = events[1]
  assert.same({ 1, point and "surface" or "expired", true }, { #events, event.kind, event.gone })
  time = point and time or flight.projectile.lifetime
  expect.near(event.at, (shot.delay or 0) + time, 1e-6)
  expect.near(event.point, flight:at(math.max(event.at - (shot.delay or 0), 0)), tolerance)
  if point then
    expect.near(event.velocity, velocity, 1e-6 * Vector.of(velocity):length() + tolerance)
    if column and (column ~= event.column or row ~= event.row or layer ~= event.layer) then
      local is_on = false
      for _, part in ipairs(surface.kind and { surface } or surface) do
        is_on = is_on or is_on_tile(event, part, flight.projectile, normal, tolerance)
      end
      assert.is_true(is_on)
    else
      expect.near(event.normal, normal, 1e-5)
      assert.equal(tag, event.tag)
    end
  end
  return point ~= nil
end

--- A target's description as it is at `time`, for the library.
local function moved_on(target, time, dimensions)
  local keys, motion = Scene.with(target.keys), targets.motion(target)
  if target.kind == "weaving" then
    return function(t)
      return motion(time + t):plain(dimensions)
    end
  elseif target.kind == "path" then
    keys.distance = (keys.distance or 0) + keys.speed * time
  else
    local position, velocity = motion(time)
    keys.position, keys.velocity = position:plain(dimensions), velocity:plain(dimensions)
  end
  return targets.build(ls, { kind = target.kind, keys = keys, projectile = target.projectile })
end

describe("a pool's shots", function()
  it("follow their flights, and end on any surface where those do", function()
    local contacts = 0
    Random.trials(70, function(random, index)
      local world, projectile = range.world(random, index)
      local level, shots, flights = random_level(world, index), {}, {}
      local pool = range.pool(random, { projectile = world.projectile, surface = level })
      for id = 1, 5 do
        shots[id] = random_shot(world)
        shots[id].projectile = id > 1 and projectile or nil
        flights[id] = (shots[id].projectile or world.projectile):flight(shots[id])
        assert.equal(id, pool:add(shots[id]))
      end
      local by_id = range.run(pool, range.frames(random, 0.1), function(clock)
        local id = random:integer(1, #shots)
        if pool:get(id) then
          local age = math.max(clock - shots[id].delay, 0)
          expect.near(pool:get(id), flights[id]:at(age), world.tolerance)
        end
      end)
      for id, shot in ipairs(shots) do
        local met = expect_same_end(by_id[id], shot, flights[id], level, world.tolerance)
        contacts = contacts + (met and 1 or 0)
      end
    end, function(share)
      return contacts > 60 * share
    end)
  end)

  it("bounce where their flights do, and end where those would stay", function()
    local bounces = 0
    Random.trials(60, function(random, index)
      local world, projectile = range.world(random, index)
      local level = { random_level(world, index), world:scene("ground")[1].surface }
      local bounce = { restitution = random:between(0.3, 0.9), friction = 0.2, max_bounces = 4 }
      bounce.slide = index % 3 == 0 and not projectile.size
      local pool = range.pool(random, { projectile = projectile, surface = level, bounce = bounce })
      local shot = random_shot(world)
      bounce.surface = level
      local flight, id = projectile:flight(shot, bounce), pool:add(shot)
      local events, wanted = range.run(pool, range.frames(random, 0.1))[id], flight:bounces()
      for place, event in ipairs(events) do
        assert.equal(place == #events, event.gone)
        assert.equal(place < #events, event.kind == "bounce")
        expect.near(event.point, flight:at(event.at - shot.delay), 100 * world.tolerance)
        if wanted[place] and event.kind ~= "expired" then
          expect.near(event.at, shot.delay + wanted[place].time, 1e-5)
        end
      end
      local last = events[#events]
      if last.kind == "surface" then
        expect.near(last.point, flight:at(World.LIFETIME), 100 * world.tolerance)
      end
      assert.is_true(#events - #wanted == 1 or #events == #wanted and last.kind == "surface")
      bounces = bounces + #wanted
    end, function(share)
      return bounces > 60 * share
    end)
  end)

  it("meet the tiles that their flights do, through corners and along edges too", function()
    local contacts = 0
    Random.trials(40, function(random, index)
      local tiles, size = {}, random:pick { 8, 32, 0.1 }
      for place = 1, 144 do
        tiles[place] = random:chance(0.15) and random:pick { "a", "b", "a", "/" }
      end
      local slope = ls.surface.polygon { { 0, 0 }, { size, 0 }, { size, size } }
      local origin = random:pick { new(0, 0, 0), new(-3 * size, 1e4 * size, 0) }
      local level = ls.surface.grid {
        tiles = tiles,
        columns = 12,
        size = size,
        origin = origin:plain(2),
        kinds = index % 2 == 0 and { ["/"] = slope } or nil,
      }
      local keys = random:pick { {}, { engine = "love", step = 1 / 60, damping = 0.2 } }
      keys.gravity, keys.lifetime = random:chance(0.7) and { 0, 9 * size } or nil, 1
      local plain = ls.projectile(keys)
      local shapes =
        { plain, plain:with { radius = size / 4 }, plain:with { size = { size, size / 2 } } }
      local pool, shots = range.pool(random, { projectile = plain, surface = level }), {}
      for id = 1, 40 do
        local from = new(random:between(-1, 13), random:between(-1, 13), 0)
        local way = random:direction(2) * random:magnitude(2, 100)
        if id % 4 == 0 then
          from = new(random:integer(0, 24), random:integer(0, 24), 0) / 2
          way = new(random:integer(-2, 2), random:integer(-2, 2), 0) * 15
        end
        shots[id] = { origin = (origin + from * size):plain(2), velocity = (way * size):plain(2) }
        shots[id].projectile = shapes[index % 3 == 0 and 1 or random:integer(1, 3)]
        pool:add(shots[id])
      end
      local by_id = range.run(pool, range.frames(random, 1 / 60))
      for id, shot in ipairs(shots) do
        local met =
          expect_same_end(by_id[id], shot, shot.projectile:flight(shot), level, 1e-7 * size)
        contacts = contacts + (met and 1 or 0)
      end
    end, function(share)
      return contacts > 500 * share
    end)
  end)

  it("hit every kind of target when the stepper says that they touch", function()
    local hits, misses = 0, 0
    Random.trials(105, function(random, index)
      local world = World.new(random, World.PHYSICS[index % #World.PHYSICS + 1])
      local keys, dimensions = world.keys, world.dimensions
      keys.lifetime, keys.radius = 1.5, random:chance(0.3) and world:length(0.1, 0.4) or nil
      local shot = random_shot(world)
      local scale = { dimensions = dimensions, speed = 6 * world.unit, time = 1.5 }
      local target = targets.draw(random, targets.kinds[index % #targets.kinds + 1], scale)
      if target.projectile then
        -- Only continuous physics can start afresh at any moment.
        target.projectile = { gravity = target.projectile.gravity, damping = 0.3 }
      end
      local shape, time =
        judge.random_shape(random, dimensions, world.unit), random:between(0.2, 1.4)
      local near = stepper.fly(keys, shot.origin, shot.velocity, time) + world:vector(2.5)
      targets.send_through(target, near, shot.delay + time, dimensions)
      local motion, foe = targets.motion(target), { body = shape.hitbox }
      local pool = range.pool(random, { projectile = ls.projectile(keys), hitbox = "body" })
      local id = pool:add(shot)
      local event = range.run(pool, range.frames(random, 0.05), function(clock)
        foe.motion = moved_on(target, clock, dimensions)
        return { foe }
      end)[id][1]
      local touch = judge.contact(
        keys,
        Vector.of(shot.origin),
        Vector.of(shot.velocity),
        function(t)
          return (motion(shot.delay + t))
        end,
        shape,
        keys.lifetime
      )
      assert.equal(touch and "target" or "expired", event.kind)
      expect.near(event.at, shot.delay + (touch or keys.lifetime), 1e-5)
      hits, misses = hits + (touch and 1 or 0), misses + (touch and 0 or 1)
    end, function(share)
      return hits > 30 * share and misses > 15 * share
    end)
  end)

  it("pierce a crowd of all sizes in the order that trying every pair gives", function()
    local hits = 0
    Random.trials(24, function(random)
      local dimensions, pierce = random:pick { 2, 3 }, random:pick { 0, 2, math.huge }
      local centre, foes, shots = random:vector(dimensions, random:pick { 0, 1e7 }), {}, {}
      local fall = random:vector(dimensions, random:pick { 0, 60 })
      for index = 1, 40 do
        foes[index] = {
          start = centre + random:vector(dimensions, 60),
          way = random:vector(dimensions, random:pick { 0, 30, 30, 900 }),
          acceleration = fall:plain(dimensions),
          radius = random:magnitude(0.3, index == 1 and 60 or 6),
        }
      end
      local projectile = ls.projectile { gravity = fall:plain(dimensions), lifetime = 0.5 }
      local pool =
        range.pool(random, { projectile = projectile, hitbox = "radius", pierce = pierce })
      for id = 1, 30 do
        local way = random:direction(dimensions) * random:magnitude(20, id == 1 and 1e6 or 400)
        shots[id] = { from = centre + random:vector(dimensions, 60), way = way, owner = foes[id] }
        pool:add(
          { origin = shots[id].from:plain(dimensions), velocity = way:plain(dimensions) },
          nil,
          foes[id]
        )
      end
      local by_id = range.run(pool, range.frames(random, 1 / 30), function(clock)
        for _, foe in ipairs(foes) do
          foe.position = (foe.start + foe.way * clock + fall * (clock ^ 2 / 2)):plain(dimensions)
          foe.velocity = (foe.way + fall * clock):plain(dimensions)
        end
        return foes
      end)
      for id, shot in ipairs(shots) do
        -- They all fall alike, so each sees the others move in straight lines.
        local wanted = {}
        for index, foe in ipairs(foes) do
          local offset, way = shot.from - foe.start, shot.way - foe.way
          local nearest = -offset:dot(way) / way:dot(way)
          local depth = foe.radius ^ 2 - (offset + way * nearest):length() ^ 2
          local time = offset:length() <= foe.radius and 0
            or depth > 0 and nearest > 0 and nearest - math.sqrt(depth) / way:length()
          if time and time < 0.5 and foe ~= shot.owner then
            wanted[#wanted + 1] = { time = time, index = index }
          end
        end
        table.sort(wanted, function(a, b)
          return a.time < b.time or a.time == b.time and a.index < b.index
        end)
        local events = by_id[id]
        assert.equal(math.min(#wanted, pierce) + 1, #events)
        for place, event in ipairs(events) do
          assert.equal(wanted[place] and wanted[place].index, event.index)
          assert.equal(foes[event.index], event.target)
          expect.near(event.at, wanted[place] and wanted[place].time or 0.5, 1e-7)
        end
        hits = hits + #events - 1
      end
    end, function(share)
      return hits > 100 * share
    end)
  end)

  it("hit when `aim` said that they would, with a hitbox or without", function()
    local shots = 0
    Random.trials(80, function(random, index)
      local world, projectile = range.world(random, index)
      projectile = projectile:with { speed = 25 * world.unit }
      local from, start, way = world:place(3), world:place(3) + world:vector(15), world:vector(4)
      local shape = random:chance(0.7)
        and judge.random_shape(random, world.dimensions, world.unit / 2)
      local foe = { position = world:plain(start), velocity = world:plain(way) }
      local hitbox = shape and shape.hitbox or (projectile.radius or projectile.size) and 0
      local shot = projectile:aim(world:plain(from), foe, { hitbox = hitbox, delay = 0.13 })
      if shot then
        local pool = range.pool(random, { projectile = projectile, hitbox = hitbox or 0 })
        local id = pool:add(shot)
        local event = range.run(pool, range.frames(random, 1 / 30), function(clock)
          foe.position = world:plain(start + way * clock)
          return { foe }
        end)[id][1]
        assert.equal("target", event.kind)
        expect.near(event.at, shot.delay + shot.time, 1e-5)
        -- A point hits a point once it is within the accuracy of aiming.
        local blur = 2e-6 * shot.point:distance(shot.origin)
        expect.near(event.point, shot.point, blur + 100 * world.tolerance)
        shots = shots + 1
      end
    end, function(share)
      return shots > 50 * share
    end)
  end)
end)

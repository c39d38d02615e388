-- Rooms of tiles with round numbers, so that shots start on, run along and strike seams exactly.
local Random = require "spec.support.random"
local Voxels = require "spec.level.voxels"
local ls = require "leadshot"

local DURATION, HAIR, NUDGE = 3, 1e-7, 1e-4

local DIAGONALS = {}
for i = 0, 7 do
  DIAGONALS[i + 1] = { i % 2 * 2 - 1, i % 4 < 2 and 1.1 or -1.1, i < 4 and 0.9 or -0.9 }
end

local function moved(place, direction, length)
  local list = {}
  for i = 1, 3 do
    list[i] = place[i] + (direction[i] or 0) * length
  end
  return list
end

--- How many of the places just off this one, diagonally, are in a tile.
local function corners_inside(room, place)
  local count = 0
  for _, diagonal in ipairs(DIAGONALS) do
    count = count + (room:overlaps(moved(place, diagonal, HAIR), 0, 0) and 1 or 0)
  end
  return count
end

--- `half` and `radius` are in tiles. Touching is not being inside.
local function is_inside(room, shape, place)
  if shape.half + shape.radius == 0 then
    return corners_inside(room, place) == #DIAGONALS
  end
  return room:overlaps(place, math.max(shape.half - HAIR, 0), math.max(shape.radius - HAIR, 0))
end

--- Whether somewhere by this place it is free just along the normal, and inside just against it.
local function is_exposed(room, shape, place, normal)
  for i = 0, 26 do
    local aside = { i % 3 - 1, math.floor(i / 3) % 3 - 1, math.floor(i / 9) - 1 }
    local near =
      moved(place, shape.half + shape.radius > 0 and aside or DIAGONALS[i % 8 + 1], NUDGE / 8)
    -- A ball or box may fill its gap exactly.
    local outer = shape.half + shape.radius > 0 and near or moved(near, normal, NUDGE)
    local inner = moved(near, normal, -NUDGE)
    local function overlaps(at)
      return room:overlaps(at, math.max(shape.half - HAIR, 0), math.max(shape.radius - HAIR, 0))
    end
    if overlaps(inner) and not overlaps(outer) then
      return true
    end
  end
  return false
end

local function open_start(random, room, shape, is_thin)
  for _ = 1, 200 do
    local place = { 0, 0, 0.5 }
    for i = 1, room.dimensions do
      place[i] = random:integer(2, 2 * room.side - 2) / 2
    end
    -- A point on a wall of no thickness may be on either side.
    local is_point_on_wall = is_thin and shape.half + shape.radius == 0
    if
      not (is_inside(room, shape, place) or is_point_on_wall and corners_inside(room, place) > 0)
    then
      return place
    end
  end
end

local function draw_throw(random, dimensions, form)
  local room = Voxels.new(random, dimensions)
  local size, kind = random:pick { 0.25, 0.5 }, random:pick { "point", "point", "ball", "box" }
  local shape = { half = kind == "box" and size or 0, radius = kind == "ball" and size or 0 }
  local engine = random:chance(0.25) and random:pick { "love", "position_first" }
  local keys = {
    gravity = room:arrow { 0, random:pick { 0, 0, -2, 4 }, 0 },
    damping = random:chance(0.15) and 0.25,
    quadratic_drag = random:chance(0.15) and 0.02 / room.unit,
    engine = engine,
    step = engine and 1 / random:pick { 4, 16 },
    lifetime = DURATION,
    radius = shape.radius * room.unit,
    size = kind == "box" and room:arrow { 2 * size, 2 * size, 2 * size },
  }
  local velocity = { random:integer(-3, 3), random:integer(-3, 3), random:integer(-1, 1) }
  local start = open_start(random, room, shape, Voxels.THIN[form])
  return room, shape, ls.projectile(keys), start and room:place(start), room:arrow(velocity)
end

local function check_contact(room, shape, point, velocity, normal)
  local place = room:lattice(point)
  assert(not is_inside(room, shape, place), "a contact is inside a wall")
  assert(is_exposed(room, shape, place, { normal:unpack() }), "a buried face's normal")
  assert(velocity:dot(normal) <= 1e-5 * velocity:length(), "it is on the way out")
end

local function check_clear(room, shape, flight, duration)
  for i = 1, 40 do
    local place = room:lattice(flight:at(duration * i / 40))
    assert(not is_inside(room, shape, place), "it is inside a wall")
  end
end

--- Whether it was touching all the way to `time`, and does not go in afterwards.
local function is_only_sliding(room, shape, flight, time)
  local function place(at)
    return room:lattice(flight:at(at))
  end
  for i = 0, 10 do
    if
      not room:overlaps(
        place(time * i / 10),
        shape.half + (shape.radius == 0 and HAIR or 0),
        shape.radius > 0 and shape.radius + HAIR or 0
      )
    then
      return false
    end
  end
  -- An engine's first step may be level.
  return not (
    is_inside(room, shape, place(time + 0.01)) or is_inside(room, shape, place(time + 0.26))
  )
end

for dimensions, forms in pairs(Voxels.FORMS) do
  for _, form in ipairs(forms) do
    describe(("a room of tiles in %dD, as %s"):format(dimensions, form), function()
      it("bounces a shot off exposed faces only, and never lets it in", function()
        local contacts = 0
        Random.trials(40, function(random)
          local room, shape, projectile, start, velocity = draw_throw(random, dimensions, form)
          if start then
            local bounce = { surface = room:as(form), max_bounces = 30 }
            bounce.restitution, bounce.friction = random:pick { 1, 1, 0.5 }, random:pick { 0, 0.5 }
            local flight = projectile:flight(start, velocity, bounce)
            for _, contact in ipairs(assert(flight:bounces())) do
              check_contact(room, shape, contact.point, contact.velocity, contact.normal)
              contacts = contacts + 1
            end
            check_clear(room, shape, flight, DURATION)
          end
        end, function(share)
          return contacts > 40 * share
        end)
      end)

      it("is hit only by what goes into it or clips it, and blocks those arcs", function()
        local blocked = 0
        Random.trials(40, function(random)
          local room, shape, projectile, start, velocity = draw_throw(random, dimensions, form)
          if start then
            local flight, level = projectile:flight(start, velocity), room:as(form)
            local point, time, arrival, normal = flight:hit(level)
            if point then
              check_contact(room, shape, point, arrival, normal)
              -- A point is stopped where two tiles meet at a corner alone, and rests on it.
              local may_be_pinched = shape.half + shape.radius == 0
                and (time == 0 or arrival:dot(normal) < 0)
              local is_on_flat = math.max(
                math.abs(normal.x),
                math.abs(normal.y),
                math.abs(normal.z or 0)
              ) > 1 - 1e-9
              assert(
                may_be_pinched or not is_on_flat or not is_only_sliding(room, shape, flight, time),
                "it caught on a seam"
              )
            end
            check_clear(room, shape, flight, point and time or DURATION)
            local goal = flight:at(1.3)
            local is_blocked = point ~= nil and time < 1.3
            if is_inside(room, shape, room:lattice(goal)) and is_blocked then
              assert.is_nil(projectile:aim(start, goal, { time = 1.3, avoid = level }))
              blocked = blocked + 1
            end
          end
        end, function()
          return blocked > 0
        end)
      end)
    end)
  end
end

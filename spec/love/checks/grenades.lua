-- Bouncing and rolling bodies in a tiled room, and starts on the seams of its floor.
local check = ...
local expect = require "spec.support.expect"
local ls = require "leadshot"
local ls_love = require "leadshot.love"
local rig = require "rig"

local STEP, TILE, FUSE = 1 / 60, 32, 3
local ROOM = {
  "#########################",
  "#.......................#",
  "#.......................#",
  "#.......................#",
  "#.......................#",
  "#.......................#",
  "#.......................#",
  "#...........#####.......#",
  "#.......................#",
  "#.......................#",
  "#....####...............#",
  "#.......................#",
  "#...................##..#",
  "#..............#....##..#",
  "#########################",
}

local function tiled_world()
  local world = love.physics.newWorld(0, 600)
  for row, line in ipairs(ROOM) do
    for column in line:gmatch("()#") do
      local shape = love.physics.newRectangleShape(TILE, TILE)
      rig.add(world, shape, (column - 0.5) * TILE, (row - 0.5) * TILE)
    end
  end
  return world
end

check("bounce mixes the body's material with the level's", function()
  local world = tiled_world()
  select(2, rig.add(world, love.physics.newCircleShape(5))):setFriction(1)
  local body, fixture = rig.ball(world, 6)
  fixture:setFriction(0.8)
  fixture:setRestitution(0.5)
  body:setAngularDamping(2)
  local bounce = ls_love.bounce(body, 448)
  assert(bounce.surface == 448 and bounce.slide)
  for key, value in pairs {
    radius = 6,
    friction = 0.4,
    restitution = 0.5,
    rest_speed = 15,
    inertia = 0.5,
    angular_damping = 2,
  } do
    expect.near(bounce[key], value, 1e-4)
  end
  body:setFixedRotation(true)
  assert(not ls_love.bounce(body, 448).inertia)
end)

check("bounce refuses what is not a ball", function()
  local crate = rig.add(tiled_world(), love.physics.newRectangleShape(8, 8), 0, 0, "dynamic")
  expect.raises({ "one circle", "polygon" }, function()
    ls_love.bounce(crate, 0)
  end)
  expect.raises("surface", function()
    ls_love.bounce(crate)
  end)
end)

--- How far the real body ends from the flight, for each of many throws.
local function misses(level_of, count)
  local random, found = love.math.newRandomGenerator(7), {}
  local function between(low, high)
    return low + (high - low) * random:random()
  end
  for throw = 1, count do
    local world = tiled_world()
    local from = ls.vec2(between(60, 740), between(60, 200))
    from.y = throw % 3 == 0 and 430 or from.y
    from.x = throw % 3 == 0 and between(60, 440) or from.x
    local velocity = ls.vec2.from_angle(between(-math.pi - 0.3, 0.3)) * between(80, 450)
    local body, fixture = rig.ball(world, between(4, 8), from:unpack())
    fixture:setRestitution(between(0, 0.6))
    fixture:setFriction(between(0.2, 1))
    body:setLinearDamping(throw % 2 * between(0, 0.5))
    body:setAngularDamping(throw % 4 == 0 and between(0, 3) or 0)
    body:setLinearVelocity(velocity:unpack())
    local bounce = ls_love.bounce(body, level_of(world, fixture))
    local foretold =
      ls_love.projectile(body, { step = STEP }):flight(from, velocity, bounce):at(FUSE)
    for _ = 1, FUSE / STEP + 0.5 do
      world:update(STEP)
    end
    found[throw] = foretold:distance { body:getPosition() }
    world:destroy()
  end
  table.sort(found)
  return found
end

local LEVELS = {
  grid = function()
    return ls.surface.grid { tiles = ROOM, size = TILE }
  end,
  world = function(world, own)
    return ls_love.surface(world, function(fixture)
      return fixture ~= own
    end)
  end,
}

for name, level_of in pairs(LEVELS) do
  check("a fuse ends within 2 px of the real body, as a median, on a " .. name, function()
    local found = misses(level_of, 300)
    print(("%s: median %.1f px, 9 in 10 within %.1f px"):format(name, found[150], found[270]))
    assert(found[150] <= 2 and found[270] <= 20)
  end)
end

check("nothing sinks from a start on a seam", function()
  local level, floor = ls_love.surface(tiled_world()), 14 * TILE
  local ball = ls.projectile { gravity = { 0, 600 }, lifetime = 2 }
  for _, radius in ipairs { 0, 4, 16 } do
    for _, x in ipairs { TILE + radius, 3 * TILE, 4 * TILE, 15 * TILE - radius } do
      for vx = -100, 100, 100 do
        for vy = -100, 100, 100 do
          for _, slide in ipairs { false, true } do
            local bounce = { surface = level, radius = radius, restitution = 0.5, slide = slide }
            local flight = ball:flight({ x, floor - radius }, { vx, vy }, bounce)
            local start = ("radius %g from x = %g at %g, %g"):format(radius, x, vx, vy)
            local point = flight:at(1)
            assert(point.y <= floor - radius + 0.01, "sinks: " .. start)
            assert(point.x >= TILE + radius - 0.01, "passes the wall: " .. start)
            if slide and x % TILE == 0 and x > 2 * TILE and x < 5 * TILE then
              assert(math.abs(flight:at(0.4).x - x - 0.4 * vx) < 0.01, "trips: " .. start)
            end
          end
        end
      end
    end
  end
end)

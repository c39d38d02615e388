-- Debian has no LÖVE 12, so this changes 11's classes in the ways that 12 differs, and makes the
-- calls that 12 deprecates raise. Under 12 itself the same checks run on the real classes.
local check = ...
local expect = require "spec.support.expect"
local ls = require "leadshot"
local ls_love = require "leadshot.love"
local rig = require "rig"

local physics = love.physics

local function imitate_twelve()
  local classes = debug.getregistry()
  local Body, Fixture, World = classes.Body, classes.Fixture, classes.World
  local shape_of, mass_of = Fixture.getShape, Body.getMass
  World.queryShapesInArea, World.queryBoundingBox, Fixture.getShape =
    World.queryBoundingBox, nil, nil
  for name in ("getChildCount getPoint getPoints getRadius getVertexCount"):gmatch("%a+") do
    Fixture[name] = function(fixture, ...)
      local shape = shape_of(fixture)
      return shape[name](shape, ...)
    end
  end
  function Fixture.rayCast(fixture, x, y, ...)
    local edge = shape_of(fixture)
    local x1, y1, x2, y2 = edge:getPoints()
    if not (edge:getNextVertex() and (x - x1) * (y2 - y1) < (y - y1) * (x2 - x1)) then
      return edge:rayCast(x, y, ...)
    end
  end
  function Body.getMass(body)
    return #body:getFixtures() > 0 and mass_of(body) or 0
  end
end

if not physics.newWorld().queryShapesInArea then
  imitate_twelve()
end

local function surface_of(...)
  local world = physics.newWorld()
  for _, shape in ipairs { ... } do
    rig.add(world, shape)
  end
  return ls_love.surface(world)
end

local function drop(surface, x, from, to)
  return (surface(ls.vec2(x, from), ls.vec2(x, to), 10))
end

check("gives a body with no mass no gravity", function()
  local world = physics.newWorld(0, 500)
  local function gravity(body)
    return ls_love.projectile(body, { step = 1 / 60 }).gravity
  end
  expect.near(gravity(physics.newBody(world, 0, 0, "dynamic")), { 0, 0 })
  expect.near(gravity((rig.ball(world, 3))), { 0, 500 }, 1e-3)
end)

for name, new_floor in pairs {
  ["a chain"] = function()
    return physics.newChainShape(false, -100, 0, 0, 0, 100, 0)
  end,
  ["an edge with neighbours"] = function()
    local edge = physics.newEdgeShape(-100, 0, 100, 0)
    edge:setPreviousVertex(-200, 0)
    edge:setNextVertex(200, 0)
    return edge
  end,
} do
  check("meets " .. name .. " from its front only", function()
    local floor = surface_of(new_floor())
    for _, x in ipairs { -50, 0, 50 } do
      expect.near(drop(floor, x, -50, 50), 0.4, 1e-4)
    end
    for _, x in ipairs { -105, -50, 0, 105 } do
      assert(not drop(floor, x, 50, -50), x)
    end
  end)

  check("meets a wall while passing through " .. name, function()
    local floor = surface_of(new_floor(), physics.newRectangleShape(0, -15, 40, 10))
    expect.near(drop(floor, 0, 50, -50), 0.5, 1e-4)
  end)
end

check("meets a plain edge, a polygon and a circle from both sides", function()
  local edge = physics.newEdgeShape(-100, 0, 100, 0)
  for shape, fraction in pairs {
    [edge] = 0.4,
    [physics.newRectangleShape(40, 20)] = 0.3,
    [physics.newCircleShape(20)] = 0.2,
  } do
    local surface = surface_of(shape)
    expect.near(drop(surface, 0, -50, 50), fraction, 1e-4)
    expect.near(drop(surface, 0, 50, -50), fraction, 1e-4)
  end
end)

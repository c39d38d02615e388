-- The casting function alone, against the engine's own rays and distances.
local check = ...
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local ls = require "leadshot"
local ls_love = require "leadshot.love"
local rig = require "rig"

local physics, vec2 = love.physics, ls.vec2

local function star(random, count)
  local points = {}
  for index = 1, count do
    local point = vec2.from_angle(2 * math.pi * index / count) * random:between(30, 90)
    points[2 * index - 1], points[2 * index] = point:unpack()
  end
  return points
end

local shapes = {
  circle = function(random)
    return physics.newCircleShape(random:between(-30, 30), 20, random:between(20, 60))
  end,
  polygon = function(random)
    return physics.newPolygonShape(star(random, random:integer(3, 8)))
  end,
  edge = function(random)
    return physics.newEdgeShape(-80, random:between(-50, 50), 70, random:between(-50, 50))
  end,
  chain = function(random)
    return physics.newChainShape(random:chance(0.5), star(random, random:integer(5, 40)))
  end,
}

local function nearest_ray_hit(world, a, b)
  local first, normal
  world:rayCast(a.x, a.y, b.x, b.y, function(_, _, _, nx, ny, fraction)
    first, normal = fraction, vec2(nx, ny)
    return fraction
  end)
  return first, normal
end

-- A function from a point to its distance from the fixture, by the engine's own measure.
local function distance_to(fixture)
  local world, shape = physics.newWorld(), fixture:getShape()
  local probe, tip = rig.add(world, physics.newCircleShape(0))
  local parts, skin = { fixture }, shape:getType() == "circle" and 0 or shape:getRadius()
  if shape:getType() == "chain" then
    for index = 1, shape:getChildCount() do
      local body
      body, parts[index] =
        rig.add(world, shape:getChildEdge(index), fixture:getBody():getPosition())
      body:setAngle(fixture:getBody():getAngle())
    end
  end
  return function(point)
    probe:setPosition(point:unpack())
    local least = math.huge
    for _, part in ipairs(parts) do
      least = math.min(least, (physics.getDistance(tip, part)))
    end
    return least + skin
  end
end

for kind, new_shape in pairs(shapes) do
  local function trials(count, trial)
    local hits = 0
    Random.trials(count, function(random)
      local world, centre = physics.newWorld(), vec2(random:between(-500, 500), 300)
      local body, fixture = rig.add(world, new_shape(random), centre:unpack())
      body:setAngle(random:between(-4, 4))
      local a = centre + vec2.from_angle(random:between(-4, 4)) * 200
      local b = centre + vec2(random:between(-130, 130), random:between(-130, 130))
      hits = hits + (trial(random, world, fixture, a, b) and 1 or 0)
    end)
    assert(hits > count / 10, "too few casts hit")
  end

  check("a ray meets a " .. kind .. " where World:rayCast does", function()
    trials(300, function(_, world, _, a, b)
      local fraction, normal = ls_love.surface(world)(a, b, 0)
      local wanted, wanted_normal = nearest_ray_hit(world, a, b)
      assert(not fraction == not wanted)
      if fraction then
        expect.near((fraction - wanted) * (b - a):dot(normal), 0, 2e-3)
        expect.near(normal, wanted_normal, 1e-3)
      end
      return fraction
    end)
  end)

  check("a ball stops when the engine puts it one radius from a " .. kind, function()
    trials(100, function(random, world, fixture, a, b)
      local radius, distance = random:between(1, 40), distance_to(fixture)
      local fraction, normal = ls_love.surface(world)(a, b, radius)
      for share = 0, 1, 1 / 32 do
        assert(distance(a:lerp(b, share * (fraction or 1))) > radius - 0.01)
      end
      if fraction then
        local centre = a:lerp(b, fraction)
        expect.near(distance(centre), radius, 0.01)
        expect.near(distance(centre - normal * (radius / 2)), radius / 2, 0.01)
      end
      return fraction
    end)
  end)
end

local floors = {
  circle = physics.newCircleShape(0, 300, 300),
  polygon = physics.newRectangleShape(0, 50, 400, 100),
  edge = physics.newEdgeShape(-200, 0, 200, 0),
  chain = physics.newChainShape(false, -200, 0, 0, 0, 20, 0, 200, 0),
}
for kind, shape in pairs(floors) do
  check("a ball on or in a " .. kind, function()
    local world = physics.newWorld()
    rig.add(world, shape, 100, 500)
    local cast = ls_love.surface(world)
    local fraction, normal = cast(vec2(100, 490), vec2(100, 520), 10)
    expect.near(fraction, 0, 1e-5)
    expect.near(normal, { 0, -1 }, 1e-5)
    assert(cast(vec2(100, 490.2), vec2(100, 520), 10) == 0, "as deep as the engine sinks it")
    assert(not cast(vec2(100, 490.2), vec2(150, 400), 10), "leaving")
    assert(not cast(vec2(100, 500), vec2(150, 400), 0), "leaving from the rounded surface")
    assert(not cast(vec2(100, 495), vec2(100, 2000), 10), "starting inside")
    assert(not cast(vec2(90, 495), vec2(190, 485), 10), "sliding out past a vertex")
  end)
end

check("a ball that lies on a floor still meets a wall or a ramp", function()
  for _, top in ipairs { 100, 300 } do
    local world = physics.newWorld()
    rig.add(world, floors.polygon)
    rig.add(world, physics.newEdgeShape(100, 0, top, -100))
    local fraction, normal = ls_love.surface(world)(vec2(0, -9.8), vec2(100, -9.8), 10)
    assert(fraction > 0.89 and normal.x < -0.4)
  end
end)

check("a ball that has left a chain meets it again", function()
  local world = physics.newWorld()
  rig.add(world, physics.newChainShape(false, 0, 0, 300, 0, 300, -300))
  expect.near(ls_love.surface(world)(vec2(0, -5), vec2(580, -205), 10), 0.5, 1e-5)
end)

check("skips sensors, inactive bodies and what the filter turns down", function()
  local world, walls = physics.newWorld(), {}
  for index = 1, 4 do
    walls[index] = select(2, rig.add(world, physics.newRectangleShape(20, 20), 100 * index + 10, 0))
  end
  walls[1]:setSensor(true)
  walls[2]:getBody():setActive(false)
  expect.near(ls_love.surface(world)(vec2(0, 0), vec2(1000, 0), 0), 0.3, 1e-6)
  local cast = ls_love.surface(world, function(fixture)
    return fixture ~= walls[3]
  end)
  expect.near(cast(vec2(0, 0), vec2(1000, 0), 0), 0.4, 1e-6)
end)

check("sees fixtures move, change and go", function()
  local world = physics.newWorld()
  local cast = ls_love.surface(world)
  local box = rig.add(world, physics.newRectangleShape(20, 200), 110, 0)
  local _, disc = rig.add(world, physics.newCircleShape(50), 550, 0)
  local function reach()
    return 1000 * cast(vec2(0, 0), vec2(1000, 0), 0)
  end
  expect.near(reach(), 100, 1e-3)
  box:setTransform(300, 0, math.pi / 2)
  expect.near(reach(), 200, 1e-3)
  box:destroy()
  expect.near(reach(), 500, 1e-3)
  disc:getShape():setRadius(20)
  expect.near(reach(), 530, 1e-3)
end)

check("finds the nearest in a crowd, and looks at few of the rest", function()
  local world, random, asked = physics.newWorld(), Random.new(1), 0
  for _ = 1, 3000 do
    rig.add(
      world,
      physics.newRectangleShape(9, 9),
      random:between(50, 3000),
      random:between(0, 3000)
    )
  end
  local cast = ls_love.surface(world, function()
    asked = asked + 1
    return true
  end)
  for _ = 1, 100 do
    local a, b = vec2(0, random:between(0, 1000)), vec2(3000, random:between(2000, 3000))
    expect.near(cast(a, b, 0) or 2, nearest_ray_hit(world, a, b) or 2, 1e-5)
  end
  assert(asked < 100 * 100, asked)
end)

check("reads a chain too long for Shape:getPoints, and then makes no garbage", function()
  local world, points = physics.newWorld(), {}
  for index = 1, 20000 do
    points[2 * index - 1], points[2 * index] = index, 100
  end
  rig.add(world, physics.newChainShape(false, points))
  local cast, a, b = ls_love.surface(world), vec2(15000, 0), vec2(15100, 200)
  expect.near(cast(a, b, 10), 0.45, 1e-6)
  garbage.expect_none(function()
    assert(cast(a, b, 10))
  end)

  collectgarbage()
  collectgarbage()
  local before = collectgarbage("count")
  assert(cast(a, b, 10))
  assert(collectgarbage("count") - before < 10, "the chain was read again")
end)

check("forgets fixtures that are destroyed or released", function()
  local world = physics.newWorld()
  local cast, kept = ls_love.surface(world), setmetatable({}, { __mode = "v" })
  for index = 1, 200 do
    local body, fixture = rig.add(world, floors.polygon, 0, 500)
    assert(cast(vec2(0, 0), vec2(0, 1000), 0))
    body:destroy()
    kept[index] = fixture
    if index % 2 == 0 then
      fixture:release()
    end
  end
  collectgarbage()
  collectgarbage()
  for index = 1, 150 do
    assert(not kept[index])
  end
end)

check("takes the rays on which Box2D would assert", function()
  local world = physics.newWorld()
  for _, shape in pairs(floors) do
    rig.add(world, shape, 0, 500)
  end
  local cast = ls_love.surface(world)
  for _, radius in ipairs { 0, 1e-300, 5 } do
    assert(not cast(vec2(3, 4), vec2(3, 4), radius))
    assert(not cast(vec2(3, 4), vec2(3, 4 + 1e-12), radius))
    assert(not cast(vec2(1e39, 1e39), vec2(2e39, -1e300), radius))
    for _, far in ipairs { 1e9, 1e39, 1e100 } do
      expect.near(cast(vec2(3, 4), vec2(3, far), radius) * far, 496 - radius, 0.01)
    end
  end
  assert(not cast(vec2(3, 4), vec2(3, 900), 1e300))
end)

check("survives a filter that raises or casts again", function()
  local world, cast, mode = physics.newWorld(), nil, "raise"
  rig.add(world, floors.polygon, 0, 500)
  cast = ls_love.surface(world, function()
    assert(mode ~= "raise", "from the filter")
    if mode == "cast" then
      mode = "done"
      expect.near(cast(vec2(0, 400), vec2(0, 800), 0), 0.25, 1e-6)
    end
    return true
  end)
  assert(select(2, pcall(cast, vec2(0, 0), vec2(0, 1000), 0)):find("from the filter"))
  mode = "cast"
  expect.near(cast(vec2(0, 0), vec2(0, 1000), 0), 0.5, 1e-6)
end)

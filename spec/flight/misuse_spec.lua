local compat = require "spec.support.compat"
local expect = require "spec.support.expect"
local it_raises = require "spec.support.it_raises"
local ls = require "leadshot"

local surface, NAN = ls.surface, 0 / 0

local function returning(...)
  local results = { ... }
  return function()
    return compat.unpack(results)
  end
end

describe("misusing a surface", function()
  local map, grid = surface.heightmap { heights = { 1, 2 } }, { { 1, 2 }, { 3, 4 } }
  local ring, wide, rows = {}, { 0 }, { {} }
  ring[1] = ring
  for _ = 1, 12 do
    wide = { wide, wide, wide, wide, wide, wide, wide, wide }
  end
  for i = 1, 9000 do
    rows[1][i], rows[i] = 0, rows[1]
  end
  it_raises {
    { { "plane", "normal", "zero" }, surface.plane, { 0, 0 }, { 0, 0 } },
    { { "plane", "normal", "has a z" }, surface.plane, { 0, 0 }, { 0, 1, 0 } },
    { { "sphere", "radius", "-1" }, surface.sphere, { 0, 0 }, -1 },
    { { "box", "inside out", "vec2(0, 3)" }, surface.box, { 0, 3 }, { 1, 2 } },
    { { "heights", "required" }, surface.heightmap, {} },
    { { "heights", "at least 2" }, surface.heightmap, { heights = { 1 } } },
    { { "heights[2]", "nan" }, surface.heightmap, { heights = { 1, NAN } } },
    { { "heights[2][1]", "inf" }, surface.heightmap, { heights = { { 1, 2 }, { math.huge, 0 } } } },
    { { "ragged", "heights[2]" }, surface.heightmap, { heights = { { 1, 2 }, { 3, 4, 5 } } } },
    { { "heights[2]", "7" }, surface.heightmap, { heights = { { 1, 2 }, 7 } } },
    { { "at most", "9000 by 9000" }, surface.heightmap, { heights = rows } },
    { { "spacing", "0" }, surface.heightmap, { heights = grid, spacing = 0 } },
    { { "up", '"x"' }, surface.heightmap, { heights = grid, up = "x" } },
    { { "up", "2D" }, surface.heightmap, { heights = { 1, 2 }, up = "z" } },
    { { "origin", "2D" }, surface.heightmap, { heights = grid, origin = { 0, 0 } } },
    { { "set", "i", "3" }, map.set, map, 3, 0 },
    { { "set", "height", "nan" }, map.set, map, 1, NAN },
    { { "set", "one index" }, map.set, map, 1, 1, 5 },
    { { "get", "heightmap" }, map.get, surface.sphere({ 0, 0 }, 1), 1 },
    { { "parts[2]", '"wall"' }, surface.list, { 0, "wall" } },
    { { "parts", "holds itself" }, surface.list, ring },
    { { "parts", "more than 100000" }, surface.list, wide },
  }
end)

describe("misusing a flight", function()
  local ball, puck = ls.projectile { gravity = { 0, -10 } }, ls.projectile {}
  local flight, slide = ball:flight({ 0, 5 }, { 1, 0 }), puck:flight({ 0, 5 }, { 1, 0 })
  local dart = ball:with { engine = "love", step = 0.1, quadratic_drag = 0.01 }
  local make, zero = ball.flight, { 0, 0 }
  it_raises {
    { { "flight", "velocity", "nan" }, make, ball, zero, { NAN, 0 } },
    { { "flight", "position", "has a z" }, make, ball, { 0, 0, 0 }, { 0, 0, 0 } },
    { { "flight", "step", "vec2(900, 0)" }, make, dart, zero, { 900, 0 } },
    { { "surface", "required" }, make, ball, zero, zero, {} },
    { { "restitutoin", "restitution" }, make, ball, zero, zero, { surface = 0, restitutoin = 1 } },
    { { "friction", "-1" }, make, ball, zero, zero, { surface = 0, friction = -1 } },
    { { "max_bounces", "1000000000" }, make, ball, zero, zero, { surface = 0, max_bounces = 1e9 } },
    { { "flight", "ground number", "gravity" }, make, puck, zero, zero, { surface = { 0 } } },
    { { "flight:at", "-1" }, flight.at, flight, -1 },
    { { "flight:at", "colon" }, flight.at, 1 },
    { { "flight:at", "1000000 steps" }, flight.at, dart:flight(zero, zero), 1e9 },
    { { "points", "count", "1" }, flight.points, flight, 1, 1 },
    { { "points", "count", "2.5" }, flight.points, flight, 1, 2.5 },
    { { "points", "count", "1000000000000" }, flight.points, flight, 1, 1e12 },
    { { "points", "into" }, flight.points, flight, 1, 2, "list" },
    { { "hit", "surface", "nil" }, flight.hit, flight },
    { { "hit", "surface", "a table" }, flight.hit, flight, { x = 1, y = 2 } },
    { { "hit", "surface[1]", "has a z" }, flight.hit, flight, { surface.sphere({ 0, 0, 0 }, 1) } },
    { { "hit", "radius", "-1" }, flight.hit, flight, 0, -1 },
    { { "hit", "ground number", "gravity" }, flight.hit, slide, 0 },
    { { "hit", "fraction", "2" }, flight.hit, flight, returning(2, { 0, 1 }) },
    { { "hit", "normal", "nil" }, flight.hit, flight, returning(0.5) },
    { { "hit", "normal", "zero" }, flight.hit, flight, returning(0.5, zero) },
    { { "catch", "speed", "required" }, flight.catch, flight, { position = zero } },
    {
      { "catch", "low = 2", "high" },
      flight.catch,
      flight,
      { position = zero, speed = 1, low = 2 },
    },
    { { "catch", "gravity" }, flight.catch, slide, { position = zero, speed = 1 } },
    { { "closest_approach", "target" }, flight.closest_approach, flight, "you" },
  }

  -- On LuaJIT a flight may be a table, which a game's own code can get into.
  it("survives having its insides changed", function()
    local sphere = surface.sphere(zero, 1)
    for item = 1, type(flight) == "table" and 17 or 0 do
      for _, rubbish in ipairs { "x", {}, NAN, 1e300, true, sphere, ball, io.stdout } do
        local victim = ball:flight({ 0, 5 }, { 1, 0 }, { surface = 0 })
        victim[item] = rubbish
        for _ = 1, 2 do
          local ok, point = pcall(victim.at, victim, 3)
          assert(not ok or point.y == point.y)
        end
      end
    end
    expect.raises("read-only", function()
      flight.projectile = puck
    end)
  end)
end)

local expect = require "spec.support.expect"
local fixtures = require "spec.flight.fixtures"
local ls = require "leadshot"

local near, surface = expect.near, ls.surface
local DOWN, DOWN3 = { 0, -10 }, { 0, -10, 0 }
local ball, bullet = ls.projectile { gravity = DOWN }, ls.projectile {}
local PHYSICS, cast_floor = fixtures.PHYSICS, fixtures.cast_floor

describe("hitting a surface", function()
  it("gives the point, time, velocity and normal", function()
    local point, time, velocity, normal = ball:flight({ 0, 0 }, { 3, 10 }):hit(0)
    assert.same({ 6, 0, 2 }, { point.x, point.y, time })
    near(velocity, { 3, -10 })
    near(normal, { 0, 1 })
  end)

  it("takes a ground number on gravity's axis, whichever that is", function()
    local screen = ls.projectile { gravity = { 0, 10 } }:flight({ 0, 480 }, { 1, 0 })
    near(screen:hit(500), { 2, 500 })
    near(select(4, screen:hit(500)), { 0, -1 })
    near(
      ls.projectile { gravity = { 0, 0, -10 } }:flight({ 0, 0, 5 }, { 1, 2, 0 }):hit(0),
      { 1, 2, 0 }
    )
  end)

  it("stops at the lifetime", function()
    expect.refuses("never", ball:with { lifetime = 1.9 }:flight({ 0, 0 }, { 3, 10 }):hit(0))
  end)

  it("meets a box's face, edge and corner at the ball's radius", function()
    local box = surface.box({ 10, -1, -1 }, { 12, 1, 1 })
    for _, case in ipairs { { 0, 0, 3 }, { 2.8, 0, 2.4 }, { 2, 3, 2 } } do
      local y, z, ahead = case[1], case[2], case[3]
      local point, _, _, normal = bullet:flight({ 0, y, z }, { 1, 0, 0 }):hit(box, 3)
      near(point, { 10 - ahead, y, z })
      near(normal, { -ahead / 3, math.max(y - 1, 0) / 3, math.max(z - 1, 0) / 3 })
    end
    expect.refuses("never", bullet:flight({ 0, 3.2, 3.2 }, { 1, 0, 0 }):hit(box, 3))
  end)

  it("is exact for a tiny ball in a huge box's world", function()
    local floor = surface.box({ -1e40, -1e40 }, { 1e40, 0 })
    near(select(2, ball:flight({ 0, 5 }, { 1, 0 }):hit(floor, 1e-9)), math.sqrt(1 - 2e-10), 1e-14)
  end)

  it("touches a sphere that it is tangent to, and misses one a hair away", function()
    near(bullet:flight({ 0, 1 }, { 1, 0 }):hit(surface.sphere({ 5, 0 }, 1)), { 5, 1 }, 1e-5)
    expect.refuses(
      "never",
      bullet:flight({ 0, 1 + 1e-9 }, { 1, 0 }):hit(surface.sphere({ 5, 0 }, 1))
    )
  end)

  it("misses a sphere that the arc hugs without touching", function()
    local flight = ball:flight({ -10, -5 }, { 10, 10 })
    expect.refuses("never", flight:hit(surface.sphere({ 0, -10 }, 10 - 1e-7)))
    assert(flight:hit(surface.sphere({ 0, -10 }, 10 + 1e-7)))
  end)

  it("meets a dome again after leaving it from inside", function()
    local _, time = ball:flight({ 0, 0 }, { 0, 10 }):hit(surface.sphere({ 0, 0 }, 3.75))
    near(time, 1.5)
    near(select(2, ball:flight({ 0, -3.75 }, { 0, 10 }):hit(0)), 1.5)
    expect.refuses("never", ball:flight({ 0, -6 }, { 0, 10 }):hit(0))
  end)

  it("takes little work for hundreds of thousands of steps", function()
    local fine = ball:with { engine = "love", step = 1e-4, damping = 0.1, work_limit = 20 }
    local point, time = fine:flight({ 0, 0 }, { 10, 500 }):hit(0)
    near(point.y, 0)
    assert.is_true(time / fine.step > 5e5)
  end)

  it("lands on a tile just past a seam, wherever in an engine's step that is", function()
    local floor = { surface.box({ -9, -1 }, { 0, 0 }), surface.box({ 0, -1 }, { 9, 0 }) }
    local stepped = ball:with { engine = "position_first", step = 1 / 16, radius = 0.5 }
    for rise = 1, 3, 0.02 do
      local _, time = stepped:flight({ 0, 0.5 }, { 0.5, rise }):hit(0)
      near(stepped:flight({ 0.03 - 0.5 * time, 0.5 }, { 0.5, rise }):hit(floor), { 0.03, 0.5 })
    end
  end)

  it("gives an engine's incoming slope at a contact on a whole step", function()
    local stepped = ball:with { engine = "love", step = 0.5 }
    local _, time, velocity = stepped:flight({ 0, 7.5 }, { 0, 0 }):hit(0)
    near(time, 1)
    near(velocity, { 0, -10 })
  end)

  for name, keys in pairs(PHYSICS) do
    describe(name, function()
      local shell = ball:with(keys)

      it("never skips a wall of no thickness", function()
        for _, speed in ipairs { 60, 600, 2900 } do
          local point, _, _, normal = shell
            :flight({ 0, 0 }, { speed, 0 })
            :hit(surface.box({ 10, -5 }, { 10, 5 }))
          assert.equal(10, point.x)
          near(normal, { -1, 0 })
        end
      end)

      it("touches a ceiling that it grazes, and no higher one", function()
        local flight = shell:flight({ 0.1, 0.3 }, { 7, 13 })
        local top, time = flight:apex()
        for _, lift in ipairs { 0, 1e-9 } do
          local y = top.y + lift
          for _, ceiling in ipairs {
            surface.plane({ 0, y }, { 0, -1 }),
            surface.box({ 0, y }, { 99, y }),
          } do
            local _, when = flight:hit(ceiling)
            if lift == 0 then
              near(when, time, 1e-5)
            else
              assert.equal("never", when)
            end
          end
        end
      end)

      it("is in contact at time 0 only if it goes in", function()
        local slab, hill = surface.box({ -99, -1 }, { 99, 0 }), surface.sphere({ 0, -99 }, 99)
        local map = surface.heightmap { heights = { 0, 0, 0 }, spacing = 99, origin = { -99, 0 } }
        for _, floor in ipairs { 0, slab, hill, map, cast_floor } do
          assert.equal(0, (select(2, shell:flight({ 0, 0 }, { 3, -1 }):hit(floor))))
          assert.equal(0, (select(2, shell:flight({ 0, 0 }, { 3, 0 }):hit(floor))))
          assert(select(2, shell:flight({ 0, 0 }, { 3, 5 }):hit(floor)) > 0.5)
        end
      end)

      it("does not hit a wall that it slides down", function()
        local flight = shell:flight({ 1, 0 }, { 0, 3 })
        expect.refuses("never", flight:hit(surface.plane({ 1, 0 }, { -1, 0 })))
        expect.refuses("never", flight:hit(surface.box({ 2, -9 }, { 3, 9 }), 1))
      end)

      it("finds a casting function's flat face exactly", function()
        local flight = shell:flight({ 0, 2 }, { 9, 11 })
        near(select(2, flight:hit(cast_floor, 0.5)), select(2, flight:hit(0, 0.5)), 1e-12)
      end)
    end)
  end
end)

describe("a heightmap", function()
  local function valley()
    return surface.heightmap { heights = { 4, 0, 4 }, spacing = 4, origin = { 10, 1 } }
  end

  it("is straight between heights, and absent beyond its edges", function()
    local point, _, _, normal = ball:flight({ 11, 9 }, { 0, 0 }):hit(valley())
    near(point, { 11, 4 })
    near(normal, { 0.5 ^ 0.5, 0.5 ^ 0.5 })
    expect.refuses("never", ball:flight({ 9.999, 9 }, { 0, 0 }):hit(valley()))
  end)

  it("is solid at its sides", function()
    local point, _, _, normal = ball:flight({ 0, 0 }, { 10, 0 }):hit(valley())
    near(point, { 10, -5 })
    near(normal, { -1, 0 })
  end)

  it("is solid toward gravity, or without it away from the start", function()
    near(
      ls.projectile { gravity = { 0, 10 } }:flight({ 11, -9 }, { 0, 0 }):hit(valley()),
      { 11, 4 }
    )
    near(bullet:flight({ 11, -9 }, { 0, 1 }):hit(valley()), { 11, 4 })
    near(bullet:flight({ 11, 9 }, { 0, -1 }):hit(valley()), { 11, 4 })
  end)

  it("lets nothing through its seams and vertices", function()
    local heights = { { 0.3, 1, 0.2 }, { 0.7, 2.1, 0.1 }, { 1.9, 0, 0.4 } }
    local map = surface.heightmap { heights = heights, spacing = 0.1, origin = { 0.7, 0, -0.3 } }
    for i = 0, 4 do
      for j = 0, 4 do
        local start = { 0.7 + i * 0.05, 5, -0.3 + j * 0.05 }
        local point, _, _, normal =
          ls.projectile { gravity = DOWN3 }:flight(start, { 0, 0, 0 }):hit(map)
        near(point, map:ground(start))
        assert(normal.y > 0)
      end
    end
  end)

  it("gives a triangle's normal to a shot that lands a hair from a vertex", function()
    local map = surface.heightmap { heights = { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } } }
    for i = -40, 40 do
      local flight = ls.projectile { gravity = DOWN3 }
        :flight({ i * 5e-14, 5, i * 3e-14 }, { 1, 0, 1 })
      near(select(4, flight:hit(map)), { 0, 1, 0 })
    end
  end)

  it("holds a ball on a peak's tip", function()
    local peak = surface.heightmap { heights = { { 0, 0, 0 }, { 0, 9, 0 }, { 0, 0, 0 } }, up = "z" }
    local flight = ls.projectile { gravity = { 0, 0, -10 } }:flight({ 1.3, 1, 20 }, { 0, 0, 0 })
    local point, _, _, normal = flight:hit(peak, 0.5)
    near(point, { 1.3, 1, 9.4 })
    near(normal, { 0.6, 0, 0.8 })
  end)

  it("is not hit by a ball that slides along it", function()
    local flat = surface.heightmap { heights = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 } }
    expect.refuses("never", bullet:flight({ 0.5, 0 }, { 1, 0 }):hit(flat))
    expect.refuses("never", bullet:flight({ 0.5, 0.25 }, { 1, 0 }):hit(flat, 0.25))
  end)

  it("ignores a start inside until the ball has come out", function()
    local flat = surface.heightmap { heights = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 } }
    near(ball:flight({ 0.5, -3.75 }, { 6, 10 }):hit(flat), { 9.5, 0 })
  end)

  it("may be far smaller than rounding", function()
    local speck = surface.heightmap { heights = { 0, 0, 0 }, spacing = 1e-40, origin = { 5, 0 } }
    near(ball:flight({ 0, 0 }, { 5, 0 }):hit(speck), { 5, -5 })
  end)

  it("takes craters and mounds, and copies the heights that it is given", function()
    local heights = { 0, 0, 0 }
    local map, flight = surface.heightmap { heights = heights }, ball:flight({ 1, 9 }, { 0, 0 })
    heights[2] = 5
    near(flight:hit(map), { 1, 0 })
    near(flight:hit(map:set(2, -3)), { 1, -3 })
    near(flight:hit(map:set(2, 7)), { 1, 7 })
    assert.equal(7, map:get(2))
  end)
end)

describe("a casting function", function()
  it("is asked once about a straight flight", function()
    local calls = 0
    local point = bullet:flight({ 0, 7 }, { 1, -1 }):hit(function(...)
      calls = calls + 1
      return cast_floor(...)
    end)
    near(point, { 7, 0 })
    assert.equal(1, calls)
  end)

  it("sees a ceiling that the top of the arc just reaches", function()
    assert(ball:flight({ 0, 0 }, { 7, 10.1 }):hit(function(from, to)
      local y = 10.1 ^ 2 / 20 - 1e-7
      if from.y <= y and to.y > y then
        return (y - from.y) / (to.y - from.y), { 0, -1 }
      end
    end))
  end)

  it("may give a wall's normal for either side", function()
    local _, time, _, normal = ball:flight({ 5, 0 }, { -4, 0 }):hit(function(from, to)
      if from.x * to.x <= 0 then
        return from.x / (from.x - to.x), { -1, 0 }
      end
    end)
    near(time, 1.25)
    near(normal, { 1, 0 })
  end)

  it("gets the shooter and the target during aim", function()
    local shooter, target, seen = { x = 0, y = 0 }, { x = 9, y = 0 }, nil
    local function spy(_, _, _, ...)
      seen = { ... }
    end
    assert(ball:aim(shooter, target, { speed = 20, avoid = { -1, spy } }))
    assert.equal(shooter, seen[1])
    assert.equal(target, seen[2])
  end)
end)

describe("a list of surfaces", function()
  it("gives the earliest contact, however it is nested or long", function()
    local walls = {}
    for i = 1, 400 do
      walls[i] = surface.box({ 500 - i, -1e3 }, { 500 - i, 1e3 })
    end
    local flight = ball:flight({ 0, 20 }, { 100, 0 })
    local nested = { -5, { cast_floor, { walls } } }
    for _, list in ipairs { walls, nested, { surface.list(walls), {} } } do
      near(flight:hit(list), { 100, 15 })
      near(flight:hit(surface.list(list)), { 100, 15 })
    end
    expect.refuses("never", flight:hit {})
  end)

  it("keeps its parts alive", function()
    local list = surface.list { surface.heightmap { heights = { 1, 1 } }, function() end }
    local flight = ball:flight({ 0.5, 6 }, { 0, 0 }, { surface = { list }, restitution = 0 })
    collectgarbage()
    near(flight:at(5), { 0.5, 1 })
  end)
end)

describe("a surface's fields", function()
  it("read back its shape", function()
    local plane, sphere = surface.plane({ 1, 2 }, { 0, 5 }), surface.sphere({ 1, 2, 3 }, 4)
    local box = surface.box({ 1, 2 }, { 3, 4 })
    assert.same({ "plane", "sphere", "box" }, { plane.kind, sphere.kind, box.kind })
    assert(plane.point == ls.vec2(1, 2) and plane.normal == ls.vec2(0, 1))
    assert(sphere.centre == ls.vec3(1, 2, 3) and sphere.radius == 4)
    assert(box.min == ls.vec2(1, 2) and box.max == ls.vec2(3, 4) and box.radius == nil)
    local map = surface.heightmap { heights = { { 1, 2, 3 }, { 4, 5, 6 } }, spacing = 2, up = "z" }
    assert.same(
      { "heightmap", 2, 3, 2, "z" },
      { map.kind, map.columns, map.rows, map.spacing, map.up }
    )
    assert(map:get(2, 1) == 4 and map.origin == ls.vec3())
    expect.refuses("never", map:ground { 2.1, 0, 0 })
    assert.same({ 7, box, cast_floor }, surface.list { 7, { box, { cast_floor } } }.parts)
  end)
end)

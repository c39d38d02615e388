local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local fixtures = require "spec.flight.fixtures"
local ls = require "leadshot"

local near, surface, cast_floor = expect.near, ls.surface, fixtures.cast_floor
local ball, puck = ls.projectile { gravity = { 0, -10 } }, ls.projectile {}

describe("a bounce", function()
  it("keeps a share of the speed into the surface, and loses some along it to friction", function()
    local flight = ball:flight(
      { 0, 5 },
      { 4, 0 },
      { surface = 0, restitution = 0.5, friction = 0.2 }
    )
    near(select(2, flight:at(1)), { 1, 5 })
    near(select(2, flight:at(2)), { 0, 2.5 })
    local first = flight:bounces()[1]
    assert.same({ 4, 0, 1 }, { first.point.x, first.point.y, first.time })
    near(first.velocity, { 4, -10 })
    near(first.normal, { 0, 1 })
  end)

  it("ends at max_bounces, at rest_speed, or with no restitution", function()
    local function count(keys)
      keys.surface = 0
      local flight = ball:flight({ 0, 5 }, { 1, 0 }, keys)
      return #flight:bounces(), (flight:at(500))
    end
    assert.same({ 64, ls.vec2(127, 0) }, { count {} })
    assert.same({ 2, ls.vec2(3, 0) }, { count { max_bounces = 2 } })
    assert.same({ 0, ls.vec2(1, 0) }, { count { max_bounces = 0 } })
    assert.same({ 2, ls.vec2(2, 0) }, { count { restitution = 0.5, rest_speed = 2.5 } })
    assert.same({ 1, ls.vec2(1, 0) }, { count { restitution = 0 } })
  end)

  it("does not leave a ball stuck to a wall that it only brushes", function()
    local wall = surface.plane({ 1, 0 }, { -1, 0 })
    near(ball:flight({ 0, 0 }, { 1, 0 }, { surface = wall, rest_speed = 2 }):at(2), { 0, -20 })
  end)

  it("restarts an engine's clock", function()
    local flight = ball
      :with { engine = "love", step = 0.5 }
      :flight({ 0, 5 }, { 0, 0 }, { surface = 0 })
    near(flight:bounces()[1].time, 0.75)
    near(select(2, flight:at(0.75)), { 0, 10 })
    near(flight:at(1.25), { 0, 2.5 })
  end)

  it("is followed past the lifetime by at, but listed only within it", function()
    local flight = ball:with { lifetime = 4 }:flight({ 0, 5 }, { 1, 0 }, { surface = 0 })
    near(flight:at(20), { 20, 5 })
    assert.equal(2, #flight:bounces())
  end)

  it("lends its radius to hit and catch", function()
    local flight = ball:flight({ 0, 6 }, { 0, 0 }, { surface = 0, radius = 1 })
    near(flight:hit(0), { 0, 1 })
    expect.refuses("never", flight:hit(0, 0))
    near(select(2, flight:catch { position = { 2, 0 }, speed = 1 }), 3)
  end)

  it("comes straight back out of a corner that it hits exactly", function()
    local planes = { surface.plane({ 0, 0 }, { 1, 0 }), surface.plane({ 0, 0 }, { 0, 1 }) }
    local sheets = { surface.box({ 0, -9 }, { 0, 9 }), surface.box({ -9, 0 }, { 9, 0 }) }
    local function cast_wall(from, to)
      return cast_floor({ y = from.x }, { y = to.x }, 0), { 1, 0 }
    end
    for _, corner in ipairs { planes, sheets, { cast_floor, cast_wall } } do
      local flight = puck:flight({ 0.3, 0.7 }, { -0.3, -0.7 }, { surface = corner })
      assert.equal(2, #flight:bounces())
      near(flight:at(2), { 0.3, 0.7 })
    end
  end)

  it("treats the seam between two tiles as floor", function()
    local tiles = { surface.box({ 0, -1 }, { 9, 0 }), surface.box({ -9, -1 }, { 0, 0 }) }
    near(puck:flight({ -5, 1 }, { 5, -1 }, { surface = tiles }):at(2), { 5, 1 })
    near(ball:flight({ 0, 5 }, { 0, 0 }, { surface = tiles, restitution = 0.5 }):at(9), { 0, 0 })
    assert.same({}, puck:flight({ -5, 0.5 }, { 1, 0 }, { surface = tiles, radius = 0.5 }):bounces())
  end)

  it("keeps a point that runs along a wall from slipping between that and the floor", function()
    local room = { surface.box({ 0, -1, 0 }, { 8, 0, 8 }), surface.box({ 0, 0, 8 }, { 8, 8, 9 }) }
    room[3] = surface.box({ 8, 0, 0 }, { 9, 8, 8 })
    room[4] = surface.box({ -1, 0, 0 }, { 0, 8, 8 })
    local point = ls.projectile { gravity = { 0, -2, 0 } }
    for _, slide in ipairs { false, true } do
      for height = 1, 7 do
        local bounce = { surface = room, restitution = 0.5, slide = slide }
        near(point:flight({ 2, height, 8 }, { 1, 0, 0 }, bounce):at(60).y, 0)
      end
    end
  end)

  it("stops a point in the cusp between a ball and a wall of no thickness", function()
    local cusp = { surface.segment({ 0, -5 }, { 0, 5 }), surface.sphere({ 1, 0 }, 1) }
    local bounce = { surface = cusp, restitution = 0.5, max_bounces = 300 }
    for offset = 1, 9 do
      near(ball:flight({ offset / 25, 3 }, { 0, 0 }, bounce):at(20), { 0, 0 }, 1e-4)
    end
  end)

  it("rolls along a slanted wall without bouncing", function()
    local wall = surface.plane({ 0.1, 0.3 }, { -0.7, 0.3 })
    local flight = puck:flight({ 0.1, 0.3 }, { 0.3, 0.7 }, { surface = wall })
    assert.same({}, flight:bounces())
  end)

  it("follows a heightmap that is dug after it was made", function()
    local map = surface.heightmap { heights = { 0, 0, 0 }, spacing = 10 }
    local flight = ball:flight({ 10, 5 }, { 0, 0 }, { surface = { map }, restitution = 0 })
    near(flight:at(9), { 10, 0 })
    map:set(2, -15)
    near(flight:at(9), { 10, -15 })
    near(flight:bounces()[1].time, 2)
  end)

  for name, keys in pairs(fixtures.PHYSICS) do
    describe(name, function()
      local shell = ball:with(keys)

      it("comes to rest on every kind of floor", function()
        local slab, sheet = surface.box({ -99, -1 }, { 99, 0 }), surface.box({ -99, 0 }, { 99, 0 })
        local map =
          surface.heightmap { heights = { 0, 0, 0, 0 }, spacing = 40, origin = { -40, 0 } }
        for _, floor in ipairs { 0, slab, sheet, map, cast_floor } do
          for _, start in ipairs { { 0, 3, 0 }, { 0, 3, 2 }, { 0, 0, 2 }, { 0, 0, 0 } } do
            local bounce = { surface = floor, restitution = 0.7, max_bounces = 1000 }
            local flight = shell:flight({ start[1], start[2] }, { start[3], 0 }, bounce)
            local point, velocity = flight:at(60)
            near(point.y, 0)
            assert(velocity == ls.vec2() and #flight:bounces() < 200)
          end
        end
      end)

      it("stays inside a room, and above the bottom of a wedge", function()
        local room = {
          surface.box({ 0, 0 }, { 0, 9 }),
          surface.box({ 9, 0 }, { 9, 9 }),
          surface.box({ 0, 0 }, { 9, 0 }),
          surface.box({ 0, 9 }, { 9, 9 }),
        }
        local wedge = surface.heightmap { heights = { 90, 0, 90 }, spacing = 4.5 }
        Random.trials(6, function(random, index)
          local radius = random:pick { 0, 0.25 }
          local flight = shell:flight({ 4.5, 8 }, random:vector(2, 20):plain(2), {
            surface = index % 2 == 0 and room or wedge,
            radius = radius,
            restitution = random:between(0.2, 0.99),
            friction = random:pick { 0, 0.3 },
            max_bounces = 500,
          })
          local points = flight:points(30, 200)
          for i = 1, #points, 2 do
            local room_left = math.min(points[i], 9 - points[i], points[i + 1])
            assert(room_left >= radius - 1e-9, "it went through a wall")
          end
        end)
      end)
    end)
  end
end)

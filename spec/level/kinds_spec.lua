local effort = require "spec.support.effort"
local expect = require "spec.support.expect"
local ls = require "leadshot"

local near, surface, box = expect.near, ls.surface, ls.surface.box
local ball, puck = ls.projectile { gravity = { 0, -10 } }, ls.projectile {}

--- What a straight shot's hit returns after the normal, and how many values that is.
local function struck(level, from, velocity)
  local function rest(_, _, _, _, ...)
    return { n = select("#", ...), ... }
  end
  return rest(puck:flight(from, velocity):hit(level))
end

describe("a grid", function()
  it("reads rows of values, rows of characters, a flat list and rows with holes", function()
    for _, keys in ipairs {
      { tiles = { { 0, false, " " }, { ".", "wall", "0" } } },
      { tiles = { "0 .", ".█ " } },
      { tiles = { 0, 0, 0, 0, 7, 0 }, columns = 3 },
      { tiles = { [5] = { health = 3 } }, columns = 3 },
      { tiles = { [2] = { [2] = true } }, columns = 3 },
      { tiles = { "..", ".#" }, columns = 3 },
    } do
      keys.size, keys.origin = { 10, 20 }, { 100, -20 }
      local grid = surface.grid(keys)
      assert.same({ "grid", 3, 2 }, { grid.kind, grid.columns, grid.rows, grid.layers })
      assert(grid.size == ls.vec2(10, 20) and grid.origin == ls.vec2(100, -20))
      near(puck:flight({ 115, -99 }, { 0, 1 }):hit(grid), { 115, 0 })
      assert.same({ grid:get(2, 2), 2, 2, n = 3 }, struck(grid, { 0, 5 }, { 1, 0 }))
      expect.refuses("never", puck:flight({ 0, -5 }, { 1, 0 }):hit(grid))
    end
  end)

  it("has layers along z, of lists or strings", function()
    for _, tiles in ipairs {
      { { { 0, 0 } }, { { 0, 0 } }, { { 0, "#" } } },
      { { ".." }, { ".." }, { ".#" } },
    } do
      local grid = surface.grid { tiles = tiles, size = 2 }
      assert.same({ 2, 1, 3 }, { grid.columns, grid.rows, grid.layers })
      near(puck:flight({ 3, 1, -9 }, { 0, 0, 1 }):hit(grid), { 3, 1, 4 })
      assert.same({ "#", 2, 1, 3, n = 4 }, struck(grid, { 3, 1, -9 }, { 0, 0, 1 }))
      assert.equal(5, grid:set(2, 1, 1, 5):get(2, 1, 1))
    end
    assert.is_nil(surface.grid({ tiles = { { "grass", "water" } }, size = 1 }).layers)
    assert.equal(1, surface.grid({ tiles = { { "XX", "XX" } }, size = { 1, 1, 1 } }).layers)
  end)

  it("lets kinds empty a tile, fill one, or give it a shape that may stick out", function()
    local slope = surface.polygon { { 0, 0 }, { 4, 0 }, { 4, 4 } }
    local kinds = { ["~"] = false, ["0"] = true, ["/"] = slope, o = surface.sphere({ 2, 9 }, 1) }
    local grid = surface.grid { tiles = { "~0/o" }, size = 4, kinds = kinds }
    expect.refuses("never", ball:flight({ 2, 20 }, { 0, 0 }):hit(grid))
    for x, y in pairs { [6] = 4, [9] = 1, [14] = 10 } do
      near(ball:flight({ x, 20 }, { 0, 0 }):hit(grid), { x, y })
    end
    near(puck:flight({ 0, 9 }, { 1, 0 }):hit(grid), { 13, 9 })
    assert.same(kinds, grid.kinds)
  end)

  it("copies its tiles, and is noticed by flights when one is set", function()
    local tiles = { { 1 }, { 1 } }
    local grid = surface.grid { tiles = tiles, size = 2 }
    tiles[2][1] = 0
    local parts = { grid }
    for i = 2, 12 do
      parts[i] = box({ 10 * i, 0 }, { 10 * i + 1, 1 })
    end
    for _, level in ipairs { grid, surface.list(parts) } do
      grid:set(1, 2, 1)
      local flight = ball:flight({ 1, 9 }, { 0, 0 }, { surface = level, restitution = 0 })
      near(flight:at(9), { 1, 4 })
      grid:set(1, 2, nil)
      near(flight:at(9), { 1, 2 })
      assert.is_nil(grid:get(1, 2))
    end
  end)

  it("keeps alive only the values that its tiles have", function()
    local grid, seen =
      surface.grid { tiles = { "##" }, size = 1 }, setmetatable({}, { __mode = "v" })
    for i = 1, 100 do
      local door = { i }
      seen[i] = door
      grid:set(1, 1, door):set(2, 1, i == 7 and door or grid:get(2, 1))
    end
    collectgarbage()
    assert.same({ [7] = { 7 }, [100] = { 100 } }, seen)
  end)
end)

describe("a polygon", function()
  it("is hollow where it is concave, wound either way", function()
    local cup = { { -4, 4 }, { 0, 0 }, { 4, 4 }, { 4, -1 }, { -4, -1 } }
    for _, points in ipairs { cup, { cup[5], cup[4], cup[3], cup[2], cup[1], cup[5] } } do
      local polygon = surface.polygon(points)
      near(ball:flight({ 0, 9 }, { 0, 0 }):hit(polygon, 1), { 0, math.sqrt(2) })
      near(ball:flight({ 0, 9 }, { 0, 0 }):hit(polygon), { 0, 0 })
      assert.equal(#points, #polygon.points)
    end
  end)

  it("may touch itself, as one that is cut through to a hole does", function()
    local ring = surface.polygon {
      { 0, 0 },
      { 9, 0 },
      { 9, 9 },
      { 0, 9 },
      { 0, 0 },
      { 3, 3 },
      { 3, 6 },
      { 6, 6 },
      { 6, 3 },
      { 3, 3 },
    }
    near(puck:flight({ 4, 4 }, { 1, 0 }):hit(ring), { 6, 4 })
    near(puck:flight({ 4, 4 }, { -1, -1 }):hit(ring), { 3, 3 })
  end)

  it("is one solid to a shot or a ball that starts inside it", function()
    local hill = surface.polygon { { 0, 0 }, { 20, 0 }, { 17, 4 }, { 12, 5 }, { 8, 4 }, { 3, 5 } }
    for _, radius in ipairs { 0, 0.5 } do
      expect.refuses("never", puck:flight({ 2, 2 }, { 1, 0 }):hit(hill, radius))
    end
  end)
end)

describe("a one-way segment", function()
  local platforms = { surface.segment({ -9, 3 }, { 9, 3 }, { 1, 5 }) }
  platforms[2] = surface.grid {
    tiles = { ("="):rep(18) },
    size = 1,
    origin = { -9, 2 },
    kinds = { ["="] = surface.segment({ 1, 1 }, { 0, 1 }, { 0, 1 }) },
  }

  for name, shape in pairs { point = {}, ball = { radius = 0.5 }, box = { size = { 2, 1 } } } do
    local jumper, top = ball:with(shape), name == "point" and 3 or 3.5

    it("lets a " .. name .. " up through it, and stops it on the way down", function()
      for _, platform in ipairs(platforms) do
        for _, across in ipairs { 0, 1, 2.7 } do
          local flight = jumper:flight({ 0, top - 4 }, { across, 10 })
          local point, time, _, normal = flight:hit(platform)
          near({ point.y, time }, { top, 1 + math.sqrt(0.2) })
          near(normal, { 0, 1 })
          assert(jumper:aim({ 0, top - 4 }, point, { time = time, avoid = platform }))
        end
        assert.equal(0, (select(2, jumper:flight({ 0, top }, { 1, -1 }):hit(platform))))
      end
    end)

    it("drops a " .. name .. " that does not get all the way through", function()
      for _, platform in ipairs(platforms) do
        local rise = math.sqrt(20 * (top - 0.2))
        expect.refuses("never", jumper:flight({ -4, 0 }, { 5, rise }):hit(platform))
      end
    end)
  end

  it("reads back its ends, and its normal made square to it", function()
    local platform = platforms[1]
    assert(platform.a == ls.vec2(-9, 3) and platform.b == ls.vec2(9, 3))
    assert(platform.normal == ls.vec2(0, 1) and not surface.segment({ 0, 0 }, { 0, 0 }).normal)
  end)
end)

describe("a mesh", function()
  it("lets nothing through a vertex of any number of triangles, from either side", function()
    for _, count in ipairs { 3, 7, 200 } do
      local vertices, triangles = { { 0, 1, 0 } }, {}
      for i = 1, count do
        local angle = 2 * math.pi * i / count
        vertices[i + 1] = { 5 * math.cos(angle), 0, 5 * math.sin(angle) }
        for _, index in ipairs { 1, i + 1, i % count + 2, 1, 1, i + 1 } do
          triangles[#triangles + 1] = index
        end
      end
      local cone = surface.mesh { vertices = vertices, triangles = triangles }
      assert.same({ triangles, count + 1 }, { cone.triangles, #cone.vertices })
      for _, side in ipairs { 1, -1 } do
        local point, _, _, normal = puck:flight({ 0, 1 + 9 * side, 0 }, { 0, -side, 0 }):hit(cone)
        near(point, { 0, 1, 0 })
        assert(normal.y * side > 0.9)
      end
    end
  end)
end)

describe("a tag", function()
  local wall = box({ 5, -1 }, { 6, 1 })

  it("comes after the normal, and only where there is one", function()
    assert.same(
      { n = 0 },
      struck({ wall, box({ 9, 0 }, { 9, 1 }):tagged "far" }, { 0, 0 }, { 1, 0 })
    )
    for _, value in ipairs { "door", false, 0, {}, print } do
      assert.same({ value, n = 1 }, struck(wall:tagged(value), { 0, 0 }, { 1, 0 }))
      assert.same({ value, "box" }, { wall:tagged(value).tag, wall:tagged(value).kind })
    end
  end)

  it("is the innermost, however lists are nested, indexed or collected", function()
    local function caster() end
    local many = { wall:tagged("inner"):tagged "again", box({ -6, -1 }, { -5, 1 }) }
    for i = 3, 20 do
      many[i] = box({ i, 9 }, { i, 10 })
    end
    local room = surface.list(many):tagged "room"
    local levels = { room, { room }, surface.list { surface.list { room }:tagged "all" } }
    levels[4] = { surface.list { room, caster }:tagged "all" }
    levels[5] = surface.list { caster, many[1], many[2] }:tagged "room"
    many, room = nil, nil -- luacheck: no unused
    collectgarbage()
    for _, level in ipairs(levels) do
      assert.same({ "inner", n = 1 }, struck(level, { 0, 0 }, { 1, 0 }))
      assert.same({ "room", n = 1 }, struck(level, { 0, 0 }, { -1, 0 }))
    end
  end)

  it("is a tile's value, or its shape's own tag, in a bounce too", function()
    local kinds = { s = box({ 0, 0 }, { 1, 1 }):tagged "spikes" }
    local grid = surface.grid { tiles = { "#.s" }, size = 1, kinds = kinds }:tagged "level"
    local contacts = puck:flight({ 1.5, 0.5 }, { 1, 0 }, { surface = grid }):bounces()
    assert.same({ "spikes", 3, 1 }, { contacts[1].tag, contacts[1].column, contacts[1].row })
    assert.same({ "#", 1, 1 }, { contacts[2].tag, contacts[2].column, contacts[2].row })
  end)

  it("leaves a heightmap the same one", function()
    local map = surface.heightmap { heights = { 0, 0 } }
    local tagged = map:tagged "ground"
    tagged:set(1, 4)
    assert.same({ 4, 2 }, { map:get(1), tagged.columns })
  end)
end)

describe("a list", function()
  local tiles = {}
  for i = -9, 9 do
    tiles[#tiles + 1] = box({ i, -1 }, { i + 1, 0 })
  end

  it("is ignored as a whole by what starts inside its flush parts", function()
    for _, shape in ipairs { {}, { radius = 0.5 }, { size = { 1, 1 } } } do
      for _, y in ipairs { -0.5, next(shape) and 0.49 or -0.01 } do
        expect.refuses("never", puck:with(shape):flight({ 0.5, y }, { 1, 0 }):hit(tiles))
      end
    end
  end)

  it("still stops a ball that is sunk in its floor at a wall", function()
    for _, wall in ipairs { box({ 5, 0 }, { 6, 1 }), surface.segment({ 5, 0 }, { 5, 1 }) } do
      for _, shape in ipairs { { radius = 0.5 }, { size = { 1, 1 } } } do
        for _, y in ipairs { 0, 0.49 } do
          near(puck:with(shape):flight({ 0.5, y }, { 1, 0 }):hit { tiles, wall }, { 4.5, y })
        end
      end
    end
  end)

  it("has no seam with a ground, or between tiles that meet at a corner", function()
    near(puck:flight({ 0, 0 }, { 1, 0 }):hit { tiles, box({ 5, 0 }, { 6, 1 }) }, { 5, 0 })
    local floor = surface.plane({ 0, 0 }, { 0, 1 })
    near(puck:flight({ 0, 0 }, { 1, 0 }):hit { floor, box({ 5, 0 }, { 6, 1 }) }, { 5, 0 })
    local pinch = { box({ 0, 0 }, { 1, 1 }), box({ 1, 1 }, { 2, 2 }) }
    near(puck:flight({ 2, 0 }, { -1, 1 }, { surface = pinch }):at(2), { 2, 0 })
  end)

  it("keeps a ball in the crease of two slanted walls of no thickness", function()
    for _, width in ipairs { 0.3, 2, 9 } do
      local crease =
        { surface.segment({ 0, 0 }, { -width, 9 }), surface.segment({ 0, 0 }, { width, 7 }) }
      for _, x in ipairs { 0, 0.1 } do
        local bounce = { surface = crease, restitution = 0.6, max_bounces = 5000 }
        assert(ball:flight({ x, 5 }, { 0, 0 }, bounce):at(60).y > -1e-9)
      end
    end
  end)

  it("costs what is near the arc, in a hundred thousand parts", function()
    local boxes = {}
    for i = effort.either(0, 38000), effort.either(99999, 41999) do
      local x, y = i % 400 * 3, math.floor(i / 400) * 3
      boxes[#boxes + 1] = box({ x, y }, { x + 1, y + 1 })
    end
    local thrifty = ball:with { work_limit = 50 }
    near(thrifty:flight({ 600.5, 302 }, { 0, 0 }):hit { -5, surface.list(boxes) }, { 600.5, 301 })
  end)
end)

describe("a projectile's radius or size", function()
  local wall = box({ 9, 0 }, { 11, 4 })
  local function is_clear(keys, clearance)
    local options = { time = 2, avoid = wall, clearance = clearance }
    return ball:with(keys):aim({ 0, 0 }, { 20, 0 }, options) ~= nil
  end

  it("must clear what is avoided, with the clearance on top", function()
    assert(is_clear { radius = 0.9 } and not is_clear { radius = 1 })
    assert(is_clear({ radius = 0.5 }, 0.4) and not is_clear({ radius = 0.5 }, 0.5))
    assert(is_clear { size = { 2, 1.5 } } and not is_clear { size = { 2, 1.7 } })
    local beam = ls.projectile { speed = math.huge, radius = 1 }
    expect.refuses("blocked", beam:aim({ 0, 4.5 }, { 20, 4.5 }, { avoid = wall }))
  end)

  it("is not fired through a wall that it starts partly inside", function()
    local shell = ls.projectile { speed = 9, radius = 1 }
    expect.refuses("blocked", shell:aim({ 8.5, 2 }, { 20, 2 }, { avoid = wall }))
    assert(shell:aim({ 8.5, 2 }, { 0, 2 }, { avoid = wall }))
  end)

  it("is the default of hit, bounces and catch", function()
    for _, keys in ipairs { { radius = 1 }, { size = { 9, 2 } } } do
      local function drop(bounce)
        return ball:with(keys):flight({ 0, 6 }, { 0, 0 }, bounce)
      end
      near(drop():hit(0), { 0, 1 })
      near(drop():hit(0, 0), { 0, 0 })
      near(drop({ surface = 0 }):bounces()[1].point, { 0, 1 })
      near(drop({ surface = 0, radius = 0 }):bounces()[1].point, { 0, 0 })
      near(drop():catch { position = { 0, 0 }, speed = 1 }, { 0, 1 })
    end
  end)

  it("passes down a gap that it exactly fits", function()
    local shaft = surface.grid { tiles = { "#.#", "#.#", "###" }, size = 2, origin = { 0, 0 } }
    for _, keys in ipairs { { radius = 1 }, { size = { 2, 2 } } } do
      near(puck:with(keys):flight({ 3, 1 }, { 0, 1 }):hit(shaft), { 3, 3 })
      near(puck:with(keys):flight({ 3, -9 }, { 0, 1 }, { surface = shaft }):at(13), { 3, 2 })
    end
  end)
end)

local it_raises = require "spec.support.it_raises"
local ls = require "leadshot"

local surface, NAN = ls.surface, 0 / 0

local function tiles(list, keys)
  keys = keys or {}
  keys.tiles, keys.size = list, keys.size or 1
  return keys
end

local function triangles(list)
  return { vertices = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } }, triangles = list }
end

describe("misusing a level", function()
  local grid, vast, ring = surface.grid(tiles { "##" }), {}, {}
  for i = 1, 5000 do
    vast[i] = ("#"):rep(5000)
  end
  for i = 1, 10001 do
    ring[i] = { math.cos(i), math.sin(i) }
  end
  local bow_tie = { { 0, 0 }, { 2, 2 }, { 2, 0 }, { 0, 2 } }
  local through_upright = { { 0, 0 }, { 2, 0 }, { 2, 2 }, { 3, 2 }, { 3, 1 }, { 0, 1 } }
  local through_point = { { 0, 0 }, { 1, 1 }, { 2, 2 }, { 2, 0 }, { 1, 1 }, { 0, 2 } }
  local twice_round = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 0, 0 }, { 1, 0 }, { 0, 1 } }
  it_raises {
    { { "grid", "size", "required" }, surface.grid, { tiles = { "#" } } },
    { { "size", "0" }, surface.grid, tiles({ "#" }, { size = { 1, 0 } }) },
    { { "tiles", "from 1", "got 0" }, surface.grid, tiles({}) },
    { { "tiles", "16777216", "25000000" }, surface.grid, tiles(vast) },
    { { "tiles", "16777216" }, surface.grid, tiles({ [1e9] = 1 }, { columns = 1 }) },
    { { "ragged", "tiles[3]", "length of 1" }, surface.grid, tiles({ "##", "##", "#" }) },
    {
      { "ragged", "tiles[2]", "columns is 2" },
      surface.grid,
      tiles({ { 1 }, { 1, 1, 1 } }, { columns = 2 }),
    },
    { { "ragged", "5 values", "3" }, surface.grid, tiles({ 1, 1, 1, 1, 1 }, { columns = 3 }) },
    { { "ragged", "tiles[2][1]" }, surface.grid, tiles({ { { 1 } }, { { 1, 1 } } }) },
    { { "ragged", "tiles[2]", "2 rows" }, surface.grid, tiles({ { { 1 } }, { { 1 }, { 1 } } }) },
    { { "tiles[1]", "columns" }, surface.grid, tiles({ 1, 1 }) },
    { { "tiles[1][2]", "nan" }, surface.grid, tiles({ { 1, NAN } }) },
    { { "origin", "has a z" }, surface.grid, tiles({ "#" }, { origin = { 0, 0, 0 } }) },
    { { 'kinds["#"]', "got 5" }, surface.grid, tiles({ "#" }, { kinds = { ["#"] = 5 } }) },
    {
      { "kinds[7]", "plane" },
      surface.grid,
      tiles({ "#" }, { kinds = { [7] = surface.plane({ 0, 0 }, { 0, 1 }) } }),
    },
    { { "kinds[7]", "grid" }, surface.grid, tiles({ "#" }, { kinds = { [7] = { grid } } }) },
    {
      { "kinds[7]", "has a z" },
      surface.grid,
      tiles({ "#" }, { kinds = { [7] = surface.mesh(triangles {}) } }),
    },
    { { "grid:set", "column", "3" }, grid.set, grid, 3, 1, 0 },
    { { "grid:set", "layer" }, grid.set, grid, 1, 1, 1, 0 },
    { { "grid:set", "nan" }, grid.set, grid, 1, 1, NAN },
    { { "grid:get", "row", "0" }, grid.get, grid, 1, 0 },
    { { "polygon", "at least 3" }, surface.polygon, { { 0, 0 }, { 1, 1 } } },
    { { "polygon", "10000" }, surface.polygon, ring },
    { { "polygon", "area" }, surface.polygon, { { 0, 0 }, { 1, 1 }, { 3, 3 } } },
    { { "points[2]", "has a z" }, surface.polygon, { { 0, 0 }, { 1, 1, 1 }, { 3, 0 } } },
    { { "crosses", "points[1] to points[2]", "points[3] to points[4]" }, surface.polygon, bow_tie },
    { { "crosses", "points[2] to points[3]", "points[5] to" }, surface.polygon, through_upright },
    { { "crosses", "points[" }, surface.polygon, through_point },
    { { "crosses", "points[" }, surface.polygon, twice_round },
    { { "segment", "normal", "one side" }, surface.segment, { 0, 0 }, { 1, 1 }, { 2, 2 } },
    { { "segment", "has a z" }, surface.segment, { 0, 0, 0 }, { 1, 1, 1 } },
    { { "capsule", "radius", "-1" }, surface.capsule, { 0, 0 }, { 1, 1 }, -1 },
    { { "triangles[3]", "4" }, surface.mesh, triangles({ 1, 2, 4 }) },
    { { "triangles[1]", "0" }, surface.mesh, triangles({ 0, 1, 2 }) },
    { { "triangles", "flat", "1 items" }, surface.mesh, triangles({ { 1, 2, 3 } }) },
    { { "tagged", "colon" }, grid.tagged, "door" },
    {
      { "hitbox has a z, but surface is 2D" },
      ls.pool,
      { projectile = ls.projectile {}, surface = { grid }, hitbox = { 1, 1, 1 } },
    },
    { { "radius", "-1" }, ls.projectile, { radius = -1 } },
    { { "size", "above zero" }, ls.projectile, { size = { 1, 0 } } },
    { { "size", "above zero" }, ls.projectile, { size = { 1, 1, 0 } } },
    { { "radius", "size" }, ls.projectile, { radius = 1, size = { 1, 1 } } },
  }
end)

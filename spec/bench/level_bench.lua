-- How the cost of a level grows with its size. Every level has the same density, so a throw meets
-- as much in a small one as in a large one.
local Random = require "spec.support.random"
local bench = require "spec.bench.harness"
local ls = require "leadshot"

local SIZES, THROWS, TILE = { 1000, 10000, 100000 }, 200, 32
local surface = ls.surface

--- The side of a square field that has `count` tiles, with one in `spacing` of its places full.
local function scatter(count, spacing, put)
  local random, side = Random.new(1), math.ceil(math.sqrt(count * spacing))
  for i = 1, count do
    put(i, random:integer(0, side - 1), random:integer(0, side - 1))
  end
  return side * TILE
end

local function list_of(part_at)
  return function(count)
    local parts = {}
    local width = scatter(count, 8, function(i, column, row)
      parts[i] = part_at(ls.vec2(column, row) * TILE)
    end)
    return surface.list, parts, width
  end
end

local function tiles(count)
  local side, list = math.ceil(math.sqrt(count)), {}
  for i = 1, side * side do
    list[i] = 0
  end
  scatter(math.floor(count / 8), 8, function(_, column, row)
    list[row * side + column + 1] = 1
  end)
  return surface.grid, { tiles = list, columns = side, size = TILE }, side * TILE
end

local function terrain(count)
  local random, side = Random.new(1), math.ceil(math.sqrt(count / 2))
  local vertices, triangles = {}, {}
  for i = 0, side do
    for j = 0, side do
      local at = #vertices + 1
      vertices[at] = { i * TILE, random:between(TILE, 2 * TILE), j * TILE }
      if i > 0 and j > 0 then
        for _, index in ipairs { at, at - 1, at - side - 2, at, at - side - 2, at - side - 1 } do
          triangles[#triangles + 1] = index
        end
      end
    end
  end
  return surface.mesh, { vertices = vertices, triangles = triangles }, side * TILE, true
end

--- Each gives a constructor, its argument, the level's width, and whether it is in 3D.
local LEVELS = {
  {
    "boxes",
    list_of(function(corner)
      return surface.box(corner, corner + ls.vec2(TILE, TILE))
    end),
  },
  {
    "polygons",
    list_of(function(corner)
      return surface.polygon { corner, corner + ls.vec2(TILE, 0), corner + ls.vec2(0, TILE) }
    end),
  },
  { "tiles", tiles },
  { "triangles", terrain },
}

--- Passes of each query, for throws from all over a level.
local function queries(level, width, is_solid)
  local random, vector = Random.new(2), is_solid and ls.vec3 or ls.vec2
  local keys = { speed = 500, lifetime = 3, gravity = is_solid and { 0, 900, 0 } or { 0, 900 } }
  local grenade, starts, ends, flights = ls.projectile(keys), {}, {}, {}
  for i = 1, THROWS do
    local across, along = width * random:between(0.3, 0.6), width * random:between(0.3, 0.6)
    starts[i] = vector(is_solid and { across, 0, along } or { across, along })
    ends[i] = starts[i] + vector(is_solid and { 150, 1.25 * TILE, 50 } or { 150, 0 })
    flights[i] = grenade:flight(starts[i], grenade:aim(starts[i], ends[i]).velocity)
  end
  local options = { avoid = level, into = {} }
  local function hitting(radius)
    return bench.summing(THROWS, function(i)
      return flights[i]:hit(level, radius) and 1 or 0
    end)
  end
  return {
    hit = hitting(0),
    ["hit, a ball"] = hitting(4),
    aim = bench.summing(THROWS, function(i)
      return grenade:aim(starts[i], ends[i], options) and 1 or 0
    end),
  }
end

bench.section("levels, by their number of parts", { "1,000", "10,000", "100,000" })
for _, kind in ipairs(LEVELS) do
  local name, draw = kind[1], kind[2]
  if bench.wanted(name) then
    local rows = { build = {}, hit = {}, ["hit, a ball"] = {}, aim = {} }
    for column, count in ipairs(SIZES) do
      local build, description, width, is_solid = draw(count)
      rows.build[column] = bench.duration(bench.seconds(function()
        bench.kept.level = build(description)
      end))
      for query, pass in pairs(queries(bench.kept.level, width, is_solid)) do
        rows[query][column] = bench.duration(bench.seconds(pass) / THROWS)
      end
    end
    for _, query in ipairs { "build", "hit", "hit, a ball", "aim" } do
      bench.row(("%s: %s"):format(name, query), rows[query])
    end
  end
end

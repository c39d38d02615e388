-- Random surfaces of the kinds in levels, with geometry that owes nothing to the library.
-- Each has `gap(point, half, radius)`: for a box of that half size, rounded by that radius, it is
-- zero at a touch, and otherwise never more than the distance.
local Vector = require "spec.support.vector"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"

local surface, new = ls.surface, Vector.new
local X, Y, Z = new(1, 0, 0), new(0, 1, 0), new(0, 0, 1)

local function box_distance(offset, half)
  return math.max(geometry.box_gap(offset, half, 3), 0)
end

--- From a box, by ternary search along the edge if it has a size.
local function edge_distance(point, half, a, b)
  if half.x == 0 then
    return geometry.segment_distance(point, a, b)
  end
  local from, along = point - a, b - a
  local offset, low, high = new(0, 0, 0), 0, 1
  local function distance_at(share)
    offset.x, offset.y = from.x - along.x * share, from.y - along.y * share
    offset.z = from.z - along.z * share
    return box_distance(offset, half)
  end
  for _ = 1, 32 do
    local middle, step = (low + high) / 2, (high - low) / 200
    if distance_at(middle - step) < distance_at(middle + step) then
      high = middle + step
    else
      low = middle - step
    end
  end
  return distance_at(low)
end

--- The widest gap along any separating axis.
local function triangle_box_gap(point, half, corners)
  local normal = (corners[2] - corners[1]):cross(corners[3] - corners[1])
  local axes, widest = { X, Y, Z, normal }, -math.huge
  for i = 0, 8 do
    axes[#axes + 1] = (corners[i % 3 + 1] - corners[(i + 1) % 3 + 1]):cross(
      axes[math.floor(i / 3) + 1]
    )
  end
  for _, axis in ipairs(axes) do
    local middle, size = point:dot(axis), axis:length()
    local a, b, c = corners[1]:dot(axis), corners[2]:dot(axis), corners[3]:dot(axis)
    local reach = half.x * math.abs(axis.x) + half.y * math.abs(axis.y) + half.z * math.abs(axis.z)
    local gap = math.max(math.min(a, b, c) - middle, middle - math.max(a, b, c)) - reach
    widest = size > 0 and math.max(widest, gap / size) or widest
  end
  return widest
end

local function triangle_gap(point, half, corners)
  if half.x > 0 then
    return triangle_box_gap(point, half, corners)
  end
  return geometry.triangle_distance(point, corners[1], corners[2], corners[3])
end

local function polygon_gap(point, half, points)
  local least, is_inside = math.huge, false
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    least = math.min(least, edge_distance(point, half, a, b))
    if (a.y > point.y) ~= (b.y > point.y) then
      is_inside = is_inside ~= (point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
    end
  end
  return is_inside and -least or least
end

local function plain_list(world, points, origin)
  local list = {}
  for i, point in ipairs(points) do
    list[i] = world:plain(point + origin)
  end
  return list
end

-- Each gives the library's surface and the gap, for a point measured from the world's centre.
local makers = {}

local function rod(world, radius)
  local a, b = world:vector(8), world:vector(8)
  return world:plain(a + world.centre),
    world:plain(b + world.centre),
    function(point, half)
      return edge_distance(point, half, a, b) - radius
    end
end

function makers.segment(world)
  local a, b, gap = rod(world, 0)
  return surface.segment(a, b), gap
end

function makers.capsule(world)
  local radius = world:length(0.5, 3)
  local a, b, gap = rod(world, radius)
  return surface.capsule(a, b, radius), gap
end

function makers.sphere(world)
  local centre, radius = world:vector(8), world:length(1, 4)
  return surface.sphere(world:plain(centre + world.centre), radius),
    function(point, half)
      return box_distance(point - centre, half) - radius
    end
end

function makers.plane(world)
  local normal, depth = world.random:direction(world.dimensions), world:length(3, 9)
  local through = world:plain(world.centre - normal * depth)
  return surface.plane(through, world:plain(normal)),
    function(point, half)
      local reach = half.x * math.abs(normal.x) + half.y * math.abs(normal.y)
      return point:dot(normal) + depth - reach - half.z * math.abs(normal.z)
    end
end

--- A star, wound either way, with some points repeated.
function makers.polygon(world)
  local middle, count, turn, points =
    world:vector(6), world.random:integer(4, 9), world.random:sign(), {}
  for i = 1, count do
    local angle = turn * 2 * math.pi * (i + world.random:between(0, 0.9)) / count
    points[#points + 1] = middle + new(math.cos(angle), math.sin(angle), 0) * world:length(0.5, 7)
    points[#points + 1] = world.random:chance(0.2) and points[#points] or nil
  end
  return surface.polygon(plain_list(world, points, world.centre)),
    function(point, half)
      return polygon_gap(point, half, points)
    end
end

local function triangles_gap(triangles)
  return function(point, half)
    local least = math.huge
    for _, corners in ipairs(triangles) do
      least = math.min(least, triangle_gap(point, half, corners))
    end
    return least
  end
end

--- Triangles that share vertices at random, some of them twice over.
function makers.mesh(world)
  local vertices, indices, triangles = {}, {}, {}
  for i = 1, 7 do
    vertices[i] = world:vector(10)
  end
  for i = 1, 6 do
    triangles[i] = {}
    for corner = 1, 3 do
      indices[#indices + 1] = world.random:integer(1, #vertices)
      triangles[i][corner] = vertices[indices[#indices]]
    end
  end
  local keys = { vertices = plain_list(world, vertices, world.centre), triangles = indices }
  return surface.mesh(keys), triangles_gap(triangles)
end

--- Oblong tiles: full ones, and ones with a ball that sticks out of its tile.
function makers.grid(world)
  local is_flat = world.dimensions == 2
  local size = new(world:length(2, 5), world:length(2, 5), is_flat and 0 or world:length(2, 5))
  local origin, radius, layers, solids = size * -2.5, world:length(0.5, 2), {}, {}
  for z = 1, is_flat and 1 or 4 do
    layers[z] = {}
    for y = 1, 5 do
      layers[z][y] = {}
      for x = 1, 5 do
        local corner = origin + new((x - 1) * size.x, (y - 1) * size.y, (z - 1) * size.z)
        local tile = world.random:chance(is_flat and 0.25 or 0.12)
          and world.random:pick { "#", "o" }
        layers[z][y][x] = tile
        solids[#solids + 1] = tile == "#" and { corner + size / 2, size / 2, 0 }
          or tile == "o" and { corner + size, size * 0, radius }
          or nil
      end
    end
  end
  local grid = surface.grid {
    tiles = is_flat and layers[1] or layers,
    size = world:plain(size),
    origin = world:plain(origin + world.centre),
    kinds = { o = surface.sphere(world:plain(size), radius) },
  }
  return grid,
    function(point, half)
      local least = math.huge
      for _, solid in ipairs(solids) do
        least = math.min(least, box_distance(point - solid[1], half + solid[2]) - solid[3])
      end
      return least
    end
end

--- A valley. Its gap is to its top, which the flights here start above and between the edges of.
function makers.heightmap(world)
  local up_axis, spacing = world.up_axis, 150 * world.unit
  local aside = up_axis == "y" and "z" or "y"
  local origin, heights, corners = new(-spacing, 0, 0), {}, {}
  origin[aside] = world.dimensions == 3 and -spacing or 0
  for i = 1, 3 do
    heights[i], corners[i] = {}, {}
    for j = 1, 3 do
      local height = (i == 2 and j == 2 and -6 * world.unit or world:length(-30, 30))
        * world.up[up_axis]
      heights[i][j], corners[i][j] = height, origin + X * ((i - 1) * spacing)
      corners[i][j][up_axis] = height
      corners[i][j][aside] = world.dimensions == 3 and (j - 2) * spacing or 0
    end
    heights[i] = world.dimensions == 2 and heights[i][2] or heights[i]
  end
  local triangles = {}
  for cell = 0, 3 do
    local i, j = cell % 2 + 1, math.floor(cell / 2) + 1
    triangles[#triangles + 1] = { corners[i][j], corners[i + 1][j], corners[i + 1][j + 1] }
    triangles[#triangles + 1] = { corners[i][j], corners[i][j + 1], corners[i + 1][j + 1] }
  end
  local keys = { heights = heights, spacing = spacing, up = up_axis }
  keys.origin = world:plain(origin + world.centre)
  local function profile_gap(point, half)
    local left = edge_distance(point, half, corners[1][2], corners[2][2])
    return math.min(left, edge_distance(point, half, corners[2][2], corners[3][2]))
  end
  return surface.heightmap(keys), world.dimensions == 2 and profile_gap or triangles_gap(triangles)
end

local solids = {}

solids.KINDS = {
  [2] = { "segment", "capsule", "polygon", "grid", "sphere", "plane", "heightmap" },
  [3] = { "mesh", "capsule", "grid", "sphere", "plane", "heightmap" },
}

--- `world` is from spec.flight.world.
function solids.make(world, kind)
  local made, gap = makers[kind](world)
  return {
    surface = made,
    gap = function(point, half, radius)
      return gap(point - world.centre, half) - radius
    end,
  }
end

--- The least `gap` of a list of them.
function solids.least_gap(parts, point, half, radius)
  local least = math.huge
  for _, part in ipairs(parts) do
    least = math.min(least, part.gap(point, half, radius))
  end
  return least
end

--- Makes a projectile's `keys` those of a "point", "ball" or "box", of up to `largest` units.
--- Gives its half size and its radius, as `gap` takes them.
function solids.give_shape(world, keys, shape, largest)
  local half, radius = Vector.new(0, 0, 0), 0
  if shape == "ball" then
    radius = world:length(0.1, largest)
    keys.radius = radius
  elseif shape == "box" then
    half = Vector.new(world:length(0.1, largest), world:length(0.1, largest), 0)
    half.z = world.dimensions == 3 and world:length(0.1, largest) or 0
    keys.size = world:plain(half * 2)
  end
  return half, radius
end

return solids

-- Random scenes for the flight specs, with geometry that owes nothing to the library. A scene is
-- about 20 of its own units across, and those may be of any size and far from the origin.
local Vector = require "spec.support.vector"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local World = {}
World.__index = World

local new = Vector.new
local AXES = { "x", "y", "z" }
local ENGINES = { "love", "godot", "jolt", "bullet", "box2d3", "position_first" }

World.LIFETIME = 4
World.PHYSICS = { "vacuum", "damped", "engine", "drag", "engine with drag" }

--- `physics` is one of World.PHYSICS.
function World.new(random, physics)
  local dimensions = random:pick { 2, 3 }
  local unit = random:pick { 1, 1, 64, 1e-3 }
  local self = setmetatable({ random = random, dimensions = dimensions, unit = unit }, World)
  self.centre = random:vector(dimensions, unit * random:pick { 0, 10, 1e6 })
  self.up_axis = dimensions == 3 and random:pick { "y", "z" } or "y"
  self.up = new(0, 0, 0)
  self.up[self.up_axis] = random:sign()

  local keys = { gravity = self:plain(self.up * (-10 * unit)), lifetime = World.LIFETIME }
  if random:chance(0.3) then
    keys.acceleration = self:plain(self:vector(3))
  end
  if physics ~= "vacuum" and (physics == "damped" or random:chance(0.5)) then
    keys.damping = random:magnitude(0.01, 0.9)
  end
  if physics:find "engine" then
    keys.engine, keys.step = random:pick(ENGINES), random:pick { 1 / 10, 1 / 30, 1 / 60 }
  end
  if physics:find "drag" then
    keys.quadratic_drag = random:magnitude(0.003, 0.08) / unit
    keys.wind = self:plain(self:vector(6))
    if random:chance(0.3) then
      keys.magnus = dimensions == 2 and random:between(-0.5, 0.5) or random:vector(3, 0.5):plain()
    end
  end
  self.keys, self.projectile = keys, ls.projectile(keys)
  self.tolerance = unit * (stepper.has_air(keys) and 2e-5 or 1e-7)
  return self
end

function World:plain(vector)
  return vector:plain(self.dimensions)
end

function World:vector(size)
  return self.random:vector(self.dimensions, size * self.unit)
end

function World:place(size)
  return self.centre + self:vector(size)
end

function World:length(low, high)
  return self.random:between(low, high) * self.unit
end

--- A position and a velocity.
function World:launch()
  return self:place(4) + self.up * (3 * self.unit), self:vector(12) + self.up * (4 * self.unit)
end

-- Each maker returns a part: the library's `surface`, and `gap(point)`, negative inside.
local makers = {}

function makers.ground(world)
  local level = (world.centre - world.up * world:length(0, 6))[world.up_axis]
  return {
    surface = level,
    gap = function(point)
      return (point[world.up_axis] - level) * world.up[world.up_axis]
    end,
  }
end

function makers.plane(world)
  local normal = world.random:direction(world.dimensions)
  local base = world.centre - normal * world:length(1, 9)
  return {
    surface = ls.surface.plane(world:plain(base), world:plain(normal * 3)),
    gap = function(point)
      return (point - base):dot(normal)
    end,
  }
end

function makers.sphere(world)
  local centre, radius = world:place(8), world:length(0.5, 5)
  return {
    surface = ls.surface.sphere(world:plain(centre), radius),
    gap = function(point)
      return point:distance(centre) - radius
    end,
  }
end

local function box_part(world, min, max)
  local centre, half = (min + max) / 2, (max - min) / 2
  local function gap(point)
    return geometry.box_gap(point - centre, half, world.dimensions)
  end
  return { surface = ls.surface.box(world:plain(min), world:plain(max)), gap = gap }
end

local function corners(world)
  local middle, half = world:place(8), new(0, 0, 0)
  for i = 1, world.dimensions do
    half[AXES[i]] = world:length(0.5, 5)
  end
  return middle - half, middle + half
end

function makers.box(world)
  return box_part(world, corners(world))
end

-- No point is inside a wall, so it also says whether a short segment goes through it.
function makers.wall(world)
  local min, max = corners(world)
  local axis = AXES[world.random:integer(1, world.dimensions)]
  max[axis] = min[axis]
  local part = box_part(world, min, max)
  function part.is_crossed(from, to)
    local before, after = from[axis] - min[axis], to[axis] - min[axis]
    if before * after >= 0 or math.min(math.abs(before), math.abs(after)) < world.tolerance then
      return false
    end
    local point = from + (to - from) * (before / (before - after))
    for i = 1, world.dimensions do
      local other = AXES[i]
      local inset = math.min(point[other] - min[other], max[other] - point[other])
      if other ~= axis and inset < 0.01 * world.unit then
        return false
      end
    end
    return true
  end
  return part
end

-- A face is a segment or a triangle.
local function face_distance(point, face)
  local distance = face[3] and geometry.triangle_distance or geometry.segment_distance
  return distance(point, face[1], face[2], face[3])
end

-- The top, and walls that go a long way down from the edges.
local function terrain_faces(world, vertex, cells)
  local faces, deep = {}, world.up * (-1000 * world.unit)
  local function add_wall(a, b)
    faces[#faces + 1] = { a, b, b + deep }
    faces[#faces + 1] = { a, b + deep, a + deep }
  end
  for i = 1, cells do
    if world.dimensions == 2 then
      faces[i] = { vertex(i, 1), vertex(i + 1, 1) }
    else
      for j = 1, cells do
        faces[#faces + 1] = { vertex(i, j), vertex(i + 1, j), vertex(i + 1, j + 1) }
        faces[#faces + 1] = { vertex(i, j), vertex(i, j + 1), vertex(i + 1, j + 1) }
      end
    end
  end
  for _, edge in ipairs { 1, cells + 1 } do
    if world.dimensions == 2 then
      faces[#faces + 1] = { vertex(edge, 1), vertex(edge, 1) + deep }
    else
      for i = 1, cells do
        add_wall(vertex(edge, i), vertex(edge, i + 1))
        add_wall(vertex(i, edge), vertex(i + 1, edge))
      end
    end
  end
  for _, face in ipairs(faces) do
    face.min, face.max = new(0, 0, 0), new(0, 0, 0)
    for _, axis in ipairs(AXES) do
      local a, b, c = face[1][axis], face[2][axis], (face[3] or face[1])[axis]
      face.min[axis], face.max[axis] = math.min(a, b, c), math.max(a, b, c)
    end
  end
  return faces
end

function makers.heightmap(world)
  local flat, up_axis = world.dimensions == 2, world.up_axis
  local aside = up_axis == "y" and "z" or "y"
  local cells = flat and 16 or 6
  local spacing = world:length(10, 30) / cells
  local origin = world.centre - world.up * world:length(1, 3)
  origin.x = origin.x - spacing * cells / 2
  origin[aside] = flat and 0 or origin[aside] - spacing * cells / 2
  local grid, heights = {}, {}
  for i = 1, cells + 1 do
    grid[i] = {}
    for j = 1, cells + 1 do
      grid[i][j] = flat and grid[i][1] or world:length(-2, 2)
    end
    heights[i] = flat and grid[i][1] or grid[i]
  end
  local faces = terrain_faces(world, function(i, j)
    local vertex = new((i - 1) * spacing, 0, 0)
    vertex[aside], vertex[up_axis] = (j - 1) * spacing, grid[i][j]
    return vertex
  end, cells)

  local function is_under(point)
    local u, v = point.x / spacing, point[aside] / spacing
    if u < 0 or u >= cells or v < 0 or v >= cells then
      return false
    end
    local i, j = math.floor(u) + 1, math.floor(v) + 1
    local long, short = math.max(u % 1, v % 1), math.min(u % 1, v % 1)
    local corner = u % 1 > v % 1 and grid[i + 1][j] or grid[i][j + 1]
    local height = grid[i][j] * (1 - long) + corner * (long - short) + grid[i + 1][j + 1] * short
    return (point[up_axis] - height) * world.up[up_axis] < 0
  end

  -- Gaps beyond two units need not be exact.
  local function gap(point)
    point = point - origin
    local x, y, z, least = point.x, point.y, point.z, 2 * world.unit
    for _, face in ipairs(faces) do
      local min, max = face.min, face.max
      local in_range = x > min.x - least and x < max.x + least and y > min.y - least
      if in_range and y < max.y + least and z > min.z - least and z < max.z + least then
        least = math.min(least, face_distance(point, face))
      end
    end
    return is_under(point) and -least or least
  end
  local keys = { heights = heights, spacing = spacing, origin = world:plain(origin), up = up_axis }
  return { surface = ls.surface.heightmap(keys), gap = gap }
end

-- A sphere again, known to the library only by casts.
function makers.cast(world)
  local centre, size = world:place(8), world:length(2, 5)
  local function cast(from, to, radius)
    local start, path = Vector.of(from) - centre, Vector.of(to) - Vector.of(from)
    local a, b, c = path:dot(path), start:dot(path), start:dot(start) - (size + radius) ^ 2
    if c >= 0 and b < 0 and b * b >= a * c then
      local fraction = c / (math.sqrt(b * b - a * c) - b)
      if fraction <= 1 then
        return fraction, world:plain(start + path * fraction)
      end
    end
  end
  return {
    surface = cast,
    is_cast = true,
    gap = function(point)
      return point:distance(centre) - size
    end,
  }
end

World.KINDS = { "ground", "plane", "sphere", "box", "wall", "heightmap", "cast" }

--- One to three parts, the first of the given kind, and the library's surface for them all.
function World:scene(kind)
  local parts, surfaces = {}, {}
  for i = 1, self.random:integer(1, 3) do
    parts[i] = makers[i == 1 and kind or self.random:pick(World.KINDS)](self)
    surfaces[i] = parts[i].surface
  end
  return parts, #parts == 1 and surfaces[1] or surfaces
end

--- The first of many times up to `duration` at which the ball has gone into a part from outside.
--- `may_start_on` takes a start within the tolerance of a part as outside it.
function World:first_intrusion(parts, radius, path, duration, may_start_on)
  local samples = 12 + math.ceil(40 * duration)
  local before, outside = nil, {}
  for sample = 0, samples do
    local time = duration * sample / samples
    local point = path(time)
    for i, part in ipairs(parts) do
      local gap = part.gap(point) - radius
      local depth = part.is_cast and 0.01 * self.unit or self.tolerance
      local crossed = before and outside[i] and part.is_crossed and part.is_crossed(before, point)
      if crossed or (outside[i] and gap < -depth) then
        return time
      end
      outside[i] = outside[i] or gap > (may_start_on and sample == 0 and -depth or depth)
    end
    before = point
  end
end

--- Whether a ball at `point` touches a part with this outward normal.
function World:touches(parts, radius, point, normal)
  point, normal = Vector.of(point), Vector.of(normal)
  local probe = 1e-4 * self.unit
  for _, part in ipairs(parts) do
    local gap = part.gap(point)
    local grows = math.abs(part.gap(point + normal * probe) - gap - probe) < 1e-3 * probe
    if math.abs(gap - radius) <= self.tolerance and grows then
      return true
    end
  end
  return false
end

return World

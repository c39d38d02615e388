-- A walled room of whole tiles, in 2D or 3D, with the same solid in each form of level.
-- Places here are lists of lattice coordinates, in which a tile has a size of 1.
local ls = require "leadshot"

local surface = ls.surface

local Voxels = {}
Voxels.__index = Voxels

--- Those that have an inside come first.
Voxels.FORMS = {
  [2] = { "grid", "boxes", "runs", "halves", "polygons", "outline" },
  [3] = { "grid", "boxes", "runs", "halves", "mesh" },
}
Voxels.THIN = { outline = true, mesh = true }

function Voxels.new(random, dimensions)
  local side = dimensions == 2 and 8 or 5
  local self = setmetatable({ dimensions = dimensions, side = side, tiles = {} }, Voxels)
  self.layers = dimensions == 3 and side or 1
  self.unit = random:pick { 1, 16, 0.1, 1e-6, 1e9 }
  self.far = random:pick { 0, 0, -3, 1e3, 1e5 } * self.unit
  local density = random:pick { 0.1, 0.3 }
  for z = 1, self.layers do
    self.tiles[z] = {}
    for y = 1, side do
      self.tiles[z][y] = {}
      for x = 1, side do
        local is_wall = x % (side - 1) == 1 or y % (side - 1) == 1
        is_wall = is_wall or (dimensions == 3 and z % (side - 1) == 1)
        self.tiles[z][y][x] = (is_wall or random:chance(density)) and 1 or 0
      end
    end
  end
  return self
end

--- The library's vector for a lattice direction.
function Voxels:arrow(list)
  local unit = self.unit
  return { list[1] * unit, list[2] * unit, self.dimensions == 3 and list[3] * unit or nil }
end

--- The library's point for a lattice place.
function Voxels:place(list)
  local point = self:arrow(list)
  for i = 1, self.dimensions do
    point[i] = point[i] + self.far
  end
  return point
end

--- The lattice place of one of the library's points.
function Voxels:lattice(point)
  local far, unit = self.far, self.unit
  return {
    (point.x - far) / unit,
    (point.y - far) / unit,
    point.z and (point.z - far) / unit or 0.5,
  }
end

--- By its least corner. All round the room is solid.
function Voxels:is_full(x, y, z)
  local row = (self.tiles[z + 1] or {})[y + 1]
  return not row or row[x + 1] ~= 0
end

--- Whether a box of this half size, rounded by `radius`, overlaps a full tile.
function Voxels:overlaps(place, half, radius)
  local floor, reach = math.floor, half + radius
  local deep = self.dimensions == 3 and reach or 0
  local function outside(axis, cell)
    return math.max(cell - place[axis] - half, place[axis] - half - cell - 1, 0) ^ 2
  end
  for z = floor(place[3] - deep), floor(place[3] + deep) do
    for y = floor(place[2] - reach), floor(place[2] + reach) do
      for x = floor(place[1] - reach), floor(place[1] + reach) do
        if
          self:is_full(x, y, z) and outside(1, x) + outside(2, y) + outside(3, z) <= radius ^ 2
        then
          return true
        end
      end
    end
  end
  return false
end

local function each_full(self, visit)
  for z = 0, self.layers - 1 do
    for y = 0, self.side - 1 do
      for x = 0, self.side - 1 do
        if self:is_full(x, y, z) then
          visit(x, y, z)
        end
      end
    end
  end
end

local function each_run(self, visit)
  each_full(self, function(x, y, z)
    if x == 0 or not self:is_full(x - 1, y, z) then
      local last = x
      while last < self.side and self:is_full(last, y, z) do
        last = last + 1
      end
      visit(x, last, y, z)
    end
  end)
end

--- Visits the corners, in order, of each face between a full tile and an empty one.
local function each_face(self, visit)
  each_full(self, function(x, y, z)
    for axis = 1, self.dimensions do
      for step = 0, 1 do
        local beside, corners = { x, y, z }, {}
        beside[axis] = beside[axis] + 2 * step - 1
        local first, second = axis % self.dimensions + 1, (axis + 1) % 3 + 1
        for i = 1, self.dimensions == 2 and 2 or 4 do
          local corner = { x, y, z }
          corner[axis] = corner[axis] + step
          corner[first] = corner[first] + ((i == 2 or i == 3) and 1 or 0)
          corner[second] = corner[second] + (i > 2 and 1 or 0)
          corners[i] = self:place(corner)
        end
        if not self:is_full(beside[1], beside[2], beside[3]) then
          visit(corners)
        end
      end
    end
  end)
end

local forms = {}

local function grid_with(self, kinds)
  local tiles = self.dimensions == 3 and self.tiles or self.tiles[1]
  local origin = self:place { 0, 0, 0 }
  return surface.grid { tiles = tiles, size = self.unit, origin = origin, kinds = kinds }
end

function forms.grid(self)
  return grid_with(self)
end

--- A grid whose tiles are each two shapes.
function forms.halves(self)
  local function at(x, y, z)
    return self:arrow { x, y, z }
  end
  local halves = self.dimensions == 2
      and {
        surface.polygon { at(0, 0), at(1, 0), at(1, 1) },
        surface.polygon { at(0, 0), at(0, 1), at(1, 1) },
      }
    or { surface.box(at(0, 0, 0), at(1, 0.5, 1)), surface.box(at(0, 0.5, 0), at(1, 1, 1)) }
  return grid_with(self, { halves })
end

function forms.boxes(self)
  local boxes = {}
  each_full(self, function(x, y, z)
    boxes[#boxes + 1] = surface.box(self:place { x, y, z }, self:place { x + 1, y + 1, z + 1 })
  end)
  return surface.list(boxes)
end

--- A plain list, of boxes that meet in the middle of each other's faces.
function forms.runs(self)
  local boxes = {}
  each_run(self, function(first, last, y, z)
    boxes[#boxes + 1] = surface.box(self:place { first, y, z }, self:place { last, y + 1, z + 1 })
  end)
  return boxes
end

function forms.polygons(self)
  local polygons = {}
  each_run(self, function(first, last, y)
    local points = { self:place { first, y + 1 }, self:place { last, y + 1 } }
    for x = last, first, -1 do
      points[#points + 1] = self:place { x, y }
    end
    polygons[#polygons + 1] = surface.polygon(points)
  end)
  return surface.list(polygons)
end

function forms.outline(self)
  local segments = {}
  each_face(self, function(corners)
    segments[#segments + 1] = surface.segment(corners[1], corners[2])
  end)
  return surface.list(segments)
end

function forms.mesh(self)
  local vertices, triangles = {}, {}
  each_face(self, function(corners)
    for _, corner in ipairs { 1, 2, 3, 1, 4, 3 } do
      triangles[#triangles + 1] = #vertices + corner
    end
    for _, corner in ipairs(corners) do
      vertices[#vertices + 1] = corner
    end
  end)
  return surface.mesh { vertices = vertices, triangles = triangles }
end

function Voxels:as(form)
  return forms[form](self)
end

return Voxels

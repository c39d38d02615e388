-- Sound surfaces of every kind, and their arguments, as methods for spec/fuzz/values.lua.
local ls = require "leadshot"

local Values = {}

function Values:corners(size)
  local low = self:own_vector(size or 40)
  return low, low + ls["vec" .. self.dimensions](self:extent(9))
end

function Values:heightmap_keys()
  local function height()
    return self:number(5)
  end
  local function row()
    return self:list(4, height)
  end
  local origin = { -60, -30, self.dimensions == 3 and -60 or nil }
  return {
    heights = self:list(4, self.dimensions == 2 and height or row),
    spacing = 40,
    origin = origin,
  }
end

function Values:heightmap()
  return ls.surface.heightmap(self:heightmap_keys())
end

--- A star, whose edges cannot cross.
function Values:outline(size)
  local points, count = {}, self.random:integer(3, 7)
  for index = 1, count do
    points[index] = ls.vec2.from_angle(2 * math.pi * index / count) * (0.2 + self:size(1)) * size
  end
  return points
end

function Values:mesh_keys(size)
  local vertices = {}
  for index = 1, 5 do
    vertices[index] = self.random:vector(3, size):plain(3)
  end
  return { vertices = vertices, triangles = { 1, 2, 3, 2, 3, 4, 1, 4, 5 } }
end

--- One with ends, within about `size` of the origin.
function Values:shape(size)
  local kind, a, b = self.random:integer(1, 6), self:vector(size), self:vector(size)
  if kind == 1 then
    return ls.surface.sphere(a, self:size(size / 3))
  elseif kind == 2 then
    return ls.surface.box(self:corners(size))
  elseif kind == 3 then
    return ls.surface.capsule(a, b, self:size(size / 3))
  elseif self.dimensions == 3 then
    return ls.surface.mesh(self:mesh_keys(size))
  elseif kind == 4 then
    return ls.surface.segment(a, b, self:either(nil, self:vector(1)))
  end
  return ls.surface.polygon(self:outline(size))
end

--- In each of the layouts that `tiles` may have.
function Values:grid_keys()
  local function tile()
    return self:either(".", ".", "#", "/", "~")
  end
  local function row()
    local tiles = self:list(4, tile)
    return self:either(tiles, table.concat(tiles))
  end
  local function layer()
    return self:list(4, row)
  end
  local keys = { size = self:either(25, self:extent(30)), origin = self:vector(50) }
  keys.kinds = { ["/"] = self:shape(10), ["~"] = false }
  if self.dimensions == 3 then
    keys.tiles = self:list(3, layer)
  elseif self.random:chance(0.3) then
    keys.tiles, keys.columns = self:list(16, tile), 4
  else
    keys.tiles = layer()
  end
  return keys
end

function Values:grid()
  return ls.surface.grid(self:grid_keys())
end

function Values:cast()
  local up = self:axis(1)
  return function(a, b, radius)
    local above, below = a.y + 55 - radius, b.y + 55 - radius
    if above >= 0 and below < 0 then
      return above / (above - below), up
    end
  end
end

function Values:surface_parts()
  return { -55, self:shape(40):tagged({}), { self:shape(40) } }
end

function Values:surface()
  local kind = self.random:integer(1, 9)
  if kind == 1 then
    return self:either(-55, ls.surface.plane(self:axis(-55), self:axis(1)))
  elseif kind == 2 then
    return ls.surface.list(self:surface_parts())
  elseif kind <= 4 then
    return self:shape(40)
  end
  return self[self:either("heightmap", "grid", "grid", "cast", "surface_parts")](self)
end

function Values:hitbox()
  local shape = self:shape(4)
  return self:either(self:size(5), self:extent(6), "radius", shape, { shape, self:shape(4) })
end

return Values

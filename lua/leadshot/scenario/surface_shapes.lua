-- Reads a surface back as plain shapes, for a scene to keep.

local root = (...):match("^(.*)%.scenario%.")
local ls = require(root)
local values = require(root .. ".scenario.values")

local list_of = values.coordinates

-- A picture is too small to show more heights than this along a side.
local MOST_HEIGHTS = { [2] = 2048, [3] = 129 }
local DEEPEST_LIST = 16
local EMPTY_TILES = { [false] = true, [0] = true, ["0"] = true, [" "] = true, ["."] = true }

---@param count integer
---@param most integer
---@return integer[] indexes from 1 to count, evenly spaced
local function thinned(count, most)
  local indexes, kept = {}, math.min(count, most)
  for place = 1, kept do
    indexes[place] = 1 + math.floor((place - 1) * (count - 1) / (kept - 1) + 0.5)
  end
  return indexes
end

---@param map leadshot.Heightmap
---@return table shape
local function terrain(map)
  local origin, spacing = list_of(map.origin) or {}, map.spacing
  local up = map.up == "z" and 3 or 2
  local along_x = thinned(map.columns, MOST_HEIGHTS[#origin])
  local points = {}
  for _, i in ipairs(along_x) do
    local x = origin[1] + (i - 1) * spacing
    if not map.rows then
      points[#points + 1] = { x, origin[2] + map:get(i) }
    end
    for _, j in ipairs(map.rows and thinned(map.rows, MOST_HEIGHTS[3]) or {}) do
      local point = { x, origin[2], origin[3] }
      point[up], point[5 - up] = point[up] + map:get(i, j), point[5 - up] + (j - 1) * spacing
      points[#points + 1] = point
    end
  end
  return { kind = "terrain", points = points, rows = #along_x }
end

---@param vectors any[]
---@return number[][]
local function lists_of(vectors)
  local points = {}
  for index, vector in ipairs(vectors) do
    points[index] = list_of(vector)
  end
  return points
end

-- The shape of each kind of surface that has just one.
---@type table<string, fun(surface: any): table>
local SHAPE_OF = { heightmap = terrain }

function SHAPE_OF.plane(plane)
  return { kind = "plane", points = lists_of { plane.point }, normal = list_of(plane.normal) }
end

function SHAPE_OF.sphere(sphere)
  return { kind = "circle", points = lists_of { sphere.centre }, radius = sphere.radius }
end

function SHAPE_OF.box(box)
  return { kind = "box", points = lists_of { box.min, box.max } }
end

function SHAPE_OF.polygon(polygon)
  return { kind = "polygon", points = lists_of(polygon.points) }
end

function SHAPE_OF.segment(segment)
  local ends = lists_of { segment.a, segment.b }
  return { kind = "segment", points = ends, front = list_of(segment.normal) }
end

function SHAPE_OF.capsule(capsule)
  return { kind = "capsule", points = lists_of { capsule.a, capsule.b }, radius = capsule.radius }
end

function SHAPE_OF.mesh(mesh)
  return { kind = "mesh", points = lists_of(mesh.vertices), triangles = mesh.triangles }
end

local add_surface

---@param surface any
---@param offset number[]
---@param shapes table[] to add to
---@return string? problem
local function add_moved(surface, offset, shapes)
  local first = #shapes + 1
  local problem = add_surface(surface, shapes, 1)
  for index = first, #shapes do
    for _, point in ipairs(shapes[index].points) do
      for axis, value in ipairs(point) do
        point[axis] = value + (offset[axis] or 0)
      end
    end
  end
  return problem
end

---The full tiles make one shape, and each tile with a shape of its own makes more.
---@param grid leadshot.Grid
---@param shapes table[] to add to
local function add_grid(grid, shapes)
  local origin, size = list_of(grid.origin) or {}, list_of(grid.size) or {}
  local counts, kinds, full = { grid.columns, grid.rows, grid.layers }, grid.kinds, {}
  local function corner_of(place)
    local corner = {}
    for axis, start in ipairs(origin) do
      corner[axis] = start + place[axis] * size[axis]
    end
    return corner
  end
  shapes[#shapes + 1] =
    { kind = "tiles", points = { origin, corner_of(counts) }, counts = counts, full = full }
  local columns, rows, is_3d = counts[1], counts[2], counts[3] ~= nil
  for layer = 1, counts[3] or 1 do
    for row = 1, rows do
      for column = 1, columns do
        local value = is_3d and grid:get(column, row, layer) or not is_3d and grid:get(column, row)
        local kind = kinds[value or false]
        if kind == nil then
          kind = not EMPTY_TILES[value or false]
        end
        full[#full + 1] = kind == true
        if type(kind) ~= "boolean" then
          add_moved(kind, corner_of { column - 1, row - 1, layer - 1 }, shapes)
        end
      end
    end
  end
end

---@param surface any
---@param shapes table[] to add to
---@param depth integer
---@return string? problem
function add_surface(surface, shapes, depth)
  local kind = ls.type(surface) == "surface" and surface.kind
  if values.is_finite(surface) then
    shapes[#shapes + 1] = { kind = "ground", points = {}, height = surface }
  elseif SHAPE_OF[kind] then
    shapes[#shapes + 1] = SHAPE_OF[kind](surface)
  elseif kind == "grid" then
    add_grid(surface, shapes)
  elseif kind == "list" or (type(surface) == "table" and (surface[1] or not next(surface))) then
    if depth > DEEPEST_LIST then
      return "lists of surfaces nest too deeply"
    end
    for _, part in ipairs(kind and surface.parts or surface) do
      local problem = add_surface(part, shapes, depth + 1)
      if problem then
        return problem
      end
    end
  elseif type(surface) ~= "function" then
    return "expected a ground number, a surface or a list, got " .. values.describe(surface)
  end
end

---@param surface any
---@param offset? number[]
---@return leadshot.scenario.Shape[]? shapes without their styles
---@return string? problem
return function(surface, offset)
  local shapes = {}
  local problem = add_moved(surface, offset or {}, shapes)
  return not problem and shapes or nil, problem
end

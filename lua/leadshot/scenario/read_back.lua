-- Reads the library's flights, surfaces and turrets back as plain geometry, for a scene to keep.

local root = (...):match("^(.*)%.scenario%.")
local ls = require(root)
local values = require(root .. ".scenario.values")

local read_back = {}

local list_of = values.coordinates

-- A picture is too small to show more heights than this along a side.
local MOST_HEIGHTS = { [2] = 2048, [3] = 129 }
local DEEPEST_LIST = 16

---@param flight any
---@return (fun(t: number): any)?
function read_back.position_at(flight)
  local kind = ls.type(flight)
  if kind == "flight" or kind == "motion" then
    return function(time)
      return flight:at(time)
    end
  end
  return type(flight) == "function" and flight or nil
end

---Even steps, and the moment of each bounce, so that corners stay sharp.
---@param flight any
---@param duration number
---@param steps integer
---@return number[]
function read_back.times(flight, duration, steps)
  local times = {}
  for step = 0, steps do
    times[step + 1] = duration * (step / steps)
  end
  for _, contact in ipairs(ls.type(flight) == "flight" and flight:bounces() or {}) do
    times[#times + 1] = contact.time < duration and contact.time or nil
  end
  table.sort(times)
  return times
end

---@param flight any
---@return number[]? gravity nil if there is none to tell up by
function read_back.gravity(flight)
  local gravity = ls.type(flight) == "flight" and flight.projectile.gravity
  return gravity and gravity:length() > 0 and list_of(gravity) or nil
end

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

---@param surface any
---@param shapes table[] to add to
---@param depth integer
---@return string? problem
local function add_surface(surface, shapes, depth)
  local kind = ls.type(surface) == "surface" and surface.kind
  local shape
  if values.is_finite(surface) then
    shape = { kind = "ground", points = {}, height = surface }
  elseif kind == "plane" then
    shape = { kind = kind, points = { list_of(surface.point) }, normal = list_of(surface.normal) }
  elseif kind == "sphere" then
    shape = { kind = "circle", points = { list_of(surface.centre) }, radius = surface.radius }
  elseif kind == "box" then
    shape = { kind = kind, points = { list_of(surface.min), list_of(surface.max) } }
  elseif kind == "heightmap" then
    shape = terrain(surface)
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
  shapes[#shapes + 1] = shape
end

---@param surface any
---@return leadshot.scenario.Shape[]? shapes without their styles
---@return string? problem
function read_back.surface(surface)
  local shapes = {}
  local problem = add_surface(surface, shapes, 1)
  return not problem and shapes or nil, problem
end

---@param turret any
---@return table[]? joints the base, the pivot, the breech and the muzzle
function read_back.turret(turret)
  if ls.type(turret) ~= "turret" then
    return nil
  end
  local muzzle, direction = turret:muzzle()
  local pivot
  if turret.dimension == 2 then
    pivot = turret.position + turret.pivot:rotated(turret.rotation + turret:angles())
  else
    pivot = turret.position + turret.rotation * (turret:rotations() * turret.pivot)
  end
  local breech = muzzle - direction * direction:dot(muzzle - pivot)
  return { turret.position, pivot, breech, muzzle }
end

return read_back

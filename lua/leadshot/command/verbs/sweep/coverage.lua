-- Sees whether a sweep is over two coordinates of one place, and finds the scenery round them.

local root = (...):match("^(.*)%.command%.")
local Scene = require(root .. ".scenario.scene")
local grid = require(root .. ".command.verbs.sweep.grid")
local orientation = require(root .. ".command.picture.orientation")

-- A thinner strip than this could not be read at one scale.
local MOST_SLENDER = 20

-- As a share of the map's side: how near a place something must be drawn, to be drawn at it.
local NEAR = 0.03

---A coordinate is one of a vector's, or a parameter whose name ends in x, y or z.
---@param axis leadshot.command.Axis
---@return string? stem
---@return integer? coordinate
local function coordinate_of(axis)
  local stem, letter = axis.slot.label:lower():match("^(.*)([xyz])$")
  if stem and not (axis.listed or axis.unit) and type(axis.slot.default) == "number" then
    return stem, (("xyz"):find(letter))
  end
end

---@param axis leadshot.command.Axis
---@return number
local function span_of(axis)
  return math.abs(axis.value(math.floor(axis.count)) - axis.value(1))
end

---@param shape leadshot.scenario.Shape
---@return string key equal for shapes that are the same, and for turrets on one spot
local function key_of(shape)
  local parts = { shape.kind, shape.radius or shape.height or shape.text or "" }
  for _, point in ipairs(shape.kind == "turret" and { shape.points[1] } or shape.points) do
    parts[#parts + 1] = table.concat(point, ",")
  end
  return table.concat(parts, " ")
end

---The first row with results, and another as far from it as may be.
---@param samples leadshot.command.Samples
---@return integer, integer
local function rows_to_draw(samples)
  local first, last = 1, samples.rows
  while samples.reasons[first] and first < last do
    first = first + 1
  end
  while samples.reasons[last] and last > first do
    last = last - 1
  end
  return first, last > first and last or first == 1 and samples.rows or 1
end

---@param study leadshot.command.Study
---@param axes leadshot.command.Axis[]
---@param row integer
---@return leadshot.Scene
local function scene_of(study, axes, row)
  local scene = Scene.new()
  grid.go_to(axes, study.settings, row)
  study:attempt(scene)
  return scene
end

---Whether a shape has a point at the place that the settings hold now.
---@param shape leadshot.scenario.Shape
---@param axes leadshot.command.Axis[]
---@param settings table<string, any>
---@return boolean
local function marks_place(shape, axes, settings)
  for _, point in ipairs(shape.points) do
    local is_near = true
    for _, axis in ipairs(axes) do
      local slot, _, coordinate = axis.slot, coordinate_of(axis)
      local value = slot.coordinate and settings[slot.name][coordinate] or settings[slot.name]
      is_near = is_near
        and math.abs((point[coordinate] or math.huge) - value) <= NEAR * span_of(axis)
    end
    if is_near then
      return true
    end
  end
  return false
end

---Scenery is what two runs draw alike. If they differ, but in nothing that is at the varied
---coordinates, those are no place in the scene: a velocity, say.
---@param study leadshot.command.Study
---@param axes leadshot.command.Axis[]
---@param samples leadshot.command.Samples
---@return leadshot.scenario.Shape[]? scenery
---@return leadshot.Scene scene
local function scenery_of(study, axes, samples)
  local row, other_row = rows_to_draw(samples)
  local in_other = {}
  for _, shape in ipairs((Scene.contents(scene_of(study, axes, other_row)))) do
    in_other[key_of(shape)] = true
  end
  local scene, scenery, differs, is_place = scene_of(study, axes, row), {}, false, false
  for _, shape in ipairs((Scene.contents(scene))) do
    if in_other[key_of(shape)] then
      scenery[#scenery + 1] = shape
    else
      differs, is_place = true, is_place or marks_place(shape, axes, study.settings)
    end
  end
  return (is_place or not differs) and scenery or nil, scene
end

---@param study leadshot.command.Study
---@param axes leadshot.command.Axis[]
---@param samples leadshot.command.Samples
---@return leadshot.command.Map?
return function(study, axes, samples)
  if not axes[2] then
    return nil
  end
  local stem, across = coordinate_of(axes[1])
  local other_stem, upward = coordinate_of(axes[2])
  local ratio = across and upward and stem == other_stem and span_of(axes[1]) / span_of(axes[2])
  if not (ratio and across ~= upward and ratio <= MOST_SLENDER and 1 / ratio <= MOST_SLENDER) then
    return nil
  end
  ---@cast across integer
  ---@cast upward integer

  local scenery, scene = scenery_of(study, axes, samples)
  local _, dimensions, gravity = Scene.contents(scene)
  local vector = study.settings[axes[1].slot.name]
  local needed = type(vector) == "table" and #vector or math.max(across, upward, dimensions)
  local up, up_sign = orientation.up(study.scenario.up, gravity, needed)
  local is_swapped = across == up
  if is_swapped then
    across, upward = upward, across
  end
  return {
    view = orientation.view(across, upward, up, up_sign, needed),
    is_swapped = is_swapped,
    scenery = needed == dimensions and scenery or {},
    units = scenery and study.scenario.units,
  }
end

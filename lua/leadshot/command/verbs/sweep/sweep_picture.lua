-- Chooses the picture that suits a sweep: curves, a heat map, or a map that is true to scale.

local root = (...):match("^(.*)%.command%.")
local coverage = require(root .. ".command.verbs.sweep.coverage")
local curves = require(root .. ".command.picture.curves")
local heat_map = require(root .. ".command.picture.heat_map")
local varied = require(root .. ".command.picture.varied")

local DEFAULT_CURVES, DEFAULT_HEAT_MAPS = 3, 1
local MOST_CURVES, MOST_LISTED_CURVES = 4, 8

---Whether there are few enough of an axis's values to give each a curve.
---@param axis? leadshot.command.Axis
---@return boolean
local function is_few(axis)
  return not axis or axis.count <= (axis.listed and MOST_LISTED_CURVES or MOST_CURVES)
end

---@param study leadshot.command.Study
---@param axes leadshot.command.Axis[] one or two
---@param samples leadshot.command.Samples
---@return string svg
---@return string[] left_out the results that it does not show
return function(study, axes, samples)
  local labels = {}
  for _, axis in ipairs(axes) do
    labels[axis.slot.label] = true
  end
  local heading, map = study:heading(labels), coverage(study, axes, samples)
  local as_curves = not map and (is_few(axes[2]) or is_few(axes[1]))
  local is_swapped = map and map.is_swapped or not map and not is_few(axes[2]) and is_few(axes[1])
  local first, second = axes[is_swapped and 2 or 1], axes[is_swapped and 1 or 2]
  local chosen, left_out = samples:chosen(as_curves and DEFAULT_CURVES or DEFAULT_HEAT_MAPS)

  ---@type leadshot.command.Swept
  local swept = {
    across = varied.scale(first, study.angles, not as_curves and first.listed),
    other = second and varied.scale(second, study.angles, as_curves or second.listed),
    chosen = chosen,
    reasons = samples.reasons,
    row_of = function(across, other)
      if is_swapped then
        across, other = other, across
      end
      return math.floor((across - 1) * (axes[2] and axes[2].count or 1) + other)
    end,
  }
  return as_curves and curves(swept, heading) or heat_map(swept, heading, map), left_out
end

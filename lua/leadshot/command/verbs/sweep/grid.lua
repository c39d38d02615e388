-- The combinations that a sweep runs, worked out one at a time.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local parameters = require(root .. ".command.study.parameters")
local value_list = require(root .. ".command.value_list")

local grid = {}

---@class leadshot.command.Axis: leadshot.command.ValueList
---@field slot leadshot.command.Slot

---@param study leadshot.command.Study
---@param assignments string[] one for each --vary
---@return leadshot.command.Axis[]
---@return number rows
function grid.axes(study, assignments)
  local axes, rows = {}, 1.0
  for index, assignment in ipairs(assignments) do
    local slot, text = study:free(assignment, "--vary", "name=from:to:count")
    local axis = value_list(slot.default, text, "--vary " .. slot.label) --[[@as table]]
    for _, other in ipairs(axes) do
      if parameters.overlap(slot, other.slot) then
        failure.raise('--vary: "%s" is varied twice', slot.label)
      end
    end
    study.angles:note(slot.label, axis.unit)
    axis.slot, axes[index], rows = slot, axis, rows * axis.count
  end
  return axes, rows
end

---Changes `settings` to the combination that a row has. The last axis changes fastest.
---@param axes leadshot.command.Axis[]
---@param settings table<string, any>
---@param row integer from 1
function grid.go_to(axes, settings, row)
  local rest = row - 1
  for depth = #axes, 1, -1 do
    local axis = axes[depth]
    parameters.put(settings, axis.slot, axis.value(math.floor(rest % axis.count) + 1))
    rest = math.floor(rest / axis.count)
  end
end

return grid

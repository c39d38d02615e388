-- The combinations that a sweep runs, worked out one at a time.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local parameters = require(root .. ".command.parameters")
local typed = require(root .. ".command.typed")
local values = require(root .. ".scenario.values")

local grid = {}

---@class leadshot.command.Axis
---@field slot leadshot.command.Slot
---@field count number
---@field value fun(index: integer): any from 1 to count
---@field listed boolean its values were listed, so they need not be evenly spaced
---@field degrees boolean it was typed in degrees

local EPSILON = 2 ^ -52

---The number `step / steps` of the way along. Rounding is taken out where that leaves a short
---decimal, so 0.1:0.5:5 passes through 0.3 itself.
---@param from number
---@param to number
---@param step integer
---@param steps number
---@return number
local function between(from, to, step, steps)
  if step == 0 or from == to then
    return from
  elseif step == steps then
    return to
  end
  local share = step / steps
  local near_end, far_end = from * (1 - share), to * share
  local value = near_end + far_end
  local noise = 2 * EPSILON * math.max(math.abs(from), math.abs(to))
  local short = math.abs(value) <= noise and 0 or tonumber(("%.10g"):format(value)) or value
  return math.abs(short - value) <= noise and short or value
end

---@param slot leadshot.command.Slot
---@param parts string[] from, to and count
---@param flag string
---@return number count
---@return fun(index: integer): any
local function range(slot, parts, flag)
  local from, to =
    typed.like(slot.default, parts[1], flag), typed.like(slot.default, parts[2], flag)
  local count = typed.number(parts[3], flag)
  if count < 1 or count % 1 ~= 0 then
    failure.raise('%s: the count must be a whole number above 0, got "%s"', flag, parts[3])
  end
  local starts, ends = from, to
  if type(from) == "number" then
    starts, ends = { from }, { to }
  end
  for index, start in ipairs(starts) do
    if not (values.is_finite(start) and values.is_finite(ends[index])) then
      failure.raise("%s: a range must have finite ends", flag)
    end
  end
  return count,
    function(index)
      if type(from) == "number" then
        return between(from, to, index - 1, count - 1)
      end
      local vector = {}
      for axis, start in ipairs(from) do
        vector[axis] = between(start, to[axis], index - 1, count - 1)
      end
      return vector
    end
end

---@param defaults table<string, any>
---@param assignment string
---@return leadshot.command.Axis
local function read_axis(defaults, assignment)
  local slot, text = parameters.find(defaults, assignment, "--vary")
  local flag, kind = "--vary " .. slot.label, type(slot.default)
  local axis = { slot = slot, listed = false }
  axis.degrees = kind == "number" and (text:lower():find("deg") or text:find("\194\176")) ~= nil
  if kind == "table" or (kind == "number" and text:find(":")) then
    local parts = typed.split(text, ":")
    if #parts ~= 3 then
      failure.raise('%s: expected from:to:count, got "%s"', flag, text)
    end
    axis.count, axis.value = range(slot, parts, flag)
    return axis
  elseif text:find("^[^,:]*:[^,:]*:%d+$") then
    failure.raise('%s: a %s has no range; list its values, as in "a,b,c"', flag, kind)
  end
  local list = typed.split(text, ",")
  for index, item in ipairs(list) do
    list[index] = typed.like(slot.default, item, flag)
  end
  axis.count, axis.listed = #list, true
  function axis.value(index)
    return list[index]
  end
  return axis
end

---@param defaults table<string, any>
---@param assignments string[] one for each --vary
---@param fixed leadshot.command.Slot[] those that --set gave
---@return leadshot.command.Axis[]
---@return number rows
function grid.axes(defaults, assignments, fixed)
  local axes, rows = {}, 1.0
  for index, assignment in ipairs(assignments) do
    local axis = read_axis(defaults, assignment)
    for _, other in ipairs(axes) do
      if parameters.overlap(axis.slot, other.slot) then
        failure.raise('--vary: "%s" is varied twice', axis.slot.label)
      end
    end
    for _, slot in ipairs(fixed) do
      -- Setting a vector and varying one coordinate of it loses nothing that matters.
      if parameters.overlap(axis.slot, slot) and (slot.coordinate or not axis.slot.coordinate) then
        failure.raise('"%s" is given to both --set and --vary', slot.label)
      end
    end
    axes[index], rows = axis, rows * axis.count
  end
  return axes, rows
end

---Calls `visit` with `settings` changed to each combination, the last axis changing fastest.
---@param axes leadshot.command.Axis[]
---@param settings table<string, any>
---@param visit fun()
function grid.each(axes, settings, visit)
  local function descend(depth)
    local axis = axes[depth]
    if not axis then
      return visit()
    end
    for index = 1, math.floor(axis.count) do
      parameters.put(settings, axis.slot, axis.value(index))
      descend(depth + 1)
    end
  end
  descend(1)
end

return grid

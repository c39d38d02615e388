-- Which named values are angles, and the unit that each is shown in. They are kept in radians.

local root = (...):match("^(.*)%.scenario%.")
local values = require(root .. ".scenario.values")

---@class leadshot.scenario.Angles
---@field private units table<string, string> by name
---@field private chosen? string the unit that the user asked for
local Angles = {}
Angles.__index = Angles

---@type table<string, { radians: number, word: string }>
Angles.UNITS = {
  deg = { radians = math.pi / 180, word = "degrees" },
  rad = { radians = 1, word = "radians" },
  mil = { radians = math.pi / 3200, word = "mils" },
  moa = { radians = math.pi / 10800, word = "minutes of arc" },
}

---@param names? string[] those that are known to be angles
---@param chosen? string
---@return leadshot.scenario.Angles
function Angles.new(names, chosen)
  local units = {}
  for _, name in ipairs(names or {}) do
    units[name] = "deg"
  end
  return setmetatable({ units = units, chosen = chosen }, Angles)
end

---A value that was typed with a unit is an angle, and is shown in that unit.
---@param name string
---@param unit? string
function Angles:note(name, unit)
  self.units[name] = unit or self.units[name]
end

---@param name string
---@return string? unit nil if it is no angle
function Angles:unit(name)
  local unit = self.units[name] or self.units[name:match("^(.*)%.error$")]
  return unit and (self.chosen or unit)
end

---@param name string
---@param value any
---@return any value in its unit if it is an angle, and else as it was
function Angles:convert(name, value)
  local unit = type(value) == "number" and self:unit(name)
  if not unit or unit == "rad" or not values.is_finite(value) then
    return value
  end
  -- Fifteen digits drop the rounding of the way there and back, so that 30deg is 30 again.
  return tonumber(("%.15g"):format(value / Angles.UNITS[unit].radians))
end

---A value rounded for reading, with its unit if it is an angle.
---@param name string
---@param value any
---@return string
function Angles:readable(name, value)
  local unit = values.is_finite(value) and self:unit(name) or ""
  return values.readable(self:convert(name, value)) .. unit
end

---A name as the title of an axis.
---@param name string
---@return string
function Angles:title(name)
  local unit = self:unit(name)
  return unit and ("%s (%s)"):format(name, Angles.UNITS[unit].word) or name
end

---Fields as CSV and JSON hold them: in radians, unless the user chose a unit.
---@generic T: table?
---@param fields T
---@return T
function Angles:exported(fields)
  if not (self.chosen and fields) then
    return fields
  end
  local converted = {}
  for name, value in pairs(fields) do
    converted[name] = self:convert(name, value)
  end
  return converted
end

return Angles

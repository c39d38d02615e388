-- The values that parameters and results may hold, and how they read as text.

local root = (...):match("^(.*)%.scenario%.")
local ls = require(root)
local misuse = require(root .. ".base.misuse")

local values = {}

---@alias leadshot.scenario.Value number|string|boolean|leadshot.Vec2|leadshot.Vec3|table

values.AXES = { "x", "y", "z" }
values.is_finite = misuse.is_finite

local function read_fields(value)
  if value.x ~= nil then
    return value.x, value.y
  end
  return value[1], value[2]
end

local function read_third(value)
  if value.x ~= nil then
    return value.z
  end
  return value[3], value[4]
end

local function read_w(value)
  return value.w
end

---The coordinates of a vector as a new list, or nil for any other value.
---@param value any
---@return number[]?
function values.coordinates(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "userdata" and kind ~= "cdata" then
    return nil
  end
  local own = ls.type(value)
  if own then
    return (own == "vec2" or own == "vec3") and { value:unpack() } or nil
  end
  -- Reading a field that cdata or userdata lacks may raise.
  local readable, x, y = pcall(read_fields, value)
  if not readable or type(x) ~= "number" or type(y) ~= "number" then
    return nil
  end
  local has_third, z, fourth = pcall(read_third, value)
  if not has_third or z == nil then
    return { x, y }
  end
  local has_w, w = pcall(read_w, value)
  if type(z) ~= "number" or fourth ~= nil or (has_w and w ~= nil) then
    return nil
  end
  return { x, y, z }
end

---A scalar as it is, a vector as its list of coordinates, and anything else as nil.
---@param value any
---@return number|string|boolean|number[]|nil
function values.plain(value)
  local kind = type(value)
  if kind == "number" or kind == "string" or kind == "boolean" then
    return value
  end
  return values.coordinates(value)
end

---Named values with each vector taken apart, into NAME.x and so on.
---@param fields table<string, any> as `plain` gives them
---@return table<string, number|string|boolean>
function values.flat(fields)
  local flat = {}
  for name, value in pairs(fields) do
    if type(value) == "table" then
      for index, coordinate in ipairs(value) do
        flat[name .. "." .. values.AXES[index]] = coordinate
      end
    else
      flat[name] = value
    end
  end
  return flat
end

---@param number number
---@return string
local function name_of_non_finite(number)
  return number ~= number and "nan" or number > 0 and "inf" or "-inf"
end

---Short text that reads back as exactly this number.
---@param number number
---@return string
function values.exact(number)
  if not values.is_finite(number) then
    return name_of_non_finite(number)
  end
  local text = ("%.16g"):format(number)
  if tonumber(text) ~= number then
    text = ("%.17g"):format(number)
    -- Only a 64-bit integer can need more digits than that.
    return tonumber(text) == number and text or tostring(number)
  end
  local shorter = #text > 15 and ("%.15g"):format(number)
  return shorter and tonumber(shorter) == number and shorter or text
end

---A value rounded for reading.
---@param value number|string|boolean|number[]
---@return string
function values.readable(value)
  if type(value) == "table" then
    local parts = {}
    for index, coordinate in ipairs(value) do
      parts[index] = values.readable(coordinate)
    end
    return "(" .. table.concat(parts, ", ") .. ")"
  elseif type(value) ~= "number" then
    return tostring(value)
  elseif not values.is_finite(value) then
    return name_of_non_finite(value)
  elseif value == 0 then
    return "0"
  end
  local size = math.abs(value)
  return (size >= 1e5 and size < 1e15 and "%.0f" or "%.6g"):format(value)
end

---A value as an error message names it.
---@param value any
---@return string
function values.describe(value)
  if type(value) == "string" then
    return '"' .. value .. '"'
  end
  local plain = values.plain(value)
  if plain ~= nil then
    return values.readable(plain)
  end
  return value == nil and "nil" or "a " .. (ls.type(value) or type(value))
end

return values

-- Reads values as they are typed on the command line. Each reader takes the text, and the flag to
-- blame for it.

local root = (...):match("^(.*)%.command%.")
local Angles = require(root .. ".scenario.angles")
local failure = require(root .. ".command.failure")
local lookalikes = require(root .. ".base.lookalikes")

local typed = {}

local BOOLEANS =
  { ["true"] = true, yes = true, on = true, ["false"] = false, no = false, off = false }

---@param text string
---@return string
function typed.trim(text)
  return text:match("^%s*(.-)%s*$")
end

---@param text string
---@param separator string one punctuation character
---@return string[]
function typed.split(text, separator)
  local parts = {}
  for part in (text .. separator):gmatch("(.-)%" .. separator) do
    parts[#parts + 1] = typed.trim(part)
  end
  return parts
end

---Ends the command, saying what was wanted.
---@param flag string
---@param wanted string
---@param text string
function typed.reject(flag, wanted, text)
  local advice = lookalikes.in_text(text)
  failure.raise(
    '%s: expected %s, got "%s"%s',
    flag,
    wanted,
    text,
    advice and ", which has " .. advice or ""
  )
end

---Only decimal forms: Lua versions disagree on what else `tonumber` takes.
---@param text string
---@return number?
local function decimal(text)
  local number = text:find("^[%d%s.eE+-]+$") and tonumber(text)
  return number and math.abs(number + 0.0) < math.huge and number or nil
end

---@param text string
---@return string? unit of angle that it ends in
---@return string digits all before that
function typed.unit(text)
  local word = typed.trim(text):lower():gsub("\194\176$", "deg")
  local digits, unit = word:match("^(.-)(%a%a%a)s?$")
  if Angles.UNITS[unit] then
    return unit, digits
  end
  return nil, word
end

---@param text string
---@return number?
function typed.to_number(text)
  -- Typeset text has a minus sign of its own.
  local unit, word = typed.unit((text:gsub("\226\136\146", "-")))
  local sign = word:match("^([+-]?)inf$")
  if unit then
    local angle = decimal(word)
    return angle and angle * Angles.UNITS[unit].radians
  elseif sign then
    return sign == "-" and -math.huge or math.huge
  end
  local above, below = word:match("^(.*)/(.*)$")
  if above then
    local numerator, denominator = decimal(above), decimal(below)
    return numerator and denominator and denominator ~= 0 and numerator / denominator or nil
  end
  return decimal(word)
end

---@param text string
---@param flag string
---@return number
function typed.number(text, flag)
  local number = typed.to_number(text)
  if not number and text:find("^[+-]?%d+,%d+$") then
    typed.reject(flag, "one number, with a point for decimals and nothing between thousands", text)
  elseif not number then
    typed.reject(flag, "a number such as -2.5, 1/60 or 45deg", text)
  end
  return number --[[@as number]]
end

---The unit of some numbers that belong together. A bare one among angles would be in radians,
---which is never what was meant, unless it is zero.
---@param parts string[]
---@param flag string
---@return string? unit
function typed.shared_unit(parts, flag)
  local unit, bare
  for _, part in ipairs(parts) do
    unit = unit or typed.unit(part)
    bare = bare or not typed.unit(part) and (typed.to_number(part) or 0) ~= 0 and part or nil
  end
  if unit and bare then
    failure.raise("%s: %s has no unit, so it would be radians; write %s%s", flag, bare, bare, unit)
  end
  return unit
end

---@param text string
---@param flag string
---@param dimensions? integer by default either 2 or 3
---@return number[]
function typed.vector(text, flag, dimensions)
  local parts = typed.split(typed.trim(text):match("^[({[](.*)[]})]$") or text, ",")
  local fits = #parts == dimensions or (not dimensions and (#parts == 2 or #parts == 3))
  local vector = {}
  for index, part in ipairs(parts) do
    vector[index] = typed.to_number(part)
    fits = fits and vector[index] ~= nil
  end
  if not fits then
    local form = dimensions == 2 and "x,y" or dimensions == 3 and "x,y,z" or "x,y or x,y,z"
    typed.reject(flag, "a vector " .. form, text)
  end
  return vector
end

---@param text string
---@param flag string
---@return boolean
function typed.boolean(text, flag)
  local value = BOOLEANS[typed.trim(text):lower()]
  if value == nil then
    typed.reject(flag, "true or false", text)
  end
  return value == true
end

---A value of the same type as `model`.
---@param model number|string|boolean|number[]
---@param text string
---@param flag string
---@return any
function typed.like(model, text, flag)
  if type(model) == "number" then
    return typed.number(text, flag)
  elseif type(model) == "boolean" then
    return typed.boolean(text, flag)
  elseif type(model) == "table" then
    return typed.vector(text, flag, #model)
  end
  return text
end

return typed

-- How each kind of key is typed as a flag. The kinds are named as in the core's key tables.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local ls = require(root)
local typed = require(root .. ".command.typed")

---@class leadshot.command.FlagKind
---@field read? fun(text: string, flag: string): any nil for a switch, which takes no value
---@field shown? string how the help shows its value
---@field repeats? boolean

---@param text string
---@param flag string
---@return number|number[]
local function number_or_vector(text, flag)
  return text:find(",") and typed.vector(text, flag) or typed.number(text, flag)
end

---@param text string
---@param flag string
---@return number
local function elevation(text, flag)
  local angle = typed.number(text, flag)
  if math.abs(angle) > math.pi / 2 and tonumber(text) then
    local unit = math.abs(angle) <= 180 and "deg" or "mil"
    failure.raise("%s: %s radians is past the vertical; did you mean %s%s?", flag, text, text, unit)
  end
  return angle
end

---The library's names are all in lower case, and it spells LÖVE without the dots.
---@param text string
---@return string
local function name(text)
  return (typed.trim(text):lower():gsub("\195[\150\182]", "o"))
end

---@param text string
---@return string|table
local function engine(text)
  text = name(text)
  if not text:find(",") then
    return text
  end
  local order, damping = text:match("^(.*):(.*)$")
  return { order = typed.split(order or text, ","), damping = damping and typed.trim(damping) }
end

local SECOND_PART = { box = typed.vector, plane = typed.vector, sphere = typed.number }

---@param text string
---@param flag string
---@return number|leadshot.Surface
local function surface(text, flag)
  local parts = typed.split(text, ":")
  local kind = name(parts[1])
  if #parts == 1 and not SECOND_PART[kind] then
    return typed.number(text, flag)
  elseif #parts ~= 3 or not SECOND_PART[kind] then
    local forms = "a ground height, box:MIN:MAX, sphere:CENTRE:RADIUS or plane:POINT:NORMAL"
    typed.reject(flag, forms, text)
  end
  local first, second = typed.vector(parts[2], flag), SECOND_PART[kind](parts[3], flag)
  local made, result = pcall(failure.blame_user, ls.surface[kind], first, second)
  if not made then
    failure.raise("%s %s: %s", flag, text, failure.message(result))
  end
  return result
end

---For a kind that has no reader here: a word, a number or a vector, which the library then judges.
---@param text string
---@param flag string
---@return string|number|number[]
local function anything(text, flag)
  return text:find("^%a") and text ~= "inf" and name(text) or number_or_vector(text, flag)
end

---@type table<string, leadshot.command.FlagKind>
return {
  NUMBER = { read = typed.number, shown = "<n>" },
  ANGLE = { read = elevation, shown = "<angle>" },
  VECTOR = { read = typed.vector, shown = "<x,y[,z]>" },
  SPIN = { read = number_or_vector, shown = "<n|x,y,z>" },
  CHOICE = { read = name },
  ENGINE = { read = engine, shown = "<name>" },
  SURFACE = { read = surface, shown = "<surface>", repeats = true },
  FLAG = {},
  OTHER = { read = anything, shown = "<value>" },
}

-- How each kind of key is typed as a flag. The kinds are named as in the core's key tables.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local ls = require(root)
local lua_file = require(root .. ".command.lua_file")
local typed = require(root .. ".command.typed")
local values = require(root .. ".scenario.values")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

---@class leadshot.command.FlagKind
---@field read? fun(text: string, flag: string): any nil for a switch, which takes no value
---@field shown? string how the help shows its value
---@field repeats? boolean
---@field forms? string the ways to type it, which end its help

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

-- The readers of each kind of surface's arguments. A polygon's are all one list.
local PARTS = {
  box = { typed.vector, typed.vector },
  plane = { typed.vector, typed.vector },
  sphere = { typed.vector, typed.number },
  segment = { typed.vector, typed.vector, typed.vector, optional = 1 },
  capsule = { typed.vector, typed.vector, typed.number },
  polygon = {},
}
local SURFACE_FORMS = "a ground height, box:MIN:MAX, sphere:CENTRE:RADIUS, plane:POINT:NORMAL, "
  .. "segment:A:B[:NORMAL], capsule:A:B:RADIUS, polygon:A:B:C... or a Lua file that returns one"

---@param path string
---@param flag string
---@return any
local function surface_in_file(path, flag)
  local bytes, problem = files.read(path)
  local found = bytes and lua_file(path, bytes)
  if not bytes then
    failure.raise("%s: cannot read %s: %s", flag, path, problem)
  elseif ls.type(found) ~= "surface" and not (type(found) == "table" and found[1]) then
    failure.raise(
      "%s: %s must return a surface or a list, got %s",
      flag,
      path,
      values.describe(found)
    )
  end
  return found
end

---@param text string
---@param flag string
---@return number|leadshot.Surface
local function surface(text, flag)
  local parts, arguments = typed.split(text, ":"), {}
  local kind = name(table.remove(parts, 1))
  local readers = PARTS[kind]
  if text:lower():find("%.lua$") then
    return surface_in_file(text, flag)
  elseif typed.to_number(text) then
    return typed.number(text, flag)
  elseif
    not readers
    or readers[1] and (#parts > #readers or #parts < #readers - (readers.optional or 0))
  then
    typed.reject(flag, SURFACE_FORMS, text)
  end
  for index, part in ipairs(parts) do
    arguments[index] = (readers[index] or typed.vector)(part, flag)
  end
  local made, result =
    pcall(failure.blame_user, ls.surface[kind], unpack(readers[1] and arguments or { arguments }))
  if not made then
    failure.raise("%s %s: %s", flag, text, failure.message(result))
  end
  return result
end

---@param text string
---@param flag string
---@return number|number[]|leadshot.Surface
local function hitbox(text, flag)
  local is_surface = text:find(":") or text:lower():find("%.lua$")
  return (is_surface and surface or number_or_vector)(text, flag)
end

---@param text string
---@param flag string
---@return number|leadshot.DragCurve
local function drag(text, flag)
  local parts = typed.split(text, ":")
  local standard = name(parts[1]):match("^g[17]$")
  if standard and #parts ~= 2 then
    typed.reject(flag, "a bullet and its ballistic coefficient, such as g7:0.223", text)
  elseif standard then
    return failure.blame_user(ls.drag[standard], typed.number(parts[2], flag))
  elseif #parts == 1 then
    return typed.number(text, flag)
  end
  local points = {}
  for index, part in ipairs(parts) do
    points[index] = typed.vector(part, flag)
  end
  return failure.blame_user(ls.drag.curve, points)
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
  DRAG = { read = drag, shown = "<n>" },
  ANGLE = { read = elevation, shown = "<angle>" },
  VECTOR = { read = typed.vector, shown = "<x,y[,z]>" },
  SPIN = { read = number_or_vector, shown = "<n|x,y,z>" },
  CHOICE = { read = name },
  ENGINE = { read = engine, shown = "<name>" },
  SURFACE = { read = surface, shown = "<surface>", forms = SURFACE_FORMS, repeats = true },
  HITBOX = { read = hitbox, shown = "<size>" },
  FLAG = {},
  OTHER = { read = anything, shown = "<value>" },
}

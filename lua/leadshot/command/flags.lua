-- The flags of `leadshot aim`, and the tables for the library that they fill.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local ls = require(root)
local typed = require(root .. ".command.typed")

local flags = {}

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
  if math.abs(angle) > math.pi / 2 and math.abs(angle) <= 90 and tonumber(text) then
    failure.raise("%s: %s radians is past the vertical; did you mean %sdeg?", flag, text, text)
  end
  return angle
end

---@param text string
---@return string|table
local function engine(text)
  if not text:find(",") then
    return typed.trim(text)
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
  local kind = parts[1]
  if #parts == 1 and not SECOND_PART[kind] then
    return typed.number(text, flag)
  elseif #parts ~= 3 or not SECOND_PART[kind] then
    local forms = "a ground height, box:MIN:MAX, sphere:CENTRE:RADIUS or plane:POINT:NORMAL"
    failure.raise('%s: expected %s, got "%s"', flag, forms, text)
  end
  local first, second = typed.vector(parts[2], flag), SECOND_PART[kind](parts[3], flag)
  local made, result = pcall(failure.blame_user, ls.surface[kind], first, second)
  if not made then
    failure.raise("%s %s: %s", flag, text, failure.message(result))
  end
  return result
end

local NUMBER = { read = typed.number, shown = "<n>" }
local ANGLE = { read = elevation, shown = "<angle>" }
local VECTOR = { read = typed.vector, shown = "<x,y[,z]>" }
local SPIN = { read = number_or_vector, shown = "<n|x,y,z>" }
local ARC = { read = typed.trim, shown = "<low|high|any>" }
local ENGINE = { read = engine, shown = "<name>" }
local SURFACES = { read = surface, shown = "<surface>", repeats = true }
local SWITCH = {}

-- Each row is a flag, its kind of value, its help, its key if that differs, and any `alias`.
---@type table[]
local GROUPS = {
  {
    name = "from",
    title = "The shooter",
    { "from", VECTOR, "Its position; by default the origin.", "position" },
    { "from_velocity", VECTOR, "Its velocity.", "velocity" },
    {
      "from_acceleration",
      VECTOR,
      "Its acceleration, which counts during --delay.",
      "acceleration",
    },
  },
  {
    name = "target",
    title = "The target",
    { "target", VECTOR, "Its position.", "position" },
    { "target_velocity", VECTOR, "Its velocity.", "velocity", alias = " --velocity" },
    { "target_acceleration", VECTOR, "Its acceleration.", "acceleration" },
    { "target_rate", SPIN, "Its steady turn, in radians a second; a vector in 3D.", "rate" },
  },
  {
    name = "projectile",
    title = "The projectile",
    { "speed", NUMBER, "Muzzle speed, or its limit when the speed is free; inf is a beam." },
    { "gravity", VECTOR, "Constant acceleration; up is against it." },
    { "acceleration", VECTOR, "A further constant acceleration." },
    { "damping", NUMBER, "Linear damping, as physics engines have it." },
    { "quadratic_drag", NUMBER, "Air drag: deceleration divided by airspeed squared." },
    { "wind", VECTOR, "The air's velocity." },
    { "magnus", SPIN, "Curve from spin; a vector in 3D." },
    { "inherit", NUMBER, "Share of the shooter's velocity added at launch; 1 by default." },
    { "lifetime", NUMBER, "Longest flight searched; 600 by default." },
    {
      "engine",
      ENGINE,
      "exact (the default), love, box2d3, godot, jolt, physx, bullet, velocity_first, "
        .. "position_first, or a rule such as move,damp,accelerate:exp.",
    },
    { "step", NUMBER, "The engine's time step, such as 1/60." },
    { "max_speed", NUMBER, "The engine's speed cap." },
  },
  {
    name = "options",
    title = "The shot",
    { "arc", ARC, "Only hits of this kind." },
    { "delay", NUMBER, "Launch this much later." },
    { "time", NUMBER, "Free speed: this flight time." },
    { "elevation", ANGLE, "Free speed: this angle above the horizontal, as 0.5 or 45deg." },
    { "apex", NUMBER, "Free speed: top out this far above the shooter." },
    { "ground_speed", NUMBER, "Free speed: this horizontal speed." },
    { "least_speed", SWITCH, "Free speed: the slowest shot that hits." },
    { "vary_speed", SWITCH, "Free speed: the earliest hit at any speed up to --speed." },
    {
      "avoid",
      SURFACES,
      "A ground height, box:MIN:MAX, sphere:CENTRE:RADIUS or plane:POINT:NORMAL to stay clear "
        .. "of. Can be repeated.",
    },
    { "clearance", NUMBER, "By how much to clear --avoid." },
    { "best_effort", SWITCH, "When nothing hits, show the shot that misses least." },
    { "resolution", NUMBER, "Longest time between samples of a curving target." },
  },
}

---@param name string
---@return string
local function flag_of(name)
  return "--" .. name:gsub("_", "-")
end

---@param command table argparse's
function flags.declare(command)
  local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
  for _, group in ipairs(GROUPS) do
    local members = {}
    for index, row in ipairs(group) do
      local flag, kind, help = flag_of(row[1]), row[2], row[3]
      local member = kind == SWITCH and command:flag(flag, help)
        or command:option(flag .. (row.alias or ""), help):argname(kind.shown):overwrite(false)
      if kind.repeats then
        member:count("*")
      elseif flag == "--target" then
        member:count(1)
      end
      members[index] = member
    end
    command:group(group.title, unpack(members))
  end
end

---@param parsed table argparse's results
---@return table<string, table> tables from, target, projectile and options
---@return string[] captions each flag as it was typed
function flags.read(parsed)
  local tables, captions, first_vector = {}, {}, nil

  local function read(kind, text, flag)
    captions[#captions + 1] = flag .. " " .. text
    local value = kind.read(text, flag)
    if type(value) == "table" and value[1] then
      first_vector = first_vector or { flag = flag, dimensions = #value }
      if #value ~= first_vector.dimensions then
        local message = "%s is %dD, but %s is %dD"
        failure.raise(message, flag, #value, first_vector.flag, first_vector.dimensions)
      end
    end
    return value
  end

  for _, group in ipairs(GROUPS) do
    local keys = {}
    for _, row in ipairs(group) do
      local given, kind, flag, key = parsed[row[1]], row[2], flag_of(row[1]), row[4] or row[1]
      if kind.repeats then
        for index, text in ipairs(given) do
          keys[key] = keys[key] or {}
          keys[key][index] = read(kind, text, flag)
        end
      elseif given == true then
        keys[key], captions[#captions + 1] = true, flag
      elseif given then
        keys[key] = read(kind, given, flag)
      end
    end
    tables[group.name] = keys
  end
  return tables, captions
end

return flags

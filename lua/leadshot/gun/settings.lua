-- A gun's settings: their defaults and their checks.
local root = (...):match("^(.*)%.gun%.")
local Registry = require(root .. ".hooks.registry")
local copies = require(root .. ".gun.copies")
local misuse = require(root .. ".base.misuse")
local next = require(root .. ".base.tables").next
local solver = require(root .. ".gun.solver")

---@alias leadshot.Priority "soonest"|"nearest"|{ most: string }|{ least: string }

---@class leadshot.GunKeys
---@field projectile leadshot.Projectile
---@field turret leadshot.Turret
---@field cooldown number? seconds between shots, above zero; 0.1 by default
---@field spread number? the half-angle of the cone that shots scatter in, up to pi
---@field seed number? equal seeds scatter alike; 1 by default
---@field stickiness number? the share of its score by which a rival must beat the target; 0.1
---@field ready_in number? seconds until the next shot may leave
---@field time number? the gun's clock, to which each update adds its dt as it ends
---@field aim table? options of turret:aim, other than `delay` and `into`
---@field hooks leadshot.Hooks?
---@field tolerance number|false|nil it also fires with the barrel within this angle of a shot
---@field track boolean|leadshot.TrackerKeys|nil it aims by a tracker of each target's positions
---@field range number|false|nil it looks only at targets within this distance of its base
---@field priority leadshot.Priority|false|nil the order in which it tries targets
---@field pellets integer|false|nil shots each time that it fires

-- stylua: ignore
local NAMES = {
  "projectile", "turret", "cooldown", "spread", "seed", "aim", "hooks", "stickiness", "ready_in",
  "time", "tolerance", "track", "range", "priority", "pellets",
}
local DEFAULTS =
  { cooldown = 0.1, spread = 0, seed = 1, aim = {}, stickiness = 0.1, ready_in = 0, time = 0 }
local READ_ONLY = { seed = true, hooks = true, target = true, update = true }

-- These are settings only if the definition gave them, if only as false. Otherwise the name is free
-- for the game's own field.
local OPTIONAL = { tolerance = true, track = true, range = true, priority = true, pellets = true }

-- The solver checks these against each other.
local SOLVED_WITH = { turret = true, projectile = true, aim = true }

-- Keys that are often given to a gun, and where they belong.
local MISPLACED = {
  { "hitbox", "aim = { hitbox = ... }" },
  { "avoid", "aim = { avoid = ... }" },
  { "arc", "aim = { arc = ... }" },
  { "speed", "ls.projectile" },
  { "homing", "ls.pool" },
}

local MOST_PELLETS = 1000

---@type table<string, [number, number, string]>
local RANGES = {
  cooldown = { 2 ^ -1022, math.huge, "a finite number above zero" },
  spread = { 0, math.pi, "an angle from 0 to pi" },
  seed = { -math.huge, math.huge, "a finite number" },
  stickiness = { 0, 1, "a number from 0 to 1" },
  ready_in = { 0, math.huge, "a finite number, not negative" },
  time = { -math.huge, math.huge, "a finite number" },
  tolerance = { 0, math.pi, "an angle from 0 to pi" },
  range = { 0, math.huge, "a number, not negative" },
  pellets = { 1, MOST_PELLETS, "a whole number from 1 to " .. MOST_PELLETS },
}

---@param name string
---@param value any
---@return string? fault
local function check_number(name, value)
  local range = RANGES[name]
  local is_number = misuse.is_finite(value) or name == "range" and value == math.huge
  local sound = is_number and value >= range[1] and value <= range[2]
  if not sound or name == "pellets" and value % 1 ~= 0 then
    return misuse.wrong(name, range[3], value)
  end
end

---@param value any
---@return string? fault
local function check_priority(value)
  if type(value) == "table" then
    local key, field = next(value)
    if (key == "most" or key == "least") and next(value, key) == nil then
      return type(field) ~= "string" and misuse.wrong("priority." .. key, "a field's name", field)
        or nil
    end
  elseif value == "soonest" or value == "nearest" then
    return nil
  end
  local wanted = '"soonest", "nearest", { most = "field" } or { least = "field" }'
  return misuse.wrong("priority", wanted, value)
end

---A field's values have no natural zero, so a share of one is no margin to keep by default.
---@param priority any
---@return number
local function default_stickiness(priority)
  return type(priority) == "table" and 0 or DEFAULTS.stickiness
end

---@param name string
---@param value any is sound
---@return any value that shares no table of keys with the game
local function own_copy(name, value)
  local has_keys = (name == "aim" or OPTIONAL[name]) and type(value) == "table"
  return has_keys and copies.options(value) or value
end

---Has the solver check that the three suit each other, with nothing to aim at.
---@param settings table
---@return string? fault
local function check_together(settings)
  local ok, raised = pcall(solver.soonest, settings, {}, 0)
  if not ok then
    return "with this projectile and aim: " .. (solver.complaint(raised) or tostring(raised))
  end
end

---@param given table
---@return string? fault
local function check_names(given)
  for _, entry in ipairs(MISPLACED) do
    if rawget(given, entry[1]) ~= nil then
      return ('unknown key "%s"; it goes in %s'):format(entry[1], entry[2])
    end
  end
  return misuse.unknown_key(given, NAMES)
end

---@param ls table
return function(ls)
  ---@class (private) leadshot.GunChecks
  local checks = {}

  ---@param value any
  ---@return string? fault
  local function check_track(value)
    if type(value) ~= "table" then
      return value ~= true and misuse.wrong("track", "true, or a tracker's keys", value) or nil
    end
    local ok, raised = pcall(ls.tracker, value)
    return not ok and "track: " .. tostring(raised):gsub("^.-ls%.tracker: ", "") or nil
  end

  ---@param name string
  ---@param value any
  ---@return string? fault
  function checks.check(name, value)
    if OPTIONAL[name] and not value then
      return nil
    elseif RANGES[name] then
      return check_number(name, value)
    elseif name == "aim" then
      return solver.check_options(name, value)
    elseif name == "track" then
      return check_track(value)
    elseif name == "priority" then
      return check_priority(value)
    elseif name == "hooks" then
      local sound = value == nil or Registry.of(value)
      return not sound and misuse.wrong(name, "from ls.hooks", value) or nil
    end
    return ls.type(value) ~= name and misuse.wrong(name, "from ls." .. name, value) or nil
  end

  ---@param given any
  ---@return table settings, string? fault
  function checks.read(given)
    local settings = {}
    if type(given) ~= "table" then
      return settings, misuse.wrong("the argument", "a table of keys", given)
    end
    local fault = check_names(given)
    for _, name in ipairs(NAMES) do
      local value = given[name]
      if value == nil then
        value = name == "stickiness" and default_stickiness(given.priority) or DEFAULTS[name]
      end
      fault = fault or checks.check(name, value)
      settings[name] = own_copy(name, value)
    end
    return settings, fault or check_together(settings)
  end

  ---@param settings table
  ---@param name any
  ---@return boolean
  function checks.is_reserved(settings, name)
    return READ_ONLY[name] or rawget(settings, name) ~= nil
  end

  ---Changes one setting, unless the new value is at fault.
  ---@param settings table
  ---@param name string
  ---@param value any
  ---@return string? fault
  function checks.change(settings, name, value)
    if READ_ONLY[name] then
      return name .. " cannot be set"
    elseif value == nil and (name == "aim" or OPTIONAL[name]) then
      value = DEFAULTS[name] or false
    end
    local old, fault = settings[name], checks.check(name, value)
    if fault then
      return fault
    elseif name == "turret" and value.dimension ~= old.dimension then
      return ("turret must be %dD, like the one that it replaces"):format(old.dimension)
    end

    settings[name] = own_copy(name, value)
    fault = SOLVED_WITH[name] and check_together(settings) or nil
    if fault then
      settings[name] = old
    elseif name == "priority" and settings.stickiness == default_stickiness(old) then
      settings.stickiness = default_stickiness(value)
    end
    return fault
  end

  return checks
end

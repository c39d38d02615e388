-- A gun's settings: their defaults and their checks.
local root = (...):match("^(.*)%.gun%.")
local Registry = require(root .. ".hooks.registry")
local event_rules = require(root .. ".gun.event_rules")
local misuse = require(root .. ".base.misuse")
local solver = require(root .. ".gun.solver")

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

local NAMES = {
  "projectile",
  "turret",
  "cooldown",
  "spread",
  "seed",
  "aim",
  "hooks",
  "stickiness",
  "ready_in",
  "time",
}
local DEFAULTS =
  { cooldown = 0.1, spread = 0, seed = 1, aim = {}, stickiness = 0.1, ready_in = 0, time = 0 }
local READ_ONLY = { turret = true, seed = true, hooks = true, target = true, update = true }

---@type table<string, [number, number, string]>
local RANGES = {
  cooldown = { 2 ^ -1022, math.huge, "a finite number above zero" },
  spread = { 0, math.pi, "an angle from 0 to pi" },
  seed = { -math.huge, math.huge, "a finite number" },
  stickiness = { 0, 1, "a number from 0 to 1" },
  ready_in = { 0, math.huge, "a finite number, not negative" },
  time = { -math.huge, math.huge, "a finite number" },
}

---@param ls table
return function(ls)
  local checks = {}

  ---@param name string
  ---@param value any
  ---@return string? fault
  local function check_one(name, value)
    local range = RANGES[name]
    if range then
      local sound = misuse.is_finite(value) and value >= range[1] and value <= range[2]
      return not sound and misuse.wrong(name, range[3], value) or nil
    elseif name == "aim" then
      return solver.check_options(name, value)
    elseif name == "hooks" then
      local sound = value == nil or Registry.of(value)
      return not sound and misuse.wrong(name, "from ls.hooks", value) or nil
    end
    return ls.type(value) ~= name and misuse.wrong(name, "from ls." .. name, value) or nil
  end

  ---Has the solver check that the three suit each other, with nothing to aim at.
  ---@param turret leadshot.Turret
  ---@param projectile leadshot.Projectile
  ---@param aim table
  ---@return string? fault
  local function check_together(turret, projectile, aim)
    local ok, raised = pcall(solver.soonest, turret, projectile, {}, aim)
    if not ok then
      return "with this projectile and aim: " .. (solver.complaint(raised) or tostring(raised))
    end
  end

  ---@param given any
  ---@return table settings, string? fault
  function checks.read(given)
    local settings = {}
    if type(given) ~= "table" then
      return settings, misuse.wrong("the argument", "a table of keys", given)
    end
    local fault = misuse.unknown_key(given, NAMES)
    for _, name in ipairs(NAMES) do
      settings[name] = given[name]
      if settings[name] == nil then
        settings[name] = DEFAULTS[name]
      end
      fault = fault or check_one(name, settings[name])
    end
    if fault then
      return settings, fault
    end
    settings.aim = event_rules.copy_options(settings.aim)
    return settings, check_together(settings.turret, settings.projectile, settings.aim)
  end

  ---@param name any
  ---@return boolean
  function checks.is_reserved(name)
    return READ_ONLY[name] or DEFAULTS[name] ~= nil or name == "projectile"
  end

  ---Changes one setting, unless the new value is at fault.
  ---@param settings table
  ---@param name string
  ---@param value any
  ---@return string? fault
  function checks.change(settings, name, value)
    if READ_ONLY[name] then
      return name .. " cannot be set"
    elseif name == "aim" and value == nil then
      value = DEFAULTS.aim
    end
    local fault = check_one(name, value)
    if not fault and name == "aim" then
      value = event_rules.copy_options(value)
      fault = check_together(settings.turret, settings.projectile, value)
    elseif not fault and name == "projectile" then
      fault = check_together(settings.turret, value, settings.aim)
    end
    if not fault then
      settings[name] = value
    end
    return fault
  end

  return checks
end

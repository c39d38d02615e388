-- ls.gun: a turret that picks a target, turns and fires by itself.
local root = (...):match("^(.*)%.gun$")
local Picker = require(root .. ".gun.picker")
local Registry = require(root .. ".hooks.registry")
local event_rules = require(root .. ".gun.event_rules")
local frame = require(root .. ".gun.frame")
local misuse = require(root .. ".base.misuse")
local new_checks = require(root .. ".gun.settings")
local new_random = require(root .. ".base.random")
local solver = require(root .. ".gun.solver")

local coroutine = package.loaded.coroutine -- A host may leave it out.

---@class leadshot.GunShot : leadshot.Shot
---@field projectile leadshot.Projectile
---@field target any
---@field index integer of the target in the list

-- The key of a gun's state in its metatable, where a mod cannot reach it.
local STATE = {}

-- Shots at this speed hit before anything can move, so their flight times rank targets by distance.
local SIGHT_SPEED = 1e20

---@param gun any
---@return leadshot.GunState?
local function state_of(gun)
  local metatable = getmetatable(gun)
  return type(metatable) == "table" and rawget(metatable, STATE) or nil
end

---One target, or a set of them, has a length of 0 and would pass for an empty list.
---@param targets any
---@return boolean
local function is_list(targets)
  if type(targets) ~= "table" or type(#targets) ~= "number" then
    return false
  elseif #targets > 0 then
    return true
  end
  local key = next(targets)
  return (key == nil or type(key) == "string")
    and not (targets.x or targets.position or targets.motion)
end

---A coroutine that was stopped in the middle of an update must not jam the gun.
---@param state leadshot.GunState
---@return boolean
local function is_busy(state)
  local busy = state.busy
  if type(busy) == "boolean" then
    return busy
  end
  local status = coroutine.status(busy)
  return status == "running" or status == "normal"
end

---@param ls table
return function(ls)
  local checks, shot_rules = new_checks(ls), event_rules.shot(ls)

  ---The settings can be read back, and all but `turret`, `seed` and `hooks` can be set.
  ---Any other field is the game's own.
  ---@class leadshot.Gun : leadshot.GunKeys
  ---@field target any the entry of the list that the gun is on, or nil
  ---@field [string] any
  local Gun = {}
  local inherits_methods = { __index = Gun }

  ---@param state leadshot.GunState
  ---@param dt any
  ---@param targets any
  ---@return string? fault
  local function check_update(state, dt, targets)
    if not (misuse.is_finite(dt) and dt >= 0) then
      return misuse.wrong("dt", "a finite number, not negative", dt)
    elseif dt > frame.MOST_SHOTS * state.settings.cooldown then
      local fault =
        "a dt of %s with a cooldown of %s is more than the %d shots that one update fires"
      return fault:format(misuse.show(dt), misuse.show(state.settings.cooldown), frame.MOST_SHOTS)
    elseif not (ls.type(targets) == "bodies" or is_list(targets)) then
      return misuse.wrong("targets", "a list of targets, or from ls.bodies", targets)
    elseif is_busy(state) then
      return "this gun is already being updated"
    end
  end

  ---Advances the gun by one frame, from the world as it is at the frame's start.
  ---@param dt number
  ---@param targets any[]|leadshot.Bodies
  ---@return leadshot.GunShot[] shots in order, each with 0 <= delay < dt
  function Gun:update(dt, targets)
    local state = state_of(self)
    if not state then
      error("gun:update: " .. misuse.wrong("self", "from ls.gun (call it with a colon)", self), 2)
    end
    misuse.raise("gun:update", check_update(state, dt, targets))

    state.busy, state.picker.solving = coroutine and coroutine.running() or true, nil
    local ok, result = pcall(frame.run, state, dt, targets)
    state.busy = false
    if not ok then
      local complaint, index = solver.complaint(result), state.picker.solving
      local subject = index and ("targets[%d]: "):format(index) or ""
      misuse.raise("gun:update", complaint and subject .. complaint)
      error(result, 0)
    end
    return result
  end

  ---A setting is checked as it is set, so that a mod's bad value is an error at the mod's line.
  local function set_field(gun, name, value)
    if checks.is_reserved(name) then
      misuse.raise("gun", checks.change(state_of(gun).settings, name, value))
    else
      rawset(gun, name, value)
    end
  end

  ---@param given leadshot.GunKeys
  ---@return leadshot.Gun
  return function(given)
    local settings, fault = checks.read(given)
    misuse.raise("gun", fault)

    local gun, moment = {}, { clock = 0, due = 0, stop = 0 }
    local sight = ls.projectile { speed = SIGHT_SPEED }
    local registry = Registry.of(settings.hooks or ls.hooks())
    local state = {
      settings = setmetatable(settings, inherits_methods),
      registry = registry,
      picker = Picker.new(gun, settings, registry, moment, sight),
      moment = moment,
      random = new_random(settings.seed),
      shot_rules = shot_rules,
      busy = false,
    }
    return setmetatable(gun, { __index = settings, __newindex = set_field, [STATE] = state })
  end
end

-- ls.gun: a turret that picks a target, turns and fires by itself.
local root = (...):match("^(.*)%.gun$")
local Picker = require(root .. ".gun.picker")
local Registry = require(root .. ".hooks.registry")
local Surveyor = require(root .. ".gun.surveyor")
local Watcher = require(root .. ".gun.watcher")
local copies = require(root .. ".gun.copies")
local damage = require(root .. ".base.damage")
local event_rules = require(root .. ".gun.event_rules")
local frame = require(root .. ".gun.frame")
local misuse = require(root .. ".base.misuse")
local new_checks = require(root .. ".gun.settings")
local new_random = require(root .. ".base.random")
local next = require(root .. ".base.tables").next
local saved_state = require(root .. ".gun.saved_state")
local solver = require(root .. ".gun.solver")

local coroutine = package.loaded.coroutine -- A host may leave it out.

---@class leadshot.GunShot : leadshot.Shot
---@field projectile leadshot.Projectile
---@field target any
---@field index integer of the target in the list
---@field pellet integer? from 1, if the gun has `pellets`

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

---@param targets any is not a list
---@return string fault
local function list_fault(targets)
  local fault = misuse.wrong("targets", "a list of targets, or from ls.bodies", targets)
  if type(targets) ~= "table" then
    return fault
  elseif targets.x or targets.position or targets.motion then
    return fault .. " that is one target; put it in a list of its own"
  end
  return fault .. " with nothing at [1]"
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

  ---The settings can be read back, and all but `seed` and `hooks` can be set.
  ---Any other field is the game's own.
  ---@class leadshot.Gun : leadshot.GunKeys
  ---@field target any the entry of the list that the gun is on, or nil
  ---@field [string] any
  local Gun = {}
  local inherits_methods = { __index = Gun }
  local saver = { kind = "gun" }
  local set_field

  ---Makes a table into a gun. Its state is kept in the metatable, where a mod cannot reach it, and
  ---behind a function, where a deep copy cannot.
  ---@param gun table
  ---@param settings table
  ---@return leadshot.GunState
  local function arm(gun, settings)
    local surveyor = Surveyor.new(settings)
    local state = {
      gun = gun,
      settings = setmetatable(settings, inherits_methods),
      setters = {},
      registry = Registry.of(settings.hooks or ls.hooks()),
      surveyor = surveyor,
      watcher = Watcher.new(settings, surveyor, ls.tracker),
      moment = { clock = 0, due = 0, stop = 0 },
      shot_rules = shot_rules,
      busy = false,
    }
    state.random, state.random_state = new_random(settings.seed)
    state.picker = Picker.new(state)
    local metatable = { __index = settings, __newindex = set_field, leadshot_saver = saver }
    function metatable.leadshot_state()
      return state
    end
    setmetatable(gun, metatable)
    return state
  end

  ---A copy of a gun has the first one's metatable. When it is used, it gets a state of its own.
  ---@param copy table
  ---@param first leadshot.GunState
  ---@return leadshot.GunState
  local function split_off(copy, first)
    local state, targets = arm(copy, copies.options(first.settings)), {}
    state.settings.aim = copies.options(first.settings.aim)
    local saved = saved_state.save(first, function(target)
      targets[#targets + 1] = target
      return #targets
    end)
    saved_state.prepare(state, saved, function(place)
      return targets[place]
    end, checks)()
    return state
  end

  ---@param gun any
  ---@return leadshot.GunState? state, string? fault
  local function state_of(gun)
    local metatable = getmetatable(gun)
    local find_state = type(metatable) == "table" and rawget(metatable, "leadshot_state")
    if not find_state then
      return nil, misuse.wrong("self", "from ls.gun (call it with a colon)", gun)
    end
    local state = find_state()
    return rawequal(state.gun, gun) and state or split_off(gun, state)
  end

  ---@param state leadshot.GunState
  ---@param dt any
  ---@param targets any
  ---@return string? fault
  local function check_update(state, dt, targets)
    if not (misuse.is_finite(dt) and dt >= 0) then
      return misuse.wrong("dt", "a finite number, not negative", dt)
    elseif dt * (state.settings.pellets or 1) > frame.MOST_SHOTS * state.settings.cooldown then
      local fault =
        "a dt of %s with a cooldown of %s is more than the %d shots that one update fires"
      return fault:format(misuse.show(dt), misuse.show(state.settings.cooldown), frame.MOST_SHOTS)
    elseif not (ls.type(targets) == "bodies" or is_list(targets)) then
      return list_fault(targets)
    elseif is_busy(state) then
      return "this gun is already being updated"
    end
  end

  ---Advances the gun by one frame, from the world as it is at the frame's start.
  ---@param dt number
  ---@param targets any[]|leadshot.Bodies
  ---@return leadshot.GunShot[] shots in order, each with 0 <= delay < dt
  function Gun:update(dt, targets)
    local state, fault = state_of(self)
    misuse.raise("gun:update", fault or state and check_update(state, dt, targets))
    ---@cast state -nil

    local ranking = state.picker.ranking
    state.busy, ranking.solving = coroutine and coroutine.running() or true, nil
    local ok, result = pcall(frame.run, state, dt, targets)
    state.busy = false
    if not ok then
      local complaint, index = solver.complaint(result), ranking.solving
      local subject = index and ("targets[%d]: "):format(index) or ""
      misuse.raise("gun:update", complaint and subject .. complaint)
      error(result, 0)
    end
    return result
  end

  ---Why a gun that has a target was not firing as the last update ended.
  ---@return leadshot.HoldReason? reason nil if it had no target
  ---@return string? id of the handler, if it is "held"
  function Gun:hold_reason()
    local state, fault = state_of(self)
    misuse.raise("gun:hold_reason", fault)
    ---@cast state -nil
    return state.hold_reason, state.hold_reason and state.holder
  end

  ---The tracker that a gun with `track` has on a target, to draw or to ask its `error`.
  ---@param target any
  ---@return leadshot.Tracker? tracker nil if the target was not watched in the last update
  function Gun:tracker_of(target)
    local state, fault = state_of(self)
    misuse.raise("gun:tracker_of", fault)
    ---@cast state -nil
    local track = state.watcher:track_of(target)
    return track and track.tracker
  end

  ---A setting is checked as it is set, so that a mod's bad value is an error at the mod's line.
  function set_field(gun, name, value)
    local state = state_of(gun) --[[@as leadshot.GunState]]
    if not checks.is_reserved(state.settings, name) then
      rawset(gun, name, value)
      return
    end
    misuse.raise("gun", checks.change(state.settings, name, value))
    state.setters[name] = state.registry.running
    if name == "track" then
      state.watcher:set_tracks {}
    end
  end

  ---@param gun leadshot.Gun
  ---@return leadshot.GunState
  local function idle_state(gun)
    local state = state_of(gun) --[[@as leadshot.GunState]]
    damage.fail(is_busy(state) and "this gun is in the middle of an update" or nil)
    return state
  end

  function saver.save(gun, place_of)
    return saved_state.save(idle_state(gun), place_of)
  end

  function saver.prepare(gun, saved, target_at)
    return saved_state.prepare(idle_state(gun), saved, target_at, checks)
  end

  ---@param given leadshot.GunKeys
  ---@return leadshot.Gun
  return function(given)
    local settings, fault = checks.read(given)
    misuse.raise("gun", fault)
    return arm({}, settings).gun
  end
end

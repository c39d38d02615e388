-- One frame of a gun: turning, firing, and keeping time.
local root = (...):match("^(.*)%.gun%.")
local event_rules = require(root .. ".gun.event_rules")
local firing = require(root .. ".gun.firing")

-- These loops seldom go round twice, and traces stitched through them can allocate on every call.
if package.loaded.jit then
  package.loaded.jit.off(true, true)
  package.loaded.jit.off(firing.fire)
end

local frame = {}

frame.MOST_SHOTS = 10000

-- A handler that lets a gun fire this many times with no time between is at fault.
local MOST_AT_ONCE = 1000

-- A shot that is due within this share of the frame from its end belongs to the next frame.
-- Otherwise rounding would decide, and differently at each frame rate.
local EDGE = 1e-9

-- A long frame in which the target changes is run in parts, or the barrel would set off up to a
-- frame early or late. Cutting up every long frame would make a slow game slower still.
local PARTS_A_COOLDOWN, MOST_PARTS = 4, 8

---@alias leadshot.HoldReason "cooling"|"turning"|"waiting"|"held"

---@class (private) leadshot.GunState
---@field gun leadshot.Gun
---@field settings table
---@field setters table<string, leadshot.Handler?> by setting: the handler that set it, if one did
---@field registry leadshot.Registry
---@field picker leadshot.Picker
---@field surveyor leadshot.Surveyor
---@field watcher leadshot.Watcher
---@field moment leadshot.Moment
---@field random fun(): number
---@field random_state [number, number]
---@field shot_rules leadshot.Rules
---@field hold_reason leadshot.HoldReason?
---@field holder string? the id of the handler that has held fire in this update
---@field busy thread|boolean the coroutine that is updating the gun
---@field shots table[] of this update, like all below
---@field is_done boolean no more may leave
---@field cooldown number as it began
---@field instant number less time than any cooldown that the frame allows
---@field at_once integer firings in a row that have been an instant apart

---@param state leadshot.GunState
---@param handler leadshot.Handler?
---@param fault string
local function blame(state, handler, fault)
  if handler then
    state.registry:report(handler.id, handler.event, handler.position .. fault)
  end
end

---After a firing: reports a handler that keeps the gun from cooling, and overrules it.
---@param state leadshot.GunState
local function check_cooling(state)
  local settings, clock = state.settings, state.moment.clock
  state.at_once = settings.ready_in - clock < state.instant and state.at_once + 1 or 0
  if state.at_once >= MOST_AT_ONCE or state.at_once > 1 and #state.shots >= frame.MOST_SHOTS then
    local key = settings.cooldown < state.instant and "cooldown" or "ready_in"
    local fault = "keeps the gun from cooling: by its gun.%s, it fired %d times at one instant"
    settings.cooldown = key == "cooldown" and state.cooldown or settings.cooldown
    settings.ready_in, state.is_done = clock + settings.cooldown, true
    blame(state, state.setters[key], fault:format(key, state.at_once))
  end
end

---A mod can put its functions into the gun's own settings, where no request is there to be judged.
---@param state leadshot.GunState
local function blame_for_running_out(state)
  local settings, setters = state.settings, state.setters
  local key = settings.projectile.force and setters.projectile and "projectile"
    or (settings.aim.avoid or settings.aim.bank) and "aim"
  if setters[key] and setters[key].shelter then
    blame(state, setters[key], ("set a gun.%s that %s"):format(key, event_rules.RAN_OUT))
  end
end

---Runs the gun from the moment's clock up to `stop`.
---@param state leadshot.GunState
---@param targets any
---@param stop number
local function advance(state, targets, stop)
  local settings, moment, picker = state.settings, state.moment, state.picker
  local last_launch = stop * (1 - EDGE)
  local yaw, pitch
  moment.stop = stop

  repeat
    local is_ready = not state.is_done and settings.ready_in < last_launch
    local count = #state.shots
    if picker:pick(targets, is_ready and math.max(settings.ready_in, moment.clock) or stop) then
      yaw, pitch = picker.plan.yaw, picker.plan.pitch
      local holder = picker.holder
      if not holder and picker.plan.shot then
        holder = firing.fire(state)
        check_cooling(state)
      end
      state.holder = state.holder or holder
      state.is_done = state.is_done or holder ~= nil or #state.shots >= frame.MOST_SHOTS
    end
  until #state.shots == count or state.is_done or settings.ready_in >= last_launch

  if yaw then
    settings.turret:turn(stop - moment.clock, yaw, pitch)
  end
  moment.clock = stop
end

---Whether the gun cannot fire in this frame, and has nothing to do but follow a target.
---@param state leadshot.GunState
---@param dt number
---@return boolean
local function may_coast(state, dt)
  local settings, registry = state.settings, state.registry
  if settings.ready_in < dt or settings.track or settings.aim.best_effort then
    return false
  end
  return not settings.hooks
    or not (registry:has("target") or registry:has("request") or registry:has("no_shot"))
end

---@param state leadshot.GunState
---@param dt number
---@return leadshot.HoldReason?
local function hold_reason(state, dt)
  if not state.picker.index then
    return nil
  elseif state.holder then
    return "held"
  elseif state.is_done or state.settings.ready_in >= dt * (1 - EDGE) then
    return "cooling"
  end
  return state.picker.plan.is_early and "waiting" or "turning"
end

---While it runs, the gun's `ready_in` counts from the start of the frame.
---@param state leadshot.GunState
---@param dt number
---@param targets any
---@return table[] shots
function frame.run(state, dt, targets)
  local settings, picker, watcher = state.settings, state.picker, state.watcher
  state.shots, state.is_done, state.holder, state.at_once = {}, false, nil, 0
  state.cooldown, state.instant = settings.cooldown, dt / frame.MOST_SHOTS / 2
  state.moment.clock, picker.has_refused, picker.ranking.ran_out = 0, false, false
  if settings.hooks and state.registry:has("update") then
    state.registry:emit("update", event_rules.update, state.gun, dt)
  end
  if settings.track then
    watcher:watch(targets, dt)
  end

  local parts = PARTS_A_COOLDOWN * dt / settings.cooldown
  if parts > 1 and picker:will_change(targets, dt) then
    parts = math.min(math.ceil(parts), MOST_PARTS)
    for part = 1, parts do
      advance(state, targets, part < parts and dt * part / parts or dt)
    end
  elseif not (may_coast(state, dt) and picker:coast(targets, dt)) then
    advance(state, targets, dt)
  end
  if picker.ranking.ran_out then
    blame_for_running_out(state)
  end

  state.hold_reason = hold_reason(state, dt)
  settings.ready_in, settings.time = math.max(settings.ready_in - dt, 0), settings.time + dt
  watcher.time = watcher.time + dt
  return state.shots
end

return frame

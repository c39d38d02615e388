-- One frame of a gun: turning, firing, and keeping time.
local root = (...):match("^(.*)%.gun%.")
local apply_spread = require(root .. ".gun.spread")
local event_rules = require(root .. ".gun.event_rules")

-- These loops seldom go round twice, and traces stitched through them can allocate on every call.
if package.loaded.jit then
  package.loaded.jit.off(true, true)
end

local frame = {}

frame.MOST_SHOTS = 10000

-- A shot that is due within this share of the frame from its end belongs to the next frame.
-- Otherwise rounding would decide, and differently at each frame rate.
local EDGE = 1e-9

-- A long frame in which the target changes is run in parts, or the barrel would set off up to a
-- frame early or late. Cutting up every long frame would make a slow game slower still.
local PARTS_A_COOLDOWN, MOST_PARTS = 4, 8

---@class (private) leadshot.GunState
---@field settings table
---@field registry leadshot.Registry
---@field picker leadshot.Picker
---@field moment leadshot.Moment
---@field random fun(): number
---@field shot_rules leadshot.Rules
---@field shots table[] of this update
---@field held boolean no more may leave in this update
---@field busy thread|boolean the coroutine that is updating the gun

---@param picker leadshot.Picker
---@return integer index of the request's target, which a handler may have swapped for another
local function index_of_target(picker)
  local request, targets = picker.request, picker.targets
  if request.index == picker.index and not rawequal(request.target, picker.settings.target) then
    for index = 1, #targets do
      if rawequal(targets[index], request.target) then
        return index
      end
    end
  end
  return request.index
end

---Turns onto the planned shot, and lets it go unless a handler holds it.
---@param state leadshot.GunState
---@return table? shot
local function fire(state)
  local settings, moment, request = state.settings, state.moment, state.picker.request
  local shot = event_rules.copy_shot(state.picker.plan.shot)
  settings.turret:turn(shot.delay - moment.clock, shot.yaw, shot.pitch)
  moment.clock = shot.delay

  shot.projectile, shot.target = request.projectile, request.target
  shot.index = index_of_target(state.picker)
  if settings.spread > 0 then
    apply_spread(shot, settings.spread, state.random)
  end
  if not state.registry:emit("shot", state.shot_rules, shot, request) then
    return nil
  end
  settings.ready_in = shot.delay + settings.cooldown
  state.registry:emit("fired", event_rules.watch, shot, request)
  return shot
end

---Runs the gun from the moment's clock up to `stop`.
---@param state leadshot.GunState
---@param targets any
---@param stop number
local function advance(state, targets, stop)
  local settings, moment, picker, shots = state.settings, state.moment, state.picker, state.shots
  local last_launch = stop * (1 - EDGE)
  local yaw, pitch
  moment.stop = stop

  repeat
    local is_ready = not state.held and settings.ready_in < last_launch
    local shot
    if picker:pick(targets, is_ready and math.max(settings.ready_in, moment.clock) or stop) then
      yaw, pitch = picker.plan.yaw, picker.plan.pitch
      if not picker.may_fire then
        state.held = true
      elseif picker.plan.shot then
        shot = fire(state)
        shots[#shots + 1] = shot
        state.held = not shot or #shots == frame.MOST_SHOTS
      end
    end
  until not shot or state.held or settings.ready_in >= last_launch

  if yaw then
    settings.turret:turn(stop - moment.clock, yaw, pitch)
  end
  moment.clock = stop
end

---While it runs, the gun's `ready_in` counts from the start of the frame.
---@param state leadshot.GunState
---@param dt number
---@param targets any
---@return table[] shots
function frame.run(state, dt, targets)
  local settings, picker = state.settings, state.picker
  state.shots, state.held, state.moment.clock, picker.has_refused = {}, false, 0, false

  local parts = math.min(math.ceil(PARTS_A_COOLDOWN * dt / settings.cooldown), MOST_PARTS)
  if parts > 1 and picker:will_change(targets, dt) then
    for part = 1, parts - 1 do
      advance(state, targets, dt * part / parts)
    end
  end
  advance(state, targets, dt)
  settings.ready_in, settings.time = math.max(settings.ready_in - dt, 0), settings.time + dt
  return state.shots
end

return frame

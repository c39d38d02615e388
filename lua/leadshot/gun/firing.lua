-- Lets a gun's planned shot go: its pellets, their events, and the cooldown.
local root = (...):match("^(.*)%.gun%.")
local apply_spread = require(root .. ".gun.spread")
local copies = require(root .. ".gun.copies")
local event_rules = require(root .. ".gun.event_rules")
local solver = require(root .. ".gun.solver")

local firing = {}

---@param picker leadshot.Picker
---@return integer index of the request's target, which a handler may have swapped for another
local function index_of_target(picker)
  local request = picker.request
  if request.index == picker.index and not rawequal(request.target, picker.settings.target) then
    return picker:find(request.target, request.index) or request.index
  end
  return request.index
end

---Makes the shot leave along the barrel as it stands.
---@param shot table
---@param turret leadshot.Turret
local function leave_along_barrel(shot, turret)
  local origin, direction, carried = solver.muzzle_after(turret, shot.delay)
  shot.origin, shot.direction, shot.yaw, shot.pitch = origin, direction, turret:angles()
  shot.velocity = shot.speed == math.huge and direction:clone()
    or direction * shot.speed + carried * shot.projectile.inherit
end

---Turns onto the planned shot, and lets its pellets go until a handler holds one.
---@param state leadshot.GunState
---@return string? holder that handler's id
function firing.fire(state)
  local settings, moment, registry = state.settings, state.moment, state.registry
  local plan, request, pellets = state.picker.plan, state.picker.request, settings.pellets
  local aimed = copies.shot(plan.shot --[[@as table]])
  aimed.projectile, aimed.target = request.projectile, request.target
  aimed.index = index_of_target(state.picker)

  local is_on = plan.turret:turn(aimed.delay - moment.clock, aimed.yaw, aimed.pitch)
  moment.clock = aimed.delay
  if not is_on then
    leave_along_barrel(aimed, plan.turret)
  end

  for pellet = 1, pellets or 1 do
    local shot = aimed
    if pellets then
      shot = copies.shot(aimed)
      shot.pellet = pellet
    end
    if settings.spread > 0 then
      apply_spread(shot, settings.spread, state.random)
    end
    local allowed, holder = registry:emit("shot", state.shot_rules, shot, request)
    if not allowed then
      return holder
    elseif pellet == 1 then
      settings.ready_in = shot.delay + settings.cooldown
    end
    state.shots[#state.shots + 1] = shot
    registry:emit("fired", event_rules.watch, shot, request)
  end
end

return firing

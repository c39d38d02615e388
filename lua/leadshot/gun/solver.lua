-- A gun's calls to the solver. They are all made from this file, so that the solver's complaints
-- about its arguments can be told from a callback's own errors by their position.
local root = (...):match("^(.*)%.gun%.")
local misuse = require(root .. ".base.misuse")
local next = require(root .. ".base.tables").next
local private = require(root .. ".loader").private

local gunnery = private.gunnery

local solver = {}

local remove_position = misuse.position_remover()

---What the solver said about its arguments, without the call that the gun's user never made.
---@param raised any
---@return string? complaint nil for a callback's own error
function solver.complaint(raised)
  local message = remove_position(raised)
  return message and (message:gsub("^turret:%a+: ", ""))
end

---@param name string
---@param options any
---@return string? fault
function solver.check_options(name, options)
  if type(options) ~= "table" then
    return misuse.wrong(name, "a table", options)
  elseif options.delay or options.into then
    local key = options.delay and "delay" or "into"
    return ("%s.%s is for the gun to set, got %s"):format(name, key, misuse.show(options[key]))
  elseif options.slew ~= nil and type(options.slew) ~= "boolean" then
    return misuse.wrong(name .. ".slew", "true or false", options.slew)
  end
end

local SET_BY_GUN = { delay = true, into = true, slew = true, best_effort = true }

---Refills the options that go to the solver. Keys that come and go would make the table rehash.
---@param options table
---@param given table
---@param delay number
function solver.fill_options(options, given, delay)
  for key in next, options do
    if given[key] == nil and not SET_BY_GUN[key] then
      options[key] = nil
    end
  end
  options.slew, options.best_effort = false, false
  for key, value in next, given do
    options[key] = value
  end
  options.delay = delay
end

---As turret:soonest, with the gun's own settings.
---@param settings table
---@param targets any
---@param delay number
---@param locked integer? the place in `targets` of the one that the gun is on
---@return integer? index, any time or else the reason
function solver.soonest(settings, targets, delay, locked)
  local index, time =
    gunnery.soonest(settings.turret, settings.projectile, targets, settings.aim, delay, locked)
  return index, time
end

---@param turret leadshot.Turret
---@param projectile leadshot.Projectile
---@param target any
---@param options table
---@param into table
---@return table? shot the hit, else the best effort if that is asked for
---@return string? reason set unless it is a hit
function solver.aim(turret, projectile, target, options, into)
  options.into = into
  local shot, reason, effort = turret:aim(projectile, target, options)
  return shot or effort, reason
end

-- LuaJIT would copy the FFI's path into each of the planner's many branches, until it had no room
-- for machine code and flushed the game's traces too. The plain-Lua core's C API is too slow.
local native_aim = not private.link and private.classes.turret.methods.aim

---As solver.aim, for code that branches a lot.
---@param turret leadshot.Turret
---@param projectile leadshot.Projectile
---@param target any
---@param options table
---@param into table
---@return table? shot, string? reason
function solver.aim_untraced(turret, projectile, target, options, into)
  options.into = into
  local shot, reason, effort = (native_aim or turret.aim)(turret, projectile, target, options)
  return shot or effort, reason
end

---Where the barrel should head while the gun cannot fire: see csrc/lua/api/api_gunnery.c.
---@param turret leadshot.Turret
---@param projectile leadshot.Projectile
---@param target any
---@param options table
---@param moment leadshot.Moment
---@param ready number|false when the gun can fire, or false for a barrel that just chases
---@return number? flight
---@return any yaw or else the reason for no shot
---@return number? pitch
function solver.follow(turret, projectile, target, options, moment, ready)
  local flight, yaw, pitch =
    gunnery.follow(turret, projectile, target, options, ready, moment.clock, moment.stop)
  return flight, yaw, pitch
end

---As solver.follow for a whole frame, with the gun's own settings. It turns the turret too.
---@param settings table
---@param target any
---@param dt number
---@return boolean has_turned
function solver.coast(settings, target, dt)
  local ready = not settings.tolerance and settings.ready_in
  return (gunnery.coast(settings.turret, settings.projectile, target, settings.aim, ready, dt))
end

---As Surveyor:run, for any targets.
---@param ... any
---@return integer count, integer? best, number score, number? locked_score
function solver.survey(...)
  local count, best, score, locked_score = gunnery.survey(...)
  return count, best, score, locked_score
end

---@param target any
---@return boolean is_body and no motion, flight or function
function solver.is_body(target)
  return (gunnery.is_body(target))
end

---Gives a tracker a target's position, if that is a body.
---@param tracker leadshot.Tracker
---@param time number
---@param target any
---@param horizon number
---@return boolean is_body
function solver.watch(tracker, time, target, horizon)
  return (gunnery.watch(tracker, time, target, horizon))
end

---Whether the joints could be at these angles after `dt`, or the barrel within `angle` of them.
---@type fun(turret: leadshot.Turret, dt: number, yaw: number, pitch: number?, angle: any): boolean
solver.can_reach = gunnery.can_reach

---The position of a turret's base, with no vector made.
---@type fun(turret: leadshot.Turret): number, number, number?
solver.base_of = gunnery.base_of

---As turret:muzzle, once the base has moved and turned for `delay`.
---@type fun(turret: leadshot.Turret, delay: number): any, any, any
solver.muzzle_after = gunnery.muzzle_after

return solver

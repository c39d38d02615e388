-- Plans a gun's next shot: which one its barrel can be on, and when.
--
-- Times count from the start of the frame. The turret's base and the targets stay as they were
-- then, and a shot's `delay` moves them on; only the joints advance, to the time `clock`.
local root = (...):match("^(.*)%.gun%.")
local solver = require(root .. ".gun.solver")

local planner = {}

---@class (private) leadshot.Moment
---@field clock number the time that the joints have been turned up to
---@field due number the earliest launch: when the gun is ready, or else `stop`
---@field stop number the end of the frame, or of the part of it that is being run

---@class (private) leadshot.Plan
---@field reason string? why there is no shot
---@field ran_out boolean a solve ran out of its budget
---@field shot table? set if the barrel can be on it in time, or within the tolerance
---@field is_early boolean the barrel can be on it, but the launch is in a later frame
---@field flight number the flight time
---@field yaw number? where the barrel heads for the rest of the frame
---@field pitch number?
---@field turret leadshot.Turret what is being planned for, like the four below
---@field projectile leadshot.Projectile
---@field target any
---@field tolerance number|false|nil
---@field moment leadshot.Moment
---@field options table scratch, like the two below
---@field into table
---@field spare table
---@field copied leadshot.Projectile?
---@field copies table<number, leadshot.Projectile>? of that projectile, by lifetime

local SLICES, HALVINGS = 8, 30
local SAME_HIT = 1 - 1e-4 -- Two flight times closer than this are one hit, solved twice.

---@return leadshot.Plan
function planner.new_plan()
  return { options = {}, into = {}, spare = {} }
end

---@param plan leadshot.Plan
---@param shot table
---@param margin number? a further angle to allow
---@return boolean can_fire by the shot's delay, the barrel can be on it or near enough
local function reaches(plan, shot, margin)
  local tolerance = plan.tolerance and plan.tolerance + (shot.leeway or 0) + (margin or 0)
  local time_left = shot.delay - plan.moment.clock
  return (solver.can_reach(plan.turret, time_left, shot.yaw, shot.pitch, tolerance))
end

---@param plan leadshot.Plan
---@param delay number
---@param into table
---@param projectile leadshot.Projectile? in place of the plan's
---@return table? shot, string? reason
local function aim_at_time(plan, delay, into, projectile)
  plan.options.delay = delay
  local shot, reason =
    solver.aim_untraced(plan.turret, projectile or plan.projectile, plan.target, plan.options, into)
  plan.ran_out = plan.ran_out or reason == "no_convergence"
  return shot, reason
end

---The first launch from `early` on that the joints can reach in this frame: a scan in SLICES
---brackets it, and bisection narrows it. The solver's `slew` would give the joints all the time
---since the frame's start, which is too much once a shot has left.
---@param plan leadshot.Plan
---@param early number is out of their reach
---@return table? shot
local function catch_up(plan, early)
  local start, stop, late, halvings = early, plan.moment.stop, nil, 0
  for slice = 1, SLICES + HALVINGS do
    local delay = late and (early + late) / 2 or start + (stop - start) * slice / SLICES
    local shot = aim_at_time(plan, delay, plan.into)
    if shot and reaches(plan, shot) then
      late = delay
    else
      early = delay
    end
    halvings = halvings + (late and 1 or 0)
    if halvings > HALVINGS or not late and slice == SLICES then
      break
    end
  end
  local shot = late and aim_at_time(plan, late, plan.into)
  return shot and shot.delay < stop and shot or nil
end

---`slew` weighs every hit within the lifetime, which in air costs far more than finding the first.
---So it is given a copy of the projectile that lives only a few times as long as the gun needs.
---@param plan leadshot.Plan
---@return leadshot.Projectile
local function short_lived(plan)
  local projectile = plan.projectile
  local lifetime = 2 ^ math.ceil(math.log(4 * plan.flight) / math.log(2))
  if not (lifetime > 0 and lifetime < projectile.lifetime) then
    return projectile
  elseif plan.copied ~= projectile then
    plan.copied, plan.copies = projectile, {}
  end
  plan.copies[lifetime] = plan.copies[lifetime] or projectile:with { lifetime = lifetime }
  return plan.copies[lifetime]
end

---Where the barrel can first meet the solution. Chasing it would trail behind a fast target.
---@param plan leadshot.Plan
---@return table? shot, string? reason
local function intercept(plan)
  local options, due, brief = plan.options, plan.moment.due, short_lived(plan)
  options.slew, options.best_effort = true, false
  local shot, reason = aim_at_time(plan, due, plan.into, brief)
  if not shot and brief ~= plan.projectile then
    shot, reason = aim_at_time(plan, due, plan.into)
  end
  options.slew = false

  -- A barrel that lies near the high arc meets that first, and would never leave it.
  local earliest = shot and aim_at_time(plan, shot.delay, plan.spare)
  if shot and earliest and earliest.time < shot.time * SAME_HIT then
    shot, reason = aim_at_time(plan, due, plan.into)
  end
  return shot, reason
end

---Heads for the solution as it will be at the end of the frame, and fires if it gets near enough.
---@param plan leadshot.Plan its angles are the solution when the gun is due, which is out of reach
---@return boolean is_caught
---@return boolean? may_pass if not, the solution moves so fast that it may pass the barrel
local function chase(plan)
  local moment = plan.moment
  local last = moment.due < moment.stop and aim_at_time(plan, moment.stop, plan.spare)
  if not last then
    return false
  end
  local swept = math.abs(last.yaw - plan.yaw) + math.abs((last.pitch or 0) - (plan.pitch or 0))
  plan.yaw, plan.pitch = last.yaw, last.pitch
  if reaches(plan, last) then
    plan.shot = catch_up(plan, moment.due)
    return true
  end
  return false, reaches(plan, last, swept)
end

---The short cut for a gun that cannot fire before `stop`.
---@param plan leadshot.Plan
---@param options table
---@param ready number
---@return boolean is_planned
local function follow(plan, options, ready)
  local by = not plan.tolerance and ready
  local flight, yaw, pitch =
    solver.follow(plan.turret, plan.projectile, plan.target, options, plan.moment, by)
  if flight then
    plan.flight, plan.yaw, plan.pitch = flight, yaw, pitch
  else
    plan.reason, plan.ran_out = yaw, yaw == "no_convergence"
  end
  return (flight or yaw) ~= nil
end

---After its shot, the barrel heads for the solution as it will be at the end of the frame.
---@param plan leadshot.Plan
---@param options table
local function head_for_last(plan, options)
  local flight, yaw, pitch
  if not options.best_effort then -- This way fills no shot.
    flight, yaw, pitch =
      solver.follow(plan.turret, plan.projectile, plan.target, options, plan.moment, false)
  end
  if flight then
    plan.yaw, plan.pitch = yaw, pitch
    return
  end
  local last = aim_at_time(plan, plan.moment.stop, plan.spare)
  if last then
    plan.yaw, plan.pitch = last.yaw, last.pitch
  end
end

---Works out the next shot for a request, and where to point after it. The joints stay as they are.
---@param plan leadshot.Plan is refilled
---@param settings table the gun's
---@param request leadshot.Request
---@param target any what to solve for, in place of the request's
---@param moment leadshot.Moment
function planner.plan(plan, settings, request, target, moment)
  plan.turret, plan.tolerance, plan.moment = settings.turret, settings.tolerance, moment
  plan.projectile, plan.target = request.projectile, target
  plan.shot, plan.reason, plan.ran_out, plan.is_early = nil, nil, false, false
  local is_cooling = settings.ready_in >= moment.stop and not request.options.best_effort
  if is_cooling and follow(plan, request.options, settings.ready_in) then
    return
  end
  solver.fill_options(plan.options, request.options, moment.due)
  plan.options.slew = false

  local shot, reason = aim_at_time(plan, moment.due, plan.into)
  if not shot then
    plan.reason = reason
    return
  end
  plan.yaw, plan.pitch, plan.flight = shot.yaw, shot.pitch, shot.time
  local in_reach = reaches(plan, shot)
  plan.is_early = in_reach and shot.delay >= moment.stop

  if not in_reach then
    -- A best effort cannot be intercepted, and a barrel that need only come near can do without.
    local chases = reason or plan.tolerance
    -- Under a `work_limit`, `slew` may give up or name too late a launch, frame after frame.
    if chases or plan.projectile.work_limit then
      local is_caught, may_pass = chase(plan)
      if is_caught or chases and (reason or not may_pass) then
        return
      end
    end
    shot, reason = intercept(plan)
    if not shot then
      plan.reason = not chases and reason ~= "no_convergence" and reason or nil
      return
    end
    plan.yaw, plan.pitch, in_reach = shot.yaw, shot.pitch, reaches(plan, shot)
  end

  if shot.delay < moment.stop then
    plan.shot = in_reach and shot or catch_up(plan, shot.delay)
    head_for_last(plan, request.options)
  end
end

return planner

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
---@field shot table? set if the barrel can be on it in time
---@field yaw number? where the barrel heads for the rest of the frame
---@field pitch number?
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

---@param turret leadshot.Turret
---@param shot table
---@param clock number
---@return boolean
local function reaches(turret, shot, clock)
  local yaw, pitch = turret:angles()
  local there = turret:turn(shot.delay - clock, shot.yaw, shot.pitch)
  turret:set_angles(yaw, pitch)
  return there
end

---@param plan leadshot.Plan
---@param turret leadshot.Turret
---@param request leadshot.Request
---@param delay number
---@param into table
---@return table? shot, string? reason
local function aim_at_time(plan, turret, request, delay, into)
  plan.options.delay = delay
  local shot, reason = solver.aim(turret, request.projectile, request.target, plan.options, into)
  return shot, reason
end

---The first launch from `early` on that the joints can reach in this frame: a scan in SLICES
---brackets it, and bisection narrows it. The solver's `slew` would give the joints all the time
---since the frame's start, which is too much once a shot has left.
---@param plan leadshot.Plan
---@param turret leadshot.Turret
---@param request leadshot.Request
---@param moment leadshot.Moment
---@param early number is out of their reach
---@return table? shot
local function catch_up(plan, turret, request, moment, early)
  local start, late, halvings = early, nil, 0
  for slice = 1, SLICES + HALVINGS do
    local delay = late and (early + late) / 2 or start + (moment.stop - start) * slice / SLICES
    local shot = aim_at_time(plan, turret, request, delay, plan.into)
    if shot and reaches(turret, shot, moment.clock) then
      late = delay
    else
      early = delay
    end
    halvings = halvings + (late and 1 or 0)
    if halvings > HALVINGS or not late and slice == SLICES then
      break
    end
  end
  if late and late < moment.stop then
    return (aim_at_time(plan, turret, request, late, plan.into))
  end
end

---`slew` weighs every hit within the lifetime, which in air costs far more than finding the first.
---So it is given a copy of the projectile that lives only a few times as long as the gun needs.
---@param plan leadshot.Plan
---@param projectile leadshot.Projectile
---@param time number
---@return leadshot.Projectile
local function short_lived(plan, projectile, time)
  local lifetime = 2 ^ math.ceil(math.log(4 * time) / math.log(2))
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
---@param turret leadshot.Turret
---@param request leadshot.Request
---@param moment leadshot.Moment
---@param time number the flight time of the shot that is out of reach
---@return table? shot, string? reason
local function intercept(plan, turret, request, moment, time)
  local options, brief = plan.options, short_lived(plan, request.projectile, time)
  options.slew, options.best_effort = true, false
  local shot, reason = solver.aim(turret, brief, request.target, options, plan.into)
  if not shot and brief ~= request.projectile then
    shot, reason = aim_at_time(plan, turret, request, moment.due, plan.into)
  end
  options.slew = false

  -- A barrel that lies near the high arc meets that first, and would never leave it.
  local earliest = shot and aim_at_time(plan, turret, request, shot.delay, plan.spare)
  if shot and earliest and earliest.time < shot.time * SAME_HIT then
    shot, reason = aim_at_time(plan, turret, request, moment.due, plan.into)
  end
  return shot, reason
end

---Works out the next shot for a request, and where to point after it. The joints stay as they are.
---@param plan leadshot.Plan is refilled
---@param turret leadshot.Turret
---@param request leadshot.Request
---@param moment leadshot.Moment
function planner.plan(plan, turret, request, moment)
  local options = plan.options
  solver.fill_options(options, request.options, moment.due)
  options.slew = false
  plan.shot, plan.reason, plan.yaw, plan.pitch = nil, nil, nil, nil

  local shot, reason = aim_at_time(plan, turret, request, moment.due, plan.into)
  local in_reach = shot and reaches(turret, shot, moment.clock)
  if shot and not in_reach and not reason then
    shot, reason = intercept(plan, turret, request, moment, shot.time)
    in_reach = shot and reaches(turret, shot, moment.clock)
  end
  if not shot then
    plan.reason = reason
    return
  end

  plan.yaw, plan.pitch = shot.yaw, shot.pitch
  if shot.delay >= moment.stop then
    return
  end
  plan.shot = in_reach and shot or catch_up(plan, turret, request, moment, shot.delay)
  local last = aim_at_time(plan, turret, request, moment.stop, plan.spare)
  if last then
    plan.yaw, plan.pitch = last.yaw, last.pitch
  end
end

return planner

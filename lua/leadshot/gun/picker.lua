-- Chooses a gun's target: the best one that it can really engage.
local root = (...):match("^(.*)%.gun%.")
local event_rules = require(root .. ".gun.event_rules")
local planner = require(root .. ".gun.planner")
local solver = require(root .. ".gun.solver")

---@class (private) leadshot.Picker
---@field gun leadshot.Gun
---@field settings table the gun's
---@field registry leadshot.Registry
---@field moment leadshot.Moment
---@field sight leadshot.Projectile so fast that its flight time measures distance
---@field target_rules leadshot.Rules
---@field targets any
---@field solving integer? the index to blame if the solver refuses its arguments
---@field locked integer? where the target of the last pick is in the list now
---@field index integer? the last pick's index and list length
---@field count integer?
---@field plan leadshot.Plan the outcome, with the two below
---@field request leadshot.Request
---@field may_fire boolean
---@field reason string? the first refusal, and its request
---@field refused leadshot.Request?
---@field has_refused boolean "no_shot" has come in this update
---@field scores table<integer, number|false> scratch, like all below; false is out of the running
---@field offered table<integer, any>
---@field missed table<integer, boolean>
---@field options table
---@field into table
---@field own_plan leadshot.Plan
---@field own_request table
local Picker = {}
Picker.__index = Picker

-- Turns a distance into a score that comes after any that a handler would give.
local LAST_RESORT = 1e200

---@param gun leadshot.Gun
---@param settings table
---@param registry leadshot.Registry
---@param moment leadshot.Moment
---@param sight leadshot.Projectile
---@return leadshot.Picker
function Picker.new(gun, settings, registry, moment, sight)
  local picker =
    { gun = gun, settings = settings, registry = registry, moment = moment, sight = sight }
  picker.scores, picker.offered, picker.missed, picker.options, picker.into = {}, {}, {}, {}, {}
  picker.own_plan, picker.own_request = planner.new_plan(), {}
  picker.target_rules = event_rules.target()
  return setmetatable(picker, Picker)
end

---@return integer?
function Picker:find_locked()
  local targets, target = self.targets, self.settings.target
  if target == nil then
    return nil
  elseif self.index <= #targets and rawequal(targets[self.index], target) then
    return self.index
  end
  for index = 1, #targets do
    if rawequal(targets[index], target) then
      return index
    end
  end
  -- A game that makes its list from new tables each frame has only the order to go by.
  return #targets == self.count and self.index or nil
end

---Hysteresis: the score that a rival must beat to take the gun off its target.
---@param score number
---@return number
function Picker:favour(score)
  local margin = self.settings.stickiness * math.abs(score)
  return margin < math.huge and score - margin or score
end

---@param index integer
---@param target any
---@return table? shot
function Picker:aim(index, target)
  self.solving = index
  local shot =
    solver.aim(self.settings.turret, self.settings.projectile, target, self.options, self.into)
  self.solving = nil
  return shot
end

---@param index integer
---@param target any
---@return number|false
function Picker:time_to_hit(index, target)
  local shot = self:aim(index, target)
  return shot and shot.delay - self.moment.due + shot.time or false
end

---@param index integer
---@param target any
---@param score number
---@return number|false score false for a veto
function Picker:offer(index, target, score)
  if not self.registry:has("target") then
    return score
  end
  local candidate = { gun = self.gun, target = target, index = index, score = score }
  return self.registry:emit("target", self.target_rules, candidate) and candidate.score
end

---Takes the best score out of the running.
---@param count integer
---@return integer? index
function Picker:take_best(count)
  local scores, locked = self.scores, self.locked
  local best = locked and locked <= count and scores[locked] and locked or nil
  local lowest = best and self:favour(scores[best] --[[@as number]])
  for index = 1, count do
    local score = scores[index]
    if score and (not best or score < lowest) then
      best, lowest = index, score
    end
  end
  if best then
    scores[best] = false
  end
  return best
end

---Whether any handler will see the request, which must then be a copy that it may keep.
---@return boolean
function Picker:shows_requests()
  local registry = self.registry
  return registry:has("request")
    or registry:has("shot")
    or registry:has("fired")
    or registry:has("no_shot")
end

---@param request leadshot.Request
---@return leadshot.Plan? plan nil if no handler left a sound request
---@return boolean may_fire
function Picker:ask_handlers(request)
  local plan
  local rules = event_rules.request(function(changed)
    local trial = planner.new_plan()
    planner.plan(trial, self.settings.turret, changed, self.moment)
    plan = trial
  end)
  local may_fire = self.registry:emit("request", rules, request)
  return plan, may_fire
end

---Makes a request for one target, and keeps the outcome if the gun has something to aim at.
---@param index integer
---@param target any
---@return boolean engaged
function Picker:engage(index, target)
  local settings, request = self.settings, self.own_request
  request.options = settings.aim
  if self:shows_requests() then
    request = { gun = self.gun, options = event_rules.copy_options(settings.aim) }
  end
  request.projectile, request.target, request.index = settings.projectile, target, index

  local plan, may_fire = nil, true
  if self.registry:has("request") then
    plan, may_fire = self:ask_handlers(request)
  end
  if not plan then
    plan, self.solving = self.own_plan, index
    planner.plan(plan, settings.turret, request, self.moment)
    self.solving = nil
  end

  if plan.reason then
    if not self.reason then
      self.reason, self.refused = plan.reason, request
    end
    return false
  end
  self.plan, self.request, self.may_fire = plan, request, may_fire
  settings.target, self.index, self.count = target, index, #self.targets
  return true
end

---With no handler to change the scores, the solver can find the best without solving them all.
---@return integer? index
function Picker:soonest()
  local settings, targets, locked = self.settings, self.targets, self.locked
  local index, time = solver.soonest(settings.turret, settings.projectile, targets, self.options)
  if index and locked and locked ~= index then
    local score = self:time_to_hit(locked, targets[locked])
    return score and self:favour(score) <= time and locked or index
  end
  return index
end

---Scores every target that can be hit, and marks the others as missed.
---@param tried integer? has already failed
---@return integer count
function Picker:score_all(tried)
  local targets, count = self.targets, 0
  while count < #targets do -- A handler may shorten the list.
    count = count + 1
    local target = targets[count]
    local time = count ~= tried and self:time_to_hit(count, target)
    self.offered[count], self.missed[count] = target, not time and count ~= tried
    self.scores[count] = time and self:offer(count, target, time)
  end
  return count
end

---For when none can be hit and no handler will rank them: marks those that could win as missed.
---@return integer count
function Picker:miss_all()
  local targets, nearest = self.targets, nil
  if #targets > 0 and not self.settings.aim.best_effort then
    nearest = self.sight:soonest({ (self.settings.turret:muzzle()) }, targets)[1]
  end
  for index = 1, #targets do
    local could_win = not nearest or index == nearest or index == self.locked
    self.offered[index], self.missed[index] = could_win and targets[index], could_win
  end
  return #targets
end

---Offers the targets that cannot be hit. Unless a handler ranks them, the nearest miss wins.
---@param count integer
function Picker:score_missed(count)
  local best_effort = self.settings.aim.best_effort
  local muzzle = not best_effort and self.settings.turret:muzzle()
  self.options.best_effort, self.options.slew = best_effort or false, false
  for index = 1, count do
    local target = self.offered[index]
    local score = self.missed[index] and self:offer(index, target, math.huge)
    if score == math.huge and best_effort then
      local effort = self:aim(index, target)
      score = effort and (effort.miss or 0) * LAST_RESORT or score
    elseif score == math.huge and muzzle then
      local sighting = self.sight:aim(muzzle, target)
      score = sighting and sighting.time * sighting.speed * LAST_RESORT or score
    end
    self.scores[index] = score
  end
end

---Tries the targets that can be hit, best score first, and then the best of those that cannot.
---@return boolean engaged
function Picker:search()
  local registry = self.registry
  local wants_missed = self.settings.aim.best_effort
    or registry:has("target")
    or registry:has("request")
    or registry:has("no_shot")

  local count
  if registry:has("target") then
    count = self:score_all()
  else
    local index = self:soonest()
    if index and self:engage(index, self.targets[index]) then
      return true
    end
    count = index and self:score_all(index)
  end

  local best = self:take_best(count or 0)
  while best do
    if self:engage(best, self.offered[best]) then
      return true
    end
    best = self:take_best(count or 0)
  end

  if wants_missed then
    count = count or self:miss_all()
    self:score_missed(count)
    best = self:take_best(count)
  end
  return best ~= nil and self:engage(best, self.offered[best])
end

---@param targets any
---@param delay number the launch time to score for
function Picker:prepare(targets, delay)
  self.targets, self.reason, self.moment.due = targets, nil, delay
  self.locked = self:find_locked()
  solver.fill_options(self.options, self.settings.aim, delay)
  self.options.best_effort = false
end

---Whether a new target will be the best by `time`. What a handler will choose cannot be foreseen.
---@param targets any
---@param time number
---@return boolean
function Picker:will_change(targets, time)
  if self.registry:has("target") then
    return false
  end
  self:prepare(targets, time)
  local index = self:soonest()
  return index ~= nil and index ~= self.locked
end

---On success the picker's `plan`, `request` and `may_fire` say what to do.
---@param targets any
---@param due number the earliest launch
---@return boolean engaged
function Picker:pick(targets, due)
  self:prepare(targets, due)
  if self:search() then
    return true
  end

  self.settings.target = nil
  if self.reason and not self.has_refused then
    self.has_refused = true
    self.registry:emit("no_shot", event_rules.watch, self.reason, self.refused)
  end
  return false
end

return Picker

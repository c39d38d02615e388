-- Chooses a gun's target: the best one that it can really engage.
local root = (...):match("^(.*)%.gun%.")
local Ranking = require(root .. ".gun.ranking")
local copies = require(root .. ".gun.copies")
local event_rules = require(root .. ".gun.event_rules")
local identity = require(root .. ".base.identity")
local planner = require(root .. ".gun.planner")
local solver = require(root .. ".gun.solver")

---@class (private) leadshot.Picker
---@field gun leadshot.Gun
---@field settings table the gun's
---@field registry leadshot.Registry
---@field moment leadshot.Moment
---@field watcher leadshot.Watcher
---@field ranking leadshot.Ranking
---@field targets any
---@field index integer? of the target that the gun is on, in the last list
---@field length integer of that list
---@field plan leadshot.Plan the outcome, with the two below
---@field request leadshot.Request
---@field holder string? the id of the handler that holds fire
---@field reason string? the first refusal, and its request
---@field refused leadshot.Request?
---@field has_refused boolean "no_shot" has come in this update
---@field own_plan leadshot.Plan scratch, like the next
---@field own_request table
local Picker = {}
Picker.__index = Picker

---@param state leadshot.GunState
---@return leadshot.Picker
function Picker.new(state)
  local picker = { gun = state.gun, settings = state.settings, registry = state.registry }
  picker.moment, picker.watcher, picker.ranking = state.moment, state.watcher, Ranking.new(state)
  picker.length, picker.own_plan, picker.own_request = 0, planner.new_plan(), {}
  return setmetatable(picker, Picker)
end

---@param target any
---@param near integer the index to look at first. As others leave a list, a target moves down it.
---@return integer? index
function Picker:find(target, near)
  local targets = self.targets
  if rawequal(targets[near], target) then
    return near
  end
  local key, length = identity(target), #targets
  near = math.min(near, length)
  for step = 0, length - 1 do
    local index = (near - 1 - step) % length + 1
    if rawequal(identity(targets[index]), key) then
      return index
    end
  end
end

---A game that makes its list from new tables each frame has only the order to go by.
---@return integer?
function Picker:find_locked()
  local target, index = self.settings.target, self.index
  return index and (target and self:find(target, index) or #self.targets == self.length and index)
    or nil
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

---@param plan leadshot.Plan
---@param request leadshot.Request
function Picker:make_plan(plan, request)
  planner.plan(plan, self.settings, request, self.watcher:aimed(request.target), self.moment)
end

---@param request leadshot.Request
---@return leadshot.Plan? plan nil if no handler left a sound request
---@return string? holder
function Picker:ask_handlers(request)
  local plan
  local rules = event_rules.request(function(changed)
    local trial = planner.new_plan()
    self:make_plan(trial, changed)
    plan = trial
    return trial.ran_out
  end)
  local _, holder = self.registry:emit("request", rules, request)
  return plan, holder
end

---Makes a request for one target, and keeps the outcome if the gun has something to aim at.
---@param index integer
---@param target any
---@return boolean engaged
function Picker:engage(index, target)
  local settings, request, ranking = self.settings, self.own_request, self.ranking
  request.options = settings.aim
  if settings.hooks and self:shows_requests() then
    request = { gun = self.gun, options = copies.options(settings.aim) }
  end
  request.projectile, request.target, request.index = settings.projectile, target, index

  local plan, holder
  if settings.hooks and self.registry:has("request") then
    plan, holder = self:ask_handlers(request)
  end
  if not plan then
    plan, ranking.solving = self.own_plan, index
    self:make_plan(plan, request)
    ranking.solving = nil
  end
  ranking.ran_out = ranking.ran_out or plan.ran_out

  if plan.reason then
    if not self.reason then
      self.reason, self.refused = plan.reason, request
    end
    return false
  elseif settings.track then
    self.watcher:note_flight(request.target, plan.flight)
  end
  self.plan, self.request, self.holder = plan, request, holder
  settings.target, self.index, self.length = target, index, #self.targets
  return true
end

---Tries the targets that can be hit, soonest first, and then the best of those that cannot.
---@return boolean engaged
function Picker:search_by_time()
  local registry, ranking = self.registry, self.ranking
  local is_handled = registry:has("target")
  local soonest = not is_handled and ranking:soonest() or nil
  if soonest and self:engage(soonest, self.targets[soonest]) then
    return true
  elseif soonest or is_handled then
    ranking:score_by_time(soonest)
    for index, target in ranking.take_best, ranking do
      if self:engage(index, target) then
        return true
      end
    end
  end

  local wants_missed = self.settings.aim.best_effort
    or is_handled
    or registry:has("request")
    or registry:has("no_shot")
  if not wants_missed then
    return false
  elseif not (soonest or is_handled) then
    ranking:miss_all()
  end
  ranking:score_missed()
  local index, target = ranking:take_best()
  return index ~= nil and self:engage(index, target)
end

---Tries the targets in the order of the gun's `priority`. A best effort, or a handler's changes,
---can engage one that the gun cannot hit: that waits until none is left that it can.
---@return boolean engaged
function Picker:search_by_priority()
  local ranking = self.ranking
  local hits_first = self.settings.aim.best_effort or self.registry:has("request")
  local foremost
  if not (hits_first or self.registry:has("target")) then
    foremost = ranking:foremost()
    if not foremost or self:engage(foremost, self.targets[foremost]) then
      return foremost ~= nil
    end
  end

  local missed_index, missed
  ranking:score_by_priority(foremost)
  for index, target in ranking.take_best, ranking do
    if hits_first and not ranking:aim(index, target) then
      missed_index, missed = missed_index or index, missed or target
    elseif self:engage(index, target) then
      return true
    end
  end
  return missed_index ~= nil and self:engage(missed_index, missed)
end

---@param targets any
---@param due number the launch time to score for
---@return boolean by_time as against by the gun's `priority`
function Picker:prepare(targets, due)
  self.targets, self.reason, self.moment.due = targets, nil, due
  self.ranking:start(targets, self:find_locked())
  return (self.settings.priority or "soonest") == "soonest"
end

---Whether a new target will be the best by `time`. Only the time to hit can be foreseen: not what a
---handler will choose, nor a target's fields.
---@param targets any
---@param time number
---@return boolean
function Picker:will_change(targets, time)
  if self.registry:has("target") or not self:prepare(targets, time) then
    return false
  end
  local index = self.ranking:soonest()
  return index ~= nil and index ~= self.ranking.locked
end

---The short cut for most frames of most guns. One that cannot fire, and has no handler to ask,
---turns after its first choice of target: as `pick` and a turn would, in two calls of the solver.
---@param targets any
---@param dt number
---@return boolean is_done false if that choice takes a search, and then nothing has changed
function Picker:coast(targets, dt)
  local settings, ranking = self.settings, self.ranking
  local choose = self:prepare(targets, dt) and ranking.soonest or ranking.foremost
  local index, target = choose(ranking), nil
  if index then
    target, ranking.solving = targets[index], index
    local has_turned = solver.coast(settings, target, dt)
    ranking.solving = nil
    if not has_turned then
      return false
    end
    self.length = #targets
  end
  settings.target, self.index = target, index
  return true
end

---On success the picker's `plan`, `request` and `holder` say what to do.
---@param targets any
---@param due number the earliest launch
---@return boolean engaged
function Picker:pick(targets, due)
  local search = self:prepare(targets, due) and self.search_by_time or self.search_by_priority
  if search(self) then
    return true
  end

  self.settings.target, self.index = nil, nil
  if self.reason and not self.has_refused then
    self.has_refused = true
    self.registry:emit("no_shot", event_rules.watch, self.reason, self.refused)
  end
  return false
end

return Picker

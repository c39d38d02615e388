-- Scores a gun's targets, and hands them out from the best down.
--
-- A survey puts the targets that are in range into slots, in the order of the game's list.
local root = (...):match("^(.*)%.gun%.")
local event_rules = require(root .. ".gun.event_rules")
local solver = require(root .. ".gun.solver")

---@class (private) leadshot.Ranking
---@field gun leadshot.Gun
---@field settings table the gun's
---@field registry leadshot.Registry
---@field moment leadshot.Moment
---@field watcher leadshot.Watcher
---@field surveyor leadshot.Surveyor
---@field target_rules leadshot.Rules
---@field targets any
---@field locked integer? the index of the target that the gun is on
---@field solving integer? the index to blame if the solver refuses its arguments
---@field ran_out boolean? a solve has run out of its budget
---@field turn integer the slot whose best effort was looked at last
---@field count integer of slots
---@field indices integer[] by slot, like the four below
---@field distances number[] or the scores that a field gives
---@field scores table<integer, number|false> false is out of the running
---@field offered table<integer, any> the target as it was scored, or false
---@field missed table<integer, boolean>
---@field aimed any[] scratch, like the two below
---@field options table
---@field has_options boolean they are up to date
---@field into table
local Ranking = {}
Ranking.__index = Ranking

-- Turns a distance into a score that comes after any that a handler would give.
local LAST_RESORT = 1e200

-- A best effort is dear. Up to this many targets each get one in every update.
local MOST_EFFORTS = 3

---@param state leadshot.GunState
---@return leadshot.Ranking
function Ranking.new(state)
  local ranking = { gun = state.gun, settings = state.settings, registry = state.registry }
  ranking.moment, ranking.watcher, ranking.count, ranking.turn = state.moment, state.watcher, 0, 0
  ranking.surveyor, ranking.indices, ranking.distances, ranking.scores = state.surveyor, {}, {}, {}
  ranking.offered, ranking.missed, ranking.aimed = {}, {}, {}
  ranking.options, ranking.into, ranking.target_rules = {}, {}, event_rules.target()
  return setmetatable(ranking, Ranking)
end

---@param targets any
---@param locked integer?
function Ranking:start(targets, locked)
  self.targets, self.locked, self.count, self.has_options = targets, locked, 0, false
end

---@return table options for the solves that score targets
function Ranking:solver_options()
  if not self.has_options then
    solver.fill_options(self.options, self.settings.aim, self.moment.due)
    self.options.best_effort, self.has_options = false, true
  end
  return self.options
end

---Fills the slots.
function Ranking:survey()
  local range, priority = self.settings.range or math.huge, self.settings.priority
  self.count = self.surveyor:run(self.targets, range, priority, nil, self.indices, self.distances)
end

---Hysteresis: the score that a rival must beat to take the gun off its target.
---@param score number
---@return number
function Ranking:favour(score)
  local margin = self.settings.stickiness * math.abs(score)
  return margin < math.huge and score - margin or score
end

---@param index integer
---@param target any
---@return table? shot
function Ranking:aim(index, target)
  local settings, aimed = self.settings, self.watcher:aimed(target)
  self.solving = index
  local shot, reason =
    solver.aim(settings.turret, settings.projectile, aimed, self:solver_options(), self.into)
  self.solving, self.ran_out = nil, self.ran_out or reason == "no_convergence"
  return shot
end

---@param index integer
---@param target any
---@return number|false
function Ranking:time_to_hit(index, target)
  local shot = self:aim(index, target)
  return shot and shot.delay - self.moment.due + shot.time or false
end

---@param index integer
---@param target any
---@param score number
---@return number|false score false for a veto
function Ranking:offer(index, target, score)
  if not self.registry:has("target") then
    return score
  end
  local candidate = { gun = self.gun, target = target, index = index, score = score }
  return self.registry:emit("target", self.target_rules, candidate) and candidate.score
end

---Takes the best score out of the running.
---@return integer? index, any target
function Ranking:take_best()
  local scores, indices, locked = self.scores, self.indices, self.locked
  local best, lowest
  for slot = 1, self.count do
    local score = scores[slot]
    if score and indices[slot] == locked then
      score = self:favour(score)
      if not best or score <= lowest then
        best, lowest = slot, score
      end
    elseif score and (not best or score < lowest) then
      best, lowest = slot, score
    end
  end
  if best then
    scores[best] = false
    return indices[best], self.offered[best] or self.targets[indices[best]]
  end
end

---The list for the solver to pick from, if the game's own will not do.
---@return any[] aimed by slot
---@return integer? locked_slot
function Ranking:list_aimed()
  local aimed, locked_slot = self.aimed, nil
  self:survey()
  for slot = 1, self.count do
    aimed[slot] = self.watcher:aimed(self.targets[self.indices[slot]])
    locked_slot = self.indices[slot] == self.locked and slot or locked_slot
  end
  for slot = #aimed, self.count + 1, -1 do
    aimed[slot] = nil
  end
  return aimed, locked_slot
end

---With no handler to change the scores, the solver can find the best without solving them all.
---@return integer? index
function Ranking:soonest()
  local settings, targets, locked = self.settings, self.targets, self.locked
  local list, locked_slot = targets, locked
  if settings.range or settings.track then
    list, locked_slot = self:list_aimed()
  end
  local index, time = solver.soonest(settings, list, self.moment.due, locked_slot)
  self.ran_out = self.ran_out or time == "no_convergence"
  if index and not rawequal(list, targets) then
    index = self.indices[index]
  end
  if index and locked_slot and locked and locked ~= index then
    local score = self:time_to_hit(locked, targets[locked])
    return score and self:favour(score) <= time and locked or index
  end
  return index
end

---Scores every target that can be hit by its time to hit, and marks the others as missed.
---@param tried integer? has already failed
function Ranking:score_by_time(tried)
  self:survey()
  for slot = 1, self.count do
    local index = self.indices[slot]
    local target = index ~= tried and self.targets[index] or false -- Handlers may shorten it.
    local time = target and self:time_to_hit(index, target)
    self.offered[slot], self.missed[slot] = target, target and not time
    self.scores[slot] = time and self:offer(index, target, time)
  end
end

---The first in the order of the gun's `priority`, or else the nearest, with no handler asked.
---@return integer? index
function Ranking:foremost()
  local settings, locked = self.settings, self.locked
  local range, priority = settings.range or math.huge, settings.priority
  local _, best, score, own = self.surveyor:run(self.targets, range, priority, locked)
  return own and best ~= locked and self:favour(own) <= score and locked or best
end

---Scores every target by its distance or by a field, and solves for none.
---@param tried integer? has already failed
function Ranking:score_by_priority(tried)
  self:survey()
  for slot = 1, self.count do
    local index = self.indices[slot]
    local target = index ~= tried and self.targets[index] or false
    self.offered[slot] = target
    self.scores[slot] = target and self:offer(index, target, self.distances[slot])
  end
end

---For when none can be hit and no handler will rank them: marks those that could win as missed.
function Ranking:miss_all()
  if self.settings.aim.best_effort then
    self:survey()
  else
    local nearest = self:foremost()
    self.count, self.indices[1], self.distances[1] = nearest and 1 or 0, nearest, 0
  end
  for slot = 1, self.count do
    self.offered[slot], self.missed[slot] = false, true
  end
end

---Scores the slots at math.huge by their best efforts' misses. Of many, only three are looked at:
---the gun's target, the nearest, and each of the others in turn, which may then take over.
function Ranking:score_efforts()
  local scores, distances = self.scores, self.distances
  local left, nearest, next_up, first = 0, nil, nil, nil
  for slot = 1, self.count do
    if scores[slot] == math.huge then
      left, first, next_up = left + 1, first or slot, next_up or slot > self.turn and slot or nil
      nearest = nearest and distances[nearest] <= distances[slot] and nearest or slot
    end
  end
  self.turn = next_up or first or 0

  local options = self:solver_options()
  options.best_effort, options.slew = true, false
  for slot = 1, self.count do
    local index = self.indices[slot]
    local is_due = left <= MOST_EFFORTS or slot == nearest or slot == self.turn
    if left > 1 and scores[slot] == math.huge and (is_due or index == self.locked) then
      local effort = self:aim(index, self.offered[slot] or self.targets[index])
      scores[slot] = effort and (effort.miss or 0) * LAST_RESORT or math.huge
    end
  end
end

---Offers the targets that cannot be hit. Unless a handler ranks them, the nearest miss wins.
function Ranking:score_missed()
  local best_effort, is_handled = self.settings.aim.best_effort, self.registry:has("target")
  for slot = 1, self.count do
    local score = self.missed[slot] and math.huge
    if score and is_handled then
      score = self:offer(self.indices[slot], self.offered[slot], score)
    end
    if score == math.huge and not best_effort then
      score = self.distances[slot] * LAST_RESORT
    end
    self.scores[slot] = score
  end
  if best_effort then
    self:score_efforts()
  end
end

return Ranking

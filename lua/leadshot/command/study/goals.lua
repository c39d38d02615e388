-- What `fit` is asked: reading --find and --so, searching a study, and saying why that failed.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local goal_seek = require(root .. ".command.study.goal_seek")
local names = require(root .. ".scenario.names")
local parameters = require(root .. ".command.study.parameters")
local typed = require(root .. ".command.typed")
local values = require(root .. ".scenario.values")

local goals = {}

---@class leadshot.command.Goal
---@field slot leadshot.command.Slot the parameter to find
---@field from number
---@field to number
---@field result string
---@field text string the wanted value, as it was typed

---@param study leadshot.command.Study
---@param options table
---@return leadshot.command.Goal
function goals.read(study, options)
  local slot, span = study:free(options.find, "--find", "name=from:to")
  local flag, ends = "--find " .. slot.label, typed.split(span, ":")
  if type(slot.default) ~= "number" then
    failure.raise("%s: only a number can be found, or a coordinate such as target.x", flag)
  elseif #ends ~= 2 then
    typed.reject(flag, "from:to", span)
  end
  local from, to = typed.number(ends[1], flag), typed.number(ends[2], flag)
  if not values.is_finite(to - from) or from == to then
    typed.reject(flag, "two ends that are finite and differ", span)
  end
  local result, wanted = options.so:match("^%s*(.-)%s*=(.+)$")
  if not result then
    typed.reject("--so", "result=value", options.so)
  end
  study.angles:note(slot.label, typed.shared_unit(ends, flag))
  study.angles:note(result, (typed.unit(wanted)))
  return { slot = slot, from = from, to = to, result = result, text = wanted }
end

---How far a result is from the goal. A boolean or a word is -1 if it is right, and else 1.
---@param goal leadshot.command.Goal
---@param value number|string|boolean|nil
---@return number?
local function gap_of(goal, value)
  if value == nil or value ~= value then
    return nil
  end
  local flag = "--so " .. goal.result
  local wanted = typed.like(value, goal.text, flag)
  if type(value) ~= "number" then
    return value == wanted and -1 or 1
  elseif not values.is_finite(wanted) then
    typed.reject(flag, "a finite number", goal.text)
  end
  return value - wanted
end

---@param study leadshot.command.Study
---@param goal leadshot.command.Goal
---@return leadshot.command.Sought sought whose trials have the result's `value`, and any `error`
---@return leadshot.scenario.Outcome? excuse the first run that had no results
function goals.search(study, goal)
  local seen, excuse = {}, nil
  local sought = goal_seek(function(x)
    parameters.put(study.settings, goal.slot, x)
    local outcome = study:attempt()
    excuse = excuse or not outcome.results and outcome or nil
    local results = values.flat(outcome.results or {})
    for name in pairs(results) do
      seen[name] = true
    end
    local value, margin = results[goal.result], results[goal.result .. ".error"]
    return { x = x, gap = gap_of(goal, value), value = value, error = margin }
  end, goal.from, goal.to)

  if next(seen) and not seen[goal.result] then
    local hint = names.hint(goal.result, names.sorted(seen))
    failure.raise('--so: no run had a result named "%s"; %s', goal.result, hint)
  elseif not sought.best and excuse and excuse.error then
    failure.raise(excuse.error)
  end

  -- A boolean or a word is found where it becomes right, and a mean to within its error.
  local best, across = sought.best, sought.across
  if best and type(best.value) ~= "number" then
    sought.best = across and across.gap < 0 and across or best
    sought.found = sought.best.gap < 0
  elseif across and best and best.error then
    sought.found = math.abs(best.gap) <= best.error
  end
  return sought, excuse
end

---@param study leadshot.command.Study
---@param goal leadshot.command.Goal
---@param sought leadshot.command.Sought
---@param excuse? leadshot.scenario.Outcome
---@return string reason
function goals.reason_for(study, goal, sought, excuse)
  local best, across, angles = sought.best, sought.across, study.angles
  if not best then
    return excuse and excuse.reason or goal.result .. " never has a value"
  end
  local place = ("%s = %s"):format(goal.slot.label, angles:readable(goal.slot.label, best.x))
  local nearest = angles:readable(goal.result, best.value)
  if across then
    local other = angles:readable(goal.result, across.value)
    return ("%s jumps between %s and %s at %s"):format(goal.result, nearest, other, place)
  end
  return ("%s comes no nearer than %s, at %s"):format(goal.result, nearest, place)
end

return goals

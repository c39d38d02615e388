-- `leadshot fit`: the value of a parameter that gives a wanted result.

local root = (...):match("^(.*)%.command%.")
local Study = require(root .. ".command.study.study")
local definition = require(root .. ".scenario.definition")
local failure = require(root .. ".command.failure")
local goal_seek = require(root .. ".command.study.goal_seek")
local headings = require(root .. ".command.headings")
local json = require(root .. ".command.json")
local names = require(root .. ".scenario.names")
local parameters = require(root .. ".command.study.parameters")
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")
local text = require(root .. ".scenario.text")
local typed = require(root .. ".command.typed")
local values = require(root .. ".scenario.values")

local fit = { name = "fit" }

---@param command table argparse's
---@param words string[]
function fit.declare(command, words)
  command:summary("Find the value of a parameter that gives a result.")
  command:description(
    "Find the value of a parameter that gives a result. Of several, it is the first from the "
      .. "start of the range. Exits with 1 if there is none."
  )
  Study.declare(command, words)
  command
    :option("--find", "The parameter, and where to look.")
    :argname("<name=from:to>")
    :count(1)
    :overwrite(false)
  command
    :option("--so", "The result, and what it should be.")
    :argname("<result=value>")
    :count(1)
    :overwrite(false)
  Study.declare_repeat(command)
  command:flag("--json", "Print the value and the results as one JSON object.")
  picture_file.declare(command, "the scene with that value")
  command:epilog(
    "Example:\n   leadshot fit fly --speed 49 --elevation 30deg --gravity 0,-9.81 \\\n"
      .. "      --find quadratic_drag=0:0.02 --so range=122"
  )
end

---@class leadshot.command.Goal
---@field slot leadshot.command.Slot the parameter to find
---@field from number
---@field to number
---@field result string
---@field text string the wanted value, as it was typed

---@param study leadshot.command.Study
---@param options table
---@return leadshot.command.Goal
local function read_goal(study, options)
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
local function search(study, goal)
  local seen, excuse = {}, nil
  local sought = goal_seek(function(x)
    parameters.put(study.settings, goal.slot, x)
    local outcome = study:attempt()
    excuse = excuse or not outcome.results and outcome or nil
    local results = values.flat(outcome.results or {})
    for name in pairs(results) do
      seen[name] = true
    end
    local value, error = results[goal.result], results[goal.result .. ".error"]
    return { x = x, gap = gap_of(goal, value), value = value, error = error }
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
local function reason_for(study, goal, sought, excuse)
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

---@param study leadshot.command.Study
---@param label string
---@param value number
---@param results table<string, any>
---@return string json with the names of a sweep's row
local function as_json(study, label, value, results)
  local heading, exported = headings.new(), study.angles:exported(results)
  local keys = { heading("parameter", label) }
  local fields = { [keys[1]] = study.angles:exported({ [label] = value })[label] }
  for index, name in ipairs(definition.order(study.scenario, results)) do
    keys[index + 1] = heading("result", name)
    fields[keys[index + 1]] = exported[name]
  end
  return json.object(keys, fields)
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function fit.execute(options, console)
  local study = Study.open(options, console)
  local goal = read_goal(study, options)
  local sought, excuse = search(study, goal)
  local label, angles, x = goal.slot.label, study.angles, sought.best and sought.best.x or goal.from
  local reason = not sought.found and reason_for(study, goal, sought, excuse) or nil

  parameters.put(study.settings, goal.slot, x)
  local scene = picture_file.scene(options)
  local outcome = study:outcome(scene)
  if options.json then
    local results = not reason and outcome.results
    local object = results and as_json(study, label, x, results)
    console:write(object or json.object({ "reason" }, { reason = reason }), "\n")
  elseif reason then
    console:write("no solution: ", text.printable(reason), "\n", report.given(study.understood))
  else
    console:write(text.printable(label), " = ", angles:readable(label, x), "\n\n")
    console:write(report.of(study.scenario, outcome, angles), report.given(study.understood))
  end
  for _, other in ipairs(sought.others or {}) do
    local from, to = angles:readable(label, other[1].x), angles:readable(label, other[2].x)
    console:say(
      ("%s passes that value again for %s from %s to %s"):format(goal.result, label, from, to)
    )
  end
  picture_file.write(options, console, scene, study:heading(), reason)
  return reason and 1 or 0
end

return fit

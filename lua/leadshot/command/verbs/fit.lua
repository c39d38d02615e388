-- `leadshot fit`: the value of a parameter that gives a wanted result.

local root = (...):match("^(.*)%.command%.")
local Study = require(root .. ".command.study.study")
local definition = require(root .. ".scenario.definition")
local goals = require(root .. ".command.study.goals")
local headings = require(root .. ".command.headings")
local json = require(root .. ".command.json")
local parameters = require(root .. ".command.study.parameters")
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")
local text = require(root .. ".scenario.text")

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
  local goal = goals.read(study, options)
  local sought, excuse = goals.search(study, goal)
  local label, angles, x = goal.slot.label, study.angles, sought.best and sought.best.x or goal.from
  local reason = not sought.found and goals.reason_for(study, goal, sought, excuse) or nil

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

-- `leadshot run`: one run of a scenario.

local root = (...):match("^(.*)%.command%.")
local Study = require(root .. ".command.study.study")
local definition = require(root .. ".scenario.definition")
local json = require(root .. ".command.json")
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")

local run = { name = "run" }

---@param command table argparse's
---@param words string[]
function run.declare(command, words)
  command:summary("Run a scenario and print its results.")
  command:description("Run a scenario and print its results. Exits with 1 if it finds no solution.")
  Study.declare(command, words)
  command:flag("--json", "Print the results as one JSON object, at full precision.")
  picture_file.declare(command, "the scene")
  command:epilog("Example:\n   leadshot run grenade --set apex=8 --svg grenade.svg")
end

---Runs it once, prints the results, and draws any picture.
---@param study leadshot.command.Study
---@param options table
---@param console leadshot.command.Console
---@return integer status
function run.show(study, options, console)
  local scenario, scene = study.scenario, picture_file.scene(options)
  local outcome = study:outcome(scene)
  local results = study.angles:exported(outcome.results)
  if not options.json then
    console:write(
      report.of(scenario, outcome, study.angles),
      study.remark or "",
      report.given(study.understood)
    )
  elseif results then
    console:write(json.object(definition.order(scenario, results), results), "\n")
  else
    console:write(json.object({ "reason" }, outcome), "\n")
  end
  picture_file.write(options, console, scene, study:heading(), outcome.reason)
  return results and 0 or 1
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function run.execute(options, console)
  return run.show(Study.open(options, console), options, console)
end

return run

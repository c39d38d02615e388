-- `leadshot run`: one run of a scenario.

local root = (...):match("^(.*)%.command%.")
local Scene = require(root .. ".scenario.scene")
local definition = require(root .. ".scenario.definition")
local failure = require(root .. ".command.failure")
local json = require(root .. ".command.json")
local parameters = require(root .. ".command.parameters")
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")
local runner = require(root .. ".scenario.runner")
local scenario_file = require(root .. ".command.scenario_file")
local scene_picture = require(root .. ".command.picture.scene_picture")

local run = { name = "run" }

---@param command table argparse's
function run.declare(command)
  command:summary("Run a scenario and print its results.")
  command:description("Run a scenario and print its results. Exits with 1 if it finds no solution.")
  command:argument("scenario", "A Lua file, or a name from `leadshot list`.")
  command
    :option("--set", "Change a parameter: speed=30, angle=45deg, target=80,-5, target.x=80.")
    :argname("<name=value>")
    :count("*")
  command:flag("--json", "Print the results as one JSON object, at full precision.")
  picture_file.declare(command, "the scene")
  command:epilog("Example:\n   leadshot run grenade --set apex=8 --svg grenade.svg")
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function run.execute(options, console)
  local loaded = scenario_file.load(options.scenario)
  local scenario = loaded.scenario
  local settings = parameters.settle(scenario, options.set)
  scenario_file.check_output(loaded, options.svg)
  picture_file.check(options)

  local scene = options.svg and Scene.new() or Scene.blank()
  local outcome = runner.new(scenario)(settings, scene)
  if outcome.error then
    failure.raise(outcome.error)
  end

  if not options.json then
    console:write(report.of(scenario, outcome))
  elseif outcome.results then
    console:write(json.object(definition.order(scenario, outcome.results), outcome.results), "\n")
  else
    console:write(json.object({ "reason" }, outcome), "\n")
  end
  console:flush()

  picture_file.write(
    options,
    console,
    outcome.reason,
    parameters.captions(settings),
    function(captions)
      local heading =
        { title = scenario.title, captions = captions, up = scenario.up, units = scenario.units }
      return scene_picture(scene, heading)
    end
  )
  return outcome.results and 0 or 1
end

return run

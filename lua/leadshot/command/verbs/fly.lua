-- `leadshot fly`: where one shot comes down.

local root = (...):match("^(.*)%.command%.")
local Study = require(root .. ".command.study.study")
local flags = require(root .. ".command.shot.flags")
local fly_scenario = require(root .. ".command.shot.fly_scenario")
local picture_file = require(root .. ".command.picture_file")
local run = require(root .. ".command.verbs.run")

local fly = { name = "fly" }

---@param command table argparse's
function fly.declare(command)
  command:summary("Fly one shot, and say where it comes down.")
  command:description(
    "Fly one shot, and print its range, time, apex and impact speed. Exits with 1 if it never "
      .. "comes down. `sweep fly` and `fit fly` take the same flags, and can vary any of them."
  )
  command:usage("Usage: leadshot fly --speed <n> --elevation <angle> --gravity <x,y[,z]> ...")
  flags.declare(command, fly_scenario.groups())
  command:flag("--json", "Print one JSON object, at full precision.")
  flags.declare_angles(command)
  picture_file.declare(command, "the flight")
  command:epilog("Example:\n   leadshot fly --speed 40 --elevation 30deg --gravity 0,-9.81")
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function fly.execute(options, console)
  local study = Study.of_fly(options, console)
  picture_file.check(options)
  return run.show(study, options, console)
end

return fly

-- A scenario as the user has set it up: what `run`, `fly`, `sweep` and `fit` all start from.

local root = (...):match("^(.*)%.command%.")
local Angles = require(root .. ".scenario.angles")
local Scene = require(root .. ".scenario.scene")
local averaged = require(root .. ".command.study.averaged")
local definition = require(root .. ".scenario.definition")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local flags = require(root .. ".command.shot.flags")
local fly_scenario = require(root .. ".command.shot.fly_scenario")
local parameters = require(root .. ".command.study.parameters")
local picture_file = require(root .. ".command.picture_file")
local runner = require(root .. ".scenario.runner")
local scenario_file = require(root .. ".command.study.scenario_file")
local typed = require(root .. ".command.typed")

---@class leadshot.command.Study
---@field scenario leadshot.scenario.Definition
---@field settings table<string, any> the parameters' values
---@field angles leadshot.scenario.Angles
---@field repeats integer the runs that each outcome is the mean of
---@field understood string[] `name = value` for all that the user gave
---@field remark? string a line of text on why the last run was refused
---@field private run leadshot.scenario.Run
---@field private fixed leadshot.command.Slot[] those that the user gave
---@field private file? leadshot.command.ScenarioFile
local Study = {}
Study.__index = Study

local MOST_REPEATS = 1000000

---@param name? string
---@return boolean
local function means_fly(name)
  return name == "fly" and not (files.read("fly", 1) or files.read("fly.lua", 1))
end

---@param command table argparse's
---@param words string[] the whole command line
function Study.declare(command, words)
  command:argument("scenario", "A Lua file, a name from `leadshot list`, or fly and its flags.")
  command
    :option("--set", "Change a parameter: speed=30, angle=45deg, target=80,-5, target.x=80.")
    :argname("<name=value>")
    :count("*")
  flags.declare_angles(command)
  for _, word in ipairs(words) do
    if means_fly(word) then
      return flags.declare(command, fly_scenario.groups())
    end
  end
end

---@param command table argparse's
function Study.declare_repeat(command)
  command
    :option("--repeat", "Take the mean of this many runs, with `seed` from 1 up.")
    :argname("<n>")
    :overwrite(false)
end

---A bare angle is in radians, but one of 1 or more was almost surely meant in degrees.
---@private
---@param slot leadshot.command.Slot
---@param text string one value or many
---@param flag string
function Study:check_angles(slot, text, flag)
  local numbers = self.angles:unit(slot.label) and text:gsub("(:.*):.*", "%1") or ""
  for part in numbers:gmatch("[^:,]+") do
    if math.abs(tonumber(part) or 0) >= 1 then
      failure.raise(
        "%s %s: this is an angle, so write %sdeg or %srad",
        flag,
        slot.label,
        part,
        part
      )
    end
  end
end

---@private
---@param assignment string
function Study:set(assignment)
  local slot, text = parameters.find(self.settings, assignment, "--set", "name=value")
  self:check_angles(slot, text, "--set")
  local value = typed.like(slot.default, text, "--set " .. slot.label)
  self.angles:note(slot.label, type(value) == "number" and typed.unit(text) or nil)
  parameters.put(self.settings, slot, value)
  table.insert(self.fixed, slot)
  table.insert(self.understood, slot.label .. " = " .. self.angles:readable(slot.label, value))
end

---@private
---@param text string
function Study:average_over(text)
  local count = typed.number(text, "--repeat")
  if count < 1 or count > MOST_REPEATS or count % 1 ~= 0 then
    typed.reject("--repeat", "a whole number from 1 to " .. MOST_REPEATS, text)
  elseif type(self.settings.seed) ~= "number" then
    failure.raise("--repeat needs a number named `seed` among the scenario's parameters")
  end
  self:free("seed=", "--repeat", "") -- This refuses a `--set seed=`.
  self.repeats, self.settings.seed = math.floor(count), nil
  self.run = averaged(self.run, self.repeats)
end

---@param scenario leadshot.scenario.Definition
---@param options table
---@param handler? fun(raised: any): string
---@return leadshot.command.Study
local function new(scenario, options, handler)
  return setmetatable({
    scenario = scenario,
    settings = definition.defaults(scenario),
    angles = Angles.new(scenario.angles, options.angles),
    run = runner.new(scenario, handler),
    repeats = 1,
    understood = {},
    fixed = {},
  }, Study)
end

---@param options table
---@param console leadshot.command.Console
---@return leadshot.command.Study
function Study.of_fly(options, console)
  local given, assigned = flags.read(options, fly_scenario.groups(), console), {}
  for _, list in ipairs { options.set or {}, options.vary or {}, { options.find } } do
    for _, assignment in ipairs(list) do
      assigned[assignment:gsub("-", "_"):match("[%w_]+") or ""] = true
    end
  end
  local study
  local scenario = fly_scenario.new(given, assigned, function(remark)
    study.remark = remark
  end)
  study = new(scenario, options, failure.explain)
  study.angles:note("elevation", typed.unit(given.texts.elevation or ""))
  study.understood = flags.captions(given, study.angles)
  for index, name in ipairs(given.order) do
    study.fixed[index] = { label = name, name = name, flag = flags.spelled(name) }
  end
  return study
end

---@param options table
---@param console leadshot.command.Console
---@return leadshot.command.Study
function Study.open(options, console)
  local study
  if means_fly(options.scenario) then
    study = Study.of_fly(options, console)
  else
    local file = scenario_file.load(options.scenario, console)
    study = new(file.scenario, options)
    study.file = file
  end
  for _, assignment in ipairs(options.set) do
    study:set(assignment)
  end
  if options["repeat"] then
    study:average_over(options["repeat"])
  end
  study:check_output(options.svg)
  picture_file.check(options)
  return study
end

---@param path? string
function Study:check_output(path)
  if path and self.file then
    scenario_file.check_output(self.file, path)
  end
end

---Finds the parameter that an assignment names, for the command to vary.
---@param assignment string
---@param flag string
---@param form string how the assignment should look
---@return leadshot.command.Slot
---@return string text all after the `=`
function Study:free(assignment, flag, form)
  if self.settings.seed == nil and self.repeats > 1 and assignment:find("^seed=") then
    failure.raise('"seed" is given to both --repeat and %s', flag)
  end
  local slot, text = parameters.find(self.settings, assignment, flag, form)
  for _, fixed in ipairs(self.fixed) do
    -- Setting a vector and varying one coordinate of it loses nothing that matters.
    if parameters.overlap(slot, fixed) and (fixed.coordinate or not slot.coordinate) then
      failure.raise('"%s" is given to both %s and %s', fixed.label, fixed.flag or "--set", flag)
    end
  end
  self:check_angles(slot, text, flag)
  return slot, text
end

---Runs it with the present settings. Only Ctrl-C ends the command.
---@param scene? leadshot.Scene
---@return leadshot.scenario.Outcome
function Study:attempt(scene)
  local outcome = self.run(self.settings, scene or Scene.blank())
  if outcome.error and failure.is_interrupt(outcome.error) then
    failure.raise(outcome.error)
  end
  return outcome
end

---As `attempt`, but any error in the scenario ends the command.
---@param scene leadshot.Scene
---@return leadshot.scenario.Outcome
function Study:outcome(scene)
  local outcome = self:attempt(scene)
  if outcome.error then
    failure.raise(outcome.error)
  end
  return outcome
end

---@param varied? table<string, boolean> the labels to leave out
---@return leadshot.command.SceneHeading
function Study:heading(varied)
  local scenario = self.scenario
  local captions = parameters.captions(self.settings, self.angles, varied or {})
  if self.repeats > 1 then
    table.insert(captions, 1, ("means of %d runs"):format(self.repeats))
  end
  return { title = scenario.title, captions = captions, up = scenario.up, units = scenario.units }
end

return Study

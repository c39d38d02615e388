-- `leadshot sweep`: a run for every combination of some parameters.

local root = (...):match("^(.*)%.command%.")
local Progress = require(root .. ".command.verbs.sweep.progress")
local Samples = require(root .. ".command.verbs.sweep.samples")
local Scene = require(root .. ".scenario.scene")
local csv_rows = require(root .. ".command.verbs.sweep.csv_rows")
local curves = require(root .. ".command.picture.curves")
local definition = require(root .. ".scenario.definition")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local grid = require(root .. ".command.verbs.sweep.grid")
local heat_map = require(root .. ".command.picture.heat_map")
local json_rows = require(root .. ".command.verbs.sweep.json_rows")
local names = require(root .. ".scenario.names")
local parameters = require(root .. ".command.parameters")
local picture_file = require(root .. ".command.picture_file")
local runner = require(root .. ".scenario.runner")
local scenario_file = require(root .. ".command.scenario_file")

local sweep = { name = "sweep" }

local MOST_ROWS, MOST_PICTURED_ROWS = 10000000, 250000
local DEFAULT_CURVES, DEFAULT_HEAT_MAPS = 3, 1

-- A sweep this short gains more from a complete header than from an early one.
local SHORT_SWEEP_SECONDS = 4

---@param command table argparse's
function sweep.declare(command)
  command:summary("Run a scenario over ranges of its parameters, into CSV.")
  command:description(
    "Run a scenario for every combination of the varied parameters, and print a CSV row for each: "
      .. "its parameters, its results, and the reason if it has none. "
      .. "At most 10,000,000 rows, or 250,000 with a picture."
  )
  command:argument("scenario", "A Lua file, or a name from `leadshot list`.")
  command
    :option("--vary", "A range or a list: speed=20:40:11, angle=0:90deg:19, arc=low,high.")
    :argname("<name=from:to:count>")
    :count("+")
  command:option("--set", "Fix another parameter."):argname("<name=value>"):count("*")
  command:flag("--json", "Print a JSON list in place of CSV.")
  command
    :option("--output", "Write the rows to this file; as JSON if it is .json.")
    :argname("<out>")
  command:option("--svg", "Draw curves for one --vary, or a heat map for two."):argname("<out>")
  command
    :option("--plot", "A result to draw; by default the first three curves, or one heat map.")
    :argname("<name>")
    :count("*")
  command:epilog(
    "Example:\n   leadshot sweep grenade --vary apex=1:12:45 --svg apex.svg > apex.csv"
  )
end

---@class leadshot.command.Sweep
---@field scenario leadshot.scenario.Definition
---@field settings table<string, any>
---@field axes leadshot.command.Axis[]
---@field total number
---@field samples? leadshot.command.Samples
---@field console leadshot.command.Console
---@field progress leadshot.command.Progress

---@param options table
---@param axes leadshot.command.Axis[]
---@param total number
local function check_request(options, axes, total)
  local limit = options.svg and MOST_PICTURED_ROWS or MOST_ROWS
  if total > limit then
    local kind = options.svg and "a sweep with a picture" or "a sweep"
    failure.raise("%.15g rows are too many: the limit for %s is %d", total, kind, limit)
  elseif options.svg and #axes > 2 then
    failure.raise("--svg draws one or two varied parameters, not %d", #axes)
  elseif #options.plot > 0 and not options.svg then
    failure.raise("--plot needs --svg")
  elseif options.svg and options.output and files.are_same(options.svg, options.output) then
    failure.raise("--svg and --output name the same file, %s", options.svg)
  end
end

---The varied parameters in the order given, then the rest.
---@param job leadshot.command.Sweep
---@return string[]
local function parameter_order(job)
  local varied = {}
  for index, axis in ipairs(job.axes) do
    varied[index] = axis.slot.name
  end
  return names.ordered(varied, job.settings)
end

---@param job leadshot.command.Sweep
---@param rows leadshot.command.Rows
local function solve_all(job, rows)
  local run, scene = runner.new(job.scenario), Scene.blank()
  local done, raised, first_error = 0, 0, nil
  local finished, problem = pcall(grid.each, job.axes, job.settings, function()
    local outcome = run(job.settings, scene)
    if outcome.error then
      if failure.is_interrupt(outcome.error) then
        failure.raise(outcome.error)
      end
      raised, first_error = raised + 1, first_error or outcome.error
    end
    done = done + 1
    local reason = outcome.error and "error: " .. outcome.error or outcome.reason
    if job.samples then
      job.samples:add(done, outcome)
    end
    rows.add(job.settings, outcome.results, reason)
    local duration = job.progress:tick(done)
    if duration then
      if duration > SHORT_SWEEP_SECONDS then
        rows.hurry()
      end
      job.console:flush()
      job.progress:show(done, duration)
    end
  end)
  job.progress:clear()
  if finished or failure.is_interrupt(failure.message(problem) or tostring(problem)) then
    rows.finish() -- an interrupted sweep keeps what it has solved
  end
  if not finished then
    error(problem, 0)
  elseif raised == done then
    failure.raise("every row raised; the first: %s", first_error)
  elseif raised > 0 then
    job.console:say(
      ("warning: %d of %d rows raised; the first: %s"):format(raised, done, first_error)
    )
  end
end

---@param job leadshot.command.Sweep
---@param options table
---@param write fun(piece: string)
---@return leadshot.command.Rows
local function open_rows(job, options, write)
  if options.json or (options.output or ""):lower():find("%.json$") then
    return json_rows(job.scenario, parameter_order(job), write)
  end
  return csv_rows {
    scenario = job.scenario,
    parameter_names = parameter_order(job),
    settings = job.settings,
    streams = not options.output,
    write = write,
    warn = function(message)
      job.progress:clear()
      job.console:say(message)
    end,
  }
end

---@param job leadshot.command.Sweep
---@param samples leadshot.command.Samples
---@param path string
local function write_picture(job, samples, path)
  local varied = {}
  for _, axis in ipairs(job.axes) do
    varied[axis.slot.label] = true
  end
  local heading =
    { title = job.scenario.title, captions = parameters.captions(job.settings, varied) }
  local is_curve = #job.axes == 1
  local chosen, left_out = samples:chosen(is_curve and DEFAULT_CURVES or DEFAULT_HEAT_MAPS)
  local picture = is_curve and curves(job.axes[1], chosen, samples.reasons, heading)
    or heat_map(job.axes, chosen, samples.reasons, heading)
  files.replace(path, picture)
  local others = #left_out > 0 and "; --plot also draws " .. table.concat(left_out, ", ") or ""
  job.console:say("wrote " .. path .. others)
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function sweep.execute(options, console)
  local loaded = scenario_file.load(options.scenario)
  local scenario = loaded.scenario
  local settings, fixed = parameters.settle(scenario, options.set)
  local axes, total = grid.axes(definition.defaults(scenario), options.vary, fixed)
  check_request(options, axes, total)
  scenario_file.check_output(loaded, options.svg)
  scenario_file.check_output(loaded, options.output)
  picture_file.check(options)

  ---@type leadshot.command.Sweep
  local job = {
    scenario = scenario,
    settings = settings,
    axes = axes,
    total = total,
    samples = options.svg and Samples.new(scenario, options.plot) or nil,
    console = console,
    progress = Progress.new(console, total),
  }
  local function produce(write)
    solve_all(job, open_rows(job, options, write))
    console:flush()
    if job.samples then
      write_picture(job, job.samples, options.svg)
    end
  end

  if options.output then
    files.replace(options.output, produce)
    console:say("wrote " .. options.output)
  else
    produce(function(piece)
      job.progress:clear_for_row()
      console:write(piece)
    end)
  end
  return 0
end

return sweep

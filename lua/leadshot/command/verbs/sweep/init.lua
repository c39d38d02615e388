-- `leadshot sweep`: a run for every combination of some parameters.

local root = (...):match("^(.*)%.command%.")
local Progress = require(root .. ".command.verbs.sweep.progress")
local Samples = require(root .. ".command.verbs.sweep.samples")
local Study = require(root .. ".command.study.study")
local csv_rows = require(root .. ".command.verbs.sweep.csv_rows")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local grid = require(root .. ".command.verbs.sweep.grid")
local json_rows = require(root .. ".command.verbs.sweep.json_rows")
local names = require(root .. ".scenario.names")
local sweep_picture = require(root .. ".command.verbs.sweep.sweep_picture")

local sweep = { name = "sweep" }

local MOST_RUNS, MOST_PICTURED_ROWS = 10000000, 250000

-- A sweep this short gains more from a complete header than from an early one.
local SHORT_SWEEP_SECONDS = 4

---@param command table argparse's
---@param words string[]
function sweep.declare(command, words)
  command:summary("Run a scenario over ranges of its parameters, into CSV.")
  command:description(
    "Run a scenario for every combination of the varied parameters, and print a CSV row for each: "
      .. "its parameters, its results, and the reason if it has none. "
      .. "At most 10,000,000 runs, and 250,000 rows with a picture."
  )
  Study.declare(command, words)
  command
    :option("--vary", "A range or a list: speed=20:40:11, angle=0:90deg:19, arc=low,high.")
    :argname("<name=from:to:count>")
    :count("*")
  Study.declare_repeat(command)
  command:flag("--json", "Print a JSON list in place of CSV.")
  command
    :option("--output", "Write the rows to this file; as JSON if it is .json.")
    :argname("<out>")
  command:option("--svg", "Draw curves or a map of one or two --vary."):argname("<out>")
  command
    :option("--plot", "A result to draw; by default the first three curves, or one heat map.")
    :argname("<name>")
    :count("*")
  command:epilog(
    "Example:\n   leadshot sweep grenade --vary apex=1:12:45 --svg apex.svg > apex.csv"
  )
end

---@class leadshot.command.Sweep
---@field study leadshot.command.Study
---@field axes leadshot.command.Axis[]
---@field total number
---@field samples? leadshot.command.Samples
---@field console leadshot.command.Console
---@field progress leadshot.command.Progress

---@param job leadshot.command.Sweep
---@param options table
local function check_request(job, options)
  local runs, varied = job.total * job.study.repeats, #job.axes
  if varied == 0 and not options["repeat"] then
    failure.raise("a sweep needs --vary or --repeat\nSee `leadshot sweep --help`.")
  elseif options.svg and job.total > MOST_PICTURED_ROWS then
    local message = "%.15g rows are too many: the limit for a sweep with a picture is %d"
    failure.raise(message, job.total, MOST_PICTURED_ROWS)
  elseif runs > MOST_RUNS then
    local what = runs == job.total and "rows" or "runs"
    failure.raise("%.15g %s are too many: the limit for a sweep is %d", runs, what, MOST_RUNS)
  elseif options.svg and (varied == 0 or varied > 2) then
    failure.raise("--svg draws one or two varied parameters, not %d", varied)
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
  return names.ordered(varied, job.study.settings)
end

---@param job leadshot.command.Sweep
---@param rows leadshot.command.Rows
---@param row integer
---@return string? error what the scenario raised
local function solve_row(job, rows, row)
  local study = job.study
  grid.go_to(job.axes, study.settings, row)
  local outcome = study:attempt()
  local reason = outcome.error and "error: " .. outcome.error or outcome.reason
  if job.samples then
    job.samples:add(row, outcome)
  end
  rows.add(study.angles:exported(study.settings), study.angles:exported(outcome.results), reason)
  local duration = job.progress:tick(row)
  if duration then
    if duration > SHORT_SWEEP_SECONDS then
      rows.hurry()
    end
    job.console:flush()
    job.progress:show(row, duration)
  end
  return outcome.error
end

---@param job leadshot.command.Sweep
---@param rows leadshot.command.Rows
local function solve_all(job, rows)
  local total, raised, first_error = math.floor(job.total), 0, nil
  local finished, problem = pcall(function()
    for row = 1, total do
      local message = solve_row(job, rows, row)
      if message then
        raised, first_error = raised + 1, first_error or message
      end
    end
  end)
  job.progress:clear()
  if finished or failure.is_interrupt(failure.message(problem) or tostring(problem)) then
    rows.finish() -- an interrupted sweep keeps what it has solved
  end
  if not finished then
    error(problem, 0)
  elseif raised == total then
    failure.raise("every row raised; the first: %s", first_error)
  elseif raised > 0 then
    job.console:say(
      ("warning: %d of %d rows raised; the first: %s"):format(raised, total, first_error)
    )
  end
end

---@param job leadshot.command.Sweep
---@param options table
---@param write fun(piece: string)
---@return leadshot.command.Rows
local function open_rows(job, options, write)
  if options.json then
    return json_rows(job.study.scenario, parameter_order(job), write)
  end
  return csv_rows {
    scenario = job.study.scenario,
    parameter_names = parameter_order(job),
    settings = job.study.settings,
    streams = not options.output,
    write = write,
    warn = function(message)
      job.progress:clear()
      job.console:say(message)
    end,
  }
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function sweep.execute(options, console)
  local study = Study.open(options, console)
  local axes, total = grid.axes(study, options.vary)

  ---@type leadshot.command.Sweep
  local job = {
    study = study,
    axes = axes,
    total = total,
    samples = options.svg and Samples.new(study, options.plot) or nil,
    console = console,
    progress = Progress.new(console, total),
  }
  check_request(job, options)
  if options.output then
    study:check_output(options.output)
    options.json = options.json or options.output:lower():find("%.json$")
    files.check_format("--output", options.output, options.json and "json" or "csv")
    files.check_writable(options.output)
  end

  local function produce(write)
    solve_all(job, open_rows(job, options, write))
    console:flush()
    if job.samples then
      local picture, left_out = sweep_picture(study, axes, job.samples)
      files.replace(options.svg, picture)
      local others = left_out[1] and "; --plot also draws " .. table.concat(left_out, ", ") or ""
      console:say("wrote " .. options.svg .. others)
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

-- `leadshot table`: the elevation for each of some ranges.

local root = (...):match("^(.*)%.command%.")
local Angles = require(root .. ".scenario.angles")
local FiringRange = require(root .. ".command.shot.firing_range")
local KINDS = require(root .. ".command.shot.flag_kinds")
local failure = require(root .. ".command.failure")
local flag_groups = require(root .. ".command.shot.flag_groups")
local flags = require(root .. ".command.shot.flags")
local listing = require(root .. ".command.listing")
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")
local table_rows = require(root .. ".command.shot.table_rows")
local value_list = require(root .. ".command.value_list")

local firing_table = { name = "table" }

local MOST_ROWS, MOST_DRAWN = 100000, 40

---@return leadshot.command.FlagGroup[]
local function groups()
  local ground = "The height of the targets; by default 0."
  return {
    flag_groups.shooter(),
    {
      name = "targets",
      title = "The targets",
      { name = "ground", kind = KINDS.NUMBER, help = ground },
    },
    flag_groups.projectile(),
    flag_groups.options("best_effort"),
  }
end

---@param command table argparse's
function firing_table.declare(command)
  command:summary("Print a firing table.")
  command:description(
    "For each range along +x, print the elevation, time, apex, impact speed and drift to the "
      .. "right. Exits with 1 if no range can be hit."
  )
  command:usage(
    "Usage: leadshot table --ranges <from:to:count> --speed <n> --gravity <x,y[,z]> ..."
  )
  command
    :option("--ranges", "As 100:1800:18, or 50,100,250.")
    :argname("<from:to:count>")
    :count(1)
    :overwrite(false)
  flags.declare(command, groups())
  command:mutex(command:flag("--csv", "Print CSV."), command:flag("--json", "Print a JSON list."))
  flags.declare_angles(command)
  picture_file.declare(command, "the flights")
  command:epilog(
    "Example:\n   leadshot table --ranges 100:1800:18 --speed 140 --gravity 0,-9.81 --arc high"
  )
end

---@param rows table<string, any>[]
---@param speed? number as it was given
---@return string[] columns with the speed, if that is free
local function columns_for(rows, speed)
  local columns = { "range", "elevation", "time", "apex", "impact_speed", "drift", "reason" }
  for _, row in ipairs(rows) do
    if row.speed and row.speed ~= speed then
      table.insert(columns, 3, "speed")
      break
    end
  end
  return columns
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function firing_table.execute(options, console)
  local ranges, given =
    value_list(0, options.ranges, "--ranges"), flags.read(options, groups(), console)
  if ranges.count > MOST_ROWS then
    failure.raise("--ranges: %.15g rows are too many; the limit is %d", ranges.count, MOST_ROWS)
  elseif given.values.speed == math.huge then
    failure.raise("--speed must be finite: a beam needs no table")
  end
  picture_file.check(options)
  local tables = flags.tables(given.values, groups())
  local job = {
    range = FiringRange.new(tables),
    ground = tables.targets.ground or 0,
    options = tables.options,
  }
  job.options.best_effort = given.dimensions == 3 -- A spot that is out of range may drift into it.

  local scene, rows, reason = picture_file.scene(options), {}, "out_of_range"
  scene:surface({ job.ground, job.options.avoid }, "ground")
  for index = 1, math.floor(ranges.count) do
    local is_drawn = (index - 1) % math.ceil(ranges.count / MOST_DRAWN) == 0
    rows[index] = failure.blame_user(
      table_rows.at,
      job,
      ranges.value(index),
      is_drawn and scene or scene.hidden
    )
    reason = reason and rows[index].reason
  end

  local angles, columns =
    Angles.new({ "elevation" }, options.angles), columns_for(rows, given.values.speed)
  local captions = flags.captions(given, angles)
  if options.csv or options.json then
    console:write((options.csv and listing.csv or listing.json)(columns, rows, angles))
  else
    console:write(
      listing.text(columns, rows, angles),
      table_rows.reach_note(job, rows),
      report.given(captions)
    )
  end
  local heading = { title = "A firing table", captions = captions, gravity = given.values.gravity }
  picture_file.write(options, console, scene, heading, reason)
  return reason and 1 or 0
end

return firing_table

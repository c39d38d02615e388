-- `leadshot aim`: every hit of a problem that is given in flags.

local root = (...):match("^(.*)%.command%.")
local Angles = require(root .. ".scenario.angles")
local Problem = require(root .. ".command.shot.problem")
local failure = require(root .. ".command.failure")
local flag_groups = require(root .. ".command.shot.flag_groups")
local flags = require(root .. ".command.shot.flags")
local hits_scene = require(root .. ".command.shot.hits_scene")
local json = require(root .. ".command.json")
local names = require(root .. ".scenario.names")
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")
local shots = require(root .. ".command.shot.shots")
local values = require(root .. ".scenario.values")

local aim = { name = "aim" }

-- Any other field of a shot follows these. Text leaves out what would only repeat the rest.
local FIRST_FIELDS = { "time", "elevation", "speed", "direction", "velocity", "origin", "point" }
local NOT_IN_TEXT = { direction = true, origin = true }

---@return leadshot.command.FlagGroup[]
local function groups()
  return {
    flag_groups.shooter(true),
    flag_groups.target(),
    flag_groups.projectile(),
    flag_groups.options(),
  }
end

---@param command table argparse's
function aim.declare(command)
  command:summary("List every hit of a shot described by flags.")
  command:description(
    "List every hit, earliest first. Vectors are x,y or x,y,z. Exits with 1 if nothing hits."
  )
  command:usage("Usage: leadshot aim --target <x,y[,z]> [--speed <n>] [--gravity <x,y[,z]>] ...")
  flags.declare(command, groups())
  command:flag("--json", "Print one JSON object, at full precision.")
  flags.declare_angles(command)
  picture_file.declare(command, "the hits")
  command:epilog(
    "Examples:\n"
      .. "   leadshot aim --from 0,0 --target 80,0 --speed 30 --gravity 0,-10\n"
      .. "   leadshot aim --target 60,0 --target-velocity -4,0 --gravity 0,-10 --elevation 45deg"
  )
end

---A shot's fields as plain values, and its elevation if there is gravity.
---@param problem leadshot.command.Problem
---@param shot leadshot.Shot
---@return table<string, any>
local function fields_of(problem, shot)
  local fields = { elevation = shots.elevation(shot.direction, problem.projectile.gravity) }
  for name, value in pairs(shot) do
    fields[name] = values.plain(value)
  end
  return fields
end

---@param problem leadshot.command.Problem
---@param list leadshot.Shot[] at least one
---@return string
local function as_table(problem, list)
  local rows, shown = { {} }, {}
  for index, shot in ipairs(list) do
    rows[index + 1] = fields_of(problem, shot)
    for name, value in pairs(rows[index + 1]) do
      local is_dull = NOT_IN_TEXT[name] or (name == "delay" and value == 0)
      shown[name] = shown[name] or not is_dull or nil
    end
  end
  rows[1] = names.ordered(FIRST_FIELDS, shown)
  for index = 2, #rows do
    local fields = rows[index]
    rows[index] = {}
    for place, name in ipairs(rows[1]) do
      rows[index][place] = fields[name] ~= nil and problem.angles:readable(name, fields[name]) or ""
    end
  end
  return report.columns(rows)
end

---@param problem leadshot.command.Problem
---@param hits leadshot.Shot[]
---@param reason? string
---@param best_effort? leadshot.Shot
---@return string
local function as_text(problem, hits, reason, best_effort)
  if #hits > 0 then
    return ("%d hit%s\n"):format(#hits, #hits == 1 and "" or "s") .. as_table(problem, hits)
  end
  local nearest = best_effort and "best effort:\n" .. as_table(problem, { best_effort }) or ""
  local note = reason == "out_of_range" and problem:reach_note() or ""
  return ("no solution: %s\n%s%s"):format(reason, note, nearest)
end

---@param problem leadshot.command.Problem
---@param hits leadshot.Shot[]
---@param reason? string
---@param best_effort? leadshot.Shot
---@return string
local function as_json(problem, hits, reason, best_effort)
  local function object(shot)
    local fields = problem.angles:exported(fields_of(problem, shot))
    return json.object(names.ordered(FIRST_FIELDS, fields), fields)
  end
  if #hits == 0 then
    local nearest = best_effort and ', "best_effort": ' .. object(best_effort) or ""
    return ('{"hits": [], "reason": %s%s}\n'):format(json.value(reason), nearest)
  end
  local lines = {}
  for index, shot in ipairs(hits) do
    lines[index] = "  " .. object(shot)
  end
  return '{"hits": [\n' .. table.concat(lines, ",\n") .. "\n]}\n"
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function aim.execute(options, console)
  local given = flags.read(options, groups(), console)
  picture_file.check(options)
  local angles = Angles.new({ "elevation", "leeway" }, options.angles)
  local problem = Problem.new(flags.tables(given.values, groups()), angles)
  local hits, reason, best_effort = problem:solve()
  local captions = flags.captions(given, angles)
  if options.json then
    console:write(as_json(problem, hits, reason, best_effort))
  else
    console:write(as_text(problem, hits, reason, best_effort), report.given(captions))
  end

  local scene = picture_file.scene(options)
  if options.svg then
    failure.blame_user(hits_scene, problem, hits, best_effort, scene)
  end
  local title = reason and "No hit" or "Every hit"
  local heading = { title = title, captions = captions, gravity = given.values.gravity }
  picture_file.write(options, console, scene, heading, reason)
  return #hits > 0 and 0 or 1
end

return aim

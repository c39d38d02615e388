-- `leadshot aim`: every hit of a problem that is given in flags.

local root = (...):match("^(.*)%.command%.")
local Angles = require(root .. ".scenario.angles")
local failure = require(root .. ".command.failure")
local flags = require(root .. ".command.shot.flags")
local hits_scene = require(root .. ".command.shot.hits_scene")
local json = require(root .. ".command.json")
local ls = require(root)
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
  return { flags.shooter(true), flags.target(), flags.projectile(), flags.options(), flags.bank() }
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

---@class leadshot.command.Problem
---@field projectile leadshot.Projectile
---@field from table
---@field target any
---@field options table
---@field start any where the target is at first
---@field target_moves boolean
---@field angles leadshot.scenario.Angles

---@param tables table<string, table> as `flags.tables` gives them
---@param angles leadshot.scenario.Angles
---@return leadshot.command.Problem
local function problem_of(tables, angles)
  local from, target = tables.from, tables.target
  local start = (#target.position == 2 and ls.vec2 or ls.vec3)(target.position)
  local target_moves = (target.velocity or target.acceleration) ~= nil
  from.position = from.position or start * 0
  if target.rate then
    if target.acceleration or not target.velocity then
      failure.raise("--target-rate needs --target-velocity, and excludes --target-acceleration")
    end
    target = failure.blame_user(ls.motion.turning, target)
  end
  if next(tables.bank) and not tables.bank.surface then
    failure.raise("--bank-most, --bank-restitution and --bank-friction need --bank, the surface")
  end
  tables.options.bank = tables.bank.surface and tables.bank
  return {
    projectile = failure.blame_user(ls.projectile, tables.projectile),
    from = from,
    target = target,
    options = tables.options,
    start = start,
    target_moves = target_moves,
    angles = angles,
  }
end

---@param problem leadshot.command.Problem
---@return leadshot.Shot[] hits
---@return string? reason
---@return leadshot.Shot? best_effort
local function solve(problem)
  local projectile, from, target = problem.projectile, problem.from, problem.target
  local first, reason, best_effort =
    failure.blame_user(projectile.aim, projectile, from, target, problem.options)
  if not first then
    return {}, reason, best_effort
  end
  problem.options.best_effort = nil
  return failure.blame_user(projectile.solutions, projectile, from, target, problem.options)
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

---How far it could hit a still point, on the line to where the target starts.
---@param problem leadshot.command.Problem
---@return string
local function reach_note(problem)
  problem.options.best_effort = nil
  local toward = problem.start - problem.from.position
  local distance = toward:length()
  local reach = distance > 0
    and shots.reach(function(along)
      local point = toward * (along / distance) + problem.from.position
      return (select(2, problem.projectile:aim(problem.from, point, problem.options)))
    end, distance)
  if not reach then
    return "It can reach nothing in the target's direction.\n"
  end
  local note = reach < distance and "It can reach %s toward the target, which is %s away.\n"
    or "It can reach %s toward the target, which starts %s away but moves out of reach.\n"
  return note:format(
    reach == math.huge and "any distance" or ("%.5g"):format(reach),
    values.readable(distance)
  )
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
  local note = reason == "out_of_range" and reach_note(problem) or ""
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
  local problem = problem_of(flags.tables(given.values, groups()), angles)
  local hits, reason, best_effort = solve(problem)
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

-- `leadshot aim`: every hit of a problem that is given in flags.

local root = (...):match("^(.*)%.command%.")
local Scene = require(root .. ".scenario.scene")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local flags = require(root .. ".command.flags")
local json = require(root .. ".command.json")
local ls = require(root)
local names = require(root .. ".scenario.names")
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")
local scene_picture = require(root .. ".command.picture.scene_picture")
local values = require(root .. ".scenario.values")

local aim = { name = "aim" }

-- In JSON, any other field of a shot follows these.
local FIRST_FIELDS = { "time", "elevation", "speed", "direction", "velocity", "origin", "point" }
local SHOWN_FIELDS = { "time", "elevation", "speed", "velocity", "point", "miss" }

---@return leadshot.command.FlagGroup[]
local function groups()
  return { flags.shooter(), flags.target(), flags.projectile(), flags.options() }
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
---@field target_moves boolean

---@param tables table<string, table> as `flags.read` gives them
---@return leadshot.command.Problem
local function problem_of(tables)
  local from, target = tables.from, tables.target
  local zero = #target.position == 2 and { 0, 0 } or { 0, 0, 0 }
  local target_moves = (target.velocity or target.acceleration) ~= nil
  from.position = from.position or zero
  if target.rate then
    if target.acceleration or not target.velocity then
      failure.raise("--target-rate needs --target-velocity, and excludes --target-acceleration")
    end
    target = failure.blame_user(ls.motion.turning, target)
  end
  return {
    projectile = failure.blame_user(ls.projectile, tables.projectile),
    from = from,
    target = target,
    options = tables.options,
    target_moves = target_moves,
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
  local fields, gravity = {}, problem.projectile.gravity
  for name, value in pairs(shot) do
    fields[name] = values.plain(value)
  end
  if gravity and gravity:length() > 0 then
    fields.elevation = math.abs(shot.direction:angle_to(gravity)) - math.pi / 2
  end
  return fields
end

---@param problem leadshot.command.Problem
---@param shots leadshot.Shot[] at least one
---@return string
local function as_table(problem, shots)
  local rows = { {} }
  for index, shot in ipairs(shots) do
    local fields, row = fields_of(problem, shot), {}
    fields.elevation = fields.elevation and values.readable(math.deg(fields.elevation)) .. "deg"
    for _, name in ipairs(SHOWN_FIELDS) do
      if fields[name] then
        row[#row + 1] = values.readable(fields[name])
        rows[1][#row] = name
      end
    end
    rows[index + 1] = row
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
  return ("no solution: %s\n%s"):format(reason, nearest)
end

---@param problem leadshot.command.Problem
---@param hits leadshot.Shot[]
---@param reason? string
---@param best_effort? leadshot.Shot
---@return string
local function as_json(problem, hits, reason, best_effort)
  local function object(shot)
    local fields = fields_of(problem, shot)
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

---@param problem leadshot.command.Problem
---@param shots leadshot.Shot[] the hits, or else any best effort
---@return leadshot.Scene
local function scene_of(problem, shots)
  local scene, projectile, target = Scene.new(), problem.projectile, problem.target
  scene:surface(problem.options.avoid or {}, "avoided")
  for _, shot in ipairs(shots) do
    local name = shot.miss and "best effort"
      or shot.speed == math.huge and "beam"
      or ("%.3g s at speed %s"):format(shot.time, values.readable(shot.speed))
    if shot.speed == math.huge then
      scene:line(shot.origin, shot.point, name)
    else
      scene:flight(projectile:flight(shot.origin, shot.velocity), shot.time, name)
    end
    scene:point(shot.point, shot.miss and "target" or name)
  end
  local start, last = ls.type(target) and target:at(0) or target.position, shots[#shots]
  if problem.target_moves and last then
    local motion = ls.type(target) and target
      or ls.projectile { acceleration = target.acceleration }
        :flight(start, target.velocity or last.point * 0)
    scene:flight(motion, last.delay + last.time, { name = "target", dashed = true })
  end
  if problem.target_moves or not last then
    scene:point(start, "target")
  end
  scene:label(start, "target")
  local launch = last and last.origin or problem.from.position
  scene:point(launch)
  scene:label(launch, "launch")
  return scene
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function aim.execute(options, console)
  local tables, captions = flags.read(options, groups())
  picture_file.check(options)
  if options.svg then
    files.check_writable(options.svg)
  end
  local problem = problem_of(tables)
  local hits, reason, best_effort = solve(problem)
  console:write((options.json and as_json or as_text)(problem, hits, reason, best_effort))
  console:flush()
  picture_file.write(options, console, reason, captions, function()
    local scene = failure.blame_user(scene_of, problem, best_effort and { best_effort } or hits)
    local gravity = values.coordinates(problem.projectile.gravity)
    local title = reason and "No hit" or "Every hit"
    return scene_picture(scene, { title = title, captions = captions, gravity = gravity })
  end)
  return #hits > 0 and 0 or 1
end

return aim

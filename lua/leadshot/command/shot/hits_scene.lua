-- Draws the hits that `aim` found, with the target and whatever was in the way.

local root = (...):match("^(.*)%.command%.")
local ls = require(root)
local shots = require(root .. ".command.shot.shots")
local values = require(root .. ".scenario.values")

---@param problem leadshot.command.Problem
---@return leadshot.Flight|leadshot.Motion
local function motion_of(problem)
  local target = problem.target
  return ls.type(target) and target
    or ls.projectile { acceleration = target.acceleration }
      :flight(problem.start, target.velocity or problem.start * 0)
end

---@param problem leadshot.command.Problem
---@param shot leadshot.Shot
---@param is_best_effort boolean
---@param scene leadshot.Scene
local function draw_shot(problem, shot, is_best_effort, scene)
  local name = is_best_effort and "best effort"
    or shot.speed == math.huge and "beam"
    or ("%.3g s at speed %s"):format(shot.time, values.readable(shot.speed))
  if shot.speed == math.huge then
    scene:line(shot.origin, shot.point, name)
  else
    local flight = shots.flight(problem.projectile, shot, shot.time)
    scene:flight(flight, shot.time, name)
    shots.draw_body(scene, problem.projectile, flight:at(shot.time), name)
  end
  scene:point(shot.point, is_best_effort and "target" or name)
end

---@param problem leadshot.command.Problem
---@param hits leadshot.Shot[]
---@param best_effort? leadshot.Shot
---@param scene leadshot.Scene
return function(problem, hits, best_effort, scene)
  local list = best_effort and { best_effort } or hits
  local options, motion, last = problem.options, motion_of(problem), list[#list]
  scene:surface(options.avoid or {}, "avoided")
  for _, shot in ipairs(list) do
    draw_shot(problem, shot, shot == best_effort, scene)
  end
  if problem.target_moves and last then
    scene:flight(motion, last.delay + last.time, { name = "target", dashed = true })
  end
  for index = 1, problem.target_moves and math.max(#list, 1) or 1 do
    local time = list[index] and list[index].delay + list[index].time or 0
    shots.draw_size(scene, options.hitbox, motion:at(time), "target")
  end
  if problem.target_moves or not last then
    scene:point(problem.start, "target")
  end
  scene:label(problem.start, "target")
  local launch = last and last.origin or problem.from.position
  scene:point(launch)
  scene:label(launch, "launch")
end

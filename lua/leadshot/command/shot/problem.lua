-- What `aim` is asked: a projectile, a shooter, a target and options, as the library takes them.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local ls = require(root)
local shots = require(root .. ".command.shot.shots")
local values = require(root .. ".scenario.values")

---@class leadshot.command.Problem
---@field projectile leadshot.Projectile
---@field from table
---@field target any
---@field options table
---@field start any where the target is at first
---@field target_moves boolean
---@field angles leadshot.scenario.Angles
local Problem = {}
Problem.__index = Problem

---@param tables table<string, table> as `flags.tables` gives them
---@param angles leadshot.scenario.Angles
---@return leadshot.command.Problem
function Problem.new(tables, angles)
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
  return setmetatable({
    projectile = failure.blame_user(ls.projectile, tables.projectile),
    from = from,
    target = target,
    options = tables.options,
    start = start,
    target_moves = target_moves,
    angles = angles,
  }, Problem)
end

---@return leadshot.Shot[] hits
---@return string? reason
---@return leadshot.Shot? best_effort
function Problem:solve()
  local projectile, from, target = self.projectile, self.from, self.target
  local first, reason, best_effort =
    failure.blame_user(projectile.aim, projectile, from, target, self.options)
  if not first then
    return {}, reason, best_effort
  end
  self.options.best_effort = nil
  return failure.blame_user(projectile.solutions, projectile, from, target, self.options)
end

---How far it could hit a still point, on the line to where the target starts.
---@return string
function Problem:reach_note()
  self.options.best_effort = nil
  local toward = self.start - self.from.position
  local distance = toward:length()
  local reach = distance > 0
    and shots.reach(function(along)
      local point = toward * (along / distance) + self.from.position
      return (select(2, self.projectile:aim(self.from, point, self.options)))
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

return Problem

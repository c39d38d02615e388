-- Solves the rows of a firing table.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local shots = require(root .. ".command.shot.shots")
local values = require(root .. ".scenario.values")

local table_rows = {}

local MOST_DRIFT_PASSES, SETTLED = 12, 1e-9

---@class leadshot.command.TableJob
---@field range leadshot.command.FiringRange
---@field ground number
---@field options table

---The shot that is fired straight ahead and comes down at this distance, wherever it drifts to.
---Each pass aims at the spot that the last one's elevation drifts to: a fixed-point iteration.
---@param job leadshot.command.TableJob
---@param distance number
---@return leadshot.Shot? shot
---@return string? reason
local function solve(job, distance)
  local range, projectile, drift = job.range, job.range.projectile, 0
  local shot, reason, nearest
  for _ = 1, MOST_DRIFT_PASSES do
    local target = range:point_on(job.ground, distance, drift)
    shot, reason, nearest = projectile:aim(range.from, target, job.options)
    local guide = shot or nearest
    if not guide or math.abs(range.right:dot(guide.direction)) <= SETTLED then
      break
    end
    local ahead = range:launch(shots.elevation(guide.direction, projectile.gravity), guide.speed)
    local last = drift
    local point = shots.flight(projectile, ahead, guide.time):at(guide.time)
    if not point then
      return nil, "no_convergence"
    end
    drift = range.right:dot(point - ahead.origin)
    if not shot and math.abs(drift - last) <= 1e-3 * math.abs(drift) then
      break
    end
  end
  return shot, reason
end

---@param job leadshot.command.TableJob
---@param distance number
---@param scene leadshot.Scene
---@return table<string, any> row
function table_rows.at(job, distance, scene)
  if not values.is_finite(distance) or distance < 0 then
    failure.raise(
      "--ranges: a range must be finite and not negative, got %s",
      values.readable(distance)
    )
  end
  local projectile, shot, reason = job.range.projectile, solve(job, distance)
  local flight = shot and shots.flight(projectile, shot, shot.time)
  local row = shot and flight and job.range:measure(flight, shot.time) --[[@as table?]]
  if not (shot and flight and row) then
    reason = reason or "no_convergence"
    scene:point(job.range:point_on(job.ground, distance, 0), reason)
    return { range = distance, reason = reason }
  end
  row.range, row.speed = distance, shot.speed
  row.elevation = shots.elevation(shot.direction, projectile.gravity)
  scene:flight(flight, shot.time, { name = "flights", faint = true })
  scene:point(shot.point, "flights")
  return row
end

---@param job leadshot.command.TableJob
---@param rows table<string, any>[]
---@return string
function table_rows.reach_note(job, rows)
  for _, row in ipairs(rows) do
    if row.reason == "out_of_range" and row.range > 0 then
      local reach = shots.reach(function(distance)
        return (select(2, solve(job, distance)))
      end, row.range)
      return values.is_finite(reach) and ("It reaches %s at most.\n"):format(values.readable(reach))
        or ""
    end
  end
  return ""
end

return table_rows

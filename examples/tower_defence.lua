-- Towers fire slow bolts at creeps on a winding path. Aiming along the path hits round its corners,
-- where a straight-line lead sends the bolt on into the grass.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP, CREEP_RADIUS, SPACING = 1 / 60, 8, 90
local WAYPOINTS = {
  ls.vec2(0, 60),
  ls.vec2(200, 60),
  ls.vec2(200, 280),
  ls.vec2(380, 280),
  ls.vec2(380, 90),
  ls.vec2(560, 90),
  ls.vec2(560, 250),
  ls.vec2(760, 250),
}
local TOWERS = { ls.vec2(110, 170), ls.vec2(290, 150), ls.vec2(470, 220), ls.vec2(660, 140) }

---The game's own walk: a creep's position and heading, or nil once it is off the path.
---@param distance number
---@return leadshot.Vec2? position
---@return leadshot.Vec2? heading
local function walk(distance)
  for index = 2, distance >= 0 and #WAYPOINTS or 0 do
    local leg = WAYPOINTS[index] - WAYPOINTS[index - 1]
    if distance <= leg:length() then
      return WAYPOINTS[index - 1] + leg:normalized() * distance, leg:normalized()
    end
    distance = distance - leg:length()
  end
end

---Steps a bolt and its creep until the bolt is due.
---@param p table
---@param shot leadshot.Shot
---@param distance number how far along the path the creep is
---@return boolean hit
local function follow(p, shot, distance)
  local bolt = shot.origin
  for time = 0, shot.time, STEP do
    local step = math.min(STEP, shot.time - time)
    bolt, distance = bolt + shot.velocity * step, distance + p.creep_speed * step
  end
  local creep = walk(distance)
  return creep ~= nil and bolt:distance(creep) <= CREEP_RADIUS
end

---One tower's shot: the creep's walk until the bolt meets it, and where a straight lead goes.
---@param p table
---@param scene leadshot.Scene
---@param case { distance: number, shot: leadshot.Shot, guess: leadshot.Shot }
local function draw(p, scene, case)
  local start, shot = walk(case.distance), case.shot
  local function creep_at(time)
    return (walk(case.distance + p.creep_speed * time))
  end
  scene:circle(start, CREEP_RADIUS, "a creep, as the tower fires")
  scene:flight(creep_at, shot.time, "its walk")
  scene:arrow(shot.origin, shot.point, "aimed along the path")
  scene:point(shot.point, "its walk")
  scene:arrow(shot.origin, case.guess.point, { name = "straight lead", dashed = true })
  scene:line(start, case.guess.point, { name = "straight lead", dashed = true, faint = true })
end

return scenario {
  title = "Tower defence on a winding path",
  units = "px",
  up = "-y",
  parameters = { bolt_speed = 150, creep_speed = 70, range = 170 },
  results = {
    { "shots", "bolts, one for each creep in range of each tower" },
    { "hits", "aiming along the path" },
    { "hits_straight_lead", "aiming as if each creep kept its heading" },
  },

  run = function(p, scene)
    local path = ls.motion.path { points = WAYPOINTS, speed = p.creep_speed }
    local bolt = ls.projectile { speed = p.bolt_speed, lifetime = p.range / p.bolt_speed }
    local results = { shots = 0, hits = 0, hits_straight_lead = 0 }
    local worst = {} -- for each tower, the shot that a straight lead gets most wrong
    scene:line(WAYPOINTS, { faint = true })

    for distance = 0, path.length, SPACING do
      local position, heading = walk(distance)
      local creep = { position = position, velocity = heading * p.creep_speed }
      creep.motion = path:with { distance = distance }

      for _, tower in ipairs(TOWERS) do
        local shot = bolt:aim(tower, creep)
        if shot and distance + shot.time * p.creep_speed < path.length then
          local hit = follow(p, shot, distance)
          results.shots, results.hits = results.shots + 1, results.hits + (hit and 1 or 0)

          local guess = bolt
            :with { lifetime = false }
            :aim(tower, { position = position, velocity = creep.velocity })
          if guess then
            hit = follow(p, guess, distance)
            results.hits_straight_lead = results.hits_straight_lead + (hit and 1 or 0)
            local gap = guess.point:distance(shot.point)
            if not worst[tower] or gap > worst[tower].gap then
              worst[tower] = { gap = gap, distance = distance, shot = shot, guess = guess }
            end
          end
        end
      end
    end

    for _, tower in ipairs(TOWERS) do
      if worst[tower] then
        draw(p, scene, worst[tower])
      end
      scene:point(tower)
      scene:label(tower, "tower")
    end
    return results
  end,
}

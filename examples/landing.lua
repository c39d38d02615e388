-- When and where a ball will land, asked once at the throw and then checked by flying it.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP, STROBE = 1 / 60, 0.25

---Steps the ball until it comes down through the ground.
---@param p table
---@param trail leadshot.scenario.Trail
---@return leadshot.Vec3 point
---@return number time
local function fly(p, trail)
  local position, velocity, time = p.position, p.velocity, 0
  while true do
    trail:add(position)
    local next_position = position + velocity * STEP + p.gravity * (STEP * STEP / 2)
    if velocity.y + p.gravity.y * STEP < 0 and next_position.y < p.ground then
      local share = math.max(0, (position.y - p.ground) / (position.y - next_position.y))
      return position:lerp(next_position, share), time + share * STEP
    end
    position, velocity, time = next_position, velocity + p.gravity * STEP, time + STEP
  end
end

---The ball every quarter of a second, over its shadow, which moves on at a steady speed.
---@param p table
---@param scene leadshot.Scene
---@param point leadshot.Vec3 where it lands
---@param time number
local function draw(p, scene, point, time)
  local start = ls.vec3(p.position.x, p.ground, p.position.z)
  for moment = 0, time, math.max(STROBE, time / 40) do
    local ball = p.position + p.velocity * moment + p.gravity * (moment * moment / 2)
    scene:point(ball, "ball")
    scene:line(ball, { ball.x, p.ground, ball.z }, { faint = true, dashed = true })
  end
  scene:surface(p.ground, "ground")
  scene:arrow(start, point, "the prediction, made at the throw")
  scene:point(point, "the prediction, made at the throw")
  local distance = start:distance(point)
  scene:label(p.position, ("1. When: height and gravity give %.2f s"):format(time))
  scene:label(
    point,
    ("2. Where: %.2f s at %.2f m/s is %.1f m"):format(
      time,
      distance / math.max(time, STEP),
      distance
    )
  )
end

return scenario {
  title = "Predicting a landing",
  units = "m",
  parameters = {
    position = ls.vec3(0, 2, 0),
    velocity = ls.vec3(9, 8, 2.5),
    gravity = 9.81,
    ground = 0,
  },
  results = {
    { "time", "seconds until it lands, as predicted" },
    { "point", "where it lands, as predicted" },
    { "flown_time", "when it did land" },
    { "error", "metres from the prediction to where it did land" },
    { "high_ledge", "the answer for a ledge that the ball never gets up to" },
  },

  run = function(p, scene)
    if p.gravity <= 0 then
      return nil, "never"
    end
    p.gravity = ls.vec3(0, -p.gravity, 0)
    local point, time = ls.landing(p.position, p.velocity, p.gravity, p.ground)
    if not point then
      return nil, time
    end
    local flown_point, flown_time = fly(p, scene:trail("ball"))

    local top = ls.projectile { gravity = p.gravity }:flight(p.position, p.velocity):apex()
    local _, high_ledge = ls.landing(p.position, p.velocity, p.gravity, top.y + 1)

    draw(p, scene, point, time)
    return {
      time = time,
      point = point,
      flown_time = flown_time,
      error = point:distance(flown_point),
      high_ledge = high_ledge,
    }
  end,
}

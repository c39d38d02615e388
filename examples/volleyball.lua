-- Two players keep a rally going by running to where the ball will land. One who only runs under
-- the ball is drawn to the net, and soon has it drop behind.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP = 1 / 120
local GRAVITY = ls.vec3(0, -9.81, 0)
local BALL = ls.projectile { gravity = GRAVITY }
local HANDS = 1 -- the height at which the ball is played
local NET_HEIGHT, HALF_LENGTH, HALF_WIDTH = 2.43, 9, 4.5 -- the net is at x = 0

---Heads for the landing spot, but only when that is on the player's own side.
---@param player table
---@param ball table
---@return leadshot.Vec3 goal
local function predicts(player, ball)
  local spot = ls.landing(ball.position, ball.velocity, GRAVITY, HANDS)
  return spot and spot.x * player.side > 0 and spot or player.position
end

---Heads for the spot beneath the ball, as far as the net allows.
---@param player table
---@param ball table
---@return leadshot.Vec3 goal
local function chases(player, ball)
  local x = player.side * math.max(ball.position.x * player.side, 0.5)
  return ls.vec3(x, HANDS, ball.position.z)
end

---Spreads the returns over one side of the court, the same way in every rally.
---@param side integer
---@param count integer
---@return leadshot.Vec3
local function placement(side, count)
  local depth, width = (count - 1) * 0.618 % 1, count * 0.414 % 1
  return ls.vec3(side * (2.5 + 5.5 * depth), HANDS, 6 * width - 3)
end

---Steps the ball and the players until the ball is down at hand height.
---@param p table
---@param ball table
---@param players table[]
---@param receiver table
---@param scene leadshot.Scene
---@return boolean cleared_net
local function play_ball(p, ball, players, receiver, scene)
  local flight, run = scene:trail("ball"), scene:trail("the receiver's run")
  repeat
    flight:add(ball.position)
    run:add(receiver.position)
    for _, player in ipairs(players) do
      player.position = player.position:move_towards(player:goal(ball), p.run_speed * STEP)
    end
    local before = ball.position
    ball.position = before + ball.velocity * STEP + GRAVITY * (STEP * STEP / 2)
    ball.velocity = ball.velocity + GRAVITY * STEP
    if before.x * ball.position.x <= 0 and ball.position.y < NET_HEIGHT then
      return false
    end
  until ball.velocity.y < 0 and ball.position.y <= HANDS
  return true
end

---@param scene leadshot.Scene
local function draw_court(scene)
  local floor = ls.surface.box({ -HALF_LENGTH, -0.1, -HALF_WIDTH }, { HALF_LENGTH, 0, HALF_WIDTH })
  local net = ls.surface.box({ 0, 0, -HALF_WIDTH }, { 0, NET_HEIGHT, HALF_WIDTH })
  scene:surface({ floor, net }, "court and net")
end

---@param p table
---@param second_goal function how the second player moves; the first always predicts
---@param scene leadshot.Scene
---@param pictured? integer the return to draw
---@return integer returns
---@return string ending
local function rally(p, second_goal, scene, pictured)
  local players = {
    { side = -1, position = ls.vec3(-5, HANDS, 0), goal = predicts },
    { side = 1, position = ls.vec3(5, HANDS, 0), goal = second_goal },
  }
  local ball = { position = players[1].position }
  for count = 1, p.returns do
    local receiver = players[count % 2 + 1]
    local shot, why = BALL:aim(ball.position, placement(receiver.side, count), { apex = p.apex })
    if not shot then
      return count - 1, why
    end
    ball.velocity = shot.velocity
    local shown = count == pictured and scene or scene.hidden
    local start = receiver.position
    local cleared_net = play_ball(p, ball, players, receiver, shown)
    local gap = receiver.position:distance(ball.position)
    shown:point(start, { name = "the receiver's run", faint = true })
    shown:point(ball.position, "ball")
    shown:circle(receiver.position, p.reach, "the receiver's run")
    shown:label(ball.position, gap > p.reach and ("%.1f m away"):format(gap) or "there in time")
    if not cleared_net then
      return count - 1, "into the net"
    elseif gap > p.reach then
      return count - 1, "out of reach"
    end
  end
  return p.returns, "still going"
end

return scenario {
  title = "A volleyball rally",
  units = "m",
  parameters = { run_speed = 3.5, reach = 0.6, apex = 4.5, returns = 30 },
  results = {
    { "returns_predicting", "returns when both players run to the landing spot" },
    { "ending_predicting", "how that rally ends" },
    { "returns_chasing", "returns when one of them runs under the ball" },
    { "ending_chasing", "how that one ends" },
  },

  run = function(p, scene)
    local results = {}
    results.returns_predicting, results.ending_predicting = rally(p, predicts, scene.hidden)
    results.returns_chasing, results.ending_chasing = rally(p, chases, scene.hidden)

    -- Both pictures are of the ball that the chaser loses.
    for _, way in ipairs(scene.drawing and { "predicting", "chasing" } or {}) do
      local title = way == "chasing" and "Running under the ball" or "Running to the landing spot"
      local panel = scene:panel(("%s: %d returns"):format(title, results["returns_" .. way]))
      draw_court(panel)
      rally(
        p,
        way == "chasing" and chases or predicts,
        panel,
        math.min(results.returns_chasing + 1, p.returns)
      )
    end
    return results
  end,
}

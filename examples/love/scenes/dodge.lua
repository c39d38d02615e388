-- Two guns fire at the player. One leads by the velocity, and the other learns the dodge.
local art = require "art"
local ls = require "leadshot"
local settings = require "settings"
local sparks = require "sparks"

local scene = {
  title = "Dodge",
  about = "A tracking gun sees only where you are, and learns how you move. Drag to fly the ship.",
  draggable = "the ship",
  true_aim = "the green gun tracks",
  textbook_aim = "both guns lead",
  keys = { { key = "P", label = "next autopilot" } },
}

local HOME, RADIUS, TOP_SPEED = ls.vec2(700, 350), 16, 330
local BULLET = ls.projectile { speed = 620, lifetime = 2 }
local RECENT = 30 -- shots that a hit rate is taken over
local STOPS = { 1, 0, -1, 0 }

local sin, cos, floor = math.sin, math.cos, math.floor

-- Where the ship heads while nobody steers, from HOME.
-- stylua: ignore
local AUTOPILOTS = {
  { name = "a figure of eight", at = function(t) return 70 * sin(3 * t), 150 * sin(1.5 * t) end },
  { name = "strafing", at = function(t) return 0, t % 1.8 < 0.9 and -200 or 200 end },
  { name = "a circle", at = function(t) return 110 * cos(2.2 * t), 110 * sin(2.2 * t) end },
  { name = "stop and go", at = function(t) return 0, 110 * STOPS[floor(t / 0.8) % 4 + 1] end },
}

local ship, sides, bullets, clock, autopilot, steered

local function new_side(name, color, y, track)
  local turret = ls.turret { muzzle = { 40, 0 }, yaw = { speed = 5 } }:place { 110, y }
  local gun = ls.gun {
    projectile = BULLET,
    turret = turret,
    cooldown = 0.2,
    track = track,
    tolerance = 0.005,
  }
  return { name = name, color = color, gun = gun, outcomes = {} }
end

function scene.load()
  ship = { position = HOME:clone(), velocity = ls.vec2(), heading = math.pi }
  sides = {
    new_side("tracker", art.mint, 280, true),
    new_side("plain lead", art.coral, 420, false),
  }
  bullets, clock, autopilot, steered = {}, 0, 1, nil
end

function scene.drag(x, y)
  steered = ls.vec2(x, y)
end

function scene.keypressed(key)
  if key == "p" then
    autopilot = autopilot % #AUTOPILOTS + 1
  end
end

local function steer(dt)
  local pilot = AUTOPILOTS[autopilot]
  local goal = steered or HOME + ls.vec2(pilot.at(clock))
  scene.status = steered and "You are flying. Try to keep no rhythm." or "Autopilot: " .. pilot.name
  ship.velocity = (ship.position:move_towards(goal, TOP_SPEED * dt) - ship.position) / dt
  if ship.velocity:length() > 1 then
    ship.heading = ship.velocity:angle()
  end
  steered = nil
end

local function fire(side, dt)
  for _, shot in ipairs(side.gun:update(dt, { ship })) do
    table.insert(bullets, {
      side = side,
      position = shot.origin - shot.velocity * shot.delay, -- it leaves partway through this step
      velocity = shot.velocity,
      life = shot.time + 0.3,
    })
  end
end

local function record(side, is_hit)
  table.insert(side.outcomes, is_hit and 1 or 0)
  if #side.outcomes > RECENT then
    table.remove(side.outcomes, 1)
  end
  if side == sides[1] then
    scene.hits, scene.misses = scene.hits + (is_hit and 1 or 0), scene.misses + (is_hit and 0 or 1)
  end
end

function scene.update(dt)
  local learner, should_track = sides[1].gun, not settings.textbook
  if learner.track ~= should_track then
    learner.track = should_track
  end
  steer(dt)
  for _, side in ipairs(sides) do
    fire(side, dt)
  end

  clock, ship.position = clock + dt, ship.position + ship.velocity * dt
  for index = #bullets, 1, -1 do
    local bullet = bullets[index]
    bullet.position, bullet.life = bullet.position + bullet.velocity * dt, bullet.life - dt
    local is_hit = bullet.position:distance(ship.position) < RADIUS
    if is_hit then
      sparks.add(bullet.position.x, bullet.position.y, 24, bullet.side.color)
    end
    if is_hit or bullet.life <= 0 then
      record(bullet.side, is_hit)
      table.remove(bullets, index)
    end
  end
end

local function draw_side(side)
  local base, hits = side.gun.turret.position, 0
  for _, outcome in ipairs(side.outcomes) do
    hits = hits + outcome
  end
  local rate = hits / math.max(#side.outcomes, 1)
  art.gun(base.x, base.y, side.gun.turret:angles(), 40, 0)
  art.disc(base.x, base.y, 5, side.color)
  art.color(side.color, 0.2)
  love.graphics.rectangle("fill", base.x - 70, base.y + 30, 140, 8, 3)
  art.color(side.color)
  love.graphics.rectangle("fill", base.x - 70, base.y + 30, 140 * rate, 8, 3)
  local label = ("%s: %.0f%% hit"):format(side.name, 100 * rate)
  love.graphics.printf(label, base.x - 90, base.y + 44, 180, "center")
end

-- Where each gun expects the ship to be in the next second.
local function draw_forecasts()
  local tracker, learnt, plain = sides[1].gun:tracker_of(ship), {}, {}
  for step = 1, 30 do
    plain[2 * step - 1], plain[2 * step] = (ship.position + ship.velocity * step / 30):unpack()
    if tracker then
      learnt[2 * step - 1], learnt[2 * step] = tracker:at(step / 30):unpack()
    end
  end
  art.dots(plain, art.coral, 0.6)
  art.dots(learnt, art.mint, 0.9)
end

function scene.draw()
  art.space()
  if settings.arcs then
    draw_forecasts()
  end
  for _, bullet in ipairs(bullets) do
    local position, velocity = bullet.position, bullet.velocity
    art.tracer(position.x, position.y, velocity.x, velocity.y, 2.5, bullet.side.color)
  end
  art.dart(ship.position.x, ship.position.y, ship.heading, RADIUS, art.gold)
  for _, side in ipairs(sides) do
    draw_side(side)
  end
end

return scene

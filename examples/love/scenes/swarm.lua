-- A line of flak guns against thousands of drones, with one call to choose and one to aim.
local art = require "art"
local ls = require "leadshot"
local settings = require "settings"
local sparks = require "sparks"

local scene = {
  title = "Swarm",
  about = "soonest finds each gun the drone that it can hit first, and aim_many aims them all.",
  draggable = "the hive",
  true_aim = "engine-true aim",
  textbook_aim = "textbook aim",
  has_wind = true,
}

-- Where the core runs as plain Lua, as in a browser, the battle is smaller.
local IS_SMALL = ls.backend == "lua"
local FLOOR, GUNS, RELOAD = 575, IS_SMALL and 8 or 40, IS_SMALL and 0.4 or 0.2
local DRONES_KEPT = IS_SMALL and 0.07 or 1
local ARMS, DRONE_SPEED, BURST_RADIUS = 3, 60, 5
local SPEED, GRAVITY, DAMPING = 600, 400, 0.9

-- A short lifetime lets soonest pass over distant drones without solving for them.
local textbook = ls.projectile { speed = SPEED, gravity = { 0, GRAVITY }, lifetime = 0.6 }
-- These shells move by the loop in move_shell, which is the rule named "velocity_first".
local engine_true =
  textbook:with { damping = DAMPING, engine = "velocity_first", step = settings.step }

local hive, clock, reload, guns, drones, shells, packed, random

-- Drones leave the hive in turning arms, and then fly straight.
local function release_drones(dt)
  clock = clock + dt
  for arm = 1, ARMS do
    local angle = 1.3 * clock + 2 * math.pi * arm / ARMS + random:randomNormal(0.13)
    local speed = DRONE_SPEED + random:randomNormal(1.5)
    local vx, vy = 1.5 * speed * math.cos(angle), 0.55 * speed * math.sin(angle)
    if DRONES_KEPT == 1 or random:random() < DRONES_KEPT then
      table.insert(drones, { x = hive.x, y = hive.y, vx = vx, vy = vy })
    end
  end
end

local function move_drones(dt)
  for index = #drones, 1, -1 do
    local drone = drones[index]
    drone.x, drone.y = drone.x + drone.vx * dt, drone.y + drone.vy * dt
    local has_left = drone.x < 0 or drone.x > settings.width or drone.y < 0 or drone.y > FLOOR
    if drone.is_dead or has_left and not drone.is_claimed then
      drones[index] = drones[#drones]
      drones[#drones] = nil
    end
  end
end

function scene.load()
  hive, clock, reload = ls.vec2(settings.width / 2, 250), 0, 0
  guns, drones, shells, packed = {}, {}, {}, ls.bodies {}
  random = love.math.newRandomGenerator(11)
  for index = 1, GUNS do
    guns[index] = { x = (index - 0.5) * settings.width / GUNS, y = FLOOR, angle = -math.pi / 2 }
  end
  for _ = 1, 7 / settings.step do -- start with a full sky
    release_drones(settings.step)
    move_drones(settings.step)
  end
end

function scene.drag(x, y)
  hive:set(x, y)
end

local function fire_volley()
  local projectile = settings.textbook and textbook or engine_true
  projectile = projectile:with { acceleration = { settings.wind, 0 } }
  local free = {}
  for _, drone in ipairs(drones) do
    if not drone.is_claimed then
      table.insert(free, drone)
    end
  end

  local began = love.timer.getTime()
  packed:fill(free)
  local choices = projectile:soonest(guns, packed)

  -- Neighbours often choose the same drone. The first to ask gets it.
  local shooters, targets = {}, {}
  for index, gun in ipairs(guns) do
    local drone = free[choices[index]]
    if drone and not drone.is_claimed then
      drone.is_claimed = true
      table.insert(shooters, gun)
      table.insert(targets, drone)
    end
  end
  local shots = projectile:aim_many(shooters, targets)
  local took = 1000 * (love.timer.getTime() - began)
  scene.status = ("%d guns against %d drones: chosen and aimed in %.1f ms"):format(
    GUNS,
    #free,
    took
  )

  for index, gun in ipairs(shooters) do
    local shot = assert(shots:get(index)) -- soonest has found that there is one
    gun.angle = shot.direction:angle()
    table.insert(shells, {
      x = gun.x,
      y = gun.y,
      vx = shot.velocity.x,
      vy = shot.velocity.y,
      target = targets[index],
      aim_point = shot.point,
      fuse = shot.time,
    })
  end
end

local function move_shell(shell, dt)
  shell.vx = shell.vx * (1 - DAMPING * dt) + settings.wind * dt
  shell.vy = shell.vy * (1 - DAMPING * dt) + GRAVITY * dt
  shell.x, shell.y = shell.x + shell.vx * dt, shell.y + shell.vy * dt
  shell.fuse = shell.fuse - dt
end

local function burst(shell)
  local drone = shell.target
  if (shell.x - drone.x) ^ 2 + (shell.y - drone.y) ^ 2 < BURST_RADIUS ^ 2 then
    scene.hits, drone.is_dead = scene.hits + 1, true
    sparks.add(shell.x, shell.y, 11, art.gold)
  else
    scene.misses, drone.is_claimed = scene.misses + 1, false
    sparks.add(shell.x, shell.y, 6, art.dim)
  end
end

function scene.update(dt)
  reload = reload - dt
  if reload <= 0 then
    reload = RELOAD
    fire_volley()
  end
  release_drones(dt)
  move_drones(dt)

  for index = #shells, 1, -1 do
    local shell = shells[index]
    move_shell(shell, dt)
    if shell.fuse < dt / 2 then
      burst(table.remove(shells, index))
    end
  end
end

function scene.draw()
  art.evening()
  art.glow(hive.x, hive.y, 150, art.coral, 0.7)
  art.color(art.coral, 0.85)
  for _, drone in ipairs(drones) do
    love.graphics.rectangle("fill", drone.x - 1.2, drone.y - 1.2, 2.4, 2.4)
  end
  art.disc(hive.x, hive.y, 9, art.text)

  for _, shell in ipairs(shells) do
    art.tracer(shell.x, shell.y, shell.vx, shell.vy, 1.5, art.gold)
    if settings.arcs then
      art.ring(shell.aim_point.x, shell.aim_point.y, BURST_RADIUS, art.mint, 0.7)
    end
  end
  art.land({ 0, FLOOR + 3, settings.width, FLOOR + 3 }, art.ground, art.rim)
  for _, gun in ipairs(guns) do
    art.gun(gun.x, gun.y, gun.angle, 16, 0)
  end
end

return scene

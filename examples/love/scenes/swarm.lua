-- A hive sprays tens of thousands of bullets through a tile map, from one pool and one draw call.
-- A line of flak guns fires at its thousands of drones, with one call to choose and one to aim.
local art = require "art"
local ls = require "leadshot"
local ls_love = require "leadshot.love"
local settings = require "settings"
local sparks = require "sparks"

local scene = {
  title = "Swarm",
  about = "A pool flies the hive's bullets. soonest finds each gun a drone, and aim_many aims.",
  draggable = "the hive",
  true_aim = "engine-true aim",
  textbook_aim = "textbook aim",
  has_wind = true,
}

-- Where the core runs as plain Lua, as in a browser, the battle is smaller.
local IS_SMALL = ls.backend == "lua"
local FLOOR, GUNS, RELOAD = 575, IS_SMALL and 8 or 40, IS_SMALL and 0.4 or 0.2
local DRONES_KEPT = IS_SMALL and 0.07 or 1
local SPRAY = IS_SMALL and 0.2 or 60 -- bullets a step
local ARMS, DRONE_SPEED, DRONE_RADIUS = 3, 60, 1.2

-- A short lifetime lets soonest pass over distant drones without solving for them.
local textbook = ls.projectile { speed = 600, gravity = { 0, 400 }, lifetime = 0.6 }
local engine_true = textbook:with { damping = 2, engine = "velocity_first", step = settings.step }
local bullet = ls.projectile { gravity = { 0, 25 }, lifetime = 3.5 }

local TILE, MAP_TOP = 32, 96
local MAP = {
  "..........############..........",
  "...##......................##...",
  "........#..............#........",
  "#.......#..............#.......#",
  "#...........#......#...........#",
  ".....###................###.....",
  "..........##........##..........",
}
local level = ls.surface.grid { tiles = MAP, size = TILE, origin = { 0, MAP_TOP } }

local streak = love.image.newImageData(5, 1)
streak:mapPixel(function(x)
  return 1, 1, 1, (x + 1) / 5
end)
streak = love.graphics.newImage(streak)

-- `claimed` lists the drones that a shell is on its way to, and `aim_points` goes by a shell's id.
local hive, clock, reload, guns, drones, claimed, packed, random
local bullets, shells, aim_points, report

local sprayed = { origin = ls.vec2(), velocity = ls.vec2() }
local function spray(dt)
  sprayed.origin:set(hive)
  for _ = 1, math.floor(SPRAY + random:random()) do
    local angle = 2 * math.pi * random:random(12) / 12 - 0.5 * clock + random:randomNormal(0.02)
    local speed = 150 + random:randomNormal(4)
    sprayed.velocity:set(speed * math.cos(angle), speed * math.sin(angle))
    sprayed.delay = dt * random:random()
    bullets:add(sprayed)
  end
end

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
  guns, drones, claimed, aim_points, packed = {}, {}, {}, {}, ls.bodies {}
  bullets = ls.pool { projectile = bullet, surface = level, bounce = { restitution = 0.8 } }
  shells = ls.pool { projectile = engine_true, hitbox = DRONE_RADIUS, pierce = math.huge }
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
  local wind = { acceleration = { settings.wind, 0 } }
  local flown = engine_true:with(wind)
  local projectile = settings.textbook and textbook:with(wind) or flown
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
  report = ("%d guns against %d drones: chosen and aimed in %.1f ms"):format(GUNS, #free, took)

  for index, gun in ipairs(shooters) do
    local shot = assert(shots:get(index)) -- soonest has found that there is one
    gun.angle = shot.direction:angle()
    shot.projectile = flown
    aim_points[shells:add(shot, targets[index])] = shot.point
  end
end

-- A shell's data is its own drone. It passes through any others.
local function fly_shells(dt)
  local count = 0
  for _, drone in ipairs(drones) do
    if drone.is_claimed then
      count = count + 1
      claimed[count] = drone
    end
  end
  for index = #claimed, count + 1, -1 do
    claimed[index] = nil
  end
  for _, event in ipairs(shells:update(dt, claimed)) do
    local drone, point = event.data, event.point
    if event.target == drone then
      scene.hits, drone.is_dead, aim_points[event.id] = scene.hits + 1, true, nil
      sparks.add(point.x, point.y, 11, art.gold)
      shells:remove(event.id)
    elseif event.gone and not drone.is_dead then
      scene.misses, drone.is_claimed, aim_points[event.id] = scene.misses + 1, false, nil
      sparks.add(point.x, point.y, 6, art.dim)
    end
  end
end

function scene.update(dt)
  reload = reload - dt
  if reload <= 0 then
    reload = RELOAD
    fire_volley()
  end
  fly_shells(dt)
  release_drones(dt)
  move_drones(dt)
  spray(dt)
  bullets:update(dt)
  scene.status = ("%d bullets. %s"):format(bullets:count(), report)
end

local function draw_map()
  art.color(art.rim)
  for row, tiles in ipairs(MAP) do
    for column in tiles:gmatch("()#") do
      love.graphics.rectangle("fill", (column - 1) * TILE, MAP_TOP + (row - 1) * TILE, TILE, TILE)
    end
  end
end

function scene.draw()
  art.evening()
  art.glow(hive.x, hive.y, 150, art.coral, 0.7)
  art.color(art.mint, 0.4)
  ls_love.draw.pool(bullets, streak)
  draw_map()
  art.color(art.coral, 0.85)
  local side = 2 * DRONE_RADIUS
  for _, drone in ipairs(drones) do
    love.graphics.rectangle("fill", drone.x - DRONE_RADIUS, drone.y - DRONE_RADIUS, side, side)
  end
  art.disc(hive.x, hive.y, 9, art.text)

  for id, point in pairs(aim_points) do
    local position, velocity = shells:get(id)
    art.tracer(position.x, position.y, velocity.x, velocity.y, 1.5, art.gold)
    if settings.arcs then
      art.ring(point.x, point.y, 5, art.mint, 0.7)
    end
  end
  art.land({ 0, FLOOR + 3, settings.width, FLOOR + 3 }, art.ground, art.rim)
  for _, gun in ipairs(guns) do
    art.gun(gun.x, gun.y, gun.angle, 16, 0)
  end
end

return scene

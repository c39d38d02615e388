-- Seen from above, a tank shoots round cover at a patrol, with shells that ricochet twice.
local art = require "art"
local ls = require "leadshot"
local settings = require "settings"
local sparks = require "sparks"

local scene = {
  title = "Tanks",
  about = "The option bank finds the soonest ricochet in a grid of tiles, at a hull with a size.",
  draggable = "your tank",
  true_aim = "bank round the cover",
  textbook_aim = "ignore the cover",
}

local MAP = {
  "################################",
  "#..............................#",
  "#..............................#",
  "#..............................#",
  "#..........##.........###......#",
  "#..........##..................#",
  "#.....#....##..................#",
  "#.....#.........#..............#",
  "#.....#.........#......##......#",
  "#.....#.........#......##......#",
  "#...............#..............#",
  "#..........##..................#",
  "#..........##..................#",
  "#..............................#",
  "#..............................#",
  "################################",
}
local TILE, CORNER = 32, ls.vec2(0, 96)
local HULL, BARREL, RICOCHETS, WIND_UP = 14, 24, 2, 0.5

local LEVEL = ls.surface.grid { tiles = MAP, size = TILE, origin = CORNER }
local SHELL = ls.projectile { speed = 560, lifetime = 2.5 }
local PATROL = ls.motion.path {
  points = { { 620, 180 }, { 900, 180 }, { 900, 510 }, { 620, 510 } },
  speed = 70,
  loop = true,
}

-- The barrel can turn half way round during the wind-up, so one solve for each shot is enough.
local BANKED = { delay = WIND_UP, hitbox = HULL - 3, bank = { surface = LEVEL, most = RICOCHETS } }
local STRAIGHT = { delay = WIND_UP }

local tank, turret, clock, plan, wait, shells

local function tile_of(position)
  local offset = (position - CORNER) / TILE
  return { x = math.floor(offset.x), y = math.floor(offset.y) }
end

local function is_wall(tile)
  local row = MAP[tile.y + 1]
  return not row or tile.x < 0 or row:sub(tile.x + 1, tile.x + 1) ~= "."
end

function scene.load()
  tank, clock, plan, wait, shells = ls.vec2(120, 350), 0, nil, 0, {}
  turret = ls.turret { muzzle = { BARREL, 0 }, yaw = { speed = math.pi / WIND_UP } }:place(tank)
end

function scene.drag(x, y)
  for corner = 0, 3 do
    local edge = ls.vec2(x + (corner % 2 * 2 - 1) * HULL, y + (corner < 2 and -HULL or HULL))
    if is_wall(tile_of(edge)) then
      return
    end
  end
  if tank:distance { x, y } > 0 then
    turret:place(tank:set(x, y))
    plan = nil
  end
end

local function choose_shot()
  local foe = PATROL:with { distance = clock * PATROL.speed }
  local reason
  plan, reason = turret:aim(SHELL, foe, settings.textbook and STRAIGHT or BANKED)
  scene.status = plan and ("ricochets: %d"):format(plan.bounces or 0) or "no shot: " .. reason
  wait = WIND_UP
end

-- The game's own ricochets, from one side of a tile to the next. False once the shell is spent.
local function move(shell, dt)
  while true do
    local time, crossed = dt, nil
    for _, axis in ipairs { "x", "y" } do
      local speed = shell.velocity[axis]
      local side = CORNER[axis] + (shell.tile[axis] + (speed > 0 and 1 or 0)) * TILE
      if speed ~= 0 and (side - shell.position[axis]) / speed < time then
        time, crossed = (side - shell.position[axis]) / speed, axis
      end
    end
    shell.position, dt = shell.position + shell.velocity * time, dt - time
    if not crossed then
      return true
    end
    local beyond = { x = shell.tile.x, y = shell.tile.y }
    beyond[crossed] = beyond[crossed] + (shell.velocity[crossed] > 0 and 1 or -1)
    if not is_wall(beyond) then
      shell.tile = beyond
    elseif shell.ricochets == RICOCHETS then
      return false
    else
      shell.velocity[crossed], shell.ricochets = -shell.velocity[crossed], shell.ricochets + 1
      sparks.add(shell.position.x, shell.position.y, 12, art.steel)
    end
  end
end

local function fire()
  local origin, direction = turret:muzzle()
  local velocity = direction * SHELL.speed
  table.insert(
    shells,
    { position = origin, velocity = velocity, tile = tile_of(origin), ricochets = 0 }
  )
end

function scene.update(dt)
  clock, wait = clock + dt, wait - dt
  local hull = PATROL:at(clock)
  for index = #shells, 1, -1 do
    local shell = shells[index]
    local flies_on = move(shell, dt)
    local is_hit = shell.position:distance(hull) < HULL
    if is_hit or not flies_on then
      local score = is_hit and "hits" or "misses"
      scene[score] = scene[score] + 1
      sparks.add(shell.position.x, shell.position.y, 34, is_hit and art.gold or art.coral)
      table.remove(shells, index)
    end
  end

  if plan then
    turret:turn(dt, plan.yaw)
  end
  if wait < dt / 2 then
    if plan then
      fire()
    end
    choose_shot()
  end
end

local function draw_hull(position, heading, color)
  art.glow(position.x, position.y, 4 * HULL, color, 0.35)
  love.graphics.push()
  love.graphics.translate(position.x, position.y)
  love.graphics.rotate(heading)
  art.color(art.rim)
  love.graphics.rectangle("fill", -HULL, -HULL, 2 * HULL, 2 * HULL, 3)
  art.color(color)
  love.graphics.rectangle("fill", 2 - HULL, 5 - HULL, 2 * HULL - 4, 2 * HULL - 10, 3)
  love.graphics.pop()
end

local function draw_map()
  art.color(art.ground)
  love.graphics.rectangle("fill", 0, 0, settings.width, settings.height)
  for row, line in ipairs(MAP) do
    for column in line:gmatch("()#") do
      local x, y = CORNER.x + (column - 1) * TILE, CORNER.y + (row - 1) * TILE
      art.color(art.rim, 0.45)
      love.graphics.rectangle("fill", x, y, TILE, TILE)
      love.graphics.rectangle("fill", x + 2, y + 2, TILE - 4, TILE - 4, 2)
    end
  end
end

function scene.draw()
  draw_map()
  if settings.arcs and plan then
    art.color(art.mint, 0.45)
    love.graphics.line(SHELL:flight(plan, { surface = LEVEL }):outline(plan.time, 0.5))
    art.crosshair(plan.point.x, plan.point.y, art.mint)
  end
  local hull, velocity = PATROL:at(clock)
  draw_hull(hull, velocity:angle(), art.coral)
  art.gun(hull.x, hull.y, velocity:angle(), BARREL, 0)
  draw_hull(tank, 0, art.mint)
  art.gun(tank.x, tank.y, turret:angles(), BARREL, 0)
  for _, shell in ipairs(shells) do
    art.tracer(shell.position.x, shell.position.y, shell.velocity.x, shell.velocity.y, 3, art.gold)
  end
end

return scene

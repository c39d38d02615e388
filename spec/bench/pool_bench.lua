-- A pool's frame: bullets fall through a tile map among moving balls, and are replaced as they end.
local Random = require "spec.support.random"
local bench = require "spec.bench.harness"
local ls = require "leadshot"

local DT, GRAVITY, TILE, RADIUS, LIFETIME = 1 / 60, 300, 32, 12, 3
local floor, sqrt = math.floor, math.sqrt

--- A square map with a wall round it, balls that stay well inside, and a cycle of launches.
local function arena(tiles_a_side, ball_count)
  local random, side = Random.new(1), tiles_a_side * TILE
  local self = { columns = tiles_a_side, side = side, tiles = {}, balls = {}, launches = {} }
  for row = 1, tiles_a_side do
    for column = 1, tiles_a_side do
      local is_wall = math.min(row, column) <= 2 or math.max(row, column) >= tiles_a_side - 1
      self.tiles[#self.tiles + 1] = is_wall or random:chance(0.03)
    end
  end
  local function mover(least, most)
    local x, y = random:between(0, side), random:between(0, side)
    if self.tiles[floor(y / TILE) * tiles_a_side + floor(x / TILE) + 1] then
      return mover(least, most)
    end
    local velocity = random:direction(2) * random:between(least, most)
    return { x = x, y = y, vx = velocity.x, vy = velocity.y }
  end
  for index = 1, ball_count do
    self.balls[index] = mover(30, 120)
  end
  for index = 1, 9973 do
    self.launches[index] = mover(300, 900)
  end
  return self
end

local function move_balls(scene)
  local low, high = 3 * TILE, scene.side - 3 * TILE
  for _, ball in ipairs(scene.balls) do
    ball.x, ball.y = ball.x + ball.vx * DT, ball.y + ball.vy * DT
    ball.vx = (ball.x < low and ball.vx < 0 or ball.x > high and ball.vx > 0) and -ball.vx
      or ball.vx
    ball.vy = (ball.y < low and ball.vy < 0 or ball.y > high and ball.vy > 0) and -ball.vy
      or ball.vy
  end
end

local STEPPED =
  { gravity = { 0, GRAVITY }, engine = "velocity_first", step = DT, lifetime = LIFETIME }

--- Gives a frame, which returns how many bullets ended, and the pool.
local function pooled(scene, count, changes, keys)
  keys = keys or {}
  local grid = ls.surface.grid { tiles = scene.tiles, columns = scene.columns, size = TILE }
  keys.projectile, keys.hitbox = ls.projectile(STEPPED):with(changes or {}), keys.hitbox or RADIUS
  keys.surface = keys.surface and { grid } or grid
  local pool, shot, fired = ls.pool(keys), { origin = ls.vec2(), velocity = ls.vec2() }, 0
  local function fire()
    fired = fired % #scene.launches + 1
    local launch = scene.launches[fired]
    shot.origin:set(launch.x, launch.y)
    shot.velocity:set(launch.vx, launch.vy)
    pool:add(shot)
  end
  for _ = 1, count do
    fire()
  end
  return function()
    pool:update(DT, scene.balls)
    local ended = count - pool:count()
    for _ = 1, ended do
      fire()
    end
    move_balls(scene)
    return ended
  end,
    pool
end

--- What a game would write: arrays, the balls sorted into tiles, and each step's end tested against
--- the map. Unlike the pool it lets bullets cut corners, and gives no times, points or normals.
local function by_hand(scene, count)
  local xs, ys, vxs, vys, ages, fired = {}, {}, {}, {}, {}, 0
  local tiles, columns, balls, firsts, nexts, owners =
    scene.tiles, scene.columns, scene.balls, {}, {}, {}
  local function fire(i)
    fired = fired % #scene.launches + 1
    local launch = scene.launches[fired]
    xs[i], ys[i], vxs[i], vys[i], ages[i] = launch.x, launch.y, launch.vx, launch.vy, 0
  end
  for i = 1, count do
    fire(i)
  end
  local function sort_balls()
    local reach, used = RADIUS + 24, 0
    for place = 1, #tiles do
      firsts[place] = false
    end
    for _, ball in ipairs(balls) do
      for row = floor((ball.y - reach) / TILE), floor((ball.y + reach) / TILE) do
        for column = floor((ball.x - reach) / TILE), floor((ball.x + reach) / TILE) do
          local place = row * columns + column + 1
          used = used + 1
          nexts[used], owners[used], firsts[place] = firsts[place], ball, used
        end
      end
    end
  end
  return function()
    sort_balls()
    local ended = 0
    for i = 1, count do
      local vy = vys[i] + GRAVITY * DT
      local dx, dy = vxs[i] * DT, vy * DT
      local x, y = xs[i] + dx, ys[i] + dy
      local place = floor(y / TILE) * columns + floor(x / TILE) + 1
      local ends, link = tiles[place] or ages[i] >= LIFETIME, firsts[place]
      while link and not ends do
        local ball = owners[link]
        local px, py, ux, uy = xs[i] - ball.x, ys[i] - ball.y, dx - ball.vx * DT, dy - ball.vy * DT
        local share = math.max(0, math.min(1, -(px * ux + py * uy) / (ux * ux + uy * uy)))
        ends, link = sqrt((px + share * ux) ^ 2 + (py + share * uy) ^ 2) <= RADIUS, nexts[link]
      end
      if ends then
        ended = ended + 1
        fire(i)
      else
        xs[i], ys[i], vys[i], ages[i] = x, y, vy, ages[i] + DT
      end
    end
    move_balls(scene)
    return ended
  end
end

local FRAMES = 10

--- A pass of some frames, once the bullets' ages have spread out.
local function settled(frame)
  local function pass()
    local ended = 0
    for _ = 1, FRAMES do
      ended = ended + frame()
    end
    return ended
  end
  for _ = 1, 6 do
    pass()
  end
  return pass
end

bench.section("Pools, for each of 10,000 bullets in a frame")
if bench.wanted("pool against a loop by hand") then
  bench.compare {
    name = "pool against a loop by hand",
    count = 10000 * FRAMES,
    baseline = settled(by_hand(arena(64, 200), 10000)),
    library = settled(pooled(arena(64, 200), 10000)),
    tolerance = 0.15,
  }
end
for _, row in ipairs {
  { "pool, exact physics", { engine = false, step = false } },
  { "pool, bullets with a radius", { radius = 3 } },
  { "pool, box hitboxes", {}, { hitbox = { 20, 28 } } },
  { "pool, bouncing", {}, { bounce = { restitution = 0.8 } } },
  { "pool, a list as the surface", {}, { surface = true } },
  { "pool, quadratic drag", { quadratic_drag = 1e-4 } },
} do
  if bench.wanted(row[1]) then
    local pass = settled(pooled(arena(64, 200), 10000, row[2], row[3]))
    bench.compare { name = row[1], count = 10000 * FRAMES, library = pass }
  end
end
if bench.wanted("pool:positions") then
  local frame, pool = pooled(arena(64, 200), 10000)
  local list = {}
  settled(frame)
  bench.compare {
    name = "pool:positions",
    count = 10000,
    library = function()
      pool:positions(list)
    end,
  }
end

--- The pass, and the bytes that its pool holds.
local function measured(scene, count)
  collectgarbage()
  local before = collectgarbage("count")
  local pass = settled(pooled(scene, count))
  collectgarbage()
  return pass, (collectgarbage("count") - before) * 1024
end

bench.section("Pools, ten times as large", { "frame", "time", "megabytes", "memory" })
for _, row in ipairs {
  { "pool of 1,000 to 10,000 bullets", 1000, 200, 10000, 200 },
  { "pool of 10,000 to 100,000 bullets", 10000, 200, 100000, 200 },
  { "pool with 200 to 2,000 targets", 10000, 200, 10000, 2000 },
} do
  if bench.wanted(row[1]) then
    local small, small_bytes = measured(arena(64, row[3]), row[2])
    local large, large_bytes = measured(arena(64, row[5]), row[4])
    local small_time, large_time = bench.seconds(small, large)
    bench.row(row[1], {
      bench.duration(large_time / FRAMES),
      ("%.1fx"):format(large_time / small_time),
      ("%.1f"):format(large_bytes / 1e6),
      ("%.1fx"):format(large_bytes / small_bytes),
    })
  end
end

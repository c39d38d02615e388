-- Bank shots in a map of 64 by 64 tiles, beside the search that a game would write for itself.
local Random = require "spec.support.random"
local bench = require "spec.bench.harness"
local ls = require "leadshot"

local SIDE, TILE, SPEED, PAIRS = 64, 32, 400, 200
local abs, floor, sqrt = math.abs, math.floor, math.sqrt

--- Rows of booleans: a border, and short walls that fill about an eighth of the rest.
local function random_map(random)
  local map = {}
  for row = 1, SIDE do
    map[row] = {}
    for column = 1, SIDE do
      map[row][column] = row == 1 or column == 1 or row == SIDE or column == SIDE
    end
  end
  for _ = 1, 130 do
    local row, column = random:integer(2, SIDE - 6), random:integer(2, SIDE - 6)
    local down = random:integer(0, 1)
    for step = 0, random:integer(1, 5) do
      map[row + step * down][column + step * (1 - down)] = true
    end
  end
  return map
end

local random = Random.new(1)
local map = random_map(random)

local function is_open(x, y)
  local row = map[floor(y) + 1]
  return row ~= nil and row[floor(x) + 1] == false
end

--- Amanatides and Woo's walk from tile to tile. The baseline measures in tiles.
local function is_clear(x, y, to_x, to_y)
  local column, row, dx, dy = floor(x), floor(y), to_x - x, to_y - y
  local step_x, step_y = dx > 0 and 1 or -1, dy > 0 and 1 or -1
  local each_x, each_y = 1 / abs(dx), 1 / abs(dy)
  local next_x = (dx > 0 and column + 1 - x or x - column) * each_x
  local next_y = (dy > 0 and row + 1 - y or y - row) * each_y
  while next_x < 1 - 1e-9 or next_y < 1 - 1e-9 do
    if next_x < next_y then
      column, next_x = column + step_x, next_x + each_x
    else
      row, next_y = row + step_y, next_y + each_y
    end
    if map[row + 1][column + 1] then
      return false
    end
  end
  return true
end

--- Each exposed side of a tile: its least corner, and its normal.
local faces = {}
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do
    for _, way in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
      local nx, ny = way[1], way[2]
      if not is_open(x, y) and is_open(x + nx, y + ny) then
        faces[#faces + 1] = { x = x + math.max(nx, 0), y = y + math.max(ny, 0), nx = nx, ny = ny }
      end
    end
  end
end

--- Mirrors the target in every face, and walks both legs of each path that would be the shortest.
local function by_mirrors(x, y, goal_x, goal_y)
  if is_clear(x, y, goal_x, goal_y) then
    return sqrt((goal_x - x) ^ 2 + (goal_y - y) ^ 2)
  end
  local best = math.huge
  for i = 1, #faces do
    local face = faces[i]
    local nx, ny = face.nx, face.ny
    local before = (x - face.x) * nx + (y - face.y) * ny
    local after = (goal_x - face.x) * nx + (goal_y - face.y) * ny
    if before > 0 and after > 0 then
      local dx, dy = goal_x - 2 * after * nx - x, goal_y - 2 * after * ny - y
      local share = before / (before + after)
      local at_x, at_y = x + dx * share, y + dy * share
      local along, length = nx == 0 and at_x - face.x or at_y - face.y, sqrt(dx * dx + dy * dy)
      if along >= 0 and along <= 1 and length < best then
        best = is_clear(x, y, at_x, at_y) and is_clear(goal_x, goal_y, at_x, at_y) and length
          or best
      end
    end
  end
  return best < math.huge and best or 0
end

--- Shooters and targets, up to a screen apart, that cannot see each other.
local duels = {}
while #duels < PAIRS do
  local x, y = random:between(1, SIDE - 1), random:between(1, SIDE - 1)
  local apart = random:vector(2, 20)
  local goal_x, goal_y = x + apart.x, y + apart.y
  if is_open(x, y) and is_open(goal_x, goal_y) and not is_clear(x, y, goal_x, goal_y) then
    local from, goal = ls.vec2(x, y) * TILE, ls.vec2(goal_x, goal_y) * TILE
    duels[#duels + 1] = { x, y, goal_x, goal_y, from = from, goal = goal }
  end
end

local function mirroring(i)
  local duel = duels[i]
  return by_mirrors(duel[1], duel[2], duel[3], duel[4]) * TILE / SPEED
end

local level, bullet = ls.surface.grid { tiles = map, size = TILE }, ls.projectile { speed = SPEED }

local function aiming(projectile, bank, hitbox)
  bank.surface = level
  local options = { bank = bank, hitbox = hitbox, into = {} }
  return function(i)
    local shot = projectile:aim(duels[i].from, duels[i].goal, options)
    return shot and shot.time or 0
  end
end

bench.section("bank, hidden targets in 64 by 64 tiles")
bench.compare {
  name = "one bounce, beside mirroring every face",
  count = PAIRS,
  baseline = bench.summing(PAIRS, mirroring),
  library = bench.summing(PAIRS, aiming(bullet, {})),
}

local function alone(name, count, solve)
  bench.compare { name = name, count = count, library = bench.summing(count, solve) }
end
alone("two bounces", PAIRS, aiming(bullet, { most = 2 }))
alone("four bounces", PAIRS, aiming(bullet, { most = 4 }))
alone("one bounce, with friction", PAIRS, aiming(bullet, { friction = 0.1 }))
alone("one bounce, at a hitbox", PAIRS, aiming(bullet, {}, 12))
alone("one bounce, a ball", 20, aiming(bullet:with { radius = 4 }, {}))
local grenade = ls.projectile { speed = 600, gravity = { 0, 600 }, lifetime = 3 }
alone("one bounce, a lob", 20, aiming(grenade, { restitution = 0.6 }))
alone("one bounce, a lob in air", 20, aiming(grenade:with { quadratic_drag = 2e-4 }, {}))

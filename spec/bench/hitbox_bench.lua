-- Targets with a size, and bursts among many.
local Random = require "spec.support.random"
local bench = require "spec.bench.harness"
local ls = require "leadshot"

local COUNT, BLAST, SPEED = 300, 40, 400
local sqrt = math.sqrt

local function crowd(dimensions, speed)
  local random, creeps = Random.new(1), {}
  for i = 1, COUNT do
    local velocity = random:vector(2, speed)
    local creep = { x = random:between(100, 900), y = random:between(-300, 300), radius = 12 }
    creep.vx, creep.vy = velocity.x, velocity.y
    if dimensions == 3 then
      creep.z, creep.vz = random:between(-300, 300), 0
    end
    creeps[i] = creep
  end
  return creeps
end

local function aiming(aimer, from, creeps, options)
  options.into = {}
  return bench.summing(COUNT, function(i)
    return aimer:aim(from, creeps[i], options) and 1 or 0
  end)
end

bench.section("hitbox, beside a plain aim", { "a point", "hitbox", "ratio", "bytes" })
local flat, solid = crowd(2, 60), crowd(3, 60)
local bullet, origin = ls.projectile { speed = SPEED }, ls.vec2()
local function beside_plain(name, aimer, from, creeps, hitbox, avoid)
  local at_point = aiming(aimer, from, creeps, { avoid = avoid })
  bench.ratio(
    name,
    COUNT,
    at_point,
    aiming(aimer, from, creeps, { avoid = avoid, hitbox = hitbox })
  )
end
beside_plain("straight, a radius", bullet, origin, flat, 12)
beside_plain("straight, a field", bullet, origin, flat, "radius")
beside_plain("straight, a box", bullet, origin, flat, ls.vec2(16, 32))
beside_plain("straight, a radius in 3D", bullet, ls.vec3(), solid, 12)
beside_plain("straight, a box in 3D", bullet, ls.vec3(), solid, ls.vec3(16, 32, 16))
beside_plain("straight, stepped", bullet:with { engine = "love", step = 1 / 60 }, origin, flat, 12)
beside_plain("straight, from a turret", ls.turret { muzzle = { 20, 0 } }, bullet, flat, 12)
beside_plain(
  "straight, past a wall",
  bullet,
  origin,
  flat,
  12,
  ls.surface.box({ -9, -9 }, { -5, 9 })
)
local shell = ls.projectile { speed = 900, gravity = { 0, 400 } }
beside_plain("a lob", shell, origin, flat, 12)
local stepped = shell:with { damping = 0.1, engine = "love", step = 1 / 60 }
beside_plain("a lob, stepped and damped", stepped, origin, flat, 12)
beside_plain("a lob in air", shell:with { quadratic_drag = 2e-4 }, origin, flat, 12)
local wall = ls.surface.box({ 50, -999 }, { 60, 999 })
beside_plain("straight, all hidden", bullet, origin, flat, 12, wall)
wall = ls.surface.box({ 50, -999, -999 }, { 60, 999, 999 })
beside_plain("straight, all hidden in 3D", bullet, ls.vec3(), solid, 12, wall)

--- What a straight shot from the origin catches, if it bursts on a point that moves steadily.
local function catch_of(creeps, x, y, vx, vy)
  local receding, squared = x * vx + y * vy, x * x + y * y
  local spare = SPEED * SPEED - vx * vx - vy * vy
  local time = squared / (sqrt(receding * receding + spare * squared) - receding)
  local at_x, at_y, total = x + vx * time, y + vy * time, 0
  for i = 1, #creeps do
    local creep = creeps[i]
    local dx, dy = creep.x + creep.vx * time - at_x, creep.y + creep.vy * time - at_y
    if dx * dx + dy * dy <= BLAST * BLAST then
      total = total + 1
    end
  end
  return total
end

--- Tries each creep, and midway between each two that are within `apart` of each other now.
local function plain_search(creeps, apart)
  return function()
    local best = 0
    for i = 1, #creeps do
      for j = 1, i do
        local a, b = creeps[i], creeps[j]
        if (a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 <= apart * apart then
          local x, y = (a.x + b.x) / 2, (a.y + b.y) / 2
          best = math.max(best, catch_of(creeps, x, y, (a.vx + b.vx) / 2, (a.vy + b.vy) / 2))
        end
      end
    end
    return best
  end
end

bench.section("splash among 300, beside plain Lua")
local function beside_search(name, creeps, apart)
  local options = { blast = BLAST, into = {} }
  bench.compare {
    name = name,
    baseline = plain_search(creeps, apart),
    library = function()
      return (select(2, bullet:splash(origin, creeps, options)))
    end,
    tolerance = 0.3, -- It may well catch more.
  }
end
beside_search("splash, moving; every pair", flat, math.huge)
beside_search("splash, moving; near pairs only", flat, 2 * BLAST)
beside_search("splash, still; near pairs only", crowd(2, 0), 2 * BLAST)

local cover = ls.surface.box({ 50, -30 }, { 60, 10 })
for _, count in ipairs { 100, COUNT } do
  local creeps, options = {}, { blast = BLAST, avoid = cover, into = {} }
  for i = 1, count do
    creeps[i] = flat[i]
  end
  bench.compare {
    name = ("splash, moving; %d of them, past a wall"):format(count),
    library = function()
      return (select(2, bullet:splash(origin, creeps, options)))
    end,
  }
end

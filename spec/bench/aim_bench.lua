-- Single solves, beside plain Lua.
local baselines = require "spec.bench.baselines"
local bench = require "spec.bench.harness"
local ls = require "leadshot"
local scenes = require "spec.bench.scenes"

local COUNT, GRAVITY, SPEED, DRAG = 256, scenes.GRAVITY, scenes.SPEED, 0.0015
local plain = scenes.vehicles(COUNT)
local own = scenes.with_library_vectors(plain)
local plain_origin, origin, kept = { x = 0, y = 0, z = 0 }, ls.vec3(), bench.kept

local function compare(name, baseline, library)
  bench.compare { name = name, count = COUNT, baseline = baseline, library = library }
end

local function leading(lead, from, targets)
  return bench.summing(COUNT, function(i)
    local direction, time = lead(from, targets[i].position, targets[i].velocity, SPEED)
    kept[1] = direction
    return time
  end)
end

local function walking_in(flight, tolerance)
  return bench.summing(COUNT, function(i)
    local p, w = plain[i].position, plain[i].velocity
    return (baselines.walk_in(flight, tolerance, SPEED, p.x, p.y, p.z, w.x, w.y, w.z))
  end)
end

-- `aimer` and `from` are a projectile and a shooter, or a turret and a projectile.
local function aiming(aimer, from, targets, options)
  return bench.summing(COUNT, function(i)
    local shot = aimer:aim(from, targets[i], options)
    kept[1] = shot
    return shot.time
  end)
end

local function refilling(aimer, from, targets)
  return aiming(aimer, from, targets, { into = aimer:aim(from, targets[1]) })
end

local shell, parabola = scenes.shell(), walking_in(baselines.parabola(GRAVITY), 1e-9)

bench.section("One solve, beside plain Lua")
compare("lead", leading(baselines.lead, plain_origin, plain), leading(ls.lead, origin, own))
compare("vacuum", parabola, refilling(shell, origin, own))
compare(
  "engine",
  walking_in(baselines.box2d(GRAVITY, 0.1, 1 / 60), 1e-9),
  refilling(scenes.shell { engine = "love", step = 1 / 60, damping = 0.1 }, origin, own)
)
compare(
  "drag",
  walking_in(baselines.air(GRAVITY, DRAG, 12), 1e-6),
  refilling(scenes.shell { quadratic_drag = DRAG }, origin, own)
)

bench.section("What games pass, beside plain Lua")
compare(
  "lead, plain tables",
  leading(baselines.lead, plain_origin, plain),
  leading(ls.lead, plain_origin, plain)
)
compare("vacuum, plain tables", parabola, refilling(shell, plain_origin, plain))
compare("vacuum, without into", parabola, aiming(shell, origin, own))

local sprites, tower = scenes.sprites(COUNT, 600, 100), { x = 300, y = 300 }
local lob = ls.projectile { speed = 900, gravity = { 0, 600 } }
local walking_in_2d = bench.summing(COUNT, function(i)
  return (baselines.walk_in_2d(600, 900, tower, sprites[i]))
end)
compare("vacuum, 2D {x, y, vx, vy}", walking_in_2d, refilling(lob, tower, sprites))
compare("vacuum, 2D {x, y, vx, vy}, without into", walking_in_2d, aiming(lob, tower, sprites))

bench.section("A turret in a vacuum", { "projectile", "turret", "ratio", "bytes" })
local turret = ls.turret { pivot = { 0, 1, 0 }, muzzle = { 0.3, 0.5, 2 } }
bench.ratio("turret:aim", COUNT, refilling(shell, origin, own), refilling(turret, shell, own))

local function spread(name, keys, targets, arc, expected)
  if not bench.wanted(name) then
    return
  end
  local projectile = scenes.shell(keys)
  local asked = { arc = arc, into = projectile:aim(origin, own[1]) }
  local median, tail, worst = bench.percentiles(#targets, function(i)
    local _, reason = projectile:aim(origin, targets[i], asked)
    assert(reason == expected, reason)
  end)
  bench.row(name, { bench.duration(median), bench.duration(tail), bench.duration(worst) })
end

local near = scenes.with_library_vectors(scenes.vehicles(COUNT, 50, 250))
local distant = scenes.with_library_vectors(scenes.vehicles(COUNT, 1400, 2200))
for _, body in ipairs(distant) do
  body.velocity.y = 0
end

bench.section("Quadratic drag, problem by problem", { "median", "99th", "worst" })
for _, engine in ipairs { "exact", "love" } do
  local keys = { quadratic_drag = DRAG, engine = engine, step = engine == "love" and 1 / 60 or nil }
  spread("drag, low arcs, " .. engine, keys, own, "low")
  spread("drag, high arcs, " .. engine, keys, near, "high")
  spread("drag, refusals, " .. engine, keys, distant, "any", "out_of_range")
end

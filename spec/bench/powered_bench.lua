-- Motors, brakes, clamps, heavy falls, drag curves and homing.
local bench = require "spec.bench.harness"
local ls = require "leadshot"
local scenes = require "spec.bench.scenes"

local COUNT, FEW, GRAVITY = 128, 8, ls.vec3(0, scenes.GRAVITY, 0)
local origin = ls.vec3()

local function vehicles(count, nearest, farthest)
  return scenes.with_library_vectors(scenes.vehicles(count, nearest, farthest))
end

local function aiming(projectile, targets, expected)
  local options = { into = scenes.shell():aim(origin, { 10, 0, 0 }) }
  return bench.summing(#targets, function(i)
    local shot, reason = projectile:aim(origin, targets[i], options)
    assert(reason == expected, reason)
    return shot and shot.time or 0
  end)
end

local near = vehicles(COUNT)
local shell, puck = scenes.shell(), scenes.shell { gravity = false }
local in_love = { engine = "love", step = 1 / 60, damping = 0.1 }

bench.section("A key, beside the projectile without it", { "without", "with", "ratio", "bytes" })
for _, row in ipairs {
  { "thrust", shell, { thrust = 60 } },
  { "thrust and burn", shell, { thrust = 60, burn = 1 } },
  { "thrust and burn, love", shell:with(in_love), { thrust = 60, burn = 1 } },
  { "braking", puck, { braking = 10 } },
  { "braking, love", puck:with(in_love), { braking = 2 } },
} do
  bench.ratio(row[1], COUNT, aiming(row[2], near), aiming(row[2]:with(row[3]), near))
end

local ZERO, G7 = ls.vec3(), ls.drag.g7(0.243)

-- A force cannot know the heading, so the motor along it is flown where that is the velocity's.
-- `outruns` is the speed of a target that gets away from a shot with no range.
local KEYS = {
  {
    name = "thrust",
    base = puck,
    keys = { thrust = 60, burn = 1 },
    force = function(_, velocity, time)
      return time < 1 and velocity:normalized() * 60 or ZERO
    end,
    outruns = 400,
  },
  {
    name = "thrust along velocity",
    base = shell,
    keys = { thrust = 60, burn = 1, thrust_along = "velocity" },
    force = function(_, velocity, time)
      return time < 1 and velocity:normalized() * 60 or ZERO
    end,
  },
  {
    name = "braking",
    base = puck,
    keys = { braking = 10 },
    force = function(_, velocity)
      return velocity * (-10 / math.max(velocity:length(), 0.1))
    end,
  },
  {
    name = "speed_clamp",
    base = shell,
    keys = { speed_clamp = 150 },
    force = function(_, velocity)
      local squared = velocity:dot(velocity)
      return squared >= 150 ^ 2 and velocity * (-math.max(velocity:dot(GRAVITY), 0) / squared)
        or ZERO
    end,
  },
  {
    name = "fall_clamp",
    base = shell,
    keys = { fall_clamp = 60 },
    force = function(_, velocity)
      return velocity.y <= -60 and -GRAVITY or ZERO
    end,
  },
  {
    name = "fall_gravity",
    base = shell,
    keys = { fall_gravity = 2 },
    force = function(_, velocity)
      return velocity.y < 0 and GRAVITY or ZERO
    end,
  },
  {
    name = "G7",
    base = shell:with { speed = 800 },
    keys = { quadratic_drag = G7 },
    force = function(_, velocity)
      -- A trial step that is far too long can ask about any speed.
      local speed = math.min(velocity:length(), 1e4)
      return velocity * (-G7:at(speed) * speed)
    end,
  },
}

-- Far beyond the range, and leaving. A motor with no gravity has no range, and is outrun instead.
local function unreachable(count, pace)
  local targets = vehicles(count, 9000, 12000)
  for _, target in ipairs(targets) do
    target.velocity = target.position:normalized() * (pace or 10)
  end
  return targets
end

bench.section("A key, beside the same physics as a force")
for _, row in ipairs(KEYS) do
  local by_key, by_force = row.base:with(row.keys), row.base:with { force = row.force }
  local few, far = vehicles(FEW), unreachable(2, row.outruns)
  bench.compare {
    name = row.name .. ", hits",
    count = #few,
    baseline = aiming(by_force, few),
    library = aiming(by_key, few),
    tolerance = 1e-4,
  }
  bench.compare {
    name = row.name .. ", refusals",
    count = #far,
    baseline = function()
      for _, target in ipairs(far) do
        assert(not by_force:aim(origin, target))
      end
    end,
    library = aiming(by_key, far, "out_of_range"),
  }
end

bench.section("homing:steer, beside a vacuum aim", { "aim", "steer", "ratio", "bytes" })
for _, law in ipairs { "intercept", "pursuit", "navigation" } do
  local homing, into = ls.homing { turn_rate = 2, law = law }, ls.vec3()
  local missile = { position = origin, velocity = ls.vec3(scenes.SPEED, 0, 0) }
  local steering = bench.summing(COUNT, function(i)
    homing:steer(missile, near[i], 1 / 60, into)
    return 0
  end)
  bench.ratio("steer, " .. law, COUNT, aiming(shell, near), steering)
end

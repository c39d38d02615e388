-- With no gravity, spin and drag wind a shot into a spiral that never comes down.
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local known_hit = require "spec.support.known_hit"
local ls = require "leadshot"

-- The witness has made up to five turns as it meets a target that creeps or circles.
local function draw_late_hit(random)
  local dimensions = random:integer(2, 3)
  local spin, speed = random:between(0.5, 2), random:between(20, 100)
  local function vector(size)
    return (random:direction(dimensions) * size):plain(dimensions)
  end
  local time = random:magnitude(0.5, 10 * math.pi) / spin
  local keys = { speed = speed, lifetime = 3 * time }
  keys.magnus = dimensions == 2 and spin * random:sign() or vector(spin)
  keys.quadratic_drag = random:chance(0.8) and random:between(0.2, 2) * spin / speed or nil
  keys.damping = (not keys.quadratic_drag or random:chance(0.3)) and random:between(0.05, 0.3)
    or nil
  keys.wind = random:chance(0.25) and vector(speed / 10) or nil
  if random:chance(0.5) then
    keys.engine, keys.step = "love", 1 / 60
  end
  local target = { kind = random:pick { "body", "turning" } }
  target.keys = { velocity = vector(speed * random:magnitude(0.005, 0.2)) }
  if target.kind == "turning" then
    local rate = random:between(0.5, 3) / time
    target.keys.rate = dimensions == 2 and rate or vector(rate)
  end
  return {
    dimensions = dimensions,
    keys = keys,
    shooter = { velocity = random:chance(0.5) and vector(speed * random:between(0, 0.5)) or nil },
    target = target,
    witness = { direction = vector(1), speed = speed, time = time },
  }
end

describe("a curveball with no gravity", function()
  it("is not given up while a target may still meet its spiral", function()
    Random.trials(60, function(random)
      known_hit.lists(draw_late_hit(random))
    end)
  end)

  -- Following it through its whole lifetime would take several times this much work.
  for _, engine in ipairs { "exact", "love" } do
    local ball = ls.projectile {
      speed = 600,
      magnus = 1,
      quadratic_drag = 0.002,
      engine = engine,
      step = engine == "love" and 1 / 60 or nil,
      work_limit = 1000,
    }

    it("is soon refused a target beyond its spiral, under " .. engine, function()
      expect.refuses("out_of_range", ball:aim({ 0, 0 }, { 900, 0 }))
      local _, reason, try = ball:aim({ 0, 0 }, { 900, 0 }, { best_effort = true })
      assert.equal("out_of_range", reason)
      assert(try.time < math.pi and try.miss < 450, try.miss)
    end)

    it("is soon refused a target that circles inside it, under " .. engine, function()
      local boat = ls.motion.turning { position = { -60, 0 }, velocity = { 0, 10 }, rate = 1 }
      local turret = ls.turret { muzzle = { 10, 0 }, yaw = { min = -1, max = 1 } }
      expect.refuses("joint_limit", turret:aim(ball, boat))
    end)
  end
end)

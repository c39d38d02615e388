local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local movements = require "spec.guns.movements"

--- Watches `path` from `start` for `seconds`, at uneven gaps of about `gap`. Returns the last time.
local function watch(tracker, path, start, seconds, gap, random)
  local time = start
  while time < start + seconds do
    time = time + gap * (random and random:between(0.2, 1.8) or 1)
    tracker:observe(time, path(time - start))
  end
  return time - start
end

local function figure_of_eight(time)
  return { 280 + 50 * math.sin(2.2 * time), 110 * math.sin(1.1 * time) }
end

describe("a tracker", function()
  it("has a steady target exactly, from the second sighting on", function()
    Random.trials(20, function(random)
      local dimensions, tracker, time = random:pick { 2, 3 }, ls.tracker(), 0
      local start, velocity = random:vector(dimensions, 1000), random:vector(dimensions, 100)
      for sighting = 1, 300 do
        time = time + random:magnitude(0.005, 0.5)
        tracker:observe(time, (start + velocity * time):plain(dimensions))
        local position, pace = tracker:at(2)
        if sighting > 1 then
          expect.near(position, start + velocity * (time + 2), 1e-6)
          expect.near(pace, velocity, 1e-6)
        end
      end
    end)
  end)

  it("learns a turn or an acceleration, in any units, on any clock, at any spacing", function()
    Random.trials(30, function(random)
      local dimensions, size, second =
        random:pick { 2, 3 }, random:magnitude(1e-3, 1e4), random:magnitude(0.1, 60)
      local centre, a = random:vector(dimensions, 50 * size), random:direction(dimensions) * size
      local b = dimensions == 2 and Vector.new(-a.y, a.x, 0) or a:cross(random:direction(3))
      b = b * (size / b:length())
      local rate, is_turn = random:between(0.4, 2) / second, random:chance(0.5)
      local function path(time)
        local angle = rate * time
        local place = is_turn and a * math.cos(angle) + b * math.sin(angle)
          or a * angle + b * angle ^ 2
        return (centre + place):plain(dimensions)
      end
      local tracker, gap = ls.tracker { horizon = second }, random:magnitude(0.01, 0.25) * second
      local now = watch(tracker, path, random:pick { 0, -40, 1e6 }, 8 * second, gap, random)
      expect.near(tracker:at(second), path(now + second), 0.05 * size)
    end)
  end)

  it("learns a habit in 3D", function()
    local function path(time)
      return { 9 * time, 4 * math.abs(math.sin(2 * time)), 6 * math.sin(2 * time) }
    end
    local tracker = ls.tracker()
    local now = watch(tracker, path, 0, 15, 1 / 30)
    for ahead = 0.25, 2, 0.25 do
      expect.near(tracker:at(ahead), path(now + ahead), 0.5)
    end
  end)

  it("takes up a new course at once", function()
    local tracker = ls.tracker()
    for frame = 0, 303 do
      tracker:observe(frame / 60, { math.min(frame, 300), math.max(frame - 300, 0) })
    end
    expect.near(tracker:at(1), { 300, 63 }, 1e-6)
  end)

  it("estimates the noise, smooths it, and knows how wrong it is", function()
    for _, keys in ipairs { {}, { noise = 2 } } do
      local tracker, random, missed, expected = ls.tracker(keys), Random.new(1), 0, 0
      local function off()
        return 2 * (random:between(-1, 1) + random:between(-1, 1) + random:between(-1, 1))
      end
      for frame = 1, 1200 do
        tracker:observe(frame / 60, { frame + off(), off() })
        if frame > 600 then
          missed = missed + tracker:at(1):distance { frame + 60, 0 } / 600
          expected = expected + tracker:error(1) / 600
        end
      end
      expect.near(tracker.noise, 2, keys.noise and 0 or 0.6)
      assert(missed < 2 and expected < 4, missed .. " and " .. expected)
    end
  end)

  it("expects to miss by more the longer it has not seen an erratic target", function()
    local rows, tracker = movements.all(), ls.tracker()
    local path, missed, expected = rows[#rows][2], 0, 0
    assert.equal(math.huge, tracker:error(0))
    for frame = 1, 3600 do
      tracker:observe(frame / 60, { path(frame / 60) })
      if frame > 600 then
        missed = missed + tracker:at(1):distance { path(frame / 60 + 1) }
        expected = expected + tracker:error(1)
      end
    end
    expect.near(expected / missed, 1, 0.3)
    local fresh = tracker:error(2)
    assert.is_true(tracker:error(0.1) < fresh)
    expect.near(tracker:observe(61.5):error(0.5), fresh)
  end)

  it("lets time pass, ignores an older sighting, and takes a late or a corrected one", function()
    local tracker = ls.tracker { horizon = 10 }
    tracker:observe(0, { 0, 0 }):observe(1, { 10, 0 }):observe(0.5, { 99, 99 })
    expect.near(tracker:observe(3):at(1), { 40, 0 })
    expect.near(tracker:observe(2, { 10, 5 }):at(0), { 10, 10 })
    expect.near(tracker:observe(2, { 20, 0 }):at(0), { 30, 0 })
    assert.same({ 3, 10 }, { tracker.time, tracker.horizon })
  end)

  it("is a target for every kind of call, and shots hit where it says", function()
    local tracker, keys = ls.tracker(), { speed = 400, gravity = { 0, 300 }, lifetime = 20 }
    local packed = ls.bodies { { motion = tracker:observe(0, figure_of_eight(0)) } }
    local now = watch(tracker, figure_of_eight, 0, 15, 1 / 60)
    expect.near(tracker:at(1), figure_of_eight(now + 1), 3)
    local function foreseen(time)
      return Vector.of((tracker:at(time)))
    end
    for _, drag in ipairs { 0, 1e-4 } do
      keys.quadratic_drag = drag
      local shell = ls.projectile(keys)
      for _, options in ipairs { {}, { arc = "high" }, { least_speed = true }, { delay = 9 } } do
        expect.hits(keys, foreseen, shell:aim({ 0, 0 }, tracker, options))
      end
      local turret = ls.turret { muzzle = { 20, 0 }, yaw = { speed = 0.2 } }
      expect.hits(keys, foreseen, turret:aim(shell, tracker, { slew = true }))
      expect.hits(keys, foreseen, shell:aim_many({ 0, 0 }, packed):get(1))
      expect.refuses("out_of_range", shell:aim({ -900, 0 }, tracker))
    end
  end)

  it("gives a velocity that is the slope of its path", function()
    local tracker = ls.tracker()
    watch(tracker, figure_of_eight, 0, 15, 1 / 60)
    for time = 0, 8, 0.037 do
      local position, velocity = tracker:at(time)
      expect.near((tracker:at(time + 1e-6) - position) / 1e-6, velocity, 0.01)
    end
  end)

  it("stays finite whatever it is shown", function()
    Random.trials(60, function(random)
      local tracker, time = ls.tracker { horizon = random:magnitude(1e-60, 1e40) }, 0
      for _ = 1, 150 do
        time = time + (random:chance(0.8) and tracker.horizon / 9 or random:magnitude(1e-250, 1e45))
        tracker:observe(time, random:vector(3, random:pick { 0, 1, 1e-300, 1e49 }):plain(3))
        local size = tracker:at(0):length() + tracker.noise
        assert(size < math.huge and tracker:error(1) < math.huge)
      end
      ls.restore(ls.tracker(), ls.save(tracker))
    end)
  end)

  it("names what is wrong", function()
    local flat, path =
      ls.tracker():observe(0, { 0, 0 }), ls.motion.path { points = { { 0, 0 } }, speed = 1 }
    local shell = ls.projectile { speed = 1 }
    for words, call in pairs {
      [{ "ls.tracker", "horizon", "above zero" }] = { ls.tracker, { horizon = 0 } },
      [{ "ls.tracker", "noise", "-1" }] = { ls.tracker, { noise = -1 } },
      [{ "ls.tracker", "horizn" }] = { ls.tracker, { horizn = 1 } },
      [{ "tracker:observe", "time", "nan" }] = { flat.observe, flat, 0 / 0, { 0, 0 } },
      [{ "tracker:observe", "position" }] = { flat.observe, flat, 1, { 0, 0 / 0 } },
      [{ "tracker:observe", "2D" }] = { flat.observe, flat, 1, { 0, 0, 0 } },
      [{ "tracker:observe", "tracker" }] = { flat.observe, path, 1, { 0, 0 } },
      [{ "tracker:error", "time" }] = { flat.error, flat, -1 },
      [{ "motion:at", "no sighting" }] = { flat.at, ls.tracker(), 0 },
      [{ "target", "no sighting" }] = { shell.aim, shell, { 0, 0 }, ls.tracker():observe(1) },
    } do
      expect.raises(words, function()
        call[1](call[2], call[3], call[4])
      end)
    end
    assert.equal(0, flat.time)
  end)
end)

describe("shots at a tracker #once", function()
  -- For a target with no habit, what is asked is about what the best fixed guess gets.
  local LEAST = {
    ["speeding up"] = 0.4,
    ["one habit, then another"] = 0.65,
    ["a random wiggle"] = 0.7,
    ["random legs"] = 0.55,
    ["random dodges"] = 0.15,
  }
  for _, row in ipairs(movements.all()) do
    it("hit " .. row[1] .. ", seen exactly or with noise", function()
      for _, noise in ipairs { 0, 2 } do
        local rate = movements.hit_rate(row[2], noise, movements.tracking())
        assert(rate >= (LEAST[row[1]] or 0.85), ("%.2f with noise of %d"):format(rate, noise))
      end
    end)
  end
end)

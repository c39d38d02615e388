-- Ways in which a target moves, and fights against them, for the specs and benchmarks of trackers.
local Random = require "spec.support.random"
local ls = require "leadshot"

local movements = {}

local sin, cos, pi = math.sin, math.cos, math.pi

movements.SPEED, movements.RADIUS, movements.DT = 320, 14, 1 / 60

local function triangle(time, period)
  return math.abs(time / period % 1 * 4 - 2) - 1
end

--- Joins a velocity, given for each frame, into a path from `x, y`.
local function driven(x, y, velocity)
  local xs, ys = { x }, { y }
  return function(time)
    local frame = math.floor(time / movements.DT) + 1
    for last = #xs, frame do
      local vx, vy = velocity((last - 1) * movements.DT, xs[last], ys[last])
      xs[last + 1], ys[last + 1] = xs[last] + vx * movements.DT, ys[last] + vy * movements.DT
    end
    local share = time / movements.DT + 1 - frame
    return xs[frame] + (xs[frame + 1] - xs[frame]) * share,
      ys[frame] + (ys[frame + 1] - ys[frame]) * share
  end
end

local function patrol(points, speed)
  local path = ls.motion.path { points = points, speed = speed, loop = true }
  return function(time)
    return path:at(time):unpack()
  end
end

--- Holds each of its random choices for between `least` and `most` seconds.
local function whims(least, most, choose)
  local random, change, held = Random.new(5), 0, nil
  return function(time, ...)
    if time >= change then
      change, held = time + random:between(least, most), choose(random, held, ...)
    end
    return held
  end
end

local function orbit(angle, radius)
  return radius * cos(angle), radius * sin(angle)
end

--- Each row is a name and a function from time to x, y, for a gun at the origin.
function movements.all()
  local reversal = whims(0.15, 0.35, function(_, _, y)
    return y > 0 and -70 or 70
  end)
  local leg = whims(1.5, 4, function(random, _, x, y)
    return (ls.vec2(260 - x, -y) + ls.vec2.from_angle(random:between(-pi, pi)) * 150):angle()
  end)
  local dodge = whims(0.3, 1.2, function(random, _, y)
    return math.abs(y) > 120 and -y / math.abs(y) or random:integer(-1, 1)
  end)
  local square = patrol({ { 180, -70 }, { 320, -70 }, { 320, 70 }, { 180, 70 } }, 110)
  -- stylua: ignore
  return {
    { "steady", function(t) return 240 - 2 * t, -700 + 40 * t end },
    { "speeding up", function(t) return 200, -100 + 45 * (t % 8 - 4) ^ 2 - 250 end },
    { "orbiting the gun", function(t) return orbit(0.5 * t, 260) end },
    { "a tight circle", function(t) return 250 + 50 * cos(2.6 * t), 50 * sin(2.6 * t) end },
    { "a closing spiral", function(t) return orbit(0.02 * t * t, 420 - 7 * t) end },
    { "a sine wave", function(t) return 260, 90 * sin(1.9 * t) end },
    { "a figure of eight", function(t) return 280 + 50 * sin(2.2 * t), 110 * sin(1.1 * t) end },
    { "a weave on a slant", function(t) return 240 + 35 * triangle(t, 1.3), -500 + 28 * t end },
    { "a weave round the gun", function(t) return orbit(0.35 * t, 260 + 40 * sin(3.7 * t)) end },
    { "strafing round the gun", function(t)
      return orbit(0.2 * t + 0.25 * triangle(t, 1.9), 250)
    end },
    { "a square patrol", square },
    { "stop and go", driven(250, -520, function(t) return 0, t % 1.7 < 0.5 and 100 or 0 end) },
    { "hopping", function(t)
      return 260 + 20 * sin(0.3 * t), 320 * (t % 1.1) * (1.1 - t % 1.1)
    end },
    { "a feint and a dash",
      patrol({ { 250, 0 }, { 250, 40 }, { 250, -90 }, { 250, 10 }, { 250, -20 } }, 120) },
    { "one habit, then another", function(t)
      if t < 16 then return 250, 80 * sin(pi * t / 2) end
      return 190 + 60 * cos(2 * (t - 16)), 60 * sin(2 * (t - 16))
    end },
    { "a random wiggle", driven(230, 0, function(t, _, y) return 0, reversal(t, y) end) },
    { "random legs", driven(260, 0, function(t, x, y) return orbit(leg(t, x, y), 70) end) },
    { "random dodges", driven(260, 0, function(t, _, y) return 0, 110 * dodge(t, y) end) },
  }
end

--- Whether a straight shot that leaves at `launch` comes within the target's radius.
function movements.hits(path, shot, launch)
  for time = 0, 2.5, 0.004 do
    local x, y = path(launch + time)
    x, y = shot.origin.x + shot.velocity.x * time - x, shot.origin.y + shot.velocity.y * time - y
    if x * x + y * y <= movements.RADIUS ^ 2 then
      return true
    end
  end
  return false
end

--- The share of shots that hit, from 10 to 30 seconds. `watcher(time, x, y)` is given each frame's
--- sighting, which is off by `noise`, and returns a target to aim at.
function movements.hit_rate(path, noise, watcher)
  local random, bullet = Random.new(3), ls.projectile { speed = movements.SPEED, lifetime = 2.5 }
  local function error_of()
    return noise * (random:between(-1, 1) + random:between(-1, 1) + random:between(-1, 1))
  end
  local hits, shots = 0, 0
  for frame = 0, 30 * 60 - 1 do
    local time = frame * movements.DT
    local x, y = path(time)
    local target = watcher(time, x + error_of(), y + error_of())
    if time >= 10 and frame % 11 == 0 then
      local shot = bullet:aim({ 0, 0 }, target)
      shots, hits = shots + 1, hits + (shot and movements.hits(path, shot, time) and 1 or 0)
    end
  end
  return hits / shots
end

--- A watcher that is a tracker with these keys.
function movements.tracking(keys)
  local tracker = ls.tracker(keys)
  return function(time, x, y)
    return tracker:observe(time, { x, y })
  end
end

return movements

-- How often a tracker hits, beside the three classic guns of Robocode, and what it costs.
local bench = require "spec.bench.harness"
local ls = require "leadshot"
local movements = require "spec.guns.movements"

local DT = movements.DT

-- The classic guns are given the velocity over the last few frames. Each row shows their best.
local function with_history(predict)
  return function(span)
    local seen = {}
    local function velocity(frame)
      return (seen[math.max(frame, 1)] - seen[math.max(frame - span, 1)]) / (span * DT)
    end
    return function(_, x, y)
      seen[#seen + 1] = ls.vec2(x, y)
      return predict(seen, velocity, span)
    end
  end
end

local linear = with_history(function(seen, velocity)
  return { position = seen[#seen], velocity = velocity(#seen) }
end)

local circular = with_history(function(seen, velocity, span)
  local turn = velocity(#seen - span):angle_to(velocity(#seen))
  local heading = velocity(#seen):rotated(turn / 2)
  return ls.motion.turning { position = seen[#seen], velocity = heading, rate = turn / (span * DT) }
end)

-- Finds the moment with the most similar speeds and turns before it, and replays what came next.
local function replay(seen, velocity, span)
  local now, speeds, turns, best, least = #seen, {}, {}, 1, math.huge
  for frame = 1, now do
    speeds[frame] = velocity(frame):length()
    turns[frame] = velocity(frame - span):angle_to(velocity(frame)) * speeds[frame]
  end
  for frame = 100, now - 150 do
    local mismatch = 0
    for back = 0, 90, math.max(span, 2) do
      mismatch = mismatch + (speeds[frame - back] - speeds[now - back]) ^ 2
      mismatch = mismatch + (turns[frame - back] - turns[now - back]) ^ 2
    end
    if mismatch <= least then
      best, least = frame, mismatch
    end
  end
  local turn = velocity(best):angle_to(velocity(now))
  return function(time)
    local frame, share = math.modf(math.min(time / DT, 149))
    local place = seen[best + frame]:lerp(seen[best + frame + 1], share)
    return seen[now] + (place - seen[best]):rotated(turn)
  end
end

local matching = with_history(function(seen, velocity, span)
  local future
  return function(time)
    future = future or replay(seen, velocity, span)
    return future(time)
  end
end)

local function best_rate(path, noise, gun)
  local best = 0
  for _, span in ipairs(noise > 0 and { 6, 16 } or { 1, 6 }) do
    best = math.max(best, movements.hit_rate(path, noise, gun(span)))
  end
  return ("%.0f%%"):format(100 * best)
end

for _, noise in ipairs { 0, 2 } do
  bench.section(
    ("Hits, with noise of %d"):format(noise),
    { "linear", "circular", "pattern", "tracker" }
  )
  for _, row in ipairs(movements.all()) do
    local name, path = "hits: " .. row[1], row[2]
    if bench.wanted(name) then
      bench.row(name, {
        best_rate(path, noise, linear),
        best_rate(path, noise, circular),
        best_rate(path, noise, matching),
        ("%.0f%%"):format(100 * movements.hit_rate(path, noise, movements.tracking())),
      })
    end
  end
end

bench.section("A frame's observe and aim", { "vacuum aim", "tracker", "ratio", "bytes" })
local FRAMES = 600
local shell, origin = ls.projectile { speed = 600, gravity = { 0, 100 } }, ls.vec2()
for _, row in ipairs(movements.all()) do
  local name = "cost: " .. row[1]
  if
    bench.wanted(name) and (row[1] == "steady" or row[1]:find("circle") or row[1]:find("eight"))
  then
    local bodies, options, tracker, clock = {}, { into = {} }, ls.tracker(), 0
    for frame = 1, FRAMES do
      bodies[frame] = { position = ls.vec2(row[2](frame * DT)), velocity = ls.vec2(30, 40) }
    end
    local plain = bench.summing(FRAMES, function(frame)
      return shell:aim(origin, bodies[frame], options).time
    end)
    local place = ls.vec2()
    local period = row[1] == "steady" and 30 or 1e9
    local tracked = bench.summing(FRAMES, function()
      clock = clock + DT
      place.x, place.y = row[2](clock % period)
      local shot = shell:aim(origin, tracker:observe(clock, place), options)
      return shot and shot.time or 0
    end)
    for _ = 1, 3 do -- Until its memory is full.
      tracked()
    end
    bench.ratio(name, FRAMES, plain, tracked)
  end
end

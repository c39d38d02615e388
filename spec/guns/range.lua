-- A firing range: small guns, and a game loop to run them in.
local Vector = require "spec.support.vector"
local ls = require "leadshot"
local watched_hooks = require "spec.support.watched_hooks"

local range = {}

--- A 2D gun at the origin that turns at once, with `keys` in place of these.
function range.gun(keys)
  local all = {
    projectile = ls.projectile { speed = 100 },
    turret = ls.turret { muzzle = { 0, 0 } },
    cooldown = 1,
  }
  for key, value in pairs(keys or {}) do
    all[key] = value
  end
  return ls.gun(all)
end

--- A gun with hooks of its own, the hooks, and the list that their faults go to.
function range.hooked(keys)
  local hooks, faults = watched_hooks()
  keys = keys or {}
  keys.hooks = hooks
  return range.gun(keys), hooks, faults
end

--- The first shot of a short frame, from a gun that is ready.
function range.shoot(gun, targets)
  gun.ready_in = 0
  return gun:update(0.01, targets or { { 50, 0 } })[1]
end

--- A body that can be asked where it is at any time, and be moved there.
function range.mover(position, velocity, dimensions)
  position, velocity = Vector.of(position), Vector.of(velocity)
  local body = { velocity = velocity:plain(dimensions) }
  function body.where(time)
    return position + velocity * time
  end
  function body.move_to(time)
    body.position = body.where(time):plain(dimensions)
  end
  body.move_to(0)
  return body
end

--- Runs whole seconds of frames, calling `before(time)` at the start of each. Every shot gains the
--- time of its `frame` and of its `launch`.
function range.run(gun, targets, seconds, rate, before)
  local shots = {}
  for frame = 0, seconds * rate - 1 do
    local time = frame / rate
    for _, target in ipairs(targets) do
      if type(target) == "table" and target.move_to then
        target.move_to(time)
      end
    end
    if before then
      before(time)
    end
    for _, shot in ipairs(gun:update(1 / rate, targets)) do
      assert(shot.delay >= 0 and shot.delay < 1 / rate, "a shot is outside its frame")
      shot.frame, shot.launch = time, time + shot.delay
      shots[#shots + 1] = shot
    end
  end
  return shots
end

--- Where the target of a shot from range.run is, in the time of the shot's frame.
function range.course(shot)
  return function(time)
    return shot.target.where(shot.frame + time)
  end
end

return range

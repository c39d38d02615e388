-- Aims like a person: roughly at a new target, better after a moment, and never perfectly.
-- The error drifts, so a burst goes wide together instead of scattering.
local STEADY, STARTLED = 0.004, 0.03 -- radians of error, on each axis
local SETTLING, DRIFT = 0.7, 0.4 -- seconds

local function bell_curve()
  return math.sqrt(-2 * math.log(math.random())) * math.cos(2 * math.pi * math.random())
end

local function random_like(vector)
  if ls.vec2.is(vector) then
    return ls.vec2(bell_curve(), bell_curve())
  end
  return ls.vec3(bell_curve(), bell_curve(), bell_curve())
end

on("shot", function(shot, request)
  local gun = request.gun
  local now = gun.time + shot.delay

  local gunner = keep(gun)
  if gunner.target ~= gun.target then
    gunner.target, gunner.since, gunner.last = gun.target, now, now
    gunner.sway = random_like(shot.direction)
  end

  local kept = math.exp(-math.abs(now - gunner.last) / DRIFT)
  gunner.sway = gunner.sway * kept + random_like(shot.direction) * math.sqrt(1 - kept * kept)
  gunner.last = now

  local size = STEADY + STARTLED * math.exp(-math.abs(now - gunner.since) / SETTLING)
  local direction = (shot.direction + gunner.sway * size):normalized()
  local speed = shot.speed < math.huge and shot.speed or 1 -- A beam's velocity is its direction.
  shot.velocity = shot.velocity + (direction - shot.direction) * speed
  shot.direction = direction
end)

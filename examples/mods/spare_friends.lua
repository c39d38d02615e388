-- Holds fire when a shot would pass near a friend, and looks for a safer target meanwhile.
--
-- The game lists them in `gun.friends`: bodies, each perhaps with a `radius` to keep clear of.
local RADIUS = 10
local INSTANT = 1e-6 -- seconds

local function flight_of(projectile, shot)
  if shot.speed == math.huge then
    local velocity = (shot.point - shot.origin) / INSTANT
    return ls.projectile({ lifetime = INSTANT }):flight(shot.origin, velocity)
  end
  -- A shot that misses flies on, so the space behind the target counts too.
  local lifetime = math.min(2 * shot.time, projectile.lifetime)
  return projectile:with({ lifetime = lifetime }):flight(shot)
end

local function is_safe(gun, projectile, shot)
  local flight = flight_of(projectile, shot)
  for _, friend in ipairs(gun.friends) do
    local radius = type(friend) == "table" and friend.radius or RADIUS
    if flight:closest_approach(friend) < radius then
      return false
    end
  end
  return true
end

on("target", function(candidate)
  local gun = candidate.gun
  local shot = gun.friends and gun.turret:aim(gun.projectile, candidate.target, gun.aim)
  return not shot or is_safe(gun, gun.projectile, shot)
end)

-- This runs last, to see the shot as spread and other mods have left it.
on("shot", function(shot, request)
  return not request.gun.friends or is_safe(request.gun, shot.projectile, shot)
end, 100)

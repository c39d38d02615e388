-- A wind along x that rises and falls. The gun allows for it, and each shot's `projectile` carries
-- the gust that it left in, so a game that flies shots by that shows them drifting onto the target.
local BREEZE, GUST = 6, 8 -- speeds
local PUSH = 0.3 -- acceleration for each unit of wind, on a shot that has no drag

local phase = 2 * math.pi * math.random()

-- Waves whose periods do not divide each other never quite repeat.
local function wind_speed(time)
  return BREEZE + GUST * (0.7 * math.sin(0.9 * time + phase) + 0.3 * math.sin(2.33 * time))
end

on("request", function(request)
  local gun, projectile = request.gun, request.projectile
  if projectile.speed == math.huge then
    return
  end

  local wind = gun.turret:muzzle() * 0 -- Zero, in 2D or 3D as the game is.
  wind.x = wind_speed(gun.time)
  if projectile.quadratic_drag ~= 0 then -- It may be a drag curve.
    request.projectile = projectile:with { wind = wind + (projectile.wind or wind * 0) }
  else
    local steady = projectile.acceleration or wind * 0
    request.projectile = projectile:with { acceleration = wind * PUSH + steady }
  end
end)

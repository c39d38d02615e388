-- Fires in bursts, from a magazine that takes time to change. An idle gun tops it up.
local BURST, MAGAZINE = 3, 12 -- rounds
local PAUSE, RELOAD = 0.4, 2 -- seconds

on("fired", function(shot, request)
  if (shot.pellet or 1) > 1 then
    return -- A round's pellets leave together.
  end
  local gun, own = request.gun, keep(request.gun)
  own.spent, own.idle = (own.spent or 0) + 1, 0
  if own.spent == MAGAZINE then
    gun.ready_in, own.spent = shot.delay + RELOAD, 0
  elseif own.spent % BURST == 0 then
    gun.ready_in = shot.delay + math.max(PAUSE, gun.cooldown)
  end
end)

on("update", function(gun, dt)
  local own = keep(gun)
  own.idle = gun.target and 0 or (own.idle or 0) + dt
  if own.idle >= RELOAD then
    own.spent = 0
  end
end)

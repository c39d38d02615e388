-- Leaves a target alone once the shots that are already in the air will finish it.
--
-- The game gives its targets `health`, and may set `gun.damage`.
local GRACE = 0.1 -- seconds after its time at which a shot is taken to have missed

-- Guns are built at different times, so their own clocks differ. This one is shared.
local clock = keep()

on("update", function(gun, dt)
  local own = keep(gun)
  clock.now = math.max(clock.now or 0, own.next_update or 0)
  own.next_update = clock.now + dt
end)

local function damage_in_the_air(target)
  local shots, total = keep(target), 0
  for index = #shots, 1, -1 do
    if shots[index].due < clock.now then
      table.remove(shots, index)
    else
      total = total + shots[index].damage
    end
  end
  return total
end

on("target", function(candidate)
  local target = candidate.target
  return not (type(target) == "table" and target.health)
    or damage_in_the_air(target) < target.health
end)

on("fired", function(shot, request)
  if type(shot.target) == "table" and shot.target.health then
    local due = clock.now + shot.delay + shot.time + GRACE
    table.insert(keep(shot.target), { due = due, damage = request.gun.damage or 1 })
  end
end)

-- Bursts a pool's shots into fragments where they land. A fragment does not burst again.
--
-- A fragment's data is the shot's, or a share of it if that is a number, such as a damage.
local FRAGMENTS, SPEED_SHARE, LIFETIME = 6, 0.5, 0.4
local STAND_OFF = 1e-3 -- seconds of a fragment's flight, so that it starts clear of a wall

local shard = ls.projectile { lifetime = LIFETIME }

-- Evenly over the open side of a contact: a fan in 2D, and a cone in 3D.
local function way_out(normal, index)
  local share = (index - 0.5) / FRAGMENTS
  if not normal.z then
    return normal:rotated((share - 0.5) * math.pi)
  end
  local side = normal:cross(math.abs(normal.x) < 0.5 and ls.vec3(1, 0, 0) or ls.vec3(0, 1, 0))
  return (normal + ls.quat.angle_axis(2 * math.pi * share, normal) * side:normalized()):normalized()
end

on("hit", function(event, pool)
  local own = keep(pool)
  if not event.gone then
    return
  elseif own[event.id] or not event.normal then
    own[event.id] = nil
    return
  end
  local speed = SPEED_SHARE * event.velocity:length()
  local data = type(event.data) == "number" and event.data / FRAGMENTS or event.data
  for index = 1, FRAGMENTS do
    local velocity = way_out(event.normal, index) * speed
    local origin = event.point + velocity * STAND_OFF
    local shot = { origin = origin, velocity = velocity, projectile = shard }
    own[pool:add(shot, data, event.target)] = true
  end
  event.fragments = FRAGMENTS
end)

-- Reads the library's flights and turrets back as plain geometry, for a scene to keep.

local root = (...):match("^(.*)%.scenario%.")
local ls = require(root)
local values = require(root .. ".scenario.values")

local read_back = {}

local list_of = values.coordinates

---@param flight any
---@return (fun(t: number): any)?
function read_back.position_at(flight)
  local kind = ls.type(flight)
  if kind == "flight" or kind == "motion" then
    return function(time)
      return flight:at(time)
    end
  end
  return type(flight) == "function" and flight or nil
end

---Even steps, and the moment of each bounce, so that corners stay sharp.
---@param flight any
---@param duration number
---@param steps integer
---@return number[]
function read_back.times(flight, duration, steps)
  local times = {}
  for step = 0, steps do
    times[step + 1] = duration * (step / steps)
  end
  for _, contact in ipairs(ls.type(flight) == "flight" and flight:bounces() or {}) do
    times[#times + 1] = contact.time < duration and contact.time or nil
  end
  table.sort(times)
  return times
end

---@param flight any
---@return number[]? gravity nil if there is none to tell up by
function read_back.gravity(flight)
  local gravity = ls.type(flight) == "flight" and flight.projectile.gravity
  return gravity and gravity:length() > 0 and list_of(gravity) or nil
end

---@param turret any
---@return table[]? joints the base, the pivot, the breech and the muzzle
function read_back.turret(turret)
  if ls.type(turret) ~= "turret" then
    return nil
  end
  local muzzle, direction = turret:muzzle()
  local pivot
  if turret.dimension == 2 then
    pivot = turret.position + turret.pivot:rotated(turret.rotation + turret:angles())
  else
    pivot = turret.position + turret.rotation * (turret:rotations() * turret.pivot)
  end
  local breech = muzzle - direction * direction:dot(muzzle - pivot)
  return { turret.position, pivot, breech, muzzle }
end

return read_back

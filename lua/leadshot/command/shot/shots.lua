-- What `aim`, `fly` and `table` all ask about a shot.

local root = (...):match("^(.*)%.command%.")
local ls = require(root)

local shots = {}

-- A reach is found to about a millionth, within a factor of a million of the first guess.
local MOST_DOUBLINGS, HALVINGS = 20, 22
local INSTANT = 1e-9 -- A lifetime must be above zero.

---A flight to measure or draw, which is the command's own work: `work_limit` is for the solve.
---@param projectile leadshot.Projectile
---@param shot table
---@param time number at which it ends, so that what would come later is not searched
---@return leadshot.Flight
function shots.flight(projectile, shot, time)
  local unlimited = projectile:with { work_limit = false, lifetime = math.max(time, INSTANT) }
  return unlimited:flight(shot)
end

---Draws a size as a hitbox gives one: a radius, the full size of a box, or a surface.
---@param scene leadshot.Scene
---@param size any
---@param centre any
---@param name string
function shots.draw_size(scene, size, centre, name)
  if type(size) == "number" then
    scene:circle(centre, size, name)
  elseif size and (ls.type(size) == "surface" or ls.type(size[1]) == "surface") then
    scene:surface(size, name, centre)
  elseif size then
    local half = (centre * 0 + size) / 2
    scene:surface(ls.surface.box(-half, half), name, centre)
  end
end

---Draws a projectile that is not a point.
---@param scene leadshot.Scene
---@param projectile leadshot.Projectile
---@param centre any
---@param name string
function shots.draw_body(scene, projectile, centre, name)
  local size = projectile.size and projectile.size:length() > 0 and projectile.size
  shots.draw_size(scene, size or projectile.radius > 0 and projectile.radius, centre, name)
end

---@param direction any
---@param gravity? any
---@return number? angle above the horizontal; nil without gravity
function shots.elevation(direction, gravity)
  if gravity and gravity:length() > 0 then
    return math.abs(direction:angle_to(gravity)) - math.pi / 2
  end
end

---The greatest distance that is in range: doubling or halving a guess brackets it, and bisection
---narrows it.
---@param refusal_at fun(distance: number): string? the reason, if a shot that far is refused
---@param guess number
---@return number? distance nil if no distance is in range, and infinity if all are
function shots.reach(refusal_at, guess)
  local near, far
  local function try(distance)
    if refusal_at(distance) == "out_of_range" then
      far = distance
    else
      near = distance
    end
  end
  try(guess)
  for _ = 1, MOST_DOUBLINGS do
    if near and far then
      break
    end
    try(near and near * 2 or far / 2)
  end
  if not (near and far) then
    return near and math.huge
  end
  for _ = 1, HALVINGS do
    try((near + far) / 2)
  end
  return near
end

return shots

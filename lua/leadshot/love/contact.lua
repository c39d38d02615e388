--- Where a moving ball first touches a list of parts.
---
--- Box2D 2.3 casts only rays, in 32-bit floats, and asserts on one of no length, so this sweeps
--- the ball itself. Each test gives the fraction of the move and the unit normal, or nothing.
local contact = {}

local max, min, sqrt = math.max, math.min, math.sqrt

--- The cosine above which two normals are taken to be of one stretch of ground.
local SAME_GROUND = 0.7
--- In roundings: how far off a face to look for a polygon that covers it.
local COVER_MARGIN = 4

--- A ball that goes from (x, y) by (dx, dy).
---@class leadshot.love.Move
---@field x number
---@field y number
---@field dx number
---@field dy number
---@field radius number
---@field slop number a ball sunk no deeper than this is on a surface, not inside it

--- An edge in world space, or for a circle a point.
---@class leadshot.love.Part : leadshot.love.Edge
---@field standoff number how far from it the ball's centre is at a contact
---@field slop number
---@field overhang number widens its flat side, so that a ray cannot slip between two
---@field sides 0|1|2 how many can be hit: none, the outside, or both
---@field last_face integer the place among the parts where its polygon ends, or 0 if it has none

--- How far (x, y) is in front of a part's line.
---@param part leadshot.love.Part
---@param x number
---@param y number
---@return number
function contact.height(part, x, y)
  return (x - part.x) * part.uy - (y - part.y) * part.ux
end

--- How far a ball at (x, y) is from touching a part, and the way to the ball from there.
---@param part leadshot.love.Part
---@param x number
---@param y number
---@return number gap, number away_x, number away_y
function contact.gap(part, x, y)
  x, y = x - part.x, y - part.y
  local along = max(0, min(part.length, x * part.ux + y * part.uy))
  x, y = x - along * part.ux, y - along * part.uy
  return sqrt(x * x + y * y) - part.standoff, x, y
end

---@param part leadshot.love.Part
---@param move leadshot.love.Move
---@param along number which of its ends
---@return number? fraction, number? nx, number? ny, boolean? is_corner
local function meet_end(part, move, along)
  local x, y = move.x - part.x - along * part.ux, move.y - part.y - along * part.uy
  local dx, dy, standoff = move.dx, move.dy, part.standoff
  local closing = -(x * dx + y * dy)
  if closing <= 0 then
    return
  end
  local distance = sqrt(x * x + y * y)
  if distance <= standoff then
    if standoff - distance <= part.slop then
      return 0, x / distance, y / distance, part.length > 0
    end
    return
  end
  -- In this form the discriminant does not cancel for a small disc far away.
  local aside = x * dy - y * dx
  local discriminant = standoff * standoff * (dx * dx + dy * dy) - aside * aside
  if discriminant > 0 then
    local fraction = (distance - standoff) * (distance + standoff) / (closing + sqrt(discriminant))
    return fraction, (x + fraction * dx) / standoff, (y + fraction * dy) / standoff, part.length > 0
  end
end

--- The ball meets a part on its flat side, or else at one of its ends.
---@param part leadshot.love.Part
---@param move leadshot.love.Move
---@return number? fraction, number? nx, number? ny, boolean? is_corner
local function meet(part, move)
  if part.length == 0 then
    return meet_end(part, move, 0)
  end
  local x, y, ux, uy = move.x - part.x, move.y - part.y, part.ux, part.uy
  local nx, ny = uy, -ux
  local height = x * nx + y * ny
  if height < 0 and part.sides == 2 then
    nx, ny, height = -nx, -ny, -height
  end
  local closing, gap = -(move.dx * nx + move.dy * ny), height - part.standoff
  if gap > 0 and gap > closing then
    return
  end
  local fraction = gap > 0 and gap / closing or 0
  local along = (x + fraction * move.dx) * ux + (y + fraction * move.dy) * uy
  if along < -part.overhang then
    return meet_end(part, move, 0)
  elseif along > part.length + part.overhang then
    return meet_end(part, move, part.length)
  elseif closing > 0 and gap >= -part.slop then
    return fraction, nx, ny, false
  end
end

--- The ball passes a corner of a one-sided part while its centre is behind that part.
---@param part leadshot.love.Part
---@param nx number
---@param ny number
---@return boolean
local function is_from_behind(part, nx, ny)
  return part.sides == 1 and nx * part.uy - ny * part.ux < 0
end

--- Rejects ghost collisions at the seams between parts. A contact does not count if the ball is
--- then inside another part: deeper than the slop, or at all if the contact is with a corner whose
--- normal is like that part's. A one-sided part has no inside, so it hides only corners.
---@param parts leadshot.love.Part[]
---@param count integer
---@param touched leadshot.love.Part
---@param x number
---@param y number
---@param corner_nx? number the normal, if the contact is at a corner
---@param corner_ny? number
---@return boolean
local function is_buried(parts, count, touched, x, y, corner_nx, corner_ny)
  local own_gap = min(0, (contact.gap(touched, x, y)))
  for index = 1, count do
    local part = parts[index]
    local gap, away_x, away_y = contact.gap(part, x, y)
    if gap < own_gap - 1e-6 * part.standoff and (corner_nx or part.sides ~= 1) then
      local alike = corner_nx and corner_nx * away_x + corner_ny * away_y or 0
      if gap < -part.slop or alike > SAME_GROUND * (gap + part.standoff) then
        return true
      end
    end
  end
  return false
end

--- Whether another polygon lies against a polygon's face at (x, y). A ball of some size cannot get
--- to such a face, but a point on a seam is on it.
---@param parts leadshot.love.Part[]
---@param count integer
---@param face leadshot.love.Part
---@param x number
---@param y number
---@return boolean
local function is_covered(parts, count, face, x, y)
  local margin = min(COVER_MARGIN * face.overhang, face.length / 2)
  local along = (x - face.x) * face.ux + (y - face.y) * face.uy
  along = max(margin, min(face.length - margin, along))
  x, y = face.x + along * face.ux + margin * face.uy, face.y + along * face.uy - margin * face.ux
  local is_inside = true
  for index = 1, count do
    local last = parts[index].last_face
    is_inside = is_inside and last > 0 and contact.height(parts[index], x, y) < 0
    if index >= last then
      if is_inside then
        return true
      end
      is_inside = true
    end
  end
  return false
end

--- The first contact with a fraction between `from` and `to`.
---@param parts leadshot.love.Part[]
---@param count integer
---@param move leadshot.love.Move
---@param from number
---@param to number
---@return number? fraction, number? nx, number? ny
function contact.first(parts, count, move, from, to)
  local first, first_nx, first_ny
  for index = 1, count do
    local part = parts[index]
    if part.sides > 0 then
      local fraction, nx, ny, is_corner = meet(part, move)
      if fraction and fraction >= from and fraction <= (first or to) then
        local x, y = move.x + fraction * move.dx, move.y + fraction * move.dy
        local is_ghost = is_from_behind(part, nx or 0, ny or 0)
          or is_buried(parts, count, part, x, y, is_corner and nx or nil, ny)
          or part.last_face > 0
            and part.standoff <= part.slop
            and is_covered(parts, count, part, x, y)
        if not is_ghost then
          first, first_nx, first_ny = fraction, nx, ny
        end
      end
    end
  end
  return first, first_nx, first_ny
end

return contact

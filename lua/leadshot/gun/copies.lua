-- Copies of the tables that pass between a gun, its game and its handlers.
local root = (...):match("^(.*)%.gun%.")
local copy = require(root .. ".base.tables").copy
local type_of = require(root .. ".loader").type

local copies = {}

---A copy that shares no vector with the original.
---@param shot table
---@return table
function copies.shot(shot)
  -- Naming this many fields makes the table at its full size, which is sooner than growing it.
  local result = copy(shot, {
    origin = shot.origin,
    velocity = shot.velocity,
    direction = shot.direction,
    point = shot.point,
    speed = shot.speed,
    time = shot.time,
    delay = shot.delay,
    yaw = shot.yaw,
    pitch = shot.pitch,
  })
  result.origin, result.velocity = shot.origin:clone(), shot.velocity:clone()
  result.direction, result.point = shot.direction:clone(), shot.point:clone()
  return result
end

---@param value any a surface or a hitbox, in any form
---@return any value that shares no list or vector with it
local function unshared(value)
  if type(value) == "table" and not getmetatable(value) then
    return copy(value, {})
  end
  local kind = type_of(value)
  return (kind == "vec2" or kind == "vec3") and value:clone() or value
end

---A copy of a table of keys, which shares no list or vector with the original.
---@param options table
---@return table
function copies.options(options)
  local result = copy(options, {})
  if result.avoid then
    result.avoid = unshared(result.avoid)
  end
  if result.hitbox then
    result.hitbox = unshared(result.hitbox)
  end
  if type(result.bank) == "table" and not getmetatable(result.bank) then
    result.bank = copy(result.bank, {})
    result.bank.surface = unshared(result.bank.surface)
  end
  return result
end

---@param request leadshot.Request
---@return table
function copies.request(request)
  local result = copy(request, {})
  result.options = copies.options(request.options)
  return result
end

return copies

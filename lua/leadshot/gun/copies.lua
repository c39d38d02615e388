-- Copies of the tables that pass between a gun, its game and its handlers.
local miscompiled = require((...):match("^(.*)%.gun%.") .. ".base.miscompiled")

local copies = {}

---@param from table
---@param to table
---@return table to
local function copy(from, to)
  for key, value in next, from do
    to[key] = value
  end
  return to
end

---Makes a table equal to its copy again.
---@param saved table
---@param changed table
function copies.restore(saved, changed)
  for key in next, changed do
    changed[key] = nil
  end
  copy(saved, changed)
end

miscompiled.shield_next(copy)
miscompiled.shield_next(copies.restore)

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

---@param value any
---@return boolean
local function is_plain_table(value)
  return type(value) == "table" and not getmetatable(value)
end

---A copy of a table of keys, which shares no list of surfaces with the original.
---@param options table
---@return table
function copies.options(options)
  local result = copy(options, {})
  if is_plain_table(result.avoid) then
    result.avoid = copy(result.avoid, {})
  end
  if is_plain_table(result.bank) then
    local surface = result.bank.surface
    result.bank = copy(result.bank, {})
    result.bank.surface = is_plain_table(surface) and copy(surface, {}) or surface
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

--- Drawing, in the current colour, line width and transform, which it leaves as they were.
local root = (...):match("^(.*)%.love%.")
local ls = require(root)
local check = require(root .. ".love.check")
local private = require(root .. ".loader").private

local POINTS_A_SECOND, MIN_POINTS, MAX_POINTS = 120, 32, 4096
local MARK_RADIUS = 3
local SIGHT_LENGTH = 100
--- Left to itself, LÖVE takes more for a wider arc, without limit.
local ARC_SEGMENTS = 48

---@class leadshot.love.draw
local draw = {}

---@param name string
---@param has_z any
local function check_drawable(name, has_z)
  if has_z then
    check.raise(name, "only 2D can be drawn, and this has a z")
  elseif not love.graphics then
    check.raise(name, "love.graphics is not loaded")
  end
end

---@param value any
---@return boolean
local function is_texture(value)
  local has_methods = type(value) == "userdata" and type(getmetatable(value)) == "table"
  return has_methods and value.typeOf ~= nil and value:typeOf("Texture")
end

--- A mitred join spikes at a bounce, and has no direction where a ball is at rest.
---@param points number[]
local function polyline(points)
  local join = love.graphics.getLineJoin()
  love.graphics.setLineJoin("none")
  love.graphics.line(points)
  love.graphics.setLineJoin(join)
end

--- The first `duration` seconds of a flight, with a ring at the end.
---@param flight leadshot.Flight
---@param duration number
function draw.flight(flight, duration)
  local name = "love.draw.flight"
  if ls.type(flight) ~= "flight" then
    check.wrong(name, "flight", "a flight from projectile:flight", flight)
  elseif not (check.is_finite(duration) and duration >= 0) then
    check.wrong(name, "duration", "a finite number of seconds, zero or more", duration)
  end
  local count = math.max(MIN_POINTS, math.min(MAX_POINTS, math.ceil(duration * POINTS_A_SECOND)))
  local points, last = flight:points(duration, count), flight:at(duration)
  if not (points and last) then
    return check.raise(name, "the flight cannot be followed that far within its work_limit")
  end
  check_drawable(name, last.z)
  polyline(points)
  love.graphics.circle("line", last.x, last.y, MARK_RADIUS)
end

--- A ring at the base, the barrel with its line of fire, and an arc between the yaw limits.
---@param turret leadshot.Turret
---@param length? number of the line of fire; 100 by default
function draw.turret(turret, length)
  local name = "love.draw.turret"
  length = length == nil and SIGHT_LENGTH or length
  if ls.type(turret) ~= "turret" then
    check.wrong(name, "turret", "a turret from ls.turret", turret)
  elseif not (check.is_finite(length) and length >= 0) then
    check.wrong(name, "length", "a finite number, zero or more", length)
  end
  local muzzle, direction = turret:muzzle()
  check_drawable(name, muzzle.z)
  local base = turret.position
  local breech = muzzle - (muzzle - base):project(direction)
  local far = muzzle + direction * length
  polyline { base.x, base.y, breech.x, breech.y, muzzle.x, muzzle.y, far.x, far.y }
  love.graphics.circle("line", base.x, base.y, 2 * MARK_RADIUS)
  love.graphics.circle("fill", muzzle.x, muzzle.y, MARK_RADIUS)

  local yaw = turret.yaw
  if yaw.min then
    local ahead = direction:angle() - turret:angles()
    local radius = muzzle:distance(base) + length / 4
    local from, to = ahead + yaw.min, ahead + yaw.max
    love.graphics.arc("line", "open", base.x, base.y, radius, from, to, ARC_SEGMENTS)
  end
end

local atan2 = rawget(math, "atan2") or math.atan
local list_states = private.classes.pool.metatable[private.constants.POOL_STATES]
local numbers, batches = {}, setmetatable({}, { __mode = "k" })

--- Every shot of a pool, in one draw call: as points, or as an image that is centred on each and
--- has its +x along the velocity.
---@param pool leadshot.Pool
---@param image? any a Texture
function draw.pool(pool, image)
  local name = "love.draw.pool"
  if ls.type(pool) ~= "pool" then
    check.wrong(name, "pool", "a pool from ls.pool", pool)
  elseif type(image) ~= "nil" and not is_texture(image) then
    check.wrong(name, "image", "an Image or a Canvas", image)
  end
  local list = image and list_states(pool, numbers) or pool:positions(numbers)
  check_drawable(name, #list > pool:count() * (image and 4 or 2))
  if #list == 0 then
    return
  elseif not image then
    love.graphics.points(list)
    return
  end
  local batch = batches[image] or love.graphics.newSpriteBatch(image, 1000, "stream")
  batches[image] = batch
  batch:clear()
  local add, half_width, half_height = batch.add, image:getWidth() / 2, image:getHeight() / 2
  for at = 1, #list, 4 do
    local angle = atan2(list[at + 3], list[at + 2])
    add(batch, list[at], list[at + 1], angle, 1, 1, half_width, half_height)
  end
  love.graphics.draw(batch)
end

return draw

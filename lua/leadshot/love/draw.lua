--- Debug drawing, in the current colour, line width and transform, which it leaves as they were.
local root = (...):match("^(.*)%.love%.")
local ls = require(root)
local check = require(root .. ".love.check")

local POINTS_A_SECOND, MIN_POINTS, MAX_POINTS = 120, 32, 4096
local MARK_RADIUS = 3
local SIGHT_LENGTH = 100

---@class leadshot.love.draw
local draw = {}

---@param name string
---@param point leadshot.Vec2|leadshot.Vec3
local function check_drawable(name, point)
  if point.z then
    check.raise(name, "only 2D can be drawn, and this has a z")
  elseif not love.graphics then
    check.raise(name, "love.graphics is not loaded")
  end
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
  local last = flight:at(duration)
  check_drawable(name, last)
  local count = math.ceil(duration * POINTS_A_SECOND)
  polyline(flight:points(duration, math.max(MIN_POINTS, math.min(MAX_POINTS, count))))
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
  check_drawable(name, muzzle)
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
    love.graphics.arc("line", "open", base.x, base.y, radius, ahead + yaw.min, ahead + yaw.max)
  end
end

return draw

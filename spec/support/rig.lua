-- A turret's geometry, worked out apart from the library. `keys` is the table that ls.turret takes.
local Vector = require "spec.support.vector"

local Rig = {}
Rig.__index = Rig

local TURN = 2 * math.pi

local function joint(keys, min, max)
  keys = keys or {}
  return { min = keys.min or min, max = keys.max or max, speed = keys.speed or math.huge }
end

function Rig.new(keys)
  local planar = (keys.muzzle.z or type(keys.muzzle) == "table" and rawget(keys.muzzle, 3) or nil)
    == nil
  local rig = {
    planar = planar,
    pivot = Vector.of(keys.pivot),
    barrel = Vector.of(keys.muzzle),
    forward = Vector.of(keys.forward or planar and { 1, 0, 0 } or { 0, 0, 1 }):unit(),
    up = Vector.of(planar and { 0, 0, 1 } or keys.up or { 0, 1, 0 }):unit(),
    yaw = joint(keys.yaw, -math.huge, math.huge),
    pitch = planar and joint(nil, 0, 0) or joint(keys.pitch, -math.pi / 2, math.pi / 2),
  }
  return setmetatable(rig, Rig):place()
end

--- As turret:place.
function Rig:place(position, rotation, velocity, angular_velocity)
  self.position, self.rotation = Vector.of(position), rotation
  self.velocity, self.spin = Vector.of(velocity), Vector.axial(angular_velocity)
  return self
end

--- The muzzle's position, direction and velocity, after the base has moved on for `delay`.
function Rig:muzzle(yaw, pitch, delay)
  delay = delay or 0
  local lift, swing = self.forward:cross(self.up) * (pitch or 0), self.up * yaw
  local function to_world(v)
    return v:turned(swing):rotated(self.rotation):turned(self.spin * delay)
  end
  local arm = to_world(self.pivot + self.barrel:turned(lift))
  return self.position + self.velocity * delay + arm,
    to_world(self.forward:turned(lift)),
    self.velocity + self.spin:cross(arm)
end

--- Where the barrel is hinged, in the world.
function Rig:pivot_at(yaw, delay)
  local arm = self.pivot:turned(self.up * yaw):rotated(self.rotation):turned(self.spin * delay)
  return self.position + self.velocity * delay + arm
end

--- The same angle, from -pi to pi.
function Rig.wrap(angle)
  return angle - TURN * math.floor(angle / TURN + 0.5)
end

--- The equivalent of `angle` inside the limits of joint `name` ("yaw" or "pitch"), or nil.
function Rig:inside(name, angle)
  local limits = self[name]
  if limits.min == -math.huge then
    return Rig.wrap(angle)
  end
  angle = angle - TURN * math.floor((angle - limits.min) / TURN)
  return angle <= limits.max and angle or nil
end

--- How far a joint turns between two angles inside its limits.
function Rig:travel(name, from, to)
  return math.abs(self[name].min == -math.huge and Rig.wrap(to - from) or to - from)
end

--- Seconds to turn between two poses, each a table with `yaw` and `pitch`.
function Rig:slew_time(from, to)
  return math.max(
    self:travel("yaw", from.yaw, to.yaw) / self.yaw.speed,
    self:travel("pitch", from.pitch or 0, to.pitch or 0) / self.pitch.speed
  )
end

return Rig

-- Level ground with a shooter on it: the directions that `fly` and `table` measure along.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local ls = require(root)

---@class leadshot.command.FiringRange
---@field projectile leadshot.Projectile
---@field from { position: any, velocity: any }
---@field up any unit vectors, like the two below
---@field forward any +x, or +y if gravity is along x
---@field right any looking forward in a right-handed world; zero in 2D
local FiringRange = {}
FiringRange.__index = FiringRange

---What a flight did until it came down.
---@class leadshot.command.Measures
---@field range number along `forward`
---@field time number
---@field apex number above the launch
---@field impact_speed number
---@field drift number along `right`

---@param tables table<string, table> as `flags.tables` gives them
---@return leadshot.command.FiringRange
function FiringRange.new(tables)
  local projectile = failure.blame_user(ls.projectile, tables.projectile)
  local gravity = projectile.gravity
  if not gravity or gravity:length() == 0 then
    failure.raise("--gravity is needed, to say which way is down: --gravity 0,-9.81")
  end
  ---@type any, any
  local up, zero = -gravity:normalized(), gravity * 0
  local along = zero:clone()
  along[math.abs(up.x) < 0.9 and "x" or "y"] = 1
  local forward = (along - up * up:dot(along)):normalized()
  return setmetatable({
    projectile = projectile,
    from = {
      position = zero + (tables.from.position or zero),
      velocity = zero + (tables.from.velocity or zero),
    },
    up = up,
    forward = forward,
    right = ls.type(up) == "vec3" and forward:cross(up) or zero,
  }, FiringRange)
end

---A launch straight down the range.
---@param elevation number
---@param speed number
---@return { origin: any, velocity: any, direction: any }
function FiringRange:launch(elevation, speed)
  local direction = self.forward * math.cos(elevation) + self.up * math.sin(elevation)
  local velocity = direction * speed + self.from.velocity * self.projectile.inherit
  return { origin = self.from.position, velocity = velocity, direction = direction }
end

---@param ground number a coordinate along gravity's axis
---@param range number
---@param drift number
---@return any point
function FiringRange:point_on(ground, range, drift)
  local point = self.from.position + self.forward * range + self.right * drift
  for _, axis in ipairs { "x", "y", ls.type(point) == "vec3" and "z" or nil } do
    if math.abs(self.up[axis]) == 1 then
      point[axis] = ground
      return point
    end
  end
  failure.raise("--gravity must lie along one axis, or there is no level ground")
end

---@param flight leadshot.Flight one that ends at `time`
---@param time number
---@return leadshot.command.Measures? measures
---@return string? reason
function FiringRange:measure(flight, time)
  local start, top = flight:at(0), flight:apex()
  local point, velocity = flight:at(time)
  if not (top and point) then
    return nil, "no_convergence"
  end
  return {
    range = self.forward:dot(point - start),
    time = time,
    apex = math.max(0, self.up:dot(top - start)),
    impact_speed = velocity:length(),
    drift = self.right:dot(point - start) + 0, -- The sum turns -0 into 0.
  }
end

return FiringRange

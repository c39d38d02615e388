-- Sound arguments of every kind, drawn at random for one number of dimensions.
local ls = require "leadshot"

local Values = {}
Values.__index = Values

function Values.new(random)
  return setmetatable({ random = random, dimensions = random:integer(2, 3) }, Values)
end

function Values:either(...)
  return (select(self.random:integer(1, select("#", ...)), ...))
end

function Values:number(size)
  return self.random:between(-size, size)
end

function Values:size(most)
  return self.random:between(0, most)
end

function Values:list(count, draw)
  local list = {}
  for index = 1, count do
    list[index] = draw(self)
  end
  return list
end

function Values:own_vector(size)
  return ls["vec" .. self.dimensions](
    self.random:vector(self.dimensions, size):plain(self.dimensions)
  )
end

function Values:vector(size)
  local vector = self:own_vector(size)
  local x, y, z = vector:unpack()
  return self:either(vector, { x, y, z }, { x = x, y = y, z = z })
end

function Values:axis(y)
  return { 0, y, self.dimensions == 3 and 0 or nil }
end

function Values:spin(size)
  return self.dimensions == 2 and self:number(size) or self:vector(size)
end

function Values:body()
  local x, y, z = self:own_vector(50):unpack()
  local vx, vy, vz = self:own_vector(8):unpack()
  return self:either(
    { x, y, z },
    { x = x, y = y, z = z, vx = vx, vy = vy, vz = vz },
    { position = { x, y, z }, velocity = self:vector(8), acceleration = self:vector(1) }
  )
end

function Values:projectile_keys()
  local keys = { speed = 30 + self:size(30), gravity = self:axis(-10), lifetime = 12 }
  if self.random:chance(0.4) then
    local custom = { order = { "move", "damp", "accelerate" }, damping = "exp" }
    keys.engine, keys.step = self:either("love", "godot", "bullet", custom), 1 / 30
    keys.damping, keys.max_speed = self:size(0.3), self:either(nil, 80)
  end
  if self.random:chance(0.2) then
    keys.quadratic_drag, keys.wind = self:size(0.01), self:vector(5)
    keys.magnus = self:either(nil, self:spin(0.1))
  elseif self.random:chance(0.1) then
    local push = self:vector(2)
    keys.force = function()
      return push
    end
  end
  keys.inherit = self:either(nil, 0.5)
  return keys
end

function Values:projectile()
  return ls.projectile(self:projectile_keys())
end

function Values:path_keys()
  local points = self:list(4, function()
    return self:vector(50)
  end)
  return { points = points, speed = self:size(9), distance = 1, loop = self.random:chance(0.5) }
end

function Values:path()
  return ls.motion.path(self:path_keys())
end

function Values:turning_keys()
  return { position = self:vector(50), velocity = self:vector(8), rate = self:spin(2) }
end

function Values:turning()
  return ls.motion.turning(self:turning_keys())
end

function Values:wanderer()
  local start, velocity = self:own_vector(50), self:own_vector(5)
  return function(time)
    return start + velocity * math.sin(time)
  end
end

function Values:creep()
  return { motion = self:path() }
end

function Values:target()
  local draw = self:either("body", "body", "path", "turning", "wanderer", "creep", "flight")
  return self[draw](self)
end

function Values:corners()
  local low = self:own_vector(40)
  return low, low + ls["vec" .. self.dimensions]({ 5, 9, self.dimensions == 3 and 7 or nil })
end

function Values:heightmap_keys()
  local function height()
    return self:number(5)
  end
  local function row()
    return self:list(4, height)
  end
  local origin = { -60, -30, self.dimensions == 3 and -60 or nil }
  return {
    heights = self:list(4, self.dimensions == 2 and height or row),
    spacing = 40,
    origin = origin,
  }
end

function Values:heightmap()
  return ls.surface.heightmap(self:heightmap_keys())
end

function Values:surface()
  local up = self:axis(1)
  local function floor(a, b, radius)
    local above, below = a.y + 55 - radius, b.y + 55 - radius
    if above >= 0 and below < 0 then
      return above / (above - below), up
    end
  end
  local sphere = ls.surface.sphere(self:vector(40), self:size(15))
  local list = { -55, ls.surface.box(self:corners()), { sphere } }
  return self:either(
    -55,
    ls.surface.plane(self:axis(-55), up),
    sphere,
    self:heightmap(),
    floor,
    list
  )
end

function Values:bounce()
  if self.random:chance(0.5) then
    return nil
  end
  local bounce = { surface = self:surface(), max_bounces = 6, rest_speed = 0.1 }
  bounce.restitution, bounce.friction, bounce.radius = self:size(1), self:size(1), self:size(1)
  bounce.slide, bounce.inertia = self.random:chance(0.5), self:size(1)
  return bounce
end

function Values:flight()
  return self:projectile():flight(self:vector(50), self:vector(20), self:bounce())
end

function Values:aim_options()
  local options = self:either(
    {},
    { arc = self:either("low", "high", "any") },
    { speed = 45, best_effort = true },
    { time = 0.1 + self:size(4) },
    { elevation = self:number(1.5) },
    { apex = 1 + self:size(50) },
    { ground_speed = 1 + self:size(30) },
    { least_speed = true },
    { vary_speed = true }
  )
  options.delay, options.resolution = self:either(nil, self:size(1)), self:either(nil, 0.1)
  if self.random:chance(0.2) then
    options.avoid, options.clearance = self:surface(), self:size(1)
  end
  return options
end

function Values:turret_keys()
  local keys = { muzzle = self:vector(2), pivot = self:vector(1) }
  keys.yaw = self:either({ speed = 3 }, { min = -2, max = 2.5, speed = 3 })
  keys.pitch = self.dimensions == 3 and self:either(nil, { min = -0.5, max = 2, speed = 2 }) or nil
  return keys
end

function Values:base()
  return self:vector(10), self.random:rotation(self.dimensions), self:vector(5), self:spin(0.5)
end

function Values:turret()
  local turret = ls.turret(self:turret_keys())
  return self.random:chance(0.5) and turret:place(self:base()) or turret
end

function Values:gun_keys()
  local keys = { projectile = self:projectile(), turret = self:turret(), hooks = ls.hooks() }
  keys.cooldown, keys.spread, keys.seed, keys.aim = 0.1, 0.01, 7, { arc = "low" }
  return keys
end

return Values

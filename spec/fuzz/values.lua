-- Sound arguments of every kind, drawn at random for one number of dimensions.
local ls = require "leadshot"

local Values = setmetatable({}, { __index = require "spec.fuzz.surfaces" })
Values.__index = Values

--- With `most_work`, no projectile may do more than that.
function Values.new(random, most_work)
  local values = { random = random, dimensions = random:integer(2, 3), most_work = most_work }
  return setmetatable(values, Values)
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

--- The full size of a box.
function Values:extent(most)
  return self:list(self.dimensions, function()
    return (0.1 + self:size(0.9)) * most
  end)
end

function Values:spin(size)
  return self.dimensions == 2 and self:number(size) or self:vector(size)
end

function Values:body()
  local x, y, z = self:own_vector(50):unpack()
  local vx, vy, vz = self:own_vector(8):unpack()
  local body = self:either(
    { x, y, z },
    { x = x, y = y, z = z, vx = vx, vy = vy, vz = vz, radius = self:size(4) },
    { position = { x, y, z }, velocity = self:vector(8), acceleration = self:vector(1) }
  )
  body.worth = 1 + self:number(2)
  return body
end

--- With every kind of source, for the objects of `Values:sprite`.
function Values:view_keys()
  local function left(sprite)
    return sprite.left
  end
  local keys = { x = self:either("left", left), vx = "dx", vy = 2, motion = false }
  keys.vz = self.dimensions == 3 and 0
  keys.corner = self:either(nil, { "w", 3, self.dimensions == 3 and "w" or nil })
  return keys
end

function Values:sprite()
  local x, y, z = self:own_vector(50):unpack()
  return { left = x, y = y, z = z, dx = self:number(8), w = self:size(5), radius = 2 }
end

function Values:view()
  return ls.view(self:view_keys())(self:sprite())
end

function Values:curve_points()
  local speed = 0
  return self:list(self.random:integer(1, 4), function()
    speed = speed + 1 + self:size(30)
    return { speed, self:size(0.01) }
  end)
end

function Values:air()
  return self:either(nil, { density = 1 + self:size(1), sound = 20 + self:size(300), metre = 2 })
end

function Values:drag_curve()
  local standard = self:either(ls.drag.g1, ls.drag.g7)(0.1 + self:size(1), self:air())
  return self:either(standard, ls.drag.curve(self:curve_points()))
end

--- Adds forces that start and stop in flight.
function Values:add_phases(keys)
  if self.random:chance(0.5) then
    keys.thrust, keys.burn = 1 + self:size(20), self:either(nil, self:size(3))
    keys.thrust_along = self:either(nil, "heading", "velocity")
  end
  keys.braking, keys.fall_gravity = self:either(nil, self:size(4)), self:either(nil, 2)
  keys.speed_clamp, keys.fall_clamp = self:either(nil, 70), self:either(nil, 30)
end

function Values:projectile_keys()
  local keys = { speed = 30 + self:size(30), gravity = self:axis(-10), lifetime = 12 }
  if self.random:chance(0.4) then
    local custom = { order = { "move", "damp", "accelerate" }, damping = "exp" }
    keys.engine, keys.step = self:either("love", "godot", "bullet", custom), 1 / 30
    keys.damping, keys.max_speed = self:size(0.3), self:either(nil, 80)
  end
  if self.random:chance(0.2) then
    keys.quadratic_drag, keys.wind = self:either(self:size(0.01), self:drag_curve()), self:vector(5)
    keys.magnus = self:either(nil, self:spin(0.1))
  elseif self.random:chance(0.1) then
    local push = self:vector(2)
    keys.force = function()
      return push
    end
  end
  if self.random:chance(0.2) then
    self:add_phases(keys)
  end
  if self.random:chance(0.3) then
    local key = self:either("radius", "size")
    keys[key] = key == "size" and self:extent(2) or self:size(1)
  end
  keys.acceleration = self.random:chance(0.1) and self:vector(2) or nil
  keys.inherit, keys.work_limit = self:either(nil, 0.5), self:either(nil, 20, 2e3, 2e3, 2e4)
  if self.most_work then
    keys.work_limit = math.min(keys.work_limit or math.huge, self.most_work)
  end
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

function Values:tracker_keys()
  return { horizon = 0.2 + self:size(2), noise = self:either(nil, self:size(0.5)) }
end

function Values:tracker()
  local tracker, place_at = ls.tracker(self:tracker_keys()), self:wanderer()
  local interval = 0.02 + self:size(0.4)
  for count = 1, self:either(1, 3, 40) do
    tracker:observe(count * interval, place_at(count * interval))
  end
  return tracker
end

local TARGETS =
  { "body", "body", "view", "path", "turning", "wanderer", "creep", "flight", "tracker" }

function Values:target()
  return self[self.random:pick(TARGETS)](self)
end

function Values:homing_keys()
  local law = self:either("intercept", "pursuit", "navigation")
  return { turn_rate = self:size(5), law = law, gain = 1 + self:size(4), cone = self:size(3) }
end

function Values:bounce()
  if self.random:chance(0.5) then
    return nil
  end
  local bounce = { surface = self:surface(), max_bounces = 6, rest_speed = 0.1 }
  bounce.restitution, bounce.friction, bounce.radius = self:size(1), self:size(1), self:size(1)
  bounce.slide, bounce.inertia = self.random:chance(0.5), self:size(1)
  bounce.angular_damping = bounce.inertia > 0 and self:either(nil, self:size(1)) or nil
  return bounce
end

function Values:flight()
  return self:projectile():flight(self:vector(50), self:vector(20), self:bounce())
end

function Values:bank()
  local bank = { surface = self:surface(), most = self.random:integer(0, 2) }
  bank.restitution, bank.friction = self:either(nil, self:size(1)), self:either(nil, self:size(1))
  return bank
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
    { vary_speed = true },
    { vary_speed = true, max_ground_speed = 5 + self:size(30), max_up_speed = 5 + self:size(30) },
    { arrival_speed = 1 + self:size(50) },
    { wait = self:size(4) },
    { bank = self:bank() },
    { bank = self:bank(), elevation = self:size(1) }
  )
  options.delay, options.resolution = self:either(nil, self:size(1)), self:either(nil, 0.1)
  if self.random:chance(0.2) then
    options.avoid, options.clearance = self:surface(), self:size(1)
  end
  options.hitbox = self.random:chance(0.25) and self:hitbox() or nil
  return options
end

function Values:turret_options()
  local options = self:aim_options()
  options.slew = self.random:chance(0.3)
  return options
end

function Values:splash_options()
  local options = self:aim_options()
  options.hitbox, options.best_effort = nil, nil
  options.blast, options.weight = 1 + self:size(30), self:either(nil, "worth")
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
  if self.random:chance(0.6) then
    keys.tolerance, keys.range = self:either(false, 0, 0.2), self:either(false, 60)
    keys.track, keys.pellets = self:either(false, true, self:tracker_keys()), self:either(1, 3)
    keys.priority = self:either("soonest", "nearest", { most = "worth" }, { least = "worth" })
    keys.aim.hitbox, keys.aim.avoid =
      self:either(nil, self:hitbox()), self:either(nil, self:shape(40))
  end
  return keys
end

function Values:pool_keys()
  local keys =
    { projectile = self:projectile(), hitbox = self:hitbox(), pierce = self:either(nil, 1) }
  keys.bounce = self:bounce()
  if keys.bounce then
    keys.surface, keys.bounce.surface = keys.bounce.surface, nil
  else
    keys.surface, keys.homing =
      self:either(nil, self:surface()), self:either(nil, ls.homing(self:homing_keys()))
  end
  keys.hooks = self:either(nil, ls.hooks())
  if keys.hooks then
    keys.hooks:on("hit", "mark", function(event)
      event.marked = true
    end)
  end
  return keys
end

--- One that is about to pass near the target.
function Values:shot_at(target)
  local velocity = self:own_vector(60)
  local origin = -velocity / 8 + (target.position or target)
  -- A function cannot be saved.
  local projectile = self:either(nil, nil, self:projectile():with({ force = false }))
  return {
    origin = origin,
    velocity = velocity,
    delay = self:size(0.1),
    target = target,
    projectile = projectile,
  }
end

--- With shots in the air, and the targets that they head for.
function Values:pool()
  local pool, targets = ls.pool(self:pool_keys()), self:list(3, self.body)
  for index, target in ipairs(targets) do
    pool:add(self:shot_at(target), index, self:either(nil, targets[1]))
  end
  pool:update(0.05, targets)
  return pool, targets
end

--- Something that `ls.save` takes, in mid-life, and the targets that it knows.
function Values:savable()
  local kind, targets =
    self:either("turret", "tracker", "pool", "gun", "gun"), self:list(3, self.body)
  if kind == "pool" then
    return self:pool()
  elseif kind ~= "gun" then
    return self[kind](self), targets
  end
  local gun = ls.gun(self:gun_keys())
  gun:update(0.05, targets)
  gun:update(0.05, targets)
  return gun, targets
end

return Values

-- A sound call of everything public, drawn at random. The fuzzers break these, and the thread and
-- memory tests run them as they are. Each entry returns the function and then its arguments.
local ls = require "leadshot"
local Values = require "spec.fuzz.values"

local calls = {}

local function add(name, draw)
  calls[#calls + 1] = { name = name, draw = draw }
end

-- `make(v)` gives the receiver, and each entry of `methods` the other arguments.
local function add_methods(kind, make, methods)
  local names = {}
  for name in pairs(methods) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    add(kind .. ":" .. name, function(v)
      local receiver = make(v)
      return assert(receiver[name], name), receiver, methods[name](v)
    end)
  end
end

local function nothing() end

local function time(v)
  return v:size(5)
end

local function two_angles(v)
  if v.dimensions == 2 then
    return v:number(3)
  end
  return v:number(3), v:number(1)
end

for _, name in ipairs({ "lead", "aim_ahead" }) do
  add(name, function(v)
    return ls[name], v:vector(50), v:vector(50), v:vector(10), v:size(40)
  end)
end
add("landing", function(v)
  local ground = v:either(-60, ls.surface.plane(v:axis(-60), v:axis(1)))
  return ls.landing, v:vector(50), v:vector(10), v:axis(-10), ground
end)
add("offset_angle", function(v)
  return ls.offset_angle, v:number(2), v:size(10)
end)

add("projectile", function(v)
  return ls.projectile, v:projectile_keys()
end)
local function crowd(v)
  return v:list(v.random:integer(1, 9), v.body)
end
local function crowds(v)
  local count = v.random:integer(1, 9)
  local shooters, targets = v:list(count, v.body), v:list(count, v.body)
  return v:either(shooters, ls.bodies(shooters)), v:either(targets, ls.bodies(targets)), {}
end
add_methods("projectile", Values.projectile, {
  aim = function(v)
    return v:body(), v:target(), v:aim_options()
  end,
  solutions = function(v)
    local options = v:aim_options()
    options.best_effort = nil
    return v:body(), v:target(), options
  end,
  aim_many = crowds,
  soonest = crowds,
  with = function(v)
    return { speed = 20 + v:size(20), acceleration = v:vector(1), damping = false }
  end,
  flight = function(v)
    if v.random:chance(0.3) then
      local direction = v:own_vector(1):normalized()
      return { origin = v:vector(50), velocity = v:vector(20), direction = direction }, v:bounce()
    end
    return v:vector(50), v:vector(20), v:bounce()
  end,
  splash = function(v)
    return v:body(), crowd(v), v:splash_options()
  end,
  max_range = function(v)
    return v:either(nil, v:number(40))
  end,
})
add("projectile:aim into", function(v)
  local shell, from = ls.projectile({ speed = 40 }), v:vector(10)
  return shell.aim, shell, from, v:body(), { into = shell:aim(from, v:vector(50)) }
end)

add("drag.from_shape", function(v)
  return ls.drag.from_shape, { mass = 0.1 + v:size(1), diameter = v:size(1), coefficient = 0.47 }
end)
add("drag.from_terminal_speed", function(v)
  return ls.drag.from_terminal_speed, 1 + v:size(50), 1 + v:size(10)
end)
add("drag.curve", function(v)
  return ls.drag.curve, v:curve_points()
end)
for _, name in ipairs({ "g1", "g7" }) do
  add("drag." .. name, function(v)
    return ls.drag[name], 0.1 + v:size(1), v:air()
  end)
end
add_methods("drag_curve", Values.drag_curve, { at = time })

add("homing", function(v)
  return ls.homing, v:homing_keys()
end)
add_methods("homing", function(v)
  return ls.homing(v:homing_keys())
end, {
  steer = function(v)
    local missile = { position = v:vector(50), velocity = v:vector(30) }
    return missile, v:target(), v:size(0.2), v:either(nil, {}, v:own_vector(1))
  end,
})

add("view", function(v)
  return ls.view, v:view_keys()
end)
add("aim at a view", function(v)
  local shell, from = v:projectile(), v:body()
  local function aim(keys, sprite)
    return shell:aim(from, ls.view(keys)(sprite), { hitbox = "size" })
  end
  return aim, v:view_keys(), v:sprite()
end)

add("motion.path", function(v)
  return ls.motion.path, v:path_keys()
end)
add("motion.turning", function(v)
  return ls.motion.turning, v:turning_keys()
end)
add_methods("path", Values.path, {
  at = time,
  with = function(v)
    return { distance = v:size(100) }
  end,
})
add_methods("turning", Values.turning, { at = time, with = Values.turning_keys })
add("tracker", function(v)
  return ls.tracker, v:tracker_keys()
end)
add_methods("tracker", Values.tracker, {
  at = time,
  error = time,
  observe = function(v)
    return v:size(30), v:either(nil, v:vector(50), v:vector(50))
  end,
})

add("surface.plane", function(v)
  return ls.surface.plane, v:vector(50), v:vector(1)
end)
add("surface.sphere", function(v)
  return ls.surface.sphere, v:vector(50), v:size(10)
end)
add("surface.box", function(v)
  return ls.surface.box, v:corners()
end)
add("surface.heightmap", function(v)
  return ls.surface.heightmap, v:heightmap_keys()
end)
add_methods("heightmap", Values.heightmap, {
  get = function(v)
    return 2, v.dimensions == 3 and 3 or nil
  end,
  set = function(v)
    if v.dimensions == 2 then
      return 2, v:number(5)
    end
    return 2, 3, v:number(5)
  end,
  ground = function(v)
    return v:vector(70)
  end,
})
add("surface.grid", function(v)
  return ls.surface.grid, v:grid_keys()
end)
add_methods("grid", Values.grid, {
  get = function(v)
    return 2, 3, v.dimensions == 3 and 1 or nil
  end,
  set = function(v)
    local tile = v:either(false, "/", "new", 7)
    if v.dimensions == 2 then
      return 2, 3, tile
    end
    return 2, 3, 1, tile
  end,
})
add("surface.capsule", function(v)
  return ls.surface.capsule, v:vector(50), v:vector(50), v:size(10)
end)
add("surface.segment", function(v)
  v.dimensions = 2
  return ls.surface.segment, v:vector(50), v:vector(50), v:either(nil, v:vector(1))
end)
add("surface.polygon", function(v)
  v.dimensions = 2
  return ls.surface.polygon, v:outline(40)
end)
add("surface.mesh", function(v)
  v.dimensions = 3
  return ls.surface.mesh, v:mesh_keys(40)
end)
add("surface.list", function(v)
  return ls.surface.list, v:surface_parts()
end)
add_methods("surface", function(v)
  return v:either(v:shape(40), v:grid(), v:heightmap(), ls.surface.list(v:surface_parts()))
end, { tagged = Values.body })

add_methods("flight", Values.flight, {
  at = time,
  apex = nothing,
  bounces = nothing,
  closest_approach = Values.target,
  hit = function(v)
    return v:surface(), v:either(0, 0.5)
  end,
  points = function(v)
    return v:size(5), v.random:integer(2, 20)
  end,
  outline = function(v)
    return v:size(5), 0.01 + v:size(2)
  end,
  catch = function(v)
    return { position = v:vector(30), speed = v:size(20), reaction = 0.2, reach = 1, high = 2 }
  end,
})

add("turret", function(v)
  return ls.turret, v:turret_keys()
end)
add_methods("turret", Values.turret, {
  angles = nothing,
  set_angles = two_angles,
  muzzle = two_angles,
  rotations = two_angles,
  place = Values.base,
  point_at = function(v)
    return v:vector(50)
  end,
  turn = function(v)
    return v:size(1), two_angles(v)
  end,
  aim = function(v)
    return v:projectile(), v:target(), v:turret_options()
  end,
  solutions = function(v)
    return v:projectile(), v:target(), { hitbox = v:either(nil, v:hitbox()) }
  end,
  soonest = function(v)
    return v:projectile(), crowd(v), { hitbox = v:either(nil, v:hitbox()) }
  end,
  splash = function(v)
    return v:projectile(), crowd(v), v:splash_options()
  end,
  with = Values.turret_keys,
})

add("bodies", function(v)
  return ls.bodies, crowd(v)
end)
add_methods("bodies", function(v)
  return ls.bodies(crowd(v))
end, { fill = crowd })
add_methods("shots", function(v)
  return v:projectile():aim_many(crowds(v))
end, {
  get = function()
    return 1
  end,
})

add("gun", function(v)
  return ls.gun, v:gun_keys()
end)
add_methods("gun", function(v)
  return ls.gun(v:gun_keys())
end, {
  update = function(v)
    return v:size(0.3), v:list(3, v.body)
  end,
})
for _, name in ipairs({ "hold_reason", "tracker_of" }) do
  add("gun:" .. name, function(v)
    local gun, targets = ls.gun(v:gun_keys()), v:list(3, v.body)
    gun:update(0.05, targets)
    return gun[name], gun, targets[1]
  end)
end
add("setting a gun's key, then gun:update", function(v)
  local gun, targets = ls.gun(v:gun_keys()), v:list(3, v.body)
  local function set_and_update(key, value)
    gun[key] = value
    return gun:update(0.05, targets)
  end
  local key = v:either("projectile", "turret", "aim", "spread", "range", "track", "priority")
  return set_and_update, key, v:gun_keys()[key]
end)
add("pool", function(v)
  return ls.pool, v:pool_keys()
end)
add_methods("pool", Values.pool, {
  get = function(v)
    return v.random:integer(1, 4)
  end,
  remove = function(v)
    return v.random:integer(1, 4)
  end,
  count = nothing,
  clear = nothing,
  positions = function(v)
    return v:either(nil, { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 })
  end,
})
add("pool:update", function(v)
  local pool, targets = v:pool()
  targets[4] = v:either(nil, v:target())
  return pool.update, pool, v:size(1), v:either(targets, ls.bodies(targets))
end)
add("pool:add", function(v)
  local pool, targets = v:pool()
  -- What is added must be safe to fly, and a soak must not fill the pool.
  local function add_and_fly(...)
    pool:add(...)
    local events = pool:update(0.3, targets)
    local count, positions = #events, pool:positions()
    pool:clear()
    return count, positions
  end
  return add_and_fly, v:shot_at(targets[1]), "data", targets[2]
end)

add("save", function(v)
  return ls.save, v:savable()
end)
add("restore", function(v)
  local object, targets = v:savable()
  return ls.restore, object, ls.save(object, targets), targets
end)
add("hooks", function()
  return ls.hooks
end)
add_methods("hooks", function()
  return ls.hooks()
end, {
  on = function(v)
    return "shot", "mine", nothing, v:number(5)
  end,
  off = function()
    return "mine", "shot"
  end,
})
add("mods.load", function()
  local text = "keep().runs = 1 on('target', function(c) c.score = c.index end)"
  return ls.mods.load, text, "mod", ls.hooks(), { seconds = 5 }
end)
add("mods.unload", function()
  local hooks = ls.hooks()
  ls.mods.load("on('fired', function() end)", "mod", hooks)
  return ls.mods.unload, "mod", hooks
end)

add("type", function(v)
  return ls.type, v:target()
end)
for _, name in ipairs({ "vec2", "vec3", "quat" }) do
  add(name .. ".is", function(v)
    return ls[name].is, v:vector(10)
  end)
end

local function own_vector(v)
  return v:own_vector(10)
end
local function vector_and_number(v)
  return v:vector(10), v:size(1)
end
local function one_vector(v)
  return v:vector(10)
end
add("vector", function(v)
  return ls["vec" .. v.dimensions], v:vector(10)
end)
add_methods("vector", own_vector, {
  length = nothing,
  length_squared = nothing,
  normalized = nothing,
  clone = nothing,
  unpack = nothing,
  distance = one_vector,
  dot = one_vector,
  cross = one_vector,
  angle_to = one_vector,
  project = one_vector,
  reflect = one_vector,
  set = one_vector,
  lerp = vector_and_number,
  move_towards = vector_and_number,
})
add("vec2.from_angle", function(v)
  return ls.vec2.from_angle, v:number(7)
end)
add_methods("vector", function(v)
  return ls.vec2(v:number(10), v:number(10))
end, { angle = nothing, perpendicular = nothing, rotated = time })

local function quat(v)
  return ls.quat(v.random:rotation(3))
end
local function quat_and_number(v)
  return quat(v), v:size(1)
end
-- Arithmetic hands a NaN on, as Lua's own does, so only the kind of each result is given back.
local function add_operator(name, make, operate, operand)
  add(name, function(v)
    local own = make(v)
    return function(other)
      return ls.type(operate(own, other))
    end, operand(v)
  end)
end
-- stylua: ignore start
add_operator("vector + x", own_vector, function(own, x) return own + x end, one_vector)
add_operator("vector - x", own_vector, function(own, x) return own - x end, one_vector)
add_operator("vector * x", own_vector, function(own, x) return own * x end, time)
add_operator("vector / x", own_vector, function(own, x) return own / x end, time)
add_operator("vector == x", own_vector, function(own, x) return own == x end, own_vector)
add_operator("quat * x", quat, function(own, x) return own * x end, quat)
-- stylua: ignore end
add_methods("quat", quat, {
  clone = nothing,
  unpack = nothing,
  inverse = nothing,
  normalized = nothing,
  to_angle_axis = nothing,
  dot = quat,
  angle_to = quat,
  set = quat,
  slerp = quat_and_number,
  rotate_towards = quat_and_number,
})
for _, name in ipairs({ "look_rotation", "from_to" }) do
  add("quat." .. name, function(v)
    return ls.quat[name], v.random:vector(3, 5):plain(3), v.random:vector(3, 5):plain(3)
  end)
end
add("quat.angle_axis", function(v)
  return ls.quat.angle_axis, v:number(7), v.random:vector(3, 5):plain(3)
end)
add("quat.euler", function(v)
  return ls.quat.euler, v:number(7), v:number(7), v:number(7)
end)

return calls

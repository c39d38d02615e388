-- Draws aiming calls as games make them: any projectile, launcher, target and option, in metres or
-- in pixels, and half of them in round numbers, which line things up exactly. Many have no hit.
local ordinary = {}

local function dice(random)
  local round, dimensions = random:chance(0.5), random:integer(2, 3)
  local unit = dimensions == 2 and random:pick { 1, 30 } or 1
  local roll = { dimensions = dimensions, unit = unit }

  --- From `low` to `high`; a multiple of `grain` in a round call.
  function roll.number(low, high, grain)
    local number = random:between(low, high)
    return round and math.floor(number / grain + 0.5) * grain or number
  end

  --- A length, or a speed, of up to `size` on each axis.
  function roll.vector(size, grain)
    local vector = {}
    for axis = 1, dimensions do
      vector[axis] = random:chance(0.25) and 0 or roll.number(-size, size, grain) * unit
    end
    return vector
  end

  function roll.axial(size, grain)
    local rate = roll.number(-size, size, grain)
    return dimensions == 2 and rate or { 0, rate, 0 }
  end

  function roll.maybe(chance, value)
    return random:chance(chance) and value or nil
  end

  return roll
end

local function draw_keys(random, roll)
  local unit, keys = roll.unit, {}
  keys.speed = roll.number(10, random:pick { 40, 200 }, 10) * unit
  keys.gravity =
    roll.maybe(0.75, { 0, unit == 1 and -10 or 300, roll.dimensions == 3 and 0 or nil })
  keys.acceleration = roll.maybe(0.1, roll.vector(2, 1))
  keys.damping = roll.maybe(0.35, roll.number(0.1, 0.5, 0.1))
  keys.quadratic_drag = roll.maybe(0.4, roll.number(0.001, 0.02, 0.001) / unit)
  keys.magnus = keys.quadratic_drag and roll.maybe(0.15, roll.axial(0.3, 0.1))
  keys.wind = keys.quadratic_drag and roll.maybe(0.4, roll.vector(10, 5))
  keys.engine = roll.maybe(0.5, random:pick { "love", "love", "godot", "position_first" })
  keys.step = keys.engine and 1 / 60
  keys.max_speed = keys.engine and roll.maybe(0.3, 2 * keys.speed)
  keys.inherit = roll.maybe(0.2, 0)
  keys.lifetime = roll.maybe(0.5, roll.number(2, 20, 1))
  return keys
end

local function draw_target(random, roll)
  local position, velocity = roll.vector(random:pick { 40, 40, 300 }, 10), roll.vector(10, 5)
  local kind = random:pick { "still", "body", "body", "body", "path", "turning", "flight" }
  local target =
    { kind = kind, position = position, velocity = kind ~= "still" and velocity or nil }
  if kind == "body" then
    target.acceleration = roll.maybe(0.2, roll.vector(3, 1))
  elseif kind == "turning" then
    target.rate = roll.axial(1, 0.5)
  elseif kind == "path" then
    target.points = { position, roll.vector(60, 10), roll.vector(60, 10), roll.vector(60, 10) }
    target.speed, target.loop = roll.number(1, 10, 1) * roll.unit, random:chance(0.5)
  end
  return target
end

local function draw_turret(random, roll)
  local keys = { muzzle = roll.vector(2, 1), pivot = roll.maybe(0.5, roll.vector(1, 1)) }
  keys.yaw = { speed = roll.number(1, 4, 1), min = roll.maybe(0.3, -2) }
  keys.yaw.max = keys.yaw.min and 2
  if roll.dimensions == 3 then
    keys.pitch = { speed = roll.number(1, 2, 1), min = roll.maybe(0.5, -0.2) }
  end
  return { keys = keys, spin = random:chance(0.2) and roll.axial(0.5, 0.25) or nil }
end

local function draw_options(random, roll, call)
  local modes = { {}, {}, {}, { arc = "high" }, { least_speed = true }, { vary_speed = true } }
  modes[#modes + 1] = { time = roll.number(0.5, 4, 0.5) }
  if call.keys.gravity then
    modes[#modes + 1] = { elevation = math.rad(roll.number(0, 75, 15)) }
    modes[#modes + 1] = { apex = roll.number(5, 30, 5) * roll.unit }
    modes[#modes + 1] = { ground_speed = roll.number(5, 30, 5) * roll.unit }
  end
  local options = random:pick(modes)
  options.delay = roll.maybe(0.15, roll.number(0, 2, 0.5))
  options.best_effort = roll.maybe(0.15, true)
  options.slew = call.turret and roll.maybe(0.25, true)
  return options
end

--- A call as plain data, which `ordinary.prepare` can make and `ordinary.describe` can print.
function ordinary.draw(random)
  local roll = dice(random)
  local call = { keys = draw_keys(random, roll), target = draw_target(random, roll) }
  call.from = { position = roll.vector(0, 1), velocity = roll.maybe(0.4, roll.vector(10, 5)) }
  call.turret = roll.maybe(0.4, draw_turret(random, roll))
  call.options = draw_options(random, roll, call)
  if random:chance(0.2) then
    call.wall = { min = {}, max = {} }
    for axis, place in ipairs(call.target.position) do
      local half = roll.number(1, 10, 1) * roll.unit
      call.wall.min[axis], call.wall.max[axis] = place / 2 - half, place / 2 + half
    end
  end
  return call
end

local function build_target(ls, call)
  local target = call.target
  if target.kind == "path" then
    return ls.motion.path { points = target.points, speed = target.speed, loop = target.loop }
  elseif target.kind == "turning" then
    local keys = { position = target.position, velocity = target.velocity, rate = target.rate }
    return ls.motion.turning(keys)
  elseif target.kind == "flight" then
    return ls.projectile { gravity = call.keys.gravity }:flight(target.position, target.velocity)
  end
  return target
end

--- A function that makes the call, and returns what `aim` does.
function ordinary.prepare(ls, call)
  local projectile, target, options = ls.projectile(call.keys), build_target(ls, call), {}
  for key, value in pairs(call.options) do
    options[key] = value
  end
  options.avoid = call.wall and ls.surface.box(call.wall.min, call.wall.max)
  if not call.turret then
    return function()
      return projectile:aim(call.from, target, options)
    end
  end
  local turret = ls.turret(call.turret.keys)
  turret:place(call.from.position, nil, call.from.velocity, call.turret.spin)
  return function()
    return turret:aim(projectile, target, options)
  end
end

function ordinary.describe(value)
  if type(value) ~= "table" then
    return type(value) == "number" and ("%.6g"):format(value) or tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    local label = type(key) == "string" and key .. " = " or ""
    parts[type(key) == "number" and key or #parts + 1] = label .. ordinary.describe(item)
  end
  if #value == 0 then
    table.sort(parts)
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

return ordinary

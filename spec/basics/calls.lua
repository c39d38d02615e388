-- A sound, random call of every function that LuaJIT replaces, to compare or to spoil.
local ls = require "leadshot"

local calls = {}

local has_ffi, ffi = pcall(require, "ffi")
local STRUCTS = has_ffi and {}
if has_ffi then
  -- As games write it: it raises if it is compared with nil.
  local function equals(a, b)
    return a.x == b.x and a.y == b.y
  end
  STRUCTS[2] = ffi.metatype(ffi.typeof("struct { float x, y; }"), { __eq = equals })
  STRUCTS[3] = ffi.metatype(ffi.typeof("struct { double x, y, z; }"), { __eq = equals })
end

--- Draws arguments of one dimension, in the shapes that games use.
local function drawer(random, dimension)
  local draw = {}
  local axes, rates = { "x", "y", "z" }, { "vx", "vy", "vz" }

  local function fill(into, keys, size)
    for i = 1, dimension do
      into[keys[i]] = random:chance(0.1) and 0 or random:between(-size, size)
    end
    return into
  end

  function draw.own(size)
    return ls["vec" .. dimension](fill({}, axes, size or 10))
  end

  function draw.vector(size)
    local shape = random:integer(1, 5)
    if shape == 1 then
      return draw.own(size)
    end
    local vector = fill({}, shape == 2 and { 1, 2, 3 } or axes, size or 10)
    if shape == 4 and STRUCTS then
      return STRUCTS[dimension](vector)
    end
    return shape == 3 and setmetatable({}, { __index = vector }) or vector
  end

  function draw.number()
    return random:chance(0.1) and 0 or random:between(0, 2)
  end

  function draw.quat()
    return ls.quat(random:rotation(3))
  end

  function draw.down()
    return dimension == 2 and { 0, -9 } or { 0, -9, 0 }
  end

  function draw.body()
    return random:pick {
      draw.vector(40),
      fill(fill({}, axes, 40), rates, 5),
      { position = draw.vector(40), velocity = draw.vector(5), acceleration = draw.vector(1) },
    }
  end

  function draw.motion()
    if random:chance(0.3) then
      local rate = dimension == 2 and 0.5 or draw.vector(1)
      return ls.motion.turning { position = draw.vector(40), velocity = draw.vector(), rate = rate }
    end
    return draw.path()
  end

  function draw.path()
    return ls.motion.path { points = { draw.vector(40), draw.vector(40) }, speed = 3, distance = 1 }
  end

  function draw.target()
    return random:pick { draw.body(), draw.body(), draw.motion(), { motion = draw.motion() } }
  end

  function draw.projectile()
    local speed, damping = random:between(15, 50), random:pick { 0, 0, 0.1 }
    return ls.projectile { speed = speed, gravity = draw.down(), damping = damping }
  end

  function draw.options()
    local options = random:pick {
      {},
      { arc = random:pick { "any", "low", "high" } },
      { speed = 20, delay = draw.number(), resolution = 0.1, best_effort = true, time = false },
      { [random:pick { "time", "apex", "ground_speed" }] = random:between(1, 20) },
      { elevation = 1 },
      { [random:pick { "least_speed", "vary_speed" }] = true },
    }
    options.into = random:chance(0.5) and {} or nil
    return random:chance(0.8) and options or nil
  end

  function draw.turret()
    local turret = ls.turret { muzzle = draw.vector(1), yaw = { min = -2, max = 3, speed = 2 } }
    return turret:place(draw.vector(), random:rotation(dimension), draw.vector(2))
  end

  function draw.pitch()
    return dimension == 3 and random:chance(0.8) and draw.number() or nil
  end

  function draw.rotation()
    return random:chance(0.8) and random:rotation(dimension) or nil
  end

  function draw.spin()
    return dimension == 2 and draw.number() or draw.vector()
  end

  function draw.ground()
    return random:pick { -5, ls.surface.plane(draw.vector(), draw.own(5) - draw.down()) }
  end

  function draw.changes()
    return random:pick {
      {},
      { distance = -4 },
      { speed = 2 },
      { speed = 1, distance = draw.number() },
    }
  end

  function draw.slew()
    return { slew = true, delay = draw.number() }
  end

  function draw.sized()
    local target = random:pick { { position = draw.vector(40) }, { motion = draw.motion() } }
    target.size = random:pick { false, draw.number(), draw.size() }
    return target
  end

  function draw.size()
    local size = {}
    for i = 1, dimension do
      size[i] = draw.number()
    end
    return random:pick { size, ls["vec" .. dimension](size) }
  end

  function draw.hitbox()
    local options = random:pick { {}, { into = {} }, { best_effort = true, speed = 20 } }
    options.hitbox = random:pick { draw.number(), draw.size(), "size" }
    return options
  end

  return draw
end

-- Each line is an owner, its functions, and the kinds of their arguments.
local SIGNATURES = [[
  ls lead,aim_ahead vector vector vector number
  ls landing vector vector down ground
  ls offset_angle number number
  vector __add,__sub,distance,dot,cross,angle_to,project,reflect,set own vector
  vector __mul,__div own number
  vector __mul number own
  vector __eq own own
  vector __unm,length,length_squared,normalized,clone,unpack own
  vector lerp,move_towards own vector number
  vec2 angle,perpendicular own
  vec2 rotated own number
  vec2 set own number number
  vec3 set own number number number
  ls vec2 number number
  ls vec3 number number number
  ls vec2,vec3 vector
  ls quat number number number number
  ls quat quat
  ls.vec2 from_angle number number
  quat __mul,__eq,dot,angle_to,set quat quat
  quat __mul quat vector
  quat inverse,normalized,clone,unpack quat
  quat slerp,rotate_towards quat quat number
  ls.quat angle_axis number vector
  ls.quat look_rotation,from_to vector vector
  ls.quat euler number number number
  motion at motion number
  motion with path changes
  projectile aim projectile body target options
  turret aim turret projectile target options
  turret aim turret projectile body slew
  projectile aim projectile body sized hitbox
  turret aim turret projectile sized hitbox
  turret place turret vector rotation vector spin
  turret angles,muzzle,rotations turret
  turret set_angles,muzzle,rotations turret number pitch
  turret turn turret number number pitch
  turret point_at turret vector
]]

local native = require "leadshot.core"

--- The function as a game gets it, and the native module's own.
local function look_up(owner, name, sample)
  local class = native.private.classes[owner]
  if not class then
    local field = owner:match("%.(.*)")
    return (field and ls[field] or ls)[name], (field and native[field] or native)[name]
  elseif name:find("^__") then
    return class.metatable[name], class.metamethods[name]
  end
  return sample[name], class.methods[name]
end

local function add(owner, name, kinds, dimension)
  local call =
    { title = ("%s %s(%s) in %dD"):format(owner, name, table.concat(kinds, ", "), dimension) }
  call.count, call.kinds = #kinds, kinds

  --- Returns the arguments, the public function and the native one.
  function call.draw(random)
    local draw, arguments = drawer(random, dimension), {}
    for i, kind in ipairs(kinds) do
      arguments[i] = draw[kind]()
    end
    return arguments, look_up(owner == "vector" and "vec" .. dimension or owner, name, arguments[1])
  end
  calls[#calls + 1] = call
end

for owner, names, rest in SIGNATURES:gmatch("(%S+) (%S+) ([^\n]+)") do
  local kinds = {}
  for kind in rest:gmatch("%S+") do
    kinds[#kinds + 1] = kind
  end
  for name in names:gmatch("[^,]+") do
    local subject = owner .. name
    if not (subject:find("vec3") or subject:find("quat")) then
      add(owner, name, kinds, 2)
    end
    if not subject:find("vec2") then
      add(owner, name, kinds, 3)
    end
  end
end

return calls

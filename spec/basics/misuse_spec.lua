-- luacheck: no max line length
local compat = require "spec.support.compat"
local expect = require "spec.support.expect"
local ls = require "leadshot"

local PRELUDE = "local ls = ... local nan, inf, o, o3, down = 0/0, 1/0, {0, 0}, {0, 0, 0}, {0, -9} "
  .. "local v, v3, q = ls.vec2(1, 2), ls.vec3(1, 2, 3), ls.quat() "
  .. "local shell, bare = ls.projectile{ speed = 9, gravity = down }, ls.projectile{} "
  .. "local flat, solid = ls.turret{ muzzle = o }, ls.turret{ muzzle = o3 } "
  .. "local path = ls.motion.path{ points = { o }, speed = 1 }\n"

--- Each line of `cases` is an expression, and each after it the whole of its error.
local function raise_all(cases)
  for code, message in cases:gmatch("%s*([^\n]+)\n%s*([^\n]+)") do
    it(code, function()
      local chunk = assert(compat.load(PRELUDE .. "local _ = " .. code, "=game"))
      assert.same({ false, "game:2: " .. message }, { pcall(chunk, ls) })
    end)
  end
end

describe("misuse of vectors:", function()
  raise_all [[
    ls.vec2(1)
      ls.vec2: y must be a number, got nil
    ls.vec3(nil)
      ls.vec3: value must be a vector, got nil
    ls.vec2(1, 2, 3)
      ls.vec2: takes 2 numbers, got 3 after them
    ls.vec2("1", 2)
      ls.vec2: x must be a number, got "1"
    ls.vec3(1, 2, nan)
      ls.vec3: z must be a finite number, got nan
    ls.vec2(v3)
      ls.vec2: value has a z; 2D and 3D cannot be mixed
    ls.vec3(q)
      ls.vec3: value must be a vector, got quat(0, 0, 0, 1)
    ls.quat(v3)
      ls.quat: value must be a quat, got vec3(1, 2, 3)
    v3 + v
      vec3 +: the right side has no z; 2D and 3D cannot be mixed
    1 - v
      vec2 -: the left side must be a vector, got 1
    v * v
      vec2 *: the factor must be a number, got vec2(1, 2)
    v / 0
      vec2 /: the divisor must be other than zero, got 0
    v:dot{ x = 1, y = inf }
      vec2:dot: other.y must be a finite number, got inf
    v.length()
      vec2:length: self must be a vector, got nil
    v:move_towards(o, -1)
      vec2:move_towards: max_distance must be zero or more, got -1
    v:set()
      vec2:set: value must be a vector, got nil
    q * v
      quat *: the right side has no z; 2D and 3D cannot be mixed
    q * 2
      quat *: the right side must be a quat or a 3D vector, got 2
    ls.quat.angle_axis(v3, 1)
      ls.quat.angle_axis: angle must be a number, got vec3(1, 2, 3)
  ]]

  it("a field that was spoilt is named when it is used", function()
    local v = ls.vec2()
    v.y = 0 / 0
    expect.raises("ls.lead: from.y must be a finite number, got nan", function()
      ls.lead(v, v, v, 1)
    end)
    expect.raises({ "y must be a number", '"up"' }, function()
      v.y = "up"
      v:length()
    end)
    expect.raises('vec2: there is no field "z"', function()
      v.z = 1
    end)
  end)
end)

describe("misuse of the one-call solvers:", function()
  raise_all [[
    ls.lead(o, v, v)
      ls.lead: speed must be a number, got nil
    ls.lead(o, v, v, -1)
      ls.lead: speed must be zero or more, got -1
    ls.lead(o, v, v, nan)
      ls.lead: speed must be a number, got nan
    ls.lead(o, { 1e51, 0 }, v, 1)
      ls.lead: position[1] must be no larger in size than 1e50, got 1e+51
    ls.lead(o, { x = 1, y = 2, z = 5 }, v, 1)
      ls.lead: position has a z, but from is 2D; 2D and 3D cannot be mixed
    ls.aim_ahead(o3, v3, v, 1)
      ls.aim_ahead: from has a z, but velocity is 2D; 2D and 3D cannot be mixed
    ls.lead({ 1, 2, 3, 4 }, v, v, 1)
      ls.lead: from must hold 2 or 3 numbers, got a list of 4
    ls.lead({}, v, v, 1)
      ls.lead: from must be a vector, got a table
    ls.lead(io.stdout, v, v, 1)
      ls.lead: from must be a vector, got a userdata
    ls.landing(o, v, v, 0)
      ls.landing: ground can be a number only with gravity along one axis, got vec2(1, 2); use ls.surface.plane
    ls.landing(o, v, down, ls.surface.sphere(o, 1))
      ls.landing: ground must be a number or a plane (flight:hit takes other surfaces), got a surface
    ls.landing(o, v, down, ls.surface.plane(o3, v3))
      ls.landing: ground has a z, but position is 2D; 2D and 3D cannot be mixed
    ls.offset_angle(1, -2)
      ls.offset_angle: distance must be zero or more, got -2
  ]]
end)

describe("misuse of projectiles:", function()
  raise_all [[
    ls.projectile(5)
      ls.projectile: the definition must be a table of keys, got 5
    ls.projectile{ gravty = down }
      ls.projectile: unknown key "gravty" in the definition; did you mean "gravity"?
    ls.projectile{ drag = 1 }
      ls.projectile: "drag" could mean two things: give damping for the linear kind that physics engines have, or quadratic_drag for air resistance
    ls.projectile{ gravity = 9.8 }
      ls.projectile: gravity must be a vector, got 9.8
    ls.projectile{ lifetime = 0 }
      ls.projectile: lifetime must be above zero, got 0
    ls.projectile{ force = v }
      ls.projectile: force must be a function, got vec2(1, 2)
    ls.projectile{ gravity = v3, magnus = 1 }
      ls.projectile: magnus must be a vector in 3D, got 1
    shell:with{ max_speed = 5 }
      projectile:with: speed is above max_speed (got speed = 9, max_speed = 5)
    shell:with{ acceleration = v3 }
      projectile:with: acceleration has a z, but gravity is 2D; 2D and 3D cannot be mixed
    ls.projectile{ engine = { order = { "move", "move", "damp" }, damping = "exp" }, step = 1 }
      ls.projectile: engine.order must name each action once, got move, move, damp
    ls.projectile{ engine = { order = { "move", "damp", "accelerate" } }, step = 1 }
      ls.projectile: engine.damping is required
    ls.drag.from_shape{ mass = 1, diameter = 1 }
      ls.drag.from_shape: coefficient is required
    ls.drag.from_shape{ 1, 1, 1 }
      ls.drag.from_shape: unknown key 1 in the shape; the keys are mass, diameter, coefficient, density
    ls.drag.from_terminal_speed(5, 0)
      ls.drag.from_terminal_speed: gravity must be other than zero, got 0
  ]]
end)

describe("misuse of aim:", function()
  raise_all [[
    shell.aim(o, v)
      projectile:aim: self must be a projectile, got a table (call a method with a colon)
    shell:aim(o3, v3)
      projectile:aim: from has a z, but the projectile is 2D; 2D and 3D cannot be mixed
    shell:aim(path, v)
      projectile:aim: from must be a vector, or a body with a position or an x and y, got a motion
    shell:aim(o)
      projectile:aim: target must be a vector, a body with a position or an x and y, a motion, a flight or a function, got nil
    shell:aim(o, { x = 1, y = 2, vy = 3 })
      projectile:aim: target.vx must be a number, got nil
    bare:aim(o3, { x = 1, y = 2, z = 3, vx = 0, vy = 0 })
      projectile:aim: target has a z but no vz; 2D and 3D cannot be mixed
    shell:aim(o, { position = v, velocity = { x = nan, y = 0 } })
      projectile:aim: target.velocity.x must be a finite number, got nan
    shell:aim(o, { x = 1, y = 2, motion = "walk" })
      projectile:aim: target.motion must be a motion, a flight, a function or a body, got "walk"
    shell:aim(o, v, "high")
      projectile:aim: options must be a table of keys, got "high"
    shell:aim(o, v, { arc = "lob" })
      projectile:aim: arc must be "any", "low" or "high", got "lob"
    shell:aim(o, v, { into = {}, dealy = 1 })
      projectile:aim: unknown key "dealy" in options; did you mean "delay"?
    shell:aim(o, v, { speed = -1 })
      projectile:aim: speed must be zero or more, got -1
    shell:aim(o, v, { least_speed = 1 })
      projectile:aim: least_speed must be true or false, got 1
    shell:aim(o, v, { time = 1, apex = 2 })
      projectile:aim: time and apex each pick the speed; give only one
    shell:aim(o, v, { time = 1, arc = "any" })
      projectile:aim: arc picks among the shots of one speed, but time leaves the speed free
    shell:aim(o, v, { apex = 1, speed = inf })
      projectile:aim: apex leaves the speed free, but a beam's speed is inf
    shell:aim(o, v, { clearance = 0 })
      projectile:aim: clearance needs avoid, the surface to keep clear of (got clearance = 0)
    shell:aim(o, v, { slew = true })
      projectile:aim: slew needs a turret: it is an option of turret:aim
    shell:aim(o, v, { into = v })
      projectile:aim: into must be a table, got vec2(1, 2)
    shell:solutions(o, v, { into = {} })
      projectile:solutions: into is not an option of this call
    flat:solutions(shell, v, { best_effort = true })
      turret:solutions: best_effort is not an option of this call
  ]]
end)

describe("misuse of motions and turrets:", function()
  raise_all [[
    ls.motion.path{ points = {}, speed = 1 }
      ls.motion.path: points must hold at least one point, got an empty list
    ls.motion.path{ points = { o, v, v3 }, speed = 1 }
      ls.motion.path: points[3] has a z, but points[1] is 2D; 2D and 3D cannot be mixed
    ls.motion.path{ points = { o } }
      ls.motion.path: speed is required
    path:with{ distance = nan }
      path:with: distance must be a finite number, got nan
    path:with{ distance = 1, sped = 2 }
      path:with: unknown key "sped" in the definition; did you mean "speed"?
    path:at(-1)
      motion:at: time must be zero or more, got -1
    ls.motion.turning{ position = o3, velocity = v3, rate = 1 }
      ls.motion.turning: rate must be a vector in 3D, got 1
    ls.turret{ pivot = o }
      ls.turret: muzzle is required
    ls.turret{ muzzle = o, pitch = {} }
      ls.turret: pitch needs a 3D muzzle: a 2D turret has yaw only
    ls.turret{ muzzle = o, yaw = { min = 2, max = -2 } }
      ls.turret: yaw.min is above yaw.max (got 2 and -2); a range across pi is written as min = 2, max = 4
    flat:place(v3)
      turret:place: position has a z, but the turret is 2D; 2D and 3D cannot be mixed
    flat:place(o, q)
      turret:place: rotation must be an angle in 2D, got quat(0, 0, 0, 1)
    solid:place(o3, 1)
      turret:place: rotation must be a quat in 3D, got 1
    solid:place(o3, ls.quat(0, 0, 0, 0))
      turret:place: rotation must be a rotation, got all zeros
    flat:turn(-1, 0)
      turret:turn: dt must be zero or more, got -1
    flat:set_angles(0, 1)
      turret:set_angles: pitch must be left out for a 2D turret, got 1
    solid:muzzle(nil, 1)
      turret:muzzle: yaw must be a number, got nil
    solid:aim(shell, v3)
      turret:aim: the turret has a z, but the projectile is 2D; 2D and 3D cannot be mixed
    flat:aim(v, shell)
      turret:aim: projectile must be a projectile, got vec2(1, 2)
  ]]
end)

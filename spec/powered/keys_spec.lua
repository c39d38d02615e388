local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local harness = require "spec.command.harness"
local ls = require "leadshot"
local points_of = require("leadshot.loader").private.saving.drag_points
local problems = require "spec.support.problems"
local stepper = require "spec.support.stepper"

local ORIGIN, DOWN = { 0, 0 }, { 0, -10 }

describe("a motor", function()
  it("starts from rest, and coasts once it has burnt out", function()
    local rocket = ls.projectile { speed = 0, thrust = 4 }
    expect.near(rocket:aim(ORIGIN, { 30, 40 }).time, 5)
    expect.near(rocket:with { burn = 3 }:aim(ORIGIN, { 30, 40 }).time, 3 + (50 - 18) / 12)
  end)

  it("pushes along a shot's direction, or along the velocity that a flight is given", function()
    local rocket = ls.projectile { thrust = 2 }
    local shot = { origin = { 1, 0 }, velocity = { 0, 5 }, direction = { 1, 0 } }
    expect.near(rocket:flight(shot):at(3), { 10, 15 })
    expect.near(rocket:flight(shot.origin, shot.velocity):at(3), { 1, 24 })
    expect.near(rocket:with { thrust_along = "velocity" }:flight(shot):at(3), { 1, 24 }, 1e-6)
  end)

  it("follows the heading while it has no velocity to follow", function()
    local rocket = ls.projectile { speed = 0, thrust = 2, thrust_along = "velocity" }
    local shot = rocket:aim(ORIGIN, { 0, -9 })
    expect.near(shot.time, 3, 1e-6)
    expect.near(rocket:flight(shot):at(3), { 0, -9 }, 1e-5)
  end)

  it("keeps its heading through a bounce", function()
    local shot = { origin = ORIGIN, velocity = ORIGIN, direction = { 1, 0 } }
    local wall = ls.surface.plane({ 4, 0 }, { -1, 0 })
    local flight = ls.projectile { thrust = 2 }:flight(shot, { surface = wall, restitution = 1 })
    expect.near(flight:at(4), ORIGIN, 1e-6)
    expect.near(flight:at(5), { 1, 0 }, 1e-6)
  end)

  it("burns for every step that starts before the end", function()
    local rocket = ls.projectile { thrust = 1, engine = "velocity_first", step = 1 }
    for burn, speed in pairs { [2] = 3, [2.01] = 4, [0] = 1 } do
      expect.near(
        select(2, rocket:with { burn = burn }:flight(ORIGIN, { 1, 0 }):at(9)),
        { speed, 0 }
      )
    end
  end)
end)

describe("a brake", function()
  local ball = ls.projectile { speed = 6, braking = 2 }

  it("stops a ball for good", function()
    local position, velocity = ball:flight(ORIGIN, { 0, 6 }):at(100)
    expect.near(position, { 0, 9 })
    expect.near(velocity, ORIGIN)
    expect.refuses("out_of_range", ball:aim(ORIGIN, { 9.01, 0 }))
  end)

  it("lets a target walk into a ball that has stopped", function()
    local shot = ball:aim(ORIGIN, { x = 20, y = 0, vx = -1, vy = 0 })
    expect.near(shot.time, 11, 1e-5)
  end)

  it("stops on the target at the least speed, or passes it at a given one", function()
    local putt = ball:aim(ORIGIN, { 4, 0 }, { least_speed = true })
    expect.near(putt.speed, 4, 1e-4)
    expect.near(putt.time, 2, 1e-2)
    expect.near(ball:aim(ORIGIN, { 4, 0 }, { arrival_speed = 3 }).speed, 5, 1e-6)
    expect.near(ball:aim(ORIGIN, { 4, 0 }, { arrival_speed = 0 }).speed, 4, 1e-4)
    expect.refuses("out_of_range", ball:aim(ORIGIN, { 4, 0 }, { arrival_speed = 5 }))
  end)

  it("leaves a ball to be caught from above, rolling or still", function()
    local flight = ball:flight(ORIGIN, { 6, 0 })
    local point, time = flight:catch { position = { 9, 11 }, speed = 2, reach = 1, reaction = 0.5 }
    expect.near(point, { 9, 0 }, 1e-6)
    expect.near(time, 5.5, 1e-6)
    expect.near(select(2, flight:catch { position = { 6, 0 }, speed = 0, reach = 1 }), 1, 1e-6)
    expect.refuses("never", flight:catch { position = { 6, 2 }, speed = 0, reach = 1 })
    expect.raises({ "high", "gravity" }, function()
      flight:catch { position = { 6, 0 }, speed = 1, reach = 1, high = 2 }
    end)
  end)

  it("is not needed for a catch from above, once a reach is given", function()
    local flight = ls.projectile {}:flight(ORIGIN, { 3, 0 })
    expect.near(select(2, flight:catch { position = { 8, 0 }, speed = 1, reach = 0 }), 2, 1e-6)
  end)
end)

describe("a speed clamp", function()
  it("cuts a launch of any speed, beside a brake", function()
    local keys = { braking = 4, speed_clamp = 10 }
    expect.near(ls.projectile(keys):flight(ORIGIN, { 1e20, 0 }):at(1), { 8, 0 }, 1e-6)
  end)
end)

describe("an engine's step", function()
  it("brakes, then clamps the speed, then the fall", function()
    local keys = { gravity = DOWN, braking = 10, speed_clamp = 10, fall_clamp = 2, step = 1 }
    keys.engine = "velocity_first"
    expect.near(ls.projectile(keys):flight(ORIGIN, { 30, -30 }):at(1), { 6, -2 })
  end)

  it("leaves slivers under a heavy fall, which are hit as nearly as can be", function()
    local keys = { speed = 20, gravity = DOWN, fall_gravity = 3, engine = "love", step = 0.1 }
    local jumper, slivers = ls.projectile(keys), 0
    for x = 20, 28, 0.25 do
      local shot = assert(jumper:aim(ORIGIN, { x, 0 }))
      local miss = stepper.fly(keys, ORIGIN, shot.velocity, shot.time):distance { x, 0 }
      expect.near(miss, shot.miss or 0, 1e-4)
      assert.is_true(miss <= stepper.sliver(keys, shot.time))
      assert.is_true(shot.direction.y < math.sqrt(0.5))
      slivers = slivers + (shot.miss and 1 or 0)
    end
    assert.is_true(slivers > 0)
  end)
end)

describe("a drag curve", function()
  it("is straight between its points, and level beyond them", function()
    local curve = ls.drag.curve { { 10, 0.1 }, { 20, 0.3 } }
    for airspeed, drag in pairs { [0] = 0.1, [10] = 0.1, [15] = 0.2, [1e9] = 0.3 } do
      expect.near(curve:at(airspeed), drag)
    end
    local kept = ls.projectile { quadratic_drag = curve }:with { speed = 1 }.quadratic_drag
    assert.same({ { 10, 0.1 }, { 20, 0.3 } }, points_of(kept))
  end)

  it("of a standard bullet follows its coefficient, the air and the units", function()
    -- At Mach 1 the tables have 0.4805 and 0.3803, and 1 lb/in^2 is 703.07 kg/m^2.
    local unit = 1.225 * math.pi / 8 / 703.07
    expect.near(ls.drag.g1(0.5):at(340.294), 0.4805 * unit / 0.5, 1e-8)
    local thin = ls.drag.g7(0.25, { density = 1.225 / 2, sound = 300, metre = 100 })
    expect.near(thin:at(300 * 100), 0.3803 * unit / 0.25 / 2 / 100, 1e-10)
  end)

  it("is flown through the speed of sound, in wind", function()
    local keys = { speed = 800, gravity = { 0, -9.81, 0 }, wind = { 1, 0, 4 } }
    keys.quadratic_drag = points_of(ls.drag.g7(0.243))
    local rifle = stepper.projectile(ls, keys)
    for _, range in ipairs { 20, 300, 1000, 1600 } do
      expect.hits(keys, { range, 5, 9 }, rifle:aim({ 0, 0, 0 }, { range, 5, 9 }))
    end
  end)
end)

describe("max_range", function()
  it("is the parabola's in a vacuum, to ground of any height", function()
    local shell = ls.projectile { speed = 20, gravity = { 0, 0, -10 } }
    local distance, elevation = shell:max_range(15)
    expect.near(distance, 20)
    expect.near(elevation, math.atan(2))
    expect.near(shell:max_range(), 40)
    expect.refuses("out_of_range", shell:max_range(20.1))
  end)

  for name, keys in pairs {
    ["drag, with the wind left out"] = { quadratic_drag = 0.01, wind = { 9, 0 } },
    ["a rocket from rest"] = { speed = 0, thrust = 40, burn = 1 },
    ["a stepped, heavy fall"] = { fall_gravity = 2, fall_clamp = 15, engine = "love", step = 0.02 },
  } do
    it("is where aiming gives out, for " .. name, function()
      local all = Scene.with({ speed = 30, gravity = DOWN }, keys)
      local distance, elevation = ls.projectile(all):max_range(-3)
      all.wind = nil
      local calm = ls.projectile(all)
      assert.is_truthy(calm:aim(ORIGIN, { distance * 0.995, -3 }))
      expect.refuses("out_of_range", calm:aim(ORIGIN, { distance * 1.02, -3 }))
      local heading = Vector.new(math.cos(elevation), math.sin(elevation), 0)
      local at = stepper.flight(all, ORIGIN, heading * all.speed, heading)
      local miss = Scene.least(function(t)
        return at(t):distance { distance, -3 }
      end, 0, 10, 20)
      expect.near(miss, 0, 1e-3)
    end)
  end
end)

describe("misuse", function()
  local function making(keys)
    return function()
      ls.projectile(keys)
    end
  end
  local function curving(points)
    return function()
      ls.drag.curve(points)
    end
  end
  local function aiming(keys, options)
    return function()
      ls.projectile(keys):aim(ORIGIN, { 5, 0 }, options)
    end
  end
  local function ranging(keys)
    return function()
      ls.projectile(keys):max_range()
    end
  end

  for _, case in ipairs {
    { { "burn", "thrust" }, making { burn = 2 } },
    { { "thrust_along", "thrust" }, making { thrust_along = "velocity" } },
    { { "thrust_along", "heading" }, making { thrust = 1, thrust_along = "nose" } },
    { { "thrust", "-1" }, making { thrust = -1 } },
    { { "speed_clamp", "0" }, making { speed_clamp = 0 } },
    { { "fall_clamp", "gravity" }, making { fall_clamp = 2 } },
    { { "fall_gravity", "gravity" }, making { fall_gravity = 2 } },
    { { "quadratic_drag", "ls.drag" }, making { quadratic_drag = { { 1, 2 } } } },
    { { "curve", "order" }, curving { { 2, 0.1 }, { 1, 0.1 } } },
    { { "curve", "point 2", "-0.1" }, curving { { 1, 0.1 }, { 2, -0.1 } } },
    { { "curve", "point 1", "a speed and a drag" }, curving { 1, 0.1 } },
    { { "curve", "1024" }, curving {} },
    {
      { "max_up_speed", "least_speed" },
      aiming({ speed = 9, gravity = DOWN }, { max_up_speed = 1 }),
    },
    { { "max_ground_speed", "gravity" }, aiming({}, { time = 1, max_ground_speed = 1 }) },
    { { "arrival_speed", "time" }, aiming({}, { arrival_speed = 1, time = 1 }) },
    { { "max_range", "gravity" }, ranging { speed = 1 } },
    { { "max_range", "speed" }, ranging { gravity = DOWN } },
  } do
    it("is named: " .. table.concat(case[1], ", "), function()
      expect.raises(case[1], case[2])
    end)
  end
end)

for _, physics in ipairs(problems.phased_physics) do
  describe("with a " .. physics .. ",", function()
    local function draw(random)
      return problems.draw(
        random,
        { physics = physics, turret = false, mode = "any", avoid = false }
      )
    end

    it("a flight is the stepper's all the way", function()
      Random.trials(6, function(random)
        local scene = Scene.new(draw(random))
        local origin, velocity, direction = scene:fire(scene.witness)
        local flight = stepper.projectile(ls, scene.keys):flight {
          origin = origin:plain(scene.dimensions),
          velocity = velocity:plain(scene.dimensions),
          direction = direction:plain(scene.dimensions),
        }
        local at = scene:flight(scene.witness)
        for _ = 1, 4 do
          local time = scene.witness.time * random:fraction()
          local size = velocity:length() * time + at(time):distance(origin)
          expect.near(flight:at(time), at(time), 1e-6 * size + 1e-15 * origin:length())
        end
      end)
    end)

    it("batches answer as aim does", function()
      Random.trials(3, function(random)
        local problem = draw(random)
        local scale, projectile = problem.scale, stepper.projectile(ls, problem.keys)
        local shooter, options = { position = scale.vector(0) }, { speed = scale.speed }
        local targets, soonest = {}, math.huge
        for index = 1, 5 do
          targets[index] =
            { position = scale.vector(scale.length), velocity = scale.vector(scale.speed / 3) }
        end
        local shots = projectile:aim_many({ shooter }, targets, options)
        for index, target in ipairs(targets) do
          local shot, reason = projectile:aim(shooter, target, options)
          assert.same({ shot, reason }, { shots:get(index) })
          soonest = math.min(soonest, shot and shot.time or soonest)
        end
        local _, times = projectile:soonest({ shooter }, targets, options)
        assert.equal(soonest, times[1] or math.huge)
      end)
    end)
  end)
end

describe("a gun on a drifting ship", function()
  it("hits with rockets that leave at no speed", function()
    local keys =
      { speed = 0, thrust = 50, burn = 1, speed_clamp = 40, engine = "love", step = 0.02 }
    local turret = ls.turret { muzzle = { 2, 0.5 } }
    turret:place(ORIGIN, 0, { 0, 12 })
    local gun = ls.gun { projectile = ls.projectile(keys), turret = turret }
    local shot = gun:update(0.01, { { x = 90, y = 10, vx = -5, vy = 3 } })[1]
    expect.hits(keys, function(t)
      return Vector.new(90 - 5 * t, 10 + 3 * t, 0)
    end, shot)
  end)
end)

describe("the command", function()
  after_each(harness.clean)

  local function first_hit(line)
    return harness.json(harness.output(harness.words("aim --json " .. line))).hits[1]
  end

  it("takes the keys, the options and the curves as flags", function()
    expect.near(first_hit("--target 30,40 --speed 0 --thrust 4 --burn 3").time, 3 + 32 / 12, 1e-5)
    expect.near(first_hit("--target 4,0 --braking 2 --arrival-speed 3").speed, 5, 1e-5)
    local drag = "--target 100,0 --speed 50 --quadratic-drag "
    expect.near(first_hit(drag .. "60,0.01:70,0.02").time, (math.exp(1) - 1) / 0.5, 1e-5)
    local bullet = ls.projectile { speed = 50, quadratic_drag = ls.drag.g1(0.1) }
    expect.near(first_hit(drag .. "g1:0.1").time, bullet:aim(ORIGIN, { 100, 0 }).time, 1e-5)
  end)
end)

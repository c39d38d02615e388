local Random = require "spec.support.random"
local Rig = require "spec.support.rig"
local Vector = require "spec.support.vector"
local effort = require "spec.support.effort"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

local SHELL = { speed = 200, gravity = { 0, -10, 0 } }
local MOUNT = {
  pivot = { 0.2, 1, 0 },
  muzzle = { 0.3, 0.5, 2 },
  yaw = { speed = 1.5 },
  pitch = { min = -0.5, max = 1.5, speed = 1 },
}

local function expect_joints_keep_up(rig, shots, first_pose)
  local pose, time = first_pose, 0
  for _, shot in ipairs(shots) do
    local needed = rig:slew_time(pose, shot)
    assert(needed <= shot.launch - time + 1e-9, "a shot left before the barrel could get there")
    pose, time = shot, shot.launch
  end
end

describe("a gun's fire", function()
  it("hits a crossing target at the same moments at 7, 60 and 144 frames a second", function()
    local first
    for _, rate in ipairs { 7, 60, 144 } do
      local gun = ls.gun { projectile = ls.projectile(SHELL), turret = ls.turret(MOUNT) }
      local shots = range.run(gun, { range.mover({ -90, 30, 80 }, { 40, 0, 0 }) }, 4, rate)
      first = first or shots
      assert.equal(#first, #shots)
      for index, shot in ipairs(shots) do
        expect.hits(SHELL, range.course(shot), shot)
        expect.near(shot.launch, first[1].launch + (index - 1) * 0.1, 1e-6)
      end
      expect_joints_keep_up(Rig.new(MOUNT), shots, { yaw = 0, pitch = 0 })
    end
    assert.is_true(#first > 30 and first[1].launch > 0.3)
  end)

  it("leaves from the barrel's pose at its delay, on a base that moves and spins", function()
    Random.trials(20, function(random)
      local dimensions = random:pick { 2, 3 }
      local mount = dimensions == 3 and MOUNT or { muzzle = { 2, 0.4 }, yaw = { speed = 2 } }
      local keys = random:pick { {}, { damping = 0.2, engine = "love", step = 1 / 60 } }
      keys.speed, keys.gravity = 200, Vector.new(0, -10, 0):plain(dimensions)
      local rig, turret = Rig.new(mount), ls.turret(mount)
      local velocity, spin = random:vector(dimensions, 20), random:between(-0.3, 0.3)
      local function place(base, time)
        local rotation = dimensions == 2 and spin * time
          or { x = 0, y = math.sin(spin * time / 2), z = 0, w = math.cos(spin * time / 2) }
        local rate = dimensions == 2 and spin or { 0, spin, 0 }
        base:place((velocity * time):plain(dimensions), rotation, velocity:plain(dimensions), rate)
      end

      local gun = ls.gun { projectile = ls.projectile(keys), turret = turret, cooldown = 0.13 }
      local start = Vector.new(random:sign() * 150, 40, dimensions == 3 and 100 or 0)
      local target = range.mover(start, random:vector(dimensions, 10), dimensions)
      local shots = range.run(gun, { target }, 3, random:pick { 2, 7, 30 }, function(time)
        place(turret, time)
      end)

      assert.is_true(#shots >= 8)
      for _, shot in ipairs(shots) do
        place(rig, shot.launch)
        local position, direction, inherited = rig:muzzle(shot.yaw, shot.pitch)
        expect.near(shot.origin, position)
        expect.near(shot.velocity, direction * 200 + inherited)
        expect.hits(keys, range.course(shot), shot)
      end
      expect_joints_keep_up(rig, shots, { yaw = 0, pitch = 0 })
    end)
  end)

  it("fires several shots in a long frame, each with its own lead", function()
    local projectile = ls.projectile { speed = 100 }
    local gun = range.gun { projectile = projectile, cooldown = 0.25 }
    local target = range.mover({ 50, 0 }, { 0, 20 }, 2)
    local shots = range.run(gun, { { 900, 0 }, target }, 1, 1)
    assert.equal(4, #shots)
    for index, shot in ipairs(shots) do
      expect.near(shot.delay, (index - 1) * 0.25)
      assert.same({ projectile, target, 2 }, { shot.projectile, shot.target, shot.index })
      expect.hits({ speed = 100 }, range.course(shot), shot)
    end
  end)

  it("takes the time to turn between two targets inside one frame", function()
    local turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = math.pi } }
    local gun, hooks = range.hooked { turret = turret, cooldown = 0.1 }
    hooks:on("target", "once", function(candidate)
      return not candidate.target.done
    end)
    hooks:on("fired", "once", function(shot)
      shot.target.done = true
    end)
    local shots = gun:update(2, { { x = 0, y = 10 }, { x = -20, y = 0 }, { x = 0, y = -30 } })
    assert.equal(3, #shots)
    for index, shot in ipairs(shots) do
      expect.near(shot.delay, index * 0.5, 1e-6)
    end
  end)

  it("sets off for a new target within a quarter of a cooldown, however long the frame", function()
    -- After `change` seconds the second target is 10% sooner to hit, a quarter of a turn away.
    for _, change in ipairs(effort.either({ 0.52, 0.61, 0.7, 0.83, 0.94 }, { 0.61 })) do
      for _, rate in ipairs { 3, 7, 60, 144 } do
        local turret = ls.turret { muzzle = { 0, 0 }, yaw = { min = -1, max = 2, speed = 2 } }
        local gun = range.gun { turret = turret, cooldown = 0.2 }
        local nearing = range.mover({ 0, 49.5 + 10 * change }, { 0, -10 }, 2)
        local still, arrival = { 50, 0 }, nil
        gun:update(0, { still })
        for _, shot in ipairs(range.run(gun, { still, nearing }, 2, rate)) do
          arrival = arrival or shot.index == 2 and shot.launch
        end
        expect.near(arrival, change + math.pi / 4, 0.05)
      end
    end
  end)

  it("opens fire within a quarter of a cooldown of a target's coming into range", function()
    for _, rate in ipairs { 3, 7, 60 } do
      local gun = range.gun { projectile = ls.projectile { speed = 100, lifetime = 1 } }
      gun.cooldown = 0.2
      local shots = range.run(gun, { range.mover({ 114.4, 0 }, { -10, 0 }, 2) }, 1, rate)
      expect.near(shots[1].launch, 0.465, 0.025)
    end
  end)

  it("holds fire, or says why it has no shot, once in a frame that it runs in parts", function()
    local gun, hooks = range.hooked { cooldown = 0.1 }
    local calls = 0
    local function refuse()
      calls = calls + 1
      return false
    end
    hooks:on("shot", "count", refuse)
    assert.same({ {}, 1 }, { gun:update(1, { { 50, 0 } }), calls })

    gun, hooks = range.hooked { projectile = ls.projectile { speed = 100, lifetime = 1 } }
    hooks:on("no_shot", "count", refuse)
    assert.equal(1, #gun:update(1, { { x = 117, y = 0, vx = -10, vy = 0 } }))
    assert.equal(2, calls)
  end)

  it("keeps its rate with no drift, however the frames fall", function()
    local seconds = effort.either(30, 3)
    for _, rate in ipairs { 7, 10, 60, 144 } do
      local shots = range.run(range.gun { cooldown = 0.1 }, { { 50, 0 } }, seconds, rate)
      assert.equal(10 * seconds, #shots)
      expect.near(shots[#shots].launch, seconds - 0.1, 1e-9)
    end

    local random, gun, count = Random.new(1), range.gun { cooldown = 0.037 }, 0
    for _ = 1, effort.either(500, 50) do
      local start = gun.time
      for _, shot in ipairs(gun:update(random:magnitude(1e-4, 0.3), { { 50, 0 } })) do
        expect.near(start + shot.delay, count * 0.037)
        count = count + 1
      end
    end
    assert.equal(math.ceil(gun.time / 0.037), count)
  end)

  it("cools down while idle, and saves up no burst", function()
    local gun = range.gun { cooldown = 1 }
    assert.equal(1, #gun:update(0.25, { { 50, 0 } }))
    expect.near(gun.ready_in, 0.75)
    gun:update(10, {})
    local shots = gun:update(0.5, { { 50, 0 } })
    assert.same({ 1, 0 }, { #shots, shots[1].delay })
  end)

  it("follows the target while it cools down, and after a shot", function()
    local gun = range.gun { cooldown = 10 }
    local target = range.mover({ 50, 0 }, { 0, 20 }, 2)
    range.run(gun, { target }, 2, 4, function(time)
      if time > 0 then
        local lead = ls.lead({ 0, 0 }, target.position, target.velocity, 100)
        expect.near(gun.turret:angles(), lead:angle())
      end
    end)
  end)

  it("uses its cooldown to turn, so that the next shot is on time", function()
    for _, speed in ipairs { -150, 0, 40, 150 } do
      local turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = 2 } }
      local projectile = ls.projectile { speed = 500 }
      local gun = range.gun { projectile = projectile, turret = turret, ready_in = 1.51 }
      local target = range.mover({ -20, 100 }, { speed, 0 }, 2)
      expect.near(range.run(gun, { target }, 2, 60)[1].launch, 1.51, 1e-9)
    end
  end)

  it("waits ahead of a target that goes round faster than it turns", function()
    local turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = 0.5 } }
    local gun, target = range.gun { turret = turret, cooldown = 0.1 }, {}
    function target.where(time)
      return Vector.new(20 * math.cos(1 + 2 * time), 20 * math.sin(1 + 2 * time))
    end
    function target.move_to(time)
      local position = target.where(time)
      local velocity = { -2 * position.y, 2 * position.x }
      target.motion =
        ls.motion.turning { position = position:plain(2), velocity = velocity, rate = 2 }
    end
    local shots = range.run(gun, { target }, 8, 30)
    assert.is_true(#shots >= 2)
    for _, shot in ipairs(shots) do
      expect.hits({ speed = 100 }, range.course(shot), shot)
    end
  end)

  it("comes down to the low arc from a barrel that lies on the high one", function()
    local turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = 0.5 } }
    local projectile = ls.projectile { speed = 30, gravity = { 0, -10 } }
    turret:set_angles(turret:aim(projectile, { 80, 0 }, { arc = "high" }).yaw)
    local gun = range.gun { turret = turret, projectile = projectile, cooldown = 0.01 }
    local shots = range.run(gun, { { 80, 0 } }, 3, 30)
    expect.near(shots[#shots].yaw, math.asin(800 / 900) / 2)
  end)

  it("passes its aim options on, from a copy", function()
    local keys, aim = { speed = 30, gravity = { 0, -10 } }, { arc = "high" }
    local gun = range.gun { projectile = ls.projectile(keys), aim = aim }
    aim.arc = "low"
    local shot = expect.hits(keys, { 80, 0 }, range.shoot(gun, { { 80, 0 } }))
    assert.is_true(shot.yaw > math.pi / 4)
    gun.aim = { apex = 5 }
    expect.near(range.shoot(gun, { { 40, 0 } }).velocity, { 20, 10 })
    gun.aim = nil
    expect.near(range.shoot(gun, { { 80, 0 } }).yaw, math.asin(800 / 900) / 2)
  end)

  it("fires at the nearest miss under best_effort, unless there is a hit", function()
    local projectile = ls.projectile { speed = 30, gravity = { 0, -10 } }
    local gun = range.gun { projectile = projectile, aim = { best_effort = true } }
    local shot = range.shoot(gun, { { -300, 0 }, { 100, 0 } })
    assert.is_true(shot.index == 2 and shot.miss > 7 and shot.miss < 7.5)
    shot = range.shoot(gun, { { -30, 0 }, { 100, 0 } })
    assert.same({ 1 }, { shot.index, shot.miss })
  end)

  it("tells a bank's casting function who shoots at whom, while it cools too", function()
    local target, told = { 50, 0 }, {}
    local function cast(_, _, _, shooter, whom)
      told[tostring(ls.type(shooter) == "turret" and whom == target)] = true
    end
    local gun = range.gun { cooldown = 1, aim = { bank = { surface = cast } } }
    for _ = 1, 3 do
      gun:update(0.1, { target })
    end
    assert.same({ ["true"] = true }, told)
  end)

  it("fires nothing in no time", function()
    assert.same({}, range.gun():update(0, { { 50, 0 } }))
  end)

  it("hands out shots that later frames leave alone", function()
    local gun = range.gun()
    local first = range.shoot(gun, { { 50, 0 } })
    range.shoot(gun, { { 0, 50 } })
    expect.near(first.velocity, { 100, 0 })
    expect.near(first.point, { 50, 0 })
  end)
end)

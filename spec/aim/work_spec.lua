-- What a call may spend, and inputs that must not spend much.
local Random = require "spec.support.random"
local effort = require "spec.support.effort"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local ordinary = require "spec.support.ordinary"
local stepper = require "spec.support.stepper"

local DOWN = { 0, -10 }
local WALL = ls.surface.box({ 50, -9 }, { 51, 9 })

describe("work_limit", function()
  it("must be a number above zero", function()
    for _, limit in ipairs { 0, -1, 0 / 0, "much" } do
      expect.raises("work_limit", function()
        ls.projectile { work_limit = limit }
      end)
    end
  end)

  describe("bounds the callbacks of", function()
    local LIMIT, calls = 300, 0
    local prey = { x = 200, y = 0, vx = 0, vy = 30 }
    local function pursue(position, velocity, t)
      calls = calls + 1
      return ((ls.vec2(200, 30 * t) - position):normalized() * 100 - velocity) * 3
    end
    local function weave(t)
      calls = calls + 1
      return { 9000 + math.sin(t), 0 }
    end
    local function cast()
      calls = calls + 1
    end
    local plain = ls.projectile { speed = 100, work_limit = LIMIT }
    local missile, turret = plain:with { force = pursue }, ls.turret { muzzle = { 1, 0 } }
    local slow = { least_speed = true, resolution = 1e-4 }
    local asks = {
      ["a best effort"] = { missile.aim, missile, { 0, 0 }, { 9e4, 0 }, { best_effort = true } },
      ["a slew"] = { turret.aim, turret, missile, prey, { slew = true, least_speed = true } },
      ["a wait"] = { missile.aim, missile, { 0, 0 }, { 9e4, 0 }, { wait = 100 } },
      ["a function target"] = { plain.aim, plain, { 0, 0 }, weave, slow },
      ["a casting function"] = {
        plain.aim,
        plain:with { gravity = { 0, -1 } },
        { 0, 0 },
        prey,
        { avoid = { cast, WALL }, vary_speed = true, resolution = 1e-4 },
      },
    }
    for name, ask in pairs(asks) do
      it(name, function()
        calls = 0
        local shot, reason = ask[1](ask[2], ask[3], ask[4], ask[5])
        assert(shot and shot.partial or reason == "no_convergence", reason or "a whole answer")
        assert(calls > LIMIT / 10 and calls <= LIMIT + 20, tostring(calls))
      end)
    end

    it("a flight's query", function()
      calls = 0
      local flight = missile:flight({ 0, 0 }, { 100, 0 })
      expect.refuses("no_convergence", flight:closest_approach(prey))
      assert(calls <= LIMIT + 20, tostring(calls))
    end)
  end)

  it("gives no_convergence, then a partial hit, then the answer, as it rises", function()
    local keys = { speed = 60, gravity = DOWN, quadratic_drag = 0.002 }
    local options, seen = { least_speed = true, avoid = ls.surface.box({ 9, -9 }, { 11, 25 }) }, {}
    local best = ls.projectile(keys):aim({ 0, 0 }, { 60, 0 }, options)
    assert.is_nil(best.partial)
    for power = 0, 80, effort.either(1, 4) do
      local shell = ls.projectile(keys):with { work_limit = 1.2 ^ power }
      local shot, reason = shell:aim({ 0, 0 }, { 60, 0 }, options)
      local outcome = reason or shot.partial and "partial" or "whole"
      seen[#seen + 1] = seen[#seen] ~= outcome and outcome or nil
      if shot then
        expect.hits(keys, { 60, 0 }, shot)
        assert(shot.partial and shot.speed >= best.speed or shot.speed == best.speed)
      end
    end
    assert.same({ "no_convergence", "partial", "whole" }, seen)
  end)

  it("never leads to another reason, nor to another shot that is not marked", function()
    Random.trials(400, function(random)
      local call = ordinary.draw(random)
      local wanted, why = ordinary.prepare(ls, call)()
      assert.are_not.equal("no_convergence", why)
      call.keys.work_limit = random:magnitude(1, 1000)
      local shot, reason = ordinary.prepare(ls, call)()
      if not shot then
        assert(reason == why or reason == "no_convergence", ordinary.describe(call))
      elseif not shot.partial then
        assert(wanted, ordinary.describe(call))
        expect.near(shot.delay + shot.time, wanted.delay + wanted.time, 1e-4 * (1 + shot.time))
      end
    end)
  end)

  it("is shared by all the targets that one shooter picks from", function()
    local calls, counted = 0, {}
    for index = 1, 200 do
      counted[index] = function(time)
        calls = calls + 1
        return { 100 + index % 7, 5 * time }
      end
    end
    local shell = ls.projectile { speed = 60, gravity = DOWN, lifetime = 5, work_limit = 300 }
    local indices = shell:soonest({ { 0, 0 }, { 10, 0 } }, counted)
    assert(indices[1] and indices[2])
    -- Each target is also called once or twice as it is read.
    assert(calls <= 2 * 300 + 2 * #counted, calls)
    local starved = shell:with { work_limit = 3 }
    expect.refuses("no_convergence", ls.turret({ muzzle = { 1, 0 } }):soonest(starved, counted))
  end)

  it("marks a launch as partial if it could not afford to look for an earlier one", function()
    local keys = { speed = 60, gravity = DOWN }
    local turret, options =
      ls.turret { muzzle = { 1, 0 }, yaw = { speed = 1 } }, { slew = true, vary_speed = true }
    local runner = { x = 100, y = 0, vx = 5, vy = 0 }
    options.avoid = WALL
    local best, partials = turret:aim(ls.projectile(keys), runner, options), 0
    for limit = 50, 1000, 50 do
      keys.work_limit = limit
      local shot = turret:aim(ls.projectile(keys), runner, options)
      assert(not shot or shot.partial or math.abs(shot.delay - best.delay) < 1e-6, limit)
      partials = partials + (shot and shot.partial and 1 or 0)
    end
    assert(partials > 0)
  end)

  it("clears `partial` from a shot that is refilled", function()
    local shell, into = ls.projectile { speed = 9, work_limit = 1e4 }, { partial = true }
    assert.is_nil(shell:aim({ 0, 0 }, { 5, 0 }, { into = into }).partial)
  end)
end)

-- Work is counted, so these hold on any machine.
describe("well within a frame, the solver", function()
  local FRAME = 2000

  it("aims by elevation at a target that leaves the pivot along it", function()
    local keys = { speed = 40, gravity = DOWN, work_limit = FRAME }
    local target, options = { x = 0, y = 0, vx = 10, vy = 10 }, { elevation = math.pi / 4 }
    local turret = ls.turret { muzzle = { 0, 1 } }
    local shot = expect.hits(keys, function(time)
      return { 10 * time, 10 * time }
    end, turret:aim(ls.projectile(keys), target, options))
    assert.is_nil(shot.partial)
  end)

  it("refuses a ground speed that only cancels the bomber's own", function()
    local keys = { speed = 10, gravity = { 0, -10, 0 }, damping = 0.1, lifetime = 1 }
    local bomb = ls.projectile(keys):with { engine = "love", step = 1 / 60, work_limit = FRAME }
    local turret = ls.turret { pivot = { 0, 1, 0 }, muzzle = { 0, 0, 0 } }
    turret:place({ 0, 0, 0 }, nil, { 10, 0, 0 })
    expect.refuses("out_of_range", turret:aim(bomb, { 0, -10, 0 }, { ground_speed = 10 }))
  end)

  it("finds the least speed at a circling boat, with drag and no gravity", function()
    local keys = { speed = 20, engine = "love", step = 1 / 60, quadratic_drag = 0.005 }
    local boat = ls.motion.turning { position = { -30, 20 }, velocity = { 5, 0 }, rate = 1 }
    local puck = ls.projectile(keys):with { work_limit = FRAME }
    local shot = puck:aim({ 0, 0 }, boat, { least_speed = true })
    assert.is_nil(expect.hits(keys, shot.point, shot).partial)
    assert(shot.time > 600 - 2 * math.pi, shot.time)
  end)

  it("refuses a boat that circles behind a turret, with drag and no gravity", function()
    local bullet = ls.projectile { speed = 120, quadratic_drag = 0.01, work_limit = FRAME / 10 }
    local turret = ls.turret { muzzle = { 1, 0 }, yaw = { min = -1, max = 1 } }
    local boat = ls.motion.turning { position = { -30, 0 }, velocity = { 0, 7 }, rate = 1 }
    expect.refuses("joint_limit", turret:aim(bullet, boat))
  end)

  it("finds every fall too fast in a wind, under love.physics", function()
    local keys =
      { speed = 12, max_speed = 25, gravity = DOWN, quadratic_drag = 0.009, lifetime = 10 }
    keys.engine, keys.step, keys.wind, keys.work_limit = "love", 1 / 60, { 10, -1.5 }, FRAME
    expect.refuses(
      "too_fast",
      ls.projectile(keys):aim({ 0, 0 }, { 42, -100 }, { least_speed = true })
    )
  end)

  it("lobs, refuses and makes a best effort in air under love.physics", function()
    local keys = { speed = 150, gravity = DOWN, quadratic_drag = 0.0015 }
    keys.engine, keys.step, keys.work_limit = "love", 1 / 60, FRAME
    local shell = ls.projectile(keys)
    local lob = shell:with({ work_limit = 30 }):aim({ 0, 0 }, { 300, 0 }, { arc = "high" })
    assert.is_nil(expect.hits(keys, { 300, 0 }, lob).partial)
    expect.refuses("out_of_range", shell:with({ work_limit = 5 }):aim({ 0, 0 }, { 5000, 0 }))
    local _, reason, try = shell:aim({ 0, 0 }, { 5000, 0 }, { best_effort = true })
    assert.equal("out_of_range", reason)
    local arrival = stepper.fly(keys, try.origin, try.velocity, try.time)
    expect.near(arrival:distance { 5000, 0 }, try.miss, 0.01)
  end)
end)

local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local fixtures = require "spec.flight.fixtures"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local near, surface = expect.near, ls.surface
local ball = ls.projectile { gravity = { 0, -10 } }

describe("a flight", function()
  it("reads back its projectile, and is no body", function()
    for _, bounce in ipairs { false, { surface = 0 }, { surface = { 0 } } } do
      local flight = ball:flight({ 1, 2 }, { 3, 4 }, bounce)
      assert(flight.projectile == ball and ls.type(flight) == "flight")
      expect.raises("a flight", function()
        ball:aim(flight, { 0, 0 }, { speed = 9 })
      end)
    end
  end)

  it("answers the same when it is new as when it has been a target", function()
    local catcher =
      { position = { 9, 0 }, speed = 2, reaction = 0.1, reach = 1, low = 0.2, high = 1 }
    local keys =
      { restitution = 0.8, friction = 0.1, radius = 0.2, max_bounces = 5, rest_speed = 3 }
    local questions = { at = { 3 }, points = { 9, 70 }, catch = { catcher }, hit = { 0.1, 0.3 } }
    for _, floor in ipairs { false, 0, surface.box({ -9, -1 }, { 99, 0 }) } do
      keys.surface = floor
      for method, given in pairs(questions) do
        local flight = ball:flight({ 0, 5 }, { 3, 1 }, floor and keys)
        local first = { flight[method](flight, given[1], given[2]) }
        flight:closest_approach { 0, 0 }
        assert.same(first, { flight[method](flight, given[1], given[2]) })
      end
    end
  end)

  it("gives an engine's own velocity at a whole step, and the slope between", function()
    local flight = ball:with { engine = "love", step = 0.1 }:flight({ 0, 0 }, { 0, 0 })
    near(select(2, flight:at(0.1 + 0.1 + 0.1)), { 0, -3 })
    near(select(2, flight:at(0.31)), { 0, -4 })
  end)

  it("gives points with both ends, and refills a list", function()
    assert.same({ 0, 0, 3, 5, 6, 0 }, ball:flight({ 0, 0 }, { 3, 10 }):points(2, 3))
    local into = { 9, 9, 9, 9, 9, 9, 9, 9 }
    assert.equal(into, ls.projectile {}:flight({ 0, 0, 1 }, { 1, 2, 3 }):points(1, 2, into))
    assert.same({ 0, 0, 1, 1, 2, 4 }, into)
  end)

  it(
    "has its apex at the start if it never gets higher, or on the first of equal bounces",
    function()
      assert.same({ ls.vec2(1, 2), 0 }, { ball:flight({ 1, 2 }, { 3, -1 }):apex() })
      assert.same({ ls.vec2(1, 2), 0 }, { ls.projectile {}:flight({ 1, 2 }, { 3, 1 }):apex() })
      near(
        select(2, ball:flight({ 0, 0.3 }, { 1, -7 }, { surface = 0 }):apex()),
        0.2 * 55 ^ 0.5 - 0.7
      )
    end
  )

  it("comes closest at a flat dip's start, and meets a target head on #slow", function()
    local flight = ball:flight({ 0, 0 }, { 3, 10 })
    assert.same({ 5, 0 }, { flight:closest_approach(ball:flight({ 3, 4 }, { 3, 10 })) })
    local distance, time = flight:closest_approach { 6, 0 }
    near(distance, 0, 1e-12)
    near(time, 2, 1e-12)
    local circler = ls.motion.turning { position = { 2, 0 }, velocity = { 0, 2 }, rate = 1 }
    near(ls.projectile {}:flight({ 0, 0 }, { 0, 0 }):closest_approach(circler), 2)
  end)

  it("can be caught at rest, or within reach before the catcher reacts", function()
    local dead = ball:flight({ 0, 5 }, { 0, 0 }, { surface = 0, restitution = 0 })
    near(select(2, dead:catch { position = { 9, 0 }, speed = 2, reaction = 1, reach = 1 }), 5)
    near(select(2, dead:catch { position = { 1, 0 }, speed = 0, reaction = 9, reach = 1 }), 1)
    expect.refuses("never", dead:catch { position = { 9, 0 }, speed = 2, low = 0.1, high = 2 })
  end)

  it("is not caught beyond a plane that it bounces off first", function()
    local wall = { surface = surface.plane({ 4, 0 }, { -1, 0 }) }
    local behind = { position = { 6, 0 }, speed = 0, reach = 1, low = -99, high = 99 }
    near(select(2, ball:flight({ 0, 5 }, { 5, 0 }):catch(behind)), 1)
    expect.refuses("never", ball:flight({ 0, 5 }, { 5, 0 }, wall):catch(behind))

    -- With no wall this one would swing out to x = 5, and be back at 0 after 4 seconds.
    local blown = ball:with { acceleration = { -2.5, 0 } }
    local late = { position = { -2, 0 }, speed = 0, reach = 2, low = -999, high = -1 }
    local turned = 2 - 0.8 ^ 0.5
    near(select(2, blown:flight({ 0, 0 }, { 5, 0 }, wall):catch(late)), 2 * turned)
  end)

  it("gives the points that `at` does, whether or not they fall on an engine's steps", function()
    for _, keys in pairs(fixtures.PHYSICS) do
      local flight = ball:with(keys):flight({ 1, 2 }, { 3, 14 }, { surface = 0 })
      for _, count in ipairs { 3, 37, 301, 700 } do
        local points = flight:points(5, count)
        for i = 1, count do
          near({ points[2 * i - 1], points[2 * i] }, flight:at(5 * (i - 1) / (count - 1)), 1e-12)
        end
      end
    end
  end)

  it("goes on past the shortest of lifetimes", function()
    local usual = ball:with { quadratic_drag = 0.5 }
    local brief = usual:with { lifetime = 1e-200 }
    near(brief:flight({ 0, 0 }, { 1, 1 }):at(2), usual:flight({ 0, 0 }, { 1, 1 }):at(2), 1e-6)
  end)

  it("counts a force's time from launch, through bounces", function()
    local late = ball:with {
      force = function(_, _, time)
        return { time > 2 and 2 or 0, 0 }
      end,
    }
    near(late:flight({ 0, 5 }, { 0, 0 }, { surface = 0 }):at(4), { 4, 5 }, 1e-6)
  end)

  it("is not flown again from the start for each time", function()
    local calls = 0
    local flight = ball
      :with {
        engine = "love",
        step = 0.01,
        force = function()
          calls = calls + 1
          return { 0, 0 }
        end,
      }
      :flight({ 0, 0 }, { 1, 1 })
    for i = 1, 500 do
      flight:at(i / 50)
    end
    assert(calls <= 1002, calls)
    for i = 20, 1, -1 do
      flight:at(i / 2.1)
    end
    assert(calls <= 1002 + 20 * 64, calls)
  end)

  for name, keys in pairs(fixtures.PHYSICS) do
    it("answers the same whatever it was asked before: " .. name, function()
      local function fresh()
        local bounce = { surface = { 0, surface.sphere({ 9, 0 }, 2) }, restitution = 0.9 }
        return ball:with(keys):flight({ 0, 5 }, { 3, 1 }, bounce)
      end
      local used = fresh()
      Random.trials(40, function(random)
        local contacts = random:chance(0.2) and used:bounces()
        local time = contacts and random:pick(contacts).time or random:between(0, 12)
        assert.same({ fresh():at(time) }, { used:at(time) })
      end)
      assert.same(fresh():points(9, 70), used:points(9, 70))
      assert.same(fresh():bounces(), used:bounces())
    end)

    it("can be shot down after a bounce: " .. name, function()
      local target = ball:with(keys):flight({ 60, 2 }, { -5, -8 }, { surface = 0 })
      local gun = { speed = 40, gravity = { 0, -10 } }
      local shot = ls.projectile(gun):aim({ 0, 0 }, target)
      assert(shot.time > target:bounces()[1].time)
      near(stepper.fly(gun, shot.origin, shot.velocity, shot.time), target:at(shot.time), 1e-6)
    end)
  end
end)

describe("a flight's callbacks", function()
  local function bouncing(before_cast)
    local function cast(...)
      before_cast()
      return fixtures.cast_floor(...)
    end
    return ball:flight({ 0, 5 }, { 1, 0 }, { surface = cast, max_bounces = 5 })
  end
  local expected = bouncing(function() end):bounces()

  it("may raise, and leave it usable", function()
    local calls = 0
    local flight = bouncing(function()
      calls = calls + 1
      assert(calls ~= 50 and calls ~= 150, "out of order")
    end)
    assert.is_false(pcall(flight.bounces, flight))
    assert.is_false(pcall(flight.at, flight, 9))
    assert.same(expected, flight:bounces())
  end)

  it("may ask the same flight, even from a coroutine", function()
    local calls, flight = 0, nil
    flight = bouncing(function()
      calls = calls + 1
      if calls == 50 then
        coroutine.wrap(function()
          flight:at(6)
        end)()
        collectgarbage()
      end
    end)
    assert.same(expected, flight:bounces())
  end)

  it("may not dig its ground and then ask it", function()
    local map, flight, dug = surface.heightmap { heights = { 0, 0 }, spacing = 99 }, nil, false
    local function dig()
      if not dug then
        dug = true
        map:set(1, -15):set(2, -15)
        flight:at(9)
      end
    end
    flight = ball:flight({ 1, 5 }, { 0, 0 }, { surface = { map, dig } })
    expect.raises("heightmap", function()
      flight:at(9)
    end)
    near(flight:at(2), { 1, -15 })
  end)
end)

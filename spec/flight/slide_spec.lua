-- Sliding and rolling, against what mechanics says.
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local fixtures = require "spec.flight.fixtures"
local ls = require "leadshot"

local near, surface = expect.near, ls.surface
local ball, ball_3d =
  ls.projectile { gravity = { 0, -10 } }, ls.projectile { gravity = { 0, -10, 0 } }

local function sliding(keys)
  keys.slide, keys.restitution, keys.surface = true, keys.restitution or 0, keys.surface or 0
  return keys
end

local function velocity_at(flight, time)
  return (select(2, flight:at(time)))
end

local function slope(degrees)
  local angle = math.rad(degrees)
  local down, normal =
    ls.vec2(math.cos(angle), -math.sin(angle)), { math.sin(angle), math.cos(angle) }
  return surface.plane({ 0, 0 }, normal), down, 10 * math.sin(angle), 10 * math.cos(angle)
end

describe("slide", function()
  it("slows a ball to rest in v^2 / 2 mu g", function()
    local flight = ball:flight({ 0, 1 }, { 10, 0 }, sliding { radius = 1, friction = 0.5 })
    near(flight:at(1), { 7.5, 1 })
    near(flight:at(1e9), { 10, 1 })
    near(velocity_at(flight, 3), { 0, 0 }, 0)
  end)

  it("flies as it would without, until the hops end", function()
    for _, keys in pairs(fixtures.PHYSICS) do
      local projectile = ball:with(keys)
      local bounce = { surface = 0, restitution = 0.6, friction = 0.1, inertia = 0.4 }
      local plain = projectile:flight({ 0, 5 }, { 8, 0 }, bounce)
      local time = plain:bounces()[4].time
      near(projectile:flight({ 0, 5 }, { 8, 0 }, sliding(bounce)):at(time), (plain:at(time)))
    end
  end)

  it("loses to friction in its hops what it would have lost on the ground", function()
    local flight = ball:flight({ 0, 5 }, { 20, 0 }, sliding { restitution = 0.5, friction = 0.25 })
    near(velocity_at(flight, 4), { 20 - 0.25 * 10 * 4, 0 })
  end)

  it("holds on a slope under the angle of friction, and runs down one over it", function()
    local hill, down, along, into = slope(30)
    near(
      ball:flight({ 0, 0 }, { 0, 0 }, sliding { surface = hill, friction = 0.6 }):at(9),
      { 0, 0 }
    )
    local flight = ball:flight({ 0, 0 }, { 0, 0 }, sliding { surface = hill, friction = 0.2 })
    near(flight:at(2), down * (along - 0.2 * into) * 2)
  end)

  it("comes back down a slope that it cannot stay on", function()
    local hill, down, along, into = slope(30)
    local flight = ball:flight({ 0, 0 }, down * -8, sliding { surface = hill, friction = 0.2 })
    local top = 8 / (along + 0.2 * into)
    near(flight:at(top + 1), down * (-4 * top + (along - 0.2 * into) / 2))
    near(select(2, flight:apex()), top)
  end)

  it("leaves a ledge, and bounces below it", function()
    local level = { surface.box({ -1, -1 }, { 10, 0 }), -5 }
    local flight = ball:flight({ 0, 0 }, { 5, 0 }, sliding { surface = level, restitution = 0.5 })
    near(flight:at(2.5), { 12.5, -1.25 }, 1e-7)
    near(flight:bounces()[2].point, { 15, -5 }, 1e-7)
    near(flight:at(3.5), { 17.5, -3.75 }, 1e-7)
  end)

  it("leaves a ledge at once if it is too fast to roll over the corner", function()
    local ledge = surface.box({ -1, -1 }, { 10, 0 })
    local flight = ball:flight({ 0, 1 }, { 5, 0 }, sliding { surface = ledge, radius = 1 })
    near(flight:at(3), { 15, -4 }, 1e-4)
  end)

  it("slips off the side of a tile whose very edge it runs along", function()
    local tile = surface.grid { tiles = { { "#" } }, size = 1, origin = { 2, 3, 2 } }
    local point = ls.projectile { gravity = { 2, -8, 0 } }
    local flight = point:flight({ 3, 4, 2.5 }, { 0, 0, -3 }, sliding { surface = tile })
    near(flight:at(0.125), { 3 + 1 / 64, 4 - 1 / 16, 2.125 }, 1e-5)
  end)

  it("rebounds from a wall and slides back", function()
    local level = { 0, surface.box({ 10, 0 }, { 10, 5 }) }
    local flight = ball:flight({ 0, 0 }, { 5, 0 }, sliding { surface = level, restitution = 0.5 })
    near(flight:at(4), { 5, 0 })
    near(flight:bounces()[2].normal, { -1, 0 })
  end)

  it("leaves a sphere where the weight no longer holds it to the curve", function()
    for inertia, cosine in pairs { [0] = 2 / 3, [0.4] = 2 / 3.4 } do
      local bounce = { surface = surface.sphere({ 0, 0 }, 4), radius = 1, inertia = inertia }
      bounce.friction = inertia > 0 and 1e6 or 0
      local flight = ball:flight({ 0, 5 }, { 0.01, 0 }, sliding(bounce))
      local speed = math.sqrt(10 * 5 * cosine)
      near(velocity_at(flight, 20).x, speed * cosine, 2e-3)
    end
  end)

  it("runs down a groove, held by both sides", function()
    local groove =
      { surface.plane({ 0, 0, 0 }, { 1, 1, 0 }), surface.plane({ 0, 0, 0 }, { -1, 1, 0 }) }
    local tilted = ball_3d:with { gravity = { 0, -10, 3 } }
    local flight = tilted:flight(
      { 0, 0, 0 },
      { 0, 0, 0 },
      sliding { surface = groove, friction = 0.1 }
    )
    near(flight:at(2), { 0, 0, (3 - 0.1 * 10 * math.sqrt(2)) * 2 })
    local rolling = sliding { surface = groove, friction = 1, inertia = 0.4 }
    near(tilted:flight({ 0, 0, 0 }, { 0, 0, 0 }, rolling):at(2), { 0, 0, 3 / (1 + 0.4 * 2) * 2 })
  end)

  it("curls downhill when it is sent across a slope", function()
    -- Where friction just balances the slope, it ends up going straight down at half its speed.
    local tilted = ball_3d:with { gravity = { 0, -10, 4 } }
    local floor = surface.plane({ 0, 0, 0 }, { 0, 1, 0 })
    local flight = tilted:flight(
      { 0, 0, 0 },
      { 6, 0, 0 },
      sliding { surface = floor, friction = 0.4 }
    )
    near(velocity_at(flight, 30), { 0, 0, 3 }, 1e-4)
  end)

  it("is slowed by damping and drag", function()
    near(
      ball:with({ damping = 0.5 }):flight({ 0, 0 }, { 10, 0 }, sliding {}):at(600),
      { 20, 0 },
      1e-5
    )
    local flight = ball:with({ quadratic_drag = 0.1 }):flight({ 0, 0 }, { 10, 0 }, sliding {})
    near(flight:at(5), { math.log(6) / 0.1, 0 }, 1e-5)
  end)

  it("is set going by a force, once that beats friction", function()
    local pushed = ball:with {
      force = function(_, _, t)
        return { 2 * t, 0 }
      end,
    }
    near(pushed:flight({ 0, 0 }, { 0, 0 }, sliding { friction = 0.2 }):at(4), { 9, 0 }, 1e-4)
  end)

  it("takes an engine's steps", function()
    local step, x, speed = 1 / 60, 0, 10
    local engine = ball:with { engine = "love", step = step, damping = 0.3 }
    local flight = engine:flight({ 0, 0 }, { speed, 0 }, sliding { friction = 0.4 })
    for count = 1, 180 do
      speed = math.max((speed - 0.4 * 10 * step) / (1 + 0.3 * step), 0)
      x = x + speed * step
      near(flight:at(count * step), { x, 0 })
      near(velocity_at(flight, count * step), { speed, 0 })
    end
  end)

  it("works on a surface that is known only by casts", function()
    for _, keys in pairs(fixtures.PHYSICS) do
      local function rest(floor)
        local bounce = sliding { surface = floor, friction = 0.3, restitution = 0.4, radius = 0.5 }
        return (ball:with(keys):flight({ 0, 3 }, { 10, 0 }, bounce):at(9))
      end
      near(rest(fixtures.cast_floor), rest(0), 2e-3)
    end
  end)

  it("comes to rest in a wedge between a casting function and a plane", function()
    local function steep(from, to)
      local before, after = from.x * 3 + from.y, to.x * 3 + to.y
      if before >= 0 and after < 0 then
        return before / (before - after), { 3, 1 }
      end
    end
    local wedge = { steep, surface.plane({ 0, 0 }, { -3, 1 }) }
    for _, restitution in ipairs { 0, 0.25, 0.5 } do
      for x = -1, 1, 0.25 do
        local bounce = sliding { surface = wedge, restitution = restitution, max_bounces = 1000 }
        near(ball:flight({ x, 5 }, { 0.3, 0 }, bounce):at(9), { 0, 0 }, 1e-2)
      end
    end
  end)

  it("stops rattling in a groove with a side that is known only by casts", function()
    local function slant(from, to)
      local before, after = from.x + from.y - 100, to.x + to.y - 100
      if before >= 0 and after < 0 then
        return before / (before - after), { 1, 1, 0 }
      end
    end
    local groove = { slant, surface.plane({ 101, 0, 0 }, { -1, 0, 0 }) }
    local bounce = sliding { surface = groove, restitution = 0.25, max_bounces = 1000 }
    local flight = ball_3d:flight({ 100.5, 1, 0 }, { 0, 0, 1 }, bounce)
    near(flight:at(9), { 101, -1, 9 }, 1e-3)
    assert.is_true(#flight:bounces() < 100)
  end)

  it("stays out of a ridge that it rolls over within an engine's step", function()
    local engine = ball:with { engine = "box2d3", step = 1 / 30 }
    local ridge = surface.heightmap { heights = { -1, 0, -1 }, spacing = 4, origin = { -4, 0 } }
    local uphill, normal = ls.vec2(4, 1):normalized(), ls.vec2(-1, 4):normalized()
    for speed = 1.6, 2, 0.02 do
      local bounce = sliding { surface = ridge, radius = 0.5 }
      local flight = engine:flight(ls.vec2(-0.5, -0.125) + normal * 0.5, uphill * speed, bounce)
      for time = 0, 1.5, 0.002 do
        local point = flight:at(time)
        point.x = -math.abs(point.x)
        local height = point:dot(uphill) < 0 and point:dot(normal) or point:length()
        assert(height > 0.5 - 1e-7, "it is inside")
      end
    end
  end)

  it("has no rebound from its last allowed contact on", function()
    local flight = ball:flight({ 0, 5 }, { 1, 0 }, sliding { restitution = 1, max_bounces = 2 })
    near(flight:at(10), { 10, 0 })
    assert.equal(2, #flight:bounces())
  end)

  it("is followed by hit, catch, closest_approach and aim", function()
    local flight = ball:flight({ 0, 0 }, { 10, 0 }, sliding { friction = 0.5 })
    near(select(2, flight:hit(surface.box({ 7.5, -1 }, { 8, 1 }))), 1)
    near(select(2, flight:catch { position = { 12.5, 0 }, speed = 5 }), 1, 1e-6)
    near(flight:closest_approach { 14, 3 }, 5)
    near(ls.projectile({ speed = 4 }):aim({ 7.5, 4 }, flight).time, 1)
  end)

  it("answers the same in any order", function()
    local hills = surface.heightmap { heights = { 9, 3, 1, 2, 0, 1, 4, 9 }, spacing = 3 }
    local function new_flight()
      local bounce = sliding { surface = hills, radius = 0.3, friction = 0.05, inertia = 0.5 }
      return ball:flight({ 1, 9 }, { 0, 0 }, bounce)
    end
    local flight = new_flight()
    for _, time in ipairs { 20, 3, 19.5, 0.5, 11, 10.9 } do
      assert.equal(new_flight():at(time), (flight:at(time)))
    end
  end)

  it("names a bad key", function()
    for key, value in pairs { slide = 1, inertia = -1, angular_damping = 0.5 } do
      expect.raises(key, function()
        ball:flight({ 0, 0 }, { 0, 0 }, { surface = 0, [key] = value })
      end)
    end
  end)
end)

describe("inertia", function()
  it("sets a sliding ball rolling, at 1 / (1 + inertia) of its speed", function()
    for inertia, speed in pairs { [0.5] = 14, [0.4] = 15 } do
      local flight = ball:flight(
        { 0, 1 },
        { 21, 0 },
        sliding { radius = 1, friction = 0.5, inertia = inertia }
      )
      near(velocity_at(flight, 9), { speed, 0 })
    end
  end)

  it("rolls down a slope, and skids down one that is too steep", function()
    local hill, down, along, into = slope(30)
    local function after_2s(friction)
      local bounce = sliding { surface = hill, friction = friction, inertia = 0.4 }
      return (ball:flight({ 0, 0 }, { 0, 0 }, bounce):at(2))
    end
    near(after_2s(0.2), down * along / 1.4 * 2)
    near(after_2s(0.1), down * (along - 0.1 * into) * 2)
  end)

  it("keeps the spin from one bounce for the next, without slide too", function()
    local bounce =
      { surface = surface.plane({ 0, 0, 0 }, { 0, 1, 0 }), friction = 9, inertia = 0.4 }
    local flight = ball_3d:flight({ 0, 5, 0 }, { 7, 0, 14 }, bounce)
    near(Vector.of(flight:bounces()[2].velocity), { 5, -10, 10 })
    near(Vector.of(flight:bounces()[3].velocity), { 5, -10, 10 })
  end)

  it("climbs a wall that it rolls into", function()
    local level = { 0, surface.plane({ 50, 0 }, { -1, 0 }) }
    local bounce = sliding { surface = level, friction = 1, inertia = 0.5, restitution = 0.5 }
    local wall = ball:flight({ 0, 0 }, { 9, 0 }, bounce):bounces()[2]
    near(velocity_at(ball:flight({ 0, 0 }, { 9, 0 }, bounce), wall.time), { -3, 2 })
  end)

  it("is slowed by angular_damping", function()
    local bounce = sliding { friction = 5, inertia = 0.5, angular_damping = 0.6 }
    local flight = ball:flight({ 0, 0 }, { 9, 0 }, bounce)
    near(velocity_at(flight, 6).x / velocity_at(flight, 1).x, math.exp(-0.6 / 3 * 5), 1e-6)
  end)
end)

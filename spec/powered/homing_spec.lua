local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"

local LAWS = { "intercept", "pursuit", "navigation" }
local SPEED, TURN_RATE, DT, FUSE = 100, 2, 1 / 60, 3
local RADIUS = SPEED / TURN_RATE
local TOUCH = RADIUS / 500
local EAST = { x = 0, y = 0, vx = SPEED, vy = 0 }

local function least_length(from, to)
  local along = to - from
  local share = -from:dot(along) / math.max(along:dot(along), 1e-300)
  return (from + along * math.min(math.max(share, 0), 1)):length()
end

-- Flies a missile east from the origin, checking each turn. `target_at(t)` gives the target as the
-- library sees it and its position. Returns when it comes within the fuse, or infinity.
local function chase(keys, dimensions, target_at, fuse)
  local homing, position, velocity = ls.homing(keys), Vector.zero, Vector.new(SPEED, 0, 0)
  local last_offset = select(2, target_at(0))
  for frame = 0, 15 / DT do
    local target, place = target_at(frame * DT)
    local offset = place - position
    if least_length(last_offset, offset) <= (fuse or FUSE) then
      return frame * DT
    end
    local missile = { position = position:plain(dimensions), velocity = velocity:plain(dimensions) }
    local turned = Vector.of(homing:steer(missile, target, DT))
    expect.near(turned:length(), SPEED)
    assert(turned:distance(velocity) <= SPEED * TURN_RATE * DT, "it turns too fast")
    velocity, position, last_offset = turned, position + turned * DT, offset
  end
  return math.huge
end

local function steady(dimensions, start, velocity)
  return function(t)
    local place = start + velocity * t
    return { position = place:plain(dimensions), velocity = velocity:plain(dimensions) }, place
  end
end

describe("homing", function()
  it("intercepts from any start, no later than another law hits", function()
    Random.trials(12, function(random)
      local dimensions = random:integer(2, 3)
      local start = random:direction(dimensions) * RADIUS * random:magnitude(0.3, 6)
      local target_at = steady(dimensions, start, random:vector(dimensions, SPEED / 2))
      local time = chase({ turn_rate = TURN_RATE }, dimensions, target_at)
      assert(time < math.huge, "it never hits")
      -- A near miss may set off the fuse long before any hit can be had, so a rival must touch.
      local other = { turn_rate = TURN_RATE, law = LAWS[random:integer(2, 3)] }
      local rival = chase(other, dimensions, target_at, TOUCH)
      assert(time <= rival + 0.05, ("%g s, but another law takes %g"):format(time, rival))
    end)
  end)

  it("takes a turn and a straight run to a point", function()
    local point = steady(2, Vector.new(RADIUS, RADIUS + 200, 0), Vector.zero)
    local shortest = (math.pi / 2 * RADIUS + 200 - FUSE) / SPEED
    expect.near(chase({ turn_rate = TURN_RATE }, 2, point), shortest, 2 * DT)
  end)

  it("opens the distance to a point that pursuit orbits", function()
    local centre = steady(2, Vector.new(0, RADIUS, 0), Vector.zero)
    assert.equal(math.huge, chase({ turn_rate = TURN_RATE, law = "pursuit" }, 2, centre))
    assert.is_true(chase({ turn_rate = TURN_RATE }, 2, centre) < 2 * math.pi / TURN_RATE)
  end)

  it("leads a target that turns, given as a motion or as a function", function()
    local function place(t)
      return Vector.new(200 + 60 * math.cos(t), 60 * math.sin(t), 0)
    end
    local by_motion = chase({ turn_rate = TURN_RATE }, 2, function(t)
      local velocity = { -60 * math.sin(t), 60 * math.cos(t) }
      return ls.motion.turning { position = place(t):plain(2), velocity = velocity, rate = 1 },
        place(t)
    end)
    local by_function = chase({ turn_rate = TURN_RATE }, 2, function(now)
      return function(t)
        return place(now + t):plain(2)
      end, place(now)
    end)
    expect.near(by_motion * SPEED, place(by_motion):length(), 2 * FUSE)
    expect.near(by_function, by_motion, 2 * DT)
  end)

  it("navigates at `gain` times the rate of the line of sight", function()
    local crossing = { x = 1000, y = 0, vx = 0, vy = 50 }
    local homing = ls.homing { turn_rate = 1, law = "navigation", gain = 4 }
    expect.near(homing:steer(EAST, crossing, 0.1):angle(), 4 * 50 / 1000 * 0.1)
  end)

  for _, law in ipairs(LAWS) do
    it("by " .. law .. " flies on past what is outside its cone, or where it is", function()
      local homing = ls.homing { turn_rate = TURN_RATE, law = law, cone = 1 }
      expect.near(homing:steer(EAST, ls.vec2(500, 0):rotated(1.01), DT), { SPEED, 0 })
      expect.near(homing:steer(EAST, { 0, 0 }, DT), { SPEED, 0 })
      assert.is_true(homing:steer(EAST, ls.vec2(500, 0):rotated(0.99), DT).y > 0)
    end)
  end

  it("turns round for a target that is dead astern, within the plane", function()
    for _, law in ipairs { "intercept", "pursuit" } do
      local astern = steady(2, Vector.new(-300, 0, 0), Vector.zero)
      assert.is_true(chase({ turn_rate = TURN_RATE, law = law }, 2, astern) < 6)
    end
  end)

  it("refills a vector or a game's table", function()
    local homing = ls.homing { turn_rate = math.huge, law = "pursuit" }
    for _, into in ipairs { ls.vec2(), {} } do
      assert.is_true(rawequal(into, homing:steer(EAST, { 0, 9 }, DT, into)))
      expect.near(into, { 0, SPEED })
    end
  end)

  it("reads its keys back, and names misuse", function()
    local homing = ls.homing { turn_rate = 2 }
    assert.same(
      { 2, "intercept", 3, math.pi },
      { homing.turn_rate, homing.law, homing.gain, homing.cone }
    )
    for word, keys in pairs {
      turn_rate = {},
      pursuit = { turn_rate = 1, law = "chase" },
      cone = { turn_rate = 1, cone = 30 },
      gain = { turn_rate = 1, gain = 0 },
    } do
      expect.raises(word, function()
        ls.homing(keys)
      end)
    end
    expect.raises({ "missile", "no speed" }, function()
      homing:steer({ x = 0, y = 0 }, { 5, 5 }, DT)
    end)
    expect.raises("dt", function()
      homing:steer(EAST, { 5, 5 }, -1)
    end)
  end)
end)

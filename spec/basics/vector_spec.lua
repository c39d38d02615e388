local ls = require "leadshot"
local Random = require "spec.support.random"
local expect = require "spec.support.expect"

local vec2, vec3, pi = ls.vec2, ls.vec3, math.pi

describe("making a vector", function()
  if jit then
    it("does not take a null pointer for a missing argument", function()
      local null = require("ffi").cast("void *", 0)
      assert.error_matches(function()
        vec2.from_angle(1, null)
      end, "length must be a number")
      assert.error_matches(function()
        vec2({ 1, 2 }, null)
      end, "x must be a number")
    end)
  end

  it("takes numbers, nothing, or anything like a vector", function()
    assert.same({ 1, 2 }, { vec2(1, 2):unpack() })
    assert.same({ 0, 0, 0 }, { vec3():unpack() })
    assert.equal(vec3(1, 2, 3), vec3 { 1, 2, 3 })
    assert.equal(vec2(1, 2), vec2 { x = 1, y = 2, w = 32, hp = 5 })
    assert.equal(vec2(1, 2), vec2(setmetatable({}, { __index = { x = 1, y = 2 } })))
  end)

  it("copies", function()
    local original = vec2(1, 2)
    local converted, cloned = vec2(original), original:clone()
    original.x = 9
    assert.same({ 1, 1 }, { converted.x, cloned.x })
  end)

  it("is told from other values", function()
    assert.is_true(vec2.is(vec2()) and vec3.is(vec3()))
    for _, other in ipairs { vec3(), ls.quat(), { x = 1, y = 2 }, 5, "xy", io.stdout } do
      assert.is_false(vec2.is(other))
    end
    assert.is_false(vec2.is(nil))
    assert.same({ "vec2", "vec3" }, { ls.type(vec2()), ls.type(vec3()) })
  end)
end)

describe("a vector's fields", function()
  it("can be written, one by one or with set", function()
    local v = vec3()
    v.x, v.y, v.z = 1, 2, 3
    assert.equal(vec3(1, 2, 3), v)
    assert.is_true(rawequal(v, v:set(4, 5, 6)))
    assert.equal(vec3(4, 5, 6), v)
    assert.equal(vec3(7, 8, 9), v:set { 7, 8, 9 })
  end)

  it("are nil where it has none", function()
    assert.is_nil(vec2().z or vec3().w or vec3()[1] or vec3().xx or vec3().angle)
  end)
end)

describe("vector arithmetic", function()
  it("gives new values, and takes a game's vectors on either side", function()
    local a, b = vec2(1, 2), vec2(10, 20)
    assert.equal(vec2(11, 22), a + b)
    assert.equal(vec2(9, 18), { 10, 20 } - a)
    assert.equal(vec2(2, 3), a + { x = 1, y = 1 })
    assert.equal(vec2(3, 6), a * 3)
    assert.equal(vec2(3, 6), 3 * a)
    assert.equal(vec2(1, 2), b / 10)
    assert.equal(vec3(-1, 2, -3), -vec3(1, -2, 3))
    assert.same({ 1, 2, 10, 20 }, { a.x, a.y, b.x, b.y })
  end)

  it("compares by value, within one type", function()
    assert.is_true(vec3(1, 2, 3) == vec3(1, 2, 3))
    assert.is_false(vec3(1, 2, 3) == vec3(1, 2, 4))
    assert.is_false(vec2(1, 2) == vec3(1, 2, 0))
    assert.is_false(vec2(1, 2) == { x = 1, y = 2 })
    assert.is_false(vec2() == io.stdout)
  end)

  it("prints the same on every Lua", function()
    assert.equal("vec2(1, -2.5)", tostring(vec2(1, -2.5)))
    assert.equal("vec3(0, 0, 0)", tostring(-vec3()))
    local broken = vec2()
    broken.x, broken.y = 0 / 0, -math.huge
    assert.equal("vec2(nan, -inf)", tostring(broken))
  end)
end)

describe("vector methods", function()
  it("agree with plain arithmetic", function()
    Random.trials(200, function(random)
      local dimension = random:pick { 2, 3 }
      local a, b = random:vector(dimension, 10), random:vector(dimension, 10)
      local v = (dimension == 2 and vec2 or vec3)(a:plain(dimension))
      local other, share, unit = b:plain(dimension), random:between(-1, 2), b:unit()
      expect.near(v:length(), a:length())
      expect.near(v:length_squared(), a:dot(a))
      expect.near(v:distance(other), a:distance(b))
      expect.near(v:dot(other), a:dot(b))
      expect.near(v:cross(other), dimension == 2 and a:cross(b).z or a:cross(b))
      expect.near(v:normalized(), a:unit())
      expect.near(v:lerp(other, share), a * (1 - share) + b * share)
      expect.near(v:project(other), unit * a:dot(unit))
      expect.near(v:reflect(other), a - unit * (2 * a:dot(unit)))
      expect.near(math.cos(v:angle_to(other)), a:unit():dot(unit))
      expect.near(v:move_towards(other, 3), a + (b - a):unit() * math.min(3, a:distance(b)))
    end)
  end)

  it("leave zero as zero", function()
    assert.equal(vec3(), vec3():normalized())
    assert.equal(vec2(), vec2(1, 2):project { 0, 0 })
    assert.equal(vec2(1, 2), vec2(1, 2):reflect { 0, 0 })
    assert.equal(vec2(1, 2), vec2(1, 2):move_towards({ 1, 2 }, 0))
    assert.equal(0, (-vec2()):angle())
    assert.equal(0, vec2(-1, -1):angle_to { 0, 0 })
  end)

  it("work where a square would overflow or vanish", function()
    for _, scale in ipairs { 2 ^ -1060, 1e-200, 1e200 } do
      local v = vec2(3 * scale, 4 * scale)
      expect.near(v:length() / scale, 5)
      expect.near(v:normalized(), { 0.6, 0.8 })
      expect.near(v:angle_to { -4 * scale, 3 * scale }, pi / 2)
    end
  end)

  it("end exactly where they are sent", function()
    local from, to = vec2(0.1, 1e9), vec2(0.3, 1e-9)
    assert.equal(from, from:lerp(to, 0))
    assert.equal(to, from:lerp(to, 1))
    assert.equal(to, from:move_towards(to, math.huge))
    assert.equal(vec2(0, -1), vec2(0, -49):normalized())
  end)

  it("measure tiny angles, and those near a half turn", function()
    expect.near(vec3(1, 0, 0):angle_to { 1, 1e-12, 0 }, 1e-12, 1e-26)
    expect.near(pi - vec3(1, 0, 0):angle_to { -1, 1e-9, 0 }, 1e-9, 1e-15)
  end)
end)

describe("angles in 2D", function()
  it("run from +x toward +y, in (-pi, pi]", function()
    expect.near(vec2(0, 5):angle(), pi / 2)
    expect.near(vec2(0, 1):angle_to { 1, 0 }, -pi / 2)
    assert.equal(pi, (-vec2(1, 0)):angle())
    assert.equal(pi, vec2(-1, 0):angle_to { 1, 0 })
  end)

  it("turn vectors and make them", function()
    expect.near(vec2(2, 0):rotated(pi / 6), { 3 ^ 0.5, 1 })
    assert.equal(vec2(-2, 1), vec2(1, 2):perpendicular())
    expect.near(vec2.from_angle(pi / 2), { 0, 1 })
    expect.near(vec2.from_angle(pi / 6, 2), { 3 ^ 0.5, 1 })
  end)
end)

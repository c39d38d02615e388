-- The shapes that a game's own data may take.
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local ls = require "leadshot"

local has_ffi, ffi = pcall(require, "ffi")
local shell = ls.projectile { speed = 50, gravity = { 0, -10 } }
local FROM = { 0, 0 }

local function instance(fields)
  return setmetatable({}, { __index = fields })
end

local function live(fields)
  return setmetatable({}, {
    __index = function(_, key)
      return fields[key]
    end,
  })
end

describe("a body", function()
  local moving = shell:aim(FROM, { position = ls.vec2(40, 5), velocity = ls.vec2(3, -1) })

  it("is read alike in every shape", function()
    local flat = { x = 40, y = 5, vx = 3, vy = -1, w = 16, name = "bat" }
    for _, body in ipairs {
      flat,
      instance(flat),
      live(flat),
      { position = { 40, 5 }, velocity = { x = 3, y = -1 }, x = 999, vx = 999 },
      { position = instance { x = 40, y = 5 }, vx = 3, vy = -1, acceleration = false },
      { 40, 5, velocity = { 3, -1 }, motion = false },
      { x = 999, y = 999, motion = flat },
    } do
      assert.same(moving, shell:aim(FROM, body))
    end
  end)

  it("may be a userdata, such as a turret", function()
    local turret = ls.turret { muzzle = { 1, 0 } }:place({ 40, 5 }, 0, { 3, -1 })
    assert.same(moving, shell:aim(FROM, turret))
  end)

  it("is left as it was, and not shared with the shot", function()
    local from, target, options = ls.vec2(1, 2), { x = 40, y = 5 }, { arc = "high" }
    shell:aim(from, target, options).origin:set(7, 7)
    assert.same({ ls.vec2(1, 2), { x = 40, y = 5 }, { arc = "high" } }, { from, target, options })
  end)

  if has_ffi then
    it("may be cdata, which raises for the fields that it lacks", function()
      local body = ffi.new("struct { float x, y, vx, vy; }", 40, 5, 3, -1)
      local nested = ffi.new("struct { struct { double x, y; } position, velocity; }")
      nested.position.x, nested.position.y, nested.velocity.x, nested.velocity.y = 40, 5, 3, -1
      for _ = 1, 100 do
        assert.same(moving, shell:aim(FROM, body))
        assert.same(moving, shell:aim(FROM, nested))
        assert.equal(ls.vec2(41, 6), ls.vec2(1, 1) + nested.position)
      end
      assert.equal(ls.vec3(1, 2, 3), ls.vec3(ffi.new("struct { int x, y, z; }", 1, 2, 3)))
      assert.equal(ls.quat(), ls.quat(ffi.new("struct { double x, y, z, w; }", 0, 0, 0, 1)))
    end)

    it("is not just any cdata", function()
      for _, value in ipairs { ffi.new("double[2]"), ffi.new("int64_t"), ffi.new("void *") } do
        expect.raises("position must be a vector, got a cdata", function()
          ls.lead(FROM, value, FROM, 1)
        end)
      end
    end)
  end
end)

describe("options", function()
  it("may be inherited, and false leaves one out", function()
    local high = shell:aim(FROM, { 40, 0 }, { arc = "high" })
    assert.same(high, shell:aim(FROM, { 40, 0 }, instance { arc = "high" }))
    local unset = { arc = "high", time = false, avoid = false, into = false, slew = false }
    assert.same(high, shell:aim(FROM, { 40, 0 }, unset))
  end)
end)

describe("into", function()
  it("is refilled, with its own vectors", function()
    local shot = shell:aim(FROM, { 10, 0 })
    local point = shot.point
    assert.is_true(rawequal(shot, shell:aim(FROM, { 40, 0 }, { into = shot })))
    assert.is_true(rawequal(point, shot.point))
    assert.same(shell:aim(FROM, { 40, 0 }), shot)
  end)

  it("keeps nothing of an earlier kind of shot", function()
    local into, bullet = {}, ls.projectile { speed = 9, lifetime = 5 }
    local solid, flat = ls.turret { muzzle = { 0, 0, 1 } }, ls.turret { muzzle = { 1, 0 } }
    solid:aim(bullet, { 900, 9, 9 }, { into = into, best_effort = true })
    assert.is_true(into.miss > 0 and into.pitch > 0)
    assert.same(flat:aim(bullet, { 5, 5 }), flat:aim(bullet, { 5, 5 }, { into = into }))
    assert.same(bullet:aim(FROM, { 5, 5 }), bullet:aim(FROM, { 5, 5 }, { into = into }))
    assert.is_nil(into.yaw or into.pitch or into.miss or into.point.z)
  end)

  it("is left alone by a refusal", function()
    local shot = shell:aim(FROM, { 10, 0 })
    expect.refuses("out_of_range", shell:aim(FROM, { 1e4, 0 }, { into = shot }))
    assert.same(shell:aim(FROM, { 10, 0 }), shot)
  end)

  it("makes no garbage #native", function()
    local turret, wall = ls.turret { muzzle = { 1, 0 } }, ls.surface.box({ 9, 0 }, { 10, 3 })
    local path = ls.motion.path { points = { { 40, 0 }, { 40, 30 } }, speed = 2 }
    local ball = shell:flight({ 40, 30 }, { -1, 5 })
    local targets =
      { ls.vec2(40, 0), { 1e4, 0 }, instance { x = 40, y = 0 }, { motion = path }, ball }
    for _, options in ipairs { {}, { arc = "high" }, { apex = 9 }, { avoid = { wall, -50 } } } do
      options.into = {}
      for _, target in ipairs(targets) do
        garbage.expect_none(function()
          shell:aim(FROM, target, options)
          turret:aim(shell, target, options)
        end)
      end
    end
  end)
end)

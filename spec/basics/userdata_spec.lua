-- Vectors and bodies that a host gives to Lua as userdata.
local expect = require "spec.support.expect"
local ls = require "leadshot"

local shell = ls.projectile { speed = 50, gravity = { 0, -10, 0 } }
local FROM, AT = { x = 1, y = 2, z = 3 }, { x = 40, y = 5, z = -7 }
local MOVING = { x = 40, y = 5, z = -7, vx = 3, vy = -1, vz = 2 }

-- A closed file is a last resort: LuaJIT's traces take every file to have the same metatable.
local function new_full_userdata()
  local newproxy = rawget(_G, "newproxy")
  if newproxy then
    return newproxy(false)
  end
  local file = assert(io.open("Makefile"))
  file:close()
  return file
end

local function new_light_userdata()
  local upvalue
  local function closure()
    return upvalue
  end
  upvalue = closure
  return debug.upvalueid(closure, 1), closure
end

--- A class whose objects raise for a key that they lack. Gives a constructor, and the metatable,
--- whose `raised` counts the errors.
local function strict_class(new_userdata, has_arithmetic)
  local fields_of, class = {}, { raised = 0, __add = has_arithmetic and error or nil }
  function class.__index(object, key)
    local value = fields_of[object][1][key]
    if value == nil then
      class.raised = class.raised + 1
      error("no field " .. tostring(key))
    end
    return value
  end
  local function new(fields)
    local object, anchor = new_userdata()
    fields_of[object] = { fields, anchor }
    debug.setmetatable(object, class)
    return object
  end
  return new, class
end

describe("a userdata that raises for unknown keys", function()
  it("stops being asked for a body's keys once its class is seen to be a vector", function()
    local vector, class = strict_class(new_full_userdata, true)
    assert.same(shell:aim(FROM, AT), shell:aim(vector(FROM), vector(AT)))
    class.raised = 0
    local body = { position = vector(AT), velocity = vector { x = 3, y = -1, z = 2 } }
    assert.same(shell:aim(FROM, AT), shell:aim(vector(FROM), vector(AT)))
    assert.same(shell:aim(FROM, MOVING), shell:aim(vector(FROM), body))
    assert.equal(0, class.raised)
  end)

  it("may have a velocity that others of its class lack", function()
    local entity = strict_class(new_full_userdata, false)
    assert.same(shell:aim(FROM, MOVING), shell:aim(entity(FROM), entity(MOVING)))
    assert.same(shell:aim(FROM, AT), shell:aim(entity(FROM), entity(AT)))
  end)

  it("may have both arithmetic and a velocity", function()
    local particle = strict_class(new_full_userdata, true)
    assert.is_false((pcall(shell.aim, shell, FROM, particle {})))
    for _ = 1, 2 do
      assert.same(shell:aim(FROM, MOVING), shell:aim(FROM, particle(MOVING)))
    end
  end)

  it("can still be collected with its class", function()
    local classes = setmetatable({}, { __mode = "k" })
    local function use_once()
      local vector, class = strict_class(new_full_userdata, true)
      classes[class] = true
      assert(shell:aim(FROM, vector(AT)))
    end
    coroutine.wrap(use_once)()
    -- A trace through the plain-Lua core may hold the class as a constant.
    if ls.backend == "lua" and package.loaded.jit then
      package.loaded.jit.flush()
    end
    for _ = 1, 3 do
      collectgarbage()
    end
    assert.is_nil(next(classes))
  end)
end)

-- Plain Lua 5.1 has no way to make one.
if debug.upvalueid then
  describe("a light userdata", function()
    after_each(function()
      debug.setmetatable(new_light_userdata(), nil)
    end)

    it("is a vector or a rotation through the metatable that they all share", function()
      local new = strict_class(new_light_userdata, true)
      assert.same(shell:aim(FROM, AT), shell:aim(new(FROM), new(AT)))
      assert.equal(ls.vec3(41, 6, -6), ls.vec3(1, 1, 1) + new(AT))
      assert.equal(ls.vec2(4, 5), ls.vec2(new { x = 4, y = 5 }))
      assert.equal(ls.quat(), ls.quat(new { x = 0, y = 0, z = 0, w = 1 }))
      assert.equal(1, shell:soonest({ new(FROM) }, { new(AT) })[1])
    end)

    it("is refused without one", function()
      expect.raises({ "target must be", "userdata" }, function()
        shell:aim(FROM, (new_light_userdata()))
      end)
    end)
  end)
end

-- A game's code that runs inside a call, and misbehaves.
local ls = require "leadshot"
local expect = require "spec.support.expect"

local FROM = { 0, 0 }
local bullet = ls.projectile { speed = 10, lifetime = 5 }

--- Each runs `action` from inside an aim at (20, 0), with a shot of speed 10.
local hosts = {}

hosts["a target function"] = function(action)
  local shot = bullet:aim(FROM, function()
    action()
    return { 20, 0 }
  end)
  return shot
end

hosts["a force"] = function(action)
  local function force()
    action()
    return { 0, 0 }
  end
  local shot = bullet:with { force = force }:aim(FROM, { 20, 0 })
  return shot
end

hosts["a casting function"] = function(action)
  local function cast()
    action()
  end
  local shot = bullet:aim(FROM, { 20, 0 }, { avoid = cast })
  return shot
end

hosts["a target's __index"] = function(action)
  local function index(_, key)
    action()
    return key == "position" and { 20, 0 } or nil
  end
  local shot = bullet:aim(FROM, setmetatable({}, { __index = index }))
  return shot
end

local function aim_elsewhere()
  expect.near(bullet:aim({ 7, 7 }, { 7, 17 }).time, 1)
end

for name, host in pairs(hosts) do
  describe(name, function()
    after_each(function()
      expect.near(host(aim_elsewhere).time, 2, 1e-6)
    end)

    it("may raise any value, any number of times", function()
      local fault = {}
      for _ = 1, 50 do
        local ok, raised = pcall(host, function()
          error(fault)
        end)
        assert.is_true(not ok and rawequal(fault, raised))
      end
    end)

    it("may call the library, from any coroutine, and collect garbage", function()
      local calls = 0
      local shot = host(function()
        calls = calls + 1
        if calls <= 3 then
          coroutine.wrap(host)(aim_elsewhere)
          assert.is_false(pcall(host, error))
          collectgarbage()
        end
      end)
      expect.near(shot.velocity, { 10, 0 }, 1e-6)
    end)

    it("may ask a pool about its shots, and update it", function()
      local pool, list = ls.pool { projectile = bullet:with { lifetime = 1 } }, {}
      for _, action in ipairs {
        function()
          pool:positions(list)
        end,
        function()
          pool:update(2)
        end,
      } do
        pool:add { origin = { 70, 70 }, velocity = { 3, 4 } }
        local shot = host(action)
        expect.near(shot.origin, FROM)
        expect.near(shot.velocity, { 10, 0 }, 1e-6)
      end
    end)

    it("raises if it recurses without end", function()
      local function recurse()
        host(recurse)
      end
      local ok, message = pcall(recurse)
      assert.is_false(ok)
      assert.is_truthy(message:find("nested more than 16 deep") or message:find("stack overflow"))
    end)

    if name ~= "a target's __index" then
      it("cannot keep a recursion going by catching its error", function()
        local function recurse()
          pcall(host, recurse)
        end
        assert.matches("nested more than 16 deep", select(2, pcall(host, recurse)))
      end)

      it("may not yield", function()
        local ok, message = coroutine.resume(coroutine.create(host), coroutine.yield)
        assert.is_false(ok)
        assert.matches("yield", message)
      end)
    end
  end)
end

describe("a callback's result", function()
  local rubbish = {
    ["must be a vector, got nil"] = {},
    ['must be a vector, got "here"'] = { "here" },
    ["must be a vector, got 3"] = { 3, 4 },
    ["[2] must be a finite number, got nan"] = { { 1, 0 / 0 } },
    [".x must be no larger in size than 1e50, got 1e+60"] = { ls.vec2(1e60, 0) },
    ["has a z, but from is 2D"] = { { 1, 2, 3 } },
  }

  it("is checked like an argument", function()
    for words, results in pairs(rubbish) do
      local function callback()
        return results[1], results[2]
      end
      expect.raises({ "projectile:aim", "the target function's result", words }, function()
        bullet:aim(FROM, callback)
      end)
      expect.raises({ "projectile:aim", "force's result", words }, function()
        bullet:with { force = callback }:aim(FROM, { 20, 0 })
      end)
    end
  end)
end)

describe("a force", function()
  it("may keep the vectors that it is given, and change them", function()
    local kept = {}
    local function force(position, velocity)
      kept[#kept + 1] = { position, position:clone() }
      return velocity:set(0, 0)
    end
    local shot = bullet:with { force = force }:aim(FROM, { 20, 0 })
    expect.near(shot.time, 2, 1e-6)
    assert.is_true(#kept > 1)
    for _, pair in ipairs(kept) do
      assert.equal(pair[2], pair[1])
    end
  end)

  it("is lent the same two vectors under `into`, and a nested call is lent others", function()
    local seen, count, none = {}, 0, ls.vec2()
    local function note(from, to)
      count = count + (seen[from] and 0 or 1) + (seen[to] and 0 or 1)
      seen[from], seen[to] = true, true
    end
    local inner = { into = {}, avoid = note }
    local function force(position, velocity)
      note(position, velocity)
      local before = position:clone()
      assert(bullet:aim(FROM, { 5, 5 }, inner))
      assert.equal(before, position)
      return none
    end
    local shot = bullet:with { force = force }:aim(FROM, { 20, 0 }, { into = {} })
    expect.near(shot.time, 2, 1e-6)
    assert.equal(4, count)
  end)
end)

describe("a target function", function()
  it("may drop its own references and move the turret, without effect on the solve", function()
    local turret, target = ls.turret { muzzle = { 0, 0 } }, {}
    function target.motion()
      if target.motion then
        target.motion = nil
        turret:place { 500, 500 }
        collectgarbage()
      end
      return { 20, 0 }
    end
    expect.near(turret:aim(bullet, target).velocity, { 10, 0 })
  end)
end)

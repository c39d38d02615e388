local Scene = require "spec.support.scene"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"
local shell = require "spec.support.shell"

local says = expect.says

describe("the guard on mods", function()
  local gun, hooks, faults

  before_each(function()
    gun, hooks, faults = range.hooked()
  end)

  -- These specs are of the counted limits. On a slow machine the clock must not get there first.
  local function load(source, options)
    return ls.mods.load(source, "mod", hooks, Scene.with({ seconds = 60 }, options))
  end

  local function refusal(source, options)
    local ok, message = load(source, options)
    assert.is_nil(ok)
    return message
  end

  it("stops every kind of endless loop, whatever catches the error", function()
    for _, source in ipairs {
      "while true do end",
      "local n = 0 for i = 1, math.huge do n = n + math.sin(i) end",
      "local v = ls.vec2() repeat v = v + v until false",
      "local function f() return f() end f()",
      "while true do pcall(function() while true do end end) end",
      "while true do catch(function() while true do end end) end",
      "return pcall(function() while true do end end)",
      "table.sort({ 2, 1 }, function() while true do end end)",
      "string.gsub('a', '.', function() while true do end end)",
      "ls.projectile { speed = 1 }:aim({ 0, 0 }, function() while true do end end)",
    } do
      says(refusal(source, { budget = 1e5, globals = { catch = pcall } }), "mod:1: ", "budget")
    end
  end)

  it("stops endless recursion", function()
    says(refusal("local function f() return 1 + f() end f()"), "mod:1: ", "stack overflow")
    says(refusal("local function f() while true do pcall(f) end end f()"), "mod:1: ")
  end)

  it("leaves pcall working for ordinary errors", function()
    assert(
      load('assert(select(2, pcall(error, "x", 0)) == "x" and select(3, pcall(unpack, {1, 2})))')
    )
  end)

  it("allows a million instructions a call, or what the host sets", function()
    assert(load("for _ = 1, 900000 do end"))
    says(refusal("for _ = 1, 1100000 do end"), "1000000 instructions")
    assert(load("for _ = 1, 1100000 do end", { budget = 2e6 }))

    assert(load('on("shot", function() for _ = 1, 8000 do end end)', { budget = 1e4 }))
    for _ = 1, 5 do
      range.shoot(gun)
    end
    assert.same({}, faults)
    assert(load('on("shot", function() for _ = 1, 12000 do end end)', { budget = 1e4 }))
    range.shoot(gun)
    says(faults[1].message, "10000 instructions")
  end)

  it("stops a handler that has run hot, and calls it again afterwards", function()
    assert(load [[on("shot", function(shot)
      for _ = 1, shot.target.loops do end
      shot.checked = true
    end)]])
    for frame = 1, 200 do
      local shot = range.shoot(gun, { { x = 5, y = 0, loops = frame == 150 and math.huge or 100 } })
      assert.equal(frame ~= 150, shot.checked == true)
    end
    assert.equal(1, #faults)
  end)

  it("counts nested calls against the outer one, and leaves the inner gun working", function()
    local inner, inner_hooks, inner_faults = range.hooked()
    local options = { budget = 1e5, globals = { inner = inner, shoot = range.shoot } }
    assert(ls.mods.load('on("target", function() for _ = 1, 999 do end end)', "in", inner_hooks))
    assert(load('on("shot", function() while true do shoot(inner) end end)', options))
    assert.is_truthy(range.shoot(gun))
    says(faults[1].message, "mod:1: ", "budget")
    assert.is_truthy(range.shoot(inner))
    assert.same({}, inner_faults)
  end)

  it("stops an inner mod without stopping the outer one", function()
    local inner, inner_hooks, inner_faults = range.hooked()
    local options = { globals = { inner = inner, shoot = range.shoot } }
    assert(ls.mods.load('on("shot", function() repeat until false end)', "in", inner_hooks, {
      budget = 1e4,
    }))
    assert(load('on("shot", function(shot) shot.inner = shoot(inner) end)', options))
    assert.is_truthy(range.shoot(gun).inner)
    assert.same({ 0, 1 }, { #faults, #inner_faults })
  end)

  describe("reaches functions that the solver calls", function()
    for name, change in pairs {
      force = "it.projectile = it.projectile:with { force = spin }",
      target = "it.target = spin",
      motion = "it.target = { motion = spin }",
      surface = "it.options.avoid = { ls.surface.sphere({ 0, 90 }, 1), spin }",
      bank = "it.options.bank = { surface = { spin } }",
      ["flight's force #once"] = "it.target = ls.projectile{force=spin}:flight({9, 0}, {0, 1})",
    } do
      it("such as a " .. name, function()
        local source =
          'local function spin() while true do end end\non("request", function(it) %s end)'
        assert(load(source:format(change)))
        assert.equal(gun.projectile, range.shoot(gun).projectile)
        says(faults[1].message, "mod:1: ", "budget")
      end)
    end

    it("but not the game's own, however long a solve takes #once", function()
      gun.projectile = gun.projectile:with { lifetime = 1 }
      local spare = 6
      local function slow_force()
        local sum = 0
        for i = 1, spare > 0 and 5e5 or 0 do
          sum = sum + i
        end
        spare = spare - 1
        return { 0, -1 }, sum
      end
      local source =
        'on("request", function(it) it.projectile = it.projectile:with { force = f } end)'
      assert(load(source, { globals = { f = slow_force } }))
      assert.equal(slow_force, range.shoot(gun).projectile.force)
      assert.same({}, faults)
    end)

    it("and passes on what they return", function()
      assert(load [[on("request", function(request)
        request.options.avoid = function(a, b)
          if a.x < 20 and b.x >= 20 then return (20 - a.x) / (b.x - a.x), { -1, 0 } end
        end
      end)]])
      assert.equal(2, range.shoot(gun, { { 50, 0 }, { -60, 0 } }).index)
      assert.same({}, faults)
    end)

    it("with a budget for each call, even when the game flies the shot", function()
      local world = {}
      local source = [[on("request", function(request)
        request.projectile = request.projectile:with { force = function()
          while world.broken do end
          return { 0, -1 }
        end }
      end)]]
      assert(load(source, { budget = 1000, globals = { world = world } }))
      local shot = range.shoot(gun)
      assert.same({}, faults)
      assert.is_true(shot.velocity.y > 0)
      world.broken = true
      local _, message = pcall(function()
        return shot.projectile:flight(shot.origin, shot.velocity):at(1)
      end)
      says(message, "mod:3: ", "budget")
    end)
  end)

  it("stops a call that eats memory", function()
    for _, source in ipairs {
      "local s = string.rep('x', 1e10)",
      "local s = ('x'):rep(1e10)",
      "local s = (''):rep(1e15)",
      "local s = 'x' for _ = 1, 28 do s = s .. s end",
      "local t = {} for i = 1, 1e5 do t[i] = { i } end",
    } do
      collectgarbage()
      says(refusal(source, { memory = 2 ^ 20 }), "mod:1: ", "memory")
    end
    assert(load("for i = 1, 30 do local garbage = ('x'):rep(1e5) .. i end", { memory = 2 ^ 20 }))
  end)

  it("puts the host's string methods and debug hook back", function()
    local function hook() end
    local old_hook, old_mask, old_count = debug.gethook()
    debug.sethook(hook, "l", 77)
    load("local fine = 1")
    load("while true do end")
    local after = { debug.gethook() }
    debug.sethook(old_hook, old_mask, old_count)
    assert.same({ hook, "l", 77 }, after)
    assert.equal(string, getmetatable("").__index)

    load("while true do end")
    assert.equal(old_hook, (debug.gethook()))
  end)

  it("says so in a host with no debug library, where guns and hooks still work #shell", function()
    local script = [[
      debug, coroutine, package.loaded.debug, package.loaded.coroutine = nil
      local ls = require "leadshot"
      local hooks, turret = ls.hooks(), ls.turret { muzzle = { 0, 0 } }
      hooks:on("fired", "say", function() io.write("fired ") end)
      local shell = ls.projectile { speed = 9 }
      local gun = ls.gun { projectile = shell, turret = turret, hooks = hooks }
      gun:update(0.1, { { 5, 0 } })
      print(pcall(ls.mods.load, "", "mod", hooks))]]
    local output = shell.run(os.getenv("LEADSHOT_LUA") .. " -e " .. shell.quote(script))
    says(output, "fired false", "mods.load: ", "debug")
  end)

  it("works inside a coroutine, which a mod cannot make yield", function()
    local finished = coroutine.wrap(function()
      says(refusal("while true do end"), "budget")
      assert(load('on("shot", function() pause() end)', { globals = { pause = coroutine.yield } }))
      return range.shoot(gun)
    end)()
    assert.equal(1, finished.index)
    says(faults[1].message, "mod:1: ", "yield")
  end)
end)

local compat = require "spec.support.compat"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

local function idle() end

describe("ls.gun", function()
  local projectile, turret = ls.projectile { speed = 100 }, ls.turret { muzzle = { 0, 0 } }

  it("names a bad key and its value, at the caller's line", function()
    for _, case in ipairs {
      { "cooldwn", 1, "unknown" },
      { "hitbox", 5, "it goes in aim" },
      { "homing", true, "it goes in ls.pool" },
      { "cooldown", 0, "got 0" },
      { "cooldown", math.huge, "got inf" },
      { "cooldown", "1", 'got "1"' },
      { "spread", -0.1, "got -0.1" },
      { "spread", 4, "got 4" },
      { "seed", 0 / 0, "got nan" },
      { "stickiness", 2, "got 2" },
      { "ready_in", -1, "got -1" },
      { "hooks", {}, "ls.hooks" },
      { "hooks", false, "got false" },
      { "turret", projectile, "ls.turret" },
      { "projectile", { speed = 5 }, "ls.projectile" },
      { "projectile", ls.projectile {}, "speed" },
      { "aim", "high", 'got "high"' },
      { "aim", { ark = "high" }, "ark" },
      { "aim", { arc = "top" }, "top" },
      { "aim", { apex = 5 }, "gravity" },
      { "aim", { delay = 1 }, "delay" },
      { "aim", { into = {} }, "into" },
    } do
      local keys = { projectile = projectile, turret = turret }
      keys[case[1]] = case[2]
      expect.raises({ "gun: ", case[1], case[3] }, function()
        ls.gun(keys)
      end)
    end
  end)

  it("needs a projectile and a turret, of one dimension", function()
    expect.raises({ "gun: ", "table", "nil" }, function()
      ls.gun()
    end)
    expect.raises({ "gun: ", "turret", "nil" }, function()
      ls.gun { projectile = projectile }
    end)
    expect.raises({ "gun: ", "2D" }, function()
      ls.gun { projectile = projectile:with { gravity = { 0, -1, 0 } }, turret = turret }
    end)
  end)

  it("checks a setting as it is set, and keeps the game's own fields", function()
    local gun = range.gun()
    for key, value in pairs { cooldown = 0 / 0, aim = { apex = 1 }, turret = {}, target = 1 } do
      expect.raises({ "gun: ", key }, function()
        gun[key] = value
      end)
    end
    gun.name, gun.cooldown, gun.projectile = "bow", 0.25, projectile:with { speed = 50 }
    local shots = gun:update(1, { { 50, 0 } })
    assert.same({ "bow", 4, 50 }, { gun.name, #shots, shots[1].speed })
  end)
end)

describe("gun:update", function()
  it("names a bad argument", function()
    local gun = range.gun()
    for _, case in ipairs {
      { -1, {}, { "dt", "-1" } },
      { 0 / 0, {}, { "dt", "nan" } },
      { {}, nil, { "dt", "table" } },
      { 1, nil, { "targets", "nil" } },
      { 1, { x = 5, y = 0 }, { "targets", "one target", "list of its own" } },
      { 1, { [{ 5, 0 }] = true }, { "targets", "list", "nothing at [1]" } },
      { 1, ls.vec2(5, 0), { "targets", "list" } },
    } do
      expect.raises({ "gun:update: ", compat.unpack(case[3]) }, function()
        gun:update(case[1], case[2])
      end)
    end
    expect.raises("colon", function()
      gun.update(1, {})
    end)
  end)

  it("names a bad target by its index, and works afterwards", function()
    local gun, hooks = range.hooked()
    for _ = 1, 2 do
      for _, bad in ipairs { { x = 0 / 0, y = 0 }, { 1, 2, 3 }, false } do
        local message = expect.raises({ "gun:update: ", "[2]" }, function()
          gun:update(1, { { 5, 0 }, bad })
        end)
        assert.is_nil(message:find("solver.lua", 1, true))
      end
      assert.equal(1, range.shoot(gun).index)
      hooks:on("target", "idle", idle)
    end
  end)

  it("lets the error of a target's own function through as it is", function()
    local raised = {}
    local gun = range.gun()
    local function target()
      error(raised)
    end
    assert.equal(raised, select(2, pcall(gun.update, gun, 1, { target })))
  end)

  it("refuses a frame of more than 10000 cooldowns #slow", function()
    local gun = range.gun { cooldown = 2 ^ -20 }
    expect.raises({ "gun:update: ", "3600", "10000" }, function()
      gun:update(3600, { { 5, 0 } })
    end)
    assert.equal(10000, #gun:update(10000 * 2 ^ -20, { { 5, 0 } }))
  end)
end)

describe("hooks and mods", function()
  it("name a bad argument", function()
    local hooks = ls.hooks()
    for words, call in pairs {
      [{ "hooks:on", "fire", "fired" }] = { hooks.on, hooks, "fire", "id", idle },
      [{ "hooks:on", "id", "function" }] = { hooks.on, hooks, "shot", idle },
      [{ "hooks:on", "handler", "5" }] = { hooks.on, hooks, "shot", "id", 5 },
      [{ "hooks:on", "priority", "nan" }] = { hooks.on, hooks, "shot", "id", idle, 0 / 0 },
      [{ "hooks:on", "colon" }] = { hooks.on, "shot", "id", idle },
      [{ "hooks:off", "id", "nil" }] = { hooks.off, hooks },
      [{ "hooks:off", "event", "shoot" }] = { hooks.off, hooks, "id", "shoot" },
      [{ "hooks", "no arguments" }] = { ls.hooks, {} },
      [{ "mods.load", "source", "function" }] = { ls.mods.load, idle, "id", hooks },
      [{ "mods.load", "id", "5" }] = { ls.mods.load, "", 5, hooks },
      [{ "mods.load", "hooks", "nil" }] = { ls.mods.load, "", "id" },
      [{ "mods.load", "budgt" }] = { ls.mods.load, "", "id", hooks, { budgt = 1e4 } },
      [{ "mods.load", "budget", "-1" }] = { ls.mods.load, "", "id", hooks, { budget = -1 } },
      [{ "mods.load", "globals", "7" }] = { ls.mods.load, "", "id", hooks, { globals = 7 } },
      [{ "mods.unload", "hooks" }] = { ls.mods.unload, "id", {} },
    } do
      expect.raises(words, function()
        call[1](call[2], call[3], call[4], call[5], call[6])
      end)
    end
  end)
end)

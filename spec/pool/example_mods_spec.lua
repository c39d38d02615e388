local expect = require "spec.support.expect"
local ls = require "leadshot"
local manual = require "spec.support.manual"
local watched_hooks = require "spec.support.watched_hooks"

local function modded(name, keys, targets)
  local hooks, faults = watched_hooks()
  local source = manual.read("examples/mods/" .. name .. ".lua")
  assert(ls.mods.load(source, name, hooks, { globals = { game = { targets = targets } } }))
  keys.projectile, keys.hitbox, keys.hooks = ls.projectile {}, 1, hooks
  return ls.pool(keys), faults
end

describe("the example mod", function()
  it("fragments bursts a shot once, away from the wall, in 2D and 3D", function()
    for _, z in ipairs { false, 0 } do
      local function vector(x)
        return { x, 0, z or nil }
      end
      local walls =
        { ls.surface.plane(vector(10), vector(-1)), ls.surface.plane(vector(-1), vector(1)) }
      local pool, faults = modded("fragments", { surface = walls })
      pool:add({ origin = vector(0), velocity = vector(100) }, 12)
      assert.equal(6, pool:update(0.2)[1].fragments)
      local events, walled = pool:update(1), 0
      for _, event in ipairs(events) do
        assert.is_true(event.velocity.x < 0 and event.data == 2 and event.time > 0.2)
        expect.near(event.velocity:length(), 50)
        walled = walled + (event.kind == "surface" and 1 or 0)
      end
      assert.same({ 6, true, 0, {} }, { #events, walled > 0, pool:count(), faults })
    end
  end)

  it("splash_damage hurts those nearby, by where they are at the moment of the hit", function()
    local struck, far = { x = 101, y = 0, health = 10 }, { x = 100, y = 70, health = 10 }
    local runner = { x = 100, y = 90, vx = 0, vy = -60, health = 10 }
    local targets = { struck, far, runner, { position = { 100, 45 }, health = 10 } }
    local pool, faults = modded("splash_damage", {}, targets)
    pool:add({ origin = { 0, 0 }, velocity = { 100, 0 } }, 8)
    assert.equal(runner, pool:update(2, targets)[1].splashed[1])
    assert.same({ 10, 10, 6, 8 }, { struck.health, far.health, runner.health, targets[4].health })
    assert.same({}, faults)
  end)
end)

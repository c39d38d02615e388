local Random = require "spec.support.random"
local Scene = require "spec.support.scene"
local effort = require "spec.support.effort"
local ls = require "leadshot"

local DT, FRAMES, CREEPS = 1 / 60, effort.either(45, 20), effort.either(140, 40)
local ARROW = ls.projectile { speed = 500, gravity = { 0, 90 }, lifetime = 1 }

local function new_creeps()
  local random, creeps = Random.new(1), {}
  for index = 1, CREEPS do
    local position, velocity = random:vector(2, 400), random:vector(2, 120)
    creeps[index] = { x = position.x, y = position.y, vx = velocity.x, vy = velocity.y }
  end
  return creeps
end

local function new_gun(keys, hooks)
  local turret = ls.turret { muzzle = { 2, 0 }, yaw = { speed = 9, min = -2.5, max = 2.5 } }
  return ls.gun(
    Scene.with(keys, { projectile = ARROW, turret = turret, cooldown = 0.12, hooks = hooks })
  )
end

local function outcome(gun, targets)
  local shot = gun:update(DT, targets)[1] or {}
  return { gun.target, gun.turret:angles(), gun.ready_in, shot.delay, shot.yaw, gun:hold_reason() }
end

-- A "no_shot" handler changes nothing, but keeps a gun from the short cut.
describe("a cooling gun's short cut", function()
  for name, keys in pairs {
    ["the soonest"] = {},
    ["the soonest in range"] = { range = 120, aim = { arc = "low" } },
    ["the nearest"] = { range = 120, priority = "nearest", tolerance = 0.05 },
    ["the most of a field"] = { range = 200, priority = { most = "y" } },
  } do
    it("goes as the long way does, for " .. name, function()
      local hooks, creeps, packed = ls.hooks(), new_creeps(), ls.bodies {}
      hooks:on("no_shot", "watch", function() end)
      local long, on_list, on_set, fired = new_gun(keys, hooks), new_gun(keys), new_gun(keys), 0
      for _ = 1, FRAMES do
        packed:fill(creeps)
        local expected = outcome(long, creeps)
        assert.same(expected, outcome(on_list, creeps))
        assert.same(expected, outcome(on_set, packed))
        fired = fired + (expected[4] and 1 or 0)
        for _, creep in ipairs(creeps) do
          creep.x, creep.y = creep.x + creep.vx * DT, creep.y + creep.vy * DT
        end
      end
      assert.is_true(fired >= 2)
    end)
  end
end)

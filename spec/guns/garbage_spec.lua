local garbage = require "spec.support.garbage"
local ls = require "leadshot"

local SHELL = { speed = 200, gravity = { 0, -10, 0 }, lifetime = 50 }
local MOUNT =
  { pivot = { 0.2, 1, 0 }, muzzle = { 0.3, 0.5, 2 }, yaw = { speed = 1.5 }, pitch = { speed = 1 } }

local kept = {}
local function make_list()
  kept.list = {}
end
if package.loaded.jit then
  package.loaded.jit.off(make_list)
end

describe("an update that fires nothing #native", function()
  local near =
    { { x = 50, y = 9, z = 5, vx = 1, vy = 0, vz = 2, gold = 1 }, { -50, 9, 5, gold = 2 } }
  local far = { { 9000, 0, 0 } }
  local slow = { muzzle = { 0, 0, 1 }, yaw = { speed = 1e-5 } }
  for name, case in pairs {
    ["as it cools down"] = { near, { ready_in = 1e6 } },
    ["as it turns"] = { { near[2] }, { turret = ls.turret(slow) } },
    ["as it turns with a tolerance"] = {
      { near[2] },
      { turret = ls.turret(slow), tolerance = 0.01 },
    },
    ["with nothing in range"] = { far, { hooks = ls.hooks() } },
    ["with no targets"] = { {}, {} },
    ["on packed bodies"] = { ls.bodies(near), { ready_in = 1e6, aim = { arc = "high" } } },
    ["on a best effort"] = { far, { ready_in = 1e6, aim = { best_effort = true } } },
    ["by a priority"] = { near, { ready_in = 1e6, range = 99, priority = { most = "gold" } } },
    ["as it tracks"] = { near, { ready_in = 1e6, range = 99, track = true } },
  } do
    it("makes no garbage but its list " .. name, function()
      local targets, keys = case[1], case[2]
      keys.projectile, keys.turret = ls.projectile(SHELL), keys.turret or ls.turret(MOUNT)
      local gun = ls.gun(keys)
      local bytes = garbage.bytes(function()
        kept.shot = kept.shot or gun:update(1 / 60, targets)[1]
      end)
      assert.is_nil(kept.shot)
      local plain = garbage.bytes(make_list)
      assert(bytes <= plain, ("%g bytes, where the lists take %g"):format(bytes, plain))
    end)
  end
end)

describe("a tracker's observe and aim #native", function()
  it("make no garbage", function()
    local tracker, shell, time = ls.tracker(), ls.projectile(SHELL), 0
    local origin, place, options = ls.vec3(), ls.vec3(200, 0, 0), { into = {} }
    garbage.expect_none(function()
      time = time + 1 / 60
      place.z = 50 * math.sin(2 * time)
      assert(shell:aim(origin, tracker:observe(time, place), options))
    end)
  end)
end)

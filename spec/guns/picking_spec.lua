local Random = require "spec.support.random"
local ls = require "leadshot"
local range = require "spec.guns.range"

-- A "target" handler takes the gun off the solver's pruned search, and must change nothing else.
for _, handled in ipairs { false, true } do
  local function new_gun(keys)
    local gun, hooks = range.hooked(keys)
    if handled then
      hooks:on("target", "idle", function() end)
    end
    return gun
  end

  describe(handled and "picking with a handler" or "picking", function()
    it("takes the target that it can hit soonest, from a list or packed", function()
      Random.trials(10, function(random)
        local targets, best, soonest = {}, nil, math.huge
        for index = 1, 30 do
          local position, velocity = random:vector(2, 500):plain(2), random:vector(2, 150):plain(2)
          local hit, time = ls.lead({ 0, 0 }, position, velocity, 100)
          targets[index] = { position = position, velocity = velocity }
          if hit and time < soonest then
            best, soonest = index, time
          end
        end
        assert.equal(best, range.shoot(new_gun(), targets).index)
        assert.equal(targets[best], range.shoot(new_gun(), ls.bodies(targets)).target)
      end)
    end)

    it("leaves its own target for a sooner one, wherever they are among hidden ones", function()
      local aim = { avoid = ls.surface.box({ 10, -30 }, { 11, 30 }), hitbox = "radius" }
      local own, hidden = { x = -80, y = 0, radius = 2 }, { x = 20, y = 0, radius = 1 }
      for _, rival in ipairs { { x = -9, y = 50, radius = 1 }, { x = -9, y = 99, radius = 60 } } do
        for _, targets in ipairs { { own, hidden, rival }, { rival, hidden, own } } do
          local gun = new_gun { aim = aim, range = 200 }
          assert.equal(own, range.shoot(gun, { hidden, own }).target)
          assert.equal(rival, range.shoot(gun, targets).target)
        end
      end
    end)

    it("takes every kind of target", function()
      local path = ls.motion.path { points = { { 30, 0 }, { 30, 90 } }, speed = 5 }
      local function circling(time)
        return { 20 * math.cos(time), 20 * math.sin(time) }
      end
      local flight = ls.projectile({}):flight({ 10, 0 }, { 0, 1 })
      local targets = { ls.vec2(50, 0), { motion = path }, circling, flight }
      for count = 4, 1, -1 do
        assert.equal(count, range.shoot(new_gun(), targets).index)
        targets[count] = nil
      end
    end)

    it("does not dither between near equals, however the list is made", function()
      local left, right = { x = -50, y = 0 }, { x = 50, y = 0 }
      for _, make_list in ipairs {
        function(frame)
          return frame % 2 == 0 and { left, right } or { right, left }
        end,
        function()
          return { { x = left.x, y = 0 }, { x = right.x, y = 0 } }
        end,
      } do
        local gun = new_gun()
        for frame = 0, 20 do
          left.x, right.x = -50 + math.cos(frame), 50 + math.cos(frame)
          assert.equal(left.x, range.shoot(gun, make_list(frame)).target.x)
        end
      end
    end)

    it("switches to a target that is clearly better, by its stickiness", function()
      local targets, gun = { { x = 50, y = 0 }, { x = 0, y = 60 } }, new_gun()
      range.shoot(gun, targets)
      targets[2].y = 46
      assert.equal(1, range.shoot(gun, targets).index)
      targets[2].y = 44
      assert.equal(2, range.shoot(gun, targets).index)
      assert.equal(targets[2], gun.target)
      gun.stickiness, targets[1].x = 0, 43.9
      assert.equal(1, range.shoot(gun, targets).index)
    end)

    it("forgets a target that has gone", function()
      local gun, targets = new_gun(), { { 10, 0 }, { 51, 0 }, { 50, 0 } }
      range.shoot(gun, targets)
      table.remove(targets, 1)
      assert.equal(2, range.shoot(gun, targets).index)
      assert.is_nil(range.shoot(gun, {}))
      assert.is_nil(gun.target)
    end)

    it("passes over targets that are behind its limits, blocked or out of range", function()
      local gun = new_gun {
        projectile = ls.projectile { speed = 100, lifetime = 1 },
        turret = ls.turret { muzzle = { 0, 0 }, yaw = { min = -1, max = 1 } },
        aim = { avoid = ls.surface.box({ 5, -1 }, { 6, 1 }) },
      }
      local fleeing = { x = 5, y = 5, vx = 99, vy = 99 }
      assert.equal(4, range.shoot(gun, { { -10, 0 }, { 20, 0 }, fleeing, { 60, 40 } }).index)
    end)

    it("passes over a target that will be gone before the barrel gets there", function()
      local gun = new_gun {
        projectile = ls.projectile { speed = 100, lifetime = 1 },
        turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = 1 } },
      }
      local leaving = range.mover({ -10, 1 }, { -60, 0 }, 2)
      local shot = range.run(gun, { leaving, { 80, -8 } }, 1, 30)[1]
      assert.is_true(shot.index == 2 and shot.launch < 0.11)
    end)

    it("counts the time to turn when `aim` has `slew`", function()
      for slew, index in pairs { [false] = 1, [true] = 2 } do
        local turret = ls.turret { muzzle = { 0, 0 }, yaw = { speed = 1 } }
        local gun = new_gun { turret = turret, aim = { slew = slew } }
        assert.equal(index, range.run(gun, { { -10, 1 }, { 80, 8 } }, 4, 10)[1].index)
      end
    end)
  end)
end

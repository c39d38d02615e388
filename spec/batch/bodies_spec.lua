local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local ls = require "leadshot"

local bullet, shooter = ls.projectile { speed = 10, lifetime = 100 }, { { 0, 0 } }

local function row(count, y)
  local list = {}
  for i = 1, count do
    list[i] = { x = 10 * i, y = y or 0 }
  end
  return list
end

local function times(shots)
  local list = {}
  for i = 1, #shots do
    list[i] = math.floor(shots:get(i).time * 1e6 + 0.5) / 1e6
  end
  return list
end

local function standing_at(x, side_effect)
  return function()
    if side_effect then
      side_effect()
    end
    return { x, 0 }
  end
end

describe("ls.bodies", function()
  it("copies the numbers, and keeps the entries", function()
    local list = row(2)
    local bodies, first = ls.bodies(list), list[1]
    first.x, list[1] = 70, nil
    assert.same({ 1, 2 }, times(bullet:aim_many(shooter, bodies)))
    assert.equal(2, #bodies)
    assert(bodies[1] == first and bodies[0] == nil and bodies[3] == nil and bodies[1.5] == nil)
    assert.equal(0, #ls.bodies())
  end)

  it("grows, shrinks and changes dimension with fill", function()
    local bodies = ls.bodies(row(1))
    assert.equal(bodies, bodies:fill(row(3)))
    assert.same({ 1, 2, 3 }, times(bullet:aim_many(shooter, bodies)))
    bodies:fill { { 0, 0, 50 } }
    assert.same({ 5 }, times(bullet:aim_many({ { 0, 0, 0 } }, bodies)))
    assert.is_nil(bodies[2])
    assert.equal(0, #bodies:fill {})
  end)

  it("is left as it was by a bad entry, which is named", function()
    local bodies = ls.bodies(row(2))
    for _, bad in ipairs { { x = 1 }, "creep", { 1, 2, 3 }, { 1 / 0, 0 }, { motion = 5 } } do
      expect.raises({ "bodies:fill", "list[3]" }, function()
        bodies:fill { { 70, 0 }, { 80, 0 }, bad }
      end)
      assert.same({ 1, 2 }, times(bullet:aim_many(shooter, bodies)))
    end
  end)

  it("refuses more than a million at once", function()
    local list = {}
    for i = 1, 1000001 do
      list[i] = true
    end
    expect.raises({ "ls.bodies", "1000000", "1000001" }, function()
      ls.bodies(list)
    end)
  end)

  it("keeps the motions that it packed alive, and lets go of the entries it replaced", function()
    local creep = { motion = ls.motion.path { points = { { 40, 0 }, { 0, 0 } }, speed = 10 } }
    local flier = { motion = standing_at(30) }
    local bodies = ls.bodies { creep, flier }
    creep.motion, flier.motion = nil, nil
    collectgarbage()
    assert.same({ 2, 3 }, times(bullet:aim_many(shooter, bodies)))

    local watched = setmetatable({ { 1, 1 }, { 2, 2 } }, { __mode = "v" })
    bodies:fill { watched[1], watched[2] }
    bodies:fill(row(1))
    bodies:fill(row(1))
    collectgarbage()
    assert.is_nil(next(watched))
  end)

  it("takes more function targets than Lua's stack holds", function()
    local list, target = {}, standing_at(1)
    for i = 1, 9000 do
      list[i] = target
    end
    assert.equal(9000, #bullet:aim_many(shooter, list, { time = 1 }))
  end)

  it("makes no garbage once it has grown #native", function()
    local list, bodies = row(300), ls.bodies()
    local turret = ls.turret { muzzle = { 1, 0 } }
    local volley, picks = { into = bullet:aim_many(shooter, bodies) }, { into = {} }
    local shot = bullet:aim(shooter[1], list[1])
    garbage.expect_none(function()
      bullet:aim_many(shooter, bodies:fill(list), volley):get(2, shot)
      bullet:aim_many(shooter, list, volley)
      bullet:soonest(shooter, list, picks)
      turret:soonest(bullet, list)
    end)
  end)
end)

describe("a callback during a batch", function()
  it("may refill the sets in use; the call goes on with what it was given", function()
    local shooters, targets = ls.bodies(shooter), ls.bodies()
    local function refill()
      for count = 1, 3 do
        shooters:fill(row(count, 99))
        targets:fill(row(count * 5, 99))
      end
      collectgarbage()
    end
    local done
    targets:fill {
      standing_at(10, function()
        done = done or not refill()
      end),
      { 20, 0 },
      { motion = ls.motion.path { points = { { 60, 0 }, { 0, 0 } }, speed = 10 } },
    }
    assert.same({ 1, 2, 3 }, times(bullet:aim_many(shooters, targets)))
    assert.equal(15, #targets)
  end)

  it("that casts is told the shooter and the target, as they were given", function()
    local towers = { { x = 0, y = 0 }, { x = 0, y = 500 }, { x = 0, y = -500 } }
    local creeps = { { x = 10, y = 0 }, standing_at(20), { x = 30, y = -500 } }
    local told
    local options = {
      avoid = function(_, _, _, from, target)
        told[from] = target
      end,
    }
    for _, pack in ipairs { ls.bodies, assert } do
      told = {}
      bullet:aim_many(pack(towers), pack(creeps), options)
      assert(told[towers[1]] == creeps[1] and told[towers[2]] == creeps[2])
      assert(told[towers[3]] == creeps[3])
      told = {}
      bullet:aim_many(towers[2], pack { creeps[1] }, options)
      assert(told[towers[2]] == creeps[1])
      told = {}
      bullet:soonest(pack(towers), pack(creeps), options)
      assert(told[towers[3]] == creeps[3])
      local turret = ls.turret { muzzle = { 1, 0 } }
      turret:soonest(bullet, pack { { 5000, 0 }, creeps[1] }, options)
      assert(told[turret] == creeps[1])
    end
  end)

  it("may run batches of its own, even into the result in use", function()
    local options = { into = bullet:aim_many(shooter, row(2)) }
    local target = standing_at(50, function()
      assert.same({ 1, 2, 3 }, times(bullet:aim_many(shooter, row(3), options)))
      bullet:soonest(row(4, 7), row(9))
    end)
    local shots = bullet:aim_many(shooter, { { 70, 0 }, target, { 60, 0 } }, options)
    assert.same({ 7, 5, 6 }, times(shots))
  end)

  it("may refill the set that is being filled", function()
    local bodies = ls.bodies(row(2)):fill(row(2))
    local sly = setmetatable({}, {
      __index = function(_, key)
        bodies:fill(row(40, 99))
        return ({ x = 80, y = 0 })[key]
      end,
    })
    bodies:fill { { 70, 0 }, sly, { 90, 0 } }
    assert.same({ 7, 8, 9 }, times(bullet:aim_many(shooter, bodies)))
  end)

  it("may raise, which empties the result and harms nothing else", function()
    local bodies = ls.bodies { { 10, 0 }, standing_at(20, error) }
    local options = { into = bullet:aim_many(shooter, row(2)) }
    assert.is_false(pcall(bullet.aim_many, bullet, shooter, bodies, options))
    assert.equal(0, #options.into)
    assert.same({ 1, 2 }, times(bullet:aim_many(shooter, bodies:fill(row(2)), options)))
  end)
end)

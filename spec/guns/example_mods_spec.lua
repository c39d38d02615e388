local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local manual = require "spec.support.manual"
local range = require "spec.guns.range"
local stepper = require "spec.support.stepper"

local NAMES =
  { "most_dangerous", "spare_friends", "human_aim", "gusting_wind", "no_overkill", "bursts" }

--- A gun with these mods, and the list that their faults go to.
local function modded(sources, keys)
  local gun, hooks, faults = range.hooked(keys)
  for index, source in ipairs(sources) do
    assert(ls.mods.load(source, "mod" .. index, hooks))
  end
  return gun, faults
end

local function example(name)
  return manual.read("examples/mods/" .. name .. ".lua")
end

describe("the example mod", function()
  local gun, faults

  after_each(function()
    assert.same({}, faults)
  end)

  it("most_dangerous takes what arrives first, by damage, before what only passes", function()
    local passing = { x = 80, y = 0, vx = 0, vy = 5 }
    local slow = { x = 0, y = 200, vx = 0, vy = -10 }
    local fast = { x = -400, y = 0, vx = 80, vy = 0 }
    local targets = { passing, slow, fast }
    assert.equal(passing, range.shoot(range.gun(), targets).target)

    gun, faults = modded { example "most_dangerous" }
    assert.equal(fast, range.shoot(gun, targets).target)
    slow.damage = 10
    assert.equal(slow, range.shoot(gun, targets).target)
    assert.equal(passing, range.shoot(gun, { passing }).target)
  end)

  it("no_overkill shares targets among guns of any age, and fires again after a miss", function()
    gun, faults = modded({ example "no_overkill" }, { cooldown = 0.05 })
    local old = range.gun { hooks = gun.hooks, cooldown = 0.05, time = 500 }
    local targets, taken =
      { { x = 50, y = 0, health = 5 }, { x = 0, y = 60, health = 2 } }, { 0, 0 }
    local function run(frames)
      for _ = 1, frames do
        for _, each in ipairs { gun, old } do
          for _, shot in ipairs(each:update(0.02, targets)) do
            taken[shot.index] = taken[shot.index] + 1
          end
        end
      end
      return taken
    end
    assert.same({ 5, 2 }, run(25))
    assert.same({ 10, 4 }, run(25))
  end)

  it("bursts fires threes, reloads after twelve, and tops up while idle", function()
    gun, faults = modded({ example "bursts" }, { cooldown = 0.1, pellets = 2 })
    local shots = range.run(gun, { { 50, 0 } }, 4, 30)
    for round, launch in pairs { [3] = 0.2, [4] = 0.6, [12] = 2 } do
      expect.near(shots[2 * round].launch, launch)
    end
    assert.same({ 24, 6 }, { #shots, #gun:update(0.5, { { 50, 0 } }) })
    range.run(gun, {}, 3, 30)
    assert.equal(24, #range.run(gun, { { 50, 0 } }, 3, 30))
  end)

  it("spare_friends takes a safer target, and holds fire while a friend crosses", function()
    gun, faults = modded({ example "spare_friends" }, { cooldown = 0.1, spread = 0.1 })
    local friend = range.mover({ 50, -30 }, { 0, 10 }, 2)
    gun.friends = { { 20, 3 } }
    assert.equal(2, range.shoot(gun, { { 40, 0 }, { -90, 0 } }).index)

    gun.friends, gun.ready_in = { friend }, 0
    local shots = range.run(gun, { { 100, 0 } }, 6, 30, friend.move_to)
    for _, shot in ipairs(shots) do
      local at = stepper.flight({}, shot.origin, shot.velocity)
      for step = 0, 100 do
        assert.is_true(at(step / 100):distance(friend.where(shot.launch + step / 100)) > 9.5)
      end
    end
    assert.is_true(shots[1].launch == 0 and shots[#shots].launch > 5.8 and #shots < 45)
  end)

  it("human_aim is rough at first, then settles, but is never exact", function()
    gun, faults = modded({ example "human_aim" }, { cooldown = 0.25 })
    local first, last, rounds = 0, 0, 40
    for _ = 1, rounds do
      local shots = gun:update(5, { { 100, 0 } })
      first = first + shots[1].velocity:angle() ^ 2 / rounds
      last = last + shots[#shots].velocity:angle() ^ 2 / rounds
      expect.near(shots[1].velocity:length(), 100)
    end
    expect.near(math.sqrt(first), 0.034, 0.012)
    expect.near(math.sqrt(last), 0.004, 0.0015)
  end)

  it("gusting_wind varies, and the gun's shots hit in the wind that they carry", function()
    for _, drag in ipairs { 0, 0.004 } do
      local keys = { speed = 100, gravity = { 0, -10, 0 }, quadratic_drag = drag }
      local turret = ls.turret { muzzle = { 0, 0, 1 } }
      gun, faults = modded({ example "gusting_wind" }, {
        projectile = ls.projectile(keys),
        turret = turret,
      })
      local least, most = math.huge, -math.huge
      for _, shot in ipairs(range.run(gun, { { 0, 0, 200 } }, 8, 2)) do
        local key = drag > 0 and "wind" or "acceleration"
        keys[key] = Vector.of(shot.projectile[key])
        expect.hits(keys, { 0, 0, 200 }, shot)
        least, most = math.min(least, shot.yaw), math.max(most, shot.yaw)
      end
      assert.is_true(most - least > 0.02)
      assert.same({}, faults)
    end
  end)

  it("gusting_wind blows on a bullet with a drag curve", function()
    gun, faults = modded({ example "gusting_wind" }, {
      projectile = ls.projectile { speed = 800, quadratic_drag = ls.drag.g7(0.243) },
      turret = ls.turret { muzzle = { 0, 0, 1 } },
    })
    local shot = range.run(gun, { { 0, 0, 200 } }, 8, 2)[1]
    assert.is_true(math.abs(shot.projectile.wind.x) > 0)
  end)

  it("of each kind works with the others, in 2D and 3D, with shells and beams", function()
    local sources = {}
    for index, name in ipairs(NAMES) do
      sources[index] = example(name)
    end
    for dimensions = 2, 3 do
      for _, speed in ipairs { 100, math.huge } do
        local function at(x, y)
          return Vector.new(x, y):plain(dimensions)
        end
        local turret = ls.turret { muzzle = at(0, 0) }
        gun, faults =
          modded(sources, { projectile = ls.projectile { speed = speed }, turret = turret })
        gun.friends = { at(30, 0) }
        local function hovering()
          return at(-200, 9)
        end
        assert.equal(2, range.shoot(gun, { at(50, 0), hovering }).index)
        assert.same({}, faults)
      end
    end
  end)
end)

describe("the mods in the manual", function()
  local blocks = manual.blocks("docs/mods.md", "lua mod")

  it("finish off the wounded, and lob every third shot", function()
    assert.equal(2, #blocks)
    local projectile = ls.projectile { speed = 100, gravity = { 0, -10 } }
    local gun, faults = modded({ blocks[1].code, blocks[2].code }, { projectile = projectile })
    local shots = gun:update(6, { { x = 50, y = 0 }, { x = 90, y = 0, health = 0.2 } })
    assert.same({ 6, {} }, { #shots, faults })
    for index, shot in ipairs(shots) do
      assert.same({ 2, index % 3 == 0 }, { shot.index, shot.yaw > 1 })
    end
  end)
end)

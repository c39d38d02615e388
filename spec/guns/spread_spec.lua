local Vector = require "spec.support.vector"
local effort = require "spec.support.effort"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

local COUNT = effort.either(2000, 200)

local function volley(keys, target, count)
  keys.cooldown = 1
  return range.gun(keys):update(count, { target })
end

--- The Kolmogorov-Smirnov test that values are uniform from 0 to 1, at a level of 0.1%.
local function expect_uniform(values)
  table.sort(values)
  assert.is_true(values[1] >= 0 and values[#values] <= 1)
  for index, value in ipairs(values) do
    expect.near(value, (index - 0.5) / #values, 1.95 / math.sqrt(#values))
  end
end

describe("spread", function()
  it("is uniform across the fan in 2D", function()
    local shares = {}
    for index, shot in ipairs(volley({ spread = 0.2 }, { 0, 50 }, COUNT)) do
      shares[index] = (shot.velocity:angle() - math.pi / 2 + 0.2) / 0.4
    end
    expect_uniform(shares)
  end)

  for _, case in ipairs { { 1e-9, { 0, 0, 50 } }, { 0.3, { 0, 50, 0 } }, { 2.5, { 9, 9, 9 } } } do
    it("is uniform in a cone of " .. case[1], function()
      local spread, axis = case[1], Vector.of(case[2]):unit()
      local side, caps, rolls = axis:square(), {}, {}
      local turret = ls.turret { muzzle = { 0, 0, 0 } }
      for index, shot in ipairs(volley({ spread = spread, turret = turret }, case[2], COUNT)) do
        local direction = Vector.of(shot.velocity) / 100
        caps[index] = (direction:distance(axis) / 2 / math.sin(spread / 2)) ^ 2
        local across = ls.vec2(direction:dot(side), direction:dot(axis:cross(side)))
        rolls[index] = across:angle() / (2 * math.pi) + 0.5
      end
      expect_uniform(caps)
      expect_uniform(rolls)
    end)
  end

  it("turns the muzzle velocity alone, and a beam too", function()
    local turret = ls.turret({ muzzle = { 0, 0 } }):place({ 0, 0 }, 0, { 0, 30 })
    local shot = volley({ spread = 0.5, turret = turret }, { 50, 0 }, 1)[1]
    expect.near(shot.direction:length(), 1)
    expect.near(shot.velocity, Vector.of(shot.direction) * 100 + Vector.new(0, 30))

    local beam = ls.projectile { speed = math.huge }
    shot = volley({ spread = 0.5, projectile = beam }, { 50, 0 }, 1)[1]
    expect.near(shot.velocity, shot.direction)
    assert.is_true(shot.velocity.y ~= 0)
  end)

  it("gives the same errors for a seed on every Lua, and at every frame rate", function()
    for _, rate in ipairs { 1, 60 } do
      local gun = range.gun { spread = 0.1, seed = 7, cooldown = 0.4 }
      local shots = range.run(gun, { { 50, 0 } }, 1, rate)
      for index, angle in ipairs { -0.0539348222709, 0.0058608805752, 0.0308402998938 } do
        expect.near(shots[index].direction:angle(), angle, 1e-12)
      end
    end
  end)

  it("gives unrelated errors for neighbouring seeds", function()
    local firsts, steps = {}, {}
    for seed = 1, COUNT / 4 do
      firsts[seed] = volley({ spread = 0.5, seed = seed }, { 50, 0 }, 1)[1].direction:angle() + 0.5
      steps[seed] = (firsts[seed] - (firsts[seed - 1] or 0)) % 1
    end
    expect_uniform(firsts)
    expect_uniform(steps)
  end)

  it("leaves math.random alone", function()
    math.randomseed(5)
    local expected = math.random()
    math.randomseed(5)
    volley({ spread = 0.1 }, { 50, 0 }, 10)
    assert.equal(expected, math.random())
  end)
end)

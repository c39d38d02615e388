-- A motor given as a `force`, whose work dwarfs the launch speed.
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local function motor(thrust)
  return function(_, v)
    local push = thrust / math.sqrt(v.x ^ 2 + v.y ^ 2 + (v.z or 0) ^ 2)
    return { x = push * v.x, y = push * v.y, z = v.z and push * v.z }
  end
end

describe("a rocket by force", function()
  it("that starts slowly takes the time that its thrust gives", function()
    local rocket = ls.projectile { speed = 1, lifetime = 140, force = motor(1.5) }
    expect.near(assert(rocket:aim({ 0, 0 }, { 900, 0 })).time, (math.sqrt(2701) - 1) / 1.5, 1e-4)
  end)

  it("hits when its motor cuts out at a time or at a height #slow", function()
    local cuts = {
      function(_, t)
        return t < 2
      end,
      function(position)
        return position.y < 12
      end,
    }
    for _, burns in ipairs(cuts) do
      local keys = { speed = 10, gravity = { 0, -10 }, lifetime = 8 }
      function keys.force(position, _, t)
        return burns(position, t) and { 25, 20 } or { 0, 0 }
      end
      local target = stepper.fly(keys, { 0, 0 }, { 8, 6 }, 2.6):plain(2)
      expect.hits(keys, target, ls.projectile(keys):aim({ 0, 0 }, target))
    end
  end)

  it("is not blamed for the speeds of a step that was too long #slow", function()
    local keys = { speed = 800, gravity = { 0, -9.81, 0 }, lifetime = 120 }
    local curve = ls.drag.g7(0.243)
    function keys.force(_, v)
      return v * (-curve:at(v:length()) * v:length())
    end
    local target = { position = { 11000, 0, 0 }, velocity = { 10, 0, 0 } }
    assert.is_nil((ls.projectile(keys):aim({ 0, 0, 0 }, target)))
  end)

  it("hits wherever a launch is known to get, and no later", function()
    Random.trials(40, function(random)
      local keys = { speed = random:magnitude(5, 100), lifetime = 8 }
      keys.force = motor(random:between(20, 400))
      keys.gravity = random:chance(0.7) and { 0, -10 } or nil
      local angle, time = random:between(0.1, 1.2), random:between(0.5, 4)
      local launch = { keys.speed * math.cos(angle), keys.speed * math.sin(angle) }
      local target = stepper.fly(keys, { 0, 0 }, launch, time):plain(2)
      local shot = expect.hits(keys, target, ls.projectile(keys):aim({ 0, 0 }, target))
      assert(shot.time <= time * (1 + 1e-3), "the hit is not the earliest")
    end)
  end)
end)

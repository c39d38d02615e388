-- The fuzzer's hostile values, for the functions that need a running LÖVE.
local check = ...
local Random = require "spec.support.random"
local Values = require "spec.fuzz.values"
local ls = require "leadshot"
local ls_love = require "leadshot.love"
local rig = require "rig"
local spoil = require "spec.fuzz.spoil"
local trial = require "spec.fuzz.trial"

local world = love.physics.newWorld(0, 300)
local wall = rig.add(world, love.physics.newRectangleShape(20, 200), 0, 0)
local ball, fixture = rig.ball(world, 5, -100, 0)
local image = love.graphics.newCanvas(4, 4)
local destroyed, released = rig.ball(world, 1), love.graphics.newCanvas(4, 4)
destroyed:destroy()
released:release()
local OBJECTS = { world, wall, ball, fixture, image, destroyed, released }

-- What is made must also be safe to use.
local CALLS = {
  projectile = function(v)
    local keys = { step = 1 / 60, speed = v:size(900), lifetime = 5, work_limit = 2e4 }
    return function(...)
      ls_love.projectile(...):aim({ 0, 0 }, { 90, 0 })
    end, ball, keys
  end,
  body = function()
    return function(...)
      ls.projectile({ speed = 90 }):aim({ 0, 0 }, ls_love.body(...))
    end,
      ball
  end,
  surface = function(v)
    return function(...)
      ls.projectile({ lifetime = 2 })
        :flight({ -50, 0 }, { v:size(90), 0 })
        :hit(ls_love.surface(...))
    end,
      world,
      function()
        return true
      end
  end,
  bounce = function(v)
    return function(...)
      ls.projectile({ gravity = { 0, 300 } }):flight({ 0, 0 }, { 9, 0 }, ls_love.bounce(...)):at(1)
    end,
      ball,
      v:size(90)
  end,
  ["draw.flight"] = function(v)
    return ls_love.draw.flight, v:flight(), v:size(5)
  end,
  ["draw.turret"] = function(v)
    return ls_love.draw.turret, v:turret(), v:size(90)
  end,
  ["draw.pool"] = function(v)
    return ls_love.draw.pool, v:pool(), v:either(image, nil)
  end,
}

for name, draw in pairs(CALLS) do
  check(name .. " returns, or raises a message of ours", function()
    local raised = 0
    Random.trials(300, function(random)
      local values = Values.new(random, 2e4)
      values.dimensions = 2
      local action, first, second = draw(values)
      local call = { action, first, second, n = 3, values = values }
      if random:chance(0.3) then
        call[random:integer(2, 3)] = random:pick(OBJECTS)
      else
        spoil.once(call)
      end
      local ok, message = unpack(trial.run(call))
      raised = raised + (ok and 0 or 1)
      assert(ok or trial.is_ours(message), message)
    end)
    assert(raised > 30, raised)
  end)
end

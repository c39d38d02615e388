local check = ...
local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local ls_love = require "leadshot.love"
local rig = require "rig"

local STEP = 1 / 60

local function new_shell(damping, gravity_scale)
  local body = rig.ball(love.physics.newWorld(0, 500), 3)
  body:setLinearDamping(damping or 0)
  body:setGravityScale(gravity_scale or 1)
  return body
end

for _, meter in ipairs { 30, 64, 100 } do
  for _, rate in ipairs { 30, 60, 120, 144 } do
    check(("lands within 0.1 px at %d Hz and %d px a metre"):format(rate, meter), function()
      love.physics.setMeter(meter)
      for _, gravity_scale in ipairs { 0.7, 1, 1.5, -1 } do
        for _, damping in ipairs { 0, 0.1, 0.4 } do
          local body = new_shell(damping, gravity_scale)
          local shell = ls_love.projectile(body, { speed = 800, step = 1 / rate })
          local low = assert(shell:aim({ 40, 300 }, { 540, 260 }, { arc = "low" }))
          local high = assert(shell:aim({ 40, 300 }, { 540, 260 }, { arc = "high" }))
          assert(low.time < high.time)
          expect.near(rig.fly(body, low, 1 / rate), { 540, 260 }, 0.1)
          expect.near(rig.fly(body, high, 1 / rate), { 540, 260 }, 0.1)
        end
      end
    end)
  end
end

check("hits with a gun's shots, which leave partway through a step", function()
  local body = new_shell(0.3)
  local shell = ls_love.projectile(body, { speed = 800, step = STEP })
  local gun = ls.gun { projectile = shell, turret = ls.turret { muzzle = { 20, 0 } } }
  for tenth = 0, 9 do
    gun.ready_in = STEP * tenth / 10
    local shot = gun:update(STEP, { { x = 700, y = 0, vx = -300, vy = 0 } })[1]
    local position, velocity = shell:flight(shot.origin, shot.velocity):at(STEP)
    local share = 1 - shot.delay / STEP
    local rest = {
      origin = shot.origin:lerp(position, share),
      velocity = shot.velocity:lerp(velocity, share),
      time = shot.delay + shot.time - STEP,
    }
    expect.near(rig.fly(body, rest, STEP), { 700 - 300 * (shot.delay + shot.time), 0 }, 0.1)
  end
end)

check("hits moving targets from moving shooters", function()
  Random.trials(100, function(random)
    local body, step = new_shell(random:between(0, 0.3)), 1 / random:integer(30, 144)
    local shell = ls_love.projectile(body, { speed = 900, step = step })
    local from = { x = 0, y = 0, vx = random:between(-50, 50), vy = random:between(-50, 50) }
    local target = { x = random:between(-500, 500), y = 100, vx = random:between(-60, 60), vy = 9 }
    local shot = assert(shell:aim(from, target, { arc = random:pick { "low", "high" } }))
    local goal = { target.x + target.vx * shot.time, target.y + target.vy * shot.time }
    expect.near(rig.fly(body, shot, step), goal, 0.1)
  end)
end)

check("is needed: the textbook shot misses", function()
  local shot = ls.projectile { speed = 700, gravity = { 0, 500 } }:aim({ 0, 0 }, { 600, 0 })
  assert(ls.vec2(rig.fly(new_shell(), shot, STEP)):distance(shot.point) > 3)
end)

check("lands in wind and drag that the game applies as a force", function()
  local body, wind, drag = new_shell(0.1), ls.vec2(-120, 0), 0.0006
  local keys = { speed = 900, step = STEP, wind = wind, quadratic_drag = drag }
  local shell = ls_love.projectile(body, keys)
  for _, arc in ipairs { "low", "high" } do
    local shot = assert(shell:aim({ 0, 0 }, { 500, -40 }, { arc = arc }))
    local reached = rig.fly(body, shot, STEP, function()
      local air = ls.vec2(body:getLinearVelocity()) - wind
      body:applyForce((air * (-drag * air:length() * body:getMass())):unpack())
    end)
    expect.near(reached, { 500, -40 }, 0.1)
  end
end)

check("flies a kinematic body straight, as the engine does", function()
  local body = new_shell(0.5)
  body:setType("kinematic")
  local shot = ls_love.projectile(body, { speed = 400, step = STEP }):aim({ 0, 0 }, { 300, 400 })
  expect.near(rig.fly(body, shot, STEP), { 300, 400 }, 0.1)
end)

check("knows the speed at which the engine cuts a body back", function()
  local body = new_shell()
  local shell = ls_love.projectile(body, { speed = 3500, step = STEP })
  body:setLinearVelocity(1e5, 0)
  body:getWorld():update(STEP)
  expect.near(ls.vec2(body:getLinearVelocity()):length(), shell.max_speed, 0.01)
  expect.refuses("too_fast", shell:aim({ 0, 0 }, { 100, 5000 }))
end)

check("lets options replace or remove what it read, and leaves them alone", function()
  local options = { step = STEP, damping = 0.25, max_speed = false }
  local shell = ls_love.projectile(new_shell(0.5), options)
  assert(shell.damping == 0.25 and shell.max_speed == nil and options.gravity == nil)
end)

check("names what is wrong", function()
  local body = new_shell()
  local function refuses(words, given, options)
    expect.raises(words, function()
      ls_love.projectile(given, options)
    end)
  end
  refuses({ "love.projectile", "Body", "World" }, body:getWorld(), { step = STEP })
  refuses({ "Body", "nil" }, nil, { step = STEP })
  refuses({ "options", "step" }, body)
  refuses({ "step must", "World:update", "nil" }, body, { speed = 100 })
  refuses({ "step must", "-1" }, body, { step = -1 })
  refuses({ "step must", "nan" }, body, { step = 0 / 0 })
  refuses({ "speed must", "3600", "getMeter", "4000" }, body, { step = STEP, speed = 4000 })
  refuses("sped", body, { step = STEP, sped = 100 })
  body:setType("static")
  refuses("static", body, { step = STEP })
  body:destroy()
  refuses("destroyed", body, { step = STEP })
end)

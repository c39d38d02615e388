local check = ...
local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local ls = require "leadshot"
local ls_love = require "leadshot.love"
local rig = require "rig"

local STEP = 1 / 60
local bullet = ls.projectile { speed = 500 }

local function new_target(world)
  local body = rig.ball(world or love.physics.newWorld(), 5, 300, 0)
  body:setLinearVelocity(0, 60)
  return ls_love.body(body), body
end

check("follows the body", function()
  local view, body = new_target()
  expect.near(view.position, { 300, 0 }, 1e-3)
  body:getWorld():update(0.5)
  body:setLinearVelocity(7, 8)
  expect.near(view.position, { 300, 30 }, 1e-3)
  expect.near(view.velocity, { 7, 8 }, 1e-3)
  assert(view.body == body)
end)

check("is a shooter and a target, even when it spins about a point off its origin", function()
  local world = love.physics.newWorld()
  local target, fixture = rig.add(world, love.physics.newCircleShape(40, 0, 5), 400, 0, "dynamic")
  fixture:setSensor(true)
  target:setLinearVelocity(-20, 90)
  target:setAngularVelocity(3)
  local shooter = love.physics.newBody(world, 0, 50, "kinematic")
  shooter:setLinearVelocity(30, -70)
  local shot = assert(bullet:aim(ls_love.body(shooter), ls_love.body(target)))
  expect.near(shot.velocity, shot.direction * 500 + ls.vec2(30, -70), 1e-3)
  for _ = 1, 100 do
    world:update(shot.time / 100)
  end
  expect.near(shot.origin + shot.velocity * shot.time, { target:getWorldCenter() }, 0.1)
end)

check("takes a flight as its motion, to hit a falling body", function()
  local world = love.physics.newWorld(0, 400)
  local view, body = new_target(world)
  body:setLinearDamping(0.3)
  body:getFixtures()[1]:setSensor(true)
  view.motion = ls_love.projectile(body, { step = STEP }):flight(view.position, view.velocity)
  local shell = rig.ball(world, 1)
  local shot = ls_love.projectile(shell, { step = STEP }):aim({ 0, 0 }, view, { time = 1 })
  shell:setLinearVelocity(shot.velocity:unpack())
  for _ = 1, 60 do
    world:update(STEP)
  end
  expect.near({ shell:getPosition() }, { body:getPosition() }, 0.1)
end)

check("works in batches and guns", function()
  local view = new_target()
  local wanted = bullet:aim({ 0, 0 }, { x = 300, y = 0, vx = 0, vy = 60 }).time
  local _, times = bullet:soonest({ { 0, 0 } }, ls.bodies { view })
  expect.near(times[1], wanted, 1e-5)
  local gun = ls.gun { projectile = bullet, turret = ls.turret { muzzle = { 10, 0 } } }
  assert(gun:update(STEP, { view })[1].target == view)
end)

check("makes no garbage", function()
  local view, from = new_target(), ls.vec2(0, 0)
  local options = { into = bullet:aim(from, view) }
  garbage.expect_none(function()
    assert(bullet:aim(from, view, options))
  end)
end)

check("names what is wrong", function()
  local view, body = new_target()
  expect.raises({ "love.body", "Body", "Fixture" }, function()
    ls_love.body(body:getFixtures()[1])
  end)
  expect.raises({ "love.body", "position" }, function()
    view.position = ls.vec2(1, 2)
  end)
  body:destroy()
  expect.raises({ "love.body", "destroyed" }, function()
    bullet:aim({ 0, 0 }, view)
  end)
  expect.raises({ "love.body", "destroyed" }, function()
    ls_love.body(body)
  end)
  view, body = new_target()
  body:release()
  expect.raises({ "love.body", "released" }, function()
    bullet:aim({ 0, 0 }, view)
  end)
end)

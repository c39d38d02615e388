local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local World = require "spec.flight.world"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local LIFETIME = World.LIFETIME

local function trials(count, trial)
  for _, physics in ipairs(World.PHYSICS) do
    it("agrees with a stepper: " .. physics, function()
      Random.trials(count, function(random, index)
        trial(World.new(random, physics), World.KINDS[index % #World.KINDS + 1])
      end)
    end)
  end
end

local function some_radius(world)
  return world.random:chance(0.5) and 0 or world:length(0.05, 1)
end

local function has_cast(parts)
  for _, part in ipairs(parts) do
    if part.is_cast then
      return true
    end
  end
  return false
end

-- The velocity on the way to `time`, which under an engine is the slope of the step.
local function arrival(world, path, time)
  local step = world.keys.step
  local _, velocity =
    path(step and math.max(math.ceil(time / step - 1e-7) - 0.5, 0.5) * step or time)
  return velocity
end

local function check_contact(world, parts, radius, path, time, contact)
  expect.near(contact.point, path(time), world.tolerance)
  expect.near(contact.velocity, arrival(world, path, time), 20 * world.tolerance)
  expect.near(Vector.of(contact.normal):length(), 1)
  assert(world:touches(parts, radius, contact.point, contact.normal), "the contact touches nothing")
  assert(Vector.of(contact.velocity):dot(Vector.of(contact.normal)) <= 0, "it is on the way out")
end

describe("flight:at", function()
  trials(10, function(world)
    local position, velocity = world:launch()
    local flight = world.projectile:flight(world:plain(position), world:plain(velocity))
    local path = stepper.flight(world.keys, position, velocity)
    for _ = 1, 10 do
      local time = world.random:between(0, 2 * LIFETIME)
      if world.keys.step and world.random:chance(0.5) then
        time = world.keys.step * math.floor(time / world.keys.step)
      end
      local point, speed = flight:at(time)
      local true_point, true_speed = path(time)
      expect.near(point, true_point, world.tolerance)
      expect.near(speed, true_speed, 20 * world.tolerance)
    end
  end)
end)

describe("flight:apex", function()
  trials(10, function(world)
    local position, velocity = world:launch()
    local path = stepper.flight(world.keys, position, velocity)
    local top, time = world.projectile:flight(world:plain(position), world:plain(velocity)):apex()
    expect.near(top, path(time), world.tolerance)
    for _, other in ipairs { 0, time - 1e-2, time + 1e-2, 0.5, 1, 2, 3, LIFETIME } do
      local rise = (path(math.max(0, math.min(other, LIFETIME))) - Vector.of(top)):dot(world.up)
      assert(rise <= world.tolerance, "it is higher at " .. other)
    end
  end)
end)

describe("flight:hit", function()
  trials(42, function(world, kind)
    local parts, surface = world:scene(kind)
    local position, velocity = world:launch()
    local radius, path = some_radius(world), stepper.flight(world.keys, position, velocity)
    local flight = world.projectile:flight(world:plain(position), world:plain(velocity))
    local point, time, speed, normal = flight:hit(surface, radius)
    if point then
      local contact = { point = point, velocity = speed, normal = normal }
      check_contact(world, parts, radius, path, time, contact)
    else
      assert.equal("never", time)
    end
    assert.is_nil(world:first_intrusion(parts, radius, path, point and time or LIFETIME))
  end)
end)

local function random_bounce(world, surface)
  return {
    surface = surface,
    radius = some_radius(world),
    restitution = world.random:pick { 1, world.random:between(0.3, 1) },
    friction = world.random:pick { 0, world.random:between(0, 0.6) },
    max_bounces = world.random:integer(1, 10),
  }
end

local function rebound(bounce, contact)
  return geometry.rebound(bounce, Vector.of(contact.velocity), Vector.of(contact.normal))
end

describe("flight:bounces", function()
  trials(28, function(world, kind)
    local parts, surface = world:scene(kind)
    local position, velocity = world:launch()
    local bounce = random_bounce(world, surface)
    local flight = world.projectile:flight(world:plain(position), world:plain(velocity), bounce)
    local contacts, since = flight:bounces(), 0
    assert(#contacts <= bounce.max_bounces)
    for i = 1, #contacts + 1 do
      local contact, path = contacts[i], stepper.flight(world.keys, position, velocity)
      local duration = (contact and contact.time or LIFETIME) - since
      local middle, speed = flight:at(since + duration * 0.4321)
      if i > 1 and not contact and Vector.of(speed):length() == 0 then
        local normal = Vector.of(contacts[i - 1].normal)
        local hop = (path(world.keys.step or 0.01) - position):dot(normal)
        local least_hop = has_cast(parts) and 0.005 * world.unit or world.tolerance
        assert(#contacts == bounce.max_bounces or hop < least_hop, "it stopped too soon")
        expect.near(middle, position, 0)
        break
      end
      assert(i <= bounce.max_bounces, "it did not stop")
      expect.near(middle, path(duration * 0.4321), world.tolerance)
      assert.is_nil(world:first_intrusion(parts, bounce.radius, path, duration, i > 1))
      if contact then
        check_contact(world, parts, bounce.radius, path, duration, contact)
        position, velocity, since = Vector.of(contact.point), rebound(bounce, contact), contact.time
      end
    end
  end)
end)

-- A flight that may bounce on the ground, and its path, rebuilt by the stepper from each contact.
local function rally(world)
  local position, velocity = world:launch()
  local ground = (world.centre - world.up * (2.5 * world.unit))[world.up_axis]
  local bounce = world.random:chance(0.6) and random_bounce(world, ground) or nil
  local flight = world.projectile:flight(world:plain(position), world:plain(velocity), bounce)
  local contacts, paths = flight:bounces(), { [0] = stepper.flight(world.keys, position, velocity) }
  for i, contact in ipairs(contacts) do
    paths[i] = stepper.flight(world.keys, contact.point, rebound(bounce, contact))
  end
  local rests = Vector.of(select(2, flight:at(LIFETIME))):length() == 0
  local function path(time)
    local count = #contacts
    while count > 0 and contacts[count].time > time do
      count = count - 1
    end
    local since = count > 0 and time - contacts[count].time or time
    return (paths[count](rests and count == #contacts and 0 or since))
  end
  return flight, path, bounce and bounce.radius or 0
end

describe("flight:catch", function()
  trials(30, function(world)
    local flight, path, radius = rally(world)
    local home, low = world:place(10):across(world.up), world:length(0, 1)
    home = home + world.up * (world.centre:dot(world.up) - 2.5 * world.unit)
    local catcher = {
      position = world:plain(home),
      speed = world:length(0, 12),
      reaction = world.random:between(0, 1),
      reach = world:length(0, 3),
      low = low,
      high = low + world:length(0, 4),
    }
    local function shortfall(time)
      local away = path(time) - home
      local height = away:dot(world.up) - radius
      local range = catcher.reach + catcher.speed * math.max(0, time - catcher.reaction)
      return math.max(low - height, height - catcher.high, away:across(world.up):length() - range)
    end
    local point, time = flight:catch(catcher)
    if point then
      expect.near(point, path(time), world.tolerance)
      assert(shortfall(time) <= world.tolerance, "it is out of reach")
    else
      assert.equal("never", time)
    end
    for sample = 0, point and time == 0 and -1 or 150 do
      local earlier = (point and time or LIFETIME) * sample / 150
      assert(shortfall(earlier) > -world.tolerance, "it can be caught at " .. earlier)
    end
  end)
end)

-- A target, and its position over time.
local function random_target(world)
  local kind = world.random:pick { "body", "function", "path", "flight" }
  local start, velocity, pull = world:place(10), world:vector(8), world:vector(4)
  if kind == "flight" then
    local flight, path = rally(world)
    return flight, path
  elseif kind == "path" then
    local points = { world:plain(start), world:plain(start + velocity) }
    return ls.motion.path { points = points, speed = velocity:length(), loop = true },
      function(time)
        return start + velocity * (1 - math.abs(time % 2 - 1))
      end
  end
  local function path(time)
    local swing = kind == "function" and math.sin(3 * time) or time * time / 2
    return start + velocity * time + pull * swing
  end
  if kind == "function" then
    return function(time)
      return world:plain(path(time))
    end, path
  end
  local body = { position = world:plain(start), velocity = world:plain(velocity) }
  body.acceleration = world:plain(pull)
  return body, path
end

describe("flight:closest_approach", function()
  trials(16, function(world)
    local flight, path = rally(world)
    local target, target_path = random_target(world)
    local distance, time = flight:closest_approach(target)
    expect.near(distance, path(time):distance(target_path(time)), 2 * world.tolerance)
    for sample = 0, 140 do
      local other = sample <= 100 and LIFETIME * sample / 100 or time + (sample - 120.5) / 500
      other = math.max(0, math.min(other, LIFETIME))
      local apart = path(other):distance(target_path(other))
      assert(apart > distance * (1 - 1e-6) - 2 * world.tolerance, "it is closer at " .. other)
    end
  end)
end)

-- How many separate times the arc is outside the margin; and whether that is too close to call.
local function clear_stretches(world, parts, clearance, path, duration)
  local stretches, was_clear, doubtful = 0, false, false
  local before, last = math.huge, math.huge
  for sample = 0, 200 do
    local point, gap = path(duration * sample / 200), math.huge
    for _, part in ipairs(parts) do
      gap = math.min(gap, part.gap(point) - clearance)
    end
    local turned = sample < 2 or sample == 200 or (gap - last) * (last - before) <= 0
    doubtful = doubtful or (turned and math.min(math.abs(gap), math.abs(last)) < 0.15 * world.unit)
    stretches = stretches + (gap > 0 and not was_clear and 1 or 0)
    before, last, was_clear = last, gap, gap > 0
  end
  return stretches, doubtful
end

describe("aiming with avoid", function()
  trials(28, function(world, kind)
    local parts, surface = world:scene(kind)
    local position, velocity = world:launch()
    local duration = world.random:between(0.5, 2.5)
    local path = stepper.flight(world.keys, position, velocity)
    local clearance = some_radius(world)
    local options = { time = duration, avoid = surface, clearance = clearance }
    local shot, why =
      world.projectile:aim(world:plain(position), world:plain(path(duration)), options)
    local stretches, doubtful = clear_stretches(world, parts, clearance, path, duration)
    if world:first_intrusion(parts, 0, path, duration) then
      expect.refuses("blocked", shot, why)
    elseif clearance == 0 then
      local _, time =
        world.projectile:flight(world:plain(position), world:plain(velocity)):hit(surface)
      assert.equal(time == "never" or time > duration, shot ~= nil)
    elseif not doubtful and not (has_cast(parts) and #parts > 1) then
      local _, grazes = clear_stretches(world, parts, 0, path, duration)
      assert(grazes or (shot ~= nil) == (stretches <= 1), why or "it is not blocked")
    end
  end)
end)

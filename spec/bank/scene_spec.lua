-- Bank shots among every kind of surface in general position, at any scale. A target is put on the
-- path of a real shot, so a hit by then exists. The specs' own stepper flies the answer again.
local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local World = require "spec.flight.world"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"
local solids = require "spec.level.solids"
local stepper = require "spec.support.stepper"
local verdict = require "spec.support.verdict"

local demand = verdict.demand
local LATEST = 0.9 * World.LIFETIME

local Scene = {}
Scene.__index = Scene

local function new_scene(random, physics, is_straight)
  local world = World.new(random, physics)
  local self = setmetatable({ world = world, random = random, parts = {} }, Scene)
  local keys, shape = world.keys, random:pick { "point", "point", "ball", "box" }
  self.origin = world:place(4)
  self.half, self.radius = solids.give_shape(world, keys, shape, 0.5)
  keys.speed = world:length(8, 16)
  if is_straight then
    keys.gravity, keys.acceleration, keys.wind, keys.magnus = false, false, false, false
  end
  self.projectile = world.projectile:with(keys)
  for key, value in pairs(keys) do
    keys[key] = value or nil
  end

  local surfaces = {}
  while #surfaces < 3 do
    local part = solids.make(world, random:pick(solids.KINDS[world.dimensions]))
    if part.gap(self.origin, self.half, self.radius) > 0.01 * world.unit then
      self.parts[#surfaces + 1], surfaces[#surfaces + 1] = part, part.surface
    end
  end
  local restitution, friction = random:pick { 1, 0.7, 1.1 }, random:pick { 0, 0, 0.1 }
  self.bounce = { surface = surfaces, restitution = restitution, friction = friction }
  self.bank = { surface = surfaces, restitution = restitution, friction = friction }
  self.bank.most = random:pick { 1, 1, 2 }
  return self
end

function Scene:flight(velocity)
  local world = self.world
  return self.projectile:flight(world:plain(self.origin), world:plain(velocity), self.bounce)
end

--- Whether two specks beside the projectile's leading point would meet the contact's own plane.
function Scene:is_flat(contact)
  local world, normal = self.world, Vector.of(contact.normal)
  local leading = Vector.of(contact.point) - normal * (self.radius - 1e-3 * world.unit)
  for _, axis in ipairs { "x", "y", "z" } do
    leading[axis] = leading[axis] - self.half[axis] * (normal[axis] < 0 and -1 or 1)
  end
  local aside = world:vector(5e-4)
  for _, start in ipairs { leading + aside, leading - aside } do
    local speck = ls.projectile {}:flight(world:plain(start), world:plain(normal * -world.unit))
    local _, time, _, met = speck:hit(self.bank.surface)
    if not met or time > 2e-3 or normal:distance(Vector.of(met)) > 1e-9 then
      return false
    end
  end
  return true
end

--- A target that some shot meets after all of its bounces, and when. Nil if none turns up.
function Scene:target(wants_flat)
  local world, random, most = self.world, self.random, self.bank.most
  for _ = 1, 30 do
    local velocity = random:direction(world.dimensions) * world.keys.speed
    local flight = self:flight(velocity)
    local contacts = flight:bounces()
    local first = contacts[most] and contacts[most].time or LATEST
    local last = math.min(contacts[most + 1] and contacts[most + 1].time or LATEST, LATEST)
    local time = first + random:between(0.1, 0.9) * (last - first)
    local point, onward = flight:at(time)
    if last - first > 0.2 and onward:length() > 0 then
      if not wants_flat or self:is_flat(contacts[1]) and self:is_flat(contacts[most]) then
        local drift, swerve =
          world:vector(random:pick { 0, 2 }), world:vector(random:pick { 0, 0, 1 })
        local start = Vector.of(point) - drift * time - swerve * (time * time / 2)
        return { position = start, velocity = drift, acceleration = swerve }, time
      end
    end
  end
end

function Scene:gap(point)
  return solids.least_gap(self.parts, point, self.half, self.radius)
end

--- Only the times and normals of its bounces are taken from the library.
function Scene:check(shot, target)
  local world, step = self.world, self.world.keys.step
  local position, velocity, since = self.origin, Vector.of(shot.velocity), 0
  local contacts, tolerance = self:flight(velocity):bounces(), 50 * world.tolerance
  demand(shot.bounces <= self.bank.most, "makes %d bounces", shot.bounces)
  for leg = 1, shot.bounces + 1 do
    local contact = leg <= shot.bounces and contacts[leg]
    local path = stepper.flight(world.keys, position, velocity)
    local duration = (contact and contact.time or shot.time) - since
    for sample = 1, 8 do
      demand(self:gap((path(duration * sample / 9))) > -tolerance, "leg %d goes inside", leg)
    end
    position, since = path(duration), since + duration
    if contact then
      demand(math.abs(self:gap(position)) <= tolerance, "bounce %d is off nothing", leg)
      local _, arrival = path(step and (math.ceil(duration / step) - 0.5) * step or duration)
      velocity = geometry.rebound(self.bounce, arrival, Vector.of(contact.normal))
    end
  end
  local moved = target.velocity * since + target.acceleration * (since * since / 2)
  expect.near(position, target.position + moved, tolerance)
end

--- Nil if there is nothing to shoot at, else whether the hit, or an earlier one, was found.
function Scene:try(wants_flat)
  local world, target, time = self.world, self:target(wants_flat)
  if target then
    local plain = {}
    for key, vector in pairs(target) do
      plain[key] = world:plain(vector)
    end
    local shot = self.projectile:aim(world:plain(self.origin), plain, { bank = self.bank })
    if shot then
      self:check(shot, target)
    end
    return shot ~= nil and shot.time <= time + 1e-4
  end
end

describe("a bank shot among any surfaces #slow", function()
  for _, physics in ipairs(World.PHYSICS) do
    it("is never missed if it is straight and off flat faces: " .. physics, function()
      local has_found = false
      Random.trials(12, function(random)
        local is_found = new_scene(random, physics, true):try(true)
        demand(is_found ~= false, "is missed")
        has_found = has_found or is_found
      end, function()
        return has_found
      end)
    end)
  end

  for _, is_straight in ipairs { true, false } do
    it(
      "is real, and mostly found, if " .. (is_straight and "faces curve" or "it curves"),
      function()
        local found, trials = 0, 0
        Random.trials(25, function(random, index)
          local physics = World.PHYSICS[index % #World.PHYSICS + 1]
          local is_found = new_scene(random, physics, is_straight):try(false)
          trials, found = trials + (is_found == nil and 0 or 1), found + (is_found and 1 or 0)
        end, function()
          return trials > 0 and found >= 0.7 * trials
        end)
      end
    )
  end
end)

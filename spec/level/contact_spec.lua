-- Points, balls and boxes against every kind of surface in general position, under every physics.
local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local World = require "spec.flight.world"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"
local solids = require "spec.level.solids"
local stepper = require "spec.support.stepper"

local Scene = {}
Scene.__index = Scene

--- A few surfaces, each tagged with itself, and a shaped projectile that starts clear of them.
local function new_scene(random, physics, index)
  local world = World.new(random, physics)
  local self = setmetatable({ world = world, parts = {} }, Scene)
  local shape, keys = random:pick { "point", "ball", "box" }, {}
  self.half, self.radius = solids.give_shape(world, keys, shape, 1)
  self.projectile = world.projectile:with(keys)
  self.position, self.velocity = world:launch()

  local kinds, surfaces = solids.KINDS[world.dimensions], {}
  for i = 1, random:pick { 1, 3 } do
    local part = solids.make(world, i == 1 and kinds[index % #kinds + 1] or random:pick(kinds))
    if part.gap(self.position, self.half, self.radius) > 0.01 * world.unit then
      self.parts[#self.parts + 1], surfaces[#surfaces + 1] = part, part.surface:tagged(part)
    end
  end
  -- Specks far away make the list long enough for an index.
  for i = 1, random:pick { 0, 8 } do
    local speck = world:plain(world.centre + Vector.new(i, 1e4, 0) * world.unit)
    surfaces[#surfaces + 1] = ls.surface.sphere(speck, world.unit)
  end
  self.surface = #surfaces == 1 and surfaces[1] or ls.surface.list(surfaces)
  return self
end

function Scene:gap(point)
  return solids.least_gap(self.parts, point, self.half, self.radius)
end

--- The first time from `time` at which the path touches, found by steps too short to cross the gap.
function Scene:march(path, time, duration)
  local unit = self.world.unit
  while time < duration do
    local point, velocity = path(time)
    local gap = self:gap(point)
    if gap < self.world.tolerance then
      return time
    end
    local step = math.min(gap / (velocity:length() + 4 * unit), 0.1)
    time = time + math.max(step, 1e-4 * math.min(gap / unit, 1e-3))
  end
end

function Scene:check_contact(path, time, contact)
  local world, point, normal = self.world, Vector.of(contact.point), Vector.of(contact.normal)
  expect.near(point:distance((path(time))) / world.tolerance, 0, 1)
  expect.near(self:gap(point) / world.tolerance, 0, 1)
  local probe = 1e-4 * world.unit
  expect.near(self:gap(point + normal * probe) / probe, 1, 0.01)
  assert(Vector.of(contact.velocity):dot(normal) <= 0, "it is on the way out")
  if not contact.column then
    expect.near(contact.tag.gap(point, self.half, self.radius) / world.tolerance, 0, 1)
  end
end

--- `trial` returns true if it met a contact, as some in every physics must.
local function trials(count, trial)
  for _, physics in ipairs(World.PHYSICS) do
    it("agrees with brute force: " .. physics, function()
      local has_met = false
      Random.trials(count, function(random, index)
        local scene = new_scene(random, physics, index)
        local path = stepper.flight(scene.world.keys, scene.position, scene.velocity)
        has_met = trial(scene, scene.world, path) or has_met
      end, function()
        return has_met
      end)
    end)
  end
end

describe("the first contact with a level", function()
  trials(21, function(scene, world, path)
    local flight = scene.projectile:flight(world:plain(scene.position), world:plain(scene.velocity))
    local point, time, velocity, normal, tag, column = flight:hit(scene.surface)
    local marched = scene:march(path, 0, World.LIFETIME)
    if not point then
      assert.same({ "never" }, { time, marched })
      return
    end
    local contact =
      { point = point, velocity = velocity, normal = normal, tag = tag, column = column }
    scene:check_contact(path, time, contact)
    assert(marched and time - marched < 0.01, "an earlier contact was missed")
    return true
  end)
end)

describe("a bounce in a level", function()
  trials(14, function(scene, world, path)
    local bounce = { surface = scene.surface, max_bounces = 3 }
    local flight =
      scene.projectile:flight(world:plain(scene.position), world:plain(scene.velocity), bounce)
    local since = 0
    for i, contact in ipairs(flight:bounces()) do
      local duration = contact.time - since
      scene:check_contact(path, duration, contact)
      local marched = scene:march(path, i > 1 and duration / 10 or 0, duration + 0.01)
      assert(marched and duration - marched < 0.01, "an earlier contact was missed")
      local velocity =
        geometry.rebound(bounce, Vector.of(contact.velocity), Vector.of(contact.normal))
      path, since = stepper.flight(world.keys, contact.point, velocity), contact.time
    end
    return since > 0
  end)
end)

describe("avoiding a level", function()
  trials(14, function(scene, world, path)
    local duration = world.random:between(0.3, 2)
    local from, goal = world:plain(scene.position), path(duration)
    local function is_clear(clearance)
      local options = { time = duration, avoid = scene.surface, clearance = clearance }
      return scene.projectile:aim(from, world:plain(goal), options) ~= nil
    end
    local marched = scene:march(path, 0, duration)
    assert.equal(not marched, is_clear(0))

    -- A margin that neither end is in, with the arc's least gap well to one side of it.
    local least, ends = math.huge, math.min(scene:gap(scene.position), scene:gap(goal))
    for i = 0, 60 do
      least = math.min(least, scene:gap((path(duration * i / 60))))
    end
    if not marched and least < 0.6 * ends and least > 0.5 * world.unit and scene.half.z == 0 then
      assert(is_clear(0.4 * least) and not is_clear(1.01 * least), "the margin is not kept")
    end
    return marched ~= nil
  end)
end)

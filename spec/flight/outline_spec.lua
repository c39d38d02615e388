local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local World = require "spec.flight.world"
local expect = require "spec.support.expect"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"

local ball = ls.projectile { gravity = { 0, -10 } }

local function corners_of(list, dimensions)
  local corners = {}
  for item = 1, #list, dimensions do
    corners[#corners + 1] =
      Vector.new(list[item], list[item + 1], dimensions == 3 and list[item + 2] or 0)
  end
  return corners
end

local function distance_to_line(point, corners)
  local least = math.huge
  for i = 2, #corners do
    least = math.min(least, geometry.segment_distance(Vector.of(point), corners[i - 1], corners[i]))
  end
  return least
end

describe("flight:outline", function()
  it("gives a straight flight its corners and no more", function()
    local walls = { ls.surface.plane({ 0, 0 }, { 0, 1 }), ls.surface.plane({ 0, 10 }, { 0, -1 }) }
    local pong = ls.projectile {}:flight({ 0, 5 }, { 10, 10 }, { surface = walls })
    assert.same({ 0, 5, 5, 10, 15, 0, 20, 5 }, pong:outline(2, 0.1))
  end)

  it("has two points even if the ball never moves", function()
    assert.same({ 1, 2, 1, 2 }, ball:flight({ 1, 2 }, { 3, 4 }):outline(0, 1))
  end)

  it("spends few points on a roll under an engine", function()
    local bounce = { surface = 0, restitution = 0, friction = 0.1, slide = true }
    local roll = ball:with({ engine = "love", step = 1 / 60 }):flight({ 0, 0 }, { 5, 0 }, bounce)
    assert.equal(4, #roll:outline(9, 0.01))
  end)

  it("refills a list, longer or shorter", function()
    local flight, list = ball:flight({ 0, 0 }, { 30, 40 }), {}
    for _, tolerance in ipairs { 0.1, 1e-5, 5 } do
      assert.equal(list, flight:outline(8, tolerance, list))
      assert.same(flight:outline(8, tolerance), list)
    end
  end)

  it("names what is wrong", function()
    local flight = ball:flight({ 0, 0 }, { 30, 40 })
    for words, arguments in pairs {
      duration = { -1, 1 },
      tolerance = { 1, 0 },
      into = { 1, 1, "list" },
      ["1000000 points"] = { 8, 1e-14 },
    } do
      expect.raises(words, function()
        flight:outline(arguments[1], arguments[2], arguments[3])
      end)
    end
  end)

  for _, physics in ipairs(World.PHYSICS) do
    it("keeps to its tolerance, and holds both ends and every bounce: " .. physics, function()
      Random.trials(14, function(random, index)
        local world = World.new(random, physics)
        local _, level = world:scene(World.KINDS[index % #World.KINDS + 1])
        local position, velocity = world:launch()
        local bounce =
          { surface = level, restitution = 0.5, friction = 0.2, slide = random:chance(0.5) }
        local flight = world.projectile:flight(world:plain(position), world:plain(velocity), bounce)
        local tolerance = world:length(0.01, 0.3)
        local corners = corners_of(flight:outline(World.LIFETIME, tolerance), world.dimensions)
        expect.near(corners[1], position, 0)
        expect.near(corners[#corners], flight:at(World.LIFETIME), world.tolerance)
        for sample = 1, 50 do
          local point = flight:at(World.LIFETIME * sample / 50)
          expect.near(distance_to_line(point, corners), 0, tolerance + world.tolerance)
        end
        for _, contact in ipairs(flight:bounces()) do
          local least = math.huge
          for _, corner in ipairs(corners) do
            least = math.min(least, corner:distance(contact.point))
          end
          expect.near(least, 0, 0)
        end
      end)
    end)
  end
end)

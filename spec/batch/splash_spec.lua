local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"

local new = Vector.new

local function place_at(creep, time)
  return Vector.of(creep.position) + Vector.of(creep.velocity) * time
end

local function caught_by(creeps, point, time, blast)
  local total, indices = 0, {}
  for i, creep in ipairs(creeps) do
    if place_at(creep, time):distance(Vector.of(point)) <= blast then
      total, indices[#indices + 1] = total + (creep.worth or 1), i
    end
  end
  return total, indices
end

--- The best of the shots at each creep, and midway between each two.
local function best_of_pairs(aim, creeps, dimensions, blast)
  local best = 0
  for i, a in ipairs(creeps) do
    for j = 1, i do
      local b = creeps[j]
      local shot = aim {
        position = ((Vector.of(a.position) + Vector.of(b.position)) / 2):plain(dimensions),
        velocity = ((Vector.of(a.velocity) + Vector.of(b.velocity)) / 2):plain(dimensions),
      }
      best =
        math.max(best, shot and caught_by(creeps, shot.point, shot.delay + shot.time, blast) or 0)
    end
  end
  return best
end

--- The best place is at a creep, or where two rims cross.
local function best_in_plane(creeps, blast)
  local best = 0
  for _, a in ipairs(creeps) do
    for _, b in ipairs(creeps) do
      local from, half = Vector.of(a.position), (Vector.of(b.position) - Vector.of(a.position)) / 2
      local span = half:length()
      local height = span > 0 and span <= blast and math.sqrt(blast ^ 2 - span ^ 2) / span or 0
      local place = from + half + new(-half.y, half.x, 0) * height
      best = math.max(best, (caught_by(creeps, place, 0, blast * (1 + 1e-12))))
    end
  end
  return best
end

local function random_creeps(random, dimensions, count, speed, least_worth)
  local creeps, is_level = {}, random:chance(0.5)
  for i = 1, count do
    local position = new(random:integer(4, 24), random:integer(-10, 10), 0) * 5
    local velocity = random:vector(dimensions, speed)
    if dimensions == 3 then
      position.z, position.y = position.y, is_level and 0 or random:integer(-20, 20)
      velocity.y = is_level and 0 or velocity.y
    end
    creeps[i] = { position = position:plain(dimensions), velocity = velocity:plain(dimensions) }
    creeps[i].worth = random:integer(least_worth, 4)
  end
  return creeps
end

describe("splash", function()
  local bullet = ls.projectile { speed = 100 }

  it("bursts between two, and in the middle of them", function()
    local creeps = { { 100, 30 }, { 100, -30 }, { 300, 0 } }
    local shot, total, caught = bullet:splash({ 0, 0 }, creeps, { blast = 40 })
    assert.same({ 2, { 1, 2 } }, { total, caught })
    expect.near(shot.point, { 100, 0 }, 2)
  end)

  it("spares a friend, and refuses when nothing is worth a shot", function()
    local creeps = { { 100, 0, worth = 1 }, { 110, 0, worth = -5 } }
    local options = { blast = 40, weight = "worth" }
    assert.same({ 1 }, (select(3, bullet:splash({ 0, 0 }, creeps, options))))
    creeps[2][1] = 100
    expect.refuses("out_of_range", bullet:splash({ 0, 0 }, creeps, options))
    expect.refuses("out_of_range", bullet:splash({ 0, 0 }, {}, options))
  end)

  it("catches what is out of range itself, and what a wall hides", function()
    local short = bullet:with { lifetime = 1 }
    assert.equal(1, (select(2, short:splash({ 0, 0 }, { { 135, 0 } }, { blast = 40 }))))
    expect.refuses("out_of_range", short:splash({ 0, 0 }, { { 141, 0 } }, { blast = 40 }))
    local options = { blast = 40, avoid = ls.surface.box({ 80, -999 }, { 90, 999 }) }
    assert.is_true(bullet:splash({ 0, 0 }, { { 100, 0 } }, options).point.x <= 80)
    expect.refuses("blocked", bullet:splash({ 0, 0 }, { { 300, 0 } }, options))
  end)

  it("takes every kind of target, packed or not", function()
    local creeps = {
      ls.motion.path { points = { { 100, -50 }, { 100, 99 } }, speed = 50 },
      function(t)
        return { 100, 50 - 50 * t }
      end,
      bullet:flight({ 150, 0 }, { -50, 0 }),
    }
    for _, targets in ipairs { creeps, ls.bodies(creeps) } do
      assert.equal(3, (select(2, bullet:splash({ 0, 0 }, targets, { blast = 3 }))))
    end
  end)

  it("finds the best there is for still creeps in a plane", function()
    Random.trials(30, function(random)
      local creeps, blast =
        random_creeps(random, 2, random:integer(1, 30), 0, 1), random:integer(1, 5) * 5
      local _, total = bullet:splash({ 0, 0 }, creeps, { blast = blast, weight = "worth" })
      assert.equal(best_in_plane(creeps, blast), total)
    end)
  end)

  for dimensions = 2, 3 do
    it(("does as well as any target or pair, in %dD"):format(dimensions), function()
      local shots = 0
      Random.trials(16, function(random)
        local function vector(x, y, z)
          return new(x, y, z):plain(dimensions)
        end
        local keys = { speed = random:pick { 30, 60 }, gravity = vector(0, -10, 0) }
        keys.damping = random:pick { 0, 0.1 }
        local projectile, turret = ls.projectile(keys), ls.turret { muzzle = vector(1, 0, 2) }
        local count = random:chance(0.15) and 52 or random:integer(1, 24)
        local creeps = random_creeps(random, dimensions, count, 8, -3)
        local options = { delay = random:pick { 0, 0.5 } }
        options.avoid = random:chance(0.4) and ls.surface.box(vector(9, -9, -9), vector(10, 5, 9))
        local method = random:chance(0.3) and { turret, projectile }
          or { projectile, vector(0, 0, 0) }
        local best = best_of_pairs(function(target)
          return method[1]:aim(method[2], target, options)
        end, creeps, dimensions, 15)
        options.blast, options.weight = 15, "worth"
        local shot, total, caught = method[1]:splash(method[2], creeps, options)
        assert(best <= (shot and total or 0), "a plainer shot does better")
        if shot then
          expect.hits(keys, shot.point, shot)
          local moment = shot.delay + shot.time
          assert.same({ caught_by(creeps, shot.point, moment, 15 + 1e-9) }, { total, caught })
          shots = shots + 1
        end
      end, function(share)
        return shots > 8 * share
      end)
    end)
  end

  it("does not follow a shadow's edge, or a friend on top of a foe, to the end", function()
    Random.trials(6, function(random, trial)
      local keys = { speed = 60, work_limit = 1e5, gravity = trial % 2 == 0 and { 0, -10, 0 } }
      local creeps = random_creeps(random, 3, 20, 8, 1)
      for i = 1, trial % 3 == 0 and 19 or 0 do
        creeps[20 + i] =
          { position = creeps[i].position, velocity = creeps[i].velocity, worth = -4 }
      end
      local options = { blast = 15, weight = "worth" }
      options.avoid = ls.surface.box({ 9, -9, -2 }, { 10, 2, 2 })
      local shot, reason = ls.projectile(keys):splash({ 0, 0, 0 }, creeps, options)
      assert(reason ~= "no_convergence" and not (shot and shot.partial), "it ran out of work")
    end)
  end)

  it("gives the best so far at a work limit", function()
    local creeps = random_creeps(Random.new(1), 2, 100, 8, 1)
    local shot = bullet:with({ work_limit = 30 }):splash({ 0, 0 }, creeps, { blast = 15 })
    assert.is_true(shot.partial)
  end)

  it("names what is wrong", function()
    local faults = {
      blast = {},
      ["blast must"] = { blast = 0 },
      weight = { blast = 1, weight = 2 },
      ["targets[1].name"] = { blast = 1, weight = "name" },
      hitbox = { blast = 1, hitbox = 1 },
      best_effort = { blast = 1, best_effort = true },
    }
    for word, options in pairs(faults) do
      expect.raises(word, function()
        bullet:splash({ 0, 0 }, { { 9, 0, name = "orc" } }, options)
      end)
    end
  end)
end)

local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local scenes = require "spec.batch.scenes"

local FIELDS = { "origin", "velocity", "direction", "point", "speed", "delay", "time", "miss" }

local function expect_same_shot(expected, actual)
  assert(not expected == not actual, "only one call gave a shot")
  for _, field in ipairs(expected and FIELDS or {}) do
    assert(expected[field] == actual[field], field)
  end
end

-- Returns the number of hits.
local function expect_answers_of_aim(projectile, shooters, targets, options)
  local expected, hits = {}, 0
  for i = 1, math.max(#shooters, #targets) do
    expected[i] = { projectile:aim(shooters[i] or shooters[1], targets[i] or targets[1], options) }
    hits = hits + (expected[i][1] and 1 or 0)
  end
  local function check(given)
    local shots = projectile:aim_many(shooters, given, options)
    assert.equal(#expected, #shots)
    for i, answer in ipairs(expected) do
      local shot, reason, best = shots:get(i)
      assert(answer[2] == reason, ("pair %d: %s"):format(i, tostring(reason)))
      expect_same_shot(answer[1], shot)
      expect_same_shot(answer[3], best)
    end
  end
  check(targets)
  scenes.on_each_width(targets, check)
  return hits
end

describe("projectile:aim_many", function()
  local bullet = ls.projectile { speed = 50 }

  it("solves pair by pair, one against all, and all against one", function()
    local near, far = { 0, 0 }, { 0, -100 }
    local function times(shooters, targets)
      local shots = bullet:aim_many(shooters, targets)
      return { #shots, shots:get(1).time, shots:get(2).time }
    end
    assert.same({ 2, 2, 6 }, times({ near, far }, { { 0, 100 }, { 0, 200 } }))
    assert.same({ 2, 2, 4 }, times({ near }, { { 0, 100 }, { 0, 200 } }))
    assert.same({ 2, 2, 4 }, times({ near, far }, { { 0, 100 } }))
    for _, alone in ipairs { near, ls.vec2(), { x = 0, y = 0 }, { position = near } } do
      assert.same({ 2, 2, 4 }, times(alone, { { 0, 100 }, { 0, 200 } }))
    end
    assert.equal(0, #bullet:aim_many({ near }, {}))
    assert.equal(0, #bullet:aim_many({}, {}))
  end)

  it("gives shots that hit, and none of them late, at any scale", function()
    local hits = 0
    Random.trials(12, function(random)
      local unit = random:magnitude(1e-6, 1e6)
      local keys = { speed = 40 * unit, gravity = { 0, 0, -9.81 * unit } }
      local targets = scenes.list(25, scenes.body, random, 3, 150 * unit, 60 * unit)
      local shots = ls.projectile(keys):aim_many({ { 0, 0, 0 } }, targets)
      for i, body in ipairs(targets) do
        local function at(time)
          local drift = Vector.of(body.velocity) + Vector.of(body.acceleration) * (time / 2)
          return Vector.of(body.position) + drift * time
        end
        local shot = shots:get(i)
        if shot then
          expect.hits(keys, at, shot)
          hits = hits + 1
        end
        for share = 0.02, 0.99, 0.02 do
          local time = share * (shot and shot.time or 20)
          local fallen = Vector.of(keys.gravity) * (time * time / 2)
          assert(at(time):distance(fallen) > keys.speed * time, "an earlier hit exists")
        end
      end
    end, function(share)
      return hits > 50 * share
    end)
  end)

  it("has the bits of aim in a vacuum, on every width and for every count", function()
    local hits = 0
    Random.trials(70, function(random, count)
      local dimensions = random:integer(2, 3)
      local projectile = ls.projectile {
        speed = random:between(15, 80),
        gravity = random:vector(dimensions, 15):plain(dimensions),
        inherit = random:pick { 0, 0.5, 1 },
        lifetime = random:pick { 2, 600 },
      }
      local shooters =
        scenes.list(random:pick { 1, count }, scenes.body, random, dimensions, 30, 10)
      local targets = scenes.list(count, scenes.body, random, dimensions, 300, 40)
      local options = { delay = random:pick { 0, 0.7 }, best_effort = random:chance(0.2) }
      options.arc = random:pick { "any", "low", "high" }
      hits = hits + expect_answers_of_aim(projectile, shooters, targets, options)
    end, function(share)
      return hits > 500 * share
    end)
  end)

  it("has the answers of aim at the edges of what the kernel proves", function()
    local shell, targets = ls.projectile { speed = 10, gravity = { 0, -10 } }, { { 0, 0 } }
    for power = 1, 16 do
      targets[#targets + 1] = { 10 - 10 ^ -power, 0 }
      targets[#targets + 1] = { 10 + 10 ^ -power, 0 }
      targets[#targets + 1] = { 10 ^ (-power * 19), 0 }
      targets[#targets + 1] = { 10 ^ (power * 3), 0 }
      targets[#targets + 1] = { x = 5, y = 0, vx = -(10 ^ power), vy = 0 }
    end
    assert(expect_answers_of_aim(shell, { { 0, 0 } }, targets) > 16)
  end)

  it("has the answers of aim for every projectile, option and kind of target", function()
    local hits = 0
    Random.trials(40, function(random)
      local dimensions = random:integer(2, 3)
      local projectile = ls.projectile(scenes.keys(random, dimensions))
      local shooters = scenes.list(random:pick { 1, 6 }, scenes.body, random, dimensions, 10, 5)
      local targets = scenes.list(random:pick { 1, 6, 6 }, scenes.target, random, dimensions, 50, 8)
      hits = hits + expect_answers_of_aim(projectile, shooters, targets, scenes.options(random))
    end, function(share)
      return hits > 40 * share
    end)
  end)

  it("takes beams and speed caps", function()
    local targets = { { 3, 4 }, { 0, -300 }, { 0, 0 } }
    assert.equal(2, expect_answers_of_aim(bullet:with { speed = math.huge }, { { 0, 0 } }, targets))
    local capped = bullet:with { gravity = { 0, -10 }, max_speed = 60 }
    assert.equal(1, expect_answers_of_aim(capped, { { 0, 0 } }, targets))
  end)

  it("refills a result and a shot, whatever they held", function()
    local shots = bullet:aim_many({ { 0, 0 } }, { { 50, 0 } })
    local shot = shots:get(1)
    local many = { { 0, 0, 100 }, { 0, 0, 0 }, { 0, 0, 200 } }
    assert.equal(shots, bullet:aim_many({ { 0, 0, 0 } }, many, { into = shots }))
    assert.equal(3, #shots)
    assert.equal(shot, shots:get(3, shot))
    assert.equal(ls.vec3(0, 0, 200), shot.point)
    expect.refuses("too_close", shots:get(2, shot))
    assert.equal(4, shot.time)
  end)

  it("raises on misuse", function()
    local shots = bullet:aim_many({ { 0, 0 } }, { { 1, 0 } })
    local two, three = { { 0, 0 }, { 1, 0 } }, { { 2, 0 }, { 3, 0 }, { 4, 0 } }
    for words, action in pairs {
      [{ "aim_many", "2 shooters", "3 targets" }] = { two, three },
      [{ "shooters[2]", "nan" }] = { { { 0, 0 }, { 0 / 0, 0 } }, two },
      [{ "targets[2]", "z" }] = { two, { { 1, 1 }, { 1, 1, 1 } } },
      [{ "targets", "z" }] = { two, ls.bodies { { 1, 1, 1 } } },
      [{ "targets", "list", "one body" }] = { two, { x = 0, y = 0 } },
      [{ "targets", "list", '"boss"' }] = { two, { boss = { 5, 5 } } },
      [{ "shooters", "list", "7" }] = { 7, two },
      [{ "targets", "nil" }] = { two },
      [{ "shooters[1]", "body" }] = { ls.bodies { print }, two },
      [{ "into", "shots" }] = { two, two, { into = {} } },
      [{ "slew" }] = { two, two, { slew = true } },
      [{ "arcs" }] = { two, two, { arcs = "low" } },
    } do
      expect.raises(words, function()
        bullet:aim_many(action[1], action[2], action[3])
      end)
    end
    for _, index in ipairs { 0, 2, 1.5, "1" } do
      expect.raises({ "shots:get", "index" }, function()
        shots:get(index)
      end)
    end
  end)

  it("names the pair whose launch the engine cannot step", function()
    local dart = ls.projectile { speed = 10, quadratic_drag = 0.1, engine = "love", step = 0.1 }
    local shooters = { { 0, 0 }, { x = 0, y = 0, vx = 1000, vy = 0 } }
    expect.raises({ "shooters[2]", "step" }, function()
      dart:aim_many(shooters, { { 5, 0 } })
    end)
  end)
end)

local Random = require "spec.support.random"
local expect = require "spec.support.expect"
local fixtures = require "spec.flight.fixtures"
local ls = require "leadshot"
local plain = require "spec.saving.plain"
local range = require "spec.pool.range"

local function play(pool, foes, frames)
  local log = {}
  for _, dt in ipairs(frames) do
    for _, event in ipairs(pool:update(dt, foes)) do
      log[#log + 1] = range.kept(event, 0)
    end
    log[#log + 1] = pool:positions()
  end
  return log
end

--- A pool in the middle of a battle, a fresh one like it, and the targets.
local function battle(random, index)
  local world, projectile = range.world(random, index)
  local keys = { projectile = projectile, surface = world:scene("ground")[1].surface }
  keys.hitbox, keys.pierce = 2 * world.unit, random:pick { 0, 3 }
  keys.bounce = index % 3 > 0 and { restitution = 0.5, friction = 0.3, slide = index % 3 == 1 }
    or nil
  keys.homing = index % 3 ~= 1 and ls.homing { turn_rate = 1 } or nil
  local own = {
    projectile,
    projectile:with { lifetime = 3, speed = 5 * world.unit },
    world.projectile:with { quadratic_drag = ls.drag.g7(0.3, { metre = world.unit }) },
  }
  local pool, foes = range.pool(random, keys), {}
  for id = 1, 6 do
    local origin, velocity = world:launch()
    foes[id] = { position = world:plain(world:place(8)) }
    local shot = { origin = world:plain(origin), velocity = world:plain(velocity), delay = id / 5 }
    shot.projectile, shot.target = random:pick(own), id % 2 == 0 and foes[1] or nil
    pool:add(shot, { damage = id }, foes[id])
  end
  play(pool, foes, { 0.3, random:between(0, 2), 0.05 })
  return pool, range.pool(random, keys), foes
end

describe("a saved pool", function()
  it("goes on bit for bit", function()
    local shots = 0
    Random.trials(45, function(random, index)
      local pool, other, foes = battle(random, index)
      local frames, next_dt, copies = {}, range.frames(random, 0.15), plain.round_trip(foes)
      for i = 1, 15 do
        frames[i] = next_dt()
      end
      shots = shots + pool:count()
      ls.restore(other, plain.round_trip(ls.save(pool, foes)), copies)
      assert.same(pool:positions(), other:positions())
      assert.same(play(pool, foes, frames), play(other, copies, frames))
      local shot = { origin = foes[1].position, velocity = { 0, 0, foes[1].position.z and 0 } }
      assert.equal(pool:add(shot), other:add(shot))
    end, function(share)
      return shots > 100 * share
    end)
  end)

  it("does so for a shot that slides over a casting function", function()
    local keys = {
      projectile = ls.projectile { gravity = { 0, -10 } },
      surface = { fixtures.cast_floor, ls.surface.plane({ 8, 0 }, { -1, 0.3 }) },
      bounce = { restitution = 0.3, friction = 0.05, slide = true },
    }
    local pool, other = ls.pool(keys), ls.pool(keys)
    pool:add { origin = { 0, 1 }, velocity = { 9, 0 } }
    for _ = 1, 60 do
      ls.restore(other, plain.round_trip(ls.save(pool)))
      assert.same(play(pool, nil, { 1 / 30 }), play(other, nil, { 1 / 30 }))
    end
    assert.equal(1, pool:count())
  end)

  it("does so for a shot that four faces hold", function()
    local function sway(_, _, time)
      return { 3 * math.sin(3 * time), 0, 3 * math.cos(3 * time) }
    end
    local keys = {
      projectile = ls.projectile { gravity = { 0, -10, 0 }, force = sway },
      surface = {},
      bounce = { restitution = 0, slide = true },
    }
    for i, normal in ipairs { { 1, 1, 0 }, { -1, 1, 0 }, { 0, 1, 1 }, { 0, 1, -1 } } do
      keys.surface[i] = ls.surface.plane({ 0, 0, 0 }, normal)
    end
    local pool, other = ls.pool(keys), ls.pool(keys)
    pool:add { origin = { -0.5, 0.5, -0.5 }, velocity = { 0, 0, 0 } }
    for _ = 1, 60 do
      ls.restore(other, plain.round_trip(ls.save(pool)))
      assert.same(play(pool, nil, { 1 / 20 }), play(other, nil, { 1 / 20 }))
    end
  end)

  it("either is refused, changing nothing, or still flies, whichever number is damaged", function()
    local refused = 0
    Random.trials(30, function(random, index)
      local pool, _, foes = battle(random, index)
      local sound = ls.save(pool, foes)
      for _ = 1, #sound.shots > 0 and 5 or 0 do
        local saved = plain.round_trip(sound)
        local shot = random:pick(saved.shots)
        local record = random:pick { saved, shot, shot.flight, shot.flight }
        local keys = {}
        for key in pairs(record) do
          keys[#keys + 1] = key
        end
        table.sort(keys)
        record[random:pick(keys)] = random:pick { -1, 0.5, 7, 1e200, 0 / 0, "x", {} }
        local ok, message = pcall(ls.restore, pool, saved, foes)
        if ok then
          pool:update(0.1, foes)
          ls.restore(pool, sound, foes)
        else
          assert.matches("restore: .*saved", message)
          refused = refused + 1
        end
        assert.same(sound, ls.save(pool, foes))
      end
    end, function(share)
      return refused > 50 * share
    end)
  end)

  it("cannot hold a force that the pool's projectile does not have", function()
    local pool = ls.pool { projectile = ls.projectile {} }
    local forced = ls.projectile { force = print }
    pool:add { origin = { 0, 0 }, velocity = { 0, 0 }, projectile = forced }
    expect.raises("force", function()
      ls.save(pool)
    end)
  end)
end)

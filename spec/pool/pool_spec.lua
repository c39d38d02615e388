local expect = require "spec.support.expect"
local garbage = require "spec.support.garbage"
local ls = require "leadshot"
local range = require "spec.pool.range"
local watched_hooks = require "spec.support.watched_hooks"

local near, raises = expect.near, expect.raises
local dart = ls.projectile { lifetime = 10 }

local function shot(x, y, vx, vy)
  return { origin = { x, y }, velocity = { vx, vy } }
end

local function no_force()
  return { 0, 0 }
end

describe("a pool", function()
  it("adds, finds, lists and removes shots, and never reuses an id", function()
    local pool = ls.pool { projectile = dart }
    assert.same({}, pool:positions())
    for id = 1, 300 do
      assert.equal(id, pool:add(shot(id, 0, 0, 2)))
      if id % 3 > 0 then
        assert.is_true(pool:remove(id))
      end
    end
    pool:update(0.5)
    local position, velocity = pool:get(6)
    near(position, { 6, 1 })
    near(velocity, { 0, 2 })
    assert.same({ 100, false }, { pool:count(), pool:remove(5) })
    assert.is_nil(pool:get(5))
    local list = pool:positions { 1, 2, 3 }
    assert.same({ 200, 3, 1, 300, 1 }, { #list, list[1], list[2], list[199], list[200] })
    pool:clear()
    assert.same({ 0, {} }, { pool:count(), pool:positions(list) })
    assert.equal("301", tostring(pool:add(shot(0, 0, 0, 0))))
    assert.equal("pool", ls.type(pool))
  end)

  it("holds a shot at its origin until its delay is over", function()
    local pool = ls.pool { projectile = dart, hitbox = 1 }
    local id = pool:add { origin = { 0, 0, 5 }, velocity = { 1, 0, 0 }, delay = 2 }
    assert.same({}, pool:update(1.5, { { 0, 0, 5 } }))
    assert.same({ 0, 0, 5 }, pool:positions())
    near(pool:update(1, { { 0, 0, 5 } })[1].time, 0.5)
    assert.is_nil(pool:get(id))
  end)

  it("gives each kind of event its own fields, whatever the game did to the last ones", function()
    local level = ls.surface.grid { tiles = { "..#" }, size = 4 }
    local pool, foe = ls.pool { projectile = dart, surface = level, hitbox = 1 }, { x = 0, y = 9 }
    for _ = 1, 2 do
      local first = pool:add(shot(1, 1, 1, 0), false)
      pool:add(shot(0, 5, 0, 1), foe)
      pool:add(shot(0, 0, -1, 0))
      local events = pool:update(20, { { 50, 50 }, foe })
      local v = ls.vec2
      assert.same({
        {
          kind = "target",
          id = first + 1,
          data = foe,
          time = 3,
          gone = true,
          point = v(0, 8),
          velocity = v(0, 1),
          normal = v(0, -1),
          target = foe,
          index = 2,
        },
        {
          kind = "surface",
          id = first,
          data = false,
          time = 7,
          gone = true,
          point = v(8, 1),
          velocity = v(1, 0),
          normal = v(-1, 0),
          tag = "#",
          column = 3,
          row = 1,
        },
        {
          kind = "expired",
          id = first + 2,
          time = 10,
          gone = true,
          point = v(-10, 0),
          velocity = v(-1, 0),
        },
      }, events)
      events[1].point, events[2].kind, events[3].velocity, events[1], events[4] = 7, nil, {}, nil, 1
    end
    assert.same({}, pool:update(1))
  end)

  it("notices a tile or a wall that appears in front of a shot, or goes", function()
    for _, wrap in ipairs { false, true } do
      local grid = ls.surface.grid { tiles = { "....#....." }, size = 1 }
      local pool = ls.pool { projectile = dart, surface = wrap and { grid } or grid }
      pool:add(shot(0.5, 0.5, 1, 0))
      pool:update(1)
      grid:set(5, 1, false)
      grid:set(8, 1, "new")
      assert.same({}, pool:update(5))
      assert.equal("new", pool:update(1)[1].tag)
    end
  end)

  it("stops at a casting function, and at a wall of no thickness that a frame ends on", function()
    local function cast(from, to)
      return from.x < 3 and to.x >= 3 and (3 - from.x) / (to.x - from.x), { -1, 0 }
    end
    for _, wall in ipairs { cast, ls.surface.segment({ 3, -1 }, { 3, 1 }) } do
      local pool = ls.pool { projectile = dart, surface = wall }
      local id = pool:add(shot(0, 0, 4, 0))
      local event = range.run(pool, function()
        return 0.25
      end)[id][1]
      assert.equal("surface", event.kind)
      near(event.at, 0.75)
    end
  end)

  it("takes a view and its object for one target, in a list or a set", function()
    local view, me, foe =
      ls.view { vx = "dx", vy = "dy" },
      { x = 0, y = 0, dx = 0, dy = 0 },
      { x = 5, y = 0, dx = 0, dy = 0 }
    local pool = ls.pool { projectile = dart, hitbox = 2, pierce = 5 }
    pool:add(shot(0, 0, 1, 0), nil, view(me))
    assert.equal(view(foe), pool:update(4, ls.bodies { me, view(foe), foe })[1].target)
    assert.same({}, pool:update(1, { foe, view(me) }))
  end)

  it("hits where a tracker says that its target is", function()
    local tracker, pool = ls.tracker(), ls.pool { projectile = dart, hitbox = 1 }
    for time = 0, 9 do
      tracker:observe(time, { 20 - time, 0 })
    end
    pool:add(shot(0, 0, 9, 0))
    near(pool:update(2, { tracker })[1].time, 1, 1e-6)
  end)

  it("steers once an update, for as long as the shot's target is in the list", function()
    local homing, foe = ls.homing { turn_rate = 2 }, { x = 0, y = 30, vx = 3, vy = 0 }
    local pool = ls.pool { projectile = dart, hitbox = 1, homing = homing }
    local missile = { position = ls.vec2(0, 0), velocity = ls.vec2(20, 0) }
    local id = pool:add { origin = missile.position, velocity = missile.velocity, target = foe }
    for frame = 1, 200 do
      local is_listed = frame < 10 or frame > 15
      missile.velocity = is_listed and homing:steer(missile, foe, 0.05) or missile.velocity
      local event = pool:update(0.05, { { 900, 900 }, is_listed and foe or nil })[1]
      if event then
        assert.equal(foe, event.target)
        return
      end
      missile.position, foe.x = missile.position + missile.velocity * 0.05, foe.x + 0.15
      near(pool:get(id), missile.position)
    end
    error("it never hit")
  end)

  it("flies any number of projectiles at once, each with its own force", function()
    local pool = ls.pool { projectile = dart }
    for i = 1, 90 do
      local added = shot(0, 0, 0, 0)
      added.projectile = ls.projectile {
        gravity = i % 2 == 0 and { 0, i } or nil,
        force = i % 2 == 1 and function()
          return { 0, i }
        end or nil,
      }
      pool:add(added)
    end
    collectgarbage()
    pool:update(1)
    pool:update(1)
    for i = 1, 90 do
      near(pool:get(i), { 0, 2 * i })
    end
  end)

  it("ends a shot that runs out of work, and flies the others", function()
    local pool, slow = ls.pool { projectile = dart }, shot(0, 0, 1, 0)
    slow.projectile =
      ls.projectile { force = no_force, engine = "love", step = 0.01, work_limit = 5 }
    pool:add(slow)
    local other = pool:add(shot(0, 0, 1, 0))
    assert.equal("expired", pool:update(5)[1].kind)
    near(pool:get(other), { 5, 0 })
  end)

  it("ends a shot whose numbers grow too large to follow", function()
    local pool = ls.pool { projectile = ls.projectile { force = no_force } }
    pool:add(shot(3, 4, 0, 9e49))
    local event = pool:update(2)[1]
    assert.equal("expired", event.kind)
    near(event.point, { 3, 4 })
  end)

  it("lets the game add and remove while it reads the events", function()
    local pool, seen =
      ls.pool { projectile = dart, surface = ls.surface.plane({ 1, 0 }, { -1, 0 }) }, {}
    for i = 1, 10 do
      pool:add(shot(0, 0, 11 - i, 0), i)
    end
    for place, event in ipairs(pool:update(2)) do
      seen[place] = event.data
      for _ = 1, 20 do
        pool:remove(pool:add(shot(0, 0, -1, 0), "new") - 3)
      end
    end
    assert.same({ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 }, seen)
    assert.equal(3, pool:count())
  end)

  it("keeps no data, owner or target alive once it is done with them", function()
    local pool, watched =
      ls.pool { projectile = dart, hitbox = 1, pierce = 1 }, setmetatable({}, { __mode = "v" })
    local function play()
      local held = { {}, {}, { x = 9, y = 9 }, { x = 3, y = 0 }, dart:with { lifetime = 5 } }
      for place, value in ipairs(held) do
        watched[place] = value
      end
      pool:add({ origin = { 0, 0 }, velocity = { 1, 0 }, projectile = held[5] }, held[1], held[3])
      pool:remove(pool:add(shot(0, 0, 1, 0), held[2]))
      assert.equal(2, #pool:update(6, { held[3], held[4] }))
      pool:update(0)
    end
    play()
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(watched))
  end)

  it("makes no garbage in a steady frame #native", function()
    local hooks, foes, list = ls.hooks(), {}, {}
    hooks:on("hit", "count", function(event)
      event.seen = true
    end)
    for i = 1, 5 do
      foes[i] = { x = 10 * i, y = 0, size = i % 2 == 0 and 1 or ls.surface.sphere({ 0, 0 }, 2) }
    end
    local spot = { 55, 0 }
    foes[6] = { motion = dart:flight({ 57, 0 }, { 0, 0 }), size = 1 }
    foes[7] = function()
      return spot
    end
    local added = shot(0, 0, 100, 0)
    added.projectile = dart:with { quadratic_drag = 0.001 }
    local level = ls.surface.grid { tiles = { "#" }, size = 10, origin = { 60, -5 } }
    local pool =
      ls.pool { projectile = dart, surface = level, hitbox = "size", pierce = 9, hooks = hooks }
    garbage.expect_none(function()
      pool:add(added, foes, foes[1])
      pool:update(0.05, foes)
      pool:positions(list)
    end)
  end)
end)

describe('a pool\'s "hit" handlers', function()
  local function rig()
    local hooks, faults = watched_hooks()
    local pool = ls.pool { projectile = dart, hitbox = 1, hooks = hooks }
    return hooks, pool, faults
  end

  it("get each event first, and may add fields and shots", function()
    local hooks, pool, faults = rig()
    hooks:on("hit", "split", function(event, own)
      if event.data == "first" then
        event.child =
          own:add({ origin = event.point, velocity = -event.velocity }, "second", event.target)
      end
    end)
    pool:add(shot(0, 0, 1, 0), "first")
    local foes = { { x = 3, y = 0 }, { x = -3, y = 0 } }
    assert.equal(2, pool:update(3, foes)[1].child)
    local event = pool:update(9, foes)[1]
    assert.same({ "second", 2, {} }, { event.data, event.index, faults })
    assert.is_nil(event.child)
  end)

  it("are reported and undone if they raise, change what happened, or update the pool", function()
    local hooks, pool, faults = rig()
    hooks:on("hit", "moves", function(event)
      event.extra, event.point.x = 1, 99
    end)
    hooks:on("hit", "renames", function(event)
      event.kind = "surface"
    end)
    hooks:on("hit", "nests", function(_, own)
      own:update(1)
    end)
    pool:add(shot(0, 0, 1, 0))
    local event = pool:update(3, { { 3, 0 } })[1]
    assert.same({ "target", 2 }, { event.kind, event.point.x, event.extra })
    assert.same({ "moves", "renames", "nests" }, { faults[1].id, faults[2].id, faults[3].id })
    expect.says(faults[1].message, "event.point cannot be changed")
    expect.says(faults[2].message, "event.kind cannot be changed")
    expect.says(faults[3].message, "already being updated")
    assert.same({}, pool:update(1))
  end)
end)

describe("misusing a pool", function()
  it("names the key of a bad definition", function()
    for words, keys in pairs {
      [{ "projectile" }] = {},
      [{ "peirce", "pierce" }] = { projectile = dart, peirce = 1 },
      [{ "pierce", "-1" }] = { projectile = dart, pierce = -1 },
      [{ "beam" }] = { projectile = ls.projectile { speed = math.huge } },
      [{ "bounce", "surface" }] = { projectile = dart, bounce = {} },
      [{ "bounce cannot have" }] = { projectile = dart, surface = {}, bounce = { surface = 0 } },
      [{ "ground number", "gravity" }] = { projectile = dart, surface = 0 },
      [{ "hooks", "ls.hooks" }] = { projectile = dart, hooks = {} },
      [{ "homing", "from ls.homing" }] = { projectile = dart, homing = {} },
      [{ "homing", "slide" }] = {
        projectile = dart,
        surface = {},
        bounce = { slide = true },
        homing = ls.homing { turn_rate = 1 },
      },
      [{ "hitbox", "2D and 3D" }] = {
        projectile = dart:with { gravity = { 0, 1 } },
        hitbox = { 1, 1, 1 },
      },
    } do
      raises(words, function()
        ls.pool(keys)
      end)
    end
  end)

  it("raises for a bad shot or target, and leaves the pool as it was", function()
    local pool = ls.pool { projectile = dart, hitbox = "size" }
    local id, before = pool:add(shot(0, 0, 1, 0), "kept"), ls.save(pool)
    local function late(time)
      return time < 0.9 and { 0.5, 0 } or error("late")
    end
    for words, call in pairs {
      [{ "shot", "7" }] = { pool.add, 7 },
      [{ "shot.velocity", "nil" }] = { pool.add, { origin = { 0, 0 } } },
      [{ "shot.origin[2]", "nan" }] = { pool.add, shot(0, 0 / 0, 0, 0) },
      [{ "shot.delay", "-1" }] = {
        pool.add,
        { origin = { 0, 0 }, velocity = { 0, 0 }, delay = -1 },
      },
      [{ "shot.projectile" }] = {
        pool.add,
        { origin = { 0, 0 }, velocity = { 0, 0 }, projectile = 1 },
      },
      [{ "shot.origin", "the pool is 2D" }] = {
        pool.add,
        { origin = { 0, 0, 0 }, velocity = { 0, 0, 0 } },
      },
      [{ "dt", "-1" }] = { pool.update, -1 },
      [{ "targets[2]", "nan" }] = { pool.update, 1, { { 9, 9 }, { 0 / 0, 0 } } },
      [{ "targets[1].size" }] = { pool.update, 1, { { x = 1, y = 1, size = "big" } } },
      [{ "targets", "one body" }] = { pool.update, 1, { x = 1, y = 1 } },
      [{ "target function" }] = { pool.update, 1, { function() end } },
      [{ "id" }] = { pool.get, "1" },
      [{ "into" }] = { pool.positions, 1 },
    } do
      raises(words, function()
        call[1](pool, call[2], call[3])
      end)
    end
    assert.has_error(function()
      pool:update(1, { late })
    end)
    assert.same(before, ls.save(pool))
    pool:update(1)
    near(pool:get(id), { 1, 0 })
    raises("hitbox", function()
      ls.pool({ projectile = dart }):update(1, { { 0, 0 } })
    end)
  end)

  it("undoes an update whose force raises or changes the pool", function()
    local pool, action
    local function force(position)
      if position.y > 0 and action then
        action()
      end
      return { 0, 0 }
    end
    pool = ls.pool { projectile = ls.projectile { force = force, lifetime = 1.5 } }
    pool:add(shot(0, 0, 1, 0))
    pool:add(shot(0, 1, 1, 0))
    local before = ls.save(pool)
    for _, method in ipairs { "clear", "add", "remove", "update" } do
      function action()
        pool[method](pool, method == "add" and shot(0, 0, 0, 0) or 1)
      end
      local _, message = pcall(pool.update, pool, 2)
      assert.matches(
        method == "update" and "already being updated" or "cannot change the pool",
        message
      )
      assert.same(before, ls.save(pool))
    end
    action = nil
    assert.equal(2, #pool:update(2))
  end)
end)

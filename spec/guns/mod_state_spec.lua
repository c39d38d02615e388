-- What lasts and what does not: a mod's `keep`, copies of guns, and reloads of the module.
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

describe('the "update" event', function()
  it("comes before each update, with targets or none, and may change the gun", function()
    local gun, hooks, faults = range.hooked()
    local seen = {}
    hooks:on("update", "note", function(updated, dt)
      seen[#seen + 1] = { updated == gun, dt, gun.time }
      gun.ready_in = 0.25
      return false
    end)
    hooks:on("update", "broken", error)
    gun:update(2, {})
    assert.equal(0.25, gun:update(0.5, { { 50, 0 } })[1].delay)
    assert.same({ { true, 2, 0 }, { true, 0.5, 2 } }, seen)
    assert.same({ 2, "broken", "update" }, { #faults, faults[1].id, faults[1].event })
  end)
end)

describe("keep", function()
  local COUNTER = [[on("update", function(gun)
    for name, own in pairs { mod = keep(), gun = keep(gun) } do
      own.count = (own.count or 0) + 1
      seen[name] = own.count
    end
  end)]]

  it("lasts through reloads, even failed ones, and goes when the mod is unloaded", function()
    local first, hooks = range.hooked()
    local second, seen, other = range.gun { hooks = hooks }, {}, {}
    assert(ls.mods.load(COUNTER, "other", hooks, { globals = { seen = other } }))
    local function reload_and_update(gun)
      assert(ls.mods.load(COUNTER, "counter", hooks, { globals = { seen = seen } }))
      gun:update(0.1, {})
      return seen
    end
    reload_and_update(first)
    assert.is_nil(ls.mods.load("error()", "counter", hooks))
    assert.same({ mod = 2, gun = 1 }, reload_and_update(second))
    assert.same({ mod = 3, gun = 2 }, reload_and_update(first))
    ls.mods.unload("counter", hooks)
    assert.same({ mod = 1, gun = 1 }, reload_and_update(first))
    assert.same({ mod = 4, gun = 3 }, other)
  end)

  it("takes a view for its object, keeps no owner alive, and refuses a plain value", function()
    local globals = { foe = { x = 0, y = 0 }, watched = setmetatable({}, { __mode = "k" }) }
    local source = [[
      assert(keep(ls.view {}(foe)) == keep(foe) and keep(foe) ~= keep())
      local dead = {}
      keep(dead).note, watched[dead], dead = "x", true, nil]]
    local hooks = ls.hooks()
    assert(ls.mods.load(source, "mod", hooks, { globals = globals }))
    assert(ls.mods.load("local unrelated = {}", "next", hooks))
    collectgarbage()
    assert.is_nil(next(globals.watched))
    expect.says(select(2, ls.mods.load("\nkeep(5)", "mod", hooks)), "mod:2: keep: ", "got 5")
  end)
end)

describe("a deep copy of a gun", function()
  local function deep_copy(value, seen, with_metatables)
    if type(value) ~= "table" or seen[value] then
      return seen[value] or value
    end
    local copy, metatable = {}, getmetatable(value)
    seen[value] = copy
    for key, item in pairs(value) do
      copy[deep_copy(key, seen, with_metatables)] = deep_copy(item, seen, with_metatables)
    end
    return setmetatable(copy, with_metatables and deep_copy(metatable, seen, true) or metatable)
  end

  it("goes on by itself, and leaves the first alone", function()
    for _, with_metatables in ipairs { false, true } do
      local gun, targets = range.gun { spread = 0.1, cooldown = 0.25, track = true }, { { 50, 0 } }
      gun:update(0.375, targets)
      local copy = deep_copy(gun, {}, with_metatables)
      local copied_shot = copy:update(0.25, targets)[1]
      copy.cooldown, copy.aim.arc = 5, "high"
      assert.same(
        { 0.25, 0.375, {}, 5, 0.625 },
        { gun.cooldown, gun.time, gun.aim, copy.cooldown, copy.time }
      )
      assert.equal(copied_shot.velocity, gun:update(0.25, targets)[1].velocity)
    end
  end)
end)

describe("after a reload of the module", function()
  it("old registries, mods and guns work with the new one", function()
    local old_gun, hooks = range.hooked()
    assert(ls.mods.load("keep().mark = 7", "mod", hooks))
    local loaded = {}
    for name, module in pairs(package.loaded) do
      if name:find("^leadshot") and not name:find("core$") and not name:find("loader$") then
        loaded[name] = module
      end
    end
    for name in pairs(loaded) do
      package.loaded[name] = nil
    end
    local ok, fresh = pcall(require, "leadshot")
    for name, module in pairs(loaded) do
      package.loaded[name] = module
    end
    assert(ok and fresh.gun ~= ls.gun, fresh)

    assert(fresh.mods.load('on("shot", function(shot) shot.mark = keep().mark end)', "mod", hooks))
    local gun =
      fresh.gun { projectile = old_gun.projectile, turret = old_gun.turret, hooks = hooks }
    assert.same({ 7, 7 }, { range.shoot(gun).mark, range.shoot(old_gun).mark })
    expect.near(fresh.restore(gun, fresh.save(old_gun)).ready_in, 0.99)
  end)
end)

describe("hooks:on", function()
  if package.loaded.jit then
    return -- Its compiled code counts no instructions.
  end

  it("does as much work for the 2,000th handler as for the 20th", function()
    local hooks, work = ls.hooks(), {}
    local old_hook, mask, count = debug.gethook()
    for number = 1, 2000 do
      work[number] = 0
      debug.sethook(function()
        work[number] = work[number] + 1
      end, "", 10)
      hooks:on("shot", "handler " .. number, print, -number)
      debug.sethook()
    end
    debug.sethook(old_hook, mask, count)
    assert.is_true(work[20] > 0 and work[2000] <= work[20] + 2)
  end)
end)

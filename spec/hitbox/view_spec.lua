local expect = require "spec.support.expect"
local ls = require "leadshot"

describe("ls.view", function()
  local bullet = ls.projectile { speed = 50 }

  it("reads a game's own names, live", function()
    local body, foe = ls.view { vx = "dx", vy = "dy" }, { x = 100, y = 0, dx = 0, dy = 30 }
    expect.near(bullet:aim({ 0, 0 }, body(foe)).time, 2.5)
    foe.dy = 0
    expect.near(bullet:aim({ 0, 0 }, body(foe)).time, 2)
    assert.equal(1, bullet:soonest({ body { x = 0, y = 0 } }, { body(foe) })[1])
  end)

  it("takes functions, constants and false", function()
    local body = ls.view {
      x = function(object)
        return object.column * 10
      end,
      y = 0,
      z = false,
      motion = false,
    }
    local foe = { column = 10, y = 7, z = 3, position = "goalkeeper", motion = "walking" }
    expect.near(bullet:aim({ 0, 0 }, body(foe)).point, { 100, 0 })
    local flat = ls.view { position = "at", z = false }
    expect.near(bullet:aim({ 0, 0 }, flat { at = { x = 100, y = 0, z = 3 } }).point, { 100, 0 })
  end)

  it("centres a box that is given by its corner", function()
    local foe = ls.view { corner = { "w", "h" } } { x = 94, y = -12, w = 12, h = 24 }
    expect.near(foe.position, { 100, 0 })
    assert.same({ 100, 0 }, { foe.x, foe.y })
    expect.near(bullet:aim({ 0, 0 }, foe, { hitbox = "size" }).point, { 94, 0 })
    local crate = ls.view { corner = { 2, 4, "depth" } } { position = { 1, 1, 1 }, depth = 6 }
    expect.near(crate.position, { 2, 3, 4 })
    expect.near(crate.size, { 2, 4, 6 })
  end)

  it("is one view for one object, and passes other fields through", function()
    local body, foe = ls.view { vx = "dx" }, { hp = 3, asleep = false }
    local view = body(foe)
    assert.is_true(view == body(foe) and view == body(view) and view.object == foe)
    assert.is_false(view.asleep)
    view.hp = view.hp - 1
    assert.equal(2, foe.hp)
    expect.raises("view.object", function()
      view.vx = 1
    end)
  end)

  it("keeps no dead object alive", function()
    local body, watch = ls.view { corner = { 1, 1 } }, setmetatable({}, { __mode = "k" })
    local function glance()
      local foe = { x = 0, y = 0 }
      watch[foe] = body(foe).size.x
    end
    glance()
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(watch))
  end)

  it("names what is wrong", function()
    local faults = {
      speed = { speed = "v" },
      position = { position = 3 },
      vx = { vx = true },
      corner = { corner = "w" },
      ["corner[2]"] = { corner = { "w", {} } },
    }
    for word, keys in pairs(faults) do
      expect.raises(word, function()
        ls.view(keys)
      end)
    end
    expect.raises("object", function()
      ls.view {}(nil)
    end)
    assert.error_matches(function()
      return ls.view { corner = { "w", "h" } }({ x = 0, y = 0, w = 1 }).size
    end, "object's h")
  end)
end)

local effort = require "spec.support.effort"

describe("the ship example #once", function()
  local ship = dofile("examples/ship.lua")

  it("takes fewer missiles with its mods, and spares its helicopter", function()
    local results = ship:play(effort.either({}, { missiles = 8, fps = 3 }))
    assert.is_true(results.struck_modded < results.struck_plain)
    assert.is_true(results.close_calls_plain > 0)
    assert.equal(0, results.close_calls_modded)
  end)

  it("stops a small salvo in a heavy sea, even at 7 frames a second", function()
    local results = ship:play { missiles = 4, decoys = 0, roll = 0.3, fps = 7, mods = "" }
    assert.equal(0, results.struck_plain)
    assert.equal(results.shots_plain, results.shots_modded)
  end)
end)

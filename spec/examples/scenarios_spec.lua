-- Each example flies its own shots, so its reported misses are a check on the library.
local bundled = require "leadshot.command.bundled"
local compat = require "spec.support.compat"
local effort = require "spec.support.effort"
local harness = require "spec.command.harness"

local function play(name, changes)
  return dofile("examples/" .. name .. ".lua"):play(changes)
end

local function below(limit, value)
  assert(value < limit, ("expected %s to be below %s"):format(value, limit))
end

local function above(limit, value)
  assert(value > limit, ("expected %s to be above %s"):format(value, limit))
end

describe("the example", function()
  after_each(harness.clean)

  it(
    "lead finds one angle for every distance and diagonal, and refuses what asin would not",
    function()
      local results = play("lead", { sideways = 12, speed = 25, distance = 80 })
      for _, name in ipairs { "lead", "lead_near", "lead_closing", "lead_leaving", "lead_3d" } do
        assert.near(math.deg(math.asin(12 / 25)), results[name], 1e-9)
      end
      below(1e-9, results.worst_miss)
      assert.near(results.lead, results.outrun_asin, 1e-9)
      assert.equal(80, results.outrun_asin_miss)
      assert.is_true(results.too_fast_asin ~= results.too_fast_asin)
      assert.same(
        { "out_of_range", "out_of_range" },
        { results.outrun_library, results.too_fast_library }
      )
      assert.same({ nil, "out_of_range" }, { play("lead", { sideways = 30 }) })
    end
  )

  it("landing comes down where it was predicted to", function()
    local results = play("landing")
    assert.near((8 + math.sqrt(8 ^ 2 + 2 * 9.81 * 2)) / 9.81, results.time, 1e-12)
    assert.near(results.time, results.flown_time, 1e-4)
    below(1e-3, results.error)
    assert.equal("never", results.high_ledge)
    assert.same({ nil, "never" }, { play("landing", { ground = 9 }) })
  end)

  it("volleyball keeps going only while both players predict", function()
    local results = play("volleyball")
    assert.same({ 30, "still going" }, { results.returns_predicting, results.ending_predicting })
    below(5, results.returns_chasing)
    assert.equal("out of reach", results.ending_chasing)
    assert.equal("into the net", play("volleyball", { apex = 1 }).ending_predicting)
  end)

  it("submarine hits with every led shell", function()
    local results = play("submarine")
    assert.same({ 6, 6 }, { results.fired, results.hits })
    below(2, results.hits_without_lead)
  end)

  it(
    "turret misses by its offset with no correction, by a little with atan, and else hits",
    function()
      local results = play("turret")
      for _, mount in ipairs { "upright", "wall" } do
        assert.equal(5, results[mount .. "_downed_library"])
        assert.equal(0, results[mount .. "_downed_uncorrected"])
        below(1e-9, results[mount .. "_miss_library"])
        above(1e-4, results[mount .. "_miss_atan"])
        assert.near(1.2, results[mount .. "_miss_uncorrected"], 0.01)
      end
      below(1e-9, results.close_miss_library)
      assert.near(1.2 - 3 * math.sin(math.atan(1.2 / 3)), results.close_miss_atan, 1e-9)
      below(5, play("turret", { turn_rate = 0.1 }).upright_downed_library)
    end
  )

  it("tower_defence hits round corners", function()
    local results = play("tower_defence")
    above(20, results.shots)
    assert.equal(results.shots, results.hits)
    below(results.shots - 4, results.hits_straight_lead)
  end)

  it("grenade rises as far as it was asked to", function()
    for _, apex in ipairs { 2, 5, 12 } do
      local results = play("grenade", { apex = apex })
      assert.near(apex, results.top, 0.005)
      below(1e-9, results.miss)
    end
    assert.same({ nil, "out_of_range" }, { play("grenade", { apex = 30 }) })
  end)

  it("engine_true hits where the textbook falls short", function()
    assert.near(46, play("engine_true").textbook_miss, 0.5)
    assert.near(10.6, play("engine_true", { damping = 0 }).textbook_miss, 0.1)
    below(1e-6, play("engine_true", { arc = "high", rate = 30 }).engine_true_miss)
  end)

  it("archer allows for the wind", function()
    local results = play("archer")
    below(1e-4, results.miss)
    above(1.5, results.miss_ignoring_wind)
    below(1e-4, play("archer", { wind = { 0, 0, 0 } }).miss_ignoring_wind)
  end)

  it("free_kick bends round a wall that blocks the straight kick", function()
    local results = play("free_kick")
    below(1e-3, results.miss)
    above(1, results.bend)
    above(4, results.miss_without_spin)
    assert.equal("blocked", results.straight_kick)
  end)

  it("rocket reaches what a shell cannot", function()
    local results = play("rocket")
    below(1e-3, results.miss)
    above(120, results.top_speed)
    assert.equal("out_of_range", results.without_motor)
  end)

  it("missiles hit soonest by intercepting, which alone gets inside its turning circle", function()
    local results = play("missiles")
    below(results.navigation + 1 / 60, results.intercept)
    below(results.pursuit, results.navigation)
    local near = play("missiles", { aircraft = { 0, 150 }, aircraft_velocity = { 0, 0 } })
    below(6, near.intercept)
    assert.equal("out of fuel", near.pursuit)
  end)

  it("platformer lands each jump that is within its run and its leap", function()
    local results = play("platformer")
    assert.same({ 3, "out_of_range" }, { results.gaps, results.stopped_by })
    below(260.001, results.fastest_run)
    below(1e-3, results.worst_landing)
    assert.equal(1, play("platformer", { leap = 500 }).gaps)
    assert.equal(4, play("platformer", { run = 450 }).gaps)
  end)

  it("tennis plays from the baseline, volleys at the net, and is passed when too slow", function()
    for stroke, player in pairs { ["after the bounce"] = { 12.5, 0, -2 }, volley = { 3, 0, 0 } } do
      local results = play("tennis", { player = player })
      assert.equal(stroke, results.stroke)
      below(1.005, results.stretch)
      above(0.25, results.over_net)
      below(0.01, results.return_miss)
    end
    assert.same({ nil, "never" }, { play("tennis", { reaction = 2 }) })
    assert.same({ nil, "into the net" }, { play("tennis", { incoming = { 25, 1.5, 1 } }) })
    above(11 / 20, play("tennis", { player = { 1, 0, 1 } }).time) -- not before it is over the net
  end)

  it("pong saves every serve by predicting #slow", function()
    local results = play("pong")
    assert.equal(12, results.saved_predicting)
    below(7, results.saved_following)
    below(1e-6, results.worst_prediction)
  end)

  it("artillery lobs only over a ridge that is in the way", function()
    local results = play("artillery")
    assert.same({ 4, 2 }, { results.reached, results.lobbed })
    below(0.01, results.worst_miss)
    above(100, results.worst_miss_ignoring_wind)
    assert.equal(0, play("artillery", { ridge = 0 }).lobbed)
  end)

  it("point_defence stops the salvo, unless its gun turns too slowly", function()
    local results = play("point_defence")
    assert.equal(5, results.stopped)
    below(0.01, results.worst_miss)
    below(5, play("point_defence", { turn_rate = 0.03 }).stopped)
    assert.is_nil(play("point_defence", { turn_rate = 0 }).lowest)
  end)

  it(
    "weapon_balance hits a still target always, and a dodger less with range and spread",
    function()
      local still = play("weapon_balance", { dodge_speed = 0, spread = 0, range = 24 })
      assert.equal(1, still.hit_chance)
      assert.near(4 * 0.2 + 24 / 120, still.time_to_kill, 1e-9)
      local function mean_chance(range, spread)
        local sum = 0
        for seed = 1, 4 do
          sum = sum
            + play("weapon_balance", { range = range, spread = spread, seed = seed }).hit_chance
        end
        return sum / 4
      end
      above(0.95, mean_chance(5, 0))
      below(0.7, mean_chance(50, 0))
      below(0.7, mean_chance(15, 0.08))
    end
  )

  it("turret draws each way's miss, and ship both battles #once", function()
    local function texts(...)
      local found = {}
      for _, element in ipairs(harness.picture("run", ...)) do
        found[#found + 1] = element.text
      end
      return table.concat(found, "\n")
    end
    assert.matches("misses by 1.20 m.*misses by 0.09 m.*hits", texts("turret"))
    assert.matches(
      "Without mods.*With mods",
      texts("ship", "--set", "missiles=2", "decoys=0", "fps=5")
    )
  end)

  local SMALLER = { ship = { "missiles=2", "decoys=1", "fps=5" }, pong = { "serves=2" } }
  for _, name in ipairs(bundled.NAMES) do
    it(name .. " draws a picture, with the same results as without one #once", function()
      local path = harness.path(".svg")
      local function run(...)
        local arguments = { "run", name, ... }
        for _, setting in ipairs(effort.either({}, SMALLER[name] or {})) do
          arguments[#arguments + 1] = "--set=" .. setting
        end
        return harness.output(compat.unpack(arguments))
      end
      assert.equal(run(), run("--svg", path))
      above(30, #harness.elements(harness.read(path)))
    end)
  end

  it("artillery is the README's picture", function()
    local path = harness.path(".svg")
    harness.output("run", "artillery", "--svg", path)
    assert(
      harness.read(path) == harness.read("docs/images/hero.svg"),
      "out of date; run: lua/bin/leadshot run artillery --svg docs/images/hero.svg"
    )
  end)
end)

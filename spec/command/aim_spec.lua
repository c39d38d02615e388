local expect = require "spec.support.expect"
local harness = require "spec.command.harness"
local stepper = require "spec.support.stepper"

local function words_of(line)
  return harness.words("aim " .. line)
end

local function hits_of(line)
  return harness.json(harness.output(words_of(line .. " --json"))).hits
end

--- Flies each hit by the independent stepper, to where `target(t)` says that the target is.
local function check_hits(line, keys, target)
  local hits = hits_of(line)
  assert.is_true(#hits > 0)
  for _, hit in ipairs(hits) do
    local reached, x, y =
      stepper.fly(keys, hit.origin, hit.velocity, hit.time), target(hit.delay + hit.time)
    assert.near(x, reached.x, 1e-3)
    assert.near(y, reached.y, 1e-3)
  end
  return hits
end

local LOB = "--from 0,0 --target 80,0 --speed 30 --gravity 0,-10"

describe("leadshot aim", function()
  after_each(harness.clean)

  it("lists both arcs, earliest first", function()
    local hits, low = hits_of(LOB), math.asin(80 * 10 / 30 ^ 2) / 2
    assert.equal(2, #hits)
    assert.near(low, hits[1].elevation, 1e-12)
    assert.near(math.pi / 2 - low, hits[2].elevation, 1e-12)
    expect.says(harness.output(words_of(LOB)), "3.12311  31.367deg  30 ")
    assert.same({ hits[2] }, hits_of(LOB .. " --arc high"))
  end)

  it("takes negative numbers, degrees and fractions, and either spelling of a flag", function()
    local line = "--from -5,20 --target -40,-30 --gravity 0,-10 --elevation -10deg --engine love"
    local keys = { gravity = { 0, -10 }, engine = "love", step = 1 / 60, damping = 0.1 }
    local hits = check_hits(line .. " --step 1/60 --damping=.1 --max_speed 99", keys, function()
      return -40, -30
    end)
    assert.near(math.rad(-10), hits[1].elevation, 1e-9)
  end)

  it("passes on the air, a custom engine, and the motion of both bodies", function()
    local line = "--target 50,5 --target-velocity -2,1 --target-acceleration 0,-1 --speed 45 "
      .. "--from-velocity 3,0 --inherit 0.5 --delay 1 --gravity 0,-10 --acceleration 1,0 "
      .. "--wind -4,0 "
      .. "--quadratic-drag 0.003 --magnus 0.02 --engine move,damp,accelerate:exp --step 0.02"
    local keys = {
      gravity = { 0, -10 },
      acceleration = { 1, 0 },
      wind = { -4, 0 },
      quadratic_drag = 0.003,
      magnus = 0.02,
      engine = { order = { "move", "damp", "accelerate" }, damping = "exp" },
      step = 0.02,
    }
    local hit = check_hits(line .. " --lifetime 20", keys, function(t)
      return 50 - 2 * t, 5 + t - t * t / 2
    end)[1]
    assert.same({ 3, 0 }, hit.origin)
    assert.near(45 * hit.direction[1] + 1.5, hit.velocity[1], 1e-9)
  end)

  it("aims at a turning target", function()
    check_hits("--target 20,0 --target-velocity 0,10 --target-rate 0.5 --speed 8", {}, function(t)
      return 20 * math.cos(t / 2), 20 * math.sin(t / 2)
    end)
  end)

  it("frees the speed in each way", function()
    local still = "--target 80,0 --gravity 0,-10 "
    assert.near(4, hits_of(still .. "--time 4")[1].time, 1e-9)
    assert.near(4, hits_of(still .. "--apex 20")[1].time, 1e-9)
    assert.near(4, hits_of(still .. "--ground-speed 20")[1].time, 1e-9)
    assert.near(math.sqrt(800), hits_of(still .. "--least-speed")[1].speed, 1e-6)
    local over_wall = hits_of(still .. "--vary-speed --speed 30 --avoid box:40,0:40,20")[1]
    assert.near(4, over_wall.time, 1e-3)
  end)

  it("avoids every kind of surface", function()
    assert.equal(1, #hits_of(LOB .. " --avoid -1 --avoid sphere:40,12:3"))
    assert.equal(1, #hits_of(LOB .. " --avoid plane:0,20:0,-1"))
    assert.equal(1, #hits_of(LOB .. " --avoid box:39,0:41,11 --clearance 2"))
    for wall in ("segment:40,0:40,20 capsule:40,0:40,20:1 polygon:30,0:50,0:40,20"):gmatch("%S+") do
      assert.equal(1, #hits_of(LOB .. " --avoid " .. wall))
    end
    assert.equal(2, #hits_of(LOB .. " --avoid segment:40,0:40,20:1,0"))
    local level = 'return require("leadshot").surface.grid { size = 20, tiles = { "..#" } }'
    assert.equal(1, #hits_of(LOB .. " --avoid " .. harness.path(".lua", level)))
    local empty = harness.path(".lua", "")
    harness.misuse("must return a surface", words_of(LOB .. " --avoid " .. empty))
  end)

  it("exits with 1, the reason and any best effort when nothing hits", function()
    local line = "--target 100,0 --speed 30 --gravity 0,-10"
    local out = "no solution: out_of_range\n"
      .. "It can reach 90 toward the target, which is 100 away.\n"
      .. "given: target = (100, 0); gravity = (0, -10); speed = 30\n"
    assert.same({ status = 1, out = out, err = "" }, harness.leadshot(words_of(line)))
    local answer = harness.json(harness.leadshot(words_of(line .. " --best-effort --json")).out)
    assert.same({ {}, "out_of_range" }, { answer.hits, answer.reason })
    assert.is_true(answer.best_effort.miss > 5 and answer.best_effort.miss <= 10)
  end)

  it("says what it understood, and warns of a decimal comma in gravity", function()
    local result = harness.leadshot(words_of("--target 80,0 --speed 30 --gravity -9,81"))
    expect.says(result.out, "gravity = (-9, 81)")
    expect.says(result.err, "decimals take a point")
    assert.equal("", harness.leadshot(words_of("--target 8,0 --speed 30 --gravity 1.0,-9")).err)
  end)

  it("tells a target that is too far from one that gets away", function()
    local out =
      harness.leadshot(words_of("--target 20,0 --velocity 50,0 --speed 30 --lifetime 2")).out
    expect.says(out, "It can reach 60 toward the target, which starts 20 away but moves")
  end)

  it("takes names in any case, and shows angles in any unit", function()
    local stepped = LOB .. " --step 1/60 "
    local hits = hits_of(stepped .. "--arc high --engine love")
    assert.same(hits, hits_of(stepped .. "--arc High --engine LOVE"))
    assert.same(hits, hits_of(stepped .. "--arc HIGH --engine L\195\150VE"))
    local lob = "--target 80,0 --gravity 0,-10 --elevation 800mil "
    assert.near(math.pi / 4, hits_of(lob)[1].elevation, 1e-9)
    assert.near(2700, hits_of(lob .. "--angles moa")[1].elevation, 1e-6)
    expect.says(harness.output(words_of(lob .. "--angles mil")), "  800mil  ")
  end)

  it("takes a hitbox of each form, and draws it where the target is hit", function()
    local line = "--target 20,0 --velocity 0,3 --speed 100 --hitbox "
    for hitbox, near_side in pairs { ["1"] = 19, ["4,6"] = 18, ["box:-3,-5:1,5"] = 17 } do
      assert.near(near_side, hits_of(line .. hitbox)[1].point[1], 0.01)
    end
    local circles = {}
    for _, element in ipairs(harness.picture(words_of(line .. "1 --radius 0.5"))) do
      circles[#circles + 1] = element["stroke-width"] == 1.2 and element.r > 9 and element or nil
    end
    local ball, target = circles[1], circles[2]
    local apart = math.sqrt((ball.cx - target.cx) ^ 2 + (ball.cy - target.cy) ^ 2)
    assert.near(ball.r + target.r, apart, 0.2)
  end)

  it("warns of a step that looks like a rate", function()
    local line = "--target 9,0 --speed 30 --engine love --step "
    expect.says(harness.leadshot(words_of(line .. "60")).err, "write 1/60")
    assert.equal("", harness.leadshot(words_of(line .. "1")).err)
  end)

  it("draws a beam, a 3D shot and a moving target", function()
    for _, line in ipairs {
      "--target 3,4 --speed inf",
      "--target 30,0,10 --target-acceleration 1,0,0 --speed 30 --gravity 0,0,-10 --avoid -5",
      "--target 20,0 --velocity 0,10 --target-rate 0.5 --speed 8",
    } do
      assert.equal("Every hit", harness.picture(words_of(line))[2].text)
    end
  end)

  it("draws a refusal on request, the right way up and with any best effort", function()
    local function texts(flags)
      local path, found = harness.path(".svg"), {}
      local line = "--target 100,50 --speed 9 --gravity 0,10 --draw-refusal --svg " .. path
      assert.equal(1, harness.leadshot(words_of(line .. flags)).status)
      for _, element in ipairs(harness.elements(harness.read(path))) do
        found[element.text] = found[element.text] or element
      end
      return found
    end
    local plain = texts("")
    assert.is_true(plain.target.y > plain.launch.y + 100)
    assert.is_nil(plain["best effort"])
    assert.truthy(texts(" --best-effort --velocity 1,0")["best effort"])
  end)

  it("makes a flag of a new row in a key table, and hands its value to the library", function()
    local rows = require("leadshot.core").private.tables.projectile_keys
    rows[#rows + 1] = { name = "lift_rate", kind = "NUMBER" }
    finally(function()
      rows[#rows] = nil
    end)
    expect.says(harness.output("aim", "--help"), "--lift-rate <n>")
    harness.misuse("--lift-rate: expected a number", words_of(LOB .. " --lift-rate high"))
    harness.misuse('unknown key "lift_rate"', words_of(LOB .. " --lift-rate 2"))
  end)

  it("names the flag or key that is misused", function()
    for line, words in pairs {
      ["--speed 3"] = "--target",
      ["--target 1 --speed 3"] = '--target: expected a vector x,y or x,y,z, got "1"',
      ["--target 1,2 --gravity 0,0,-1"] = "--gravity is 3D, but --target is 2D",
      ["--target 1,2 --speed -3"] = "leadshot: speed must be",
      ["--target 1,2 --speed fast"] = "--speed: expected a number",
      ["--target 1,2 --sped 3"] = "Did you mean '--speed'?",
      ["--target 1,2 --speed 3 --speed 4"] = "--speed",
      ["--target 1,2 --speed 3 --avoid cone:1,1:2"] = "box:MIN:MAX",
      ["--target 1,2 --speed 3 --target-rate 1"] = "needs --target-velocity",
      ["--target 1,2 --time 1 --least-speed"] = "least_speed",
      ["--target 1,2 --gravity 0,-1 --elevation 45"] = "did you mean 45deg?",
      ["--target 1,2 --speed 3 --avoid sphere:1,1:-2"] = "--avoid sphere:1,1:-2: radius",
      ["--target 1,2 --drag 0.1"] = "--quadratic-drag is air's",
      ["--target 1,2 --angles grad"] = "--angles: no unit",
      ["--target 1,2 \226\128\147speed 3"] = "a typeset dash",
      ["--target 1,2 --speed 3\194\160"] = "a no-break space",
      ["--target 1 2 --speed 3"] = 'unexpected argument "2"; a vector is one word',
    } do
      harness.misuse(words, words_of(line))
    end
  end)
end)

local expect = require "spec.support.expect"
local harness = require "spec.command.harness"
local stepper = require "spec.support.stepper"

local output, words = harness.output, harness.words

local function json_of(line)
  return harness.json(output(words(line .. " --json")))
end

local AIR = { gravity = { 0, -10, 0 }, wind = { -3, 0, 8 }, quadratic_drag = 0.002 }
local AIR_FLAGS = " --speed 60 --gravity 0,-10,0 --wind -3,0,8 --quadratic-drag 0.002"

--- Flies a shot along +x by the independent stepper, and checks where it is said to come down.
local function check_landing(elevation, said)
  local velocity = { 60 * math.cos(elevation), 60 * math.sin(elevation), 0 }
  local point = stepper.fly(AIR, { 0, 0, 0 }, velocity, said.time)
  assert.near(said.range, point.x, 1e-3)
  assert.near(0, point.y, 1e-3)
  assert.near(said.drift, point.z, 1e-3)
  assert.is_true(said.drift > 0.1)
end

describe("leadshot fly", function()
  after_each(harness.clean)

  it("gives the textbook's answer, whichever way is down", function()
    for _, gravity in ipairs { "0,-10", "0,10", "0,0,-10", "10,0" } do
      local shot = json_of("fly --speed 40 --elevation 30deg --gravity " .. gravity)
      for name, value in pairs { range = 80 * 3 ^ 0.5, time = 4, apex = 20, impact_speed = 40 } do
        assert.near(value, shot[name], 1e-9)
      end
    end
  end)

  it("drifts to the right in a wind from the left", function()
    check_landing(0.7, json_of("fly --elevation 0.7" .. AIR_FLAGS))
  end)

  it("starts anywhere, inherits a velocity, and lands on any ground", function()
    local drop = json_of("fly --speed 0 --from 5,25 --from-velocity 7,0 --gravity 0,-10 --ground 5")
    assert.near(14, drop.range, 1e-9)
    assert.equal(0, drop.apex)
    local wall =
      json_of("fly --speed 50 --elevation 0.6435011 --gravity 0,-10 --ground box:40,0:41,99")
    assert.near(1, wall.time, 1e-6)
    assert.near(25, wall.apex, 1e-5)
  end)

  it("exits with 1 if it never comes down", function()
    local result =
      harness.leadshot(words("fly --speed 9 --elevation 1 --gravity 0,-10 --ground 50 --json"))
    assert.same({ 1, '{"reason": "never"}\n' }, { result.status, result.out })
    result = harness.leadshot(words("fly --speed 10 --elevation 90deg --gravity 0,-10 --ground 50"))
    expect.says(result.out, "It rises 5 at most")
  end)

  it("says so if it runs out of work", function()
    local result = harness.leadshot(words("fly --elevation 1 --work-limit 1 --json" .. AIR_FLAGS))
    assert.same({ 1, '{"reason": "no_convergence"}\n' }, { result.status, result.out })
  end)

  it("takes the apex from before the landing, though it would climb again", function()
    local line = "fly --speed 30 --elevation 0.1 --gravity 0,-10 --magnus 0.1 --acceleration 30,0"
    local shot, highest = json_of(line), 0
    for share = 0, 1, 0.02 do
      local keys = { gravity = { 0, -10 }, acceleration = { 30, 0 }, magnus = 0.1 }
      local velocity = { 30 * math.cos(0.1), 30 * math.sin(0.1) }
      highest = math.max(highest, stepper.fly(keys, { 0, 0 }, velocity, share * shot.time).y)
    end
    assert.near(highest, shot.apex, 1e-3)
  end)

  it("can be swept over a flag that was not given", function()
    local line = "sweep fly --speed 20 --gravity 0,-10 --vary elevation=15deg:75deg:3 --angles deg"
    local rows = harness.csv(output(words(line)))
    assert.same({ "15", "45", "75" }, { rows[1].elevation, rows[2].elevation, rows[3].elevation })
    assert.near(40, tonumber(rows[2].range), 1e-9)
  end)

  it("takes a parameter's name as its flag is spelt", function()
    local line = "sweep fly --speed 9 --elevation 1 --gravity 0,-1 --vary quadratic-drag=0,0.1"
    assert.equal("0.1", harness.csv(output(words(line)))[2].quadratic_drag)
  end)

  it("names what is missing or wrong", function()
    harness.misuse("--gravity is needed", words("fly --speed 9"))
    harness.misuse("a point for decimals", words("fly --gravity 0,-1 --speed 9,5"))
    harness.misuse("--speed is needed", words("fly --gravity 0,-1"))
    harness.misuse("leadshot: damping must", words("fly --speed 9 --gravity 0,-1 --damping -1"))
    local sweep = "sweep fly --speed 9 --gravity 0,-1 --vary "
    harness.misuse("write 10deg or 10rad", words(sweep .. "elevation=0:10:3"))
    harness.misuse("both --speed and --vary", words(sweep .. "speed=1:2:3"))
    local calm = harness.leadshot(words("fly --speed 9 --gravity 0,-1 --wind 3,0"))
    expect.says(calm.err, "--wind does nothing")
    harness.misuse("did you mean 800mil?", words("fly --speed 9 --gravity 0,-1 --elevation 800"))
  end)
end)

describe("leadshot table", function()
  after_each(harness.clean)

  local MORTAR = "table --ranges 250:1250:5 --speed 100 --gravity 0,-10 --arc high"

  it("gives the same rows as CSV and JSON, in radians unless asked", function()
    local rows, header = harness.csv(output(words(MORTAR .. " --csv")))
    assert.equal("range,elevation,time,apex,impact_speed,drift,reason", table.concat(header, ","))
    assert.near(math.rad(75), tonumber(rows[2].elevation), 1e-12)
    assert.same({ "1250", "", "out_of_range" }, { rows[5].range, rows[5].time, rows[5].reason })
    assert.equal(tonumber(rows[2].elevation), json_of(MORTAR)[2].elevation)
    assert.near(6400 * 75 / 360, json_of(MORTAR .. " --angles mil")[2].elevation, 1e-9)
  end)

  it("lines its text up, and says how far it reaches", function()
    local text = output(words(MORTAR))
    expect.says(text, "\n    500  75.000deg  19.319  466.51        100.00      0\n")
    expect.says(text, "It reaches 1000 at most.")
  end)

  it("fires straight ahead, and gives the drift, up to the very edge of its reach", function()
    local farthest = 0
    for _, row in ipairs(json_of("sweep fly --vary elevation=35deg:45deg:11" .. AIR_FLAGS)) do
      farthest = math.max(farthest, row.range)
    end
    for _, arc in ipairs { "low", "high" } do
      local line = ("table --ranges 100,%.3f --arc %s"):format(farthest - 0.01, arc)
      for _, row in ipairs(json_of(line .. AIR_FLAGS)) do
        check_landing(row.elevation, row)
      end
    end
  end)

  it("adds the speed if that is free, and puts the targets on any ground", function()
    local row = json_of("table --ranges 20 --ground 10 --elevation 45deg --gravity 0,-10")[1]
    assert.near(20, row.speed, 1e-6)
  end)

  it("draws its flights", function()
    assert.equal("A firing table", harness.picture(words(MORTAR))[2].text)
  end)

  it("exits with 1 if nothing is in range, and refuses what it cannot do", function()
    assert.equal(1, harness.leadshot(words("table --ranges 99 --speed 1 --gravity 0,-10")).status)
    for line, message in pairs {
      ["--ranges 1:2:1e6 --gravity 0,-1"] = "the limit is 100000",
      ["--ranges -5 --gravity 0,-1"] = "not negative",
      ["--ranges 1:2 --gravity 0,-1"] = "expected from:to:count",
      ["--ranges 100-900 --gravity 0,-1"] = "expected from:to:count",
      ["--ranges 100..900 --gravity 0,-1"] = "expected from:to:count",
      ["--ranges 5 --gravity 1.0,-1"] = "along one axis",
      ["--ranges 5 --gravity 0,-1 --csv --json"] = "--csv",
    } do
      harness.misuse(message, words("table --speed 9 " .. line))
    end
  end)
end)

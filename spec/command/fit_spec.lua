local expect = require "spec.support.expect"
local harness = require "spec.command.harness"
local stepper = require "spec.support.stepper"

local scenario, words = harness.scenario, harness.words

local function fit(body, line)
  local file = scenario("a = 0, at = ls.vec2(0, 0), seed = 1", body)
  return harness.leadshot("fit", file, words(line))
end

local function found(body, line)
  local result = fit(body, line .. " --json")
  assert(result.status == 0, result.out .. result.err)
  return harness.json(result.out), result.err
end

describe("leadshot fit", function()
  after_each(harness.clean)

  it("finds the drag that carries a ball so far", function()
    local line = "fit fly --speed 50 --elevation 0.6435011087932844 --gravity 0,-10 "
      .. "--find quadratic_drag=0:0.02 --so range=122 --json"
    local answer = harness.json(harness.output(words(line)))
    local keys = { gravity = { 0, -10 }, quadratic_drag = answer.quadratic_drag }
    local point = stepper.fly(keys, { 0, 0 }, { 40, 30 }, answer.time)
    assert.near(122, point.x, 1e-3)
    assert.near(0, point.y, 1e-3)
  end)

  it("takes the first of several from the start of the range, and notes the others", function()
    local answer, notes = found("return { r = p.a ^ 2 }", "--find a=5:-5 --so r=2")
    assert.near(2 ^ 0.5, answer.a, 1e-9)
    expect.says(notes, "passes that value again")
  end)

  it("finds a narrow peak, and a value at the edge of a refusal or an error", function()
    local peak = found("return { r = -math.abs(p.a - 3.3) }", "--find a=0:100 --so r=-0.001")
    assert.near(3.299, peak.a, 1e-9)
    for _, hole in ipairs { "return nil, 'never'", "error('no')" } do
      local body = ("if p.a < 3.3 then %s end return { r = (p.a - 3.3) ^ 0.5 }"):format(hole)
      assert.near(3.31, found(body, "--find a=0:100 --so r=0.1").a, 1e-9)
    end
  end)

  it("fits coordinates and angles", function()
    local answer = found("return { v = p.at * 2 }", "--find at.y=0:9 --so v.y=5")
    assert.near(2.5, answer["at.y"], 1e-9)
    local sine, line = "return { r = math.sin(p.a) }", "--find a=0:90deg --so r=0.5"
    assert.matches("^a = 30deg\n", fit(sine, line).out)
    assert.near(math.pi / 6, found(sine, line).a, 1e-9)
  end)

  it("finds where a boolean or a word becomes the wanted one", function()
    local body = "return { ok = p.a > 3.3, word = p.a > 3.3 and 'far' or 'near' }"
    local answer = found(body, "--find a=0:10 --so ok=true")
    assert.is_true(answer.ok and answer.a < 3.3 + 1e-9)
    answer = found(body, "--find a=0:10 --so word=near")
    assert.is_true(answer.word == "near" and answer.a > 3.3 - 1e-9)
  end)

  it("fits a mean to within its error", function()
    local answer =
      found("return { hit = p.seed <= p.a }", "--find a=0:20 --so hit=0.52 --repeat 20")
    assert.equal(0.5, answer.hit)
  end)

  it("says why there is no answer, and never passes off a jump or a pole as one", function()
    for body, reason in pairs {
      ["return { r = math.floor(p.a) }"] = "r jumps between 2 and 3 at a = 3",
      ["return { r = 2.4 + 1 / (p.a - 3.3) }"] = "r jumps between",
      ["return { r = -(p.a - 4) ^ 2 - 1 }"] = "r comes no nearer than -1, at a = 4",
      ["return nil, 'blocked'"] = "no solution: blocked",
    } do
      local result = fit(body, "--find a=0:10 --so r=2.4")
      expect.says(result.out, reason)
      assert.equal(1, result.status)
    end
  end)

  it("names what is misused", function()
    local file = scenario("a = 0, arc = ''", "assert(p.a < 50, 'too big') return { range = p.a }")
    for line, message in pairs {
      ["--find a=0:1 --so rnage=1"] = 'did you mean "range"?',
      ["--find b=0:1 --so range=1"] = 'unknown parameter "b"',
      ["--find a=0:1:5 --so range=1"] = "expected from:to",
      ["--find a=1:1 --so range=1"] = "finite and differ",
      ["--find a=10:60deg --so range=1"] = "write 10deg",
      ["--find arc=0:1 --so range=1"] = "only a number",
      ["--find a=0:1 --so range=far"] = "--so range: expected a number",
      ["--find a=0:1 --so range=1 --set a=2"] = "both --set and --find",
      ["--find a=60:70 --so range=1"] = "too big",
    } do
      harness.misuse(message, "fit", file, words(line))
    end
  end)
end)

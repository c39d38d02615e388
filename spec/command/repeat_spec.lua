local harness = require "spec.command.harness"

local scenario, words = harness.scenario, harness.words

local function rows_of(body, line, keys)
  local file = scenario("a = 0, seed = 7", body, keys)
  return harness.csv(harness.output("sweep", file, words(line)))
end

describe("leadshot sweep --repeat", function()
  after_each(harness.clean)

  it("gives each mean with half its 95% interval", function()
    -- The seeds 1 to n have a variance of n (n + 1) / 12.
    for count, student in pairs { [2] = 12.7062, [7] = 2.4469, [30] = 2.0452 } do
      local row = rows_of("return { r = p.seed }", "--repeat " .. count)[1]
      assert.equal((count + 1) / 2, tonumber(row.r))
      assert.near(student, row["r.error"] / math.sqrt((count + 1) / 12), 3e-4)
    end
  end)

  it("averages booleans and vectors, keeps the commonest word, and drops the seed", function()
    local body =
      "return { on = p.seed <= p.a, v = { p.seed, 0.1 }, w = p.seed == 1 and 'x' or 'y' }"
    local keys = 'results = { { "w" }, { "on" }, { "v" } },'
    local rows, header = rows_of(body, "--vary a=0,1 --repeat 4", keys)
    assert.equal("a,w,on,on.error,v.x,v.y,v.error.x,v.error.y,reason", table.concat(header, ","))
    local row = rows[2]
    assert.same(
      { "y", "0.25", "2.5", "0.1", "0" },
      { row.w, row.on, row["v.x"], row["v.y"], row["v.error.y"] }
    )
    assert.near(0.602 / 2, tonumber(rows[1]["on.error"]), 1e-3)
  end)

  it("counts refused runs, and keeps an infinite mean", function()
    local body = "if p.seed <= p.a then return nil, 'blocked' end return { r = 1 / (p.seed - 1) }"
    local rows = rows_of(body, "--vary a=0,1,3 --repeat 3")
    assert.same({ "inf", "nan", "" }, { rows[1].r, rows[1]["r.error"], rows[1].reason })
    assert.same({ "0.75", "blocked in 1 of 3 runs" }, { rows[2].r, rows[2].reason })
    assert.same({ "", "blocked" }, { rows[3].r, rows[3].reason })
  end)

  it("draws each mean in a band", function()
    local file = scenario("a = 0, seed = 1", "return { r = p.a + p.seed }")
    local bands = 0
    for _, element in ipairs(harness.picture("sweep", file, words("--vary a=1:9:9 --repeat 3"))) do
      bands = bands + (element["fill-opacity"] == 0.1 and 1 or 0)
    end
    assert.equal(1 + 1, bands) -- and the legend's
  end)

  it("refuses what would give a false certainty", function()
    harness.misuse("named `seed`", "sweep", scenario("a = 0", "return {}"), "--repeat=3")
    local file = scenario("a = 0, seed = 1", "return {}")
    for line, message in pairs {
      ["--repeat 0"] = "a whole number from 1",
      ["--repeat 3 --set seed=2"] = "both --set and --repeat",
      ["--repeat 3 --vary seed=1,2"] = "both --repeat and --vary",
      ["--repeat 1e6 --vary a=1:2:11"] = "runs are too many",
      ["--set a=1"] = "needs --vary or --repeat",
    } do
      harness.misuse(message, "sweep", file, words(line))
    end
  end)
end)

describe("a sweep's units and formats", function()
  after_each(harness.clean)

  it("refuses a unit on only some values, but lets zero go bare", function()
    local file = scenario("a = 0", "return {}")
    harness.misuse("write 10deg", "sweep", file, "--vary", "a=10:60deg:3")
    harness.misuse("write 20mil", "sweep", file, "--vary", "a=10mil,20,30mil")
    assert.equal(math.pi, tonumber(rows_of("return {}", "--vary a=0:180deg:2")[2].a))
  end)

  it("converts a scenario's angles when asked", function()
    local keys = 'results = { { "r" }, { "s" } }, angles = { "r" },'
    local row = rows_of("return { r = 2 * p.a, s = 1 }", "--vary a=30deg --angles deg", keys)[1]
    assert.same({ "30", "60", "1" }, { row.a, row.r, row.s })
    harness.misuse('did you mean "aim"?', "run", scenario("aim = 0", "", 'angles = { "am" },'))
  end)

  it("refuses a file name that promises another format", function()
    local file = scenario("a = 0", "return {}")
    for _, ending in ipairs { ".xlsx", ".TSV" } do
      harness.misuse("writes CSV", "sweep", file, "--vary=a=1", "--output", harness.path(ending))
    end
    harness.misuse(
      "writes JSON",
      "sweep",
      file,
      "--vary=a=1",
      "--json",
      "--output",
      harness.path(".csv")
    )
  end)
end)

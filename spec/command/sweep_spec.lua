local expect = require "spec.support.expect"
local harness = require "spec.command.harness"

local leadshot, output, misuse = harness.leadshot, harness.output, harness.misuse
local says, csv, json, scenario = expect.says, harness.csv, harness.json, harness.scenario

local function column(rows, name)
  local cells = {}
  for index, row in ipairs(rows) do
    cells[index] = row[name]
  end
  return table.concat(cells, " ")
end

--- Runs `body` with every reading of the processor's clock a second after the one before.
local function slowly(body)
  local real_clock, now = os.clock, 0
  rawset(os, "clock", function()
    now = now + 1
    return now
  end)
  local finished, problem = pcall(body)
  rawset(os, "clock", real_clock)
  assert(finished, problem)
end

describe("leadshot sweep", function()
  after_each(harness.clean)

  it(
    "gives a row for each combination, with every parameter, the results and the reason",
    function()
      local body = 'if p.b > 10 then return nil, "blocked" end return { at = ls.vec2(p.a, p.b) }'
      local file = scenario("a = 0, b = 0, c = 'x'", body)
      assert.equal(
        "b,a,c,at.x,at.y,reason\n10,-1,y,-1,10,\n10,1,y,1,10,\n"
          .. "20,-1,y,,,blocked\n20,1,y,,,blocked\n",
        output("sweep", file, "--vary", "b=10:20:2", "--vary", "a=-1:1:2", "--set", "c=y")
      )
      assert.same({
        { a = 0, b = 10, c = "x", at = { 0, 10 } },
        { a = 0, b = 20, c = "x", reason = "blocked" },
      }, json(output("sweep", file, "--vary", "b=10,20", "--json")))
    end
  )

  it("steps through round values, exact ends, degrees, lists, coordinates and vectors", function()
    local file = scenario("a = 0.5, on = true, word = '', at = { 1, 2 }", "return {}")
    local function swept(range, name)
      return column(csv(output("sweep", file, "--vary", range)), name)
    end
    assert.equal("0.1 0.2 0.3 0.4 0.5", swept("a=0.1:0.5:5", "a"))
    assert.equal("0.2 0.1 0 -0.1", swept("a=0.2:-0.1:4", "a"))
    assert.equal("0 0.3333333333333333 0.6666666666666666 1", swept("a=0:1:4", "a"))
    assert.equal("0 0.7853981633974483 1.5707963267948966", swept("a=0:90deg:3", "a"))
    assert.equal("-1e+308 0 1e+308", swept("a=-1e308:1e308:3", "a"))
    assert.equal("7", swept("a=7:9:1", "a"))
    assert.equal("false true", swept("on=false,true", "on"))
    assert.equal("low high", swept("word=low, high", "word"))
    assert.equal("5 6", swept("at.y=5:6:2", "at.y"))
    assert.equal("0 2 4", swept("at=0,0:2,4:3", "at.y"))
  end)

  it("gives each row its own parameters, whatever the last did to them", function()
    local file = scenario("a = 0, at = ls.vec2(1, 2)", "p.at.x = p.at.x + 1 return { x = p.at.x }")
    assert.equal("2 2 2", column(csv(output("sweep", file, "--vary", "a=1:3:3")), "x"))
  end)

  it("keeps a count whole, where Lua has integers", function()
    local file = scenario("count = 1", "return { shown = tostring(p.count) }")
    assert.equal("1 2 3", column(csv(output("sweep", file, "--vary", "count=1:3:3")), "shown"))
  end)

  it("survives a combination that raises, and fails only if all do", function()
    local file =
      scenario("a = 0", 'if p.a == 2 then error("two,\\n\\"lines\\"") end return { b = 1 }')
    local result = leadshot("sweep", file, "--vary", "a=1:3:3")
    local rows = csv(result.out)
    assert.equal(0, result.status)
    assert.equal("1  1", column(rows, "b"))
    assert.equal("error: " .. file .. ':2: two,\n"lines"', rows[2].reason)
    says(result.err, "1 of 3 rows raised")
    assert.equal(2, leadshot("sweep", file, "--vary", "a=2,2").status)
  end)

  it("stops at an interrupt, keeping the rows so far", function()
    local file = scenario("a = 0", 'if p.a == 3 then error("interrupted!") end return { b = 1 }')
    local result = leadshot("sweep", file, "--vary", "a=1:9:9", "--json")
    assert.equal(130, result.status)
    assert.equal(2, #json(result.out))
  end)

  it("stops at an interrupt while it draws a map's scenery", function()
    local file = scenario("x = 0, y = 0", 'assert(not scene.drawing, "interrupted!") return {}')
    local picture = harness.path(".svg")
    assert.equal(
      130,
      leadshot("sweep", file, "--vary", "x=0:1:2", "y=0:1:2", "--svg", picture).status
    )
  end)

  it("lets no name hide another", function()
    local file = scenario("a = 0, reason = 'p'", "return { a = 5, reason = 'r' }")
    local row = { a = 1, ["parameter.reason"] = "p", ["result.a"] = 5, ["result.reason"] = "r" }
    assert.same({ row }, json(output("sweep", file, "--vary", "a=1", "--json")))
    assert.equal(
      "a,parameter.reason,result.a,result.reason,reason\n1,p,5,r,\n",
      output("sweep", file, "--vary", "a=1")
    )
  end)

  it("keeps text as text, and formulas from running", function()
    local body = [[return { ["=name"] = 1, a = "=1+1", b = " @x", c = "-2", d = -2,
      e = "x;=1", f = "\0\255é", g = 1 / 0, h = "\tx" }]]
    local text = output("sweep", scenario("n = 0", body), "--vary", "n=1")
    local row = csv(text)[1]
    assert.same({ "'=1+1", "' @x", "'-2", "-2" }, { row.a, row.b, row.c, row.d })
    assert.same(
      { "1", "\239\191\189\239\191\189é", "inf", "'\tx" },
      { row["'=name"], row.f, row.g, row.h }
    )
    says(text, '"x;=1"')
  end)

  describe("with a result that first appears in a late row", function()
    local body = [[if p.a < 3 then return nil, "never" end
      return { z = p.a, late = p.a == 9 and "x,y" or nil }]]

    it("gives it a column in a short sweep", function()
      local rows, header = csv(output("sweep", scenario("a = 0", body), "--vary", "a=1:10:10"))
      assert.same({ "a", "late", "z", "reason" }, header)
      assert.equal("x,y", rows[9].late)
    end)

    it("gives it a column in a long sweep that declares it, or writes to a file", function()
      slowly(function()
        local declared = scenario("a = 0", body, 'results = { { "z" }, { "late" } },')
        assert.equal("x,y", csv(output("sweep", declared, "--vary", "a=1:10:10"))[9].late)
        local out = harness.path(".csv")
        output("sweep", scenario("a = 0", body), "--vary", "a=1:10:10", "--output", out)
        assert.equal("x,y", csv(harness.read(out))[9].late)
      end)
    end)

    it("names it at the end of its row once a long sweep's header has gone", function()
      slowly(function()
        local result = leadshot("sweep", scenario("a = 0", body), "--vary", "a=1:10:10")
        assert.same({ "9", "9", "", "late=x,y" }, harness.cells(result.out)[10])
        says(result.err, 'the result "late" first appeared after the header')
      end)
    end)
  end)

  it("shows progress on a terminal and nowhere else", function()
    local Console = require "leadshot.command.console"
    local file, real = scenario("a = 0", "return {}"), Console.is_terminal
    finally(function()
      Console.is_terminal = real
    end)
    local function messages(on_terminal)
      Console.is_terminal = function(stream)
        return on_terminal and stream == "messages"
      end
      return leadshot("sweep", file, "--vary", "a=1:2:2").err
    end
    slowly(function()
      assert.equal("", messages(false))
      assert.equal(
        "\r50%  1 of 2 rows, 1 s left\27[K\r100%  2 of 2 rows, 0 s left\27[K\r\27[K",
        messages(true)
      )
    end)
  end)

  it("holds its memory flat #once", function()
    local body = [[if p.a % 2000 ~= 0 then return { b = p.a / 7 } end
      collectgarbage() return { kilobytes = collectgarbage("count") }]]
    local out = harness.path(".csv")
    output("sweep", scenario("a = 0", body), "--vary", "a=1:10000:10000", "--output", out)
    local rows = csv(harness.read(out))
    assert.equal(10000, #rows)
    assert.near(tonumber(rows[4000].kilobytes), tonumber(rows[10000].kilobytes), 40)
  end)

  it("leaves existing files as they were when it fails", function()
    local out, picture = harness.path(".csv", "old"), harness.path(".svg", "old")
    local file = scenario("a = 0", "assert(p.a > 0) return { time = 1 }")
    misuse("every row raised", "sweep", file, "--vary", "a=0", "--output", out, "--svg", picture)
    local words = 'did you mean "time"?'
    misuse(words, "sweep", file, "--vary=a=1", "--output", out, "--svg", picture, "--plot", "tme")
    assert.same({ "old", "old" }, { harness.read(out), (harness.read(picture)) })
  end)

  it("checks --plot at the first solution, and lets a declared result come later", function()
    local body = [[print(p.a) if p.a == 1 then return nil, "never" end
      return { time = 1, at = { 1, 2 }, word = "x", late = p.a == 9 and { 3, 4 } or nil }]]
    local file = scenario("a = 0", body, 'results = { { "late" }, { "word" } },')
    local function plot(name)
      return leadshot(
        "sweep",
        file,
        "--vary=a=1:9:9",
        "--svg",
        harness.path(".svg"),
        "--plot",
        name
      )
    end
    for _, name in ipairs { "tme", "at.z" } do
      local result = plot(name)
      assert.same({ 2, "" }, { result.status, result.out })
      says(result.err, "1\n2\nleadshot: --plot:")
    end
    for _, name in ipairs { "time", "word", "at", "at.y", "late", "late.x" } do
      assert.equal(0, plot(name).status)
    end
  end)

  it("says what its picture leaves out, and captions the coordinates that stay fixed", function()
    local file = scenario("at = { 1, 2, 3 }", "return { a = 1, b = 2, c = 3, d = 4, e = 5 }")
    local picture = harness.path(".svg")
    says(leadshot("sweep", file, "--vary=at.y=1,2", "--svg", picture).err, "also draws d, e\n")
    says(harness.read(picture), ">at = (1, y, 3)<")
  end)

  it("writes JSON to a file that is named so", function()
    local out = harness.path(".json")
    output("sweep", scenario("a = 0", "return {}"), "--vary=a=1", "--output", out)
    assert.same({ { a = 1 } }, json(harness.read(out)))
  end)

  it("refuses a bad request before it runs anything", function()
    local file = scenario("a = 0, b = 0, c = 0, word = '', at = { 0, 0 }", "error('it ran')")
    local picture = "--svg=" .. harness.path(".svg")
    misuse("the limit for a sweep is 10000000", "sweep", file, "--vary", "a=0:1:1e4", "b=0:1:1001")
    misuse("1e+300 rows are too many", "sweep", file, "--vary", "a=0:1:1e300")
    misuse("with a picture is 250000", "sweep", file, "--vary", "a=0:1:250001", picture)
    misuse("one or two varied", "sweep", file, "--vary", "a=1", "b=1", "c=1", picture)
    misuse("whole number above 0", "sweep", file, "--vary", "a=0:1:0")
    misuse("whole number above 0", "sweep", file, "--vary", "a=0:1:0.1")
    misuse("finite ends", "sweep", file, "--vary", "a=0:inf:3")
    misuse("expected from:to:count", "sweep", file, "--vary", "a=0:1")
    misuse("a string has no range", "sweep", file, "--vary", "word=0:1:3")
    misuse("varied twice", "sweep", file, "--vary", "at=0,0:1,1:2", "at.x=1")
    misuse("both --set and --vary", "sweep", file, "--vary", "a=1", "--set", "a=2")
    misuse('did you mean "word"?', "sweep", file, "--vary", "wrod=a")
    local twice = harness.path(".svg")
    local respelt = twice:gsub("[^/\\]*$", "./%0", 1)
    local output_path = package.config:sub(1, 1) == "/" and respelt or twice
    misuse("the same file", "sweep", file, "--vary=a=1", "--svg", twice, "--output", output_path)
    misuse("--plot needs --svg", "sweep", file, "--vary", "a=1", "--plot", "x")
    misuse("--vary", "sweep", file)
  end)
end)

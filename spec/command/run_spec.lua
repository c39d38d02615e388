local expect = require "spec.support.expect"
local harness = require "spec.command.harness"

local leadshot, output, misuse = harness.leadshot, harness.output, harness.misuse
local says, json, scenario = expect.says, harness.json, harness.scenario

describe("leadshot run", function()
  after_each(harness.clean)

  local function echo(...)
    local parameters = "speed = 1.5, on = false, word = 'a', at = ls.vec2(1, 2)"
    return json(output("run", scenario(parameters, "return p"), "--json", ...))
  end

  it("prints declared results in their order, then the rest by the alphabet", function()
    local keys = 'title = "Title", results = { { "z", "last letter" }, { "absent" } },'
    local file = scenario("", "return { b = true, a = ls.vec2(1, 2), z = 1 / 3 }", keys)
    assert.equal("Title\n  z  0.333333  last letter\n  a  (1, 2)\n  b  true\n", output("run", file))
  end)

  it("reads a value as its default's type", function()
    assert.same({ speed = 1.5, on = false, word = "a", at = { 1, 2 } }, echo())
    assert.same(
      { speed = -2, on = true, word = "12", at = { -3, 4 } },
      echo("--set", "speed=-2", "--set", "on=true", "word=12", "--set=at=(-3, 4)")
    )
    assert.same({ 1, 9 }, echo("--set", "at.y=9").at)
    assert.equal(math.rad(-45), echo("--set", "speed=-45deg").speed)
    assert.equal(1 / 60, echo("--set", "speed=1/60").speed)
  end)

  it("hands over a vector in the form of its default", function()
    local body = "return { a = p.list[2], b = p.named.y, c = p.own:length() }"
    local file = scenario("list = { 0, 0 }, named = { x = 0, y = 0 }, own = ls.vec2()", body)
    local results = output("run", file, "--json", "--set", "list=1,2", "named=3,4", "own=3,4")
    assert.same({ a = 2, b = 4, c = 5 }, json(results))
  end)

  it("refuses a bad --set, and offers the near match", function()
    local file = scenario("speed = 1, at = { 1, 2 }, on = true", "return p")
    misuse(
      'unknown parameter "sepde"; the choices are at, on, speed',
      "run",
      file,
      "--set",
      "sepde=1"
    )
    misuse('unknown parameter "sped"; did you mean "speed"?', "run", file, "--set", "sped=1")
    misuse("--set speed: expected a number", "run", file, "--set", "speed=nan")
    misuse('got "1,5"', "run", file, "--set", "speed=1,5")
    misuse('--set at: expected a vector x,y, got "1,2,3"', "run", file, "--set", "at=1,2,3")
    misuse("expected true or false", "run", file, "--set", "on=maybe")
    misuse("expected name=value", "run", file, "--set", "speed")
  end)

  it("keeps every digit in JSON, and writes null for what JSON cannot hold", function()
    local body =
      "return { sum = 0.1 + 0.2, tiny = 5e-324, short = 0.07, far = math.huge, nan = 0 / 0 }"
    local text = output("run", scenario("", body), "--json")
    assert.same({ sum = 0.1 + 0.2, tiny = 5e-324, short = 0.07 }, json(text))
    says(text, '"far": null, "nan": null, "short": 0.07,')
  end)

  it("keeps text as text in JSON", function()
    local body = [[return { ['a"b'] = "\"\\\n\0\27 é \255\237\160\128" }]]
    local wanted = '"\\\n\0\27 é ' .. ("\239\191\189"):rep(4)
    assert.same({ ['a"b'] = wanted }, json(output("run", scenario("", body), "--json")))
  end)

  it("sends what a scenario prints to standard error", function()
    local body = 'print("one", nil) io.write("two ") io.stdout:write("three") return { a = 1 }'
    local before = print
    local result = leadshot("run", scenario("", body), "--json")
    assert.same({ status = 0, out = '{"a": 1}\n', err = "one\tnil\ntwo three" }, result)
    assert.equal(before, print)
  end)

  it("exits with 1 and the reason when there is no solution", function()
    local file = scenario("", 'return nil, "blocked"')
    assert.same({ status = 1, out = "  no solution: blocked\n", err = "" }, leadshot("run", file))
    assert.same({ reason = "blocked" }, json(leadshot("run", file, "--json").out))
  end)

  it("gives the scenario's file and line for every kind of failure", function()
    for body, words in pairs {
      ['error("boom")'] = ":2: boom",
      ['error("bare", 0)'] = ":2: bare",
      ["error({})"] = ":2: raised a table",
      ["\nlocal x = p.missing + 1"] = ":3: attempt to perform arithmetic",
      ["local x = = 1"] = ":2: unexpected symbol",
      ["local x = ls.projectile { sped = 1 }"] = ":2: ls.projectile",
      ["return ls.vec2()"] = ":1: run must return a table of results",
      ["return 5"] = ":1: run must return a table of results",
      ["return { f = print }"] = ':1: result "f" must be a number',
      ["return { 1, 2 }"] = ":1: results must have names",
    } do
      local file = scenario("", body)
      misuse(file .. words, "run", file)
    end
  end)

  it("does not cut a long file name short", function()
    for _, code in ipairs { "return = 1", "error('x')", "return { run = function() x() end }" } do
      local file = harness.path(("long name "):rep(8) .. ".lua", code)
      misuse(file .. ":1:", "run", file)
    end
  end)

  it("says what is wrong with a file that is no scenario", function()
    for code, words in pairs {
      [""] = "the file must return a scenario",
      ["return {}"] = 'needs a "run" function',
      ["return { run = print, paramters = {} }"] = 'did you mean "parameters"?',
      ["return { run = print, parameters = { f = print } }"] = 'parameter "f" must be',
      ["return { run = print, up = 'north' }"] = '"up" must be an axis',
      ["\255\254r\0e\0"] = "UTF-16",
      ["\27Lua"] = "compiled Lua",
    } do
      misuse(words, "run", harness.path(".lua", code))
    end
    misuse('did you mean "grenade"?', "run", "grenad")
    misuse("cannot read missing.lua", "run", "missing.lua")
  end)

  it("reads a file with a BOM, a first line for the shell, CRLF and spaces in its name", function()
    local code = "\239\187\191#!/bin/lua\r\nreturn { run = function()\r\nerror('here') end }\r\n"
    local file = harness.path(" my shot.lua", code)
    misuse(file .. ":3: here", "run", file)
  end)

  it("leaves an existing picture as it was unless the run succeeds", function()
    local picture = harness.path(".svg", "old")
    assert.equal(2, leadshot("run", scenario("", "error('x')"), "--svg", picture).status)
    assert.equal(1, leadshot("run", scenario("", "return nil, 'never'"), "--svg", picture).status)
    assert.equal("old", (harness.read(picture)))
    output("run", scenario("", "return {}"), "--svg", picture)
    says(harness.read(picture), "<svg")
  end)

  it("draws a scene that has no solution on request", function()
    local file = scenario("", "scene:label({ 0, 0 }, 'wall') return nil, 'blocked'")
    local picture = harness.path(".svg", "old")
    assert.equal(1, leadshot("run", file, "--svg", picture, "--draw-refusal").status)
    says(harness.read(picture), ">no solution: blocked<")
    says(harness.read(picture), ">wall<")
    misuse("--draw-refusal needs --svg", "run", file, "--draw-refusal")
  end)

  it("refuses an output that it cannot or must not write, before running", function()
    local file = scenario("", "error('it ran')")
    misuse("cannot write", "run", file, "--svg", harness.path("/no/folder.svg"))
    misuse("it holds the scenario", "run", file, "--svg", file)
    misuse("--svg writes SVG", "run", file, "--svg", harness.path(".PNG"))
  end)
end)

describe("leadshot list and new", function()
  after_each(harness.clean)

  it("lists the bundled scenarios, and the parameters of one", function()
    assert.truthy(output("list"):find("\n  grenade +A grenade lobbed by apex height\n"))
    assert.truthy(output("list", "grenade"):find("\n  target +24,0\n"))
  end)

  it("writes a starter that runs, and never overwrites", function()
    local file = harness.path(".lua")
    output("new", file)
    local results = json(output("run", file, "--json"))
    assert.near(80 - 3 * results.time, results.point[1], 1e-9)
    misuse("already exists", "new", file)
  end)

  it("copies a bundled scenario", function()
    local file = harness.path(".lua")
    output("new", file, "--from", "grenade")
    assert.equal(output("run", "grenade"), output("run", file))
    assert.falsy(harness.read(file):find("checkout"))
    misuse("copy its whole folder", "new", harness.path(".lua"), "--from", "ship")
  end)
end)

describe("the command line", function()
  it("has help for every command, and a version", function()
    for _, name in ipairs { "aim", "fly", "table", "run", "sweep", "fit", "mod", "list", "new" } do
      says(output("--help"), "\n   " .. name .. " ")
      says(output(name, "--help"), "Usage: leadshot " .. name)
    end
    says(output("--version"), "leadshot " .. require("leadshot").version)
  end)

  it("treats a wrong command or flag as misuse", function()
    misuse("a command is required")
    misuse("Did you mean 'sweep'?", "swep")
    misuse("See `leadshot run --help`", "run", "lead", "--jsno")
    misuse('unexpected argument "speed=3"; a parameter needs a flag', "run", "lead", "speed=3")
  end)
end)

local harness = require "spec.command.harness"

local OPEN, CLOSE, APOSTROPHE = "\226\128\156", "\226\128\157", "\226\128\153"
local NO_BREAK = "\194\160"

describe("typeset characters in a scenario", function()
  after_each(harness.clean)

  it("are named, with their line", function()
    for body, words in pairs {
      ["return { arc = " .. OPEN .. "high" .. CLOSE .. " }"] = ":2: this line has a curly quote",
      ['return { arc = "high' .. CLOSE .. " }"] = ":2: this line has a curly quote",
      ["return { arc = \147high\148 }"] = ":2: this line has a curly quote",
      ["--[[\r\n]]\r\nreturn { a" .. NO_BREAK .. "= 1 }"] = ":4: this line has a no-break space",
      ["local a = '\\''\n\160\160return {}"] = ":3: this line has a no-break space",
      ["return { a = \226\136\1461 }"] = ":2: this line has a typeset minus sign",
      ["return { a = \27[31m1 }"] = ":2: this line has a terminal's colour code",
    } do
      local file = harness.scenario("", body)
      harness.misuse(file .. words, "run", file)
    end
  end)

  it("are left alone in strings and comments", function()
    local body = ([===[-- it@s
      --[=[ ]] it@s
      ]=] return { a = "\"it@s", b = [[
      it@s]], c = 'it@s\
      it@s' }]===]):gsub("@", APOSTROPHE)
    local results = harness.json(harness.output("run", harness.scenario("", body), "--json"))
    assert.equal('"it' .. APOSTROPHE .. "s", results.a)
  end)
end)

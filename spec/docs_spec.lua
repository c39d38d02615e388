local manual = require "spec.support.manual"

-- Kinds of block that show output or a layout, and hold nothing to run.
local PROSE = { text = true, json = true, csv = true }

local function all_specs()
  local texts = {}
  for index, path in ipairs(manual.glob("spec/*_spec.lua spec/*/*_spec.lua")) do
    texts[index] = manual.read(path)
  end
  return table.concat(texts, "\n")
end

describe("the manual #shell", function()
  local specs = all_specs()

  for _, path in ipairs(manual.glob("README.md docs/*.md")) do
    local tag = path == "docs/getting-started.md" and " #slow" or ""
    it("runs the Lua of " .. path .. ", and prints what the page says" .. tag, function()
      manual.run(path, manual.blocks(path, "lua"))
    end)

    it("has a spec for every other block of " .. path, function()
      for _, block in ipairs(manual.parse(manual.read(path))) do
        local call = ('blocks("%s", "%s")'):format(path, block.kind)
        assert(
          block.kind == "lua" or PROSE[block.kind] or specs:find(call, 1, true),
          ("%s:%d: no spec calls manual.%s"):format(path, block.line, call)
        )
      end
    end)
  end
end)

describe("the manual's checker", function()
  local function run(page)
    manual.run("page.md", manual.parse(page))
  end

  it("carries locals from block to block", function()
    run("```lua\nlocal a = 2\n```\nText\n```lua\nprint(a, a + 1) --> 2  3\n```")
  end)

  it("names the line of a wrong promise, or of one that never runs", function()
    local _, wrong = pcall(run, "Text\n```lua\nprint(1) --> 2\n```")
    assert.equal('page.md:3: promises "2" but prints "1"', wrong)
    local _, skipped = pcall(run, "```lua\nif false then print(1) end --> 1\n```")
    assert.equal('page.md:2: promises "1" but prints nothing', skipped)
  end)
end)

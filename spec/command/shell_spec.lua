-- The command and the examples as separate programs.
local bundled = require "leadshot.command.bundled"
local expect = require "spec.support.expect"
local harness = require "spec.command.harness"
local manual = require "spec.support.manual"
local shell = require "spec.support.shell"

local LUA = os.getenv("LEADSHOT_LUA") or "lua"

--- Runs a script in an empty folder, where `leadshot` is this checkout's command.
local function in_empty_folder(script)
  local setup = [[set -e; checkout=$PWD; folder=$(mktemp -d); trap 'rm -rf "$folder"' EXIT
    cd "$folder"; leadshot() { %s "$checkout/lua/bin/leadshot" "$@"; }
  ]]
  return shell.run(setup:format(LUA) .. script)
end

describe("as programs #shell", function()
  after_each(harness.clean)

  it("every example is bundled", function()
    local paths = {}
    for index, name in ipairs(bundled.NAMES) do
      paths[index] = "examples/" .. name .. ".lua"
    end
    local found = manual.glob("examples/*.lua")
    table.sort(paths)
    table.sort(found)
    assert.same(found, paths)
  end)

  it("warns when a bundled scenario or mod hides the user's own", function()
    local printed, status = in_empty_folder [[
      echo "-- mine" | tee grenade.lua > bursts.lua
      leadshot run grenade
      leadshot mod bursts --set missiles=0 decoys=0]]
    assert.equal(0, status)
    expect.says(printed, "this is the bundled grenade; for your own, name grenade.lua")
    expect.says(printed, "this is the bundled bursts; for your own, name bursts.lua")
  end)

  it("a scenario runs by itself, without the command's libraries", function()
    local forbid = "-e 'package.preload.argparse = error package.preload.dkjson = error'"
    local printed, status = shell.run(("%s %s examples/grenade.lua"):format(LUA, forbid))
    assert.same({ harness.output("run", "grenade"), 0 }, { printed, status })
  end)

  it("a scenario takes the flags of run, and exits as run does", function()
    local printed, status = shell.run(LUA .. " examples/grenade.lua --set apex=90 --json")
    assert.same({ '{"reason": "out_of_range"}\n', 1 }, { printed, status })
  end)

  it("a scenario that another script loads does not run", function()
    local script = harness.path(".lua", 'local s = dofile("examples/grenade.lua") print(s.title)')
    assert.equal("A grenade lobbed by apex height\n", (shell.run(LUA .. " " .. script)))
  end)

  it("the command says which library it lacks", function()
    local printed, status =
      shell.run(LUA .. " -e 'package.preload.argparse = error' lua/bin/leadshot list")
    expect.says(printed, "luarocks install argparse")
    assert.equal(2, status)
  end)

  it("a scenario finds modules and files beside it, and no draft is left", function()
    local printed = in_empty_folder [[mkdir 'my levels'; cd 'my levels'
      echo 'return 7' > wind.lua; printf 8 > map.txt
      echo 'local map = io.open(require("leadshot.scenario").beside("map.txt")):read("*a")
        return { run = function() return { sum = require "wind" + map } end }' > level.lua
      cd ..; leadshot run 'my levels/level.lua' --json --svg out.svg; ls -A]]
    assert.equal('{"sum": 15}\nwrote out.svg\nmy levels\nout.svg\n', printed)
  end)

  it("an output that is a link, a pipe or standard output is written through", function()
    local file = harness.scenario("a = 0", "assert(p.a > 0) return {}")
    local printed = in_empty_folder("sweep() { leadshot sweep " .. file .. [[ "$@" 2>/dev/null; }
      echo old > real; ln -s real "it's a link"; ln -s absent dangling; mkfifo pipe
      sweep --vary a=0 --output "it's a link" || cat real
      sweep --vary a=1 --output "it's a link"; cat real
      sweep --vary a=2 --output dangling; cat absent
      cat pipe & sweep --vary a=3 --output pipe; wait
      sweep --vary a=4 --svg /dev/stdout > both; head -c 17 both]])
    assert.equal("old\na,reason\n1,\na,reason\n2,\na,reason\n3,\na,reason\n4,\n<svg ", printed)
  end)

  it("a long sweep's first rows come out long before its last", function()
    local file = harness.scenario("a = 0", "return { b = 2 * p.a }")
    local printed =
      in_empty_folder("leadshot sweep " .. file .. " --vary a=1:1e7:1e7 2>&- | head -2")
    assert.equal("a,b,reason\n1,2,\n", printed)
  end)

  it("the manual's commands work", function()
    for _, block in ipairs(manual.blocks("docs/command.md", "sh")) do
      local printed, status = in_empty_folder(block.code)
      assert(status == 0, printed)
    end
    for _, block in ipairs {
      manual.blocks("docs/getting-started.md", "sh")[1],
      manual.blocks("docs/scenarios.md", "sh")[1],
    } do
      local printed, status = in_empty_folder(block.code)
      assert(status == 0, printed)
    end
  end)

  it("the first mod of the manual spares the decoys", function()
    local mod = manual.blocks("docs/getting-started.md", "lua mod")[1].code
    local command = manual.blocks("docs/getting-started.md", "sh")[2].code
    local printed = in_empty_folder(("cat > thrifty.lua <<'END'\n%sEND\n%s"):format(mod, command))
    assert.matches("wasted +[1-9]%d* +0 .*No faults", printed)
  end)
end)

describe("the manual's scenario", function()
  after_each(harness.clean)

  it("lobs over its wall only when it must", function()
    local file = harness.path(".lua", manual.blocks("docs/scenarios.md", "lua scenario")[1].code)
    local lob = dofile(file)
    assert.is_true(lob:play().time > 5 and lob:play({ wall = 3 }).time < 3)
    assert.same({ nil, "blocked" }, { lob:play { wall = 90 } })
    assert.has_error(function()
      lob:play { wal = 3 }
    end, 'play: unknown parameter "wal"; did you mean "wall"?')
    assert.equal("A lob over a wall", harness.picture("run", file)[2].text)
  end)
end)

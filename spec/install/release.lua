-- The zip of `make release`, as a LÖVE programmer uses it. Building that takes minutes, so this
-- file is not named as a spec: `make check-release-love` runs it.
local Sandbox = require "spec.install.sandbox"

describe("the release", function()
  local box
  before_each(function()
    box = Sandbox.new()
    box:run(([[
      cp -R "$PROJECT/spec/install/game" 'my game'
      cp "$PROJECT/spec/smoke.lua" 'my game'
      unzip -q "$PROJECT/%s" -d 'my game'
    ]]):format(os.getenv("RELEASE_ZIP")))
  end)
  after_each(function()
    box:remove()
  end)

  it("is one folder, with the stubs, the licence and six binaries", function()
    assert.equal("conf.lua\nleadshot\nmain.lua\nsmoke.lua\n", box:run("ls 'my game'"))
    box:run("cd 'my game/leadshot' && ls LICENSE portable.lua types/basics.lua")
    assert.equal("6\n", box:run("ls 'my game/leadshot/native' | wc -l"))
  end)

  for way, command in pairs {
    ["a game folder"] = "MODULE=leadshot timeout 120 love 'my game'",
    ["a .love file"] = [[
      (cd 'my game' && zip -qr ../game.love .)
      MODULE=leadshot timeout 120 love game.love
    ]],
  } do
    it("loads its binary in " .. way, function()
      assert.matches("^1 passed, 0 failed\nloaded [^\n]*leadshot%-linux[^\n]*\n$", box:run(command))
    end)

    it("runs as plain Lua without it in " .. way, function()
      box:run("rm 'my game'/leadshot/native/leadshot-linux-*")
      assert.matches("^1 passed, 0 failed\nbackend lua: [^\n]*\n$", box:run(command))
    end)
  end
end)

local Sandbox = require "spec.install.sandbox"
local shell = require "spec.support.shell"

describe("the drop-in #install", function()
  local box, binary
  lazy_setup(function()
    box = Sandbox.new()
    box:run([[
      export CFLAGS="-O2 -g"
      make -C "$PROJECT" dropin DROPIN="$HOME/leadshot"
      make -C "$PROJECT" dropin DROPIN="$HOME/leadshot" LUA=lua5.4
    ]])
    binary = box:run("cd leadshot/native && ls *-lua5.1.so"):gsub("\n", "")
  end)
  lazy_teardown(function()
    box:remove()
  end)

  before_each(function()
    box:run([[
      rm -rf 'my game' 'my game.love' fused .local leadshot-*.so
      cp -R "$PROJECT/spec/install/game" 'my game'
      cp "$PROJECT/spec/smoke.lua" 'my game'
      mkdir 'my game/lib' && cp -R leadshot 'my game/lib'
    ]])
  end)

  local NATIVE = "'my game'/lib/leadshot/native/"
  local ZIP = "rm -f 'my game.love'; (cd 'my game' && zip -qr '../my game.love' .)\n"
  local FUSE = ZIP .. [[cat "$(command -v love)" 'my game.love' >fused && chmod +x fused; ]]
  local WAYS = {
    ["a game folder"] = "%s timeout 60 love 'my game'",
    ["a .love file"] = ZIP .. "%s timeout 60 love 'my game.love'",
    ["a fused executable"] = FUSE .. "%s timeout 60 ./fused",
  }

  local function command_for(way, variables)
    return WAYS[way]:format(variables or "MODULE=lib.leadshot")
  end

  --- Returns the path of the binary that the game loaded.
  local function play(way, variables)
    local output = box:run(command_for(way, variables))
    return assert(output:match("1 passed, 0 failed\nloaded ([^\n]*)\n"), output)
  end

  --- Plays on the plain-Lua core, and returns all that the game printed.
  local function play_plain(way)
    local output = box:run(command_for(way))
    assert.matches("1 passed, 0 failed\nbackend lua: ", output)
    return output
  end

  local function warnings_in(output)
    return select(2, output:gsub("It runs as plain Lua instead", ""))
  end

  for way in pairs(WAYS) do
    it('is "lib.leadshot" in ' .. way, function()
      assert.matches(way == "a game folder" and "my game/lib" or "leadshot%-native", play(way))
    end)

    it('is "leadshot" in ' .. way, function()
      box:run("mv 'my game/lib/leadshot' 'my game'")
      play(way, "MODULE=leadshot")
    end)

    it("loads on several threads at once in " .. way, function()
      play(way, "MODULE=lib.leadshot THREADS=4")
    end)

    it("runs as plain Lua without its binary, and says why, in " .. way, function()
      box:run("rm " .. NATIVE .. binary)
      local output = play_plain(way)
      assert.matches(binary .. " is missing", output, 1, true)
      assert.matches("holds leadshot%-linux%-%w+%-lua5.4.so", output)
      assert.equal(0, warnings_in(output))
    end)
  end

  it("follows the game's own require path, and takes another folder name", function()
    box:run([[
      mkdir 'my game/vendor' && mv 'my game/lib/leadshot' 'my game/vendor/aiming'
      cd 'my game'
      echo 'love.filesystem.setRequirePath("?.lua;vendor/?.lua;vendor/?/init.lua")' >>conf.lua
    ]])
    play("a .love file", "MODULE=aiming")
  end)

  it("reports a binary for another Lua, or a damaged one, once", function()
    for _, spoil in ipairs({ "cp leadshot/native/*-lua5.4.so ", "echo rubbish >" }) do
      box:run(spoil .. NATIVE .. binary)
      local output = play_plain("a .love file")
      assert.matches(binary .. " does not load", output, 1, true)
      assert.equal(1, warnings_in(output))
    end
  end)

  it("passes over a binary from another version", function()
    box:run("sed -i 's/^ls.lead$/ls.novelty/' 'my game'/lib/leadshot/interface.lua")
    local output = box:try(command_for("a game folder"))
    assert.matches('lacks "ls.novelty".*portable.lua is from another version', output)
  end)

  it("says what to do when it has neither a binary nor the plain-Lua core", function()
    box:run("rm 'my game'/lib/leadshot/portable.lua " .. NATIVE .. binary)
    local output, status = box:try(command_for("a game folder"))
    assert.equal(1, status)
    assert.matches("is missing.*portable.lua is missing.*run `make dropin`", output)
  end)

  it("takes a binary that `require` finds", function()
    local output = box:run([[
      cd 'my game' && mkdir leadshot && mv lib/leadshot/native/*-lua5.1.so leadshot/core.so
      export LUA_PATH='./?.lua;./?/init.lua' LUA_CPATH='./?.so'
      luajit -e 'print(require("lib.leadshot").backend)'
    ]])
    assert.equal("native\n", output)
  end)

  it("loads in a host that has only the modules which a literal require names", function()
    box:write(
      "bundler.lua",
      [[
      local sources = {}
      local function bundle(name)
        local text = assert(io.open(name:gsub("%.", "/") .. ".lua")):read("*a")
        sources[name] = assert(loadstring(text))
        for needed in text:gsub("%-%-[^\n]*", ""):gmatch('require%s*%(?"([%w_.]+)"') do
          local _ = sources[needed] or bundle(needed)
        end
      end
      bundle("leadshot.init")
      package.path, package.cpath, package.loadlib, io, debug = "", "", nil, nil, nil
      package.loaded.debug = nil
      for name, open in pairs(sources) do
        package.preload[name] = open
      end
      local ls = require("leadshot.init")
      print(ls.backend, ls.projectile({ speed = 5 }):aim({ 0, 0 }, { 30, 40 }).time)
    ]]
    )
    assert.equal("lua\t10\n", box:run("lua5.1 bundler.lua"))
  end)

  it("loads a newer game's binary, and removes the older copy", function()
    local old = play("a .love file")
    box:run("echo newer >>" .. NATIVE .. binary)
    local new = play("a .love file")
    box:run(("cmp %s %s"):format(NATIVE .. binary, shell.quote(new)))
    assert.is_nil(io.open(old))
  end)

  it("mends an extracted copy that was cut off", function()
    local copy = shell.quote(play("a .love file"))
    box:run("truncate -s 5000 " .. copy)
    play("a .love file")
    box:run(("cmp %s %s"):format(NATIVE .. binary, copy))
  end)

  it("loads a binary that is shipped beside the game", function()
    box:run("mv " .. NATIVE .. binary .. " .")
    assert.equal(box.path .. "/" .. binary, play("a fused executable"))
  end)

  it("says so when there is nowhere to extract to", function()
    box:run("mkdir -p .local/share/love/game && touch .local/share/love/game/leadshot-native")
    assert.matches("cannot copy .* to the save directory", play_plain("a .love file"))
  end)

  for _, lua in ipairs({ "lua5.4", "luajit", "lua5.1" }) do
    local in_game = "cd 'my game'; LUA_PATH='./?.lua;./?/init.lua' LUA_CPATH= " .. lua

    it("works without LÖVE, on " .. lua, function()
      box:smoke(in_game, "lib.leadshot")
    end)

    it("works with no binary, on " .. lua, function()
      box:run("rm -r " .. NATIVE)
      box:smoke(in_game, "lib.leadshot")
    end)
  end

  it("drops binaries that were built from other sources", function()
    local output = box:run([[
      cp -R leadshot older && echo other >older/native/sources.cksum
      CFLAGS="-O2 -g" make -C "$PROJECT" dropin DROPIN="$HOME/older"
    ]])
    assert.matches("Dropped leadshot%-linux%-%w+%-lua5.4.so", output)
    assert.equal(binary .. "\n", box:run("cd older/native && ls *.so"))
  end)
end)

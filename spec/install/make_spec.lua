local Sandbox = require "spec.install.sandbox"
local manual = require "spec.support.manual"

describe("make #install", function()
  local box
  lazy_setup(function()
    box = Sandbox.new()
    box:checkout("my checkout")
  end)
  lazy_teardown(function()
    box:remove()
  end)

  local function make(arguments)
    return box:run("make -C 'my checkout' " .. arguments)
  end

  it("demo, as the README has it, draws the pictures and says where they are", function()
    local output = box:run("cd 'my checkout'\n" .. manual.blocks("README.md", "sh")[1].code)
    for _, name in ipairs({ "lead", "landing", "turret" }) do
      local path = ("%s/my checkout/build/demo/%s.svg"):format(box.path, name)
      assert.matches(path, output, 1, true)
      assert.matches("</svg>", manual.read(path))
    end
  end)

  for lua, version in pairs({ ["lua5.4"] = "5.4", luajit = "5.1" }) do
    it("install gives a module and a command for " .. lua .. ", under any name", function()
      make(([[install LUA=%s PREFIX="$HOME/Zoë's games"]]):format(lua))
      local paths = [[root="$HOME/Zoë's games"; LUA_CPATH="$root/lib/lua/5.x/?.so" ]]
        .. [[LUA_PATH="$root/share/lua/5.x/?.lua;$root/share/lua/5.x/?/init.lua" ]]
      box:smoke(paths:gsub("5%.x", version) .. lua)
      box:run([[ln -sf "$HOME/Zoë's games/bin/leadshot" linked]])
      for _, scenario in ipairs({ "lead", "ship" }) do
        assert.matches("^{", box:run('cd / && "$HOME/linked" run --json ' .. scenario))
      end
    end)
  end

  it("install gives C programs the headers and the library", function()
    make([[install PREFIX=../relative]])
    local output = box:run([[
      cc -Irelative/include "$PROJECT/examples/embed/core_game.c" -Lrelative/lib -lleadshot -lm
      ./a.out
    ]])
    assert.matches("0.000000 m from the tank", output, 1, true)
  end)

  it("install stages under DESTDIR without naming it, and uninstall leaves no file", function()
    make([[install DESTDIR="$HOME/stage here" PREFIX=/opt/games]])
    local launcher = manual.read(box.path .. "/stage here/opt/games/bin/leadshot")
    assert.matches("/opt/games/lib/lua/5.4", launcher, 1, true)
    assert.not_matches("stage here", launcher)
    make([[uninstall DESTDIR="$HOME/stage here" PREFIX=/opt/games]])
    assert.equal("", box:run("find 'stage here' -type f"))
  end)

  it("builds a module that exports its open function and nothing else", function()
    local names = box:run('nm -D --defined-only "$PROJECT/build/lua5.4/leadshot/core.so"')
    assert.matches("^%x+ T luaopen_leadshot_core\n$", names)
  end)

  it("builds a core that never allocates, and keeps nothing but what cpuid said", function()
    local symbols = box:run('objdump -t "$PROJECT"/build/core/*.o | grep -v known_width')
    assert.matches("ls_aim", symbols)
    assert.is_nil(symbols:match("O %.bss[^\n]*") or symbols:match("O %.data\t[^\n]*"))
    assert.is_nil(symbols:match("%*UND%*[^\n]*alloc\n"))
  end)

  it("says what to do about a module that is missing or built for another Lua", function()
    for _, folder in ipairs({ "nowhere", "lua5.4" }) do
      local output = box:try(([[
        LUA_PATH="$PROJECT/lua/?.lua;$PROJECT/lua/?/init.lua" LUA_CPATH="$PROJECT/build/%s/?.so" \
          luajit -e 'require "leadshot"'
      ]]):format(folder))
      assert.matches("native module for LuaJIT. Build it for this Lua", output, 1, true)
    end
  end)

  it("names what to install on a system without apt", function()
    local output, status = box:try([[
      mkdir tools && ln -s "$(command -v make)" "$(command -v uname)" tools
      PATH=$HOME/tools make -C 'my checkout' demo
    ]])
    assert.not_equal(0, status)
    assert.matches("a C compiler\n  lua5.4, with its headers\n  the rock argparse", output, 1, true)
  end)

  it("runs the commands of docs/install.md", function()
    box:run("mkdir -p my-game/lib")
    -- The plain-Lua core takes a minute to build, and dropin_spec.lua does that.
    box:run([[
      mkdir -p 'my checkout/build'
      [ ! -d "$PROJECT/build/wasm" ] || cp -Rp "$PROJECT/build/wasm" 'my checkout/build'
    ]])
    local output = ""
    for _, block in ipairs(manual.blocks("docs/install.md", "sh")) do
      output = output .. box:run("cd 'my checkout'\n" .. block.code)
    end
    assert.matches("0.000000 m from the tank", output, 1, true)
    assert.matches("Aim along (0.8, 0.6) and hit in 10 s.", output, 1, true)
    box:write("my-game/conf.lua", "function love.conf(t) t.window, t.modules.audio = nil end")
    local game = manual.blocks("docs/install.md", "lua love")[1].code
    box:write("my-game/main.lua", game .. "os.exit()")
    assert.matches("10", box:run("timeout 60 love my-game"))
  end)
end)

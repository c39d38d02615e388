local Sandbox = require "spec.install.sandbox"

for lua, version in pairs({ ["lua5.4"] = "5.4", luajit = "5.1" }) do
  describe(("LuaRocks for %s #install #rock"):format(lua), function()
    local box
    lazy_setup(function()
      box = Sandbox.new()
      box:checkout("checkout")
      local headers = box:run("checkout/.make/lua-include " .. lua):gsub("\n", "")
      local settings = 'lua_interpreter = %q\nvariables = { LUA_INCDIR = %q, CFLAGS = "-O0 -fPIC" }'
      box:write("settings.lua", settings:format(lua, headers))
    end)
    lazy_teardown(function()
      box:remove()
    end)

    local function luarocks(tree)
      local command = "LUAROCKS_CONFIG=~/settings.lua luarocks --lua-version %s --tree ~/%s "
      return command:format(version, tree)
    end

    local function check_outside_checkout(tree)
      box:run("mv checkout away")
      finally(function()
        box:run("mv away checkout")
      end)
      local strays = "cd %s; ls -d */lua/%s/* bin/* | grep -v '/leadshot$' || true"
      assert.equal("", box:run(strays:format(tree, version)))
      box:run(("test -f %s/share/lua/%s/leadshot/types/basics.lua"):format(tree, version))
      local module = ("%s/lib/lua/%s/leadshot/core.so"):format(tree, version)
      assert.matches("^%x+ T luaopen_leadshot_core\n$", box:run("nm -D --defined-only " .. module))
      box:smoke(('eval "$(%s path)"; %s'):format(luarocks(tree), lua))
      assert.matches("/" .. lua, box:run(("cat %s/bin/leadshot"):format(tree)), 1, true)
      assert.matches("^{", box:run(("cd / && ~/%s/bin/leadshot run ship --json"):format(tree)))
    end

    it("makes it in a checkout", function()
      box:run("cd checkout && " .. luarocks("made") .. "make")
      check_outside_checkout("made")
    end)

    it("installs it from a git URL, and then from a rock packed of that", function()
      box:run("make -C checkout rock URL=git+file://$HOME/checkout")
      box:run(luarocks("cloned") .. "install checkout/build/rock/leadshot-scm-1.rockspec")
      box:run(luarocks("cloned") .. "pack leadshot")
      box:run(luarocks("unpacked") .. "install leadshot-scm-1.*.rock")
      box:run("rm -r cloned")
      check_outside_checkout("unpacked")
    end)
  end)
end

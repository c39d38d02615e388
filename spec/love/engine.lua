-- Starts the real love on a game in a scratch folder, with the library that these specs test.
local shell = require "spec.support.shell"

local engine = {}

local quote = shell.quote

local function succeed(command)
  local output, status = shell.run(command)
  assert(status == 0, output)
  return output
end

--- LÖVE runs LuaJIT, which cannot load a build for a later Lua.
engine.can_load_build = _VERSION == "Lua 5.1"

--- `game.setup` is shell that fills the folder $GAME, and `game.files` maps further names to their
--- text. Raises with the output unless love exits with 0, and else returns the output.
function engine.run(game)
  local folder = succeed("mktemp -d"):match("^[^\n]+")
  local ok, output = pcall(function()
    succeed(("GAME=%s; %s"):format(quote(folder), game.setup))
    for name, text in pairs(game.files or {}) do
      local file = assert(io.open(folder .. "/" .. name, "wb"))
      file:write(text)
      file:close()
    end
    return succeed(table.concat({
      "LUA_PATH=" .. quote(package.path),
      "LUA_CPATH=" .. quote(package.cpath),
      "XDG_DATA_HOME=" .. quote(folder .. "/saves"),
      game.window and "xvfb-run -a -s '-screen 0 1280x800x24'" or "",
      "timeout 240 love",
      quote(folder),
      game.arguments or "",
    }, " "))
  end)
  succeed("rm -rf " .. quote(folder))
  return ok and output or error(output, 0)
end

--- Runs one file of spec/love/checks.
function engine.check(name, game)
  game = game or {}
  game.setup = 'cp spec/love/checks/* "$GAME"; ' .. (game.setup or "")
  game.arguments = name .. (game.window and " window" or "")
  local output = engine.run(game)
  assert(output:find("[1-9]%d* passed, 0 failed"), output)
end

return engine

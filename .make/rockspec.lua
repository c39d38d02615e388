-- Usage: rockspec.lua [SOURCE_URL]. Prints the rockspec, with its file lists taken from the tree.

local TEMPLATE = [[
-- Written by `make rockspec` from .make/rockspec.lua.
rockspec_format = "3.0"
package = "leadshot"
version = "scm-1"

-- `luarocks make` ignores this. `make rock URL=...` writes a copy that names a repository.
source = { url = $url }

description = {
  summary = "Aiming and ballistics for games",
  detailed = "Lead a target, predict a landing and point a turret, under the game's own physics.",
  license = "MIT",
}

-- The command also uses argparse and dkjson. The library loads without them.
dependencies = { "lua >= 5.1, < 5.6" }

test = { type = "command", command = "make test" }

-- The "builtin" type would export every function of the core, and install all of lua/, which holds
-- more than the library. Only Windows uses it, where the compilers share no command line.
local on_windows = {
  type = "builtin",
  modules = {
    ["leadshot.core"] = {
      incdirs = { "csrc/core" },
      sources = {
$sources
      },
    },
  },
}

build = {
  type = "command",
  build_command = "mkdir -p build/luarocks/leadshot && $(CC) $(CFLAGS) -fvisibility=hidden"
    .. ' -fno-math-errno -Icsrc/core "-I$(LUA_INCDIR)" $(LIBFLAG)'
    .. " -o build/luarocks/leadshot/core.so csrc/core/*.c csrc/lua/*.c -lm",
  install_command = 'mkdir -p "$(LIBDIR)" && cp -R build/luarocks/leadshot "$(LIBDIR)"',
  platforms = { win32 = on_windows, cygwin = on_windows },
  install = {
    bin = { leadshot = "lua/bin/leadshot" },
    lua = {
$modules
$types
    },
  },
  copy_directories = { "docs" },
}
]]

---@param command string
---@param entry fun(line: string): string
---@return string
local function list(command, entry)
  local output = assert(io.popen(command))
  local entries = {}
  for line in output:lines() do
    entries[#entries + 1] = entry(line)
  end
  assert(output:close())
  return table.concat(entries, "\n")
end

---@param name string
---@param file string
---@return string
local function module_entry(name, file)
  return ("      [%q] = %q,"):format(name, file)
end

io.write((TEMPLATE:gsub("%$(%a+)", {
  url = ("%q"):format(arg[1] or "git+file://."),
  sources = list("LC_ALL=C ls csrc/core/*.c csrc/lua/*.c", function(file)
    return ("        %q,"):format(file)
  end),
  modules = list(".make/modules", function(line)
    local file, path = line:match("(%S+) (%S+)%.lua")
    return module_entry(path:gsub("/", "."), file)
  end),
  types = list("LC_ALL=C ls lua/types/*.lua", function(file)
    return module_entry("leadshot.types." .. file:match("([^/]+)%.lua$"), file)
  end),
})))

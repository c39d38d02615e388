-- Usage: interface.lua BINARY. Rewrites lua/leadshot/interface.lua if the binary's stamp differs.
local PATH = "lua/leadshot/interface.lua"

local native = assert(package.loadlib(arg[1], "luaopen_leadshot_core"))()
local names = {}
for name in pairs(dofile("lua/leadshot/stamp.lua").of(native)) do
  names[#names + 1] = name
end
table.sort(names)
local text = "-- What the binary must offer: see stamp.lua. `make build` writes this file.\n"
  .. "return [=[\n"
  .. table.concat(names, "\n")
  .. "\n]=]\n"

local old = io.open(PATH, "rb")
if not old or old:read("*a"):gsub("\r", "") ~= text then
  local file = assert(io.open(PATH, "wb"))
  assert(file:write(text))
  assert(file:close())
end

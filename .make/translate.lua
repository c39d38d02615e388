-- Usage: translate.lua MODULE.wasm, to print the plain-Lua core; or translate.lua --hosted, to
-- print the members of the C library's archive whose functions the host has.
package.path = "lua/?.lua;" .. package.path

if arg[1] == "--hosted" then
  for name in pairs(require("portable.host.libc")) do
    print(name .. ".o")
  end
  return
end

local wasm = assert(io.open(arg[1], "rb")):read("*a")
local OPEN = 'part("host").open(part("module"), checksum)'
local ok, source = pcall(require("portable.bundle"), wasm, OPEN)
if not ok then
  io.stderr:write(arg[1], ": ", source, ". docs/portable.md says what C the core may use.\n")
  os.exit(1)
end
assert(io.write(source))

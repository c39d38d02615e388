--- Returns the table of the native module. The drop-in has its own loader in place of this one.
local root = (...):match("^(.*)%.loader$")
local stamp = require(root .. ".stamp")

local loaded, native = pcall(require, "leadshot.core")
if not loaded then
  error(
    ("leadshot: cannot load its native module for %s. "):format(jit and "LuaJIT" or _VERSION)
      .. "Build it for this Lua with `make install LUA=...` or `luarocks make`, and check "
      .. "package.cpath. For a LÖVE game, copy in the folder that `make dropin` makes.\n"
      .. tostring(native),
    0
  )
end
local fault = stamp.fault(native, require(root .. ".interface"))
if fault then
  error("leadshot: " .. fault .. ". Build and install both from one checkout.", 0)
end
return native

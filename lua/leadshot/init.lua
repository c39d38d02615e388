--- leadshot: aiming and ballistics for games. lua/types describes what the native module provides.
local prefix = (...):gsub("%.init$", "")
local native = require(prefix .. ".loader")

---@class leadshot
local ls = {}
for name, value in pairs(native) do
  if name ~= "private" then
    ls[name] = value
  end
end

-- The module makes its vectors as tables on LuaJIT, and only there.
if type(native.vec2()) == "table" then
  local kit = require(prefix .. ".luajit.compiled_values")(ls, native.private)
  -- From the interpreter, the FFI is slower than the C API.
  local jit = package.loaded.jit
  if jit and jit.status() and pcall(require, "ffi") and debug and debug.getmetatable then
    require(prefix .. ".ffi.fast_paths")(ls, native.private, kit)
  end
end

ls.hooks = require(prefix .. ".hooks")(ls)
ls.gun = require(prefix .. ".gun")(ls)
ls.mods = require(prefix .. ".mods")(ls)

return ls

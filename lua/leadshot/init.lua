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

-- Only the plain-Lua core has a link of its own to the entry points.
local private = native.private
ls.backend = private.link and "lua" or "native"
ls.backend_reason = private.reason

-- The module makes its vectors as tables on LuaJIT and as plain Lua, and only there.
if type(native.vec2()) == "table" then
  local kit = require(prefix .. ".luajit.compiled_values")(ls, private)
  -- From LuaJIT's interpreter, the FFI is slower than the C API.
  local jit = package.loaded.jit
  local has_link = private.link or jit and jit.status() and pcall(require, "ffi")
  if has_link and debug and debug.getmetatable then
    require(prefix .. ".ffi.fast_paths")(ls, private, kit)
  end
end

ls.save, ls.restore = require(prefix .. ".saving")(ls)
ls.view = require(prefix .. ".views")(ls)
ls.hooks = require(prefix .. ".hooks")
require(prefix .. ".pools")(private)
ls.gun = require(prefix .. ".gun")(ls)
ls.mods = require(prefix .. ".mods")(ls)

return ls

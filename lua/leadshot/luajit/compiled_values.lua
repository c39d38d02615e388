--- Swaps the functions of vectors and quaternions for ones that LuaJIT can compile. They also
--- spare the plain-Lua core its C API. Each handles only what is well-formed, and tail-calls the
--- native function with anything else.
local root = (...):match("^(.*)%.luajit%.")

---@param ls table the public table, which is changed
---@param private leadshot.Private
---@return leadshot.Kit
return function(ls, private)
  local kit = require(root .. ".luajit.kit")(private.classes)
  require(root .. ".luajit.vectors")(ls, kit)
  require(root .. ".luajit.quat")(ls, kit)
  return kit
end

-- What tells one target from another.
local getmetatable, rawget, type = getmetatable, rawget, type

---@param target any
---@return any identity a view's object, or else the target itself
return function(target)
  local metatable = getmetatable(target)
  if type(metatable) == "table" and rawget(metatable, "leadshot_view") then
    return target.object
  end
  return target
end

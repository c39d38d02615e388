--- ls.type, as a look-up that compiles.

---@param ls table
---@param bridge leadshot.Bridge
return function(ls, bridge)
  local metatable_of, names = bridge.metatable_of, {}
  for name, class in pairs(bridge.classes) do
    names[class.metatable] = name
  end

  function ls.type(value)
    return names[metatable_of(value)]
  end
end

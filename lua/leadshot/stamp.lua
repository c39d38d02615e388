--- Checks that a binary belongs with these Lua files.
---
--- The stamp is the list of all that a binary offers, by name: its version, functions, methods and
--- keys, and the FFI's entry points and slots. interface.lua holds the stamp of the binary that
--- these files were last built with, and `make build` rewrites it, so no number is raised by hand.
--- Places and sizes are not in it, since the Lua files always take those from the binary.
local stamp = {}

---@param names table<string, boolean>
---@param prefix string
---@param members any
local function add_members(names, prefix, members)
  for name in pairs(type(members) == "table" and members or {}) do
    names[prefix .. tostring(name)] = true
  end
end

---@param native table the module's table, of any age
---@return table<string, boolean> names
function stamp.of(native)
  local names, private = { ["version " .. tostring(native.version)] = true }, native.private or {}
  for name, value in pairs(native) do
    names["ls." .. name] = true
    add_members(names, "ls." .. name .. ".", value)
  end
  for name, class in pairs(private.classes or {}) do
    add_members(names, name .. ":", class.methods)
  end
  for _, part in ipairs { "entries", "slots", "constants" } do
    add_members(names, part .. " ", private[part])
  end
  for part, rows in pairs(private.tables or {}) do
    for _, row in ipairs(rows) do
      names[("%s %s %s"):format(part, row.name, row.kind)] = true
    end
  end
  return names
end

--- A binary may offer more than is expected, as it does while a feature is being added.
---@param native table
---@param expected string interface.lua's, with a name on each line
---@return string? fault nil if they belong together
function stamp.fault(native, expected)
  local offered, lacking = stamp.of(native), {}
  for name in expected:gmatch("[^\r\n]+") do
    lacking[#lacking + 1] = not offered[name] and name or nil
  end
  if #lacking == 0 then
    return nil
  end
  local more = #lacking > 1 and (" and %d more"):format(#lacking - 1) or ""
  return "the binary and the Lua files come from different versions"
    .. (' (the binary lacks "%s"%s)'):format(lacking[1], more)
end

-- It runs only while loading, but for long enough to start traces that lead nowhere.
if package.loaded.jit then
  package.loaded.jit.off(true, true)
end

return stamp

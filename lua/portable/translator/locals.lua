--- Declares a function's variables: v1 for a local, t1 for a temporary, and c1 for v1's cell.
local locals = { VARIABLE = '%f[%w_."][ctv]%d+%f[^%w_]' }

--- Of Lua's 200 locals, this leaves room for the tables and `to`. More are kept in a table.
locals.MOST = 190

--- The matches of a pattern, with the commonest first.
---@param code string
---@param pattern string
---@return string[] matches, table<string, integer> counts
local function tally(code, pattern)
  local matches, counts = {}, {}
  for match in code:gmatch(pattern) do
    matches[#matches + 1] = not counts[match] and match or nil
    counts[match] = (counts[match] or 0) + 1
  end
  table.sort(matches, function(a, b)
    return counts[a] > counts[b] or counts[a] == counts[b] and a < b
  end)
  return matches, counts
end

---@param code string which sets each variable before it reads it
---@param parameters string[]
---@return string code
function locals.declare(code, parameters)
  local is_parameter, names, spilt, places = {}, { "to" }, {}, {}
  for _, name in ipairs(parameters) do
    is_parameter[name] = true
  end
  for _, name in ipairs((tally(code, locals.VARIABLE))) do
    if not is_parameter[name] and #parameters + #names > locals.MOST then
      places[#places + 1] = "false"
      spilt[name] = ("spilt[%d]"):format(#places)
    elseif not is_parameter[name] then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  local lines = { "local " .. table.concat(names, ",") }
  lines[2] = #places > 0 and ("local spilt={%s}"):format(table.concat(places, ",")) or nil

  -- A local is quicker than an upvalue.
  local tables, uses = tally(code, "([DWK])%[")
  for _, name in ipairs(tables) do
    lines[#lines + 1] = uses[name] > 2 and ("local %s=%s"):format(name, name) or nil
  end
  return table.concat(lines, " ") .. "\n" .. code:gsub(locals.VARIABLE, spilt)
end

return locals

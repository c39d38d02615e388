--- Declares a function's variables: v1 for a local, t1 for a temporary, and c1 for v1's cell.

-- Of Lua's 200 locals, this leaves room for the tables and `to`. More are kept in a table.
local MOST_LOCALS = 190

local VARIABLE = "%f[%w_][ctv]%d+%f[^%w_]"

---@param code string
---@param pattern string
---@return table<string, integer> counts of each match
local function count(code, pattern)
  local counts = setmetatable({}, {
    __index = function()
      return 0
    end,
  })
  for match in code:gmatch(pattern) do
    counts[match] = counts[match] + 1
  end
  return counts
end

--- A pointer that is used more often than it changes gets a variable for its cell, which spares
--- each load and store a division.
---@param code string
---@param names string[] is added to
---@param first_values table<string, string> is added to
---@param is_parameter table<string, boolean>
---@return string code
local function keep_cells(code, names, first_values, is_parameter)
  local changes, cells = count(code, "\nv(%d+)="), {}
  for number, uses in pairs(count(code, "%(v(%d+)/8%)")) do
    if uses > 2 * changes[number] + 1 then
      local cell, pointer = "c" .. number, "v" .. number
      cells[number], names[#names + 1] = cell, cell
      first_values[cell] = is_parameter[pointer] and pointer .. "/8" or first_values[pointer]
    end
  end
  return (
    code:gsub("%(v(%d+)/8%)", cells):gsub("(\nv(%d+)=[^\n]*)", function(line, number)
      return cells[number] and ("%s %s=v%s/8"):format(line, cells[number], number)
    end)
  )
end

---@param code string with a statement on each line
---@param parameters string[]
---@param names string[] of the other variables
---@param first_values table<string, string> of those that need one
---@return string code
return function(code, parameters, names, first_values)
  local is_parameter = {}
  for _, name in ipairs(parameters) do
    is_parameter[name] = true
  end
  code = keep_cells("\n" .. code, names, first_values, is_parameter)

  local uses = count(code, VARIABLE)
  table.sort(names, function(a, b)
    return uses[a] > uses[b] or uses[a] == uses[b] and a < b
  end)
  local lines, unset, spilt, spilt_values = {}, { "to" }, {}, {}
  for place, name in ipairs(names) do
    if #parameters + place > MOST_LOCALS then
      spilt_values[#spilt_values + 1] = first_values[name] or "false"
      spilt[name] = ("spilt[%d]"):format(#spilt_values)
    elseif first_values[name] then
      lines[#lines + 1] = ("local %s=%s"):format(name, first_values[name])
    else
      unset[#unset + 1] = name
    end
  end
  if #spilt_values > 0 then
    lines[#lines + 1] = ("local spilt={%s}"):format(table.concat(spilt_values, ","))
  end
  lines[#lines + 1] = "local " .. table.concat(unset, ",")

  -- A local is quicker than an upvalue.
  local table_uses = count(code, "([DWK])%[")
  for _, name in ipairs({ "D", "W", "K" }) do
    lines[#lines + 1] = table_uses[name] > 2 and ("local %s=%s"):format(name, name) or nil
  end
  return table.concat(lines, " ") .. code:gsub(VARIABLE, spilt)
end

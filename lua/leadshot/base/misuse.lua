-- Argument checks and error messages for the parts of the library that are written in Lua.
local next = require((...):match("^(.*)%.base%.") .. ".base.tables").next

local misuse = {}

---A value as a message shows it, the same on every Lua.
---@param value any
---@return string
function misuse.show(value)
  local kind = type(value)
  if kind == "string" then
    return '"' .. (#value > 40 and value:sub(1, 40) .. "..." or value) .. '"'
  elseif kind == "number" then
    return value ~= value and "nan" or ("%.14g"):format(value)
  elseif kind == "nil" or kind == "boolean" then
    return tostring(value)
  end
  return "a " .. kind
end

---@param value any
---@return boolean
function misuse.is_finite(value)
  return type(value) == "number" and value > -math.huge and value < math.huge
end

---@param value any
---@return boolean
function misuse.is_whole(value)
  return misuse.is_finite(value) and value % 1 == 0
end

---@param name string the argument or key
---@param wanted string what it must be
---@param value any what was given
---@return string fault
function misuse.wrong(name, wanted, value)
  return ("%s must be %s, got %s"):format(name, wanted, misuse.show(value))
end

---@param given table
---@param known string[]
---@return string? fault
function misuse.unknown_key(given, known)
  for key in next, given do
    local found = false
    for _, name in ipairs(known) do
      found = found or key == name
    end
    if not found then
      return ("unknown key %s; the keys are %s"):format(misuse.show(key), table.concat(known, ", "))
    end
  end
end

---Raises a fault, if there is one, at the line that called the caller.
---@param name string the public function
---@param fault string?
function misuse.raise(name, fault)
  if fault then
    error(name .. ": " .. fault, 3)
  end
end

---Makes a function that takes a position in the calling file off the front of an error, and gives
---nil for any other error. A line of the library tells its user nothing.
---@return fun(message: any): string?
function misuse.position_remover()
  local _, position = pcall(error, "", 3)
  local file = tostring(position):match("^(.+:)%d+: $")
  return function(message)
    if file and type(message) == "string" and message:sub(1, #file) == file then
      return message:match("^%d+: (.*)", #file + 1)
    end
  end
end

return misuse

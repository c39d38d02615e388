-- Reading a saved table, which may have been damaged. Each check gives its value, or raises an
-- error that ls.restore turns into its own.
local misuse = require((...):match("^(.*)%.base%.") .. ".base.misuse")

local damage = {}

---@param fault string?
function damage.fail(fault)
  if fault then
    error({ leadshot_damage = fault })
  end
end

---Calls a function of the library whose errors mean damage.
---@param prefix string goes in place of the error's position and function
---@param action function
---@param ... any
---@return any
function damage.attempt(prefix, action, ...)
  local ok, result = pcall(action, ...)
  damage.fail(not ok and prefix .. tostring(result):gsub("^.-ls%.[%w.]+: ", "") or nil)
  return result
end

---@param raised any
---@return string? fault nil for any other error
function damage.fault_of(raised)
  return type(raised) == "table" and raised.leadshot_damage or nil
end

---@param value any
---@param name string
---@param least number?
---@return number
function damage.number(value, name, least)
  if not (misuse.is_finite(value) and value >= (least or value)) then
    local wanted = least and "a finite number, at least " .. least or "a finite number"
    damage.fail(misuse.wrong(name, wanted, value))
  end
  return value
end

---@param value any
---@param name string
---@param least number
---@param most number?
---@return integer
function damage.whole(value, name, least, most)
  most = most or (2 ^ 53)
  if not (misuse.is_whole(value) and value >= least and value <= most) then
    damage.fail(misuse.wrong(name, ("a whole number from %.0f to %.0f"):format(least, most), value))
  end
  return math.floor(value)
end

---@param value any
---@param name string
---@return boolean
function damage.boolean(value, name)
  damage.fail(type(value) ~= "boolean" and misuse.wrong(name, "true or false", value) or nil)
  return value
end

---@param value any
---@param name string
---@return table
function damage.record(value, name)
  damage.fail(type(value) ~= "table" and misuse.wrong(name, "a table", value) or nil)
  return value
end

---@param value any
---@param name string
---@param length integer
---@return table
function damage.list(value, name, length)
  if #damage.record(value, name) ~= length then
    damage.fail(("%s must have %d items, got %d"):format(name, length, #value))
  end
  return value
end

return damage

-- Going through a table's keys, in a way that every LuaJIT compiles soundly. Code that a game may
-- run often takes `next` from here, and does not use `pairs`.
local jit, raw_next = package.loaded.jit, next

local tables = {}

local ONE_ITEM = { true }

---LuaJIT for x64 from before April 2022 may swap the two results of the `next` that ends a table
---with a 32-bit exchange, which cuts a pointer in half: github.com/LuaJIT/LuaJIT/issues/829. It
---does so only when short of registers, and a second call straight after leaves them free.
---@param record table
---@param previous any
---@return any key, any value
local function fenced_next(record, previous)
  local key, value = raw_next(record, previous)
  if key == nil then
    local _ = raw_next(ONE_ITEM)
  end
  return key, value
end

-- Those builds all call themselves beta3.
local next = jit and jit.arch == "x64" and jit.version:find("beta3") and fenced_next or raw_next
tables.next = next

---@param from table
---@param to table
---@return table to
function tables.copy(from, to)
  for key, value in next, from do
    to[key] = value
  end
  return to
end

---Makes `to` hold just what `from` does.
---@param from table
---@param to table
function tables.replace(from, to)
  for key in next, to do
    to[key] = nil
  end
  tables.copy(from, to)
end

return tables

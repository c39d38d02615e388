-- Rows of CSV cells, kept on disk until they can be written.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")

---@class leadshot.command.Spool
---@field private file file*
local Spool = {}
Spool.__index = Spool

-- No cell holds either character.
local END_OF_CELL, LINE_END_IN_CELL = "\1", "\2"

local function check(done, problem)
  if not done then
    failure.raise("cannot keep the rows in a temporary file: %s", tostring(problem))
  end
  return done
end

---@return leadshot.command.Spool
function Spool.new()
  return setmetatable({ file = check(io.tmpfile()) }, Spool)
end

---@param cells string[]
function Spool:add(cells)
  local line = table.concat(cells, END_OF_CELL)
  if line:find("\n", 1, true) then
    line = line:gsub("\n", LINE_END_IN_CELL)
  end
  check(self.file:write(line, END_OF_CELL .. "\n"))
end

---Hands back every row, and closes the spool.
---@param visit fun(cells: string[])
function Spool:drain(visit)
  check(self.file:seek("set"))
  for line in self.file:lines() do
    if line:find(LINE_END_IN_CELL, 1, true) then
      line = line:gsub(LINE_END_IN_CELL, "\n")
    end
    local cells, count = {}, 0
    for cell in line:gmatch("([^" .. END_OF_CELL .. "]*)" .. END_OF_CELL) do
      count = count + 1
      cells[count] = cell
    end
    visit(cells)
  end
  self.file:close()
end

return Spool

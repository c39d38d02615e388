-- Writes one CSV cell.

local root = (...):match("^(.*)%.command%.")
local text = require(root .. ".scenario.text")
local values = require(root .. ".scenario.values")

local csv = {}

---A cell never holds a control character other than a tab or a line end.
---@param value number|string|boolean
---@return string
function csv.cell(value)
  if type(value) == "number" then
    return values.exact(value)
  elseif type(value) ~= "string" then
    return tostring(value)
  elseif not value:find("[^%w_.]") then
    return value
  end
  local cell = value:gsub("[^\t\r\n]+", text.printable)
  if cell:find("^%s*[=+@-]") or cell:find("^[\t\r]") then
    cell = "'" .. cell -- or a spreadsheet would run it
  end
  -- Some spreadsheets split at semicolons and tabs as well.
  if cell:find('[",;\t\r\n]') or cell:find("^ ") or cell:find(" $") then
    return '"' .. cell:gsub('"', '""') .. '"'
  end
  return cell
end

return csv

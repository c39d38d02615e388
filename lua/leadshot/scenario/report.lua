-- Results laid out for reading.

local root = (...):match("^(.*)%.scenario%.")
local Angles = require(root .. ".scenario.angles")
local definition = require(root .. ".scenario.definition")
local text = require(root .. ".scenario.text")

local report = {}

-- A longer cell pushes only its own row aside.
local WIDEST_COLUMN = 32

---Rows of cells as indented lines, in aligned columns.
---@param rows string[][]
---@param to_right? table<integer, boolean> the columns that line up on the right
---@return string
function report.columns(rows, to_right)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      local width = text.length(cell)
      widths[column] = math.max(widths[column] or 0, width <= WIDEST_COLUMN and width or 0)
    end
  end
  local lines = {}
  for index, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      local shown, padding = text.printable(cell), (" "):rep(widths[column] - text.length(cell))
      cells[column] = to_right and to_right[column] and padding .. shown or shown .. padding
    end
    lines[index] = "  " .. (table.concat(cells, "  "):match("^.*[^ ]") or "") .. "\n"
  end
  return table.concat(lines)
end

---@param scenario leadshot.scenario.Definition
---@param outcome leadshot.scenario.Outcome one that did not raise
---@param angles? leadshot.scenario.Angles
---@return string
function report.of(scenario, outcome, angles)
  angles = angles or Angles.new(scenario.angles)
  local heading = scenario.title and text.printable(scenario.title) .. "\n" or ""
  if not outcome.results then
    return heading .. "  no solution: " .. text.printable(outcome.reason) .. "\n"
  end
  local meanings, rows = {}, {}
  for _, entry in ipairs(scenario.results or {}) do
    meanings[entry[1]] = entry[2]
  end
  for index, name in ipairs(definition.order(scenario, outcome.results)) do
    rows[index] = { name, angles:readable(name, outcome.results[name]), meanings[name] }
  end
  rows[#rows + 1] = outcome.reason and { "refused", outcome.reason }
  return heading .. report.columns(rows)
end

---Says back what the command understood, so that a misreading shows.
---@param captions string[] each `name = value`
---@return string
function report.given(captions)
  return captions[1] and "given: " .. text.printable(table.concat(captions, "; ")) .. "\n" or ""
end

return report

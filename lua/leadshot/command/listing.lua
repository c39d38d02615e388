-- Rows with known columns, as aligned text, CSV or JSON. A row may lack any of its values.

local root = (...):match("^(.*)%.command%.")
local csv = require(root .. ".command.csv")
local json = require(root .. ".command.json")
local report = require(root .. ".scenario.report")
local values = require(root .. ".scenario.values")

local listing = {}

local DIGITS, MOST_DECIMALS = 5, 6

---One format for a column's numbers, so that their points line up.
---@param numbers number[]
---@return string format
local function format_for(numbers)
  local largest, are_whole = 0, true
  for _, number in ipairs(numbers) do
    largest, are_whole = math.max(largest, math.abs(number)), are_whole and number % 1 == 0
  end
  local decimals = DIGITS - 1 - math.floor(math.log(largest) / math.log(10))
  if are_whole or decimals < 0 then
    return largest < 1e15 and "%.0f" or "%.5g"
  end
  return ("%%.%df"):format(math.min(decimals, MOST_DECIMALS))
end

---@param columns string[]
---@param rows table<string, any>[]
---@param angles leadshot.scenario.Angles
---@return string
function listing.text(columns, rows, angles)
  local lines, to_right = { columns }, {}
  for place, name in ipairs(columns) do
    local numbers = {}
    for _, row in ipairs(rows) do
      numbers[#numbers + 1] = values.is_finite(row[name]) and angles:convert(name, row[name]) or nil
    end
    local format = numbers[1] and format_for(numbers) .. (angles:unit(name) or "")
    to_right[place] = format ~= nil
    for index, row in ipairs(rows) do
      local value = angles:convert(name, row[name])
      local cell = values.is_finite(value) and format:format(value):gsub("^%-([0.]+%f[^%d.])", "%1")
      lines[index + 1] = lines[index + 1] or {}
      lines[index + 1][place] = cell or value ~= nil and values.readable(value) or ""
    end
  end
  return report.columns(lines, to_right)
end

---@param columns string[]
---@param rows table<string, any>[]
---@param angles leadshot.scenario.Angles
---@return string
function listing.csv(columns, rows, angles)
  local lines = { table.concat(columns, ",") }
  for index, row in ipairs(rows) do
    local cells, fields = {}, angles:exported(row)
    for place, name in ipairs(columns) do
      cells[place] = fields[name] ~= nil and csv.cell(fields[name]) or ""
    end
    lines[index + 1] = table.concat(cells, ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

---@param columns string[]
---@param rows table<string, any>[]
---@param angles leadshot.scenario.Angles
---@return string
function listing.json(columns, rows, angles)
  local lines = {}
  for index, row in ipairs(rows) do
    local members, fields = {}, angles:exported(row)
    for place, name in ipairs(columns) do
      members[place] = json.value(name) .. ": " .. json.value(fields[name])
    end
    lines[index] = "  {" .. table.concat(members, ", ") .. "}"
  end
  return "[\n" .. table.concat(lines, ",\n") .. "\n]\n"
end

return listing

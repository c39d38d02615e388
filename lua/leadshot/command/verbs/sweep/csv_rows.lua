-- Writes a sweep as CSV. The header names results that only the rows reveal, so rows wait in a
-- spool until every declared result has been seen, the sweep asks to hurry, or it ends.

local root = (...):match("^(.*)%.command%.")
local Spool = require(root .. ".command.verbs.sweep.spool")
local csv = require(root .. ".command.csv")
local definition = require(root .. ".scenario.definition")
local headings = require(root .. ".command.headings")
local values = require(root .. ".scenario.values")

-- A row is kept as its parameters' cells joined, its reason, then a cell for each result column in
-- the order of discovery.
local PARAMETERS, REASON = 1, 2
local SCALAR = 0

local LATE_RESULT = 'warning: the result "%s" first appeared after the header was written, so it '
  .. "ends its rows as name=value; for a column of its own, use --output or list it in `results`"

---@param name string
---@param part integer a coordinate, or SCALAR
---@return string
local function label(name, part)
  return part == SCALAR and name or name .. "." .. values.AXES[part]
end

---@param names string[]
---@param settings table<string, any>
---@param heading leadshot.command.Heading
---@return string header
---@return fun(settings: table<string, any>): string cells
local function parameter_columns(names, settings, heading)
  local columns, titles = {}, {}
  for _, name in ipairs(names) do
    local is_vector = type(settings[name]) == "table"
    for part = is_vector and 1 or SCALAR, is_vector and #settings[name] or SCALAR do
      columns[#columns + 1] = { name = name, part = part }
      titles[#columns] = csv.cell(heading("parameter", label(name, part)))
    end
  end
  local cells, last = {}, {}
  return table.concat(titles, ","),
    function(current)
      for index, column in ipairs(columns) do
        local value = current[column.name]
        if column.part ~= SCALAR then
          value = value[column.part]
        end
        if value ~= last[index] then -- most parameters stay as they were
          last[index], cells[index] = value, csv.cell(value)
        end
      end
      return table.concat(cells, ",")
    end
end

---@class leadshot.command.CsvSetup
---@field scenario leadshot.scenario.Definition
---@field parameter_names string[]
---@field settings table<string, any>
---@field streams boolean false when no one reads before the end
---@field write fun(piece: string)
---@field warn fun(message: string)

---@param setup leadshot.command.CsvSetup
---@return leadshot.command.Rows
return function(setup)
  local heading = headings.new()
  local parameter_header, parameter_cells =
    parameter_columns(setup.parameter_names, setup.settings, heading)
  local places, width = {}, REASON -- places[name][part] is an index into a kept row
  local spool = Spool.new() ---@type leadshot.command.Spool?
  local layout, late = {}, {} -- the indexes under the header, and the columns that missed it
  local solved, hurried = false, false

  local function place_of(name, part)
    local parts = places[name] or {}
    if not parts[part] then
      width = width + 1
      places[name], parts[part] = parts, width
      if not spool then
        late[#late + 1] = { place = width, label = label(name, part) }
        setup.warn(LATE_RESULT:format(label(name, part)))
      end
    end
    return parts[part]
  end

  local function write_row(row)
    local cells = {}
    for index, place in ipairs(layout) do
      cells[index] = row[place] or ""
    end
    for _, column in ipairs(late) do
      local cell = row[column.place]
      if cell then
        local bare = cell:find('^"') and cell:sub(2, -2):gsub('""', '"') or cell
        cells[#cells + 1] = csv.cell(column.label .. "=" .. bare)
      end
    end
    setup.write(table.concat(cells, ",") .. "\n")
  end

  local function write_header()
    for _, entry in ipairs(setup.scenario.results or {}) do
      if not places[entry[1]] then
        place_of(entry[1], SCALAR)
      end
    end
    local header = { [PARAMETERS] = parameter_header, [REASON] = "reason" }
    layout = { PARAMETERS }
    for _, name in ipairs(definition.order(setup.scenario, places)) do
      for part = SCALAR, #values.AXES do
        local place = places[name][part]
        if place then
          layout[#layout + 1] = place
          header[place] = csv.cell(heading("result", label(name, part)))
        end
      end
    end
    layout[#layout + 1] = REASON
    write_row(header)
    local waiting = spool --[[@as leadshot.command.Spool]]
    spool = nil
    waiting:drain(write_row)
  end

  local function has_every_declared_result()
    for _, entry in ipairs(setup.scenario.results or {}) do
      if not places[entry[1]] then
        return false
      end
    end
    return setup.scenario.results ~= nil
  end

  local rows = {}

  function rows.add(settings, results, reason)
    local row = { parameter_cells(settings), reason and csv.cell(reason) or "" }
    for name, value in pairs(results or {}) do
      if type(value) == "table" then
        for part, coordinate in ipairs(value) do
          row[place_of(name, part)] = values.exact(coordinate)
        end
      else
        row[place_of(name, SCALAR)] = csv.cell(value)
      end
    end
    if not spool then
      return write_row(row)
    end
    for place = REASON + 1, width do
      row[place] = row[place] or ""
    end
    spool:add(row)
    solved = solved or results ~= nil
    if setup.streams and solved and (hurried or has_every_declared_result()) then
      write_header()
    end
  end

  function rows.hurry()
    hurried = true
    if spool and setup.streams and solved then
      write_header()
    end
  end

  function rows.finish()
    if spool then
      write_header()
    end
  end

  return rows
end

-- Runs the command inside the test's own Lua, and reads its formats back with separate parsers.
local command = require "leadshot.command"
local compat = require "spec.support.compat"
local dkjson = require "dkjson"
local expect = require "spec.support.expect"

local harness = {}

local scratch = {}

--- A path for this test alone, with a file there if `contents` is given.
function harness.path(suffix, contents)
  local stem = os.tmpname()
  scratch[#scratch + 1], scratch[#scratch + 2] = stem, stem .. suffix
  if contents then
    local file = assert(io.open(stem .. suffix, "wb"))
    file:write(contents)
    file:close()
  end
  return stem .. suffix
end

function harness.clean()
  for index, path in ipairs(scratch) do
    os.remove(path)
    scratch[index] = nil
  end
end

function harness.read(path)
  local file = io.open(path, "rb")
  local contents = file and file:read("*a")
  return contents, file and file:close()
end

--- A scenario file whose `run` has this body, starting on line 2.
function harness.scenario(parameters, body, keys)
  local head =
    'local ls = require "leadshot" return { %s parameters = { %s }, run = function(p, scene)'
  return harness.path(".lua", head:format(keys or "", parameters) .. "\n" .. body .. "\nend }\n")
end

local function drain(file)
  file:seek("set")
  return file:read("*a"), file:close()
end

--- Gives `status`, `out` and `err`.
function harness.leadshot(...)
  local out, err = io.tmpfile(), io.tmpfile()
  local status = command.main({ ... }, out, err)
  return { status = status, out = drain(out), err = (drain(err)) }
end

--- The standard output of a command that must succeed.
function harness.output(...)
  local result = harness.leadshot(...)
  assert(result.status == 0, result.err .. result.out)
  return result.out
end

--- The words of a command line that has no quoting in it.
function harness.words(line)
  local words = {}
  for word in line:gmatch("%S+") do
    words[#words + 1] = word
  end
  return compat.unpack(words)
end

--- The command must end with status 2 and these words, with no results and no stack trace.
function harness.misuse(words, ...)
  local result = harness.leadshot(...)
  expect.says(result.err, words)
  assert(result.status == 2, "status " .. result.status)
  assert(result.out == "", result.out)
  assert(not result.err:find("traceback"), result.err)
end

function harness.json(text)
  local value, after, problem = dkjson.decode(text)
  assert(not problem and not text:find("%S", after), problem or text)
  return value
end

--- Rows as lists of cells.
function harness.cells(text)
  local rows, row, at = {}, {}, 1
  while at <= #text do
    local cell = ""
    if text:sub(at, at) == '"' then
      repeat
        local piece, after = text:match('^"([^"]*)"()', at)
        at = assert(after, "an open quote")
        local doubled = text:sub(at, at) == '"'
        cell = cell .. piece .. (doubled and '"' or "")
      until not doubled
    else
      cell, at = text:match('^([^,\n"]*)()', at)
    end
    local separator = assert(text:match("^[,\n]", at), "a stray quote")
    row[#row + 1], at = cell, at + 1
    if separator == "\n" then
      rows[#rows + 1], row = row, {}
    end
  end
  return rows
end

--- Rows keyed by the header, which is the second result. Every row must fit it.
function harness.csv(text)
  local rows = harness.cells(text)
  local header = table.remove(rows, 1)
  for number, cells in ipairs(rows) do
    assert(#cells == #header, "row " .. number .. " does not fit the header")
    rows[number] = {}
    for index, name in ipairs(header) do
      rows[number][name] = cells[index]
    end
  end
  return rows, header
end

local ENTITIES = { amp = "&", lt = "<", gt = ">", quot = '"' }

--- Every element of well-formed XML, in order: its attributes, its `tag`, and its `text`.
function harness.elements(xml)
  assert(not xml:find("[^\n -~\128-\255]"), "a control character")
  local elements, open = {}, {}
  local rest = xml:gsub(
    "<(/?)([%w]+)([^<>]-)(/?)>([^<]*)",
    function(closes, tag, pairs, empty, text)
      assert(not text:gsub("&(%a+);", { amp = "", lt = "", gt = "", quot = "" }):find("[&>]"), text)
      if closes == "/" then
        assert(table.remove(open) == tag, "unbalanced " .. tag)
        return ""
      end
      local element = { tag = tag, text = text:gsub("&(%a+);", ENTITIES) }
      local stray = pairs:gsub(' ([%w-]+)="([^"]*)"', function(name, value)
        assert(not value:lower():find("nan") and not value:find("inf"), value)
        element[name] = tonumber(value) or value
        return ""
      end)
      assert(stray == "", stray)
      elements[#elements + 1], open[#open + 1] = element, empty == "" and tag or nil
      return ""
    end
  )
  assert(rest == "" and #open == 0, "not one whole element")
  return elements
end

--- The elements of the picture that a command writes when given --svg.
function harness.picture(...)
  local path = harness.path(".svg")
  local words = { ... }
  words[#words + 1] = "--svg=" .. path
  harness.output(compat.unpack(words))
  return harness.elements(harness.read(path))
end

return harness

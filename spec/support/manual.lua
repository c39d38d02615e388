-- Reads the fenced blocks of the manual, and runs its Lua ones.
local compat = require "spec.support.compat"
local shell = require "spec.support.shell"

local manual = {}

function manual.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

--- The paths that a shell pattern matches.
function manual.glob(pattern)
  local paths = {}
  for path in shell.run("ls -d " .. pattern .. " 2>/dev/null"):gmatch("[^\n]+") do
    paths[#paths + 1] = path
  end
  return paths
end

--- Each block has its `kind` (the info string), its `code`, and the `line` of its opening fence.
function manual.parse(text)
  local blocks, open, number = {}, nil, 0
  for line in (text:gsub("\r", "") .. "\n"):gmatch("(.-)\n") do
    number = number + 1
    local kind = line:match("^%s*```(.-)%s*$")
    if open and kind == "" then
      blocks[#blocks + 1], open = open, nil
    elseif open then
      open.code = open.code .. line .. "\n"
    elseif kind then
      open = { kind = kind, code = "", line = number }
    end
  end
  assert(not open, open and ("the block at line %d is never closed"):format(open.line))
  return blocks
end

--- The blocks of one kind on a page, in order. A spec that runs them calls this with both
--- arguments written out, which is how spec/docs_spec.lua knows that they are run.
function manual.blocks(path, kind)
  local found = {}
  for _, block in ipairs(manual.parse(manual.read(path))) do
    if block.kind == kind then
      found[#found + 1] = block
    end
  end
  return found
end

local function squeeze(text)
  return (text:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""))
end

--- Runs blocks as one chunk whose line numbers are the page's. A `print` line that ends in
--- `--> text` must run, and print that text; runs of white space count as one.
function manual.run(name, blocks)
  local lines, promised, printed = {}, {}, {}
  for _, block in ipairs(blocks) do
    for number = #lines + 1, block.line do
      lines[number] = ""
    end
    for line in block.code:gmatch("(.-)\n") do
      lines[#lines + 1] = line
      promised[#lines] = line:match("%-%->(.*)")
    end
  end

  local globals = setmetatable({}, { __index = _G })
  function globals.print(...)
    local parts = {}
    for index = 1, select("#", ...) do
      parts[index] = tostring((select(index, ...)))
    end
    local number = debug.getinfo(2, "l").currentline
    printed[number] = (printed[number] or "") .. " " .. table.concat(parts, " ")
  end

  local source, setfenv = table.concat(lines, "\n"), rawget(_G, "setfenv")
  if setfenv then
    setfenv(assert(compat.load(source, "@" .. name)), globals)()
  else
    assert(load(source, "@" .. name, "t", globals))()
  end

  for number = 1, #lines do
    local wanted, got = promised[number], printed[number]
    if wanted and (not got or squeeze(got) ~= squeeze(wanted)) then
      local outcome = got and ("prints %q"):format(squeeze(got)) or "prints nothing"
      error(("%s:%d: promises %q but %s"):format(name, number, squeeze(wanted), outcome), 0)
    end
  end
end

return manual

-- Turns a mod's text, as an editor saved it, into a function.
local lookalikes = require((...):match("^(.*)%.mods%.") .. ".base.lookalikes")

local jit = package.loaded.jit

---@param source string
---@param id string
---@param globals table
---@return function? chunk, string? message
return function(source, id, globals)
  if source:find("^\255\254") or source:find("^\254\255") then
    return nil, id .. ":1: the text is UTF-16; save it as UTF-8"
  end

  -- A shebang line leaves its line ending behind, so that line numbers stay right.
  source = source:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", "")
  if source:find("^%s*\27L") then
    return nil, id .. ":1: this is bytecode; a mod must be text"
  elseif source:find("^\27") then -- Lua 5.1 would take it for bytecode.
    return nil, id .. ":1: the text starts with an escape code, as from a terminal"
  end

  local line, advice = lookalikes.in_source(source)
  if line then
    return nil, ("%s:%d: %s"):format(id, line, advice)
  end

  local chunk, message
  if _VERSION == "Lua 5.1" and not jit then
    chunk, message = loadstring(source, "=" .. id)
    chunk = chunk and setfenv(chunk, globals)
  else
    chunk, message = load(source, "=" .. id, "t", globals)
  end

  if not chunk then
    message = tostring(message)
    return nil, message:find(":%d+:") and message or id .. ": " .. message
  elseif jit then
    jit.off(chunk, true) -- Compiled code would not count its instructions.
  end
  return chunk
end

-- Turns a mod's text, as an editor saved it, into a function.
local source_text = require((...):match("^(.*)%.mods%.") .. ".base.source_text")

local jit = package.loaded.jit

---@param source string
---@param id string
---@param globals table
---@return function? chunk, string? message
return function(source, id, globals)
  local code, message = source_text(source, id)
  if not code then
    return nil, message
  end

  local chunk
  if _VERSION == "Lua 5.1" and not jit then
    chunk, message = loadstring(code, "=" .. id)
    chunk = chunk and setfenv(chunk, globals)
  else
    chunk, message = load(code, "=" .. id, "t", globals)
  end

  if not chunk then
    message = tostring(message)
    return nil, message:find(":%d+:") and message or id .. ": " .. message
  elseif jit then
    jit.off(chunk, true) -- Compiled code would not count its instructions.
  end
  return chunk
end

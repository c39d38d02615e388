-- A user's Lua file, as an editor saved it, made fit to load.
local lookalikes = require((...):match("^(.*)%.base%.") .. ".base.lookalikes")

---@param bytes string
---@param name string of the file, for the fault
---@return string? code with the same line numbers
---@return string? fault
return function(bytes, name)
  local code = bytes:gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", "") -- a BOM, and a shebang line
  local line = 1 ---@type integer?
  local fault
  if code:find("^\255\254") or code:find("^\254\255") then
    fault = "the text is UTF-16; save it as UTF-8"
  elseif code:find("^%s*\27L") then
    fault = "this is compiled Lua, or bytecode; it must be source text"
  elseif code:find("^\27") then -- Lua 5.1 would take it for bytecode.
    fault = "the text starts with an escape code, as from a terminal"
  else
    line, fault = lookalikes.in_source(code)
  end
  if fault then
    return nil, ("%s:%d: %s"):format(name, line, fault)
  end
  return code
end

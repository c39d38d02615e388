-- Names the characters that word processors and web pages put in place of plain ones. Lua reports
-- them as bare bytes, and LuaJIT takes them for letters, so that a quoted word is a nil global.
local lookalikes = {}

-- Each row is a name, what to do about it, and its encodings: UTF-8, and any in Windows-1252.
local ROWS = {
  { "a curly quote", 'type " instead', "\226\128\156", "\226\128\157", "\147", "\148" },
  { "a curly quote", 'type " instead', "\226\128\158", "\194\171", "\194\187", "\132" },
  { "a curly quote", "type ' instead", "\226\128\152", "\226\128\153", "\145", "\146" },
  { "a no-break space", "type a plain space instead", "\194\160", "\226\128\175", "\160" },
  { "a typeset space", "type a plain space instead", "\226\128\137", "\227\128\128" },
  { "an invisible character", "delete it", "\226\128\139", "\239\187\191", "\194\173" },
  { "a typeset dash", "type - or -- instead", "\226\128\147", "\226\128\148", "\150", "\151" },
  { "a typeset minus sign", "type - instead", "\226\136\146" },
  { "a terminal's colour code", "copy the text without colours", "\27" },
  { "an ellipsis", "type ... instead", "\226\128\166", "\133" },
}

local ADVICE = {}
for _, row in ipairs(ROWS) do
  for index = 3, #row do
    ADVICE[row[index]] = ("%s; %s"):format(row[1], row[2])
  end
end

local NOT_PLAIN = "[\27\128-\255][\128-\191]*"

---@param text string
---@return string? advice on the first one in the text, as "a curly quote; type ' instead"
function lookalikes.in_text(text)
  for bytes in text:gmatch(NOT_PLAIN) do
    local advice = ADVICE[bytes] or ADVICE[bytes:sub(1, 1)]
    if advice then
      return advice
    end
  end
end

---@param code string
---@param start integer of an opening quote
---@return integer? after nil if the string is not closed
local function end_of_string(code, start)
  local stops, at = "[\\\n" .. code:sub(start, start) .. "]", start + 1
  while true do
    local stop = code:find(stops, at)
    local found = stop and code:sub(stop, stop)
    if not stop or found == "\n" then
      return nil
    elseif found ~= "\\" then
      return stop + 1
    end
    at = code:match("^z%s*()", stop + 1) or stop + 2
  end
end

---@param code string
---@param at integer
---@return integer after the comment, string or character that starts there
---@return string suspect the part of it that Lua reads as code
local function skip(code, at)
  local level = code:match("^%-%-%[(=*)%[", at) or code:match("^%[(=*)%[", at)
  if level then
    return code:match("%]" .. level .. "%]()", at) or #code + 1, ""
  elseif code:find("^%-%-", at) then
    return code:match("^[^\n]*()", at), ""
  elseif code:find("^[\"']", at) then
    local after = end_of_string(code, at)
    return after or #code + 1, after and "" or code:match("^[^\n]*", at)
  end
  local bytes = code:match("^" .. NOT_PLAIN, at) or "-"
  return at + #bytes, bytes
end

---Looks through Lua source, but not through its strings and comments.
---@param source string with no BOM or shebang line
---@return integer? line
---@return string? message
function lookalikes.in_source(source)
  local code, starts = source:gsub("\r\n?", "\n"), "[-[\"'\27\128-\255]"
  local at = code:find(NOT_PLAIN) and code:find(starts)
  while at do
    local after, suspect = skip(code, at)
    local advice = lookalikes.in_text(suspect)
    if advice then
      return select(2, code:sub(1, at):gsub("\n", "")) + 1, "this line has " .. advice
    end
    at = code:find(starts, after)
  end
end

return lookalikes

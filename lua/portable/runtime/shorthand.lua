--- Most translated functions are never called, and stay in the heap as text. So their commonest
--- phrases are written as marks that the translator has no other use for.
local shorthand = {}

-- Strings have other methods while a mod runs.
local gsub = string.gsub

local MARKS, PREFIX = "!#$&':;?\\^`|", "@"
local CODE = PREFIX .. "?[" .. MARKS .. "]"

-- The first dozen get a mark each, and the rest the prefix and a mark.
-- stylua: ignore
local PHRASES = {
  "%4294967296", "end\n", " then\n", "(v", "\nv", "D[c",
  " and ", " or ", "*v", "break\n", "/4)+", "if (",
  "] then copy_words(", "] then clear_words(", ") else D[", "if K[", "local ", "stack.pointer",
  " then to=nil end break end\n", "if to then if to==", "until true\n", "repeat\n",
  "+2147483648)", "i32_load8_u(",
}

local phrase_of, longest_first = {}, {} ---@type table<string, string>, string[]
for place, phrase in ipairs(PHRASES) do
  local at = (place - 1) % #MARKS + 1
  local code = (place > #MARKS and PREFIX or "") .. MARKS:sub(at, at)
  phrase_of[code], longest_first[place] = phrase, code
end
table.sort(longest_first, function(a, b)
  return #phrase_of[a] > #phrase_of[b] or #phrase_of[a] == #phrase_of[b] and a < b
end)

---@param text string
---@return string code
function shorthand.expand(text)
  return (gsub(text, CODE, phrase_of))
end

---@param code string
---@return string text
function shorthand.shorten(code)
  local text = code
  for _, mark in ipairs(longest_first) do
    text = text:gsub(phrase_of[mark]:gsub("%p", "%%%0"), mark)
  end
  if shorthand.expand(text) ~= code then
    error("cannot translate a name that has one of " .. MARKS .. PREFIX, 0)
  end
  return text
end

return shorthand

--- Most translated functions are never called, and stay in the heap as text. So each byte from 128
--- on stands for one of their commonest phrases, which byte pair encoding finds.
local shorthand = {}

local FIRST_MARK, LAST_MARK = 128, 255
local SAMPLES, SAMPLE_SIZE = 200, 200

--- Evenly spaced stretches of some text.
---@param text string
---@return string
local function sample_of(text)
  local stretches = {}
  for at = 1, #text, math.max(math.floor(#text / SAMPLES), SAMPLE_SIZE) do
    stretches[#stretches + 1] = text:sub(at, at + SAMPLE_SIZE - 1)
  end
  return table.concat(stretches)
end

---@param text string
---@return string? pair of bytes; nil if none stands twice
local function commonest_pair(text)
  local counts, best, most = {}, nil, 1
  for at = 1, #text - 1 do
    local pair = text:sub(at, at + 1)
    local count = (counts[pair] or 0) + 1
    counts[pair] = count
    if count > most then
      best, most = pair, count
    end
  end
  return best
end

---@param code string all that is to be shortened
---@return table<string, string> phrases by their marks
function shorthand.choose(code)
  local phrases, sample = {}, sample_of(code)
  for byte = FIRST_MARK, LAST_MARK do
    local pair, mark = commonest_pair(sample), string.char(byte)
    if not pair then
      break
    end
    phrases[mark] = pair:gsub(".", phrases)
    sample = sample:gsub(pair:gsub("%p", "%%%0"), mark)
  end
  return phrases
end

--- Makes a function that writes code in shorthand, taking the longest phrase at each place.
---@param phrases table<string, string>
---@return fun(code: string): string
function shorthand.writer(phrases)
  local trie = {}
  for byte = FIRST_MARK, LAST_MARK do
    local node, mark = trie, string.char(byte)
    for letter in (phrases[mark] or ""):gmatch(".") do
      node[letter] = node[letter] or {}
      node = node[letter]
    end
    node.mark = mark
  end

  return function(code)
    if code:find("[\128-\255]") then
      error("cannot translate a name that is not ASCII", 0)
    end
    local marks, at = {}, 1
    while at <= #code do
      local mark, last = code:sub(at, at), at
      local node, reached = trie[mark], at
      while node do
        mark, last = node.mark or mark, node.mark and reached or last
        reached = reached + 1
        node = node[code:sub(reached, reached)]
      end
      marks[#marks + 1], at = mark, last + 1
    end
    return table.concat(marks)
  end
end

return shorthand

-- Ordering names, and finding the one that was meant.

local names = {}

---@param map table<string, any>
---@return string[]
function names.sorted(map)
  local list = {}
  for name in pairs(map) do
    list[#list + 1] = name
  end
  table.sort(list)
  return list
end

---The names in `map`: those of `first` in that order, then the others by the alphabet.
---@param first string[]
---@param map table<string, any>
---@return string[]
function names.ordered(first, map)
  local list, placed = {}, {}
  for _, source in ipairs { first, names.sorted(map) } do
    for _, name in ipairs(source) do
      if map[name] ~= nil and not placed[name] then
        list[#list + 1], placed[name] = name, true
      end
    end
  end
  return list
end

---The Damerau-Levenshtein distance: edits between two words, with a swap of neighbours as one.
---@param a string
---@param b string
---@return integer
local function edit_distance(a, b)
  local rows = {}
  for i = 0, #a do
    local row = { [0] = i }
    for j = 1, #b do
      if i == 0 then
        row[j] = j
      else
        local change = a:byte(i) == b:byte(j) and 0 or 1
        row[j] = math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + change)
        if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
          row[j] = math.min(row[j], rows[i - 2][j - 2] + 1)
        end
      end
    end
    rows[i] = row
  end
  return rows[#a][#b]
end

local LONGEST_GUESS = 100

---The end of a message about an unknown name: the near match, or else every choice.
---@param given string
---@param choices string[]
---@return string
function names.hint(given, choices)
  local word = given:sub(1, LONGEST_GUESS):lower()
  local allowed = math.max(1, math.floor(#word / 3))
  local nearest, least = nil, math.huge
  for _, choice in ipairs(choices) do
    local distance = edit_distance(word, choice:lower())
    if #word >= 3 and choice:lower():find(word, 1, true) then
      distance = math.min(distance, allowed + 0.5)
    end
    if distance < least and distance < allowed + 1 then
      nearest, least = choice, distance
    end
  end
  if nearest then
    return ('did you mean "%s"?'):format(nearest)
  end
  return #choices == 0 and "there are none" or "the choices are " .. table.concat(choices, ", ")
end

return names

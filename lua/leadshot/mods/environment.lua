-- The globals that a mod sees. Each table in them is the mod's own copy.
local root = (...):match("^(.*)%.mods%.")
local guard = require(root .. ".mods.guard")
local misuse = require(root .. ".base.misuse")
local new_random = require(root .. ".base.random")
local next = require(root .. ".base.tables").next

local BASICS = {
  "_VERSION",
  "assert",
  "error",
  "ipairs",
  "next",
  "pairs",
  "print",
  "select",
  "tonumber",
  "tostring",
  "type",
}

---Metatables are shared, since a mod cannot reach them, and ls.vec2 needs its own to be called.
---@param original table
---@param copies table<table, table> those made so far
---@return table
local function copy_deep(original, copies)
  local copy = {}
  copies[original] = copy
  for key, value in next, original do
    if type(value) == "table" then
      value = copies[value] or copy_deep(value, copies)
    end
    copy[key] = value
  end
  return setmetatable(copy, getmetatable(original))
end

---Gives a copy of `math` a generator of its own.
---@param library table
---@param seed number|string
local function replace_random(library, seed)
  local random = new_random(seed)

  function library.randomseed(new_seed)
    if not misuse.is_finite(new_seed) then
      misuse.raise("math.randomseed", misuse.wrong("the seed", "a finite number", new_seed))
    end
    random = new_random(new_seed)
  end

  function library.random(low, high)
    if low == nil and high == nil then
      return random()
    elseif high == nil then
      low, high = 1, low
    end
    if not (misuse.is_whole(low) and misuse.is_whole(high) and low <= high) then
      local range = misuse.show(low) .. " to " .. misuse.show(high)
      misuse.raise("math.random", "needs a range of whole numbers, got " .. range)
    end
    return math.floor(low + random() * (high + 1.0 - low))
  end
end

---@param ls table
---@param seed number|string for math.random
---@return table globals
return function(ls, seed)
  local globals = copy_deep({ math = math, string = string, table = table, ls = ls }, {})
  for _, name in ipairs(BASICS) do
    globals[name] = _G[name]
  end
  globals._G, globals.pcall = globals, guard.pcall
  globals.unpack = rawget(table, "unpack") or rawget(_G, "unpack")
  globals.table.unpack = globals.unpack
  globals.string.rep, globals.string.gsub, globals.string.dump = guard.rep, guard.gsub, nil
  globals.ls.mods = nil -- It would be `load` under another name.
  replace_random(globals.math, seed)
  return globals
end

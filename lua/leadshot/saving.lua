-- ls.save and ls.restore: the changing state of an object, as a plain table.
local root = (...):match("^(.*)%.saving$")
local damage = require(root .. ".base.damage")
local identity = require(root .. ".base.identity")
local misuse = require(root .. ".base.misuse")
local native_savers = require(root .. ".saving.native_savers")

local FORMAT = 1
local MOST_TARGETS = 2 ^ 27 -- No real list is longer, but a `__len` may say so.
local SAVABLE = "a gun, a turret, a tracker or a pool"

---@param targets any
---@return leadshot.PlaceOf
local function place_finder(targets)
  local places = {}
  for index = targets and #targets or 0, 1, -1 do
    local key = identity(targets[index])
    if key and key == key then
      places[key] = index
    end
  end
  return function(target)
    return places[identity(target)] or false
  end
end

---@param targets any
---@return leadshot.TargetAt
local function target_finder(targets)
  return function(place, name)
    if place == false then
      return nil
    end
    place = damage.whole(place, name, 1)
    if targets and place > #targets then
      damage.fail(("%s is targets[%d], but there are only %d"):format(name, place, #targets))
    end
    return targets and targets[place]
  end
end

---@param saver leadshot.Saver
---@param saved any
---@return string? fault
local function check_label(saver, saved)
  if type(saved) ~= "table" then
    return misuse.wrong("saved", "a table from ls.save", saved)
  elseif saved.format ~= FORMAT then
    local is_newer = misuse.is_finite(saved.format) and saved.format > FORMAT
    return misuse.wrong("saved.format", tostring(FORMAT), saved.format)
      .. (is_newer and "; it needs a later release of leadshot" or "")
  elseif saved.kind ~= saver.kind then
    return misuse.wrong("saved.kind", ('"%s", like the object'):format(saver.kind), saved.kind)
  end
end

---Damage becomes a fault, and any other error passes through.
---@param ok boolean
---@param result any
---@return any result, string? fault
local function unless_damaged(ok, result)
  if not ok and not damage.fault_of(result) then
    error(result, 0)
  end
  return result, not ok and damage.fault_of(result) or nil
end

---@param ls table
return function(ls)
  ---@param object any
  ---@param targets any
  ---@return leadshot.Saver saver, string? fault
  local function find_saver(object, targets)
    local metatable, kind = getmetatable(object), ls.type(object)
    local saver = native_savers[kind == "motion" and object.horizon and "tracker" or kind]
      or type(metatable) == "table" and rawget(metatable, "leadshot_saver")
    local length = type(targets) == "table" and #targets
    local is_list = misuse.is_finite(length) and length <= MOST_TARGETS
    local is_given = type(targets) ~= "nil" -- On LuaJIT, a null pointer equals nil too.
    if not saver then
      ---@cast saver any
      return saver, misuse.wrong("the object", SAVABLE, object)
    elseif is_given and not is_list and ls.type(targets) ~= "bodies" then
      return saver, misuse.wrong("targets", "a list of targets, or from ls.bodies", targets)
    end
    return saver
  end

  ---The changing state of an object, as a plain table of strings, booleans and finite numbers.
  ---@param object any a gun, a turret, a tracker or a pool
  ---@param targets any[]|leadshot.Bodies|nil a target is saved as its index here
  ---@return table saved
  local function save(object, targets)
    local saver, fault = find_saver(object, targets)
    misuse.raise("save", fault)
    local saved, refusal = unless_damaged(pcall(saver.save, object, place_finder(targets)))
    misuse.raise("save", refusal)
    saved.format, saved.kind = FORMAT, saver.kind
    return saved
  end

  ---Puts saved state into an object with the same definition. If it raises, nothing has changed.
  ---@generic T
  ---@param object T
  ---@param saved table from ls.save
  ---@param targets any[]|leadshot.Bodies|nil in the order that they were saved in
  ---@return T object
  local function restore(object, saved, targets)
    local saver, fault = find_saver(object, targets)
    misuse.raise("restore", fault or check_label(saver, saved))
    local commit, found =
      unless_damaged(pcall(saver.prepare, object, saved, target_finder(targets), "saved"))
    misuse.raise("restore", found)
    commit()
    return object
  end

  return save, restore
end

-- A mod's `keep`: tables that last through its reloads.
local root = (...):match("^(.*)%.mods%.")
local identity = require(root .. ".base.identity")
local misuse = require(root .. ".base.misuse")

local keep = {}

---@class (private) leadshot.Kept
---@field own table
---@field by_owner table<any, table> an entry goes when its owner does

local IS_OBJECT = { table = true, userdata = true, cdata = true, ["function"] = true }

---@return leadshot.Kept
function keep.new_store()
  return { own = {}, by_owner = setmetatable({}, { __mode = "k" }) }
end

---@param kept leadshot.Kept
---@return fun(owner: any): table
function keep.from(kept)
  return function(owner)
    if type(owner) == "nil" then
      return kept.own
    elseif not IS_OBJECT[type(owner)] then
      misuse.raise("keep", misuse.wrong("the owner", "a gun, a target or another object", owner))
    end
    owner = identity(owner)
    local found = kept.by_owner[owner]
    if not found then
      found = {}
      kept.by_owner[owner] = found
    end
    return found
  end
end

return keep

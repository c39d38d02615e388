-- The savers of native objects. csrc/lua/api/api_saving.c reads and writes trackers and turrets.
local root = (...):match("^(.*)%.saving%.")
local damage = require(root .. ".base.damage")
local native = require(root .. ".loader").private.saving
local pool_saver = require(root .. ".saving.pool_saver")

---How one kind of object is saved. An object made in Lua has one in its metatable, as
---`leadshot_saver`. `prepare` checks everything and changes nothing; what it returns cannot fail.
---@class (private) leadshot.Saver
---@field kind string
---@field save fun(object: any, place_of: leadshot.PlaceOf): table
---@field prepare fun(object: any, saved: table, target_at: leadshot.TargetAt, name: string): fun()

---A target's index in the game's list, or false if it is not there.
---@alias leadshot.PlaceOf fun(target: any): integer|false

---The target for such a place, after checking it; nil if there is none.
---@alias leadshot.TargetAt fun(place: any, name: string): any

---@param kind string
---@return leadshot.Saver
local function saver_of(kind)
  local restore = native["restore_" .. kind]
  local function prepare(object, saved, _, name)
    damage.attempt("", restore, object, saved, name, false)
    return function()
      restore(object, saved, name, true)
    end
  end
  return { kind = kind, save = native["save_" .. kind], prepare = prepare }
end

return { tracker = saver_of("tracker"), turret = saver_of("turret"), pool = pool_saver }

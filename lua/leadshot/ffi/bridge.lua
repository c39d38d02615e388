--- The array of numbers that FFI calls share, and the ways to fill and read it.
---
--- Numbers are stored as floats (`* 1.0`): the plain-Lua core does not convert them, and from Lua
--- 5.3 on its arithmetic on an integer would wrap.
local rawequal, type = rawequal, type

---The way to the entry points. The plain-Lua core brings its own, whose array is its memory.
---@class leadshot.Link
---@field io ffi.cdata*
---@field slots table<string, integer>
---@field has_userdata boolean its objects are no tables
---@field entry fun(name: string): fun(io: ffi.cdata*, first: any, second: any, third: any): integer

---@param private leadshot.Private
---@return leadshot.Link
local function link_by_ffi(private)
  local ffi = package.loaded.ffi
  -- Anonymous types, because a second ffi.cdef would break reloading.
  local Address = ffi.typeof("$[1]", ffi.typeof("int (*)(double *, void *, void *, void *)"))
  return {
    io = ffi.new("double[?]", private.constants.IO_SIZE),
    slots = private.slots,
    has_userdata = true,
    entry = function(name)
      local address = Address()
      ffi.copy(address, private.entries[name], ffi.sizeof(address))
      return address[0]
    end,
  }
end

---@param statuses leadshot.Row[] in the order of ls_status
---@return table<integer, string> reasons for those that are refusals
local function reasons_of(statuses)
  local reasons = {}
  for place, row in ipairs(statuses) do
    reasons[place - 1] = row.kind ~= "LS_OK" and row.kind ~= "LS_INVALID" and row.name or nil
  end
  return reasons
end

---@param private leadshot.Private
---@param kit leadshot.Kit
---@return leadshot.Bridge
return function(private, kit)
  local link = private.link or link_by_ffi(private)
  local io, slots, constants = link.io, link.slots, private.constants
  local TICKET = slots.ticket
  local read_vector, read_quat = kit.read_vector, kit.read_quat
  local new_vector, new_quat = kit.new_vector, kit.new_quat

  --- ffi/fast_aim.lua adds these three, for the areas that come after it.
  ---@class leadshot.Bridge
  ---@field put_body fun(at: integer, body: any): integer
  ---@field put_target fun(target: any): integer?, userdata?
  ---@field get_shot fun(into: table?, extras: integer): table
  local bridge = {
    io = io,
    entry = link.entry,
    has_userdata = link.has_userdata,
    is_plain_lua = private.link ~= nil,
    slots = slots,
    constants = constants,
    tables = private.tables,
    reasons = reasons_of(private.tables.statuses),
    classes = kit.classes,
    override = kit.override,
    field_of = kit.field_of,
    --- Sees through __metatable. Only a userdata that it vouches for may go to an entry point.
    metatable_of = debug.getmetatable,
  }

  --- Starts a call. A game's __index or finalizer may make another before this one is done, so the
  --- array can be trusted only while that slot still holds the ticket. Every call that writes to
  --- the array must therefore take one, even if it runs none of the game's code itself.
  ---@return number ticket
  function bridge.begin()
    local ticket = io[TICKET] + 1
    io[TICKET] = ticket
    return ticket
  end

  ---@param at integer
  ---@param value any
  ---@return boolean is_number
  function bridge.put_number(at, value)
    if type(value) ~= "number" then
      return false
    end
    io[at] = value * 1.0
    return true
  end

  ---@param at integer
  ---@param value any
  ---@return integer dimension 0 if the value is no vector that can be read here
  function bridge.put_vector(at, value)
    local dimension, x, y, z = read_vector(value)
    io[at], io[at + 1], io[at + 2] = x, y, z
    return dimension
  end

  ---@param at integer
  function bridge.put_zero(at)
    io[at], io[at + 1], io[at + 2] = 0.0, 0.0, 0.0
  end

  ---@param at integer
  ---@param value any
  ---@return boolean is_quat
  function bridge.put_quat(at, value)
    local is_quat, x, y, z, w = read_quat(value)
    io[at], io[at + 1], io[at + 2], io[at + 3] = x, y, z, w
    return is_quat
  end

  ---@param at integer
  ---@param dimension number
  ---@return table
  function bridge.get_vector(at, dimension)
    return (new_vector(dimension, io[at], io[at + 1], io[at + 2]))
  end

  ---@param at integer
  ---@return table
  function bridge.get_quat(at)
    return (new_quat(io[at], io[at + 1], io[at + 2], io[at + 3]))
  end

  local metatable_of, put_number = bridge.metatable_of, bridge.put_number
  local VEC2, VEC3 = kit.classes.vec2.metatable, kit.classes.vec3.metatable

  --- Writes over the vector that a field holds, or else gives the field a new one.
  ---@param record table
  ---@param key string
  ---@param at integer
  ---@param dimension number
  function bridge.refill_vector(record, key, at, dimension)
    local vector = record[key]
    if not rawequal(metatable_of(vector), dimension == 2 and VEC2 or VEC3) then
      record[key] = new_vector(dimension, io[at], io[at + 1], io[at + 2])
    elseif dimension == 2 then
      vector.x, vector.y = io[at], io[at + 1]
    else
      vector.x, vector.y, vector.z = io[at], io[at + 1], io[at + 2]
    end
  end

  local holders = assert(kit.classes.surface.tag_holders)

  --- The game's value for a contact's tag. csrc/lua/objects/surface_label.h describes a holder.
  ---@param tag number not 0
  ---@param tile number
  ---@return any
  function bridge.tag_value(tag, tile)
    local holder = holders[tag]
    if holder and holder[2] then
      return holder[2][tile]
    end
    return holder and holder[1]
  end

  local MOTION_DATA, SPEED, DISTANCE =
    kit.classes.motion.data_metatable, slots.speed, slots.distance
  local DATA_ITEM, SPEED_ITEM = constants.MOTION_ITEM_DATA, constants.MOTION_ITEM_SPEED
  local DISTANCE_ITEM = constants.MOTION_ITEM_DISTANCE

  --- Stores a motion's speed and distance.
  ---@param motion table
  ---@return userdata? data
  function bridge.put_motion(motion)
    local data = motion[DATA_ITEM]
    if metatable_of(data) == MOTION_DATA and put_number(SPEED, motion[SPEED_ITEM]) then
      return put_number(DISTANCE, motion[DISTANCE_ITEM]) and data or nil
    end
    return nil
  end

  return bridge
end

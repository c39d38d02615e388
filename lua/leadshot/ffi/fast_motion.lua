--- motion:at and tracker:observe through the FFI, and path:with for a new distance or speed. A
--- motion is the list that csrc/lua/objects/motion_object.h describes.
local next = require((...):match("^(.*)%.ffi%.") .. ".base.tables").next

local setmetatable, type = setmetatable, type

local LARGEST = 1e50

---@param value any
---@param least number
---@return boolean
local function is_within(value, least)
  return type(value) == "number" and value >= least and value <= LARGEST
end

---@param _ table
---@param bridge leadshot.Bridge
return function(_, bridge)
  local io, begin, metatable_of = bridge.io, bridge.begin, bridge.metatable_of
  local put_number, put_motion, get_vector = bridge.put_number, bridge.put_motion, bridge.get_vector
  local MOTION, native = bridge.classes.motion.metatable, bridge.classes.motion.methods
  local slots = bridge.slots
  local TICKET, DIMENSION, TIME = slots.ticket, slots.dimension, slots.time
  local POSITION, VELOCITY = slots.position, slots.velocity
  local items = bridge.constants
  local DATA, SPEED = items.MOTION_ITEM_DATA, items.MOTION_ITEM_SPEED
  local DISTANCE, IS_PATH = items.MOTION_ITEM_DISTANCE, items.MOTION_ITEM_IS_PATH
  local methods = {}

  local motion_at = bridge.entry("motion_at")
  function methods:at(time)
    local ticket = begin()
    local data = metatable_of(self) == MOTION and put_motion(self)
    if data and put_number(TIME, time) and motion_at(io, data, nil, nil) == 0 then
      local position, velocity =
        get_vector(POSITION, io[DIMENSION]), get_vector(VELOCITY, io[DIMENSION])
      if io[TICKET] == ticket then
        return position, velocity
      end
    end
    return native.at(self, time)
  end

  local observe, put_vector = bridge.entry("observe"), bridge.put_vector
  function methods:observe(time, position)
    local ticket = begin()
    local data = metatable_of(self) == MOTION and put_motion(self)
    local dimension = put_vector(POSITION, position)
    io[DIMENSION] = dimension
    local ok = data and dimension > 0 and put_number(TIME, time) and io[TICKET] == ticket
    if ok and observe(io, data, nil, nil) == 0 then
      return self
    end
    return native.observe(self, time, position)
  end

  function methods:with(changes)
    local is_path = metatable_of(self) == MOTION and self[IS_PATH]
    if is_path and type(changes) == "table" and metatable_of(changes) == nil then
      local speed, distance = changes.speed, changes.distance
      -- With a known key for each step, any key that is left is some other.
      local key = next(changes)
      if speed ~= nil then
        key = next(changes, key)
      else
        speed = self[SPEED]
      end
      if distance ~= nil then
        key = next(changes, key)
      else
        distance = self[DISTANCE]
      end
      if key == nil and is_within(speed, 0) and is_within(distance, -LARGEST) then
        local changed = { false, false, false, false }
        changed[DATA], changed[IS_PATH] = self[DATA], true
        changed[SPEED], changed[DISTANCE] = speed, distance
        return (setmetatable(changed, MOTION))
      end
    end
    return native.with(self, changes)
  end

  bridge.override("motion", methods)
end

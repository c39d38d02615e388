--- projectile:flight and a flight's hot methods, through the FFI. csrc/lua/objects/light_flight.h
--- describes the list that stands for a light flight.
local ffi = package.loaded.ffi
local unrolled = require((...):match("^(.*)%.ffi%.") .. ".ffi.unrolled")

local setmetatable, type = setmetatable, type
local has_table_new, table_new = pcall(require, "table.new")

local UNSET, NAN = -1, 0 / 0
local MOST_POINTS, POINTS_AT_ONCE = 1000000, 1024

---@type leadshot.KeysLayout
local BOUNCE = {
  slot = "launch",
  numbers = {
    "restitution",
    "friction",
    "radius",
    "rest_speed",
    "max_bounces",
    "inertia",
    "angular_damping",
  },
  others = { "surface", "slide" },
  absent = UNSET,
  least = UNSET,
}

---@type leadshot.KeysLayout
local CATCHER = {
  slot = "catcher",
  numbers = { "speed", "reaction", "reach", "low", "high" },
  others = { "position" },
  absent = 0,
  least = -1e300,
}

local LAUNCH_COPIERS = [[
local io = ...
return function(projectile, surface) return { $items } end, function(flight) $stores end]]

--- Makes functions that copy a launch's numbers, up to the slot `last`, into a new list and back.
---@param bridge leadshot.Bridge
---@param last integer
---@return fun(projectile: userdata, surface: userdata|false): table, fun(flight: table)
local function launch_copiers(bridge, last)
  local constants, first = bridge.constants, bridge.slots.launch
  local items = {
    [constants.LIGHT_PROJECTILE] = "projectile",
    [constants.LIGHT_FULL] = "false",
    [constants.LIGHT_SURFACE] = "surface",
  }
  local stores = {}
  for slot = first, last do
    local item = constants.LIGHT_NUMBERS + slot - first
    items[item], stores[#stores + 1] =
      ("io[%d]"):format(slot), ("io[%d] = flight[%d]"):format(slot, item)
  end
  local parts = { items = table.concat(items, ", "), stores = table.concat(stores, "\n") }
  return unrolled.compile(unrolled.fill(LAUNCH_COPIERS, parts), bridge.io)
end

---@param bridge leadshot.Bridge
---@return function flight the method of projectiles
---@return fun(flight: any): userdata?, userdata? put_flight gives an entry's first two objects
local function light_flights(bridge)
  local io, begin, metatable_of = bridge.io, bridge.begin, bridge.metatable_of
  local classes, slots, constants = bridge.classes, bridge.slots, bridge.constants
  local put_vector, check = bridge.put_vector, bridge.entry("flight_check")
  local native = classes.projectile.methods.flight
  local FLIGHT, OBJECT = classes.flight.metatable, classes.surface.metatable
  local OWNER = classes.projectile.metatable
  local TICKET, IS_FULL, DIMENSION = slots.ticket, slots.yes, slots["launch.dimension"]
  local POSITION, VELOCITY = slots["launch.position"], slots["launch.velocity"]
  local BOUNCES, GROUND = slots["launch.bounces"], slots["launch.ground"]
  local SLIDE = slots["launch.slide"]
  local PROJECTILE, FULL = constants.LIGHT_PROJECTILE, constants.LIGHT_FULL
  local SURFACE, BOUNCES_ITEM =
    constants.LIGHT_SURFACE, constants.LIGHT_NUMBERS + BOUNCES - slots.launch
  local new_plain, put_plain = launch_copiers(bridge, BOUNCES)
  local new_bouncing, put_bouncing =
    launch_copiers(bridge, slots.launch + constants.LAUNCH_SIZE - 1)
  local put_bounce_keys = unrolled.keys_writer(bridge, BOUNCE)

  ---@param bounce any
  ---@return userdata|false|nil surface false for a ground number, and nil if it is not handled here
  local function put_bounce(bounce)
    if not put_bounce_keys(bounce) or (bounce.slide or true) ~= true then
      return nil
    end
    io[SLIDE] = bounce.slide and 1 or 0
    local surface = bounce.surface
    local is_object = type(surface) == "userdata" and metatable_of(surface) == OBJECT
    io[BOUNCES], io[GROUND] = 1, is_object and 0 or type(surface) == "number" and surface or NAN
    return is_object and surface
  end

  local function new_flight(projectile, position, velocity, bounce)
    ---@type number, userdata|false|nil
    local ticket, surface = begin(), false
    local dimension = put_vector(POSITION, position)
    io[DIMENSION], io[BOUNCES] = dimension, 0
    if bounce then
      surface = put_bounce(bounce)
    end
    local ok = surface ~= nil and dimension > 0 and put_vector(VELOCITY, velocity) == dimension
    ok = ok and metatable_of(projectile) == OWNER and io[TICKET] == ticket
    if ok and check(io, projectile, surface or nil, nil) == 0 then
      local flight = (bounce and new_bouncing or new_plain)(projectile, surface or false)
      if io[TICKET] == ticket then
        return (setmetatable(flight, FLIGHT))
      end
    end
    return native(projectile, position, velocity, bounce)
  end

  local function put_flight(flight)
    if metatable_of(flight) ~= FLIGHT then
      return nil
    end
    local full = flight
    if type(flight) == "table" then
      full = flight[FULL]
    end
    io[IS_FULL] = full and 1 or 0
    if full then
      return type(full) == "userdata" and metatable_of(full) == FLIGHT and full or nil
    elseif flight[BOUNCES_ITEM] == 1 then
      put_bouncing(flight)
      -- A second question gets the userdata made, which remembers the bounces.
      flight[FULL] = true
    else
      put_plain(flight)
    end
    local projectile, surface = flight[PROJECTILE], flight[SURFACE] or nil
    local has_surface = surface == nil or metatable_of(surface) == OBJECT
    return has_surface and metatable_of(projectile) == OWNER and projectile or nil, surface
  end

  return new_flight, put_flight
end

---@param bridge leadshot.Bridge
---@param put_flight fun(flight: any): userdata?, userdata?
---@return function points, function outline the methods
local function line_methods(bridge, put_flight)
  local io, begin, metatable_of = bridge.io, bridge.begin, bridge.metatable_of
  local native = bridge.classes.flight.methods
  local find_points, find_outline = bridge.entry("flight_points"), bridge.entry("flight_outline")
  local buffer = ffi.new("double[?]", 3 * POINTS_AT_ONCE)
  local slots = bridge.slots
  local TICKET, DIMENSION, TIME = slots.ticket, slots.dimension, slots.time
  local INDEX, COUNT, TOLERANCE = slots.index, slots.count, slots.radius

  ---@param list number[]
  ---@param before integer points
  ---@param count integer
  ---@param dimension integer
  local function copy_points(list, before, count, dimension)
    local item = before * dimension
    for at = 0, 3 * count - 1, 3 do
      list[item + 1], list[item + 2] = buffer[at], buffer[at + 1]
      if dimension == 3 then
        list[item + 3] = buffer[at + 2]
      end
      item = item + dimension
    end
  end

  local function points(flight, duration, count, into)
    local ticket = begin()
    local first, second = put_flight(flight)
    local ok = first and type(duration) == "number" and duration <= 1e50 and type(count) == "number"
    ok = ok and count >= 2 and count <= MOST_POINTS and count % 1 == 0
    ok = ok and (into == nil or type(into) == "table" and not metatable_of(into))
    local list, done = into, 0
    while ok and done < count do
      local some = math.min(count - done, POINTS_AT_ONCE)
      io[TIME], io[INDEX], io[COUNT] = duration / (count - 1), done, some
      ok = io[TICKET] == ticket and find_points(io, first, second, buffer) == 0
      if ok then
        local dimension = io[DIMENSION] == 2 and 2 or 3
        list = list or has_table_new and table_new(count * dimension, 0) or {}
        copy_points(list, done, some, dimension)
        done, ok = done + some, list[count * dimension + 1] == nil
      end
    end
    if ok and io[TICKET] == ticket then
      return list
    end
    return native.points(flight, duration, count, into)
  end

  local function outline(flight, duration, tolerance, into)
    local ticket = begin()
    local first, second = put_flight(flight)
    local ok = first and type(duration) == "number" and type(tolerance) == "number"
    if ok and (into == nil or type(into) == "table" and not metatable_of(into)) then
      io[TIME], io[TOLERANCE], io[COUNT] = duration, tolerance, POINTS_AT_ONCE
      ok = io[TICKET] == ticket and find_outline(io, first, second, buffer) == 0
      local count, dimension = io[COUNT], io[DIMENSION] == 2 and 2 or 3
      if ok and count <= POINTS_AT_ONCE then
        local list = into or has_table_new and table_new(count * dimension, 0) or {}
        copy_points(list, 0, count, dimension)
        for item = #list, count * dimension + 1, -1 do
          list[item] = nil
        end
        if io[TICKET] == ticket then
          return list
        end
      end
    end
    return native.outline(flight, duration, tolerance, into)
  end

  return points, outline
end

---@param _ table
---@param bridge leadshot.Bridge
return function(_, bridge)
  local io, reasons, begin, metatable_of =
    bridge.io, bridge.reasons, bridge.begin, bridge.metatable_of
  local put_vector, get_vector = bridge.put_vector, bridge.get_vector
  local new_flight, put_flight = light_flights(bridge)
  local slots = bridge.slots
  local TICKET, DIMENSION, TIME = slots.ticket, slots.dimension, slots.time
  local POSITION, VELOCITY, NORMAL = slots.position, slots.velocity, slots.normal
  local GROUND, RADIUS, COUNT = slots.ground, slots.radius, slots.count
  local native, OBJECT = bridge.classes.flight.methods, bridge.classes.surface.metatable
  local methods = {}
  if type(io) == "cdata" then -- The plain-Lua core cannot fill the FFI's buffer.
    methods.points, methods.outline = line_methods(bridge, put_flight)
  end

  local at = bridge.entry("flight_at")
  function methods:at(time)
    local ticket = begin()
    local first, second = put_flight(self)
    io[TIME] = type(time) == "number" and time or NAN
    if first and io[TICKET] == ticket and at(io, first, second, nil) == 0 then
      local position, velocity =
        get_vector(POSITION, io[DIMENSION]), get_vector(VELOCITY, io[DIMENSION])
      if io[TICKET] == ticket then
        return position, velocity
      end
    end
    return native.at(self, time)
  end

  local hit, tag_value = bridge.entry("flight_hit"), bridge.tag_value
  local TAG, TILE, TILE_PLACE = slots.tag, slots.tile, slots.tile_place
  function methods:hit(surface, radius)
    local ticket = begin()
    local first, second = put_flight(self)
    local object = type(surface) == "userdata" and metatable_of(surface) == OBJECT and surface
      or nil
    io[GROUND] = object and 0 or type(surface) == "number" and surface or NAN
    io[RADIUS] = radius == nil and UNSET
      or type(radius) == "number" and radius >= 0 and radius
      or NAN
    local status = first and io[TICKET] == ticket and hit(io, first, second, object)
    if status == 0 then
      local point, time = get_vector(POSITION, io[DIMENSION]), io[TIME]
      local velocity, normal =
        get_vector(VELOCITY, io[DIMENSION]), get_vector(NORMAL, io[DIMENSION])
      local tag, tile, dimension = io[TAG], io[TILE], io[DIMENSION]
      local column, row, layer = io[TILE_PLACE], io[TILE_PLACE + 1], io[TILE_PLACE + 2]
      if io[TICKET] == ticket then
        if tag == 0 then
          return point, time, velocity, normal
        end
        local value = tag_value(tag, tile)
        if tile == 0 then
          return point, time, velocity, normal, value
        elseif dimension == 2 then
          return point, time, velocity, normal, value, column, row
        end
        return point, time, velocity, normal, value, column, row, layer
      end
    elseif reasons[status] then
      return nil, reasons[status]
    end
    return native.hit(self, surface, radius)
  end

  local catch = bridge.entry("flight_catch")
  local put_catcher, CATCHER_POSITION =
    unrolled.keys_writer(bridge, CATCHER), slots["catcher.position"]
  function methods:catch(keys)
    local ticket = begin()
    local first, second = put_flight(self)
    if first and put_catcher(keys) and keys.speed then
      io[COUNT] = put_vector(CATCHER_POSITION, keys.position)
      local status = io[TICKET] == ticket and catch(io, first, second, nil)
      if status == 0 then
        local point, time = get_vector(POSITION, io[DIMENSION]), io[TIME]
        if io[TICKET] == ticket then
          return point, time
        end
      elseif reasons[status] then
        return nil, reasons[status]
      end
    end
    return native.catch(self, keys)
  end

  bridge.override("projectile", { flight = new_flight })
  bridge.override("flight", methods)
end

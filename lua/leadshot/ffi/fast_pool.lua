--- A pool's hot methods and the filling of its events, through the FFI. Its anchor is described in
--- csrc/lua/objects/pool_object.h.
local identity = require((...):match("^(.*)%.ffi%.") .. ".base.identity")

local floor, rawequal, rawget, rawset, type = math.floor, rawequal, rawget, rawset, type

-- The array holds floats. From Lua 5.3 on, a count or an id must be an integer, as the C API's is.
local whole = rawget(math, "tointeger") and floor or function(number)
  return number
end

---@param bridge leadshot.Bridge
---@return function
local function event_filler(bridge)
  local io, slots, begin = bridge.io, bridge.slots, bridge.begin
  local pool_event, pool_count = bridge.entry("pool_event"), bridge.entry("pool_count")
  local refill, tag_value = bridge.refill_vector, bridge.tag_value
  local ID, SLOT, TARGET, KIND = slots.amount, slots.index, slots.count, slots.angle_count
  local GONE, TIME, TAG, TILE, PLACE =
    slots.yes, slots.time, slots.tag, slots.tile, slots.tile_place
  local POINT, VELOCITY, NORMAL = slots.position, slots.velocity, slots.normal

  ---@param event table
  ---@param dimension integer
  local function set_label(event, dimension)
    local tag, tile = io[TAG], io[TILE]
    if tag == 0 then
      event.tag = nil
    else
      event.tag = tag_value(tag, tile)
    end
    if tag == 0 or tile == 0 then
      event.column, event.row, event.layer = nil, nil, nil
    else
      event.column, event.row = whole(io[PLACE]), whole(io[PLACE + 1])
      event.layer = dimension == 3 and whole(io[PLACE + 2]) or nil
    end
  end

  -- The native module calls this with enough tables for each kind of event. `held` may be nil.
  return function(pool, list, held, entries, stride, dimension, hits, stops, bounces, expiries)
    local hit, stop, bounce, expiry = 0, 0, 0, 0
    begin()
    pool_count(io, pool, nil, nil)
    for place = 1, whole(io[SLOT]) do
      io[SLOT] = place - 1.0
      pool_event(io, pool, nil, nil)
      local kind, item = io[KIND], 2 * io[SLOT] + 1
      local event
      if kind == 0 then
        hit = hit + 1
        event = hits[hit]
        event.kind, event.index = "target", whole(io[TARGET] + 1)
        event.target = rawget(entries, stride * io[TARGET] + 1)
      elseif kind == 1 then
        stop = stop + 1
        event = stops[stop]
        event.kind = "surface"
        set_label(event, dimension)
      elseif kind == 2 then
        bounce = bounce + 1
        event = bounces[bounce]
        event.kind = "bounce"
        set_label(event, dimension)
      else
        expiry = expiry + 1
        event = expiries[expiry]
        event.kind = "expired"
      end
      event.id, event.time, event.gone = whole(io[ID]), io[TIME], io[GONE] ~= 0
      event.data = held and held[item]
      if held and event.gone then
        held[item], held[item + 1] = nil, nil
      end
      refill(event, "point", POINT, dimension)
      refill(event, "velocity", VELOCITY, dimension)
      if kind ~= 3 then
        refill(event, "normal", NORMAL, dimension)
      end
      rawset(list, place, event)
    end
  end
end

---@param bridge leadshot.Bridge
---@return function add
local function shot_adder(bridge)
  local io, slots, constants, classes = bridge.io, bridge.slots, bridge.constants, bridge.classes
  local begin, metatable_of, pool_add = bridge.begin, bridge.metatable_of, bridge.entry("pool_add")
  local put_vector, put_number, put_zero = bridge.put_vector, bridge.put_number, bridge.put_zero
  local POOL, PROJECTILE = classes.pool.metatable, classes.projectile.metatable
  local anchors, make_key = POOL[constants.POOL_ANCHORS], POOL[constants.POOL_KEY_MAKER]
  local HELD, KEYS, HOMING = constants.POOL_HELD, constants.POOL_KEYS, constants.POOL_HOMING
  local OWN_PROJECTILE = constants.POOL_PROJECTILE
  local TICKET, DIMENSION, DELAY = slots.ticket, slots.dimension, slots.time
  local ORIGIN, VELOCITY, DIRECTION = slots.position, slots.velocity, slots.direction
  local OWNER, TARGET, ID, SLOT = slots.index, slots.count, slots.amount, slots.index
  local HOLDS = slots.yes
  local native_add = classes.pool.methods.add

  ---@param pool userdata
  ---@param value any
  ---@return number
  local function key_of(pool, value)
    if rawequal(value, nil) then
      return 0.0
    end
    return (anchors[pool][KEYS][identity(value)] or make_key(pool, value))
  end

  return function(pool, shot, data, owner)
    local anchor = anchors[pool]
    if not anchor or type(shot) ~= "table" then
      return native_add(pool, shot, data, owner)
    end
    local ticket, projectile, direction, delay =
      begin(), shot.projectile, shot.direction, shot.delay
    local dimension = put_vector(ORIGIN, shot.origin)
    if rawequal(projectile, anchor[OWN_PROJECTILE]) then
      projectile = nil
    end
    put_zero(DIRECTION)
    io[DIMENSION], io[OWNER] = dimension * 1.0, key_of(pool, owner)
    io[TARGET] = anchor[HOMING] and key_of(pool, shot.target) or 0.0
    io[HOLDS] = rawequal(data, nil) and not projectile and 0.0 or 1.0
    local done = dimension ~= 0
      and put_vector(VELOCITY, shot.velocity) == dimension
      and (direction == nil or put_vector(DIRECTION, direction) == dimension)
      and put_number(DELAY, delay == nil and 0 or delay)
      and (projectile == nil or rawequal(metatable_of(projectile), PROJECTILE))
      and io[TICKET] == ticket
      and pool_add(io, pool, projectile, nil) == 0
    if not done then
      return native_add(pool, shot, data, owner)
    end
    if io[HOLDS] ~= 0 then
      local held, item = anchor[HELD], 2 * io[SLOT] + 1
      held[item], held[item + 1] = data, projectile
    end
    return (whole(io[ID]))
  end
end

---@param bridge leadshot.Bridge
---@param native function
---@param with_velocities boolean
---@return function
local function state_lister(bridge, native, with_velocities)
  local io, slots, metatable_of = bridge.io, bridge.slots, bridge.metatable_of
  local pool_count, pool_next = bridge.entry("pool_count"), bridge.entry("pool_next")
  local POOL, CURSOR, DIMENSION = bridge.classes.pool.metatable, slots.index, slots.dimension
  local FIRST, GIVEN, STATE_SIZE = slots.position, slots.speed, 6
  local begin = bridge.begin
  return function(pool, into)
    if metatable_of(pool) ~= POOL or type(into) ~= "table" or metatable_of(into) then
      return native(pool, into)
    end
    begin()
    pool_count(io, pool, nil, nil)
    local dimension, item, at, past = whole(io[DIMENSION]), 0, 0, 0
    io[CURSOR] = 0.0
    for _ = 1, io[slots.count] do
      if at == past then
        pool_next(io, pool, nil, nil)
        at, past = FIRST, FIRST + STATE_SIZE * whole(io[GIVEN])
      end
      into[item + 1], into[item + 2] = io[at], io[at + 1]
      if dimension == 3 then
        into[item + 3] = io[at + 2]
      end
      item = item + dimension
      if with_velocities then
        into[item + 1], into[item + 2] = io[at + 3], io[at + 4]
        if dimension == 3 then
          into[item + 3] = io[at + 5]
        end
        item = item + dimension
      end
      at = at + STATE_SIZE
    end
    while into[item + 1] ~= nil do
      item, into[item + 1] = item + 1, nil
    end
    return into
  end
end

---@param _ table
---@param bridge leadshot.Bridge
return function(_, bridge)
  local io, slots, metatable_of = bridge.io, bridge.slots, bridge.metatable_of
  local POOL, native = bridge.classes.pool.metatable, bridge.classes.pool.methods
  local pool_count, pool_get = bridge.entry("pool_count"), bridge.entry("pool_get")
  local put_number, get_vector, reasons = bridge.put_number, bridge.get_vector, bridge.reasons
  local begin = bridge.begin
  local COUNT, ID, DIMENSION = slots.count, slots.amount, slots.dimension
  local POSITION, VELOCITY = slots.position, slots.velocity

  local function count(pool)
    if metatable_of(pool) ~= POOL then
      return native.count(pool)
    end
    begin()
    pool_count(io, pool, nil, nil)
    return (whole(io[COUNT]))
  end

  local function get(pool, id)
    local ticket = begin()
    local status = metatable_of(pool) == POOL
      and put_number(ID, id)
      and pool_get(io, pool, nil, nil)
    if status == 0 then
      local position = get_vector(POSITION, io[DIMENSION])
      local velocity = get_vector(VELOCITY, io[DIMENSION])
      if io[slots.ticket] == ticket then
        return position, velocity
      end
    elseif reasons[status] then
      return nil
    end
    return native.get(pool, id)
  end

  POOL[bridge.constants.POOL_EVENT_FILLER] = event_filler(bridge)
  local STATES = bridge.constants.POOL_STATES
  POOL[STATES] = state_lister(bridge, POOL[STATES], true)
  bridge.override("pool", {
    add = shot_adder(bridge),
    count = count,
    get = get,
    positions = state_lister(bridge, native.positions, false),
  })
end

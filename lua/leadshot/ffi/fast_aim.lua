--- projectile:aim and turret:aim, through the FFI. Callbacks, flights and surfaces go to the native
--- module.
local root = (...):match("^(.*)%.ffi%.")
local next = require(root .. ".base.tables").next
local interpreted = require(root .. ".ffi.interpreted")
local unrolled = require(root .. ".ffi.unrolled")

local rawequal, type = rawequal, type

---@param value any
---@return boolean
local function has_fields(value)
  return type(value) == "table" or type(value) == "cdata"
end

---@param bridge leadshot.Bridge
---@return fun(at: integer, body: any): integer put_body gives the dimension, or 0
local function body_writer(bridge)
  local io, metatable_of, field_of = bridge.io, bridge.metatable_of, bridge.field_of
  local put_number, put_vector, put_zero = bridge.put_number, bridge.put_vector, bridge.put_zero
  local VEC2, VEC3 = bridge.classes.vec2.metatable, bridge.classes.vec3.metatable
  local MOTION, slots = bridge.classes.motion.metatable, bridge.slots
  local VELOCITY = slots["target.velocity"] - slots.target
  local ACCELERATION = slots["target.acceleration"] - slots.target

  ---@param at integer
  ---@param body table|ffi.cdata*
  ---@param dimension integer
  ---@return boolean
  local function put_velocity(at, body, dimension)
    local velocity = field_of(body, "velocity")
    if velocity then
      return put_vector(at, velocity) == dimension
    end
    local x, y, z = field_of(body, "vx"), field_of(body, "vy"), field_of(body, "vz")
    if rawequal(x, nil) and rawequal(y, nil) and rawequal(z, nil) then
      put_zero(at)
      return true
    elseif dimension == 2 then
      io[at + 2] = 0.0
      return rawequal(z, nil) and put_number(at, x) and put_number(at + 1, y)
    end
    return put_number(at, x) and put_number(at + 1, y) and put_number(at + 2, z)
  end

  return function(at, body)
    local metatable = metatable_of(body)
    if rawequal(metatable, VEC3) or rawequal(metatable, VEC2) then
      put_zero(at + VELOCITY)
      put_zero(at + ACCELERATION)
      return (put_vector(at, body))
    elseif not has_fields(body) or rawequal(metatable, MOTION) then
      return 0
    end
    local dimension = put_vector(at, field_of(body, "position") or body)
    if not put_velocity(at + VELOCITY, body, dimension) then
      return 0
    end
    local acceleration = field_of(body, "acceleration")
    if acceleration then
      return put_vector(at + ACCELERATION, acceleration) == dimension and dimension or 0
    end
    put_zero(at + ACCELERATION)
    return dimension
  end
end

local OPTIONS_WRITER = [[
local put_next = ...
return function(options)
  local key = put_next(options, nil, $first)
  $steps
  return key == nil
end]]

---@param bridge leadshot.Bridge
---@return fun(options: any): boolean put_options
local function options_writer(bridge)
  local io, metatable_of, slots = bridge.io, bridge.metatable_of, bridge.slots
  local FIRST, VALUE = slots.options, slots["options.pairs[0].value"] - slots.options
  local SKIP, END = 0, -1

  -- By name: each option's number, among all and among those of one kind; and a choice's values.
  local all, numbers, flags, choices = {}, {}, {}, {}
  for option, row in ipairs(bridge.tables.options) do
    all[row.name] = option
    numbers[row.name] = (row.kind == "NUMBER" or row.kind == "MODE_NUMBER") and option or nil
    flags[row.name] = (row.kind == "FLAG" or row.kind == "MODE_FLAG") and option or nil
    choices[row.name] = row.choices and {}
    for place, choice in ipairs(row.choices or {}) do
      choices[row.name][choice] = place - 1
    end
  end

  --- Stores the option after `previous`, as the pair at `at`.
  ---@param options table
  ---@param previous any
  ---@param at integer
  ---@return any key nil after the last, and false for one that is not handled here
  local function put_next(options, previous, at)
    local key, value = next(options, previous)
    if key == nil or key == "into" then
      io[at] = key and SKIP or END
      return key
    end
    local option
    if key == "hitbox" and value then
      option, value = all[key], 0 -- It has slots of its own.
    elseif type(value) == "number" then
      option = numbers[key]
    elseif type(value) == "boolean" then
      option, value = value and flags[key] or not value and all[key] and SKIP, 1
    elseif choices[key] then
      value = choices[key][value]
      option = value and all[key]
    end
    if not option then
      return false
    end
    io[at], io[at + VALUE] = option, value * 1.0
    return key
  end

  local steps, stride = {}, slots["options.pairs[1]"] - FIRST
  for pair = 1, bridge.constants.MOST_FFI_OPTIONS do
    steps[pair] = ("key = key and put_next(options, key, %d)"):format(FIRST + pair * stride)
  end
  local parts = { first = FIRST, steps = table.concat(steps, "\n") }
  local put_all = unrolled.compile(unrolled.fill(OPTIONS_WRITER, parts), put_next)

  return function(options)
    if type(options) ~= "table" then
      io[FIRST] = END
      return options == nil
    end
    local into = options.into
    if metatable_of(options) or into and (type(into) ~= "table" or metatable_of(into)) then
      return false
    end
    return (put_all(options))
  end
end

---@param bridge leadshot.Bridge
---@return fun(hitbox: any, target: any): boolean put_hitbox false unless it is a radius or a size
local function hitbox_writer(bridge)
  local io, put_vector, field_of = bridge.io, bridge.put_vector, bridge.field_of
  local SIZE, DIMENSION = bridge.slots.hitbox, bridge.slots.hitbox_dimension

  return function(hitbox, target)
    if type(hitbox) == "string" then
      hitbox = field_of(target, hitbox) or 0
    end
    if type(hitbox) == "number" then
      io[SIZE], io[DIMENSION] = hitbox * 1.0, 0.0
      return true
    end
    local dimension = put_vector(SIZE, hitbox)
    io[DIMENSION] = dimension * 1.0
    return dimension > 0
  end
end

local SHOT_READER = [[
local io, get_vector, refill = ...
return function(shot, extras)
  local dimension = io[$dimension]
  extras = extras + io[$has]
  if shot then $refills else shot = { $fields } end
  $optional
  return shot
end]]
local FIELD_SOURCES = {
  NUMBER = { new = "$name = io[$slot],", refill = "shot.$name = io[$slot]" },
  FLAG = { refill = "shot.$name = true" },
  COUNT = { refill = "" }, -- The native module gives the shots that have one.
  VECTOR = {
    new = "$name = get_vector($slot, dimension),",
    refill = 'refill(shot, "$name", $slot, dimension)',
  },
}
-- Tests the bit `when` of `extras`. It looks before it clears: a nil can grow a table too.
local OPTIONAL_FIELD = [[
if extras % (2 * $when) >= $when then $refill elseif shot.$name ~= nil then shot.$name = nil end]]

---@param bridge leadshot.Bridge
---@return fun(into: table?, extras: integer): table get_shot
local function shot_reader(bridge)
  local parts = { dimension = bridge.slots.dimension, refills = "", fields = "", optional = "" }
  parts.has = bridge.slots.index
  for _, row in ipairs(bridge.tables.shot_fields) do
    local field = { name = row.name, slot = bridge.slots["shot." .. row.name], when = row.when }
    field.refill = unrolled.fill(FIELD_SOURCES[row.kind].refill, field)
    if row.when == 0 then
      parts.refills = parts.refills .. field.refill .. "\n"
      parts.fields = parts.fields .. unrolled.fill(FIELD_SOURCES[row.kind].new, field)
    else
      parts.optional = parts.optional .. unrolled.fill(OPTIONAL_FIELD, field) .. "\n"
    end
  end
  local source = unrolled.fill(SHOT_READER, parts)
  return (unrolled.compile(source, bridge.io, bridge.get_vector, bridge.refill_vector))
end

---@param _ table
---@param bridge leadshot.Bridge
return function(_, bridge)
  local io, reasons, begin, classes = bridge.io, bridge.reasons, bridge.begin, bridge.classes
  local metatable_of, put_motion, aim = bridge.metatable_of, bridge.put_motion, bridge.entry("aim")
  local put_body, put_options = body_writer(bridge), options_writer(bridge)
  local put_hitbox, get_shot, field_of = hitbox_writer(bridge), shot_reader(bridge), bridge.field_of
  local PROJECTILE, TURRET = classes.projectile.metatable, classes.turret.metatable
  local MOTION = classes.motion.metatable
  local slots = bridge.slots
  local TICKET, DIMENSION, SHOOTER = slots.ticket, slots.dimension, slots.shooter
  local TARGET = slots.target
  local TURRET_2D = bridge.constants.FROM_TURRET
  local TURRET_3D = TURRET_2D + bridge.constants.FROM_3D_TURRET

  --- Gives the target's dimension, 0 if it is not handled here, or else a motion's data.
  ---@param target any
  ---@return integer? dimension, userdata? motion
  local function put_target(target)
    if not has_fields(target) then
      return 0
    elseif metatable_of(target) ~= MOTION then
      target = field_of(target, "motion") or target
    end
    if metatable_of(target) ~= MOTION then
      return (put_body(TARGET, target))
    end
    local motion = put_motion(target)
    return not motion and 0 or nil, motion
  end

  if bridge.is_plain_lua then
    put_body = interpreted.body_writer(bridge, put_body)
    put_target = interpreted.target_writer(bridge, put_target, put_body)
    put_options = interpreted.options_writer(bridge, put_options)
  end

  --- False if the native module must answer; else the shot or nil, the reason, and the best effort.
  ---@return boolean done, table? shot, string? reason, table? effort
  local function solve(projectile, turret, from, target, options)
    local ticket = begin()
    local shooters = not turret and put_body(SHOOTER, from) or nil
    local targets, motion = put_target(target)
    if shooters == 0 or targets == 0 or (shooters and targets and shooters ~= targets) then
      return false
    end
    io[DIMENSION] = shooters or targets or 0
    local ok = metatable_of(projectile) == PROJECTILE
      and put_options(options)
      and (not (options and options.hitbox) or put_hitbox(options.hitbox, target))
      and io[TICKET] == ticket
    local status = ok and aim(io, projectile, motion, turret)
    local extras = not turret and 0 or io[DIMENSION] == 2 and TURRET_2D or TURRET_3D
    if status == 0 then
      local shot = get_shot(options and options.into, extras)
      return io[TICKET] == ticket, shot
    end
    local reason = reasons[status]
    local effort = reason and options and options.best_effort or nil
    effort = effort and get_shot(options.into, extras)
    return reason ~= nil and io[TICKET] == ticket, nil, reason, effort
  end

  local native_aim = classes.projectile.methods.aim
  local function projectile_aim(projectile, from, target, options)
    local done, shot, reason, effort = solve(projectile, nil, from, target, options)
    if not done then
      return native_aim(projectile, from, target, options)
    elseif shot then
      return shot
    elseif effort then
      return nil, reason, effort
    end
    return nil, reason
  end

  local native_turret_aim = classes.turret.methods.aim
  local function turret_aim(turret, projectile, target, options)
    if metatable_of(turret) == TURRET then
      local done, shot, reason, effort = solve(projectile, turret, nil, target, options)
      if done and shot then
        return shot
      elseif done and effort then
        return nil, reason, effort
      elseif done then
        return nil, reason
      end
    end
    return native_turret_aim(turret, projectile, target, options)
  end

  bridge.put_body, bridge.put_target, bridge.get_shot = put_body, put_target, get_shot
  bridge.override("projectile", { aim = projectile_aim })
  bridge.override("turret", { aim = turret_aim })
end

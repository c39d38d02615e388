-- The flags that describe a shot, and the tables for the library that they fill. Those of the
-- projectile and the options come from the core's key tables, so a new key is a flag at once.

local root = (...):match("^(.*)%.command%.")
local HELP = require(root .. ".command.shot.flag_help")
local KINDS = require(root .. ".command.shot.flag_kinds")
local Angles = require(root .. ".scenario.angles")
local failure = require(root .. ".command.failure")
local key_tables = require(root .. ".loader").private.tables
local names = require(root .. ".scenario.names")
local values = require(root .. ".scenario.values")

local flags = {}

---@class leadshot.command.Flag
---@field name string with `_` between words
---@field kind leadshot.command.FlagKind
---@field help string
---@field key? string in the library's table, if that is not its name
---@field shown? string in place of its kind's
---@field alias? string
---@field required? boolean

---The flags that fill one table.
---@class leadshot.command.FlagGroup
---@field name string
---@field title string
---@field [integer] leadshot.command.Flag

---@param name string
---@param key string
---@param help string
---@return leadshot.command.Flag
local function vector(name, key, help)
  return { name = name, key = key, kind = KINDS.VECTOR, help = help }
end

---@param accelerates? boolean
---@return leadshot.command.FlagGroup
function flags.shooter(accelerates)
  local waiting = "Its acceleration, which counts during --delay."
  return {
    name = "from",
    title = "The shooter",
    vector("from", "position", "Its position; by default the origin."),
    vector("from_velocity", "velocity", "Its velocity."),
    accelerates and vector("from_acceleration", "acceleration", waiting) or nil,
  }
end

---@return leadshot.command.FlagGroup
function flags.target()
  local position = vector("target", "position", "Its position.")
  local velocity = vector("target_velocity", "velocity", "Its velocity.")
  local turn = "Its steady turn, in radians a second; a vector in 3D."
  position.required, velocity.alias = true, "--velocity"
  return {
    name = "target",
    title = "The target",
    position,
    velocity,
    vector("target_acceleration", "acceleration", "Its acceleration."),
    { name = "target_rate", key = "rate", kind = KINDS.SPIN, help = turn },
  }
end

---@return leadshot.command.FlagGroup
function flags.bank()
  local function number(key, help)
    return { name = "bank_" .. key, key = key, kind = KINDS.NUMBER, help = help }
  end
  local surface = "A surface to bounce off, as for --avoid. Can be repeated."
  return {
    name = "bank",
    title = "A bank shot",
    { name = "bank", key = "surface", kind = KINDS.SURFACE, help = surface },
    number("most", "The most bounces; 1 by default."),
    number("restitution", "1 by default."),
    number("friction", "0 by default."),
  }
end

-- The tables do not tell an angle from another number.
local KIND_BY_KEY = { elevation = KINDS.ANGLE }

---@param group leadshot.command.FlagGroup to add to
---@param rows leadshot.Row[]
---@param left_out table<string, boolean> by name
---@return leadshot.command.FlagGroup
local function with_rows(group, rows, left_out)
  for _, row in ipairs(rows) do
    if row.kind ~= "CALLBACK" and not left_out[row.name] then
      group[#group + 1] = {
        name = row.name,
        kind = KIND_BY_KEY[row.name] or KINDS[row.kind:gsub("^MODE_", "")] or KINDS.OTHER,
        help = HELP[row.name] or ("See `%s` in the manual."):format(row.name),
        shown = row.choices and "<" .. table.concat(row.choices, "|") .. ">",
      }
    end
  end
  return group
end

---@return leadshot.command.FlagGroup
function flags.projectile()
  return with_rows(
    { name = "projectile", title = "The projectile" },
    key_tables.projectile_keys,
    {}
  )
end

---@param ... string any to leave out
---@return leadshot.command.FlagGroup
function flags.options(...)
  -- --speed is the projectile's, only a turret slews, and a bank is a group of its own.
  local left_out = { speed = true, slew = true, bank = true }
  for _, name in ipairs { ... } do
    left_out[name] = true
  end
  return with_rows({ name = "options", title = "The shot" }, key_tables.options, left_out)
end

---@param name string
---@return string
function flags.spelled(name)
  return "--" .. name:gsub("_", "-")
end

---@param command table argparse's
---@param flag leadshot.command.Flag
---@return table element
local function declare_one(command, flag)
  if not flag.kind.read then
    return command:flag(flags.spelled(flag.name), flag.help)
  end
  return command
    :option(flags.spelled(flag.name) .. " " .. (flag.alias or ""), flag.help)
    :argname(flag.shown or flag.kind.shown)
    :overwrite(false)
    :count(flag.kind.repeats and "*" or flag.required and 1 or "?")
end

---@param command table argparse's
---@param groups leadshot.command.FlagGroup[]
function flags.declare(command, groups)
  local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
  for _, group in ipairs(groups) do
    local elements = {}
    for index, flag in ipairs(group) do
      elements[index] = declare_one(command, flag)
    end
    command:group(group.title, unpack(elements))
  end
end

---@param command table argparse's
function flags.declare_angles(command)
  command
    :option(
      "--angles",
      "The unit of angles. By default text has degrees, and JSON and CSV radians."
    )
    :argname("<deg|rad|mil|moa>")
    :convert(function(text)
      for unit, meaning in pairs(Angles.UNITS) do
        if text:lower() == unit or text:lower() == meaning.word then
          return unit
        end
      end
      return nil,
        ('--angles: no unit "%s"; %s'):format(text, names.hint(text, names.sorted(Angles.UNITS)))
    end)
end

---What the flags said.
---@class leadshot.command.Given
---@field values table<string, any> by the name of the flag
---@field texts table<string, string> as they were typed
---@field plain table<string, boolean> those that a scenario could have as parameters
---@field order string[] the names
---@field dimensions integer

---Warns of flags that are allowed but unlikely to be meant. A decimal comma turns a number into a
---vector, or a 2D vector into a 3D one.
---@param given leadshot.command.Given
---@param is_varied any whether parameters may add to the flags
---@param console leadshot.command.Console
local function warn_of_slips(given, is_varied, console)
  local set = given.values
  if set.wind and not (set.quadratic_drag or set.magnus or is_varied) then
    console:say("warning: --wind does nothing without --quadratic-drag or --magnus")
  end
  local axes = 0
  for _, part in ipairs(set.gravity or {}) do
    axes = axes + (part == 0 and 0 or 1)
  end
  if axes > 1 and not given.texts.gravity:find(".", 1, true) then
    local message =
      "warning: --gravity is the slanted vector %s; decimals take a point, as in 0,-9.81"
    console:say(message:format(values.readable(set.gravity)))
  end
end

---@param parsed table argparse's results
---@param groups leadshot.command.FlagGroup[]
---@param console leadshot.command.Console
---@return leadshot.command.Given
function flags.read(parsed, groups, console)
  local given, first_vector =
    { values = {}, texts = {}, plain = {}, order = {}, dimensions = 2 }, nil

  local function read(flag, text)
    local value = flag.kind.read(text, flags.spelled(flag.name))
    if values.coordinates(value) and not first_vector then
      first_vector, given.dimensions = flags.spelled(flag.name), #value
    elseif values.coordinates(value) and #value ~= given.dimensions then
      local message = "%s is %dD, but %s is %dD"
      failure.raise(message, flags.spelled(flag.name), #value, first_vector, given.dimensions)
    end
    return value
  end

  for _, group in ipairs(groups) do
    for _, flag in ipairs(group) do
      local text, value = parsed[flag.name], nil
      if flag.kind.repeats then
        for index, one in ipairs(text) do
          value = value or {}
          value[index] = read(flag, one)
        end
        text = table.concat(text, " ")
      else
        value = text == true or text and read(flag, text)
      end
      if value ~= nil then
        given.values[flag.name], given.texts[flag.name] = value, tostring(text)
        given.plain[flag.name] = not flag.kind.repeats and values.plain(value) ~= nil
        given.order[#given.order + 1] = flag.name
      end
    end
  end
  warn_of_slips(given, (parsed.set or {})[1] or parsed.vary or parsed.find, console)
  return given
end

---A value of a flag's type.
---@param flag leadshot.command.Flag
---@param dimensions integer
---@return number|string|number[]
function flags.blank(flag, dimensions)
  if flag.kind == KINDS.VECTOR or (flag.kind == KINDS.SPIN and dimensions == 3) then
    return { 0.0, 0.0, dimensions == 3 and 0.0 or nil }
  end
  return (flag.kind == KINDS.CHOICE or flag.kind == KINDS.ENGINE) and "" or 0.0
end

---`name = value` for each flag, as it was understood.
---@param given leadshot.command.Given
---@param angles leadshot.scenario.Angles
---@return string[]
function flags.captions(given, angles)
  local captions = {}
  for index, name in ipairs(given.order) do
    local shown = given.plain[name] and angles:readable(name, given.values[name])
    captions[index] = name .. " = " .. (shown or given.texts[name])
  end
  return captions
end

---Sorts values into the tables that the library takes.
---@param by_flag table<string, any>
---@param groups leadshot.command.FlagGroup[]
---@return table<string, table> tables by the name of each group
function flags.tables(by_flag, groups)
  local tables = {}
  for _, group in ipairs(groups) do
    local keys = {}
    for _, flag in ipairs(group) do
      keys[flag.key or flag.name] = by_flag[flag.name]
    end
    tables[group.name] = keys
  end
  return tables
end

return flags

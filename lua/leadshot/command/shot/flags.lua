-- Declares groups of flags, reads what was typed, and sorts that into the library's tables.

local root = (...):match("^(.*)%.command%.")
local KINDS = require(root .. ".command.shot.flag_kinds")
local Angles = require(root .. ".scenario.angles")
local failure = require(root .. ".command.failure")
local names = require(root .. ".scenario.names")
local values = require(root .. ".scenario.values")

local flags = {}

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
  local forms = flag.kind.forms and " It is " .. flag.kind.forms .. "." or ""
  return command
    :option(flags.spelled(flag.name) .. " " .. (flag.alias or ""), flag.help .. forms)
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

local LEAST_RATE = 10 -- A step of 1 is usual, in a game that counts in frames.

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
  if (set.step or 0) >= LEAST_RATE then
    local message = "warning: --step is a time; for %g steps a second, write 1/%g"
    console:say(message:format(set.step, set.step))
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

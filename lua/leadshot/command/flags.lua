-- The flags that describe a shot, and the tables for the library that they fill. Those of the
-- projectile and the options come from the core's key tables, so a new key is a flag at once.

local root = (...):match("^(.*)%.command%.")
local HELP = require(root .. ".command.flag_help")
local KINDS = require(root .. ".command.flag_kinds")
local failure = require(root .. ".command.failure")
local key_tables = require(root .. ".loader").private.tables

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

---@return leadshot.command.FlagGroup
function flags.shooter()
  return {
    name = "from",
    title = "The shooter",
    vector("from", "position", "Its position; by default the origin."),
    vector("from_velocity", "velocity", "Its velocity."),
    vector("from_acceleration", "acceleration", "Its acceleration, which counts during --delay."),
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

---@return leadshot.command.FlagGroup
function flags.options()
  -- --speed is the projectile's, and only a turret slews.
  local left_out = { speed = true, slew = true }
  return with_rows({ name = "options", title = "The shot" }, key_tables.options, left_out)
end

---@param name string
---@return string
local function spelled(name)
  return "--" .. name:gsub("_", "-")
end

---@param command table argparse's
---@param flag leadshot.command.Flag
---@return table element
local function declare_one(command, flag)
  if not flag.kind.read then
    return command:flag(spelled(flag.name), flag.help)
  end
  return command
    :option(spelled(flag.name) .. " " .. (flag.alias or ""), flag.help)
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

---@param parsed table argparse's results
---@param groups leadshot.command.FlagGroup[]
---@return table<string, table> tables by the name of each group
---@return string[] captions each flag as it was typed
function flags.read(parsed, groups)
  local tables, captions, first_vector = {}, {}, nil

  local function read(flag, text)
    local name = spelled(flag.name)
    captions[#captions + 1] = name .. " " .. text
    local value = flag.kind.read(text, name)
    if type(value) == "table" and value[1] then
      first_vector = first_vector or { name = name, dimensions = #value }
      if #value ~= first_vector.dimensions then
        local message = "%s is %dD, but %s is %dD"
        failure.raise(message, name, #value, first_vector.name, first_vector.dimensions)
      end
    end
    return value
  end

  for _, group in ipairs(groups) do
    local keys = {}
    for _, flag in ipairs(group) do
      local given, key = parsed[flag.name], flag.key or flag.name
      if flag.kind.repeats then
        for index, text in ipairs(given) do
          keys[key] = keys[key] or {}
          keys[key][index] = read(flag, text)
        end
      elseif given == true then
        keys[key], captions[#captions + 1] = true, spelled(flag.name)
      elseif given then
        keys[key] = read(flag, given)
      end
    end
    tables[group.name] = keys
  end
  return tables, captions
end

return flags

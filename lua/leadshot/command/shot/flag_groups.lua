-- The flags that describe a shot, in a group for each table that the library takes. Those of the
-- projectile and the options come from the core's key tables, so a new key is a flag at once.

local root = (...):match("^(.*)%.command%.")
local HELP = require(root .. ".command.shot.flag_help")
local KINDS = require(root .. ".command.shot.flag_kinds")
local key_tables = require(root .. ".loader").private.tables

local flag_groups = {}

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
function flag_groups.shooter(accelerates)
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
function flag_groups.target()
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
function flag_groups.projectile()
  return with_rows(
    { name = "projectile", title = "The projectile" },
    key_tables.projectile_keys,
    {}
  )
end

---@param ... string any to leave out
---@return leadshot.command.FlagGroup
function flag_groups.options(...)
  -- --speed is the projectile's, only a turret slews, and a bank, being a table, needs a scenario.
  local left_out = { speed = true, slew = true, bank = true }
  for _, name in ipairs { ... } do
    left_out[name] = true
  end
  return with_rows({ name = "options", title = "The shot" }, key_tables.options, left_out)
end

return flag_groups

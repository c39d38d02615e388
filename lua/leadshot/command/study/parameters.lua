-- Finds and changes a scenario's parameters by the names that the user types.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local names = require(root .. ".scenario.names")
local typed = require(root .. ".command.typed")
local values = require(root .. ".scenario.values")

local parameters = {}

---A parameter, or one coordinate of one.
---@class leadshot.command.Slot
---@field label string as the user typed it
---@field name string
---@field coordinate? integer
---@field default any
---@field flag? string the one that fixed it, if not --set

---@param settings table<string, any>
---@return table<string, leadshot.command.Slot>
local function slots_of(settings)
  local slots = {}
  for name, value in pairs(settings) do
    slots[name] = { label = name, name = name, default = value }
    for index, coordinate in ipairs(type(value) == "table" and value or {}) do
      local label = name .. "." .. values.AXES[index]
      slots[label] = slots[label]
        or { label = label, name = name, coordinate = index, default = coordinate }
    end
  end
  return slots
end

---Splits `name=text`, and finds what the name stands for.
---@param settings table<string, any>
---@param assignment string
---@param flag string
---@param form string how the assignment should look
---@return leadshot.command.Slot
---@return string text
function parameters.find(settings, assignment, flag, form)
  local label, text = assignment:match("^%s*(.-)%s*=(.*)$")
  if not label then
    typed.reject(flag, form, assignment)
  end
  local slots = slots_of(settings)
  label = slots[label] and label or label:gsub("-", "_") -- As a flag is spelt.
  if not slots[label] then
    local hint = names.hint(label, names.sorted(label:find(".", 1, true) and slots or settings))
    failure.raise('%s: unknown parameter "%s"; %s', flag, label, hint)
  end
  return slots[label], text
end

---@param a leadshot.command.Slot
---@param b leadshot.command.Slot
---@return boolean
function parameters.overlap(a, b)
  return a.name == b.name and (not a.coordinate or not b.coordinate or a.coordinate == b.coordinate)
end

local number_kind, to_integer = rawget(math, "type"), rawget(math, "tointeger")

---@param settings table<string, any>
---@param slot leadshot.command.Slot
---@param value any
function parameters.put(settings, slot, value)
  -- Where Lua has integers, a count stays one, and a real number never becomes one.
  if number_kind and type(value) == "number" then
    value = number_kind(slot.default) == "integer" and to_integer(value) or value + 0.0
  end
  if slot.coordinate then
    settings[slot.name][slot.coordinate] = value
  else
    settings[slot.name] = value
  end
end

---`name = value` for each parameter, to caption a picture. What is varied is left out.
---@param settings table<string, any>
---@param angles leadshot.scenario.Angles
---@param varied table<string, boolean> by name, or by label for one coordinate
---@return string[]
function parameters.captions(settings, angles, varied)
  local captions = {}
  for _, name in ipairs(names.sorted(settings)) do
    local value = settings[name]
    if type(value) == "table" then
      local shown, any_fixed = {}, false
      for index, coordinate in ipairs(value) do
        local is_varied = varied[name .. "." .. values.AXES[index]]
        shown[index] = is_varied and values.AXES[index] or coordinate
        any_fixed = any_fixed or not is_varied
      end
      value = any_fixed and shown or nil
    end
    if value ~= nil and not varied[name] then
      captions[#captions + 1] = name .. " = " .. angles:readable(name, value)
    end
  end
  return captions
end

return parameters

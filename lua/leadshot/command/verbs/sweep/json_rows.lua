-- Writes a sweep as a JSON list, a row to a line.

local root = (...):match("^(.*)%.command%.")
local definition = require(root .. ".scenario.definition")
local headings = require(root .. ".command.headings")
local json = require(root .. ".command.json")

---@class leadshot.command.Rows
---@field add fun(settings: table, results?: table, reason?: string)
---@field hurry fun() asks for rows to go out as they come from now on
---@field finish fun()

---@param scenario leadshot.scenario.Definition
---@param parameter_names string[]
---@param write fun(piece: string)
---@return leadshot.command.Rows
return function(scenario, parameter_names, write)
  local heading = headings.new()
  local parameter_keys, result_keys, seen, order = {}, {}, {}, {}
  for index, name in ipairs(parameter_names) do
    parameter_keys[index] = json.value(heading("parameter", name)) .. ": "
  end

  local function learn(results)
    for name in pairs(results) do
      seen[name] = true
    end
    order = definition.order(scenario, seen)
    for _, name in ipairs(order) do
      result_keys[name] = result_keys[name] or json.value(heading("result", name)) .. ": "
    end
  end

  local rows, separator = {}, "[\n"

  function rows.add(settings, results, reason)
    local members = {}
    for index, name in ipairs(parameter_names) do
      members[index] = parameter_keys[index] .. json.value(settings[name])
    end
    if results then
      for name in pairs(results) do
        if not seen[name] then
          learn(results)
        end
      end
      for _, name in ipairs(order) do
        if results[name] ~= nil then
          members[#members + 1] = result_keys[name] .. json.value(results[name])
        end
      end
    end
    members[#members + 1] = '"reason": ' .. json.value(reason)
    write(separator .. "  {" .. table.concat(members, ", ") .. "}")
    separator = ",\n"
  end

  function rows.hurry() end

  function rows.finish()
    write(separator == ",\n" and "\n]\n" or "[]\n")
  end

  return rows
end

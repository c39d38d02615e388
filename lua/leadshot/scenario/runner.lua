-- Runs a scenario's code under protection, and words its failures as the scenario's file and line.

local root = (...):match("^(.*)%.scenario%.")
local ls = require(root)
local definition = require(root .. ".scenario.definition")
local values = require(root .. ".scenario.values")

local runner = {}

---@class leadshot.scenario.Outcome
---@field results? table<string, any> with vectors as lists of coordinates
---@field reason? string why there is no solution
---@field error? string what the scenario raised

---@alias leadshot.scenario.Run fun(settings: table, scene: table): leadshot.scenario.Outcome

local DEEPEST_LEVEL = 200

---@param raised any
---@return string
local function message_of(raised)
  local metatable = getmetatable(raised)
  if type(raised) == "string" or (type(metatable) == "table" and metatable.__tostring) then
    return tostring((select(2, pcall(tostring, raised))))
  elseif type(raised) == "table" and type(raised.message) == "string" then
    return raised.message
  end
  return "raised " .. values.describe(raised)
end

---Lua cuts a long file name short in its messages; this puts the whole name back.
---@param message string
---@param path string
---@return string? message nil if it does not point into that file
function runner.with_full_name(message, path)
  local ending, rest = message:match("^%.%.%.(.-)(:%d+:.*)$")
  if ending and path:sub(-#ending) == ending then
    return path .. rest
  end
  local names_file = message:sub(1, #path) == path and message:find("^:%d+:", #path + 1)
  return names_file and message or nil
end

---@param info debuginfo
---@param line integer
---@param message string
---@return string
local function at_line(info, line, message)
  return ("%s:%d: %s"):format(info.source:sub(2), math.max(line, 1), message)
end

---A message handler that makes every error start at a line of the file that `entry` is from.
---@param entry function
---@return fun(raised: any): string
function runner.handler_for(entry)
  local file = debug.getinfo(entry, "S")
  return function(raised)
    local message = message_of(raised)
    local located = runner.with_full_name(message, file.source:sub(2))
    if located then
      return located
    end
    for level = 2, DEEPEST_LEVEL do
      local caller = debug.getinfo(level, "Sl")
      if not caller then
        break
      elseif caller.source == file.source and caller.currentline > 0 then
        return at_line(file, caller.currentline, message)
      end
    end
    -- A tail call has left no stack frame of the scenario's, and may have blamed this file instead.
    return at_line(file, file.linedefined, (message:gsub("^.-runner%.lua:%d+: ", "")))
  end
end

---@param results any
---@param reason any
---@return leadshot.scenario.Outcome?
---@return string? problem
local function outcome_of(results, reason)
  if not results and type(reason) == "string" then
    return { reason = reason }
  elseif type(results) ~= "table" or ls.type(results) then
    local got = values.describe(results)
    return nil, "run must return a table of results, or nil and a reason; got " .. got
  end
  local plain = {}
  for name, value in pairs(results) do
    if type(name) ~= "string" then
      return nil, "results must have names, got the key " .. values.describe(name)
    end
    plain[name] = values.plain(value)
    if plain[name] == nil then
      local message = 'result "%s" must be a number, string, boolean or vector, got %s'
      return nil, message:format(name, values.describe(value))
    end
  end
  return { results = plain }
end

---A function that runs the scenario once for each call, and never raises for it.
---@param scenario leadshot.scenario.Definition
---@param handler? fun(raised: any): string words its errors, if not by their file and line
---@return leadshot.scenario.Run
function runner.new(scenario, handler)
  handler = handler or runner.handler_for(scenario.run)
  local file = debug.getinfo(scenario.run, "S")
  return function(settings, scene)
    local ran, outcome, problem = xpcall(function()
      return outcome_of(scenario.run(definition.arguments(scenario, settings), scene))
    end, handler)
    if not ran then
      return { error = tostring(outcome) }
    end
    return outcome or { error = at_line(file, file.linedefined, problem or "") }
  end
end

return runner

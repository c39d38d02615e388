-- ls.mods: loads a mod's text into a registry of hooks.
local root = (...):match("^(.*)%.mods$")
local Registry = require(root .. ".hooks.registry")
local compile = require(root .. ".mods.compile")
local guard = require(root .. ".mods.guard")
local guard_callbacks = require(root .. ".mods.callbacks")
local keep = require(root .. ".mods.keep")
local misuse = require(root .. ".base.misuse")
local new_environment = require(root .. ".mods.environment")

---@class leadshot.ModOptions
---@field budget number? instructions a call: a million by default, and at least 1000
---@field memory number? bytes that one call may add to the heap: 32 MiB by default
---@field seconds number? processor time that one call may take: 1 by default
---@field seed number? for the mod's math.random; by default it is seeded from the id
---@field globals table<string, any>? what the game offers the mod, by reference

---@class (private) leadshot.Mod
---@field id string
---@field registry leadshot.Registry
---@field limits leadshot.Limits
---@field shelter leadshot.Shelter
---@field kept leadshot.Kept is handed on to the next version
---@field staged table<string, table[]>? the handlers added so far, while the text runs

local OPTIONS = { "budget", "memory", "seconds", "seed", "globals" }
local DEFAULT_BUDGET, DEFAULT_MEMORY, DEFAULT_SECONDS, LEAST_LIMIT = 1e6, 32 * 2 ^ 20, 1, 1000

-- For a mod's functions that a solve reaches and callbacks.lua cannot, such as a flight's force.
local BUDGETS_A_SOLVE = 5

---@param options any
---@return string? fault
local function check_options(options)
  if type(options) ~= "table" then
    return misuse.wrong("options", "a table", options)
  end
  for _, key in ipairs { "budget", "memory" } do
    local limit = options[key]
    if limit ~= nil and not (misuse.is_finite(limit) and limit >= LEAST_LIMIT) then
      return misuse.wrong(key, "a finite number, at least " .. LEAST_LIMIT, limit)
    end
  end
  if options.seconds ~= nil and not (type(options.seconds) == "number" and options.seconds > 0) then
    return misuse.wrong("seconds", "a number above zero", options.seconds)
  elseif options.seed ~= nil and not misuse.is_finite(options.seed) then
    return misuse.wrong("seed", "a finite number", options.seed)
  elseif options.globals ~= nil and type(options.globals) ~= "table" then
    return misuse.wrong("globals", "a table", options.globals)
  end
  return misuse.unknown_key(options, OPTIONS)
end

---@param id any
---@param hooks any
---@return string? fault
local function check_place(id, hooks)
  return Registry.check_id(id)
    or not Registry.of(hooks) and misuse.wrong("hooks", "from ls.hooks", hooks)
    or nil
end

---@param mod leadshot.Mod
---@param event string
---@param handler table? nil removes
local function set_handler(mod, event, handler)
  local staged = mod.staged
  if staged then
    staged[event] = handler and staged[event] or {}
    staged[event][#staged[event] + 1] = handler
  elseif mod.registry.mods[mod.id] == mod then
    mod.registry:replace(event, mod.id, { handler })
  end
end

---Gives a mod its `on`, `off` and `keep`.
---@param mod leadshot.Mod
---@param globals table
local function connect(mod, globals)
  globals.keep = keep.from(mod.kept)

  function globals.on(event, fn, priority)
    misuse.raise("on", Registry.check_handler(event, fn, priority))
    local position = Registry.position_of(fn)
    local action = event == "request" and guard_callbacks(mod.limits, fn) or fn
    local handler = { priority = priority, position = position, shelter = mod.shelter }
    function handler.run(first, second)
      return guard.call(mod.limits, position, action, first, second)
    end
    set_handler(mod, event, handler)
  end

  function globals.off(event)
    misuse.raise("off", Registry.check_event(event))
    set_handler(mod, event, nil)
  end
end

---@param id string
---@param hooks leadshot.Hooks
---@param options leadshot.ModOptions
---@return leadshot.Mod
local function new_mod(id, hooks, options)
  local budget, memory = options.budget or DEFAULT_BUDGET, options.memory or DEFAULT_MEMORY
  local seconds, registry = options.seconds or DEFAULT_SECONDS, Registry.of(hooks)
  local solve_limits = {
    source = "=" .. id,
    budget = BUDGETS_A_SOLVE * math.max(budget, DEFAULT_BUDGET),
    memory = math.max(memory, DEFAULT_MEMORY),
    seconds = seconds,
    mods = registry.mods,
  }
  return {
    id = id,
    registry = registry,
    limits = { source = "=" .. id, budget = budget, memory = memory, seconds = seconds },
    kept = registry.mods[id] and registry.mods[id].kept or keep.new_store(),
    staged = {},
    shelter = function(action, ...)
      return guard.call(solve_limits, "", action, ...)
    end,
  }
end

---@param ls table
return function(ls)
  ---@class leadshot.Mods
  local mods = {}

  ---Runs a mod's text. If that goes well, its handlers replace all that `id` had before.
  ---@param source string
  ---@param id string
  ---@param hooks leadshot.Hooks
  ---@param options leadshot.ModOptions?
  ---@return true? ok, string? message
  function mods.load(source, id, hooks, options)
    if not guard.is_available then
      misuse.raise("mods.load", "this Lua lacks the debug or coroutine library, which mods need")
    elseif type(source) ~= "string" then
      misuse.raise("mods.load", misuse.wrong("source", "the mod's text", source))
    elseif options == nil then
      options = {}
    end
    misuse.raise("mods.load", check_place(id, hooks) or check_options(options))
    ---@cast options -nil

    local mod, globals = new_mod(id, hooks, options), new_environment(ls, options.seed or id)
    connect(mod, globals)
    for name, value in pairs(options.globals or {}) do
      globals[name] = value
    end

    local chunk, message = compile(source, id, globals)
    if not chunk then
      return nil, message
    end
    local ok, fault = guard.call(mod.limits, id .. ": ", chunk)
    local handlers = mod.staged or {}
    mod.staged = nil
    if not ok then
      return nil, fault
    end
    mod.registry:replace_all(id, handlers, mod)
    return true
  end

  ---Removes a mod's handlers, and what it kept.
  ---@param id string
  ---@param hooks leadshot.Hooks
  ---@return boolean was_loaded
  function mods.unload(id, hooks)
    misuse.raise("mods.unload", check_place(id, hooks))
    local was_loaded = Registry.of(hooks).mods[id] ~= nil
    hooks:off(id)
    return was_loaded
  end

  return mods
end

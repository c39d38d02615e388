-- The handlers behind an ls.hooks object: running them, and reporting their faults.
local root = (...):match("^(.*)%.hooks%.")
local HandlerList = require(root .. ".hooks.handler_list")
local misuse = require(root .. ".base.misuse")

local debug, io = package.loaded.debug, package.loaded.io -- A host may leave them out.

---@class (private) leadshot.Registry
---@field hooks leadshot.Hooks
---@field handlers table<string, leadshot.HandlerList> by event
---@field running leadshot.Handler? the innermost handler that is running
---@field mods table<string, leadshot.Mod> the version of each mod that is loaded
---@field printed table<string, string> the last fault on stderr, for each id and event
local Registry = {}
Registry.__index = Registry

Registry.EVENTS = { "update", "target", "request", "shot", "fired", "no_shot", "hit" }

local EVENT_NAMES = 'one of "' .. table.concat(Registry.EVENTS, '", "') .. '"'

---The registry is kept in the metatable, where a mod cannot reach it. Its key is a string, which is
---still the same after the module has been reloaded.
---@param methods table
---@return leadshot.Hooks
function Registry.new_hooks(methods)
  local registry = setmetatable({ handlers = {}, mods = {}, printed = {} }, Registry)
  for _, event in ipairs(Registry.EVENTS) do
    registry.handlers[event] = HandlerList.new(event)
  end
  registry.hooks = setmetatable({}, { __index = methods, leadshot_registry = registry })
  return registry.hooks
end

---@param hooks any
---@return leadshot.Registry? registry nil unless `hooks` came from ls.hooks
function Registry.of(hooks)
  local metatable = getmetatable(hooks)
  return type(metatable) == "table" and rawget(metatable, "leadshot_registry") or nil
end

---@param event any
---@return string? fault
function Registry.check_event(event)
  for _, name in ipairs(Registry.EVENTS) do
    if event == name then
      return nil
    end
  end
  return misuse.wrong("event", EVENT_NAMES, event)
end

---@param id any
---@return string? fault
function Registry.check_id(id)
  if type(id) ~= "string" or id == "" then
    return misuse.wrong("id", "a string that is not empty", id)
  end
end

---@param event any
---@param fn any
---@param priority any
---@return string? fault
function Registry.check_handler(event, fn, priority)
  local fault = Registry.check_event(event)
  if fault then
    return fault
  elseif type(fn) ~= "function" then
    return misuse.wrong("the handler", "a function", fn)
  elseif priority ~= nil and not misuse.is_finite(priority) then
    return misuse.wrong("priority", "a finite number", priority)
  end
end

---@param fn function
---@return string position "file:line: ", or nothing if that is not known
function Registry.position_of(fn)
  local info = debug and debug.getinfo(fn, "S")
  return info and info.linedefined > 0 and ("%s:%d: "):format(info.short_src, info.linedefined)
    or ""
end

---@param event string
---@param id string
---@param handlers table[] all that `id` is to have for this event
function Registry:replace(event, id, handlers)
  self.handlers[event]:replace(id, handlers)
end

---@param id string
---@param by_event table<string, table[]> all the handlers that `id` is to have
---@param mod leadshot.Mod? the mod that they belong to
function Registry:replace_all(id, by_event, mod)
  self.mods[id] = mod
  for _, event in ipairs(Registry.EVENTS) do
    self:replace(event, id, by_event[event] or {})
    self.printed[event .. " " .. id] = nil
  end
end

---@param event string
---@return boolean
function Registry:has(event)
  return self.handlers[event].count > 0
end

---@param raised any
---@return string
local function text_of(raised)
  local ok, text = pcall(tostring, raised)
  return ok and type(text) == "string" and text or "raised " .. misuse.show(raised)
end

---@param id string
---@param event string
---@param message string
function Registry:report(id, event, message)
  local on_error = self.hooks.on_error
  if on_error ~= nil then
    local ok, raised = pcall(on_error, id, event, message)
    if ok then
      return
    end
    message = ("%s (and on_error failed: %s)"):format(message, text_of(raised))
  end

  -- A fault tends to come back every frame.
  local key = event .. " " .. id
  if io and self.printed[key] ~= message then
    self.printed[key] = message
    io.stderr:write(('leadshot: "%s" failed on "%s": %s\n'):format(id, event, message))
  end
end

---What an event lets its handlers change.
---@class (private) leadshot.Rules
---@field save fun(first: any, second: any): any
---@field restore fun(saved: any, first: any, second: any)
---@field judge? fun(saved: any, first: any, by: leadshot.Handler, second: any): string? else watch

---Runs an event's handlers in order, until one returns false.
---@param event string
---@param rules leadshot.Rules
---@param first any
---@param second any
---@return boolean allowed
---@return string? id of the handler that said no
function Registry:emit(event, rules, first, second)
  local list, outer = self.handlers[event]:in_order(), self.running
  for index = 1, #list do
    local handler = list[index]
    if not handler.removed then
      local saved, position = rules.save(first, second), handler.position
      self.running = handler
      local ok, result = handler.run(first, second)
      self.running = outer
      local fault
      if not ok then
        fault = text_of(result)
      elseif rules.judge then
        fault = rules.judge(saved, first, handler, second)
        fault = fault and position .. text_of(fault)
      end

      if fault or not rules.judge then
        rules.restore(saved, first, second)
      end
      if fault then
        self:report(handler.id, event, fault)
      end
      if ok and result == false and rules.judge then
        return false, handler.id
      end
    end
  end
  return true
end

return Registry

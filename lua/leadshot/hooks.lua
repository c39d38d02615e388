-- ls.hooks: where a game and its mods register handlers for the events of its guns.
local root = (...):match("^(.*)%.hooks$")
local Registry = require(root .. ".hooks.registry")
local misuse = require(root .. ".base.misuse")

---@alias leadshot.Event "update"|"target"|"request"|"shot"|"fired"|"no_shot"|"hit"

---@class leadshot.Hooks
---@field on_error? fun(id: string, event: leadshot.Event, message: string) else faults go to stderr
local Hooks = {}

---@param hooks any
---@return string? fault
local function check_self(hooks)
  if not Registry.of(hooks) then
    return misuse.wrong("self", "from ls.hooks (call it with a colon)", hooks)
  end
end

---Adds a handler, or replaces the one that `id` has for this event.
---@param event leadshot.Event
---@param id string
---@param fn function
---@param priority number? lower runs first, and ties in the order of adding; 0 by default
function Hooks:on(event, id, fn, priority)
  misuse.raise("hooks:on", check_self(self) or Registry.check_event(event) or Registry.check_id(id))
  misuse.raise("hooks:on", Registry.check_handler(event, fn, priority))
  local handler = { priority = priority, position = Registry.position_of(fn) }
  function handler.run(first, second)
    return pcall(fn, first, second)
  end
  Registry.of(self):replace(event, id, { handler })
end

---Removes the handler that `id` has for one event, or for all of them.
---@param id string
---@param event leadshot.Event?
function Hooks:off(id, event)
  misuse.raise("hooks:off", check_self(self) or Registry.check_id(id))
  if event == nil then
    Registry.of(self):replace_all(id, {})
  else
    misuse.raise("hooks:off", Registry.check_event(event))
    Registry.of(self):replace(event, id, {})
  end
end

---Makes an empty registry, which any number of guns may share.
---@return leadshot.Hooks
return function(...)
  if ... ~= nil then
    misuse.raise("hooks", "takes no arguments, got " .. misuse.show((...)))
  end
  return Registry.new_hooks(Hooks)
end

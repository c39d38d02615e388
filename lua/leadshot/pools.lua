-- The "hit" handlers of pools. The rest of ls.pool is native.
local root = (...):match("^(.*)%.pools$")
local Registry = require(root .. ".hooks.registry")
local tables = require(root .. ".base.tables")

local next, rawequal = tables.next, rawequal

local VECTORS = { "point", "velocity", "normal" }
local OWN_FIELDS = "kind id data time gone point velocity normal target index tag column row layer"
local IS_OWN = {}
for name in OWN_FIELDS:gmatch("%a+") do
  IS_OWN[name] = true
end

---A handler may add fields, but what the pool said stays as it was. One saved copy serves a pool,
---since its handlers never run inside one another.
---@return leadshot.Rules
local function hit_rules()
  local fields, parts = {}, {}
  local rules = {}

  function rules.save(event)
    tables.replace(event, fields)
    for place, name in ipairs(VECTORS) do
      local vector = event[name]
      if vector then
        parts[3 * place - 2], parts[3 * place - 1] = vector.x, vector.y
        parts[3 * place] = vector.z or false
      end
    end
  end

  function rules.judge(_, event)
    for name in next, IS_OWN do
      local value, before = event[name], fields[name]
      if not rawequal(value, before) and (value == value or before == before) then
        return ("event.%s cannot be changed"):format(name)
      end
    end
    for place, name in ipairs(VECTORS) do
      local vector = fields[name]
      local x, y, z = parts[3 * place - 2], parts[3 * place - 1], parts[3 * place]
      if vector and (vector.x ~= x or vector.y ~= y or (vector.z or false) ~= z) then
        return ("event.%s cannot be changed"):format(name)
      end
    end
  end

  function rules.restore(_, event)
    tables.replace(fields, event)
    for place, name in ipairs(VECTORS) do
      local vector = fields[name]
      if vector then
        vector.x, vector.y = parts[3 * place - 2], parts[3 * place - 1]
        if parts[3 * place] or vector.z then
          vector.z = parts[3 * place] or nil
        end
      end
    end
  end

  return rules
end

---@param hooks any
---@return fun(events: table[], pool: leadshot.Pool)? reporter nil unless `hooks` is a registry
local function reporter_for(hooks)
  local registry, rules = Registry.of(hooks), hit_rules()
  return registry
    and function(events, pool)
      for index = 1, #events do
        local event = events[index]
        -- The table may have what handlers added to an earlier event.
        for key in next, event do
          if not IS_OWN[key] then
            event[key] = nil
          end
        end
        registry:emit("hit", rules, event, pool)
      end
    end
end

---@param private leadshot.Private
return function(private)
  private.classes.pool.metatable[private.constants.POOL_REPORTER_MAKER] = reporter_for
end

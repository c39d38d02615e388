-- Guards the functions that a mod leaves in a request. The solver calls them after the handler has
-- returned, and a force or a target leaves with the shot, for the game to call at any time.
local root = (...):match("^(.*)%.mods%.")
local Registry = require(root .. ".hooks.registry")
local guard = require(root .. ".mods.guard")

local debug = package.loaded.debug

---@param limits leadshot.Limits
---@param fn any
---@return function? guarded nil unless `fn` is a function of the mod's own
local function guarded(limits, fn)
  if type(fn) ~= "function" or debug.getinfo(fn, "S").source ~= limits.source then
    return nil
  end
  local position = Registry.position_of(fn)
  return function(first, second, third)
    local ok, result, further = guard.call(limits, position, fn, first, second, third)
    if not ok then
      error(result, 0)
    end
    return result, further
  end
end

---@param limits leadshot.Limits
---@param holder any
---@param key any
---@return any value
local function guard_field(limits, holder, key)
  if type(holder) == "table" then
    local replacement = guarded(limits, rawget(holder, key))
    if replacement then
      rawset(holder, key, replacement)
    end
    return rawget(holder, key)
  end
end

---@param limits leadshot.Limits
---@param holder any
---@param key string of a surface, or a list of them
local function guard_surface(limits, holder, key)
  local surface = guard_field(limits, holder, key)
  for index = 1, type(surface) == "table" and #surface or 0 do
    guard_field(limits, surface, index)
  end
end

---@param limits leadshot.Limits
---@param handler function for "request"
---@return function
return function(limits, handler)
  return function(request)
    local kind = getmetatable(request.projectile)
    local result = handler(request)

    local projectile = request.projectile
    local force = getmetatable(projectile) == kind and guarded(limits, projectile.force)
    if force then
      request.projectile = projectile:with { force = force }
    end
    guard_field(limits, guard_field(limits, request, "target"), "motion")
    guard_surface(limits, request.options, "avoid")
    guard_surface(limits, guard_field(limits, request.options, "bank"), "surface")
    return result
  end
end

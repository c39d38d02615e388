--- Argument checks for the LÖVE adapter.
local root = (...):match("^(.*)%.love%.")
local misuse = require(root .. ".base.misuse")

local check = { is_finite = misuse.is_finite }

local library = debug.getinfo(1, "S").source:match("^(.*)love[/\\]check%.lua$")

--- Raises at the game's own line. Views and surfaces are called back from inside the solver, so
--- that line is at no fixed depth.
---@param name string the function at fault
---@param message string
function check.raise(name, message)
  local level, caller = 2, debug.getinfo(2, "S")
  while library and caller and (caller.what == "C" or caller.source:find(library, 1, true) == 1) do
    level = level + 1
    caller = debug.getinfo(level, "S")
  end
  error(("%s: %s"):format(name, message), level)
end

---@param name string
---@param argument string
---@param wanted string
---@param value any
function check.wrong(name, argument, wanted, value)
  check.raise(name, misuse.wrong(argument, wanted, value))
end

---@param name string
---@param object any
---@param class "Body"|"World"
function check.alive(name, object, class)
  -- Every method of a released object raises.
  local is_held, is_destroyed = pcall(object.isDestroyed, object)
  if not is_held or is_destroyed then
    check.raise(name, ("the %s has been %s"):format(class, is_held and "destroyed" or "released"))
  end
end

---@param name string
---@param object any
---@param class "Body"|"World"
function check.object(name, object, class)
  if type(object) ~= "userdata" or type(getmetatable(object)) ~= "table" or not object.typeOf then
    check.wrong(name, class:lower(), "a love.physics " .. class, object)
  elseif not object:typeOf(class) then
    check.raise(name, ("%s must be a %s, got a %s"):format(class:lower(), class, object:type()))
  end
  check.alive(name, object, class)
end

return check

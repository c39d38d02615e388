-- An error that is meant for the user, as opposed to a fault in the command.

local failure = {}

local Failure = {}

---Ends the command with this message and status 2.
---@param message string a format, if more arguments follow
---@param ... any
function failure.raise(message, ...)
  local text = select("#", ...) > 0 and message:format(...) or message
  error(setmetatable({ message = text }, Failure))
end

---@param raised any
---@return string? message nil for any other error
function failure.message(raised)
  return getmetatable(raised) == Failure and raised.message or nil
end

---Calls the library with what the user typed, and passes on its complaint. That loses our line and
---the function's name, since the user wrote neither.
---@param call any
---@param ... any
---@return any, any, any
function failure.blame_user(call, ...)
  local finished, first, second, third = pcall(call, ...)
  if getmetatable(first) == Failure then
    error(first)
  elseif not finished then
    failure.raise((tostring(first):gsub("^.-%.lua:%d+: ", ""):gsub("^[%a_]+[.:][%w_.]+: ", "")))
  end
  return first, second, third
end

---A message handler: a failure's own words, or a report of a fault in the command.
---@param raised any
---@return string
function failure.explain(raised)
  return failure.message(raised) or debug.traceback("internal error: " .. tostring(raised), 2)
end

---Whether this is the error that the Lua interpreter raises for Ctrl-C.
---@param message string
---@return boolean
function failure.is_interrupt(message)
  return message:match("[^\n]*"):sub(-12) == "interrupted!"
end

return failure

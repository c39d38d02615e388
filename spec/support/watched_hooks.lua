local ls = require "leadshot"

--- A new registry of hooks, and the list that gets the `id`, `event` and `message` of its faults.
return function()
  local hooks, faults = ls.hooks(), {}
  function hooks.on_error(id, event, message)
    faults[#faults + 1] = { id = id, event = event, message = message }
  end
  return hooks, faults
end

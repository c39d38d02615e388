-- Names a sweep's columns, so that no parameter or result hides another or the `reason`.

local headings = {}

---@alias leadshot.command.Heading fun(role: "parameter"|"result", name: string): string

---A function that gives each new column a name of its own.
---@return leadshot.command.Heading
function headings.new()
  local taken = { reason = true }
  return function(role, name)
    while taken[name] do
      name = role .. "." .. name
    end
    taken[name] = true
    return name
  end
end

return headings

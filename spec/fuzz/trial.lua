-- One drawn call, and a readable form of values, for comparing results and for reporting faults.
local Random = require "spec.support.random"
local Values = require "spec.fuzz.values"
local calls = require "spec.fuzz.calls"
local compat = require "spec.support.compat"

local trial = { kinds = #calls }

--- The same seed and index give the same call. Consecutive indices go through every kind.
function trial.draw(seed, index, most_work)
  local kind = calls[index % #calls + 1]
  local values = Values.new(Random.new(seed, index), most_work)
  local call = compat.pack(kind.draw(values))
  call.name, call.values = kind.name, values
  return call
end

local function show(value, depth)
  if type(value) == "number" then
    return value ~= value and "NaN" or ("%.17g"):format(value)
  elseif type(value) == "string" then
    return ("%q"):format(value:sub(1, 200))
  elseif type(value) == "table" then
    if depth == 0 then
      return "{...}"
    end
    local parts = {}
    for key, item in next, value do
      -- A table as a key would show where it lies in memory, and a list may hold millions.
      if type(key) == "string" or type(key) == "number" and (key <= 200 or item ~= item) then
        parts[#parts + 1] = ("%s=%s"):format(key, show(item, depth - 1))
      end
    end
    table.sort(parts)
    return (getmetatable(value) and "@{" or "{") .. table.concat(parts, ", ") .. "}"
  elseif type(value) == "userdata" then
    local is_vector, parts = pcall(function()
      return { value:unpack() }
    end)
    return is_vector and "@" .. show(parts, 1) or "userdata"
  end
  return (type(value) == "boolean" or value == nil) and tostring(value) or type(value)
end

--- The packed values from position `first` on, with every digit and no addresses.
function trial.show(values, first)
  local parts = {}
  for index = first, values.n do
    parts[#parts + 1] = show(values[index], 3)
  end
  return table.concat(parts, ", ")
end

--- Makes the call through `protect`, and returns its packed results, with the status first.
function trial.run(call, protect)
  return compat.pack((protect or pcall)(compat.unpack(call, 1, call.n)))
end

--- Whether an error is one that the library or a callback raised on purpose.
function trial.is_ours(message)
  return type(message) == "string"
    and (message:find("yield") or not (message:find("attempt to") or message:find("bad argument")))
end

return trial

-- A serialiser that keeps numbers exact, and takes only what a saved table may hold.
local compat = require "spec.support.compat"

local plain = {}

local function by_text(first, second)
  return tostring(first) < tostring(second)
end

--- Lua source for the value. A table is a list or has only string keys, so JSON could hold it too.
function plain.write(value)
  if type(value) == "number" then
    assert(value - value == 0, "a number is not finite")
    return ("%.17g"):format(value)
  elseif type(value) ~= "table" then
    assert(type(value) == "string" or type(value) == "boolean", type(value))
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  assert(getmetatable(value) == nil, "a table has a metatable")
  local keys, parts = {}, {}
  for key in pairs(value) do
    assert(type(key) == (#value > 0 and "number" or "string"), "a table has mixed keys")
    keys[#keys + 1] = key
  end
  table.sort(keys, #value == 0 and by_text or nil)
  for index, key in ipairs(keys) do
    parts[index] = (#value > 0 and "" or key .. " = ") .. plain.write(value[key])
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

function plain.read(text)
  return assert(compat.load("return " .. text))()
end

function plain.round_trip(value)
  return plain.read(plain.write(value))
end

return plain

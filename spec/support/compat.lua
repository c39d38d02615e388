-- Functions whose names differ from one Lua to the next.
local compat = {}

compat.load = rawget(_G, "loadstring") or load
compat.unpack = rawget(table, "unpack") or rawget(_G, "unpack")

function compat.pack(...)
  return { n = select("#", ...), ... }
end

return compat

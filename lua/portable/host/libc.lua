--- The C library's functions that are quicker in Lua. Any other is linked from wasi-libc, and
--- translated like the rest.
local doubles = require("portable.runtime.doubles")
local memory = require("portable.runtime.memory")
local strings = require("portable.host.strings")

local abs, exp, fmod, log, sqrt, INFINITY =
  math.abs, math.exp, math.fmod, math.log, math.sqrt, math.huge

---@type table<string, function>
local libc = { atan2 = math.atan2 or math.atan } -- luacheck: ignore

for name in ("acos asin atan cos exp fmod log sin tan"):gmatch("%a+") do
  libc[name] = math[name]
end

function libc.pow(base, power)
  return base ^ power
end

-- These two are Kahan's: the error of rounding 1 + x, or e^x, cancels in the quotient.

function libc.log1p(x)
  local rounded = 1 + x
  return (rounded == 1 or x == INFINITY) and x or log(rounded) * (x / (rounded - 1))
end

function libc.expm1(x)
  local rounded = exp(x)
  if abs(x) > 0.7 then
    return rounded - 1
  end
  return rounded == 1 and x or (rounded - 1) * (x / log(rounded))
end

--- Scaled by a power of two where the squares would overflow or vanish.
function libc.hypot(x, y)
  local squared = x * x + y * y
  if squared > 1e-290 and squared < 1e290 then
    return sqrt(squared)
  elseif abs(x) == INFINITY or abs(y) == INFINITY then
    return INFINITY
  end
  local scale = squared > 1 and 2 ^ -600 or 2 ^ 600
  x, y = x * scale, y * scale
  return sqrt(x * x + y * y) / scale
end

--- Every subtraction here is exact.
function libc.remainder(x, divisor)
  divisor = abs(divisor)
  local left = fmod(abs(x), 2 * divisor)
  if 2 * left > divisor then
    left = left - divisor
    left = 2 * left >= divisor and left - divisor or left
  end
  return left * doubles.f64_copysign(1.0, x)
end

function libc.memmove(to, from, size)
  memory.memory_copy(to, from, size)
  return to
end
libc.memcpy = libc.memmove

function libc.memset(to, byte, size)
  memory.memory_fill(to, byte, size)
  return to
end

function libc.strlen(address)
  return #strings.at(address)
end

function libc.strcmp(first, second)
  local a, b, at = strings.at(first), strings.at(second), 1
  while a ~= b and a:byte(at) == b:byte(at) do
    at = at + 1
  end
  return a == b and 0 or ((a:byte(at) or 0) - (b:byte(at) or 0)) % 4294967296
end

function libc.snprintf(to, room, format, arguments)
  local text = strings.format(format, arguments)
  if room > 0 then
    memory.write(to, text:sub(1, room - 1) .. "\0")
  end
  return #text
end

function libc.abort()
  error("leadshot: the core aborted", 0)
end

return libc

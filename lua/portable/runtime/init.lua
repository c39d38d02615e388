--- All that translated code uses, by the names that it uses. It is the state of one module.
---@type table<string, any>
local runtime = { link_lazily = require("portable.runtime.lazy") }

--- The C stack, which grows down to `limit`. The host says where it is. Nothing below `pointer` is
--- in use, but for a leaf function's red zone.
runtime.stack = { pointer = 0, limit = 0 }

function runtime.overflow()
  error("leadshot: C stack overflow", 0)
end

function runtime.unreachable()
  error("leadshot: the core reached code that it never should", 0)
end

for _, part in ipairs({
  require("portable.runtime.doubles"),
  require("portable.runtime.words"),
  require("portable.runtime.longs"),
  (require("portable.runtime.memory")),
}) do
  for name, value in pairs(part) do
    runtime[name] = value
  end
end

-- The conversions that trap, where the others saturate.
for name, range in pairs({
  i32_trunc_f64_s = { -2 ^ 31 - 1, 2 ^ 31 },
  i32_trunc_f64_u = { -1, 2 ^ 32 },
  i64_trunc_f64_s = { -2 ^ 63 - 2048, 2 ^ 63 },
  i64_trunc_f64_u = { -1, 2 ^ 64 },
}) do
  local saturate = runtime[name:gsub("trunc", "trunc_sat")] --[[@as fun(value: number): any]]
  ---@param value number
  runtime[name] = function(value)
    local fits = value > range[1] and value < range[2]
    return fits and saturate(value) or error("leadshot: a number is too large for an integer", 0)
  end
end

return runtime

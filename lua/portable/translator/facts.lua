--- What is known of a function's i32 locals at one point in it: forward dataflow analysis. A local
--- with a small range needs no wrapping, and one that is another plus a constant shares its cell.
local expression = require("portable.translator.expression")

local facts = {}

--- By the local's name: the expression that reads it. Nothing is known of one that is left out.
---@alias portable.Facts table<string, portable.Expression>

--- The expression that reads a local once it has been given a value.
---@param name string
---@param value portable.Expression
---@return portable.Expression
function facts.reading(name, value)
  local read = expression.within(expression.variable(name), value.low, value.high, value.step)
  local base, addend = expression.split(value)
  if base ~= value and base.code:find("^v%d+$") and base.code ~= name then
    read.base, read.addend, read.reads[base.code] = base, addend, true
  end
  return read
end

--- The expression that reads a local which may hold either of two values.
---@param name string
---@param a portable.Expression
---@param b portable.Expression
---@return portable.Expression
function facts.either(name, a, b)
  return a == b and a or expression.spanning(expression.variable(name), a, b)
end

--- What holds where two ways meet.
---@param known portable.Facts
---@param others portable.Facts? nil if there is no other way yet
---@return portable.Facts copy
function facts.join(known, others)
  local joined = {}
  for name, read in pairs(known) do
    local other = (others or known)[name]
    joined[name] = other and facts.either(name, read, other)
  end
  return joined
end

--- Forgets a local that is about to change, and that any other was made from it.
---@param known portable.Facts is changed
---@param changing string
function facts.forget(known, changing)
  known[changing] = nil
  for name, read in pairs(known) do
    if read.reads[changing] then
      known[name] = expression.spanning(expression.variable(name), read, read)
    end
  end
end

--- What holds at the start of every turn of a loop.
---@param known portable.Facts before it
---@param assigned portable.Facts? bounds on all that it puts in each local; nil if not yet known
---@return portable.Facts
function facts.round_loop(known, assigned)
  local kept = assigned and facts.join(known) or {}
  for name, bounds in pairs(assigned or {}) do
    local before = kept[name]
    facts.forget(kept, name)
    kept[name] = before and expression.spanning(expression.variable(name), before, bounds)
  end
  return kept
end

return facts

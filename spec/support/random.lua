-- A seeded generator that draws the same numbers on every Lua, and leaves math.random alone.
local Vector = require "spec.support.vector"
local effort = require "spec.support.effort"

local Random = {}
Random.__index = Random

-- Two multiplicative generators, combined. Every product is below 2^53, so doubles hold it exactly.
local FIRST, SECOND = 2147483563, 2147483399

--- Each pair of whole numbers gives its own stream, so that one trial can be replayed alone.
function Random.new(seed, stream)
  local a = math.fmod(math.abs(seed) + 0.0, FIRST - 1) + 1
  local b = math.fmod(math.abs(stream or 0) + 0.0, SECOND - 1) + 1
  -- Without this nonlinear mix, neighbouring seeds would draw numbers a fixed distance apart.
  for _ = 1, 6 do
    a = math.fmod(a * 69621 + (math.fmod(b, 1048573) + 17) ^ 2, FIRST - 1) + 1
    b = math.fmod(b * 48271 + (math.fmod(a, 1048571) + 29) ^ 2, SECOND - 1) + 1
  end
  return setmetatable({ a = a, b = b }, Random)
end

--- Calls `trial(random, index)` `count` times, each with its own stream, and names a trial that
--- raises. LEADSHOT_SEED picks other streams, and LEADSHOT_TRIALS replaces the count.
--- `is_covered(share)` says if the trials have met enough cases for that share of `count`. It must
--- hold at the end, so a reduced run goes on past its own share until it does.
function Random.trials(count, trial, is_covered)
  local seed = tonumber(os.getenv("LEADSHOT_SEED") or "") or 1
  local given = tonumber(os.getenv("LEADSHOT_TRIALS") or "")
  local least = given or math.ceil(count * effort.share)
  for index = 1, given or count do
    local ok, fault = pcall(trial, Random.new(seed, index), index)
    if not ok then
      local message = type(fault) == "table" and fault.message or fault
      error(("LEADSHOT_SEED=%d, trial %d: %s"):format(seed, index, tostring(message)), 2)
    end
    if index >= least and (not is_covered or is_covered(index / count)) then
      return
    end
  end
  error(("LEADSHOT_SEED=%d: the trials met too few of the cases that they are for"):format(seed), 2)
end

--- Uniform, strictly between 0 and 1.
function Random:fraction()
  self.a, self.b = math.fmod(self.a * 40014, FIRST), math.fmod(self.b * 40692, SECOND)
  local mixed = self.a - self.b
  return (mixed < 1 and mixed + FIRST - 1 or mixed) / FIRST
end

function Random:between(low, high)
  return low + (high - low) * self:fraction()
end

--- Uniform in the logarithm: every order of magnitude is as likely.
function Random:magnitude(low, high)
  return low * (high / low) ^ self:fraction()
end

--- From `low` to `high`, both included.
function Random:integer(low, high)
  return low + math.floor((high - low + 1) * self:fraction())
end

function Random:chance(probability)
  return self:fraction() < probability
end

function Random:sign()
  return self:chance(0.5) and 1 or -1
end

function Random:pick(list)
  return list[self:integer(1, #list)]
end

--- A unit vector, uniform on the circle in the xy plane if `dimensions` is 2, else on the sphere.
function Random:direction(dimensions)
  local z = dimensions == 2 and 0 or self:between(-1, 1)
  local angle, radius = self:between(-math.pi, math.pi), math.sqrt(1 - z * z)
  return Vector.new(radius * math.cos(angle), radius * math.sin(angle), z)
end

--- In any direction, and no longer than `size`.
function Random:vector(dimensions, size)
  return self:direction(dimensions) * self:between(0, size)
end

--- An angle in 2D, else a unit quaternion as a plain table.
function Random:rotation(dimensions)
  local angle = self:between(-math.pi, math.pi)
  if dimensions == 2 then
    return angle
  end
  local axis = self:direction(3) * math.sin(angle / 2)
  return { x = axis.x, y = axis.y, z = axis.z, w = math.cos(angle / 2) }
end

return Random

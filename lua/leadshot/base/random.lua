-- Seeded random numbers that are the same on every Lua, and leave math.random alone.
--
-- Two multiplicative generators are combined, with L'Ecuyer's constants. Every product stays
-- below 2^53, so doubles hold it exactly.
local FIRST_MODULUS, FIRST_FACTOR = 2147483563.0, 40014
local SECOND_MODULUS, SECOND_FACTOR = 2147483399.0, 40692

---@param seed number|string
---@return fun(): number random uniform, strictly between 0 and 1
---@return [number, number] state two whole numbers from 1 to 2^31, which may be saved and set
return function(seed)
  local text = type(seed) == "number" and ("%.17g"):format(seed) or tostring(seed)
  local first, second = 1.0, 1.0

  -- The squares matter: with a linear mix, guns seeded 1, 2, 3 would err in step.
  for index = 1, #text + 4 do
    local low = second % 65521 + (text:byte(index) or 0)
    first = (first * FIRST_FACTOR + low * low) % (FIRST_MODULUS - 1) + 1
    low = first % 65519
    second = (second * SECOND_FACTOR + low * low) % (SECOND_MODULUS - 1) + 1
  end

  local state = { first, second }
  local function random()
    local a, b = state[1] * FIRST_FACTOR % FIRST_MODULUS, state[2] * SECOND_FACTOR % SECOND_MODULUS
    state[1], state[2] = a, b
    return ((a - b) % (FIRST_MODULUS - 1) + 1) / FIRST_MODULUS
  end
  return random, state
end

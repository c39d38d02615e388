--- The i32 instructions, in plain arithmetic. An i32 is a number from 0 to 2^32 - 1.

---@type table<string, fun(a: number, b?: number): number>
local words = {}

local floor, fmod = math.floor, math.fmod
local WORD, SIGN = 4294967296, 2147483648

--- POWER[n] is 2^n, as an integer where Lua has those.
local POWER = { [0] = 1 }
for count = 1, 32 do
  POWER[count] = 2 * POWER[count - 1]
end

--- SHARED[16 * a + b + 1] is a & b, for four bits.
local SHARED = { 0 }
for both = 1, 255 do
  local a, b = floor(both / 16), both % 16
  SHARED[both + 1] = 2 * SHARED[16 * floor(a / 2) + floor(b / 2) + 1] + a * b % 2
end

function words.signed(a)
  return a >= SIGN and a - WORD or a
end

function words.i32_and(a, b)
  local shared, place = 0, 1
  while a > 0 and b > 0 do
    local a_low, b_low = a % 16, b % 16
    shared = shared + place * SHARED[16 * a_low + b_low + 1]
    a, b, place = (a - a_low) / 16, (b - b_low) / 16, place * 16
  end
  return shared
end

local signed, both = words.signed, words.i32_and

function words.i32_or(a, b)
  return a + b - both(a, b)
end

function words.i32_xor(a, b)
  return a + b - 2 * both(a, b)
end

--- In two parts, since a double cannot hold the whole product.
function words.i32_mul(a, b)
  local low = b % 65536
  return (a * low + a % 65536 * (b - low)) % WORD
end

function words.i32_shl(a, count)
  return a % POWER[32 - count % 32] * POWER[count % 32]
end

function words.i32_shr_u(a, count)
  return floor(a / POWER[count % 32])
end

function words.i32_shr_s(a, count)
  return floor(signed(a) / POWER[count % 32]) % WORD
end

function words.i32_rotl(a, count)
  return words.i32_shl(a, count) + floor(a / POWER[32 - count % 32])
end

function words.i32_rotr(a, count)
  return words.i32_rotl(a, -count)
end

function words.i32_rem_u(a, b)
  return b == 0 and error("leadshot: an integer was divided by zero", 0) or fmod(a, b)
end

function words.i32_rem_s(a, b)
  return words.i32_rem_u(signed(a), signed(b)) % WORD
end

function words.i32_div_u(a, b)
  return (a - words.i32_rem_u(a, b)) / b
end

function words.i32_div_s(a, b)
  return words.i32_div_u(signed(a), signed(b)) % WORD
end

function words.i32_clz(a)
  local count = 0
  while count < 32 and a < POWER[31 - count] do
    count = count + 1
  end
  return count
end

function words.i32_ctz(a)
  local count = 0
  while count < 32 and a % POWER[count + 1] == 0 do
    count = count + 1
  end
  return count
end

function words.i32_popcnt(a)
  return a == 0 and 0 or a % 2 + words.i32_popcnt(floor(a / 2))
end

function words.i32_extend8_s(a)
  return ((a + 128) % 256 - 128) % WORD
end

function words.i32_extend16_s(a)
  return ((a + 32768) % 65536 - 32768) % WORD
end

function words.i32_trunc_sat_f64_u(value)
  return value >= WORD and WORD - 1 or value >= 1 and floor(value) or 0
end

function words.i32_trunc_sat_f64_s(value)
  if value <= -1 then
    return value <= -SIGN and SIGN or WORD - floor(-value)
  end
  return value >= SIGN and SIGN - 1 or value >= 1 and floor(value) or 0
end

return words

--- The names of WebAssembly's instructions by their codes. One with the prefix 0xFC is at 0xFC00
--- plus its number.
local names = {}

---@param code integer of the first
---@param list string
---@param prefix? string
local function run(code, list, prefix)
  for name in list:gmatch("%S+") do
    names[code], code = (prefix or "") .. name, code + 1
  end
end

local COMPARISONS = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
local INTEGERS = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u "
  .. "rotl rotr"
local FLOATS = "abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign"

run(0x00, "unreachable nop block loop if else")
run(0x0B, "end br br_if br_table return call call_indirect")
run(0x1A, "drop select")
run(0x20, "local.get local.set local.tee global.get global.set")
run(0x28, "i32.load i64.load f32.load f64.load")
run(0x2C, "load8_s load8_u load16_s load16_u", "i32.")
run(0x30, "load8_s load8_u load16_s load16_u load32_s load32_u", "i64.")
run(0x36, "i32.store i64.store f32.store f64.store i32.store8 i32.store16")
run(0x3C, "i64.store8 i64.store16 i64.store32 memory.size memory.grow")
run(0x41, "i32.const i64.const f32.const f64.const")
run(0x45, COMPARISONS, "i32.")
run(0x50, COMPARISONS, "i64.")
run(0x5B, "eq ne lt gt le ge", "f32.")
run(0x61, "eq ne lt gt le ge", "f64.")
run(0x67, INTEGERS, "i32.")
run(0x79, INTEGERS, "i64.")
run(0x8B, FLOATS, "f32.")
run(0x99, FLOATS, "f64.")
run(0xA7, "wrap_i64 trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u", "i32.")
run(0xAC, "extend_i32_s extend_i32_u trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u", "i64.")
run(0xB2, "convert_i32_s convert_i32_u convert_i64_s convert_i64_u demote_f64", "f32.")
run(0xB7, "convert_i32_s convert_i32_u convert_i64_s convert_i64_u promote_f32", "f64.")
run(0xBC, "i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64")
run(0xC0, "i32.extend8_s i32.extend16_s i64.extend8_s i64.extend16_s i64.extend32_s")
run(0xFC00, "f32_s f32_u f64_s f64_u", "i32.trunc_sat_")
run(0xFC04, "f32_s f32_u f64_s f64_u", "i64.trunc_sat_")
run(0xFC08, "memory.init data.drop memory.copy memory.fill")

return names

-- Turns a sound call into a hostile one.
local trial = require "spec.fuzz.trial"

local spoil = { RAISED = "raised on purpose" }

local NAN = 0 / 0
-- stylua: ignore
local NUMBERS = {
  0, -0.0, 1, -1, 0.5, 2, math.pi, math.pi / 2, -math.pi, NAN, math.huge, -math.huge,
  5e-324, -5e-324, 1e-308, 1e-160, 1e-50, 1e-17, 1e-9, 1e6, 1e9, 1e17, 1e49, 1e50, -1e50, 1e51,
  1e160, 1.7e308, -1.7e308, 2 ^ 31, 2 ^ 32 + 1, 2 ^ 53, 2 ^ 63, -2 ^ 63,
  rawget(math, "maxinteger"), rawget(math, "mininteger"),
}
local OTHERS = { true, false, "", "12", "low", "%s%n\0", ("x"):rep(5000), io.stdout, type }

local function raise()
  error(spoil.RAISED, 0)
end

--- Does nothing itself: a callback that has done this returns rubbish from then on.
local function start_lying() end

local function is_plain(value)
  return type(value) == "table" and getmetatable(value) == nil
end

local function sorted_keys(list)
  local keys = {}
  for key in next, list do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  return keys
end

--- A result or an argument of some other call: a real object in the wrong place.
local function stranger(random)
  local call = trial.draw(random:integer(1, 1e6), random:integer(1, 1e6))
  return call[random:integer(1, call.n)]
end

--- Reads like `original` until its nth read, which calls `act`.
local function proxy(random, original, act)
  local reads = random:integer(1, 6)
  local length = random:pick({ is_plain(original) and #original or 0, -1, 2 ^ 40, "x" })
  return setmetatable({}, {
    __index = function(_, key)
      reads = reads - 1
      if reads == 0 then
        act()
      end
      return is_plain(original) and original[key] or nil
    end,
    __len = function()
      return length
    end,
  })
end

--- Empties, grows or re-enters what the call is reading, then frees whatever that let go.
local function meddler(random, call)
  local is_busy = false
  return function()
    local victim = call[random:integer(2, math.max(2, call.n))]
    if is_plain(victim) and random:chance(0.6) then
      local grows = random:chance(0.5)
      for _, key in ipairs(sorted_keys(victim)) do
        victim[key] = grows and victim[key] or nil
      end
      for index = #victim + 1, grows and 100 or 0 do
        victim[index] = victim[1]
      end
    elseif not is_busy then
      is_busy = true
      trial.run(call)
    end
    collectgarbage()
  end
end

local function foreign_value(random)
  local has_ffi, ffi = pcall(require, "ffi")
  if not has_ffi then
    return coroutine.create(raise)
  end
  return ffi.new(random:pick({ "struct { float x, y; }", "double[3]", "int64_t", "void *" }))
end

local function hostile_value(random, original, call)
  if type(original) == "number" and random:chance(0.75) then
    return random:pick(NUMBERS)
  elseif type(original) == "function" and random:chance(0.8) then
    local calls_left, replacement = random:integer(0, 9), hostile_value(random, 0, call)
    local act = random:pick({ raise, coroutine.yield, meddler(random, call), start_lying })
    return function(...)
      calls_left = calls_left - 1
      if calls_left == 0 then
        act()
      elseif calls_left < 0 and act == start_lying then
        return replacement, replacement
      end
      return original(...)
    end
  end
  local choice = random:integer(1, 10)
  if choice == 1 then
    return nil
  elseif choice == 2 then
    return random:pick(NUMBERS)
  elseif choice == 3 then
    return random:pick(OTHERS)
  elseif choice == 4 then
    local loop = {}
    loop[1], loop[2], loop.motion, loop.position = loop, loop, loop, loop
    return loop
  elseif choice == 5 then
    return proxy(random, original, raise)
  elseif choice == 6 then
    return proxy(random, original, meddler(random, call))
  elseif choice == 7 then
    return foreign_value(random)
  elseif choice == 8 then
    return { random:pick(NUMBERS), random:pick(NUMBERS), call.values.dimensions == 3 and 0 or nil }
  end
  return stranger(random)
end

--- Replaces one argument, or one value at any depth inside one.
function spoil.once(call)
  local random = call.values.random
  local holder, key =
    call, random:integer(2, math.max(2, call.n + (random:chance(0.05) and 1 or 0)))
  call.n = math.max(call.n, key)
  for _ = 1, 6 do
    local inner = holder[key]
    if not (is_plain(inner) and next(inner) ~= nil and random:chance(0.85)) then
      break
    end
    holder, key = inner, random:pick(sorted_keys(inner))
  end
  holder[key] = hostile_value(random, holder[key], call)
end

return spoil

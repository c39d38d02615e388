-- On LuaJIT, Lua and FFI versions stand in for the native functions, and must not be told apart.
-- On the others, the two are the same function, and only the refusal of bad values is under test.
local Random = require "spec.support.random"
local calls = require "spec.basics.calls"
local compat = require "spec.support.compat"
local ls = require "leadshot"

local pack, unpack = compat.pack, compat.unpack
local jit = package.loaded.jit

-- LuaJIT for arm64 multiplies whole numbers as integers, so -1 * 0 has no sign there.
local has_unsigned_zero = jit and jit.arch == "arm64"

--- Every bit of a value, as text.
local function digest(value)
  local kind = ls.type(value) or type(value)
  if has_unsigned_zero and kind == "number" and value == 0 then
    return "0"
  elseif kind == "number" then
    return value ~= value and "nan" or ("%.17g"):format(value)
  elseif kind == "vec2" or kind == "vec3" or kind == "quat" then
    return kind .. digest { value.x, value.y, value.z, value.w }
  elseif kind == "turret" then
    return digest { { value:angles() }, { value:muzzle() } }
  elseif kind == "motion" then
    return digest { value.speed, value.distance, value:at(1) }
  elseif kind ~= "table" then
    return (kind == "string" or kind == "boolean") and tostring(value) or kind
  end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = key .. "=" .. digest(field)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ",") .. "}"
end

--- What a call returns or raises, and its arguments afterwards.
local function outcome(action, arguments, count)
  local ok, results = pcall(function()
    local all = pack(action(unpack(arguments, 1, count)))
    return all
  end)
  return ok, digest(results), digest(arguments)
end

local ODD = pack(
  nil,
  false,
  true,
  "1",
  -1,
  -0.0,
  0 / 0,
  math.huge,
  1e60,
  1e-200,
  {},
  { 1, 2, 3, 4 }
)
local ODD_KEYS =
  { "x", "y", "z", "w", 1, 3, "vx", "vz", "velocity", "acceleration", "motion", "size" }
local OPTION_KEYS = {
  "arc",
  "speed",
  "delay",
  "time",
  "apex",
  "least_speed",
  "best_effort",
  "slew",
  "resolution",
  "into",
  "clearance",
  "hitbox",
  "distance",
  "loop",
  "typo",
}

--- Puts an odd value in place of an argument, or of a field of one.
local function spoil(random, arguments, count)
  local index = random:integer(1, count)
  local odd =
    random:pick { ls.vec2(1, 2), ls.vec3(1, 2, 3), ls.quat(), ls.projectile {}, io.stdout }
  if random:chance(0.8) then
    odd = ODD[random:integer(1, ODD.n)]
    odd = type(odd) == "table" and { unpack(odd) } or odd
  end
  local argument = arguments[index]
  if type(argument) == "table" and not ls.type(argument) and random:chance(0.7) then
    local is_vector = argument.x or argument[1] or argument.position or argument.motion
    argument[random:pick(is_vector and ODD_KEYS or OPTION_KEYS)] = odd
  elseif ls.vec3.is(argument) and type(odd) == "number" then
    argument.y = odd
  else
    arguments[index] = odd
  end
end

--- Draws the same call twice, and makes it both ways.
local function compare(call, random, is_spoilt)
  local seed, outcomes = random:integer(1, 1e9), {}
  for way = 1, 2 do
    local twin = Random.new(seed)
    local arguments, public, native = call.draw(twin)
    if is_spoilt then
      spoil(twin, arguments, call.count)
    end
    outcomes[way] = { outcome(way == 1 and public or native, arguments, call.count) }
  end
  assert.same(outcomes[2], outcomes[1])
  return unpack(outcomes[1])
end

describe("the fast path", function()
  for _, call in ipairs(calls) do
    it("agrees with the native " .. call.title, function()
      local weight = (jit and 10 or 2) * call.count
      Random.trials(weight, function(random)
        local ok, text = compare(call, random, false)
        assert(ok and not text:find("nan") or text:find("divisor"), text)
      end)
      Random.trials(2 * weight, function(random)
        local ok, text = compare(call, random, true)
        assert(ok or text:find("^[^:]*fast_path_spec.lua:%d+: [%w.: */+=_-]+: "), text)
      end)
    end)
  end
end)

if jit and jit.status() then
  describe("a hot call #native", function()
    local traceinfo = require("jit.util").traceinfo

    --- How each trace ends while a loop of calls warms up.
    local function watch(action, arguments, count, laps)
      local names = table.concat({ "a", "b", "c", "d", "e" }, ", ", 1, count)
      local source = "local action, %s = ... for _ = 1, %d do action(%s) end"
      local loop, endings, is_side =
        compat.load(source:format(names, laps or 400, names)), {}, false
      -- A helper may get hot before the loop does. Its side traces then run into the loop and are
      -- dropped, which costs nothing once the loop has a trace of its own.
      local function note(what, trace, _, _, parent)
        if what == "start" then
          is_side = parent ~= nil
        elseif what == "stop" or (what == "abort" and not is_side) then
          endings[#endings + 1] = what == "stop" and traceinfo(trace).linktype or what
        end
      end
      jit.flush()
      jit.off() -- which resets the counters
      jit.on()
      jit.attach(note, "trace")
      loop(action, unpack(arguments, 1, count))
      jit.attach(note)
      return table.concat(endings, ", ")
    end

    --- LuaJIT shares its hot counters by address and backs off at random, so a rare warm-up goes
    --- astray. Code that cannot compile does so every time.
    local function expect_loop(faults, ...)
      local endings
      for _ = 1, 3 do
        endings = watch(...)
        local is_clean = endings:find("loop")
        for _, fault in ipairs(faults) do
          is_clean = is_clean and not endings:find(fault)
        end
        if is_clean then
          return
        end
      end
      error(endings, 2)
    end

    for _, call in ipairs(calls) do
      it("compiles into its caller's loop: " .. call.title, function()
        Random.trials(call.count + 1, function(random)
          local arguments, public = call.draw(random)
          if pcall(public, unpack(arguments, 1, call.count)) then
            expect_loop({ "abort", "stitch" }, public, arguments, call.count)
          end
        end)
      end)
    end

    it("leaves room in one trace for the rest of a turret's frame", function()
      local turret, options = ls.turret { muzzle = { 0, 0, 1 } }, { into = {}, arc = "low" }
      local shell, heel = ls.projectile { speed = 90, gravity = { 0, -10, 0 } }, ls.quat()
      local function frame(ship, target)
        local shot = turret:place(ship, heel):aim(shell, target, options)
        turret:turn(0.1, shot.yaw, shot.pitch)
        turret:muzzle()
      end
      local target = { x = 90, y = 5, z = 3, vx = 3, vy = 1, vz = 0 }
      expect_loop({ "stitch" }, frame, { { x = 0, y = 0, z = 0 }, target }, 2, 4000)
    end)

    it("is seen to break the trace when it goes through the C API", function()
      local native = require("leadshot.core").lead
      local arguments = { { 0, 0 }, { 1, 0 }, { 0, 0 }, 1 }
      assert.error_matches(function()
        expect_loop({ "stitch" }, native, arguments, 4)
      end, "stitch")
    end)
  end)
end

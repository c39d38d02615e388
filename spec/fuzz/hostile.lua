-- Usage: hostile.lua SEED COUNT [FIRST]. Makes COUNT calls with hostile arguments. Each must return
-- or raise a message of ours, soon, with no NaN. A fault prints the arguments that replay it.
local ls = require "leadshot"
local spoil = require "spec.fuzz.spoil"
local trial = require "spec.fuzz.trial"

local seed, count, first = tonumber(arg[1]), tonumber(arg[2]), tonumber(arg[3] or 1)
-- A search that uses its whole budget takes a few seconds, and more under a sanitizer.
local SLOW_SECONDS = 30

-- These hand a value of the caller's back as it is, with any NaN that is in it.
local ECHOES = { ["surface:tagged"] = true, ["homing:steer"] = true }

local function has_nan(shown)
  return shown:gsub('%b""', ""):find("NaN") ~= nil
end

--- What a constructor accepts must also be safe to use.
local function use(object, values)
  local function method(name)
    local found, value = pcall(function()
      return object[name]
    end)
    return found and type(value) == "function" and value
  end
  if method("aim_many") then
    return { method("aim"), object, values:body(), values:target(), n = 4 }
  elseif method("point_at") then
    return { method("aim"), object, values:projectile(), values:target(), n = 4 }
  elseif method("steer") then
    local missile = { position = values:vector(50), velocity = values:vector(30) }
    return { method("steer"), object, missile, values:target(), 0.1, n = 5 }
  elseif ls.type(object) == "drag_curve" then
    local shell = ls.projectile { speed = 50, quadratic_drag = object, work_limit = 2e4 }
    return { shell.aim, shell, values:body(), values:body(), n = 4 }
  elseif method("at") then
    local shell = values:projectile()
    return { shell.aim, shell, values:body(), object, n = 4 }
  elseif method("positions") then
    local target = values:body()
    local function fly()
      object:add(values:shot_at(target))
      object:update(0.3, { target })
      return object:positions()
    end
    return { fly, n = 1 }
  elseif method("update") then
    return { method("update"), object, 0.1, { values:body() }, n = 4 }
  end
  local flight = values:flight()
  return type(object) == "userdata" and { flight.hit, flight, object, n = 3 }
end

local refused = 0

local function problem_of(call, may_echo)
  local started = os.clock()
  local results = trial.run(call)
  local seconds = os.clock() - started
  if seconds > SLOW_SECONDS then
    return ("takes %.0f s"):format(seconds)
  elseif not results[1] then
    refused = refused + 1
    return not trial.is_ours(results[2]) and "raises " .. tostring(results[2])
  end
  local shown = trial.show(results, 2)
  if has_nan(shown) and not may_echo then
    return "returns " .. shown:sub(1, 300)
  end
  return nil, results[2]
end

local faults = {}
for index = first, first + count - 1 do
  local call = trial.draw(seed, index)
  for _ = 1, call.values:either(1, 1, 1, 2, 3) do
    spoil.once(call)
  end
  local shown = (count == 1 or not faults[call.name]) and trial.show(call, 2)
  local may_echo = ECHOES[call.name] and has_nan(trial.show(call, call.n))
  local problem, made = problem_of(call, may_echo)
  local next_call = made and use(made, call.values)
  if next_call then
    problem = problem_of(next_call, may_echo)
    problem = problem and "makes an object that " .. problem
  end
  if problem and shown then
    faults[call.name], faults[#faults + 1] = true, call.name
    print(("hostile.lua %d 1 %d\n  %s(%s)\n  %s"):format(seed, index, call.name, shown, problem))
  end
end
print(("%d hostile calls from seed %d, of which %d raised"):format(count, seed, refused))
assert(#faults == 0, "faults in " .. table.concat(faults, ", "))
print("1 passed, 0 failed")

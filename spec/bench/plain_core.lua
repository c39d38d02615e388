-- The plain-Lua core, beside the native module in the same Lua. `make bench-portable` runs it.
local Random = require "spec.support.random"
local baselines = require "spec.bench.baselines"
local bench = require "spec.bench.harness"

local PORTABLE_CORE, COUNT = "build/wasm/leadshot/core.lua", 64

local function heap()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") / 1024
end

local native = require "leadshot"
for name in pairs(package.loaded) do
  if name:find("^leadshot") then
    package.loaded[name] = nil
  end
end
local heap_before, start = heap(), os.clock()
package.preload["leadshot.core"] = assert(loadfile(PORTABLE_CORE))
local plain = require "leadshot"
package.preload["leadshot.core"] = nil
local load_seconds = os.clock() - start
local heap_loaded = heap()
assert(native.backend == "native" and plain.backend == "lua")

--- Each work gives a function of a target, which gives a time.
local WORK = {}

local function aiming(name, keys, options)
  table.insert(WORK, {
    name,
    function(ls)
      keys.speed, keys.gravity = 150, { 0, -9.81, 0 }
      local shell, origin, own = ls.projectile(keys), ls.vec3(), { into = {}, arc = options.arc }
      return function(target)
        return shell:aim(origin, target, own).time
      end
    end,
  })
end

table.insert(WORK, {
  "lead",
  function(ls)
    local origin = ls.vec3()
    return function(target)
      return (select(2, ls.lead(origin, target.position, target.velocity, 150)))
    end
  end,
})
aiming("aim, vacuum", {}, {})
aiming("aim, drag", { quadratic_drag = 0.0015 }, {})
aiming("aim, LÖVE's steps and damping", { engine = "love", step = 1 / 60, damping = 0.1 }, {})
aiming("aim, drag, high arc", { quadratic_drag = 0.0015 }, { arc = "high" })
table.insert(WORK, {
  "flight and hit",
  function(ls)
    local ball = ls.projectile { gravity = { 0, -9.81, 0 } }
    return function(target)
      return (select(2, ball:flight(target.position, target.velocity):hit(-100)))
    end
  end,
})

local function pass(ls, work)
  local random, targets, solve = Random.new(1), {}, work(ls)
  for i = 1, COUNT do
    local place = random:direction(2) * random:between(100, 350)
    targets[i] = {
      position = ls.vec3(place.x, random:between(-20, 20), place.y),
      velocity = ls.vec3(random:vector(3, 10)),
    }
  end
  return bench.summing(COUNT, function(i)
    return solve(targets[i])
  end)
end

bench.section("The plain-Lua core", { "native", "plain Lua", "times" })
for _, work in ipairs(WORK) do
  if bench.wanted(work[1]) then
    local ours, theirs = pass(plain, work[2]), pass(native, work[2])
    assert(math.abs(ours() / theirs() - 1) < 1e-9, work[1])
    local slow, quick = bench.seconds(ours, theirs)
    local times = ("%.1f"):format(slow / quick)
    bench.row(work[1], { bench.duration(quick / COUNT), bench.duration(slow / COUNT), times })
  end
end
bench.row("loading", { "", bench.duration(load_seconds) })
bench.row("heap, once loaded", { "", ("%.2f MB"):format(heap_loaded - heap_before) })
bench.row("heap, after these calls", { "", ("%.2f MB"):format(heap() - heap_before) })

local function vector_pass(statement, vec3)
  local source = "local a, b = ...; return function() for _ = 1, %d do local _ = %s end end"
  return bench.compile(source:format(COUNT, statement))(vec3(1, 2, 3), vec3(0.5, -4, 2))
end

bench.section("Its vectors, beside a plain class")
for _, statement in ipairs { "a + b", "a + b * 0.25", "a:dot(b)", "a:cross(b):normalized()" } do
  bench.compare {
    name = statement,
    count = COUNT,
    baseline = vector_pass(statement, baselines.vec3),
    library = vector_pass(statement, plain.vec3),
  }
end

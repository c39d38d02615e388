-- Timing for the *_bench.lua scripts. A *pass* is a function that does `count` operations.
--
--   local bench = require "spec.bench.harness"
--   bench.section("Flights")
--   bench.compare{ name = "hit", count = 100, baseline = stepping_pass, library = flight_pass }
--
-- A script's first argument is a pattern that picks rows by name. Times are processor time, and
-- each is the least of several rounds, so that a busy machine disturbs them little.
local compat = require "spec.support.compat"

local bench = {}

local ROUNDS = tonumber(os.getenv("BENCH_ROUNDS")) or 7
local ROUND_SECONDS = 0.02
local LONG_PASS = 0.25 -- Two rounds are enough for one that takes this many seconds.
local pattern = arg and arg[1] or ""
local jit = rawget(_G, "jit")

bench.lua = jit and jit.version:match("^LuaJIT %d+%.%d+") .. (jit.status() and "" or " -joff")
  or _VERSION

-- Passes store their results here, or LuaJIT would remove the work of making them.
bench.kept = {}

function bench.compile(source)
  return assert(compat.load(source))
end

function bench.wanted(name)
  return name:find(pattern) ~= nil
end

-- A pass that sums `solve(i)` for i up to `count`. Its loop is compiled afresh, so that LuaJIT
-- gives it a trace of its own and not a side exit from another row's.
function bench.summing(count, solve)
  local source = [[
    local count, solve = ...
    return function()
      local sum = 0
      for i = 1, count do sum = sum + solve(i) end
      return sum
    end]]
  return bench.compile(source)(count, solve)
end

local function round(pass, seconds)
  local passes, start = 0, os.clock()
  local elapsed
  repeat
    pass()
    passes, elapsed = passes + 1, os.clock() - start
  until elapsed >= seconds
  return elapsed / passes
end

-- Seconds for each of the passes. Their rounds alternate, so that all meet the same noise.
function bench.seconds(...)
  local passes, least = { ... }, {}
  for done = 0, ROUNDS - 1 do
    for i, pass in ipairs(passes) do
      if done < 2 or least[i] < LONG_PASS then
        least[i] = math.min(least[i] or math.huge, round(pass, ROUND_SECONDS))
      end
    end
  end
  return least[1], least[2]
end

-- Bytes that one pass allocates. The least of a few, since LuaJIT's traces count as memory too.
function bench.garbage(pass)
  local least = math.huge
  for _ = 1, 3 do
    collectgarbage()
    collectgarbage("stop")
    local before = collectgarbage("count")
    pass()
    least = math.min(least, (collectgarbage("count") - before) * 1024)
    collectgarbage("restart")
  end
  return least
end

function bench.duration(seconds)
  if seconds < 1e-5 then
    return (seconds < 1e-7 and "%.1f ns" or "%.0f ns"):format(seconds * 1e9)
  elseif seconds < 1e-3 then
    return ("%.1f us"):format(seconds * 1e6)
  end
  return ("%.2f ms"):format(seconds * 1e3)
end

local title, headings

-- Starts a table, printed with its first row. `columns` replaces the headings of `compare`.
function bench.section(text, columns)
  title, headings = text, columns or { "baseline", "leadshot", "speed-up", "bytes" }
end

local function print_cells(name, cells)
  local line = ("%-48s"):format(name)
  for _, cell in ipairs(cells) do
    line = line .. ("%12s"):format(cell)
  end
  print(line)
  io.stdout:flush()
end

-- A row of ready-made cells.
function bench.row(name, cells)
  if title then
    print()
    print_cells(("%s (%s)"):format(title, bench.lua), headings)
    title = nil
  end
  print_cells("  " .. name, cells)
end

-- Times `row.library` beside `row.baseline`, which may be left out, and prints the time and garbage
-- of one of the `row.count` operations in a pass. Passes that return a number, such as the sum of
-- their answers, must agree to `row.tolerance` (1e-5, relative).
function bench.compare(row)
  if not bench.wanted(row.name) then
    return
  end
  local count = row.count or 1
  local answer, expected = row.library(), row.baseline and row.baseline()
  if type(answer) == "number" and type(expected) == "number" then
    local agree = math.abs(answer - expected) <= (row.tolerance or 1e-5) * math.abs(expected)
    assert(agree, ("%s: %.17g, but the baseline has %.17g"):format(row.name, answer, expected))
  end
  local ours, theirs = bench.seconds(row.library, row.baseline)
  bench.row(row.name, {
    theirs and bench.duration(theirs / count) or "",
    bench.duration(ours / count),
    theirs and ("%.2fx"):format(theirs / ours) or "",
    ("%.0f"):format(bench.garbage(row.library) / count),
  })
end

-- Times two passes of `count` operations, and prints how many times as long the second takes, with
-- its garbage. The section names the four columns.
function bench.ratio(name, count, first, second)
  if bench.wanted(name) then
    local plain, changed = bench.seconds(first, second)
    bench.row(name, {
      bench.duration(plain / count),
      bench.duration(changed / count),
      ("%.2fx"):format(changed / plain),
      ("%.0f"):format(bench.garbage(second) / count),
    })
  end
end

-- The median, 99th percentile and worst of the seconds that `solve(i)` takes, for i up to `count`.
function bench.percentiles(count, solve)
  local REPEATS, times = 20, {}
  for _ = 1, 3 do
    for i = 1, count do
      local start = os.clock()
      for _ = 1, REPEATS do
        solve(i)
      end
      times[i] = math.min(times[i] or math.huge, (os.clock() - start) / REPEATS)
    end
  end
  table.sort(times)
  return times[math.ceil(count / 2)], times[math.ceil(count * 0.99)], times[count]
end

return bench

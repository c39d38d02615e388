-- Makes ten million calls of every kind, some of which raise, and checks that memory stays flat:
-- both Lua's heap and, where the system tells, the whole process.
local compat = require "spec.support.compat"
local trial = require "spec.fuzz.trial"

local CALLS, STAGES, MOST_WORK = 1e7, 10, 2000
local HEAP_SLACK_KB, PROCESS_SLACK_KB = 256, 4096

local function process_kb()
  local file = io.open("/proc/self/status")
  if not file then
    return 0
  end
  local status = file:read("*a")
  file:close()
  return tonumber(status:match("VmRSS:%s*(%d+)"))
end

local function heap_kb()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count")
end

-- Each call is repeated in inverse proportion to its cost, so that every kind gets equal time.
local work, shares = {}, 0
for index = 1, 3 * trial.kinds do
  local call = trial.draw(1, index, MOST_WORK)
  if index > 2 * trial.kinds then
    call[call.n] = index % 2 == 0 and "misuse" or call[call.n]
  end
  local started = os.clock()
  for _ = 1, 20 do
    trial.run(call)
  end
  call.share = 1 / math.max(os.clock() - started, 1e-5)
  work[index], shares = call, shares + call.share
end

local made, unpack = 0, compat.unpack
local function stage()
  for _, call in ipairs(work) do
    local repeats = math.ceil(CALLS / STAGES * call.share / shares)
    for _ = 1, repeats do
      pcall(unpack(call, 1, call.n))
    end
    made = made + repeats
  end
end

-- The first stages fill the caches and compile the traces.
stage()
stage()
local heap, process = heap_kb(), process_kb()
for _ = 3, STAGES do
  stage()
end
local heap_growth, process_growth = heap_kb() - heap, process_kb() - process

print(
  ("%d calls: the heap grew %.0f kB, the process %d kB"):format(made, heap_growth, process_growth)
)
assert(made >= CALLS and heap_growth < HEAP_SLACK_KB and process_growth < PROCESS_SLACK_KB)
print("1 passed, 0 failed")

-- The processor time of one call of a mod.
--
-- Reading the clock costs as much as hundreds of instructions. So the watch starts only at the
-- guard's first check, and skips more and more of the checks for as long as they come quickly.
local os = package.loaded.os -- A host may leave it out, and then has no limit on time.
local clock = os and os.clock

local stopwatch = {}

---@class (private) leadshot.Stopwatch
---@field started number? the clock's first reading
---@field elapsed number as of its last
---@field stride integer checks from one reading to the next
---@field skipped integer
---@field is_slow boolean some stretch between two readings took a fair share of the limit

local LONGEST_STRIDE, SLOW_SHARE = 8, 0.05

if package.loaded.jit then
  package.loaded.jit.off(true, true) -- It runs inside the guard's hook.
end

---@param watch table
function stopwatch.reset(watch)
  watch.started, watch.elapsed, watch.stride, watch.skipped, watch.is_slow = nil, 0, 1, 0, false
end

---@param watch leadshot.Stopwatch
---@param seconds number
---@return boolean is_over
function stopwatch.check(watch, seconds)
  watch.skipped = watch.skipped + 1
  if clock and watch.skipped >= watch.stride then
    local now = clock()
    watch.started = watch.started or now
    local elapsed = now - watch.started
    watch.is_slow = watch.is_slow or elapsed - watch.elapsed > SLOW_SHARE * seconds
    watch.stride = watch.is_slow and 1 or math.min(2 * watch.stride, LONGEST_STRIDE)
    watch.elapsed, watch.skipped = elapsed, 0
  end
  return watch.elapsed > seconds
end

return stopwatch

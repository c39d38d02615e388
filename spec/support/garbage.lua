-- Counts every byte that a stretch of calls allocates, so that even occasional garbage shows.
local garbage = {}

local CALLS, MOST_STRETCHES = 400, 200
local jit = package.loaded.jit

--- All the bytes of 400 calls in a row, after as many to make whatever is made only once. LuaJIT's
--- compiler allocates as it works, so a stretch in which it works on a trace is run again.
function garbage.bytes(action)
  local is_settling, bytes
  local function note_trace()
    is_settling = true
  end
  if jit then
    jit.attach(note_trace, "trace")
  end
  collectgarbage("stop")
  for stretch = 1, MOST_STRETCHES do
    is_settling = stretch == 1
    local before = collectgarbage("count")
    for _ = 1, CALLS do
      action()
    end
    bytes = (collectgarbage("count") - before) * 1024
    if not is_settling then
      break
    end
  end
  collectgarbage("restart")
  if jit then
    jit.attach(note_trace)
  end
  return bytes
end

if jit then
  jit.off(garbage.bytes)
end

--- Fails, at the caller's line, if `action` makes any.
function garbage.expect_none(action)
  local bytes = garbage.bytes(action)
  if bytes ~= 0 then
    error(("%d calls make %g bytes of garbage"):format(CALLS, bytes), 2)
  end
end

return garbage

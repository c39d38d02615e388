-- Assertions. Each blames its caller's line, and NaN fails them all.
local Vector = require "spec.support.vector"
local stepper = require "spec.support.stepper"

local expect = {}

local function fail(format, ...)
  error(format:format(...), 3)
end

--- Two numbers or two vectors, within an absolute `tolerance`. By default it is 1e-9 of the
--- expected size, or of 1 if that is more.
function expect.near(actual, expected, tolerance)
  if actual == nil then
    fail("expected a value, got nil")
  elseif type(expected) == "number" then
    tolerance = tolerance or 1e-9 * math.max(1, math.abs(expected))
    if not (actual == expected or math.abs(actual - expected) <= tolerance) then
      fail("expected %.17g within %g, got %.17g", expected, tolerance, actual)
    end
  else
    actual, expected = Vector.of(actual), Vector.of(expected)
    tolerance = tolerance or 1e-9 * math.max(1, expected:length())
    local close = actual:distance(expected) <= tolerance
    if not close then
      fail("expected %s within %g, got %s", tostring(expected), tolerance, tostring(actual))
    end
  end
end

--- expect.refuses("out_of_range", projectile:aim(from, target))
function expect.refuses(reason, result, given)
  if result ~= nil or given ~= reason then
    fail("expected nil, %q; got %s, %s", reason, tostring(result), tostring(given))
  end
end

--- `text` holds each of the others, as plain text.
function expect.says(text, ...)
  for _, words in ipairs { ... } do
    if not tostring(text):find(words, 1, true) then
      fail("expected %q in:\n%s", words, tostring(text))
    end
  end
end

--- `action` raises with every one of `words` (a string or a list), and the message points at one
--- of its lines, so it must not end in a tail call. Returns the message.
function expect.raises(words, action)
  local ok, message = pcall(action)
  if ok then
    fail("expected an error, got none")
  end
  message = tostring(message)
  local source = debug.getinfo(action, "S")
  local file, line, text = message:match("^(.-):(%d+): (.*)")
  line = tonumber(line)
  if file ~= source.short_src or line < source.linedefined or line > source.lastlinedefined then
    fail("the error does not point at the caller's line: %s", message)
  end
  for _, word in ipairs(type(words) == "string" and { words } or words) do
    if not text:find(word, 1, true) then
      fail("the error does not say %q: %s", word, message)
    end
  end
  return message
end

--- Flown by the stepper, the shot meets `target` to the documented accuracy. `target` is a point
--- or a function from time to a point. Returns the shot.
function expect.hits(keys, target, shot, reason)
  if not shot then
    fail("expected a shot, got nil, %s", tostring(reason))
  end
  local goal = type(target) == "function" and target(shot.delay + shot.time) or target
  local miss =
    stepper.fly(keys, shot.origin, shot.velocity, shot.time, shot.direction):distance(goal)
  local allowed = stepper.allowance(keys, shot)
  if not (miss <= allowed and Vector.distance(shot.point, goal) <= allowed) then
    local off = Vector.distance(shot.point, goal)
    fail("the shot misses by %g and its point is off by %g; %g is allowed", miss, off, allowed)
  end
  return shot
end

return expect

-- Finds where a costly function with holes and jumps in it is zero. A scan brackets a change of
-- sign, and false position, with every other step a bisection, narrows it. If the scan finds none,
-- it is repeated ever closer round its best sample, for a narrow peak or the edge of a hole.

---@class leadshot.command.Trial
---@field x number
---@field gap? number nil in a hole
---@field [string] any whatever else the caller keeps with it

---@class leadshot.command.Sought
---@field best? leadshot.command.Trial the zero, or else the nearest to one
---@field found? boolean
---@field across? leadshot.command.Trial the other side, if the function jumps over zero
---@field others? leadshot.command.Trial[][] further brackets

local FIRST_SCAN, CLOSER_SCAN, MOST_SCANS, MOST_STEPS = 24, 6, 14, 100

-- As shares of a bracket's first gap: where to stop, and the most that is not a jump.
local EXACT, CLOSE = 1e-12, 1e-6

---@alias leadshot.command.Try fun(x: number): leadshot.command.Trial

---@param trial? leadshot.command.Trial
---@return number
local function size_of(trial)
  return trial and trial.gap and math.abs(trial.gap) or math.huge
end

---@param try leadshot.command.Try
---@param from number
---@param to number
---@param steps integer
---@return leadshot.command.Trial[][] brackets
---@return leadshot.command.Trial[] nearest the best trial, between its neighbours
local function scan(try, from, to, steps)
  local trials, brackets, best = {}, {}, 1
  for index = 1, steps + 1 do
    local share = (index - 1) / steps
    local trial, last = try(from * (1 - share) + to * share), trials[index - 1]
    trials[index], best = trial, size_of(trial) < size_of(trials[best]) and index or best
    local last_gap = last and last.gap
    if trial.gap == 0 and last_gap ~= 0 then
      brackets[#brackets + 1] = { trial, trial }
    elseif trial.gap and last_gap and trial.gap * last_gap < 0 then
      brackets[#brackets + 1] = { last, trial }
    end
  end
  return brackets,
    { trials[best - 1] or trials[best], trials[best], trials[best + 1] or trials[best] }
end

---@param try leadshot.command.Try
---@param a leadshot.command.Trial
---@param b leadshot.command.Trial
---@return leadshot.command.Sought
local function narrow(try, a, b)
  local scale, width = math.min(size_of(a) + size_of(b), 1e300), math.abs(b.x - a.x)
  scale = scale < 1e300 and scale or math.min(size_of(a), size_of(b))
  for step = 1, MOST_STEPS do
    if
      math.min(size_of(a), size_of(b)) <= EXACT * scale or math.abs(b.x - a.x) <= EXACT * width
    then
      break
    end
    local share = a.gap / (a.gap - b.gap)
    share = step % 2 == 1 and share > 0 and share < 1 and share or 0.5
    local trial = try(a.x + (b.x - a.x) * share)
    if not trial.gap then
      break
    elseif (trial.gap < 0) == (a.gap < 0) then
      a = trial
    else
      b = trial
    end
  end
  if size_of(b) < size_of(a) then
    a, b = b, a
  end
  local found = size_of(a) <= CLOSE * scale and size_of(a) < math.huge
  return { best = a, found = found, across = not found and b or nil }
end

---@param try leadshot.command.Try
---@param from number
---@param to number
---@return leadshot.command.Sought sought the zero nearest to `from`
return function(try, from, to)
  local brackets, nearest = scan(try, from, to, FIRST_SCAN)
  for _ = 2, MOST_SCANS do
    if brackets[1] or not nearest[2].gap then
      break
    end
    local closer
    brackets, closer = scan(try, nearest[1].x, nearest[3].x, CLOSER_SCAN)
    nearest = size_of(closer[2]) <= size_of(nearest[2]) and closer or nearest
  end
  local first
  while brackets[1] do
    local bracket = table.remove(brackets, 1)
    local sought = narrow(try, bracket[1], bracket[2])
    if sought.found then
      sought.others = brackets
      return sought
    end
    first = first or sought
  end
  return first or { best = nearest[2].gap and nearest[2] or nil }
end

-- Times a sweep, and shows how far it has got on a terminal.

---@class leadshot.command.Progress
---@field private console leadshot.command.Console
---@field private total number
---@field private started_clock number
---@field private started_time integer
---@field private next_tick number
---@field private on_terminal? boolean
---@field private shares_terminal? boolean
---@field private showing? boolean
local Progress = {}
Progress.__index = Progress

local TICK_SECONDS = 0.2

---@param console leadshot.command.Console
---@param total number
---@return leadshot.command.Progress
function Progress.new(console, total)
  return setmetatable({
    console = console,
    total = total,
    started_clock = os.clock(),
    started_time = os.time(),
    next_tick = TICK_SECONDS,
  }, Progress)
end

---Every so often, the seconds that the whole sweep is likely to take; otherwise nil.
---@param done integer
---@return number?
function Progress:tick(done)
  -- Lua has processor time, which misses waiting, and the time of day in whole seconds.
  local elapsed = math.max(os.clock() - self.started_clock, os.time() - self.started_time - 1)
  if elapsed < self.next_tick then
    return nil
  end
  self.next_tick = elapsed + TICK_SECONDS
  return elapsed * self.total / done
end

---@param done integer
---@param duration number as `tick` gave it
function Progress:show(done, duration)
  if self.on_terminal == nil then
    self.on_terminal = self.console.is_terminal("messages")
    self.shares_terminal = self.on_terminal and self.console.is_terminal("results")
  end
  if self.on_terminal then
    local share = done / self.total
    local percent, left = math.floor(100 * share), math.ceil(duration * (1 - share))
    self.console:status(("%d%%  %d of %d rows, %d s left"):format(percent, done, self.total, left))
    self.showing = true
  end
end

---Makes way for other output.
function Progress:clear()
  if self.showing then
    self.console:status("")
    self.showing = false
  end
end

---Makes way for a row, if rows go to the terminal too.
function Progress:clear_for_row()
  if self.shares_terminal then
    self:clear()
  end
end

return Progress

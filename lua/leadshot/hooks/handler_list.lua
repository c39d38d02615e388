-- The handlers of one event. They are kept by id, and put in order only when the event comes.
local next = require((...):match("^(.*)%.hooks%.") .. ".base.tables").next

---@alias leadshot.Shelter fun(action: function, ...: any): boolean, any

---@class (private) leadshot.Handler
---@field id string
---@field event string
---@field priority number
---@field run fun(first: any, second: any): boolean, any answers as pcall does
---@field position string "file:line: " of the function, for faults that have no line of their own
---@field shelter leadshot.Shelter? a mod's: it runs library code that may call the mod's functions
---@field turn integer breaks ties of priority between ids
---@field place integer breaks them within one id
---@field removed boolean?

---@class (private) leadshot.HandlerList
---@field event string
---@field count integer
---@field turns integer
---@field by_id table<string, leadshot.Handler[]>
---@field ordered leadshot.Handler[]? is dropped on any change, and so never changed itself
local HandlerList = {}
HandlerList.__index = HandlerList

---@param event string
---@return leadshot.HandlerList
function HandlerList.new(event)
  return setmetatable({ event = event, count = 0, turns = 0, by_id = {} }, HandlerList)
end

---Makes `handlers` the only ones that `id` has. They keep the old ones' turn, so reloading a mod
---does not reorder it, and take over their records, so an event that is under way calls the new
---function and never one that has been removed.
---@param id string
---@param handlers table[] each with `run`, `priority`, `position` and perhaps `shelter`
function HandlerList:replace(id, handlers)
  local records = self.by_id[id] or {}
  self.count, self.turns, self.ordered = self.count + #handlers - #records, self.turns + 1, nil
  local turn = records[1] and records[1].turn or self.turns
  for place, new in ipairs(handlers) do
    local record = records[place] or { id = id, event = self.event, turn = turn, place = place }
    record.run, record.priority = new.run, new.priority or 0
    record.position, record.shelter = new.position, new.shelter
    records[place] = record
  end
  for place = #records, #handlers + 1, -1 do
    records[place].removed = true
    records[place] = nil
  end
  self.by_id[id] = records[1] and records
end

---@param first leadshot.Handler
---@param second leadshot.Handler
---@return boolean
local function runs_before(first, second)
  if first.priority ~= second.priority then
    return first.priority < second.priority
  elseif first.turn ~= second.turn then
    return first.turn < second.turn
  end
  return first.place < second.place
end

---@return leadshot.Handler[]
function HandlerList:in_order()
  local ordered = self.ordered
  if not ordered then
    ordered = {}
    for _, records in next, self.by_id do
      for _, record in ipairs(records) do
        ordered[#ordered + 1] = record
      end
    end
    table.sort(ordered, runs_before)
    self.ordered = ordered
  end
  return ordered
end

return HandlerList

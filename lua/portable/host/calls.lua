--- Calls into the translated module, with room on its C stack.
local heap = require("portable.host.heap")
local runtime = require("portable.runtime.init")

local pcall = pcall

-- Each call has ROOM bytes at least. One from a callback goes on below its caller, or if too little
-- is left there, on a further stack.
local ROOM, STACK_SIZE = 96 * 1024, 160 * 1024

-- A function that calls no other may use this much below the pointer, without moving it.
local RED_ZONE = 128

local further = {} ---@type table<number, number> the bottom of each stack, by the last one's limit

--- As pcall, with one result.
---@param action function
---@param a? number
---@param b? number
---@param c? number
---@param d? number
---@return boolean ok, any result
return function(action, a, b, c, d)
  local stack = runtime.stack
  local pointer, limit = stack.pointer, stack.limit
  local top = pointer - RED_ZONE
  if top - limit < ROOM then
    further[limit] = further[limit] or heap.allocate(STACK_SIZE)
    top, stack.limit = further[limit] + STACK_SIZE, further[limit] + RED_ZONE
  end
  stack.pointer = top
  local ok, result = pcall(action, top, a, b, c, d)
  stack.pointer = pointer
  stack.limit = limit
  return ok, result
end

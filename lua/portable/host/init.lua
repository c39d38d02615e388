--- Runs the translated core and binding as a Lua module, in place of a binary.
local c_api = require("portable.host.c_api")
local call = require("portable.host.calls")
local heap = require("portable.host.heap")
local libc = require("portable.host.libc")
local runtime = require("portable.runtime.init")
local strings = require("portable.host.strings")
local userdata = require("portable.host.userdata")

local host = {}

--- What the module may call.
---@type table<string, function>
host.imports = {}
for _, part in ipairs({ libc, c_api.imports }) do
  for name, action in pairs(part) do
    host.imports[name] = action
  end
end

--- A status that no entry point gives, which sends the call to the ordinary binding.
local NOT_HANDLED = -1

--- The way to the FFI's entry points. Their array is a part of the module's own table of doubles.
---@param private leadshot.Private
---@return leadshot.Link
local function link_to(private)
  local address, address_of = heap.allocate(8 * private.constants.IO_SIZE), heap.address_of
  local link = { io = runtime.D, slots = {}, has_userdata = userdata.is_real }
  for name, slot in pairs(private.slots) do
    link.slots[name] = math.floor(address / 8) + slot
  end
  function link.entry(name)
    -- The bytes of a function pointer, which is an index in a short table.
    local low, high = private.entries[name]:byte(1, 2)
    local pointed_at, pointer = c_api.pointed_at, low + 256 * high
    return function(_, first, second, third)
      local a, b, c = address_of[first], address_of[second], address_of[third]
      -- A table may have been given one of our metatables.
      if first and not a or second and not b or third and not c then
        return NOT_HANDLED
      end
      local ok, status = call(pointed_at[pointer], address, a or 0, b or 0, c or 0)
      return ok and status or error(status, 0)
    end
  end
  return link
end

--- Readies any translated module for calls.
---@param instantiate fun(runtime: table, imports: table): portable.Instance
---@return table<string, any> exports
function host.start(instantiate)
  local instance = instantiate(runtime, host.imports)
  c_api.pointed_at = instance.pointed_at
  strings.start(instance.exports.__data_end)
  heap.start(instance.exports.__heap_base)
  return instance.exports
end

--- The module outlives a reload, as a binary does, so that old objects keep working.
---@param instantiate fun(runtime: table, imports: table): portable.Instance
---@param checksum string of this file
---@return table native what luaopen_leadshot_core gives
function host.open(instantiate, checksum)
  local lasting = debug and debug.getregistry and debug.getregistry() or {}
  local key = "leadshot " .. checksum
  if not lasting[key] then
    local open = host.start(instantiate).luaopen_leadshot_core
    lasting[key] = function()
      local native = c_api.run(open)
      native.private.link = link_to(native.private)
      return native
    end
  end
  return lasting[key]()
end

return host

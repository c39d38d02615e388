--- Strings on their way between Lua and the module's memory.
local heap = require("portable.host.heap")
local memory = require("portable.runtime.memory")
local words = require("portable.runtime.words")

local strings = {}

local MOST_BYTES_KEPT = 8192

local known = {} ---@type table<number, string> constants and lent strings, by address
local constants_end = 0
local lent, lent_bytes = {}, 0 ---@type table<string, number>, number

---@param address number below which the module's strings never change
function strings.start(address)
  constants_end = address
end

---@param address number of a C string
---@return string
function strings.at(address)
  local text = known[address] or memory.read(address)
  if address < constants_end then
    known[address] = text
  end
  return text
end

--- A copy for C to read, which lasts at least until the outermost call returns.
---@param text string
---@return number address
function strings.lend(text)
  if not lent[text] then
    local address = heap.allocate(#text + 1)
    memory.write(address, text .. "\0")
    known[address] = text:sub(1, (text:find("\0", 1, true) or 0) - 1)
    lent[text], lent_bytes = address, lent_bytes + #text + 16
  end
  return lent[text]
end

--- For when no C function is running.
function strings.take_back()
  if lent_bytes > MOST_BYTES_KEPT then
    local old = lent
    lent, lent_bytes = {}, 0
    for text, address in pairs(old) do
      known[address] = nil
      heap.free(address, #text + 1)
    end
  end
end

--- As C's vsprintf.
---@param format number the address of the format
---@param arguments number a va_list: the address of the next, with each aligned to its size
---@param double_format? string what %f stands for
---@return string
function strings.format(format, arguments, double_format)
  local function next_argument(size)
    arguments = arguments + -arguments % size + size
    return size == 8 and memory.D[arguments / 8 - 1] or memory.W[arguments - 4]
  end
  return (
    strings.at(format):gsub("(%%[-+ #%d.]*)[lz]?(.)", function(flags, kind)
      if kind == "%" then
        return "%"
      elseif kind == "s" then
        local text = strings.at(next_argument(4))
        return flags == "%" and text or (flags .. "s"):format(text)
      elseif kind == "p" then
        return ("0x%08x"):format(next_argument(4))
      elseif kind:find("[efg]") then
        return (kind == "f" and double_format or flags .. kind):format(next_argument(8))
      elseif kind:find("[cdi]") then
        return (flags .. kind):format(words.signed(next_argument(4)))
      end
      return (flags .. (kind == "u" and "d" or kind)):format(next_argument(4))
    end)
  )
end

return strings

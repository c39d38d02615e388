--- Reads the bytes, numbers and lists of WebAssembly's binary format.

---@class portable.Reader
---@field bytes string
---@field at integer the next byte's position
local Reader = {}
Reader.__index = Reader

---@param bytes string
---@return portable.Reader
function Reader.new(bytes)
  return setmetatable({ bytes = bytes, at = 1 }, Reader)
end

---@return boolean
function Reader:is_done()
  return self.at > #self.bytes
end

---@param count integer
---@return string
function Reader:take(count)
  if self.at + count - 1 > #self.bytes then
    error("the module is cut short", 0)
  end
  self.at = self.at + count
  return self.bytes:sub(self.at - count, self.at - 1)
end

---@return integer
function Reader:byte()
  return self:take(1):byte()
end

---@return integer
function Reader:word()
  local a, b, c, d = self:take(4):byte(1, 4)
  return a + 256 * (b + 256 * (c + 256 * d))
end

--- An unsigned LEB128 number.
---@return integer
function Reader:size()
  local byte = self:byte()
  return byte < 128 and byte or byte - 128 + 128 * self:size()
end

--- A signed LEB128 number, as the two unsigned words of its 64 bits.
---@return number low, number high
function Reader:signed()
  local bits = {}
  repeat
    local byte = self:byte()
    for place = 0, 6 do
      bits[#bits + 1] = math.floor(byte / 2 ^ place) % 2
    end
  until byte < 128
  local low, high, sign = 0, 0, bits[#bits]
  for place = 32, 1, -1 do
    low, high = 2 * low + (bits[place] or sign), 2 * high + (bits[place + 32] or sign)
  end
  return low, high
end

--- Bytes that follow their count.
---@return string
function Reader:text()
  return self:take(self:size())
end

---@generic T
---@param read_item fun(reader: portable.Reader): T
---@return T[]
function Reader:list(read_item)
  local items = {}
  for index = 1, self:size() do
    items[index] = read_item(self)
  end
  return items
end

return Reader

--- The commonest vector arithmetic for the plain-Lua core, with its checks written out: in an
--- interpreter each helper's call costs more than the sums. Any operand that is not one of our
--- vectors, with numbers in it, goes to the general function in luajit/.
local unrolled = require((...):match("^(.*)%.ffi%.") .. ".ffi.unrolled")

-- <part|joint> is the part for each axis in turn, with # as its letter and the joint in between.
local OF_VECTORS = [[
local OURS, general, metatable_of, setmetatable, type = ...
return function(a, b)
  if metatable_of(a) == OURS and metatable_of(b) == OURS then
    local <a#, b#|, > = <a.#, b.#|, >
    if <type(a#) == "number" and type(b#) == "number"| and > then return ($result) end
  end
  return general(a, b)
end]]

local OF_VECTOR_AND_NUMBER = [[
local OURS, general, metatable_of, setmetatable, type = ...
return function(a, b)
  if metatable_of(a) == OURS and type(b) == "number" and b - b == 0 then
    local <a#|, > = <a.#|, >
    if <type(a#) == "number"| and > then return ($result) end
  end
  return general(a, b)
end]]

---@param source string
---@param axes string a letter for each
---@return string
local function for_each_axis(source, axes)
  return (
    source:gsub("<(.-)|(.-)>", function(part, joint)
      local parts = {}
      for axis in axes:gmatch(".") do
        parts[#parts + 1] = part:gsub("#", axis)
      end
      return table.concat(parts, joint)
    end)
  )
end

---@param ls table
---@param bridge leadshot.Bridge
return function(ls, bridge)
  for name, axes in pairs({ vec2 = "xy", vec3 = "xyz" }) do
    local ours, sample = bridge.classes[name].metatable, ls[name]()
    local function compile(general, template, result)
      local source = for_each_axis(unrolled.fill(template, { result = result }), axes)
      return (unrolled.compile(source, ours, general, bridge.metatable_of, setmetatable, type))
    end
    bridge.override(name, { dot = compile(sample.dot, OF_VECTORS, "<a# * b#| + >") }, {
      __add = compile(ours.__add, OF_VECTORS, "setmetatable({ <# = a# + b#|, > }, OURS)"),
      __sub = compile(ours.__sub, OF_VECTORS, "setmetatable({ <# = a# - b#|, > }, OURS)"),
      __mul = compile(ours.__mul, OF_VECTOR_AND_NUMBER, "setmetatable({ <# = a# * b|, > }, OURS)"),
    })
  end
end

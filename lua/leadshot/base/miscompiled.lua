-- LuaJIT for x64 from before April 2022 can compile `next` into a crash, when the trace is short of
-- registers. Those builds all call themselves beta3.
local jit = package.loaded.jit

local miscompiled = {}

---Keeps a function that uses `next` out of the traces of such a LuaJIT.
---@param action function
function miscompiled.shield_next(action)
  if jit and jit.arch == "x64" and jit.version:find("beta3") then
    jit.off(action)
  end
end

return miscompiled

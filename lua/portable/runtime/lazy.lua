--- Compiles each translated function when it is first called. A game uses few of them, and their
--- text takes half the memory of their bytecode.
local expand = require("portable.runtime.shorthand").expand

local load_text = loadstring or load -- luacheck: ignore

-- Each function is loaded under this file's name, by which the guard on mods knows the core's code.
local CHUNK_NAME = debug and debug.getinfo and debug.getinfo(1, "S").source

---@param runtime table
---@param head string declares the runtime's names, given F, T and `runtime`
---@param sources table<string, string> of each function in shorthand, by name
---@param pointers table<number, string> the name of the function that each pointer stands for
---@param F table<string, function> starts with the imports
---@return table<number, function> T the functions by pointer
return function(runtime, head, sources, pointers, F)
  local T = {}
  setmetatable(F, {
    __index = function(_, name)
      local chunk = assert(load_text(head .. "return " .. expand(sources[name]), CHUNK_NAME))
      F[name] = chunk(F, T, runtime)
      sources[name] = nil
      return F[name]
    end,
  })
  return setmetatable(T, {
    __index = function(_, pointer)
      T[pointer] = F[pointers[pointer] or error("leadshot: a call through a bad pointer", 0)]
      return T[pointer]
    end,
  })
end

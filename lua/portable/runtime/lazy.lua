--- Compiles each translated function when it is first called. A game uses few of them, and their
--- text takes a fraction of the memory of their bytecode.
local gsub = string.gsub -- Strings have other methods while a mod runs.
local load_text = loadstring or load -- luacheck: ignore

-- Each function is loaded under this file's name, by which the guard on mods knows the core's code.
local CHUNK_NAME = debug and debug.getinfo and debug.getinfo(1, "S").source

-- A long function gives LuaJIT traces with too many values, which fail, or else fill its cache and
-- flush the game's own. Its interpreter is quicker than that.
local LONGEST_TRACED, jit = 2500, jit

---@param runtime table
---@param head string declares the runtime's names, given F, T and `runtime`
---@param sources table<string, string> of each function in shorthand, by name
---@param phrases table<string, string> what each byte from 128 on stands for there
---@param pointers table<number, string> the name of the function that each pointer stands for
---@param F table<string, function> starts with the imports
---@return table<number, function> T the functions by pointer
return function(runtime, head, sources, phrases, pointers, F)
  local T = {}
  setmetatable(F, {
    __index = function(_, name)
      local code = gsub(sources[name], "[\128-\255]", phrases)
      local chunk = assert(load_text(head .. "return " .. code, CHUNK_NAME))
      F[name] = chunk(F, T, runtime)
      sources[name] = nil
      if jit and jit.off and #code > LONGEST_TRACED then
        jit.off(F[name])
      end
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

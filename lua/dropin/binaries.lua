--- Opens the binary in native/ that suits this platform and this Lua.
local module_name = ...
local files = require(module_name:match("^(.*)[./]binaries$") .. ".files")

local OPEN_FUNCTION = "luaopen_leadshot_core"
local LUA = "lua" .. _VERSION:sub(5)
local IS_WINDOWS = (package.config or ""):sub(1, 1) == "\\"

--- PUC Lua cannot say where it runs, so it tries each; a system refuses a foreign binary.
---@return string[]
local function platforms()
  if jit then
    return { (jit.os == "OSX" and "macos" or jit.os:lower()) .. "-" .. jit.arch }
  end
  local names = {}
  for _, system in ipairs(IS_WINDOWS and { "windows" } or { "linux", "macos", "bsd" }) do
    for _, processor in ipairs({ "x64", "arm64", "x86", "arm" }) do
      names[#names + 1] = system .. "-" .. processor
    end
  end
  return names
end

---@param platform string
---@return string
local function binary_name(platform)
  return ("leadshot-%s-%s.%s"):format(platform, LUA, IS_WINDOWS and "dll" or "so")
end

--- package.loadlib reads a Windows path in the local code page, and LÖVE gives UTF-8, so it would
--- fail for a player called Zoë. A library that is loaded already is found by its bare name.
---@param path string
---@return string
local function loadable_name(path)
  if not (IS_WINDOWS and jit and path:find("[\128-\255]")) then
    return path
  end
  local _, ffi = pcall(require, "ffi")
  ffi.cdef([[
    int leadshot_widen(unsigned, unsigned long, const char *, int, uint16_t *, int)
      __asm__("MultiByteToWideChar");
    void *leadshot_load_library(const uint16_t *) __asm__("LoadLibraryW");
  ]])
  local UTF8, wide = 65001, ffi.new("uint16_t[?]", #path + 1)
  ffi.C.leadshot_widen(UTF8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
  return ffi.C.leadshot_load_library(wide) ~= nil and path:match("[^/\\]*$") or path
end

---@param store leadshot.dropin.Store
---@param folder string
---@param name string
---@return table? native nil if there is no such binary
local function open(store, folder, name)
  local path = store.real_path(folder, name)
  if not path then
    return nil
  end
  local open_function, problem = package.loadlib(loadable_name(path), OPEN_FUNCTION)
  if not open_function then
    error(("it is damaged, or built for another Lua or system (%s)"):format(problem), 0)
  end
  return open_function("leadshot.core")
end

-- A Linux binary does not suit these, whatever LuaJIT calls them.
local HAS_NO_BINARY = { Android = true, iOS = true, Web = true }

--- Tries each binary that may suit, through `attempt`, until that gives one.
---@param attempt fun(name: string, open: function, ...): table?
---@return table? native, string? absence what is missing
return function(attempt)
  local system = love and love._os
  if HAS_NO_BINARY[system] or not package.loadlib then
    return nil, (system or "this Lua") .. " cannot load a binary from leadshot's folder"
  end
  local is_found, store, folder = pcall(files.locate, module_name)
  if not is_found then
    return nil, "leadshot's folder is not on a disk"
  end
  folder = folder .. "native/"
  for _, platform in ipairs(platforms()) do
    local name = binary_name(platform)
    local native = attempt(folder .. name, open, store, folder, name)
    if native then
      return native
    end
  end
  local present = table.concat(store.binaries(folder), ", ")
  return nil,
    ("%s is missing, so there is no binary for %s on this platform%s"):format(
      folder .. binary_name(jit and platforms()[1] or "PLATFORM"),
      jit and "LuaJIT" or _VERSION,
      present ~= "" and "; the folder holds " .. present or ""
    )
end

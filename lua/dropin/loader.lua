--- The drop-in's loader: returns the table of the native module, from the binary in native/ that
--- suits this platform and this Lua. `make dropin` puts it in place of leadshot/loader.lua.
local module_name = ...
local root = module_name:match("^(.*)[./]loader$")
local files = require(root .. ".files")
local interface = require(root .. ".interface")
local stamp = require(root .. ".stamp")

local OPEN_FUNCTION = "luaopen_leadshot_core"
local LUA = "lua" .. _VERSION:sub(5)
local IS_WINDOWS = package.config:sub(1, 1) == "\\"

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
  local ffi = require("ffi")
  ffi.cdef([[
    int leadshot_widen(unsigned, unsigned long, const char *, int, uint16_t *, int)
      __asm__("MultiByteToWideChar");
    void *leadshot_load_library(const uint16_t *) __asm__("LoadLibraryW");
  ]])
  local UTF8, wide = 65001, ffi.new("uint16_t[?]", #path + 1)
  ffi.C.leadshot_widen(UTF8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
  return ffi.C.leadshot_load_library(wide) ~= nil and path:match("[^/\\]*$") or path
end

---@param path string
---@return table? native, string? problem
local function open(path)
  local open_function, problem = package.loadlib(loadable_name(path), OPEN_FUNCTION)
  if not open_function then
    return nil, problem
  end
  local opened, native = pcall(open_function, "leadshot.core")
  if not opened then
    return nil, tostring(native)
  end
  problem = stamp.fault(native, interface)
  return not problem and native or nil, problem
end

---@param problem string
local function fail(problem)
  local command = "make dropin" .. (jit and "" or " LUA=" .. LUA)
  local advice = "leadshot: %s\nIn a checkout of leadshot, run `%s` on this platform (or `make "
    .. "dropin-windows` or `make dropin-arm64` on Linux), and copy build/dropin/leadshot again."
  error(advice:format(problem, command), 0)
end

-- A host that links the module statically has no use for a binary.
if package.preload["leadshot.core"] then
  local native = require("leadshot.core")
  local fault = stamp.fault(native, interface)
  return fault and error("leadshot: " .. fault, 0) or native
end

local store, folder = files.locate(module_name)
folder = folder .. "native/"
local problems = {}
for _, platform in ipairs(platforms()) do
  local name = binary_name(platform)
  local path = store.real_path(folder, name)
  if path then
    local native, problem = open(path)
    if native then
      return native
    end
    local message = "%s does not load: it is damaged, or built for another Lua or system (%s)."
    problems[#problems + 1] = message:format(folder .. name, problem)
  end
end
if #problems > 0 then
  fail(table.concat(problems, "\n"))
end

local present = table.concat(store.binaries(folder), ", ")
fail(
  ("%s is missing, so there is no binary for %s on this platform.%s"):format(
    folder .. binary_name(jit and platforms()[1] or "PLATFORM"),
    jit and "LuaJIT" or _VERSION,
    present ~= "" and " The folder holds " .. present .. "." or ""
  )
)

--- The drop-in's loader, which stands in place of leadshot/loader.lua. It returns the table of the
--- native module if a binary loads, and else that of the same core as plain Lua.
local root = (...):match("^(.*)[./]loader$")
local interface = require(root .. ".interface")
local open_binary = require(root .. ".binaries")
local stamp = require(root .. ".stamp")

local CORE = "leadshot.core"

local failures = {} ---@type string[] of the binaries that are there

---@param name string of what `open` loads
---@param open fun(...): table? gives nil if there is none, and raises if it does not load
---@param ... any
---@return table? native
local function attempt(name, open, ...)
  local opened, native = pcall(open, ...)
  local fault = not opened and tostring(native) or native and stamp.fault(native, interface)
  if fault then
    failures[#failures + 1] = ("%s does not load: %s"):format(name, (fault:gsub("^leadshot: ", "")))
    return nil
  end
  return native
end

---@param name string
---@return table? module nil if there is none
local function require_if_there(name)
  local loaded, module = pcall(require, name)
  if not loaded and not tostring(module):find(("module '%s' not found"):format(name), 1, true) then
    error(module, 0)
  end
  return loaded and module or nil
end

-- A host that links the module statically has no use for a binary.
local is_linked = package.preload and package.preload[CORE]
local native, absence = is_linked and attempt(CORE, require, CORE), nil
if not native then
  native, absence = open_binary(attempt)
end
if not (native or is_linked) and package.loadlib then
  native = attempt(CORE, require_if_there, CORE)
end
if native then
  return native
end

local reason = #failures > 0 and table.concat(failures, "; ") or absence
native = require_if_there(root .. ".portable")
local fault = native and stamp.fault(native, interface)
if fault or not native then
  local advice = "leadshot: %s, and %s.\nCopy the whole folder again from a release; or in a "
    .. "checkout, run `make dropin%s` on this platform, and copy build/dropin/leadshot."
  local lacking = fault and "portable.lua is from another version" or "portable.lua is missing"
  error(advice:format(reason, lacking, jit and "" or " LUA=lua" .. _VERSION:sub(5)), 0)
end
if #failures > 0 and io and io.stderr then
  io.stderr:write("leadshot: ", reason, ". It runs as plain Lua instead, which is slower.\n")
end
native.private.reason = reason
return native

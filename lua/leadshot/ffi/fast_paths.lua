--- Routes hot calls through the FFI. csrc/lua/ffi/ffi_io.h describes the other side.
---
--- Each function here handles only what is well-formed, and tail-calls the native one with anything
--- else: so there is one wording of every error, and it still points at the caller's line. Other
--- calls are kept out of tail position, by brackets, as a trace may hold only a few tail calls.
local root = (...):match("^(.*)%.ffi%.")

-- These need only the bridge, and so also serve the plain-Lua core, on any Lua.
-- The brackets drop the second result that Lua 5.4's require has.
local AREAS = {
  (require(root .. ".ffi.fast_type")),
  (require(root .. ".ffi.fast_lead")),
  (require(root .. ".ffi.fast_quat")),
  (require(root .. ".ffi.fast_motion")),
  (require(root .. ".ffi.fast_aim")),
  (require(root .. ".ffi.fast_homing")),
  (require(root .. ".ffi.fast_turret")),
  (require(root .. ".ffi.fast_batch")),
  (require(root .. ".ffi.fast_pool")),
}

-- These tell a userdata from a table, which the plain-Lua core cannot make on every Lua.
local USERDATA_AREAS = {
  (require(root .. ".ffi.fast_flight")),
}

---@param ls table the public table, which is changed
---@param private leadshot.Private
---@param kit leadshot.Kit
return function(ls, private, kit)
  local bridge = require(root .. ".ffi.bridge")(private, kit)
  if bridge.is_plain_lua then
    require(root .. ".ffi.interpreted").quicken_vectors(bridge)
    require(root .. ".ffi.interpreted_vectors")(ls, bridge)
  end
  for _, install in ipairs(AREAS) do
    install(ls, bridge)
  end
  for _, install in ipairs(bridge.has_userdata and USERDATA_AREAS or {}) do
    install(ls, bridge)
  end
end

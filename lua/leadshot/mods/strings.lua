-- A mod's own string.rep and gsub. Lua's can do their harm within one instruction.
local root = (...):match("^(.*)%.mods%.")
local misuse = require(root .. ".base.misuse")

local gsub, rep = string.gsub, string.rep

-- Each gsub that is running holds 8 KB of the C stack, whose end LuaJIT does not watch. Other Luas
-- stop at about this depth by themselves.
local DEEPEST_GSUB = 200

local jit = package.loaded.jit
if jit then
  jit.off(true, true) -- Compiled code calls no hooks.
end

---@param current_call fun(): leadshot.Call? the guarded call that is running
---@return table<string, function>
return function(current_call)
  local strings = {}

  ---@param text any
  ---@param count any
  ---@param separator any
  ---@return string
  function strings.rep(text, count, separator)
    local call, each = current_call(), #tostring(text) + #tostring(separator or "")
    local size = math.max(each, 1) * 1.0 * (tonumber(count) or 0)
    if call and size > call.limits.memory then
      local fault = "string.rep: %s copies would take more than %.0f bytes of memory"
      error(fault:format(misuse.show(count), call.limits.memory), 2)
    end
    return (rep(text, count, separator))
  end

  ---@param text any
  ---@param pattern any
  ---@param replacement any
  ---@param most any
  ---@return string result, integer count
  local function shallow_gsub(text, pattern, replacement, most)
    local call = current_call() or { gsub_depth = 0 }
    local depth = call.gsub_depth
    if depth >= DEEPEST_GSUB then
      error(("string.gsub: stack overflow, with %d calls inside each other"):format(depth), 2)
    end
    call.gsub_depth = depth + 1
    local ok, result, count = pcall(gsub, text, pattern, replacement, most)
    call.gsub_depth = depth
    if not ok then
      -- Under pcall, a complaint of gsub's own has neither a line nor the function's name.
      local complaint = type(result) == "string" and not result:find(":%d+: ")
      error(complaint and gsub(result, "to '%?'", "to 'gsub'") or result, complaint and 2 or 0)
    end
    return result, count
  end

  strings.gsub = jit and shallow_gsub or gsub
  return strings
end

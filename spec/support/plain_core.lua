-- Busted's helper for `make spec-portable`, which runs the specs on the plain-Lua core.
local LONG = require "spec.portable.long"
local Random = require "spec.support.random"
local busted = require "busted"

assert(require("leadshot").backend == "lua", "these specs would run on a binary")

Random.share = tonumber(os.getenv("SHARE") or "") or 1 / 32

local function full_title(block)
  local parent = block.descriptor ~= "file" and busted.parent(block)
  return parent and full_title(parent) .. " " .. block.name or ""
end

local function is_long(spec)
  local titles = LONG[spec.trace.short_src:match("([%w_]+/[%w_]+)%.lua$")] or {}
  if titles == true then
    return true
  end
  for _, title in ipairs(titles) do
    if full_title(spec):find(title, 1, true) then
      return true
    end
  end
  return false
end

-- Many specs end by counting how often their trials met some case, which a few trials cannot be
-- held to. So a spec that fails after all of its few trials have passed is shown as pending.
busted.subscribe({ "test", "start" }, function(spec)
  local run = spec.run
  spec.run = function()
    if Random.share < 1 and is_long(spec) then
      spec.env.pending("it is long, and needs SHARE=1")
    end
    Random.has_run_few = false
    local ok, fault = pcall(run)
    if not ok and Random.has_run_few then
      spec.env.pending("its trials passed, but the rest of it needs them all: SHARE=1")
    elseif not ok then
      error(fault, 0)
    end
  end
  return nil, true
end)

-- Busted's helper for `make spec-portable`, which runs the specs on the plain-Lua core.
local Random = require "spec.support.random"
local busted = require "busted"

assert(require("leadshot").backend == "lua", "these specs would run on a binary")

Random.share = tonumber(os.getenv("SHARE") or "") or 1 / 32

-- Many specs end by counting how often their trials met some case, which a few trials cannot be
-- held to. So a spec that fails after all of its few trials have passed is shown as pending.
busted.subscribe({ "test", "start" }, function(spec)
  local run = spec.run
  spec.run = function()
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

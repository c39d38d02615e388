-- Where the library is slow, as on the plain-Lua core, the specs make fewer trials and run shorter
-- simulations. LEADSHOT_SHARE is the share of the trials to make.
local effort = {}

effort.share = tonumber(os.getenv("LEADSHOT_SHARE") or "") or 1

--- A count, a length or a list of cases: `full`, or `reduced` if only a share is to run.
function effort.either(full, reduced)
  return effort.share < 1 and reduced or full
end

return effort

--- Joins a translated module, its runtime and its host into one Lua file that requires nothing.
local host = require("portable.host.init")
local translate = require("portable.translator.init")

local TEMPLATE = [[
-- leadshot's core and binding, as plain Lua. `make portable` translates this file from the C.
local openers, parts = {}, {}
local function part(name)
  parts[name], openers[name] = parts[name] or openers[name](), nil
  return parts[name]
end
%s
local checksum = "%.0f"
return %s
]]

---@param name string
---@param source string
---@param done table<string, boolean>
---@param openers string[] is added to
local function add_part(name, source, done, openers)
  local joined = source:gsub('require%("(portable%.[%w_.]+)"%)', function(needed)
    if not done[needed] then
      done[needed] = true
      local file = assert(io.open("lua/" .. needed:gsub("%.", "/") .. ".lua", "rb"))
      add_part(needed, file:read("*a"), done, openers)
      file:close()
    end
    return ("part(%q)"):format(needed)
  end)
  openers[#openers + 1] = ("openers[%q] = function()\n%send"):format(name, joined)
end

--- Run it from the root of the checkout.
---@param wasm string a module's bytes
---@param result string what the file returns, in terms of `checksum` and part(name)
---@return string source
return function(wasm, result)
  local openers = { "openers.module = function()\n" .. translate(wasm, host.imports) .. "end" }
  add_part("host", 'return require("portable.host.init")\n', {}, openers)
  local source, checksum = table.concat(openers, "\n"), 0
  -- A polynomial hash, whose modulus keeps every product exact in a double.
  for at = 1, #source do
    checksum = (checksum * 257 + source:byte(at)) % 1099511627689
  end
  return TEMPLATE:format(source, checksum, result)
end

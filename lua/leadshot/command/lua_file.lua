-- Runs a Lua file of the user's, as an editor saved it, and gives what it returns.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local lookalikes = require(root .. ".base.lookalikes")
local runner = require(root .. ".scenario.runner")

local load_text = rawget(_G, "loadstring") or load

---@param path string
---@param bytes string
---@return function
local function compile(path, bytes)
  if bytes:find("^\255\254") or bytes:find("^\254\255") then
    failure.raise("%s is saved as UTF-16; save it as UTF-8", path)
  end
  -- A first line for the shell becomes a comment, which keeps the line numbers.
  local code = bytes:gsub("^\239\187\191", ""):gsub("^#", "--")
  if code:find("^\27") then
    failure.raise("%s is compiled Lua; it must be source text", path)
  end
  local line, advice = lookalikes.in_source(code)
  if line then
    failure.raise("%s:%d: %s", path, line, advice)
  end
  local chunk, problem = load_text(code, "@" .. path)
  if not chunk then
    failure.raise(runner.with_full_name(tostring(problem), path) or tostring(problem))
  end
  return chunk --[[@as function]]
end

---@param path string
---@param bytes string
---@return any
return function(path, bytes)
  local chunk = compile(path, bytes)
  local beside = ";" .. (path:match("^(.*[/\\])") or "./") .. "?.lua"
  if not package.path:find(beside, 1, true) then
    package.path = package.path .. beside
  end
  local ran, result = xpcall(chunk, runner.handler_for(chunk))
  if not ran then
    failure.raise(tostring(result))
  end
  return result
end

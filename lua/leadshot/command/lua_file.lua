-- Runs a Lua file of the user's, as an editor saved it, and gives what it returns.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local runner = require(root .. ".scenario.runner")
local source_text = require(root .. ".base.source_text")

local load_text = rawget(_G, "loadstring") or load

---@param path string
---@param bytes string
---@return function
local function compile(path, bytes)
  local code, fault = source_text(bytes, path)
  if not code then
    failure.raise(fault --[[@as string]])
  end
  local chunk, problem = load_text(code --[[@as string]], "@" .. path)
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

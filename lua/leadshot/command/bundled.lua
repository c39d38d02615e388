-- The scenarios that come with the library.

local root = (...):match("^(.*)%.command%.")
local files = require(root .. ".command.files")

local bundled = {}

-- Lua cannot list a folder, so the names are kept here, in the order that suits a reader.
bundled.NAMES = {
  "lead",
  "landing",
  "volleyball",
  "submarine",
  "turret",
  "tower_defence",
  "grenade",
  "engine_true",
  "archer",
  "free_kick",
  "rocket",
  "missiles",
  "platformer",
  "tennis",
  "pong",
  "artillery",
  "point_defence",
  "ship",
  "weapon_balance",
}

local LIBRARY = debug.getinfo(1, "S").source:match("^@(.-)command[/\\]bundled%.lua$") or ""
local INSTALLED = LIBRARY .. "examples/"
local CHECKOUT = (LIBRARY:match("^(.-)lua[/\\]leadshot[/\\]$") or LIBRARY .. "../../")
  .. "examples/"

---@param name string under examples/, without the ending
---@return string
local function path_of(name)
  local installed = INSTALLED .. name .. ".lua"
  return files.exists(installed) and installed or CHECKOUT .. name .. ".lua"
end

---@param name string
---@return string? path
function bundled.path(name)
  for _, known in ipairs(bundled.NAMES) do
    if known == name then
      return path_of(name)
    end
  end
end

---@param name string
---@return string path where a bundled mod of that name would be
function bundled.mod_path(name)
  return path_of("mods/" .. name)
end

---Reads what the user named: a file of exactly that name comes first, then a bundled one, then the
---name with ".lua".
---@param name string
---@param bundled_path string? where a bundled file of that name would be
---@param console leadshot.command.Console
---@return string? bytes
---@return string path or else why the file of that name cannot be read
function bundled.read(name, bundled_path, console)
  local bytes, problem = files.read(name)
  if bytes then
    return bytes, name
  end
  local own, theirs = files.read(name .. ".lua"), bundled_path and files.read(bundled_path)
  if theirs and own and own ~= theirs then
    console:say(("warning: this is the bundled %s; for your own, name %s.lua"):format(name, name))
  end
  return theirs or own, theirs and bundled_path or own and name .. ".lua" or tostring(problem)
end

return bundled

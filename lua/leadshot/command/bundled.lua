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

---Warns if the bundled scenario or mod was taken, where the user's own NAME.lua differs from it.
---@param name string
---@param bytes string the bundled file's
---@param console leadshot.command.Console
function bundled.warn_of_namesake(name, bytes, console)
  if (files.read(name .. ".lua") or bytes) ~= bytes then
    console:say(("warning: this is the bundled %s; for your own, name %s.lua"):format(name, name))
  end
end

return bundled

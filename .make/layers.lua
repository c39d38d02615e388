-- Usage: layers.lua. Checks the shape of the source, and prints each fault on a line.

-- Each tree's layers, lowest first. A file may use its own layer and those before it. A layer is a
-- file or a folder, and "./" is the files at the top of the tree that are not named.
local LAYERS = {
  ["csrc/core/"] = [[
    leadshot/ leadshot.h base/ math/ physics/ trajectory/ collision/ flight/ target/ turret/
    aim/homing/ aim/problem/ aim/curve/ aim/shortcut/ aim/search/ aim/hitbox/ aim/bank/ aim/
    batch/ pool/ ./]],
  ["csrc/lua/"] = "support/ read/ objects/ api/ ffi/ ./",
  ["lua/leadshot/"] = [[
    base/ interface.lua stamp.lua loader.lua luajit/ ffi/ saving/ saving.lua hooks/ hooks.lua
    views.lua pools.lua mods/ mods.lua gun/ gun.lua init.lua love/ love.lua scenario/
    command/picture/ command/ command/shot/ command/study/ command/verbs/
    command/init.lua scenario.lua]],
}

local CORE, BINDING, LUA = "csrc/core/", "csrc/lua/", "lua/leadshot/"
local OPEN_TO_BINDING = { [CORE .. "leadshot.h"] = true, [CORE .. "host.h"] = true }
local PUBLIC_HEADERS, PHYSICS = CORE .. "leadshot/", CORE .. "physics/"
local KEY_TABLE = PHYSICS .. "projectile_keys.h"

local paths = {} ---@type string[] in order
local code = {} ---@type table<string, string> by path, without comments
local faults = 0

---@param path string
---@param message string a format
---@param ... string|integer
local function fault(path, message, ...)
  faults = faults + 1
  print(path .. ": " .. message:format(...))
end

---@param path string
---@param folder string
---@return boolean
local function is_in(path, folder)
  return path:sub(1, #folder) == folder
end

---@param path string of a file or a folder
---@return string folder the one that holds it
local function folder_of(path)
  return path:match("^(.-)[^/]*/?$")
end

local function read_sources()
  local find = "find %s %s %s -name '*.[ch]' -o -name '*.lua' | LC_ALL=C sort"
  for path in assert(io.popen(find:format(CORE, BINDING, LUA))):lines() do
    local file = assert(io.open(path))
    local text = file:read("a")
    file:close()
    paths[#paths + 1] = path
    code[path] = is_in(path, LUA) and text:gsub("%f[^%s\0]%-%-[^\n]*", "")
      or text:gsub("/%*.-%*/", " "):gsub("//[^\n]*", ""):gsub("\\\n", " ")
  end
end

-- What each file uses.

---@param path string
---@return string[] paths those of the project that it includes
local function includes_of(path)
  local used = {}
  for name in code[path]:gmatch('#%s*include%s*["<](.-)[">]') do
    local beside, climbed = folder_of(path) .. name, 1
    while climbed > 0 do
      beside, climbed = beside:gsub("[^/.]+/%.%./", "", 1)
    end
    used[#used + 1] = code[beside] and beside or code[CORE .. name] and CORE .. name or nil
  end
  return used
end

---The library may lie in any folder of a game, so it requires itself as `root` and its parts as
---`root .. ".gun.picker"`, or by their name within the same folder.
---@param path string
---@return string[] paths those of the project that it requires
local function requires_of(path)
  local used = {}
  for argument in code[path]:gmatch("%f[%w_]require(%b())") do
    local name = argument == "(root)" and "" or argument:match('%.%.%s*"(%.[%w_.]+)"%s*%)$')
    local found
    for _, start in ipairs(name and { LUA, folder_of(path) } or {}) do
      local stem = start:sub(1, -2) .. name:gsub("%.", "/")
      found = found or code[stem .. ".lua"] and stem .. ".lua"
      found = found or code[stem .. "/init.lua"] and stem .. "/init.lua"
    end
    if found then
      used[#used + 1] = found
    elseif not argument:find('^%("[%w_.]+"%)$') or argument:find('^%("leadshot') then
      fault(path, "require%s does not name a file from `root`", argument)
    end
  end
  return used
end

-- The rules.

---@param path string
---@return string tree, integer? rank of its layer, if it has one
local function layer_of(path)
  local tree = path:match("^[^/]+/[^/]+/")
  local ranks, count = {}, 0
  for layer in LAYERS[tree]:gmatch("%S+") do
    count = count + 1
    ranks[tree .. layer] = count
  end
  local place = path
  while not ranks[place] and folder_of(place) ~= tree do
    place = folder_of(place)
  end
  return tree, ranks[place] or place == path and ranks[tree .. "./"] or nil
end

---@param path string
---@param used string[]
local function check_direction(path, used)
  local tree, rank = layer_of(path)
  if not rank then
    return fault(path, "is in no layer; the order is in .make/layers.lua")
  end
  for _, other in ipairs(used) do
    local other_tree, other_rank = layer_of(other)
    if tree == BINDING and other_tree == CORE then
      if not OPEN_TO_BINDING[other] then
        fault(path, "includes %s; the binding has only leadshot.h and host.h", other)
      end
    elseif other_tree ~= tree or (other_rank or 0) > rank then
      fault(path, "uses %s, which is in a higher layer", other)
    end
  end
end

---A depth-first search. A header and its source count as one, so that two sources which call each
---other are a cycle although no header includes itself.
---@param uses table<string, string[]>
local function check_cycles(uses)
  local trail, place, done = {}, {}, {}
  local function visit(path)
    local unit = path:gsub("%.[ch]$", "")
    if place[unit] and place[unit] < #trail then
      fault(path, "is in a cycle: %s -> %s", table.concat(trail, " -> ", place[unit]), unit)
    elseif not place[unit] and not done[unit] then
      trail[#trail + 1], place[unit] = unit, #trail + 1
      local followed = {}
      for _, part in ipairs { unit, unit .. ".h", unit .. ".c" } do
        for _, other in ipairs(uses[part] or {}) do
          if not followed[other] then
            followed[other] = true
            visit(other)
          end
        end
      end
      trail[#trail], place[unit], done[unit] = nil, nil, true
    end
  end
  for _, path in ipairs(paths) do
    visit(path)
  end
end

---@param path string
---@return string text its C at file scope, with every body emptied
local function file_scope(path)
  return (
    (code[path] or "")
      :gsub("#[^\n]*", "")
      :gsub("'\\?.'", "0")
      :gsub('"[^\n]-"', "0")
      :gsub("__attribute__%s*%b()", "")
      :gsub("%b{}", "{}")
  )
end

---@param header string
local function check_declarations(header)
  local source = header:gsub("h$", "c")
  local definitions = file_scope(source)
  for statement in file_scope(header):gmatch("([^;}]*);") do
    local name = statement:match("%f[%w_](%l[%w_]*)%s*%b()%s*$")
    local is_exported = not (statement:find("%f[%w_]static%s") or statement:find("typedef%s"))
    if name and is_exported and not definitions:find("%f[%w_]" .. name .. "%s*%b()%s*{") then
      fault(header, "declares %s, which %s does not define", name, source)
    end
  end
end

---The build compiles only the sources at the top of a tree, which include those in its folders.
---@param uses table<string, string[]>
local function check_compiled(uses)
  local times = {}
  for _, used in pairs(uses) do
    for _, other in ipairs(used) do
      times[other] = (times[other] or 0) + 1
    end
  end
  for _, path in ipairs(paths) do
    if path:find("%.c$") and folder_of(path) ~= layer_of(path) and times[path] ~= 1 then
      fault(path, "is included %s times; one layer_*.c file must compile it", times[path] or 0)
    end
  end
end

local function check_names()
  local first = {}
  for _, path in ipairs(paths) do
    local name = path:match("[^/]*$")
    if first[name] and name ~= "init.lua" then
      fault(path, "has the same name as %s", first[name])
    end
    first[name] = first[name] or path
  end
end

---The keys that change how a shot moves: the constant forces, and each row of the table that does
---not end in LSI_KEEPS_ALL.
---@return table<string, boolean>
local function force_keys()
  local keys, rows = { gravity = true, acceleration = true, wind = true }, 0
  for row in (code[KEY_TABLE] or ""):gmatch("%f[%w_]X(%b())") do
    rows = rows + 1
    local key = row:match("^%(%s*([%w_]+)")
    keys[key] = keys[key] or not row:find(",%s*LSI_KEEPS_ALL%s*%)$")
  end
  if rows == 0 then
    fault(KEY_TABLE, "has no rows X(key, ...) to tell the force keys by")
  end
  return keys
end

---@param path string
---@param keys table<string, boolean>
local function check_forces(path, keys)
  local definitions, read = { def = true }, {}
  for name in code[path]:gmatch("%f[%w_]ls_projectile_def[%s*]+([%w_]+)") do
    definitions[name] = true
  end
  -- Each name is given twice, so that a.b.c is seen as both a.b and b.c.
  local fields = code[path]:gsub("%->", "."):gsub("%.%s*([%w_]+)", ".%1 %1")
  for owner, key in fields:gmatch("([%w_]+)%s*%.([%w_]+)") do
    if definitions[owner] and keys[key] and not read[key] then
      read[key] = true
      fault(path, "reads the force key %s; ask %s for what it needs", key, PHYSICS)
    end
  end
end

read_sources()
local uses, keys = {}, force_keys()
for _, path in ipairs(paths) do
  local is_c = not is_in(path, LUA)
  uses[path] = is_c and includes_of(path) or requires_of(path)
  check_direction(path, uses[path])
  if path:find("%.h$") and not is_in(path, PUBLIC_HEADERS) then
    check_declarations(path)
  end
  if is_c and not is_in(path, PHYSICS) then
    check_forces(path, keys)
  end
end
check_cycles(uses)
check_compiled(uses)
check_names()
os.exit(faults == 0 and 0 or 1)

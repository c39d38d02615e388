-- ls.view: live bodies for objects whose fields have the game's own names.
local root = (...):match("^(.*)%.views$")
local misuse = require(root .. ".base.misuse")
local next = require(root .. ".base.tables").next

local rawget, type = rawget, type

local VECTOR_KEYS = { "position", "velocity", "acceleration", "motion" }
local PARTS = { position = { "x", "y", "z" }, velocity = { "vx", "vy", "vz" } }
local AXES = PARTS.position
local KEYS = {
  "x",
  "y",
  "z",
  "vx",
  "vy",
  "vz",
  "position",
  "velocity",
  "acceleration",
  "motion",
  "corner",
}

-- Where a view keeps the vectors that it refills. No game can name these keys.
local CENTRE, SIZE = {}, {}

---Works out one field of a view.
---@alias leadshot.view.Reader fun(object: any, view: table): any

---@param object any
---@param key any
---@return any
local function index(object, key)
  return object[key]
end

---A userdata may raise for a field that it lacks.
---@param object any
---@param key any
---@return any
local function field_of(object, key)
  if type(object) == "table" then
    return object[key]
  end
  local has_field, value = pcall(index, object, key)
  if has_field then
    return value
  end
end

local function nothing() end

---@param source string|number|false|fun(object: any): any
---@return leadshot.view.Reader
local function reader_of(source)
  if type(source) == "function" then
    return function(object)
      return (source(object))
    end
  elseif type(source) == "string" then
    return function(object)
      return (field_of(object, source))
    end
  end
  return source and function()
    return source
  end or nothing
end

---@param name string
---@param source any
---@param takes_number boolean
---@return string? fault
local function source_fault(name, source, takes_number)
  local kind = type(source)
  if kind == "string" or kind == "function" or takes_number and misuse.is_finite(source) then
    return nil
  end
  local wanted = "a field's name, a function" .. (takes_number and ", a number" or "")
  return misuse.wrong(name, wanted .. " or false", source)
end

---@param corner any
---@return string? fault
local function corner_fault(corner)
  if type(corner) ~= "table" or not (#corner == 2 or #corner == 3) then
    return misuse.wrong("corner", 'a list of 2 or 3 sizes, such as { "w", "h" }', corner)
  end
  for axis = 1, #corner do
    local fault = source_fault(("corner[%d]"):format(axis), corner[axis], true)
    if fault then
      return (fault:gsub(", a number or false", " or a number"))
    end
  end
end

---@param keys any
---@return string? fault
local function keys_fault(keys)
  if type(keys) ~= "table" then
    return misuse.wrong("the argument", "a table of keys", keys)
  end
  local fault = misuse.unknown_key(keys, KEYS) or keys.corner and corner_fault(keys.corner)
  for _, name in ipairs(VECTOR_KEYS) do
    fault = fault or keys[name] and source_fault(name, keys[name], false)
    for _, part in ipairs(PARTS[name] or {}) do
      fault = fault or keys[part] and source_fault(part, keys[part], true)
    end
  end
  return fault or nil
end

---A whole vector would hide its parts, so once any part has a reader, all are read one by one.
---@param readers table<string, leadshot.view.Reader>
---@param name string "position" or "velocity"
local function split_vector(readers, name)
  local parts = PARTS[name]
  local read_whole = readers[name]
    or (readers[parts[1]] or readers[parts[2]]) and nothing
    or reader_of(name)
  for axis, part in ipairs(parts) do
    readers[part] = readers[part]
      or function(object, view)
        local whole = read_whole(object, view)
        if whole then
          return field_of(whole, AXES[axis]) or field_of(whole, axis)
        end
        return (field_of(object, part))
      end
  end
  readers[name] = nothing
end

---@param ls leadshot
---@param slot table where the view keeps the vector
---@param parts leadshot.view.Reader[]
---@return leadshot.view.Reader
local function vector_reader(ls, slot, parts)
  local read_x, read_y, read_z = parts[1], parts[2], parts[3]
  return function(object, view)
    local x, y = read_x(object, view), read_y(object, view)
    local z = read_z and read_z(object, view)
    local vector = rawget(view, slot)
    if not vector or (vector.z == nil) ~= (z == nil) then
      vector = z and ls.vec3() or ls.vec2()
      rawset(view, slot, vector)
    end
    vector.x, vector.y = x, y
    if z then
      vector.z = z
    end
    return vector
  end
end

---@param read leadshot.view.Reader
---@param name string for the message
---@return leadshot.view.Reader
local function number_reader(read, name)
  return function(object, view)
    local value = read(object, view)
    if not misuse.is_finite(value) then
      error("ls.view: " .. misuse.wrong(name, "a finite number", value), 0)
    end
    return value
  end
end

---Moves the position from a box's least corner to its centre, and adds the size.
---@param ls leadshot
---@param readers table<string, leadshot.view.Reader>
---@param corner (string|number|function)[]
local function add_corner(ls, readers, corner)
  local sizes, centres = {}, { nil, nil, readers.z }
  for axis, source in ipairs(corner) do
    local name = type(source) == "string" and source or ("corner[%d]"):format(axis)
    local read_size = number_reader(reader_of(source), "the object's " .. name)
    local read_corner = number_reader(readers[AXES[axis]], "the object's " .. AXES[axis])
    sizes[axis] = read_size
    centres[axis] = function(object, view)
      return read_corner(object, view) + read_size(object, view) / 2
    end
    readers[AXES[axis]] = centres[axis]
  end
  readers.position = vector_reader(ls, CENTRE, centres)
  readers.size = vector_reader(ls, SIZE, sizes)
end

---@param ls leadshot
---@param keys leadshot.ViewKeys
---@return table<string, leadshot.view.Reader>
local function readers_for(ls, keys)
  local readers = {}
  for name, source in next, keys do
    readers[name] = name ~= "corner" and reader_of(source) or nil
  end
  if readers.x or readers.y or readers.z or keys.corner then
    split_vector(readers, "position")
  end
  if readers.vx or readers.vy or readers.vz then
    split_vector(readers, "velocity")
  end
  if keys.corner then
    add_corner(ls, readers, keys.corner)
  end
  return readers
end

---@param readers table<string, leadshot.view.Reader>
---@return metatable
local function metatable_for(readers)
  return {
    leadshot_view = true,
    __index = function(view, key)
      local read, object = readers[key], rawget(view, "object")
      if read then
        return (read(object, view))
      end
      return (field_of(object, key))
    end,
    __newindex = function(view, key, value)
      if readers[key] then
        error(("ls.view: %s is worked out, so set the field of view.object"):format(key), 2)
      end
      view.object[key] = value
    end,
  }
end

---@param ls leadshot
return function(ls)
  ---@param keys leadshot.ViewKeys
  ---@return fun(object: any): leadshot.View
  return function(keys)
    misuse.raise("ls.view", keys_fault(keys))
    local metatable = metatable_for(readers_for(ls, keys))
    -- Weak values too: a view holds its object, and before Lua 5.2 that would keep the key alive.
    local views = setmetatable({}, { __mode = "kv" })
    return function(object)
      local view = views[object]
      if view then
        return view
      end
      local kind = type(object)
      if kind ~= "table" and kind ~= "userdata" and kind ~= "cdata" then
        misuse.raise("ls.view", misuse.wrong("the object", "a table or a userdata", object))
      end
      if getmetatable(object) == metatable then
        return object
      end
      view = setmetatable({ object = object }, metatable)
      views[object] = view
      return view
    end
  end
end

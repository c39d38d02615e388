--- The commonest operations on vectors, written for an interpreter, where each call has a price.
--- They take only the library's own vectors, and leave all else to the general versions, whose
--- arithmetic they follow step for step.
local getmetatable, setmetatable, sqrt, type = getmetatable, setmetatable, math.sqrt, type

---@param VEC2 table the metatable
---@param general table<string, function> its methods and metamethods
---@return table<string, function> methods, table<string, function> operators
local function flat_versions(VEC2, general)
  local methods, operators = {}, {}

  function operators.__add(a, b)
    if getmetatable(a) == VEC2 and getmetatable(b) == VEC2 then
      return setmetatable({ x = a.x + b.x, y = a.y + b.y }, VEC2)
    end
    return general.__add(a, b)
  end

  function operators.__sub(a, b)
    if getmetatable(a) == VEC2 and getmetatable(b) == VEC2 then
      return setmetatable({ x = a.x - b.x, y = a.y - b.y }, VEC2)
    end
    return general.__sub(a, b)
  end

  function operators.__mul(a, b)
    if type(b) == "number" and b - b == 0 and getmetatable(a) == VEC2 then
      return setmetatable({ x = a.x * b, y = a.y * b }, VEC2)
    end
    return general.__mul(a, b)
  end

  function methods.dot(a, b)
    if getmetatable(a) == VEC2 and getmetatable(b) == VEC2 then
      return a.x * b.x + a.y * b.y
    end
    return general.dot(a, b)
  end

  function methods.length(a)
    local squared = getmetatable(a) == VEC2 and a.x * a.x + a.y * a.y or 0
    if squared > 1e-290 and squared < 1e290 then
      return sqrt(squared)
    end
    return general.length(a)
  end

  function methods.normalized(a)
    local squared = getmetatable(a) == VEC2 and a.x * a.x + a.y * a.y or 0
    if squared > 1e-290 and squared < 1e290 then
      local size = sqrt(squared)
      return setmetatable({ x = a.x / size, y = a.y / size }, VEC2)
    end
    return general.normalized(a)
  end

  return methods, operators
end

---@param VEC3 table the metatable
---@param general table<string, function> its methods and metamethods
---@return table<string, function> methods, table<string, function> operators
local function solid_versions(VEC3, general)
  local methods, operators = {}, {}

  function operators.__add(a, b)
    if getmetatable(a) == VEC3 and getmetatable(b) == VEC3 then
      return setmetatable({ x = a.x + b.x, y = a.y + b.y, z = a.z + b.z }, VEC3)
    end
    return general.__add(a, b)
  end

  function operators.__sub(a, b)
    if getmetatable(a) == VEC3 and getmetatable(b) == VEC3 then
      return setmetatable({ x = a.x - b.x, y = a.y - b.y, z = a.z - b.z }, VEC3)
    end
    return general.__sub(a, b)
  end

  function operators.__mul(a, b)
    if type(b) == "number" and b - b == 0 and getmetatable(a) == VEC3 then
      return setmetatable({ x = a.x * b, y = a.y * b, z = a.z * b }, VEC3)
    end
    return general.__mul(a, b)
  end

  function methods.dot(a, b)
    if getmetatable(a) == VEC3 and getmetatable(b) == VEC3 then
      return a.x * b.x + a.y * b.y + a.z * b.z
    end
    return general.dot(a, b)
  end

  function methods.cross(a, b)
    if getmetatable(a) == VEC3 and getmetatable(b) == VEC3 then
      local x, y, z = a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x
      return setmetatable({ x = x, y = y, z = z }, VEC3)
    end
    return general.cross(a, b)
  end

  function methods.length(a)
    local squared = getmetatable(a) == VEC3 and a.x * a.x + a.y * a.y + a.z * a.z or 0
    if squared > 1e-290 and squared < 1e290 then
      return sqrt(squared)
    end
    return general.length(a)
  end

  function methods.normalized(a)
    local squared = getmetatable(a) == VEC3 and a.x * a.x + a.y * a.y + a.z * a.z or 0
    if squared > 1e-290 and squared < 1e290 then
      local size = sqrt(squared)
      return setmetatable({ x = a.x / size, y = a.y / size, z = a.z / size }, VEC3)
    end
    return general.normalized(a)
  end

  return methods, operators
end

---@param kit leadshot.Kit is changed
return function(kit)
  for name, versions in pairs({ vec2 = flat_versions, vec3 = solid_versions }) do
    local metatable, general = kit.classes[name].metatable, {}
    for _, functions in ipairs({ metatable, metatable.__index }) do
      for key, action in pairs(functions) do
        general[key] = action
      end
    end
    kit.override(name, versions(metatable, general))
  end
end

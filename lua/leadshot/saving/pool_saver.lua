-- The saver of pools. csrc/lua/api/api_pool_saving.c gives and takes their shots; here the targets
-- in those become places in a list, and the projectiles become their definitions.
local root = (...):match("^(.*)%.saving%.")
local damage = require(root .. ".base.damage")
local misuse = require(root .. ".base.misuse")
local native = require(root .. ".loader")
local next = require(root .. ".base.tables").next

local saving, KEY_ROWS = native.private.saving, native.private.tables.projectile_keys
local MOST_SHOTS = 1000000 -- must agree with LS_MAX_POOL_COUNT

---@param value any of a projectile's key
---@return any plain
local function plain_value(value)
  local kind = native.type(value)
  if kind == "drag_curve" then
    return saving.drag_points(value)
  elseif kind then
    return { value.x, value.y, value.z }
  end
  return value == math.huge and "inf" or value
end

---A function cannot be saved, so the only `force` that can be is the pool's own.
---@param projectile leadshot.Projectile
---@param usual leadshot.Projectile the pool's
---@return table
local function definition_of(projectile, usual)
  local keys = {}
  for _, row in ipairs(KEY_ROWS) do
    local value = projectile[row.name]
    if row.kind == "CALLBACK" and value then
      local is_usual = value == usual[row.name]
      damage.fail(not is_usual and "a shot has a force that is not the pool's own" or nil)
      keys[row.name] = true
    elseif value ~= (row.choices and row.choices[1] or row.default) then
      keys[row.name] = plain_value(value)
    end
  end
  return keys
end

---@param keys table
---@param usual leadshot.Projectile
---@return leadshot.Projectile
local function projectile_from(keys, usual)
  local given = {}
  for name, value in next, keys do
    given[name] = value == "inf" and math.huge or value
  end
  for _, row in ipairs(KEY_ROWS) do
    local value = given[row.name]
    if row.kind == "CALLBACK" and value == true then
      given[row.name] = usual[row.name] or value
    elseif row.kind == "DRAG" and type(value) == "table" then
      given[row.name] = native.drag.curve(value)
    end
  end
  return native.projectile(given)
end

---@param pool leadshot.Pool
---@param place_of leadshot.PlaceOf
---@return table
local function save(pool, place_of)
  local saved, keys, usual = saving.save_pool(pool)
  local places, numbers, definitions = {}, {}, {}
  for target, key in next, keys do
    places[key] = place_of(target)
  end
  for _, shot in ipairs(saved.shots) do
    shot.owner, shot.target = places[shot.owner] or false, places[shot.target] or false
    for index, key in ipairs(shot.pierced) do
      shot.pierced[index] = places[key] or false
    end
    local projectile = shot.projectile
    if projectile and not numbers[projectile] then
      definitions[#definitions + 1] = definition_of(projectile, usual)
      numbers[projectile] = #definitions
    end
    shot.projectile = numbers[projectile] or false
  end
  saved.projectiles = definitions
  return saved
end

---@param shot any
---@param name string
---@param projectiles leadshot.Projectile[]
---@param target_at leadshot.TargetAt
---@return table
local function read_shot(shot, name, projectiles, target_at)
  damage.record(shot, name)
  local pierced, number = {}, shot.projectile
  for index, place in ipairs(damage.record(shot.pierced, name .. ".pierced")) do
    pierced[index] = target_at(place, name .. ".pierced") or false
  end
  if number ~= false then
    number = damage.whole(number, name .. ".projectile", 1, #projectiles)
  end
  return {
    flight = shot.flight,
    data = shot.data,
    pierced = pierced,
    owner = target_at(shot.owner, name .. ".owner"),
    target = target_at(shot.target, name .. ".target"),
    projectile = projectiles[number],
  }
end

---@param pool leadshot.Pool
---@param saved table
---@param target_at leadshot.TargetAt
---@param name string
---@return function commit
local function prepare(pool, saved, target_at, name)
  local usual, projectiles, shots = saving.pool_projectile(pool), {}, {}
  for index, keys in ipairs(damage.record(saved.projectiles, name .. ".projectiles")) do
    local label = ("%s.projectiles[%d]"):format(name, index)
    projectiles[index] =
      damage.attempt(label .. ": ", projectile_from, damage.record(keys, label), usual)
  end
  local count = #damage.record(saved.shots, name .. ".shots")
  for index = 1, damage.whole(count, "the number of shots", 0, MOST_SHOTS) do
    local label = ("%s.shots[%d]"):format(name, index)
    shots[index] = read_shot(saved.shots[index], label, projectiles, target_at)
  end
  local dimension = saved.dimension
  if dimension ~= 2 and dimension ~= 3 and (dimension ~= 0 or count > 0) then
    damage.fail(misuse.wrong(name .. ".dimension", "2 or 3", dimension))
  end
  local last_id = damage.whole(saved.last_id, name .. ".last_id", 0, 2 ^ 52)
  local state = { dimension = dimension, clock = saved.clock, last_id = last_id, shots = shots }
  damage.attempt("", saving.restore_pool, pool, state, false)
  return function()
    saving.restore_pool(pool, state, true)
  end
end

---@type leadshot.Saver
return { kind = "pool", save = save, prepare = prepare }

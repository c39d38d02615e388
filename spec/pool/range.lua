-- What the pool specs share: random projectiles and frames, and keeping events past their update.
local Vector = require "spec.support.vector"
local World = require "spec.flight.world"
local ls = require "leadshot"

local range = {}

--- A copy of an event that happened in an update which began at `clock`.
function range.kept(event, clock)
  local copy = { at = clock + event.time }
  for key, value in pairs(event) do
    local is_vector = key == "point" or key == "velocity" or key == "normal"
    copy[key] = is_vector and Vector.new(value.x, value.y, value.z or 0) or value
  end
  return copy
end

--- A pool that screens at a random width of lanes.
function range.pool(random, keys)
  local pool = ls.pool(keys)
  debug.getmetatable(pool).limit_lanes(pool, random:pick { 1, 2, 4 })
  return pool
end

--- A function that gives frame times: steady, jittery, or wild with some zeros.
function range.frames(random, typical)
  local style = random:integer(1, 3)
  return function()
    if style == 1 then
      return typical
    elseif style == 2 then
      return typical * random:between(0.5, 1.5)
    end
    return random:chance(0.1) and 0 or typical * random:magnitude(0.05, 12)
  end
end

--- Runs a pool until it is empty, and gives each shot's events by id. `before(clock, dt)` gives an
--- update's targets.
function range.run(pool, next_dt, before)
  local by_id, clock = {}, 0
  while pool:count() > 0 do
    assert(clock < 100, "some shot never ends")
    local dt, last = next_dt(), 0
    for _, event in ipairs(pool:update(dt, before and before(clock, dt))) do
      assert(event.time >= last and event.time <= dt, "an event is out of order")
      last, by_id[event.id] = event.time, by_id[event.id] or {}
      table.insert(by_id[event.id], range.kept(event, clock))
      assert(not event.gone or pool:get(event.id) == nil, "a gone shot is still there")
    end
    clock = clock + dt
  end
  return by_id
end

--- A world, and a projectile for it that may have a shape, a motor, a clamp or a force.
function range.world(random, index)
  local world = World.new(random, World.PHYSICS[index % #World.PHYSICS + 1])
  local push = world:plain(world:vector(3))
  local extra = random:pick {
    {},
    {},
    {},
    { thrust = world:length(1, 5), burn = 0.7 },
    { fall_clamp = world:length(4, 9) },
    {
      force = function()
        return push
      end,
    },
  }
  local shape = random:integer(1, 3)
  extra.radius = shape == 2 and world:length(0.1, 0.6) or nil
  extra.size = shape == 3 and world:plain(Vector.new(0.5, 0.8, 0.4) * world.unit) or nil
  return world, world.projectile:with(extra)
end

return range

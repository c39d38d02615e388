-- A random walled room of unit tiles, in 2D or 3D, with geometry that owes nothing to the library.
local Vector = require "spec.support.vector"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"

local Room = {}
Room.__index = Room

local floor, max, min, new = math.floor, math.max, math.min, Vector.new
local AXES = { "x", "y", "z" }
local TINY_STEP = 1 / 1000

--- `grid` and `boxes` are the same room as two kinds of surface.
local function new_room(random, dimensions)
  local side = dimensions == 2 and 12 or 7
  local room = setmetatable({ random = random, dimensions = dimensions, side = side }, Room)
  local layers, boxes = {}, {}
  for z = 1, dimensions == 2 and 1 or side do
    layers[z] = {}
    for y = 1, side do
      layers[z][y] = {}
      for x = 1, side do
        local depth = dimensions == 2 and 2 or z
        local is_wall = min(x, y, depth) == 1 or max(x, y, depth) == side
        layers[z][y][x] = is_wall or random:chance(0.15)
        if layers[z][y][x] then
          local least = room:plain(new(x - 1, y - 1, z - 1))
          boxes[#boxes + 1] = ls.surface.box(least, room:plain(new(x, y, z)))
        end
      end
    end
  end
  room.layers, room.boxes = layers, ls.surface.list(boxes)
  room.grid = ls.surface.grid { tiles = dimensions == 2 and layers[1] or layers, size = 1 }
  return room
end

function Room:plain(vector)
  return vector:plain(self.dimensions)
end

--- Of the tile whose least corner is there. All beyond the walls is solid too.
function Room:is_solid(x, y, z)
  local layer = self.layers[self.dimensions == 2 and 1 or z + 1]
  return not (layer and layer[y + 1] and layer[y + 1][x + 1] == false)
end

--- The ways to a point from the nearest point of each solid tile within `reach`.
function Room:offsets(point, reach)
  local found, depth = {}, self.dimensions == 2 and 0 or reach
  for x = floor(point.x - reach), floor(point.x + reach) do
    for y = floor(point.y - reach), floor(point.y + reach) do
      for z = floor(point.z - depth), floor(point.z + depth) do
        if self:is_solid(x, y, z) then
          local nearest = new(max(x, min(x + 1, point.x)), max(y, min(y + 1, point.y)), 0)
          nearest.z = max(z, min(z + 1, point.z))
          found[#found + 1] = point - nearest
        end
      end
    end
  end
  return found
end

--- The distance to the solid, up to 1.
function Room:gap(point)
  local least = 1
  for _, offset in ipairs(self:offsets(point, 1)) do
    least = min(least, offset:length())
  end
  return least
end

--- Whether a ball overlaps the solid. With a negative radius, whether a point is that deep in it.
function Room:is_buried(point, radius)
  if radius > 0 then
    return self:gap(point) < radius
  end
  for corner = 0, 7 do
    local way = new(corner % 2, floor(corner / 2) % 2, floor(corner / 4)) * 2 - new(1, 1, 1)
    local probe = point + way * radius
    if not self:is_solid(floor(probe.x), floor(probe.y), floor(probe.z)) then
      return false
    end
  end
  return true
end

function Room:open_spot(radius)
  while true do
    local spot = new(0, 0, 0)
    for i = 1, self.dimensions do
      spot[AXES[i]] = self.random:between(1, self.side - 1)
    end
    if self:gap(spot) > radius then
      return spot
    end
  end
end

--- In an open tile, where a box of half that size is in the middle or flush, axis by axis.
function Room:round_spot(radius)
  local spot = self:open_spot(0)
  for i = 1, self.dimensions do
    spot[AXES[i]] = floor(spot[AXES[i]]) + self.random:pick { radius, 0.5, 1 - radius }
  end
  return spot
end

function Room:round_vector(most)
  local vector = new(0, 0, 0)
  for i = 1, self.dimensions do
    vector[AXES[i]] = self.random:chance(0.3) and 0 or self.random:integer(-most, most)
  end
  return vector
end

--- Where a ball is after `time`, by tiny steps with an impulse for each overlap.
function Room:step_ball(keys, bounce, position, velocity, time)
  local gravity, spin = Vector.of(keys.gravity), Vector.zero
  local turning = bounce.inertia and 1 / bounce.inertia or 0
  for _ = 1, floor(time / TINY_STEP + 0.5) do
    velocity = velocity + (gravity - velocity * keys.damping) * TINY_STEP
    position = position + velocity * TINY_STEP
    for _ = 1, self.dimensions do
      local way = new(1, 1, 1)
      for _, offset in ipairs(self:offsets(position, bounce.radius)) do
        way = offset:length() < way:length() and offset or way
      end
      local normal, depth = way:unit(), bounce.radius - way:length()
      if depth <= 1e-12 then
        break
      end
      local closing = max(-velocity:dot(normal), 0)
      local blow = closing * (closing > 0.05 and 1 + bounce.restitution or 1)
      local slip = velocity:across(normal) - spin:cross(normal)
      local friction = slip:unit() * -min(bounce.friction * blow, slip:length() / (1 + turning))
      position, velocity = position + normal * depth, velocity + normal * blow + friction
      spin = spin + friction:cross(normal) * turning
    end
  end
  return position
end

--- Where a straight shot of no size is after `time`, from grid line to grid line, and its bounces.
function Room:ricochet(bank, position, velocity, time)
  local tile, bounces = new(floor(position.x), floor(position.y), floor(position.z)), 0
  while true do
    local wait, crossed = time, nil
    for i = 1, self.dimensions do
      local axis = AXES[i]
      local ahead = (tile[axis] + (velocity[axis] > 0 and 1 or 0) - position[axis]) / velocity[axis]
      if velocity[axis] ~= 0 and ahead < wait then
        wait, crossed = ahead, axis
      end
    end
    position, time = position + velocity * wait, time - wait
    if not crossed then
      return position, bounces
    end
    local step = new(0, 0, 0)
    step[crossed] = velocity[crossed] > 0 and 1 or -1
    local beyond = tile + step
    if self:is_solid(beyond.x, beyond.y, beyond.z) then
      velocity, bounces = geometry.rebound(bank, velocity, -step), bounces + 1
    else
      tile = beyond
    end
  end
end

return { room = new_room }

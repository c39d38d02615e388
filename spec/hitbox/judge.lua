-- Hitboxes by brute force: shapes as distance functions, and flights sampled by the stepper.
local Vector = require "spec.support.vector"
local geometry = require "spec.support.geometry"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local judge = {}
local max, new = math.max, Vector.new

local SAMPLES = 60

--- A shape has the `hitbox` to pass, its `gap` from an offset, and its `reach`.
function judge.ball(radius, centre, dimensions)
  return {
    hitbox = centre and ls.surface.sphere(centre:plain(dimensions), radius) or radius,
    reach = radius + Vector.of(centre):length(),
    gap = function(offset)
      return offset:distance(Vector.of(centre)) - radius
    end,
  }
end

function judge.box(size, dimensions, centre)
  local half = size / 2
  return {
    hitbox = centre
        and ls.surface.box((centre - half):plain(dimensions), (centre + half):plain(dimensions))
      or size:plain(dimensions),
    reach = half:length() + Vector.of(centre):length(),
    gap = function(offset)
      return geometry.box_gap(offset - Vector.of(centre), half, dimensions)
    end,
  }
end

function judge.union(first, second)
  return {
    hitbox = ls.surface.list { first.hitbox, second.hitbox },
    reach = max(first.reach, second.reach),
    gap = function(offset)
      return math.min(first.gap(offset), second.gap(offset))
    end,
    parts = { first, second },
  }
end

--- A ball, a box, or a box with a head, in whole numbers half of the time.
function judge.random_shape(random, dimensions, scale)
  local is_round = random:chance(0.5)
  local function size()
    local drawn = scale * random:between(0.4, 1)
    return is_round and math.ceil(drawn) or drawn
  end
  local box_size = new(size(), 2 * size(), dimensions == 3 and size() or 0)
  local kind = random:integer(1, 3)
  if kind == 3 then
    local head = judge.ball(size() / 2, new(0, box_size.y / 2, 0), dimensions)
    return judge.union(judge.box(box_size, dimensions, new(0, 0, 0)), head)
  end
  return kind == 1 and judge.ball(size()) or judge.box(box_size, dimensions)
end

--- A time at which a function with one dip between two times is at most zero, by ternary search.
local function time_in_dip(gap_at, low, high)
  for _ = 1, 45 do
    local third = (high - low) / 3
    local early, late = gap_at(low + third), gap_at(high - third)
    if math.min(early, late) <= 0 then
      return early <= 0 and low + third or high - third
    elseif early < late then
      high = high - third
    else
      low = low + third
    end
  end
end

--- Times just after and before the first, up to `duration`, at which `gap_at` is zero; or nil.
local function round_first_zero(gap_at, duration)
  local step, before, last = duration / SAMPLES, math.huge, gap_at(0)
  if last <= 0 then
    return 0, 0
  end
  for i = 1, SAMPLES do
    local gap = gap_at(i * step)
    if gap <= 0 then
      return i * step, (i - 1) * step
    elseif last <= before and (last <= gap or i == SAMPLES) then
      local outside = max(i - 2, 0) * step
      local inside = time_in_dip(gap_at, outside, i * step)
      if inside then
        return inside, outside
      end
    end
    before, last = last, gap
  end
end

--- For each part of `shape`, which `place_at(t)` carries, its gap from a launch as time goes on.
local function gaps_of(keys, origin, velocity, place_at, shape)
  local flight, gaps = stepper.flight(keys, origin, velocity), {}
  for i, part in ipairs(shape.parts or { shape }) do
    gaps[i] = function(t)
      return part.gap(flight(t) - place_at(t)) - (keys.radius or 0)
    end
  end
  return gaps
end

--- When a launch first touches the shape, or nil.
function judge.contact(keys, origin, velocity, place_at, shape, duration)
  local first
  for _, gap_at in ipairs(gaps_of(keys, origin, velocity, place_at, shape)) do
    local inside, outside = round_first_zero(gap_at, duration)
    for _ = 1, inside and 50 or 0 do
      local middle = (outside + inside) / 2
      if gap_at(middle) <= 0 then
        inside = middle
      else
        outside = middle
      end
    end
    first = inside and math.min(inside, first or inside) or first
  end
  return first
end

--- Whether it does, which is quicker to tell.
function judge.touches(keys, origin, velocity, place_at, shape, duration)
  for _, gap_at in ipairs(gaps_of(keys, origin, velocity, place_at, shape)) do
    if round_first_zero(gap_at, duration) then
      return true
    end
  end
  return false
end

--- Unit vectors that are `angle` from `direction`, all round it.
function judge.ring(direction, angle, dimensions)
  direction = Vector.of(direction)
  local first = new(-direction.y, direction.x, 0)
  first = first / first:length()
  local second, ring = direction:cross(first), {}
  local count = dimensions == 2 and 2 or 19
  for i = 1, count do
    local turn = 2 * math.pi * i / count
    local way = dimensions == 2 and first * (2 * i - 3)
      or first * math.cos(turn) + second * math.sin(turn)
    ring[i] = direction * math.cos(angle) + way * math.sin(angle)
  end
  return ring
end

return judge

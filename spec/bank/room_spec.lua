-- Bank shots in random rooms. A target is put on the path of a real shot, which is followed by
-- geometry of the spec's own, so a hit by then exists. The answer is followed the same way.
local Random = require "spec.support.random"
local Vector = require "spec.support.vector"
local ls = require "leadshot"
local tiles = require "spec.flight.tile_room"
local verdict = require "spec.support.verdict"

local SPEED = 10

local demand = verdict.demand

local function random_bank(random, room)
  return {
    surface = room[random:pick { "grid", "boxes" }],
    most = random:integer(1, room.dimensions == 2 and 3 or 2),
    restitution = random:pick { 1, 1, 0.6, 1.25 },
  }
end

--- A target that the shot meets within the bank's bounces, and the time at which it does.
local function target_for(random, room, bank, origin, velocity)
  local time, point, bounces = random:between(0.3, 1.5), nil, math.huge
  while bounces > bank.most do
    time = time * 0.8
    point, bounces = room:ricochet(bank, origin, velocity, time)
  end
  local drift = random:vector(room.dimensions, random:pick { 0, 2, 15 })
  return { position = room:plain(point - drift * time), velocity = room:plain(drift) }, time
end

local function check_answer(room, bank, target, time, shot, reason)
  demand(shot, "refused as %s", tostring(reason))
  local point, bounces =
    room:ricochet(bank, Vector.of(shot.origin), Vector.of(shot.velocity), shot.time)
  local miss = point:distance(Vector.of(target.position) + Vector.of(target.velocity) * shot.time)
  demand(miss < 1e-6, "misses by %g", miss)
  demand(bounces == shot.bounces and bounces <= bank.most, "makes %d bounces", bounces)
  demand(shot.time <= time + 1e-7, "takes %g, but there is a hit at %g", shot.time, time)
end

--- Whether a shot gets that near to a target within its bounces and 3 seconds. No step is
--- longer than the gap allows.
local function comes_within(room, bank, origin, velocity, target, radius)
  local time = 0
  while time < 3 do
    local point, bounces = room:ricochet(bank, origin, velocity, time)
    local gap = point:distance(Vector.of(target.position) + Vector.of(target.velocity) * time)
      - radius
    if gap < 2e-3 or bounces > bank.most then
      return gap < 2e-3
    end
    time = time + gap / (4 * SPEED)
  end
  return false
end

describe("a straight bank shot among flat faces is never missed", function()
  local bullet = ls.projectile { speed = SPEED, lifetime = 3 }

  --- The arguments of check_answer.
  local function from_moving_shooter(random, friction, most)
    local room = tiles.room(random, random:pick { 2, 2, 3 })
    local bank = random_bank(random, room)
    bank.friction, bank.most = friction, math.min(bank.most, most)
    local origin, carried = room:open_spot(0), random:vector(room.dimensions, random:pick { 0, 4 })
    local velocity = random:direction(room.dimensions) * SPEED + carried
    local target, time = target_for(random, room, bank, origin, velocity)
    local shooter = { position = room:plain(origin), velocity = room:plain(carried) }
    return room, bank, target, time, bullet:aim(shooter, target, { bank = bank })
  end

  it("from a moving shooter", function()
    Random.trials(100, function(random)
      check_answer(from_moving_shooter(random, 0, 3))
    end)
  end)

  it("with friction", function()
    Random.trials(25, function(random)
      check_answer(from_moving_shooter(random, random:pick { 0.03, 0.15, 0.15, 1 }, 2))
    end)
  end)

  it("from a turret with offsets, on the move", function()
    Random.trials(100, function(random)
      local room = tiles.room(random, random:pick { 2, 2, 3 })
      local bank, is_flat = random_bank(random, room), room.dimensions == 2
      local turret =
        ls.turret { muzzle = is_flat and { 0.25, random:pick { 0, 0.1 } } or { 0.05, 0.1, 0.25 } }
      local carried = random:vector(room.dimensions, random:pick { 0, 3 })
      turret:place(
        room:plain(room:open_spot(0.3)),
        random:rotation(room.dimensions),
        room:plain(carried)
      )
      local origin, direction =
        turret:muzzle(random:between(-3, 3), not is_flat and random:between(-1.2, 1.2) or nil)
      local target, time =
        target_for(random, room, bank, Vector.of(origin), Vector.of(direction) * SPEED + carried)
      check_answer(room, bank, target, time, turret:aim(bullet, target, { bank = bank }))
    end)
  end)

  it("with round numbers, from places that exactly touch", function()
    Random.trials(150, function(random)
      local room = tiles.room(random, random:pick { 2, 2, 3 })
      local bank, radius = random_bank(random, room), random:pick { 0, 0, 0.25 }
      local origin, velocity = room:plain(room:round_spot(radius)), room:round_vector(2)
      velocity.x = velocity:length() == 0 and 1 or velocity.x
      local puck = ls.projectile { speed = velocity:length(), radius = radius, lifetime = 8 }
      local bounce = { surface = bank.surface, restitution = bank.restitution }
      local flight = puck:flight(origin, room:plain(velocity), bounce)
      local time = random:integer(1, 12) / 4
      for index, contact in ipairs(flight:bounces()) do
        local is_flat_face = Vector.of(contact.normal):largest() == 1
        time = (index > bank.most or not is_flat_face) and math.min(time, contact.time) or time
      end
      local goal = flight:at(time)
      if goal:distance(origin) > 1e-6 then
        local shot, reason = puck:aim(origin, goal, { bank = bank })
        demand(shot and shot.time <= time + 1e-7, "is late or %s", tostring(reason))
        local miss = puck:flight(shot.origin, shot.velocity, bounce):at(shot.time):distance(goal)
        demand(miss < 1e-6, "misses by %g", miss)
      end
    end)
  end)

  it("nor is a hitbox that a real shot touches, but for slivers", function()
    local found, trials = 0, 0
    Random.trials(80, function(random)
      local room = tiles.room(random, random:pick { 2, 2, 3 })
      local bank, origin = random_bank(random, room), room:open_spot(0)
      local target =
        target_for(random, room, bank, origin, random:direction(room.dimensions) * SPEED)
      target.position =
        room:plain(Vector.of(target.position) + random:vector(room.dimensions, 0.25))
      local shot = bullet:aim(room:plain(origin), target, { bank = bank, hitbox = 0.3 })
      trials, found = trials + 1, found + (shot and 1 or 0)
      if shot and shot.time > 0 then
        local point, bounces = room:ricochet(bank, origin, Vector.of(shot.velocity), shot.time)
        local gap =
          point:distance(Vector.of(target.position) + Vector.of(target.velocity) * shot.time)
        demand(math.abs(gap - 0.3) < 1e-6 and bounces == shot.bounces, "is %g away", gap)
        local aside = random:direction(room.dimensions):across(Vector.of(shot.direction)):unit()
        local off = Vector.of(shot.velocity) + aside * (SPEED * math.tan(0.99 * shot.leeway))
        demand(
          comes_within(room, bank, origin, off:unit() * SPEED, target, 0.3),
          "leeway is too big"
        )
      end
    end)
    demand(found >= 0.97 * trials, "only %d of %d are found", found, trials)
  end)
end)

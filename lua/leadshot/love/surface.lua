--- A love.physics World as a surface: finds the fixtures along a move, and sweeps the ball.
local root = (...):match("^(.*)%.love%.")
local ls = require(root)
local Parts = require(root .. ".love.parts")
local check = require(root .. ".love.check")
local contact = require(root .. ".love.contact")

local NAME = "love.surface"
--- In metres. The engine lets bodies in contact sink about this far into each other.
local SLOP = 0.02
--- The box around a long slanting move holds much of the world. One with more shapes than this
--- is halved, so that a cast costs what lies along it, up to the first contact.
local MOST_SHAPES_A_BOX = 16
local MAX_HALVINGS = 40

--- The Body behind a shooter or target: a view and a game's own table both keep it in `body`.
---@param owner any
---@return any
local function body_of(owner)
  return type(owner) == "table" and owner.body or nil
end

--- Makes a casting function that keeps its working memory from call to call.
---@param world any
---@param filter? fun(fixture: any): any
---@return function
local function new_cast(world, filter)
  local move = { x = 0, y = 0, dx = 0, dy = 0, radius = 0, slop = 0 }
  local box = { x = 0, y = 0, wide = 0, high = 0 }
  local parts, normal = Parts.new(move, box), ls.vec2()
  local found, count, seen, reports_left = {}, 0, {}, 0.0
  local shooter_body, target_body, shortest_piece
  local query = world.queryShapesInArea or world.queryBoundingBox -- LÖVE 12's name, or 11's

  -- A chain is reported once for each of its edges.
  local function collect(fixture)
    if not seen[fixture] then
      count = count + 1
      found[count], seen[fixture] = fixture, true
    end
    reports_left = reports_left - 1
    return reports_left >= 0
  end

  local function add_if_solid(fixture)
    local body = fixture:getBody()
    local is_skipped = body == shooter_body or body == target_body or fixture:isSensor()
    if not is_skipped and (not filter or filter(fixture)) then
      parts:add(fixture, body)
    end
  end

  local function search(from, to, halvings)
    local middle, half = (from + to) / 2, (to - from) / 2
    local wide, high = half * math.abs(move.dx), half * math.abs(move.dy)
    local can_halve = halvings < MAX_HALVINGS and wide + high > shortest_piece
    local x, y = move.x + middle * move.dx, move.y + middle * move.dy
    wide, high = wide + move.radius, high + move.radius
    box.x, box.y, box.wide, box.high = x, y, wide, high

    count, parts.count, reports_left = 0, 0, can_halve and MOST_SHAPES_A_BOX or math.huge
    query(world, x - wide, y - high, x + wide, y + high, collect)
    for index = 1, count do
      if reports_left >= 0 then
        add_if_solid(found[index])
      end
      seen[found[index]], found[index] = nil, nil
    end
    if reports_left >= 0 then
      local fraction, nx, ny = contact.first(parts.list, parts.count, move, from, to)
      normal.x, normal.y = nx or 0, ny or 0
      return fraction
    end
    return search(from, middle, halvings + 1) or search(middle, to, halvings + 1)
  end

  return function(a, b, radius, shooter, target)
    local meter = love.physics.getMeter()
    move.x, move.y, move.dx, move.dy = a.x, a.y, b.x - a.x, b.y - a.y
    move.radius, move.slop, shortest_piece = radius, SLOP * meter, radius + meter
    shooter_body, target_body = body_of(shooter), body_of(target)
    local fraction = search(0, 1, 0)
    return fraction, fraction and normal
  end
end

--- The world's fixtures, where they are at each cast. It skips sensors, the bodies of the shooter
--- and target of an `aim`, and fixtures for which `filter` returns false or nil.
---@param world any a World
---@param filter? fun(fixture: any): any
---@return function
return function(world, filter)
  check.object(NAME, world, "World")
  if filter ~= nil and type(filter) ~= "function" then
    check.wrong(NAME, "filter", "a function", filter)
  end
  local idle
  return function(a, b, radius, shooter, target)
    check.alive(NAME, world, "World")
    if a.z then
      check.raise(NAME, "a love.physics World is 2D, but this shot has a z")
    end
    -- A filter may raise or cast again, so a cast is reused only once it has finished.
    local cast = idle or new_cast(world, filter)
    idle = nil
    local fraction, normal = cast(a, b, radius or 0, shooter, target)
    idle = cast
    return fraction, normal
  end
end

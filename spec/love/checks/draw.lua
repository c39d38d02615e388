local check = ...
local expect = require "spec.support.expect"
local ls = require "leadshot"
local ls_love = require "leadshot.love"

local graphics = love.graphics
local ball = ls.projectile { gravity = { 0, 200 } }
local turret = ls.turret { muzzle = { 40, 20 }, yaw = { min = -1, max = 1 } }
turret:place({ 100, 50 }, math.pi / 2)

local function state()
  return table.concat({
    table.concat({ graphics.getColor() }, " "),
    table.concat({ graphics.transformPoint(1, 2) }, " "),
    graphics.getLineWidth(),
    graphics.getLineJoin(),
    graphics.getLineStyle(),
    graphics.getStackDepth(),
  }, " ")
end

-- Draws in green, and returns a test of whether a pixel was painted.
local function render(action)
  local canvas = graphics.newCanvas(300, 300)
  graphics.reset()
  graphics.setCanvas(canvas)
  graphics.setColor(0, 1, 0)
  graphics.setLineWidth(4)
  graphics.setLineJoin("bevel")
  local before = state()
  action()
  assert(state() == before)
  graphics.setCanvas()
  local pixels = canvas:newImageData()
  return function(x, y)
    local red, green = pixels:getPixel(x, y)
    return red == 0 and green > 0.5
  end
end

check("draws a flight along its arc, for its duration", function()
  local is_painted = render(function()
    ls_love.draw.flight(ball:flight({ 20, 200 }, { 100, -200 }), 2)
  end)
  assert(is_painted(70, 125) and is_painted(120, 100) and is_painted(170, 125))
  assert(not is_painted(120, 200) and not is_painted(245, 256))
end)

check("draws a ball that comes to rest, and a flight of no time", function()
  local is_painted = render(function()
    local bounce = { surface = 200, restitution = 0 }
    ls_love.draw.flight(ball:flight({ 50, 100 }, { 0, 0 }, bounce), 100)
    ls_love.draw.flight(ball:flight({ 200, 100 }, { 0, 0 }), 0)
  end)
  assert(is_painted(50, 150) and is_painted(202, 100) and not is_painted(50, 220))
end)

check("draws a turret's base, offset barrel, line of fire and limits", function()
  local is_painted = render(function()
    ls_love.draw.turret(turret)
  end)
  assert(is_painted(105, 50) and is_painted(88, 50) and is_painted(80, 70) and is_painted(80, 185))
  assert(not is_painted(100, 140) and not is_painted(80, 200))
  assert(is_painted(100, 119) and is_painted(149, 99) and not is_painted(169, 50))
end)

check("draws a pool in one call, as points or as images turned along the velocity", function()
  local pool, pixels = ls.pool { projectile = ball }, love.image.newImageData(40, 4)
  pixels:mapPixel(function(x)
    return 1, 1, 1, x < 10 and 0 or 1
  end)
  local image = graphics.newImage(pixels)
  ls_love.draw.pool(pool, image)
  for _ = 1, 8000 do
    pool:add { origin = { 50.5, 50.5 }, velocity = { 9, 0 } }
    pool:add { origin = { 200.5, 200.5 }, velocity = { 0, -9 } }
  end
  local function drawn(with)
    return render(function()
      graphics.flushBatch()
      local before = graphics.getStats().drawcalls
      ls_love.draw.pool(pool, with)
      graphics.flushBatch()
      local calls = graphics.getStats().drawcalls - before
      assert(calls == 1, calls .. " calls")
    end)
  end
  local is_painted = drawn()
  assert(is_painted(50, 50) and is_painted(200, 200) and not is_painted(65, 50))
  is_painted = drawn(image)
  assert(is_painted(65, 50) and not is_painted(35, 50) and not is_painted(50, 65))
  assert(is_painted(200, 185) and not is_painted(200, 215) and not is_painted(215, 200))
end)

check("names what is wrong, and still leaves the state alone", function()
  local function refuses(words, draw, subject, amount)
    render(function()
      expect.raises(words, function()
        draw(subject, amount)
      end)
    end)
  end
  local flight, draw = ball:flight({ 0, 0 }, { 1, 1 }), ls_love.draw
  refuses({ "love.draw.flight", "flight must" }, draw.flight, ball, 1)
  refuses({ "duration must", "nil" }, draw.flight, flight)
  refuses({ "duration must", "inf" }, draw.flight, flight, math.huge)
  refuses("2D", draw.flight, ls.projectile {}:flight({ 0, 0, 0 }, { 1, 1, 1 }), 1)
  refuses({ "love.draw.turret", "turret must" }, draw.turret, flight)
  refuses({ "length must", "-1" }, draw.turret, turret, -1)
  refuses("2D", draw.turret, ls.turret { muzzle = { 0, 0, 1 } })
  local solid = ls.pool { projectile = ls.projectile {} }
  solid:add { origin = { 0, 0, 0 }, velocity = { 0, 0, 0 } }
  refuses({ "love.draw.pool", "pool must" }, draw.pool, flight)
  refuses("image must", draw.pool, solid, flight)
  refuses("2D", draw.pool, solid)
end)

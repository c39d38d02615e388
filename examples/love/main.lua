-- A tour of leadshot. Start it with `make play`. Each file in scenes/ stands alone, and has
-- load, update, drag and draw; the files beside this one only decorate.
local hud = require "hud"
local settings = require "settings"
local sparks = require "sparks"

local scenes = {
  (require "scenes.artillery"),
  (require "scenes.lead"),
  (require "scenes.volleyball"),
  (require "scenes.turret"),
  (require "scenes.swarm"),
  (require "scenes.dodge"),
  (require "scenes.tanks"),
}
local scene, pointer
local unspent, paused = 0, false

local function start(chosen)
  scene = chosen
  scene.hits, scene.misses = 0, 0
  sparks.clear()
  scene.load()
end

local function change_wind(amount)
  settings.wind = math.max(-150, math.min(150, settings.wind + amount))
end

function love.load()
  love.physics.setMeter(64)
  love.keyboard.setKeyRepeat(true)
  start(scenes[1])
end

function love.update(dt)
  if paused then
    return
  end
  -- The world always moves by the same step. After a stall it slows down rather than catch up.
  unspent = math.min(unspent + dt, 0.1)
  while unspent >= settings.step do
    unspent = unspent - settings.step
    if pointer then
      scene.drag(pointer.x, pointer.y)
    end
    scene.update(settings.step)
    sparks.update(settings.step)
  end
end

function love.draw()
  scene.draw()
  sparks.draw()
  hud.draw(scenes, scene)
end

function love.keypressed(key, _, is_repeat)
  if key == "left" or key == "right" then
    change_wind(key == "left" and -10 or 10)
  elseif is_repeat then
    return
  elseif scenes[tonumber(key)] then
    start(scenes[tonumber(key)])
  elseif key == "t" then
    settings.textbook = not settings.textbook
    scene.hits, scene.misses = 0, 0
  elseif key == "a" then
    settings.arcs = not settings.arcs
  elseif key == "space" then
    paused = not paused
  elseif key == "escape" then
    love.event.quit()
  elseif scene.keypressed then
    scene.keypressed(key)
  end
end

function love.mousepressed(x, y)
  pointer = { x = x, y = y }
end

function love.mousemoved(x, y)
  pointer = pointer and { x = x, y = y }
end

function love.mousereleased()
  pointer = nil
end

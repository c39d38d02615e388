-- Plays the example game through LÖVE's event queue, at an uneven frame rate. The scenes count a
-- hit when two things meet in their own simulation, whatever the library predicted.
local check = ...

love.filesystem.load("game_main.lua")()
local settings = require "settings"

-- Every drawing call runs, but a software renderer is spared the pixels.
love.graphics.setScissor(0, 0, 1, 1)

local function send(...)
  love.event.push(...)
  for name, a, b, c, d in love.event.poll() do
    love.handlers[name](a, b, c, d)
  end
end

local function press(key, times)
  for _ = 1, times or 1 do
    send("keypressed", key, key, false)
  end
end

local frame = 0
local function play(seconds)
  for _ = 1, seconds * 40 do
    frame = frame + 1
    love.update(frame % 2 == 0 and 0.017 or 0.033)
    if frame % 47 == 1 then
      love.draw()
    end
  end
end

local function drag(x, y)
  send("mousepressed", x - 50, y, 1)
  play(0.1)
  send("mousemoved", x, y, 50, 0)
  play(0.1)
  send("mousereleased", x, y, 1)
end

local function open(key, name)
  settings.wind, settings.textbook = 0, false
  love.load()
  press(key)
  return require("scenes." .. name)
end

-- Lets the shots in the air come down, and then counts.
local function score(scene, seconds)
  play(3)
  local hits, misses = scene.hits, scene.misses
  play(seconds)
  hits, misses = scene.hits - hits, scene.misses - misses
  return hits, misses, ("%d hit and %d missed"):format(hits, misses)
end

local scenes = {
  { key = "1", name = "artillery", least = 15, drag = { 700, 250 } },
  { key = "2", name = "lead", least = 12, drag = { 500, 200 } },
  { key = "3", name = "volleyball", least = 3, drag = { 700, 200 } },
  { key = "4", name = "turret", least = 15, drag = { 700, 150 } },
  { key = "5", name = "swarm", least = 500, drag = { 400, 230 } },
  { key = "7", name = "tanks", least = 10, drag = { 300, 400 } },
}
for _, case in ipairs(scenes) do
  check(case.name .. ": hits, also after a drag and in wind, where the textbook misses", function()
    local scene = open(case.key, case.name)
    local hits, misses, report = score(scene, 8)
    assert(hits >= case.least and misses == 0, report)

    press("left", 6)
    press("a")
    drag(unpack(case.drag))
    hits, misses, report = score(scene, 8)
    assert(settings.wind == -60 and hits >= case.least and misses == 0, report)

    press("a")
    press("t")
    hits, misses, report = score(scene, 8)
    assert(misses > hits / 4, report)
  end)

  check(case.name .. ": hits again after a drag to any corner, or onto a gun", function()
    local scene = open(case.key, case.name)
    press("right", 30)
    for _, spot in ipairs { { 0, 0 }, { 1024, 640 }, { -300, 900 }, { 110, 508 }, { 210, 440 } } do
      drag(unpack(spot))
      play(0.3)
    end
    drag(512, 530)

    press("left", 15)
    drag(unpack(case.drag))
    local hits = scene.hits
    play(4)
    assert(scene.hits > hits, "it never hits again")
  end)
end

check("swarm: keeps tens of thousands of bullets in the air", function()
  local scene = open("5", "swarm")
  play(4)
  assert(tonumber(scene.status:match("^%d+")) >= 20000, scene.status)
end)

check("dodge: the tracker learns each autopilot, where a plain lead misses", function()
  local scene = open("6", "dodge")
  for _ = 1, 4 do
    play(7)
    local hits, misses, report = score(scene, 4)
    assert(hits > 3 * misses, scene.status .. ": " .. report)
    press("p")
  end
  press("t")
  local hits, misses, report = score(scene, 4)
  assert(misses > hits, report)

  press("t")
  for _, spot in ipairs { { 0, 0 }, { 110, 280 }, { 1024, 640 } } do
    send("mousepressed", spot[1], spot[2], 1)
    play(3)
  end
  send("mousereleased", 0, 0, 1)
end)

check("dragging the balloon into the tower blocks the shot", function()
  local scene = open("1", "artillery")
  send("mousepressed", 510, 450, 1)
  play(0.1)
  send("mousereleased", 510, 450, 1)
  assert(scene.status:find("blocked"), scene.status)
end)

check("space pauses", function()
  local scene = open("2", "lead")
  press("space")
  play(3)
  assert(scene.hits == 0)
  press("space")
  play(3)
  assert(scene.hits > 0)
end)

check("a mod is loaded, edited, broken and unloaded while the game runs", function()
  local scene = open("4", "turret")
  local function load_mod(text)
    local file = assert(io.open(love.filesystem.getSource() .. "/mod.lua", "w"))
    file:write(text)
    file:close()
    press("m")
  end
  press("m")
  local hits, misses, report = score(scene, 4)
  assert(hits > 5 and misses == 0 and scene.status:find("Running"), report)

  load_mod('on("request", function(r) r.projectile = r.projectile:with{ speed = 9000 } end)')
  hits, misses, report = score(scene, 4)
  assert(hits > 5 and misses == 0, report)
  load_mod('on("request", function() return false end)')
  assert(score(scene, 2) == 0)
  load_mod("\non(")
  assert(scene.status:find("mod.lua:2"), scene.status)
  assert(score(scene, 2) == 0, "the last good version should stay")
  load_mod('on("request", function() error("oops") end)')
  assert(score(scene, 2) > 0 and scene.status:find("oops"), scene.status)
  load_mod('on("request", function() return false end)')
  press("u")
  assert(score(scene, 2) > 0)
end)

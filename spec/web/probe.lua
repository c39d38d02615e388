-- Goes before the example game's main.lua, and prints to the browser's console how it is going.
local hud = require "hud"
local ls = require "leadshot"

local REPORT = '{"backend":"%s","scenes":%d,"scene":%d,"hits":%d,"misses":%d,"stepMs":%.1f}'

--- By scene. A software renderer sets the frame rate, so the time that counts is a step's.
local timings = {}

local function time_steps(scene)
  local update, timing = scene.update, { steps = 0, seconds = 0 }
  function scene.update(dt)
    local began = love.timer.getTime()
    update(dt)
    timing.steps, timing.seconds = timing.steps + 1, timing.seconds + love.timer.getTime() - began
  end
  return timing
end

local draw = hud.draw
function hud.draw(scenes, scene)
  draw(scenes, scene)
  for number, each in ipairs(scenes) do
    timings[each] = timings[each] or time_steps(each)
    if each == scene then
      local mean = 1000 * timings[each].seconds / math.max(timings[each].steps, 1)
      print(REPORT:format(ls.backend, #scenes, number, scene.hits, scene.misses, mean))
    end
  end
end

-- Goes before the example game's main.lua, and prints to the browser's console how it is going.
local hud = require "hud"
local ls = require "leadshot"

local draw, frames = hud.draw, 0

function hud.draw(scenes, scene)
  draw(scenes, scene)
  frames = frames + 1
  for number, each in ipairs(scenes) do
    if each == scene and frames % 5 == 0 then
      local report = '{"backend":"%s","scenes":%d,"scene":%d,"hits":%d,"misses":%d,"fps":%d}'
      print(
        report:format(ls.backend, #scenes, number, scene.hits, scene.misses, love.timer.getFPS())
      )
    end
  end
end

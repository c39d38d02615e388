-- One missile under each guidance law, against an aircraft that crosses in front of it. Set
-- `aircraft` to 0,150 and `aircraft_velocity` to 0,0 for a target inside the turning circle.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP, FUEL = 1 / 60, 20
local FUSE = 6 -- metres within which it goes off
local LAWS = { "intercept", "pursuit", "navigation" }

---@param law string
---@param p table
---@param scene leadshot.Scene
---@return number|string seconds
local function chase(law, p, scene)
  local homing = ls.homing { law = law, turn_rate = p.turn_rate, gain = p.gain }
  local missile = { position = ls.vec2(0, 0), velocity = ls.vec2(p.speed, 0) }
  local aircraft = { position = p.aircraft, velocity = p.aircraft_velocity }
  local trail, outcome = scene:trail("missile"), nil
  trail:add(missile)
  for frame = 1, FUEL / STEP do
    homing:steer(missile, aircraft, STEP, missile.velocity)
    missile.position = missile.position + missile.velocity * STEP
    aircraft.position = aircraft.position + aircraft.velocity * STEP
    trail:add(missile)
    if missile.position:distance(aircraft.position) <= FUSE then
      outcome = frame * STEP
      break
    end
  end
  scene:arrow(p.aircraft, aircraft.position, "aircraft")
  scene:point(aircraft, "aircraft")
  scene:label(missile, outcome and ("hit after %.1f s"):format(outcome) or "out of fuel")
  return outcome or "out of fuel"
end

return scenario {
  title = "A homing missile under each law",
  units = "m",
  parameters = {
    speed = 240,
    turn_rate = 1.2,
    gain = 3,
    aircraft = ls.vec2(500, 500),
    aircraft_velocity = ls.vec2(50, -160),
  },
  results = {
    { "intercept", "seconds to the hit, by the quickest path that it can turn" },
    { "pursuit", "flying straight at the aircraft" },
    { "navigation", "by proportional navigation" },
  },

  run = function(p, scene)
    local results = {}
    for _, law in ipairs(LAWS) do
      results[law] = chase(law, p, scene:panel(law))
    end
    return results
  end,
}

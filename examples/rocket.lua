-- An unguided rocket leaves its tube slowly and then burns along its own path. `thrust`, `burn`
-- and `thrust_along` tell the solver what the loop below does.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP = 1 / 60
local GRAVITY = ls.vec2(0, -9.81)
local TUBE = ls.vec2(0, 2)

return scenario {
  title = "A rocket that accelerates along its path",
  units = "m",
  parameters = {
    launch_speed = 35,
    thrust = 45,
    burn = 2.5,
    aircraft = ls.vec2(760, 170),
    aircraft_velocity = ls.vec2(-55, 0),
  },
  results = {
    { "elevation", "degrees, of the tube" },
    { "time", "seconds to the hit" },
    { "top_speed", "m/s" },
    { "miss", "metres from the aircraft" },
    { "without_motor", "what the library says of a shell from the same tube" },
  },

  run = function(p, scene)
    local shell = ls.projectile {
      speed = p.launch_speed,
      gravity = GRAVITY,
      engine = "velocity_first",
      step = STEP,
      lifetime = 15,
    }
    local aircraft = { position = p.aircraft, velocity = p.aircraft_velocity }
    local rocket = p.thrust > 0
        and shell:with { thrust = p.thrust, burn = p.burn, thrust_along = "velocity" }
      or shell
    local shot, why = rocket:aim(TUBE, aircraft)
    if not shot then
      return nil, why
    end

    scene:surface(0, "ground")
    local coasting, burning =
      scene:trail { name = "coasting", dashed = true }, scene:trail("burning")
    local position, velocity, top_speed = TUBE, shot.velocity, 0
    burning:add(position)
    for frame = 0, math.floor(shot.time / STEP) do
      local time = frame * STEP
      local step = math.min(STEP, shot.time - time)
      local motor = velocity:normalized() * (time < p.burn and p.thrust or 0)
      velocity = velocity + (GRAVITY + motor) * STEP
      position = position + velocity * step
      aircraft.position = aircraft.position + aircraft.velocity * step
      top_speed = math.max(top_speed, velocity:length())
      local trail = time < p.burn and burning or coasting
      trail:add(position)
    end

    scene:arrow(p.aircraft, aircraft.position, "aircraft")
    scene:point(position, "coasting")
    scene:label(position, ("hit after %.2f s"):format(shot.time))
    local unpowered, refusal =
      shell:aim(TUBE, { position = p.aircraft, velocity = p.aircraft_velocity })
    return {
      elevation = math.deg(shot.direction:angle()),
      time = shot.time,
      top_speed = top_speed,
      miss = position:distance(aircraft.position),
      without_motor = unpowered and "possible" or refusal,
    }
  end,
}

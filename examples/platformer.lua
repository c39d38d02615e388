-- An enemy follows the player from ledge to ledge. It takes each gap with the gentlest jump that
-- its run and its leap allow, and stops at the first that they do not. Pixels, with y down.

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP, GRAVITY, FASTEST_FALL = 1 / 60, 1800, 700
local FOOTHOLD = 12 -- how far in from an edge it jumps and lands
local THICKNESS = 24
local LEDGES = {
  { left = 0, right = 90, top = 300 },
  { left = 170, right = 250, top = 300 },
  { left = 320, right = 400, top = 220 },
  { left = 560, right = 650, top = 340 },
  { left = 890, right = 980, top = 320 },
}

---The game's own movement, until the feet come down to `floor`.
---@param shot leadshot.Shot
---@param floor number
---@param fall_gravity number
---@param trail leadshot.scenario.Trail
---@return number x
local function jump(shot, floor, fall_gravity, trail)
  local x, y, vx, vy = shot.origin.x, shot.origin.y, shot.velocity.x, shot.velocity.y
  trail:add { x, y }
  repeat
    vy = math.min(vy + GRAVITY * (vy > 0 and fall_gravity or 1) * STEP, FASTEST_FALL)
    local lands = vy > 0 and y + vy * STEP >= floor
    local step = lands and (floor - y) / vy or STEP
    x, y = x + vx * step, y + vy * step
    trail:add { x, y }
  until lands
  return x
end

return scenario {
  title = "An enemy that jumps gaps within its run and its leap",
  units = "px",
  up = "-y",
  parameters = { run = 260, leap = 680, fall_gravity = 1.8 },
  results = {
    { "gaps", "that it crossed, of 4" },
    { "stopped_by", "what the library says of the next" },
    { "fastest_run", "px/s that a jump needed" },
    { "highest_leap", "px/s" },
    { "worst_landing", "pixels from where it meant to land" },
  },

  run = function(p, scene)
    local body = ls.projectile {
      gravity = { 0, GRAVITY },
      fall_gravity = p.fall_gravity,
      fall_clamp = FASTEST_FALL,
      engine = "velocity_first",
      step = STEP,
      lifetime = 3,
    }
    local level = {}
    for index, ledge in ipairs(LEDGES) do
      level[index] = ls.surface.box(
        { ledge.left, ledge.top },
        { ledge.right, ledge.top + THICKNESS }
      )
    end
    scene:surface(level, "ledge")
    local ability =
      { least_speed = true, max_ground_speed = p.run, max_up_speed = p.leap, avoid = level }

    local results = { gaps = 0, fastest_run = 0, highest_leap = 0, worst_landing = 0 }
    for index = 2, #LEDGES do
      local from = ls.vec2(LEDGES[index - 1].right - FOOTHOLD, LEDGES[index - 1].top)
      local to = ls.vec2(LEDGES[index].left + FOOTHOLD, LEDGES[index].top)
      local shot, why = body:aim(from, to, ability)
      if not shot then
        scene:point(from, "jump")
        scene:label(from, "too far")
        results.stopped_by = why
        break
      end
      local landed = jump(shot, to.y, p.fall_gravity, scene:trail("jump"))
      results.gaps = index - 1
      results.fastest_run = math.max(results.fastest_run, shot.velocity.x)
      results.highest_leap = math.max(results.highest_leap, -shot.velocity.y)
      results.worst_landing = math.max(results.worst_landing, math.abs(landed - to.x))
    end
    return results
  end,
}

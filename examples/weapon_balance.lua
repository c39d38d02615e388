-- Balancing a weapon: a gun that leads its shots, against a player who strafes and turns about at
-- random. Each run is one duel, so take the mean of many:
--
--   leadshot sweep weapon_balance --vary range=5:60:12 spread=0,1deg,3deg --repeat 40 --svg out.svg

local _ = pcall(require, "leadshot") or require "lua.checkout" -- runs uninstalled too
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

local STEP = 1 / 30
local LEAST_SHOTS = 30 -- Stopping at the kill would favour the runs that began with luck.
local PATIENCE = 120 -- seconds
local LANE = 6 -- The dodger keeps within about this much of the middle.

---Park and Miller's generator, which gives the same numbers on every Lua.
---@param seed number
---@return fun(): number
local function new_random(seed)
  local state = math.floor(math.sin(seed) ^ 2 * 2147483645) + 1
  return function()
    state = state * 16807 % 2147483647
    return state / 2147483647
  end
end

---Keeps going one way for a random time, with a mean of `dodge_time`.
---@param p table
---@param dodger { position: leadshot.Vec2, velocity: leadshot.Vec2 }
---@param random fun(): number
local function dodge(p, dodger, random)
  local is_leaving = math.abs(dodger.position.y) > LANE
    and dodger.position.y * dodger.velocity.y > 0
  if random() < STEP / p.dodge_time or is_leaving then
    dodger.velocity = -dodger.velocity
  end
end

---Moves a bullet through this step.
---@param p table
---@param bullet { position: leadshot.Vec2, velocity: leadshot.Vec2, delay: number }
---@param dodger table as it is at the step's start
---@return number? time into the step at which it is nearest the dodger, if it passes now
---@return boolean? is_hit
local function advance(p, bullet, dodger)
  local start, closing = bullet.delay, bullet.velocity - dodger.velocity
  local gap = dodger.position + dodger.velocity * start - bullet.position
  local wait = math.max(0, gap:dot(closing) / closing:length_squared())
  bullet.position, bullet.delay =
    bullet.position + bullet.velocity * math.min(wait, STEP - start), 0
  if start + wait <= STEP then
    return start + wait, (gap - closing * wait):length() <= p.radius
  end
end

return scenario {
  title = "A weapon against a dodger",
  units = "m",
  parameters = {
    range = 20,
    spread = math.rad(1),
    speed = 120,
    cooldown = 0.2,
    damage = 20,
    health = 100,
    radius = 0.5,
    dodge_speed = 5,
    dodge_time = 0.6,
    seed = 1,
  },
  results = {
    { "hit_chance", "the share of shots that hit" },
    { "time_to_kill", "seconds from the first shot; inf past two minutes" },
  },
  angles = { "spread" },

  run = function(p, scene)
    assert(p.damage > 0 and p.health > 0, "damage and health must be above 0")
    assert(
      p.cooldown >= 0.01 and p.dodge_time > 0,
      "cooldown must be 0.01 or more, dodge_time above 0"
    )
    local gun = ls.gun {
      projectile = ls.projectile { speed = p.speed },
      turret = ls.turret { muzzle = { 0, 0 } },
      cooldown = p.cooldown,
      spread = p.spread,
      seed = p.seed,
    }
    local dodger = { position = ls.vec2(p.range, 0), velocity = ls.vec2(0, p.dodge_speed) }
    local random, bullets, track = new_random(p.seed), {}, scene:trail("dodger")
    local passed, hits, time_to_kill = 0, 0, math.huge

    for step = 0, PATIENCE / STEP do
      dodge(p, dodger, random)
      for _, shot in ipairs(gun:update(STEP, { dodger })) do
        bullets[#bullets + 1] =
          { position = shot.origin, velocity = shot.velocity, delay = shot.delay }
      end
      local flying = {}
      for _, bullet in ipairs(bullets) do
        local time, is_hit = advance(p, bullet, dodger)
        if time then
          passed, hits = passed + 1, hits + (is_hit and 1 or 0)
          if hits * p.damage >= p.health then
            time_to_kill = math.min(time_to_kill, step * STEP + time)
          end
          local shown = passed <= LEAST_SHOTS and scene or scene.hidden
          shown:line(
            { 0, 0 },
            bullet.position,
            { name = is_hit and "hits" or "misses", faint = not is_hit }
          )
        else
          flying[#flying + 1] = bullet
        end
      end
      track:add(dodger)
      bullets, dodger.position = flying, dodger.position + dodger.velocity * STEP
      if passed >= LEAST_SHOTS and time_to_kill < math.huge then
        break
      end
    end

    scene:turret(gun.turret, "gun")
    scene:circle(dodger, p.radius, "dodger")
    if passed == 0 then
      return nil, "out_of_range"
    end
    return { hit_chance = hits / passed, time_to_kill = time_to_kill }
  end,
}

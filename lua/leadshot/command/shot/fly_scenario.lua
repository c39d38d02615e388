-- One shot flown forward, as a scenario whose parameters are flags. So it can be run, swept or
-- fitted like any other, with no file to write.

local root = (...):match("^(.*)%.command%.")
local FiringRange = require(root .. ".command.shot.firing_range")
local KINDS = require(root .. ".command.shot.flag_kinds")
local failure = require(root .. ".command.failure")
local flag_groups = require(root .. ".command.shot.flag_groups")
local flags = require(root .. ".command.shot.flags")
local shots = require(root .. ".command.shot.shots")

local fly_scenario = {}

local RESULTS = {
  { "range", "how far ahead it comes down" },
  { "time", "in the air" },
  { "apex", "its greatest height above the launch" },
  { "impact_speed", "as it comes down" },
  { "drift", "how far to the right it comes down" },
}

---@return leadshot.command.FlagGroup[]
function fly_scenario.groups()
  local ground =
    { read = KINDS.SURFACE.read, shown = KINDS.SURFACE.shown, forms = KINDS.SURFACE.forms }
  return {
    flag_groups.shooter(),
    {
      name = "launch",
      title = "The launch, toward +x",
      {
        name = "elevation",
        kind = KINDS.ANGLE,
        help = "Above the horizontal, as 30deg; or level.",
      },
      { name = "ground", kind = ground, help = "What it lands on; by default 0." },
    },
    flag_groups.projectile(),
  }
end

---Draws a shot that meets no ground, and says how high it got.
---@param range leadshot.command.FiringRange
---@param launch table
---@param scene leadshot.Scene
---@return string? remark
local function show_miss(range, launch, scene)
  local lifetime = range.projectile.lifetime
  local flight = shots.flight(range.projectile, launch, lifetime)
  local top, time = flight:apex()
  if top then
    scene:flight(flight, math.min(2 * time + 1, lifetime))
    local remark = "It rises %.5g at most, and meets no ground within its lifetime of %g.\n"
    return remark:format(range.up:dot(top - launch.origin) + 0, lifetime)
  end
end

---@param tables table<string, table>
---@param scene leadshot.Scene
---@return table? results, string? reason, string? remark
local function fly(tables, scene)
  local speed, ground = tables.projectile.speed, tables.launch.ground or 0
  if not speed or speed == math.huge then
    failure.raise("--speed is needed, and must be finite")
  end
  local range = FiringRange.new(tables)
  local launch = range:launch(tables.launch.elevation or 0, speed)
  local point, time = range.projectile:flight(launch):hit(ground)
  scene:surface(ground, "ground")
  scene:point(range.from.position, "launch")
  if not point then
    return nil,
      time, --[[@as string]]
      time == "never" and show_miss(range, launch, scene) or nil
  end
  ---@cast time number
  local flight = shots.flight(range.projectile, launch, time)
  local measures, reason = range:measure(flight, time)
  if not measures then
    return nil, reason
  end
  scene:flight(flight, time)
  scene:point(point, "impact")
  shots.draw_body(scene, range.projectile, point, "impact")
  scene:label(point, ("%.4g away, after %.3g s"):format(measures.range, time))
  return measures
end

---@param given leadshot.command.Given
---@param varied table<string, boolean> names that need a parameter, even if no flag gave them
---@param on_remark fun(remark: string?) is told more of each run's refusal than its reason
---@return leadshot.scenario.Definition
function fly_scenario.new(given, varied, on_remark)
  local groups, parameters = fly_scenario.groups(), {}
  for _, group in ipairs(groups) do
    for _, flag in ipairs(group) do
      if given.plain[flag.name] then
        parameters[flag.name] = given.values[flag.name]
      elseif varied[flag.name] then
        parameters[flag.name] = flags.blank(flag, given.dimensions)
      end
    end
  end
  return {
    title = "One shot",
    parameters = parameters,
    results = RESULTS,
    angles = { "elevation" },
    run = function(p, scene)
      local tables = flags.tables(setmetatable(p, { __index = given.values }), groups)
      local results, reason, remark = failure.blame_user(fly, tables, scene)
      on_remark(remark)
      return results, reason
    end,
  }
end

return fly_scenario

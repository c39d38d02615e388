-- Takes health from every target near where a pool's shot lands: less with distance, and none from
-- one that was hit directly, which is the game's business.
--
-- The game gives its targets `health`, gives each shot its damage as data, and offers the mod its
-- list of targets: ls.mods.load(source, id, hooks, { globals = { game = { targets = list } } }).
local RADIUS = 60

-- Where a target is at a time into the update.
local function place_of(target, time)
  local make = (target.position or target).z and ls.vec3 or ls.vec2
  local velocity = target.velocity or target.vx and { target.vx, target.vy, target.vz }
  return make(target.position or target) + make(velocity or make()) * time
end

on("hit", function(event)
  if event.kind == "expired" or not event.gone or type(event.data) ~= "number" then
    return
  end
  event.splashed = {} -- for the game to draw
  for _, target in ipairs(game.targets) do
    local share = 1 - event.point:distance(place_of(target, event.time)) / RADIUS
    if share > 0 and target ~= event.target and target.health then
      target.health = target.health - share * event.data
      table.insert(event.splashed, target)
    end
  end
end)

-- A gun's changing state as a plain table, and back. The names here are format 1 of a saved game.
local root = (...):match("^(.*)%.gun%.")
local copies = require(root .. ".gun.copies")
local damage = require(root .. ".base.damage")
local identity = require(root .. ".base.identity")
local misuse = require(root .. ".base.misuse")
local native_savers = require(root .. ".saving.native_savers")
local next = require(root .. ".base.tables").next

local saved_state = {}

-- The settings that can be set and are plain data.
-- stylua: ignore
local KEYS = {
  "cooldown", "spread", "stickiness", "ready_in", "time",
  "tolerance", "track", "range", "priority", "pellets",
}
local HOLD_REASONS = { cooling = true, turning = true, waiting = true, held = true }
local MOST_RANDOM = 2 ^ 31 - 1

---@param value any
---@return any
local function plain_copy(value)
  if value == math.huge then -- Only a range can be, and it is then no limit.
    return false
  end
  return type(value) == "table" and copies.options(value) or value
end

---@param track leadshot.Track
---@param place_of leadshot.PlaceOf
---@return table
local function save_track(track, place_of)
  return {
    tracker = native_savers.tracker.save(track.tracker, place_of),
    target = place_of(track.key),
    index = track.index,
    is_known = track.is_known,
    since = track.since,
    horizon = track.horizon,
    flight = track.flight,
  }
end

---@param state leadshot.GunState
---@param place_of leadshot.PlaceOf
---@return table
function saved_state.save(state, place_of)
  local settings, picker, watcher = state.settings, state.picker, state.watcher
  local keys, tracks = {}, {}
  for _, name in ipairs(KEYS) do
    keys[name] = plain_copy(settings[name])
  end
  for number, track in ipairs(watcher.tracks) do
    tracks[number] = save_track(track, place_of)
  end
  return {
    keys = keys,
    turret = native_savers.turret.save(settings.turret, place_of),
    random = { state.random_state[1], state.random_state[2] },
    target = settings.target ~= nil and place_of(settings.target),
    index = picker.index or false,
    length = picker.length,
    effort_turn = picker.ranking.turn,
    hold_reason = state.hold_reason or false,
    holder = state.holder or false,
    watch = { time = watcher.time, length = watcher.length, count = #tracks, tracks = tracks },
  }
end

---@param settings table
---@param saved any
---@param checks leadshot.GunChecks
---@return table keys
local function read_keys(settings, saved, checks)
  local keys = {}
  damage.record(saved, "saved.keys")
  for _, name in ipairs(KEYS) do
    if (saved[name] == nil) ~= (settings[name] == nil) then
      local has = settings[name] == nil and "has %s, which this gun's definition lacks"
        or "lacks %s, which this gun has"
      damage.fail("saved.keys " .. has:format(name))
    end
    local fault = saved[name] ~= nil and checks.check(name, saved[name])
    damage.fail(fault and "saved.keys: " .. fault or nil)
    keys[name] = plain_copy(saved[name])
  end
  return keys
end

---@param state leadshot.GunState
---@param saved any
---@param target_at leadshot.TargetAt
---@param name string
---@return leadshot.Track
local function read_track(state, saved, target_at, name)
  local track = state.watcher:new_track(true)
  damage.record(saved, name)
  native_savers.tracker.prepare(track.tracker, saved.tracker, target_at, name .. ".tracker")()
  if saved.tracker.dimension[1] ~= state.settings.turret.dimension then
    damage.fail(name .. ".tracker.dimension is not the turret's")
  end
  track.key = identity(target_at(saved.target, name .. ".target")) or track.key
  track.index = damage.whole(saved.index, name .. ".index", 1)
  track.is_known = damage.boolean(saved.is_known, name .. ".is_known")
  track.since = damage.number(saved.since, name .. ".since")
  track.horizon = damage.number(saved.horizon, name .. ".horizon", 0)
  track.flight = saved.flight ~= false and damage.number(saved.flight, name .. ".flight", 0)
  return track
end

---@param state leadshot.GunState
---@param saved any
---@param target_at leadshot.TargetAt
---@return fun() commit
local function prepare_watcher(state, saved, target_at)
  damage.record(saved, "saved.watch")
  local time = damage.number(saved.time, "saved.watch.time", 0)
  local length = damage.whole(saved.length, "saved.watch.length", 0)
  local count, tracks = damage.whole(saved.count, "saved.watch.count", 0), {}
  local has_targets = false
  damage.list(saved.tracks, "saved.watch.tracks", count)
  for number = 1, count do
    local name = ("saved.watch.tracks[%d]"):format(number)
    tracks[number] = read_track(state, saved.tracks[number], target_at, name)
    has_targets = has_targets or tracks[number].key ~= tracks[number].fields
  end
  -- With no list to find their targets in, tracks go by the order of the next one.
  for _, track in ipairs(tracks) do
    track.is_known = track.is_known and has_targets
  end
  return function()
    state.watcher.time, state.watcher.length = time, length
    state.watcher:set_tracks(tracks)
  end
end

---Checks everything, and changes nothing.
---@param state leadshot.GunState
---@param saved table
---@param target_at leadshot.TargetAt
---@param checks leadshot.GunChecks
---@return fun() commit
function saved_state.prepare(state, saved, target_at, checks)
  local settings, picker = state.settings, state.picker
  local keys = read_keys(settings, saved.keys, checks)
  local commit_turret =
    native_savers.turret.prepare(settings.turret, saved.turret, target_at, "saved.turret")
  local commit_watcher = prepare_watcher(state, saved.watch, target_at)
  damage.list(saved.random, "saved.random", 2)
  local first = damage.whole(saved.random[1], "saved.random[1]", 1, MOST_RANDOM)
  local second = damage.whole(saved.random[2], "saved.random[2]", 1, MOST_RANDOM)
  local target = target_at(saved.target, "saved.target")
  local index = saved.index ~= false and damage.whole(saved.index, "saved.index", 1) or nil
  local length = damage.whole(saved.length, "saved.length", 0)
  local turn = damage.whole(saved.effort_turn, "saved.effort_turn", 0)
  if saved.hold_reason ~= false and not HOLD_REASONS[saved.hold_reason] then
    damage.fail(misuse.wrong("saved.hold_reason", "a reason, or false", saved.hold_reason))
  elseif saved.holder ~= false and type(saved.holder) ~= "string" then
    damage.fail(misuse.wrong("saved.holder", "an id, or false", saved.holder))
  end

  return function()
    for name, value in next, keys do
      settings[name], state.setters[name] = value, nil
    end
    commit_turret()
    commit_watcher()
    state.random_state[1], state.random_state[2] = first * 1.0, second * 1.0
    settings.target, picker.index, picker.length, picker.ranking.turn = target, index, length, turn
    state.hold_reason, state.holder = saved.hold_reason or nil, saved.holder or nil
  end
end

return saved_state

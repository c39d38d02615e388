-- The trackers of a gun with `track`: one for each body that it has in sight.
local root = (...):match("^(.*)%.gun%.")
local identity = require(root .. ".base.identity")
local solver = require(root .. ".gun.solver")

---@class (private) leadshot.Track
---@field tracker leadshot.Tracker
---@field stand_in table for the solver: the target's own fields, with the tracker as `motion`
---@field fields table the stand-in's metatable
---@field key any the target's identity
---@field index integer where it was in the last list
---@field is_known boolean it has come twice as the same object
---@field since number the time of its first sighting
---@field horizon number
---@field flight number|false the flight time of the last shot that was planned for it
---@field round integer? the last one in which it was found

---@class (private) leadshot.Watcher
---@field settings table the gun's
---@field surveyor leadshot.Surveyor
---@field new_tracker fun(keys: table?): leadshot.Tracker
---@field time number a clock of its own, since the gun's may be set
---@field length integer of the last list
---@field round integer counts the passes over the list
---@field tracks leadshot.Track[] in the order of the list
---@field by_key table<any, leadshot.Track>
---@field spare leadshot.Track[] scratch, like all below
---@field orphans table<integer, leadshot.Track|false> by index
---@field indices integer[]
---@field distances number[]
local Watcher = {}
Watcher.__index = Watcher

-- A gun with a range watches this many times as far, so that it knows a target that comes into it.
local WATCHED_RANGE = 1.5

-- A beam has no flight time, and a horizon must hold a few sightings.
local FEWEST_FRAMES = 6

local SHORTEST, LONGEST = 1e-50, 1e50 -- horizons that a tracker takes

---@param settings table
---@param surveyor leadshot.Surveyor
---@param new_tracker fun(keys: table?): leadshot.Tracker
---@return leadshot.Watcher
function Watcher.new(settings, surveyor, new_tracker)
  local watcher =
    { settings = settings, new_tracker = new_tracker, time = 0, length = 0, round = 0 }
  watcher.tracks, watcher.by_key, watcher.spare, watcher.orphans = {}, {}, {}, {}
  watcher.surveyor, watcher.indices, watcher.distances = surveyor, {}, {}
  return setmetatable(watcher, Watcher)
end

---@param keys any the gun's `track`
---@return leadshot.Track track that has yet to be given a target
function Watcher:new_track(keys)
  local tracker, fields = self.new_tracker(type(keys) == "table" and keys or nil), {}
  return {
    tracker = tracker,
    stand_in = setmetatable({ motion = tracker }, fields),
    fields = fields,
    key = fields,
    index = 0,
    is_known = false,
    since = self.time,
    horizon = 0,
    flight = false,
  }
end

---@param tracks leadshot.Track[] take the place of all that it has
function Watcher:set_tracks(tracks)
  self.tracks, self.by_key = tracks, {}
  for _, track in ipairs(tracks) do
    self.by_key[track.key] = track
  end
end

---The horizon follows the flight time, but slowly, so that one wild forecast cannot drag it away.
---@param track leadshot.Track
---@param distance number
---@param dt number
---@return number
function Watcher:horizon_for(track, distance, dt)
  local settings = self.settings
  if type(settings.track) == "table" and settings.track.horizon then
    return settings.track.horizon
  end
  local flight = track.flight
  if not flight then
    local speed = settings.aim.speed or settings.projectile.speed or 0
    flight = speed > 0 and distance / speed or 1
  end
  local wanted, old = math.max(flight, FEWEST_FRAMES * dt, SHORTEST), track.horizon
  if old > SHORTEST then
    wanted = math.max(math.min(wanted, old + dt), old * old / (old + dt))
  end
  return math.min(wanted, LONGEST)
end

---Marks the tracks whose targets are still there. A game that makes new tables for them each
---frame has only the order to go by, so tracks that were never found again wait at their indices.
---@param targets any
---@param count integer
function Watcher:find_tracks(targets, count)
  for slot = 1, count do
    local track = self.by_key[identity(targets[self.indices[slot]])]
    if track then
      track.round, track.is_known = self.round, true
    end
    self.orphans[self.indices[slot]] = false
  end
  for _, track in ipairs(self.tracks) do
    if track.round ~= self.round then
      self.by_key[track.key] = nil
      self.orphans[track.index] = not track.is_known and #targets == self.length and track
    end
  end
end

---Takes a sighting of each body in the list, and forgets the ones that have gone.
---@param targets any
---@param dt number
function Watcher:watch(targets, dt)
  local settings, indices, tracks = self.settings, self.indices, self.spare
  local range = (settings.range or math.huge) * WATCHED_RANGE
  local count, kept = self.surveyor:run(targets, range, nil, nil, indices, self.distances), 0
  self.round = self.round + 1
  self:find_tracks(targets, count)
  self.round = self.round + 1

  for slot = 1, count do
    local index = indices[slot]
    local target = targets[index]
    local key = identity(target)
    local track = self.by_key[key]
      or self.orphans[index]
      or solver.is_body(target) and self:new_track(settings.track)
    if track and track.round ~= self.round then
      track.key, track.index, track.round, track.fields.__index = key, index, self.round, target
      track.horizon = self:horizon_for(track, self.distances[slot], dt)
      if solver.watch(track.tracker, self.time, target, track.horizon) then
        kept = kept + 1
        self.by_key[key], tracks[kept] = track, track
      else
        self.by_key[key] = nil
      end
    end
  end

  for slot = #self.tracks, 1, -1 do
    self.orphans[self.tracks[slot].index], self.tracks[slot] = false, nil
  end
  self.tracks, self.spare, self.length = tracks, self.tracks, #targets
end

---@param target any
---@return leadshot.Track?
function Watcher:track_of(target)
  return self.tracks[1] and self.by_key[identity(target)]
end

---One sighting shows no motion, so until the second a target is taken at its word.
---@param target any
---@return any aimed what to solve for
function Watcher:aimed(target)
  local track = self:track_of(target)
  return track and track.since < self.time and track.stand_in or target
end

---@param target any
---@param flight number
function Watcher:note_flight(target, flight)
  local track = self:track_of(target)
  if track then
    track.flight = flight
  end
end

return Watcher

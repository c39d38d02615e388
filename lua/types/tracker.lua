---@meta

---@class leadshot.TrackerKeys
---@field horizon? number How far ahead its predictions are judged: about the flight time. 1 by default.
---@field noise? number The standard deviation of each coordinate of a sighting; estimated by default.

---A motion that is made out of sightings. Its time 0 is the latest time that it was given.
---@class leadshot.Tracker: leadshot.Motion
---@field horizon number
---@field noise number As given, or else the estimate.
---@field time? number The latest time given; nil before the first sighting.
local Tracker = {}

---Takes a sighting. One that is older than the last is ignored.
---@param time number
---@param position? leadshot.VectorLike Without one, time just passes.
---@return leadshot.Tracker self
function Tracker:observe(time, position) end

---The distance by which it expects to be wrong; infinite before the first sighting.
---@param t number Seconds from its latest time.
---@return number
function Tracker:error(t) end

---@class leadshot
local ls = {}

---@param keys? leadshot.TrackerKeys
---@return leadshot.Tracker
function ls.tracker(keys) end

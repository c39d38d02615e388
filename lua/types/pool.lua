---@meta

---@class leadshot.PoolKeys
---@field projectile leadshot.Projectile a shot's own `projectile` takes its place
---@field surface? leadshot.SurfaceLike what stops the shots
---@field bounce? table a flight's bounce table, without its `surface`
---@field hitbox? leadshot.Hitbox as in `aim`; needed before any targets are passed
---@field pierce? number how many targets each shot passes through; 0 by default
---@field homing? leadshot.Homing steers each shot toward its `target`
---@field hooks? leadshot.Hooks its "hit" handlers get each event first

---The next update refills this table and its vectors.
---@class leadshot.PoolEvent
---@field kind "target"|"surface"|"bounce"|"expired"
---@field id integer
---@field data any
---@field time number into the update
---@field point leadshot.Vector of the shot's centre
---@field velocity leadshot.Vector on the way in
---@field gone boolean this was the shot's end
---@field normal? leadshot.Vector of a contact
---@field target? any
---@field index? integer of the target in the list
---@field tag? any of the surface
---@field column? integer of a grid's tile
---@field row? integer
---@field layer? integer
---@field [string] any what a handler has added

---@class leadshot.Pool
local Pool = {}

---The shot leaves after its `delay`, counted from the start of the next update.
---@param shot table with an `origin` and a `velocity`
---@param data? any comes back in its events
---@param owner? any a target that it never hits
---@return integer id which is never reused
function Pool:add(shot, data, owner) end

---Flies every shot for `dt`. The targets are as at its start, and move on through it.
---@param dt number
---@param targets? leadshot.Targets
---@return leadshot.PoolEvent[] events in order of time; the next update refills the list
function Pool:update(dt, targets) end

---@param id integer
---@return leadshot.Vector? position nil once the shot is gone
---@return leadshot.Vector? velocity
function Pool:get(id) end

---@param id integer
---@return boolean was_live
function Pool:remove(id) end

---@return integer
function Pool:count() end

function Pool:clear() end

---A flat list of the shots' coordinates, oldest first.
---@param into? number[] a list to refill
---@return number[]
function Pool:positions(into) end

---@class leadshot
---@field pool fun(keys: leadshot.PoolKeys): leadshot.Pool

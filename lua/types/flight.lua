---@meta

---@class leadshot.Bounce
---@field surface leadshot.SurfaceLike
---@field restitution? number The share of its speed into a surface that the ball gets back; 1 by default.
---@field friction? number Coulomb's coefficient; 0 by default.
---@field radius? number The ball's; by default the projectile's `radius` or `size`.
---@field max_bounces? integer Its hops end at this contact; 64 by default.
---@field rest_speed? number They also end once it rebounds no faster than this; 0 by default.
---@field slide? boolean When its hops end it goes on along the surface, and does not stay.
---@field inertia? number Lets it spin and roll: 0.5 for a disc, 0.4 for a sphere.
---@field angular_damping? number Slows its spin, as `damping` slows a projectile.

---What a contact is with. A field that it lacks is nil.
---@class leadshot.Label
---@field tag? any The innermost tag, or a tile's value.
---@field column? integer Of a tile.
---@field row? integer
---@field layer? integer

---@class leadshot.Contact: leadshot.Label
---@field point leadshot.Vec2|leadshot.Vec3 The ball's centre.
---@field time number
---@field velocity leadshot.Vec2|leadshot.Vec3 On the way in.
---@field normal leadshot.Vec2|leadshot.Vec3

---@class leadshot.Catcher
---@field position leadshot.VectorLike
---@field speed number
---@field reaction? number The time before it starts to run.
---@field reach? number From the spot beneath the ball.
---@field low? number The least height of the ball's underside above `position`.
---@field high? number The greatest.

---One projectile in the air. It is also a target.
---@class leadshot.Flight
---@field projectile leadshot.Projectile
local Flight = {}

---@param t number Seconds since launch.
---@return leadshot.Vec2|leadshot.Vec3 position
---@return leadshot.Vec2|leadshot.Vec3 velocity
function Flight:at(t) end

---The first contact from outside.
---@param surface leadshot.SurfaceLike
---@param radius? number The bounce's radius by default, else the projectile's `radius` or `size`.
---@return leadshot.Vec2|leadshot.Vec3|nil point The ball's centre.
---@return number|leadshot.Reason time
---@return leadshot.Vec2|leadshot.Vec3|nil velocity
---@return leadshot.Vec2|leadshot.Vec3|nil normal
---@return any tag Of a tagged surface, or a tile's value.
---@return integer? column Of a tile.
---@return integer? row
---@return integer? layer
function Flight:hit(surface, radius) end

---The highest point: the start, if it never gets higher.
---@return leadshot.Vec2|leadshot.Vec3 point
---@return number time
function Flight:apex() end

---A flat list of coordinates, evenly spaced in time, with both ends.
---@param duration number
---@param count integer
---@param into? number[] A list to refill.
---@return number[]
function Flight:points(duration, count, into) end

---A flat list like that of `points`, with every bounce, and as few points between as will do.
---@param duration number
---@param tolerance number How far the line may be from the flight.
---@param into? number[] A list to refill.
---@return number[]
function Flight:outline(duration, tolerance, into) end

---@return leadshot.Contact[]
function Flight:bounces() end

---@param target leadshot.Target
---@return number distance
---@return number time
function Flight:closest_approach(target) end

---The earliest moment at which a runner can have the ball.
---@param catcher leadshot.Catcher
---@return leadshot.Vec2|leadshot.Vec3|nil point The ball's centre.
---@return number|leadshot.Reason time
function Flight:catch(catcher) end

---@class leadshot.Projectile
local Projectile = {}

---Thrust acts along the velocity given, or along a shot's `direction`.
---@param position leadshot.VectorLike
---@param velocity leadshot.VectorLike
---@param bounce? leadshot.Bounce
---@return leadshot.Flight
---@overload fun(self: leadshot.Projectile, shot: leadshot.Shot, bounce?: leadshot.Bounce): leadshot.Flight
function Projectile:flight(position, velocity, bounce) end

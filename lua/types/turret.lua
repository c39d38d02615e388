---@meta

---The range may span pi, as from 2 to 4. A yaw with one limit has the other at -pi or pi.
---@class leadshot.Joint
---@field min? number
---@field max? number
---@field speed? number Instant by default.

---@class leadshot.TurretKeys
---@field muzzle leadshot.VectorLike From the pivot, in the model's axes at rest. A 2D one makes a turret with yaw only.
---@field pivot? leadshot.VectorLike The pitch pivot, from the base.
---@field forward? leadshot.VectorLike The model's; +z by default, or +x in 2D.
---@field up? leadshot.VectorLike The model's; +y by default.
---@field yaw? leadshot.Joint Unlimited by default.
---@field pitch? leadshot.Joint From -pi/2 to pi/2 by default.

---The fields are read-only copies. A 2D turret takes and returns no pitch.
---@class leadshot.Turret
---@field dimension 2|3
---@field pivot leadshot.Vector
---@field muzzle_offset leadshot.Vector The definition's `muzzle`.
---@field forward leadshot.Vector
---@field up? leadshot.Vec3
---@field yaw leadshot.Joint The limits and speed; `angles` gives the angle.
---@field pitch? leadshot.Joint
---@field position leadshot.Vector The base's.
---@field rotation leadshot.Quat|number
---@field velocity leadshot.Vector
---@field angular_velocity leadshot.Vec3|number
local Turret = {}

---A changed copy, in the same place and pose. A joint keeps the numbers that are left out, and
---`false` puts a key or a joint's number back to its default.
---@param changes table Any of the keys of ls.turret.
---@return leadshot.Turret
function Turret:with(changes) end

---Sets the base, in world space. What is left out is reset.
---@param position leadshot.VectorLike
---@param rotation? leadshot.QuatLike|number An angle in 2D.
---@param velocity? leadshot.VectorLike
---@param angular_velocity? leadshot.VectorLike|number A number in 2D.
---@return leadshot.Turret self
function Turret:place(position, rotation, velocity, angular_velocity) end

---@return number yaw
---@return number? pitch
function Turret:angles() end

---Takes the equivalent angles inside the limits, else the nearer limits.
---@param yaw number
---@param pitch? number Unchanged by default.
---@return leadshot.Turret self
function Turret:set_angles(yaw, pitch) end

---In the world, at these angles or the present ones.
---@param yaw? number
---@param pitch? number
---@return leadshot.Vector position
---@return leadshot.Vector direction
---@return leadshot.Vector velocity The base's at that point, which a shot inherits.
function Turret:muzzle(yaw, pitch) end

---For the model's two nodes, at these angles or the present ones.
---@param yaw? number
---@param pitch? number
---@return leadshot.Quat|number yaw An angle in 2D.
---@return leadshot.Quat? pitch
function Turret:rotations(yaw, pitch) end

---The angles that put the barrel's line through a point.
---@param position leadshot.VectorLike
---@return number? yaw
---@return number|leadshot.Reason|nil pitch
function Turret:point_at(position) end

---Moves the joints at their speeds.
---@param dt number
---@param yaw number
---@param pitch? number Unchanged by default.
---@return boolean there
function Turret:turn(dt, yaw, pitch) end

---The earliest allowed hit, from the muzzle at the shot's own `yaw` and `pitch`.
---@param projectile leadshot.Projectile
---@param target leadshot.Target
---@param options? leadshot.AimOptions
---@return leadshot.Shot? shot
---@return leadshot.Reason? reason
---@return leadshot.Shot? best_effort
function Turret:aim(projectile, target, options) end

---Up to 64 allowed hits, earliest first.
---@param projectile leadshot.Projectile
---@param target leadshot.Target
---@param options? leadshot.AimOptions Without `into` or `best_effort`.
---@return leadshot.Shot[]
function Turret:solutions(projectile, target, options) end

---@class leadshot
local ls = {}

---@param keys leadshot.TurretKeys
---@return leadshot.Turret
function ls.turret(keys) end

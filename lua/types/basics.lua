---@meta

---Why there is no solution.
---@alias leadshot.Reason
---| "out_of_range" # Nothing allowed reaches the target within the lifetime.
---| "too_close" # The target is at the launch point, or inside a turret's offsets.
---| "joint_limit" # Every hit needs angles that the turret cannot take.
---| "too_fast" # Every hit would pass the engine's `max_speed`.
---| "blocked" # Every hit meets an obstacle first.
---| "never" # The flight does not meet the surface, or cannot be caught.
---| "no_convergence" # The call used up its `work_limit`.

---A vector, or a game's object with `position` or `x, y[, z]`, and optionally `velocity` or
---`vx, vy[, vz]`, and `acceleration`.
---@alias leadshot.Body leadshot.VectorLike

---A body, a motion, a flight, a function of time, or a table whose `motion` is one of those.
---@alias leadshot.Target leadshot.Body|leadshot.Motion|leadshot.Flight|fun(t: number): leadshot.VectorLike

---@class leadshot
---@field version string
---@field backend "native"|"lua" "lua" where no binary loaded, and the core runs as plain Lua.
---@field backend_reason? string Why the drop-in loaded no binary.
local ls = {}

---Which of the library's types a value has, or nil for any other value. A tracker is a "motion".
---@param value any
---@return "vec2"|"vec3"|"quat"|"projectile"|"drag_curve"|"motion"|"turret"|"homing"|"flight"|"surface"|"pool"|"bodies"|"shots"|nil
function ls.type(value) end

---The earliest hit by a straight shot, however late.
---@param from leadshot.VectorLike
---@param position leadshot.VectorLike The target's.
---@param velocity leadshot.VectorLike The target's.
---@param speed number The shot's; `math.huge` is a beam.
---@return leadshot.Vector? direction Of length 1.
---@return number|leadshot.Reason time
function ls.lead(from, position, velocity, speed) end

---As `lead`, but gives the rotation that looks along the shot.
---@param from leadshot.VectorLike
---@param position leadshot.VectorLike
---@param velocity leadshot.VectorLike
---@param speed number
---@return leadshot.Quat|number|nil rotation An angle in 2D.
---@return number|leadshot.Reason lead_angle Unsigned, off the line of sight.
function ls.aim_ahead(from, position, velocity, speed) end

---Where a ball in a vacuum comes down through the ground.
---@param position leadshot.VectorLike
---@param velocity leadshot.VectorLike
---@param gravity leadshot.VectorLike
---@param ground number|leadshot.Surface A coordinate on gravity's axis, or a plane.
---@return leadshot.Vector? point
---@return number|"never" time
function ls.landing(position, velocity, gravity, ground) end

---How far a barrel that is `offset` off its pivot must turn back, for a target at `distance`.
---@param offset number
---@param distance number
---@return number? angle
---@return "too_close"? reason
function ls.offset_angle(offset, distance) end

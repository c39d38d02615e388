---@meta

---@alias leadshot.EngineName "exact"|"love"|"box2d3"|"godot"|"velocity_first"|"jolt"|"physx"|"bullet"|"chipmunk"|"ode"|"position_first"

---@class leadshot.CustomEngine
---@field order ("accelerate"|"damp"|"move")[] Each once.
---@field damping "rational"|"linear"|"power"|"exp"

---A further acceleration; `t` counts from launch. A call that makes no garbage reuses the vectors.
---@alias leadshot.Force fun(position: leadshot.Vector, velocity: leadshot.Vector, t: number): leadshot.VectorLike

---`false` leaves a key out.
---@class leadshot.ProjectileKeys
---@field speed? number|false At the muzzle, or the limit where the speed is free; `math.huge` is a beam.
---@field gravity? leadshot.VectorLike|false Up is against it.
---@field acceleration? leadshot.VectorLike|false A further constant one.
---@field damping? number|false Linear, as in physics engines.
---@field quadratic_drag? number|leadshot.DragCurve|false Air resistance; see `ls.drag`.
---@field wind? leadshot.VectorLike|false Acts through `quadratic_drag` and `magnus`.
---@field magnus? leadshot.VectorLike|number|false A number in 2D.
---@field thrust? number|false A motor's acceleration.
---@field burn? number|false For how many seconds the motor burns; always, by default.
---@field thrust_along? "heading"|"velocity"|false "heading" by default.
---@field braking? number|false It loses this much speed a second, until it stops.
---@field speed_clamp? number|false The game cuts its speed to this.
---@field fall_clamp? number|false The game cuts its speed along gravity to this.
---@field fall_gravity? number|false Gravity is this many times as strong on the way down.
---@field force? leadshot.Force|false
---@field inherit? number|false The share of the shooter's velocity added at launch; 1 by default.
---@field lifetime? number|false The longest flight searched; 600 by default.
---@field engine? leadshot.EngineName|leadshot.CustomEngine|false "exact" by default.
---@field step? number|false Every engine but "exact" needs it.
---@field max_speed? number|false The engine's speed cap.
---@field radius? number|false It is a ball, for obstacles and bounces.
---@field size? leadshot.VectorLike|false It is an upright box of this full size.
---@field work_limit? number|false The most work of one call, in units of about a microsecond.

---A radius, an upright box's full size, a surface about the position, or the target's field for one.
---@alias leadshot.Hitbox number|leadshot.VectorLike|leadshot.Surface|leadshot.Surface[]|string

---@class leadshot.Bank
---@field surface leadshot.SurfaceLike What it bounces off, and is blocked by after that.
---@field most? integer Bounces, up to 8; 1 by default.
---@field restitution? number 1 by default.
---@field friction? number 0 by default.

---@class leadshot.AimOptions
---@field arc? "any"|"low"|"high"
---@field speed? number In place of the projectile's.
---@field delay? number Launch this much later.
---@field wait? number Launch as soon as a shot hits, within this many seconds.
---@field time? number Free speed: this flight time.
---@field elevation? number Free speed: this angle above the horizontal.
---@field apex? number Free speed: top out this far above the origin.
---@field ground_speed? number Free speed: this horizontal muzzle speed.
---@field least_speed? boolean Free speed: the slowest allowed hit.
---@field vary_speed? boolean Free speed: the earliest allowed hit.
---@field arrival_speed? number Free speed: it has this speed when it hits.
---@field max_ground_speed? number A limit on the level part of a free muzzle velocity.
---@field max_up_speed? number A limit on its upward part.
---@field avoid? leadshot.SurfaceLike What the arc must not meet before the target.
---@field clearance? number By how much.
---@field hitbox? leadshot.Hitbox The target's size: any contact is then a hit.
---@field bank? leadshot.Bank Bounces that the shot may make on its way.
---@field best_effort? boolean A refusal also gives the shot that misses least.
---@field resolution? number Callbacks are sampled at least this often; 1/30 by default.
---@field slew? boolean Turrets only: launch as soon as the joints can get there.
---@field into? leadshot.Shot|table A shot to refill.

---@class leadshot.Shot
---@field origin leadshot.Vector Where to create the projectile.
---@field velocity leadshot.Vector The world velocity to give it.
---@field direction leadshot.Vector Of the barrel, of length 1.
---@field speed number At the muzzle.
---@field delay number From now to launch.
---@field time number Of flight.
---@field point leadshot.Vector Where it meets the target.
---@field yaw? number From a turret.
---@field pitch? number From a 3D turret.
---@field leeway? number With `hitbox`: the angle by which `direction` may be off.
---@field bounces? integer With `bank`: how many it makes before the hit.
---@field miss? number Of a best effort, or of a sliver under a stepped `fall_gravity`.
---@field partial? true `work_limit` ended the search: it hits, but a better shot may exist.

---How a shot flies. Immutable; a vector that was not given reads as nil.
---@class leadshot.Projectile
---@field speed? number
---@field gravity? leadshot.Vector
---@field acceleration? leadshot.Vector
---@field damping number
---@field quadratic_drag number|leadshot.DragCurve
---@field wind? leadshot.Vector
---@field magnus? leadshot.Vec3|number
---@field thrust number
---@field burn? number
---@field thrust_along "heading"|"velocity"
---@field braking number
---@field speed_clamp? number
---@field fall_clamp? number
---@field fall_gravity number
---@field force? leadshot.Force
---@field inherit number
---@field lifetime number
---@field engine leadshot.EngineName|leadshot.CustomEngine
---@field step? number
---@field max_speed? number
---@field radius number
---@field size? leadshot.Vector
---@field work_limit? number
---@field dimension? 2|3 Nil if it has no vectors, and so serves both.
local Projectile = {}

---A changed copy.
---@param changes leadshot.ProjectileKeys
---@return leadshot.Projectile
function Projectile:with(changes) end

---The earliest allowed hit.
---@param from leadshot.Body
---@param target leadshot.Target
---@param options? leadshot.AimOptions
---@return leadshot.Shot? shot
---@return leadshot.Reason? reason
---@return leadshot.Shot? best_effort
function Projectile:aim(from, target, options) end

---Up to 64 allowed hits, earliest first.
---@param from leadshot.Body
---@param target leadshot.Target
---@param options? leadshot.AimOptions Without `into` or `best_effort`.
---@return leadshot.Shot[]
function Projectile:solutions(from, target, options) end

---The longest throw in still air.
---@param height? number Of the ground, above the launch; 0 by default.
---@return number? distance
---@return number|leadshot.Reason elevation
function Projectile:max_range(height) end

---`quadratic_drag` by airspeed: straight between its points, and level beyond them. Immutable.
---@class leadshot.DragCurve
local DragCurve = {}

---The coefficient at this airspeed, for a game that applies the drag itself.
---@param airspeed number
---@return number
function DragCurve:at(airspeed) end

---@class leadshot.Air
---@field density? number In kg/m^3; 1.225 by default.
---@field sound? number Its speed, in m/s; 340.294 by default.
---@field metre? number A metre in the game's units; 1 by default.

---@class leadshot.Shape
---@field mass number
---@field diameter number
---@field coefficient number About 0.47 for a sphere.
---@field density? number The air's; 1.225 by default, which is in kg/m^3.

---@class leadshot.drag
local drag = {}

---`quadratic_drag` for a round body.
---@param shape leadshot.Shape
---@return number
function drag.from_shape(shape) end

---`quadratic_drag` for a body that falls at this speed.
---@param speed number
---@param gravity number|leadshot.VectorLike
---@return number
function drag.from_terminal_speed(speed, gravity) end

---@param points number[][] Each `{ speed, drag }`, in order of speed.
---@return leadshot.DragCurve
function drag.curve(points) end

---The standard flat-based bullet.
---@param coefficient number The ballistic coefficient as makers print it, in lb/in^2.
---@param air? leadshot.Air
---@return leadshot.DragCurve
function drag.g1(coefficient, air) end

---The standard boat-tailed bullet.
---@param coefficient number The ballistic coefficient as makers print it, in lb/in^2.
---@param air? leadshot.Air
---@return leadshot.DragCurve
function drag.g7(coefficient, air) end

---@class leadshot
---@field drag leadshot.drag
local ls = {}

---@param keys leadshot.ProjectileKeys
---@return leadshot.Projectile
function ls.projectile(keys) end

-- What the binary must offer: see stamp.lua. `make build` writes this file.
return [=[
bodies:fill
constants COMPILED_PACKER
constants ENTRY_SLOT
constants FROM_3D_TURRET
constants FROM_TURRET
constants IO_SIZE
constants LAUNCH_SIZE
constants LIGHT_FULL
constants LIGHT_NUMBERS
constants LIGHT_PROJECTILE
constants LIGHT_SURFACE
constants MOST_FFI_OPTIONS
constants MOTION_ITEM_DATA
constants MOTION_ITEM_DISTANCE
constants MOTION_ITEM_IS_PATH
constants MOTION_ITEM_SPEED
constants POOL_ANCHORS
constants POOL_EVENT_FILLER
constants POOL_HELD
constants POOL_HOMING
constants POOL_KEYS
constants POOL_KEY_MAKER
constants POOL_PROJECTILE
constants POOL_REPORTER_MAKER
constants POOL_STATES
constants REFERENT_SLOT
constants SLOTS_PER_ENTRY
drag_curve:at
entries aim
entries aim_ahead
entries angle_axis
entries angle_to
entries angles
entries euler
entries flight_at
entries flight_catch
entries flight_check
entries flight_hit
entries flight_outline
entries flight_points
entries from_to
entries inverse
entries landing
entries lead
entries look_rotation
entries motion_at
entries muzzle
entries normalized
entries observe
entries offset_angle
entries pack_target
entries place
entries point_at
entries pool_add
entries pool_count
entries pool_event
entries pool_get
entries pool_next
entries rotate_towards
entries rotations
entries set_angles
entries shot_at
entries slerp
entries steer
entries turn
flight:apex
flight:at
flight:bounces
flight:catch
flight:closest_approach
flight:hit
flight:outline
flight:points
homing:steer
ls.aim_ahead
ls.bodies
ls.drag
ls.drag.curve
ls.drag.from_shape
ls.drag.from_terminal_speed
ls.drag.g1
ls.drag.g7
ls.homing
ls.landing
ls.lead
ls.motion
ls.motion.path
ls.motion.turning
ls.offset_angle
ls.pool
ls.private
ls.private.classes
ls.private.constants
ls.private.entries
ls.private.gunnery
ls.private.saving
ls.private.slots
ls.private.tables
ls.projectile
ls.quat
ls.quat.angle_axis
ls.quat.euler
ls.quat.from_to
ls.quat.is
ls.quat.look_rotation
ls.surface
ls.surface.box
ls.surface.capsule
ls.surface.grid
ls.surface.heightmap
ls.surface.list
ls.surface.mesh
ls.surface.plane
ls.surface.polygon
ls.surface.segment
ls.surface.sphere
ls.tracker
ls.turret
ls.type
ls.vec2
ls.vec2.from_angle
ls.vec2.is
ls.vec3
ls.vec3.is
ls.version
motion:at
motion:error
motion:observe
motion:with
options apex MODE_NUMBER
options arc CHOICE
options arrival_speed MODE_NUMBER
options avoid SURFACE
options bank BANK
options best_effort FLAG
options clearance NUMBER
options delay NUMBER
options elevation MODE_NUMBER
options ground_speed MODE_NUMBER
options hitbox HITBOX
options least_speed MODE_FLAG
options max_ground_speed NUMBER
options max_up_speed NUMBER
options resolution NUMBER
options slew FLAG
options speed NUMBER
options time MODE_NUMBER
options vary_speed MODE_FLAG
options wait NUMBER
pool:add
pool:clear
pool:count
pool:get
pool:positions
pool:remove
pool:update
projectile:aim
projectile:aim_many
projectile:flight
projectile:max_range
projectile:solutions
projectile:soonest
projectile:splash
projectile:with
projectile_keys acceleration VECTOR
projectile_keys braking NUMBER
projectile_keys burn NUMBER
projectile_keys damping NUMBER
projectile_keys engine ENGINE
projectile_keys fall_clamp NUMBER
projectile_keys fall_gravity NUMBER
projectile_keys force CALLBACK
projectile_keys gravity VECTOR
projectile_keys inherit NUMBER
projectile_keys lifetime NUMBER
projectile_keys magnus SPIN
projectile_keys max_speed NUMBER
projectile_keys quadratic_drag DRAG
projectile_keys radius NUMBER
projectile_keys size VECTOR
projectile_keys speed NUMBER
projectile_keys speed_clamp NUMBER
projectile_keys step NUMBER
projectile_keys thrust NUMBER
projectile_keys thrust_along CHOICE
projectile_keys wind VECTOR
projectile_keys work_limit NUMBER
quat:angle_to
quat:clone
quat:dot
quat:inverse
quat:normalized
quat:rotate_towards
quat:set
quat:slerp
quat:to_angle_axis
quat:unpack
shot_fields bounces COUNT
shot_fields delay NUMBER
shot_fields direction VECTOR
shot_fields leeway NUMBER
shot_fields miss NUMBER
shot_fields origin VECTOR
shot_fields partial FLAG
shot_fields pitch NUMBER
shot_fields point VECTOR
shot_fields speed NUMBER
shot_fields time NUMBER
shot_fields velocity VECTOR
shot_fields yaw NUMBER
shots:get
slots amount
slots angle
slots angle_count
slots axis
slots catcher
slots catcher.high
slots catcher.low
slots catcher.position
slots catcher.reach
slots catcher.reaction
slots catcher.speed
slots count
slots dimension
slots direction
slots distance
slots from
slots gravity
slots ground
slots hitbox
slots hitbox_dimension
slots index
slots launch
slots launch.angular_damping
slots launch.bounces
slots launch.dimension
slots launch.friction
slots launch.ground
slots launch.inertia
slots launch.max_bounces
slots launch.position
slots launch.radius
slots launch.rest_speed
slots launch.restitution
slots launch.slide
slots launch.velocity
slots lead_angle
slots normal
slots offset
slots options
slots options.pairs[0].value
slots options.pairs[1]
slots other_rotation
slots pitch
slots position
slots radius
slots roll
slots rotation
slots shooter
slots shooter.velocity
slots shot.delay
slots shot.direction
slots shot.leeway
slots shot.miss
slots shot.origin
slots shot.pitch
slots shot.point
slots shot.speed
slots shot.time
slots shot.velocity
slots shot.yaw
slots speed
slots tag
slots target
slots target.acceleration
slots target.velocity
slots ticket
slots tile
slots tile_place
slots time
slots velocity
slots yaw
slots yes
statuses blocked LS_BLOCKED
statuses invalid LS_INVALID
statuses joint_limit LS_JOINT_LIMIT
statuses never LS_NEVER
statuses no_convergence LS_NO_CONVERGENCE
statuses ok LS_OK
statuses out_of_range LS_OUT_OF_RANGE
statuses too_close LS_TOO_CLOSE
statuses too_fast LS_TOO_FAST
surface:get
surface:ground
surface:set
surface:tagged
turret:aim
turret:angles
turret:muzzle
turret:place
turret:point_at
turret:rotations
turret:set_angles
turret:solutions
turret:soonest
turret:splash
turret:turn
turret:with
vec2:angle
vec2:angle_to
vec2:clone
vec2:cross
vec2:distance
vec2:dot
vec2:length
vec2:length_squared
vec2:lerp
vec2:move_towards
vec2:normalized
vec2:perpendicular
vec2:project
vec2:reflect
vec2:rotated
vec2:set
vec2:unpack
vec3:angle_to
vec3:clone
vec3:cross
vec3:distance
vec3:dot
vec3:length
vec3:length_squared
vec3:lerp
vec3:move_towards
vec3:normalized
vec3:project
vec3:reflect
vec3:set
vec3:unpack
version 1.0.0
]=]

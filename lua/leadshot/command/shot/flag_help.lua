-- The help for the flags that come from the key tables. A key with none is a flag all the same.

---@type table<string, string>
return {
  speed = "Muzzle speed, or its limit when the speed is free; inf is a beam.",
  gravity = "Constant acceleration; up is against it.",
  acceleration = "A further constant acceleration.",
  damping = "Linear damping, as physics engines have it.",
  quadratic_drag = "Air drag: deceleration divided by airspeed squared. Or a bullet, "
    .. "as g7:0.223 or g1:0.45, or a curve, as SPEED,DRAG:SPEED,DRAG.",
  wind = "The air's velocity.",
  magnus = "Curve from spin; a vector in 3D.",
  inherit = "Share of the shooter's velocity added at launch; 1 by default.",
  lifetime = "Longest flight searched; 600 by default.",
  thrust = "A motor's acceleration.",
  burn = "For how many seconds the motor burns; always, by default.",
  thrust_along = "heading (the default) or velocity.",
  braking = "It loses this much speed a second, until it stops.",
  speed_clamp = "The game cuts its speed to this.",
  fall_clamp = "The game cuts its speed along gravity to this.",
  fall_gravity = "Gravity is this many times as strong on the way down.",
  engine = "exact (the default), love, box2d3, godot, jolt, physx, bullet, chipmunk, ode, "
    .. "velocity_first, position_first, or a rule such as move,damp,accelerate:exp.",
  step = "The engine's time step, such as 1/60.",
  max_speed = "The engine's speed cap: a shot that would pass it is refused.",
  work_limit = "The most work for one solve, in units of about a microsecond.",
  radius = "It is a ball of this radius.",
  size = "It is an upright box of this full size.",

  arc = "Only hits of this kind.",
  delay = "Launch this much later.",
  time = "Free speed: this flight time.",
  elevation = "Free speed: this angle above the horizontal, as 0.5 or 45deg.",
  apex = "Free speed: top out this far above the shooter.",
  ground_speed = "Free speed: this horizontal speed.",
  least_speed = "Free speed: the slowest shot that hits.",
  vary_speed = "Free speed: the earliest hit at any speed up to --speed.",
  arrival_speed = "Free speed: it has this speed when it hits.",
  max_ground_speed = "A limit on the level part of a free speed.",
  max_up_speed = "A limit on the upward part of a free speed.",
  avoid = "A surface to stay clear of: a ground height, box:MIN:MAX, sphere:CENTRE:RADIUS, "
    .. "plane:POINT:NORMAL, segment:A:B, capsule:A:B:RADIUS, polygon:A:B:C, or a Lua file that "
    .. "returns one. Can be repeated.",
  clearance = "By how much to clear --avoid.",
  hitbox = "The target's size: a radius, the full size of an upright box, or a surface round it.",
  best_effort = "When nothing hits, show the shot that misses least.",
  wait = "The earliest launch within this many seconds that hits.",
  resolution = "Longest time between samples of a curving target.",
}

-- Turns a shot aside at random, with every direction in the cone equally likely.
local sin, cos, sqrt = math.sin, math.cos, math.sqrt

---@param direction any a unit vec3
---@param half_angle number
---@param random fun(): number
---@return any
local function within_cone(direction, half_angle, random)
  -- A cap's area goes as sin(angle / 2)^2, which keeps its digits in a narrow cone.
  local half_sine = sqrt(random()) * sin(half_angle / 2)
  local along, aside = 1 - 2 * half_sine ^ 2, 2 * half_sine * sqrt(1 - half_sine ^ 2)
  local roll = 2 * math.pi * random()

  local first = direction:cross(math.abs(direction.y) < 0.9 and { 0, 1, 0 } or { 1, 0, 0 })
  first = first:normalized()
  return direction * along + (first * cos(roll) + direction:cross(first) * sin(roll)) * aside
end

---@param shot table its `direction` and `velocity` are replaced
---@param half_angle number
---@param random fun(): number
return function(shot, half_angle, random)
  local barrel = shot.direction
  shot.direction = barrel.rotated and barrel:rotated((2 * random() - 1) * half_angle)
    or within_cone(barrel, half_angle, random)
  shot.velocity = shot.speed == math.huge and shot.direction:clone()
    or shot.velocity + (shot.direction - barrel) * shot.speed
end

-- Distances and rebounds on the specs' own vectors, worked out apart from the library.
local geometry = {}

local abs, max, min = math.abs, math.max, math.min

function geometry.segment_distance(point, a, b)
  local from, along = point - a, b - a
  local share = max(0, min(1, from:dot(along) / max(along:dot(along), 1e-300)))
  return (from - along * share):length()
end

function geometry.triangle_distance(point, a, b, c)
  local normal, corners = (b - a):cross(c - a), { a, b, c, a }
  local is_over, least = normal:length() > 0, math.huge
  for i = 1, 3 do
    local from, to = corners[i], corners[i + 1]
    is_over = is_over and (to - from):cross(point - from):dot(normal) >= 0
    least = min(least, geometry.segment_distance(point, from, to))
  end
  return is_over and abs((point - a):dot(normal)) / normal:length() or least
end

--- From a box of this half size to a point that is `offset` from its centre; negative inside.
function geometry.box_gap(offset, half, dimensions)
  local x, y = abs(offset.x) - half.x, abs(offset.y) - half.y
  local z = dimensions == 2 and -math.huge or abs(offset.z) - half.z
  local deepest = max(x, y, z)
  return deepest < 0 and deepest or math.sqrt(max(x, 0) ^ 2 + max(y, 0) ^ 2 + max(z, 0) ^ 2)
end

--- The velocity after a blow on a face, by the `restitution` and Coulomb's `friction` in `keys`.
function geometry.rebound(keys, velocity, normal)
  local restitution, closing = keys.restitution or 1, -velocity:dot(normal)
  local along = velocity:across(normal)
  local lost = min(along:length(), (keys.friction or 0) * (1 + restitution) * closing)
  return along - along:unit() * lost + normal * (restitution * closing)
end

return geometry

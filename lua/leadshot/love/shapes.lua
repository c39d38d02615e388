--- What differs between the fixtures of LÖVE 11 and 12. In 12 a fixture is its own Shape, and the
--- engine is Box2D 2.4, in which chains and some edges stop a body from one side only.
local shapes = {}

---@param fixture any
---@return boolean
local function is_own_shape(fixture)
  return fixture.getChildCount ~= nil
end

---@param fixture any
---@return any shape
function shapes.of(fixture)
  return is_own_shape(fixture) and fixture or fixture:getShape()
end

--- No method tells whether an edge is, so this casts a ray at its back.
---@param edge any
---@return boolean
local function is_open_from_behind(edge)
  local x1, y1, x2, y2 = edge:getPoints()
  local x, y, front_x, front_y = (x1 + x2) / 2, (y1 + y2) / 2, y2 - y1, x1 - x2
  return not edge:rayCast(x - front_x, y - front_y, x + front_x, y + front_y, 1, 0, 0, 0)
end

--- The solid side of one that runs along (ux, uy) faces (uy, -ux).
---@param fixture any
---@return boolean
function shapes.is_one_sided(fixture)
  local kind = is_own_shape(fixture) and fixture:getType()
  return kind == "chain" or kind == "edge" and is_open_from_behind(fixture)
end

return shapes

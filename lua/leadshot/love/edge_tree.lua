--- The edges of a polygon, edge or chain shape, in its body's coordinates, as a bounding volume
--- hierarchy, so that a long chain costs only what lies near the ball.
local root = (...):match("^(.*)%.love%.")
local next = require(root .. ".base.tables").next
local shapes = require(root .. ".love.shapes")

local edge_tree = {}

local LEAF_EDGES = 8
--- How many trees a cache takes, at least, before it looks for destroyed fixtures.
local MIN_ROOM = 16

--- From (x, y), `length` along the unit vector (ux, uy). A polygon's outside is toward (uy, -ux).
---@class leadshot.love.Edge
---@field x number
---@field y number
---@field ux number
---@field uy number
---@field length number

--- A box around a run of edges: a leaf lists them, and any other node has two halves.
---@class leadshot.love.Node
---@field left number
---@field top number
---@field right number
---@field bottom number
---@field edges? leadshot.love.Edge[]
---@field first? leadshot.love.Node
---@field second? leadshot.love.Node

---@class leadshot.love.EdgeTree
---@field root leadshot.love.Node
---@field faces? leadshot.love.Edge[] every edge, if the shape is solid
---@field sides 1|2 how many of an edge's can be hit
---@field extent number the largest coordinate

---@param points number[] x and y by turns
---@param first integer
---@param last integer
---@return leadshot.love.Edge[]
local function edges_between(points, first, last)
  local edges = {}
  for index = first, last - 1 do
    local x, y = points[2 * index - 1], points[2 * index]
    local dx, dy = points[2 * index + 1] - x, points[2 * index + 2] - y
    local length = math.sqrt(dx * dx + dy * dy)
    local ux, uy = 1, 0
    if length > 0 then
      ux, uy = dx / length, dy / length
    end
    edges[#edges + 1] = { x = x, y = y, ux = ux, uy = uy, length = length }
  end
  return edges
end

---@param points number[]
---@param first integer
---@param last integer
---@return leadshot.love.Node
local function build(points, first, last)
  local node = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  for index = first, last do
    local x, y = points[2 * index - 1], points[2 * index]
    node.left, node.right = math.min(node.left, x), math.max(node.right, x)
    node.top, node.bottom = math.min(node.top, y), math.max(node.bottom, y)
  end
  if last - first <= LEAF_EDGES then
    node.edges = edges_between(points, first, last)
  else
    local middle = math.floor((first + last) / 2)
    node.first, node.second = build(points, first, middle), build(points, middle, last)
  end
  return node
end

--- Shape:getPoints puts every number on the Lua stack, which a long chain overflows.
---@param chain any
---@return number[]
local function chain_points(chain)
  local points = {}
  for index = 1, chain:getVertexCount() do
    points[2 * index - 1], points[2 * index] = chain:getPoint(index)
  end
  return points
end

---@param fixture any of any shape but a circle
---@return leadshot.love.EdgeTree
local function read(fixture)
  local shape = shapes.of(fixture)
  local kind = shape:getType()
  local points = kind == "chain" and chain_points(shape) or { shape:getPoints() }
  if kind == "polygon" then
    table.insert(points, points[1])
    table.insert(points, points[2])
  end
  local count = math.floor(#points / 2)
  local whole = build(points, 1, count)
  return {
    root = whole,
    sides = shapes.is_one_sided(fixture) and 1 or 2,
    faces = kind == "polygon" and edges_between(points, 1, count) or nil,
    extent = math.max(-whole.left, -whole.top, whole.right, whole.bottom),
  }
end

--- Makes a function that gives a fixture's tree, or nil for a circle: the only shape that can
--- be changed once it is in a fixture. Weak keys would not do, since LÖVE lets the Lua object of a
--- live fixture be collected, and a long chain would be read again after every collection.
---@return fun(fixture: any): leadshot.love.EdgeTree?
function edge_tree.cache()
  local known, room = {}, MIN_ROOM

  local function drop_destroyed()
    room = MIN_ROOM
    for fixture in next, known do
      local is_held, is_destroyed = pcall(fixture.isDestroyed, fixture)
      if is_held and not is_destroyed then
        room = room + 1
      else
        known[fixture] = nil
      end
    end
  end

  return function(fixture)
    if not known[fixture] and fixture:getType() ~= "circle" then
      room = room - 1
      if room < 0 then
        drop_destroyed()
      end
      known[fixture] = read(fixture)
    end
    return known[fixture]
  end
end

--- Puts the edges that may meet a box into `found`, after its first `count`.
---@param node leadshot.love.Node
---@param left number
---@param top number
---@param right number
---@param bottom number
---@param found leadshot.love.Edge[]
---@param count integer
---@return integer count
function edge_tree.gather(node, left, top, right, bottom, found, count)
  if node.left > right or node.right < left or node.top > bottom or node.bottom < top then
    return count
  end
  local edges = node.edges
  if not edges then
    count = edge_tree.gather(node.first, left, top, right, bottom, found, count)
    return edge_tree.gather(node.second, left, top, right, bottom, found, count)
  end
  for index = 1, #edges do
    found[count + index] = edges[index]
  end
  return count + #edges
end

return edge_tree

--- Breaks fixtures into the parts that a ball can touch, in world space and in reused tables.
local root = (...):match("^(.*)%.love%.")
local contact = require(root .. ".love.contact")
local edge_tree = require(root .. ".love.edge_tree")
local shapes = require(root .. ".love.shapes")

local abs, max, min = math.abs, math.max, math.min

--- A few units in the last place of the engine's 32-bit floats.
local FLOAT_ROUNDING = 2 ^ -21

--- A box, by its centre and half its size.
---@alias leadshot.love.Box { x: number, y: number, wide: number, high: number }

---@class leadshot.love.Parts
---@field list leadshot.love.Part[]
---@field count integer
---@field move leadshot.love.Move
---@field box leadshot.love.Box edges outside it may be left out
---@field private tree_of fun(fixture: any): leadshot.love.EdgeTree?
---@field private near leadshot.love.Edge[]
local Parts = {}
Parts.__index = Parts

---@param move leadshot.love.Move
---@param box leadshot.love.Box
---@return leadshot.love.Parts
function Parts.new(move, box)
  local parts = { list = {}, count = 0, move = move, box = box, near = {} }
  parts.tree_of = edge_tree.cache()
  return setmetatable(parts, Parts)
end

---@private
---@param standoff number
---@param slop number
---@param overhang number
---@return leadshot.love.Part
function Parts:append(standoff, slop, overhang)
  self.count = self.count + 1
  local part = self.list[self.count] or {}
  self.list[self.count] = part
  part.standoff, part.slop, part.overhang, part.sides = standoff, slop, overhang, 2
  part.last_face = 0
  return part
end

--- The ball meets nothing of a polygon that it starts inside. If its centre is just behind a face,
--- it is on that face: at a corner, on both.
---@param faces leadshot.love.Part[]
---@param first integer
---@param last integer
---@param move leadshot.love.Move
local function close_if_inside(faces, first, last, move)
  local height, gap = -math.huge, math.huge
  for index = first, last do
    height = max(height, contact.height(faces[index], move.x, move.y))
    gap = min(gap, (contact.gap(faces[index], move.x, move.y)))
    faces[index].last_face = last
  end
  if height <= 0 or gap < -move.slop then
    for index = first, last do
      local depth = move.radius - contact.height(faces[index], move.x, move.y)
      faces[index].sides = height <= 0 and depth <= move.slop and 1 or 0
    end
  end
end

---@param fixture any
---@param body any
function Parts:add(fixture, body)
  local move, box, tree = self.move, self.box, self.tree_of(fixture)
  local angle, x, y = body:getAngle(), body:getPosition()
  local cos, sin = math.cos(angle), math.sin(angle)
  if not tree then
    local circle = shapes.of(fixture)
    local standoff, centre_x, centre_y = move.radius + circle:getRadius(), circle:getPoint()
    local part = self:append(standoff, min(move.slop, standoff / 2), 0)
    part.x, part.y = x + cos * centre_x - sin * centre_y, y + sin * centre_x + cos * centre_y
    part.ux, part.uy, part.length = 1, 0, 0
    return
  end

  local rounding = FLOAT_ROUNDING * (tree.extent + max(abs(x), abs(y)))
  local edges = tree.faces or self.near
  local count, standoff, slop, overhang
  if tree.faces then
    count, standoff, slop, overhang = #edges, move.radius, move.slop, rounding
  else
    -- An edge has two sides, and a point exactly on it is on neither. So it is as thick as its
    -- rounding: a shot from within that leaves freely, and one that bounces stays on its own side.
    standoff, overhang = max(move.radius, rounding), 0
    slop = min(move.slop, standoff / 2)
    local box_x = cos * (box.x - x) + sin * (box.y - y)
    local box_y = cos * (box.y - y) - sin * (box.x - x)
    local wide = abs(cos) * box.wide + abs(sin) * box.high + 2 * rounding
    local high = abs(sin) * box.wide + abs(cos) * box.high + 2 * rounding
    count =
      edge_tree.gather(tree.root, box_x - wide, box_y - high, box_x + wide, box_y + high, edges, 0)
  end

  for index = 1, count do
    local edge, part = edges[index], self:append(standoff, slop, overhang)
    part.x, part.y = x + cos * edge.x - sin * edge.y, y + sin * edge.x + cos * edge.y
    part.ux, part.uy = cos * edge.ux - sin * edge.uy, sin * edge.ux + cos * edge.uy
    part.length, part.sides = edge.length, tree.sides
  end
  if tree.faces then
    close_if_inside(self.list, self.count - count + 1, self.count, move)
  end
end

return Parts

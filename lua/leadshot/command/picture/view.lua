-- Draws a scene's shapes as seen along one axis.

local root = (...):match("^(.*)%.command%.")
local Labels = require(root .. ".command.picture.labels")
local marks = require(root .. ".command.picture.marks")
local terrain = require(root .. ".command.picture.terrain")

---@class leadshot.command.PlottedView: leadshot.command.View
---@field plot leadshot.command.Plot

local EDGE_ON = 1e-6

---@param view leadshot.command.PlottedView
---@param point number[]
---@return number[] pixels
local function project(view, point)
  return { view.plot:x(point[view.across]), view.plot:y(point[view.upward]) }
end

---@param view leadshot.command.PlottedView
---@param points number[][]
---@return number[][] pixels
local function project_all(view, points)
  local pixels = {}
  for index, point in ipairs(points) do
    pixels[index] = project(view, point)
  end
  return pixels
end

---@param range leadshot.command.Scale
---@return integer
local function direction_of(range)
  return range.to > range.from and 1 or -1
end

---A line right across the plot, filled on the side away from its normal.
---@param plot leadshot.command.Plot
---@param pen leadshot.command.Pen
---@param through number[] in pixels
---@param normal_x number
---@param normal_y number
---@return string markup
---@return number[][] edge
local function half_plane(plot, pen, through, normal_x, normal_y)
  local centre_x, centre_y = plot.left + plot.width / 2, plot.top + plot.height / 2
  local offset = (through[1] - centre_x) * normal_x + (through[2] - centre_y) * normal_y
  local far = plot.width + plot.height
  local function at(along, behind)
    local out = offset - behind
    return {
      centre_x + out * normal_x - along * normal_y,
      centre_y + out * normal_y + along * normal_x,
    }
  end
  local edge = { at(-far, 0), at(far, 0) }
  local area = { edge[1], edge[2], at(far, far), at(-far, far) }
  return marks.area(pen, area) .. marks.line(pen, edge), edge
end

-- Each returns a shape's markup, and the line that labels should keep off.
---@type table<string, fun(view: table, shape: table, pen: table): string?, table?>
local draw = {}

function draw.point(view, shape, pen)
  local pixels = project_all(view, shape.points)
  return marks.point(pen, pixels[1]), pixels
end

function draw.line(view, shape, pen)
  local pixels = project_all(view, shape.points)
  return #pixels > 1 and marks.line(pen, pixels) or nil, pixels
end

function draw.arrow(view, shape, pen)
  local pixels = project_all(view, shape.points)
  return marks.arrow(pen, pixels[1], pixels[2]), pixels
end

function draw.turret(view, shape, pen)
  local pixels = project_all(view, shape.points)
  return marks.turret(pen, pixels), pixels
end

function draw.circle(view, shape, pen)
  local plot, centre = view.plot, project(view, shape.points[1])
  local radius = math.abs(plot:x(shape.points[1][view.across] + shape.radius) - centre[1])
  return marks.circle(pen, centre, radius), { centre }
end

function draw.box(view, shape, pen)
  local a, b = project(view, shape.points[1]), project(view, shape.points[2])
  return marks.box(pen, a, b), { a, { b[1], a[2] }, b, { a[1], b[2] }, a }
end

function draw.ground(view, shape, pen)
  local plot = view.plot
  if view.upward == view.up then
    return half_plane(plot, pen, { plot.left, plot:y(shape.height) }, 0, -1)
  end
end

function draw.plane(view, shape, pen)
  local plot, normal = view.plot, shape.normal
  if not view.depth or math.abs(normal[view.depth]) < EDGE_ON then
    local normal_x = normal[view.across] * direction_of(plot.across)
    local normal_y = -normal[view.upward] * direction_of(plot.upward)
    return half_plane(plot, pen, project(view, shape.points[1]), normal_x, normal_y)
  end
end

function draw.terrain(view, shape, pen)
  if view.depth ~= view.up then
    return terrain.from_side(view.plot, project_all(view, shape.points), pen)
  end
  return (pen.outlined and terrain.contours or terrain.shades)(view, shape, pen)
end

---Surfaces lie behind lines, and dots in front of them.
---@param shape leadshot.scenario.Shape
---@return integer
local function layer_of(shape)
  if shape.solid then
    return 1
  end
  return shape.kind == "point" and 4 or shape.kind == "turret" and 3 or 2
end

---@param plot leadshot.command.Plot
---@param seen leadshot.command.View
---@param shapes leadshot.scenario.Shape[]
---@param pen_for fun(shape: leadshot.scenario.Shape): leadshot.command.Pen
---@return string[] markup
return function(plot, seen, shapes, pen_for)
  local view = setmetatable({ plot = plot }, { __index = seen }) --[[@as table]]
  local markup, labels = {}, Labels.new(plot)
  for layer = 1, 4 do
    for _, shape in ipairs(shapes) do
      if shape.kind ~= "label" and layer_of(shape) == layer then
        local drawn, line = draw[shape.kind](view, shape, pen_for(shape))
        markup[#markup + 1] = drawn
        labels:avoid(line or {})
      end
    end
  end
  for _, shape in ipairs(shapes) do
    if shape.kind == "label" then
      markup[#markup + 1] = labels:place(project(view, shape.points[1]), shape.text or "")
    end
  end
  return markup
end

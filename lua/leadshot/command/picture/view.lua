-- Draws a scene's shapes as seen along one axis.

local root = (...):match("^(.*)%.command%.")
local Labels = require(root .. ".command.picture.labels")
local cells = require(root .. ".command.picture.cells")
local marks = require(root .. ".command.picture.marks")
local svg = require(root .. ".command.picture.svg")

---@class leadshot.command.View
---@field plot leadshot.command.Plot
---@field across integer the world's axis that runs to the right
---@field upward integer the one that runs up or down the page
---@field depth? integer the one that is looked along, in 3D
---@field up integer the world's up axis
---@field up_sign integer

local EDGE_ON, TERRAIN_SHADES = 1e-6, 12

---@param view leadshot.command.View
---@param point number[]
---@return number[] pixels
local function project(view, point)
  return { view.plot:x(point[view.across]), view.plot:y(point[view.upward]) }
end

---@param view leadshot.command.View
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
---@type table<string, fun(view: leadshot.command.View, shape: table, pen: table): string?, table?>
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

---The highest ground at each place across the view.
---@param view leadshot.command.View
---@param shape leadshot.scenario.Shape
---@param pen leadshot.command.Pen
---@return string markup
---@return number[][] silhouette
local function terrain_from_side(view, shape, pen)
  local silhouette, by_place = {}, {}
  for _, pixel in ipairs(project_all(view, shape.points)) do
    local known = by_place[pixel[1]]
    if known then
      known[2] = math.min(known[2], pixel[2])
    else
      silhouette[#silhouette + 1], by_place[pixel[1]] = pixel, pixel
    end
  end
  local bottom = view.plot.top + view.plot.height
  local area = { { silhouette[1][1], bottom } }
  for index, pixel in ipairs(silhouette) do
    area[index + 1] = pixel
  end
  area[#area + 1] = { silhouette[#silhouette][1], bottom }
  return marks.area(pen, area) .. marks.line(pen, silhouette), silhouette
end

---Cells that darken with height.
---@param view leadshot.command.View
---@param shape leadshot.scenario.Shape
---@param pen leadshot.command.Pen
---@return string markup
local function terrain_from_above(view, shape, pen)
  local points, low, high = shape.points, math.huge, -math.huge
  local function height(index)
    return points[index][view.up] * view.up_sign
  end
  for index = 1, #points do
    low, high = math.min(low, height(index)), math.max(high, height(index))
  end
  -- The points come in rows of one x each, and x runs either across the page or up it.
  local row_length = math.floor(#points / shape.rows)
  local across_stride, upward_stride = row_length, 1
  if view.across ~= 1 then
    across_stride, upward_stride = 1, row_length
  end
  local function edges(axis, stride)
    local list = {}
    for place = 1, axis == 1 and shape.rows or row_length do
      list[place] = points[1 + (place - 1) * stride][axis]
    end
    return list
  end
  local function opacity_of(column, row)
    local corner = 1 + (column - 1) * across_stride + (row - 1) * upward_stride
    local middle = (height(corner) + height(corner + row_length + 1)) / 2
    local share = high > low and (middle - low) / (high - low) or 0
    return ("%.2f"):format(0.04 * math.floor(share * (TERRAIN_SHADES - 1) + 1.5))
  end
  local across, upward = edges(view.across, across_stride), edges(view.upward, upward_stride)
  local shades = cells(view.plot, across, upward, opacity_of, "fill_opacity")
  return svg.element("g", { fill = pen.colour }, table.concat(shades))
end

function draw.terrain(view, shape, pen)
  if view.depth == view.up then
    return terrain_from_above(view, shape, pen)
  end
  return terrain_from_side(view, shape, pen)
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

---@param view leadshot.command.View
---@param shapes leadshot.scenario.Shape[]
---@param pen_for fun(shape: leadshot.scenario.Shape): leadshot.command.Pen
---@return string[] markup
return function(view, shapes, pen_for)
  local markup, labels = {}, Labels.new(view.plot)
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

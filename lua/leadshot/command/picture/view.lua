-- Draws a scene's shapes as seen along one axis.

local root = (...):match("^(.*)%.command%.")
local Labels = require(root .. ".command.picture.labels")
local marks = require(root .. ".command.picture.marks")
local solids = require(root .. ".command.picture.solids")

---@class leadshot.command.PlottedView: leadshot.command.View
---@field plot leadshot.command.Plot

---@param view leadshot.command.PlottedView
---@param points number[][]
---@return number[][] pixels
local function project(view, points)
  local pixels = {}
  for index, point in ipairs(points) do
    pixels[index] = { view.plot:x(point[view.across]), view.plot:y(point[view.upward]) }
  end
  return pixels
end

---@type table<string, leadshot.command.Draw>
local draw = setmetatable({}, { __index = solids })

function draw.point(_, _, pen, pixels)
  return marks.point(pen, pixels[1]), pixels
end

function draw.line(_, _, pen, pixels)
  return #pixels > 1 and marks.line(pen, pixels) or nil, pixels
end

function draw.arrow(_, _, pen, pixels)
  return marks.arrow(pen, pixels[1], pixels[2]), pixels
end

function draw.turret(_, _, pen, pixels)
  return marks.turret(pen, pixels), pixels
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
        local drawn, line =
          draw[shape.kind](view, shape, pen_for(shape), project(view, shape.points))
        markup[#markup + 1] = drawn
        labels:avoid(line or {})
      end
    end
  end
  for _, shape in ipairs(shapes) do
    if shape.kind == "label" then
      markup[#markup + 1] = labels:place(project(view, shape.points)[1], shape.text or "")
    end
  end
  return markup
end

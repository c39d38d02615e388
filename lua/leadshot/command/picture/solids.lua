-- Draws the shapes of surfaces. Each function is given the shape's points in pixels, and returns
-- its markup and the line that labels should keep off.

local root = (...):match("^(.*)%.command%.")
local marks = require(root .. ".command.picture.marks")
local svg = require(root .. ".command.picture.svg")
local terrain = require(root .. ".command.picture.terrain")
local tiles = require(root .. ".command.picture.tiles")

---@alias leadshot.command.Draw fun(view: any, shape: any, pen: any, pixels: any): string?, table?

---@type table<string, leadshot.command.Draw>
local solids = { tiles = tiles }

local EDGE_ON, TICK_SPACING, TICK_LENGTH, MOST_TICKS = 1e-6, 7, 5, 200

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

---@param view leadshot.command.PlottedView
---@param direction number[]
---@return number x, number y on the page
local function on_page(view, direction)
  return direction[view.across] * direction_of(view.plot.across),
    -direction[view.upward] * direction_of(view.plot.upward)
end

---@param view leadshot.command.PlottedView
---@param shape leadshot.scenario.Shape
---@return number pixels
local function radius_of(view, shape)
  local centre = shape.points[1][view.across]
  return math.abs(view.plot:x(centre + shape.radius) - view.plot:x(centre))
end

function solids.circle(view, shape, pen, pixels)
  return marks.circle(pen, pixels[1], radius_of(view, shape)), pixels
end

function solids.box(_, _, pen, pixels)
  local a, b = pixels[1], pixels[2]
  return marks.box(pen, a, b), { a, { b[1], a[2] }, b, { a[1], b[2] }, a }
end

function solids.ground(view, shape, pen)
  local plot = view.plot
  if view.upward == view.up then
    return half_plane(plot, pen, { plot.left, plot:y(shape.height) }, 0, -1)
  end
end

function solids.plane(view, shape, pen, pixels)
  if not view.depth or math.abs(shape.normal[view.depth]) < EDGE_ON then
    return half_plane(view.plot, pen, pixels[1], on_page(view, shape.normal))
  end
end

function solids.terrain(view, shape, pen, pixels)
  if view.depth ~= view.up then
    return terrain.from_side(view.plot, pixels, pen)
  end
  return (pen.outlined and terrain.contours or terrain.shades)(view, shape, pen)
end

function solids.polygon(_, _, pen, pixels)
  pixels[#pixels + 1] = pixels[1]
  return marks.region(pen, svg.path(pixels) .. "Z"), pixels
end

---A one-way segment has ticks on the side that it lets things through from.
function solids.segment(view, shape, pen, pixels)
  local a, b, strokes = pixels[1], pixels[2], { svg.path(pixels) }
  local dx, dy = b[1] - a[1], b[2] - a[2]
  local count = math.min(math.ceil(math.sqrt(dx * dx + dy * dy) / TICK_SPACING), MOST_TICKS)
  for tick = 1, shape.front and count or 0 do
    local front_x, front_y = on_page(view, shape.front)
    local x, y = a[1] + dx * (tick - 0.5) / count, a[2] + dy * (tick - 0.5) / count
    strokes[tick + 1] =
      svg.path { { x, y }, { x - front_x * TICK_LENGTH, y - front_y * TICK_LENGTH } }
  end
  return marks.strokes(pen, table.concat(strokes)), pixels
end

function solids.capsule(view, shape, pen, pixels)
  local a, b, radius = pixels[1], pixels[2], radius_of(view, shape)
  local dx, dy = b[1] - a[1], b[2] - a[2]
  local length = math.sqrt(dx * dx + dy * dy)
  if length < 0.1 then -- seen end-on
    return marks.circle(pen, a, radius), pixels
  end
  local function beside(point, side)
    local offset = side * radius / length
    return svg.number(point[1] - dy * offset) .. " " .. svg.number(point[2] + dx * offset)
  end
  local arc = ("A%s %s 0 0 0 "):format(svg.number(radius), svg.number(radius))
  local outline = "M" .. beside(a, 1) .. "L" .. beside(b, 1) .. arc .. beside(b, -1)
  return marks.region(pen, outline .. "L" .. beside(a, -1) .. arc .. beside(a, 1) .. "Z"), pixels
end

---All the triangles are wound one way on the page, so that where they overlap none cancels another.
function solids.mesh(_, shape, pen, pixels)
  local outlines, corners = {}, shape.triangles
  for first = 1, #corners, 3 do
    local a, b, c = pixels[corners[first]], pixels[corners[first + 1]], pixels[corners[first + 2]]
    local turn = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])
    outlines[#outlines + 1] = svg.path(turn < 0 and { a, c, b } or { a, b, c }) .. "Z"
  end
  return marks.region(pen, table.concat(outlines), 0.6)
end

return solids

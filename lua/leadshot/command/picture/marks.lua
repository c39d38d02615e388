-- The marks that a scene's shapes are drawn with, in pixels.

local root = (...):match("^(.*)%.command%.")
local svg = require(root .. ".command.picture.svg")
local theme = require(root .. ".command.picture.theme")

local marks = {}

---@class leadshot.command.Pen
---@field colour string
---@field dashed? boolean
---@field faint? boolean
---@field outlined? boolean it lies over colours that must show
---@field solid? boolean it fills as a surface

---@param pen leadshot.command.Pen
---@param attributes table
---@return table attributes
local function stroked(pen, attributes)
  attributes.stroke = pen.colour
  attributes.stroke_width = attributes.stroke_width or pen.faint and 1 or pen.solid and 1.4 or 2
  attributes.stroke_opacity = pen.faint and "0.5"
  attributes.stroke_dasharray = pen.dashed and "5 5"
  attributes.fill = attributes.fill or "none"
  return attributes
end

---@param pen leadshot.command.Pen
---@param attributes table
---@return table attributes
local function filled(pen, attributes)
  attributes.fill = pen.colour
  attributes.fill_opacity = pen.solid and "0.22" or pen.faint and "0.04" or "0.1"
  return attributes
end

---@param pen leadshot.command.Pen
---@param path string SVG's path data
---@return string
function marks.strokes(pen, path)
  return svg.element("path", stroked(pen, { d = path }))
end

---@param pen leadshot.command.Pen
---@param points number[][]
---@return string
function marks.line(pen, points)
  return marks.strokes(pen, svg.path(points))
end

---A filled outline.
---@param pen leadshot.command.Pen
---@param path string SVG's path data
---@param width? number of its stroke
---@return string
function marks.region(pen, path, width)
  return svg.element("path", stroked(pen, filled(pen, { d = path, stroke_width = width })))
end

---A filled polygon with no outline.
---@param pen leadshot.command.Pen
---@param points number[][]
---@return string
function marks.area(pen, points)
  return svg.element("path", filled(pen, { d = svg.path(points) .. "Z" }))
end

---@param pen leadshot.command.Pen
---@param a number[]
---@param b number[] the opposite corner
---@return string
function marks.box(pen, a, b)
  return marks.region(pen, svg.path { a, { b[1], a[2] }, b, { a[1], b[2] } } .. "Z")
end

---@param pen leadshot.command.Pen
---@param centre number[]
---@param radius number
---@return string
function marks.circle(pen, centre, radius)
  local circle = { cx = centre[1], cy = centre[2], r = math.max(radius, 1), stroke_width = 1.2 }
  return svg.element("circle", stroked(pen, filled(pen, circle)))
end

---@param pen leadshot.command.Pen
---@param centre number[]
---@return string
function marks.point(pen, centre)
  return svg.element("circle", {
    cx = centre[1],
    cy = centre[2],
    r = pen.faint and 2 or 4.5,
    fill = pen.colour,
    fill_opacity = pen.faint and "0.6",
    stroke = not pen.faint and theme.PAPER,
    stroke_width = not pen.faint and 1.2,
  })
end

---@param pen leadshot.command.Pen
---@param centre number[]
---@return string
function marks.cross(pen, centre)
  local left, top, right, bottom = centre[1] - 3, centre[2] - 3, centre[1] + 3, centre[2] + 3
  local strokes = svg.path { { left, top }, { right, bottom } }
    .. svg.path { { left, bottom }, { right, top } }
  return svg.element("path", stroked(pen, { d = strokes, stroke_width = 1.5 }))
end

---A small triangle that points up, for a value that is off the top.
---@param pen leadshot.command.Pen
---@param centre number[]
---@return string
function marks.rise(pen, centre)
  local x, y = centre[1], centre[2]
  local outline = svg.path { { x, y - 4 }, { x + 4, y + 3 }, { x - 4, y + 3 } } .. "Z"
  return svg.element("path", { d = outline, fill = pen.colour })
end

---@param pen leadshot.command.Pen
---@param tail number[]
---@param head number[]
---@return string
function marks.arrow(pen, tail, head)
  local dx, dy = head[1] - tail[1], head[2] - tail[2]
  local length = math.sqrt(dx * dx + dy * dy)
  if length < 2 then -- seen end-on
    return marks.point({ colour = pen.colour, faint = true }, head)
  end
  local size = math.min(pen.faint and 7 or 10, length) / length
  local x, y, side_x, side_y = head[1] - dx * size, head[2] - dy * size, -dy * size, dx * size
  local tip =
    { head, { x + 0.4 * side_x, y + 0.4 * side_y }, { x - 0.4 * side_x, y - 0.4 * side_y } }
  local look = { d = svg.path(tip) .. "Z", fill = pen.colour, fill_opacity = pen.faint and "0.5" }
  return marks.line(pen, { tail, { x, y } }) .. svg.element("path", look)
end

---@param pen leadshot.command.Pen
---@param joints number[][] the base, the pivot, the breech and the muzzle
---@return string
function marks.turret(pen, joints)
  local base, pivot, breech, muzzle = joints[1], joints[2], joints[3], joints[4]
  local foot =
    { x = base[1] - 4, y = base[2] - 4, width = 8, height = 8, rx = 2, fill = pen.colour }
  local hinge = { cx = pivot[1], cy = pivot[2], r = 2.6, fill = theme.PAPER, stroke_width = 1.4 }
  return marks.line(pen, { base, pivot, breech })
    .. svg.element("path", stroked(pen, { d = svg.path { breech, muzzle }, stroke_width = 4 }))
    .. svg.element("rect", foot)
    .. svg.element("circle", stroked(pen, hinge))
end

---A patch of paint, as the legend shows it.
---@param look table its attributes, to which its place is added
---@return fun(left: number, right: number, middle: number): string
function marks.patch(look)
  return function(left, right, middle)
    look.x, look.y, look.width, look.height = left, middle - 7, right - left, 14
    return svg.element("rect", look)
  end
end

---A shape of this kind, as the legend shows it.
---@param kind string
---@param pen leadshot.command.Pen
---@return fun(left: number, right: number, middle: number): string
function marks.swatch(kind, pen)
  return function(left, right, middle)
    local from, to, centre = { left, middle }, { right, middle }, { (left + right) / 2, middle }
    if kind == "point" or kind == "cross" or kind == "rise" then
      return marks[kind](pen, centre)
    elseif kind == "band" then
      local top, bottom = middle - 6, middle + 6
      return marks.area(pen, { { left, top }, { right, top }, { right, bottom }, { left, bottom } })
    elseif kind == "circle" then
      return marks.circle(pen, centre, 6)
    elseif kind == "arrow" then
      return marks.arrow(pen, from, to)
    elseif kind == "turret" then
      local pivot = { left + 4, middle + 3 }
      return marks.turret(pen, { pivot, pivot, pivot, { right - 2, middle - 4 } })
    elseif pen.solid then
      return marks.box(pen, { left + 2, middle - 5 }, { right - 2, middle + 5 })
    end
    return marks.line(pen, { from, to })
  end
end

return marks

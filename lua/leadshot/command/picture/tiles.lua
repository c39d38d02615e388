-- Draws a grid's full tiles as one outlined solid. In 3D they are darker where more lie in line.

local root = (...):match("^(.*)%.command%.")
local cells = require(root .. ".command.picture.cells")
local marks = require(root .. ".command.picture.marks")
local svg = require(root .. ".command.picture.svg")

local SHADES, LIGHTEST, DARKEST = 6, 0.22, 0.6

---@param view leadshot.command.View
---@param shape leadshot.scenario.Shape
---@return fun(column: integer, row: integer): integer shade from 0 for none, also beyond the edges
local function shades_of(view, shape)
  local counts, thickness, most = shape.counts or {}, {}, 1
  local strides, width = { 1, counts[1], counts[1] * counts[2] }, counts[view.across] + 2
  for index, is_full in ipairs(shape.full) do
    if is_full then
      local column = math.floor((index - 1) / strides[view.across]) % counts[view.across] + 1
      local row = math.floor((index - 1) / strides[view.upward]) % counts[view.upward] + 1
      thickness[row * width + column] = (thickness[row * width + column] or 0) + 1
      most = math.max(most, thickness[row * width + column])
    end
  end
  return function(column, row)
    local count = thickness[row * width + column]
    return count and 1 + math.ceil((SHADES - 1) * (count - 1) / most) or 0
  end
end

---@param shape leadshot.scenario.Shape
---@param axis integer
---@return number[]
local function edges_of(shape, axis)
  local edges, from, to, count =
    {}, shape.points[1][axis], shape.points[2][axis], shape.counts[axis]
  for index = 0, count do
    edges[index + 1] = from + (to - from) * index / count
  end
  return edges
end

---The borders between shades that run one way, with those in a line joined.
---@param lines integer
---@param length integer
---@param differs fun(line: integer, along: integer): boolean
---@param pixel fun(line: integer, along: integer): number[]
---@param strokes string[] to add to
local function add_borders(lines, length, differs, pixel, strokes)
  for line = 1, lines do
    local start
    for along = 1, length do
      local is_border = along < length and differs(line, along)
      if start and not is_border then
        strokes[#strokes + 1] = svg.path { pixel(line, start), pixel(line, along) }
      end
      start = is_border and (start or along) or nil
    end
  end
end

---@param view leadshot.command.PlottedView
---@param shape leadshot.scenario.Shape
---@param pen leadshot.command.Pen
---@return string markup
return function(view, shape, pen)
  local plot, shade_at, strokes = view.plot, shades_of(view, shape), {}
  local across, upward = edges_of(shape, view.across), edges_of(shape, view.upward)
  local fills = cells(plot, across, upward, function(column, row)
    local shade = shade_at(column, row)
    return shade > 0 and ("%.2f"):format(LIGHTEST + (DARKEST - LIGHTEST) * (shade - 1) / SHADES)
      or nil
  end, "fill_opacity")

  local function pixel(column, row)
    return { plot:x(across[column]), plot:y(upward[row]) }
  end
  add_borders(#across, #upward, function(column, row)
    return shade_at(column - 1, row) ~= shade_at(column, row)
  end, pixel, strokes)
  add_borders(#upward, #across, function(row, column)
    return shade_at(column, row - 1) ~= shade_at(column, row)
  end, function(row, column)
    return pixel(column, row)
  end, strokes)
  return svg.element("g", { fill = pen.colour }, table.concat(fills))
    .. (strokes[1] and marks.strokes(pen, table.concat(strokes)) or "")
end

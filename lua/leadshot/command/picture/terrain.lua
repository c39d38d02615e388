-- Draws a heightmap: from the side as its silhouette, and from above as shades or contour lines.

local root = (...):match("^(.*)%.command%.")
local cells = require(root .. ".command.picture.cells")
local marks = require(root .. ".command.picture.marks")
local svg = require(root .. ".command.picture.svg")

local terrain = {}

local SHADES, CONTOURS = 12, 7

---The highest ground at each place across the plot.
---@param plot leadshot.command.Plot
---@param pixels number[][]
---@param pen leadshot.command.Pen
---@return string markup
---@return number[][] silhouette
function terrain.from_side(plot, pixels, pen)
  local silhouette, by_place = {}, {}
  for _, pixel in ipairs(pixels) do
    local known = by_place[pixel[1]]
    if known then
      known[2] = math.min(known[2], pixel[2])
    else
      silhouette[#silhouette + 1], by_place[pixel[1]] = pixel, pixel
    end
  end
  local bottom = plot.top + plot.height
  local area = { { silhouette[1][1], bottom } }
  for index, pixel in ipairs(silhouette) do
    area[index + 1] = pixel
  end
  area[#area + 1] = { silhouette[#silhouette][1], bottom }
  return marks.area(pen, area) .. marks.line(pen, silhouette), silhouette
end

---A 3D heightmap as the page has it.
---@param view leadshot.command.View
---@param shape leadshot.scenario.Shape
---@return number[] across where its columns lie
---@return number[] upward where its rows lie
---@return fun(column: integer, row: integer): number height from 0 at the lowest to 1
local function lattice(view, shape)
  local points, low, high = shape.points, math.huge, -math.huge
  for _, point in ipairs(points) do
    local height = point[view.up] * view.up_sign
    low, high = math.min(low, height), math.max(high, height)
  end
  -- The points come in rows of one x each, and x runs either across the page or up it.
  local row_length = math.floor(#points / shape.rows)
  local across_stride, upward_stride = row_length, 1
  if view.across ~= 1 then
    across_stride, upward_stride = 1, row_length
  end
  local function places(axis, stride)
    local list = {}
    for place = 1, axis == 1 and shape.rows or row_length do
      list[place] = points[1 + (place - 1) * stride][axis]
    end
    return list
  end
  local function height_at(column, row)
    local point = points[1 + (column - 1) * across_stride + (row - 1) * upward_stride]
    return high > low and (point[view.up] * view.up_sign - low) / (high - low) or 0
  end
  return places(view.across, across_stride), places(view.upward, upward_stride), height_at
end

---Cells that darken with height.
---@param view leadshot.command.PlottedView
---@param shape leadshot.scenario.Shape
---@param pen leadshot.command.Pen
---@return string markup
function terrain.shades(view, shape, pen)
  local across, upward, height_at = lattice(view, shape)
  local shades = cells(view.plot, across, upward, function(column, row)
    local middle = (height_at(column, row) + height_at(column + 1, row + 1)) / 2
    return ("%.2f"):format(0.04 * math.floor(middle * (SHADES - 1) + 1.5))
  end, "fill_opacity")
  return svg.element("g", { fill = pen.colour }, table.concat(shades))
end

local CORNERS = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { 0, 0 } }

---Lines of equal height, by marching squares. The higher ones are heavier.
---@param view leadshot.command.PlottedView
---@param shape leadshot.scenario.Shape
---@param pen leadshot.command.Pen
---@return string markup
function terrain.contours(view, shape, pen)
  local across, upward, height_at = lattice(view, shape)

  local function cross_cell(column, row, level, strokes)
    local crossings = {}
    for side = 1, 4 do
      local i, j = column + CORNERS[side][1], row + CORNERS[side][2]
      local next_i, next_j = column + CORNERS[side + 1][1], row + CORNERS[side + 1][2]
      local from, to = height_at(i, j) - level, height_at(next_i, next_j) - level
      if (from < 0) ~= (to < 0) then
        local share = from / (from - to)
        crossings[#crossings + 1] = {
          view.plot:x(across[i] + (across[next_i] - across[i]) * share),
          view.plot:y(upward[j] + (upward[next_j] - upward[j]) * share),
        }
      end
    end
    for first = 1, #crossings, 2 do
      strokes[#strokes + 1] = svg.path { crossings[first], crossings[first + 1] }
    end
  end

  local markup = {}
  for contour = 1, CONTOURS do
    local level, strokes = (contour - 0.5) / CONTOURS, {}
    for column = 1, #across - 1 do
      for row = 1, #upward - 1 do
        cross_cell(column, row, level, strokes)
      end
    end
    local look =
      { d = table.concat(strokes), fill = "none", stroke = pen.colour, stroke_width = 0.4 + level }
    markup[#markup + 1] = strokes[1] and svg.element("path", look)
  end
  return table.concat(markup)
end

return terrain

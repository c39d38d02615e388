-- Places each label on the side of its point where it covers least.

local root = (...):match("^(.*)%.command%.")
local svg = require(root .. ".command.picture.svg")
local theme = require(root .. ".command.picture.theme")

---@class leadshot.command.Labels
---@field private plot leadshot.command.Plot
---@field private cover table<integer, number> the cost of covering each cell of the plot
local Labels = {}
Labels.__index = Labels

local CELL, ROW_STRIDE, HEIGHT = 4, 1024, 14
local LINE_COST, LABEL_COST, DISTANCE_COST = 1, 20, 0.25
local GAPS = { 8, 18, 32 }
local SIDES =
  { { 0, -1 }, { 1, 0 }, { -1, 0 }, { 0, 1 }, { 1, -1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } }

---@param plot leadshot.command.Plot
---@return leadshot.command.Labels
function Labels.new(plot)
  return setmetatable({ plot = plot, cover = {} }, Labels)
end

---@param left number
---@param top number
---@param width number
---@param height number
---@param visit fun(cell: integer)
local function each_cell(left, top, width, height, visit)
  for row = math.floor(top / CELL), math.floor((top + height) / CELL) do
    for column = math.floor(left / CELL), math.floor((left + width) / CELL) do
      visit(row * ROW_STRIDE + column)
    end
  end
end

---Keeps labels off a line, or off a dot when given one point.
---@param points number[][] in pixels
function Labels:avoid(points)
  local function mark(cell)
    self.cover[cell] = self.cover[cell] or LINE_COST
  end
  if #points == 1 then
    each_cell(points[1][1] - 3, points[1][2] - 3, 6, 6, mark)
  end
  for index = 2, #points do
    local from, to = points[index - 1], points[index]
    local dx, dy = to[1] - from[1], to[2] - from[2]
    local steps = math.min(math.ceil((math.abs(dx) + math.abs(dy)) / CELL) + 1, ROW_STRIDE)
    for step = 0, steps do
      each_cell(from[1] + dx * step / steps, from[2] + dy * step / steps, 0, 0, mark)
    end
  end
end

---@param point number[] in pixels
---@param label string
---@return string markup
function Labels:place(point, label)
  local plot, cover = self.plot, self.cover
  local line = svg.fitted(label, plot.width - 16)
  local width = svg.text_width(line)
  local best = { cost = math.huge }
  for _, gap in ipairs(GAPS) do
    for _, side in ipairs(SIDES) do
      local offset = side[1] * side[2] == 0 and gap or gap * 0.7
      local left = point[1] - width / 2 + side[1] * (width / 2 + offset)
      local top = point[2] - HEIGHT / 2 + side[2] * (HEIGHT / 2 + offset)
      local inside_left =
        math.max(plot.left + 6, math.min(plot.left + plot.width - 6 - width, left))
      local inside_top = math.max(plot.top + 3, math.min(plot.top + plot.height - 3 - HEIGHT, top))
      local cost = DISTANCE_COST * (gap + math.abs(inside_left - left) + math.abs(inside_top - top))
      each_cell(inside_left, inside_top, width, HEIGHT, function(cell)
        cost = cost + (cover[cell] or 0)
      end)
      if cost < best.cost then
        best = { cost = cost, left = inside_left, top = inside_top }
      end
    end
  end
  each_cell(best.left - GAPS[1], best.top, width + 2 * GAPS[1], HEIGHT, function(cell)
    cover[cell] = LABEL_COST
  end)
  -- The outline underneath lifts the text off whatever it could not avoid.
  local x, y = best.left + width / 2, best.top + HEIGHT - 3
  local outline = { fill = theme.PAPER, stroke = theme.PAPER, stroke_width = 3, opacity = "0.8" }
  outline.text_anchor, outline.aria_hidden = "middle", "true"
  return svg.text(x, y, line, outline)
    .. svg.text(x, y, line, { fill = theme.INK, text_anchor = "middle" })
end

return Labels

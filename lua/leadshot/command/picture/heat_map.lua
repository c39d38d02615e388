-- A sweep of two parameters: a heat map for each result. Over two coordinates of a place it is a
-- map, true to scale and with the scenery on it.

local root = (...):match("^(.*)%.command%.")
local Hatches = require(root .. ".command.picture.hatches")
local Page = require(root .. ".command.picture.page")
local Plot = require(root .. ".command.picture.plot")
local cells = require(root .. ".command.picture.cells")
local draw_view = require(root .. ".command.picture.view")
local marks = require(root .. ".command.picture.marks")
local pens = require(root .. ".command.picture.pens")
local scale = require(root .. ".command.picture.scale")
local svg = require(root .. ".command.picture.svg")
local theme = require(root .. ".command.picture.theme")
local varied = require(root .. ".command.picture.varied")

---@class leadshot.command.Map
---@field view leadshot.command.View without its plot
---@field is_swapped boolean the sweep's second parameter runs across
---@field scenery leadshot.scenario.Shape[]
---@field units? string

local HEIGHT, TALLEST_MAP, SHADES = 400, 600, 48
local BAR_WIDTH, BAR_GAP, BAR_TICK_SPACING, SHORTEST_BAR = 14, 16, 40, 80

-- Paler colours let the scenery's ink show on them.
local UNDER_SCENERY = "0.62"

local COLOURS = {}
for shade = 1, SHADES do
  COLOURS[shade] = theme.ramp((shade - 1) / (SHADES - 1))
end

---@param series leadshot.command.Series
---@param range leadshot.command.Scale
---@param number number
---@return string
local function colour_of(series, range, number)
  local level = series.levels and series.levels[number]
  if level then
    return level == "false" and theme.EDGE or theme.series(level == "true" and 3 or number)
  end
  return COLOURS[math.min(math.floor(scale.share(range, number) * SHADES) + 1, SHADES)]
end

---The key to the colours of numbers, to the right of a plot.
---@param page leadshot.command.Page
---@param plot leadshot.command.Plot
---@param range leadshot.command.Scale
---@param look table for the colours
local function draw_bar(page, plot, range, look)
  local left, bands = plot.left + plot.width + BAR_GAP, {}
  local height = math.max(plot.height, SHORTEST_BAR)
  local top = plot.top + (plot.height - height) / 2
  for shade, colour in ipairs(COLOURS) do -- each lies over the one before, so no seam shows
    local band =
      { x = left, y = top, width = BAR_WIDTH, fill = colour, shape_rendering = "crispEdges" }
    band.height = height * (1 - (shade - 1) / SHADES)
    bands[shade] = svg.element("rect", band)
  end
  page:add(svg.element("g", look, table.concat(bands, "\n")))
  for _, tick in ipairs(scale.ticks(range, height, BAR_TICK_SPACING)) do
    local y = top + height * (1 - scale.share(range, tick.value))
    page:add(svg.text(left + BAR_WIDTH + 6, y + 4, tick.label))
  end
end

---The key to the colours of words and booleans.
---@param series leadshot.command.Series
---@param range leadshot.command.Scale
---@param look table for the colours
---@return leadshot.command.LegendEntry[]
local function key_to_levels(series, range, look)
  local legend = {}
  for number, level in ipairs(series.levels or {}) do
    local swatch = marks.patch { fill = colour_of(series, range, number), opacity = look.opacity }
    legend[number] = { name = level, swatch = swatch }
  end
  return legend
end

---One side of a map: the swept range, and any turret or dot that is not far outside it.
---@param side leadshot.command.Varied
---@param map leadshot.command.Map
---@param axis integer
---@return leadshot.command.Scale
local function widened(side, map, axis)
  local from, to, span = side.from, side.to, side.to - side.from
  for _, shape in ipairs(map.scenery) do
    local value = (shape.kind == "turret" or shape.kind == "point") and shape.points[1][axis]
    if value and value > side.from - span and value < side.to + span then
      from, to = math.min(from, value - span / 25), math.max(to, value + span / 25)
    end
  end
  return {
    from = from,
    to = to,
    title = side.title .. (map.units and " (" .. map.units .. ")" or ""),
  }
end

---@param swept leadshot.command.Swept
---@param map? leadshot.command.Map
---@param bar number the room to leave on the right
---@return table layout for `Plot.new`
local function layout_for(swept, map, bar)
  local across = map and widened(swept.across, map, map.view.across) or swept.across
  local upward = map and widened(swept.other, map, map.view.upward) or swept.other --[[@as table]]
  local left = Plot.left_for(upward, HEIGHT)
  local width, height = Page.WIDTH - Page.MARGIN - left - math.ceil(bar), HEIGHT
  if map then
    local wide, tall = across.to - across.from, upward.to - upward.from
    local pixel_size = math.max(wide / width, tall / TALLEST_MAP)
    width, height = wide / pixel_size, tall / pixel_size
    if map.view.sign < 0 then
      upward.from, upward.to = upward.to, upward.from
    end
  end
  return { left = left, width = width, height = height, across = across, upward = upward }
end

---@param swept leadshot.command.Swept
---@param heading leadshot.command.PageHeading
---@param map? leadshot.command.Map
---@return string svg
return function(swept, heading, map)
  local page, across, upward = Page.new(heading), swept.across, swept.other --[[@as table]]
  local hatches, scenery = Hatches.new(page), map and map.scenery or {}
  local pen_for, legend = pens(scenery, theme.INK)
  local look = { opacity = scenery[1] and UNDER_SCENERY }

  for index, series in ipairs(swept.chosen) do
    local range = varied.result_scale(series, 0)
    local has_bar = not series.levels and next(series.numbers)
    local bar = BAR_GAP + BAR_WIDTH + 6 + scale.widest(scale.ticks(range, HEIGHT, BAR_TICK_SPACING))
    page:subtitle(series.title)
    local plot = Plot.new(page, layout_for(swept, map, has_bar and bar or 0))
    local painted = cells(plot, across.edges, upward.edges, function(column, rank)
      local row = swept.row_of(across.order[column], upward.order[rank])
      local cause = varied.gap(swept, series, row)
      return cause and hatches:fill(cause) or colour_of(series, range, series.numbers[row])
    end)
    local markup = map and draw_view(plot, map.view, scenery, pen_for) or {}
    table.insert(markup, 1, svg.element("g", look, table.concat(painted, "\n")))
    plot:draw(page, markup, { no_grid = true, square = map ~= nil })
    if has_bar then
      draw_bar(page, plot, range, look)
    end
    local is_last = index == #swept.chosen
    page:legend(
      key_to_levels(series, range, look),
      is_last and hatches.legend or {},
      is_last and legend or {}
    )
  end
  return page:render()
end

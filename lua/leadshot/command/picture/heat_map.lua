-- A sweep of two parameters: a heat map for each result.

local root = (...):match("^(.*)%.command%.")
local Page = require(root .. ".command.picture.page")
local Plot = require(root .. ".command.picture.plot")
local cells = require(root .. ".command.picture.cells")
local refusals = require(root .. ".command.picture.refusals")
local scale = require(root .. ".command.picture.scale")
local svg = require(root .. ".command.picture.svg")
local theme = require(root .. ".command.picture.theme")
local varied = require(root .. ".command.picture.varied")

local HEIGHT, SHADES, BAR_WIDTH, BAR_GAP, BAR_TICK_SPACING = 400, 48, 14, 16, 40

local COLOURS = {}
for shade = 1, SHADES do
  COLOURS[shade] = theme.ramp((shade - 1) / (SHADES - 1))
end

---@param range leadshot.command.Scale
---@param number number
---@return string
local function colour_of(range, number)
  return COLOURS[math.min(math.floor(scale.share(range, number) * SHADES) + 1, SHADES)]
end

---The key to the colours, to the right of a plot.
---@param page leadshot.command.Page
---@param plot leadshot.command.Plot
---@param range leadshot.command.Scale
local function draw_bar(page, plot, range)
  local left, bottom = plot.left + plot.width + BAR_GAP, plot.top + plot.height
  for shade, colour in ipairs(COLOURS) do -- each lies over the one before, so no seam shows
    local height = plot.height * (1 - (shade - 1) / SHADES)
    local band = { x = left, y = plot.top, width = BAR_WIDTH, height = height, fill = colour }
    band.shape_rendering = "crispEdges"
    page:add(svg.element("rect", band))
  end
  for _, tick in ipairs(scale.ticks(range, plot.height, BAR_TICK_SPACING)) do
    local y = bottom - plot.height * scale.share(range, tick.value)
    page:add(svg.text(left + BAR_WIDTH + 6, y + 4, tick.label))
  end
  local title = svg.fitted(range.title or "", plot.width * 0.7)
  local look = { fill = theme.INK, text_anchor = "end" }
  page:add(svg.text(Page.WIDTH - Page.MARGIN, plot.top - 8, title, look))
end

---@param axes leadshot.command.Axis[] the first runs across, and the second upward
---@param chosen leadshot.command.Series[]
---@param reasons table<integer, string>
---@param heading leadshot.command.PageHeading
---@return string svg
return function(axes, chosen, reasons, heading)
  local page = Page.new(heading)
  local across, upward =
    varied.scale(axes[1], axes[1].listed), varied.scale(axes[2], axes[2].listed)
  local fills, legend = refusals.fills(page, reasons, #across.order * #upward.order)
  local left = Plot.left_for(upward, HEIGHT)

  for _, series in ipairs(chosen) do
    local range = varied.result_scale(series, 0)
    local bar = BAR_GAP + BAR_WIDTH + 6 + scale.widest(scale.ticks(range, HEIGHT, BAR_TICK_SPACING))
    local width = Page.WIDTH - Page.MARGIN - left - math.ceil(bar)
    local layout = { left = left, width = width, height = HEIGHT, across = across, upward = upward }
    local plot = Plot.new(page, layout)
    local markup = cells(plot, across.edges, upward.edges, function(column, rank)
      local row = (across.order[column] - 1) * #upward.order + upward.order[rank]
      return series.numbers[row] and colour_of(range, series.numbers[row]) or fills[reasons[row]]
    end)
    plot:draw(page, markup, { no_grid = true })
    if next(series.numbers) then
      draw_bar(page, plot, range)
    end
  end
  page:legend(legend)
  return page:render()
end

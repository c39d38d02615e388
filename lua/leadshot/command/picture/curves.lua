-- A sweep of one parameter: a curve for each result.

local root = (...):match("^(.*)%.command%.")
local Page = require(root .. ".command.picture.page")
local Plot = require(root .. ".command.picture.plot")
local cells = require(root .. ".command.picture.cells")
local marks = require(root .. ".command.picture.marks")
local refusals = require(root .. ".command.picture.refusals")
local theme = require(root .. ".command.picture.theme")
local varied = require(root .. ".command.picture.varied")

local MOST_DOTS = 60

---A line that breaks wherever a row has no number. Named values are not joined at all.
---@param plot leadshot.command.Plot
---@param across leadshot.command.Varied
---@param series leadshot.command.Series
---@param pen leadshot.command.Pen
---@param markup string[] to add to
local function draw_curve(plot, across, series, pen, markup)
  local stretch = {}
  local function finish_stretch()
    if #stretch > 1 then
      markup[#markup + 1] = marks.line(pen, stretch)
    end
    for _, point in ipairs((#stretch == 1 or #across.order <= MOST_DOTS) and stretch or {}) do
      markup[#markup + 1] = marks.point(pen, point)
    end
    stretch = {}
  end
  for rank, row in ipairs(across.order) do
    local number = series.numbers[row]
    if number then
      stretch[#stretch + 1] = { plot:x(across.places[rank]), plot:y(number) }
    end
    if not number or (across.ticks and #across.order <= MOST_DOTS) then
      finish_stretch()
    end
  end
  finish_stretch()
end

---@param axis leadshot.command.Axis
---@param chosen leadshot.command.Series[]
---@param reasons table<integer, string>
---@param heading leadshot.command.PageHeading
---@return string svg
return function(axis, chosen, reasons, heading)
  local page, across = Page.new(heading), varied.scale(axis)
  local fills, refused = refusals.fills(page, reasons, #across.order)
  local height = #chosen == 1 and 340 or #chosen == 2 and 210 or 150

  local upwards, left = {}, 0
  for index, series in ipairs(chosen) do
    upwards[index] = varied.result_scale(series, 0.08)
    left = math.max(left, Plot.left_for(upwards[index], height))
  end

  local legend = {}
  for index, series in ipairs(chosen) do
    local upward, pen = upwards[index], { colour = theme.series(index) }
    local plot = Plot.new(page, {
      left = left,
      width = Page.WIDTH - Page.MARGIN - left,
      height = height,
      upward = upward,
      across = {
        from = across.from,
        to = across.to,
        ticks = across.ticks,
        title = index == #chosen and across.title or nil,
      },
    })
    local markup = cells(plot, across.edges, { upward.from, upward.to }, function(rank)
      return fills[reasons[across.order[rank]]]
    end)
    draw_curve(plot, across, series, pen, markup)
    plot:draw(page, markup, {})
    legend[index] = { name = series.name, swatch = marks.swatch("line", pen) }
  end
  for _, entry in ipairs(refused) do
    legend[#legend + 1] = entry
  end
  page:legend(legend)
  return page:render()
end

-- A sweep as a plot for each result, with a curve for each value of any second parameter.

local root = (...):match("^(.*)%.command%.")
local Hatches = require(root .. ".command.picture.hatches")
local Page = require(root .. ".command.picture.page")
local Plot = require(root .. ".command.picture.plot")
local cells = require(root .. ".command.picture.cells")
local marks = require(root .. ".command.picture.marks")
local names = require(root .. ".scenario.names")
local theme = require(root .. ".command.picture.theme")
local varied = require(root .. ".command.picture.varied")

local MOST_DOTS, SIGN_SPACING, LANE_HEIGHT = 60, 9, 8

---@class leadshot.command.Curve
---@field rows integer[] from left to right
---@field pen leadshot.command.Pen
---@field shift number pixels, which keep curves of words from hiding one another

---A line that breaks wherever a row has no number, in a band as wide as its errors. Named values
---are not joined at all.
---@param plot leadshot.command.Plot
---@param across leadshot.command.Varied
---@param series leadshot.command.Series
---@param curve leadshot.command.Curve
---@param markup string[] to add to
local function draw_curve(plot, across, series, curve, markup)
  local stretch, band, pen, has_dots = {}, {}, curve.pen, #curve.rows <= MOST_DOTS
  local function finish_stretch()
    if #band > 0 then
      local whisker = { colour = pen.colour, faint = true }
      markup[#markup + 1] = #band > 2 and marks.area(pen, band) or marks.line(whisker, band)
    end
    if #stretch > 1 then
      markup[#markup + 1] = marks.line(pen, stretch)
    end
    for _, point in ipairs((#stretch == 1 or has_dots) and stretch or {}) do
      markup[#markup + 1] = marks.point(pen, point)
    end
    stretch, band = {}, {}
  end
  for rank, row in ipairs(curve.rows) do
    local x, number, margin =
      plot:x(across.places[rank]), series.numbers[row], varied.error(series, row)
    if number then
      stretch[#stretch + 1] = { x, plot:y(number) + (series.levels and curve.shift or 0) }
    end
    if number and margin then -- The band's outline grows from its middle, which is its right end.
      local middle = math.floor(#band / 2)
      table.insert(band, middle + 1, { x, plot:y(number - margin) })
      table.insert(band, middle + 1, { x, plot:y(number + margin) })
    end
    if not number or (has_dots and across.ticks) then
      finish_stretch()
    end
  end
  finish_stretch()
end

---@param swept leadshot.command.Swept
---@param series leadshot.command.Series
---@param family leadshot.command.Curve[]
---@param rank integer
---@return string? cause if it leaves every curve without a number there
local function shared_gap(swept, series, family, rank)
  local cause = varied.gap(swept, series, family[1].rows[rank])
  for _, curve in ipairs(family) do
    cause = varied.gap(swept, series, curve.rows[rank]) == cause and cause or nil
  end
  return cause
end

---Marks where one curve of several has no number: at the top for infinity, and else at the foot.
---@param plot leadshot.command.Plot
---@param swept leadshot.command.Swept
---@param series leadshot.command.Series
---@param family leadshot.command.Curve[]
---@param signs table<string, table<string, boolean>> gets the causes, by the kind of mark
---@param markup string[] to add to
local function draw_signs(plot, swept, series, family, signs, markup)
  for lane, curve in ipairs(family) do
    local last_x = -math.huge
    for rank, row in ipairs(curve.rows) do
      local x, cause = plot:x(swept.across.places[rank]), varied.gap(swept, series, row)
      if cause and x - last_x >= SIGN_SPACING and not shared_gap(swept, series, family, rank) then
        local kind = series.words[row] == "inf" and "rise" or "cross"
        local y = kind == "rise" and plot.top + lane * LANE_HEIGHT
          or plot.top + plot.height - lane * LANE_HEIGHT
        markup[#markup + 1], last_x = marks[kind](curve.pen, { x, y }), x
        signs[kind][cause] = true
      end
    end
  end
end

---@param swept leadshot.command.Swept
---@param colour integer of the first curve
---@return leadshot.command.Curve[]
local function family_of(swept, colour)
  local family = {}
  for index, other in ipairs(swept.other and swept.other.order or { 1 }) do
    local rows = {}
    for rank, across in ipairs(swept.across.order) do
      rows[rank] = swept.row_of(across, other)
    end
    local pen = { colour = theme.series(colour + index - 1) }
    family[index] = { rows = rows, pen = pen, shift = -3 * (index - 1) }
  end
  return family
end

---@param swept leadshot.command.Swept
---@param signs table<string, table<string, boolean>>
---@return leadshot.command.LegendEntry[]
local function legend_of(swept, signs)
  local other, legend = swept.other, {}
  for index, named in ipairs(other and other.ticks or swept.chosen) do
    local swatch = marks.swatch("line", { colour = theme.series(index) })
    legend[index] = { name = named.label or named.name, swatch = swatch }
  end
  if other then
    table.insert(legend, 1, { name = other.title })
  end
  local grey = { colour = theme.MUTED }
  if swept.chosen[1].errors then
    legend[#legend + 1] = { name = "95% interval", swatch = marks.swatch("band", grey) }
  end
  for _, kind in ipairs(names.sorted(signs)) do
    if next(signs[kind]) then
      local causes = table.concat(names.sorted(signs[kind]), ", ")
      legend[#legend + 1] = { name = causes, swatch = marks.swatch(kind, grey) }
    end
  end
  return legend
end

---@param swept leadshot.command.Swept
---@param heading leadshot.command.PageHeading
---@return string svg
return function(swept, heading)
  local page, across, chosen = Page.new(heading), swept.across, swept.chosen
  local hatches, signs = Hatches.new(page), { cross = {}, rise = {} }
  local height = #chosen == 1 and 340 or #chosen == 2 and 210 or 150

  local upwards, left = {}, 0
  for index, series in ipairs(chosen) do
    local has_signs = swept.other and (next(swept.reasons) or next(series.words))
    local lanes = has_signs and #swept.other.order * LANE_HEIGHT or 0
    upwards[index] = varied.result_scale(series, 0.08 + 1.5 * lanes / height)
    left = math.max(left, Plot.left_for(upwards[index], height))
  end

  for index, series in ipairs(chosen) do
    local upward, family = upwards[index], family_of(swept, swept.other and 1 or index)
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
      local cause = shared_gap(swept, series, family, rank)
      return cause and hatches:fill(cause)
    end)
    for _, curve in ipairs(family) do
      draw_curve(plot, across, series, curve, markup)
    end
    draw_signs(plot, swept, series, family, signs, markup)
    plot:draw(page, markup, {})
  end
  page:legend(legend_of(swept, signs), hatches.legend)
  return page:render()
end

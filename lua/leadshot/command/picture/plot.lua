-- A plot, which is one rectangle on a page: its grid, its axes, and the way from values to pixels.

local root = (...):match("^(.*)%.command%.")
local Page = require(root .. ".command.picture.page")
local scale = require(root .. ".command.picture.scale")
local svg = require(root .. ".command.picture.svg")
local theme = require(root .. ".command.picture.theme")

---@class leadshot.command.Plot
---@field left number
---@field top number
---@field width number
---@field height number
---@field across leadshot.command.Scale
---@field upward leadshot.command.Scale
local Plot = {}
Plot.__index = Plot

local TICK_SPACING, NAME_SPACING, TITLE_HEIGHT = 36, 16, 32

---@param upward leadshot.command.Scale
---@param height number
---@return leadshot.command.Tick[]
local function upward_ticks(upward, height)
  return scale.ticks(upward, height, upward.ticks and NAME_SPACING or TICK_SPACING)
end

---Where a plot can start, to leave room for the ticks of this upward scale.
---@param upward leadshot.command.Scale
---@param height number
---@return number
function Plot.left_for(upward, height)
  local labels = scale.widest(upward_ticks(upward, height))
  return Page.MARGIN + math.ceil(math.max(labels, 24)) + 8
end

---Places a plot next on the page.
---@param page leadshot.command.Page
---@param layout { left: number, width: number, height: number, across: table, upward: table }
---@return leadshot.command.Plot
function Plot.new(page, layout)
  local plot = setmetatable(layout, Plot) --[[@as leadshot.command.Plot]]
  plot.top = page.y + TITLE_HEIGHT
  page.y = plot.top + plot.height + (plot.across.title and 36 or 16)
  return plot
end

---@param value number
---@return number pixels
function Plot:x(value)
  return self.left + self.width * scale.share(self.across, value)
end

---@param value number
---@return number pixels
function Plot:y(value)
  return self.top + self.height * (1 - scale.share(self.upward, value))
end

---@private
---@param spacing number
---@return leadshot.command.Tick[]
function Plot:across_ticks(spacing)
  local needed = scale.widest(scale.ticks(self.across, self.width, spacing)) + 16
  return scale.ticks(self.across, self.width, math.max(spacing, needed))
end

---@class leadshot.command.PlotLook
---@field square? boolean the scales are equal, so their ticks should be
---@field no_grid? boolean
---@field beside? boolean it shares the upward scale of the plot on its left

---Draws the axes, with `content` cut to the rectangle.
---@param page leadshot.command.Page
---@param content string[]
---@param look leadshot.command.PlotLook
function Plot:draw(page, content, look)
  local left, top, right, bottom =
    self.left, self.top, self.left + self.width, self.top + self.height
  local grid, labels = {}, {}
  for _, tick in ipairs(self:across_ticks(look.square and TICK_SPACING or 1.6 * TICK_SPACING)) do
    local x = self:x(tick.value)
    grid[#grid + 1] = svg.path { { x, top }, { x, bottom } }
    labels[#labels + 1] = svg.text(x, bottom + 16, tick.label, { text_anchor = "middle" })
  end
  for _, tick in ipairs(upward_ticks(self.upward, self.height)) do
    local y = self:y(tick.value)
    grid[#grid + 1] = svg.path { { left, y }, { right, y } }
    if not look.beside then
      labels[#labels + 1] = svg.text(left - 7, y + 4, tick.label, { text_anchor = "end" })
    end
  end
  if not look.no_grid and #grid > 0 then
    page:add(svg.element("path", { d = table.concat(grid), stroke = theme.GRID, fill = "none" }))
  end

  local box = { x = left, y = top, width = self.width, height = self.height }
  box.viewBox = table.concat({
    svg.number(left),
    svg.number(top),
    svg.number(self.width),
    svg.number(self.height),
  }, " ")
  page:add(svg.element("svg", box, "\n" .. table.concat(content, "\n") .. "\n"))
  box.viewBox, box.fill, box.stroke = nil, "none", theme.EDGE
  page:add(svg.element("rect", box))
  page:add(table.concat(labels, "\n"))

  local room = Page.WIDTH - left - Page.MARGIN
  if self.upward.title and not look.beside then
    page:add(svg.text(left, top - 8, svg.fitted(self.upward.title, room), { fill = theme.INK }))
  end
  if self.across.title then
    local title, look_of_title = svg.fitted(self.across.title, room), { text_anchor = "middle" }
    look_of_title.fill = theme.INK
    page:add(svg.text((left + right) / 2, bottom + 34, title, look_of_title))
  end
end

return Plot

-- A picture's card: its title and captions, what is added down the page, and its legend.

local root = (...):match("^(.*)%.command%.")
local svg = require(root .. ".command.picture.svg")
local theme = require(root .. ".command.picture.theme")

---@class leadshot.command.Page
---@field y number how far down the page is filled
---@field private title string
---@field private parts string[]
local Page = {}
Page.__index = Page

Page.WIDTH, Page.MARGIN = 880, 24

local INNER_WIDTH = Page.WIDTH - 2 * Page.MARGIN
local TITLE_SIZE, LINE_HEIGHT = 17, 18
local SUBTITLE_SIZE, SUBTITLE_HEIGHT = 13, 22
local SWATCH_WIDTH, MOST_LEGEND_ENTRIES, WIDEST_ENTRY = 22, 24, 360
local CAPTION_SEPARATOR, MOST_CAPTION_LINES = " \194\183 ", 3

---@class leadshot.command.PageHeading
---@field title? string
---@field captions string[]

---@param captions string[]
---@return string[]
local function wrap(captions)
  local lines = {}
  for _, caption in ipairs(captions) do
    local joined = lines[1] and lines[#lines] .. CAPTION_SEPARATOR .. caption
    if joined and (svg.text_width(joined) <= INNER_WIDTH or #lines == MOST_CAPTION_LINES) then
      lines[#lines] = joined
    else
      lines[#lines + 1] = caption
    end
  end
  return lines
end

---@param heading leadshot.command.PageHeading
---@return leadshot.command.Page
function Page.new(heading)
  local page = setmetatable({ y = 16, title = heading.title or "leadshot", parts = {} }, Page)
  if heading.title then
    page.y = page.y + 22
    local title = svg.fitted(heading.title, INNER_WIDTH, TITLE_SIZE)
    local look = { fill = theme.INK, font_size = TITLE_SIZE, font_weight = "600" }
    page:add(svg.text(Page.MARGIN, page.y, title, look))
    page.y = page.y + 2
  end
  for _, line in ipairs(wrap(heading.captions)) do
    page.y = page.y + LINE_HEIGHT
    page:add(svg.text(Page.MARGIN, page.y, svg.fitted(line, INNER_WIDTH)))
  end
  return page
end

---@param markup string
function Page:add(markup)
  self.parts[#self.parts + 1] = markup
end

---Heads the plots that come next.
---@param title string
---@param left? number
---@param width? number
function Page:subtitle(title, left, width)
  self.y = self.y + SUBTITLE_HEIGHT
  local look = { fill = theme.INK, font_size = SUBTITLE_SIZE, font_weight = "600" }
  local line = svg.fitted(title, width or INNER_WIDTH, SUBTITLE_SIZE)
  self:add(svg.text(left or Page.MARGIN, self.y + 6, line, look))
end

---@class leadshot.command.LegendEntry
---@field name string
---@field swatch? fun(left: number, right: number, middle: number): string none for a heading

---@param ... leadshot.command.LegendEntry[]
function Page:legend(...)
  local x, entries = math.huge, {}
  for _, list in ipairs { ... } do
    for _, entry in ipairs(list) do
      entries[#entries + 1] = entry
    end
  end
  for index = 1, math.min(#entries, MOST_LEGEND_ENTRIES + 1) do
    local entry = index <= MOST_LEGEND_ENTRIES and entries[index] or nil
    local name = entry and svg.fitted(entry.name, WIDEST_ENTRY)
      or ("and %d more"):format(#entries - MOST_LEGEND_ENTRIES)
    local indent = entry and not entry.swatch and 0 or SWATCH_WIDTH + 7
    local width = indent + svg.text_width(name)
    if x + width > Page.WIDTH - Page.MARGIN then
      x, self.y = Page.MARGIN, self.y + LINE_HEIGHT + 3
    end
    if entry and entry.swatch then
      self:add(entry.swatch(x, x + SWATCH_WIDTH, self.y - 4))
    end
    self:add(svg.text(x + indent, self.y, name, { fill = theme.INK }))
    x = x + width + 16
  end
end

---@return string svg
function Page:render()
  local height = math.ceil(self.y + 18)
  local card = svg.element("rect", {
    x = 0.5,
    y = 0.5,
    width = Page.WIDTH - 1,
    height = height - 1,
    rx = 8,
    fill = theme.PAPER,
    stroke = theme.EDGE,
  })
  local content = {
    "",
    svg.element("title", {}, svg.escape(self.title)),
    svg.element("style", {}, theme.STYLE_SHEET),
    card,
    table.concat(self.parts, "\n"),
    "",
  }
  return svg.element("svg", {
    xmlns = "http://www.w3.org/2000/svg",
    class = "leadshot",
    role = "img",
    width = Page.WIDTH,
    height = height,
    viewBox = ("0 0 %d %d"):format(Page.WIDTH, height),
    font_family = "Helvetica, Arial, sans-serif",
    font_size = svg.TEXT_SIZE,
    stroke_linecap = "round",
    stroke_linejoin = "round",
  }, table.concat(content, "\n")) .. "\n"
end

return Page

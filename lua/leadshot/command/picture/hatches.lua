-- Hatches the parts of a sweep's picture that have nothing to draw, with a pattern for each cause.

local root = (...):match("^(.*)%.command%.")
local marks = require(root .. ".command.picture.marks")
local svg = require(root .. ".command.picture.svg")
local theme = require(root .. ".command.picture.theme")

---@class leadshot.command.Hatches
---@field legend leadshot.command.LegendEntry[]
---@field private page leadshot.command.Page
---@field private fills table<string, string> by cause
---@field private last? string
local Hatches = {}
Hatches.__index = Hatches

local PATTERNS = {
  { colour = theme.MUTED, angle = 45 },
  { colour = theme.series(2), angle = -45 },
  { colour = theme.series(5), angle = 90 },
  { colour = theme.series(4), angle = 0 },
  { colour = theme.series(7), angle = 65 },
  { colour = theme.series(8), angle = -65 },
}

---@param page leadshot.command.Page
---@return leadshot.command.Hatches
function Hatches.new(page)
  return setmetatable({ page = page, fills = {}, legend = {} }, Hatches)
end

---@param page leadshot.command.Page
---@param index integer
---@return string fill
local function define(page, index)
  local hatch, id = PATTERNS[index], "leadshot-hatch-" .. index
  local tint = svg.element("rect", { width = 7, height = 7, fill = hatch.colour, opacity = "0.1" })
  local bar =
    svg.element("rect", { width = 1.4, height = 7, fill = hatch.colour, opacity = "0.55" })
  local pattern = { id = id, width = 7, height = 7, patternUnits = "userSpaceOnUse" }
  pattern.patternTransform = ("rotate(%d)"):format(hatch.angle)
  page:add(svg.element("defs", {}, svg.element("pattern", pattern, tint .. bar)))
  return "url(#" .. id .. ")"
end

---@param cause string
---@return string fill
function Hatches:fill(cause)
  local legend = self.legend
  if not self.fills[cause] and #legend < #PATTERNS then
    local fill = define(self.page, #legend + 1)
    local swatch = marks.patch { fill = fill, stroke = theme.EDGE }
    self.last, legend[#legend + 1] = fill, { name = cause, swatch = swatch }
  elseif not self.fills[cause] then
    legend[#legend].name = "other reasons"
  end
  self.fills[cause] = self.fills[cause] or self.last
  return self.fills[cause]
end

return Hatches

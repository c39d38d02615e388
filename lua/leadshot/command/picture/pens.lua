-- Gives each name in a scene a colour, and lists the names for the legend.

local root = (...):match("^(.*)%.command%.")
local marks = require(root .. ".command.picture.marks")
local theme = require(root .. ".command.picture.theme")

---@param shapes leadshot.scenario.Shape[]
---@param ink? string one colour for them all
---@return fun(shape: leadshot.scenario.Shape): leadshot.command.Pen
---@return leadshot.command.LegendEntry[]
return function(shapes, ink)
  local colours, legend, coloured, has_earth = {}, {}, 0, false
  local function pen_for(shape)
    local style = shape.style
    local colour = ink or colours[style.name] or theme.MUTED
    return {
      colour = colour,
      dashed = style.dashed,
      faint = style.faint,
      solid = shape.solid,
      outlined = ink ~= nil,
    }
  end
  for _, shape in ipairs(shapes) do
    local name = shape.style.name
    if name and not colours[name] then
      if shape.solid and not has_earth then
        colours[name], has_earth = theme.EARTH, true
      else
        coloured = coloured + 1
        colours[name] = theme.series(coloured)
      end
      legend[#legend + 1] = { name = name, swatch = marks.swatch(shape.kind, pen_for(shape)) }
    end
  end
  return pen_for, legend
end

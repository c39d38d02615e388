-- Paints a grid of cells, joining neighbours in a row and all cells of one fill.

local root = (...):match("^(.*)%.command%.")
local svg = require(root .. ".command.picture.svg")

---@param plot leadshot.command.Plot
---@param column_edges number[] as values of the plot's scales
---@param row_edges number[]
---@param fill_of fun(column: integer, row: integer): string?
---@param attribute? string the one that `fill_of` gives, if not "fill"
---@return string[] markup
return function(plot, column_edges, row_edges, fill_of, attribute)
  local fills, runs = {}, {}
  local function paint(fill, first, after, row)
    if not runs[fill] then
      fills[#fills + 1], runs[fill] = fill, {}
    end
    local left, right = plot:x(column_edges[first]), plot:x(column_edges[after])
    local bottom, top = svg.number(plot:y(row_edges[row])), svg.number(plot:y(row_edges[row + 1]))
    local x = svg.number(left)
    table.insert(runs[fill], ("M%s %sH%sV%sH%sZ"):format(x, top, svg.number(right), bottom, x))
  end

  for row = 1, #row_edges - 1 do
    local first, current = 1, fill_of(1, row)
    for column = 2, #column_edges do
      local fill = column < #column_edges and fill_of(column, row) or nil
      if fill ~= current then
        if current then
          paint(current, first, column, row)
        end
        first, current = column, fill
      end
    end
  end

  local markup = {}
  for index, fill in ipairs(fills) do
    local look = { d = table.concat(runs[fill]), shape_rendering = "crispEdges" }
    look[attribute or "fill"] = fill
    markup[index] = svg.element("path", look)
  end
  return markup
end

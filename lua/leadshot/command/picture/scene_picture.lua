-- A scene's picture in true proportions: one view in 2D, or side and top views in 3D. Its panels
-- come first, side by side and at one scale.

local root = (...):match("^(.*)%.command%.")
local Page = require(root .. ".command.picture.page")
local Plot = require(root .. ".command.picture.plot")
local Scene = require(root .. ".scenario.scene")
local draw_view = require(root .. ".command.picture.view")
local orientation = require(root .. ".command.picture.orientation")
local pens = require(root .. ".command.picture.pens")
local scale = require(root .. ".command.picture.scale")
local values = require(root .. ".scenario.values")

local PADDING, LOWEST_VIEW, TALLEST_VIEWS = 26, 120, { [2] = 480, [3] = 640 }
local MOST_COLUMNS, COLUMN_GAP = 3, 18

---@class leadshot.command.SceneHeading: leadshot.command.PageHeading
---@field up? string
---@field units? string
---@field gravity? number[] tells up, if no flight does

---The least and greatest coordinate on each axis.
---@param shapes leadshot.scenario.Shape[]
---@param dimensions integer
---@param up integer
---@return number[] low
---@return number[] high
local function bounds_of(shapes, dimensions, up)
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  local function include(axis, value, radius)
    low[axis] = math.min(low[axis], scale.tame(value - radius))
    high[axis] = math.max(high[axis], scale.tame(value + radius))
  end
  for _, shape in ipairs(shapes) do
    for _, point in ipairs(shape.kind ~= "plane" and shape.points or {}) do
      for axis, value in ipairs(point) do
        include(axis, value, shape.radius or 0)
      end
    end
    if shape.height then
      include(up, shape.height, 0)
    end
  end
  for axis = 1, dimensions do
    if low[axis] > high[axis] then
      include(axis, 0, 0)
    end
  end
  -- A plane has no end, so only its nearest part counts.
  for _, shape in ipairs(shapes) do
    local distance = 0
    for axis, part in ipairs(shape.normal or {}) do
      distance = distance + ((low[axis] + high[axis]) / 2 - shape.points[1][axis]) * part
    end
    for axis, part in ipairs(shape.normal or {}) do
      include(axis, (low[axis] + high[axis]) / 2 - distance * part, 0)
    end
  end
  return low, high
end

---@param scenes leadshot.Scene[]
---@param into? leadshot.scenario.Shape[]
---@return leadshot.scenario.Shape[]
local function all_shapes(scenes, into)
  into = into or {}
  for _, scene in ipairs(scenes) do
    for _, shape in ipairs((Scene.contents(scene))) do
      into[#into + 1] = shape
    end
  end
  return into
end

---The views that fit some scenes, each with the size and scales of its plots.
---@param scenes leadshot.Scene[] of one number of dimensions
---@param columns integer
---@param heading leadshot.command.SceneHeading
---@return table[] views each with a `layout`
local function fitted_views(scenes, columns, heading)
  local _, dimensions, gravity = Scene.contents(scenes[1])
  local up, up_sign = orientation.up(heading.up, gravity or heading.gravity, dimensions)
  local low, high = bounds_of(all_shapes(scenes), dimensions, up)
  local extents, farthest, stacked = {}, 0, 0
  for axis = 1, dimensions do
    extents[axis], farthest = high[axis] - low[axis], math.max(farthest, math.abs(low[axis]))
  end
  local views = orientation.views(extents, up, up_sign) --[[@as table[] ]]
  for _, view in ipairs(views) do
    stacked = stacked + extents[view.upward]
  end

  local function range_of(axis, sign, pixels, pixel_size)
    local middle, half = (low[axis] + high[axis]) / 2, sign * pixels * pixel_size / 2
    local title = values.AXES[axis] .. (heading.units and " (" .. heading.units .. ")" or "")
    return { from = middle - half, to = middle + half, title = title }
  end

  ---Sizes the views for this left edge, and returns the edge that their ticks need.
  local function lay_out(left)
    local width = (Page.WIDTH - Page.MARGIN - left - (columns - 1) * COLUMN_GAP) / columns
    local pixel_size = math.max(
      extents[views[1].across] / (width - 2 * PADDING),
      stacked / (TALLEST_VIEWS[dimensions] - 2 * PADDING * #views)
    )
    if pixel_size <= math.max(farthest * 1e-14, 1e-290) then -- everything is at one point
      pixel_size = math.max(farthest, 1) / width
    end
    local needed = 0
    for _, view in ipairs(views) do
      local height =
        math.max(LOWEST_VIEW, math.ceil(extents[view.upward] / pixel_size) + 2 * PADDING)
      view.layout = { left = left, width = width, height = height }
      view.layout.across = range_of(view.across, 1, width, pixel_size)
      view.layout.upward = range_of(view.upward, view.sign, height, pixel_size)
      needed = math.max(needed, Plot.left_for(view.layout.upward, height))
    end
    return needed
  end
  lay_out(lay_out(2 * Page.MARGIN))

  if dimensions == 3 then
    local side, above = views[1].layout, views[2].layout
    side.upward.title, side.across.title = "From the side: " .. side.upward.title, nil
    above.upward.title = "From above: " .. above.upward.title
  end
  return views
end

---@param page leadshot.command.Page
---@param scenes leadshot.Scene[]
---@param heading leadshot.command.SceneHeading
---@param pen_for fun(shape: leadshot.scenario.Shape): leadshot.command.Pen
local function draw_side_by_side(page, scenes, heading, pen_for)
  local columns = math.ceil(#scenes / math.ceil(#scenes / MOST_COLUMNS))
  local views, row_top = fitted_views(scenes, columns, heading), page.y
  for index, scene in ipairs(scenes) do
    local column, first = (index - 1) % columns, views[1].layout
    local left = first.left + column * (first.width + COLUMN_GAP)
    row_top = column == 0 and page.y or row_top
    page.y = row_top
    if Scene.title(scene) then
      page:subtitle(Scene.title(scene), left, first.width)
    end
    for _, view in ipairs(views) do
      local layout = view.layout
      local plot = Plot.new(page, {
        left = left,
        width = layout.width,
        height = layout.height,
        across = layout.across,
        upward = layout.upward,
      })
      local markup = draw_view(plot, view, Scene.contents(scene), pen_for)
      plot:draw(page, markup, { square = true, beside = column > 0 })
    end
  end
end

---@param scene leadshot.Scene
---@param heading leadshot.command.SceneHeading
---@return string svg
return function(scene, heading)
  local page, panels = Page.new(heading), Scene.panels(scene)
  local pen_for, legend = pens(all_shapes({ scene }, all_shapes(panels)))
  if panels[1] then
    draw_side_by_side(page, panels, heading, pen_for)
  end
  if Scene.contents(scene)[1] or not panels[1] then
    draw_side_by_side(page, { scene }, heading, pen_for)
  end
  page:legend(legend)
  return page:render()
end

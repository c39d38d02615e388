-- A scene's picture in true proportions: one view in 2D, or side and top views in 3D.

local root = (...):match("^(.*)%.command%.")
local Page = require(root .. ".command.picture.page")
local Plot = require(root .. ".command.picture.plot")
local Scene = require(root .. ".scenario.scene")
local draw_view = require(root .. ".command.picture.view")
local marks = require(root .. ".command.picture.marks")
local scale = require(root .. ".command.picture.scale")
local theme = require(root .. ".command.picture.theme")
local values = require(root .. ".scenario.values")

local PADDING, LOWEST_VIEW, TALLEST_VIEWS = 26, 120, { [2] = 480, [3] = 640 }

---@class leadshot.command.SceneHeading: leadshot.command.PageHeading
---@field up? string
---@field units? string
---@field gravity? number[] tells up, if no flight does

---@param up? string as the scenario gives it
---@param gravity? number[]
---@param dimensions integer
---@return integer axis
---@return integer sign
local function up_axis(up, gravity, dimensions)
  local axis, sign = 2, 1
  if up then
    axis, sign = ("xyz"):find(up:sub(-1)) or axis, up:find("^%-") and -1 or 1
  elseif gravity then
    for index, pull in ipairs(gravity) do
      axis = math.abs(pull) > math.abs(gravity[axis]) and index or axis
    end
    sign = gravity[axis] > 0 and -1 or 1
  end
  if axis > dimensions then -- a flat world seen from above
    return 2, 1
  end
  return axis, sign
end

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

---Gives each name a colour, and lists the names for the legend.
---@param shapes leadshot.scenario.Shape[]
---@return fun(shape: leadshot.scenario.Shape): leadshot.command.Pen
---@return leadshot.command.LegendEntry[]
local function pens_for(shapes)
  local colours, legend, coloured, has_earth = {}, {}, 0, false
  local function pen_for(shape)
    local style = shape.style
    local colour = colours[style.name] or theme.MUTED
    return { colour = colour, dashed = style.dashed, faint = style.faint, solid = shape.solid }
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

---The axis that runs across the page, and the views to stack. A 3D scene is seen from the side on
---which it is longer, and from above as a right-handed world looks.
---@param extents number[]
---@param up integer
---@param up_sign integer
---@return integer across
---@return table[] views each with its `upward` axis and `sign`, and in 3D its `name` and `depth`
local function choose_views(extents, up, up_sign)
  if #extents == 2 then
    return 3 - up, { { upward = up, sign = up_sign } }
  end
  local across, depth, depth_sign = up % 3 + 1, (up + 1) % 3 + 1, up_sign
  if extents[depth] > extents[across] or (extents[depth] == extents[across] and depth < across) then
    across, depth, depth_sign = depth, across, -up_sign
  end
  return across,
    {
      { name = "From the side", upward = up, sign = up_sign, depth = depth },
      { name = "From above", upward = depth, sign = depth_sign, depth = up },
    }
end

---@param scene leadshot.Scene
---@param heading leadshot.command.SceneHeading
---@return string svg
return function(scene, heading)
  local shapes, dimensions, gravity = Scene.contents(scene)
  local up, up_sign = up_axis(heading.up, gravity or heading.gravity, dimensions)
  local low, high = bounds_of(shapes, dimensions, up)
  local extents = {}
  for axis = 1, dimensions do
    extents[axis] = high[axis] - low[axis]
  end
  local across, views = choose_views(extents, up, up_sign)

  local function range_of(axis, sign, pixels, pixel_size)
    local middle, half = (low[axis] + high[axis]) / 2, sign * pixels * pixel_size / 2
    local title = values.AXES[axis] .. (heading.units and " (" .. heading.units .. ")" or "")
    return { from = middle - half, to = middle + half, title = title }
  end

  ---Sizes the views for this left edge, and returns the edge that their ticks need.
  local function lay_out(left)
    local width, stacked, farthest = Page.WIDTH - Page.MARGIN - left, 0, 0
    for _, view in ipairs(views) do
      stacked = stacked + extents[view.upward]
    end
    for axis = 1, dimensions do
      farthest = math.max(farthest, math.abs(low[axis]))
    end
    local pixel_size = math.max(
      extents[across] / (width - 2 * PADDING),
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
      view.layout.across = range_of(across, 1, width, pixel_size)
      view.layout.upward = range_of(view.upward, view.sign, height, pixel_size)
      needed = math.max(needed, Plot.left_for(view.layout.upward, height))
    end
    return needed
  end
  lay_out(lay_out(2 * Page.MARGIN))

  local page = Page.new(heading)
  local pen_for, legend = pens_for(shapes)
  for index, view in ipairs(views) do
    local layout = view.layout
    layout.upward.title = (view.name and view.name .. ": " or "") .. layout.upward.title
    layout.across.title = index == #views and layout.across.title or nil
    view.plot, view.across, view.up, view.up_sign = Plot.new(page, layout), across, up, up_sign
    view.plot:draw(page, draw_view(view, shapes, pen_for), { square = true })
  end
  page:legend(legend)
  return page:render()
end

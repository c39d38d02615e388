-- What a scenario draws on. It records shapes in world coordinates, for the command to picture.

local root = (...):match("^(.*)%.scenario%.")
local names = require(root .. ".scenario.names")
local read_back = require(root .. ".scenario.read_back")
local surface_shapes = require(root .. ".scenario.surface_shapes")
local values = require(root .. ".scenario.values")

---@class leadshot.scenario.Style
---@field name? string the legend's entry; shapes of one name share a colour
---@field dashed? boolean
---@field faint? boolean thin and pale, for the many or the minor

---@class leadshot.scenario.Shape
---@field kind string "label", or the name of a function of the picture's `draw` table
---@field points number[][] all that the picture must include
---@field style leadshot.scenario.Style
---@field solid? boolean part of a surface
---@field text? string a label's
---@field radius? number a circle's or a capsule's
---@field normal? number[] a plane's
---@field front? number[] the side from which a one-way segment stops things
---@field triangles? integer[] a mesh's, as three indexes into the points each
---@field counts? integer[] the tiles along each axis, between its two points
---@field full? boolean[] for each of those, with x changing fastest
---@field height? number a ground's
---@field rows? integer a 3D terrain's points are this many rows of equal length

---@class leadshot.Scene
---@field drawing boolean false when no picture is wanted, and every method does nothing
---@field hidden leadshot.Scene one that keeps nothing, for parts that are not to be shown
---@field package shapes leadshot.scenario.Shape[]
---@field package world { dimensions?: integer, gravity?: number[] } one for all the panels
---@field package panels leadshot.Scene[]
---@field package title? string a panel's
local Scene = {}
Scene.__index = Scene

local FLIGHT_SAMPLES, MOST_PANELS = 240, 12
local STYLE_TYPES = { name = "string", dashed = "boolean", faint = "boolean" }

-- Each check is called straight from a method, so level 3 is the scenario's line.

local function check_scene(method, scene)
  if getmetatable(scene) ~= Scene then
    error(("scene.%s: call it with a colon, as scene:%s(...)"):format(method, method), 3)
  end
  return scene.drawing
end

local function check_position(method, scene, position)
  local point = values.coordinates(position)
    or type(position) == "table" and values.coordinates(position.position)
  if not point or not values.is_finite(point[1] + point[2] + (point[3] or 0)) then
    error(("%s: expected a finite vector, got %s"):format(method, values.describe(position)), 3)
  end
  local world = scene.world
  world.dimensions = world.dimensions or #point
  if #point ~= world.dimensions then
    local message = "%s: got the %dD vector %s in a %dD scene"
    error(message:format(method, #point, values.readable(point), world.dimensions), 3)
  end
  return point
end

local function check_positive(method, what, number)
  if not values.is_finite(number) or number < 0 then
    local message = "%s: the %s must be a finite number, zero or more, got %s"
    error(message:format(method, what, values.describe(number)), 3)
  end
end

local function check_style(method, style)
  if style == nil or type(style) == "string" then
    return { name = style }
  elseif type(style) ~= "table" then
    error(("%s: a style is a name or a table, got %s"):format(method, values.describe(style)), 3)
  end
  for key, value in pairs(style) do
    if not STYLE_TYPES[key] then
      local hint = names.hint(tostring(key), names.sorted(STYLE_TYPES))
      error(("%s: unknown style key %s; %s"):format(method, values.describe(key), hint), 3)
    elseif type(value) ~= STYLE_TYPES[key] then
      local message = '%s: the style\'s "%s" must be a %s, got %s'
      error(message:format(method, key, STYLE_TYPES[key], values.describe(value)), 3)
    end
  end
  return { name = style.name, dashed = style.dashed, faint = style.faint }
end

local function add(scene, kind, points, style)
  local shape = { kind = kind, points = points, style = style }
  scene.shapes[#scene.shapes + 1] = shape
  return shape
end

---@param position leadshot.scenario.Value
---@param style? string|leadshot.scenario.Style
function Scene:point(position, style)
  if check_scene("point", self) then
    local point = check_position("scene:point", self, position)
    add(self, "point", { point }, check_style("scene:point", style))
  end
end

---A line through a list of positions, or between two.
---@param positions leadshot.scenario.Value[]
---@param style? string|leadshot.scenario.Style
---@overload fun(self: leadshot.Scene, from: any, to: any, style?: string|table)
function Scene:line(positions, style, ...)
  if not check_scene("line", self) then
    return
  elseif values.coordinates(positions) and values.coordinates(style) then
    positions, style = { positions, style }, ...
  elseif type(positions) ~= "table" or values.coordinates(positions) then
    error("scene:line: expected a list of vectors, got " .. values.describe(positions), 2)
  end
  local points = {}
  for index, position in ipairs(positions) do
    points[index] = check_position("scene:line", self, position)
  end
  add(self, "line", points, check_style("scene:line", style))
end

---@param from leadshot.scenario.Value
---@param to leadshot.scenario.Value
---@param style? string|leadshot.scenario.Style
function Scene:arrow(from, to, style)
  if check_scene("arrow", self) then
    local tail = check_position("scene:arrow", self, from)
    local head = check_position("scene:arrow", self, to)
    add(self, "arrow", { tail, head }, check_style("scene:arrow", style))
  end
end

---@param centre leadshot.scenario.Value
---@param radius number
---@param style? string|leadshot.scenario.Style
function Scene:circle(centre, radius, style)
  if check_scene("circle", self) then
    check_positive("scene:circle", "radius", radius)
    local point = check_position("scene:circle", self, centre)
    add(self, "circle", { point }, check_style("scene:circle", style)).radius = radius
  end
end

---@param position leadshot.scenario.Value
---@param text string|number
function Scene:label(position, text)
  if check_scene("label", self) then
    if type(text) ~= "string" and type(text) ~= "number" then
      error("scene:label: the text must be a string, got " .. values.describe(text), 2)
    end
    local point = check_position("scene:label", self, position)
    add(self, "label", { point }, {}).text = values.readable(text)
  end
end

---@class leadshot.scenario.Trail
---@field add fun(self: leadshot.scenario.Trail, position: leadshot.scenario.Value)

local BLANK_TRAIL = { add = function() end }

---A line that grows as a simulation steps.
---@param style? string|leadshot.scenario.Style
---@return leadshot.scenario.Trail
function Scene:trail(style)
  if not check_scene("trail", self) then
    return BLANK_TRAIL
  end
  local points = add(self, "line", {}, check_style("scene:trail", style)).points
  return {
    add = function(_, position)
      points[#points + 1] = check_position("trail:add", self, position)
    end,
  }
end

---The line traced by a flight, a motion or a function of time.
---@param flight table|userdata|fun(t: number): leadshot.scenario.Value
---@param duration number
---@param style? string|leadshot.scenario.Style
function Scene:flight(flight, duration, style)
  if not check_scene("flight", self) then
    return
  end
  local position_at = read_back.position_at(flight)
  if not position_at then
    error("scene:flight: expected a flight, motion or function, got " .. values.describe(flight), 2)
  end
  check_positive("scene:flight", "duration", duration)
  local points = {}
  for index, time in ipairs(read_back.times(flight, duration, FLIGHT_SAMPLES)) do
    points[index] = check_position("scene:flight", self, (position_at(time)))
  end
  add(self, "line", points, check_style("scene:flight", style or "flight"))
  self.world.gravity = self.world.gravity or read_back.gravity(flight)
end

---@param surface any a ground number, a surface, or a list of them
---@param style? string|leadshot.scenario.Style
---@param position? leadshot.scenario.Value what it is placed relative to, as a hitbox is
function Scene:surface(surface, style, position)
  if not check_scene("surface", self) then
    return
  end
  local offset = position and check_position("scene:surface", self, position)
  local shapes, problem = surface_shapes(surface, offset)
  if not shapes then
    error("scene:surface: " .. problem, 2)
  end
  for _, shape in ipairs(shapes) do
    if shape.points[1] then
      check_position("scene:surface", self, shape.points[1])
    end
    shape.style, shape.solid = check_style("scene:surface", style or "surface"), true
    self.shapes[#self.shapes + 1] = shape
  end
end

---A turret as it is posed now.
---@param turret leadshot.Turret
---@param style? string|leadshot.scenario.Style
function Scene:turret(turret, style)
  if not check_scene("turret", self) then
    return
  end
  local joints = read_back.turret(turret)
  if not joints then
    error("scene:turret: expected a turret, got " .. values.describe(turret), 2)
  end
  local points = {}
  for index, joint in ipairs(joints) do
    points[index] = check_position("scene:turret", self, joint)
  end
  add(self, "turret", points, check_style("scene:turret", style or "turret"))
end

---A scene of its own, drawn beside the other panels and at their scale, to compare them.
---@param title string
---@return leadshot.Scene
function Scene:panel(title)
  if not check_scene("panel", self) then
    return self
  elseif type(title) ~= "string" then
    error("scene:panel: the title must be a string, got " .. values.describe(title), 2)
  elseif #self.panels == MOST_PANELS then
    error(("scene:panel: a picture has room for %d panels"):format(MOST_PANELS), 2)
  end
  local panels = self.panels
  local panel =
    { drawing = true, hidden = self.hidden, shapes = {}, panels = panels, title = title }
  panel.world = panels[1] and panels[1].world or {}
  panels[#panels + 1] = setmetatable(panel, Scene)
  return panel
end

local module = {}

---A scene that keeps nothing.
---@return leadshot.Scene
function module.blank()
  local scene = setmetatable({ drawing = false }, Scene)
  scene.hidden = scene
  return scene
end

---@return leadshot.Scene
function module.new()
  local scene = { drawing = true, hidden = module.blank(), shapes = {}, panels = {}, world = {} }
  return setmetatable(scene, Scene)
end

---@param scene leadshot.Scene
---@return leadshot.scenario.Shape[] shapes
---@return integer dimensions
---@return number[]? gravity that of the first flight drawn under any
function module.contents(scene)
  return scene.shapes, scene.world.dimensions or 2, scene.world.gravity
end

---@param scene leadshot.Scene
---@return leadshot.Scene[]
function module.panels(scene)
  return scene.panels
end

---@param scene leadshot.Scene
---@return string? title nil unless it is a panel
function module.title(scene)
  return scene.title
end

return module

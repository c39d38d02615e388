local harness = require "spec.command.harness"

local picture, scenario = harness.picture, harness.scenario

local function draw(body, keys)
  return picture("run", scenario("", body .. " return {}", keys))
end

local function all(elements, wanted)
  local found = {}
  for _, element in ipairs(elements) do
    local matches = true
    for key, value in pairs(wanted) do
      matches = matches and element[key] == value
    end
    found[#found + 1] = matches and element or nil
  end
  return found
end

local function shows(elements, text)
  return all(elements, { tag = "text", text = text })[1]
end

local function dots(elements)
  return all(elements, { tag = "circle", r = 4.5 })
end

describe("a scene's picture", function()
  after_each(harness.clean)

  local CORNERS = "scene:point { 0, 0 } scene:point { 40, 0 } scene:point { 0, 10 } "

  it("has true proportions, and round ticks in the right places", function()
    local elements = draw(CORNERS, 'units = "m",')
    local origin, right, above = dots(elements)[1], dots(elements)[2], dots(elements)[3]
    assert.near(4, (right.cx - origin.cx) / (origin.cy - above.cy), 0.01)
    assert.equal(right.cx, shows(elements, "40").x)
    assert.truthy(shows(elements, "x (m)"))
  end)

  it("is the right way up, by the scenario's word or by gravity", function()
    local function y_runs_down(body, keys)
      local found = dots(draw(CORNERS .. body, keys))
      return found[3].cy > found[1].cy
    end
    local flight =
      "scene:flight(ls.projectile { gravity = { 0, %d } }:flight({ 0, 0 }, { 1, 1 }), 1)"
    assert.is_false(y_runs_down(""))
    assert.is_true(y_runs_down("", 'up = "-y",'))
    assert.is_true(y_runs_down(flight:format(9)))
    assert.is_false(y_runs_down(flight:format(-9)))
  end)

  it("shows a 3D scene from the side and from above, at one scale", function()
    local elements = draw("scene:point { 0, 0, 0 } scene:point { 30, 6, 3 }", 'up = "z",')
    local found = dots(elements)
    assert.truthy(shows(elements, "From the side: z") and shows(elements, "From above: y"))
    assert.near(10, (found[2].cx - found[1].cx) / (found[1].cy - found[2].cy), 0.05)
    assert.near(5, (found[4].cx - found[3].cx) / (found[3].cy - found[4].cy), 0.05)
  end)

  it("gives each name one colour and one entry in the legend", function()
    local elements =
      draw("scene:point({ 0, 0 }, 'a') scene:point({ 1, 0 }, 'b') scene:point({ 2, 0 }, 'a')")
    local found = dots(elements)
    assert.equal(found[1].fill, found[3].fill)
    assert.not_equal(found[1].fill, found[2].fill)
    assert.equal(1, #all(elements, { tag = "text", text = "a" }))
  end)

  it("draws a turret's barrel to its muzzle", function()
    local elements = draw [[local turret = ls.turret { pivot = { 1, 0 }, muzzle = { 3, 1 } }
      turret:place({ 5, 5 }, 0.4):set_angles(0.7) scene:turret(turret)
      scene:point((turret:muzzle()))]]
    local barrel, muzzle = all(elements, { ["stroke-width"] = 4 })[1], dots(elements)[1]
    local x, y = barrel.d:match("L(%S+) (%S+)$")
    assert.same({ muzzle.cx, muzzle.cy }, { tonumber(x), tonumber(y) })
  end)

  it("draws every kind of surface, in 2D and 3D", function()
    local function filled(surface, anchor)
      local body = ("local s = ls.surface scene:surface(%s) scene:point(%s)"):format(
        surface,
        anchor
      )
      return #all(draw(body), { ["fill-opacity"] = 0.22 }) - 1 -- less the legend's
    end
    local flat = "{ 0, s.plane({ 0, 0 }, { 1, 1 }), s.list { s.sphere({ 1, 1 }, 1), print }, "
      .. "s.box({ 2, 0 }, { 2, 3 }), s.heightmap { heights = { 1, 2, 1 } } }"
    assert.equal(5, filled(flat, "{ 0, 5 }"))
    local solid =
      "{ 0, s.sphere({ 1, 1, 1 }, 1), s.heightmap { heights = { { 1, 2 }, { 3, 4 } } } }"
    assert.equal(4, filled(solid, "{ 9, 5, 0 }"))
  end)

  it("draws a grid as one outline, with each shaped tile in its place", function()
    local elements = draw [[local s = ls.surface
      local slope = s.polygon { { 0, 0 }, { 2, 0 }, { 2, 2 } }
      local kinds = { ["/"] = slope, x = false }
      scene:surface(s.grid { size = 2, origin = { 4, 0 }, tiles = { "##.", "x#/" }, kinds = kinds })
      scene:point { 8, 2 }]]
    local outlines, corner = all(elements, { ["stroke-width"] = 1.4 }), dots(elements)[1]
    assert.equal(6, select(2, outlines[1].d:gsub("M", "")))
    local x, y = outlines[2].d:match("^M(%S+) ([%d.]+)")
    assert.same({ corner.cx, corner.cy }, { tonumber(x), tonumber(y) })
  end)

  it("draws a one-way segment's ticks behind it, and a capsule to scale", function()
    local elements = draw [[local s = ls.surface
      scene:surface { s.segment({ 0, 0 }, { 9, 0 }, { 0, 1 }), s.capsule({ 0, 5 }, { 8, 5 }, 2) }]]
    local outlines = all(elements, { ["stroke-width"] = 1.4 })
    local top, foot = outlines[1].d:match("M%S+ ([%d.]+)L%S+ ([%d.]+)$")
    assert.near(5, foot - top, 0.11)
    local from, to, radius = outlines[2].d:match("^M(%S+) [%d.]+L(%S+) [%d.]+A(%S+)")
    assert.near(4, (to - from) / radius, 0.01)
  end)

  it("draws a mesh and 3D tiles in both views", function()
    local elements = draw [[local s = ls.surface
      local corners = { { 0, 0, 0 }, { 9, 0, 0 }, { 0, 3, 3 } }
      scene:surface(s.mesh { vertices = corners, triangles = { 1, 2, 3 } })
      scene:surface(s.grid { size = 1, tiles = { { "##" }, { "#." } } })]]
    assert.equal(2, #all(elements, { ["stroke-width"] = 0.6 }))
    -- From the side, one tile has another behind it.
    assert.equal(3, #all(elements, { ["shape-rendering"] = "crispEdges" }))
  end)

  it("shades a 3D heightmap from above, whichever way it is longer", function()
    for heights, peak in pairs {
      ["{ { 0, 0 }, { 0, 0 }, { 9, 9 } }"] = "{ 1.5, 0, 0.5 }",
      ["{ { 0, 0, 9 }, { 0, 0, 9 } }"] = "{ 0.5, 0, 1.5 }",
    } do
      local body = "scene:surface(ls.surface.heightmap { heights = %s }) scene:point(%s)"
      local elements = draw(body:format(heights, peak))
      local darkest = all(elements, { ["fill-opacity"] = 0.28 })[1]
      local left, top, right, bottom = darkest.d:match("^M(%S+) ([%d.]+)H([%d.]+)V([%d.]+)")
      assert.near(dots(elements)[2].cx, (left + right) / 2, 0.2)
      assert.near(dots(elements)[2].cy, (top + bottom) / 2, 0.2)
    end
  end)

  it("puts panels side by side at one scale, above the scene's own drawing", function()
    local elements = draw [[scene:point { 0, 0, 0 }
      for _, width in ipairs { 10, 40 } do
        local panel = scene:panel("width " .. width)
        panel:point { 0, 0 } panel:point { width, 0 }
      end]]
    local found = dots(elements)
    assert.near(4, (found[4].cx - found[3].cx) / (found[2].cx - found[1].cx), 0.01)
    assert.is_true(found[3].cx > found[2].cx and found[3].cy == found[2].cy)
    assert.is_true(found[5].cy > found[1].cy)
    assert.equal(shows(elements, "width 10").y, shows(elements, "width 40").y)
  end)

  it("captions an angle in the unit that it was typed in, or else in degrees", function()
    local file = scenario("a = 0, b = math.pi", "return {}", 'angles = { "b" },')
    assert.truthy(shows(picture("run", file, "--set", "a=2deg"), "a = 2deg \194\183 b = 180deg"))
  end)

  it("keeps text as text", function()
    local body =
      [[scene:label({ 0, 0 }, "</text><script>&amp;\0\255") scene:point({ 1, 1 }, 'a"<')]]
    local elements = draw(body, 'title = "]]> & <b>",')
    assert.truthy(shows(elements, "</text><script>&amp;" .. ("\239\191\189"):rep(2)))
    assert.truthy(shows(elements, 'a"<') and shows(elements, "]]> & <b>"))
  end)

  it("keeps labels at one point apart", function()
    local elements = draw(CORNERS .. "scene:label({ 20, 5 }, 'one') scene:label({ 20, 5 }, 'two')")
    local one, two = shows(elements, "one"), shows(elements, "two")
    assert.is_true(math.abs(one.y - two.y) >= 12 or math.abs(one.x - two.x) >= 24)
  end)

  it("stays on the page for an empty, tiny, huge or distant scene", function()
    for _, body in ipairs {
      "",
      "scene:point { 0, 0 }",
      "scene:point { 1e300, 7 }",
      "scene:point { 0, 0 } scene:point { 1e-200, 1e-200 }",
      "scene:point { -1e308, 0 } scene:point { 1e308, 0 }",
      "scene:point { 1e9, 1e9 } scene:point { 1e9 + 0.01, 1e9 }",
      "scene:point { 0, 0, 0 } scene:point { 0, 1e6, 0 }",
    } do
      local elements = draw(body)
      assert.is_true(#dots(elements) >= select(2, body:gsub("scene:point", "")))
      for _, dot in ipairs(dots(elements)) do
        assert.is_true(dot.cx > 0 and dot.cx < 880 and dot.cy > 0 and dot.cy < elements[1].height)
      end
    end
  end)

  it("blames the scenario's line for a bad drawing", function()
    for call, words in pairs {
      ["scene:point { 0 / 0, 1 }"] = "scene:point: expected a finite vector",
      ["scene:line({ 0, 0 }, { 1, 1, 1 })"] = "scene:line: got the 3D vector (1, 1, 1) in a 2D",
      ["scene.point { 0, 0 }"] = "scene.point: call it with a colon",
      ["scene:point({ 0, 0 }, { dashd = true })"] = 'scene:point: unknown style key "dashd"',
      ["scene:circle({ 0, 0 }, -1)"] = "scene:circle: the radius must be",
      ["scene:flight(5, 1)"] = "scene:flight: expected a flight",
      ["scene:surface('ground')"] = "scene:surface: expected a ground number",
      ["local l = {} l[1] = l scene:surface(l)"] = "scene:surface: lists of surfaces nest",
      ["scene:panel()"] = "scene:panel: the title must be a string",
      ["for _ = 1, 13 do scene:panel('') end"] = "scene:panel: a picture has room for 12",
      ["scene:turret {}"] = "scene:turret: expected a turret",
      ["scene:trail():add(1)"] = "trail:add: expected a finite vector",
    } do
      local file = scenario("", call .. " return {}")
      harness.misuse(file .. ":2: " .. words, "run", file, "--svg", harness.path(".svg"))
    end
  end)
end)

describe("a sweep's picture", function()
  after_each(harness.clean)

  local BODY =
    'if p.a == 3 then return nil, "blocked" end return { sum = p.a + 10 * p.b, on = true }'

  local function hatched(elements)
    return all(elements, { tag = "path", fill = "url(#leadshot-hatch-1)" })[1]
  end

  it("is a curve for one parameter, which breaks at a marked refusal", function()
    local elements =
      picture("sweep", scenario("a = 0, b = 0", BODY), "--vary=a=5:1:5", "--plot=sum")
    local found = dots(elements)
    assert.equal(4, #found)
    assert.is_true(found[1].cx < found[4].cx and found[1].cy > found[4].cy)
    assert.equal(2 + 1, #all(elements, { tag = "path", ["stroke-width"] = 2 })) -- and the legend's
    local left, right = hatched(elements).d:match("^M(%S+) [%d.]+H([%d.]+)")
    assert.near((found[2].cx + found[3].cx) / 2, (left + right) / 2, 0.2)
    assert.truthy(shows(elements, "blocked"))
  end)

  it("is a heat map for two, with the least and the greatest in opposite corners", function()
    local file = scenario("a = 0, b = 0", BODY)
    local elements = picture("sweep", file, "--vary", "a=1:5:5", "b=1:0:5", "--plot", "sum")
    local function corner(fill)
      local x, y = all(elements, { tag = "path", fill = fill })[1].d:match("^M(%S+) ([%d.]+)")
      return tonumber(x), tonumber(y)
    end
    local low_x, low_y = corner("#2e246e")
    local high_x, high_y = corner("#fae65c")
    assert.is_true(low_x < high_x and low_y > high_y)
    assert.equal(5, select(2, hatched(elements).d:gsub("M", "")))
  end)

  it("labels degrees as degrees, and names as names", function()
    local file = scenario("a = 0, b = 0, arc = ''", BODY)
    local elements = picture("sweep", file, "--vary", "a=0:90deg:4", "arc=low,high")
    assert.truthy(
      shows(elements, "a (degrees)") and shows(elements, "60") and shows(elements, "high")
    )
  end)

  it("is a curve for each of a few values of either parameter", function()
    local file = scenario("a = 0, b = 0", "return { sum = p.a + 10 * p.b }")
    for _, varied in ipairs { { "a=1:9:9", "b=1:3:3" }, { "b=1,2,3", "a=1:9:9" } } do
      local found = dots(picture("sweep", file, "--vary", varied[1], varied[2]))
      assert.equal(27, #found)
      assert.is_true(found[1].fill == found[9].fill and found[9].fill ~= found[10].fill)
      assert.near(10, (found[1].cy - found[10].cy) / (found[1].cy - found[2].cy), 0.2)
    end
  end)

  it("names infinite and missing results in the legend", function()
    local file = scenario(
      "a = 0, b = 0",
      "return { r = p.a > 1 and 1 / (p.a - 2) / p.b or nil }",
      'results = { { "r" } },'
    )
    for _, b in ipairs { "b=1", "b=1:2:9" } do
      local elements = picture("sweep", file, "--vary", "a=1:9:9", b, "--plot=r")
      assert.truthy(shows(elements, "r = inf") and shows(elements, "no r"))
    end
    assert.truthy(shows(picture("sweep", file, "--vary", "a=3:9:9", "b=0,1"), "r = inf"))
  end)

  it("gives each boolean or word one colour, with no bar", function()
    local file =
      scenario("a = 0, b = 0", "return { on = p.a > 2, word = p.b > 2 and 'far' or 'near' }")
    for name, levels in pairs { on = { "false", "true" }, word = { "near", "far" } } do
      local elements = picture("sweep", file, "--vary", "a=1:5:5", "b=1:5:5", "--plot", name)
      assert.truthy(shows(elements, levels[1]) and shows(elements, levels[2]))
      assert.equal(2, #all(elements, { ["shape-rendering"] = "crispEdges" }))
    end
  end)

  describe("over two coordinates", function()
    local SCENE =
      [[scene:surface(ls.surface.heightmap { heights = { { 0, 0 }, { 0, 9 } }, spacing = 40 })
      scene:point { 0, 0, 0 } scene:point { 40, 0, 0 } scene:point { 0, 0, 10 }
      scene:point(p.target * %s) return { x = p.target.x }]]

    local function map(factor, ...)
      local file = scenario("target = ls.vec3(0, 0, 0)", SCENE:format(factor))
      return picture("sweep", file, "--vary", ...), file
    end

    --- Its sign tells a picture from its mirror image.
    local function turn(a, b, c)
      return (b.cx - a.cx) * (c.cy - a.cy) - (b.cy - a.cy) * (c.cx - a.cx)
    end

    it("is true to scale, round the same way as the scene, and shows what stays put", function()
      for _, axes in ipairs { { "x=1:41:9", "z=1:21:5" }, { "z=1:21:5", "x=1:41:9" } } do
        local elements, file = map(1, "target." .. axes[1], "target." .. axes[2])
        local found, scene = dots(elements), dots(picture("run", file))
        assert.equal(3, #found)
        local function length(dot)
          return math.abs(dot.cx - found[1].cx) + math.abs(dot.cy - found[1].cy)
        end
        assert.near(4, length(found[2]) / length(found[3]), 0.01)
        assert.is_true(turn(found[1], found[2], found[3]) * turn(scene[5], scene[6], scene[7]) > 0)
        assert.truthy(all(elements, { tag = "path", ["stroke-width"] = 0.9 })[1], "a contour")
      end
    end)

    it("shows no scenery if they are not a place in it", function()
      assert.same({}, dots((map(-3, "target.x=5:41:9", "target.z=5:21:5"))))
    end)
  end)

  it("copes with one row, flat or extreme results, and no results at all", function()
    for _, body in ipairs {
      "return { r = 0 }",
      "return { r = p.a * 1e308, nan = 0 / 0 }",
      "return { r = 1 + p.a * 1e-16 }",
      "return { word = 'x' }",
      "return nil, 'reason ' .. p.a",
    } do
      local file = scenario("a = 0, b = 0", body)
      for _, range in ipairs { "a=1:1:1", "a=-1:1:9", "a=2:2:3" } do
        assert.truthy(shows(picture("sweep", file, "--vary", range), "a"))
        assert.truthy(shows(picture("sweep", file, "--vary", range, "b=0:1:2"), "b"))
      end
    end
  end)
end)

-- lua/types describes the native module: neither has a name that the other lacks.
local compat = require "spec.support.compat"
local ls = require "leadshot"
local manual = require "spec.support.manual"
local native = require "leadshot.core"

--- By class: the names of its functions, and of its fields.
local function read_stubs()
  local classes = {}
  for _, path in ipairs(manual.glob("lua/types/*.lua")) do
    local current, by_local = nil, {}
    for line in manual.read(path):gmatch("[^\n]+") do
      local name = line:match("^%-%-%-@class ([%w.]+)")
      if name then
        classes[name] = classes[name] or { functions = {}, fields = {} }
        current = classes[name]
      end
      local field, variable = line:match("^%-%-%-@field ([%w_]+)"), line:match("^local (%w+)")
      local owner, method = line:match("^function (%w+)[.:]([%w_]+)")
      if field then
        current.fields[field] = true
      elseif variable then
        by_local[variable] = current
      elseif owner then
        local class = by_local[owner]
        class.functions[method] = true
      end
    end
  end
  return classes
end

local function names_of(...)
  local names = {}
  for _, set in ipairs { ... } do
    for name in pairs(set) do
      names[name] = name ~= "private" or nil
    end
  end
  return names
end

local function class_name(type_name)
  return "leadshot." .. ("_" .. type_name):gsub("_(%l)", string.upper)
end

local function no_force()
  return { 0, 0, 0 }
end

describe("the type stubs #shell", function()
  local stubs = read_stubs()
  local o, y = { 0, 0, 0 }, { 0, 1, 0 }
  local shell = ls.projectile {
    speed = 9,
    gravity = y,
    acceleration = y,
    wind = y,
    magnus = y,
    force = no_force,
    engine = "love",
    step = 0.1,
    max_speed = 99,
  }
  local turret, map = ls.turret { muzzle = o }, ls.surface.heightmap { heights = { o, o } }

  it("name everything in the module and its tables", function()
    local added = { backend = 1, backend_reason = 1 }
    assert.same(names_of(native, added), names_of(stubs.leadshot.functions, stubs.leadshot.fields))
    for name, value in pairs(native) do
      if type(value) == "table" and name ~= "private" then
        assert.same(names_of(ls[name]), stubs["leadshot." .. name].functions, name)
      end
    end
    assert.same(
      names_of(native, { gun = 1, hooks = 1, mods = 1, save = 1, restore = 1, view = 1 }, added),
      names_of(ls, added)
    )
    assert.is_nil(ls.private)
  end)

  it("name every method", function()
    for name, class in pairs(native.private.classes) do
      local described = { stubs[class_name(name)].functions }
      -- Surfaces and motions have the methods of all their kinds.
      for kind in pairs((name == "surface" or name == "motion") and native[name] or {}) do
        described[#described + 1] = (stubs[class_name(kind)] or {}).functions
      end
      described[#described + 1] = name == "motion" and stubs["leadshot.Tracker"].functions or nil
      assert.same(names_of(class.methods), names_of(compat.unpack(described)), name)
    end
  end)

  it("name only fields that exist", function()
    local _, _, effort = turret:aim(
      ls.projectile { speed = 1 },
      { 1e6, 0, 0 },
      { best_effort = true }
    )
    local creeps = {}
    for i = 1, 99 do
      creeps[i] = { 10 + i, i % 7, 0 }
    end
    local hasty = ls.projectile { speed = 9, work_limit = 10 }
    local samples = {
      Vec2 = { ls.vec2() },
      Vec3 = { ls.vec3() },
      Quat = { ls.quat() },
      Projectile = {
        shell,
        hasty:with { gravity = y, size = { 1, 1, 1 }, speed_clamp = 9, fall_clamp = 9 },
        hasty:with { thrust = 1, burn = 1 },
      },
      Shot = {
        effort,
        (hasty:aim(o, y, { hitbox = 0.1 })),
        (ls.projectile({ speed = 9 }):aim(o, y, { bank = { surface = {} } })),
        (hasty:splash(o, creeps, { blast = 2 })),
      },
      Turret = { turret },
      Motion = {
        ls.motion.path { points = { o }, speed = 1 },
        ls.motion.turning { position = o, velocity = y, rate = y },
      },
      Tracker = { ls.tracker():observe(0, o) },
      Flight = { shell:flight(o, y) },
      Surface = {
        ls.surface.plane(o, y),
        ls.surface.sphere(o, 1),
        ls.surface.box(o, y),
        ls.surface.list { 1 },
        ls.surface.capsule(o, y, 1):tagged "pipe",
        ls.surface.polygon { { 0, 0 }, { 1, 0 }, { 0, 1 } },
        ls.surface.mesh { vertices = { o }, triangles = { 1, 1, 1 } },
      },
      Grid = { ls.surface.grid { tiles = { { { 1 } } }, size = 1 } },
      Heightmap = { map },
    }
    for name, objects in pairs(samples) do
      for field in pairs(stubs["leadshot." .. name].fields) do
        local found = false
        for _, object in ipairs(objects) do
          found = found or object[field] ~= nil
        end
        assert(found, name .. "." .. field)
      end
    end
  end)

  it("name the keys that each table of options takes", function()
    local takers = {
      ProjectileKeys = ls.projectile,
      Shape = ls.drag.from_shape,
      PathChanges = ls.motion.path,
      TurningKeys = ls.motion.turning,
      TrackerKeys = ls.tracker,
      TurretKeys = ls.turret,
      HeightmapKeys = ls.surface.heightmap,
      GridKeys = ls.surface.grid,
      MeshKeys = ls.surface.mesh,
      ViewKeys = ls.view,
      AimOptions = function(keys)
        shell:aim(o, y, keys)
      end,
      CustomEngine = function(keys)
        shell:with { engine = keys }
      end,
      Joint = function(keys)
        ls.turret { muzzle = o, yaw = keys }
      end,
      Bounce = function(keys)
        shell:flight(o, y, keys)
      end,
      Catcher = function(keys)
        shell:flight(o, y):catch(keys)
      end,
    }
    for name, take in pairs(takers) do
      local _, message = pcall(take, { something_unheard_of = true })
      local listed = {}
      for key in message:match("the keys are (.*)"):gmatch("[%w_]+") do
        listed[key] = true
      end
      assert.same(listed, stubs["leadshot." .. name].fields, name)
    end
  end)
end)

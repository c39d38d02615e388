-- The fuzzers know only the calls and keys that they are given, so a new one must be added to them.
local Random = require "spec.support.random"
local Values = require "spec.fuzz.values"
local calls = require "spec.fuzz.calls"
local interface = require "leadshot.interface"
local ls = require "leadshot"

local sorted = require("leadshot.scenario.names").sorted

-- The interface names a class, where the calls name each kind of object that has the method.
local CLASS_OF = { vector = "vec", path = "motion", tracker = "motion", heightmap = "surface" }

describe("the fuzzers' calls", function()
  it("include every function and method", function()
    local missing = {}
    for name, value in pairs(ls) do
      missing[name] = type(value) == "function" or nil
      for inner, member in pairs(type(value) == "table" and value or {}) do
        missing[name .. "." .. inner] = type(member) == "function" or nil
      end
    end
    for class, method in interface:gmatch("\n([%l_]+)%d?:([%w_]+)") do
      missing[class .. ":" .. method] = true
    end
    -- These two are made in Lua, and a gun finds its methods through its settings.
    local gun = ls.gun(Values.new(Random.new(1, 1)):gun_keys())
    for class, holder in pairs { gun = getmetatable(gun).__index, hooks = ls.hooks() } do
      for method in pairs(getmetatable(holder).__index) do
        missing[class .. ":" .. method] = true
      end
    end
    assert.is_true(missing["flight:hit"] and missing["surface.grid"] and missing["gun:update"])
    for _, call in ipairs(calls) do
      missing[call.name:gsub("^[%l_]+%f[:]", CLASS_OF)] = nil
    end
    assert.same({}, sorted(missing))
  end)

  it("draw every key of a projectile, and every option", function()
    local missing = {}
    for list, key in interface:gmatch("\n([%l_]+) ([%l_]+) %u") do
      missing[list .. " " .. key] = list == "projectile_keys" or list == "options" or nil
    end
    assert.is_true(missing["options arc"] and missing["projectile_keys speed"])
    for index = 1, 400 do
      local values = Values.new(Random.new(1, index))
      for key in pairs(values:projectile_keys()) do
        missing["projectile_keys " .. key] = nil
      end
      for key in pairs(values:turret_options()) do
        missing["options " .. key] = nil
      end
    end
    assert.same({}, sorted(missing))
  end)
end)

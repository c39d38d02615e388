-- The plain-Lua core has versions of its own of these, which must refuse what the others do.
local expect = require "spec.support.expect"
local ls = require "leadshot"

-- None ends in a tail call, so that an error can point at it.
local OPERATIONS = {
  ["+"] = function(a, b)
    return a + b
  end,
  ["-"] = function(a, b)
    return a - b
  end,
  ["*"] = function(a, b)
    return a * 2, b * 2
  end,
  dot = function(a, b)
    return (a:dot(b))
  end,
}

for name, axes in pairs { vec2 = { "x", "y" }, vec3 = { "x", "y", "z" } } do
  local other_kind = name == "vec2" and ls.vec3 or ls.vec2

  describe("arithmetic on a " .. name, function()
    for symbol, operate in pairs(OPERATIONS) do
      it("names a field that is no number, on either side of " .. symbol, function()
        for _, axis in ipairs(axes) do
          for _, value in ipairs { "1", true, {} } do
            for side = 1, 2 do
              local operands = { ls[name](), ls[name]() }
              local ok, problem = pcall(function()
                operands[side][axis] = value -- A userdata refuses it here.
                operate(operands[1], operands[2])
              end)
              assert.is_false(ok)
              assert.matches("^[^:]*vector_checks_spec.lua:%d+: .*" .. axis .. " must be", problem)
            end
          end
        end
      end)
    end

    it("refuses the other dimension, a number to add, and a factor that is not finite", function()
      local v = ls[name]()
      expect.raises("the right side", function()
        return v + other_kind()
      end)
      expect.raises("the right side", function()
        return v - 1
      end)
      expect.raises("other", function()
        v:dot(other_kind())
      end)
      for _, factor in ipairs { math.huge, 0 / 0, "2" } do
        expect.raises("the factor", function()
          return v * factor
        end)
      end
    end)
  end)
end

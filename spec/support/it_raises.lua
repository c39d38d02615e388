local busted = require "busted"
local compat = require "spec.support.compat"
local expect = require "spec.support.expect"

--- Makes a spec of each case: the words that the error must say, a function, and its arguments.
return function(cases)
  for _, case in ipairs(cases) do
    busted.it("says " .. table.concat(case[1], ", "), function()
      expect.raises(case[1], function()
        case[2](compat.unpack(case, 3))
      end)
    end)
  end
end

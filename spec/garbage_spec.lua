local garbage = require "spec.support.garbage"

describe("the specs' count of garbage #native", function()
  it("sees one small table in 300 calls", function()
    local calls, kept = 0, {}
    assert.error_matches(function()
      garbage.expect_none(function()
        calls = calls + 1
        kept.rare = calls % 300 == 0 and {} or kept.rare
      end)
    end, "bytes of garbage")
  end)
end)

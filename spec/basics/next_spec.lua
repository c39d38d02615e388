local Random = require "spec.support.random"
local compat = require "spec.support.compat"
local next = require("leadshot.base.tables").next

local USES = { "v%d.n = i", "kept[%d] = v%d", "if v%d.n < 0 then return end", "" }

-- A loop that comes to the end of a table's keys with many other values alive.
local function crowded_loop(random)
  local before, after = {}, {}
  for index = 1, random:integer(11, 16) do
    before[index] = ("local v%d = tables[(i + %d) %% 32 + 1]"):format(index, index)
    table.insert(after, random:integer(1, index), random:pick(USES):format(index, index))
  end
  local source = [[
    local tables, kept, step = ...
    for i = 1, 70 do %s local key = step(v1, (step(v1, nil))) if key then return end %s end
    return "done"]]
  source = source:format(table.concat(before, " "), table.concat(after, " "))
  return assert(compat.load(source))
end

describe("the library's next", function()
  -- With Lua's own in its place, Debian 12's LuaJIT crashes here.
  it("ends a table in a trace that is short of registers", function()
    local jit, tables = package.loaded.jit, {}
    for index = 1, 32 do
      tables[index] = { n = 0 }
    end
    for index = 1, jit and 400 or 1 do
      assert.equal("done", crowded_loop(Random.new(1, index))(tables, {}, next))
      if jit then
        jit.flush()
      end
    end
  end)
end)

local engine = require "spec.love.engine"
local manual = require "spec.support.manual"

describe("leadshot.love in the real engine #love #shell", function()
  local it = engine.can_load_build and it or pending

  it("reads projectiles whose shots land within 0.1 px", function()
    engine.check("projectile")
  end)

  it("views bodies", function()
    engine.check("body")
  end)

  it("casts through worlds", function()
    engine.check("casts")
  end)

  it("aims and bounces among fixtures", function()
    engine.check("obstacles")
  end)

  it("foretells where a grenade bounces and rolls", function()
    engine.check("grenades")
  end)

  it("follows what LÖVE 12 changes", function()
    engine.check("twelve")
  end)

  it("draws", function()
    engine.check("draw", { window = true })
  end)

  it("survives hostile arguments", function()
    engine.check("hostile", { window = true })
  end)

  it("works as lib.leadshot.love", function()
    engine.check("nested", { setup = 'mkdir "$GAME/lib"; cp -R lua/leadshot "$GAME/lib"' })
  end)

  it("runs the code of its page", function()
    local code = {}
    for index, block in ipairs(manual.blocks("docs/love.md", "lua love")) do
      code[index] = ("{ line = %d, code = %q },"):format(block.line, block.code)
    end
    local blocks = "return {" .. table.concat(code) .. "}"
    engine.check("page", { window = true, files = { ["blocks.lua"] = blocks } })
  end)
end)

local expect = require "spec.support.expect"
local harness = require "spec.command.harness"

local function battle(...)
  return harness.leadshot("mod", "--set", "missiles=2", "--set", "decoys=1", "--set", "fps=10", ...)
end

local function tried(source)
  local path = harness.path(" my mod.lua", source)
  return harness.json(battle("--json", path).out), path
end

describe("leadshot mod #slow", function()
  after_each(harness.clean)

  it("sets the battles side by side", function()
    local result = tried('\239\187\191on("shot", function()\r\n return false\r\nend)')
    assert.same({ 0, 0, 2 }, { result.without.struck, result.with.shots, result.with.struck })
    assert.same({}, result.faults)
    local pacifist = harness.path(".lua", "on('target', function() return false end)")
    assert.matches("\n  struck +0 +2  missiles", battle(pacifist).out)
  end)

  it("counts each faulty line once, and fights on without its changes", function()
    local result, path =
      tried('on("fired", print)\non("shot", function(shot)\nerror(shot.time) end)')
    assert.same(result.without, result.with)
    assert.equal(1, #result.faults)
    assert.same({ "shot", result.with.shots }, { result.faults[1].event, result.faults[1].count })
    expect.says(result.faults[1].message, path .. ":3:")
  end)

  it("gives a mod the same random numbers wherever its file lies", function()
    local source = "on('fired', function() error(math.random(), 0) end)"
    local function first_number(name, seed)
      local result = battle("--json", "--set", "seed=" .. seed, harness.path(name, source))
      return harness.json(result.out).faults[1].message:match("0%.%d+$")
    end
    assert.equal(first_number("a.lua", 1), first_number("b.lua", 1))
    assert.not_equal(first_number("a.lua", 1), first_number("a.lua", 2))
  end)

  it("takes bundled mods, several at once, and draws both battles", function()
    local path = harness.path(".svg")
    expect.says(battle("--svg", path, "human_aim", "gusting_wind").out, "No faults.")
    expect.says(harness.read(path), "mods = human_aim gusting_wind")
  end)

  it('runs "hit" handlers, and counts the health that they take', function()
    local faulty = tried('on("hit", function(event) error(event.kind .. event.data, 0) end)')
    assert.same(faulty.without, faulty.with)
    assert.equal("hit", faulty.faults[1].event)
    expect.says(faulty.faults[1].message, "target1")

    local deadly = tried([[
      on("hit", function()
        for _, target in ipairs(game.targets) do target.health = 0 end
      end)]])
    assert.same({}, deadly.faults)
    assert.is_true(deadly.with.shots < deadly.without.shots)
    expect.says(battle("splash_damage", "fragments").out, "No faults.")
  end)

  it("counts the hits of shots that a mod adds", function()
    local result = tried([[
      on("shot", function(_, request) return not keep().has_fired end)
      on("fired", function() keep().has_fired = true end)
      on("hit", function(event, pool)
        for _, target in ipairs(event.data == 1 and game.targets or {}) do
          local ahead = target.position + target.velocity * 0.15
          pool:add({ origin = ahead, velocity = { 0, 0, 0 } }, 3)
        end
      end)]])
    assert.same({ 1, 0 }, { result.with.shots, result.with.struck })
  end)

  it("lets a mod fire beams, which no pool flies", function()
    local beams = "on('request', function(r) r.projectile = ls.projectile { speed = 1 / 0 } end)"
    assert.is_true(tried(beams).with.shots > 0)
  end)

  it("stops a battle whose shots multiply", function()
    local flood = harness.path(
      ".lua",
      [[for _ = 1, 31 do -- Each call must stay within a mod's second, on the plain-Lua core too.
          local count = 1000
          on("hit", function(_, pool)
            local shot = { origin = { 0, 9000, 0 }, velocity = { 0, 0, 0 } }
            for _ = 1, count do pool:add(shot) end
            count = 0
          end)
        end]]
    )
    expect.says(battle(flood).err, "the mods have made more than 30000 shots")
  end)

  it("stops for a mod that is missing, does not load, or breaks the game", function()
    harness.misuse("cannot read absent.lua", "mod", "absent.lua")
    local broken = harness.path(".lua", "\non('shot', function(")
    harness.misuse(broken .. ":2:", "mod", broken)
    local vandal = "on('fired', function(_, request) request.gun.aim.nonsense = 1 end)"
    local result = battle(harness.path(".lua", vandal))
    assert.equal(2, result.status)
    expect.says(result.err, "the battle stopped")
  end)
end)

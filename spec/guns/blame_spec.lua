-- Mods that would stall a frame without running past their budget of instructions.
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

local says = expect.says

describe("a mod is stopped or named when it", function()
  local gun, hooks, faults

  before_each(function()
    gun, hooks, faults = range.hooked()
  end)

  it("loops over slow calls for longer than its `seconds`", function()
    for _, source in ipairs {
      'local s = ("x"):rep(1e6) for i = 1, 1e9 do s = s .. i end',
      "local t = {} for i = 1, 1e9 do table.insert(t, 1, i) end",
      "while true do pcall(string.find, ('a'):rep(40), 'a*a*a*b') end",
    } do
      local ok, message = ls.mods.load(source, "mod", hooks, { seconds = 0.02, budget = 1e12 })
      assert.is_nil(ok)
      says(message, "mod:1: ", "0.02 seconds")
    end
    says(select(2, pcall(ls.mods.load, "", "mod", hooks, { seconds = 0 })), "seconds", "got 0")
  end)

  it("spends its `seconds` over the many calls of one solve", function()
    local source = [[on("request", function(request)
      request.projectile = request.projectile:with { force = function(_, _, time)
        string.find(("a"):rep(30), "a*a*a*b")
        return { 0, 900 * math.sin(1e4 * time) }
      end }
    end)]]
    assert(ls.mods.load(source, "mod", hooks, { seconds = 0.02 }))
    assert.equal(gun.projectile, range.shoot(gun).projectile)
    says(faults[1].message, "mod:1: ", "0.02 seconds")
  end)

  it("recurses through gsub", function()
    for _, call in ipairs { 'string.gsub("a", ".", f)', '("a"):gsub(".", f)' } do
      local ok, message =
        ls.mods.load(("local function f() return (%s) end f()"):format(call), "mod", hooks)
      assert.is_nil(ok)
      says(message, "mod:1: ", "stack overflow")
    end
    assert(ls.mods.load('assert(select(2, ("aa"):gsub(".", "b")) == 2)', "mod", hooks))
    says(select(2, ls.mods.load('\nstring.gsub("a", ".")', "mod", hooks)), "mod:2: ", "gsub")
  end)

  describe("runs a solve out of its budget", function()
    local FORCE = "local function wild(_, _, t) return { 0, 900 * math.sin(1e4 * t) } end\n"

    before_each(function()
      gun.projectile = gun.projectile:with { work_limit = 50 }
    end)

    it("by a request, which is dropped", function()
      local source =
        'on("request", function(r) r.projectile = r.projectile:with { force = wild } end)'
      assert(ls.mods.load('on("request", function(r) r.options.arc = "low" end)', "good", hooks))
      assert(ls.mods.load(FORCE .. source, "wild", hooks))
      assert(ls.mods.load('on("request", function() end)', "later", hooks))
      assert.equal(gun.projectile, range.shoot(gun).projectile)
      assert.same({ 1, "wild" }, { #faults, faults[1].id })
      says(faults[1].message, "wild:2: ", "no_convergence")
    end)

    it("by the gun's own projectile", function()
      local source =
        'on("update", function(gun) gun.projectile = gun.projectile:with { force = wild } end)'
      assert(ls.mods.load(FORCE .. source, "wild", hooks))
      assert.is_nil(range.shoot(gun))
      assert.same({ 1, "wild", "update" }, { #faults, faults[1].id, faults[1].event })
    end)

    it("but not when the game's own function does", function()
      gun.projectile = gun.projectile:with {
        force = function(_, _, time)
          return { 0, 900 * math.sin(1e4 * time) }
        end,
      }
      assert(ls.mods.load('on("request", function(r) r.options.arc = "low" end)', "good", hooks))
      assert(ls.mods.load('on("no_shot", function(why, r) r.gun.why = why end)', "why", hooks))
      range.shoot(gun)
      assert.same({ {}, "no_convergence" }, { faults, gun.why })
    end)
  end)

  local changes = { "ready_in = 0", "ready_in = shot.delay + 1e-12", "cooldown = 1e-300" }
  for _, change in ipairs(changes) do
    it("keeps a gun from cooling by " .. change, function()
      local event = change:find("cooldown") and "shot" or "fired"
      local source = ('on("%s", function(shot, r) r.gun.%s end)'):format(event, change)
      assert(
        ls.mods.load('on("fired", function(_, r) r.gun.spread = 0 end, 1)', "bystander", hooks)
      )
      assert(ls.mods.load(source, "eager", hooks))
      assert.equal(1000, #gun:update(1 / 60, { { 50, 0 } }))
      assert.same({ 1, "eager", event }, { #faults, faults[1].id, faults[1].event })
      assert.same({}, gun:update(1 / 60, { { 50, 0 } }))
    end)
  end

  it("but not when it fires volleys, however many", function()
    local source = [[on("fired", function(shot, request)
      keep().count = (keep().count or 0) + 1
      if keep().count % 6 > 0 then request.gun.ready_in = shot.delay end
    end)]]
    assert(ls.mods.load(source, "volleys", hooks))
    assert.same({ 1500, {} }, { #gun:update(250, { { 50, 0 } }), faults })
  end)

  it("has a curly quote or a no-break space", function()
    says(
      select(2, ls.mods.load("\non(\226\128\156shot\226\128\157, print)", "mod", hooks)),
      "mod:2: ",
      "curly"
    )
    says(select(2, ls.mods.load("local\194\160a = 1", "mod", hooks)), "mod:1: ", "no-break")
  end)
end)

local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

local says = expect.says

local function speed_mod(speed)
  return ('on("request", function(request) request.options.speed = %d end)'):format(speed)
end

describe("a mod", function()
  local gun, hooks, faults

  before_each(function()
    gun, hooks, faults = range.hooked()
  end)

  local function refusal(source)
    local ok, message = ls.mods.load(source, "mod", hooks)
    assert.is_nil(ok)
    return message
  end

  --- What a mod's text leaves in `out`.
  local function output(source, id, seed)
    local out = {}
    assert(ls.mods.load(source, id or "mod", hooks, { globals = { out = out }, seed = seed }))
    return out
  end

  describe("file", function()
    for name, form in pairs {
      ["a BOM"] = "\239\187\191\n%s\n",
      CRLF = "-- A comment\r\n%s\r\n",
      ["a shebang line"] = "#!/usr/bin/env lua\n%s",
      ["all three"] = "\239\187\191#!/usr/bin/env lua\r\n%s\r\n",
    } do
      it("loads with " .. name .. ", and keeps its line numbers", function()
        assert.is_true(ls.mods.load(form:format(speed_mod(70)), "my mod", hooks))
        assert.equal(70, range.shoot(gun).speed)
        says(refusal(form:format("missing()")), "mod:2: ")
      end)
    end

    it("is refused as bytecode, terminal output or UTF-16", function()
      for _, start in ipairs { "", "\239\187\191", "#!lua\n" } do
        says(refusal(start .. string.dump(function() end)), "mod:1: ", "bytecode")
      end
      says(refusal("\27[31mon()"), "mod:1: ", "escape code")
      says(refusal("\255\254o\0n\0"), "mod:1: ", "UTF-8")
    end)
  end)

  describe("that fails", function()
    it("to load is named with its line", function()
      for source, word in pairs {
        ["x = = 1"] = "near",
        ["error('oops')"] = "oops",
        ["error('oops', 0)"] = "oops",
        ["error({})"] = "table",
        ["on('fire', print)"] = '"fire"',
        ["on('shot')"] = "handler",
        ["ls.lead(1)"] = "lead",
        ["math.random(0)"] = "math.random",
      } do
        local message = refusal("\n\n" .. source)
        says(message, word)
        assert.equal("mod:3: ", message:sub(1, 7))
      end
    end)

    it("in a handler is named with its line, and the next mod runs", function()
      assert(ls.mods.load(speed_mod(70), "sound", hooks))
      for body, line in pairs {
        ["it.missing.x = 1"] = 3,
        ["while true do end"] = 3,
        ["it.gun.cooldown = 0 / 0"] = 3,
        ["it.options.speed = 0 / 0"] = 2,
        ["return ls.lead()"] = "",
      } do
        assert(
          ls.mods.load(('\non("request", function(it)\n%s\nend, -1)'):format(body), "m", hooks)
        )
        assert.equal(70, range.shoot(gun).speed)
        local fault = table.remove(faults)
        assert.same({ "m", "request", 0 }, { fault.id, fault.event, #faults })
        assert.is_truthy(fault.message:find("^m:" .. line), fault.message)
      end
    end)
  end)

  describe("loaded again", function()
    it("replaces all of the old version, and keeps its turn", function()
      assert(ls.mods.load(speed_mod(60) .. 'on("shot", function() return false end)', "a", hooks))
      assert(ls.mods.load(speed_mod(70), "b", hooks))
      assert.is_nil(range.shoot(gun))
      assert(ls.mods.load(speed_mod(80), "a", hooks))
      assert.equal(70, range.shoot(gun).speed)
    end)

    it("leaves the old version in place if it fails, even half way", function()
      assert(ls.mods.load(speed_mod(60), "mod", hooks))
      for _, ending in ipairs { " end", " error()", " while true do end" } do
        refusal(speed_mod(80) .. 'on("shot", function() return false end)' .. ending)
        assert.equal(60, range.shoot(gun).speed)
      end
    end)

    it("or unloaded cannot come back through an old `on`", function()
      local old = output(speed_mod(60) .. " out.on = on")
      assert.is_true(ls.mods.unload("mod", hooks))
      assert.is_false(ls.mods.unload("mod", hooks))
      old.on("shot", function()
        return false
      end)
      assert.equal(100, range.shoot(gun).speed)
    end)
  end)

  it(
    "keeps all the handlers of its text; from a handler, `on` replaces and `off` removes",
    function()
      local out = output [[
      local function add(word) out[#out + 1] = word end
      on("shot", function() add "b" end)
      on("shot", function() add "a" end, -1)
      on("fired", function()
        on("shot", function() add "c" end)
        off("fired")
        add "fired"
      end)
    ]]
      for _ = 1, 3 do
        range.shoot(gun)
      end
      assert.equal("a b fired c c", table.concat(out, " "))
    end
  )

  describe("sees", function()
    it("nothing that reaches outside", function()
      local globals = output("out.globals = _G").globals
      local hidden = [[io os debug require package load loadstring loadfile dofile ffi jit coroutine
        xpcall getmetatable setmetatable getfenv setfenv rawset rawget newproxy collectgarbage]]
      for name in hidden:gmatch("%w+") do
        assert.is_nil(globals[name], name)
      end
      assert.same({}, output('out[1], out[2], out[3] = ls.mods, string.dump, ("").dump'))
    end)

    it("copies that it can wreck without harm to the game or other mods", function()
      output [[
        for _, library in ipairs { math, string, ls.vec2, ls.vec3, ls.surface, ls, table } do
          for key in pairs(library) do library[key] = nil end
        end
        leak = true
        on("shot", function(shot) shot.velocity = shot.velocity * #("ab"):upper() end)
      ]]
      expect.near(range.shoot(gun).velocity, { 200, 0 })
      assert.is_nil(rawget(_G, "leak"))
      assert.is_true(ls.vec2.is(ls.vec2(1, 2)) and math.floor(1.5) == 1)
      local source = "out[1], out[2], out[3] = ls.vec2(3, 4):length(), string.rep('a', 2), leak"
      assert.same({ 5, "aa" }, output(source, "other"))
    end)

    it("no shared table through the library's values", function()
      local out = output [[
        local turret = ls.turret { muzzle = { 0, 0 } }
        for _, value in ipairs { "", ls.vec2(), ls.vec3(), ls.quat(), ls.projectile {}, turret } do
          local ok, shared = pcall(function() return value.__index end)
          out[#out + 1] = ok and shared or nil
        end
      ]]
      assert.same({}, out)
    end)

    it("a math.random of its own, seeded by its id or by the game", function()
      local source = "for i = 1, 300 do out[i] = math.random(2, 4) end"
      math.randomseed(5)
      local expected = math.random()
      math.randomseed(5)
      local draws = output("math.randomseed(9) " .. source)
      assert.equal(expected, math.random())

      assert.same(draws, output(source, "other", 9))
      assert.same(output(source, "a"), output(source, "a"))
      assert.are_not.same(output(source, "a"), output(source, "b"))
      local counts = { [2] = 0, [3] = 0, [4] = 0 }
      for _, draw in ipairs(draws) do
        counts[draw] = counts[draw] + 1
      end
      assert.is_true(math.min(counts[2], counts[3], counts[4]) > 75)
    end)
  end)
end)

local compat = require "spec.support.compat"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local range = require "spec.guns.range"

describe("hooks", function()
  local gun, hooks, faults, log

  before_each(function()
    gun, hooks, faults = range.hooked { projectile = ls.projectile { speed = 100, lifetime = 2 } }
  end)

  local function logger(word)
    return function()
      log[#log + 1] = word
    end
  end

  local function logged(targets)
    log = {}
    range.shoot(gun, targets)
    return table.concat(log, " ")
  end

  describe("order", function()
    it("is target, request, shot and fired, once each for a shot", function()
      for _, event in ipairs { "no_shot", "fired", "shot", "request", "target" } do
        hooks:on(event, "log", logger(event))
      end
      assert.equal("target request shot fired", logged())
      assert.equal("target request no_shot", logged { { 900, 0 } })
      assert.equal("", logged {})
      hooks:off("log", "shot")
      assert.equal("target request fired", logged())
      hooks:off("log")
      assert.equal("", logged())
    end)

    it("is by priority, then by adding, and a replacement keeps its turn", function()
      hooks:on("shot", "a", logger "a")
      hooks:on("shot", "late", logger "late", 5)
      hooks:on("shot", "b", logger "b")
      hooks:on("shot", "early", logger "early", -0.5)
      assert.equal("early a b late", logged())
      hooks:on("shot", "a", logger "A")
      assert.equal("early A b late", logged())
      hooks:on("shot", "early", logger "last", 9)
      assert.equal("A b late last", logged())
    end)

    it("survives adding, replacing and removing from inside a handler", function()
      hooks:on("shot", "a", function()
        log[#log + 1] = "a"
        hooks:off("a")
        hooks:off("b")
        hooks:on("shot", "c", logger "C")
        hooks:on("shot", "new", logger "new", -1)
      end)
      for _, id in ipairs { "b", "c", "d" } do
        hooks:on("shot", id, logger(id))
      end
      assert.equal("a C d", logged())
      assert.equal("new C d", logged())
    end)
  end)

  describe('"target"', function()
    it("offers each target with its time to hit, and the lowest score wins", function()
      local targets, scores = { { 10, 0 }, { 900, 0 }, { 0, 50 } }, {}
      hooks:on("target", "furthest", function(candidate)
        assert(candidate.gun == gun and candidate.target == targets[candidate.index])
        scores[candidate.index], candidate.score = candidate.score, -candidate.score
      end)
      assert.equal(3, range.shoot(gun, targets).index)
      expect.near(scores[1], 0.1)
      expect.near(scores[3], 0.5)
      assert.is_nil(scores[2])
      assert.same({}, faults)
    end)

    it("gives way to the next after a veto, which ends the event", function()
      hooks:on("target", "veto", function(candidate)
        return candidate.index ~= 1
      end)
      hooks:on("target", "log", logger "offer")
      assert.equal("offer", logged { { 10, 0 }, { 0, 50 } })
      expect.near(gun.target, { 0, 50 })
      assert.is_nil(range.shoot(gun, { { 10, 0 } }))
    end)

    it("offers the rest at math.huge when none can be hit, and says why", function()
      local scores, refusals = {}, {}
      hooks:on("target", "watch", function(candidate)
        scores[candidate.index] = candidate.score
        return candidate.index ~= 3
      end)
      hooks:on("no_shot", "watch", function(reason, request)
        refusals[#refusals + 1] = { reason, request.index }
      end)
      assert.is_nil(range.shoot(gun, { { 900, 0 }, { 500, 0 }, { 300, 0 } }))
      assert.same({ math.huge, math.huge, math.huge }, scores)
      assert.same({ { "out_of_range", 2 } }, refusals)
    end)

    it("lets a handler shorten the list", function()
      local targets = { { 30, 0 }, { 20, 0 }, { 10, 0 } }
      hooks:on("target", "reap", function()
        targets[3] = nil
      end)
      assert.equal(2, range.shoot(gun, targets).index)
    end)
  end)

  describe('"request"', function()
    it("changes the projectile, the target and the options, for that request alone", function()
      local keys, targets = { speed = 40, gravity = { 0, -10 } }, { { 10, 0 }, { 80, 0 } }
      local shell = ls.projectile(keys)
      hooks:on("request", "lob", function(request)
        assert(next(request.options) == nil and request.projectile == gun.projectile)
        request.projectile, request.target, request.options.arc = shell, targets[2], "high"
      end)
      for _ = 1, 2 do
        local shot = expect.hits(keys, { 80, 0 }, range.shoot(gun, targets))
        assert.same({ shell, targets[2], 2 }, { shot.projectile, shot.target, shot.index })
        assert.is_true(shot.yaw > 1)
      end
      assert.same({}, faults)
    end)

    it("cannot add to the gun's own list of surfaces", function()
      gun.aim = { avoid = { ls.surface.sphere({ 0, 90 }, 1) } }
      hooks:on("request", "wall", function(request)
        table.insert(request.options.avoid, ls.surface.sphere({ 20, 0 }, 1))
      end)
      assert.equal(2, range.shoot(gun, { { 50, 0 }, { -60, 0 } }).index)
      assert.equal(1, #gun.aim.avoid)
    end)

    it("cannot change the gun's own hitbox, nor the game's vector for it", function()
      hooks:on("request", "wider", function(request)
        request.options.hitbox.x = 50
      end)
      for _, size in ipairs { { x = 4, y = 4 }, ls.vec2(4, 4) } do
        gun.aim = { hitbox = size }
        expect.near(range.shoot(gun).time, 0.25)
        assert.same({ 4, 4 }, { size.x, gun.aim.hitbox.x })
      end
    end)

    it("cannot change the gun's own bank", function()
      gun.aim = { bank = { surface = { ls.surface.sphere({ 0, 90 }, 1) } } }
      hooks:on("request", "wall", function(request)
        request.options.bank.most = 0
        table.insert(request.options.bank.surface, ls.surface.sphere({ 20, 0 }, 1))
      end)
      assert.equal(2, range.shoot(gun, { { 50, 0 }, { -60, 0 } }).index)
      assert.same({ 1 }, { #gun.aim.bank.surface, gun.aim.bank.most })
    end)

    it("can bring a target into range", function()
      hooks:on("request", "boost", function(request)
        request.options.speed = 200
      end)
      assert.equal(2, range.shoot(gun, { { 900, 0 }, { 300, 0 } }).index)
    end)
  end)

  describe('"no_shot"', function()
    it("gives the reason for the nearest target, of any kind", function()
      local reasons = {}
      hooks:on("no_shot", "watch", function(reason, request)
        reasons[#reasons + 1] = reason .. " " .. request.index
      end)
      local function hovering()
        return { 0, 400 }
      end
      local path = ls.motion.path { points = { { 300, 0 }, { 900, 0 } }, speed = 1 }
      gun.aim = { avoid = ls.surface.sphere({ -20, 0 }, 5) }
      range.shoot(gun, { { 900, 0 }, hovering })
      range.shoot(gun, ls.bodies { { 900, 0 }, hovering, path })
      range.shoot(gun, { path, { -50, 0 } })
      range.shoot(gun, { { 0, 0 } })
      assert.same({ "out_of_range 2", "out_of_range 3", "blocked 2", "too_close 1" }, reasons)
    end)
  end)

  describe("held fire", function()
    for _, event in ipairs { "request", "shot" } do
      it("from " .. event .. " keeps tracking and spends no cooldown", function()
        hooks:on(event, "hold", function()
          return false
        end)
        assert.same({}, gun:update(0.1, { { 0, 50 } }))
        expect.near(gun.turret:angles(), math.pi / 2)
        hooks:off("hold")
        assert.equal(0, gun:update(0.1, { { 0, 50 } })[1].delay)
      end)
    end
  end)

  describe('"shot" and "fired"', function()
    it("change the origin and the velocity, as any kind of vector", function()
      local seen
      hooks:on("shot", "bend", function(shot)
        shot.origin.y, shot.velocity, shot.damage = 3, { 7, 8 }, 5
      end)
      hooks:on("fired", "watch", function(shot)
        seen = shot
      end)
      local shot = range.shoot(gun)
      assert.is_true(shot == seen and shot.damage == 5)
      assert.is_true(shot.origin == ls.vec2(0, 3) and shot.velocity == ls.vec2(7, 8))
    end)

    it("only watch once it has left", function()
      hooks:on("fired", "meddle", function(shot, request)
        shot.velocity.x, shot.delay, request.index = 0, 9, 9
        return false
      end)
      local seen
      hooks:on("fired", "watch", function(shot, request)
        seen = { shot.velocity.x, shot.delay, request.index }
      end)
      expect.near(range.shoot(gun).velocity, { 100, 0 })
      assert.same({ 100, 0, 1 }, seen)
    end)
  end)

  describe("a faulty handler", function()
    for _, case in ipairs {
      { "target", "score = 0 / 0", "score" },
      { "target", "score = nil", "score" },
      { "target", "index = 2", "index" },
      { "target", "score = -it.score; error('oops')", "oops" },
      { "request", "projectile = 5", "projectile" },
      { "request", "target = { 0 / 0, 0 }", "target" },
      { "request", "target = { 1, 2, 3 }", "target" },
      { "request", "target = function() error('oops') end", "oops" },
      { "request", "index = 'x'", "index" },
      { "request", "options = nil", "options" },
      { "request", "options.ark = 'high'", "ark" },
      { "request", "options.speed = -1", "speed" },
      { "request", "options.delay = 1", "delay" },
      { "request", "options.speed = 70; error('oops')", "oops" },
      { "shot", "velocity = { 0 / 0, 0 }", "velocity" },
      { "shot", "velocity = { 1, 2, 3 }", "velocity" },
      { "shot", "velocity.x = 0 / 0", "velocity.x" },
      { "shot", "velocity = it.velocity * 1e308", "velocity.x" },
      { "shot", "origin.y = math.huge", "origin.y" },
      { "shot", "origin = nil", "origin" },
      { "shot", "origin = 5", "origin" },
      { "shot", "time = 0 / 0", "time" },
      { "shot", "delay = 5", "delay" },
      { "shot", "velocity.y = 5; error('oops')", "oops" },
      { "fired", "velocity = nil; error('oops')", "oops" },
    } do
      local event, action, word = case[1], case[2], case[3]
      it(("that does %s.%s is reported and undone"):format(event, action), function()
        local source = ("\nreturn function(it) it.%s end"):format(action)
        hooks:on(event, "bad", compat.load(source, "=game")())
        hooks:on(event, "next", logger "next")
        log = {}
        local shot = range.shoot(gun, { { 50, 0 }, { 0, 90 } })
        expect.near(shot.velocity, { 100, 0 })
        expect.near(shot.origin, { 0, 0 })
        assert.same({ 1, 0, "next" }, { shot.index, shot.delay, log[1] })
        assert.same({ "bad", event }, { faults[1].id, faults[1].event })
        expect.says(faults[1].message, "game:2:", word)
      end)
    end

    it("leaves the changes of the others in place", function()
      for priority, speed in ipairs { 70, -1 } do
        hooks:on("request", "speed " .. speed, function(request)
          request.options.speed = speed
        end, priority)
      end
      assert.equal(70, range.shoot(gun).speed)
      assert.same({ 1, "speed -1" }, { #faults, faults[1].id })
    end)

    it("may update another gun, but not its own", function()
      local other, inner = range.gun(), nil
      hooks:on("fired", "again", function()
        inner = range.shoot(other)
        gun:update(1, {})
      end)
      assert.is_true(range.shoot(gun).index == 1 and inner.index == 1)
      expect.says(faults[1].message, "already being updated")
    end)

    it("goes to stderr, once, if on_error is missing or fails", function()
      local stderr, lines = io.stderr, {}
      finally(function()
        rawset(io, "stderr", stderr)
      end)
      rawset(io, "stderr", {
        write = function(_, line)
          lines[#lines + 1] = line
        end,
      })
      hooks:on("shot", "bad", function()
        error("oops")
      end)
      hooks.on_error = nil
      assert.is_truthy(range.shoot(gun) and range.shoot(gun))
      hooks.on_error = "print"
      assert.is_truthy(range.shoot(gun))
      assert.equal(2, #lines)
      expect.says(lines[1], '"bad"', '"shot"', "oops")
      expect.says(lines[2], "oops", "on_error")
    end)
  end)
end)

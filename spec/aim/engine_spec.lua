local Scene = require "spec.support.scene"
local expect = require "spec.support.expect"
local ls = require "leadshot"
local stepper = require "spec.support.stepper"

local near, refuses, hits, with = expect.near, expect.refuses, expect.hits, Scene.with
local ORIGIN, DOWN = { 0, 0 }, { 0, -10 }

local function every_engine()
  local engines = { exact = "exact" }
  for name in pairs(stepper.engines) do
    engines[name] = name
  end
  for _, letters in ipairs { "adm", "amd", "dam", "dma", "mad", "mda" } do
    local order = {}
    for letter in letters:gmatch(".") do
      order[#order + 1] = ({ a = "accelerate", d = "damp", m = "move" })[letter]
    end
    for _, damping in ipairs { "rational", "linear", "power", "exp" } do
      engines[letters .. " " .. damping] = { order = order, damping = damping }
    end
  end
  return engines
end

describe("an engine", function()
  -- Two steps of 1 s from the velocity (8, 0), under a gravity of 16 and a damping of 1/2, by hand.
  for name, arrival in pairs {
    love = { 80 / 9, -256 / 9 },
    box2d3 = { 80 / 9, -128 / 3 },
    godot = { 6, -40 },
    velocity_first = { 6, -40 },
    bullet = { 6, -40 },
    jolt = { 6, -20 },
    physx = { 6, -20 },
    position_first = { 12, -16 },
    chipmunk = { 12, -16 },
    ode = { 12, -40 },
  } do
    it("steps as " .. name .. " does", function()
      local keys = { gravity = { 0, -16 }, damping = 0.5, engine = name, step = 1 }
      near(ls.projectile(keys):aim(ORIGIN, arrival, { time = 2 }).velocity, { 8, 0 })
      near(stepper.fly(keys, ORIGIN, { 8, 0 }, 2), arrival)
    end)
  end

  it("goes straight between steps", function()
    local rock = ls.projectile { gravity = { 0, -16 }, engine = "love", step = 1 }
    near(rock:aim(ORIGIN, { 2, -4 }, { time = 0.25 }).velocity, { 8, 0 })
    near(rock:aim(ORIGIN, { 12, -32 }, { time = 1.5 }).velocity, { 8, 0 })
  end)

  it("hits on both arcs, in every order and with every damping rule", function()
    for _, engine in pairs(every_engine()) do
      for _, drag in ipairs { 0, 0.004 } do
        local keys =
          { speed = 30, gravity = DOWN, damping = 0.2, quadratic_drag = drag, engine = engine }
        keys.step = engine ~= "exact" and 1 / 20 or nil
        local shots = ls.projectile(keys):solutions(ORIGIN, { 30, 4 })
        assert.equal(2, #shots)
        hits(keys, { 30, 4 }, shots[1])
        hits(keys, { 30, 4 }, shots[2])
      end
    end
  end)

  it("is as exact with a damping of 1e-12, or of 1e-300, as with none", function()
    for _, engine in pairs(every_engine()) do
      local keys =
        { speed = 30, gravity = DOWN, engine = engine, step = engine ~= "exact" and 1 / 60 or nil }
      local plain =
        hits(keys, { 70, 3 }, ls.projectile(keys):aim(ORIGIN, { 70, 3 }, { arc = "high" }))
      for _, damping in ipairs { 1e-12, 1e-300 } do
        local shot = ls.projectile(with(keys, { damping = damping }))
          :aim(ORIGIN, { 70, 3 }, { arc = "high" })
        near(shot.velocity, plain.velocity, 1e-9)
        near(shot.time, plain.time, 1e-10)
      end
    end
  end)

  it("has the closed form of exact damping, and the range speed / damping", function()
    local puck = ls.projectile { speed = 10, damping = 0.5 }
    near(puck:aim(ORIGIN, { 15, 0 }).time, 2 * math.log(4))
    near(puck:aim(ORIGIN, { 19.99998, 0 }).time, 2 * math.log(1e6), 1e-3)
    refuses("out_of_range", puck:aim(ORIGIN, { 20.00002, 0 }))
  end)

  it("lets a target walk into a shot that damping has stopped", function()
    local keys = { speed = 10, damping = 50 }
    local walker = { x = 100, y = 0.1, vx = -1, vy = 0 }
    local shots = ls.projectile(keys):solutions(ORIGIN, walker)
    assert.equal(2, #shots)
    near(shots[1].time, 100 - math.sqrt(0.03))
    near(shots[2].time, 100 + math.sqrt(0.03))
  end)

  it("lobs to an apex through air", function()
    local keys = { gravity = DOWN, quadratic_drag = 0.005, engine = "love", step = 1 / 60 }
    local shot = hits(keys, { 50, 2 }, ls.projectile(keys):aim(ORIGIN, { 50, 2 }, { apex = 15 }))
    local at, top = stepper.flight(keys, ORIGIN, shot.velocity), 0
    for step = 0, 240 do
      top = math.max(top, at(step / 60).y)
    end
    near(top, 15, 1e-4)
    refuses("out_of_range", ls.projectile(keys):aim(ORIGIN, { 50, 16 }, { apex = 15 }))
  end)

  it("holds over nearly a million steps", function()
    local shot = ls.projectile({ gravity = DOWN, engine = "love", step = 1e-4 })
      :aim(ORIGIN, { 99, 0 }, { time = 99 })
    near(shot.velocity, { 1, 5 * (99 + 1e-4) })
  end)
end)

describe("max_speed", function()
  local keys = { speed = 10, gravity = DOWN, engine = "godot", step = 1 / 100 }

  it("refuses a shot that would pass it on the way down", function()
    -- A fall of 15 from a speed of 10 ends at a speed of 20.
    hits(keys, { 5, -15 }, ls.projectile(with(keys, { max_speed = 20.2 })):aim(ORIGIN, { 5, -15 }))
    refuses("too_fast", ls.projectile(with(keys, { max_speed = 19.8 })):aim(ORIGIN, { 5, -15 }))
  end)

  it("counts the inherited velocity", function()
    local dart, rider =
      ls.projectile(with(keys, { max_speed = 12 })), { x = 0, y = 0, vx = 9, vy = 0 }
    refuses("too_fast", dart:aim(rider, { 8, 0 }, { arc = "low" }))
  end)

  it("bounds a free speed", function()
    local capped = ls.projectile(with(keys, { speed = false, max_speed = 25 }))
    hits(keys, { 40, 0 }, capped:aim(ORIGIN, { 40, 0 }, { time = 3 }))
    refuses("too_fast", capped:aim(ORIGIN, { 40, 0 }, { time = 1 }))
  end)

  it("ranks below an obstacle, and is not blamed for a target out of range", function()
    local dart = ls.projectile(with(keys, { max_speed = 13 }))
    -- Riding forward, the low arc leaves at nearly 15, and the high one at under 10.
    local rider, roof = { x = 0, y = 0, vx = 5, vy = 0 }, ls.surface.plane({ 0, 3 }, { 0, -1 })
    assert.equal(1, #dart:solutions(rider, { 4, 0 }))
    refuses("too_fast", dart:aim(rider, { 4, 0 }, { arc = "low" }))
    refuses("blocked", dart:aim(rider, { 4, 0 }, { avoid = roof }))
    refuses("out_of_range", dart:aim(rider, { 400, 0 }))
  end)
end)

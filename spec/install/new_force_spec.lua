-- Adds a force to a copy of the source, by the three edits that docs/architecture.md names.
local Sandbox = require "spec.install.sandbox"
local manual = require "spec.support.manual"

local FIELD = {
  file = "leadshot/projectile.h",
  before = "} ls_projectile_def;",
  text = "double sway;\n",
}
local ROW = {
  file = "physics/projectile_keys.h",
  before = "    X(gravity,",
  text = "X(sway, NUMBER, LSI_ANY, 0, LSI_KEEPS_NONE) \\\n",
}
local TERM = {
  file = "physics/forces.c",
  before = "    return sum;",
  text = "sum.x += def->sway * cos(time);\n",
}

-- Flies each shot by Runge-Kutta. Without the new key, each case would take a short cut.
local SHOTS = [[
  local ls = require "leadshot"
  local SWAY, GRAVITY = 6, ls.vec2(0, -10)
  local foe = { x = 120, y = 10, vx = -4, vy = 1 }

  local function check(name, keys, shot, reason)
    assert(shot, name .. ": " .. tostring(reason))
    local function pull(v, t)
      local resistance = (keys.damping or 0) + (keys.quadratic_drag or 0) * v:length()
      return GRAVITY + ls.vec2(SWAY * math.cos(t), 0) - v * resistance
    end
    local p, v, h = shot.origin, shot.velocity, shot.time / 500
    for step = 0, 499 do
      local a = pull(v, step * h)
      local b = pull(v + a * (h / 2), (step + 0.5) * h)
      local c = pull(v + b * (h / 2), (step + 0.5) * h)
      local d = pull(v + c * h, (step + 1) * h)
      p, v = p + (v + (a + b + c) * (h / 6)) * h, v + (a + (b + c) * 2 + d) * (h / 6)
    end
    local miss = p:distance({ foe.x + foe.vx * shot.time, foe.y + foe.vy * shot.time })
    assert(miss < 1e-6 * (shot.speed * shot.time + 100), name .. " missed by " .. miss)
    print("hit")
  end

  for _, keys in ipairs { {}, { damping = 0.1 }, { quadratic_drag = 0.002 } } do
    keys.speed, keys.gravity, keys.sway, keys.lifetime = 60, GRAVITY, SWAY, 30
    local shell = ls.projectile(keys)
    check("aim", keys, shell:aim({ 0, 0 }, foe))
    check("a lob", keys, shell:aim({ 0, 0 }, foe, { arc = "high" }))
    check("least_speed", keys, shell:aim({ 0, 0 }, foe, { least_speed = true }))
    check("a turret", keys, ls.turret { muzzle = { 2, 0.5 } }:aim(shell, foe))
    check("a batch", keys, shell:aim_many({ { 0, 0 } }, { foe }):get(1))
    local shot = shell:aim({ 0, 0 }, foe)
    assert(shell:flight(shot.origin, shot.velocity):at(shot.time):distance(shot.point) < 1e-3)
  end

  -- Only the new force brings this target in range, so no bound may rule it out.
  local pebble = ls.projectile { speed = 10, gravity = GRAVITY, sway = SWAY, lifetime = 30 }
  foe = { x = 12, y = 0, vx = 0, vy = 0 }
  assert(not pebble:with { sway = false }:aim({ 0, 0 }, foe))
  check("past the plain range", {}, pebble:aim({ 0, 0 }, foe))
  assert(pebble:soonest({ { 0, 0 } }, { foe })[1] == 1)
]]

describe("a new force #install", function()
  local box

  local function insert(edit)
    local path = "csrc/core/" .. edit.file
    local text = manual.read(box.path .. "/" .. path)
    local place = assert(text:find(edit.before, 1, true), edit.before)
    box:write(path, text:sub(1, place - 1) .. edit.text .. text:sub(place))
  end

  before_each(function()
    box = Sandbox.new()
    box:run('cp -r "$PROJECT/csrc" .')
  end)

  after_each(function()
    box:remove()
  end)

  it("does not compile until it says what it promises", function()
    insert(FIELD)
    local output, status = box:try("cc -fsyntax-only csrc/core/layer_physics.c")
    assert.are_not.equal(0, status)
    assert.matches("every_field_of_a_projectile_has_a_row", output, 1, true)
  end)

  it("that promises nothing is aimed and flown right, from Lua", function()
    insert(FIELD)
    insert(ROW)
    insert(TERM)
    box:write("shots.lua", SHOTS)
    local output = box:run([[
      mkdir leadshot
      cc -shared -fPIC -DLSI_CHECKED -Icsrc/core -I"$("$PROJECT/.make/lua-include" lua5.4)" \
        csrc/core/*.c csrc/lua/*.c -lm -o leadshot/core.so
      LUA_CPATH='./?.so' LUA_PATH="$PROJECT/lua/?.lua;$PROJECT/lua/?/init.lua" lua5.4 shots.lua
    ]])
    assert.equal(("hit\n"):rep(16), output)
  end)
end)

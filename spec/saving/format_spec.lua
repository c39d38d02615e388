local expect = require "spec.support.expect"
local ls = require "leadshot"
local manual = require "spec.support.manual"
local plain = require "spec.saving.plain"
local watched_hooks = require "spec.support.watched_hooks"

-- The gun and the fight that format_1.txt was saved from, after 240 frames.
local function new_gun(keys)
  keys = keys or { track = true, range = 500, priority = { most = "gold" } }
  keys.projectile, keys.cooldown, keys.spread = ls.projectile { speed = 500 }, 0.07, 0.01
  keys.turret = ls.turret { muzzle = { 9, 0 }, yaw = { min = -3, max = 3, speed = 2 } }
  return ls.gun(keys)
end

local function new_foes()
  return { { x = 900, y = 0, gold = 9 }, { x = 200, y = 0, gold = 1 } }
end

local function fight(gun, foes, first, last)
  local shot
  for frame = first, last do
    foes[2].y = 40 * math.sin(frame / 8)
    shot = gun:update(1 / 60, foes)[1] or shot
  end
  return shot
end

describe("a file of format 1", function()
  it("opens, and its gun goes on as it did then", function()
    local foes, saved = new_foes(), plain.read(manual.read("spec/saving/format_1.txt"))
    local gun = ls.restore(new_gun(), saved, foes)
    assert.same({ foes[2], "cooling" }, { gun.target, gun:hold_reason() })
    expect.near(gun.time, 4)
    expect.near(gun.turret.position, { 5, -3 })
    expect.near(gun:tracker_of(foes[2]):at(0.5), { 200, 40 * math.sin(270 / 8) }, 2)
    expect.near(fight(gun, foes, 241, 244).velocity, { 488.533, 106.467 }, 1e-3)
  end)
end)

describe("ls.restore", function()
  local foes, gun = new_foes(), new_gun()
  fight(gun, foes, 1, 30)
  local text = plain.write(ls.save(gun, foes))

  --- Calls `visit(holder, key)` for every field, and for the first and last items of every list.
  local function walk(value, visit)
    for key, item in pairs(value) do
      if type(key) == "string" or key == 1 or key == #value then
        visit(value, key)
        if type(item) == "table" then
          walk(item, visit)
        end
      end
    end
  end

  it("raises and changes nothing, whichever value is lost or spoilt", function()
    local other, saved, count = new_gun(), plain.read(text), 0
    local before = plain.write(ls.save(other, foes))
    walk(saved, function(holder, key)
      local sound = holder[key]
      -- A list that has lost its first item may pass for an empty one.
      for attempt = key == 1 and #holder > 1 and 2 or 1, 4 do
        holder[key] = ({ nil, 0 / 0, print, "spoilt" })[attempt]
        if not (attempt == 4 and (key == "holder" or key == "most")) then
          expect.raises({ "restore: ", "saved" }, function()
            ls.restore(other, saved, foes)
          end)
          count = count + 1
        end
      end
      holder[key] = sound
    end)
    assert.is_true(count > 250)
    assert.equal(before, plain.write(ls.save(other, foes)))
  end)

  it("leaves a gun that works or says why not, whichever number is changed", function()
    local saved = plain.read(text)
    walk(saved, function(holder, key)
      local sound = holder[key]
      for _, number in
        ipairs(type(sound) == "number" and { 0, -1, 17, 1e-300, 1e300, -1e300 } or {})
      do
        holder[key] = number
        local ok, other = pcall(ls.restore, new_gun(), saved, foes)
        if ok then
          local ran, shot = pcall(fight, other, foes, 31, 36)
          assert(
            ran and (not shot or shot.velocity:length() < 501)
              or tostring(shot):find("gun:update: "),
            shot
          )
        end
      end
      holder[key] = sound
    end)
  end)

  it("names a table that is for another object or release", function()
    local saved, newer = plain.read(text), plain.read(text)
    local narrow = ls.turret { muzzle = { 9, 0 }, yaw = { min = 1, max = 2 } }
    newer.format = 2
    for words, arguments in pairs {
      [{ "format", "later release" }] = { new_gun(), newer },
      [{ "kind", '"turret"', '"gun"' }] = { narrow, saved },
      [{ "track", "definition" }] = { new_gun {}, saved },
      [{ "targets[2]", "only 1" }] = { new_gun(), saved, { foes[1] } },
      [{ "limits" }] = { narrow, ls.save(gun.turret) },
      [{ "dimension", "3D" }] = { ls.turret { muzzle = { 0, 0, 1 } }, ls.save(narrow) },
      [{ "the object", "a gun" }] = { gun.projectile, saved },
      [{ "saved", "nil" }] = { gun },
    } do
      expect.raises(words, function()
        ls.restore(arguments[1], arguments[2], arguments[3])
      end)
    end
  end)

  it("goes by the order of the next list when it is given no targets", function()
    local twins, other = plain.round_trip(foes), ls.restore(new_gun(), plain.read(text))
    local first = ls.restore(new_gun(), plain.read(text), foes)
    assert.equal(fight(first, foes, 31, 200).velocity, fight(other, twins, 31, 200).velocity)
  end)

  it("refuses a gun that is being updated, as ls.save does", function()
    local hooks, faults = watched_hooks()
    hooks:on("update", "save", function(busy)
      ls.save(busy)
    end)
    hooks:on("update", "restore", function(busy)
      ls.restore(busy, ls.save(new_gun {}))
    end)
    new_gun({ hooks = hooks }):update(0, {})
    assert.equal(2, #faults)
    for _, fault in ipairs(faults) do
      expect.says(fault.message, fault.id .. ": this gun is in the middle of an update")
    end
  end)
end)

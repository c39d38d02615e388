-- The recipe of docs/hosts.md, in a real server on loopback, with mod security on.
local Sandbox = require "spec.install.sandbox"
local manual = require "spec.support.manual"

local SETTINGS = [[
bind_address = 127.0.0.1
ipv6_server = false
enable_ipv6 = false
server_announce = false
secure.enable_security = true
mg_name = singlenode
]]

-- The server runs this callback and then moves its entities by the same `dt`. The last step
-- overshoots the shot's time, so the gap is taken back to then from the state that the server has.
local TRIAL = [[
minetest.register_entity("archers:sheep", { initial_properties = { physical = false } })
local flying, sheep, time_left

local function start()
  sheep = minetest.add_entity(vector.new(12, 3, 11), "archers:sheep")
  sheep:set_velocity(vector.new(-2, 0, 1))
  flying, time_left = shoot(vector.new(1, 2, 1), sheep)
end

local function report()
  local gap = flying:get_pos() - sheep:get_pos() + GRAVITY * (time_left ^ 2 / 2)
    + (flying:get_velocity() - sheep:get_velocity()) * time_left
  assert(loadfile(minetest.get_modpath("archers") .. "/smoke.lua"))()
  print(("%s missed by %.6f"):format(leadshot.backend, vector.length(gap)))
  minetest.request_shutdown()
end

minetest.register_globalstep(function(dt)
  local middle = vector.new(8, 8, 8)
  if not flying then
    minetest.forceload_block(middle, true)
    minetest.emerge_area(middle, middle)
    if minetest.compare_block_status(middle, "active") then
      start()
      time_left = time_left - dt
    end
  elseif time_left > 0 then
    time_left = time_left - dt
  elseif sheep then
    report()
    sheep = nil
  end
end)
]]

describe("Luanti #install #luanti", function()
  it("runs the manual's mods, and the arrow hits", function()
    local box = Sandbox.new()
    finally(function()
      box:remove()
    end)
    box:run([[
      mkdir -p world/game/mods/leadshot world/game/mods/archers
      folder=~/world/game/mods/leadshot/leadshot
      (cd "$PROJECT" && .make/dropin-lua "$folder" build/wasm/leadshot/core.lua)
      echo 'title = Range' >world/game/game.conf
      echo 'gameid = range' >world/world.mt
      cd world/game/mods
      echo 'name = leadshot' >leadshot/mod.conf
      printf 'name = archers\ndepends = leadshot\n' >archers/mod.conf
      sed 's/require(.*)/leadshot/; /mods.load/d; /the mod.s/d' \
        "$PROJECT/spec/smoke.lua" >archers/smoke.lua
    ]])
    local blocks = manual.blocks("docs/hosts.md", "lua luanti")
    box:write("world/game/mods/leadshot/init.lua", blocks[1].code)
    box:write("world/game/mods/archers/init.lua", blocks[2].code .. TRIAL)
    box:write("settings.conf", SETTINGS)
    local output = box:run([[
      cd "$PROJECT"
      timeout 200 .make/runtimes/luanti build/luanti --config ~/settings.conf --world ~/world \
        --port $((20000 + $$ % 10000))
    ]])
    assert.matches("listening on 127.0.0.1", output, 1, true)
    assert.matches("1 passed, 0 failed", output, 1, true)
    assert.not_matches("[Gg]lobal", output)
    assert(tonumber(output:match("lua missed by (%S+)")) < 0.001, output)
  end)
end)

-- Loads the drop-in under the name in $MODULE, as a player's machine would: with no Lua installed.
-- $THREADS love.threads load it first, all at once, and must agree with the main thread.
package.path, package.cpath = "", ""

local DIGEST = [[
  package.path, package.cpath = "", ""
  local ls = require(os.getenv("MODULE"))
  local shell = ls.projectile({ speed = 60, gravity = { 0, 10 }, quadratic_drag = 0.002 })
  local sum = 0
  for step = 1, 200 do
    local target = { x = 20 + step / 2.5, y = 0, vx = 1, vy = -1 }
    sum = sum + shell:aim({ 0, 0 }, target).time + select(2, ls.lead({ 0, 0 }, target, { 1, 2 }, 9))
  end
  love.thread.getChannel("sums"):push(sum)
]]

function love.errorhandler(message)
  print(message)
  os.exit(1)
end

function love.load()
  local threads = {}
  for index = 1, tonumber(os.getenv("THREADS") or 0) do
    threads[index] = love.thread.newThread(DIGEST)
    threads[index]:start()
  end
  for _, thread in ipairs(threads) do
    thread:wait()
    assert(not thread:getError(), thread:getError())
  end
  assert(loadstring(DIGEST))()
  local sums = love.thread.getChannel("sums")
  local sum = sums:pop()
  for _ = 1, #threads do
    assert(sums:pop() == sum, "a thread got another answer")
  end

  love.filesystem.load("smoke.lua")(os.getenv("MODULE"))
  require(os.getenv("MODULE") .. ".love")
  local ls = require(os.getenv("MODULE"))
  if ls.backend == "lua" then
    print("backend lua: " .. ls.backend_reason)
  end
  for line in io.lines("/proc/self/maps") do
    if line:find("r%-xp.*leadshot%-linux") then
      print("loaded " .. line:match("/.*"))
    end
  end
  love.event.quit()
end

--- Reads projectiles, targets and obstacles from love.physics, and draws for debugging.
local root = (...):match("^(.*)[./]love$")
local ls = require(root)
local check = require(root .. ".love.check")

--- Box2D moves a body at most this many metres in a step, and slows it to fit.
local MAX_TRANSLATION = 2

---@class leadshot.love
local adapter = {
  surface = require(root .. ".love.surface"),
  bounce = require(root .. ".love.bounce"),
  draw = require(root .. ".love.draw"),
}

--- The projectile that flies as `body` would, given its settings now.
---@param body any a dynamic or kinematic Body
---@param options table `step`, the dt of World:update, and any other key of ls.projectile
---@return leadshot.Projectile
function adapter.projectile(body, options)
  local name = "love.projectile"
  check.object(name, body, "Body")
  if type(options) ~= "table" then
    check.wrong(name, "options", "a table with a step", options)
  end
  local step = options.step
  if not (check.is_finite(step) and step > 0) then
    check.wrong(name, "step", "the fixed dt that World:update is given, such as 1 / 60", step)
  end
  if body:getType() == "static" then
    check.raise(name, 'the Body is static, so it cannot fly; make it "dynamic"')
  end

  local cap = MAX_TRANSLATION * love.physics.getMeter() / step
  if options.max_speed == nil and type(options.speed) == "number" and options.speed > cap then
    local limit = "at most %g, the engine's cap of 2 * love.physics.getMeter() / step"
    check.wrong(name, "speed", limit:format(cap), options.speed)
  end

  local keys = { engine = "love", max_speed = cap, gravity = { 0, 0 } }
  -- A kinematic body keeps these settings, but the engine never applies them.
  if body:getType() == "dynamic" then
    -- LÖVE 12 lets a body have no mass, and then gives it no weight.
    local scale = body:getMass() > 0 and body:getGravityScale() or 0
    keys.gravity = ls.vec2(body:getWorld():getGravity()) * scale
    keys.damping = body:getLinearDamping()
  end
  for key, value in pairs(options) do
    keys[key] = value or nil
  end
  return ls.projectile(keys)
end

--- A Body as a shooter or a target. Every read asks the engine.
---@class leadshot.love.View
---@field body any the Body
---@field position leadshot.Vec2 the centre of mass; the next read refills this vector
---@field velocity leadshot.Vec2 likewise
---@field acceleration? leadshot.Vec2 the game's to set

---@param body any a Body
---@return leadshot.love.View
function adapter.body(body)
  check.object("love.body", body, "Body")
  local position, velocity = ls.vec2(), ls.vec2()

  -- The velocity is that of the centre of mass: a spinning body's origin does not fly straight.
  local function read(_, key)
    if key == "position" then
      check.alive("love.body", body, "Body")
      position.x, position.y = body:getWorldCenter()
      return position
    elseif key == "velocity" then
      check.alive("love.body", body, "Body")
      velocity.x, velocity.y = body:getLinearVelocity()
      return velocity
    end
  end

  local function write(view, key, value)
    if key == "position" or key == "velocity" then
      check.raise("love.body", ("%s is read from the Body, so set it there"):format(key))
    end
    rawset(view, key, value)
  end

  return setmetatable({ body = body }, { __index = read, __newindex = write })
end

return adapter

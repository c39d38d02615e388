--- The bounce table of a real body, by Box2D's rules for a contact between two fixtures.
local root = (...):match("^(.*)%.love%.")
local check = require(root .. ".love.check")
local shapes = require(root .. ".love.shapes")

local NAME = "love.bounce"
--- In metres a second. The engine gives no rebound to a slower blow.
local SLOWEST_BLOW = 1
--- A new fixture's.
local USUAL_FRICTION, USUAL_RESTITUTION = 0.2, 0

---@param body any
---@return any[]
local function solid_fixtures(body)
  local solid = {}
  for _, fixture in ipairs((body.getShapes or body.getFixtures)(body)) do
    solid[#solid + 1] = not fixture:isSensor() and fixture or nil
  end
  return solid
end

--- The material that the most of a world's static fixtures have.
---@param world any
---@return number friction, number restitution
local function ground_material(world)
  local counts, most = {}, 0
  local friction, restitution = USUAL_FRICTION, USUAL_RESTITUTION
  for _, body in ipairs(world:getBodies()) do
    for _, fixture in ipairs(body:getType() == "static" and solid_fixtures(body) or {}) do
      local material = fixture:getFriction() .. " " .. fixture:getRestitution()
      counts[material] = (counts[material] or 0) + 1
      if counts[material] > most then
        most, friction, restitution = most + 1, fixture:getFriction(), fixture:getRestitution()
      end
    end
  end
  return friction, restitution
end

--- The engine gives the moment of inertia about the body's origin.
---@param body any
---@param radius number
---@return number? inertia nil if the body cannot spin
local function inertia_of(body, radius)
  local mass, x, y = body:getMass(), body:getLocalCenter()
  local moment = body:getInertia() - mass * (x * x + y * y)
  local can_spin = not body:isFixedRotation() and moment > 0 and mass * radius > 0
  return can_spin and moment / (mass * radius * radius) or nil
end

--- How `body` bounces, slides and rolls on the static fixtures of its world, as it is set now.
---@param body any a Body whose one solid fixture is a circle
---@param surface leadshot.SurfaceLike the level
---@return leadshot.Bounce
return function(body, surface)
  check.object(NAME, body, "Body")
  if surface == nil then
    check.wrong(NAME, "surface", "what the body bounces on", surface)
  end
  local fixtures = solid_fixtures(body)
  local fixture = fixtures[1]
  if #fixtures ~= 1 or fixture:getType() ~= "circle" then
    local given = #fixtures == 1 and "a " .. fixture:getType() or #fixtures .. " solid fixtures"
    check.raise(
      NAME,
      "the Body must be one circle, since any other shape tumbles; it has " .. given
    )
  end
  local friction, restitution = ground_material(body:getWorld())
  restitution = math.max(restitution, fixture:getRestitution())
  local radius = shapes.of(fixture):getRadius()
  local inertia = inertia_of(body, radius)
  return {
    surface = surface,
    radius = radius,
    restitution = restitution,
    friction = math.sqrt(friction * fixture:getFriction()),
    rest_speed = restitution * SLOWEST_BLOW * love.physics.getMeter(),
    slide = true,
    inertia = inertia,
    angular_damping = inertia and body:getAngularDamping(),
  }
end

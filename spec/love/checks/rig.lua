-- Builds and steps real worlds.
local rig = {}

--- A body with one fixture. Returns both.
function rig.add(world, shape, x, y, kind)
  local body = love.physics.newBody(world, x or 0, y or 0, kind or "static")
  return body, love.physics.newFixture(body, shape)
end

function rig.ball(world, radius, x, y)
  return rig.add(world, love.physics.newCircleShape(radius), x, y, "dynamic")
end

--- Launches the body, and returns where the engine has it at the shot's time: between two steps,
--- on the line that joins them. `before_step` may apply forces.
function rig.fly(body, shot, step, before_step)
  body:setPosition(shot.origin:unpack())
  body:setLinearVelocity(shot.velocity:unpack())
  local whole, x, y = math.floor(shot.time / step), nil, nil
  for _ = 0, whole do
    x, y = body:getPosition()
    if before_step then
      before_step()
    end
    body:getWorld():update(step)
  end
  local share = shot.time / step - whole
  return { x + share * (body:getX() - x), y + share * (body:getY() - y) }
end

return rig

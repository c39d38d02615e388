-- Which way round the world's axes lie on the page.

local orientation = {}

---@class leadshot.command.View
---@field across integer the world's axis that runs to the right
---@field upward integer the one that runs up or down the page
---@field sign integer 1 if it runs up
---@field depth? integer the one that is looked along, in 3D
---@field up integer the world's up axis
---@field up_sign integer

---@param up? string as the scenario gives it
---@param gravity? number[]
---@param dimensions integer
---@return integer axis
---@return integer sign
function orientation.up(up, gravity, dimensions)
  local axis, sign = 2, 1
  if up then
    axis, sign = ("xyz"):find(up:sub(-1)) or axis, up:find("^%-") and -1 or 1
  elseif gravity then
    for index, pull in ipairs(gravity) do
      axis = math.abs(pull) > math.abs(gravity[axis]) and index or axis
    end
    sign = gravity[axis] > 0 and -1 or 1
  end
  if axis > dimensions then -- a flat world seen from above
    return 2, 1
  end
  return axis, sign
end

---Up is up the page. Seen from above, the world is right-handed.
---@param across integer
---@param upward integer
---@param up integer
---@param up_sign integer
---@param dimensions integer
---@return leadshot.command.View
function orientation.view(across, upward, up, up_sign, dimensions)
  local sign = (upward == up or across == up % 3 + 1) and up_sign or -up_sign
  local depth = dimensions == 3 and 6 - across - upward or nil
  return {
    across = across,
    upward = upward,
    sign = sign,
    depth = depth,
    up = up,
    up_sign = up_sign,
  }
end

---One view of a 2D scene. A 3D one is seen from its longer side, and from above.
---@param extents number[]
---@param up integer
---@param up_sign integer
---@return leadshot.command.View[]
function orientation.views(extents, up, up_sign)
  if #extents == 2 then
    return { orientation.view(3 - up, up, up, up_sign, 2) }
  end
  local across, depth = up % 3 + 1, (up + 1) % 3 + 1
  if extents[depth] > extents[across] or (extents[depth] == extents[across] and depth < across) then
    across, depth = depth, across
  end
  return {
    orientation.view(across, up, up, up_sign, 3),
    orientation.view(across, depth, up, up_sign, 3),
  }
end

return orientation

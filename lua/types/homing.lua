---@meta

---@class leadshot.HomingKeys
---@field turn_rate number In radians a second.
---@field law? "intercept"|"pursuit"|"navigation" "intercept" by default.
---@field gain? number Of "navigation"; 3 by default.
---@field cone? number A target further than this off the nose is not seen; pi by default.

---A missile's guidance. It holds no state, so missiles may share one.
---@class leadshot.Homing
---@field turn_rate number
---@field law "intercept"|"pursuit"|"navigation"
---@field gain number
---@field cone number
local Homing = {}

---The missile's new velocity: the same speed, turned by at most `turn_rate * dt`.
---@param missile leadshot.Body
---@param target leadshot.Target
---@param dt number
---@param into? table A vector to refill, or a table whose x, y and z are set.
---@return leadshot.Vector velocity
function Homing:steer(missile, target, dt, into) end

---@class leadshot
---@field homing fun(keys: leadshot.HomingKeys): leadshot.Homing

---@meta

---@class leadshot.SplashOptions: leadshot.AimOptions
---@field blast number The radius of the burst.
---@field weight? string The targets' field that says what each is worth; below zero for friends.

---@class leadshot.Projectile
local Projectile = {}

---The shot whose burst, at `point` after `time`, catches the most weight.
---@param from leadshot.Body
---@param targets leadshot.Targets
---@param options leadshot.SplashOptions
---@return leadshot.Shot? shot
---@return number|leadshot.Reason total_or_reason
---@return integer[]? indices of those that it catches
function Projectile:splash(from, targets, options) end

---@class leadshot.Turret
local Turret = {}

---As `projectile:splash`, from the muzzle.
---@param projectile leadshot.Projectile
---@param targets leadshot.Targets
---@param options leadshot.SplashOptions
---@return leadshot.Shot? shot
---@return number|leadshot.Reason total_or_reason
---@return integer[]? indices of those that it catches
function Turret:splash(projectile, targets, options) end

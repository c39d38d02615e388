---@meta

---The game's name for a field, a function of the object, or `false` for none.
---@alias leadshot.ViewSource string|false|(fun(object: any): any)

---@class leadshot.ViewKeys
---@field x? leadshot.ViewSource|number
---@field y? leadshot.ViewSource|number
---@field z? leadshot.ViewSource|number
---@field vx? leadshot.ViewSource|number
---@field vy? leadshot.ViewSource|number
---@field vz? leadshot.ViewSource|number
---@field position? leadshot.ViewSource
---@field velocity? leadshot.ViewSource
---@field acceleration? leadshot.ViewSource
---@field motion? leadshot.ViewSource
---@field corner? (string|number|fun(object: any): any)[] The sizes of a box whose least corner is the position.

---A live body for one of the game's objects. Other fields read and write through to that.
---@class leadshot.View
---@field object any
---@field size? leadshot.Vector With `corner`. The next read refills it.
---@field [any] any

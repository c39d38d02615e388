-- What the handlers of each event may change, and how a bad change is taken back.
local root = (...):match("^(.*)%.gun%.")
local copies = require(root .. ".gun.copies")
local misuse = require(root .. ".base.misuse")
local solver = require(root .. ".gun.solver")
local tables = require(root .. ".base.tables")

local event_rules = {}

---@class leadshot.Candidate
---@field gun leadshot.Gun
---@field target any
---@field index integer
---@field score number the lowest wins; at first the time to hit

---@class leadshot.Request
---@field gun leadshot.Gun
---@field projectile leadshot.Projectile
---@field target any
---@field index integer
---@field options table

event_rules.RAN_OUT = 'runs the solver out of its budget ("no_convergence")'

local SHOT_VECTORS = { "origin", "velocity", "direction", "point" }
local AXES = { "x", "y", "z" }
local SHOT_NUMBERS = { "speed", "time", "yaw", "pitch" }
local FIXED_IN_SHOT = { "delay", "projectile", "target", "index" }

---@param from leadshot.Candidate
---@param to table
---@return table to
local function copy_candidate(from, to)
  to.gun, to.target, to.index, to.score = from.gun, from.target, from.index, from.score
  return to
end

---@param saved table
---@param candidate leadshot.Candidate
---@return string? fault
local function judge_candidate(saved, candidate)
  local score = candidate.score
  if type(score) ~= "number" or score ~= score then
    return misuse.wrong("candidate.score", "a number", score)
  elseif
    candidate.gun ~= saved.gun
    or candidate.index ~= saved.index
    or not rawequal(candidate.target, saved.target)
  then
    return "candidate.gun, .target and .index cannot be changed"
  end
end

---This event comes for every target of every gun, so each gun saves into one table of its own.
---@return leadshot.Rules
function event_rules.target()
  local saved = {}
  local function save(candidate)
    return copy_candidate(candidate, saved)
  end
  return { save = save, restore = copy_candidate, judge = judge_candidate }
end

---Only the solver knows whether a request is sound, so it is solved after each handler.
---@param solve fun(request: leadshot.Request): boolean raises if it is not; true if it ran out
---@return leadshot.Rules
function event_rules.request(solve)
  local shelter = pcall ---@type leadshot.Shelter
  local rules = { save = copies.request, restore = tables.replace }

  function rules.judge(saved, request, handler)
    -- What a mod leaves in the request is still there when a later handler's turn is judged.
    shelter = handler.shelter or shelter
    local fault = solver.check_options("request.options", request.options)
    if fault then
      return fault
    elseif request.gun ~= saved.gun then
      return "request.gun cannot be changed"
    elseif not misuse.is_whole(request.index) then
      return misuse.wrong("request.index", "a whole number", request.index)
    end
    local ok, outcome = shelter(solve, request)
    if not ok then
      return "left a bad request: " .. (solver.complaint(outcome) or tostring(outcome))
    elseif outcome and handler.shelter then
      -- A mod is to blame if the request could be solved as it came. The last solve is what counts.
      local _, ran_out_before = shelter(solve, saved)
      if not ran_out_before then
        return "left a request that " .. event_rules.RAN_OUT
      end
      shelter(solve, request)
    end
  end

  return rules
end

---@param first table|string a shot, or the reason for none
---@param request leadshot.Request
---@return table
local function save_both(first, request)
  return { type(first) == "table" and copies.shot(first), copies.request(request) }
end

---@param saved table
---@param first table|string
---@param request leadshot.Request
local function restore_both(saved, first, request)
  if type(first) == "table" then
    tables.replace(saved[1], first)
  end
  tables.replace(saved[2], request)
end

local function do_nothing() end

---For "update", whose handlers get the real gun and a number.
---@type leadshot.Rules
event_rules.update = { save = do_nothing, restore = do_nothing }

---For "fired" and "no_shot".
---@type leadshot.Rules
event_rules.watch = { save = save_both, restore = restore_both }

---A motor pushes along the shot's `direction`, which must therefore stay a unit vector, and turn
---with the muzzle's part of the velocity unless the handler has set it too.
---@param before table
---@param shot table
---@return string? fault
local function keep_heading(before, shot)
  if shot.direction:length() == 0 then
    return "shot.direction is the heading of a shot with thrust, and cannot be zero"
  elseif shot.direction ~= before.direction then
    shot.direction = shot.direction:normalized()
  elseif shot.velocity ~= before.velocity then
    local launch = before.direction * before.speed + (shot.velocity - before.velocity)
    shot.direction = before.speed > 0 and launch:length() > 0 and launch:normalized()
      or shot.direction
  end
end

---@param ls table
---@return leadshot.Rules
function event_rules.shot(ls)
  local rules = { save = save_both, restore = restore_both }

  function rules.judge(saved, shot, _, request)
    local before = saved[1]
    tables.replace(saved[2], request)
    for _, key in ipairs(SHOT_VECTORS) do
      local ok, vector = pcall(ls[ls.type(before[key])], shot[key] or false)
      if not ok then
        return ("left a bad shot.%s: %s"):format(key, tostring(vector))
      end
      -- A constructor copies one of the library's own vectors unchecked.
      for _, axis in ipairs(AXES) do
        if vector[axis] and not misuse.is_finite(vector[axis]) then
          return misuse.wrong(("shot.%s.%s"):format(key, axis), "a finite number", vector[axis])
        end
      end
      shot[key] = vector
    end
    for _, key in ipairs(SHOT_NUMBERS) do
      if shot[key] ~= before[key] and not misuse.is_finite(shot[key]) then
        return misuse.wrong("shot." .. key, "a finite number", shot[key])
      end
    end
    for _, key in ipairs(FIXED_IN_SHOT) do
      if not rawequal(shot[key], before[key]) then
        return ("shot.%s cannot be changed"):format(key)
      end
    end
    return (shot.projectile.thrust or 0) > 0 and keep_heading(before, shot) or nil
  end

  return rules
end

return event_rules

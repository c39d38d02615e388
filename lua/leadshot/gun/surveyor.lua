-- Scores the targets that are in a gun's range, by distance or by a field.
--
-- Lua reads a list of plain bodies sooner than the C API can. Anything else, faults included, is
-- left to the solver's own survey, which gives the same numbers.
local root = (...):match("^(.*)%.gun%.")
local solver = require(root .. ".gun.solver")

local getmetatable, huge, pcall, sqrt, type = getmetatable, math.huge, pcall, math.sqrt, type

-- One axis rules out most targets, which spares an interpreter the rest. In compiled code, that
-- branch would cost more than it saves.
local SIFTS_BY_X = not (package.loaded.jit and package.loaded.jit.status())

---Raises, or gives nil, at an entry that is no plain body.
---@param targets any[]
---@param range number
---@param field string?
---@param sign number of a field's score
---@param locked integer?
---@param indices integer[]?
---@param scores number[]
---@param x number the base, like the next two
---@param y number
---@param z number? nil in 2D
---@return integer? count, integer? best, number? score, number? locked_score
local function survey_bodies(targets, range, field, sign, locked, indices, scores, x, y, z)
  local count, best, lowest, locked_score = 0, nil, huge, nil
  local limit = range * range
  local first_limit = SIFTS_BY_X and limit or huge
  for index = 1, #targets do
    local target = targets[index]
    local place = target.position or target
    local along = place.x - x
    if target.motion then
      return nil
    elseif not (along * along > first_limit) then -- luacheck: ignore 581 (NaN must come in)
      local across, deep = place.y - y, z and place.z - z or 0
      local squared = along * along + across * across + deep * deep
      if squared <= limit then
        local score = not field and sqrt(squared) or target[field]
        if type(score) ~= "number" or score ~= score then
          return nil
        end
        count, score = count + 1, sign * score
        if score < lowest or count == 1 then
          best, lowest = index, score
        end
        if index == locked then
          locked_score = score
        end
        if indices then
          indices[count], scores[count] = index, score
        end
      elseif squared ~= squared then
        return nil
      end
    end
  end
  return count, best, lowest, locked_score
end

---A motion or a view would work out its fields, or make a vector for each.
---@param target any
---@return boolean
local function is_plain(target)
  local metatable = getmetatable(target)
  return type(target) == "table"
    and (metatable == nil or type(metatable) == "table" and type(metatable.__index) ~= "function")
end

---@class (private) leadshot.Surveyor
---@field settings table the gun's
---@field pause integer surveys to leave to the solver, after a list that was not plain
local Surveyor = {}
Surveyor.__index = Surveyor

-- An error makes garbage, so Lua does not try again at once.
local PAUSE = 10000

---@param settings table
---@return leadshot.Surveyor
function Surveyor.new(settings)
  return setmetatable({ settings = settings, pause = 0 }, Surveyor)
end

---Looks at the targets that are within `range` of the turret's base now.
---@param targets any
---@param range number
---@param priority leadshot.Priority|false|nil a field gives the scores; otherwise the distance does
---@param locked integer? an index whose score is wanted too
---@param indices integer[]? is refilled up to the count, like the next
---@param scores number[]?
---@return integer count
---@return integer? best the index with the lowest score
---@return number score
---@return number? locked_score if it is in range
function Surveyor:run(targets, range, priority, locked, indices, scores)
  local turret, field, most = self.settings.turret, nil, nil
  if type(priority) == "table" then
    field, most = priority.most or priority.least, priority.most
  end
  if self.pause > 0 then
    self.pause = self.pause - 1
  elseif type(targets) == "table" and not getmetatable(targets) and is_plain(targets[1]) then
    local sign, x, y, z = most and -1.0 or 1.0, solver.base_of(turret)
    local ok, count, best, score, locked_score =
      pcall(survey_bodies, targets, range * 1.0, field, sign, locked, indices, scores, x, y, z)
    if ok and count then
      return count, best, score or huge, locked_score
    end
    self.pause = PAUSE
  end
  return solver.survey(turret, targets, range, field, most, locked, indices, scores)
end

if package.loaded.jit then
  package.loaded.jit.off(Surveyor.run) -- A trace would only be stitched round its calls to C.
end

return Surveyor

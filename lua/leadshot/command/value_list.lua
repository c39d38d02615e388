-- Many values in one word: `from:to:count`, or `a,b,c`. They are worked out one at a time.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local typed = require(root .. ".command.typed")
local values = require(root .. ".scenario.values")

---@class leadshot.command.ValueList
---@field count number
---@field value fun(index: integer): any from 1 to count
---@field listed boolean its values were listed, so they need not be evenly spaced
---@field unit? string of angle, if they were typed with one

local EPSILON = 2 ^ -52

---The number `step / steps` of the way along. Rounding is taken out where that leaves a short
---decimal, so 0.1:0.5:5 passes through 0.3 itself.
---@param from number
---@param to number
---@param step integer
---@param steps number
---@return number
local function between(from, to, step, steps)
  if step == 0 or from == to then
    return from
  elseif step == steps then
    return to
  end
  local share = step / steps
  local near_end, far_end = from * (1 - share), to * share
  local value = near_end + far_end
  local noise = 2 * EPSILON * math.max(math.abs(from), math.abs(to))
  local short = math.abs(value) <= noise and 0 or tonumber(("%.10g"):format(value)) or value
  return math.abs(short - value) <= noise and short or value
end

---@param model number|number[]
---@param parts string[] from, to and count
---@param flag string
---@return leadshot.command.ValueList
local function range(model, parts, flag)
  local from, to = typed.like(model, parts[1], flag), typed.like(model, parts[2], flag)
  local count = typed.number(parts[3], flag)
  if count < 1 or count % 1 ~= 0 then
    failure.raise('%s: the count must be a whole number above 0, got "%s"', flag, parts[3])
  end
  for _, number in pairs(values.flat { from = from, to = to }) do
    if not values.is_finite(number) then
      failure.raise("%s: a range must have finite ends", flag)
    end
  end
  local function value(index)
    if type(from) == "number" then
      return between(from, to, index - 1, count - 1)
    end
    local vector = {}
    for axis, start in ipairs(from) do
      vector[axis] = between(start, to[axis], index - 1, count - 1)
    end
    return vector
  end
  local unit = type(from) == "number" and typed.shared_unit({ parts[1], parts[2] }, flag) or nil
  return { count = count, value = value, listed = false, unit = unit }
end

---@param model number|string|boolean|number[] a value of the type to read
---@param text string
---@param flag string
---@return leadshot.command.ValueList
return function(model, text, flag)
  local kind = type(model)
  if kind == "table" or (kind == "number" and text:find(":")) then
    local parts = typed.split(text, ":")
    if #parts ~= 3 then
      typed.reject(flag, "from:to:count", text)
    end
    return range(model --[[@as number]], parts, flag)
  elseif kind == "number" and (text:find("^[%d.]+%-[%d.]+$") or text:find("%d%.%.+%d")) then
    typed.reject(flag, "from:to:count", text)
  elseif text:find("^[^,:]*:[^,:]*:%d+$") then
    failure.raise('%s: a %s has no range; list its values, as in "a,b,c"', flag, kind)
  end
  local parts, list = typed.split(text, ","), {}
  for index, part in ipairs(parts) do
    list[index] = typed.like(model, part, flag)
  end
  local function value(index)
    return list[index]
  end
  local unit = kind == "number" and typed.shared_unit(parts, flag) or nil
  return { count = #list, value = value, listed = true, unit = unit }
end

-- Runs a scenario with one seed after another, and gives the means with their uncertainty.

local root = (...):match("^(.*)%.command%.")
local names = require(root .. ".scenario.names")
local values = require(root .. ".scenario.values")

local NORMAL_975 = 1.959963984540054
local FIRST_STUDENT_975 = { 12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818 }

---The 97.5% point of Student's t. Past the table, the Cornish-Fisher series is good to 0.01%.
---@param freedom integer
---@return number
local function student_975(freedom)
  local z = NORMAL_975
  return FIRST_STUDENT_975[freedom]
    or z
      + (z ^ 3 + z) / (4 * freedom)
      + (5 * z ^ 5 + 16 * z ^ 3 + 3 * z) / (96 * freedom ^ 2)
      + (3 * z ^ 7 + 19 * z ^ 5 + 17 * z ^ 3 - 15 * z) / (384 * freedom ^ 3)
      + (79 * z ^ 9 + 776 * z ^ 7 + 1482 * z ^ 5 - 1920 * z ^ 3 - 945 * z) / (92160 * freedom ^ 4)
end

---@param samples (number|boolean)[]
---@return number mean
---@return number error half its 95% interval
local function mean_of(samples)
  local count, numbers, sum, squares = #samples, {}, 0.0, 0.0
  for index, sample in ipairs(samples) do
    numbers[index] = sample == true and 1 or sample or 0
  end
  -- Summing differences from the first sample keeps a constant exact.
  local base = values.is_finite(numbers[1]) and numbers[1] or 0
  for _, number in ipairs(numbers) do
    sum = sum + (number - base)
  end
  local mean = base + sum / count
  for _, number in ipairs(numbers) do
    squares = squares + (number - mean) ^ 2
  end
  if squares == 0 and type(samples[1]) == "boolean" then
    -- What never happened may yet: this is the Clopper-Pearson interval.
    return mean, (1 - 0.025 ^ (1 / count)) / 2
  end
  return mean,
    count > 1 and student_975(count - 1) * math.sqrt(squares / (count - 1) / count) or 0 / 0
end

---@param samples any[]
---@return string word the first of the commonest
local function commonest(samples)
  local counts, best = {}, nil
  for _, sample in ipairs(samples) do
    local word = values.readable(sample)
    counts[word] = (counts[word] or 0) + 1
    best = (not best or counts[word] > counts[best]) and word or best
  end
  return best
end

---@param samples any[] one result's values
---@return any mean
---@return any error nil for text, and for a result that changes its type
local function summary_of(samples)
  local size = type(samples[1]) == "table" and #samples[1]
  for _, sample in ipairs(samples) do
    if type(sample) == "string" or (type(sample) == "table" and #sample) ~= size then
      return commonest(samples)
    end
  end
  if not size then
    return mean_of(samples)
  end
  local means, errors = {}, {}
  for axis = 1, size do
    local coordinates = {}
    for index, sample in ipairs(samples) do
      coordinates[index] = sample[axis]
    end
    means[axis], errors[axis] = mean_of(coordinates)
  end
  return means, errors
end

---@param run leadshot.scenario.Run
---@param count integer
---@return leadshot.scenario.Run run its outcome has both results and a reason if some were refused
return function(run, count)
  return function(settings, scene)
    local samples, reasons = {}, {}
    for seed = 1, count do
      settings.seed = seed
      local outcome = run(settings, seed == 1 and scene or scene.hidden)
      settings.seed = nil
      if outcome.error then
        return outcome
      end
      reasons[#reasons + 1] = outcome.reason
      for name, value in pairs(outcome.results or {}) do
        samples[name] = samples[name] or {}
        table.insert(samples[name], value)
      end
    end
    if #reasons == count then
      return { reason = commonest(reasons) }
    end
    local results = {}
    for _, name in ipairs(names.sorted(samples)) do
      results[name], results[name .. ".error"] = summary_of(samples[name])
    end
    local some = reasons[1] and ("%s in %d of %d runs"):format(commonest(reasons), #reasons, count)
    return { results = results, reason = some }
  end
end

-- `leadshot mod`: the bundled ship's battle, with and without a mod.

local root = (...):match("^(.*)%.command%.")
local Study = require(root .. ".command.study.study")
local bundled = require(root .. ".command.bundled")
local failure = require(root .. ".command.failure")
local json = require(root .. ".command.json")
local ls = require(root)
local picture_file = require(root .. ".command.picture_file")
local report = require(root .. ".scenario.report")
local text = require(root .. ".scenario.text")
local values = require(root .. ".scenario.values")

local mod = { name = "mod" }

-- A mod that runs out its budget in every call would make the battle last for minutes.
local PATIENCE_SECONDS = 5

---@param command table argparse's
function mod.declare(command)
  command:summary("Fight a battle with and without a mod.")
  command:description(
    "Fight the battle of the bundled `ship` with and without a mod, and list the mod's faults."
  )
  command:argument("file", "A mod, or the name of a bundled one. Several work together."):args("+")
  command
    :option("--set", "Change the battle: missiles=20, decoys=0, roll=0, seed=2.")
    :argname("<name=value>")
    :count("*")
  command:flag("--json", "Print one JSON object.")
  command:option("--svg", "Write a picture of both battles to this file."):argname("<out>")
  command:epilog("Example:\n   leadshot mod human_aim --svg battles.svg")
end

---@class leadshot.command.Fault
---@field event string
---@field message string the first from its place
---@field count integer

---Loads the mods into new hooks, whose faults are counted by the line that they name.
---@param paths string[]
---@param seed number the battle's; by itself, a mod would be seeded from how its path is spelt
---@param game table a global of the mods, which the battle fills in
---@param console leadshot.command.Console
---@return leadshot.Hooks
---@return leadshot.command.Fault[] faults filled as they come
local function load_mods(paths, seed, game, console)
  local hooks, faults, by_place, deadline = ls.hooks(), {}, {}, nil
  function hooks.on_error(id, event, message)
    local place = event .. (message:match("^.-:%d+:") or message)
    local fault = by_place[place] or { event = event, message = message, count = 0 }
    faults[#faults + 1] = fault.count == 0 and fault or nil
    by_place[place], fault.count = fault, fault.count + 1
    deadline = deadline or os.clock() + PATIENCE_SECONDS
    if os.clock() > deadline and ls.mods.unload(id, hooks) then
      local notice = id .. " was too slow, so the battle ended without it"
      faults[#faults + 1] = { event = event, message = notice, count = 1 }
    end
  end
  for index, path in ipairs(paths) do
    local source, problem = bundled.read(path, bundled.mod_path(path), console)
    if not source then
      failure.raise("cannot read %s: %s", path, problem)
    end
    local offered = { seed = seed * #paths + index, globals = { game = game } }
    local loaded, message = ls.mods.load(source --[[@as string]], path, hooks, offered)
    if not loaded then
      failure.raise(message --[[@as string]])
    end
  end
  return hooks, faults
end

---Pairs the ship's results, which are named NAME_plain and NAME_modded.
---@param scenario leadshot.scenario.Definition
---@param results table<string, number>
---@return { name: string, meaning: string, plain: number, modded: number }[]
local function pairs_of(scenario, results)
  local list = {}
  for _, entry in ipairs(scenario.results or {}) do
    local name = entry[1]:match("^(.*)_plain$")
    list[#list + 1] = name
      and {
        name = name,
        meaning = entry[2]:gsub(", without mods$", ""),
        plain = results[entry[1]],
        modded = results[name .. "_modded"],
      }
  end
  return list
end

---@param compared table[]
---@param faults leadshot.command.Fault[]
---@return string
local function as_text(compared, faults)
  local rows, lines, is_same = { { "", "without", "with", "" } }, {}, true
  for index, pair in ipairs(compared) do
    rows[index + 1] =
      { pair.name, values.readable(pair.plain), values.readable(pair.modded), pair.meaning }
    is_same = is_same and pair.plain == pair.modded
  end
  for index, fault in ipairs(faults) do
    local times = fault.count == 1 and "once" or fault.count .. " times"
    lines[index] = ('  %s (on "%s", %s)\n'):format(
      text.printable(fault.message),
      fault.event,
      times
    )
  end
  lines[#lines + 1] = is_same and "The mod changed none of these counts.\n" or nil
  local heading = #faults == 0 and "No faults.\n" or "Faults:\n"
  return report.columns(rows, { false, true, true }) .. heading .. table.concat(lines)
end

---@param compared table[]
---@param faults leadshot.command.Fault[]
---@return string
local function as_json(compared, faults)
  local keys, plain, modded, listed = {}, {}, {}, {}
  for index, pair in ipairs(compared) do
    keys[index], plain[pair.name], modded[pair.name] = pair.name, pair.plain, pair.modded
  end
  for index, fault in ipairs(faults) do
    listed[index] = json.object({ "event", "message", "count" }, fault)
  end
  local format = '{"without": %s, "with": %s, "faults": [%s]}\n'
  return format:format(
    json.object(keys, plain),
    json.object(keys, modded),
    table.concat(listed, ", ")
  )
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function mod.execute(options, console)
  options.scenario = bundled.path("ship")
  local study = Study.open(options, console)
  study:free("mods=", "the command line", "") -- This refuses a `--set mods=`.
  local game = { targets = {} }
  local hooks, faults = load_mods(options.file, study.settings.seed, game, console)
  local battle, scene = study.scenario.run, picture_file.scene(options)
  study.settings.mods = table.concat(options.file, " ")
  function study.scenario.run(p, drawn)
    p.hooks, p.game = hooks, game
    return battle(p, drawn)
  end

  local outcome = study:attempt(scene)
  if outcome.error then
    failure.raise("the battle stopped: %s", (outcome.error:gsub("^.-ship%.lua:%d+: ", "")))
  end
  local compared = pairs_of(study.scenario, outcome.results)
  console:write((options.json and as_json or as_text)(compared, faults))
  picture_file.write(options, console, scene, study:heading())
  return 0
end

return mod

-- `leadshot new`: a scenario file to start from.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local scenario_file = require(root .. ".command.study.scenario_file")

local new = { name = "new" }

local STARTER = [[
local ls = require "leadshot"
local scenario = require "leadshot.scenario"

return scenario {
  title = "A lob at a moving target",
  units = "m",

  -- Change these with `--set speed=35`, or sweep them with `--vary speed=20:40:21`.
  parameters = {
    speed = 30,
    gravity = 9.81,
    arc = "high",
    target = ls.vec2(80, 0),
    target_velocity = ls.vec2(-3, 0),
  },

  results = {
    { "time", "seconds in the air" },
    { "elevation", "degrees above the horizontal" },
    { "point", "where it hits" },
  },

  run = function(p, scene)
    local shell = ls.projectile { speed = p.speed, gravity = { 0, -p.gravity } }
    local target = { position = p.target, velocity = p.target_velocity }

    -- `--svg lob.svg` draws the scene.
    scene:surface(0)
    scene:point({ 0, 0 })
    scene:point(target, "target")

    local shot, why = shell:aim({ 0, 0 }, target, { arc = p.arc })
    if not shot then
      return nil, why
    end
    scene:flight(shell:flight(shot), shot.time, "shell")
    scene:arrow(p.target, shot.point, "target")
    scene:label(shot.point, "hit")

    return { time = shot.time, elevation = math.deg(shot.direction:angle()), point = shot.point }
  end,
}
]]

---@param command table argparse's
function new.declare(command)
  command:description("Write a starter scenario. Never overwrites a file.")
  command:argument("file", "The file to write, such as lob.lua.")
  command:option("--from", "Copy this bundled scenario instead."):argname("<name>")
end

---@param options table
---@param console leadshot.command.Console
---@return integer status
function new.execute(options, console)
  files.check_writable(options.file)
  local path = options.file:find("%.[^./\\]+$") and options.file or options.file .. ".lua"
  if files.exists(path) then
    failure.raise("%s already exists; choose another name", path)
  end
  local contents = STARTER
  if options.from then
    local original = scenario_file.load(options.from, console)
    if original.bytes:find("scenario.beside", 1, true) then
      failure.raise("%s reads files beside it, so copy its whole folder instead", original.path)
    end
    -- The line that finds an uninstalled library means nothing outside the checkout.
    contents = original.bytes:gsub('[^\n]*require "lua%.checkout"[^\n]*\n', "")
  end
  files.replace(path, contents)
  local shown = path:find("[^%w_./\\:-]") and '"' .. path .. '"' or path
  console:say(("wrote %s; try: leadshot run %s --svg picture.svg"):format(path, shown))
  return 0
end

return new

-- The picture that a command was asked for: its flags, its file's name, and whether it is written.

local root = (...):match("^(.*)%.command%.")
local Scene = require(root .. ".scenario.scene")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")
local scene_picture = require(root .. ".command.picture.scene_picture")

local picture_file = {}

---@param command table argparse's
---@param subject string
function picture_file.declare(command, subject)
  command:option("--svg", "Write a picture of " .. subject .. " to this file."):argname("<out>")
  command:flag("--draw-refusal", "Write the picture even if there is no solution.")
end

---Refuses a request that could not give the picture that was meant.
---@param options table
function picture_file.check(options)
  if options.draw_refusal and not options.svg then
    failure.raise("--draw-refusal needs --svg")
  elseif options.svg then
    files.check_format("--svg", options.svg, "svg")
    files.check_writable(options.svg)
  end
end

---@param options table
---@return leadshot.Scene scene one that keeps nothing, unless a picture was asked for
function picture_file.scene(options)
  return options.svg and Scene.new() or Scene.blank()
end

---Draws a scene, if a picture was asked for.
---@param options table
---@param console leadshot.command.Console
---@param scene leadshot.Scene
---@param heading leadshot.command.SceneHeading
---@param reason? string why there is no solution
function picture_file.write(options, console, scene, heading, reason)
  console:flush()
  if not options.svg then
    return
  elseif reason and not options.draw_refusal then
    console:say(
      ("no solution, so %s was not written; --draw-refusal writes it"):format(options.svg)
    )
    return
  elseif reason then
    table.insert(heading.captions, 1, "no solution: " .. reason)
  end
  files.replace(options.svg, scene_picture(scene, heading))
  console:say("wrote " .. options.svg)
end

return picture_file

-- The picture that a command was asked for: its flags, its file's name, and whether it is written.

local root = (...):match("^(.*)%.command%.")
local failure = require(root .. ".command.failure")
local files = require(root .. ".command.files")

local picture_file = {}

local OTHER_FORMATS = { "png", "jpg", "jpeg", "gif", "webp", "pdf", "csv", "json", "lua" }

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
  end
  local extension = (options.svg or ""):lower():match("%.(%a+)$")
  for _, format in ipairs(OTHER_FORMATS) do
    if extension == format then
      failure.raise("--svg writes SVG, so name the file .svg, not %s", options.svg)
    end
  end
end

---@param options table
---@param console leadshot.command.Console
---@param reason? string why there is no solution
---@param captions string[]
---@param draw fun(captions: string[]): string
function picture_file.write(options, console, reason, captions, draw)
  if not options.svg then
    return
  elseif reason and not options.draw_refusal then
    console:say(
      ("no solution, so %s was not written; --draw-refusal writes it"):format(options.svg)
    )
    return
  elseif reason then
    table.insert(captions, 1, "no solution: " .. reason)
  end
  files.replace(options.svg, draw(captions))
  console:say("wrote " .. options.svg)
end

return picture_file

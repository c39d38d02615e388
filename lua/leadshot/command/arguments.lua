-- Parses the command line with argparse.

local root = (...):match("^(.*)%.command%.")
local dependency = require(root .. ".command.dependency")
local failure = require(root .. ".command.failure")
local lookalikes = require(root .. ".base.lookalikes")
local ls = require(root)

local arguments = {}

---@class leadshot.command.Verb
---@field name string
---@field declare fun(command: table, words: string[]) adds its flags to argparse's command
---@field execute fun(options: table, console: leadshot.command.Console): integer

local EPILOG = [[
Examples:
   leadshot aim --from 0,0 --target 80,0 --speed 30 --gravity 0,-10
   leadshot table --ranges 100:1800:18 --speed 140 --gravity 0,-9.81 --arc high
   leadshot run volleyball --svg volleyball.svg
   leadshot sweep grenade --vary apex=1:12:45 --svg apex.svg

Exit status: 0 when done, 1 when there is no solution, 2 for misuse or a scenario that raises.]]

local TAKES_ASSIGNMENTS = { ["--set"] = true, ["--vary"] = true }

-- Flags that people expect, where the nearest spelling would mislead them.
local INSTEAD = {
  ["--drag"] = "there are two kinds: --quadratic-drag is air's, which grows with the square of the "
    .. "speed, and --damping is a physics engine's, which grows with the speed",
  ["--angle"] = "the launch angle is --elevation, as in --elevation 30deg",
  ["--mass"] = "all forces are given as accelerations, so mass plays no part",
}

---@param message string argparse's, or one like it
---@param topic string
local function complain(message, topic)
  local flag, advice = message:match("^unknown option '(.-)'"), lookalikes.in_text(message)
  if INSTEAD[flag] then
    message = ("unknown option '%s'; %s"):format(flag, INSTEAD[flag])
  elseif advice then
    message = message .. "\nIt has " .. advice .. "."
  end
  failure.raise("%s\nSee `%s --help`.", message, topic)
end

---Rewrites what people type into what argparse reads. It would take a negative number for a flag,
---and knows neither `--max_speed` for `--max-speed` nor `--vary a=... b=...`.
---@param words string[]
---@return string[]
local function normalise(words)
  local result, last_flag = {}, nil
  for _, word in ipairs(words) do
    local previous = result[#result]
    local flag, rest = word:match("^(%-%-[%w_-]+)(.*)$")
    if flag then
      last_flag = flag:gsub("_", "-")
      result[#result + 1] = last_flag .. rest
    elseif previous and previous == last_flag then
      if word:find("^%-[%d.]") or word:find("^%-inf") then
        result[#result] = previous .. "=" .. word
      else
        result[#result + 1] = word
      end
    elseif TAKES_ASSIGNMENTS[last_flag] and word:find("^[%w_.]+=") then
      result[#result + 1] = last_flag .. "=" .. word
    else
      result[#result + 1] = word
    end
  end
  return result
end

---@param words string[]
---@param verbs leadshot.command.Verb[]
---@param console leadshot.command.Console
---@return leadshot.command.Verb? verb nil once help or the version has been shown
---@return table? options
function arguments.parse(words, verbs, console)
  local parser =
    dependency("argparse")("leadshot", "Aim and fly shots, and run, sweep and draw scenarios.")
  parser:epilog(EPILOG):command_target("command"):help_max_width(100):usage_max_width(100)

  local shown
  local function showing(text_of)
    return function()
      shown = text_of()
      error("nothing more to parse")
    end
  end
  local function add_help(element)
    element:add_help {
      action = showing(function()
        return element:get_help()
      end),
    }
  end

  add_help(parser)
  parser:flag("--version", "Show the version and exit."):action(showing(function()
    return ("leadshot %s (%s)"):format(ls.version, rawget(_G, "jit") and "LuaJIT" or _VERSION)
  end))
  local topic, by_name = "leadshot", {}
  for _, verb in ipairs(verbs) do
    by_name[verb.name] = verb
    local element = parser:command(verb.name)
    add_help(element)
    verb.declare(element, words)
    element:argument("stray"):args("*"):hidden(true) -- argparse would not say which word it was
    if words[1] == verb.name then
      topic = "leadshot " .. verb.name
    end
  end

  if #words == 0 then
    failure.raise("a command is required\n\n%s", parser:get_help())
  elseif words[1] == "help" then
    words = words[2] and { words[2], "--help" } or { "--help" }
  end
  local finished, parsed, options = pcall(parser.pparse, parser, normalise(words))
  if shown then
    console:write(shown, "\n")
    return nil
  elseif not finished then
    error(parsed, 0)
  elseif not parsed then
    complain(options, topic)
  end
  local stray = options.stray[1]
  if stray then
    local hint = options.set and stray:find("=") and "; a parameter needs a flag, such as --set"
      or tonumber((stray:gsub(",", ""))) and "; a vector is one word, such as 80,0"
    complain(('unexpected argument "%s"%s'):format(stray, hint or ""), topic)
  end
  return by_name[options.command], options
end

return arguments

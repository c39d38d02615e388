-- Runs a mod's functions under a budget of instructions, memory and time.
--
-- Each call runs in a worker coroutine with a count hook. On PUC Lua a hook belongs to one
-- coroutine, so the host's own is never touched; LuaJIT has one hook for the whole state, which is
-- saved and put back. Calls nest when a mod calls a gun or a solver, and what an inner call spends
-- counts against the outer ones too.
local root = (...):match("^(.*)%.mods%.")
local misuse = require(root .. ".base.misuse")
local new_strings = require(root .. ".mods.strings")
local stopwatch = require(root .. ".mods.stopwatch")

local guard = {}

---@class (private) leadshot.Limits
---@field source string the mod's chunk name
---@field budget number instructions a call
---@field memory number bytes that a call may add to the heap
---@field seconds number of processor time
---@field mods table<string, any>? by id; if given, only a call that is inside one is stopped

---One guarded call. The record and its worker are kept for the next call at the same depth.
---@class (private) leadshot.Call: leadshot.Stopwatch
---@field worker thread
---@field idle boolean? the worker has finished, and can be used again
---@field inner leadshot.Call? the record for calls nested in this one
---@field limits leadshot.Limits
---@field position string goes before a message if the mod is not on the stack
---@field deadline number
---@field ceiling number bytes in use that end the call
---@field collect_at number bytes, garbage included, at which to find out how many are in use
---@field gsub_depth integer calls of gsub that are running, in this call and outer ones
---@field fault string? once set, the call is being stopped

-- A string that doubles in a loop grows 4096-fold in STEP instructions. So once the heap grows by
-- SURGE bytes between two checks, the checks come at every instruction for a while.
local STEP, SURGE = 50, 8192

-- In a call whose instructions are slow, such as solves, the checks come about once for each.
local SLOW_STEP = 5

-- Lua 5.1 and LuaJIT have limits of their own. Later ones go so deep that setting a hook crawls.
local DEEPEST_CALL = _VERSION ~= "Lua 5.1" and 5000

local PCALL_COST = 50
local DEEPEST_SEARCH = 500 -- stack levels to look through for the mod's line
local DONE = {}

-- A host may leave these out, and still use the rest of the library.
local jit, debug, coroutine = package.loaded.jit, package.loaded.debug, package.loaded.coroutine
guard.is_available = debug ~= nil and coroutine ~= nil
if not guard.is_available then
  return guard
end

local resume, running, yield = coroutine.resume, coroutine.running, coroutine.yield
local string_metatable = debug.getmetatable("")
local remove_position = misuse.position_remover()

if jit then
  jit.off(true, true) -- Compiled code calls no hooks.
end

-- The plain-Lua core's instructions are the solver's, and cost a mod nothing.
local link = require(root .. ".loader").private.link
local core_source = link and debug.getinfo(link.entry, "S").source
local jitter = 1

local outermost = {}
local current ---@type leadshot.Call?
local spent, interval, surge_end, last_heap = 0.0, STEP, 0, 0
local tick

local strings = new_strings(function()
  return current
end)
guard.rep, guard.gsub = strings.rep, strings.gsub

---@param call leadshot.Call
---@return string? position "id:line: " of the innermost code of a mod on the call's stack
local function find_mod(call)
  local limits = call.limits
  for level = 0, DEEPEST_SEARCH do
    local info = debug.getinfo(call.worker, level, "Sl")
    if not info then
      return nil
    end
    local is_mod = info.source == limits.source or limits.mods and limits.mods[info.source:sub(2)]
    if is_mod and info.currentline > 0 then
      return ("%s:%d: "):format(info.short_src, info.currentline)
    end
  end
end

---Starts a message with the line where the mod stands, unless it starts with one of its lines.
---@param call leadshot.Call
---@param message string
---@return string
local function locate(call, message)
  local file = message:match("^(.-):%d+: ")
  if file and file ~= "" and call.limits.source:sub(2, #file + 1) == file then
    return message
  end
  return (find_mod(call) or call.position) .. message
end

---@param call leadshot.Call
---@return string? fault
local function overrun(call)
  if spent > call.deadline then
    if call.limits.mods and not find_mod(call) then
      call.deadline = spent + call.limits.budget
      return nil
    end
    return ("ran past its budget of %.0f instructions"):format(call.limits.budget)
  end
  collectgarbage()
  last_heap = collectgarbage("count") * 1024
  call.collect_at = math.max(call.ceiling, last_heap + call.limits.memory / 2)
  if last_heap > call.ceiling then
    return ("took more than %.0f bytes of memory"):format(call.limits.memory)
  end
end

---Stops the current call if it has overrun. From then on every instruction raises, so catching the
---error gains nothing.
---@param call leadshot.Call
---@param ran_mod boolean? a mod's function has just returned to it
local function enforce(call, ran_mod)
  local limits = call.limits
  if not call.fault and stopwatch.check(call, limits.seconds) then
    local fault = ("ran past its limit of %s seconds"):format(misuse.show(limits.seconds))
    call.fault = (ran_mod or not limits.mods or find_mod(call)) and locate(call, fault) or nil
  end
  if not call.fault and (spent > call.deadline or last_heap > call.collect_at) then
    local fault = overrun(call)
    call.fault = fault and locate(call, fault)
  end
  if call.fault then
    interval = 1
    debug.sethook(call.worker, tick, "", 1)
    error(call.fault, 0)
  end
end

function tick()
  local call = current
  if core_source and debug.getinfo(2, "S").source == core_source then
    -- At a fixed interval, every tick of a mod's endless loop could fall inside the core.
    jitter = jitter * 16807 % 2147483647
    interval = call and call.fault and 1 or math.floor(STEP / 2 + jitter % STEP)
    return debug.sethook(tick, "", interval)
  end
  spent = spent + interval
  if not call or running() ~= call.worker then
    return
  end

  local heap = collectgarbage("count") * 1024
  if heap - last_heap > SURGE then
    surge_end = spent + STEP
  end
  last_heap = heap
  if DEEPEST_CALL and not call.fault and debug.getinfo(DEEPEST_CALL, "") then
    call.fault = locate(call, "stack overflow")
  end
  enforce(call)

  -- Setting the hook again also keeps this function's instructions out of the count.
  interval = spent < surge_end and 1 or call.is_slow and SLOW_STEP or STEP
  return debug.sethook(tick, "", interval)
end

---The pcall that mods get. It is charged for, since at the very end of the C stack there is no
---room to call the hook.
---@return boolean ok, any ...
function guard.pcall(...)
  spent = spent + PCALL_COST
  if current and spent > current.deadline then
    enforce(current)
  end
  return pcall(...)
end

local host_methods

---A string's methods come from the host's string table, whatever a mod's globals are, so this
---stands in front of that table during a call.
---@param text string
---@param name any
---@return any
local function string_methods(text, name)
  if strings[name] then
    return strings[name]
  elseif name == "dump" then
    return nil
  elseif type(host_methods) == "function" then
    return host_methods(text, name)
  end
  return host_methods[name]
end

local function serve(action, first, second, third)
  while true do
    local result, further = action(first, second, third)
    action, first, second, third = yield(DONE, result, further)
  end
end

---@param limits leadshot.Limits
---@param position string
---@return leadshot.Call
local function next_call(limits, position)
  local call = outermost
  if current then
    call = current.inner or {}
    current.inner = call
  end
  if not call.idle then
    call.worker = coroutine.create(serve)
    if not jit then
      debug.sethook(call.worker, tick, "", STEP)
    end
  end

  last_heap = collectgarbage("count") * 1024
  call.limits, call.position, call.fault, call.idle = limits, position, nil, false
  call.deadline, call.ceiling = spent + limits.budget, last_heap + limits.memory
  call.collect_at, call.gsub_depth = call.ceiling, current and current.gsub_depth or 0
  stopwatch.reset(call)
  return call
end

---@param call leadshot.Call
---@param resumed boolean
---@param raised any
---@return string
local function explain(call, resumed, raised)
  local message = resumed and "may not yield" or remove_position(raised) or raised
  return locate(call, type(message) == "string" and message or "raised " .. misuse.show(raised))
end

---Calls `action` with up to three arguments, and answers as pcall does, with two results.
---@param limits leadshot.Limits
---@param position string goes before a message if no line of the mod is to blame
---@param action function
---@return boolean ok, any result, any further
function guard.call(limits, position, action, first, second, third)
  local outer, call = current, next_call(limits, position)
  local hook, mask, count
  if not outer then
    host_methods, string_metatable.__index = string_metatable.__index, string_methods
    interval = STEP
    if jit then
      hook, mask, count = debug.gethook()
      debug.sethook(tick, "", STEP)
    end
  end

  current = call
  local resumed, outcome, result, further = resume(call.worker, action, first, second, third)
  current = outer

  if outer then
    enforce(outer, true)
  else
    string_metatable.__index = host_methods
    if jit then
      debug.sethook(type(hook) == "function" and hook or nil, mask, count)
    end
  end

  if resumed and outcome == DONE and not call.fault then
    call.idle = true
    return true, result, further
  elseif not jit then
    debug.sethook(call.worker)
  end
  return false, call.fault or explain(call, resumed, outcome)
end

return guard

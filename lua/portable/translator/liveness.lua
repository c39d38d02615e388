--- Removes assignments whose values are never read: backward dataflow analysis, repeated until the
--- variables that are live at the start of each loop have settled.
local VARIABLE = require("portable.translator.locals").VARIABLE

---@alias portable.Live table<string, boolean>

---@class portable.Sweep
---@field live_at table<table, portable.Live> by label
---@field has_grown boolean some loop's set has, in this round
---@field is_last boolean this round removes what is dead

---@param live portable.Live is added to
---@param others portable.Live
---@return boolean has_grown
local function add_all(live, others)
  local has_grown = false
  for name in pairs(others) do
    has_grown, live[name] = has_grown or not live[name], true
  end
  return has_grown
end

---@param live portable.Live?
---@return portable.Live
local function copy(live)
  local all = {}
  add_all(all, live or {})
  return all
end

---@param nodes portable.Nodes
---@param live portable.Live after them; it is used up
---@param sweep portable.Sweep
---@return portable.Live before them
local function walk(nodes, live, sweep)
  for index = #nodes, 1, -1 do
    local node = nodes[index]
    local kind, code = node.kind, node.code
    if kind == "set" and live[node.target] then
      live[node.target] = nil
    elseif kind == "set" and node.is_call then
      nodes[index] = sweep.is_last and { kind = "do", code = code } or node
    elseif kind == "set" then
      code = nil
      if sweep.is_last then
        table.remove(nodes, index)
      end
    elseif kind == "branch" or kind == "return" then
      live = copy(sweep.live_at[node.label])
    elseif kind == "if" then
      local in_body = walk(node.body, copy(live), sweep)
      live = walk(node.otherwise, live, sweep)
      add_all(live, in_body)
    elseif kind == "block" then
      sweep.live_at[node.label] = copy(live)
      live = walk(node.body, live, sweep)
    elseif kind == "loop" then
      sweep.live_at[node.label] = sweep.live_at[node.label] or {}
      live = walk(node.body, live, sweep)
      sweep.has_grown = add_all(sweep.live_at[node.label], live) or sweep.has_grown
    end
    for name in (code or ""):gmatch(VARIABLE) do
      live[name] = true
    end
  end
  return live
end

---@param nodes portable.Nodes a function's body, which is changed
return function(nodes)
  local sweep = { live_at = {}, is_last = false }
  repeat
    sweep.has_grown = false
    walk(nodes, {}, sweep)
  until not sweep.has_grown
  sweep.is_last = true
  walk(nodes, {}, sweep)
end

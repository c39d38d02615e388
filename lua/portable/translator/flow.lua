--- Prints WebAssembly's blocks, loops and branches as Lua with no goto.
---
--- A branch to where control would go anyway is dropped, and most blocks with it. What is left of
--- them becomes `repeat ... until true`, which `break` leaves. A branch out of several Lua loops
--- puts the outermost one's depth in the variable `to`, and each breaks in turn.
local flow = {}

---@class portable.Node
---@field kind "do"|"set"|"block"|"loop"|"if"|"branch"|"return"
---@field label? table of a block or a loop, or the one that is branched to
---@field body? portable.Nodes of a block or a loop, or an if's first arm
---@field otherwise? portable.Nodes
---@field code? string a statement, an if's condition, or the value that is set or returned
---@field target? string the variable that is set
---@field is_call? boolean working its value out has effects
---@field exits? portable.Labels of a block or a loop: those that leaving it reaches

---@alias portable.Nodes portable.Node[]
---@alias portable.Labels table<table, boolean>

-- Lua's parser allows 200 levels, less those that are in use when the file is loaded.
local DEEPEST, DEEPEST_BY_CHOICE = 120, 40

---@param labels portable.Labels
---@param label table
---@return portable.Labels
local function with(labels, label)
  local all = { [label] = true }
  for other in pairs(labels) do
    all[other] = true
  end
  return all
end

---@param nodes portable.Nodes?
---@param label table
---@return boolean
local function branches_to(nodes, label)
  for _, node in ipairs(nodes or {}) do
    if node.kind == "branch" and node.label == label then
      return true
    elseif branches_to(node.body, label) or branches_to(node.otherwise, label) then
      return true
    end
  end
  return false
end

---@param node portable.Node?
---@return boolean
local function is_jump(node)
  return node ~= nil and (node.kind == "branch" or node.kind == "return")
end

--- Returns at once, where a branch would lead to a return.
---@param nodes portable.Nodes are changed
---@param following portable.Node? what is run after them
---@param after table<table, portable.Node> the same for each block, by its label
local function return_early(nodes, following, after)
  for index = #nodes, 1, -1 do
    local node = nodes[index]
    local reached = node.kind == "branch" and after[node.label]
    if reached and reached.kind == "return" then
      nodes[index] = reached
    elseif node.kind == "block" then
      after[node.label] = following
    end
    return_early(node.body or {}, following, after)
    return_early(node.otherwise or {}, following, after)
    following = nodes[index]
  end
end

--- Drops the branches that running off the end of `nodes` does as well.
---@param nodes portable.Nodes
---@param next_labels portable.Labels those that their end reaches
---@param depth integer
---@return portable.Nodes
local function simplify(nodes, next_labels, depth)
  local kept, index = {}, 1
  while nodes[index] and not is_jump(kept[#kept]) do
    local node = nodes[index]
    local last = node.kind == "if" and node.body[#node.body]
    local skips_rest = last and last.kind == "branch" and next_labels[last.label]
    while skips_rest and depth < DEEPEST_BY_CHOICE and nodes[index + 1] do
      table.insert(node.otherwise, table.remove(nodes, index + 1))
    end
    local after = nodes[index + 1]
    local reached = not after and next_labels or {}
    if after and after.kind == "branch" and next_labels[after.label] then
      reached = next_labels
    end

    local parts = { node } -- what stands in its place
    if node.kind == "branch" and next_labels[node.label] then
      break
    elseif node.kind == "if" then
      node.body = simplify(node.body, reached, depth + 1)
      node.otherwise = simplify(node.otherwise, reached, depth + 1)
    elseif node.kind == "block" then
      node.exits = with(reached, node.label)
      node.body = simplify(node.body, node.exits, depth + 1)
      parts = branches_to(node.body, node.label) and parts or assert(node.body)
    elseif node.kind == "loop" then
      -- A Lua loop repeats at its end, where this one is left. So a branch to its start is one to
      -- the end of a block that holds its body.
      local exit = {}
      table.insert(node.body, { kind = "branch", label = exit })
      node.exits = with(reached, exit)
      node.body = simplify(
        { { kind = "block", label = node.label, body = node.body } },
        {},
        depth + 1
      )
    end
    for _, part in ipairs(parts) do
      kept[#kept + 1] = not is_jump(kept[#kept]) and part or nil
    end
    index = index + 1
  end
  return kept
end

--- A Lua loop that is being printed.
---@class portable.Loop
---@field exits portable.Labels
---@field bound_for table<integer, boolean> by depth: the outer loops that its branches leave

---@param label table
---@param loops portable.Loop[]
---@return string
local function branch_code(label, loops)
  local target = #loops
  while not loops[target].exits[label] do
    target = target - 1
  end
  for passed = target + 1, #loops do
    loops[passed].bound_for[target] = true
  end
  return target == #loops and "break" or ("to=%d break"):format(target)
end

--- What follows a loop, to carry on the branches out of it.
---@param loop portable.Loop
---@param outer integer the depth of the loop round it
---@return string?
local function relay_code(loop, outer)
  local arrives = loop.bound_for[outer]
  loop.bound_for[outer] = nil
  if not next(loop.bound_for) then
    return arrives and "if to then to=nil break end" or nil
  end
  return arrives and ("if to then if to==%d then to=nil end break end"):format(outer)
    or "if to then break end"
end

---@param nodes portable.Nodes
---@param lines string[] is added to
---@param loops portable.Loop[] that are open
---@param depth integer
local function print_nodes(nodes, lines, loops, depth)
  if depth > DEEPEST then
    error(("cannot translate blocks nested more than %d deep"):format(DEEPEST), 0)
  end
  for _, node in ipairs(nodes) do
    if node.kind == "do" then
      lines[#lines + 1] = node.code
    elseif node.kind == "set" then
      lines[#lines + 1] = node.target .. "=" .. node.code
    elseif node.kind == "return" then
      lines[#lines + 1] = "return " .. node.code
    elseif node.kind == "branch" then
      lines[#lines + 1] = branch_code(node.label, loops)
    elseif node.kind == "if" then
      local is_inverted = #node.body == 0
      local inverse = node.code:match("^%(not (%b())%)$") or ("not " .. node.code)
      lines[#lines + 1] = ("if %s then"):format(is_inverted and inverse or node.code)
      print_nodes(node.body, lines, loops, depth + 1)
      lines[#lines + 1] = not is_inverted and #node.otherwise > 0 and "else" or nil
      print_nodes(node.otherwise, lines, loops, depth + 1)
      lines[#lines + 1] = "end"
    else
      lines[#lines + 1] = node.kind == "loop" and "while true do" or "repeat"
      loops[#loops + 1] = { exits = node.exits, bound_for = {} }
      print_nodes(node.body, lines, loops, depth + 1)
      lines[#lines + 1] = node.kind == "loop" and "end" or "until true"
      local loop = table.remove(loops)
      lines[#lines + 1] = relay_code(loop, #loops)
    end
  end
end

---@param nodes portable.Nodes a function's body, which is used up
---@return string code that needs a local `to`
function flow.print(nodes)
  local lines = {}
  return_early(nodes, nil, {})
  print_nodes(simplify(nodes, {}, 0), lines, {}, 0)
  return table.concat(lines, "\n")
end

return flow

--- Translates one function: its locals, its blocks and its branches.
local Frame = require("portable.translator.frame")
local Reader = require("portable.translator.reader")
local decode = require("portable.translator.decode")
local expression = require("portable.translator.expression")
local facts = require("portable.translator.facts")
local flow = require("portable.translator.flow")
local locals = require("portable.translator.locals")
local opcodes = require("portable.translator.opcodes")
local remove_dead_sets = require("portable.translator.liveness")
local translate_instruction = require("portable.translator.instructions")

local exact, variable = expression.exact, expression.variable

local NO_RESULT = 0x40

-- Variables for cells take what Lua's limit leaves after the locals and this many temporaries.
local SOME_TEMPORARIES, FEWEST_CELLS = 12, 4

--- An open block, loop or if, which is also the label that branches name.
---@class portable.Scope
---@field node portable.Node
---@field outer portable.Nodes where it stands
---@field height integer of the stack at its start
---@field result? portable.Expression the variable that takes its value
---@field known_at_end? portable.Facts on every way to its end so far
---@field known_otherwise? portable.Facts of an if, until its second arm starts
---@field is_dead? boolean the rest of it cannot be reached

---@class portable.Body
---@field frame portable.Frame
---@field reader portable.Reader
---@field scopes portable.Scope[] the first is the function itself
---@field has_result boolean
---@field loops table<integer, portable.Facts> what each loop assigns, by its place in the code
---@field earlier_loops table<integer, portable.Facts> the same, from an earlier pass
local Body = {}
Body.__index = Body

---@param kind "block"|"loop"|"if"
---@param condition? portable.Expression
function Body:open(kind, condition)
  local frame, type_code = self.frame, self.reader:byte()
  frame:settle()
  local scope = { outer = frame.nodes }
  if type_code ~= NO_RESULT and decode.type(type_code) then
    -- Its value waits on the stack from now on, which keeps the variable from other uses.
    scope.result = frame:temporary()
    frame:push(scope.result)
  end
  scope.height = #frame.stack
  if condition then
    scope.node = { kind = "if", code = condition.code, body = {}, otherwise = {} }
    scope.known_otherwise = facts.join(frame.known)
    frame:add({ kind = "block", label = scope, body = { scope.node } })
  else
    scope.node = { kind = kind, label = scope, body = {} }
    frame:add(scope.node)
  end
  if kind == "loop" then
    self.loops[self.reader.at] = {}
    table.insert(frame.assigned, self.loops[self.reader.at])
    frame.known = facts.round_loop(frame.known, self.earlier_loops[self.reader.at])
  end
  frame.nodes, self.scopes[#self.scopes + 1] = scope.node.body, scope
end

--- The statements of a branch, which takes the top of the stack along if its target wants a value.
---@param depth integer
---@return portable.Nodes
function Body:branch(depth)
  local scope, stack = self.scopes[#self.scopes - depth], self.frame.stack
  local top = stack[#stack] or expression.integer(0)
  if scope == self.scopes[1] then
    return { { kind = "return", code = self.has_result and exact(top).code or "" } }
  end
  local nodes = { { kind = "branch", label = scope } }
  if scope.node.kind ~= "loop" then
    scope.known_at_end = facts.join(self.frame.known, scope.known_at_end)
    if scope.result then
      table.insert(nodes, 1, { kind = "set", target = scope.result.code, code = exact(top).code })
    end
  end
  return nodes
end

--- Adds statements that do not come back. Whatever follows in the block is translated into nowhere.
---@param nodes portable.Nodes
function Body:leave(nodes)
  for _, node in ipairs(nodes) do
    self.frame:add(node)
  end
  self.scopes[#self.scopes].is_dead, self.frame.nodes = true, {}
end

--- Ends a block, or the first arm of an if.
---@return portable.Scope
function Body:close_arm()
  local scope, frame = self.scopes[#self.scopes], self.frame
  if not scope.is_dead then
    scope.known_at_end = facts.join(frame.known, scope.known_at_end)
    if scope.result then
      frame:set(scope.result, frame:pop())
    end
  end
  while #frame.stack > scope.height do
    frame:pop()
  end
  return scope
end

function Body:close()
  local scope, frame = self:close_arm(), self.frame
  local otherwise = scope.known_otherwise
  frame.nodes, frame.known =
    scope.outer, facts.join(scope.known_at_end or otherwise or {}, otherwise)
  if scope.node.kind == "loop" then
    table.remove(frame.assigned)
  end
end

--- A branch table, as a binary search among its targets from `first` to `last`.
---@param index portable.Expression
---@param depths integer[]
---@param first integer
---@param last integer
---@return portable.Nodes
function Body:search(index, depths, first, last)
  local other = first
  while other <= last and depths[other] == depths[first] do
    other = other + 1
  end
  if other > last then
    return self:branch(depths[first])
  end
  local middle = math.floor((first + last) / 2)
  local body, otherwise =
    self:search(index, depths, first, middle), self:search(index, depths, middle + 1, last)
  return {
    {
      kind = "if",
      code = ("(%s<%d)"):format(index.code, middle),
      body = body,
      otherwise = otherwise,
    },
  }
end

---@return portable.Expression read of the local
function Body:set_local()
  return self.frame:set_local("v" .. self.reader:size(), exact(self.frame:pop()))
end

---@type table<string, fun(body: portable.Body)>
local steps = {
  ["block"] = function(body)
    body:open("block")
  end,
  ["loop"] = function(body)
    body:open("loop")
  end,
  ["if"] = function(body)
    body:open("if", expression.condition(body.frame:pop()))
  end,
  ["else"] = function(body)
    local scope = body:close_arm()
    body.frame.known, scope.known_otherwise = scope.known_otherwise, nil
    scope.is_dead, body.frame.nodes = false, scope.node.otherwise
  end,
  ["end"] = function(body)
    if #body.scopes > 1 then
      body:close()
    elseif not body.scopes[1].is_dead then
      body:leave(body:branch(0))
    end
    table.remove(body.scopes)
  end,
  ["br"] = function(body)
    body:leave(body:branch(body.reader:size()))
  end,
  ["br_if"] = function(body)
    local code = expression.condition(body.frame:pop()).code
    local nodes = body:branch(body.reader:size())
    body.frame:add({ kind = "if", code = code, body = nodes, otherwise = {} })
  end,
  ["br_table"] = function(body)
    local depths = body.reader:list(Reader.size)
    depths[#depths + 1] = body.reader:size()
    body:leave(body:search(body.frame:name(body.frame:pop()), depths, 1, #depths))
  end,
  ["return"] = function(body)
    body:leave(body:branch(#body.scopes - 1))
  end,
  ["unreachable"] = function(body)
    body:leave({ { kind = "return", code = "unreachable()" } })
  end,
  ["local.get"] = function(body)
    local name = "v" .. body.reader:size()
    body.frame:push(body.frame.known[name] or variable(name))
  end,
  ["local.set"] = Body.set_local,
  ["local.tee"] = function(body)
    body.frame:push(body:set_local())
  end,
}

---@param module portable.Module
function Body:step(module)
  local code, frame = self.reader:byte(), self.frame
  code = code == 0xFC and 0xFC00 + self.reader:size() or code
  local name = opcodes[code] or error(("cannot translate the instruction 0x%X"):format(code), 0)
  local scope = self.scopes[#self.scopes]
  frame.held, frame.bottom = {}, scope.is_dead and scope.height or nil
  if steps[name] then
    steps[name](self)
  else
    translate_instruction(name, frame, self.reader, module)
  end
end

--- Gives the pointers that are used most a variable for their cell, which spares each load and
--- store a division.
---@param uses table<string, integer>
---@param room integer for more variables
---@return table<string, string> cells
local function choose_cells(uses, room)
  local pointers, cells = {}, {}
  for name, count in pairs(uses) do
    pointers[#pointers + 1] = count > 1 and name or nil
  end
  table.sort(pointers, function(a, b)
    return uses[a] > uses[b] or uses[a] == uses[b] and a < b
  end)
  for place = 1, math.min(#pointers, room) do
    cells[pointers[place]] = "c" .. pointers[place]:sub(2)
  end
  return cells
end

---@param translated portable.Function
---@param module portable.Module
---@param earlier? portable.Body a pass over the same function
---@return portable.Body, portable.Nodes
local function run_pass(translated, module, earlier)
  local reader, types = Reader.new(translated.body), {}
  for _ = 1, reader:size() do
    local count, kind = reader:size(), decode.type(reader:byte())
    for _ = 1, count do
      types[#types + 1] = kind
    end
  end
  local first = #translated.signature.parameters
  local room = math.max(locals.MOST - SOME_TEMPORARIES - first - #types, FEWEST_CELLS)
  local cells = choose_cells(earlier and earlier.frame.cell_uses or {}, room)
  local frame = Frame.new("v" .. first + #types, cells)
  for number = 0, first - 1 do
    frame:update_cell("v" .. number)
  end
  for place, kind in ipairs(types) do
    local zero = kind == "i32" and expression.integer(0) or expression.double(0)
    frame:set_local("v" .. first + place - 1, zero)
  end
  frame:update_cell(frame.stack_pointer)

  local body, nodes =
    setmetatable({ frame = frame, reader = reader, loops = {} }, Body), frame.nodes
  body.scopes = { { node = { kind = "block", body = nodes }, outer = {}, height = 0 } }
  body.has_result = #translated.signature.results > 0
  body.earlier_loops = earlier and earlier.loops or {}
  while #body.scopes > 0 do
    body:step(module)
  end
  return body, nodes
end

--- The first pass finds what each loop changes and which pointers are used most, for the second.
---@param translated portable.Function
---@param module portable.Module
---@return string code a Lua function, which takes C's stack pointer before its own parameters
return function(translated, module)
  local body, nodes = run_pass(translated, module, (run_pass(translated, module)))
  local parameters = { body.frame.stack_pointer }
  for place = 1, #translated.signature.parameters do
    parameters[place + 1] = "v" .. place - 1
  end
  remove_dead_sets(nodes)
  local text = locals.declare(flow.print(nodes), parameters)
  return ("function(%s) %s\nend"):format(table.concat(parameters, ","), text)
end

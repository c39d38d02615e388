--- Translates one function: its locals, its blocks and its branches.
local Frame = require("portable.translator.frame")
local Reader = require("portable.translator.reader")
local decode = require("portable.translator.decode")
local expression = require("portable.translator.expression")
local declare_locals = require("portable.translator.locals")
local flow = require("portable.translator.flow")
local opcodes = require("portable.translator.opcodes")
local translate_instruction = require("portable.translator.instructions")

local exact, variable = expression.exact, expression.variable

local NO_RESULT = 0x40

--- An open block, loop or if, which is also the label that branches name.
---@class portable.Scope
---@field node portable.Node
---@field outer portable.Nodes where it stands
---@field height integer of the stack at its start
---@field result? portable.Expression the variable that takes its value
---@field assigned table<string, boolean> the locals that it has set so far
---@field is_dead? boolean the rest of it cannot be reached

---@class portable.Body
---@field frame portable.Frame
---@field reader portable.Reader
---@field scopes portable.Scope[] the first is the function itself
---@field bounds table<string, portable.Expression> that hold for each local, from an earlier pass
---@field found_bounds table<string, portable.Expression> the same, from this pass so far
---@field needs_zero table<string, boolean> locals that may be read before they are set
local Body = {}
Body.__index = Body

---@param kind "block"|"loop"|"if"
---@param condition? portable.Expression
function Body:open(kind, condition)
  local frame, type_code = self.frame, self.reader:byte()
  frame:settle()
  local scope = { outer = frame.nodes, assigned = {} }
  if type_code ~= NO_RESULT and decode.type(type_code) then
    -- Its value waits on the stack from now on, which keeps the variable from other uses.
    scope.result = frame:temporary()
    frame:push(scope.result)
  end
  scope.height = #frame.stack
  if condition then
    scope.node = { kind = "if", code = condition.code, body = {}, otherwise = {} }
    frame:add({ kind = "block", label = scope, body = { scope.node } })
  else
    scope.node = { kind = kind, label = scope, body = {} }
    frame:add(scope.node)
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
    return { { kind = "return", code = scope.result and exact(top).code or "" } }
  elseif scope.result and scope.node.kind ~= "loop" then
    return { scope.result.code .. "=" .. exact(top).code, { kind = "branch", label = scope } }
  end
  return { { kind = "branch", label = scope } }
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
  if scope.result and not scope.is_dead then
    frame:say("$1=$2", scope.result, exact(frame:pop()))
  end
  while #frame.stack > scope.height do
    frame:pop()
  end
  return scope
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

--- Whether every way to this point sets a local.
---@param name string
---@return boolean
function Body:has_set(name)
  for _, scope in ipairs(self.scopes) do
    if scope.assigned[name] then
      return true
    end
  end
  return false
end

---@return portable.Expression
function Body:set_local()
  local frame, target = self.frame, variable("v" .. self.reader:size())
  local value = exact(frame:pop())
  frame:settle(target.code)
  -- What was just put in a temporary can go straight to the local.
  local last = frame.nodes[#frame.nodes]
  local source = value.code:find("^t%d+$")
    and type(last) == "string"
    and last:match("^" .. value.code .. "=(.*)")
  if source then
    frame.nodes[#frame.nodes] = target.code .. "=" .. source
  else
    frame:say("$1=$2", target, value)
  end
  self.scopes[#self.scopes].assigned[target.code] = true
  local all = self.found_bounds[target.code] or value
  self.found_bounds[target.code] = expression.within(
    variable(target.code),
    math.min(all.low, value.low),
    math.max(all.high, value.high),
    math.min(all.step, value.step)
  )
  return expression.within(target, value.low, value.high, value.step)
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
    scope.assigned = {}
    scope.is_dead, body.frame.nodes = false, scope.node.otherwise
  end,
  ["end"] = function(body)
    if #body.scopes > 1 then
      body.frame.nodes = body:close_arm().outer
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
    body:leave({ "unreachable()" })
  end,
  ["local.get"] = function(body)
    local name = "v" .. body.reader:size()
    body.needs_zero[name] = body.needs_zero[name] or not body:has_set(name)
    body.frame:push(body.bounds[name] or variable(name))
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

---@param code string a function's, after its locals
---@param translated portable.Function
---@param module portable.Module
---@param bounds table<string, portable.Expression>
---@return portable.Body, portable.Nodes
local function run_pass(code, translated, module, bounds)
  local whole = { height = 0, assigned = {}, result = translated.signature.results[1] }
  local body = setmetatable({
    frame = Frame.new(),
    reader = Reader.new(code),
    scopes = { whole },
    needs_zero = {},
    bounds = bounds,
    found_bounds = {},
  }, Body)
  local nodes = body.frame.nodes
  while #body.scopes > 0 do
    body:step(module)
  end
  return body, nodes
end

--- The first pass finds bounds on the locals, with which the second can leave out most wrapping.
---@param translated portable.Function
---@param module portable.Module
---@return string code a Lua function
return function(translated, module)
  local reader, types = Reader.new(translated.body), {}
  for _ = 1, reader:size() do
    local count, kind = reader:size(), decode.type(reader:byte())
    for _ = 1, count do
      types[#types + 1] = kind
    end
  end
  local code, parameters = translated.body:sub(reader.at), {}
  for place = 1, #translated.signature.parameters do
    parameters[place] = "v" .. place - 1
  end

  local first_pass = run_pass(code, translated, module, {})
  local names, zeros, bounds = {}, {}, {}
  for place, kind in ipairs(types) do
    local name = "v" .. #parameters + place - 1
    names[place] = name
    if first_pass.needs_zero[name] then
      zeros[name] = kind == "i32" and "0" or "0.0"
    else
      bounds[name] = first_pass.found_bounds[name]
    end
  end

  local body, nodes = run_pass(code, translated, module, bounds)
  for number = 1, body.frame.temporaries do
    names[#names + 1] = "t" .. number
  end
  local text = declare_locals(flow.print(nodes), parameters, names, zeros)
  return ("function(%s) %s\nend"):format(table.concat(parameters, ","), text)
end

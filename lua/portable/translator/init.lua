--- Translates a WebAssembly module into plain Lua, for Lua 5.1 to 5.4 and LuaJIT. It raises for
--- anything that it cannot translate faithfully. docs/portable.md describes the method.
local decode = require("portable.translator.decode")
local runtime = require("portable.runtime.init")
local translate_body = require("portable.translator.body")

-- Lua 5.1 and LuaJIT allow 60, and F and T are two.
local MOST_UPVALUES = 58

--- What a translated module gives.
---@class portable.Instance
---@field exports table<string, any> its functions, and the values of its constant globals
---@field pointed_at function[] the function that each pointer stands for

--- With no byte that an editor or a change of line ends could spoil.
---@param bytes string
---@return string
local function quote(bytes)
  return '"'
    .. bytes:gsub("[^ !#-%[%]-~]", function(byte)
      return ("\\%03d"):format(byte:byte())
    end)
    .. '"'
end

--- The runtime's names in some code, sorted.
---@param code string
---@return string[]
local function names_used(code)
  local names, seen = {}, {}
  for name in code:gsub('%b""', ""):gmatch("[%a_][%w_]*") do
    if runtime[name] and not seen[name] then
      names[#names + 1], seen[name] = name, true
    end
  end
  table.sort(names)
  return names
end

---@param translated portable.Function
---@param module portable.Module
---@param imports table<string, any>
---@return string code
local function translate_function(translated, module, imports)
  local name = translated.name
  if not translated.body then
    assert(imports[name], "the module calls " .. name .. ", which neither it nor its host defines")
    return ("imports[%q]"):format(name)
  end
  local ok, code = pcall(translate_body, translated, module)
  if ok and #names_used(code) > MOST_UPVALUES then
    ok, code = false, "cannot translate so many kinds of instruction"
  end
  return ok and code or error(("%s, in %s"):format(code, name), 0)
end

---@param bytes string the module
---@param imports table<string, any> has a key for each function that the host will give it
---@return string source a chunk that returns fun(runtime: table, imports: table): portable.Instance
return function(bytes, imports)
  local module, lines = decode.module(bytes), {}
  local function add(format, ...)
    lines[#lines + 1] = format:format(...)
  end
  for _, each in ipairs(module.functions) do
    add("F[%q]=%s", each.name, translate_function(each, module, imports))
  end
  for _, list in ipairs(module.elements) do
    for place, index in ipairs(list.functions) do
      add("T[%d]=F[%q]", list.first + place - 1, module.functions[index + 1].name)
    end
  end
  local used = names_used(table.concat(lines, "\n"))
  for _, part in ipairs(module.data) do
    add("runtime.write(%d,%s)", part.address, quote(part.bytes))
  end
  for _, export in ipairs(module.exports) do
    if export.kind == decode.FUNCTION then
      add("exports[%q]=F[%q]", export.name, module.functions[export.index].name)
    elseif export.kind == decode.GLOBAL then
      add("exports[%q]=%d", export.name, module.globals[export.index].value)
    end
  end
  for place, name in ipairs(used) do
    used[place] = ("local %s=runtime.%s\n"):format(name, name)
  end
  return "return function(runtime,imports)\nlocal F,T,exports={},{},{}\n"
    .. table.concat(used)
    .. table.concat(lines, "\n")
    .. "\nreturn {exports=exports,pointed_at=T}\nend\n"
end

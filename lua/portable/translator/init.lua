--- Translates a WebAssembly module into plain Lua, for Lua 5.1 to 5.4 and LuaJIT. It raises for
--- anything that it cannot translate faithfully. docs/portable.md describes the method.
local decode = require("portable.translator.decode")
local runtime = require("portable.runtime.init")
local shorthand = require("portable.translator.shorthand")
local translate_body = require("portable.translator.body")

local load_text = loadstring or load -- luacheck: ignore

local TEMPLATE = [[
return function(runtime,imports)
local F,sources,phrases,pointers,exports={},{},{},{},{}
%s
local T=runtime.link_lazily(runtime,%q,sources,phrases,pointers,F)
%s
return {exports=exports,pointed_at=T}
end
]]

--- What a translated module gives.
---@class portable.Instance
---@field exports table<string, any> its functions, and the values of its constant globals
---@field pointed_at function[] the function that each pointer stands for

--- With no byte that an editor or a change of line ends could spoil.
---@param bytes string
---@return string
local function quote(bytes)
  return '"'
    .. bytes:gsub('[%z\1-\31"\\\127-\255]', function(byte)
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

--- Declares the runtime's names that some code uses.
---@param code string
---@return string
local function head_for(code)
  local head = "local F,T,runtime=... "
  for _, name in ipairs(names_used(code)) do
    head = ("%slocal %s=runtime.%s "):format(head, name, name)
  end
  return head
end

--- Without the brackets round a whole index or a whole value.
---@param code string
---@return string
local function tidy(code)
  local function unwrap(before, inner, after)
    return before .. inner:sub(2, -2) .. after
  end
  return (code:gsub("(%[)(%b())(%])", unwrap):gsub("([%w%]]=)(%b())(\n)", unwrap))
end

--- LuaJIT has the tightest limits on a function, so the build runs this there.
---@param translated portable.Function
---@param module portable.Module
---@return string code
local function translate_function(translated, module)
  local code = tidy(translate_body(translated, module))
  local loads, problem = load_text(head_for(code) .. "return " .. code, "=")
  if not loads then
    error(("cannot translate what Lua does not load (%s)"):format(problem), 0)
  end
  return code
end

---@param bytes string the module
---@param imports table<string, any> has a key for each function that the host will give it
---@return string source a chunk that returns fun(runtime: table, imports: table): portable.Instance
return function(bytes, imports)
  local module, functions, rest = decode.module(bytes), {}, {}
  local function add(lines, format, ...)
    lines[#lines + 1] = format:format(...)
  end
  local names, codes = {}, {}
  for _, each in ipairs(module.functions) do
    if each.body then
      local ok, code = pcall(translate_function, each, module)
      names[#names + 1] = each.name
      codes[#names] = ok and code or error(code .. ", in " .. each.name, 0)
    elseif imports[each.name] then
      add(functions, "F[%q]=imports[%q]", each.name, each.name)
    else
      error(("cannot translate a call of %s, which nothing defines"):format(each.name), 0)
    end
  end
  local all_code = table.concat(codes, "\n")
  local phrases = shorthand.choose(all_code)
  local shorten = shorthand.writer(phrases)
  for byte = 0, 255 do
    local mark = string.char(byte)
    if phrases[mark] then
      add(functions, "phrases[%s]=%s", quote(mark), quote(phrases[mark]))
    end
  end
  for place, name in ipairs(names) do
    add(functions, "sources[%q]=%s", name, quote(shorten(codes[place])))
  end
  for _, list in ipairs(module.elements) do
    for place, index in ipairs(list.functions) do
      local pointer, callee = list.first + place - 1, module.functions[index + 1]
      if callee.body then
        add(rest, "pointers[%d]=%q", pointer, callee.name)
      else -- An import takes no stack pointer.
        add(rest, "T[%d]=function(_,...) return F[%q](...) end", pointer, callee.name)
      end
    end
  end
  for _, part in ipairs(module.data) do
    add(rest, "runtime.initialise(%d,%s)", part.address, quote(part.bytes))
  end
  for _, export in ipairs(module.exports) do
    if export.kind == decode.FUNCTION then
      add(rest, "exports[%q]=F[%q]", export.name, module.functions[export.index].name)
    elseif export.kind == decode.GLOBAL then
      add(rest, "exports[%q]=%d", export.name, module.globals[export.index].value)
    end
  end
  return TEMPLATE:format(
    table.concat(functions, "\n"),
    head_for(all_code),
    table.concat(rest, "\n")
  )
end

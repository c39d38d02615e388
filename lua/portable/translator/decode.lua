--- Splits a WebAssembly module into its parts. It takes what a C compiler links: one memory, one
--- table of functions, and the stack pointer as the only global that changes.
local Reader = require("portable.translator.reader")

---@alias portable.Type "i32"|"i64"|"f64"

---@class portable.Signature
---@field parameters portable.Type[]
---@field results portable.Type[]

---@class portable.Function
---@field name string unique in the module
---@field signature portable.Signature
---@field body? string its locals and code; nil for an import

--- Its lists count from 1, where the format counts from 0.
---@class portable.Module
---@field signatures portable.Signature[]
---@field functions portable.Function[]
---@field globals { value: number, is_stack_pointer: boolean }[]
---@field exports { name: string, kind: integer, index: integer }[]
---@field elements { first: number, functions: integer[] }[]
---@field data { address: number, bytes: string }[]

local decode = { FUNCTION = 0, GLOBAL = 3 }

local TYPES = { [0x7F] = "i32", [0x7E] = "i64", [0x7C] = "f64" }
local OTHER_TYPES = { [0x7D] = "float (f32)", [0x7B] = "SIMD (v128)" }

---@param holds any
---@param what string that cannot be translated
local function expect(holds, what)
  if not holds then
    error("cannot translate " .. what, 0)
  end
end

---@param code integer
---@return portable.Type
function decode.type(code)
  expect(TYPES[code], "the type " .. (OTHER_TYPES[code] or code))
  return TYPES[code]
end

---@param reader portable.Reader
---@return portable.Type
local function read_type(reader)
  return decode.type(reader:byte())
end

---@param reader portable.Reader
---@return number
local function read_constant(reader)
  expect(reader:byte() == 0x41, "an initial value that is no i32 constant")
  local value = reader:signed()
  expect(reader:byte() == 0x0B, "a computed initial value")
  return value
end

---@param reader portable.Reader
---@param module portable.Module
local function read_names(reader, module)
  local FUNCTION_NAMES, taken = 1, {}
  for _, each in ipairs(module.functions) do
    taken[each.name] = true
  end
  while not reader:is_done() do
    local kind, part = reader:byte(), Reader.new(reader:text())
    for _ = 1, kind == FUNCTION_NAMES and part:size() or 0 do
      local named, name = module.functions[part:size() + 1], part:text()
      if named.body and not taken[name] then
        named.name, taken[name] = name, true
      end
    end
  end
end

--- By the section's number.
---@type table<integer, fun(reader: portable.Reader, module: portable.Module)>
local SECTIONS = {
  [0] = function(reader, module)
    if reader:text() == "name" then
      read_names(reader, module)
    end
  end,
  [1] = function(reader, module)
    module.signatures = reader:list(function()
      reader:byte()
      local signature = { parameters = reader:list(read_type), results = reader:list(read_type) }
      expect(#signature.results <= 1, "a function with several results")
      return signature
    end)
  end,
  [2] = function(reader, module)
    module.functions = reader:list(function()
      local _, name = reader:text(), reader:text()
      expect(reader:byte() == decode.FUNCTION, "the import " .. name .. ", which is no function")
      return { name = name, signature = module.signatures[reader:size() + 1] }
    end)
  end,
  [3] = function(reader, module)
    for _, index in ipairs(reader:list(reader.size)) do
      local name, signature = "function " .. #module.functions, module.signatures[index + 1]
      table.insert(module.functions, { name = name, signature = signature })
    end
  end,
  [4] = function(reader)
    expect(reader:size() <= 1, "several tables")
  end,
  [5] = function(reader)
    expect(reader:size() <= 1, "several memories")
  end,
  [6] = function(reader, module)
    local changing = 0
    module.globals = reader:list(function()
      read_type(reader)
      local changes = reader:byte()
      changing = changing + changes
      return { is_stack_pointer = changes == 1, value = read_constant(reader) }
    end)
    expect(changing <= 1, "a global that changes, beside the stack pointer")
  end,
  [7] = function(reader, module)
    module.exports = reader:list(function()
      return { name = reader:text(), kind = reader:byte(), index = reader:size() + 1 }
    end)
  end,
  [9] = function(reader, module)
    module.elements = reader:list(function()
      expect(reader:size() == 0, "a passive list of elements")
      return { first = read_constant(reader), functions = reader:list(reader.size) }
    end)
  end,
  [10] = function(reader, module)
    local bodies = reader:list(reader.text)
    for index, body in ipairs(bodies) do
      module.functions[#module.functions - #bodies + index].body = body
    end
  end,
  [11] = function(reader, module)
    module.data = reader:list(function()
      expect(reader:size() == 0, "passive data")
      return { address = read_constant(reader), bytes = reader:text() }
    end)
  end,
  [12] = function() end, -- It only counts the data.
}

---@param bytes string
---@return portable.Module
function decode.module(bytes)
  expect(bytes:sub(1, 8) == "\0asm\1\0\0\0", "what is no WebAssembly module of version 1")
  local reader = Reader.new(bytes:sub(9))
  local module =
    { signatures = {}, functions = {}, globals = {}, exports = {}, elements = {}, data = {} }
  while not reader:is_done() do
    local number = reader:byte()
    expect(SECTIONS[number], number == 8 and "a start function" or "section " .. number)
    SECTIONS[number](Reader.new(reader:text()), module)
  end
  return module
end

return decode

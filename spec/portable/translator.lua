-- The translator, against the same C compiled natively. `make spec-portable` builds both.
local Random = require "spec.support.random"
local bundle = require "portable.bundle"
local manual = require "spec.support.manual"

local load_text = rawget(_G, "loadstring") or load
local BUILT = "build/wasm/programs"

--- Gives the host, the module, and the function that calls into it.
local function translate(wasm)
  local parts = 'part("host"), part("module"), part("portable.host.calls")'
  return assert(load_text(bundle(wasm, parts)))()
end

--- Gives a function that calls an export by name.
local function start(wasm)
  local host, module, call = translate(wasm)
  local exports = host.start(module)
  return function(name, ...)
    local ok, result = call(exports[name], ...)
    return ok and result or error(result, 0)
  end
end

--- By the text that C and Lua both read them from.
local function draw_arguments()
  local texts = {}
  local EDGES = "0 -0.0 0.5 -0.5 1.5 2.5 -1 4.9e-324 -2.2250738585072014e-308"
    .. " 1.7976931348623157e308 2147483647 -2147483648 4294967296 4503599627370497 1e-17 1024"
  for edge in EDGES:gmatch("%S+") do
    for _, other in ipairs { edge, "-3" } do
      texts[#texts + 1], texts[#texts + 2] = edge, other
    end
  end
  local random = Random.new(tonumber(os.getenv("LEADSHOT_SEED") or "") or 1)
  for _ = 1, 60 do
    local size = random:chance(0.8) and 1e5 or 1e150
    texts[#texts + 1] = ("%.17g"):format(random:sign() * random:magnitude(1 / size, size))
  end
  return texts
end

local function number_of(text)
  local special = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0, ["-nan"] = 0 / 0 }
  return special[text] or tonumber(text) * 1.0
end

for _, level in ipairs { "O0", "O2", "Oz" } do
  describe("C translated from -" .. level, function()
    local texts, expected, run = draw_arguments(), {}, nil
    lazy_setup(function()
      run = start(manual.read(BUILT .. "-" .. level .. ".wasm"))
      local pipe = assert(io.popen(BUILT .. " " .. table.concat(texts, " ")))
      for name, result in pipe:read("*a"):gmatch("(%S+) (%S+)") do
        expected[name] = expected[name] or {}
        table.insert(expected[name], number_of(result))
      end
      pipe:close()
    end)

    for name in manual.read("spec/portable/programs.c"):gmatch("PRINT%(([%w_]+)%)[,;]") do
      it("agrees with the native " .. name, function()
        assert.equal(#texts / 2, #expected[name])
        for pair, wanted in ipairs(expected[name]) do
          local a, b = texts[2 * pair - 1], texts[2 * pair]
          local found = run(name, number_of(a), number_of(b))
          local slack = name:find("^near") and 4 * 2 ^ -52 * math.abs(wanted) or 0
          local agree = found == wanted or math.abs(found - wanted) <= slack
          agree = agree or found ~= found and wanted ~= wanted
          assert(agree, ("%s, %s: %.17g, not %.17g"):format(a, b, found, wanted))
        end
      end)
    end

    it("raises when its stack runs out, and works afterwards", function()
      assert.error_matches(function()
        run("recursing", 1000.0, 0.0)
      end, "C stack overflow")
      assert.equal(56, run("recursing", 10.0, 1.0))
    end)
  end)
end

describe("the translator", function()
  local char = string.char

  local function size(number)
    return number < 128 and char(number)
      or char(number % 128 + 128) .. size(math.floor(number / 128))
  end

  local function section(number, bytes)
    return char(number) .. size(#bytes) .. bytes
  end

  --- A module that exports f(double): double, with `count` more locals of that type.
  local function module_of(code, count, imports)
    local body = "\1" .. size(count or 0) .. "\124" .. code .. "\11"
    return "\0asm\1\0\0\0"
      .. section(1, "\1\96\1\124\1\124")
      .. (imports and section(2, imports) or "")
      .. section(3, "\1\0")
      .. section(6, "\1\127\0\65\128\8\11")
      .. section(7, "\3\1f\0\0\10__data_end\3\0\11__heap_base\3\0")
      .. section(10, "\1" .. size(#body) .. body)
  end

  local GET, SET, ADD, BLOCK, END, BRANCH_IF = "\32", "\33", "\160", "\2\64", "\11", "\13"

  it("keeps more locals than Lua allows", function()
    local code = {}
    for index = 1, 300 do
      code[index] = GET .. size(index - 1) .. GET .. "\0" .. ADD .. SET .. size(index)
    end
    local sum = GET .. size(300) .. GET .. size(301) .. ADD
    assert.equal(602, start(module_of(table.concat(code) .. sum, 301))("f", 2.0))
  end)

  it("splits an expression that is deeper than Lua allows", function()
    assert.equal(1000, start(module_of((GET .. "\0"):rep(500) .. ADD:rep(499)))("f", 2.0))
  end)

  it("reads a local before a later change to it", function()
    local doubled = GET .. "\0" .. GET .. "\0" .. ADD .. SET .. "\0"
    assert.equal(9, start(module_of(GET .. "\0" .. doubled .. GET .. "\0" .. ADD))("f", 3.0))
  end)

  it("raises for an address that is out of bounds", function()
    assert.error_matches(function()
      start(module_of("\65\120\43\3\0"))("f", 0.0)
    end, "out of bounds")
  end)

  local nested = ""
  for _ = 1, 150 do
    nested = BLOCK .. "\65\1" .. BRANCH_IF .. "\0" .. nested .. END .. GET .. "\0" .. SET .. "\0"
  end
  local refused = {
    ["the instruction f32.demote_f64, in function 0"] = module_of(GET .. "\0\182\187"),
    ["the instruction memory.grow"] = module_of("\65\1\64\0\183"),
    ["the instruction 0xFD"] = module_of("\253\12"),
    ["a call of puts, which nothing defines"] = module_of(GET .. "\0", 0, "\1\3env\4puts\0\0"),
    ["the import memory, which is no function"] = module_of(
      GET .. "\0",
      0,
      "\1\3env\6memory\2\0\1"
    ),
    ["a name that is not ASCII"] = module_of(GET .. "\0\16\0") .. section(0, "\4name\1\6\1\0\3aé"),
    ["blocks nested more than"] = module_of(nested .. GET .. "\0"),
    ["a start function"] = module_of(GET .. "\0") .. section(8, "\0"),
    ["no WebAssembly module"] = "\127ELF",
    ["cut short"] = module_of(GET .. "\0"):sub(1, -3),
  }
  for message, wasm in pairs(refused) do
    it("refuses with: " .. message, function()
      local ok, problem = pcall(translate, wasm)
      assert.is_false(ok)
      assert.matches(message, problem, 1, true)
    end)
  end
end)

local Sandbox = require "spec.install.sandbox"

-- A small tree that keeps every rule. Each case below breaks one.
local SOUND = {
  ["csrc/core/leadshot.h"] = '#include "leadshot/shot.h"',
  ["csrc/core/leadshot/shot.h"] = "int ls_aim(void);",
  ["csrc/core/host.h"] = '#include "aim/scan.h"',
  ["csrc/core/layer_aim.c"] = '#include "aim/scan.c"',
  ["csrc/core/layer_math.c"] = '#include "math/root.c"',
  ["csrc/core/layer_physics.c"] = '#include "physics/forces.c"',
  ["csrc/core/math/root.h"] = [[
    #include <math.h>
    /* #include "../aim/scan.h" */
    typedef double lsi_curve(double x);
    typedef struct { double (*at)(double x); } lsi_function;
    static inline double twice(double x) { return lsi_sum(x, x); }
    double lsi_root(lsi_curve *curve,
                    double guess);]],
  ["csrc/core/math/root.c"] = [[
    #include "root.h"
    double lsi_root(lsi_curve *curve, double guess) { return lsi_polish(guess); }]],
  ["csrc/core/physics/projectile_keys.h"] = [[
    #define LSI_PROJECTILE_KEYS(X) \
      X(speed, NUMBER, "Muzzle speed (or its limit)", LSI_KEEPS_ALL) \
      X(wind, VECTOR, "The air's velocity", LSI_KEEPS_ALL) \
      X(thrust, NUMBER, "Along the heading", \
        LSI_KEEPS_PLANE)]],
  ["csrc/core/physics/forces.c"] = "double push(void) { return def->thrust; }",
  ["csrc/core/aim/scan.h"] = '#include "../math/root.h"',
  ["csrc/core/aim/scan.c"] = '#include "scan.h"\ndouble top(void) { return p->def.speed; }',
  ["csrc/lua/layer_api.c"] = '#include "host.h"\n#include "leadshot.h"',
  ["lua/leadshot/init.lua"] = 'require(root .. ".gun")',
  ["lua/leadshot/love.lua"] = "require(root)",
  ["lua/leadshot/base/misuse.lua"] = '-- require(root .. ".gun")\nrequire("ffi")',
  ["lua/leadshot/gun.lua"] = 'require(root .. ".gun.picker")',
  ["lua/leadshot/gun/picker.lua"] = 'require(root .. ".gun.planner")',
  ["lua/leadshot/gun/planner.lua"] = 'require(root .. ".base.misuse")',
}

-- What is wrong, the file, what is added to it, and the words that must be said of it.
local BROKEN = {
  { "an upward include", "csrc/core/physics/forces.c", '#include "../aim/scan.h"', "higher layer" },
  { "one by the search path", "csrc/core/physics/forces.c", "#include <host.h>", "higher layer" },
  { "an upward require", "lua/leadshot/hooks/registry.lua", "require(root)", "higher layer" },
  { "a folder with no place", "csrc/core/misc/odds.h", "", "no layer" },
  { "a Lua file with no place", "lua/leadshot/odds.lua", "", "no layer" },
  { "a Lua cycle", "lua/leadshot/gun/planner.lua", 'require(root .. ".gun.picker")', "a cycle" },
  { "a computed require", "lua/leadshot/love.lua", "require(root .. name)", "does not name" },
  { "a fixed require", "lua/leadshot/love.lua", 'require("leadshot.gun")', "does not name" },
  { "a stray declaration", "csrc/core/math/root.h", "double lsi_polish(double);", "lsi_polish" },
  { "a header with no source", "csrc/core/math/all.h", "int *lsi_all(void);", "lsi_all" },
  { "a C name twice", "csrc/lua/scan.c", "", "same name" },
  { "a Lua name twice", "lua/leadshot/love/picker.lua", "", "same name" },
  { "a private header", "csrc/lua/layer_api.c", '#include "aim/scan.h"', "the binding has only" },
  { "a force of the table", "csrc/core/aim/scan.c", "int f() { def->thrust; }", "key thrust" },
  { "a copy's force", "csrc/core/aim/scan.c", "int f(ls_projectile_def *d) { d->wind; }", "wind" },
  { "a source left out", "csrc/core/aim/guess.c", "", "included 0 times" },
  { "a source twice", "csrc/core/layer_aim.c", '#include "math/root.c"', "included 2 times" },
  { "a constant force", "csrc/lua/layer_api.c", "int f() { p.def.wind.x; }", "key wind" },
}

describe("check-layers #once #shell #native", function()
  local box
  before_each(function()
    box = Sandbox.new()
  end)
  after_each(function()
    box:remove()
  end)

  local function check(additions)
    box:run([[
      mkdir -p csrc/lua csrc/core && cd csrc/core && mkdir leadshot math physics aim misc
      cd && mkdir -p lua/leadshot && cd lua/leadshot && mkdir base hooks gun love
    ]])
    for path, text in pairs(SOUND) do
      box:write(path, text)
    end
    for path, text in pairs(additions) do
      box:write(path, (SOUND[path] or "") .. "\n" .. text)
    end
    return box:try('lua5.4 "$PROJECT/.make/layers.lua"')
  end

  local function assert_one_fault(words, output, status)
    assert.equal(1, status)
    assert.matches("^[^\n]*" .. words .. "[^\n]*\n$", output)
  end

  it("passes a sound tree", function()
    assert.same({ "", 0 }, { check {} })
  end)

  for _, case in ipairs(BROKEN) do
    it("finds " .. case[1], function()
      assert_one_fault(case[4], check { [case[2]] = case[3] })
    end)
  end

  it("finds two sources that include each other's headers", function()
    assert_one_fault(
      "in a cycle",
      check {
        ["csrc/core/layer_aim.c"] = '#include "aim/guess.c"',
        ["csrc/core/aim/guess.h"] = "",
        ["csrc/core/aim/guess.c"] = '#include "scan.h"',
        ["csrc/core/aim/scan.c"] = '#include "guess.h"',
      }
    )
  end)
end)

local Scene = require "spec.support.scene"
local ls = require "leadshot"
local manual = require "spec.support.manual"
local shell = require "spec.support.shell"

describe("the version", function()
  it("is the C header's", function()
    assert.equal(manual.read("csrc/core/leadshot/base.h"):match('LS_VERSION "(.-)"'), ls.version)
  end)
end)

-- Where the two Luas' functions differ in name, the system refuses it before the module can.
if _VERSION ~= "Lua 5.1" then
  describe("a binary for another Lua #shell #once #native", function()
    it("raises in LuaJIT", function()
      local output = shell.run([[luajit -e "print(pcall(require, 'leadshot.core'))"]])
      assert.matches("^false", output)
      local refusal = "built for " .. _VERSION .. ", and cannot run on LuaJIT"
      assert(output:find(refusal, 1, true) or output:find("undefined symbol"), output)
    end)
  end)
end

describe("a binary from other sources", function()
  local native, copy = require "leadshot.core", Scene.with

  --- Runs the loader on a copy of the module that `change` has altered.
  local function load_changed(change)
    local changed = copy(native)
    changed.private = copy(native.private)
    change(changed, changed.private)
    package.loaded["leadshot.core"] = changed
    local ok, problem = pcall(assert(loadfile("lua/leadshot/loader.lua")), "leadshot.loader")
    package.loaded["leadshot.core"] = native
    return ok, problem
  end

  local changes = {
    ["is of another version"] = function(module)
      module.version = "0.9.0"
    end,
    ["lacks a function"] = function(module)
      module.landing = nil
    end,
    ["has no private part"] = function(module)
      module.private = nil
    end,
    ["has the FFI of the first release"] = function(module, private)
      module.private = { classes = private.classes, entries = private.entries, abi = 1 }
    end,
    ["lacks one entry point"] = function(_, private)
      private.entries = copy(private.entries)
      private.entries.flight_at = nil
    end,
    ["lacks an option"] = function(_, private)
      private.tables = copy(private.tables)
      private.tables.options = copy(private.tables.options)
      table.remove(private.tables.options)
    end,
  }
  for title, change in pairs(changes) do
    it("is refused if it " .. title, function()
      local ok, problem = load_changed(change)
      assert.is_false(ok)
      assert.matches(
        "^leadshot: the binary and the Lua files come from different versions",
        problem
      )
    end)
  end

  it("is taken if it only offers more", function()
    assert(load_changed(function(module)
      module.novelty = print
    end))
  end)
end)

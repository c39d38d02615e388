# `make test` and `make checks` each run a list of check-NAME targets, the slowest first. Any one
# can be run alone. What two checks share is built beforehand, as they run side by side.
#
# Tags in a spec's name say where it runs:
#   #love     starts the real engine: with LuaJIT only    #once    on Lua 5.4 only
#   #install  builds and installs: in check-install only  #shell   not under Wine or qemu
#   #luanti   starts that server: in check-luanti only
#   #native   a promise about garbage or speed, or about the C itself: not on the plain-Lua core
#   #slow     takes seconds on the plain-Lua core: there it runs on LuaJIT only, as #once does
.PHONY: test checks

TESTS := lua5.4 luajit love core
CHECKS := install fuzz-core portable portable-slow bits sanitized sanitized-luajit clang-tidy luajit-joff lua5.1 \
	warnings lua5.2 lua5.3 threads portable-soak seeds typecheck engines lua5.5 soak fuzz-lua luanti \
	portable-lua5.4 portable-luajit luacheck stylua clang-format layers rockspec c++ workflows

test:
	@.make/setup lua5.4 busted command luajit busted command love screen
	@$(MAKE) -j2 build LUA=lua5.4
	@$(MAKE) -j2 build $(CORE)/libleadshot.a LUA=luajit
	@.make/run-checks $(TESTS)

checks:
	@.make/setup $(foreach lua,lua5.1 lua5.2 lua5.3 lua5.4 luajit,$(lua) busted command) \
		love lint compilers rocks wasm engines
	@.make/conda-tools >/dev/null
	@$(MAKE) -j2 build LUA=lua5.4
	@$(MAKE) -j2 build $(CORE)/libleadshot.a LUA=luajit
	@$(MAKE) -j2 sanitized-build portable-core portable-programs
	@.make/run-checks $(CHECKS)

EVERYWHERE := --exclude-tags=love,install,once

check-lua5.4:
	@$(MAKE) spec LUA=lua5.4 SPECS=--exclude-tags=love,install

check-luajit:
	@$(MAKE) spec LUA=luajit SPECS=$(EVERYWHERE)

check-luajit-joff:
	@$(MAKE) spec LUA=luajit JIT=off SPECS=$(EVERYWHERE)

check-lua5.1:
	@$(MAKE) spec LUA=lua5.1 SPECS=$(EVERYWHERE)

# These lie between two Luas that run everything, and the solver's code is the same under them all.
SOLVER_SPECS := $(addsuffix /%,$(addprefix spec/,aim bank flight hitbox level powered))
BINDING_SPECS := $(filter-out $(SOLVER_SPECS),$(wildcard spec/*_spec.lua spec/*/*_spec.lua))

check-lua5.2 check-lua5.3: check-%:
	@$(MAKE) spec LUA=$* SPECS="$(EVERYWHERE) $(BINDING_SPECS)"

# Debian's busted does not run on 5.5.
check-lua5.5:
	@lua="$$(.make/conda-tools)/bin/lua" && $(MAKE) build LUA="$$lua" OUT=build/lua5.5 && \
		.make/with-module build/lua5.5 "$$lua" spec/smoke.lua

check-love:
	@$(MAKE) spec LUA=luajit SPECS="--tags=love --exclude-tags=install"

check-install:
	@$(MAKE) spec LUA=lua5.4 SPECS="spec/install --tags=install --exclude-tags=luanti"

# Programs in spec/c use the core as a game would: through its public header and its library.
$(CORE)/%: spec/c/%.c $(wildcard spec/c/*.h) $(CORE)/libleadshot.a
	@$(COMPILE) $(LDFLAGS) -o $@ $< $(CORE)/libleadshot.a -lm

check-core: $(CORE)/core_test
	@$<

check-c++: $(CORE)/libleadshot.a
	@$(CXX) -std=c++11 $(WARNINGS) -Werror -Icsrc/core -o $(CORE)/core_test_c++ \
		-x c++ spec/c/core_test.c -x none $<
	@$(CORE)/core_test_c++

check-luacheck check-stylua check-clang-format check-clang-tidy: check-%:
	@ONLY=$(subst -,_,$*) .make/lint

check-typecheck: typecheck

check-workflows:
	@tools=$$(.make/conda-tools actionlint=1.7.12) && "$$tools/bin/actionlint" .github/workflows/*

# The builds in check-bits are the optimised ones that must not warn; this covers each Lua's API.
check-warnings:
	@for lua in lua5.1 lua5.2 lua5.3 lua5.4 luajit "$$(.make/conda-tools)/bin/lua"; do \
		for compiler in gcc clang; do \
			$$compiler $(STRICT) -Werror -fsyntax-only -Icsrc/core \
				-isystem "$$(.make/lua-include "$$lua")" $(MODULE_SOURCES) || exit; \
		done; \
	done

check-layers:
	@lua5.4 .make/layers.lua

check-rockspec:
	@lua5.4 .make/rockspec.lua | diff rockspec/leadshot-scm-1.rockspec - || \
		{ echo "The rockspec does not list the tree's files: run 'make rockspec'."; exit 1; }

# LUA names the interpreter to build for, as a command or a path. The parts are in .make/.
LUA ?= lua5.4
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

define HELP
Use it
  make demo      run the lead, landing and turret scenarios, and draw them
  make play      start the playable demo in LÖVE
  make install   install the module, the command and the C library [PREFIX= DESTDIR= LUA=]
  make dropin    make one folder to copy into a LÖVE game (also dropin-windows, dropin-arm64)
  make portable  make that folder with no binary: the same core as plain Lua, for any platform
  make web       package the LÖVE demo for a browser
  make release   zip that folder with a binary for every desktop, and plain Lua for the rest
  make rock      pack a source rock for LuaRocks [URL=]
  make bench     print the speed tables [LUA= BENCH=file ROWS=pattern]
Change it
  make test      run the whole suite, on Lua 5.4 and LuaJIT
  make build     build the module in build/LUA/ [LUA=]
  make spec      run specs on one Lua [LUA= JIT=off SPECS=]
  make spec-portable   run them on the plain-Lua core [LUA= SPECS= SHARE=]
  make lint      check the style; `make format` mends it [FILES=]
  make typecheck check the Lua annotations
  make rockspec  list new files in the rockspec
Test it harder
  make checks    linters, sanitizers, fuzzers, threads, installs; .ci/run adds this to `make test`
  make fuzz      fuzz for longer [SECONDS= SEED=]
  make hunt      run the property specs on fresh seeds [SEED= SEEDS= SPECS=]
  make coverage  the lines of the core that no test runs
  make test-windows, make test-arm64   the specs under Wine and under qemu
  make test-release   the specs on the binaries in the zip, and the zip in LÖVE
  make test-web  play the demo in Chromium
Each but `build` and `spec` first installs the Debian or Ubuntu packages that it lacks.
endef
export HELP

.DEFAULT_GOAL := build
.PHONY: help setup build demo play bench spec lint format typecheck clean

# $(call given_or,NAME,DEFAULT): the variable if the command line sets it, for a target whose
# default differs from the others'.
given_or = $(if $(filter command line,$(origin $(1))),$($(1)),$(2))

include $(patsubst %,.make/%.mk,compile package portable cross release test stress engines)

help:
	@echo "$$HELP"

setup:
	@.make/setup "$(LUA)"

# A variant may be for another machine, so only the plain build is asked for its stamp.
build: $(OUT)/leadshot/core.so
	@$(if $(VARIANT),:,"$(LUA)" .make/interface.lua $<)

demo:
	@.make/setup "$(LUA)" command
	@$(MAKE) build
	@mkdir -p build/demo
	@for name in lead landing volleyball submarine turret; do \
		.make/with-module $(OUT) "$(LUA)" lua/bin/leadshot run $$name \
			--svg build/demo/$$name.svg && echo || exit; \
	done
	@echo "The pictures, which any browser opens:"; ls "$(CURDIR)"/build/demo/*.svg

play:
	@.make/setup luajit love
	@$(MAKE) build LUA=luajit
	@.make/with-module build/luajit love examples/love

BENCH := $(sort $(wildcard spec/bench/*_bench.lua))
BENCH_LUAS := $(call given_or,LUA,lua5.4 luajit)

bench:
	@.make/setup $(BENCH_LUAS)
	@for lua in $(BENCH_LUAS); do \
		$(MAKE) build LUA=$$lua || exit; \
		for script in $(BENCH); do \
			echo; echo "== $$script on $$lua"; \
			.make/with-module build/$${lua##*/} $$lua $$script $(if $(ROWS),"$(ROWS)") || exit; \
		done; \
	done

spec: build
	@.make/with-module $(OUT) .make/busted "$(LUA)$(if $(filter off,$(JIT)), -joff)" $(SPECS)

lint format:
	@.make/setup lua5.4 lint
	@.make/$@ $(FILES)

typecheck:
	@.make/typecheck

clean:
	rm -rf build

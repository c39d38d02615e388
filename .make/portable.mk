# The core and the binding as plain Lua: clang compiles them to WebAssembly, and lua/portable
# translates that.
.PHONY: portable portable-core portable-programs bench-portable spec-portable web test-web

WASM := build/wasm
WASM_CC := clang --target=wasm32-wasi -mnontrapping-fptoint -msign-ext -mbulk-memory
WASM_OBJECTS := $(patsubst csrc/%.c,$(WASM)/%.o,$(CORE_SOURCES) $(MODULE_SOURCES))
PORTABLE_CORE := $(WASM)/leadshot/core.lua

# A call costs far more in Lua than in C, and so the core is inlined freely. The binding is mostly
# calls to Lua's API, and is kept small.
$(WASM)/core/%.o: WASM_LEVEL := -O2
$(WASM)/lua/%.o: WASM_LEVEL := -Oz
$(WASM)/lua/binding_ffi.o: WASM_LEVEL := -O2

$(WASM)/%.o: csrc/%.c .make/portable.mk
	@mkdir -p $(@D)
	@$(WASM_CC) -std=c99 -flto $(WASM_LEVEL) -fno-math-errno -Icsrc/core \
		-isystem "$$(.make/lua-include luajit)" -MMD -MP -c -o $@ $<

$(WASM)/core.wasm: $(WASM_OBJECTS) .make/link-wasm lua/portable/host/libc.lua
	@.make/link-wasm $@ --export=luaopen_leadshot_core $(WASM_OBJECTS)

$(PORTABLE_CORE): $(WASM)/core.wasm $(wildcard lua/portable/*.lua lua/portable/*/*.lua)
	@mkdir -p $(@D)
	@luajit .make/translate.lua $< >$@.part
	@mv $@.part $@
	@echo "Built $@" >&2

portable-core: $(PORTABLE_CORE)
	@:

portable:
	@.make/setup wasm
	@$(MAKE) portable-core
	@rm -rf build/portable/leadshot
	@.make/dropin-lua build/portable/leadshot $(PORTABLE_CORE)
	@echo "build/portable/leadshot is ready to copy into a game."

PORTABLE_LUA := $(call given_or,LUA,lua5.1)

bench-portable:
	@.make/setup wasm "$(PORTABLE_LUA)"
	@$(MAKE) portable-core build LUA="$(PORTABLE_LUA)"
	@.make/with-module build/$(notdir $(PORTABLE_LUA)) "$(PORTABLE_LUA)" spec/bench/plain_core.lua \
		$(if $(ROWS),"$(ROWS)")

# Lua looks along its path before it looks for a binary, so the specs get this one as leadshot.core.
ON_PORTABLE := LUA_PATH="$(CURDIR)/$(WASM)/?.lua;;" .make/with-module $(WASM)

# For the translator's own specs.
PROGRAMS := $(WASM)/programs $(foreach level,O0 O2 Oz,$(WASM)/programs-$(level).wasm)

portable-programs: $(PROGRAMS)
	@:

$(WASM)/programs: spec/portable/programs.c
	@mkdir -p $(@D)
	@$(CC) -O1 -ffp-contract=off -o $@ $< -lm

$(WASM)/programs-%.wasm: spec/portable/programs.c .make/link-wasm lua/portable/host/libc.lua
	@mkdir -p $(@D)
	@$(WASM_CC) -$* -c -o $@.o $<
	@.make/link-wasm $@ $@.o

# test.mk explains the tags.
SHARE := 0.03
PORTABLE_SPECS := spec spec/portable/translator.lua
# With its default limits, LuaJIT drops this much compiled code as fast as it makes it.
ROOMY_JIT := -Omaxtrace=20000 -Omaxmcode=65536 -Osizemcode=1024

# $(call portable_specs,INTERPRETER,MORE_TAGS_TO_LEAVE_OUT) ARGUMENT...
portable_specs = LEADSHOT_SHARE=$(SHARE) $(ON_PORTABLE) .make/busted "$(1)" \
	--helper=spec/support/plain_core.lua --exclude-tags=love,install,native $(2:%=--exclude-tags=%)

spec-portable:
	@.make/setup wasm "$(PORTABLE_LUA)" busted command
	@$(MAKE) portable-core portable-programs
	@$(call portable_specs,$(PORTABLE_LUA)) $(or $(SPECS),$(PORTABLE_SPECS))

# Lua 5.1 is the browser's. LuaJIT takes the specs that would be too slow there.
check-portable: portable-core portable-programs
	@$(call portable_specs,lua5.1,slow once) $(PORTABLE_SPECS)

check-portable-slow: portable-core
	@$(call portable_specs,luajit $(ROOMY_JIT)) --tags=slow,once

# These differ from Lua 5.1 in their numbers, userdata and hooks, and not in the solver's code.
check-portable-lua5.4 check-portable-luajit: check-portable-%: portable-core portable-programs
	@$(call portable_specs,$*,once) spec/basics spec/guns/guard_spec.lua spec/portable/translator.lua

check-portable-soak: portable-core
	@for lua in lua5.1 lua5.4 luajit; do $(ON_PORTABLE) $$lua spec/portable/soak.lua || exit; done

web: portable
	@.make/setup browser
	@.make/web examples/love build/web
	@echo "build/web is ready for any web server, such as: python3 -m http.server -b 127.0.0.1 -d build/web"

WEB_TEST := build/web-test

test-web: portable
	@.make/setup browser
	@rm -rf $(WEB_TEST) && mkdir -p $(WEB_TEST) && cp -R examples/love $(WEB_TEST)/game
	@cp spec/web/probe.lua $(WEB_TEST)/game
	@{ printf 'require "probe" ' && cat examples/love/main.lua; } >$(WEB_TEST)/game/main.lua
	@.make/web $(WEB_TEST)/game $(WEB_TEST)/site
	@NODE_PATH=build/web-tools/node_modules node spec/web/play.js $(WEB_TEST)/site $(WEB_TEST)
	@echo "The screenshots are in $(WEB_TEST)."

-include $(WASM_OBJECTS:.o=.d)

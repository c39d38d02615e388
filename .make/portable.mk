# The core and the binding as plain Lua: clang compiles them to WebAssembly, and lua/portable
# translates that.
.PHONY: portable portable-core bench-portable spec-portable

WASM := build/wasm
WASM_CC := clang --target=wasm32-wasi -mnontrapping-fptoint -msign-ext
WASM_OBJECTS := $(patsubst csrc/%.c,$(WASM)/%.o,$(CORE_SOURCES) $(MODULE_SOURCES))
PORTABLE_CORE := $(WASM)/leadshot/core.lua

# A call costs far more in Lua than in C, and so the core is inlined freely. The binding is mostly
# calls to Lua's API, and is kept small.
$(WASM)/core/%.o: WASM_LEVEL := -O2 -fno-unroll-loops
$(WASM)/lua/%.o: WASM_LEVEL := -Oz
$(WASM)/lua/binding_ffi.o: WASM_LEVEL := -O2

$(WASM)/%.o: csrc/%.c .make/portable.mk
	@mkdir -p $(@D)
	@$(WASM_CC) -std=c99 $(WASM_LEVEL) -fno-math-errno -Icsrc/core \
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

PORTABLE_LUA := $(if $(filter command line,$(origin LUA)),$(LUA),lua5.1)

bench-portable:
	@.make/setup wasm "$(PORTABLE_LUA)"
	@$(MAKE) portable-core build LUA="$(PORTABLE_LUA)"
	@.make/with-module build/$(notdir $(PORTABLE_LUA)) "$(PORTABLE_LUA)" spec/bench/plain_core.lua \
		$(if $(ROWS),"$(ROWS)")

# Lua looks along its path before it looks for a binary, so the specs get this one as leadshot.core.
ON_PORTABLE := LUA_PATH="$(CURDIR)/$(WASM)/?.lua;;" .make/with-module $(WASM)

# [LUA= SPECS=]
spec-portable: portable-core
	@LEADSHOT_SHARE_OF_TRIALS=0.02 $(ON_PORTABLE) .make/busted "$(PORTABLE_LUA)" \
		--exclude-tags=love,install,once,native $(SPECS)

-include $(WASM_OBJECTS:.o=.d)

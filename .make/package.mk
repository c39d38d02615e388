# The ways to take the library out of the checkout.
.PHONY: install uninstall dropin dropin-binary rock rockspec

# Through the environment, so that no character of a path needs quoting.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

install:
	@.make/setup "$(LUA)" command || .make/setup "$(LUA)"
	@$(MAKE) build $(CORE)/libleadshot.a
	@.make/install add "$(LUA)" $(OUT) $(CORE)

uninstall:
	@.make/install remove "$(LUA)"

# LÖVE runs LuaJIT, so that is the drop-in's Lua unless one is named.
DROPIN_LUA := $(call given_or,LUA,luajit)
DROPIN := build/dropin/leadshot

dropin:
	@.make/setup "$(DROPIN_LUA)"
	@$(MAKE) dropin-binary LUA="$(DROPIN_LUA)"

dropin-binary: $(OUT)/leadshot/core.so
	@.make/dropin "$(DROPIN)" $< "$(CC)" "$(LUA)"

URL := git+file://$(CURDIR)

rock:
	@.make/setup lua5.4 rocks
	@rm -rf build/rock
	@mkdir -p build/rock
	@lua5.4 .make/rockspec.lua "$(URL)" > build/rock/leadshot-scm-1.rockspec
	@cd build/rock && luarocks pack leadshot-scm-1.rockspec

rockspec:
	@.make/setup lua5.4
	@mkdir -p build
	@lua5.4 .make/rockspec.lua > build/rockspec
	@mv build/rockspec rockspec/leadshot-scm-1.rockspec

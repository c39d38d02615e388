# Windows x64 and Linux arm64, built on Linux and run under Wine and qemu.
.PHONY: dropin-windows dropin-arm64 test-windows test-arm64

MINGW := x86_64-w64-mingw32
# Lua's headers suit every platform, but Debian keeps one of them in this machine's own folder.
HOST_HEADERS = CPPFLAGS="-idirafter /usr/include/$(shell cc -print-multiarch)"
# MinGW's own isnan and isfinite macros set off -Wconversion.
WINDOWS = VARIANT=windows CC=$(MINGW)-gcc AR=$(MINGW)-ar $(HOST_HEADERS) \
	WARNINGS="$(filter-out -Wconversion,$(WARNINGS))"
ARM64 = VARIANT=arm64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar $(HOST_HEADERS)

# The version that a Lua on this machine reports, such as 5.1 for LuaJIT.
version_of = $(shell "$(1)" -e 'io.write(_VERSION:sub(5))')

# A Windows module names the DLL that it takes Lua from. LÖVE's and LuaJIT's is lua51.dll. The
# import library is made from the names that the module uses, so no Windows Lua is needed to build.
LUA_DLL = lua$(subst .,,$(call version_of,$(LUA))).dll

$(OUT)/leadshot/core.dll: $(CORE_OBJECTS) $(MODULE_OBJECTS)
	@mkdir -p $(@D)
	@{ echo EXPORTS; $(MINGW)-nm -u $(MODULE_OBJECTS) | grep -oE '\blua(L|JIT)?_\w+' | sort -u; } \
		> $(OUT)/lua.def
	@$(MINGW)-dlltool -d $(OUT)/lua.def -D $(LUA_DLL) -l $(OUT)/lua.dll.a
	@$(CC) -shared -static-libgcc $(CFLAGS) -o $@ $^ $(OUT)/lua.dll.a
	@echo "Built $@" >&2

CROSS_LUA := $(notdir $(DROPIN_LUA))

dropin-windows:
	@.make/setup "$(DROPIN_LUA)" mingw
	@$(MAKE) $(WINDOWS) LUA="$(DROPIN_LUA)" build/windows/$(CROSS_LUA)/leadshot/core.dll
	@.make/dropin "$(DROPIN)" build/windows/$(CROSS_LUA)/leadshot/core.dll $(MINGW)-gcc "$(DROPIN_LUA)"

dropin-arm64:
	@.make/setup "$(DROPIN_LUA)" arm64
	@$(MAKE) $(ARM64) dropin-binary LUA="$(DROPIN_LUA)"

test-windows:
	@.make/setup lua5.4 busted command luajit busted command mingw wine
	@.make/runtimes/windows-lua build/windows/runtime
	@$(MAKE) -j2 dropin-windows LUA=lua5.4 DROPIN=build/windows/dropin/leadshot
	@$(MAKE) -j2 dropin-windows LUA=luajit DROPIN=build/windows/dropin/leadshot
	@$(WINE) wineboot >/dev/null 2>&1
	@.make/run-checks windows-lua5.4 windows-luajit windows-core windows-dropin

test-arm64:
	@.make/setup lua5.4 busted command luajit busted command arm64 qemu
	@.make/runtimes/arm64-lua build/arm64/runtime
	@$(MAKE) -j2 $(ARM64) build build/arm64/core/libleadshot.a LUA=lua5.4
	@$(MAKE) -j2 $(ARM64) build LUA=luajit
	@.make/run-checks arm64-lua5.4 arm64-luajit arm64-core arm64-dropin

WINE := WINEPREFIX="$(CURDIR)/build/windows/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8 wine
QEMU := qemu-aarch64 -L build/arm64/runtime
FOREIGN_SPECS := spec/run.lua --exclude-tags=love,install,once,shell $(SPECS)
# A drop-in whose binary fails would pass the smoke script as plain Lua.
NATIVE_SMOKE := -e "assert(require('leadshot').backend == 'native')" "$(CURDIR)/spec/smoke.lua"

# busted and the command's libraries are plain Lua, so this machine's copies serve.
foreign_path = lua/?.lua;lua/?/init.lua;./?.lua;$(1)/?.lua;$(1)/?/init.lua
SHARED_LUA = /usr/share/lua/$(call version_of,$*)

check-windows-lua5.4 check-windows-luajit: check-windows-%:
	@LUA_PATH='build/windows/runtime/$*/?.lua;$(call foreign_path,Z:$(SHARED_LUA))' \
		LUA_CPATH='build/windows/$*/?.dll;build/windows/runtime/$*/?.dll' \
		$(WINE) build/windows/runtime/$*/lua.exe $(FOREIGN_SPECS)

check-windows-core:
	@$(MINGW)-gcc $(STRICT) -O2 -Icsrc/core -o build/windows/core_test.exe spec/c/core_test.c \
		build/windows/core/*.o
	@$(WINE) build/windows/core_test.exe

check-windows-dropin:
	@cd build/windows/dropin && for lua in lua5.4 luajit; do \
		LUA_PATH='./?.lua;./?/init.lua' $(WINE) ../runtime/$$lua/lua.exe $(NATIVE_SMOKE) || exit; \
	done
	@cd build/windows/dropin && rm -rf Zoë && mkdir -p Zoë/leadshot-native && \
		$(WINE) ../runtime/luajit/lua.exe "$(CURDIR)/spec/install/windows_archive.lua"

ARM64_MODULES = build/arm64/runtime/usr/lib/aarch64-linux-gnu/lua/$(call version_of,$*)
ARM64_LUA = LUA_PATH='$(call foreign_path,$(SHARED_LUA))' \
	LUA_CPATH='build/arm64/$*/?.so;$(ARM64_MODULES)/?.so' $(QEMU) build/arm64/runtime/usr/bin/$*

check-arm64-lua5.4: check-arm64-%:
	@$(ARM64_LUA) $(FOREIGN_SPECS)

# Compiling traces is very slow under qemu, so the JIT is on only for the fast path's own specs.
# They compare bits, and this LuaJIT fuses multiply-adds in compiled Lua unless it is told not to.
check-arm64-luajit: check-arm64-%:
	@$(ARM64_LUA) -O-fuse $(FOREIGN_SPECS) --filter=agrees spec/basics/fast_path_spec.lua
	@$(ARM64_LUA) -joff $(FOREIGN_SPECS)

check-arm64-core:
	@$(MAKE) $(ARM64) build/arm64/core/core_test
	@$(QEMU) build/arm64/core/core_test

check-arm64-dropin:
	@$(MAKE) dropin-arm64 DROPIN=build/arm64/dropin/leadshot
	@LUA_PATH='build/arm64/dropin/?.lua;build/arm64/dropin/?/init.lua' \
		$(QEMU) build/arm64/runtime/usr/bin/luajit $(NATIVE_SMOKE)

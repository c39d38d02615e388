# The release: the drop-in with the plain-Lua core and a binary for every desktop, in one zip.
.PHONY: release test-release

RELEASE := build/release
VERSION := $(shell sed -n 's/^\#define LS_VERSION "\(.*\)"/\1/p' csrc/core/leadshot/base.h)
RELEASE_ZIP := $(RELEASE)/leadshot-$(VERSION).zip
PLATFORMS := linux-x64 linux-arm64 macos-x64 macos-arm64 windows-x64 windows-x86

extension_for = $(if $(filter windows-%,$(1)),dll,so)
binary_for = leadshot-$(1)-lua5.1.$(call extension_for,$(1))
BINARIES := $(foreach platform,$(PLATFORMS),$(RELEASE)/binaries/$(call binary_for,$(platform)))

$(BINARIES): $(shell find csrc -name "*.[ch]") .make/release-binary .make/inspect-binary
	@tools=$$(.make/conda-tools zig=0.15.2) && \
		.make/release-binary "$$tools/bin/zig" "$$(.make/lua-include luajit)" $@

release:
	@.make/setup luajit release
	@$(MAKE) portable $(BINARIES)
	@rm -rf $(RELEASE)/leadshot $(RELEASE)/leadshot-*.zip
	@cp -R build/portable/leadshot $(RELEASE)
	@mkdir $(RELEASE)/leadshot/native
	@cp $(BINARIES) $(RELEASE)/leadshot/native
	@cd $(RELEASE) && zip -qrX9 $(notdir $(RELEASE_ZIP)) leadshot
	@echo "$(RELEASE_ZIP) is ready to unzip into a game."

# Nothing here runs macOS, so its binaries are only inspected, as they are built.
test-release: release
	@.make/setup lua5.4 busted luajit busted command mingw wine wine32 qemu
	@.make/runtimes/windows-lua build/windows/runtime
	@.make/runtimes/windows-lua build/windows-x86/runtime x86
	@.make/runtimes/arm64-lua build/arm64/runtime
	@$(WINE) wineboot >/dev/null 2>&1
	@.make/run-checks $(RUNNABLE:%=release-%) release-love

RUNNABLE := linux-arm64 windows-x86 windows-x64 linux-x64
linux-x64_LUAJIT := luajit
linux-arm64_LUAJIT := LEADSHOT_SHARE=$(SHARE) $(QEMU) build/arm64/runtime/usr/bin/luajit -joff
windows-x64_LUAJIT := $(WINE) build/windows/runtime/luajit/lua.exe
windows-x86_LUAJIT := .make/runtimes/wine32 build/windows-x86/wine build/windows-x86/runtime/luajit/lua.exe

# A few vector methods take their trigonometry from Lua's C library in the fast path, and from the
# module's otherwise. Here those are MinGW's and UCRT, so their last bits cannot be compared.
windows-x64_SPECS := --filter-out='agrees with .*vec.*angle' --filter-out='agrees with .*rotated'
windows-x86_SPECS := $(windows-x64_SPECS)

# Where each has busted's C modules, or their stand-ins.
linux-x64_MODULES := /usr/lib/x86_64-linux-gnu/lua/5.1
linux-arm64_MODULES := build/arm64/runtime/usr/lib/aarch64-linux-gnu/lua/5.1
windows-x64_MODULES := build/windows/runtime/luajit
windows-x86_MODULES := build/windows-x86/runtime/luajit

# The unzipped folder must pick its own binary, and the specs then run on a copy of that binary.
$(RUNNABLE:%=check-release-%): UNZIPPED = $(RELEASE)/unzipped/$*
$(RUNNABLE:%=check-release-%): check-release-%:
	@rm -rf $(UNZIPPED) && mkdir -p $(UNZIPPED) && unzip -q $(RELEASE_ZIP) -d $(UNZIPPED)
	@LUA_PATH='$(UNZIPPED)/?.lua;$(UNZIPPED)/?/init.lua' $($*_LUAJIT) $(NATIVE_SMOKE)
	@cd $(UNZIPPED)/leadshot && cp native/$(call binary_for,$*) core.$(call extension_for,$*)
	@LUA_PATH='$($*_MODULES)/?.lua;$(call foreign_path,/usr/share/lua/5.1)' \
		LUA_CPATH='$(UNZIPPED)/?.$(call extension_for,$*);$($*_MODULES)/?.$(call extension_for,$*)' \
		$($*_LUAJIT) $(FOREIGN_SPECS) $($*_SPECS)

check-release-love:
	@.make/setup lua5.4 busted love release
	@RELEASE_ZIP=$(RELEASE_ZIP) .make/busted lua5.4 spec/install/release.lua

# Sanitizers, fuzzers, more seeds, threads, the soak, same bits everywhere, and coverage.
.PHONY: sanitized-build fuzz hunt coverage
SEED := 1
SECONDS := 40

# LSI_CHECKED turns the core's asserts on. The fuzzer's searches give up after about 2 ms of work.
CHECKED := -O1 -g -DLSI_CHECKED
SANITIZERS := -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all
SANITIZED := VARIANT=sanitized CC=gcc CFLAGS="$(CHECKED) $(SANITIZERS)"
FUZZED := VARIANT=fuzzed CC=clang CFLAGS="$(CHECKED) $(SANITIZERS) \
	-fsanitize-coverage=inline-8bit-counters,pc-table -DLSI_DEFAULT_WORK=2000"
THREADED := VARIANT=threaded CC=clang CFLAGS="$(CHECKED) -fsanitize=thread"

# Hosts are programs with a Lua of their own and the module linked in.
$(OUT)/%_host: spec/c/%_host.c spec/c/host.h $(CORE_OBJECTS) $(MODULE_OBJECTS)
	@$(COMPILE) $(LUA_HEADERS) -pthread -o $@ $(filter-out %.h,$^) -l$(LUA) -lm

sanitized-build:
	@$(MAKE) $(SANITIZED) LUA=lua5.4 build build/sanitized/lua5.4/allocator_host
	@$(MAKE) $(SANITIZED) LUA=luajit build
	@.make/sanitized-lua lua5.4 build/sanitized/lua5.4/lua
	@.make/sanitized-lua luajit build/sanitized/luajit/lua

sanitized = .make/with-module build/sanitized/$(1) $(2) "$(CURDIR)/build/sanitized/$(1)/lua"

check-sanitized: sanitized-build
	@$(call sanitized,lua5.4,.make/busted) $(EVERYWHERE) $(SPECS)

check-sanitized-luajit: sanitized-build
	@$(call sanitized,luajit,.make/busted) $(EVERYWHERE),shell $(SPECS)

fuzz:
	@.make/setup lua5.4 luajit compilers
	@$(MAKE) check-fuzz-core check-fuzz-lua SECONDS=$(call given_or,SECONDS,120) \
		SEED=$(call given_or,SEED,$$$$) RUNS=-1

# A fixed seed and count keep CI to the same inputs on every run.
RUNS := 2500

# A search that uses its whole budget takes a second or two, and twenty times that when instrumented.
HANG_SECONDS := 240

check-fuzz-core:
	@$(MAKE) $(FUZZED) LDFLAGS=-fsanitize=fuzzer build/fuzzed/core/fuzz
	@build/fuzzed/core/fuzz -seed=$(SEED) -runs=$(RUNS) -max_total_time=$(SECONDS) \
		-timeout=$(HANG_SECONDS) -max_len=768 -len_control=0 -verbosity=0 -print_final_stats=1 \
		-artifact_prefix=build/fuzzed/

HOSTILE := spec/fuzz/hostile.lua $(SEED) $(if $(filter -1,$(RUNS)),$(SECONDS)00,$(RUNS))
DEADLINE := timeout $$(($(SECONDS) * 5 + $(HANG_SECONDS)))

check-fuzz-lua: sanitized-build
	@$(DEADLINE) $(call sanitized,lua5.4) $(HOSTILE)
	@$(DEADLINE) $(call sanitized,luajit) $(HOSTILE)
	@$(DEADLINE) .make/with-module build/sanitized/lua5.4 build/sanitized/lua5.4/allocator_host \
		spec/fuzz/memory.lua

# The property specs on other seeds than the first: a few in CI, and any number in a hunt.
PINNED_SEEDS := 3 4 5
PROPERTY_SPECS := $(wildcard spec/*/*property_spec.lua)

on_seeds = failed=; for seed in $(1); do \
	echo "LEADSHOT_SEED=$$seed"; \
	LEADSHOT_SEED=$$seed $(MAKE) spec LUA=luajit SPECS="$(2)" || failed="$$failed $$seed"; \
	done; [ -z "$$failed" ] || { echo "These seeds failed:$$failed"; exit 1; }

check-seeds:
	@$(call on_seeds,$(PINNED_SEEDS),spec/aim/property_spec.lua)

# Without SEED it starts from the clock, so each hunt covers new ground.
hunt:
	@.make/setup luajit busted
	@first=$(call given_or,SEED,$$(($$(date +%s) % 100000000))); \
		$(call on_seeds,$$(seq $$first $$((first + $(or $(SEEDS),20) - 1))),$(or $(SPECS),$(PROPERTY_SPECS)))

check-threads:
	@$(MAKE) $(THREADED) LUA=lua5.4 build/threaded/lua5.4/threads_host
	@.make/with-module build/threaded build/threaded/lua5.4/threads_host spec/fuzz/digest.lua

check-soak:
	@for lua in lua5.4 luajit; do \
		$(MAKE) build LUA=$$lua && .make/with-module build/$$lua $$lua spec/fuzz/soak.lua || exit; \
	done

# -march=native lets a compiler use fused multiply-add, if the core fails to forbid it. LDFLAGS
# reaches only the program that draws the problems, which must not use it either. A search that
# gives up does so after about 20 ms of work.
BITS := gcc_-O0 gcc_-O2 clang_-O0 clang_-O2

check-bits:
	@for way in $(BITS); do \
		$(MAKE) VARIANT=bits/$$way CC=$${way%_*} CFLAGS="$${way#*_} -march=native -Werror" \
			CPPFLAGS=-DLSI_DEFAULT_WORK=2e4 LDFLAGS=-ffp-contract=off \
			build/bits/$$way/core/bits && \
		build/bits/$$way/core/bits > build/bits/$$way.txt && \
		diff build/bits/$(firstword $(BITS)).txt build/bits/$$way.txt || exit; \
	done
	@cat build/bits/$(firstword $(BITS)).txt

COVERED := VARIANT=covered CC=gcc CFLAGS="-O0 --coverage"

coverage:
	@.make/setup lua5.4 busted command
	@$(MAKE) -j2 $(COVERED) LUA=lua5.4 build build/covered/core/core_test
	@find build/covered -name '*.gcda' -exec rm {} +
	@build/covered/core/core_test
	@-$(MAKE) $(COVERED) check-lua5.4
	@gcov --stdout --object-directory build/covered/core $(CORE_SOURCES) | awk -f .make/coverage.awk

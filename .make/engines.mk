# Flies aimed shots in real engines: spec/engines/trial.cpp, linked with each in turn, and Luanti.
ENGINES := jolt bullet box2d chipmunk ode

# Debian has no Jolt. Its headers need the settings that conda-forge's library was built with.
JOLT = $(shell .make/conda-tools jolt-physics=5.5.0)
jolt_FLAGS = -isystem "$(JOLT)/include" -DJPH_SHARED_LIBRARY -DNDEBUG -DJPH_OBJECT_STREAM \
	-DJPH_CROSS_PLATFORM_DETERMINISTIC -march=x86-64-v3 \
	-L"$(JOLT)/lib" -Wl,-rpath,"$(JOLT)/lib" -lJolt
bullet_FLAGS := -isystem /usr/include/bullet -lBulletDynamics -lBulletCollision -lLinearMath
box2d_FLAGS := -lbox2d
chipmunk_FLAGS := -lchipmunk
ode_FLAGS := -lode

COMPILE_TRIAL = $(CXX) -std=c++17 $(WARNINGS) -Werror -Icsrc/core

$(BUILD)/engines/trial.o: spec/engines/trial.cpp spec/engines/trial.hpp $(CORE)/libleadshot.a
	@mkdir -p $(@D)
	@$(COMPILE_TRIAL) -c -o $@ $<

$(ENGINES:%=$(BUILD)/engines/%): $(BUILD)/engines/%: spec/engines/%.cpp $(BUILD)/engines/trial.o
	@$(COMPILE_TRIAL) -o $@ $^ $(CORE)/libleadshot.a $($*_FLAGS)

check-engines:
	@.make/setup engines
	@$(MAKE) $(ENGINES:%=$(BUILD)/engines/%)
	@for engine in $(ENGINES); do $(BUILD)/engines/$$engine || exit; done

# The manual's recipe for Luanti, in its server. The first line fetches that.
check-luanti:
	@.make/runtimes/luanti build/luanti --version >/dev/null
	@.make/setup wasm
	@$(MAKE) portable-core
	@$(MAKE) spec LUA=lua5.4 SPECS=spec/install/luanti_spec.lua

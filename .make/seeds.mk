# The property specs on other seeds than the first: a few in every run of CI, and as many as you like.
.PHONY: hunt

PINNED_SEEDS := 3 4 5
PROPERTY_SPECS := $(wildcard spec/*/*property_spec.lua)
CHECKS += seeds

on_seeds = failed=; for seed in $(1); do \
	echo "LEADSHOT_SEED=$$seed"; \
	LEADSHOT_SEED=$$seed $(MAKE) spec LUA=luajit SPECS="$(2)" || failed="$$failed $$seed"; \
	done; [ -z "$$failed" ] || { echo "These seeds failed:$$failed"; exit 1; }

check-seeds:
	@$(call on_seeds,$(PINNED_SEEDS),spec/aim/property_spec.lua)

# Without SEED it starts from the clock, so each hunt covers new ground.
hunt:
	@.make/setup luajit busted
	@first=$(if $(filter command line,$(origin SEED)),$(SEED),$$(($$(date +%s) % 100000000))); \
		$(call on_seeds,$$(seq $$first $$((first + $(or $(SEEDS),20) - 1))),$(or $(SPECS),$(PROPERTY_SPECS)))

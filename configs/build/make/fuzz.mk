# Fuzzing. Each tests/fuzz/NAME.c is a libFuzzer target. It starts from the files in
# tests/fuzz/seeds/NAME and those that FUZZ_SEEDS_NAME lists, which make builds if they have a rule.
# tests/fuzz/NAME.dict and FUZZ_FLAGS_NAME are optional. A finding is saved in build/fuzz/findings.

FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 5
FUZZ_SEED ?= 1
# GCC defines this macro by itself; with it, arenas fence their allocations.
FUZZ_CFLAGS = $(SANITIZE) -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__

FUZZ_SEEDS_assemblies := $(SDK)/whole
FUZZ_SEEDS_asset := tests/fixtures/programs/Lobby.asset
FUZZ_SEEDS_catalog := tests/fixtures/catalogs
FUZZ_SEEDS_csharp_syntax := tests/fixtures/csharp
FUZZ_FLAGS_image := -max_len=24 -len_control=0
FUZZ_SEEDS_run := tests/fixtures/uasm/stage_plugin.toml
FUZZ_SEEDS_scenario := $(wildcard tests/fixtures/programs/*.test.json)
FUZZ_SEEDS_sobakasu := tests/fixtures/sobakasu
FUZZ_SEEDS_uasm := tests/fixtures/uasm/lighthouse.uasm
FUZZ_SEEDS_udonsharp := tests/cases/udonsharp

.PHONY: fuzz run-fuzzers

fuzz: ## Fuzz each parser briefly (FUZZERS='image' FUZZ_SECONDS=600 for one, at length)
	@$(NEED) $(TEST_PACKAGES) clang libclang-rt-dev
	@$(MAKE) $(SUBMAKE) run-fuzzers BUILD=build/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)'

run-fuzzers: $(addprefix run-fuzzer-,$(FUZZERS))

.PRECIOUS: $(BUILD)/fuzzers/% $(BUILD)/obj/%.o
$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(TEST_SUPPORT) $(CORE)
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer

.SECONDEXPANSION:
run-fuzzer-%: $(BUILD)/fuzzers/% $$(FUZZ_SEEDS_$$*) $$(wildcard tests/fuzz/seeds/$$*/*)
	@rm -rf $(BUILD)/corpus/$* && mkdir -p $(BUILD)/corpus/$* $(BUILD)/findings
	@$(if $(word 2,$^),cp -R --backup=numbered $(filter-out $<,$^) $(BUILD)/corpus/$*)
	@$< -seed=$(FUZZ_SEED) -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	    -artifact_prefix=$(BUILD)/findings/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
	    $(FUZZ_FLAGS_$*) $(BUILD)/corpus/$* >$(BUILD)/corpus/$*.log 2>&1 || \
	    { tail -n 60 $(BUILD)/corpus/$*.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 $(BUILD)/corpus/$*.log)"

# That target takes a whole SDK as one input.
$(SDK)/whole: $(SDK_FILES)
	@for file in $^; do cat $$file; printf NEXT-DLL; done >$@

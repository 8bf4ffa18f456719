# The Criterion suite. Tests on real SDK data run when TSUYU_TEST_DATA names its folder.

NEED := configs/build/make/need-packages
NEED_CONDA := configs/build/make/need-conda
BUILD_PACKAGES := gcc libc6-dev pkg-config libuv1-dev libjansson-dev libutf8proc-dev libxxhash-dev
TEST_PACKAGES := $(BUILD_PACKAGES) libcriterion-dev xz-utils
JOBS := $(shell getconf _NPROCESSORS_ONLN)
SUBMAKE := --no-print-directory -j$(JOBS)

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
TEST_SUPPORT := $(call objects_of,$(call sources_in,tests/support))
TEST_SOURCES ?= $(call sources_in,tests/unit tests/e2e)

# Variants of the build share one unpacked copy.
DATA := build/data
UNPACKED_DATA := $(if $(TSUYU_TEST_DATA),$(patsubst $(TSUYU_TEST_DATA)/%.xz,$(DATA)/%, \
                   $(wildcard $(TSUYU_TEST_DATA)/*.xz)))
TEST_ENVIRONMENT = TSUYU_TEST_BINARY=$(abspath $(TSUYU)) ASAN_OPTIONS=abort_on_error=1

.PHONY: test test-sanitized run-tests

test: ## Install what is missing, build, and run the suite (FILTER='suite/*' for a part)
	@$(NEED) $(TEST_PACKAGES)
	@$(MAKE) $(SUBMAKE) run-tests

test-sanitized: ## The suite under AddressSanitizer and UndefinedBehaviorSanitizer
	@$(MAKE) --no-print-directory test BUILD=build/sanitized CFLAGS='$(SANITIZE)'

run-tests: $(TSUYU) $(BUILD)/tests $(UNPACKED_DATA)
	$(TEST_ENVIRONMENT) timeout 900 $(BUILD)/tests $(if $(FILTER),--filter '$(FILTER)')

$(BUILD)/tests: $(call objects_of,$(TEST_SOURCES)) $(TEST_SUPPORT) $(CORE)
	@$(LINK) -lcriterion

# Criterion's macros expand to large functions that gain nothing from optimization.
$(BUILD)/obj/tests/unit/%.o $(BUILD)/obj/tests/e2e/%.o: override CFLAGS += -O0

$(DATA)/%: $(TSUYU_TEST_DATA)/%.xz
	@mkdir -p $(@D)
	xz -dc $< > $@

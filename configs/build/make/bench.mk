# The benchmark. A suite that needs other programs adds the target that makes them to BENCH_NEEDS.

.PHONY: bench run-bench

bench: ## Measure against the targets (SUITES='resolve lsp' for a part); needs TSUYU_TEST_DATA
	@test -n "$(TSUYU_TEST_DATA)" || { echo "Set TSUYU_TEST_DATA to the folder of the full-size catalogs" >&2; exit 2; }
	@$(NEED) $(BUILD_PACKAGES) xz-utils
	@$(MAKE) $(SUBMAKE) run-bench

.SECONDEXPANSION:
run-bench: $(TSUYU) $(BUILD)/bench $$(UNPACKED_DATA) $$(BENCH_NEEDS)
	$(TEST_ENVIRONMENT) $(BUILD)/bench $(SUITES)

$(BUILD)/bench: $(call objects_of,$(wildcard tests/bench/*.c tests/support/*.c)) $(CORE)
	@$(LINK)

# What the Sobakasu fuzz target starts from, and links with.

FUZZ_SEEDS_sobakasu := tests/fixtures/sobakasu

$(BUILD)/fuzzers/sobakasu: $(call objects_of,tests/support/features.c tests/support/sobakasu.c)

# What the Sobakasu fuzz target starts from.

FUZZ_SEEDS_sobakasu := tests/fixtures/sobakasu

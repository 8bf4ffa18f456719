# What the Sobakasu fuzz target starts from, and links with.

FUZZ_SEEDS_sobakasu := tests/fixtures/sobakasu

$(BUILD)/fuzzers/sobakasu: $(call objects_of,tests/support/features.c tests/support/sobakasu.c)
# Those come after the archive on the command line, and need it again.
$(BUILD)/fuzzers/sobakasu: private LIBRARY_LIBS := $(CORE) $(LIBRARY_LIBS)

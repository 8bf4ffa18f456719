# Udon assembly and `tsuyu run`.

FUZZ_SEEDS_uasm := tests/fixtures/uasm/lighthouse.uasm

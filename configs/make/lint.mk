# Formatting and static analysis of all C code, tests included. LINT_FILES narrows both.

LINT_FILES ?= $(shell git ls-files -co --exclude-standard '*.c' '*.h')
TIDY_FILES = $(filter-out daemon/os/windows/% tests/windows/programs/%,$(filter %.c,$(LINT_FILES)))

.PHONY: format lint

format: ## Rewrite the C code in the project's style
	@clang-format -i $(LINT_FILES)

lint: ## Check formatting and the direction of includes, and run clang-tidy
	@$(NEED) $(TEST_PACKAGES) clang-format clang-tidy
	@configs/make/check-includes $(LINT_FILES)
	@clang-format --dry-run --Werror $(LINT_FILES)
	@printf '%s\n' $(TIDY_FILES) | xargs -P $(JOBS) -I {} \
	    clang-tidy --quiet {} -- $(COMPILE_FLAGS) $(LINT_CFLAGS) -fno-caret-diagnostics

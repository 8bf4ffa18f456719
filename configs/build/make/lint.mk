# Formatting and static analysis of all code, tests included. LINT_FILES narrows the C part.

LINT_FILES ?= $(shell git ls-files -co --exclude-standard '*.c' '*.h')
TIDY_FILES = $(filter-out daemon/os/windows/% tests/windows/programs/%,$(filter %.c,$(LINT_FILES)))

# Paths explored for each function. The default, five times this, would take a third of CI's time.
ANALYZER_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=45000
SHELL_SCRIPTS = $(shell git grep -lE '^\#!(/bin/sh|/usr/bin/env bash)' -- ':!*.[ch]')

.PHONY: format lint lint-scripts

format: ## Rewrite the C code in the project's style
	@clang-format -i $(LINT_FILES)

lint: ## Check formatting and the direction of includes, and run clang-tidy
	@$(NEED) $(TEST_PACKAGES) clang-format clang-tidy
	@configs/build/make/check-includes $(LINT_FILES)
	@clang-format --dry-run --Werror $(LINT_FILES)
	@printf '%s\n' $(TIDY_FILES) | xargs -P $(JOBS) -I {} \
	    clang-tidy --quiet {} -- $(COMPILE_FLAGS) $(LINT_CFLAGS) $(ANALYZER_BUDGET) -fno-caret-diagnostics

lint-scripts: ## Run ShellCheck
	@$(NEED) shellcheck
	shellcheck $(SHELL_SCRIPTS)

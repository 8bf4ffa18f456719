# Formatting and static analysis of all code, tests included. LINT_FILES narrows the C part.

find_files = $(sort $(shell find .ci client configs daemon protocol tests -name node_modules -prune \
                                 -o -type f $(1) -print))
LINT_FILES ?= $(call find_files,-name '*.[ch]')
TIDY_FILES = $(filter-out daemon/os/windows/% tests/windows/programs/%,$(filter %.c,$(LINT_FILES)))
# tests/install/client.c includes the header as a user would.
LINT_CFLAGS = $(PYTHON_CFLAGS) -Iclient/lib

# Paths explored for each function. The default, over ten times this, would take half of CI's time.
ANALYZER_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=20000
SHELL_SCRIPTS = $(shell grep -lE '^.!(/bin/sh|/usr/bin/env bash)' $(call find_files,! -name '*.*'))

.PHONY: format lint lint-style lint-scripts lint-editors

format: ## Rewrite the C code in the project's style
	@$(NEED) clang-format
	@clang-format -i $(LINT_FILES)

lint-style: ## Check formatting and the direction of includes
	@$(NEED) clang-format
	@configs/build/make/check-includes $(LINT_FILES)
	@clang-format --dry-run --Werror $(LINT_FILES)

lint: lint-style python-headers ## Check the style, and run clang-tidy
	@$(NEED) $(TEST_PACKAGES) clang-tidy
	@printf '%s\n' $(TIDY_FILES) | xargs -P $(JOBS) -I {} \
	    clang-tidy --quiet {} -- $(COMPILE_FLAGS) $(LINT_CFLAGS) $(ANALYZER_BUDGET) -fno-caret-diagnostics

lint-scripts: ## Run ShellCheck
	@$(NEED) shellcheck
	shellcheck $(SHELL_SCRIPTS)

lint-editors: $(NODE_MODULES) ## Type-check and lint the extension, the editor set-ups and their tests
	@$(NEED) lua-check emacs-nox elpa-eglot
	cd $(EXTENSION) && $(WITH_NODE) tsc
	$(WITH_NODE) biome check --error-on-warnings --indent-style=space --line-width=100 \
	    $(EXTENSION)/src $(EXTENSION)/syntaxes tests/editors tests/bench/*.ts
	luacheck -q --globals vim -- configs/editors/*.lua tests/editors/*.lua
	emacs --batch -f package-initialize \
	    --eval '(setq byte-compile-error-on-warn t byte-compile-dest-file-function (lambda (_) "$(abspath $(EDITORS_BUILD))/lint.elc"))' \
	    --eval '(make-directory "$(EDITORS_BUILD)" t)' -f batch-byte-compile configs/editors/*.el tests/editors/*.el

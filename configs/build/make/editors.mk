# The VS Code extension, and the tests that drive real editors.

EXTENSION := client/vscode
WITH_NODE := PATH=$(TOOLS)/node/bin:$(abspath $(EXTENSION))/node_modules/.bin:$$PATH
NODE_MODULES := $(EXTENSION)/node_modules/.package-lock.json
EXTENSION_FILES := $(addprefix $(EXTENSION)/,package.json README.md syntaxes) LICENSE
EDITORS_BUILD := build/editors

.PHONY: vsix test-editors lint-editors

$(TOOLS)/node/bin/npm:
	@$(NEED_CONDA) $(TOOLS)/node nodejs=22

$(TOOLS)/code-server/bin/code-server:
	@$(NEED_CONDA) $(TOOLS)/code-server code-server

$(TOOLS)/editors/bin/nvim:
	@$(NEED_CONDA) $(TOOLS)/editors 'nvim>=0.11' helix

$(NODE_MODULES): $(EXTENSION)/package-lock.json | $(TOOLS)/node/bin/npm
	cd $(EXTENSION) && $(WITH_NODE) npm ci

$(EDITORS_BUILD)/extension.js: $(wildcard $(EXTENSION)/src/*) $(NODE_MODULES)
	@$(WITH_NODE) esbuild $(EXTENSION)/src/extension.ts --bundle --minify --platform=node \
	    --target=node20 --external:vscode --log-level=warning --outfile=$@

# The licences of what the program links, then of the npm packages that the bundle holds.
$(EDITORS_BUILD)/THIRD-PARTY-NOTICES.txt: $(NOTICES) $(NODE_MODULES)
	@mkdir -p $(@D) && cp $(NOTICES) $@
	@for package in $$(cd $(EXTENSION) && $(WITH_NODE) npm ls --omit=dev --all --parseable | sed 1d); do \
	    printf '\n\n== %s ==\n\n' "$${package##*/node_modules/}" && \
	    cat "$$package"/[Ll][Ii][Cc][Ee][Nn][Ss][Ee]* || exit 1; done >> $@

VSIX_PARTS := $(EDITORS_BUILD)/extension.js $(EDITORS_BUILD)/THIRD-PARTY-NOTICES.txt

# $(call pack_vsix,TARGET,PROGRAM,OUTPUT)
define pack_vsix
	@rm -rf $(EDITORS_BUILD)/$(1) && mkdir -p $(EDITORS_BUILD)/$(1)
	@cp -R $(EXTENSION_FILES) $(VSIX_PARTS) $(2) $(EDITORS_BUILD)/$(1)
	cd $(EDITORS_BUILD)/$(1) && $(WITH_NODE) vsce package $(VERSION) --no-update-package-json \
	    --target $(1) --no-dependencies --allow-missing-repository --out $(abspath $(3)) >/dev/null
endef

LINUX_TARGET = linux-$(if $(filter aarch64,$(shell uname -m)),arm64,x64)

dist-files: vsix

vsix: release-binaries $(VSIX_PARTS) ## Package the VS Code extension for Linux and Windows in build/dist
	$(call pack_vsix,$(LINUX_TARGET),$(PORTABLE_TSUYU),$(DIST)/tsuyu-$(VERSION)-$(LINUX_TARGET).vsix)
	$(call pack_vsix,win32-x64,$(WINDOWS_TSUYU),$(DIST)/tsuyu-$(VERSION)-win32-x64.vsix)

lint-editors: $(NODE_MODULES) ## Type-check and lint the extension, the editor set-ups and their tests
	@$(NEED) lua-check emacs-nox elpa-eglot
	cd $(EXTENSION) && $(WITH_NODE) tsc
	$(WITH_NODE) biome check --error-on-warnings --indent-style=space --line-width=100 \
	    $(EXTENSION)/src $(EXTENSION)/syntaxes tests/editors tests/bench/*.ts
	luacheck -q --globals vim -- configs/editors/*.lua tests/editors/*.lua
	emacs --batch -f package-initialize \
	    --eval '(setq byte-compile-error-on-warn t byte-compile-dest-file-function (lambda (_) "$(abspath $(EDITORS_BUILD))/lint.elc"))' \
	    --eval '(make-directory "$(EDITORS_BUILD)" t)' -f batch-byte-compile configs/editors/*.el tests/editors/*.el

test-editors: lint-editors | $(TOOLS)/code-server/bin/code-server $(TOOLS)/editors/bin/nvim ## Drive VS Code, Neovim, Helix and Emacs; screenshots go to build/editors
	@$(NEED) $(BUILD_PACKAGES) chromium fonts-dejavu-core tmux
	@$(MAKE) $(SUBMAKE) $(PORTABLE_TSUYU) $(VSIX_PARTS)
	$(call pack_vsix,$(LINUX_TARGET),$(PORTABLE_TSUYU),$(EDITORS_BUILD)/tested.vsix)
	@$(WITH_NODE) esbuild tests/editors/*.test.ts --bundle --platform=node --packages=external \
	    --log-level=warning --outdir=$(EDITORS_BUILD)
	$(WITH_NODE) NODE_PATH=$(abspath $(EXTENSION))/node_modules TSUYU_TOOLS=$(TOOLS) \
	    TSUYU_TEST_BINARY=$(abspath $(PORTABLE_TSUYU)) \
	    node --test --test-reporter=spec --test-timeout=300000 \
	    $(if $(FILTER),--test-name-pattern='$(FILTER)') $(EDITORS_BUILD)/*.test.js

BENCH_NEEDS += bench-clangd
.PHONY: bench-clangd
bench-clangd:
	@$(NEED) clangd

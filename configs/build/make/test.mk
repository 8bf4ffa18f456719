# The tests. Those on real SDK data run when TSUYU_TEST_DATA names its folder.

SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
TEST_SUPPORT := $(call objects_of,$(call sources_in,tests/support))
SUMMARY := $(call objects_of,tests/e2e/summary.c)
TEST_SOURCES ?= $(call sources_in,tests/unit tests/e2e)

# Variants of the build share one unpacked copy.
DATA := build/data
UNPACKED_DATA := $(if $(TSUYU_TEST_DATA),$(patsubst $(TSUYU_TEST_DATA)/%.xz,$(DATA)/%, \
                   $(wildcard $(TSUYU_TEST_DATA)/*.xz)))
TEST_ENVIRONMENT = TSUYU_TEST_BINARY=$(abspath $(TSUYU)) ASAN_OPTIONS=abort_on_error=1

.PHONY: check test test-sanitized test-threads run-tests

check: lint-style lint-scripts test ## The quick checks and the suite: run this before a commit

test: ## Install what is missing, build, and run the suite (FILTER='suite/*' for a part)
	@$(NEED) $(TEST_PACKAGES)
	@$(MAKE) $(SUBMAKE) run-tests

test-sanitized: ## The suite under AddressSanitizer and UndefinedBehaviorSanitizer
	@$(MAKE) --no-print-directory test BUILD=build/sanitized CFLAGS='$(SANITIZE)'

# Only the program is built anew. A daemon has no standard error, so races are reported in files.
THREADS_BUILD := build/threads
RACES := $(abspath $(THREADS_BUILD))/races
THREAD_OPTIONS := log_path=$(RACES)/log:atexit_sleep_ms=0
THREADED_SUITES := check|freshness|heavy|jsonrpc|lifecycle|lsp_*|mcp*|reload|source_*|swap|udon_*|worker*

test-threads: ## The daemon's tests under ThreadSanitizer
	@$(NEED) $(TEST_PACKAGES)
	@$(MAKE) $(SUBMAKE) $(BUILD)/tests $(UNPACKED_DATA)
	@$(MAKE) $(SUBMAKE) all BUILD=$(THREADS_BUILD) CFLAGS='-O1 -g1 -fsanitize=thread'
	@rm -rf $(RACES) && mkdir $(RACES)
	TSUYU_TEST_BINARY=$(abspath $(THREADS_BUILD))/tsuyu TSAN_OPTIONS=$(THREAD_OPTIONS) \
	    timeout 900 $(BUILD)/tests --filter '$(or $(FILTER),@($(THREADED_SUITES))/*)'; \
	    status=$$?; ! grep -r '' $(RACES) -h && exit $$status

run-tests: $(TSUYU) $(BUILD)/tests $(BUILD)/inject.so $(BUILD)/test-plugin/libstage.so $(UNPACKED_DATA)
	$(TEST_ENVIRONMENT) timeout 900 $(BUILD)/tests $(if $(FILTER),--filter '$(FILTER)')

$(BUILD)/tests: $(call objects_of,$(TEST_SOURCES)) $(TEST_SUPPORT) $(CORE)
	@$(LINK) -lcriterion

# Criterion's macros expand to large functions that gain nothing from optimization.
$(foreach folder,unit e2e discover python,$(BUILD)/obj/tests/$(folder)/%.o): \
    override CFLAGS += -O0

$(DATA)/%: $(TSUYU_TEST_DATA)/%.xz
	@mkdir -p $(@D)
	xz -dc $< > $@

# The library that tests/e2e/cache_test.c preloads. It is never built with a sanitizer.
$(BUILD)/inject.so: tests/faults/inject.c
	@mkdir -p $(@D)
	@$(CC) $(COMPILE_FLAGS) -O1 -fPIC -shared -o $@ $< -ldl

# A plugin in C for `tsuyu run`, with its manifest beside it.
$(BUILD)/test-plugin/libstage.so: $(addprefix tests/fixtures/uasm/stage_plugin,.c .toml) daemon/vm/nyash/abi.h
	@mkdir -p $(@D)
	@cp $(word 2,$^) $(@D)/nyash.toml
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -fPIC -shared -o $@ $<

# Catalog generation, tested on a small made-up SDK, Unity editor and project that are compiled from
# tests/discover/sdk, and on Mono's mscorlib. The variants of the build share one copy of the SDK.

SDK_SOURCES := tests/discover/sdk
SDK := build/sdk
SDK_FILES := $(addprefix $(SDK)/,$(addsuffix .dll,mscorlib netstandard vendor \
                 UnityEngine.CoreModule newer/VRC.Udon.Wrapper VRC.Udon \
                 $(addprefix VRC.Udon.,Common EditorBindings VRCGraphModules VRCWrapperModules Wrapper)))
SDK_REFERENCE := $(SDK)/reference/netstandard.dll

# Members have no bodies (0626, 0824), fields no values (0649), and operators no partners (066x).
COMPILE_SDK = mkdir -p $(@D) && $(CSC) -nullable:disable -unsafe -t:library -out:$@ \
              -runtimemetadataversion:v4.0.30319 -nowarn:0436,0626,0649,0660,0661,0824 \
              $(addprefix -r:,$(filter %.dll,$^)) $(filter %.cs,$^)

.PHONY: test-discover run-discover-tests

test-discover: ## Generate catalogs from a small SDK compiled from C#, and from Mono's mscorlib
	@$(NEED) $(TEST_PACKAGES) libmono-corlib4.5-dll python3
	@$(MAKE) $(SUBMAKE) run-discover-tests

run-discover-tests: $(TSUYU) $(BUILD)/discover-tests $(SDK_FILES) $(UNPACKED_DATA)
	$(TEST_ENVIRONMENT) $(BUILD)/discover-tests --timeout 300 $(if $(FILTER),--filter '$(FILTER)')

$(BUILD)/discover-tests: $(call objects_of,$(wildcard tests/discover/*.c)) $(SUMMARY) $(TEST_SUPPORT) $(CORE)
	@$(LINK) -lcriterion

$(SDK)/mscorlib.dll $(SDK_REFERENCE): $(SDK_SOURCES)/mscorlib.cs | dotnet-sdk
	@$(COMPILE_SDK)

$(SDK)/netstandard.dll: $(SDK_SOURCES)/netstandard.cs $(SDK)/mscorlib.dll
	@$(COMPILE_SDK)

$(SDK)/newer/%.dll: $(SDK_SOURCES)/%.cs $(SDK_REFERENCE)
	@$(COMPILE_SDK) -define:NEWER

$(SDK)/%.dll: $(SDK_SOURCES)/%.cs $(SDK_REFERENCE)
	@$(COMPILE_SDK)

$(SDK)/VRC.Udon.dll $(SDK)/VRC.Udon.EditorBindings.dll: $(SDK)/UnityEngine.CoreModule.dll \
                                                        $(SDK)/VRC.Udon.Common.dll

# The Python plugin.

PYTHON_SOURCES := daemon/vm/python-plugin/tsuyu_mocks.py tests/fixtures/uasm/lighthouse.py

.PHONY: test-python run-python-tests

test-python: ## Test the Python plugin and `run --mock`, and check the Python sources
	@$(NEED) $(TEST_PACKAGES) python3-dev mypy flake8
	/usr/bin/mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)
	/usr/bin/flake8 --max-line-length 100 $(PYTHON_SOURCES)
	@$(MAKE) $(SUBMAKE) run-python-tests

run-python-tests: $(TSUYU) $(PYTHON_PLUGIN) $(BUILD)/python-tests $(UNPACKED_DATA)
	$(TEST_ENVIRONMENT) $(BUILD)/python-tests --timeout 300

$(BUILD)/python-tests: $(call objects_of,$(wildcard tests/python/*.c) tests/support/harness.c) $(SUMMARY) $(CORE)
	@$(LINK) -lcriterion

# The C# client.

WITH_DAEMON := tests/csharp/with-daemon $(abspath $(TSUYU))

.PHONY: test-csharp run-csharp-tests

test-csharp: ## Test the C# client against the daemon, under Mono and .NET
	@$(NEED) $(BUILD_PACKAGES)
	@$(MAKE) $(SUBMAKE) run-csharp-tests

run-csharp-tests: $(TSUYU) $(CSHARP)/client-tests.exe $(CSHARP)/toy.exe | mono-runtime
	$(WITH_DAEMON) mono $(CSHARP)/client-tests.exe
	$(WITH_DAEMON) $(DOTNET_RUN) $(CSHARP)/client-tests.exe
	$(WITH_DAEMON) tests/csharp/toy mono $(abspath $(CSHARP))/toy.exe

$(CSHARP)/client-tests.exe: $(wildcard tests/csharp/client/*.cs)
$(CSHARP)/toy.exe: docs/toy/Toy.cs
$(CSHARP)/client-tests.exe $(CSHARP)/toy.exe: $(TEST_LIBRARIES)
	@echo "csc $@"
	@$(CSC) $(FOR_NETSTANDARD) $(WITH_CLIENT)

# The analyzer, in today's compiler on .NET, and in the oldest that it supports, on Mono.

WITH_ANALYZER = -nologo -noconfig -nostdlib -nullable:disable $(FOR_NETSTANDARD_2_0) \
                -a:$(abspath $(ROSLYN_ANALYZER))

.PHONY: test-analyzer run-analyzer-tests

test-analyzer: ## Run the Roslyn analyzer inside csc
	@$(NEED) $(BUILD_PACKAGES)
	@$(MAKE) $(SUBMAKE) run-analyzer-tests

run-analyzer-tests: $(TSUYU) $(ROSLYN_ANALYZER)
	@$(WITH_DAEMON) tests/csharp/analyzer/run /usr/bin/env $(DOTNET) $(DOTNET_SDK)/Roslyn/bincore/csc.dll $(WITH_ANALYZER)
	@$(WITH_DAEMON) tests/csharp/analyzer/run $(TOOLS)/mono/bin/mono $(OLD_ROSLYN)/csc.exe $(WITH_ANALYZER)

# Real editors.

# $(call drive_editors,FOLDER,VARIABLES): runs the tests in that folder.
define drive_editors
	@$(WITH_NODE) esbuild $(1)/*.test.ts --bundle --platform=node --packages=external \
	    --log-level=warning --outdir=build/$(1:tests/%=%)
	@$(WITH_NODE) NODE_PATH=$(abspath $(EXTENSION))/node_modules TSUYU_TOOLS=$(TOOLS) $(2) \
	    node --test --test-reporter=spec --test-timeout=300000 \
	    $(if $(FILTER),--test-name-pattern='$(FILTER)') build/$(1:tests/%=%)/*.test.js
endef

.PHONY: test-editors

test-editors: | $(CODE_SERVER) $(TOOLS)/editors/bin/nvim ## Drive VS Code, Neovim, Helix and Emacs; screenshots go to build/editors
	@$(NEED) $(BUILD_PACKAGES) $(BROWSER_PACKAGES) tmux emacs-nox elpa-eglot
	@$(MAKE) $(SUBMAKE) $(PORTABLE_TSUYU) $(VSIX_PARTS)
	$(call pack_vsix,$(LINUX_TARGET),$(PORTABLE_TSUYU),$(EDITORS_BUILD)/tested.vsix)
	$(call drive_editors,tests/editors,TSUYU_TEST_BINARY=$(abspath $(PORTABLE_TSUYU)))

# `tsuyu mcp`, driven by the protocol's reference clients.

MCP_MODULES := tests/mcp/node_modules/.package-lock.json
# $(call drive_mcp,TSUYU)
drive_mcp = tests/csharp/with-daemon $(abspath $(1)) TSUYU_TEST_CATALOG=$(DATA)/catalog-full.v2.json \
            $(TOOLS)/node/bin/node --test --test-reporter=spec --test-timeout=120000 tests/mcp/clients.test.js

.PHONY: test-mcp

test-mcp: $(MCP_MODULES) ## Drive `tsuyu mcp` with the reference clients; needs TSUYU_TEST_DATA
	@$(NEED) $(BUILD_PACKAGES) xz-utils
	@$(MAKE) $(SUBMAKE) $(TSUYU) $(UNPACKED_DATA)
	$(call drive_mcp,$(TSUYU))

$(MCP_MODULES): tests/mcp/package-lock.json | $(TOOLS)/node/bin/npm
	cd tests/mcp && $(WITH_NODE) npm ci

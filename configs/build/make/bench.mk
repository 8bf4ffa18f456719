# The benchmark, and the programs that it compares with.

BENCH_NEEDS := $(CSHARP)/bench-on-dotnet mono-runtime build/reflect.exe $(BUILD)/vector-loop \
               build/peers/constant_server.js build/csc $(ROSLYN_ANALYZER)

.PHONY: bench run-bench

bench: ## Measure against the targets (SUITES='resolve lsp' for a part); needs TSUYU_TEST_DATA
	@test -n "$(TSUYU_TEST_DATA)" || { echo "Set TSUYU_TEST_DATA to the folder of the full-size catalogs" >&2; exit 2; }
	@$(NEED) $(TEST_PACKAGES) clangd
	@$(MAKE) $(SUBMAKE) run-bench

run-bench: $(TSUYU) $(BUILD)/bench $(UNPACKED_DATA) $(BENCH_NEEDS)
	$(TEST_ENVIRONMENT) $(BUILD)/bench $(SUITES)

$(BUILD)/bench: $(call objects_of,$(call sources_in,tests/bench)) $(TEST_SUPPORT) $(CORE)
	@$(LINK)

$(CSHARP)/bench.exe: $(wildcard tests/csharp/bench/*.cs) $(TEST_LIBRARIES)
	@echo "csc $@"
	@$(CSC) $(FOR_NETSTANDARD) $(WITH_CLIENT)

$(CSHARP)/bench-on-dotnet: $(CSHARP)/bench.exe
	@printf '#!/bin/sh\nexec env %s %s "$$@"\n' '$(DOTNET_RUN)' '$(abspath $<)' > $@ && chmod +x $@

build/reflect.exe: tests/bench/reflect.cs | dotnet-sdk mono-runtime
	@$(CSC) $(FOR_NETSTANDARD) -out:$@ $<

$(BUILD)/vector-loop: tests/bench/VectorLoop.cs | dotnet-sdk
	@mkdir -p $(@D)
	@$(CSC) $(FOR_DOTNET) -out:$@.dll $<
	@printf '#!/bin/sh\nexec env %s "$$0.dll" "$$@"\n' '$(DOTNET_RUN)' > $@ && chmod +x $@

# Roslyn's compiler as one command, for a library.
build/csc: | dotnet-sdk
	@printf '#!/bin/sh\nexec env %s "$$@"\n' '$(CSC) -nullable:disable -t:library $(FOR_NETSTANDARD)' > $@
	@chmod +x $@

# A server on the library that VS Code uses, and the Node that runs it.
build/peers/constant_server.js: tests/bench/constant_server.ts $(NODE_MODULES)
	@$(WITH_NODE) NODE_PATH=$(EXTENSION)/node_modules esbuild $< --bundle --platform=node \
	    --log-level=warning --outfile=$@
	@ln -sf $(TOOLS)/node/bin/node $(@D)/node

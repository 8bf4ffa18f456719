# The C# client, its tests, and the comparison of the csharp rules with Roslyn.

CSHARP := $(BUILD)/csharp
CSHARP_CLIENT := $(CSHARP)/Tsuyu.Client.dll
WITH_DAEMON := tests/csharp/with-daemon $(abspath $(TSUYU))
RULES_CATALOG := tests/fixtures/csharp-rules.json
ROSLYN_SEED ?= 1

.PHONY: csharp-client test-csharp test-csharp-windows test-roslyn run-csharp-tests run-roslyn unity-package

csharp-client: $(CSHARP_CLIENT) ## Build the C# client, Tsuyu.Client.dll, for use outside Unity

test-csharp: ## Test the C# client against the daemon, under Mono and .NET
	@$(NEED) $(BUILD_PACKAGES)
	@$(MAKE) $(SUBMAKE) run-csharp-tests

test-csharp-windows: windows ## Test the C# client against tsuyu.exe, on Windows' .NET under Wine
	@$(NEED) wine wine64
	@$(MAKE) $(SUBMAKE) $(CSHARP)/client-tests.exe $(WINDOWS_DOTNET)
	WINEPREFIX=$(abspath $(TOOLS))/wine tests/windows/with-wine $(WINDOWS_BUILD) \
	    tests/csharp/with-daemon $(abspath $(WINDOWS_BUILD))/tsuyu \
	    timeout 180 env $(WINDOWS_DOTNET_RUN) $(CSHARP)/client-tests.exe

test-roslyn: ## Compare the csharp rules with Roslyn on seeded calls (ROSLYN_SEED=n for others)
	@$(NEED) $(BUILD_PACKAGES) xz-utils
	@$(MAKE) $(SUBMAKE) run-roslyn

run-csharp-tests: $(TSUYU) $(CSHARP)/client-tests.exe | mono-runtime
	$(WITH_DAEMON) mono $(CSHARP)/client-tests.exe
	$(WITH_DAEMON) $(DOTNET_RUN) $(CSHARP)/client-tests.exe

ROSLYN_RUN = $(WITH_DAEMON) $(DOTNET_RUN) $(CSHARP)/roslyn.dll
run-roslyn: $(TSUYU) $(CSHARP)/roslyn.dll $(if $(TSUYU_TEST_DATA),build/data/catalog-full.v2.json)
	$(ROSLYN_RUN) $(RULES_CATALOG) 15000 $(ROSLYN_SEED)
	$(if $(TSUYU_TEST_DATA),$(ROSLYN_RUN) build/data/catalog-full.v2.json 25000 $(ROSLYN_SEED), \
	    @echo "Set TSUYU_TEST_DATA to compare on a full-size catalog too")

$(CSHARP_CLIENT): $(shell find client/csharp -name '*.cs') | dotnet-sdk
	@mkdir -p $(@D) && cp $(NEWTONSOFT) $(@D)
	@echo "csc $@"
	@$(CSC) $(FOR_NETSTANDARD) $(ANALYZERS) -r:$(NEWTONSOFT) -t:library -doc:$(@:.dll=.xml) -out:$@ $^

WITH_CLIENT = $(ANALYZERS) -r:$(NEWTONSOFT) -r:$(CSHARP_CLIENT) -out:$@ $(filter %.cs,$^)

$(CSHARP)/client-tests.exe: $(wildcard tests/csharp/client/*.cs)
$(CSHARP)/bench.exe: $(wildcard tests/csharp/bench/*.cs)
$(CSHARP)/client-tests.exe $(CSHARP)/bench.exe: $(CSHARP_CLIENT)
	@echo "csc $@"
	@$(CSC) $(FOR_NETSTANDARD) $(WITH_CLIENT)

$(CSHARP)/roslyn.dll: $(wildcard tests/csharp/roslyn/*.cs) $(CSHARP_CLIENT)
	@cp $(ROSLYN) $(@D)
	@echo "csc $@"
	@$(CSC) $(FOR_DOTNET) $(addprefix -r:,$(ROSLYN)) $(WITH_CLIENT)

BENCH_NEEDS += $(CSHARP)/bench.exe mono-runtime

# Unity's Package Manager installs a tarball whose one folder is named "package". It does not import
# a folder whose name ends in ~, so what is there needs no .meta files.
UNITY_STAGE = $(STAGE)/unity/package
dist-files: unity-package
unity-package: release-binaries
	@rm -rf $(UNITY_STAGE) && mkdir -p $(UNITY_STAGE)/Bin~/linux $(UNITY_STAGE)/Bin~/windows
	@cp -R client/csharp/. $(UNITY_STAGE)
	@cp LICENSE $(NOTICES) $(UNITY_STAGE)/Bin~
	@cp $(PORTABLE_TSUYU) $(UNITY_STAGE)/Bin~/linux
	@cp $(WINDOWS_TSUYU) $(UNITY_STAGE)/Bin~/windows
	tar -C $(STAGE)/unity --sort=name --owner=0 --group=0 -czf $(DIST)/dev.tsuyu.client-$(VERSION).tgz package

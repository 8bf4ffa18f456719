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

.SECONDEXPANSION:
.PHONY: test-discover run-discover-tests

test-discover: ## Generate catalogs from a small SDK compiled from C#, and from Mono's mscorlib
	@$(NEED) $(TEST_PACKAGES) libmono-corlib4.5-dll
	@$(MAKE) $(SUBMAKE) run-discover-tests

run-discover-tests: $(TSUYU) $(BUILD)/discover-tests $(SDK_FILES) $$(UNPACKED_DATA)
	$(TEST_ENVIRONMENT) $(BUILD)/discover-tests --timeout 300 $(if $(FILTER),--filter '$(FILTER)')

$(BUILD)/discover-tests: $(call objects_of,$(wildcard tests/discover/*.c)) $$(TEST_SUPPORT) $(CORE)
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

# The fuzz target takes a whole SDK as one input.
FUZZ_SEEDS_assemblies := $(SDK)/whole

$(SDK)/whole: $(SDK_FILES)
	@for file in $^; do cat $$file; printf NEXT-DLL; done >$@

BENCH_NEEDS += build/reflect.exe

build/reflect.exe: tests/bench/reflect.cs | dotnet-sdk mono-runtime
	@$(CSC) $(FOR_NETSTANDARD) -out:$@ $<

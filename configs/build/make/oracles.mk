# Comparisons with programs that we did not write: Roslyn and Mono.

# The rules for C#, against Roslyn.

RULES_CATALOG := tests/fixtures/csharp-rules.json
ROSLYN_SEED ?= 1

.PHONY: test-roslyn run-roslyn

test-roslyn: ## Compare the csharp rules with Roslyn on seeded calls (ROSLYN_SEED=n for others)
	@$(NEED) $(BUILD_PACKAGES) xz-utils
	@$(MAKE) $(SUBMAKE) run-roslyn

ROSLYN_RUN = $(WITH_DAEMON) $(DOTNET_RUN) $(CSHARP)/roslyn.dll
run-roslyn: $(TSUYU) $(CSHARP)/roslyn.dll $(if $(TSUYU_TEST_DATA),build/data/catalog-full.v2.json)
	@! $(ROSLYN_RUN) $(RULES_CATALOG) 0 0 >/dev/null 2>&1 || { echo "An empty comparison passed" >&2; exit 1; }
	$(ROSLYN_RUN) $(RULES_CATALOG) 15000 $(ROSLYN_SEED)
	$(if $(TSUYU_TEST_DATA),$(ROSLYN_RUN) build/data/catalog-full.v2.json 25000 $(ROSLYN_SEED), \
	    @echo "Set TSUYU_TEST_DATA to compare on a full-size catalog too")

# One rule copies both of Roslyn's libraries, so that none is replaced under a program that runs.
ROSLYN_COPY := $(CSHARP)/Microsoft.CodeAnalysis.dll
$(ROSLYN_COPY): | dotnet-sdk
	@mkdir -p $(@D) && cp $(ROSLYN) $(@D)

$(CSHARP)/roslyn.dll: $(wildcard tests/csharp/roslyn/*.cs) $(TEST_LIBRARIES) $(ROSLYN_COPY)
	@echo "csc $@"
	@$(CSC) $(FOR_DOTNET) $(addprefix -r:,$(ROSLYN)) $(WITH_CLIENT)

# The parser of C#, against Roslyn's.

# SYNTAX_SOURCES may name any files or folders.
SYNTAX_SOURCES ?= tests/fixtures/csharp
SYNTAX_MUTANTS ?= 2000

run-roslyn: run-roslyn-syntax
.PHONY: run-roslyn-syntax
run-roslyn-syntax: $(CSHARP)/syntax.dll $(CSHARP)/verdicts
	$(DOTNET_RUN) $^ $(SYNTAX_MUTANTS) $(ROSLYN_SEED) $(SYNTAX_SOURCES)

$(CSHARP)/syntax.dll: tests/csharp/syntax/Program.cs $(ROSLYN_COPY)
	@echo "csc $@"
	@$(CSC) $(FOR_DOTNET) $(ANALYZERS) $(addprefix -r:,$(ROSLYN)) -out:$@ $<

$(CSHARP)/verdicts: $(call objects_of,tests/csharp/syntax/verdicts.c) $(CORE)
	@mkdir -p $(@D)
	@$(LINK)

# The built-in externs of `tsuyu run`, against Mono.

RUN_ORACLE := $(BUILD)/run-oracle

.PHONY: test-run-oracle ask-run-oracle

test-run-oracle: ## Compare what the built-in externs compute with Mono; needs TSUYU_TEST_DATA
	@$(NEED) $(BUILD_PACKAGES) xz-utils
	@$(MAKE) $(SUBMAKE) ask-run-oracle

# Unity's and the SDK's types are judged only where REAL_ASSEMBLIES names a folder that holds
# UnityEngine.CoreModule.dll, UnityEngine.SharedInternalsModule.dll, VRCSDK3.dll and VRCSDKBase.dll.
ORACLE_ENGINE = $(if $(REAL_ASSEMBLIES),$(patsubst %,-r:$(REAL_ASSEMBLIES)/%.dll,UnityEngine.CoreModule VRCSDK3), \
                  tests/run-oracle/Unity.cs)

# With intrinsics, Mono takes sines from the x87, which is wrong for huge angles.
ask-run-oracle: $(RUN_ORACLE)/cases $(UNPACKED_DATA) | dotnet-sdk mono-runtime
	$< $(RUN_ORACLE)/Calls.cs $(RUN_ORACLE)/cases.txt $(REAL_ASSEMBLIES)
	@$(CSC) $(FOR_NETSTANDARD) -out:$(RUN_ORACLE)/Judge.exe $(RUN_ORACLE)/Calls.cs \
	    tests/run-oracle/Judge.cs $(ORACLE_ENGINE)
	MONO_PATH=$(REAL_ASSEMBLIES) mono -O=-intrins $(RUN_ORACLE)/Judge.exe $(RUN_ORACLE)/cases.txt

$(RUN_ORACLE)/cases: $(call objects_of,$(wildcard tests/run-oracle/*.c) tests/support/harness.c) $(CORE)
	@mkdir -p $(@D)
	@$(LINK)

# YukataScript's modules, compiled against a stand-in and run: once with delegates, and once with
# the function pointers that IL2CPP takes. They are those of the starter catalog's System types, or
# with TSUYU_TEST_DATA of the full one's.

YUKATA := $(BUILD)/yukata
YUKATA_CATALOG := $(if $(TSUYU_TEST_DATA),build/data/catalog-full.v2.json,$(STARTER))

.PHONY: test-yukata run-yukata

test-yukata: ## Compile and run YukataScript bindings
	@$(NEED) $(BUILD_PACKAGES) xz-utils
	@$(MAKE) $(SUBMAKE) run-yukata

run-yukata: $(YUKATA)/delegates.exe $(YUKATA)/pointers.exe | mono-runtime
	mono $(YUKATA)/delegates.exe
	mono $(YUKATA)/pointers.exe

$(YUKATA)/Modules.cs: $(TSUYU) $(YUKATA_CATALOG) tests/yukata/tsuyu.json
	@mkdir -p $(@D)
	@cd tests/yukata && TSUYU_CACHE_DIR=$(abspath $(YUKATA)/cache) $(abspath $(TSUYU)) bindings yukata \
	    --catalog $(abspath $(YUKATA_CATALOG)) >$(abspath $@) 2>$(abspath $(YUKATA)/report.txt); \
	    status=$$?; tail -n 1 $(abspath $(YUKATA)/report.txt); exit $$status

$(YUKATA)/pointers.exe: YUKATA_FLAGS := -define:ENABLE_IL2CPP
$(YUKATA)/%.exe: $(YUKATA)/Modules.cs $(wildcard tests/yukata/*.cs) | dotnet-sdk
	@$(CSC) $(FOR_NETSTANDARD) -nullable:disable -unsafe $(YUKATA_FLAGS) -out:$@ $^

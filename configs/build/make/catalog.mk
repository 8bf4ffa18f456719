# The starter catalog, built into the binary as one string.

STARTER := configs/starter-catalog.json

$(CORE): $(call objects_of,$(BUILD)/generated/starter.c)

$(BUILD)/generated/starter.c: $(STARTER)
	@mkdir -p $(@D)
	@{ echo '#include "catalog/starter.h"'; \
	   echo 'struct str starter_catalog_json(void) { return STR('; \
	   tr -d '\r' < $< | sed 's/["?\]/\\&/g; s/.*/"&\\n"/'; \
	   echo '); }'; } > $@

.PHONY: starter

starter: $(TSUYU) ## Export the starter catalog again, from the catalog that FROM names
	@test -n "$(FROM)" || { echo "Set FROM to a full catalog" >&2; exit 2; }
	@$(TSUYU) catalog export $(FROM) -o $(STARTER) \
	    $$(awk '!/^#/ { for (i = 2; i <= NF; i++) print $$1 "." $$i }' configs/starter-members.txt)

FUZZ_SEEDS_catalog := tests/fixtures/catalogs

# YukataScript's modules, compiled against a stand-in and run: once with delegates, and once with
# the function pointers that IL2CPP takes. They are those of the starter catalog's System types, or
# with TSUYU_TEST_DATA of the full one's.

YUKATA := $(BUILD)/yukata
YUKATA_CATALOG := $(if $(TSUYU_TEST_DATA),build/data/catalog-full.v2.json,$(STARTER))

.PHONY: test-yukata

test-yukata: $(YUKATA)/delegates.exe $(YUKATA)/pointers.exe | mono-runtime ## Compile and run YukataScript bindings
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

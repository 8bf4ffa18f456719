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

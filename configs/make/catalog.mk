# The starter catalog, built into the binary as one string.

STARTER := configs/starter-catalog.json

$(CORE): $(call objects_of,$(BUILD)/generated/starter.c)

$(BUILD)/generated/starter.c: $(STARTER)
	@mkdir -p $(@D)
	@{ echo '#include "catalog/starter.h"'; \
	   echo 'struct str starter_catalog_json(void) { return STR('; \
	   tr -d '\r' < $< | sed 's/["?\]/\\&/g; s/.*/"&\\n"/'; \
	   echo '); }'; } > $@

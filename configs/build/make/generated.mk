# The files of the repository that the program writes.

.PHONY: codes starter

codes: ## Write docs/codes.md from the languages' tables
	@$(NEED) $(BUILD_PACKAGES)
	@$(MAKE) $(SUBMAKE) $(BUILD)/manual/codes
	cp $(BUILD)/manual/codes docs/codes.md

starter: ## Export the starter catalog again, from the catalog that FROM names
	@test -n "$(FROM)" || { echo "Set FROM to a full catalog" >&2; exit 2; }
	@$(NEED) $(BUILD_PACKAGES)
	@$(MAKE) $(SUBMAKE) all
	@$(TSUYU) catalog export $(FROM) -o $(STARTER) \
	    $$(awk '!/^#/ { for (i = 2; i <= NF; i++) print $$1 "." $$i }' configs/starter-members.txt)

# `make` builds build/tsuyu and installs nothing. `make help` lists the other targets.

# Each topic may use the variables of those before it.
TOPICS := common tools clients test oracles fuzz bench lint windows install generated dist
MAKE_FILES := $(TOPICS:%=configs/build/make/%.mk)

.PHONY: all clean help
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all
MAKEFLAGS += --no-builtin-rules

include $(MAKE_FILES)

all: $(TSUYU) ## Build build/tsuyu

clean: ## Remove everything that was built
	rm -rf $(BUILD)

help: ## List these targets
	@grep -h '^[a-z-]*:.* ## ' Makefile $(MAKE_FILES) | sed 's/:.* ## /\t/' | sort | expand -t 22

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

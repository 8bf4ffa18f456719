# `make` builds build/tsuyu and installs nothing. `make help` lists the other targets.

BUILD ?= build
VERSION := $(shell sed -n 's/.*TSUYU_VERSION "\(.*\)"/\1/p' daemon/base/version.h)
LIBRARIES := libuv jansson libutf8proc
# Toolchains that only tests need, kept outside the tree so that `make clean` spares them.
TOOLS ?= $(HOME)/.cache/tsuyu-tools

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
            -Wundef -Wpointer-arith -Wwrite-strings -Wno-missing-field-initializers $(WERROR)
LIBRARY_CFLAGS ?= $(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null)
LIBRARY_LIBS ?= $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm -pthread
COMPILE_FLAGS = -std=c11 -D_GNU_SOURCE -I. -Idaemon $(LIBRARY_CFLAGS) $(WARNINGS) $(CPPFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $(LIBRARY_LIBS)

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# Each platform's folder under daemon/os is built for that platform alone.
PLATFORM ?= unix
OTHER_PLATFORM := $(filter-out $(PLATFORM),unix windows)
CORE_SOURCES := $(filter-out daemon/os/$(OTHER_PLATFORM)/% daemon/vm/python-plugin/%, \
                  $(call sources_in,daemon protocol client/lib))
CORE := $(BUILD)/core.a
TSUYU := $(BUILD)/tsuyu$(EXE)

.PHONY: all clean help
.DELETE_ON_ERROR:

all: $(TSUYU) ## Build build/tsuyu

$(TSUYU): $(call objects_of,$(call sources_in,client/cli)) $(CORE)
	$(LINK)

$(CORE): $(call objects_of,$(CORE_SOURCES))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

clean: ## Remove everything that was built
	rm -rf $(BUILD)

help: ## List these targets
	@grep -h '^[a-z-]*:.* ## ' Makefile configs/build/make/*.mk | sed 's/:.* ## /\t/' | sort | expand -t 18

include $(sort $(wildcard configs/build/make/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

# Compiling and linking C, and the program itself.

BUILD ?= build
VERSION := $(shell sed -n 's/.*TSUYU_VERSION "\(.*\)"/\1/p' daemon/base/version.h)
LIBRARIES := libuv jansson libutf8proc zlib expat

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
            -Wundef -Wpointer-arith -Wwrite-strings -Wno-missing-field-initializers $(WERROR)
LIBRARY_CFLAGS ?= $(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null)
LIBRARY_LIBS ?= $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm -ldl -pthread
COMPILE_FLAGS = -std=c11 -D_GNU_SOURCE -I. -Idaemon $(LIBRARY_CFLAGS) $(WARNINGS) $(CPPFLAGS)
LINK_OBJECTS = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^)
LINK = $(LINK_OBJECTS) $(LIBRARY_LIBS)

sources_in = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# Each platform's folder under daemon/os is built for that platform alone.
PLATFORM ?= unix
OTHER_PLATFORM := $(filter-out $(PLATFORM),unix windows)
CORE_SOURCES := $(filter-out daemon/os/$(OTHER_PLATFORM)/% daemon/vm/python-plugin/%, \
                  $(call sources_in,daemon protocol client/lib))
PROGRAM_SOURCES := $(call sources_in,client/cli client/mcp)
CORE := $(BUILD)/core.a
TSUYU := $(BUILD)/tsuyu$(EXE)

# Text that is built into the program: the starter catalog, and each file in a folder named
# "embedded". For some-name.json, declare `struct str some_name_json(void)` in a header.
STARTER := configs/starter-catalog.json
EMBEDDED := $(STARTER) \
            $(sort $(shell find daemon client/cli client/mcp -type f -path '*/embedded/*' 2>/dev/null))
EMBEDDED_SOURCES := $(EMBEDDED:%=$(BUILD)/generated/%.c)

# Loading the libraries would be a quarter of a short command's time, so the program contains those
# that the system has an archive of. A distribution can set ARCHIVED to nothing.
ARCHIVED ?= -luv -ljansson -lutf8proc -lz -lexpat
archive_for = $(firstword $(filter /%,$(foreach name,$(1:-l%=lib%_a.a) $(1:-l%=lib%.a), \
                $(shell $(CC) -print-file-name=$(name)))) $(1))
with_archives = $(foreach flag,$(1),$(if $(filter $(ARCHIVED),$(flag)),$(call archive_for,$(flag)),$(flag)))

$(TSUYU): $(call objects_of,$(PROGRAM_SOURCES)) $(CORE)
	@mkdir -p $(@D)
	$(LINK_OBJECTS) $(call with_archives,$(LIBRARY_LIBS))

$(CORE): $(call objects_of,$(CORE_SOURCES) $(EMBEDDED_SOURCES))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# .NET rounds after every operation, so a multiplication and an addition must not be fused.
$(BUILD)/obj/daemon/vm/%.o: override CFLAGS += -ffp-contract=off

embedded_function = struct str $(subst .,_,$(subst -,_,$(notdir $(1))))(void)

$(EMBEDDED_SOURCES): $(BUILD)/generated/%.c: %
	@mkdir -p $(@D)
	@{ echo '#include "base/str.h"'; \
	   echo '$(call embedded_function,$<);'; \
	   echo '$(call embedded_function,$<) { return STR(""'; \
	   tr -d '\r' < $< | sed 's/["?\]/\\&/g; s/.*/"&\\n"/'; \
	   echo '); }'; } > $@

# Installing, and trying the program on a new machine.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
SONAME := libtsuyu.so.0

# Each word is SOURCE:FOLDER:NAME, where FOLDER names one of the variables above. install and
# uninstall both follow these lists.
INSTALLED_PROGRAMS := $(TSUYU):BINDIR:tsuyu
INSTALLED_FILES := \
    $(BUILD)/manual/man:DATADIR:man/man1/tsuyu.1 \
    $(BUILD)/manual/bash:DATADIR:bash-completion/completions/tsuyu \
    $(BUILD)/manual/zsh:DATADIR:zsh/site-functions/_tsuyu \
    $(BUILD)/manual/fish:DATADIR:fish/vendor_completions.d/tsuyu.fish \
    $(BUILD)/lib/libtsuyu.a:LIBDIR:libtsuyu.a \
    $(BUILD)/lib/$(SONAME):LIBDIR:$(SONAME) \
    $(BUILD)/lib/tsuyu.pc:LIBDIR:pkgconfig/tsuyu.pc \
    client/lib/tsuyu.h:INCLUDEDIR:tsuyu.h \
    $(BUILD)/tsuyu.service:DATADIR:systemd/user/tsuyu.service \
    configs/tsuyu.schema.json:DATADIR:tsuyu/tsuyu.schema.json \
    configs/scenario.schema.json:DATADIR:tsuyu/scenario.schema.json \
    protocol/openrpc.json:DATADIR:tsuyu/openrpc.json

field = $(word $(1),$(subst :, ,$(2)))
destination = $(DESTDIR)$($(call field,2,$(1)))/$(call field,3,$(1))

define install_one
	@mkdir -p "$$(dirname "$(call destination,$(2))")"
	install -m $(1) $(call field,1,$(2)) "$(call destination,$(2))"

endef

.PHONY: demo install installables install-python-plugin uninstall always

demo: ## Install what is missing, build, and answer a few queries through the daemon
	@$(NEED) $(BUILD_PACKAGES)
	@$(MAKE) $(SUBMAKE) all
	@configs/build/make/demo $(TSUYU)

installables: $(foreach item,$(INSTALLED_PROGRAMS) $(INSTALLED_FILES),$(call field,1,$(item)))

install: ## Install the program, C library, man page and completions (PREFIX, DESTDIR)
	@pkg-config --exists $(LIBRARIES) 2>/dev/null || $(NEED) $(BUILD_PACKAGES)
	@$(MAKE) $(SUBMAKE) installables
	$(foreach item,$(INSTALLED_PROGRAMS),$(call install_one,755,$(item)))
	$(foreach item,$(INSTALLED_FILES),$(call install_one,644,$(item)))
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libtsuyu.so"
	@[ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || ldconfig

install-python-plugin: $(PYTHON_PLUGIN) ## Install that plugin where an installed tsuyu finds it
	mkdir -p "$(DESTDIR)$(PREFIX)/lib/tsuyu"
	install -m 644 $^ "$(DESTDIR)$(PREFIX)/lib/tsuyu"

uninstall: ## Remove what those two put there
	rm -f $(foreach item,$(INSTALLED_PROGRAMS) $(INSTALLED_FILES) -:LIBDIR:libtsuyu.so,"$(call destination,$(item))")
	rm -f $(foreach file,$(notdir $(PYTHON_PLUGIN)),"$(DESTDIR)$(PREFIX)/lib/tsuyu/$(file)")
	@rmdir "$(DESTDIR)$(PREFIX)/lib/tsuyu" "$(DESTDIR)$(DATADIR)/tsuyu" 2>/dev/null || true

# The man page and the completions follow from the command table.
COMMAND_SOURCES := $(filter-out client/cli/main.c,$(PROGRAM_SOURCES))
$(BUILD)/make-manual: $(call objects_of,$(call sources_in,client/manual) $(COMMAND_SOURCES)) $(CORE)
	@$(LINK)

$(BUILD)/manual/%: $(BUILD)/make-manual
	@mkdir -p $(@D)
	$< $* > $@

# The client library is one object that shows only tsuyu_*, so no name of ours can meet a user's.
LIBRARY_SOURCES := $(filter daemon/base/% daemon/os/% protocol/% client/lib/%,$(CORE_SOURCES))

$(BUILD)/lib/obj/%.o: %.c $(BUILD)/obj/%.o
	@mkdir -p $(@D)
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -fPIC -ffunction-sections -fdata-sections -c -o $@ $<

$(BUILD)/lib/tsuyu.o: $(patsubst %.c,$(BUILD)/lib/obj/%.o,$(LIBRARY_SOURCES))
	@$(LD) -r -o $@ $^
	@objcopy --wildcard --keep-global-symbol='tsuyu_*' $@

$(BUILD)/lib/libtsuyu.a: $(BUILD)/lib/tsuyu.o
	@$(AR) rcs $@ $<

$(BUILD)/lib/$(SONAME): $(BUILD)/lib/tsuyu.o
	@$(LINK) -shared -Wl,-soname,$(SONAME),--gc-sections,--no-undefined

# These hold the prefix, which may differ from one run to the next. They are removed first because
# an earlier run may have been root's.
$(BUILD)/lib/tsuyu.pc: configs/build/install/tsuyu.pc.in always
	@mkdir -p $(@D) && rm -f $@
	@sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' $< > $@

$(BUILD)/tsuyu.service: configs/tsuyu.service always
	@mkdir -p $(@D) && rm -f $@
	@sed 's|/usr/bin/tsuyu|"$(BINDIR)/tsuyu"|; s|=-"|="-|' $< > $@

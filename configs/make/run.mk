# Udon assembly, `tsuyu run` and its Python plugin.

FUZZ_SEEDS_uasm := tests/fixtures/uasm/lighthouse.uasm

# .NET rounds after every operation, so a multiplication and an addition must not be fused.
$(BUILD)/obj/client/run/%.o: override CFLAGS += -ffp-contract=off

PYTHON_PACKAGE ?= python3-embed
python_says = $(shell pkg-config $(1) $(PYTHON_PACKAGE) 2>/dev/null)
PYTHON_PROGRAM = $(call python_says,--variable=exec_prefix)/bin/python$(call python_says,--modversion)
PYTHON_CFLAGS = $(patsubst -I%,-isystem %,$(call python_says,--cflags)) \
                -DPYTHON_PROGRAM='"$(PYTHON_PROGRAM)"'
PYTHON_PLUGIN := $(addprefix $(BUILD)/python-plugin/,libtsuyu_python.so nyash.toml tsuyu_mocks.py)
LINT_CFLAGS += $(PYTHON_CFLAGS)

.PHONY: python-plugin install-python-plugin python-headers

python-plugin: $(PYTHON_PLUGIN) ## Build the plugin that `tsuyu run --mock` needs; needs python3-dev

install-python-plugin: $(PYTHON_PLUGIN) ## Install that plugin where an installed tsuyu finds it
	mkdir -p "$(DESTDIR)$(PREFIX)/lib/tsuyu"
	install -m 644 $^ "$(DESTDIR)$(PREFIX)/lib/tsuyu"

python-headers:
	@pkg-config --exists $(PYTHON_PACKAGE) || $(NEED) pkg-config python3-dev

lint: python-headers

$(BUILD)/python-plugin/libtsuyu_python.so: client/python-plugin/plugin.c client/run/nyash/abi.h | python-headers
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) -std=c11 -I. $(WARNINGS) $(PYTHON_CFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -shared \
	    $(LDFLAGS) -o $@ $< $(call python_says,--libs) -pthread -ldl

$(BUILD)/python-plugin/%: client/python-plugin/%
	@mkdir -p $(@D)
	@cp $< $@

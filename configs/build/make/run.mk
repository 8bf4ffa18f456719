# Udon assembly, `tsuyu run` and its Python plugin.

FUZZ_SEEDS_uasm := tests/fixtures/uasm/lighthouse.uasm
$(BUILD)/fuzzers/uasm: $(call objects_of,tests/support/features.c)
FUZZ_SEEDS_run := tests/fixtures/uasm/stage_plugin.toml

# .NET rounds after every operation, so a multiplication and an addition must not be fused.
$(BUILD)/obj/daemon/vm/%.o: override CFLAGS += -ffp-contract=off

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

$(BUILD)/python-plugin/libtsuyu_python.so: daemon/vm/python-plugin/plugin.c daemon/vm/nyash/abi.h | python-headers
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) -std=c11 -Idaemon $(WARNINGS) $(PYTHON_CFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -shared \
	    $(LDFLAGS) -o $@ $< $(call python_says,--libs) -pthread -ldl

$(BUILD)/python-plugin/%: daemon/vm/python-plugin/%
	@mkdir -p $(@D)
	@cp $< $@

RUN_ORACLE := $(BUILD)/run-oracle

.PHONY: test-run-oracle ask-run-oracle

test-run-oracle: ## Compare every built-in extern of `tsuyu run` with Mono; needs TSUYU_TEST_DATA
	@$(NEED) $(BUILD_PACKAGES) xz-utils
	@$(MAKE) $(SUBMAKE) ask-run-oracle

# With intrinsics, Mono takes sines from the x87, which is wrong for huge angles.
.SECONDEXPANSION:
ask-run-oracle: $(RUN_ORACLE)/cases $$(UNPACKED_DATA) | dotnet-sdk mono-runtime
	$< $(RUN_ORACLE)/Calls.cs $(RUN_ORACLE)/cases.txt
	@$(CSC) $(FOR_NETSTANDARD) -out:$(RUN_ORACLE)/Judge.exe $(RUN_ORACLE)/Calls.cs tests/run-oracle/*.cs
	mono -O=-intrins $(RUN_ORACLE)/Judge.exe $(RUN_ORACLE)/cases.txt

$(RUN_ORACLE)/cases: $(call objects_of,$(wildcard tests/run-oracle/*.c) tests/support/harness.c) $(CORE)
	@mkdir -p $(@D)
	@$(LINK)

# A plugin in C for the suite, with its manifest beside it.
run-tests: $(BUILD)/test-plugin/libstage.so

$(BUILD)/test-plugin/libstage.so: $(addprefix tests/fixtures/uasm/stage_plugin,.c .toml) daemon/vm/nyash/abi.h
	@mkdir -p $(@D)
	@cp $(word 2,$^) $(@D)/nyash.toml
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -fPIC -shared -o $@ $<

BENCH_NEEDS += $(BUILD)/vector-loop

$(BUILD)/vector-loop: tests/bench/VectorLoop.cs | dotnet-sdk
	@mkdir -p $(@D)
	@$(CSC) $(FOR_DOTNET) -out:$@.dll $<
	@printf '#!/bin/sh\nexec env %s "$$0.dll" "$$@"\n' '$(DOTNET_RUN)' > $@ && chmod +x $@

PYTHON_SOURCES := daemon/vm/python-plugin/tsuyu_mocks.py tests/fixtures/uasm/lighthouse.py

.PHONY: test-python run-python-tests

test-python: ## Test the Python plugin and `run --mock`, and check the Python sources
	@$(NEED) $(TEST_PACKAGES) python3-dev mypy flake8
	/usr/bin/mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)
	/usr/bin/flake8 --max-line-length 100 $(PYTHON_SOURCES)
	@$(MAKE) $(SUBMAKE) run-python-tests

run-python-tests: $(TSUYU) $(PYTHON_PLUGIN) $(BUILD)/python-tests $$(UNPACKED_DATA)
	$(TEST_ENVIRONMENT) $(BUILD)/python-tests --timeout 300

$(BUILD)/python-tests: $(call objects_of,$(wildcard tests/python/*.c) tests/support/harness.c) $(CORE)
	@$(LINK) -lcriterion

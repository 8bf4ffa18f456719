# What is built apart from the program: the C# client and analyzer, the extension, and the Python plugin.

.PHONY: csharp-client python-plugin

CSHARP := $(BUILD)/csharp
CSHARP_SOURCES := $(shell find client/csharp -name '*.cs')
ROSLYN_ANALYZER := $(CSHARP)/Tsuyu.Analyzer.dll
CSHARP_CLIENT := $(CSHARP)/Tsuyu.Client.dll

csharp-client: $(CSHARP_CLIENT) ## Build the C# client, Tsuyu.Client.dll, for use outside Unity

$(CSHARP_CLIENT): $(CSHARP_SOURCES) | dotnet-sdk
	@mkdir -p $(@D)
	@echo "csc $@"
	@$(CSC) $(FOR_NETSTANDARD_2_0) $(ANALYZERS) -t:library -doc:$(@:.dll=.xml) -out:$@ $^

# The client is compiled in, because Unity loads no library beside an analyzer.
$(ROSLYN_ANALYZER): $(wildcard client/analyzer/*.cs) $(CSHARP_SOURCES) | dotnet-sdk $(OLD_ROSLYN)/csc.exe
	@mkdir -p $(@D)
	@echo "csc $@"
	@$(CSC) $(FOR_NETSTANDARD_2_0) $(ANALYZERS) -r:$(OLD_ROSLYN)/Microsoft.CodeAnalysis.dll \
	    -r:$(OLD_ROSLYN)/System.Collections.Immutable.dll -t:library -out:$@ $^

# Tests read JSON with Newtonsoft's library. WITH_CLIENT ends a command that compiles one, where
# netstandard2.1 stands in for the client's 2.0 (1701).
TEST_LIBRARIES := $(CSHARP_CLIENT) $(CSHARP)/Newtonsoft.Json.dll
WITH_CLIENT = $(ANALYZERS) -nowarn:1701 $(TEST_LIBRARIES:%=-r:%) -out:$@ $(filter %.cs,$^)

$(CSHARP)/Newtonsoft.Json.dll: | dotnet-sdk
	@mkdir -p $(@D) && cp $(NEWTONSOFT) $@

EXTENSION_FILES := $(addprefix $(EXTENSION)/,package.json README.md syntaxes) LICENSE
EDITORS_BUILD := build/editors

$(EDITORS_BUILD)/extension.js: $(wildcard $(EXTENSION)/src/*) $(NODE_MODULES)
	@$(WITH_NODE) esbuild $(EXTENSION)/src/extension.ts --bundle --minify --platform=node \
	    --target=node20 --external:vscode --log-level=warning --outfile=$@

PYTHON_PLUGIN := $(addprefix $(BUILD)/python-plugin/,libtsuyu_python.so nyash.toml tsuyu_mocks.py)

python-plugin: $(PYTHON_PLUGIN) ## Build the plugin that `tsuyu run --mock` needs

$(BUILD)/python-plugin/libtsuyu_python.so: daemon/vm/python-plugin/plugin.c daemon/vm/nyash/abi.h | python-headers
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) -std=c11 -Idaemon $(WARNINGS) $(PYTHON_CFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -shared \
	    $(LDFLAGS) -o $@ $< $(call python_says,--libs) -pthread -ldl

$(BUILD)/python-plugin/%: daemon/vm/python-plugin/%
	@mkdir -p $(@D)
	@cp $< $@

# A released program needs only the C library, so it can travel in an archive or an extension.
PORTABLE_TSUYU := build/portable/tsuyu
$(PORTABLE_TSUYU): $(TSUYU)
	@mkdir -p $(@D)
	@strip -o $@ $<

NOTICES := build/THIRD-PARTY-NOTICES.txt

$(NOTICES): configs/build/install/notices
	@$(NEED) $(BUILD_PACKAGES) mingw-w64-common
	@mkdir -p $(@D)
	$< > $@

# The licences of what the program links, then of the npm packages that the bundle holds.
$(EDITORS_BUILD)/THIRD-PARTY-NOTICES.txt: $(NOTICES) $(NODE_MODULES)
	@mkdir -p $(@D) && cp $(NOTICES) $@
	@for package in $$(cd $(EXTENSION) && $(WITH_NODE) npm ls --omit=dev --all --parseable | sed 1d); do \
	    printf '\n\n== %s ==\n\n' "$${package##*/node_modules/}" && \
	    cat "$$package"/[Ll][Ii][Cc][Ee][Nn][Ss][Ee]* || exit 1; done >> $@

VSIX_PARTS := $(EDITORS_BUILD)/extension.js $(EDITORS_BUILD)/THIRD-PARTY-NOTICES.txt

# $(call pack_vsix,TARGET,PROGRAM,OUTPUT)
define pack_vsix
	@rm -rf $(EDITORS_BUILD)/$(1) && mkdir -p $(EDITORS_BUILD)/$(1)
	@cp -R $(EXTENSION_FILES) $(VSIX_PARTS) $(2) $(EDITORS_BUILD)/$(1)
	cd $(EDITORS_BUILD)/$(1) && $(WITH_NODE) vsce package $(VERSION) --no-update-package-json \
	    --target $(1) --no-dependencies --allow-missing-repository --out $(abspath $(3)) >/dev/null
endef

LINUX_TARGET = linux-$(if $(filter aarch64,$(shell uname -m)),arm64,x64)

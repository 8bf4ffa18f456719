# What the other targets need, and how each is installed when it is missing.

NEED := configs/build/make/need-packages
NEED_CONDA := configs/build/make/need-conda
BUILD_PACKAGES := gcc libc6-dev pkg-config libuv1-dev libjansson-dev libutf8proc-dev libxxhash-dev \
                  zlib1g-dev libexpat1-dev
TEST_PACKAGES := $(BUILD_PACKAGES) libcriterion-dev xz-utils
# Toolchains that Debian lacks, kept outside the tree so that `make clean` spares them.
TOOLS ?= $(HOME)/.cache/tsuyu-tools

# A target installs first and builds in a second make, which then sees what was installed.
JOBS := $(shell getconf _NPROCESSORS_ONLN)
SUBMAKE = --no-print-directory $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS))

# Compiling and running C#: the .NET SDK 8, whose compiler runs directly so that nothing needs
# NuGet, and Mono, the runtime of Unity's editor.
#
#   $(BUILD)/x.dll: x.cs | dotnet-sdk
#           $(CSC) $(FOR_NETSTANDARD) $(ANALYZERS) -t:library -out:$@ $^
#
# A program compiled with $(FOR_NETSTANDARD) runs as `mono x.exe`, and as `$(DOTNET_RUN) x.exe`.

DOTNET_ROOT := $(TOOLS)/dotnet/lib/dotnet
DOTNET := DOTNET_ROOT=$(DOTNET_ROOT) DOTNET_CLI_TELEMETRY_OPTOUT=1 \
          DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 $(DOTNET_ROOT)/dotnet
DOTNET_CONFIG := --runtimeconfig $(abspath configs/build/dotnet/runtimeconfig.json)
DOTNET_RUN := $(DOTNET) exec $(DOTNET_CONFIG)

# Version 10, because under Wine 8 version 8 hangs or crashes after a throw within a catch block.
WINDOWS_DOTNET := $(TOOLS)/dotnet-windows/dotnet/dotnet.exe
WINDOWS_DOTNET_RUN := DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
                      wine $(WINDOWS_DOTNET) exec --roll-forward Major $(DOTNET_CONFIG)

# These look into the SDK, so only recipes may use them. $(wildcard) would remember its absence.
in_dotnet = $(shell ls -d $(DOTNET_ROOT)/$(1))
DOTNET_SDK = $(lastword $(call in_dotnet,sdk/8.*))
FOR_NETSTANDARD = $(addprefix -r:,$(call in_dotnet,packs/NETStandard.Library.Ref/2.1.*/ref/*/*.dll))
FOR_NETSTANDARD_2_0 = -r:$(DOTNET_SDK)/ref/netstandard.dll -r:$(DOTNET_SDK)/ref/mscorlib.dll
FOR_DOTNET = $(addprefix -r:,$(call in_dotnet,packs/Microsoft.NETCore.App.Ref/8.*/ref/*/*.dll))
NEWTONSOFT = $(DOTNET_SDK)/TestHostNetFramework/Newtonsoft.Json.dll
ROSLYN = $(addprefix $(DOTNET_SDK)/Roslyn/bincore/Microsoft.CodeAnalysis,.dll .CSharp.dll)
ANALYZERS_FOLDER = $(DOTNET_SDK)/Sdks/Microsoft.NET.Sdk/analyzers
ANALYZERS = -a:$(ANALYZERS_FOLDER)/Microsoft.CodeAnalysis.NetAnalyzers.dll \
            -a:$(ANALYZERS_FOLDER)/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll \
            -analyzerconfig:$(ANALYZERS_FOLDER)/build/config/analysislevel_8_recommended.globalconfig

# C# 9 is what Unity 2022 speaks.
CSC = $(DOTNET) $(DOTNET_SDK)/Roslyn/bincore/csc.dll -nologo -noconfig -nostdlib -langversion:9 \
      -nullable:enable -warn:9999 -warnaserror -optimize -deterministic

.PHONY: dotnet-sdk mono-runtime

dotnet-sdk: $(DOTNET_ROOT)/dotnet

$(DOTNET_ROOT)/dotnet:
	@$(NEED_CONDA) $(TOOLS)/dotnet dotnet-sdk=8

$(WINDOWS_DOTNET):
	@$(NEED_CONDA) $(TOOLS)/dotnet-windows --platform win-64 dotnet-runtime=10

# Roslyn 3.9, for netstandard2.0. An analyzer loads in the version that it was built against and in
# later ones, and Unity 2022 has 4.1.
OLD_ROSLYN := $(TOOLS)/mono/lib/mono/4.5

$(OLD_ROSLYN)/csc.exe:
	@$(NEED_CONDA) $(TOOLS)/mono mono=6.12

# mono-devel holds the netstandard facade.
mono-runtime:
	@$(NEED) mono-runtime mono-devel

# Node, and the editors that the tests drive.

EXTENSION := client/vscode
WITH_NODE := PATH=$(TOOLS)/node/bin:$(abspath $(EXTENSION))/node_modules/.bin:$$PATH
NODE_MODULES := $(EXTENSION)/node_modules/.package-lock.json
WINDOWS_NODE := $(TOOLS)/node-windows/node.exe
CODE_SERVER := $(TOOLS)/code-server/bin/code-server
BROWSER_PACKAGES := chromium fonts-dejavu-core

$(TOOLS)/node/bin/npm:
	@$(NEED_CONDA) $(TOOLS)/node nodejs=22

$(WINDOWS_NODE):
	@$(NEED_CONDA) $(TOOLS)/node-windows --platform win-64 nodejs=22

$(CODE_SERVER):
	@$(NEED_CONDA) $(TOOLS)/code-server code-server

$(TOOLS)/editors/bin/nvim:
	@$(NEED_CONDA) $(TOOLS)/editors 'nvim>=0.11' helix

$(NODE_MODULES): $(EXTENSION)/package-lock.json | $(TOOLS)/node/bin/npm
	cd $(EXTENSION) && $(WITH_NODE) npm ci

# Python, which only the plugin of `tsuyu run --mock` links.

PYTHON_PACKAGE ?= python3-embed
python_says = $(shell pkg-config $(1) $(PYTHON_PACKAGE) 2>/dev/null)
PYTHON_PROGRAM = $(call python_says,--variable=exec_prefix)/bin/python$(call python_says,--modversion)
PYTHON_CFLAGS = $(patsubst -I%,-isystem %,$(call python_says,--cflags)) \
                -DPYTHON_PROGRAM='"$(PYTHON_PROGRAM)"'

.PHONY: python-headers

python-headers:
	@pkg-config --exists $(PYTHON_PACKAGE) 2>/dev/null || $(NEED) gcc pkg-config python3-dev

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

# mono-devel holds the netstandard facade.
mono-runtime:
	@$(NEED) mono-runtime mono-devel

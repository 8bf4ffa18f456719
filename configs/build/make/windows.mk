# The Windows build, cross-compiled with MinGW, and its tests under Wine.

MINGW := x86_64-w64-mingw32
WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev cmake dpkg-dev
WINDOWS_PREFIX := $(TOOLS)/mingw
WINDOWS_BUILD := build/windows
WINDOWS_TSUYU := $(WINDOWS_BUILD)/tsuyu.exe
WINE_PROGRAMS := $(patsubst tests/windows/programs/%.c,$(WINDOWS_BUILD)/%.exe, \
                   $(wildcard tests/windows/programs/*.c))
WINDOWS_ONLY := $(wildcard daemon/os/windows/*.c tests/windows/programs/*.c)
WINDOWS_CFLAGS := -Idaemon/os/windows/include -isystem $(WINDOWS_PREFIX)/include -DUTF8PROC_STATIC \
                  -DXML_STATIC -D_WIN32_WINNT=0x0602 -DWIN32_LEAN_AND_MEAN
WINDOWS_LIBS := -L$(WINDOWS_PREFIX)/lib -luv -ljansson -lutf8proc -lz -lexpat -lws2_32 \
                -liphlpapi -lpsapi -luserenv -ldbghelp -lole32
# The stack gets the 8 MiB that Unix gives, so one set of recursion limits serves both.
FOR_WINDOWS := BUILD=$(WINDOWS_BUILD) PLATFORM=windows EXE=.exe CC=$(MINGW)-gcc AR=$(MINGW)-ar \
               CFLAGS=-O2 LDFLAGS='-static -s -Wl,--stack,8388608,--no-insert-timestamp' \
               LIBRARY_CFLAGS='$(WINDOWS_CFLAGS)' LIBRARY_LIBS='$(WINDOWS_LIBS)'

WINE_PREFIX ?= $(abspath $(TOOLS))/wine
WITH_WINE = WINEPREFIX=$(WINE_PREFIX) tests/windows/with-wine $(WINDOWS_BUILD)

.PHONY: windows windows-libraries lint-windows test-windows test-csharp-windows test-mcp-windows

windows: windows-libraries ## Cross-build build/windows/tsuyu.exe
	@$(MAKE) $(SUBMAKE) $(FOR_WINDOWS) all

windows-libraries:
	@$(NEED) $(BUILD_PACKAGES) $(WINDOWS_PACKAGES)
	@test -f $(WINDOWS_PREFIX)/lib/libexpat.a || configs/build/windows/build-libraries $(WINDOWS_PREFIX)

ifeq ($(PLATFORM),windows)
$(TSUYU): $(BUILD)/obj/manifest.o

# Resource 1 of type 24 is a program's manifest.
$(BUILD)/obj/manifest.o: configs/build/windows/tsuyu.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@

$(WINE_PROGRAMS): $(BUILD)/%.exe: $(BUILD)/obj/tests/windows/programs/%.o $(CORE)
	@$(LINK) $(WRAPPED:%=-Wl,--wrap=%)

$(BUILD)/stamps.exe: WRAPPED := uv_fs_fstat
$(BUILD)/writer.exe: WRAPPED := uv_fs_fsync
endif

test-windows: windows ## Run the end-to-end tests on tsuyu.exe under Wine (FILTER='suite/*' for a part)
	@$(NEED) $(TEST_PACKAGES) wine wine64
	@$(MAKE) $(SUBMAKE) $(FOR_WINDOWS) $(WINE_PROGRAMS)
	@$(MAKE) $(SUBMAKE) $(BUILD)/wine-tests $(UNPACKED_DATA)
	$(WITH_WINE) tests/windows/run $(BUILD)/wine-tests $(WINDOWS_BUILD) '$(FILTER)'

$(BUILD)/wine-tests: $(call objects_of,$(call sources_in,tests/e2e) tests/windows/windows_test.c) \
                     $(TEST_SUPPORT) $(CORE)
	@$(LINK) -lcriterion

test-csharp-windows: windows ## Test the C# client against tsuyu.exe, on Windows' .NET under Wine
	@$(NEED) wine wine64
	@$(MAKE) $(SUBMAKE) $(CSHARP)/client-tests.exe $(WINDOWS_DOTNET)
	$(WITH_WINE) tests/csharp/with-daemon $(abspath $(WINDOWS_BUILD))/tsuyu \
	    timeout 180 env $(WINDOWS_DOTNET_RUN) $(CSHARP)/client-tests.exe

test-mcp-windows: windows $(MCP_MODULES) ## Drive tsuyu.exe's `mcp` with the reference clients, under Wine
	@$(NEED) wine wine64
	@$(MAKE) $(SUBMAKE) $(UNPACKED_DATA)
	$(WITH_WINE) $(call drive_mcp,$(WINDOWS_BUILD)/tsuyu)

lint-windows: windows-libraries ## Run clang-tidy on the Windows code, and look for clashing names
	@configs/build/windows/check-names $(WINDOWS_CFLAGS)
	@$(MAKE) --no-print-directory lint LIBRARY_CFLAGS='--target=$(MINGW) --sysroot=/usr/$(MINGW) $(WINDOWS_CFLAGS)' \
	    LINT_FILES='$(WINDOWS_ONLY)' TIDY_FILES='$(WINDOWS_ONLY)'

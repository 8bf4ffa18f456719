# Release files.

DIST := build/dist
STAGE := build/stage
# The manual, and the files that it links to, such as the editors' set-ups.
RELEASE_DOCUMENTS = README.md CHANGELOG.md LICENSE docs \
                    $(sort $(shell grep -ohP '[]]\x28[.][.]/\K[\w./-]+' docs/*.md))

.PHONY: dist dist-files release-binaries tarball deb windows-zip vsix unity-package

# One at a time, because they share what they build, and each has its own prefix.
dist: ## Make the tarball, .deb, Windows zip, .vsix files and Unity package in build/dist
	@$(NEED) $(BUILD_PACKAGES)
	@rm -rf $(DIST)
	@$(MAKE) --no-print-directory -j1 dist-files
	@cd $(DIST) && sha256sum -- * > SHA256SUMS && ls

dist-files: tarball deb windows-zip vsix unity-package

release-binaries: windows
	@mkdir -p $(DIST)
	@$(MAKE) $(SUBMAKE) $(PORTABLE_TSUYU) $(NOTICES)

LINUX_NAME = tsuyu-$(VERSION)-linux-$(shell uname -m)
tarball: release-binaries
	@$(MAKE) $(SUBMAKE) installables
	@rm -rf $(STAGE)/$(LINUX_NAME)
	@$(MAKE) -s install DESTDIR=$(STAGE)/$(LINUX_NAME) PREFIX=
	@cd $(STAGE)/$(LINUX_NAME) && rm -r share/systemd lib include
	@install -m 755 $(PORTABLE_TSUYU) $(STAGE)/$(LINUX_NAME)/bin/tsuyu
	@cp -R --parents $(RELEASE_DOCUMENTS) $(STAGE)/$(LINUX_NAME)
	@cp $(NOTICES) $(STAGE)/$(LINUX_NAME)
	tar -C $(STAGE) --sort=name --owner=0 --group=0 -czf $(DIST)/$(LINUX_NAME).tar.gz $(LINUX_NAME)

WINDOWS_NAME := tsuyu-$(VERSION)-windows-x86_64
windows-zip: release-binaries
	@$(NEED) zip
	@rm -rf $(STAGE)/$(WINDOWS_NAME) $(DIST)/$(WINDOWS_NAME).zip && mkdir -p $(STAGE)/$(WINDOWS_NAME)
	@cp -R --parents $(RELEASE_DOCUMENTS) $(STAGE)/$(WINDOWS_NAME)
	@cp $(WINDOWS_TSUYU) $(NOTICES) configs/*.schema.json $(STAGE)/$(WINDOWS_NAME)
	cd $(STAGE) && zip -qrX $(abspath $(DIST))/$(WINDOWS_NAME).zip $(WINDOWS_NAME)

# Its program uses the system's libraries, and so gets their updates.
deb:
	@$(NEED) $(BUILD_PACKAGES) dpkg-dev
	@rm -rf $(STAGE)/deb && mkdir -p $(DIST)
	@$(MAKE) -s $(SUBMAKE) install DESTDIR=$(STAGE)/deb/root PREFIX=/usr \
	    TSUYU=build/deb/tsuyu ARCHIVED= \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	configs/build/install/make-deb $(STAGE)/deb $(VERSION) $(DIST) $(filter-out LICENSE,$(RELEASE_DOCUMENTS))

WINDOWS_VSIX := $(DIST)/tsuyu-$(VERSION)-win32-x64.vsix
vsix: release-binaries $(VSIX_PARTS) ## Package the VS Code extension for Linux and Windows in build/dist
	$(call pack_vsix,$(LINUX_TARGET),$(PORTABLE_TSUYU),$(DIST)/tsuyu-$(VERSION)-$(LINUX_TARGET).vsix)
	$(call pack_vsix,win32-x64,$(WINDOWS_TSUYU),$(WINDOWS_VSIX))

# Unity's Package Manager installs a tarball whose one folder is named "package". It does not import
# a folder whose name ends in ~, so what is there needs no .meta files.
UNITY_PACKAGE := $(DIST)/dev.tsuyu.client-$(VERSION).tgz
UNITY_STAGE = $(STAGE)/unity/package
unity-package: release-binaries $(ROSLYN_ANALYZER)
	@rm -rf $(UNITY_STAGE) && mkdir -p $(UNITY_STAGE)/Bin~/linux $(UNITY_STAGE)/Bin~/windows
	@cp -R client/csharp/. $(UNITY_STAGE)
	@cp $(ROSLYN_ANALYZER) client/analyzer/*.meta $(UNITY_STAGE)
	@cp LICENSE $(NOTICES) $(UNITY_STAGE)/Bin~
	@cp $(PORTABLE_TSUYU) $(UNITY_STAGE)/Bin~/linux
	@cp $(WINDOWS_TSUYU) $(UNITY_STAGE)/Bin~/windows
	tar -C $(STAGE)/unity --sort=name --owner=0 --group=0 -czf $(UNITY_PACKAGE) package

# Each is then used outside the checkout. test-editors does that with the Linux .vsix.

.PHONY: test-install try-windows-packages

TRY_UNITY_PACKAGE = CSC='$(CSC) $(FOR_NETSTANDARD)' tests/install/unity-package $(UNITY_PACKAGE)

test-install: dist | $(CODE_SERVER) $(WINDOWS_NODE) $(WINDOWS_DOTNET) ## Install each release file, and a build from a clone, and use them
	@$(NEED) git man-db zsh fish clang-format python3-dev unzip wine wine64 $(BROWSER_PACKAGES)
	tests/install/run $(DIST)
	@$(TRY_UNITY_PACKAGE) linux env $(DOTNET_RUN)
	@$(WITH_WINE) $(MAKE) --no-print-directory try-windows-packages

try-windows-packages:
	tests/install/windows-zip $(DIST)/$(WINDOWS_NAME).zip
	@$(TRY_UNITY_PACKAGE) windows env $(WINDOWS_DOTNET_RUN)
	$(call drive_editors,tests/editors/wine,TSUYU_TEST_VSIX=$(WINDOWS_VSIX))

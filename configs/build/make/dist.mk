# Release files. Another makefile adds its own with `dist-files: TARGET`, where TARGET needs
# release-binaries, packs $(PORTABLE_TSUYU), $(WINDOWS_TSUYU) and $(NOTICES), and writes to $(DIST).

DIST := build/dist
STAGE := build/stage
NOTICES := build/THIRD-PARTY-NOTICES.txt
PORTABLE_TSUYU := build/portable/tsuyu
RELEASE_DOCUMENTS = $(wildcard README.md CHANGELOG.md LICENSE docs)

.PHONY: dist dist-files release-binaries tarball deb windows-zip test-install

dist: ## Make the tarball, .deb, Windows zip, .vsix files and Unity package in build/dist
	@$(NEED) $(BUILD_PACKAGES)
	@rm -rf $(DIST)
	@$(MAKE) --no-print-directory dist-files
	@cd $(DIST) && sha256sum -- * > SHA256SUMS && ls

dist-files: tarball deb windows-zip

release-binaries: windows
	@mkdir -p $(DIST)
	@$(MAKE) $(SUBMAKE) $(PORTABLE_TSUYU) $(NOTICES)

# Needs only the C library, so it can travel in an archive or an editor's extension.
STATIC_LIBUV = $(firstword $(notdir $(wildcard $(addprefix \
                 $(shell pkg-config --variable=libdir libuv)/,libuv_a.a libuv.a))))
$(PORTABLE_TSUYU): private LIBRARY_LIBS = -l:$(STATIC_LIBUV) -l:libjansson.a -l:libutf8proc.a -lm -ldl -pthread
$(PORTABLE_TSUYU): $(call objects_of,$(call sources_in,client/cli)) $(CORE)
	@mkdir -p $(@D)
	@$(LINK) -s

$(NOTICES): configs/build/install/notices
	$< > $@

LINUX_NAME = tsuyu-$(VERSION)-linux-$(shell uname -m)
tarball: release-binaries
	@$(MAKE) $(SUBMAKE) installables
	@rm -rf $(STAGE)/$(LINUX_NAME)
	@$(MAKE) -s install DESTDIR=$(STAGE)/$(LINUX_NAME) PREFIX=
	@cd $(STAGE)/$(LINUX_NAME) && rm -r share/systemd lib include
	@install -m 755 $(PORTABLE_TSUYU) $(STAGE)/$(LINUX_NAME)/bin/tsuyu
	@cp -R $(RELEASE_DOCUMENTS) $(NOTICES) $(STAGE)/$(LINUX_NAME)
	tar -C $(STAGE) --sort=name --owner=0 --group=0 -czf $(DIST)/$(LINUX_NAME).tar.gz $(LINUX_NAME)

WINDOWS_NAME := tsuyu-$(VERSION)-windows-x86_64
windows-zip: release-binaries
	@$(NEED) zip
	@rm -rf $(STAGE)/$(WINDOWS_NAME) $(DIST)/$(WINDOWS_NAME).zip && mkdir -p $(STAGE)/$(WINDOWS_NAME)
	@cp -R $(WINDOWS_TSUYU) $(RELEASE_DOCUMENTS) $(NOTICES) configs/tsuyu.schema.json $(STAGE)/$(WINDOWS_NAME)
	cd $(STAGE) && zip -qrX $(abspath $(DIST))/$(WINDOWS_NAME).zip $(WINDOWS_NAME)

deb:
	@$(NEED) $(BUILD_PACKAGES) dpkg-dev
	@rm -rf $(STAGE)/deb && mkdir -p $(DIST)
	@$(MAKE) -s $(SUBMAKE) install DESTDIR=$(STAGE)/deb/root PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	configs/build/install/make-deb $(STAGE)/deb $(VERSION) $(DIST) $(filter-out LICENSE,$(RELEASE_DOCUMENTS))

LINT_CFLAGS += -Iclient/lib # tests/install/client.c includes the header as a user would

test-install: deb ## Install the .deb, and a build from a clone, and use each as a plain user
	@$(NEED) git man-db zsh fish
	tests/install/run $(DIST)/tsuyu_$(VERSION)_$$(dpkg --print-architecture).deb

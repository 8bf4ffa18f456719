/* packages.h: where a Unity project keeps the packages that matter here. */
#ifndef PROJECT_PACKAGES_H
#define PROJECT_PACKAGES_H

#include "project/probes.h"

#define SOBAKASU_PACKAGE "com.skytomo221.sobakasu"

/* Each is a folder, or NULL. */
struct packages {
    const char *sobakasu, *sdk, *sdk_base;
};

/* In Unity's order: embedded in Packages under any name, then a folder that the manifest refers to,
 * then Library/PackageCache. `folder` need not be a Unity project. */
struct packages packages_find(struct arena *arena, struct probes *probes, const char *folder);

#endif

/* fixture.h: the SDK that make compiled from tests/discover/sdk, laid out as a user has it.
 *
 * The project is scratch("My World"). The editor is where Unity Hub puts it, under a home folder
 * that is in the scratch folder too.
 */
#ifndef TESTS_DISCOVER_FIXTURE_H
#define TESTS_DISCOVER_FIXTURE_H

#include "tests/support/harness.h"

#define WORLDS "My World/Packages/com.vrchat.worlds/"
#define WRAPPER WORLDS "Runtime/Udon/External/VRC.Udon.Wrapper.dll"
#define SCRIPTS "My World/Library/ScriptAssemblies"
#define EDITOR "home/Unity/Hub/Editor/2022.3.22f1"
#define ENGINE EDITOR "/Editor/Data/Managed/UnityEngine/UnityEngine.CoreModule.dll"
#define RUNTIME EDITOR "/Editor/Data/MonoBleedingEdge/lib/mono/unityjit-linux/"

const char *install_project(void); /* gives its path */

struct str compiled_dll(const char *name);
struct str expected_catalog(void); /* as `generate` writes it */

void set_sdk_version(const char *version);
void install_newer_wrapper(void); /* which has an extern for Lamp.level */

/* Within the scratch folder; it makes the folders that `to` needs. */
void move(const char *from, const char *to);

#endif

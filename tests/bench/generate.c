/* generate.c: building a catalog. The SDK cannot be shipped, so the real externs are matched
 * against Mono's class library, which has about as many bytes as the assemblies of a project.
 */
#include "os/folder.h"
#include "tests/bench/bench.h"

#include <stdlib.h>

#define MONO_LIBRARY "/usr/lib/mono/4.5"

enum { ROUNDS = 15 };

/* The folder holds compilers and tools too; the editor's has the same System assemblies. */
static const char *copy_library(size_t *count, size_t *bytes)
{
    os_entry_vec entries = { 0 };
    struct error err;
    if (os_list_folder(test_arena(), MONO_LIBRARY, &entries, &err) != STATUS_OK)
        die("%s", err.message);
    for (size_t i = 0; i < entries.count; i++) {
        struct str name = str_from(entries.items[i].name);
        if (!str_is(name, "mscorlib.dll") &&
            !(str_starts_with(name, STR("System.")) && str_ends_with(name, STR(".dll"))))
            continue;
        struct str content = read_file(entries.items[i].path);
        write_file(scratch(text_of("library/%s", name.ptr)), content);
        *bytes += content.len;
        ++*count;
    }
    return scratch("library");
}

BENCH_SUITE(generate)
{
    size_t count = 0, bytes = 0;
    const char *library = copy_library(&count, &bytes), *externs = data_path("udon-externs.txt");
    report_figure("input", text_of("%zu assemblies, %.0f MB", count, (double)bytes / 1e6));

    samples ours = time_program(ARGV(tsuyu_path(), "catalog", "generate", "--assemblies", library,
                                     "--externs", externs, "-o", scratch("catalog.json")),
                                0, ROUNDS);
    samples peer = time_program(
        ARGV("mono", "build/reflect.exe", library, externs, scratch("members.txt")), 0, ROUNDS);
    samples floor = time_program(ARGV("sh", "-c", "cat \"$0\"/*", library), 0, ROUNDS);

    report_times("catalog generate", &ours);
    report_times("reflection under Mono", &peer);
    report_times("cat of the same files", &floor);
    report_target("catalog generate", median(&ours), "s", AT_MOST, 1, duration_text(median(&ours)));
    report_target(
        "against reflection", median(&peer) / median(&ours), "x", AT_LEAST, 2,
        text_of("%s against %s", duration_text(median(&ours)), duration_text(median(&peer))));
}

/* `show` needs the supplement. Its folder of the cache goes before each round, or else stays. */
static samples time_show(const char *project, bool is_cold)
{
    const char *script = "cd \"$1\" && rm -rf \"$2\" && exec \"$0\" show --no-daemon Light";
    const char *gone = is_cold ? text_of("%s/supplements", getenv("TSUYU_CACHE_DIR")) : "none";
    return time_program(ARGV("sh", "-c", script, tsuyu_path(), project, gone), 0, ROUNDS);
}

/* A project whose editor is Mono's class library, and whose catalog is the real one. */
BENCH_SUITE(supplement)
{
    size_t count = 0, bytes = 0;
    const char *library = copy_library(&count, &bytes), *project = scratch("world");
    write_file(scratch("world/tsuyu.json"),
               str_from(text_of("{\"catalog\": \"%s\"}", data_path(FULL_CATALOG))));
    samples built_in = time_show(project, true);

    struct str any_assembly = read_file(text_of("%s/System.Numerics.dll", library));
    write_file(scratch("library/UnityEngine.CoreModule.dll"), any_assembly);
    write_file(scratch("world/Library/ScriptAssemblies/VRC.Udon.dll"), any_assembly);
    write_file(scratch("world/Packages/com.vrchat.worlds/package.json"),
               STR("{\"version\": \"3.10.3\"}"));
    const char *users_unity = text_of("%.*s", STR_ARG(str_from_optional(getenv("TSUYU_UNITY"))));
    setenv("TSUYU_UNITY", library, 1);
    if (run_program(ARGV("sh", "-c",
                         "cd \"$1\" && exec \"$0\" show --no-daemon System.Net.WebClient",
                         tsuyu_path(), project),
                    STR(""))
            .status)
        die("the supplement does not come from the assemblies");
    samples surveyed = time_show(project, true), cached = time_show(project, false);
    setenv("TSUYU_UNITY", users_unity, 1); /* empty counts as unset */

    report_times("show, building the built-in supplement", &built_in);
    report_times("show, with the supplement of assemblies cached", &cached);
    report_target("show, building the supplement from assemblies", median(&surveyed), "s", AT_MOST,
                  1, duration_text(median(&surveyed)));
}

#include "discover/generate.h"

enum { ASSEMBLY_SIZE_LIMIT = 512 << 20, EXTERN_LIST_SIZE_LIMIT = 64 << 20 };

enum status assemblies_read(const struct sources *sources, generate_progress *progress,
                            struct assemblies *set, struct map *stamps, struct error *err)
{
    for (size_t i = 0; i < sources->assemblies.count; i++) {
        const struct os_entry *file = &sources->assemblies.items[i];
        if (progress)
            progress(i, sources->assemblies.count, file->name);
        struct str bytes;
        struct os_stamp *stamp = arena_new(set->arena, struct os_stamp);
        map_put(set->arena, stamps, str_from(file->path), stamp);
        TRY(os_read_file(set->arena, file->path, ASSEMBLY_SIZE_LIMIT, &bytes, stamp, err));
        TRY(assemblies_add(set, file->path, bytes, err));
    }
    assemblies_index(set);
    return assemblies_check(set, err);
}

static enum status read_extern_list(const struct sources *sources, struct udon_names *names,
                                    struct error *err)
{
    struct str text;
    TRY(os_read_file(sources->arena, sources->externs, EXTERN_LIST_SIZE_LIMIT, &text, NULL, err));
    if (udon_names_read_list(names, sources->arena, text, err) != STATUS_OK)
        return error_wrap(err, STATUS_INVALID, "%s", sources->externs);
    if (!names->extern_count)
        return error_set(err, STATUS_INVALID,
                         "%s: lists no extern, such as SystemMath.__Abs__SystemInt32__SystemInt32",
                         sources->externs);
    return STATUS_OK;
}

enum status generate_catalog(const struct sources *sources, generate_progress *progress,
                             struct generated *out, struct error *err)
{
    *out =
        (struct generated){ .catalog.model.unity_version =
                                version_or_unknown(sources->unity_version),
                            .catalog.model.sdk_version = version_or_unknown(sources->sdk_version) };
    struct assemblies set = { sources->arena };
    struct udon_names names = { 0 };
    struct map stamps = { 0 }; /* by path */
    if (sources->externs)
        TRY(read_extern_list(sources, &names, err));
    TRY(assemblies_read(sources, progress, &set, &stamps, err));
    if (!sources->externs)
        udon_names_read_wrappers(&names, &set);
    TRY(assemblies_check(&set, err));

    enum status status = names.extern_count
                             ? discover(&set, &names, &out->catalog, err)
                             : error_set(err, STATUS_NOT_FOUND, "the wrappers define no extern");
    if (status == STATUS_NOT_FOUND) {
        struct error cause = *err;
        error_format(err, "%s; looked in %s", cause.message, sources_folder_list(sources, 0));
    }
    TRY(status);

    if (sources->warning.len)
        vec_push(set.arena, &out->catalog.warnings, sources->warning);
    out->extern_count = names.extern_count;
    out->assembly_count = set.by_name.entries.count;
    for (size_t i = 0; i < set.list.count; i++) {
        const struct assembly *assembly = set.list.items[i];
        const struct os_stamp *stamp = map_get(&stamps, str_from(assembly->path));
        if (assembly->is_used)
            vec_push(set.arena, &out->used_files, (struct stamped_file){ assembly->path, *stamp });
    }
    return STATUS_OK;
}

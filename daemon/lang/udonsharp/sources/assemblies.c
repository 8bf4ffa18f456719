/* assemblies.c: the role that an assembly definition, or a reference to one, gives its folder. */
#include "lang/udonsharp/sources/layout.h"

#include "os/path.h"

static bool has_string(const json_t *definition, const char *key, const char *text)
{
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(definition, key), i, item) {
        if (str_is(json_str(item), text))
            return true;
    }
    return false;
}

/* A package's version may define a symbol too. Which packages are here is not looked into. */
static bool may_be_defined(const struct us_search *s, const json_t *definition, struct str symbol)
{
    size_t i;
    const json_t *item;
    json_array_foreach(json_object_get(definition, "versionDefines"), i, item) {
        if (str_eq(json_get_str(item, "define"), symbol))
            return true;
    }
    return us_dialect_defines(&s->sources->dialect, symbol);
}

/* "A || !B" */
static bool meets(const struct us_search *s, const json_t *definition, struct str constraint)
{
    for (bool has_more = true; has_more;) {
        struct str symbol;
        has_more = str_cut(constraint, STR("||"), &symbol, &constraint);
        symbol = str_trim(symbol);
        bool is_negated = str_strip_prefix(&symbol, STR("!"));
        if (!symbol.len || (is_negated ? !us_dialect_defines(&s->sources->dialect, symbol)
                                       : may_be_defined(s, definition, symbol)))
            return true;
    }
    return false;
}

static bool is_in_upload(const struct us_search *s, const json_t *definition)
{
    size_t i;
    const json_t *constraint;
    json_array_foreach(json_object_get(definition, "defineConstraints"), i, constraint) {
        if (!meets(s, definition, json_str(constraint)))
            return false;
    }
    size_t platforms = json_array_size(json_object_get(definition, "includePlatforms"));
    return !(platforms == 1 && has_string(definition, "includePlatforms", "Editor")) &&
           !has_string(definition, "optionalUnityReferences", "TestAssemblies");
}

static void set_role(struct us_search *s, const char *definition_path, enum us_role role)
{
    struct str folder = str_from(os_path_parent(s->arena, definition_path));
    map_insert(s->arena, &s->sources->layout->roles, folder, NULL)->number = role;
}

void us_find_assemblies(struct us_search *s, const struct map *udonsharp)
{
    struct map by_reference = { 0 }; /* a name, or "GUID:" and its digits */
    for (size_t i = 0; i < s->found.count; i++) {
        const char *path = s->found.items[i].path;
        if (!path_ends_with(path, ".asmdef"))
            continue;
        const json_t *definition = us_search_read_json(s, path);
        struct str guid = us_search_guid(s, path);
        enum us_role role = !is_in_upload(s, definition) ? US_ROLE_NONE
                            : map_find(udonsharp, guid)  ? US_ROLE_USER
                                                         : US_ROLE_EXTERNAL;
        set_role(s, path, role);
        map_insert(s->scratch, &by_reference, json_get_str(definition, "name"), NULL)->number =
            role;
        map_insert(s->scratch, &by_reference, arena_concat(s->scratch, STR("GUID:"), guid), NULL)
            ->number = role;
    }

    for (size_t i = 0; i < s->found.count; i++) {
        const char *path = s->found.items[i].path;
        if (!path_ends_with(path, ".asmref"))
            continue;
        struct str reference = json_get_str(us_search_read_json(s, path), "reference");
        const struct map_entry *target = map_find(&by_reference, reference);
        if (reference.len) /* Unity makes a new one empty */
            set_role(s, path, target ? (enum us_role)target->number : US_ROLE_NONE);
    }
}

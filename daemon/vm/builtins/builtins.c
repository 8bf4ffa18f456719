/* builtins.c: matching an extern against the rows. */
#include "vm/builtins/builtins.h"

#include "resolve/type_names.h"

const struct builtin *const builtin_tables[] = {
#define X(name) name##_builtins,
    BUILTIN_TABLES(X)
#undef X
        NULL,
};

static bool is_in_class(const struct resolver *r, struct str word, type_id type)
{
    bool is_array = type == TYPE_SYSTEM_ARRAY || type_get(r, type).kind == KIND_ARRAY;
    if (str_is(word, "primitive"))
        return type_is_primitive(type);
    if (str_is(word, "bits") || str_is(word, "integer"))
        return type_is_primitive(type) && !type_is_floating(type) &&
               (type != TYPE_U64 || str_is(word, "bits"));
    if (str_is(word, "array"))
        return is_array;
    if (str_is(word, "known"))
        return is_array || (type >= TYPE_OBJECT && type <= TYPE_F64);
    if (str_is(word, "enum"))
        return type_shape(r, type) == SHAPE_ENUM;
    return str_is(word, "any");
}

static bool is_spelled(const struct resolver *r, struct str word, type_id type)
{
    static const char *const namespaces[] = {
        "",
        "System",
        "UnityEngine",
        "SystemText",
        "SystemDiagnostics",
        "VRCSDKBase",
        "VRCSDK3Data",
        "VRCSDK3Components",
        "VRCSDK3Persistence",
        "VRCUdonCommonInterfaces",
        "UnityEngineUI",
    };
    struct str token = type_token(r, type);
    if (str_is(word, "Object")) /* System's; Unity's is spelled in full */
        return type == TYPE_OBJECT;
    return str_strip_suffix(&token, word) &&
           str_index(token, namespaces, COUNT_OF(namespaces)) >= 0;
}

static bool word_fits(const struct resolver *r, struct str choices, type_id type)
{
    for (bool has_more = true; has_more;) {
        struct str word;
        has_more = str_cut(choices, STR("|"), &word, &choices);
        if (ascii_is_lower(word.ptr[0]) ? is_in_class(r, word, type) : is_spelled(r, word, type))
            return true;
    }
    return false;
}

static bool is_plain(const struct resolver *r, type_id type)
{
    static const char *const marks[] = { "Globalization", "FormatProvider", "SystemSpan",
                                         "OnlySpan",      "Collections",    "ListT",
                                         "IEnumerable",   "Serialization" };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (str_find(type_token(r, type), str_from(marks[i])) != STR_NOT_FOUND)
            return false;
    }
    return type_get(r, type).kind != KIND_GENERIC;
}

static bool operands_fit(const struct resolver *r, struct str words, struct plan plan)
{
    size_t at = 0;
    for (; words.len && !str_is(words, "..."); at++) {
        struct str word;
        if (!str_cut(words, STR(" "), &word, &words))
            words.len = 0;
        if (at == plan.count || !word_fits(r, word, plan.operands[at].type))
            return false;
    }
    while (words.len && at < plan.count && is_plain(r, plan.operands[at].type))
        at++;
    return at == plan.count;
}

/* A row, under one of the names that it lists. */
struct listing {
    const struct builtin *builtin;
    size_t rank; /* among all rows */
    struct str name, hosts, operands;
};

typedef VEC(struct listing) listing_vec;

/* The key of all the names that end in a star. */
#define PATTERNS STR("*")

static void index_row(struct binder *binder, const struct builtin *builtin, size_t rank)
{
    struct arena *arena = binder->resolver->arena;
    struct listing listing = { builtin, rank };
    struct str names;
    str_cut(str_from(builtin->row), STR("."), &listing.hosts, &names);
    str_cut(names, STR(" "), &names, &listing.operands);
    for (bool has_more = true; has_more;) {
        has_more = str_cut(names, STR("|"), &listing.name, &names);
        struct str key = str_strip_suffix(&listing.name, PATTERNS) ? PATTERNS : listing.name;
        struct map_entry *entry = map_insert(arena, &binder->rows_by_name, key, NULL);
        if (!entry->pointer)
            entry->pointer = arena_new(arena, listing_vec);
        vec_push(arena, (listing_vec *)entry->pointer, listing);
    }
}

static void index_rows(struct binder *binder)
{
    size_t rank = 0;
    for (const struct builtin *const *table = builtin_tables; *table; table++) {
        for (const struct builtin *builtin = *table; builtin->row; builtin++)
            index_row(binder, builtin, rank++);
    }
}

static bool listing_fits(const struct resolver *r, const struct listing *listing,
                         const struct callee *callee)
{
    const struct image_extern *tie = &r->image->externs[callee->id];
    return str_starts_with(callee->name, listing->name) &&
           (word_fits(r, listing->hosts, tie->host) ||
            word_fits(r, listing->hosts, r->image->members[tie->member].owner)) &&
           operands_fit(r, listing->operands, callee->plan);
}

/* The first under the key that fits, if it comes before `best`; else `best`, which may be NULL. */
static const struct listing *first_fit(const struct binder *binder, struct str key,
                                       const struct callee *callee, const struct listing *best)
{
    const listing_vec *listings = map_get(&binder->rows_by_name, key);
    for (size_t i = 0; listings && i < listings->count; i++) {
        const struct listing *listing = &listings->items[i];
        if (best && best->rank < listing->rank)
            break;
        if (listing_fits(binder->resolver, listing, callee))
            return listing;
    }
    return best;
}

void builtin_bind(struct binder *binder, struct callee *callee)
{
    if (!binder->rows_by_name.entries.count)
        index_rows(binder);
    const struct listing *exact = first_fit(binder, callee->name, callee, NULL);
    const struct listing *found = first_fit(binder, PATTERNS, callee, exact);
    if (!found) {
        stored_property_bind(binder->resolver, callee);
        return;
    }
    const struct builtin *builtin = found->builtin;
    callee->function = builtin->function;
    callee->step = builtin->function ? NULL : builtin->step;
    callee->is_pure = builtin->is_pure;
    callee->causes_events = builtin->causes_events;
    callee->variant = builtin->variant;
    callee->context = builtin;
}

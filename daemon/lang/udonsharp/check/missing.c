/* missing.c: what to say of a name that nothing in scope has.
 *
 * The catalog lists few types that Udon lacks, so such a name may well be good C#: Application.
 * Where UdonSharp compiles it, it fails either way. Elsewhere it is reported only if no type that
 * is unknown here could be meant.
 */
#include "lang/udonsharp/check/binder.h"
#include "resolve/replacements.h"

static bool is_for_type(enum us_need need)
{
    return need <= US_NEED_ATTRIBUTE;
}

static void offer_members(struct us_binder *b, struct nearest *nearest, enum us_need need)
{
    member_vec members = members_unsorted(b->r, b->site.part->type->self);
    for (size_t i = 0; i < members.count; i++) {
        const struct image_member *member = member_get(b->r, members.items[i]);
        if (member->kind != MEMBER_CONSTRUCTOR && member->kind != MEMBER_OPERATOR &&
            (need == US_NEED_NAME || (member->kind == MEMBER_METHOD) == (need == US_NEED_METHOD)))
            nearest_offer(nearest, member_name(b->r, members.items[i]));
    }
}

static void offer_types(struct us_binder *b, struct nearest *nearest)
{
    const struct image *image = b->r->image;
    for (size_t i = 0; i < b->c->types.count; i++) {
        const struct us_type *type = b->c->types.items[i];
        if (us_is_imported(b->site.scope, type->parts->scope->space))
            nearest_offer(nearest, type->name);
    }
    for (type_id type = 0; type < image->count.definitions; type++) {
        const struct image_definition *definition = &image->definitions[type];
        bool is_usable = (definition->flags & DEFINITION_IS_EXPOSED) || type == b->c->behaviour;
        if (is_usable && us_is_imported(b->site.scope, image_str(image, definition->space)))
            nearest_offer(nearest, image_str(image, definition->short_name));
    }
}

static struct nearest near_names(struct us_binder *b, struct str name, enum us_need need)
{
    struct nearest nearest = nearest_to(name);
    bool needs_type = is_for_type(need);
    if (!us_may_suggest(b))
        return nearest;
    if (needs_type || need >= US_NEED_TARGET) {
        nearest.max_distance = MIN(nearest.max_distance, 2); /* real types lie close together */
        offer_types(b, &nearest);
    }
    if (needs_type)
        return nearest;
    offer_members(b, &nearest, need);
    for (size_t i = 0; need != US_NEED_METHOD && i < b->open_locals.count; i++)
        nearest_offer(&nearest, b->open_locals.items[i]->name.text);
    return nearest;
}

static enum us_code code_for(enum us_need need)
{
    return is_for_type(need) ? US_CODE_UNKNOWN_TYPE : US_CODE_UNKNOWN_NAME;
}

/* The `using` of List would only lead to the next error. */
static bool report_futile_using(struct us_binder *b, const struct us_node *node, enum us_need need,
                                struct str space)
{
    struct us_name name = node->name.name;
    type_id type =
        cs_type_in_namespace(b->r, space, name.text, us_node_count(node->name.type_arguments));
    bool is_lacking = b->is_compiled && !us_type_of(b->c, type) &&
                      !cs_has_flag(b->r, type, DEFINITION_IS_EXPOSED);
    struct str instead = is_lacking ? replacement_for_type(b->r, type) : STR("");
    if (instead.len)
        us_reject(b, name.span, code_for(need), "'%.*s' is not in scope, nor exposed to Udon; %.*s",
                  STR_ARG(name.text), STR_ARG(instead));
    return instead.len;
}

static bool report_missing_using(struct us_binder *b, const struct us_node *node, enum us_need need)
{
    struct us_name name = node->name.name;
    str_vec spaces = cs_namespaces_of(b->r, name.text, us_node_count(node->name.type_arguments));
    bool may_be_another =
        b->site.scope->has_unknown_using && (us_may_lack_types(b->c) || !b->is_compiled ||
                                             need == US_NEED_ANY_TYPE || need == US_NEED_ATTRIBUTE);
    if (!spaces.count || !spaces.items[0].len || may_be_another)
        return false;
    if (report_futile_using(b, node, need, spaces.items[0]))
        return true;
    us_report_misspelt_using(b, spaces.items[0]);
    struct diagnostic *diagnostic = (b->site.scope->has_unknown_using ? us_reject : us_error)(
        b, name.span, code_for(need), "'%.*s' is not in scope; add 'using %.*s;'",
        STR_ARG(name.text), STR_ARG(spaces.items[0]));
    for (size_t i = 0; i < spaces.count; i++)
        us_offer_using(b, diagnostic, spaces.items[i])->is_safe = spaces.count == 1;
    return true;
}

/* Such as TrackingDataType, which is VRCPlayerApi's. */
static bool report_nested(struct us_binder *b, struct us_name name, enum us_need need)
{
    const struct image *image = b->r->image;
    string_id key = image_find_string(image, name.text);
    if (key == NO_ID || !b->is_compiled)
        return false;
    range_foreach(row, IMAGE_LOOKUP(image, types_by_short_name, key)) {
        const struct image_definition *type =
            &image->definitions[image->types_by_short_name[row].value];
        struct str space = image_str(image, type->space),
                   full = image_str(image, type->source_name);
        if (!(type->flags & DEFINITION_IS_EXPOSED) || full.len <= space.len + 1 + name.text.len)
            continue;
        struct str path =
            us_is_imported(b->site.scope, space) ? str_skip(full, space.len + 1) : full;
        us_suggest(b,
                   us_reject(b, name.span, code_for(need), "'%.*s' is not in scope; write '%.*s'",
                             STR_ARG(name.text), STR_ARG(path)),
                   name.span, &path, 1);
        return true;
    }
    return false;
}

static bool is_slip(const struct nearest *nearest)
{
    return nearest->count && nearest->distances[0] <= nearest->wanted.len / 5;
}

/* A name that is spelled as variables are. A type of that name is not to be expected. */
static bool looks_like_variable(const struct us_node *node, enum us_need need)
{
    char first = node->name.name.text.ptr[0];
    return node->kind == US_NAME && need >= US_NEED_TARGET &&
           (ascii_is_lower(first) || first == '_');
}

/* The name may well be a type's, which the catalog leaves out. */
static struct diagnostic *report_unexposed(struct us_binder *b, struct span span,
                                           struct str written, enum us_need need,
                                           struct str instead)
{
    enum us_code code = need == US_NEED_TYPE ? US_CODE_TYPE_NOT_EXPOSED : US_CODE_NOT_EXPOSED;
    if (instead.len)
        return us_reject(b, span, code, "'%.*s' is not exposed to Udon; %.*s", STR_ARG(written),
                         STR_ARG(instead));
    if (need == US_NEED_OWNER)
        return us_reject(
            b, span, US_CODE_MAYBE_NOT_EXPOSED,
            "'%.*s' is not exposed to Udon, or does not exist; only a constant of it can be used",
            STR_ARG(written));
    return us_reject(b, span, code, "'%.*s' is not exposed to Udon, or does not exist",
                     STR_ARG(written));
}

static void report_unlisted(struct us_binder *b, const struct us_node *node, enum us_need need)
{
    struct us_name name = node->name.name;
    struct str written = us_text(b, (struct span){ node->span.start, name.span.end });
    struct str instead = replacement_for_name(b->r, written, STR(""));
    struct nearest nearest = node->kind == US_NAME && !instead.len ? near_names(b, name.text, need)
                                                                   : nearest_to(name.text);
    bool is_variable = looks_like_variable(node, need);
    struct diagnostic *diagnostic;
    if (!instead.len &&
        (b->r->image->knowledge == KNOWLEDGE_ASSEMBLIES || is_slip(&nearest) || is_variable)) {
        bool is_sure = is_slip(&nearest) && (is_variable || us_knows_all_types(&b->site));
        diagnostic = (is_sure ? us_error : us_reject)(
            b, name.span, node->kind == US_NAME ? code_for(need) : US_CODE_NOT_IN_NAMESPACE,
            "neither this project nor Udon has '%.*s'", STR_ARG(written));
    } else {
        diagnostic = report_unexposed(b, name.span, written, need, instead);
        us_when_emitted(b, diagnostic);
    }
    us_suggest_names(b, diagnostic, name.span, nearest.names, nearest.count);
}

/* Only a variable or a member can be meant, and those are all known. */
static void report_unknown_value(struct us_binder *b, struct us_name name, enum us_need need)
{
    struct nearest nearest = near_names(b, name.text, need);
    if (need == US_NEED_NAME && !nearest.count && (us_may_lack_types(b->c) || !b->is_compiled))
        return; /* it may be a type's after all */
    const char *what = need == US_NEED_METHOD ? "method"
                       : need == US_NEED_NAME ? "member or variable"
                                              : "variable, field or property";
    bool is_sure = cs_is_fully_known(b->r, b->site.part->type->self);
    struct diagnostic *diagnostic =
        is_sure
            ? us_error(b, name.span, US_CODE_UNKNOWN_NAME, "no %s here is named '%.*s'", what,
                       STR_ARG(name.text))
            : us_reject(b, name.span, US_CODE_UNKNOWN_NAME,
                        "no %s that Udon can use here is named '%.*s'", what, STR_ARG(name.text));
    us_suggest_names(b, diagnostic, name.span, nearest.names, nearest.count);
}

/* A library that is not read may bring attributes, but hardly one spelled almost as these. */
static void report_misspelt_attribute(struct us_binder *b, struct us_name name)
{
    static const char *const usual[] = { "UdonSynced",      "UdonBehaviourSyncMode",
                                         "RecursiveMethod", "FieldChangeCallback",
                                         "NetworkCallable", "SerializeField",
                                         "HideInInspector" };
    struct nearest nearest = nearest_to(name.text);
    nearest.max_distance = 2;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        nearest_offer(&nearest, str_from(usual[i]));
    if (nearest.count ? !str_eq(nearest.names[0], name.text) : us_knows_all_types(&b->site))
        us_suggest_names(b,
                         us_error(b, name.span, US_CODE_UNKNOWN_TYPE,
                                  "there is no attribute '%.*s'", STR_ARG(name.text)),
                         name.span, nearest.names, nearest.count);
}

static bool may_lack_members(const struct us_binder *b)
{
    for (const struct us_type *type = b->site.part->type; type; type = type->enclosing)
        if (type->is_incomplete)
            return true;
    return b->site.scope->has_unknown_static || b->r->image->is_partial;
}

void us_report_missing(struct us_binder *b, const struct us_node *name, enum us_need need)
{
    bool needs_type = is_for_type(need);
    bool is_simple = name->kind == US_NAME;
    if (is_simple && !needs_type && (b->has_lost_names || may_lack_members(b)))
        return;
    if (is_simple && !needs_type && need < US_NEED_TARGET) {
        report_unknown_value(b, name->name.name, need);
        return;
    }
    if (b->c->has_broken_file || b->r->image->is_partial ||
        (is_simple && report_missing_using(b, name, need)))
        return;
    if (need == US_NEED_ATTRIBUTE)
        report_misspelt_attribute(b, name->name.name);
    if (need == US_NEED_ANY_TYPE || need == US_NEED_ATTRIBUTE)
        return;
    if (us_may_lack_types(b->c) && !looks_like_variable(name, need))
        return;
    if (!is_simple || !report_nested(b, name->name.name, need))
        report_unlisted(b, name, need);
}

void us_report_ambiguous(struct us_binder *b, const struct us_node *name,
                         const struct us_found *found)
{
    struct str choices[] = { type_text(b->r, found->type, STYLE_FULL),
                             type_text(b->r, found->rival, STYLE_FULL) };
    struct diagnostic *diagnostic =
        us_error(b, name->name.name.span, US_CODE_AMBIGUOUS_NAME,
                 "'%.*s' is ambiguous; write '%.*s' or '%.*s'", STR_ARG(name->name.name.text),
                 STR_ARG(choices[0]), STR_ARG(choices[1]));
    if (!name->name.type_arguments)
        us_suggest(b, diagnostic, name->name.name.span, choices, COUNT_OF(choices));
}

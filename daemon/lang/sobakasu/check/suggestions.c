/* suggestions.c: what is said about a name that cannot be found. */
#include "lang/sobakasu/check/checker.h"

#include "lang/sobakasu/modules/spaces.h"
#include "lang/sobakasu/modules/wording.h"
#include "resolve/members.h"

bool sbk_wants_suggestions(const struct checker *c)
{
    return c->diagnostics && c->diagnostics->count <= SUGGESTION_LIMIT;
}

void sbk_suggest(struct checker *c, struct diagnostic *diagnostic, struct span span,
                 const struct nearest *nearest)
{
    for (size_t i = 0; diagnostic && i < nearest->count; i++) {
        struct str name = nearest->names[i];
        if (!is_earlier(c) && !str_is(name, "state") && !str_is(name, "self"))
            name = sbk_spelled(c->arena, name);
        if (str_eq(nearest->names[i], nearest->wanted))
            continue;
        if (!diagnostic->fixes.count)
            sbk_advise(c, diagnostic, "did you mean '%.*s'?", STR_ARG(name));
        sbk_add_fix(c, diagnostic, NULL, span, name);
    }
}

void sbk_advise_members(struct checker *c, struct diagnostic *diagnostic, const struct decl *owner)
{
    enum { SHOWN_LIMIT = 8 };
    if (!diagnostic || diagnostic->fixes.count || !owner->members)
        return;
    struct str names[SHOWN_LIMIT] = { 0 };
    size_t count = 0;
    const struct decl *member = owner->members;
    for (; member && count < SHOWN_LIMIT; member = member->next)
        names[count++] = member->name.text;
    struct buf list = { .arena = c->arena };
    buf_put_list(&list, names, count);
    sbk_advise(c, diagnostic, "it has %s%s", buf_str(&list).ptr, member ? " and more" : "");
}

static void offer_name(void *nearest, const struct decl *decl)
{
    if (!(decl->flags & DECL_IS_OPERATOR))
        nearest_offer(nearest, decl->name.text);
}

struct visitor sbk_offer_to(struct nearest *nearest)
{
    return (struct visitor){ offer_name, nearest };
}

static void offer_spaces(struct nearest *nearest, const struct clr_space *space)
{
    for (space = space ? space->first_child : NULL; space; space = space->next)
        nearest_offer(nearest, space->name);
}

/* ---- A name by itself ---- */

static void suggest_imports(struct checker *c, struct diagnostic *diagnostic, struct str name)
{
    const export_vec *exports = sbk_exports(c->library);
    struct importer importer = sbk_importer(c->arena, c->module);
    for (size_t i = 0; i < exports->count; i++) {
        if (!str_eq(exports->items[i].decl->name.text, name))
            continue;
        struct str path = sbk_import_path(&importer, &exports->items[i]);
        if (!diagnostic->fixes.count)
            sbk_advise(c, diagnostic, "add 'use %s;'", path.ptr);
        struct edit edit = sbk_import_edit(&importer, &exports->items[i]);
        sbk_add_fix(c, diagnostic, arena_printf(c->arena, "Add 'use %s;'", path.ptr).ptr, edit.span,
                    edit.text);
    }
}

/* C# writes `Debug`; an extern needs `UnityEngine.Debug`, and a type `UnityEngine::Debug`. */
static void suggest_full_names(struct checker *c, struct diagnostic *diagnostic, struct name name,
                               enum node_role role)
{
    const struct image *image = c->library->image;
    bool lacks_extern = role != ROLE_TYPE_NAME && role != ROLE_EXTERN_RECEIVER;
    struct range rows =
        IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, name.text));
    range_foreach(i, rows) {
        const struct image_definition *type =
            &image->definitions[image->types_by_short_name[i].value];
        if (!(type->flags & DEFINITION_IS_EXPOSED) || (lacks_extern && diagnostic->fixes.count))
            continue;
        const char *separator = role == ROLE_TYPE_NAME ? sbk_wording(c->module).separator : ".";
        struct str full =
            sbk_with_separator(c->arena, image_str(image, type->source_name), separator);
        if (!diagnostic->fixes.count)
            sbk_advise(c, diagnostic, "the .NET type is written '%s%s'",
                       lacks_extern ? "extern " : "", full.ptr);
        if (lacks_extern)
            return;
        sbk_add_fix(c, diagnostic, NULL, name.span, full);
    }
}

static void offer_type(void *nearest, const struct decl *decl)
{
    if (decl->kind <= DECL_ENUM)
        offer_name(nearest, decl);
}

static struct nearest nearest_type(struct checker *c, struct str name)
{
    const char *alias = type_alias(type_by_alias(name)); /* for C#'s name of a built-in type */
    if (alias)
        return (struct nearest){ name, .names = { str_from(alias) }, .count = 1 };
    struct nearest nearest = nearest_to(name);
    sbk_visit_scope(c->module, (struct visitor){ offer_type, &nearest });
    for (type_id id = TYPE_OBJECT; id <= TYPE_F64; id++)
        nearest_offer(&nearest, str_from(type_alias(id)));
    nearest_offer(&nearest, STR("VRCPlayerApi"));
    return nearest;
}

struct value_search {
    struct nearest *nearest;
    bool takes_type; /* a separator or a brace follows */
};

/* A name in lower case is a variable's, unless no variable is near and its case is all that is
 * wrong. */
static void offer_value(void *context, const struct decl *decl)
{
    struct value_search *search = context;
    struct nearest *nearest = search->nearest;
    struct str wanted = nearest->wanted, name = decl->name.text;
    if (!ascii_is_lower(wanted.ptr[0]) || !ascii_is_upper(name.ptr[0]) ||
        (!nearest->count && str_eq_ignoring_case(wanted, name) &&
         (search->takes_type || !sbk_declares_type(decl))))
        offer_name(nearest, decl);
}

static struct nearest nearest_value(struct checker *c, struct name name)
{
    struct nearest nearest = nearest_to(name.text);
    const char *next = c->module->syntax.text.ptr + name.span.end;
    struct value_search search = { &nearest, ascii_is_one_of(next[*next == ' '], ".:{<") };
    for (const struct local *local = c->scope; local; local = local->outer)
        if (local->decl->kind != DECL_LABEL)
            nearest_offer(&nearest, local->decl->name.text);
    if (c->owner->flags & DECL_TAKES_STATE)
        nearest_offer(&nearest, STR("state"));
    if (c->owner->flags & DECL_TAKES_SELF)
        nearest_offer(&nearest, STR("self"));
    sbk_visit_scope(c->module, (struct visitor){ offer_value, &search });
    const struct map *behavior = &c->module->behavior_names;
    for (size_t i = 0; i < behavior->entries.count; i++) {
        const struct decl *state =
            ((struct behavior_name *)behavior->entries.items[i].pointer)->state;
        if (state && !state->parent)
            nearest_offer(&nearest, state->name.text);
    }
    return nearest;
}

/* Says so if the name does exist, as another sort of thing than is wanted. */
static const char *other_sort(struct checker *c, struct str name, bool is_type)
{
    const struct behavior_name *own = map_get(&c->module->behavior_names, name);
    if (is_type) {
        const struct named *named = sbk_lookup(c->module, name);
        return sbk_find_local(c, name) ? "is a variable, not a type"
               : named->module         ? "is a module, not a type"
               : named->first          ? "is not a type"
                                       : NULL;
    }
    if (own && own->receiver)
        return "is a receiver, which only 'send' can run";
    if (sbk_builtin_named(name) != NO_ID)
        return "is a type, not a value; its .NET members need 'extern'";
    if (c->self_type != NO_ID && sbk_members_named(c->viewer, c->self_type, name)->part)
        return "is not in scope; a field is reached through 'self.'";
    const struct clr_space *space = sbk_clr_space(c->library, name);
    if (space && space->type == NO_ID)
        return "is a .NET namespace, which needs 'extern'; as an operand, write '(extern ...)'";
    return NULL;
}

type_id sbk_report_unknown_name(struct checker *c, const struct node *node, enum node_role role)
{
    struct name name = node->path.name;
    const struct named *named = sbk_lookup(c->module, name.text);
    bool may_be_lost_local =
        role != ROLE_TYPE_NAME && c->lost_names_at && c->lost_names_at < name.span.start;
    if (named->is_unsure || !name.text.len || may_be_lost_local) {
        sbk_report_unreadable(c, name.span, named->unreadable);
        return SBK_UNKNOWN_TYPE;
    }
    if (!c->diagnostics)
        return SBK_ERROR_TYPE;
    bool is_type = role == ROLE_TYPE_NAME || role == ROLE_PATTERN;
    enum sbk_code code = is_type ? CODE_UNKNOWN_TYPE : CODE_UNKNOWN_NAME;
    const char *sort = other_sort(c, name.text, is_type);
    if (sort) {
        sbk_once(c, sbk_report(c, name.span, code, "'%.*s' %s", STR_ARG(name.text), sort),
                 c->owner);
        return SBK_ERROR_TYPE;
    }
    struct diagnostic *diagnostic = sbk_report(c, name.span, code, "unknown %s '%.*s'",
                                               is_type ? "type" : "name", STR_ARG(name.text));
    bool is_like_local = false;
    if (sbk_wants_suggestions(c)) {
        struct nearest nearest = is_type ? nearest_type(c, name.text) : nearest_value(c, name);
        is_like_local = nearest.count && sbk_find_local(c, nearest.names[0]);
        suggest_imports(c, diagnostic, name.text);
        suggest_full_names(c, diagnostic, name, role);
        sbk_suggest(c, diagnostic, name.span, &nearest);
    }
    sbk_note_cause(c, diagnostic, name.text, is_like_local ? c->owner : NULL);
    return SBK_ERROR_TYPE;
}

/* ---- A name after a separator ---- */

type_id sbk_report_unknown_export(struct checker *c, const struct node *path, struct module *module)
{
    struct name name = path->path.name;
    const struct named *named = sbk_lookup_export(module, name.text);
    if (named->is_unsure || !name.text.len) {
        sbk_report_unreadable(c, name.span, named->unreadable);
        return SBK_UNKNOWN_TYPE;
    }
    const struct decl *own = sbk_own_declaration(module, name.text);
    if (own) {
        sbk_report(c, name.span,
                   own->kind == DECL_CHILD ? CODE_PRIVATE_MODULE : CODE_PRIVATE_MEMBER,
                   "'%.*s' is private to the module '%.*s'", STR_ARG(name.text),
                   STR_ARG(module->self.name.text));
        return SBK_ERROR_TYPE;
    }
    struct nearest nearest = nearest_to(name.text);
    if (sbk_wants_suggestions(c))
        sbk_visit_exports(&module->self, sbk_offer_to(&nearest));
    sbk_suggest(c,
                sbk_report(c, name.span, CODE_UNKNOWN_MEMBER, "the module '%.*s' has no '%.*s'",
                           STR_ARG(module->self.name.text), STR_ARG(name.text)),
                name.span, &nearest);
    return SBK_ERROR_TYPE;
}

struct member_search {
    struct nearest nearest;
    const struct module *viewer;
    bool is_static;
};

static void offer_member(void *context, const struct decl *decl)
{
    struct member_search *search = context;
    if (search->is_static == !!(decl->flags & DECL_IS_STATIC) &&
        sbk_is_visible(search->viewer, decl))
        offer_name(&search->nearest, decl);
}

static void advise_on_member(struct checker *c, struct diagnostic *diagnostic, type_id type,
                             struct str name)
{
    struct resolver r = { .image = c->library->image, .arena = c->arena };
    type_id clr_type = sbk_is_aggregate(c->types, type) ? NO_ID : sbk_image_type(c->types, type);

    if (sbk_element_of(c->types, type) != NO_ID)
        sbk_advise(c, diagnostic, "an array has only 'length'");
    else if (clr_type != NO_ID && member_group(&r, clr_type, name).candidates.count)
        sbk_advise(c, diagnostic, "the .NET member of that name needs 'extern'");
    else if (str_is(sbk_short_name(c->types, type), "Maybe"))
        sbk_advise(c, diagnostic, "open it with 'match' first");
}

static type_id report_called_field(struct checker *c, struct name name, type_id type)
{
    struct diagnostic *diagnostic =
        sbk_report(c, name.span, CODE_UNKNOWN_MEMBER,
                   "'%.*s' is a field of %s, not a function; leave out the parentheses",
                   STR_ARG(name.text), sbk_show(c, type));
    struct span list = { name.span.end, name.span.end + 2 };
    if (str_starts_with(str_skip(c->module->syntax.text, list.start), STR("()")))
        sbk_add_fix(c, diagnostic, "Remove '()'", list, STR(""));
    return SBK_ERROR_TYPE;
}

type_id sbk_report_unknown_member(struct checker *c, const struct node *path, type_id type,
                                  bool is_static)
{
    struct name name = path->path.name;
    if (!name.text.len || !sbk_knows_members(c, type, name.span))
        return SBK_UNKNOWN_TYPE;
    if (!c->diagnostics)
        return SBK_ERROR_TYPE;
    const struct decl *part = sbk_members_named(c->viewer, type, name.text)->part;
    if (part && part->kind == DECL_FIELD)
        return report_called_field(c, name, type);
    const struct decl *declaration = sbk_type_declaration(c->viewer, type);
    bool is_enum = is_static && declaration && declaration->kind == DECL_ENUM;
    bool is_index = (type == TYPE_VOID || sbk_kind_of(c->types, type) == SBK_TUPLE) &&
                    ascii_is_digit(name.text.ptr[0]);
    struct diagnostic *diagnostic = sbk_report(c, name.span,
                                               is_enum    ? CODE_UNKNOWN_VARIANT
                                               : is_index ? CODE_TUPLE_INDEX
                                                          : CODE_UNKNOWN_MEMBER,
                                               "%s has no %s '%.*s'", sbk_show(c, type),
                                               is_enum    ? "variant"
                                               : is_index ? "item"
                                                          : "member",
                                               STR_ARG(name.text));
    sbk_note_missing_member(c, diagnostic, declaration, name.text);
    if (is_index)
        sbk_advise(c, diagnostic, "items count from 0");
    else if (is_enum && is_earlier(c) &&
             sbk_members_named(c->viewer, type, name.text)->functions.count)
        sbk_advise(c, diagnostic,
                   "the installed Sobakasu cannot call a function on an enum's name");
    else if (!is_enum)
        advise_on_member(c, diagnostic, type, name.text);
    struct member_search search = { nearest_to(name.text), c->module, is_static };
    if (sbk_element_of(c->types, type) != NO_ID)
        nearest_offer(&search.nearest, STR("length"));
    if (sbk_wants_suggestions(c))
        sbk_visit_members(c->viewer, type, (struct visitor){ offer_member, &search });
    sbk_suggest(c, diagnostic, name.span, &search.nearest);
    if (is_enum ||
        (declaration && declaration->kind == DECL_STRUCT && !declaration->value && !is_static))
        sbk_advise_members(c, diagnostic, declaration);
    return SBK_ERROR_TYPE;
}

/* The earlier compiler knows all of .NET's own library, of which the catalog has a small part. */
static bool is_like_system_type(const struct clr_space *outer, struct str dotted, struct str last)
{
    return outer && outer->type == NO_ID && str_starts_with(dotted, STR("System.")) && last.len &&
           ascii_is_upper(last.ptr[0]);
}

/* The culprit is the first name that the catalog lacks, or else the last. */
type_id sbk_report_unknown_clr_path(struct checker *c, const struct node *path, enum sbk_code code,
                                    enum node_role role)
{
    if (c->library->image->is_partial)
        return SBK_UNKNOWN_TYPE;
    if (!c->diagnostics)
        return SBK_ERROR_TYPE;
    const struct clr_space *outer = NULL;
    struct str prefix = STR("");
    for (; path->path.base; path = path->path.base) {
        prefix = sbk_dotted_name(c->arena, path->path.base, false);
        if ((outer = sbk_clr_space(c->library, prefix)))
            break;
    }
    struct name name = path->path.name;
    struct str dotted = sbk_dotted_name(c->arena, path, false);
    struct nearest nearest = nearest_to(name.text);
    if (sbk_wants_suggestions(c))
        offer_spaces(&nearest, outer ? outer : sbk_clr_space(c->library, STR("")));
    struct diagnostic *diagnostic = NULL;
    if (sbk_clr_space(c->library, dotted))
        sbk_report(c, name.span, code, "'%s' is a namespace, or lacks its type arguments",
                   dotted.ptr);
    else if (is_earlier(c) && role != ROLE_TYPE_NAME && !nearest.count &&
             is_like_system_type(outer, dotted, name.text))
        sbk_report(c, name.span,
                   role == ROLE_BOUND_TYPE ? CODE_UNEXPOSED_CLR_TYPE : CODE_UNEXPOSED_CLR_MEMBER,
                   "Udon exposes no type '%.*s' in %s", STR_ARG(name.text), prefix.ptr);
    else if (outer)
        diagnostic = sbk_report(c, name.span, code, "Udon has no type or namespace '%.*s' in %s",
                                STR_ARG(name.text), prefix.ptr);
    else if (role == ROLE_BOUND_TYPE || (nearest.count && name.text.len > 4))
        diagnostic = sbk_report(c, name.span, code,
                                "unknown namespace '%.*s'; .NET names are written in full",
                                STR_ARG(name.text));
    else
        return sbk_report_unknown_name(c, path, role);
    sbk_suggest(c, sbk_once(c, diagnostic, NULL), name.span, &nearest);
    return SBK_ERROR_TYPE;
}

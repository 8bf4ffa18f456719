/* paths.c: what names and paths stand for in expressions.
 *
 * `.` and `::` are followed in the same way, since the earlier dialect writes both as a dot. Where
 * today's dialect has the wrong one, that is reported afterwards.
 */
#include "lang/sobakasu/check/checker.h"

#include "lang/sobakasu/check/events.h"

static struct path_meaning type_meaning(type_id type, const struct decl *decl)
{
    if (sbk_is_vague(type))
        return no_meaning(type);
    return (struct path_meaning){ MEANS_TYPE, .type = type, .decl = decl };
}

static const struct decl *pick(const struct checker *c, const struct named *named,
                               enum path_position position)
{
    const struct decl *container = named->module ? named->module : named->type;
    const struct decl *value = named->value;
    if (position == AS_CONTAINER && container)
        return named->first == value ? container : named->first;
    if (position == AS_RECORD && named->type && named->first->kind != DECL_VARIANT)
        return named->type;
    /* A call finds the module's own function before anything else of that name. */
    bool is_own = named->functions.count && value->module == c->module;
    return position == AS_CALLEE && value && (is_own || !is_earlier(c)) ? value : named->first;
}

static struct path_meaning constant_meaning(struct checker *c, const struct node *node,
                                            const struct decl *decl)
{
    type_id type = sbk_constant_type(c, decl, node->path.name.span);
    if (type == TYPE_OBJECT && is_earlier(c) && node != c->statement)
        sbk_report_late(c, node->span,
                        "the installed Sobakasu fails on a constant of the type object; remove ': "
                        "object' from '%.*s'",
                        STR_ARG(decl->name.text));
    return value_meaning(type, decl);
}

static struct path_meaning declared_meaning(struct checker *c, const struct node *node,
                                            const struct named *named, enum path_position position)
{
    const struct decl *decl = pick(c, named, position);
    switch (decl->kind) {
    case DECL_MODULE:
        return (struct path_meaning){ MEANS_MODULE, .type = SBK_ERROR_TYPE, .decl = decl };
    case DECL_FUNCTION:
        return function_meaning(&named->functions, node->path.base ? ROUTE_MODULE : ROUTE_NAME,
                                NO_ID);
    case DECL_VARIANT:
        return (struct path_meaning){ MEANS_VARIANT, .type = sbk_type_named_by(decl->parent),
                                      .decl = decl };
    case DECL_CONST:
        return constant_meaning(c, node, decl);
    default:
        return type_meaning(sbk_type_named_by(decl), decl);
    }
}

/* ---- A name by itself ---- */

static struct path_meaning self_meaning(struct checker *c, const struct node *node)
{
    bool is_type = node->path.token == TOKEN_SELF_TYPE;
    if (c->self_type != NO_ID && is_type)
        return type_meaning(c->self_type, NULL);
    if (c->owner->flags & DECL_TAKES_SELF)
        return value_meaning(c->self_type == NO_ID ? SBK_ERROR_TYPE : c->self_type, NULL);
    if (c->module->syntax.has_errors)
        return no_meaning(SBK_UNKNOWN_TYPE);
    if (is_type)
        sbk_report(c, node->span, CODE_NO_SELF_TYPE,
                   "'Self' means nothing outside an implementation; write the type's name");
    else if (c->self_type == NO_ID)
        sbk_report(c, node->span, is_earlier(c) ? CODE_UNKNOWN_NAME : CODE_NO_SELF,
                   "'self' means nothing outside an implementation");
    else
        sbk_report(c, node->span, CODE_NO_SELF, "'%.*s' has no 'self'; %s",
                   STR_ARG(c->owner->name.text),
                   is_earlier(c) ? "remove its 'static'" : "make 'self' its first parameter");
    return no_meaning(SBK_ERROR_TYPE);
}

/* The types that need no declaration. The earlier compiler finds them only before braces. */
static struct path_meaning undeclared_type(struct checker *c, struct str name,
                                           enum path_position position)
{
    if (is_earlier(c) && position != AS_RECORD)
        return no_meaning(NO_ID);
    const struct decl *parameter = NULL;
    type_id type = sbk_type_parameter_named(c, name, &parameter);
    type = type == NO_ID ? sbk_builtin_named(name) : type;
    return type_meaning(type == NO_ID ? sbk_event_type_named(c->library, name) : type, parameter);
}

static struct path_meaning name_meaning(struct checker *c, const struct node *node,
                                        enum path_position position, enum node_role role)
{
    struct str name = node->path.name.text;
    enum token_kind token = node->path.token;
    if (token == TOKEN_SELF || token == TOKEN_SELF_TYPE)
        return self_meaning(c, node);
    if (token == TOKEN_STATE)
        return sbk_state_meaning(c, node);
    if (token == TOKEN_BEHAVIOR &&
        (position == AS_CONTAINER || (is_today(c) && sbk_is_in_behavior(c->owner))))
        return (struct path_meaning){ MEANS_BEHAVIOR, .type = SBK_ERROR_TYPE };
    if (!name.len)
        return no_meaning(SBK_ERROR_TYPE);

    struct local *local = sbk_find_local(c, name);
    static const struct named hidden = { 0 };
    const struct named *named =
        local && position < AS_RECORD ? &hidden : sbk_lookup(c->module, name);
    bool is_type_first = position >= AS_RECORD && (named->type || named->module);
    struct path_meaning meaning;
    /* The earlier compiler passes over the parameters when it looks for what is assigned. */
    if (node == c->written && is_earlier(c) && local && local->decl->kind == DECL_PARAMETER &&
        sbk_bare_behavior_name(c, node, position, false, &meaning))
        return meaning;
    if (local && !is_type_first) {
        local->is_used = true;
        return value_meaning(local->type, local->decl);
    }
    if (!is_type_first && sbk_bare_behavior_name(c, node, position, !named->first, &meaning))
        return meaning;
    if (named->first)
        return declared_meaning(c, node, named, position);
    meaning = undeclared_type(c, name, position);
    return meaning.kind == MEANS_TYPE ? meaning
                                      : no_meaning(sbk_report_unknown_name(c, node, role));
}

/* ---- A name after a separator ---- */

void sbk_check_member_separator(struct checker *c, const struct node *node, bool follows_value)
{
    if (!is_today(c) || follows_value == (node->path.token == TOKEN_DOT))
        return;
    uint32_t start = node->path.separator_start;
    struct span span = { start, start + (follows_value ? 2 : 1) };
    struct diagnostic *diagnostic =
        follows_value
            ? sbk_report(c, span, CODE_COLONS_AFTER_VALUE, "a value is followed by '.', not '::'")
            : sbk_report(c, span, CODE_DOT_AFTER_TYPE,
                         "a type or a module is followed by '::', not '.'");
    struct fix *fix = sbk_add_fix(c, diagnostic, NULL, span, follows_value ? STR(".") : STR("::"));
    if (fix)
        fix->is_safe = !follows_value;
}

static struct path_meaning module_member(struct checker *c, const struct node *node,
                                         struct module *module, enum path_position position)
{
    const struct named *named = sbk_lookup_export(module, node->path.name.text);
    if (!named->first)
        return no_meaning(sbk_report_unknown_export(c, node, module));
    return declared_meaning(c, node, named, position);
}

/* A tuple's item, or an array's length; NO_ID for any other name. */
static type_id structural_member(const struct checker *c, type_id id, struct str name)
{
    if (id < c->library->image->count.definitions)
        return NO_ID;
    struct sbk_type type = sbk_type(c->types, id);
    if (type.kind == SBK_ARRAY)
        return str_is(name, "length") ? TYPE_I32 : NO_ID;
    if (type.kind != SBK_TUPLE || (name.len > 1 && name.ptr[0] == '0'))
        return NO_ID;
    size_t index = 0;
    for (size_t i = 0; i < name.len && index < type.parts.count; i++)
        index = ascii_is_digit(name.ptr[i]) ? index * 10 + (size_t)(name.ptr[i] - '0') : SIZE_MAX;
    return index < type.parts.count ? type.parts.items[index] : NO_ID;
}

static struct path_meaning functions_of(struct checker *c, const struct node *node, type_id type,
                                        const struct members *members, bool is_static)
{
    sbk_instantiate(c, type, node->path.name.span);
    if (!members->functions.count) {
        type_id vague = sbk_report_unknown_member(c, node, type, is_static);
        if (vague == SBK_ERROR_TYPE)
            sbk_blame(c, node->path.base);
        return no_meaning(vague);
    }
    return function_meaning(&members->functions, is_static ? ROUTE_STATIC : ROUTE_INSTANCE, type);
}

/* A field and a function may share a name. Parentheses choose the function. */
static struct path_meaning value_member(struct checker *c, const struct node *node, type_id type,
                                        enum path_position position)
{
    struct str name = node->path.name.text;
    type_id part = structural_member(c, type, name);
    if (part != NO_ID && (position != AS_CALLEE || !ascii_is_digit(name.ptr[0])))
        return value_meaning(part, NULL);
    const struct members *members = sbk_members_named(c->viewer, type, name);
    const struct decl *field = members->part;
    if (!field || field->kind != DECL_FIELD || position == AS_CALLEE)
        return functions_of(c, node, type, members, false);
    if (field->value && node != c->written)
        sbk_note_wrapper(c, node->path.name.span, field);
    return value_meaning(sbk_part_type(field, type), field);
}

static struct path_meaning type_member(struct checker *c, const struct node *node, type_id type,
                                       enum path_position position)
{
    const struct members *members = sbk_members_named(c->viewer, type, node->path.name.text);
    const struct decl *part = members->part;
    if (part && part->kind == DECL_VARIANT)
        return (struct path_meaning){ MEANS_VARIANT, .type = type, .decl = part };
    if (part && position != AS_CALLEE && (is_earlier(c) || !members->functions.count)) {
        sbk_report_late(c, node->span, "'%.*s' is a field, so it needs a value of %s before it",
                        STR_ARG(part->name.text), sbk_show(c, type));
        return value_meaning(sbk_member_type(part, type), part);
    }
    const struct decl *decl = sbk_type_declaration(c->viewer, type);
    if (is_earlier(c) && decl && decl->kind == DECL_ENUM)
        return no_meaning(sbk_report_unknown_member(c, node, type, true));
    if (!members->functions.count || !decl || !decl->generics ||
        sbk_type(c->types, type).parts.count)
        return functions_of(c, node, type, members, true);
    sbk_report(c, node->path.name.span, CODE_UNKNOWN_MEMBER,
               "a function of a generic type needs its type arguments, as in '%.*s<i32>'",
               STR_ARG(decl->name.text));
    return no_meaning(SBK_ERROR_TYPE);
}

/* Today `UnityEngine::Color::red` may name a wrapper's function through its .NET type. */
static bool base_is_clr_path(struct checker *c, const struct node *node, enum node_role role,
                             struct path_meaning *base)
{
    const struct node *root = sbk_root_of(node);
    if (node->path.base == root || root->kind != NODE_NAME || !root->path.name.text.len ||
        !ascii_is_upper(root->path.name.text.ptr[0]) ||
        sbk_lookup(c->module, root->path.name.text)->first)
        return false;
    type_id type = sbk_clr_path(c, node->path.base, 0, role);
    *base = type_meaning(type == NO_ID ? SBK_UNKNOWN_TYPE : type, NULL);
    return type != NO_ID || c->library->image->is_partial;
}

/* The earlier compiler sees a type or a module through parentheses. */
static struct path_meaning grouped_meaning(struct checker *c, const struct node *group,
                                           enum node_role role)
{
    const struct node *inner = group->inner;
    if (inner->kind != NODE_NAME && inner->kind != NODE_GENERIC)
        return sbk_meaning_of(c, group, AS_OPERAND, role);
    struct typed *facts = enter_node(c, group, role, NO_ID);
    struct path_meaning meaning = sbk_meaning_of(c, inner, AS_OPERAND, role);
    if (meaning.kind == MEANS_FUNCTION || meaning.kind == MEANS_VARIANT)
        meaning = value_meaning(sbk_value_of(c, &meaning, inner, NO_ID).type, NULL);
    facts->type = meaning.type;
    return meaning;
}

static struct path_meaning member_meaning(struct checker *c, const struct node *node,
                                          enum path_position position, enum node_role role)
{
    bool has_colons = node->path.token == TOKEN_COLONS && !is_earlier(c);
    struct path_meaning base;
    if (!has_colons && !is_today(c) && node->path.base->kind == NODE_GROUP)
        base = grouped_meaning(c, node->path.base, role);
    else if (!has_colons || !base_is_clr_path(c, node, role, &base))
        base = sbk_meaning_of(c, node->path.base, has_colons ? AS_CONTAINER : AS_OPERAND, role);
    if (base.kind == MEANS_FUNCTION || base.kind == MEANS_VARIANT)
        base = value_meaning(sbk_value_of(c, &base, node->path.base, NO_ID).type, NULL);
    if (!node->path.name.text.len)
        return no_meaning(SBK_ERROR_TYPE);
    if (base.kind <= MEANS_VALUE && sbk_is_vague(base.type))
        return no_meaning(base.type);
    sbk_check_member_separator(c, node, base.kind == MEANS_VALUE || base.kind == MEANS_STATE);
    switch (base.kind) {
    case MEANS_VALUE:
        return value_member(c, node, base.type, position);
    case MEANS_TYPE:
        return type_member(c, node, base.type, position);
    case MEANS_MODULE:
        return module_member(c, node, base.decl->module, position);
    default:
        return sbk_behavior_member(c, node, base.kind == MEANS_STATE ? ROUTE_STATE : ROUTE_BEHAVIOR,
                                   position);
    }
}

/* Before type arguments the earlier compiler prefers a variable to a type, and says nothing. */
static bool is_hidden_from_generic(struct checker *c, const struct node *path)
{
    struct str name = path->path.name.text;
    if (!is_earlier(c) || path->kind != NODE_NAME)
        return false;
    const struct behavior_name *own = map_get(&c->module->behavior_names, name);
    if (!sbk_find_local(c, name) && !(own && own->state && c->module->is_script))
        return false;
    if (!sbk_is_routine(c->owner))
        c->early_state = path->span;
    sbk_report_late(c, path->span, "a variable hides the type '%.*s'; rename the variable",
                    STR_ARG(name));
    return true;
}

/* A function's type arguments are left to its call. */
static struct path_meaning generic_meaning(struct checker *c, const struct node *node,
                                           enum path_position position, enum node_role role)
{
    const struct node *path = node->generic.base;
    struct path_meaning base =
        sbk_meaning_of(c, path, position == AS_CALLEE ? AS_CALLEE : AS_RECORD, role);
    if (base.kind == MEANS_FUNCTION && position == AS_CALLEE)
        return base;
    if (base.kind == MEANS_TYPE && is_hidden_from_generic(c, path))
        return no_meaning(SBK_ERROR_TYPE);
    bool is_type = base.kind == MEANS_TYPE || base.kind == MEANS_NOTHING;
    type_id type =
        sbk_apply_written(c, is_type ? base.type : SBK_ERROR_TYPE, node, node->generic.arguments);
    if (!is_type)
        sbk_report(c, node->span, CODE_TYPE_ARGUMENT_COUNT, "'%.*s' takes no type arguments%s",
                   STR_ARG(sbk_text_of(c, path->span)),
                   base.kind == MEANS_VARIANT ? "; they follow the name of its enum" : "");
    return type_meaning(sbk_check_storable(c, type, node->span), is_type ? base.decl : NULL);
}

struct path_meaning sbk_meaning_of(struct checker *c, const struct node *node,
                                   enum path_position position, enum node_role role)
{
    if (!sbk_is_path(node) && node->kind != NODE_GENERIC)
        return value_meaning(sbk_check(c, node, NO_ID).type, NULL);
    struct typed *facts = enter_node(c, node, role, NO_ID);
    facts->flags = c->written == node      ? TYPED_IS_WRITTEN
                   : position == AS_CALLEE ? TYPED_IS_CALLEE
                                           : 0;
    struct path_meaning meaning = no_meaning(SBK_ERROR_TYPE);
    if (node->kind == NODE_NAME) {
        meaning = name_meaning(c, node, position, role);
    } else if (descend_into(c, node->span)) {
        meaning = node->kind == NODE_MEMBER ? member_meaning(c, node, position, role)
                                            : generic_meaning(c, node, position, role);
        c->library->depth--;
    }
    facts->meaning = meaning.kind;
    if (meaning.kind == MEANS_FUNCTION) {
        facts->target = meaning.overloads->items[0];
        facts->overloads = meaning.overloads;
    } else {
        facts->target = meaning.decl;
        facts->type = meaning.type;
    }
    return meaning;
}

/* Where any type will do, the compiler objects only when it comes to emit the code. */
static void refuse_module(struct checker *c, const struct node *node, type_id expected)
{
    const struct node *statement = c->statement;
    bool is_whole =
        statement && node == (statement->kind == NODE_LET ? statement->let.value : statement);
    struct str message = arena_printf(c->arena, "'%.*s' is a module, not a value",
                                      STR_ARG(sbk_text_of(c, node->span)));
    if (is_whole && expected == NO_ID)
        sbk_report_late(c, node->span, "%s", message.ptr);
    else
        sbk_report(c, node->span, CODE_TYPE_MISMATCH, "%s", message.ptr);
}

struct sbk_value sbk_value_of(struct checker *c, const struct path_meaning *meaning,
                              const struct node *node, type_id expected)
{
    switch (meaning->kind) {
    case MEANS_FUNCTION:
        return computed(sbk_call_function(c, meaning, node, NULL));
    case MEANS_VARIANT:
        return sbk_build_variant(c, meaning, node, NULL, expected);
    case MEANS_TYPE:
        sbk_report_late(c, node->span, "'%.*s' is a type, not a value",
                        STR_ARG(sbk_text_of(c, node->span)));
        return (struct sbk_value){ meaning->type };
    case MEANS_MODULE:
        refuse_module(c, node, expected);
        return computed(SBK_ERROR_TYPE);
    case MEANS_STATE:
        sbk_report(c, node->span, CODE_STATE_AS_VALUE,
                   "'state' is not a value; name one of its members after a '.'");
        return computed(SBK_ERROR_TYPE);
    default:
        return computed(meaning->type);
    }
}

/* declarations.c: the rules for each declaration, apart from its body. */
#include "lang/sobakasu/check/checker.h"

enum { FEW_SIBLINGS = 8 }; /* up to here comparing each pair beats a table */

static void check_names_differ(struct checker *c, const struct decl *first, enum sbk_code code,
                               const char *sort)
{
    if (!first || !first->next || !c->diagnostics)
        return;
    bool is_short = sbk_decl_count(first) <= FEW_SIBLINGS;
    struct map seen = { 0 };
    decl_foreach(decl, first) {
        const struct decl *other = is_short ? first : map_get(&seen, decl->name.text);
        while (is_short && other != decl && !str_eq(other->name.text, decl->name.text))
            other = other->next;
        if (!other)
            map_put(c->arena, &seen, decl->name.text, (void *)decl);
        if (other && other != decl && decl->name.text.len) {
            sbk_decl_facts(decl)->is_duplicate = true;
            sbk_report_twice(c, decl, other, code, sort);
        }
    }
}

/* The first declaration of that name at the top level, of a kind from `low` to `high`. */
static const struct decl *namesake_of(const struct decl *decl, enum decl_kind low,
                                      enum decl_kind high)
{
    for (const struct namesake *item = map_get(&decl->module->names, decl->name.text); item;
         item = item->next)
        if (item->decl->kind >= low && item->decl->kind <= high)
            return item->decl;
    return NULL;
}

/* ---- Types ---- */

static void check_type_name(struct checker *c, const struct decl *decl)
{
    const struct decl *first = namesake_of(decl, DECL_TYPE, DECL_ENUM);
    if (first && first != decl)
        sbk_report_twice(c, decl, first,
                         decl->kind == DECL_TYPE ? CODE_BINDING_NAME_TAKEN : CODE_TYPE_TWICE,
                         "a type");
    else if (!decl->value && sbk_builtin_named(decl->name.text) != NO_ID)
        sbk_report(c, decl->name.span, CODE_TYPE_TWICE,
                   "'%.*s' is a built-in type; choose another name", STR_ARG(decl->name.text));
    else
        sbk_check_binding_rules(c, decl);
}

static void check_aggregate(struct checker *c, const struct decl *decl)
{
    bool is_enum = decl->kind == DECL_ENUM;
    check_names_differ(c, decl->members, is_enum ? CODE_VARIANT_TWICE : CODE_FIELD_TWICE,
                       is_enum ? "a variant" : "a field");
    if (decl->value || !c->diagnostics)
        return;
    type_id type = sbk_type_of(decl);
    struct layout layout = sbk_layout(c, type);
    if (layout.cycle != NO_ID &&
        sbk_type(c->types, layout.cycle).definition == sbk_type(c->types, type).definition)
        sbk_report(
            c, decl->name.span, CODE_TYPE_CONTAINS_ITSELF,
            "'%.*s' contains itself, which Udon cannot store; keep an index into an array instead",
            STR_ARG(decl->name.text));
    else if (layout.is_too_deep)
        sbk_report(c, decl->name.span, CODE_TOO_DEEP,
                   "the parts of '%.*s' are nested too deeply to be followed",
                   STR_ARG(decl->name.text));
}

static void check_part(struct checker *c, const struct decl *decl)
{
    if (!decl->annotation)
        return;
    type_id type = sbk_type_of(decl);
    if (sbk_check_storable(c, type, decl->annotation->span) != type ||
        (c->diagnostics && sbk_layout(c, type).cycle != NO_ID))
        sbk_find_fault(c, decl);
}

/* It applies each of its parameters exactly once, to one source type. */
static bool is_plain_target(struct checker *c, const struct decl *decl, struct sbk_type target)
{
    size_t count = sbk_decl_count(decl->generics);
    if (target.kind != SBK_SOURCE || target.parts.count != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        struct sbk_type argument = sbk_type(c->types, target.parts.items[i]);
        if (argument.kind != SBK_PARAMETER || argument.number != i)
            return false;
    }
    return true;
}

static void check_implementation(struct checker *c, const struct decl *decl)
{
    struct span span = decl->name.span;
    if (sbk_binds_other_than_name(decl)) {
        sbk_report(c, span, CODE_BINDING_NAME, "a bound type needs a name of one word");
        return;
    }
    struct sbk_type target = sbk_type(c->types, sbk_type_of(decl));
    bool is_generic = decl->generics || (decl->annotation->kind == NODE_GENERIC &&
                                         (decl->value || target.kind == SBK_SOURCE));
    if (target.kind == SBK_VAGUE)
        return;
    if (is_generic && (decl->value || !is_plain_target(c, decl, target)))
        sbk_report(c, span, CODE_IMPLEMENTATION_TARGET,
                   "a generic implementation gives each of its parameters once to one struct or "
                   "enum, as in '<T> Cell<T>'");
    else if (decl->flags & DECL_IS_PUBLIC)
        sbk_report(c, span, is_generic ? CODE_IMPLEMENTATION_TARGET : CODE_PUBLIC_IMPLEMENTATION,
                   "an implementation is not public itself; make its functions public");
}

/* ---- Functions ---- */

/* What tells overloads apart. Empty if a parameter's type is vague. */
static struct str signature_key(struct checker *c, const struct decl *function)
{

    unsigned receiver = is_earlier(c) ? 0 : function->flags & (DECL_TAKES_SELF | DECL_TAKES_STATE);
    const uint32_t head[] = { c->self_type, sbk_is_in_behavior(function), receiver,
                              (uint32_t)sbk_decl_count(function->generics),
                              (uint32_t)function->name.text.len };
    struct buf key = { .arena = c->session->arena };
    buf_append(&key, key_of(head, sizeof head));
    buf_append(&key, function->name.text);
    decl_foreach(parameter, function->parameters) {
        type_id type = sbk_member_type(parameter, c->self_type);
        if (sbk_is_vague(type))
            return STR("");
        buf_append(&key, key_of(&type, sizeof type));
        /* Today a wrapper and its .NET name may be two types. */
        if (!is_earlier(c) && type > TYPE_F64 && sbk_kind_of(c->types, type) == SBK_CLR)
            buf_putc(&key, (char)parameter->annotation->kind);
    }
    return buf_str(&key);
}

/* Which library modules today's compiler loads is known only for the prelude's operators. */
static const struct decl *library_twin(struct checker *c, const struct decl *function,
                                       const decl_vec *overloads, struct str key)
{
    if (!is_earlier(c) &&
        !((function->flags & DECL_IS_OPERATOR) && c->self_type <= TYPE_F64 && c->module->is_script))
        return NULL;
    for (size_t i = overloads->count; i-- > 0 && overloads->items[i]->module != function->module;)
        if (str_eq(signature_key(c, overloads->items[i]), key))
            return overloads->items[i];
    return NULL;
}

static bool has_namesakes(const struct decl *function)
{
    if (function->parent)
        return ((struct behavior_name *)map_get(&function->module->behavior_names,
                                                function->name.text))
                   ->functions.count > 1;
    return ((struct namesake *)map_get(&function->module->names, function->name.text))->next;
}

void sbk_check_signature_is_new(struct checker *c, const struct decl *function)
{
    bool is_method = function->parent && c->self_type != NO_ID;
    bool is_instance = c->type_arguments.count;
    if (!c->diagnostics || !function->name.text.len ||
        (sbk_decl_facts(function)->has_signature_checked && !is_instance) ||
        (is_method && (sbk_is_vague(c->self_type) || (function->parent->generics && !is_instance))))
        return;
    sbk_decl_facts(function)->has_signature_checked = true;
    const decl_vec *overloads =
        is_method ? &sbk_members_named(c->viewer, c->self_type, function->name.text)->functions
                  : NULL;
    struct str key = (is_method ? overloads->count > 1 : has_namesakes(function))
                         ? signature_key(c, function)
                         : STR("");
    if (!key.len)
        return;
    const struct decl *other = map_get(&c->session->signatures, key);
    other = other || !is_method ? other : library_twin(c, function, overloads, key);
    if (!other || (other->flags & DECL_LACKS_BRACE)) {
        map_put(c->session->arena, &c->session->signatures, key, (void *)function);
        return;
    }
    sbk_decl_facts(function)->is_duplicate = function->module->is_open;
    sbk_note_other(
        c,
        sbk_report(c, function->name.span, is_method ? CODE_METHOD_TWICE : CODE_FUNCTION_TWICE,
                   "%s is declared already; overloads must differ in the types of their parameters",
                   sbk_show_signature(c, function, c->self_type)),
        other);
}

/* Only the first of many overloads looks through them all. */
static const struct decl *rival_constant(const struct decl *function)
{
    const struct namesake *first = map_get(&function->module->names, function->name.text);
    bool looks = first && (first->decl == function || first->decl->kind == DECL_CONST);
    return looks ? namesake_of(function, DECL_CONST, DECL_CONST) : NULL;
}

static void check_routine(struct checker *c, const struct decl *decl)
{
    decl_foreach(parameter, decl->parameters)
        sbk_type_of(parameter);
    if (decl->annotation)
        sbk_type_of(decl);
    check_names_differ(c, decl->parameters, CODE_PARAMETER_TWICE, "a parameter");
    if (decl->kind == DECL_EVENT)
        sbk_check_event(c, decl);
    else if (decl->kind == DECL_RECEIVER)
        sbk_check_receiver(c, decl);
    if (decl->kind != DECL_FUNCTION || !c->diagnostics)
        return;
    const struct decl *constant = decl->parent ? NULL : rival_constant(decl);
    if (constant)
        sbk_report_twice(c, decl, constant, CODE_CONSTANT_NAME_TAKEN, "a constant");
    if (decl->flags & DECL_IS_OPERATOR)
        sbk_check_operator_declaration(c, decl);
    sbk_check_signature_is_new(c, decl);
}

static void check_constant_name(struct checker *c, const struct decl *decl)
{
    const struct decl *first = namesake_of(decl, DECL_CONST, DECL_CONST),
                      *type = namesake_of(decl, DECL_TYPE, DECL_ENUM);
    if (first && first != decl)
        sbk_report_twice(c, decl, first, CODE_CONSTANT_TWICE, "a constant");
    else if (type)
        sbk_report_twice(c, decl, type, CODE_CONSTANT_NAME_TAKEN, "a type");
}

void sbk_check_declaration(struct checker *c, const struct decl *decl)
{
    check_names_differ(c, decl->generics, CODE_TYPE_PARAMETER_TWICE, "a type parameter");
    sbk_check_placement(c, decl);
    switch (decl->kind) {
    case DECL_IMPORT:
        sbk_check_import(c, decl);
        break;
    case DECL_CHILD:
        sbk_check_child(c, decl);
        break;
    case DECL_TYPE:
    case DECL_STRUCT:
    case DECL_ENUM:
        sbk_type_of(decl);
        check_type_name(c, decl);
        if (decl->kind != DECL_TYPE)
            check_aggregate(c, decl);
        break;
    case DECL_IMPLEMENTATION:
        check_implementation(c, decl);
        break;
    case DECL_VARIANT:
    case DECL_FIELD:
        check_names_differ(c, decl->members, CODE_VARIANT_FIELD_TWICE, "a field");
        decl_foreach(item, decl->parameters)
            check_part(c, item);
        check_part(c, decl);
        sbk_check_binding_rules(c, decl);
        break;
    case DECL_CONST:
        sbk_type_of(decl);
        check_constant_name(c, decl);
        break;
    case DECL_STATE:
        sbk_check_state_member(c, decl);
        break;
    default:
        if (sbk_is_routine(decl))
            check_routine(c, decl);
    }
}

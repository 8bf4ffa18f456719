/* attributes.c: finds attributes by name, and checks those whose classes are known. */
#include "lang/udonsharp/check/rules.h"

/* Udon's own, each of which may be given once, on one kind of declaration. */
static const struct placement {
    const char *name;
    enum us_decl_kind kind;
    const char *noun;
} placements[] = {
    { "UdonSynced", US_DECL_FIELD, "field" },
    { "FieldChangeCallback", US_DECL_FIELD, "field" },
    { "UdonBehaviourSyncMode", US_DECL_CLASS, "class" },
    { "RecursiveMethod", US_DECL_METHOD, "method" },
    { "NetworkCallable", US_DECL_METHOD, "method" },
};

static bool is_name(const struct us_node *node)
{
    return node->kind == US_NAME || node->kind == US_MEMBER || node->kind == US_QUALIFIED;
}

static bool is_called(const struct us_node *attribute, const char *name)
{
    const struct us_node *target = attribute->call.target;
    if (attribute->kind != US_ATTRIBUTE || (attribute->flags & US_IS_TARGETED) || !is_name(target))
        return false;
    struct str written = target->name.name.text;
    str_strip_suffix(&written, STR("Attribute"));
    return str_is(written, name);
}

const struct us_node *us_attribute(const struct us_decl *decl, const char *name)
{
    us_node_foreach(attribute, decl->attributes)
        if (is_called(attribute, name))
            return attribute;
    return NULL;
}

/* NULL for `Name = value`, which sets a property of the attribute. */
static const struct us_node *constructor_argument(const struct us_node *argument)
{
    const struct us_node *value = us_argument_value(argument);
    return value->kind == US_ASSIGN ? NULL : value;
}

struct us_constant us_attribute_value(const struct us_binder *b, const struct us_part *part,
                                      const struct us_node *attribute)
{
    const struct us_node *first = attribute->call.arguments;
    const struct us_node *node = first ? constructor_argument(first) : NULL;
    if (!node)
        return (struct us_constant){ US_NOT_CONSTANT };
    struct us_constant value = us_evaluate(b, part, node);
    return value.kind ? value : (struct us_constant){ US_CONSTANT_UNKNOWN };
}

static type_id find_class(struct us_binder *b, const struct us_node *name)
{
    struct us_node suffixed = *name;
    suffixed.name.name.text = arena_concat(b->r->arena, name->name.name.text, STR("Attribute"));
    struct us_found found = us_resolve_name(&b->site, &suffixed);
    if (found.meaning != US_MEANS_MISSING)
        return found.meaning == US_MEANS_TYPE ? found.type : b->c->error;
    found = us_resolve_name(&b->site, name);
    if (found.meaning == US_MEANS_MISSING && name->kind == US_NAME) {
        bool has_suffix = cs_namespaces_of(b->r, suffixed.name.name.text, 0).count;
        us_report_missing(b, has_suffix ? &suffixed : name, US_NEED_ATTRIBUTE);
    }
    type_id attribute = cs_type_in_namespace(b->r, STR("System"), STR("Attribute"), 0);
    bool is_other_type = found.meaning == US_MEANS_TYPE && cs_is_fully_known(b->r, found.type) &&
                         !cs_derives_from(b->r, found.type, attribute);
    if ((is_other_type || found.meaning == US_MEANS_NAMESPACE) && us_knows_all_types(&b->site))
        us_error(b, name->span, US_CODE_NOT_AN_ATTRIBUTE, "'%.*s' is no attribute",
                 STR_ARG(us_text(b, name->span)));
    return b->c->error;
}

static void check_arguments(struct us_binder *b, const struct us_node *attribute, type_id type)
{
    bool sets_property = false;
    us_node_foreach(argument, attribute->call.arguments)
        sets_property |= !constructor_argument(argument);
    if (sets_property)
        return;
    bool was_compiled = b->is_compiled;
    b->is_compiled = false;
    struct us_arguments arguments = us_bind_arguments(b, attribute->call.arguments);
    if (type != b->c->error && (arguments.list.count || !us_type_of(b->c, type))) {
        struct us_question question =
            us_question(b, attribute, attribute->call.target->span, QUERY_NEW,
                        &(struct us_value){ US_MEANS_TYPE, type });
        question.arguments = attribute->call.arguments;
        question.query.member = STR("new");
        question.query.arguments = arguments.list;
        struct cs_bound bound = us_resolve(b, &question);
        if (bound.outcome == CS_UNLISTED && bound.candidates.count) /* none is inherited */
            bound.outcome = CS_FAILED;
        us_settle(b, &question, &bound);
    }
    b->is_compiled = was_compiled;
}

static void check_placement(struct us_binder *b, const struct us_decl *decl,
                            const struct us_node *attribute)
{
    for (size_t i = 0; i < COUNT_OF(placements); i++) {
        const struct placement *placement = &placements[i];
        if (!is_called(attribute, placement->name))
            continue;
        if (decl->kind != placement->kind)
            us_error(b, attribute->call.target->span, US_CODE_MISPLACED_ATTRIBUTE,
                     "[%s] belongs on a %s", placement->name, placement->noun);
        else if (us_attribute(decl, placement->name) != attribute)
            us_error(b, attribute->call.target->span, US_CODE_DUPLICATE_ATTRIBUTE,
                     "[%s] is given twice", placement->name);
    }
}

void us_check_attributes(struct us_binder *b, const struct us_decl *decl)
{
    us_node_foreach(attribute, decl->attributes) {
        if (attribute->kind != US_ATTRIBUTE || !is_name(attribute->call.target))
            continue;
        type_id type = find_class(b, attribute->call.target);
        if (type != b->c->error && !us_type_of(b->c, type))
            check_placement(b, decl, attribute);
        check_arguments(b, attribute, type);
    }
}

/* rules.c: the entry to the C# rule set, with calls, `new` and conversions. */
#include "resolve/csharp/binding.h"

static void report_not_a_method(const struct cs_binding *b, member_id id)
{
    const struct image_member *member = &b->r->image->members[id];
    const char *name = cs_member_name(b->r, id);
    if (cs_is_delegate(b->r, member->result))
        cs_report_unexposed(b, arena_printf(b->r->arena, "the delegate in %s", name), STR(""));
    else
        cs_error(b, "CS1955", "%s is not a method", name);
}

static void choose_among(const struct cs_binding *b, cs_member_vec members, enum member_kind kind,
                         enum staticness staticness)
{
    struct resolver *r = b->r;
    cs_candidate_vec candidates = { 0 };
    for (size_t i = 0; i < members.count; i++)
        if (r->image->members[members.items[i].id].kind == kind)
            vec_push(r->arena, &candidates,
                     cs_try_member(r, members.items[i], b->query->type_arguments, b->arguments));

    if (members.count && !candidates.count) {
        report_not_a_method(b, members.items[0].id);
        return;
    }

    cs_narrow(r, candidates, staticness);
    const struct cs_candidate *best = cs_best(r, candidates, b->arguments);
    if (best)
        cs_select_member(b, best, candidates);
    else
        cs_report_candidates(b, candidates);
}

static void bind_method(const struct cs_binding *b)
{
    const struct query *query = b->query;
    choose_among(b, cs_lookup(b->r, query->type, query->member), MEMBER_METHOD, query->staticness);
}

static bool has_parameterless(const struct resolver *r, cs_member_vec constructors)
{
    for (size_t i = 0; i < constructors.count; i++) {
        const struct image_member *member = &r->image->members[constructors.items[i].id];
        if (!member->parameters.count && !(member->flags & MEMBER_IS_NAME_ONLY))
            return true;
    }
    return false;
}

static void bind_constructor(const struct cs_binding *b)
{
    struct resolver *r = b->r;
    type_id type = b->query->type;
    bool is_abstract = cs_has_flag(r, type, DEFINITION_IS_ABSTRACT);
    cs_member_vec constructors = cs_lookup(r, type, STR("new"));

    if (is_abstract && cs_has_flag(r, type, DEFINITION_IS_SEALED))
        cs_error(b, "CS0712", "%s is a static class, so it has no instances",
                 cs_type_name(r, type));
    else if (is_abstract || cs_is_interface(r, type))
        cs_error(b, "CS0144", "%s is abstract, so it cannot be created", cs_type_name(r, type));
    else if (!b->arguments.count && cs_is_value(r, type) && !has_parameterless(r, constructors))
        answer_select_value(r, b->answer, type); /* the default, which a fresh slot holds */
    else
        choose_among(b, constructors, MEMBER_CONSTRUCTOR, STATIC_EITHER);
}

static void bind_conversion(const struct cs_binding *b)
{
    struct resolver *r = b->r;
    if (b->arguments.count != 1) {
        cs_error(b, "bad-query", "a conversion takes one argument: the type to convert to");
        return;
    }

    type_id from = b->query->type, to = b->arguments.items[0].type;
    struct cs_conversion conversion = cs_implicit(r, from, to);
    bool needs_cast = conversion.kind == CS_NONE;
    if (needs_cast)
        conversion = cs_cast(r, from, to);

    if (conversion.kind == CS_NONE) {
        cs_error(b, cs_is_null(r, from) ? "CS0037" : "CS0030",
                 "%s does not convert to %s, even with a cast", cs_type_name(r, from),
                 cs_type_name(r, to));
        return;
    }
    if (!cs_check_unambiguous(b, conversion))
        return;

    if (needs_cast)
        cs_warning(b, "CS0266", "the conversion from %s to %s is explicit only: it needs a cast",
                   cs_type_name(r, from), cs_type_name(r, to));
    struct str obstacle = cs_select_conversion(b, conversion);
    if (obstacle.len)
        cs_report_unexposed(b, obstacle, (struct str){ 0 });
}

static struct argument_list operands_of(struct resolver *r, const struct query *query)
{
    struct argument_list rest = query->arguments;
    struct argument *all = arena_array(r->arena, struct argument, rest.count + 1);
    all[0].type = query->type;
    for (size_t i = 0; i < rest.count; i++)
        all[i + 1] = rest.items[i];
    return (struct argument_list){ all, rest.count + 1 };
}

void resolve_csharp(struct resolver *r, const struct query *query, struct resolution *answer)
{
    struct cs_binding b = { r, query, answer, query->arguments };
    if (cs_fits_anything(r, query->type) && query->kind != QUERY_CONVERT)
        return;

    if (query->kind == QUERY_OPERATOR) {
        b.arguments = operands_of(r, query);
        cs_bind_operator(&b);
    } else if (query->kind == QUERY_CONVERT) {
        bind_conversion(&b);
    } else if (cs_is_null(r, query->type) || query->type == TYPE_VOID) {
        cs_error(&b, "CS0023", "%s has no members", cs_type_name(r, query->type));
    } else if (query->kind == QUERY_METHOD) {
        bind_method(&b);
    } else if (query->kind != QUERY_NEW) {
        cs_bind_accessor(&b);
    } else if (cs_array_element(r, query->type) != NO_ID) {
        cs_bind_array(&b, ARRAY_CONSTRUCTOR);
    } else {
        bind_constructor(&b);
    }
}

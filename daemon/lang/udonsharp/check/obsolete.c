/* obsolete.c: types and members that [Obsolete] forbids, whether an assembly or the source has
 * them. */
#include "catalog/supplement.h"
#include "lang/udonsharp/check/rules.h"

/* What is obsolete itself may use anything. */
static bool is_excused(const struct us_binder *b)
{
    if (b->site.member && us_attribute(b->site.member->decl, "Obsolete"))
        return true;
    for (const struct us_type *type = b->site.part->type; type; type = type->enclosing)
        for (const struct us_part *part = type->parts; part; part = part->next)
            if (us_attribute(part->decl, "Obsolete"))
                return true;
    return false;
}

static bool report(struct us_binder *b, struct span span, struct str name, struct str advice)
{
    if (is_excused(b))
        return false;
    us_error(b, span, US_CODE_OBSOLETE, "'%.*s' is obsolete%s%.*s", STR_ARG(name),
             advice.len ? "; " : "", STR_ARG(advice));
    return true;
}

static bool is_true(const struct us_node *node)
{
    return node->kind == US_LITERAL && node->literal.type == TYPE_BOOL && node->literal.integer;
}

/* Only [Obsolete("advice", true)] forbids. An override's does not, as C# looks at the base's. */
static bool check_declaration(struct us_binder *b, struct span span, const struct us_decl *decl)
{
    const struct us_node *attribute = us_attribute(decl, "Obsolete");
    const struct us_node *first = attribute ? attribute->call.arguments : NULL;
    if (!first || !first->next || !is_true(us_argument_value(first->next)) ||
        (decl->modifiers & US_OVERRIDE))
        return false;
    const struct us_node *advice = us_argument_value(first);
    if (advice->kind == US_NULL)
        return false;
    bool is_text = advice->kind == US_LITERAL && advice->literal.type == TYPE_STRING;
    return report(b, span, decl->name.text, is_text ? advice->literal.text : STR(""));
}

bool us_check_obsolete_member(struct us_binder *b, struct span span, member_id member)
{
    const struct us_member *own = us_member_of(b->c, member);
    if (own)
        return check_declaration(b, span, own->decl);
    return member != NO_ID && (member_get(b->r, member)->flags & MEMBER_IS_OBSOLETE_ERROR) &&
           report(b, span, member_name(b->r, member),
                  supplement_member_obsolete(b->r->image, member));
}

void us_check_obsolete_type(struct us_binder *b, struct us_name name, type_id type)
{
    const struct us_type *own = us_type_of(b->c, type);
    if (own)
        check_declaration(b, name.span, own->parts->decl);
    else if (cs_has_flag(b->r, type, DEFINITION_IS_OBSOLETE_ERROR))
        report(b, name.span, name.text,
               supplement_type_obsolete(b->r->image, type_definition_id(b->r, type)));
}

#include "lang/udonsharp/declare/compilation.h"

struct us_type *us_type_of(const struct us_compilation *c, type_id type)
{
    return type == NO_ID ? NULL : (struct us_type *)type_origin(&c->resolver, type);
}

struct us_member *us_member_of(const struct us_compilation *c, member_id member)
{
    return member == NO_ID ? NULL : (struct us_member *)member_origin(&c->resolver, member);
}

struct us_type *us_next_heir(const struct us_type *top, const struct us_type *type)
{
    if (type->heirs)
        return type->heirs;
    while (type != top && !type->next_heir)
        type = type->base;
    return type == top ? NULL : type->next_heir;
}

/* The parameters' types would differ below a generic base, so only their number is compared. */
bool us_is_overridden(const struct us_member *member, const struct us_type *heir)
{
    for (; heir != member->part->type; heir = heir->base)
        for (const struct us_member *other = us_own_member(heir, member->decl->name.text); other;
             other = other->namesake)
            if ((other->decl->modifiers & US_OVERRIDE) &&
                other->parameters.count == member->parameters.count)
                return true;
    return false;
}

const struct us_part *us_part_at(const struct us_file *file, uint32_t offset)
{
    for (size_t i = file->parts.count; i-- > 0;)
        if (span_touches(file->parts.items[i]->decl->span, offset))
            return file->parts.items[i];
    return NULL;
}

/* The fields of `int a = 1, b = 2;` overlap, so a body decides. */
struct us_member *us_member_at(const struct us_file *file, uint32_t offset)
{
    const struct us_part *part = us_part_at(file, offset);
    struct us_member *found = NULL;
    for (struct us_member *member = part ? part->members : NULL; member; member = member->next) {
        const struct us_decl *decl = member->decl;
        if (span_touches(decl->name.span, offset) ||
            (decl->body_form && span_touches(decl->body, offset)))
            return member;
        if (!found && span_touches(decl->span, offset))
            found = member;
    }
    return found;
}

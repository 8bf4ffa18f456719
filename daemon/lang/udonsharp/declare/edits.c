#include "lang/udonsharp/declare/edits.h"

struct edit_walk {
    const struct us_tree *before, *after;
    struct us_part **next_part;
};

static bool same_text(const struct edit_walk *walk, struct span before, struct span after)
{
    return str_eq(span_text(walk->before->text, before), span_text(walk->after->text, after));
}

/* What a declaration says before its body or its members. */
static struct span head_of(const struct us_decl *decl)
{
    bool holds_members = decl->kind == US_DECL_NAMESPACE || us_decl_is_type(decl);
    if (decl->kind == US_DECL_ENUM_MEMBER || (decl->modifiers & US_CONST))
        return decl->span;
    uint32_t end = decl->span.end;
    if (decl->members && !holds_members)
        end = decl->members->span.start;
    else if (decl->body.end > decl->body.start)
        end = decl->body.start;
    return (struct span){ decl->span.start, MAX(end, decl->span.start) };
}

static bool same_decls(const struct edit_walk *walk, const struct us_decl *a,
                       const struct us_decl *b)
{
    for (; a && b; a = a->next, b = b->next)
        if (a->kind != b->kind || a->modifiers != b->modifiers || a->body_form != b->body_form ||
            a->is_broken != b->is_broken || !str_eq(a->name.text, b->name.text) ||
            !same_text(walk, head_of(a), head_of(b)) || !same_decls(walk, a->members, b->members))
            return false;
    return !a && !b;
}

bool us_declares_the_same(const struct us_tree *before, const struct us_tree *after)
{
    const struct edit_walk walk = { before, after };
    if (before->is_broken != after->is_broken || before->skipped.count != after->skipped.count)
        return false;
    for (size_t i = 0; i < before->skipped.count; i++)
        if (!same_text(&walk, before->skipped.items[i], after->skipped.items[i]))
            return false;
    return same_decls(&walk, before->members, after->members);
}

static void move_members(const struct edit_walk *walk, struct us_part *part)
{
    struct us_member *member = part->members;
    us_decl_foreach(decl, part->decl->members) {
        if (!us_decl_is_member(decl))
            continue;
        if (!same_text(walk, member->decl->span, decl->span))
            member->summary = NULL;
        member->decl = decl;
        member = member->next;
    }
}

static void move_parts(struct edit_walk *walk, const struct us_decl *decls)
{
    us_decl_foreach(decl, decls) {
        if (us_decl_is_type(decl)) {
            struct us_part *part = *walk->next_part++;
            part->decl = decl;
            move_members(walk, part);
        }
        if (us_decl_is_type(decl) || decl->kind == US_DECL_NAMESPACE)
            move_parts(walk, decl->members);
    }
}

void us_move_symbols(struct us_file *file, const struct us_tree *before,
                     const struct us_tree *after)
{
    move_parts(&(struct edit_walk){ before, after, file->parts.items }, after->members);
}

#include "lang/udonsharp/ide/subject.h"

struct descent {
    uint32_t offset;
    const struct us_node *found;
};

/* A node that is only missing never displaces one that is written. */
static void consider(void *context, const struct us_node *child)
{
    struct descent *descent = context;
    if (span_touches(child->span, descent->offset) && (!descent->found || child->kind != US_ERROR))
        descent->found = child;
}

us_node_vec us_nodes_at(struct arena *arena, const struct us_node *root, uint32_t offset)
{
    us_node_vec path = { 0 };
    struct descent descent = { offset };
    for (consider(&descent, root); descent.found;) {
        const struct us_node *node = descent.found;
        vec_push(arena, &path, node);
        descent.found = NULL;
        us_visit_children(node, consider, &descent);
    }
    return path;
}

/* The part of a node that stands for it; empty if none does. */
static struct span own_span(const struct us_tree *tree, const struct us_node *node)
{
    switch (node->kind) {
    case US_NAME:
    case US_MEMBER:
    case US_QUALIFIED:
        return node->name.name.span;
    case US_VARIABLE:
    case US_DECLARATION:
        return node->variable.name.span;
    case US_UNARY:
    case US_POSTFIX:
        return node->unary.op_span;
    case US_BINARY:
    case US_ASSIGN:
        return node->binary.op_span;
    case US_INDEX:
        return (struct span){ node->call.brackets.start, node->call.brackets.start + 1 };
    case US_NEW:
    case US_NEW_ARRAY:
    case US_THIS:
    case US_BASE:
    case US_PREDEFINED:
        return us_first_word(tree, node);
    default:
        return (struct span){ 0 };
    }
}

static const struct us_node *node_on(struct arena *arena, const struct us_tree *tree,
                                     const struct us_node *root, uint32_t offset, struct span *span)
{
    us_node_vec path = us_nodes_at(arena, root, offset);
    while (path.count) {
        const struct us_node *node = path.items[--path.count];
        *span = own_span(tree, node);
        if (span->end > span->start && span_touches(*span, offset))
            return node;
    }
    return NULL;
}

static struct us_fact fact_of(enum us_meaning meaning, type_id type)
{
    return (struct us_fact){ meaning, type, .member = NO_ID, .signature = NO_ID };
}

struct us_site us_site_at(struct us_compilation *c, const struct us_file *file, uint32_t offset)
{
    const struct us_part *part = us_part_at(file, offset);
    return part ? us_site_of(c, part, us_member_at(file, offset))
                : (struct us_site){ c, file->scope };
}

static bool find_in_types(struct us_site *site, const struct us_node *types, uint32_t offset,
                          struct us_subject *subject)
{
    us_node_foreach(type, types) {
        const struct us_node *node = node_on(site->c->resolver.arena, us_tree_of(subject->file),
                                             type, offset, &subject->span);
        if (!node)
            continue;
        struct us_found found = us_resolve_name(site, node);
        subject->fact = fact_of(found.meaning, found.type);
        subject->fact.space = found.space;
        return true;
    }
    return false;
}

static void find_in_declaration(struct us_site *site, uint32_t offset, struct us_subject *subject)
{
    const struct us_member *member = site->member;
    const struct us_decl *decl = member ? member->decl : site->part->decl;
    if (span_touches(decl->name.span, offset)) {
        subject->span = decl->name.span;
        subject->is_declaration = true;
        subject->member = member;
        subject->fact = member ? fact_of(US_MEANS_VALUE, member->type)
                               : fact_of(US_MEANS_TYPE, site->part->type->id);
        subject->fact.member = member ? member->id : NO_ID;
        return;
    }
    bool is_found = find_in_types(site, decl->type, offset, subject) ||
                    find_in_types(site, decl->bases, offset, subject);
    us_decl_foreach(parameter, decl->parameters)
        is_found = is_found || find_in_types(site, parameter->type, offset, subject);
}

struct us_subject us_subject_at(const struct analysis *a, uint32_t offset)
{
    struct us_compilation *c = a->cache;
    struct us_subject subject = { us_compilation_enter(a), .fact = fact_of(US_MEANS_ERROR, NO_ID) };
    struct us_typed_body body = us_typed_body_at(a, subject.file, offset);
    if (!body.decl) {
        struct us_site site = us_site_at(c, subject.file, offset);
        if (site.part)
            find_in_declaration(&site, offset, &subject);
        return subject;
    }

    const struct us_node *node =
        node_on(a->arena, us_tree_of(subject.file), body.syntax.root, offset, &subject.span);
    if (node && body.facts[node->id].meaning != US_MEANS_ERROR) {
        subject.fact = body.facts[node->id];
        if (subject.fact.member != NO_ID)
            subject.member = us_member_of(c, subject.fact.member);
    }
    return subject;
}

/* signatures.c: the overloads of the call around the cursor, as far as Udon has them. */
#include "lang/udonsharp/ide/help.h"
#include "lang/udonsharp/ide/ide.h"
#include "lang/udonsharp/ide/subject.h"
#include "lang/udonsharp/ide/usable.h"

/* An unclosed list goes on over the blanks after it. */
static bool holds(const struct us_tree *tree, const struct us_node *call, uint32_t offset)
{
    struct span brackets = call->call.brackets;
    if ((call->kind != US_CALL && call->kind != US_NEW) || offset <= brackets.start ||
        !brackets.end)
        return false;
    bool is_closed = tree->text.ptr[brackets.end - 1] == ')';
    us_node_foreach(argument, call->call.arguments)
        is_closed &= argument->span.end < brackets.end;
    return offset < brackets.end || !is_closed;
}

static const struct us_node *call_at(struct arena *arena, const struct us_tree *tree,
                                     const struct us_node *root, uint32_t offset)
{
    us_node_vec path = us_nodes_at(arena, root, offset);
    while (path.count) {
        if (holds(tree, path.items[--path.count], offset))
            return path.items[path.count];
    }
    return NULL;
}

static struct signature signature_of(struct us_compilation *c, member_id id, size_t skipped)
{
    static const char *const passings[] = { "", "in ", "out ", "ref " };
    struct resolver *r = &c->resolver;
    const struct image_member *member = member_get(r, id);
    struct signature signature = { 0 };
    struct buf label = { .arena = r->arena }, markdown = { .arena = r->arena };
    if (member->kind == MEMBER_CONSTRUCTOR)
        buf_printf(&label, "new %s(", cs_type_name(r, member->owner));
    else
        buf_printf(&label, "%s %s(", cs_type_name(r, member->result), member_name(r, id).ptr);

    for (size_t i = skipped; i < member->parameters.count; i++) {
        const struct image_parameter *parameter =
            parameter_get(r, member->parameters.first + (uint32_t)i);
        bool is_optional = parameter->flags & PARAMETER_IS_OPTIONAL;
        buf_printf(&label, "%s%s", i > skipped ? ", " : "", is_optional ? "[" : "");
        uint32_t start = (uint32_t)label.len;
        buf_printf(&label, "%s%s %s",
                   parameter->flags & PARAMETER_IS_PARAMS ? "params "
                                                          : passings[parameter->passing],
                   cs_type_name(r, parameter->type), name_text(r, parameter->name).ptr);
        vec_push(r->arena, &signature.parameters, (struct span){ start, (uint32_t)label.len });
        buf_puts(&label, is_optional ? "]" : "");
    }
    buf_putc(&label, ')');
    us_document_member(&markdown, c, id);
    signature.label = buf_str(&label);
    signature.markdown = buf_str(&markdown);
    return signature;
}

/* What a call is made on. */
static type_id receiver_of(const struct us_typed_body *body, const struct us_node *call,
                           const struct cs_candidate *candidate, enum staticness *staticness)
{
    const struct us_node *callee = call->call.target;
    *staticness = STATIC_EITHER;
    if (call->kind != US_CALL || callee->kind != US_MEMBER)
        return candidate->member.owner;
    const struct us_fact *target = &body->facts[callee->name.target->id];
    *staticness = target->meaning == US_MEANS_TYPE ? STATIC_ONLY : INSTANCE_ONLY;
    return target->type;
}

void us_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out)
{
    struct us_compilation *c = a->cache;
    struct us_file *file = us_compilation_enter(a);
    struct us_typed_body body = us_typed_body_completing(a, file, offset);
    const struct us_node *call =
        body.decl ? call_at(a->arena, us_tree_of(file), body.syntax.root, offset) : NULL;
    if (!call)
        return;
    us_node_foreach(argument, call->call.arguments)
        out->active_parameter += argument->next && argument->span.end < offset;

    const struct us_fact *fact = &body.facts[call->id];
    size_t written = us_node_count(call->call.arguments);
    unsigned best_fit = 0;
    for (size_t i = 0; i < fact->candidates.count; i++) {
        const struct cs_candidate *candidate = &fact->candidates.items[i];
        member_id id = candidate->member.id;
        enum staticness staticness;
        type_id receiver = receiver_of(&body, call, candidate, &staticness);
        if (id == NO_ID || !us_is_usable(&body.site, receiver, staticness, id))
            continue;
        bool extends = (member_get(&c->resolver, id)->flags & MEMBER_IS_EXTENSION) &&
                       staticness == INSTANCE_ONLY;
        struct signature signature = signature_of(c, id, extends);
        unsigned fit = (candidate->verdict <= CS_WORSE) + (signature.parameters.count >= written);
        if (fit > best_fit) {
            best_fit = fit;
            out->active_signature = out->signatures.count;
        }
        vec_push(a->arena, &out->signatures, signature);
    }
}

/* signature_help.c: the overloads of a source function or of a .NET member, for the call at hand.
 */
#include "lang/markup.h"
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/ide/writing.h"
#include "resolve/members.h"

/* The innermost call that has the offset between its parentheses. */
struct call_finder {
    struct walk walk;
    const struct node *call;
    const struct typed_body *body;
};

static void find_call(struct walk *walk, const struct node *node)
{
    struct call_finder *finder = CONTAINER_OF(walk, struct call_finder, walk);
    if ((node->kind == NODE_CALL || node->kind == NODE_NEW) && node->call.inside.end &&
        span_touches(node->call.inside, walk->focus.start)) {
        finder->call = node;
        finder->body = walk->body;
    }
}

/* How many commas of the call's own lie before the offset. */
static size_t argument_at(struct str text, const struct node *call, uint32_t offset)
{
    size_t index = 0;
    node_foreach(argument, call->call.arguments) {
        struct span rest = { argument->span.end, (uint32_t)text.len };
        struct token after = sbk_lexer(text, rest, NO_CURSOR).token;
        index += after.kind == TOKEN_COMMA && after.span.end <= offset;
    }
    return index;
}

static void add_functions(struct module *module, const struct typed *callee, bool lists_state,
                          struct signature_help *out)
{
    struct arena *arena = module->arena;
    const struct decl *only = callee->target;
    decl_vec overloads = callee->overloads ? *callee->overloads : (decl_vec){ &only, 1 };
    for (size_t i = 0; i < overloads.count; i++) {
        const struct decl *decl = overloads.items[i];
        if (!sbk_is_routine(decl) && decl->kind != DECL_VARIANT)
            continue;
        struct signature signature = { 0 };
        struct buf label = { .arena = arena }, markdown = { .arena = arena };
        buf_append(&label, sbk_spelled(arena, decl->name.text));
        sbk_append_signature(&label, decl, lists_state, &signature.parameters);
        sbk_append_doc_comment(&markdown, decl);
        signature.label = buf_str(&label);
        signature.markdown = buf_str(&markdown);
        if (decl == callee->target)
            out->active_signature = out->signatures.count;
        vec_push(arena, &out->signatures, signature);
    }
}

/* Only the abi form writes `out` parameters; elsewhere they are shown but take no argument. */
static struct signature member_signature(struct resolver *r, member_id id, type_id receiver,
                                         bool is_abi)
{
    const struct image *image = r->image;
    const struct image_member *member = &image->members[id];
    struct signature signature = { 0 };
    struct buf label = { .arena = r->arena }, markdown = { .arena = r->arena };
    buf_append(&label, image_str(image, member->name));
    range_foreach(i, member->generic_parameters)
        buf_printf(&label, "%s%s", i == member->generic_parameters.first ? "<" : ", ",
                   image_str(image, image->generic_parameters[i].name).ptr);
    buf_puts(&label, member->generic_parameters.count ? ">(" : "(");
    range_foreach(i, member->parameters) {
        const struct image_parameter *parameter = &image->parameters[i];
        buf_puts(&label, i > member->parameters.first ? ", " : "");
        uint32_t start = (uint32_t)label.len;
        if (parameter->passing >= PASSING_OUT)
            buf_printf(&label, "%s ", passing_names[parameter->passing]);
        buf_printf(&label, "%s: ", image_str(image, parameter->name).ptr);
        type_append(&label, r, parameter->type, STYLE_SHORT);
        if (is_abi || parameter->passing != PASSING_OUT)
            vec_push(r->arena, &signature.parameters, { start, (uint32_t)label.len });
    }
    buf_puts(&label, member->result == TYPE_VOID ? ")" : ") -> ");
    if (member->result != TYPE_VOID)
        type_append(&label, r, member->result, STYLE_SHORT);
    markdown_code(&markdown, image_str(image, member_rehosted(r, id, receiver)));
    signature.label = buf_str(&label);
    signature.markdown = buf_str(&markdown);
    return signature;
}

/* `owner` is a type or a value, and `chosen` has the extern if the call resolves. */
static void add_members(struct module *module, const struct node *call, const struct typed *owner,
                        struct str name, const struct typed *chosen, struct signature_help *out)
{
    struct resolver r = { .image = module->library->image, .arena = module->arena };
    type_id type = owner->node ? sbk_image_type(&module->library->types, owner->type) : NO_ID;
    if (type >= r.image->count.definitions)
        return;
    bool is_abi = call->call.arguments && call->call.arguments->kind == NODE_ABI_PARAMETER;
    bool is_resolved = chosen->meaning == MEANS_EXTERN && chosen->signature != NO_ID;
    member_vec group = member_group(&r, type, name).candidates;
    for (size_t i = 0; i < group.count; i++) {
        const struct image_member *member = &r.image->members[group.items[i]];
        bool is_static = member->flags & MEMBER_IS_STATIC;
        if (member->kind > MEMBER_METHOD || is_static != (owner->meaning == MEANS_TYPE))
            continue;
        if (is_resolved && group.items[i] == r.image->externs[chosen->signature].member)
            out->active_signature = out->signatures.count;
        vec_push(r.arena, &out->signatures, member_signature(&r, group.items[i], type, is_abi));
    }
}

static void add_signatures(const struct walk *walk, const struct node *call,
                           struct signature_help *out)
{
    struct module *module = walk->file->module;
    const struct node *name = call->call.callee;
    if (call->kind == NODE_NEW) {
        add_members(module, call, walk_typed(walk, name), STR("new"), walk_typed(walk, call), out);
        return;
    }
    name = name->kind == NODE_GENERIC ? name->generic.base : name;
    const struct typed *callee = walk_typed(walk, name);
    const struct node *base = name->kind == NODE_MEMBER ? name->path.base : NULL;
    if (base && callee->role == ROLE_EXTERN_MEMBER)
        add_members(module, call, walk_typed(walk, base), name->path.name.text, callee, out);
    else if (callee->target)
        add_functions(module, callee, !base || walk_typed(walk, base)->meaning != MEANS_STATE, out);
}

void sbk_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out)
{
    struct span focus = { offset, offset };
    struct call_finder finder = { { sbk_check_focus(a, focus, NULL), focus, NULL, find_call } };
    sbk_walk(&finder.walk);
    if (!finder.call)
        return;
    finder.walk.body = finder.body;
    add_signatures(&finder.walk, finder.call, out);
    out->active_parameter = argument_at(a->source.text, finder.call, offset);

    /* While the call is unfinished, the first overload that has room for this argument. */
    if (out->signatures.count == 0 ||
        out->active_parameter <
            MAX(out->signatures.items[out->active_signature].parameters.count, 1U))
        return;
    for (size_t i = out->signatures.count; i-- > 0;) {
        if (out->active_parameter < out->signatures.items[i].parameters.count)
            out->active_signature = i;
    }
}

/* help.c: signature help, over the overloads of a source function or of a .NET member. */
#include "lang/markup.h"
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/features.h"
#include "lang/sobakasu/writing.h"
#include "resolve/members.h"

/* How many commas of the call's own lie before the offset. */
static size_t argument_at(struct str text, const struct node *call, uint32_t offset)
{
    size_t index = 0;
    node_foreach(argument, call->right) {
        struct span rest = { argument->span.end, (uint32_t)text.len };
        struct token after = sbk_lexer(text, rest, NO_CURSOR).token;
        index += after.kind == TOKEN_COMMA && after.span.end <= offset;
    }
    return index;
}

static void add_functions(struct module *module, const struct call_site *site,
                          struct signature_help *out)
{
    struct arena *arena = module->arena;
    for (size_t i = 0; i < site->callee.overload_count; i++) {
        struct decl *decl = site->callee.overloads[i];
        struct signature signature = { 0 };
        struct buf label = { .arena = arena }, markdown = { .arena = arena };
        buf_append(&label, sbk_spelled(arena, decl->name));
        const struct node *first = site->call->right;
        bool passes_state = !site->callee.may_omit_state ||
                            (first && first->kind == NODE_NAME && first->op == TOKEN_STATE);
        sbk_append_signature(&label, decl, passes_state, &signature.parameters);
        sbk_append_doc_comment(&markdown, decl);
        signature.label = buf_str(&label);
        signature.markdown = buf_str(&markdown);
        if (decl == site->chosen)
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

static void add_members(struct module *module, const struct call_site *site,
                        struct signature_help *out)
{
    const struct sbk_type *type = site->callee.type;
    if (type->kind != SBK_CLR || type->id == NO_ID)
        return;
    struct resolver r = { .image = module->library->image, .arena = module->arena };
    bool is_abi = site->call->right && site->call->right->kind == NODE_ABI_PARAMETER;
    member_vec group = member_group(&r, type->id, site->extern_member).candidates;
    for (size_t i = 0; i < group.count; i++) {
        const struct image_member *member = &r.image->members[group.items[i]];
        if (member->kind > MEMBER_METHOD ||
            !(member->flags & MEMBER_IS_STATIC) == (site->callee.kind == MEANS_TYPE))
            continue;
        if (group.items[i] == site->chosen_member)
            out->active_signature = out->signatures.count;
        vec_push(r.arena, &out->signatures, member_signature(&r, group.items[i], type->id, is_abi));
    }
}

void sbk_signature_help(const struct analysis *a, uint32_t offset, struct signature_help *out)
{
    struct module *module = sbk_open_module(a, NO_CURSOR, NULL);
    struct call_site site = { offset };
    sbk_check_module(module, (struct span){ offset, offset },
                     &(struct report){ a->arena, .call = &site });
    if (!site.call)
        return;
    if (site.extern_member.len)
        add_members(module, &site, out);
    else
        add_functions(module, &site, out);
    out->active_parameter = argument_at(a->source.text, site.call, offset);

    /* While the call is unfinished, the first overload that has room for this argument. */
    if (site.chosen || (site.extern_member.len && site.chosen_member != NO_ID))
        if (out->active_signature < out->signatures.count &&
            out->active_parameter <
                MAX(out->signatures.items[out->active_signature].parameters.count, 1U))
            return;
    for (size_t i = out->signatures.count; i-- > 0;)
        if (out->active_parameter < out->signatures.items[i].parameters.count)
            out->active_signature = i;
}

/* switch.c: the switch statement and its labels. */
#include "lang/udonsharp/check/binder.h"

struct labels {
    type_id type;
    struct map seen; /* by the bytes of their values */
    bool has_default;
};

static void check_is_new(struct us_binder *b, struct labels *labels, const struct us_node *node,
                         struct us_constant constant)
{
    struct arena *arena = b->r->arena;
    struct str key = constant.text;
    bool is_new;
    if (constant.kind == US_CONSTANT_INTEGER)
        key = (struct str){ arena_copy(arena, &constant.integer, sizeof constant.integer),
                            sizeof constant.integer };
    else if (constant.kind != US_CONSTANT_STRING)
        return;
    map_insert(arena, &labels->seen, key, &is_new);
    if (!is_new)
        us_error(b, node->span, US_CODE_DUPLICATE_CASE, "an earlier case has the same value");
}

static void bind_label(struct us_binder *b, struct labels *labels, const struct us_node *label)
{
    const struct us_node *node = label->label.value;
    if (!node) {
        labels->has_default = true;
        return;
    }
    if (node->kind == US_PATTERN || label->label.when) {
        us_reject(b, label->span, US_CODE_MISCOMPILED,
                  "UdonSharp drops a case that has a pattern or 'when', so it never matches; use "
                  "if and else");
        us_pass_over(b, label);
        b->has_lost_names = true; /* the variables of two patterns may share a name */
        return;
    }
    struct us_value value = us_bind_value(b, node);
    if (labels->type != TYPE_OBJECT)
        value = us_convert(b, node, value, labels->type);
    if (!value.constant.kind && !us_is_error(b, &value))
        us_error(b, node->span, US_CODE_VARIABLE_CASE, "a case takes a constant; use if and else");
    else if (labels->type != TYPE_OBJECT)
        check_is_new(b, labels, node, value.constant);
}

static void bind_section(struct us_binder *b, struct labels *labels, const struct us_node *section)
{
    const struct us_node *last = section;
    us_node_foreach(label, section->section.labels) {
        if (label->kind == US_CASE)
            bind_label(b, labels, label);
        last = label;
    }
    us_node_foreach(statement, section->section.statements)
        us_bind_statement(b, statement);
    if (b->flow.is_reachable)
        us_flow_error(b, last->span, section->next ? US_CODE_FALLS_THROUGH : US_CODE_FALLS_OUT,
                      "this case must end with break or return");
}

void us_bind_switch(struct us_binder *b, const struct us_node *node)
{
    struct us_value value = us_bind_value(b, node->choice.value);
    struct labels labels = { value.type };
    bool is_plain = value.type <= TYPE_DECIMAL || cs_enum_underlying(b->r, value.type) != NO_ID;
    if (!is_plain)
        labels.type = b->c->error;
    /* C# knows which section a constant takes, and that true and false leave nothing over. */
    b->has_lost_flow |= value.constant.kind || value.type == TYPE_BOOL;
    struct us_flow entry = b->flow;
    struct us_jumps jumps = { b->jumps };
    struct us_scope_mark mark =
        us_open_scope(b, (struct span){ node->choice.value->span.end, node->span.end });
    b->jumps = &jumps;
    us_node_foreach(section, node->choice.sections)
        us_reserve_locals(b, section->section.statements);
    us_node_foreach(section, node->choice.sections) {
        b->flow = entry;
        bind_section(b, &labels, section);
    }
    b->jumps = jumps.outer;
    b->flow = labels.has_default ? jumps.breaks : us_join(jumps.breaks, entry);
    us_close_scope(b, mark);
}

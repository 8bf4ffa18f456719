/* locals.c: the variables of a body, their scopes, and whether they have been assigned. */
#include "lang/udonsharp/check/binder.h"

enum { FLOW_BIT_COUNT = 63 }; /* variables without a first value, of one body, that are followed */

#define INITIALIZER_BIT ((uint64_t)1 << FLOW_BIT_COUNT) /* of x, within `int x = x + 1` */

struct us_scope_mark us_open_scope(struct us_binder *b, struct span scope)
{
    struct us_scope_mark mark = { b->scope, b->open_locals.count };
    b->scope = scope;
    return mark;
}

void us_close_scope(struct us_binder *b, struct us_scope_mark mark)
{
    while (b->open_locals.count > mark.local_count) {
        const struct us_local *local = b->open_locals.items[--b->open_locals.count];
        map_find(&b->names, local->name.text)->pointer = local->hidden;
    }
    b->scope = mark.scope;
}

struct us_local *us_find_local(const struct us_binder *b, struct str name)
{
    return b->open_locals.count ? map_get(&b->names, name) : NULL;
}

static void report_conflict(struct us_binder *b, const struct us_local *local)
{
    const struct us_local *other = local->hidden;
    if (!other || b->has_lost_names || !local->name.text.len || str_is(local->name.text, "_"))
        return;
    if (b->lambda && !span_touches(b->lambda->span, other->name.span.start))
        return; /* since C# 8, a lambda's variables may hide others */
    if (other->kind != US_LOCAL_PARAMETER && span_compare(other->scope, local->scope) == 0)
        us_error(b, local->name.span, US_CODE_DUPLICATE_LOCAL,
                 "this block already has a variable '%.*s'", STR_ARG(local->name.text));
    else
        us_error(b, local->name.span, US_CODE_HIDDEN_LOCAL,
                 "'%.*s' is the name of %s; choose another", STR_ARG(local->name.text),
                 other->kind == US_LOCAL_PARAMETER ? "a parameter"
                                                   : "a variable in an enclosing block");
}

static struct us_local *add_local(struct us_binder *b, struct us_name name, enum us_local_kind kind)
{
    struct arena *arena = b->r->arena;
    struct map_entry *entry = map_insert(arena, &b->names, name.text, NULL);
    struct us_local *local = arena_alloc(arena, sizeof *local);
    *local = (struct us_local){ name, kind, b->c->error, b->scope, .hidden = entry->pointer };
    entry->pointer = local;
    vec_push(arena, &b->open_locals, local);
    if (b->typed)
        vec_push(arena, &b->typed->locals, local);
    return local;
}

void us_reserve_locals(struct us_binder *b, const struct us_node *statements)
{
    us_node_foreach(statement, statements) {
        if (statement->kind == US_LOCAL_FUNCTION)
            add_local(b, statement->variable.name, US_LOCAL_METHOD)->is_declared = true;
        if (statement->kind != US_LOCALS)
            continue;
        us_node_foreach(variable, statement->locals.variables) {
            const struct us_local *known = us_find_local(b, variable->variable.name.text);
            if (!known || span_compare(known->scope, b->scope) != 0 ||
                known->kind == US_LOCAL_PARAMETER)
                add_local(b, variable->variable.name, US_LOCAL_VARIABLE);
        }
    }
}

struct us_local *us_declare_local(struct us_binder *b, struct us_name name, enum us_local_kind kind,
                                  type_id type)
{
    struct us_local *local = us_find_local(b, name.text);
    if (!local || local->is_declared || local->name.span.start != name.span.start)
        local = add_local(b, name, kind);
    local->kind = kind;
    local->type = type;
    local->is_declared = true;
    report_conflict(b, local);
    return local;
}

void us_note_local(const struct us_binder *b, const struct us_node *node,
                   const struct us_local *local)
{
    struct us_fact *fact = us_fact(b, node);
    if (!fact)
        return;
    fact->meaning = US_MEANS_VALUE;
    fact->type = local->type;
    fact->local = local;
}

/* C# takes a struct as assigned from the start if it sees no field in it. */
static bool needs_assigning(const struct us_binder *b, type_id type)
{
    if (type <= TYPE_DECIMAL || cs_is_reference(b->r, type) ||
        cs_enum_underlying(b->r, type) != NO_ID)
        return true;
    const struct image_definition *definition = type_definition(b->r, type);
    if (!definition || us_type_of(b->c, type))
        return false;
    range_foreach(id, definition->members)
        if (member_get(b->r, id)->kind == MEMBER_FIELD_SETTER &&
            !(member_get(b->r, id)->flags & MEMBER_IS_STATIC))
            return true;
    return false;
}

void us_mark_unassigned(struct us_binder *b, struct us_local *local)
{
    if (!b->flow.is_reachable || b->flow_bit_count == FLOW_BIT_COUNT ||
        !needs_assigning(b, local->type))
        return;
    local->flow_bit = (uint64_t)1 << b->flow_bit_count++;
    b->flow.unassigned |= local->flow_bit;
}

/* A struct's fields are not followed one by one, so the first counts for all. */
void us_assign_part(struct us_binder *b, const struct us_node *member)
{
    while (member->kind == US_MEMBER)
        member = member->name.target;
    const struct us_local *local = b->flow.unassigned && member->kind == US_NAME
                                       ? us_find_local(b, member->name.name.text)
                                       : NULL;
    if (local && cs_is_value(b->r, local->type))
        b->flow.unassigned &= ~local->flow_bit;
}

struct us_value us_use_local(struct us_binder *b, const struct us_node *node,
                             struct us_local *local, enum us_access access)
{
    struct str name = local->name.text;
    us_note_local(b, node, local);
    if (!local->is_declared && !b->has_lost_names)
        us_error(b, node->span, US_CODE_EARLY_LOCAL, "'%.*s' is used before its declaration",
                 STR_ARG(name));
    if ((access & US_READ) && (b->flow.unassigned & local->flow_bit))
        us_flow_error(b, node->span, US_CODE_UNASSIGNED,
                      "'%.*s' may have no value here; give it one where it is declared",
                      STR_ARG(name));
    if (access != US_MENTION)
        b->flow.unassigned &= ~local->flow_bit;
    if ((access & US_WRITE) && local->kind == US_LOCAL_ITERATOR)
        us_error(b, node->span, US_CODE_READ_ONLY_LOCAL,
                 "'%.*s' belongs to a foreach and cannot be assigned; use a for loop",
                 STR_ARG(name));
    struct us_value value = us_value_of(local->type);
    value.constant = local->constant;
    value.place = local->kind == US_LOCAL_CONSTANT   ? US_PLACE_NONE
                  : local->kind == US_LOCAL_ITERATOR ? US_PLACE_ITERATOR
                                                     : US_PLACE_VARIABLE;
    return value;
}

static type_id infer_type(struct us_binder *b, const struct us_node *variable)
{
    const struct us_node *node = variable->variable.value;
    bool has_value = node && node->kind != US_INITIALIZER;
    type_id type = has_value ? us_bind_value(b, node).type : TYPE_VOID;
    if (type != TYPE_VOID && type != b->c->null)
        return type;
    us_error(b, variable->variable.name.span, US_CODE_NO_TYPE_FOR_VAR,
             "'var' needs a value that has a type; write the variable's type");
    return b->c->error;
}

static void bind_inferred(struct us_binder *b, const struct us_node *variable)
{
    size_t rejections = b->findings->udon.count;
    type_id type = infer_type(b, variable);
    if (b->findings->udon.count == rejections)
        us_check_slot(b, variable->variable.name.span, type);
    us_note_local(b, variable,
                  us_declare_local(b, variable->variable.name, US_LOCAL_VARIABLE, type));
}

static void bind_typed(struct us_binder *b, const struct us_node *variable, type_id type,
                       bool is_constant)
{
    const struct us_node *node = variable->variable.value;
    struct us_local *local = us_declare_local(
        b, variable->variable.name, is_constant ? US_LOCAL_CONSTANT : US_LOCAL_VARIABLE, type);
    us_note_local(b, variable, local);
    if (!node) {
        us_mark_unassigned(b, local);
        return;
    }
    local->flow_bit = b->flow.is_reachable && type <= TYPE_DECIMAL ? INITIALIZER_BIT : 0;
    b->flow.unassigned |= local->flow_bit;
    struct us_value value = us_bind_initializer(b, node, type);
    b->flow.unassigned &= ~INITIALIZER_BIT;
    local->flow_bit = 0;
    if (is_constant)
        local->constant = us_require_constant(b, node, &value);
}

void us_bind_locals(struct us_binder *b, const struct us_node *node)
{
    const struct us_node *written = node->locals.type;
    bool is_var = us_is_var(b, written->kind == US_REF_TYPE ? written->operand : written);
    type_id type = is_var ? b->c->error : us_bind_slot_type(b, written);
    struct us_fact *fact = is_var ? us_fact(b, written) : NULL;
    us_node_foreach(variable, node->locals.variables) {
        const struct us_node *value = variable->variable.value;
        if (written->kind == US_ARRAY_TYPE && written->array_type.rank > 1 && value &&
            value->kind == US_INITIALIZER)
            us_reject_syntax(b, written);
        if (is_var)
            bind_inferred(b, variable);
        else
            bind_typed(b, variable, type, node->flags & US_IS_CONST);
        if (fact) {
            fact->meaning = US_MEANS_TYPE;
            fact->type = us_fact(b, variable)->type;
        }
    }
}

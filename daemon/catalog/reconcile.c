/* reconcile.c: moves signatures from the unmodeled list to the records that they belong to. */
#include "catalog/reconcile.h"

#include "catalog/mangle.h"

struct reconciler {
    struct model *model;
    struct arena arena;
    struct map listed; /* each unmodeled signature; its number is 1 once a record has it */
    struct buf text;
    bool tries_alternates;
};

/* The list's own copy of the signature, or nothing if it is not listed. */
static struct str claim(struct reconciler *r, struct str signature)
{
    struct map_entry *entry = map_find(&r->listed, signature);
    if (!entry)
        return STR("");
    entry->number = 1;
    return entry->key;
}

static struct str claim_for(struct reconciler *r, const struct model_type *owner,
                            const struct model_member *member)
{
    r->text.len = 0;
    mangle_member(&r->text, owner, member);
    return claim(r, buf_str(&r->text));
}

static void reconcile_member(struct reconciler *r, const struct model_type *owner,
                             struct model_member *member)
{
    if (member->is_exposed)
        claim(r, member->signature);
    if (member->is_exposed || member->kind == MEMBER_EVENT || member->is_name_only)
        return;
    member->signature = claim_for(r, owner, member);
    if (!member->signature.len && member->kind == MEMBER_OPERATOR && r->tries_alternates) {
        struct model_member renamed = *member;
        renamed.name = mangle_operator_alternate(member->name);
        if (renamed.name.len)
            member->signature = claim_for(r, owner, &renamed);
    }
    member->is_exposed = member->signature.len > 0;
}

/* Format 1 may leave `!` on a bool to the list. */
static void add_logical_not(struct reconciler *r)
{
    struct model_type *boolean = model_find_type(r->model, STR("System.Boolean"));
    if (!boolean)
        return;
    struct model_member negation = { MEMBER_OPERATOR, .is_static = true, .is_exposed = true,
                                     .name = STR("op_LogicalNot"), .type = &boolean->ref };
    for (size_t i = 0; i < boolean->members.count; i++)
        if (boolean->members.items[i].is_exposed &&
            str_eq(boolean->members.items[i].name, negation.name))
            return;
    negation.signature =
        claim(r, STR("SystemBoolean.__op_UnaryNegation__SystemBoolean__SystemBoolean"));
    if (!negation.signature.len)
        return;
    vec_push(r->model->arena, &negation.parameters, { STR("arg0"), &boolean->ref });
    vec_push(r->model->arena, &boolean->members, negation);
}

/* Format 1 may leave an array type's four operations to the list. */
static void add_array(struct reconciler *r, struct model_type *element)
{
    struct model_array array = { model_array_ref(r->model, &element->ref, 1) };
    for (enum array_operation op = 0; op < ARRAY_OPERATION_COUNT; op++) {
        r->text.len = 0;
        mangle_array_operation(&r->text, array.type, op);
        const struct map_entry *entry = map_find(&r->listed, buf_str(&r->text));
        if (!entry)
            return;
        array.signatures[op] = entry->key;
    }
    for (size_t i = 0; i < r->model->arrays.count; i++)
        if (r->model->arrays.items[i].type == array.type)
            return;
    vec_push(r->model->arena, &r->model->arrays, array);
}

/* The integer types exist whether or not a catalog declares them. */
static void declare_underlying(struct model *model, struct model_type *type)
{
    if (!type->underlying || type->underlying->ref.type)
        return;
    struct model_type *added = model_add_type(model, type->underlying->name, strlen("System"));
    if (added)
        added->category = CATEGORY_STRUCT;
    type->underlying = model_find_type(model, type->underlying->name);
}

static void reconcile(struct model *model, bool tries_alternates)
{
    struct reconciler r = { model, .tries_alternates = tries_alternates };
    r.text.arena = &r.arena;
    map_reserve(&r.arena, &r.listed, model->unmodeled.count);
    for (size_t i = 0; i < model->unmodeled.count; i++)
        map_insert(&r.arena, &r.listed, model->unmodeled.items[i], NULL);

    if (model->format_version == 1) {
        add_logical_not(&r);
        for (size_t i = 0; i < model->types.count; i++)
            add_array(&r, model->types.items[i]);
    }
    for (size_t i = 0; i < model->types.count; i++) {
        struct model_type *type = model->types.items[i];
        declare_underlying(model, type);
        for (size_t j = 0; j < type->members.count; j++)
            reconcile_member(&r, type, &type->members.items[j]);
    }
    for (size_t i = 0; i < model->arrays.count; i++)
        for (size_t op = 0; op < ARRAY_OPERATION_COUNT; op++)
            claim(&r, model->arrays.items[i].signatures[op]);

    model->unmodeled.count = 0;
    for (size_t i = 0; i < r.listed.entries.count; i++)
        if (!r.listed.entries.items[i].number)
            model->unmodeled.items[model->unmodeled.count++] = r.listed.entries.items[i].key;
    arena_free(&r.arena);
}

void model_reconcile(struct model *model)
{
    reconcile(model, false);
}

void model_decide_exposure(struct model *model)
{
    reconcile(model, true);
}

/* reaches.c: the externs behind a function, through all that it calls.
 *
 * Each body is checked once, for what it does itself. The calls are then followed with a list and
 * not by recursion, so a denied extern is found at any depth.
 */
#include "lang/sobakasu/check/checker.h"

struct effects {
    struct arena *arena;
    struct reaches own;
    decl_vec callees;
    const struct reaches *all; /* once it is known */
};

/* Thousands of wrappers have one extern each, so a list starts without room to spare. */
static void add_reach(struct arena *arena, struct reaches *reaches, struct sbk_reach reach)
{
    if (!reaches->list.capacity) {
        reaches->list.items = arena_new(arena, struct sbk_reach);
        reaches->list.capacity = 1;
    }
    vec_push(arena, &reaches->list, reach);
}

static struct str text_of_reach(const struct checker *c, const struct sbk_reach *reach)
{
    return reach->signature == NO_ID ? arena_str(c->session->arena, reach->constant)
                                     : image_str(c->library->image, reach->signature);
}

void sbk_note_reach(struct checker *c, struct span span, const struct sbk_reach *reach)
{
    if (c->effects) {
        struct arena *arena = c->effects->arena;
        struct sbk_reach kept = *reach;
        kept.constant = reach->constant.len ? arena_str(arena, reach->constant) : STR("");
        kept.refusal = reach->refusal.len ? arena_str(arena, reach->refusal) : STR("");
        add_reach(arena, &c->effects->own, kept);
    } else if (c->session && c->session->request.uses && c->module->is_open) {
        vec_push(c->session->arena, c->session->request.uses,
                 { span, text_of_reach(c, reach), STR("") });
    }
}

static struct effects *effects_of(const struct decl *decl)
{
    struct decl_facts *facts = sbk_decl_facts(decl);
    if (facts->effects)
        return facts->effects;
    facts->effects = arena_new(decl->module->arena, struct effects);
    facts->effects->arena = decl->module->arena;
    struct arena scratch = { 0 };
    struct checker c = sbk_checker(decl, &scratch);
    c.session = NULL;
    c.diagnostics = NULL;
    c.node_count = 0;
    c.effects = facts->effects;
    /* The answer is kept, so it must not depend on how deep the first use lay. */
    unsigned depth = c.library->depth;
    c.library->depth = 0;
    if (decl->kind == DECL_FUNCTION && decl->body.end)
        sbk_check_body(&c, (struct syntax_errors){ 0 }, NULL);
    else if ((decl->kind == DECL_FIELD || decl->kind == DECL_VARIANT) && decl->value)
        sbk_check_bound_member(&c, decl, decl->span, false);
    c.library->depth = depth;
    arena_free(&scratch);
    return facts->effects;
}

static bool is_new(struct arena *arena, struct map *seen, struct str key)
{
    bool is_added;
    map_insert(arena, seen, arena_str(arena, key), &is_added);
    return is_added;
}

static void gather(struct arena *arena, struct reaches *all, const struct decl *first)
{
    struct arena scratch = { 0 };
    struct map seen = { 0 }, visited = { 0 };
    decl_vec queue = { 0 };
    vec_push(&scratch, &queue, first);
    for (size_t i = 0; i < queue.count; i++) {
        const struct effects *effects = effects_of(queue.items[i]);
        for (size_t j = 0; j < effects->own.list.count; j++) {
            struct sbk_reach reach = effects->own.list.items[j];
            reach.type_arguments = i ? NO_ID : reach.type_arguments;
            struct str key = reach.refusal.len ? reach.refusal
                             : reach.constant.len
                                 ? reach.constant
                                 : key_of(&reach.signature, sizeof reach.signature);
            if (is_new(&scratch, &seen, key))
                add_reach(arena, all, reach);
        }
        for (size_t j = 0; j < effects->callees.count; j++)
            if (is_new(&scratch, &visited, key_of(&effects->callees.items[j], sizeof(void *))))
                vec_push(&scratch, &queue, effects->callees.items[j]);
    }
    arena_free(&scratch);
}

const struct reaches *sbk_reaches_of(const struct decl *decl)
{
    struct effects *effects = effects_of(decl);
    if (effects->all)
        return effects->all;
    struct reaches *all = &effects->own;
    if (effects->callees.count || all->list.count > 1) {
        all = arena_new(effects->arena, struct reaches);
        gather(effects->arena, all, decl);
    }
    for (size_t i = 0; i < all->list.count; i++) {
        const struct sbk_reach *reach = &all->list.items[i];
        if (reach->refusal.len && (!all->refused || (reach->is_denied && !all->refused->is_denied)))
            all->refused = reach;
    }
    return effects->all = all;
}

static void note_uses(struct checker *c, struct span span, const struct decl *wrapper,
                      const struct reaches *reaches)
{
    struct arena *arena = c->session->arena;
    struct str owner = wrapper->parent ? sbk_short_name(c->types, sbk_type_of(wrapper->parent))
                                       : wrapper->module->self.name.text;
    struct str name =
        arena_printf(arena, "%.*s::%.*s", STR_ARG(owner), STR_ARG(wrapper->name.text));
    for (size_t i = 0; i < reaches->list.count; i++)
        vec_push(arena, c->session->request.uses,
                 { span, text_of_reach(c, &reaches->list.items[i]), name });
}

/* The open file's own wrappers are reported where they are declared. */
void sbk_note_wrapper(struct checker *c, struct span span, const struct decl *decl)
{
    if (c->effects)
        vec_push(c->effects->arena, &c->effects->callees, decl);
    if (!c->session || decl->module->is_open || !c->module->is_open ||
        (!c->diagnostics && !c->session->request.uses))
        return;
    const struct reaches *reaches = sbk_reaches_of(decl);
    if (c->session->request.uses)
        note_uses(c, span, decl, reaches);
    if (reaches->refused && reaches->refused->is_denied)
        sbk_report(c, span, CODE_DENIED, "%.*s", STR_ARG(reaches->refused->refusal));
    else if (reaches->refused)
        sbk_report(c, span, CODE_WRAPPER_NOT_EXPOSED, "'%.*s' cannot work with this catalog: %.*s",
                   STR_ARG(decl->name.text), STR_ARG(reaches->refused->refusal));
}

/* scopes.c: the chain of parameters, locals and labels. */
#include "lang/sobakasu/check/checker.h"

enum { FEW_LOCALS = 24 }; /* up to here a walk along the chain beats a table */

struct local *sbk_find_local(const struct checker *c, struct str name)
{
    if (c->locals.entries.count)
        return map_get(&c->locals, name);
    for (struct local *local = c->scope; local; local = local->outer) {
        struct str its = local->decl->name.text;
        if (its.len == name.len && its.ptr[0] == name.ptr[0] && str_eq(its, name))
            return local;
    }
    return NULL;
}

static void file_local(struct checker *c, struct local *local)
{
    struct map_entry *entry = map_insert(c->arena, &c->locals, local->decl->name.text, NULL);
    local->hidden = entry->pointer;
    entry->pointer = local;
}

static void file_chain(struct checker *c, struct local *local)
{
    if (local->outer)
        file_chain(c, local->outer);
    file_local(c, local);
}

static void link_local(struct checker *c, struct local *local)
{
    if (!local->decl->name.text.len)
        return;
    local->outer = c->scope;
    c->scope = local;
    c->local_count++;
    if (c->locals.entries.count)
        file_local(c, local);
    else if (c->local_count > FEW_LOCALS)
        file_chain(c, local);
}

void sbk_push_local(struct checker *c, const struct decl *decl, type_id type)
{
    struct local *local = arena_alloc(c->arena, sizeof *local);
    *local = (struct local){ decl, .type = type };
    link_local(c, local);
}

struct declared_local *sbk_declare_local(struct checker *c, struct name name, enum decl_kind kind,
                                         type_id type)
{
    struct declared_local *added = arena_alloc(c->arena, sizeof *added);
    added->decl = (struct decl){ kind, .name = name, .span = name.span, .module = c->module,
                                 .parent = c->owner };
    added->local = (struct local){ &added->decl, .type = type };
    link_local(c, &added->local);
    return added;
}

void sbk_leave_scope(struct checker *c, struct local *outer)
{
    for (; c->scope != outer; c->scope = c->scope->outer, c->local_count--) {
        const struct local *local = c->scope;
        const struct decl *decl = local->decl;
        if (c->locals.entries.count)
            map_find(&c->locals, decl->name.text)->pointer = local->hidden;
        if (c->hints_unused && !local->is_used && decl->kind == DECL_LOCAL &&
            decl->name.text.ptr[0] != '_')
            diagnostic_report(c->session->arena, c->session->request.diagnostics, decl->name.span,
                              &sbk_codes[CODE_UNUSED], "'%.*s' is never used",
                              STR_ARG(decl->name.text));
    }
}

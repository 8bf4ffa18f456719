/* aliases.c: the names that imports give, and which of them a written name goes through. */
#include "lang/candidates.h"
#include "lang/sobakasu/ide/ide.h"
#include "lang/sobakasu/ide/walk.h"

void sbk_aliases(const struct analysis *a, alias_vec *out)
{
    if (!text_spells(a->source.text, STR("as")))
        return;
    decl_foreach(decl, sbk_parse_alone(a)) {
        if (decl->flags & DECL_IS_ALIAS)
            vec_push(a->arena, out,
                     { sbk_bare_name(decl->name.text), sbk_bare_name(decl->value->path.name.text),
                       decl->flags & DECL_IS_PUBLIC });
    }
}

bool sbk_has_wildcard(struct str text)
{
    struct lexer lexer = sbk_lexer(text, (struct span){ 0, (uint32_t)text.len }, NO_CURSOR);
    for (bool is_in_use = false; lexer.token.kind != TOKEN_END; sbk_lex(&lexer)) {
        if (is_in_use && lexer.token.kind == TOKEN_STAR)
            return true;
        is_in_use =
            lexer.token.kind == TOKEN_USE || (is_in_use && lexer.token.kind != TOKEN_SEMICOLON);
    }
    return false;
}

/* ---- From a name to its alias ---- */

/* A search for how `name` comes to mean `target`. Imports may go in circles, so it keeps a list. */
struct trace {
    struct arena *arena;
    struct str name;
    const struct decl *target;
    module_vec exporters; /* whose public names it goes through */
};

static bool brings(const struct named *named, const struct decl *target)
{
    for (size_t i = 0; i < named->functions.count; i++) {
        if (named->functions.items[i] == target)
            return true;
    }
    return named->type == target || named->module == target || named->value == target;
}

/* `container` may be NULL, or an enum: a variant is declared where it is found. */
static void go_through(struct trace *trace, const struct decl *container)
{
    if (!container || container->kind != DECL_MODULE)
        return;
    for (size_t i = 0; i < trace->exporters.count; i++) {
        if (trace->exporters.items[i] == container->module)
            return;
    }
    vec_push(trace->arena, &trace->exporters, container->module);
}

static void go_along(struct trace *trace, struct module *module, const struct node *import_path)
{
    const struct node *base = import_path->path.base;
    if (base)
        go_through(trace, sbk_follow_import(module, base)->module);
}

static bool is_declared_in(const struct module *module, const struct trace *trace)
{
    const struct decl *target = trace->target;
    const struct module *home =
        target->kind == DECL_MODULE ? target->module->parent : target->module;
    return !target->parent && home && is_same_text(home->path, module->path) &&
           str_eq(target->name.text, trace->name);
}

/* In the order of lookup: declarations, aliases, imports by name, globs, and the prelude. */
static const struct decl *look_in(struct trace *trace, struct module *module, unsigned flags)
{
    if (is_declared_in(module, trace))
        return NULL;
    const struct decl *plain = NULL;
    for (const struct namesake *item = map_get(&sbk_load(module)->names, trace->name); item;
         item = item->next) {
        const struct decl *import = item->decl;
        if (import->kind != DECL_IMPORT || (import->flags & flags) != flags ||
            !brings(sbk_follow_import(module, import->value), trace->target))
            continue;
        if (import->flags & DECL_IS_ALIAS)
            return import;
        plain = plain ? plain : import;
    }
    if (plain) {
        go_along(trace, module, plain->value);
        return NULL;
    }
    decl_vec globs = sbk_globs_bringing(module, trace->name);
    for (size_t i = 0; i < globs.count; i++) {
        const struct decl *glob = globs.items[i];
        if ((glob->flags & flags) == flags &&
            brings(sbk_lookup_through(glob, trace->name), trace->target))
            go_through(trace, sbk_follow_import(module, glob->value)->module);
    }
    if (module->is_script && module->library->prelude && !trace->exporters.count)
        go_through(trace, &module->library->prelude->self);
    return NULL;
}

static bool can_be_imported(const struct decl *decl)
{
    return decl->kind == DECL_MODULE || decl->kind == DECL_VARIANT || sbk_declares_type(decl) ||
           (!decl->parent && (decl->kind == DECL_CONST || decl->kind == DECL_FUNCTION));
}

static const struct decl *alias_behind(struct module *module, const struct written_name *name)
{
    const struct node *node = name->typed->node;
    if (!node || !sbk_is_path(node) || !can_be_imported(name->decl))
        return name->import;
    struct trace trace = { module->arena, name->name.text, name->decl };
    const struct decl *alias = NULL;
    if (name->typed->role == ROLE_IMPORT)
        go_along(&trace, module, node);
    else if (node->path.base)
        go_through(&trace, name->container);
    else
        alias = look_in(&trace, module, 0);
    for (size_t i = 0; !alias && i < trace.exporters.count; i++)
        alias = look_in(&trace, trace.exporters.items[i], DECL_IS_PUBLIC);
    return alias;
}

const struct alias *sbk_alias_of(struct module *module, const struct written_name *name)
{
    const struct decl *import = alias_behind(module, name);
    if (!import)
        return NULL;
    struct alias alias = { sbk_bare_name(import->name.text),
                           sbk_bare_name(name->decl->name.text),
                           (import->flags & DECL_IS_PUBLIC) && !import->module->is_script,
                           { import->module->path, import->name.span.start } };
    return arena_copy(module->arena, &alias, sizeof alias);
}

/* imports.c: `use` lines and child modules. */
#include "lang/sobakasu/check/checker.h"

#include "lang/sobakasu/modules/spaces.h"

static void report_unknown_start(struct checker *c, struct name name)
{
    if (!c->diagnostics)
        return;
    struct nearest nearest = nearest_to(name.text);
    if (sbk_wants_suggestions(c))
        sbk_visit_import_starts(c->module, sbk_offer_to(&nearest));
    if (ascii_is_upper(name.text.ptr[0]) && sbk_clr_space(c->library, name.text))
        sbk_report(c, name.span, CODE_CLR_IMPORT,
                   "'use' imports library names only; write a .NET name in full, after 'extern'");
    else
        sbk_suggest(c,
                    sbk_report(c, name.span, CODE_UNKNOWN_MODULE,
                               "the library has no module '%.*s'", STR_ARG(name.text)),
                    name.span, &nearest);
}

static void report_unknown_step(struct checker *c, struct name name, const struct named *from,
                                bool is_last)
{
    const struct decl *container = from->module ? from->module : from->first;
    bool is_module = container->kind == DECL_MODULE;
    if (is_module && sbk_own_declaration(container->module, name.text)) {
        sbk_report(c, name.span, CODE_PRIVATE, "'%.*s' is private to the module '%.*s'",
                   STR_ARG(name.text), STR_ARG(container->name.text));
        return;
    }
    struct nearest nearest = nearest_to(name.text);
    if (sbk_wants_suggestions(c))
        sbk_visit_exports(container, sbk_offer_to(&nearest));
    bool lacks_module = is_module && (!is_last || !container->module->path);
    sbk_suggest(c,
                sbk_report(c, name.span, lacks_module ? CODE_UNKNOWN_MODULE : CODE_UNKNOWN_IMPORT,
                           "%s'%.*s' has no '%.*s'", is_module ? "the module " : "",
                           STR_ARG(container->name.text), STR_ARG(name.text)),
                name.span, &nearest);
}

/* A child is public by its declaration; today also by `public use child;`. */
static void check_access(struct checker *c, struct name name, struct module *parent,
                         const struct module *child)
{
    if (child->parent != parent || !parent->path || !child->path ||
        parent->path == c->module->path || sbk_load(parent)->syntax.has_errors ||
        (!is_earlier(c) && !c->module->is_script))
        return;
    const struct decl *declared = sbk_own_declaration(parent, name.text);
    bool is_declared = declared && declared->kind == DECL_CHILD;
    if (is_earlier(c) ? is_declared && (declared->flags & DECL_IS_PUBLIC)
                      : sbk_lookup_export(parent, name.text)->module != NULL)
        return;
    if (is_declared)
        sbk_report(c, name.span, CODE_PRIVATE_MODULE,
                   "'%.*s' is private to the module '%.*s'; import what that makes public",
                   STR_ARG(name.text), STR_ARG(parent->self.name.text));
    else if (is_earlier(c))
        sbk_report(c, name.span, CODE_UNDECLARED_MODULE,
                   "the module '%.*s' does not declare its child '%.*s'",
                   STR_ARG(parent->self.name.text), STR_ARG(name.text));
}

static enum meaning meaning_of(const struct decl *decl)
{
    if (!decl || decl->kind == DECL_MODULE)
        return decl ? MEANS_MODULE : MEANS_NOTHING;
    return sbk_declares_type(decl)       ? MEANS_TYPE
           : decl->kind == DECL_FUNCTION ? MEANS_FUNCTION
           : decl->kind == DECL_VARIANT  ? MEANS_VARIANT
                                         : MEANS_VALUE;
}

/* A prefix that several imports share is checked once. */
static void check_path(struct checker *c, const struct node *path, bool is_last)
{
    if (facts_of(c, path)->node)
        return;
    const struct node *base = path->path.base;
    if (base)
        check_path(c, base, false);
    const struct named *from = base ? sbk_follow_import(c->module, base) : NULL;
    const struct named *named = sbk_follow_import(c->module, path);
    struct typed *facts = enter_node(c, path, ROLE_IMPORT, NO_ID);
    facts->target = !is_last && named->module ? named->module : named->first;
    facts->meaning = meaning_of(facts->target);
    facts->overloads = named->functions.count ? &named->functions : NULL;
    if (facts->meaning == MEANS_TYPE || facts->meaning == MEANS_VARIANT)
        facts->type = sbk_type_of(facts->target);

    struct name name = path->path.name;
    if (named->module && sbk_load(named->module->module)->is_unreadable)
        sbk_report_unreadable(c, name.span, named->module->module);
    if (named->module && from && from->module)
        check_access(c, name, from->module->module, named->module->module);
    if (named->first || !name.text.len || (from && !from->first))
        return;
    if (named->is_unsure)
        sbk_report_unreadable(c, name.span, named->unreadable);
    else if (from)
        report_unknown_step(c, name, from, is_last);
    else
        report_unknown_start(c, name);
}

/* ---- One name, two meanings ---- */

static void report_clash(struct checker *c, const struct decl *import, const struct decl *other,
                         struct str name)
{
    enum sbk_code code = import->flags & DECL_IS_PUBLIC  ? CODE_EXPORT_AMBIGUOUS
                         : import->flags & DECL_IS_ALIAS ? CODE_ALIAS_TWICE
                                                         : CODE_IMPORT_AMBIGUOUS;
    sbk_note_other(c,
                   sbk_report(c, import->name.span, code,
                              "another import gives '%.*s' another meaning; rename one with 'as'",
                              STR_ARG(name)),
                   other);
}

static void check_name_is_new(struct checker *c, const struct decl *import,
                              const struct named *target)
{
    for (const struct namesake *item = map_get(&c->module->names, import->name.text);
         item && item->decl != import; item = item->next) {
        const struct decl *other = item->decl;
        if (other->kind != DECL_IMPORT || ((other->flags ^ import->flags) & DECL_IS_ALIAS))
            continue;
        if (!sbk_can_share_name(sbk_follow_import(c->module, other->value), target))
            report_clash(c, import, other, import->name.text);
        return;
    }
}

struct glob_check {
    struct checker *c;
    const struct decl *glob;
    bool has_reported;
};

static void check_globbed_name(void *context, const struct decl *decl)
{
    struct glob_check *check = context;
    struct module *module = check->c->module;
    struct str name = decl->name.text;
    decl_vec globs = sbk_globs_bringing(module, name);
    const struct namesake *own = map_get(&module->names, name);
    if (check->has_reported || globs.count < 2 || (own && own->last->decl->kind == DECL_IMPORT) ||
        sbk_can_share_name(sbk_lookup_through(globs.items[0], name),
                           sbk_lookup_through(check->glob, name)))
        return;
    check->has_reported = true;
    report_clash(check->c, check->glob, globs.items[0], name);
}

/* ---- Cycles, which only a library module can close ---- */

static bool leads_back(struct checker *c, struct module *start)
{
    module_vec queue = { 0 };
    struct map seen = { 0 };
    vec_push(c->arena, &queue, start);
    for (size_t i = 0; i < queue.count; i++) {
        struct module *module = queue.items[i];
        bool is_new = false;
        if (module == c->module->saved)
            return true;
        if (module && module->path)
            map_insert(c->arena, &seen, str_from(module->path), &is_new);
        decl_foreach(decl, is_new ? sbk_load(module)->syntax.declarations : NULL) {
            const struct decl *target =
                decl->kind == DECL_IMPORT ? sbk_follow_import(module, decl->value)->first : NULL;
            struct module *next = target ? target->module
                                  : decl->kind == DECL_CHILD
                                      ? map_get(&module->children, decl->name.text)
                                      : NULL;
            if (next)
                vec_push(c->arena, &queue, next);
        }
    }
    return false;
}

void sbk_check_import(struct checker *c, const struct decl *import)
{
    check_path(c, import->value, true);
    const struct named *target = sbk_follow_import(c->module, import->value);
    if (!c->diagnostics || !target->first)
        return;
    const struct decl *container = target->module ? target->module : target->first;
    struct name last = import->value->path.name;
    if (target->module && !container->module->path && c->dialect != DIALECT_UNSURE)
        sbk_report(c, last.span, CODE_UNKNOWN_MODULE,
                   "'%.*s' is only a folder; import a module in it", STR_ARG(last.text));
    else if (is_earlier(c) && c->module->saved && leads_back(c, container->module))
        sbk_report(c, last.span, CODE_MODULE_CYCLE,
                   "this import leads back to this module; move what both need into a third");
    else if (!(import->flags & DECL_IS_GLOB))
        check_name_is_new(c, import, target);
    else if (container->kind != DECL_MODULE && container->kind != DECL_ENUM)
        sbk_report(c, import->name.span, CODE_UNKNOWN_IMPORT, "'*' opens only a module or an enum");
    else
        sbk_visit_exports(
            container, (struct visitor){ check_globbed_name, &(struct glob_check){ c, import } });
}

void sbk_check_child(struct checker *c, const struct decl *decl)
{
    struct name name = decl->name;
    const struct module *child = map_get(&c->module->children, name.text);
    const struct decl *first = sbk_own_declaration(c->module, name.text);
    if (c->module->is_script && is_earlier(c))
        return; /* the earlier compiler ignores it */
    if (first && first != decl && first->kind == DECL_CHILD)
        sbk_report_twice(c, decl, first, CODE_CHILD_TWICE, "a module");
    else if (c->module->is_script)
        sbk_report(
            c, name.span, CODE_NO_CHILD_MODULE,
            "a script cannot declare a module; it can only 'use' those of the standard library");
    else if (c->module->saved && (!child || (!child->path && is_earlier(c))))
        sbk_report(c, name.span, CODE_NO_CHILD_MODULE,
                   "the library has no file for the module '%.*s'", STR_ARG(name.text));
}

/* usings.c: the `using` lines of a file that has a behaviour.
 *
 * Any library may bring a namespace, so one that is not known is seldom a sure mistake.
 */
#include "lang/udonsharp/check/rules.h"

/* The SDK's assemblies tell all of these, but for those that only the editor has. */
static bool would_be_known(const struct us_binder *b, struct str space)
{
    return b->r->image->knowledge == KNOWLEDGE_ASSEMBLIES && !us_may_lack_types(b->c) &&
           (str_starts_with(space, STR("VRC.SDK3.")) ||
            str_starts_with(space, STR("VRC.SDKBase.")) ||
            str_starts_with(space, STR("VRC.Udon.Common."))) &&
           str_find(space, STR("Editor")) == STR_NOT_FOUND &&
           str_find(space, STR("ClientSim")) == STR_NOT_FOUND;
}

static bool is_plain_using(const struct us_decl *decl)
{
    return decl->kind == US_DECL_USING && decl->type && !decl->is_broken && !decl->name.text.len &&
           !(decl->modifiers & US_STATIC);
}

static struct diagnostic *report_unknown(struct us_binder *b, struct span span)
{
    return us_error(b, span, US_CODE_NOT_IN_NAMESPACE, "there is no namespace '%.*s'",
                    STR_ARG(us_text(b, span)));
}

void us_check_usings(struct us_binder *b)
{
    const struct us_file *file = b->site.part->file;
    struct us_site top = { b->c, &(struct us_scope){ .outer = NULL } };
    if (!file->scope->has_unknown_using)
        return;
    us_decl_foreach(decl, us_tree_of(file)->members) {
        if (!is_plain_using(decl))
            continue;
        struct us_found found = us_resolve_name(&top, decl->type);
        struct str written = us_text(b, decl->type->span);
        if (found.meaning == US_MEANS_TYPE && !cs_namespace_exists(b->r, written) &&
            !us_may_lack_types(b->c))
            us_error(b, decl->type->span, US_CODE_USING_TYPE,
                     "'%.*s' is a type; name its namespace, or write 'using static'",
                     STR_ARG(written));
        else if (found.meaning != US_MEANS_NAMESPACE && would_be_known(b, written))
            report_unknown(b, decl->type->span);
    }
}

void us_report_misspelt_using(struct us_binder *b, struct str space)
{
    us_decl_foreach(decl, us_tree_of(b->site.part->file)->members) {
        if (!is_plain_using(decl))
            continue;
        struct span span = decl->type->span;
        struct nearest nearest = nearest_to(us_text(b, span));
        nearest.max_distance = nearest.wanted.len / 8;
        nearest_offer(&nearest, space);
        if (nearest.count && !cs_namespace_exists(b->r, nearest.wanted))
            us_suggest_names(b, report_unknown(b, span), span, nearest.names, nearest.count);
    }
}

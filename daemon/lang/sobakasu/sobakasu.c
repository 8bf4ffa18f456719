/* sobakasu.c: the language as its hosts see it, with the two operations that judge a whole file. */
#include "lang/sobakasu/checker.h"
#include "lang/sobakasu/features.h"
#include "lang/sobakasu/format/format.h"

static void check_file_kind(const struct analysis *a, const struct module *module,
                            diagnostic_vec *out)
{
    if (str_ends_with(str_from(a->source.path), STR(".editor.sobakasu")))
        diagnostic_add(a->arena, out, (struct span){ 0, 0 }, SEVERITY_ERROR, "editor-file",
                       "Sobakasu reserves .editor.sobakasu files and does not compile them");
    if (module->is_script)
        return;
    decl_foreach(decl, module->syntax.declarations) {
        bool is_state = decl->kind == DECL_STATE_BLOCK || decl->kind == DECL_STATE;
        if (is_state || decl->kind == DECL_BEHAVIOR || decl->kind > DECL_FUNCTION)
            diagnostic_add(a->arena, out, decl->name_span, SEVERITY_ERROR,
                           is_state ? "SBK4012" : "SBK4013", "a library has no %s",
                           is_state ? "state" : "behavior");
    }
}

static void diagnose(const struct analysis *a, diagnostic_vec *out)
{
    struct module *module = sbk_open_module(a, NO_CURSOR, out);
    check_file_kind(a, module, out);
    sbk_check_module(module, SBK_WHOLE_FILE, &(struct report){ a->arena, .diagnostics = out });
}

static struct str wrapper_name(struct arena *arena, const struct decl *wrapper)
{
    if (!wrapper)
        return STR("");
    const struct sbk_type *type = sbk_self_type(wrapper);
    struct str owner = type ? sbk_short_name(type) : wrapper->module->self.name;
    return arena_printf(arena, "%.*s::%.*s", STR_ARG(owner), STR_ARG(wrapper->name));
}

static void find_extern_uses(const struct analysis *a, extern_use_vec *out)
{
    struct reaches reaches = { 0 };
    sbk_check_module(sbk_open_module(a, NO_CURSOR, NULL), SBK_WHOLE_FILE,
                     &(struct report){ a->arena, .reaches = &reaches });
    for (size_t i = 0; i < reaches.list.count; i++) {
        const struct sbk_reach *reach = &reaches.list.items[i];
        struct str signature = reach->signature == NO_ID
                                   ? reach->constant
                                   : image_str(a->environment->image, reach->signature);
        vec_push(a->arena, out, { reach->span, signature, wrapper_name(a->arena, reach->wrapper) });
    }
}

const struct language sobakasu_language = {
    .id = "sobakasu",
    .suffix = ".sobakasu",
    .title = "Sobakasu",
    .comment = "//",
    .needs_library = true,
    .triggers = { ".", "::" },
    .cache_open = sbk_library_open,
    .cache_update = sbk_library_update,
    .cache_close = sbk_library_close,
    .diagnose = diagnose,
    .complete = sbk_complete,
    .hover = sbk_hover,
    .signature_help = sbk_signature_help,
    .definition = sbk_definition,
    .mentions = sbk_mentions,
    .judge_name = sbk_judge_name,
    .outline = sbk_outline,
    .folds = sbk_folds,
    .hints = sbk_hints,
    .highlights = sbk_highlights,
    .extern_uses = find_extern_uses,
    .format = sbk_format,
};

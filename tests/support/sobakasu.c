#include "tests/support/sobakasu.h"

#include "catalog/load.h"
#include "catalog/policy.h"
#include "lang/source.h"

struct workshop *workshop_open(const char *catalog, bool is_partial, const char *library,
                               const char *policy)
{
    struct workshop *shop = arena_new(test_arena(), struct workshop);
    struct loaded_catalog *loaded = arena_new(test_arena(), struct loaded_catalog);
    struct error err;
    scratch("");
    if (catalog_load(catalog, loaded, &err) != STATUS_OK ||
        (policy && policy_read(test_arena(), json_of(str_from(policy)), &shop->environment.policy,
                               &err) != STATUS_OK))
        die("%s", err.message);
    loaded->image.is_partial = is_partial;
    shop->environment.image = &loaded->image;
    shop->environment.library = library;
    shop->cache = sobakasu_language.cache_open(&shop->environment);
    return shop;
}

struct workshop *workshop_with(const char *library)
{
    return workshop_open(NULL, false, fixture_path(text_of("sobakasu/%s", library)), NULL);
}

struct analysis workshop_analysis(struct workshop *shop, struct str text)
{
    arena_reset(&shop->arena);
    struct source source = { "script.sobakasu", arena_str(&shop->arena, text) };
    return (struct analysis){ &shop->arena, &shop->environment, shop->cache, source };
}

struct analysis workshop_marked(struct workshop *shop, const char *marked, uint32_t *offset)
{
    struct str before, after;
    if (!str_cut(str_from(marked), STR("$"), &before, &after))
        die("no cursor in: %s", marked);
    *offset = (uint32_t)before.len;
    return workshop_analysis(shop, arena_concat(test_arena(), before, after));
}

struct completions complete_at(const struct analysis *a, uint32_t offset)
{
    struct completions list = { a->arena, a->source.text, offset, .word = { offset, offset } };
    sobakasu_language.complete(a, offset, &list);
    completions_finish(&list);
    return list;
}

const struct completion *completion_named(const struct completions *list, struct str label)
{
    for (size_t i = 0; i < list->items.count; i++)
        if (str_eq(list->items.items[i].label, label))
            return &list->items.items[i];
    return NULL;
}

const char *diagnostics_in_brief(const struct analysis *a)
{
    diagnostic_vec found = source_diagnose(&sobakasu_language, a);
    struct buf brief = { .arena = a->arena };
    for (size_t i = 0; i < found.count; i++)
        buf_printf(&brief, "%s%s@%.*s", i ? " " : "", found.items[i].code,
                   STR_ARG(span_text(a->source.text, found.items[i].span)));
    return buf_str(&brief).ptr;
}

token_vec tokens_and_comments(struct str text)
{
    token_vec tokens = { 0 };
    struct lexer lexer = sbk_lexer_with_comments(text);
    for (; lexer.token.kind != TOKEN_END; sbk_lex(&lexer))
        vec_push(test_arena(), &tokens, lexer.token);
    return tokens;
}

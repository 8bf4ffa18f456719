/* sobakasu.h: running the Sobakasu language in process, on text that marks its cursor with `$`. */
#ifndef TESTS_SOBAKASU_H
#define TESTS_SOBAKASU_H

#include "lang/completions.h"
#include "lang/sobakasu/syntax/lexer.h"
#include "tests/support/harness.h"

struct workshop {
    struct environment environment;
    void *cache;
    struct arena arena; /* reset by each workshop_analysis */
};

/* `catalog` is a path, or NULL for the starter, which then counts as complete unless `is_partial`.
 * `library` and `policy`, the text of a tsuyu.json, may be NULL. */
struct workshop *workshop_open(const char *catalog, bool is_partial, const char *library,
                               const char *policy);

/* The starter catalog with a library under tests/fixtures/sobakasu. */
struct workshop *workshop_with(const char *library);

struct analysis workshop_analysis(struct workshop *shop, struct str text);

/* The same without the text's `$`, whose place becomes *offset. */
struct analysis workshop_marked(struct workshop *shop, const char *marked, uint32_t *offset);

struct completions complete_at(const struct analysis *a, uint32_t offset);
const struct completion *completion_named(const struct completions *list, struct str label);

/* `code@text` for each diagnostic, joined by spaces. */
const char *diagnostics_in_brief(const struct analysis *a);

typedef VEC(struct token) token_vec;

token_vec tokens_and_comments(struct str text);

#endif

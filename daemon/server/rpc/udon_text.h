/* udon_text.h: udon/resolve for a caller in this process, with no message in either direction.
 *
 * For thousands of queries, parsing the requests and the replies would be most of the work.
 */
#ifndef SERVER_RPC_UDON_TEXT_H
#define SERVER_RPC_UDON_TEXT_H

#include "describe/page.h"
#include "project/supplement.h"
#include "resolve/query.h"

struct text_question {
    const struct image *image;
    const struct policy *policy;
    struct project_supplement *supplement;
    enum rule_set rules;
    bool wants_json;
    enum page_format format; /* otherwise */
    struct str query;
};

/* Appends the method's result, or the text of it. Fails as the method does. */
enum status udon_resolve_text(struct arena *arena, const struct text_question *question,
                              struct buf *out, bool *is_resolved, struct error *err);

#endif

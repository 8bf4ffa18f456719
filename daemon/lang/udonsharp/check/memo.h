/* memo.h: the resolver's recent answers, for uses that C# binds and UdonSharp accepts.
 *
 * Code asks the same few hundred questions over and over: int + int, transform.position. The table
 * has a fixed size, and a new answer replaces whichever has its place.
 */
#ifndef UDONSHARP_CHECK_MEMO_H
#define UDONSHARP_CHECK_MEMO_H

#include "lang/udonsharp/declare/compilation.h"
#include "resolve/csharp/bind.h"

enum { US_MEMO_KEY_WORDS = 24 };

/* What is asked besides the query. */
enum us_asking { US_ASKING_USE, US_ASKING_COMPOUND, US_ASKING_ASSIGNMENT };

struct us_memo_key {
    uint32_t length; /* 0 if the question is too long to keep */
    uint32_t words[US_MEMO_KEY_WORDS];
};

void us_memo_key(const struct us_compilation *c, const struct query *query, enum us_asking asking,
                 struct us_memo_key *key);

/* The answer has no candidates, and of its arguments only their count. */
bool us_memo_find(struct us_compilation *c, const struct us_memo_key *key, struct cs_bound *bound,
                  extern_id *signature);
void us_memo_keep(struct us_compilation *c, const struct us_memo_key *key,
                  const struct cs_bound *bound, extern_id signature);

/* The same for the types that a variable may have. */
bool us_memo_has_slot(struct us_compilation *c, type_id type);
void us_memo_keep_slot(struct us_compilation *c, type_id type);

#endif

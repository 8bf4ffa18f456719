/* findings.h: what checking one declaration yields. */
#ifndef UDONSHARP_CHECK_FINDINGS_H
#define UDONSHARP_CHECK_FINDINGS_H

#include "lang/udonsharp/declare/compilation.h"

enum us_code {
#define CODE(name, ...) US_CODE_##name,
#include "lang/udonsharp/diagnostics.def"
#undef CODE
    US_CODE_COUNT,
};

extern const struct code us_codes[US_CODE_COUNT];

/* A mention, in code that UdonSharp would compile, that makes it compile something else too. */
struct us_use {
    const struct us_member *from; /* NULL if the mention is in a class's head */
    struct span span;             /* from the start of that member, which edits may move */
    struct us_type *type;
    struct us_member *member;   /* of that type; or NULL */
    struct type_list arguments; /* of a generic method; in the lasting arena */
    bool is_direct;             /* a call that stays within one program, and shares its variables */
};

struct us_findings {
    struct arena *arena;
    diagnostic_vec syntax; /* the parser's */
    diagnostic_vec csharp; /* they stand whether or not UdonSharp compiles the code */
    diagnostic_vec udon;   /* they stand only if it does */
    VEC(struct us_use) uses;
    extern_use_vec *externs; /* or NULL */
    size_t *suggestions;     /* how many more near misses may be searched for; NULL for none */
    bool is_dormant;         /* given by the caller; see reach.h */
};

static inline bool us_has_findings(const struct us_findings *findings)
{
    return findings->syntax.count || findings->csharp.count || findings->udon.count;
}

/* Whether a fix may still be searched for. */
static inline bool us_take_suggestion(struct us_findings *findings)
{
    if (!findings->suggestions || !*findings->suggestions)
        return false;
    --*findings->suggestions;
    return true;
}

/* Whether UdonSharp can compile a member at all. Of the others, only the syntax is checked. */
bool us_can_be_compiled(const struct us_member *member);

/* Checks a member's signature and bodies, a generic method's with `arguments` if there are any. The
 * findings' uses are in the resolver's arena. */
void us_check_member(struct us_compilation *c, struct us_member *member, struct type_list arguments,
                     struct us_findings *findings);

/* Whether a class is a behaviour, or would be one if the name of its base were right. */
bool us_is_meant_as_behaviour(struct us_compilation *c, const struct us_part *part);

/* Checks a type's head: its name, attributes and bases. */
void us_check_part(struct us_compilation *c, const struct us_part *part,
                   struct us_findings *findings);

void us_add_problems(struct us_findings *findings, us_problem_vec problems);

/* The fix that puts an attribute above a declaration of `file`. */
void us_offer_attribute(struct us_compilation *c, struct arena *arena,
                        struct diagnostic *diagnostic, const struct us_member *member,
                        const char *space, const char *name);

#endif

/* body.h: a body with what each of its nodes means, for features to read. */
#ifndef UDONSHARP_CHECK_BODY_H
#define UDONSHARP_CHECK_BODY_H

#include "lang/udonsharp/declare/lookup.h"
#include "resolve/csharp/bind.h"

enum us_local_kind {
    US_LOCAL_VARIABLE,
    US_LOCAL_PARAMETER, /* a setter's `value` too */
    US_LOCAL_CONSTANT,
    US_LOCAL_ITERATOR, /* of a foreach */
    US_LOCAL_METHOD,
};

struct us_local {
    struct us_name name;
    enum us_local_kind kind;
    type_id type;
    struct span scope; /* it can be named from its declaration to the end of this */
    struct us_constant constant;

    /* The binder's own. */
    struct us_local *hidden; /* what its name meant before */
    uint64_t flow_bit;       /* while it may be unassigned */
    bool is_declared;        /* the walk has passed its declaration */
};

typedef VEC(struct us_local *) us_local_vec;

/* A call's fact is also on the name that is called, and a declaration's on its variable. A node
 * that the binder passed over has US_MEANS_ERROR, and its other fields say nothing. */
struct us_fact {
    enum us_meaning meaning;
    type_id type;
    struct str space;
    struct us_constant constant;
    const struct us_local *local; /* or NULL */
    member_id member;             /* or NO_ID; us_member_of leads to its declaration */
    extern_id signature;          /* or NO_ID */
    struct str refusal;           /* why UdonSharp rejects this use; or empty */
    cs_candidate_vec candidates;  /* of a call, a `new` or an indexer */
};

struct us_typed_body {
    struct us_site site;        /* its `part` and `member` may be NULL */
    const struct us_decl *decl; /* the member or accessor; NULL if the offset is in no body */
    struct us_body syntax;
    struct us_fact *facts; /* by node id */
    us_local_vec locals;   /* in the order in which their scopes open */
    bool is_static;        /* it has no `this` */
};

/* Binds the body around an offset, broken or not, in the analysis' arena. `file` is what
 * us_compilation_enter gave. */
struct us_typed_body us_typed_body_at(const struct analysis *a, struct us_file *file,
                                      uint32_t offset);

/* The same, parsed as it will be once a name is typed at the offset. */
struct us_typed_body us_typed_body_completing(const struct analysis *a, struct us_file *file,
                                              uint32_t offset);

#endif

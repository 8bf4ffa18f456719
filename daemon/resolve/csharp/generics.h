/* generics.h: inferring a method's type arguments, and checking constraints. */
#ifndef RESOLVE_CSHARP_GENERICS_H
#define RESOLVE_CSHARP_GENERICS_H

#include "resolve/csharp/conversions.h"
#include "resolve/query.h"

/* The parameter that one argument fills. In an expanded `params` list, that is one element. */
struct cs_formal {
    type_id declared; /* as the member declares it */
    type_id type;     /* with type arguments filled in */
    enum passing passing;
    uint32_t parameter;                 /* its position among the member's */
    enum cs_conversion_kind conversion; /* how the argument gets there */
};

/* `formals` has an item for each argument. False if some type parameter is left undecided. */
bool cs_infer(struct resolver *r, size_t arity, const struct cs_formal *formals,
              struct argument_list arguments, struct type_list *inferred);

/* The one type to which all the others convert, or NO_ID. */
type_id cs_widest(struct resolver *r, type_vec types);

struct cs_violation {
    const char *code; /* NULL if there is none */
    struct str message;
};

struct cs_violation cs_check_method_constraints(struct resolver *r, const struct cs_member *method,
                                                struct type_list type_arguments);

/* The same for every generic type that `type` mentions, such as NativeArray<string>. */
struct cs_violation cs_check_type_constraints(struct resolver *r, type_id type);

#endif

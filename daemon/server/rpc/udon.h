/* udon.h: what the handlers of the udon/ methods share.
 *
 * Each result ends with `diagnostics`. An unknown type name goes there and reads as the error type,
 * which has no members and no capabilities, so a handler need not treat it apart.
 */
#ifndef SERVER_RPC_UDON_H
#define SERVER_RPC_UDON_H

#include "resolve/members.h"
#include "resolve/spelling.h"
#include "server/request.h"

struct udon_call {
    struct request *req;
    struct json_writer *out;
    struct resolver *r;
    struct speller speller;
    struct resolution answer; /* holds the diagnostics */
};

/* udon.c: parameters. An optional one that is absent leaves the value as it was. */
enum status udon_param_type(struct udon_call *call, const char *name, enum presence presence,
                            enum type_role role, type_id *type);
enum status udon_param_types(struct udon_call *call, const char *name, enum presence presence,
                             struct type_list *types);

/* udon_write.c */
void udon_write_type(struct udon_call *call, const char *key, type_id type);
void udon_write_types(struct udon_call *call, const char *key, struct type_list types);
void udon_write_signature(struct udon_call *call, const char *key, extern_id id); /* or null */
void udon_write_operands(struct udon_call *call, struct plan plan);
void udon_write_generic_parameters(struct udon_call *call, struct range parameters);
void udon_write_sync_modes(struct udon_call *call, const char *key, type_id type);

/* A member's fields, into an open object. `signature` is the extern that reaches it, or NO_ID. */
void udon_write_member_fields(struct udon_call *call, member_id id, extern_id signature);
void udon_write_member(struct udon_call *call, const char *key, member_id member,
                       extern_id signature);

/* udon_resolve.c */
enum status udon_resolve(struct udon_call *call);

/* udon_types.c */
enum status udon_type(struct udon_call *call);
enum status udon_constant(struct udon_call *call);
enum status udon_array(struct udon_call *call);
enum status udon_sync(struct udon_call *call);

/* udon_members.c */
enum status udon_members(struct udon_call *call);
enum status udon_operators(struct udon_call *call);
enum status udon_exact_operator(struct udon_call *call);
enum status udon_check_type_arguments(struct udon_call *call);

/* udon_explore.c */
enum status udon_signature(struct udon_call *call);
enum status udon_search(struct udon_call *call);

#endif

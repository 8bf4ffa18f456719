/* udon.h: what the handlers of the udon/ methods share.
 *
 * Each result ends with `diagnostics`. An unknown type name goes there and reads as the error type,
 * which has no members and no capabilities, so a handler need not treat it apart.
 */
#ifndef SERVER_RPC_UDON_H
#define SERVER_RPC_UDON_H

#include "describe/describe.h"
#include "resolve/spelling.h"
#include "server/request.h"

enum knowledge_need { NEED_CATALOG, NEED_SUPPLEMENT, NEED_DOCUMENTATION };

/* What resolving a query takes. */
static inline enum knowledge_need need_of_rules(enum rule_set rules)
{
    return rules == RULES_SOBAKASU ? NEED_CATALOG : NEED_SUPPLEMENT;
}

struct udon_call {
    struct request *req;
    const json_t *params; /* the request's, or the options of one query of a list; may be NULL */
    struct json_writer *out;
    struct resolver *r; /* points to the next */
    struct resolver resolver;
    struct speller speller;
    struct resolution answer; /* holds the diagnostics */
    /* With the parameter `format`, a handler describes its answer instead of writing most fields.
     */
    bool wants_text;
    struct describer describer;
    struct resolver handles; /* on the catalog's own image, where `r` may be on the supplement */
    uint64_t first_handle;
    bool is_in_list, wants_shapes;
    struct map mentioned; /* for those: each spelling that was written, to its type */
};

/* udon_read.c. A type is a spelling or a handle. An optional parameter that is absent leaves the
 * value as it was. */

/* Reads the parameters that all methods have. The call must not move afterwards. */
enum status udon_call_begin(struct udon_call *call, struct request *req, enum rule_set rules,
                            enum knowledge_need need);
enum status udon_mind_text(struct udon_call *call, struct str text); /* see request_mind_time */
enum status udon_param_rules(struct request *req, const json_t *object, enum rule_set *rules);
enum status udon_param_type(struct udon_call *call, const char *name, enum presence presence,
                            enum type_role role, type_id *type);
enum status udon_param_types(struct udon_call *call, const char *name, enum presence presence,
                             struct type_list *types);

/* Each fills a part of a query that has its `rules`: all of it from the parameters, or from text.
 */
enum status udon_read_query(struct udon_call *call, struct query *query);
enum status udon_read_text(struct udon_call *call, struct str text, struct query *query);

/* Or piece by piece, once it has its kind and member. The last two read the parameters: type
 * arguments and `abi`, and then what may go with text too. */
enum status udon_read_subject(struct udon_call *call, const json_t *value, struct query *query);
enum status udon_read_arguments(struct udon_call *call, const char *name, const json_t *array,
                                struct range range, struct argument_list *list);
enum status udon_read_details(struct udon_call *call, struct query *query);
enum status udon_read_modifiers(struct udon_call *call, struct query *query);

/* udon_handles.c */
enum { NO_HANDLE = 0 };
uint64_t udon_first_handle(const struct image *catalog);
uint64_t udon_handle_of(struct udon_call *call, type_id type);
enum status udon_read_handle(struct udon_call *call, const json_t *handle, type_id *type);

/* udon_write.c */
struct str udon_mention(struct udon_call *call,
                        type_id type); /* its spelling, noted for `shapes` */
void udon_write_diagnostics(struct udon_call *call);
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
void udon_write_resolution(struct udon_call *call); /* `answer`, but for its diagnostics */

/* What a caller does besides pushing: conversions, a params array, and defaults. */
void udon_write_preparations(struct udon_call *call, const struct selection *selection,
                             bool always_lists_conversions);

/* udon_many.c */
enum status udon_resolve_many(struct request *req);

/* udon_index.c */
enum status udon_exists(struct udon_call *call);
enum status udon_namespaces(struct udon_call *call);

/* udon_types.c */
void udon_write_shapes(struct udon_call *call);
void udon_write_type_info(struct udon_call *call, type_id type, bool has_members); /* or NO_ID */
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
void udon_write_extern(struct udon_call *call, struct str signature); /* as udon/signature does */
enum status udon_signature(struct udon_call *call);
enum status udon_search(struct udon_call *call);

/* udon_show.c */
enum status udon_show(struct udon_call *call);
enum status udon_events(struct udon_call *call);

#endif

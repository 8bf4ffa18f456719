/* checker.h: what the parts of the checker share.
 *
 * Typing is one pass from left to right, as the compiler's is. Every node is visited, also after a
 * mistake. A mistake is reported once and gives the error type, about which nothing more is said.
 * The rules are the earlier compiler's, which can be run. Where today's is known to differ a rule
 * asks for the dialect; where it may differ, only the earlier dialect is held to the rule.
 */
#ifndef SOBAKASU_CHECK_CHECKER_H
#define SOBAKASU_CHECK_CHECKER_H

#include "base/nearest.h"
#include "lang/sobakasu/check/typed.h"
#include "lang/sobakasu/diagnostics.h"

/* What an expression gives. After a mistake it counts as constant, so that no other follows. */
struct sbk_value {
    type_id type;
    uint32_t is_constant; /* as a bool, it would leave padding that stalls each copy */
    int64_t number;       /* of a constant integer; a u64 keeps its bits */
};

static inline struct sbk_value computed(type_id type)
{
    return (struct sbk_value){ type, sbk_is_vague(type) };
}

/* How a function was named. */
enum route {
    ROUTE_NAME,
    ROUTE_MODULE,
    ROUTE_INSTANCE, /* an operator too */
    ROUTE_STATIC,
    ROUTE_STATE,       /* state.f */
    ROUTE_BEHAVIOR,    /* behavior::f */
    ROUTE_UNQUALIFIED, /* a function of the behavior, or a receiver, by its name alone */
};

/* What a path stands for, before anything is called or built. Every name makes one, and it is
 * returned in two registers. */
struct path_meaning {
    uint16_t kind;  /* enum meaning */
    uint16_t route; /* enum route */
    type_id type;   /* a value's, a type's own, or the one that has the function */
    union {
        const struct decl *decl;   /* or NULL */
        const decl_vec *overloads; /* of MEANS_FUNCTION */
    };
};

static inline struct path_meaning no_meaning(type_id vague_type)
{
    return (struct path_meaning){ MEANS_NOTHING, .type = vague_type };
}

static inline struct path_meaning value_meaning(type_id type, const struct decl *decl)
{
    return (struct path_meaning){ MEANS_VALUE, .type = type, .decl = decl };
}

static inline struct path_meaning function_meaning(const decl_vec *overloads, enum route route,
                                                   type_id type)
{
    return (struct path_meaning){ MEANS_FUNCTION, route, type, .overloads = overloads };
}

/* `implementation a::B = extern ...`, which declares no type and names none. */
static inline bool sbk_binds_other_than_name(const struct decl *implementation)
{
    return implementation->value && !implementation->generics &&
           implementation->annotation->kind != NODE_GENERIC;
}

/* ---- What is kept ---- */

enum progress { PROGRESS_NONE, PROGRESS_BUSY, PROGRESS_DONE };

struct decl_facts {
    type_id type;
    uint8_t progress;
    bool is_used, is_duplicate, has_signature_checked;
    bool lacks_parameters; /* an event */
    bool is_at_fault;      /* see cascades.c */
    union {
        int64_t number;          /* of a constant */
        struct routine *routine; /* in the open file */
    };
    struct effects *effects; /* see reaches.c */
};

enum { RECENT_VIEW_COUNT = 32 };

struct module_facts {
    struct decl_facts *decls; /* by index */
    struct session *session;  /* of the open file */
    bool has_tables, has_wrappers;
    module_vec neighbours;
    struct map tables, views;                     /* members.c */
    struct view *recent_views[RECENT_VIEW_COUNT]; /* by the low bits of their types */
    struct map wrappers;                          /* the binding that it sees for each .NET type */
    struct map layouts;                           /* layout.c */
};

/* A body of the open file, or a generic one with its type's arguments. */
struct routine {
    const struct decl *decl;
    type_id self_type;   /* of a generic one; otherwise NO_ID */
    struct span use;     /* where the open file first needed a generic one */
    struct range calls;  /* in the session's */
    uint32_t order, low; /* graph.c */
    bool is_stacked, is_reached;
    bool needs_state, needs_behavior; /* migration.c */
};

struct call_edge {
    struct routine *caller, *callee;
    struct span path, name; /* `behavior::f`, and `f` */
    uint8_t route;
    bool is_send, has_list, passes_state;
    bool is_doubtful; /* the call is in error, so it may mean another overload */
    bool is_dead;     /* after a return or an endless loop, where the compiler emits nothing */
};

/* A mistake that the compiler meets only when it emits the routine's code. */
struct late_mistake {
    struct routine *routine;
    struct span span, statement;
    struct str message;
};

/* A diagnostic, and what it may have in common with others. */
struct cause {
    size_t diagnostic;
    struct str key;
};

/* The check of one open file. */
struct session {
    struct arena *arena;
    struct check_request request;
    struct typed_file *file;
    bool wants_hints, has_broken_body, has_reported_unreadable;
    VEC(struct routine *) routines;
    VEC(struct routine *) instances; /* the generic ones among them */
    VEC(struct call_edge) calls;
    VEC(struct late_mistake) late_mistakes;
    struct map instances_by_key, instantiated, signatures, choices, events;
    VEC(struct cause) causes;
    const struct decl *state_block;
    VEC(uint32_t) bare_state_uses;  /* where `state.` is missing */
    VEC(size_t) awaiting_migration; /* diagnostics that migration.c can mend */
};

/* ---- The check of one declaration or body ---- */

/* A local or a label, which the tree has no declaration for. A local's `list` is where `mutable`
 * would go, if it may. */
struct declared_local {
    struct decl decl;
    struct local local;
};

struct checker {
    struct library *library;
    struct sbk_types *types;
    struct module *module; /* where the text stands */
    struct module *viewer; /* whose members are seen: the open file, for a library's generic body */
    enum dialect dialect;
    struct session *session;     /* NULL in a library, and in any check that must leave no trace */
    diagnostic_vec *diagnostics; /* NULL while silent */
    struct arena *arena;         /* lasts as long as `nodes` */
    const struct decl *owner;
    type_id self_type;
    struct type_list type_arguments; /* of `self_type`, in a generic body */

    struct typed *nodes, spare; /* the spare takes what is not kept */
    uint32_t first_id, node_count;

    struct local *scope;
    size_t local_count;
    struct map locals; /* only once there are many */
    struct loop *loop;
    const struct node *statement; /* the innermost; NULL outside a body */
    const struct node *written;   /* the target of the assignment that is being checked */
    type_id result;
    bool has_result_value, is_reachable, has_reported_state, hints_unused;
    uint32_t lost_names_at;            /* from here on a mistake may have cost a variable; or 0 */
    span_vec damage;                   /* of a body with syntax errors */
    diagnostic_vec *sound_diagnostics; /* `diagnostics` in the statements of it that parsed */
    struct span early_state; /* of a state member that an initializer read before it had a type */
    struct routine *routine; /* or NULL */
    struct effects *effects; /* or NULL */
};

static inline bool is_earlier(const struct checker *c)
{
    return c->dialect == DIALECT_EARLIER;
}

static inline bool is_today(const struct checker *c)
{
    return c->dialect == DIALECT_TODAY;
}

static inline struct typed *facts_of(struct checker *c, const struct node *node)
{
    uint32_t index = node->id - c->first_id;
    return index < c->node_count ? &c->nodes[index] : &c->spare;
}

/* Starts a node's facts. */
static inline struct typed *enter_node(struct checker *c, const struct node *node,
                                       enum node_role role, type_id expected)
{
    struct typed *facts = facts_of(c, node);
    *facts = (struct typed){ node,
                             .scope = c->scope,
                             .type = SBK_ERROR_TYPE,
                             .expected = expected,
                             .signature = NO_ID,
                             .role = role };
    return facts;
}

static inline struct str key_of(const void *object, size_t size)
{
    return (struct str){ object, size };
}

/* For a map that keeps it. */
static inline struct str kept_key(struct arena *arena, const void *object, size_t size)
{
    return key_of(arena_copy(arena, object, size), size);
}

static inline struct span empty_at(uint32_t offset)
{
    return (struct span){ offset, offset };
}

/* ---- signatures.c ---- */

struct module_facts *sbk_module_facts(struct module *module);

static inline struct decl_facts *sbk_decl_facts(const struct decl *decl)
{
    struct module_facts *facts = decl->module->facts;
    return &(facts ? facts : sbk_module_facts(decl->module))->decls[decl->index];
}

/* As sbk_type_of, for what uses the declaration. */
static inline type_id type_in_use(const struct decl *decl)
{
    const struct decl_facts *facts = sbk_decl_facts(decl);
    type_id type = facts->progress == PROGRESS_NONE ? sbk_type_of(decl) : facts->type;
    return facts->is_at_fault ? SBK_ERROR_TYPE : type;
}

/* For the nodes outside the declaration's body. It speaks only in the open file. */
struct checker sbk_checker(const struct decl *decl, struct arena *arena);

type_id sbk_constant_type(struct checker *c, const struct decl *constant, struct span use);

/* ---- bodies.c ---- */

/* Parses and checks the owner's body, and gives a binding's result. `out` may be NULL. */
type_id sbk_check_body(struct checker *c, struct syntax_errors errors, struct typed_body *out);
void sbk_check_return(struct checker *c, const struct node *node);

/* ---- scopes.c ---- */

struct local *sbk_find_local(const struct checker *c, struct str name);
void sbk_push_local(struct checker *c, const struct decl *decl, type_id type);
struct declared_local *sbk_declare_local(struct checker *c, struct name name, enum decl_kind kind,
                                         type_id type);
void sbk_leave_scope(struct checker *c, struct local *outer);

/* ---- report.c. Each takes and gives NULL for a diagnostic that is not made. ---- */

struct diagnostic *sbk_report(struct checker *c, struct span span, enum sbk_code code,
                              const char *format, ...) PRINTF_LIKE(4, 5);

/* Adds "; ..." to the message. */
void sbk_advise(struct checker *c, struct diagnostic *diagnostic, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Without a title it is "Change to ...". */
struct fix *sbk_add_fix(struct checker *c, struct diagnostic *diagnostic, const char *title,
                        struct span span, struct str text);
void sbk_report_late(struct checker *c, struct span span, const char *format, ...)
    PRINTF_LIKE(3, 4);
void sbk_report_unreadable(struct checker *c, struct span span, const struct module *module);

/* "there is already a `sort` named ...", with a note at the first. */
void sbk_report_twice(struct checker *c, const struct decl *decl, const struct decl *first,
                      enum sbk_code code, const char *sort);
void sbk_note_other(struct checker *c, struct diagnostic *diagnostic, const struct decl *other);

const char *sbk_show(struct checker *c, type_id type);
struct str sbk_text_of(const struct checker *c, struct span span);
const char *sbk_show_signature(struct checker *c, const struct decl *function, type_id whole);

/* Adds items to a list in braces that ends at `close`, after `last` or, if that is NULL, alone. */
void sbk_offer_items(struct checker *c, struct diagnostic *diagnostic, const char *title,
                     const struct node *last, uint32_t close, str_vec items);

/* ---- cascades.c ---- */

/* Around a statement or a tail. The second takes what the first gives. */
struct surroundings {
    const struct node *statement;
    diagnostic_vec *diagnostics;
};

void sbk_judge_damage(struct checker *c, const struct node *statement);

static inline struct surroundings enter_statement(struct checker *c, const struct node *statement)
{
    struct surroundings outer = { c->statement, c->diagnostics };
    c->statement = statement;
    if (c->damage.count)
        sbk_judge_damage(c, statement);
    return outer;
}

static inline void leave_statement(struct checker *c, struct surroundings outer)
{
    c->statement = outer.statement;
    c->diagnostics = outer.diagnostics;
}

/* Whether the statement is silenced by a syntax error, in a check that reports. */
static inline bool is_in_damage(const struct checker *c)
{
    return c->sound_diagnostics && !c->diagnostics;
}

/* The declaration contradicts itself, so nothing that uses it is held to its type. */
void sbk_find_fault(struct checker *c, const struct decl *decl);

/* From that offset on, a name that is unknown may be one that a mistake failed to declare. */
void sbk_lose_names(struct checker *c, uint32_t offset);

/* The value is of the wrong type. If it comes from a parameter, that is at fault. */
void sbk_blame(struct checker *c, const struct node *value);

/* As sbk_member_type, for what uses the member. */
type_id sbk_part_type(const struct decl *part, type_id whole);

/* Diagnostics of one `key` are told as one. With a `scope`, only those that share it are. */
void sbk_note_cause(struct checker *c, const struct diagnostic *diagnostic, struct str key,
                    const void *scope);
void sbk_note_missing_member(struct checker *c, struct diagnostic *diagnostic,
                             const struct decl *type, struct str name);
void sbk_join_repeats(struct session *session);

/* The statement or the initializer, as a scope. */
static inline const void *current_scope(const struct checker *c)
{
    return c->statement ? (const void *)c->statement : c->owner;
}

/* Its message so far is its key. Returns it. */
struct diagnostic *sbk_once(struct checker *c, struct diagnostic *diagnostic, const void *scope);

/* ---- conversions.c ---- */

/* Whether the value can be stored. If not it is reported; `place` and `name` say where. */
bool sbk_check_stored(struct checker *c, const struct node *node, type_id found, type_id wanted,
                      enum sbk_code code, const char *place, struct str name);

/* Says what to write in place of the node, which is a whole expression unless `is_operand`. */
void sbk_advise_conversion(struct checker *c, struct diagnostic *diagnostic,
                           const struct node *node, type_id found, type_id wanted, bool is_operand);
struct str sbk_plain_value(struct checker *c, type_id type); /* one to start from; or empty */
bool sbk_is_number_literal(const struct node *node);

/* Records how an argument fits, and warns if it is widened. */
void sbk_note_passed(struct checker *c, const struct node *node, type_id found, type_id wanted);

/* ---- suggestions.c ---- */

void sbk_suggest(struct checker *c, struct diagnostic *diagnostic, struct span span,
                 const struct nearest *nearest);
/* Lists the fields or the variants, where no near miss was found. */
void sbk_advise_members(struct checker *c, struct diagnostic *diagnostic, const struct decl *owner);
bool sbk_wants_suggestions(const struct checker *c); /* whether they are still worth the search */
struct visitor sbk_offer_to(struct nearest *nearest);

/* Each gives the error type, or the unknown one where the name may yet exist. */
type_id sbk_report_unknown_name(struct checker *c, const struct node *node, enum node_role role);
type_id sbk_report_unknown_export(struct checker *c, const struct node *path,
                                  struct module *module);
type_id sbk_report_unknown_member(struct checker *c, const struct node *path, type_id type,
                                  bool is_static);
type_id sbk_report_unknown_clr_path(struct checker *c, const struct node *path, enum sbk_code code,
                                    enum node_role role);

/* ---- members.c ---- */

/* Whether the type can have no member that the viewer does not see. Reports an unreadable module.
 */
bool sbk_knows_members(struct checker *c, type_id type, struct span span);

decl_vec sbk_implementations_of(struct checker *c, type_id type);

/* In the earlier dialect, the bound type that the module sees for a .NET type; else that type. */
type_id sbk_wrapper_of(struct module *module, type_id clr_type);

/* The module's own first binding of a .NET type, or NULL. */
const struct decl *sbk_own_binding(struct module *module, type_id clr_type);

/* The first declaration that binds the same .NET type. */
const struct decl *sbk_first_binding(const struct decl *binding);

/* ---- layout.c ---- */

/* What Udon stores for a type. Each type is the first that is at fault, or NO_ID. */
struct layout {
    uint32_t leaf_count;
    type_id missing_array; /* an array that it needs and Udon lacks */
    type_id arrayless;     /* a leaf of which Udon has no array */
    type_id cycle;         /* a type that contains itself */
    type_id unsynced[SYNC_MODE_COUNT], unsynced_in_array[SYNC_MODE_COUNT];
    bool has_never, is_too_deep, is_busy;
};

struct layout sbk_layout(struct checker *c, type_id type);

/* Gives the type, or after a report the error type. */
type_id sbk_check_storable(struct checker *c, type_id id, struct span span);

/* ---- written_types.c ---- */

type_id sbk_written_type(struct checker *c, const struct node *node);
struct type_list sbk_written_types(struct checker *c, const struct node *first);
type_id sbk_type_named_by(const struct decl *decl); /* a generic one without its arguments */
type_id sbk_type_parameter_named(struct checker *c, struct str name, const struct decl **decl);
type_id sbk_clr_type_named(struct library *library, struct str dotted); /* absent, at worst */

/* The type that a path names, whose arguments, `arity` of them, are not given yet. */
type_id sbk_type_path(struct checker *c, const struct node *path, size_t arity);

/* The .NET type that a whole path names, or NO_ID. Its prefixes are recorded as namespaces. */
type_id sbk_clr_path(struct checker *c, const struct node *path, size_t arity, enum node_role role);
const struct node *sbk_root_of(const struct node *path); /* what a chain of members starts from */

/* Gives a generic type its written arguments, which may be none. */
type_id sbk_apply_written(struct checker *c, type_id type, const struct node *written,
                          const struct node *arguments);

/* ---- paths.c ---- */

enum path_position { AS_OPERAND, AS_CALLEE, AS_RECORD, AS_CONTAINER /* before `::` */ };

struct path_meaning sbk_meaning_of(struct checker *c, const struct node *node,
                                   enum path_position position, enum node_role role);

void sbk_check_member_separator(struct checker *c, const struct node *node, bool follows_value);

/* Calls a function without arguments, builds a variant without a payload, or complains. */
struct sbk_value sbk_value_of(struct checker *c, const struct path_meaning *meaning,
                              const struct node *node, type_id expected);

/* ---- Expressions and statements. `expected` only types array literals and generic values. ---- */

struct sbk_value sbk_check(struct checker *c, const struct node *node, type_id expected);
void sbk_check_each(struct checker *c, const struct node *first); /* after a mistake */
void sbk_report_depth(struct checker *c, struct span span);

/* If it gives true, decrement the depth afterwards. */
static inline bool descend_into(struct checker *c, struct span span)
{
    if (c->library->depth < SBK_DEPTH_LIMIT) {
        c->library->depth++;
        return true;
    }
    sbk_report_depth(c, span);
    return false;
}

struct sbk_value sbk_check_operation(struct checker *c, const struct node *node);

/* Unless `miss_code` is SBK_CODE_COUNT, the earlier dialect takes only a built-in operator. */
struct sbk_value sbk_operate(struct checker *c, const struct node *node, struct sbk_value left,
                             struct sbk_value right, enum sbk_code miss_code);
void sbk_advise_on_operands(struct checker *c, struct diagnostic *diagnostic,
                            const struct node *node, type_id left, type_id right);
void sbk_blame_operands(struct checker *c, const struct node *node);
void sbk_check_operator_declaration(struct checker *c, const struct decl *function);

/* `result` is the operation's type; the answer is not constant where it overflows. */
struct sbk_value sbk_fold(const struct checker *c, const struct node *node, type_id result,
                          struct sbk_value left, struct sbk_value right);

type_id sbk_check_assignment(struct checker *c, const struct node *node);
void sbk_check_mutable_receiver(struct checker *c, const struct node *receiver, struct span name);

struct sbk_value sbk_check_call(struct checker *c, const struct node *node, type_id expected);

/* `node` is the call, or NULL where a function is called by its bare name. */
type_id sbk_call_function(struct checker *c, const struct path_meaning *callee,
                          const struct node *path, const struct node *node);

/* The overload of an operator that fits, or NULL. With `reports`, a miss is reported. */
const struct decl *sbk_call_operator(struct checker *c, const struct node *node,
                                     const decl_vec *overloads, type_id left, type_id right,
                                     bool reports);

struct sbk_value sbk_build_variant(struct checker *c, const struct path_meaning *variant,
                                   const struct node *path, const struct node *call,
                                   type_id expected);
struct sbk_value sbk_check_record(struct checker *c, const struct node *node, type_id expected);

/* The fields of a struct or a variant, and which of them a record or a pattern has named. */
struct field_set {
    const struct decl *owner;
    const struct decl *next; /* they are usually named in order */
    struct map by_name;      /* only once they are not */
    bool *is_named;          /* by index, from the first field's */
    bool is_pattern, has_unknown;
    struct str meant; /* the field nearest to the last unknown name; or empty */
};

struct field_set sbk_field_set(struct checker *c, const struct decl *owner, bool is_pattern);
const struct decl *sbk_take_field(struct checker *c, struct field_set *set, struct name name);
void sbk_report_missing_fields(struct checker *c, const struct field_set *set,
                               const struct node *record, type_id whole);

/* `Ring(_, _)`, or `Bull { inner }`. */
struct str sbk_variant_pattern(struct arena *arena, const struct decl *variant);

struct sbk_value sbk_check_array(struct checker *c, const struct node *node, type_id expected);
struct sbk_value sbk_check_repeat(struct checker *c, const struct node *node, type_id expected);
type_id sbk_check_index(struct checker *c, const struct node *node);

type_id sbk_check_block(struct checker *c, const struct node *node, type_id expected);
type_id sbk_check_statements(struct checker *c, const struct node *first); /* `()`, or never */
type_id sbk_check_if(struct checker *c, const struct node *node, type_id expected);
type_id sbk_check_loop(struct checker *c, const struct node *node);
type_id sbk_check_jump(struct checker *c, const struct node *node);
type_id sbk_check_match(struct checker *c, const struct node *node, type_id expected);
void sbk_check_let(struct checker *c, const struct node *node);

/* Declares a name of `pattern`, unless it is `_`; then, and for a repeated one, it gives NULL. */
struct declared_local *sbk_bind_name(struct checker *c, const struct node *name, type_id type,
                                     const struct node *pattern);

/* ---- externs.c, bindings.c ---- */

struct sbk_value sbk_check_extern(struct checker *c, const struct node *node, bool is_binding);
void sbk_note_builtin_operator(struct checker *c, const struct node *node, type_id left,
                               type_id right);
void sbk_check_bound_member(struct checker *c, const struct decl *member, struct span span,
                            bool is_set);
void sbk_check_constraints(struct checker *c, struct span span, const struct decl *wrapper,
                           struct type_list type_arguments);
type_id sbk_check_bound_type(struct checker *c, const struct decl *decl);
void sbk_check_binding_rules(struct checker *c, const struct decl *decl);

/* ---- reaches.c ---- */

void sbk_note_reach(struct checker *c, struct span span, const struct sbk_reach *reach);
void sbk_note_wrapper(struct checker *c, struct span span, const struct decl *decl);

/* ---- graph.c ---- */

struct routine *sbk_routine(struct session *session, const struct decl *decl);
void sbk_note_call(struct checker *c, const struct decl *callee, type_id self_type,
                   const struct call_edge *call);

/* Has the generic functions of a type checked for its arguments. */
void sbk_instantiate(struct checker *c, type_id type, struct span use);
bool sbk_is_instantiated(struct checker *c, type_id type);
void sbk_check_instances(struct session *session);
void sbk_check_call_graph(struct session *session);

/* ---- behavior.c, network.c, events.c, migration.c ---- */

struct path_meaning sbk_state_meaning(struct checker *c, const struct node *node);
/* Whether an argument is `state`. If so it is checked. */
bool sbk_check_state_argument(struct checker *c, const struct node *argument);
struct path_meaning sbk_behavior_member(struct checker *c, const struct node *node,
                                        enum route route, enum path_position position);

/* A state member or a function of the behavior, by its name alone; false if there is none. */
bool sbk_bare_behavior_name(struct checker *c, const struct node *node, enum path_position position,
                            bool is_last_resort, struct path_meaning *out);
void sbk_check_state_member(struct checker *c, const struct decl *decl);
void sbk_check_placement(struct checker *c, const struct decl *decl);
void sbk_check_send(struct checker *c, const struct node *node);
void sbk_check_receiver(struct checker *c, const struct decl *decl);
void sbk_check_event(struct checker *c, const struct decl *decl);
type_id sbk_event_result(const struct decl *handler);

/* Whether the file still has state, events or receivers at its top level, and must not. */
bool sbk_is_migrating(const struct checker *c);
void sbk_await_migration(struct checker *c, const struct diagnostic *diagnostic);
void sbk_offer_migration(struct session *session);

/* ---- declarations.c, imports.c ---- */

void sbk_check_declaration(struct checker *c, const struct decl *decl);
void sbk_check_signature_is_new(struct checker *c, const struct decl *function);
void sbk_check_import(struct checker *c, const struct decl *import);
void sbk_check_child(struct checker *c, const struct decl *decl);

#endif

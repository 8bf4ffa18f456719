/* behavior.c: state, and the ways into a script's behavior.
 *
 * Earlier, state stood at the top level and was named like any variable. Today it is a capability:
 * only a member of `behavior` that takes `state` can reach it.
 */
#include "lang/sobakasu/check/checker.h"

/* Whether migration.c can give it `state`. */
static bool may_take_state(const struct decl *decl)
{
    return sbk_is_routine(decl) && (!decl->parent || sbk_is_in_behavior(decl)) &&
           !(decl->flags & DECL_IS_BINDING);
}

struct path_meaning sbk_state_meaning(struct checker *c, const struct node *node)
{
    const struct decl *owner = c->owner;
    bool is_judged = is_today(c) || sbk_is_in_behavior(owner);
    if (!(owner->flags & DECL_TAKES_STATE) && is_judged && !c->has_reported_state) {
        c->has_reported_state = true;
        if (!may_take_state(owner)) {
            sbk_report(c, node->span, CODE_STATE_NOT_TAKEN,
                       "only a member of 'behavior' can use 'state'; pass the value in instead");
        } else {
            sbk_await_migration(
                c, sbk_report(c, node->span, CODE_STATE_NOT_TAKEN,
                              "to use 'state', '%.*s' must %stake it as its first parameter",
                              STR_ARG(owner->name.text),
                              owner->parent ? "" : "stand in 'behavior' and "));
            if (c->routine)
                c->routine->needs_state = true;
        }
    }
    return (struct path_meaning){ MEANS_STATE, .type = SBK_ERROR_TYPE };
}

bool sbk_check_state_argument(struct checker *c, const struct node *argument)
{
    if (argument->kind != NODE_NAME || argument->path.token != TOKEN_STATE)
        return false;
    sbk_meaning_of(c, argument, AS_OPERAND, ROLE_VALUE);
    return true;
}

/* The earlier compiler types the constants first, and then the state in order. */
static bool is_read_early(const struct checker *c, const struct decl *member)
{
    return is_earlier(c) && (c->owner->kind == DECL_CONST ||
                             (c->owner->kind == DECL_STATE && c->owner->index <= member->index));
}

static struct path_meaning member_meaning(struct checker *c, const struct decl *member,
                                          struct span span)
{
    type_id type = SBK_ERROR_TYPE;
    if (is_read_early(c, member)) {
        c->early_state = c->early_state.end ? c->early_state : span;
    } else if (descend_into(c, span)) {
        type = type_in_use(member);
        c->library->depth--;
    }
    return value_meaning(type, member);
}

static void report_unknown_member(struct checker *c, struct name name, enum route route,
                                  const struct behavior_name *found)
{
    if (found) {
        sbk_report(c, name.span, CODE_UNKNOWN_NAME, "'%.*s' is %s", STR_ARG(name.text),
                   found->receiver ? "a receiver, which only 'send' can run"
                                   : "a state member, which follows 'state.'");
        return;
    }
    struct nearest nearest = nearest_to(name.text);
    const struct map *names = &c->module->behavior_names;
    for (size_t i = 0; sbk_wants_suggestions(c) && i < names->entries.count; i++) {
        const struct behavior_name *other = names->entries.items[i].pointer;
        if (other->functions.count || (other->state && route == ROUTE_STATE))
            nearest_offer(&nearest, names->entries.items[i].key);
    }
    sbk_suggest(c,
                sbk_once(c,
                         sbk_report(c, name.span,
                                    route == ROUTE_STATE ? CODE_UNKNOWN_STATE : CODE_UNKNOWN_MEMBER,
                                    "%s '%.*s'",
                                    route == ROUTE_STATE ? "the state has no member"
                                                         : "the behavior has no function",
                                    STR_ARG(name.text)),
                         NULL),
                name.span, &nearest);
}

/* A state member and a function may share a name. Parentheses choose the function. */
struct path_meaning sbk_behavior_member(struct checker *c, const struct node *node,
                                        enum route route, enum path_position position)
{
    struct name name = node->path.name;
    const struct behavior_name *found = map_get(&c->module->behavior_names, name.text);
    bool has_functions = found && found->functions.count;
    if (found && found->state && route == ROUTE_STATE && (position != AS_CALLEE || !has_functions))
        return member_meaning(c, found->state, name.span);
    if (has_functions)
        return function_meaning(&found->functions, route, NO_ID);
    if (c->module->syntax.has_errors)
        return no_meaning(SBK_UNKNOWN_TYPE);
    report_unknown_member(c, name, route, found);
    return no_meaning(SBK_ERROR_TYPE);
}

/* A member at the top level is the mistake, and not each use of its name. */
static void note_bare_state(struct checker *c, const struct node *node, const struct decl *member)
{
    if (!c->diagnostics || (!is_today(c) && !member->parent))
        return;
    bool can_mend = may_take_state(c->owner) && c->routine;
    if (can_mend) {
        c->routine->needs_state = true;
        vec_push(c->session->arena, &c->session->bare_state_uses, node->span.start);
    }
    if (!member->parent)
        return;
    struct diagnostic *diagnostic =
        sbk_report(c, node->span, CODE_UNKNOWN_NAME, "a state member is written 'state.%.*s'%s",
                   STR_ARG(sbk_text_of(c, node->span)), can_mend ? "" : ", and only in 'behavior'");
    if (can_mend)
        sbk_await_migration(c, diagnostic);
}

bool sbk_bare_behavior_name(struct checker *c, const struct node *node, enum path_position position,
                            bool is_last_resort, struct path_meaning *out)
{
    if (!is_last_resort && !(c->module->syntax.spellings & SPELLS_LOOSE_BEHAVIOR))
        return false;
    const struct behavior_name *found = map_get(&c->module->behavior_names, node->path.name.text);
    if (!found)
        return false;
    bool is_state = found->state && (position != AS_CALLEE || !found->functions.count);
    if (is_state && (is_last_resort || (!found->state->parent && position != AS_CALLEE))) {
        note_bare_state(c, node, found->state);
        *out = member_meaning(c, found->state, node->span);
        return true;
    }
    if (!is_last_resort || !found->functions.count)
        return false;
    bool takes_state = found->functions.items[0]->flags & DECL_TAKES_STATE;
    /* Upstream's manual writes such a call inside the behavior, so there it is only doubted. */
    bool is_refused = !sbk_is_in_behavior(c->owner) && !sbk_is_migrating(c);
    sbk_await_migration(
        c, sbk_report(c, node->span, is_refused ? CODE_UNKNOWN_NAME : CODE_UNQUALIFIED_CALL,
                      "the compiler finds a function of the behavior only as '%s%.*s'",
                      takes_state ? "state." : "behavior::", STR_ARG(node->path.name.text)));
    *out = function_meaning(&found->functions, ROUTE_UNQUALIFIED, NO_ID);
    return true;
}

/* ---- Declarations ---- */

static void check_sync(struct checker *c, const struct decl *decl, type_id type)
{
    type_id leaf = sbk_layout(c, type).unsynced[decl->sync - 1];
    const char *mode = sync_mode_names[decl->sync - 1];
    if (leaf == NO_ID)
        return;
    bool is_whole = !sbk_is_aggregate(c->types, type);
    struct diagnostic *diagnostic =
        sbk_report(c, decl->name.span, is_whole ? CODE_SYNC_TYPE : CODE_PART_SYNC,
                   "Udon cannot synchronize %s%s%s in the mode '%s'", sbk_show(c, leaf),
                   is_whole ? "" : ", a part of ", is_whole ? "" : sbk_show(c, type), mode);
    if (sbk_layout(c, type).unsynced[SYNC_NONE] == NO_ID)
        sbk_advise(c, diagnostic, "write a plain 'sync'");
    else
        sbk_advise(c, diagnostic, "synchronize numbers, strings, vectors or colors instead");
}

static void check_state_name(struct checker *c, const struct decl *decl)
{
    struct str name = decl->name.text;
    const struct behavior_name *own = map_get(&c->module->behavior_names, name);
    const struct decl *declared = sbk_own_declaration(c->module, name);
    const struct decl *other = is_earlier(c) ? sbk_lookup(c->module, name)->value : declared;
    if (own->state != decl)
        sbk_report_twice(c, decl, own->state, CODE_STATE_TWICE, "a state member");
    else if (other && (other->kind == DECL_FUNCTION || (other->kind == DECL_CONST && declared)))
        sbk_report_twice(c, decl, other, CODE_STATE_NAME_TAKEN,
                         other->kind == DECL_CONST ? "a constant" : "a function");
    for (size_t i = 0; own->state == decl && i < own->functions.count; i++)
        if (!own->functions.items[i]->parameters &&
            (own->functions.items[i]->flags & DECL_TAKES_STATE))
            sbk_report_twice(c, decl, own->functions.items[i], CODE_STATE_NAME_AMBIGUOUS,
                             "a function that takes only 'state'");
}

void sbk_check_state_member(struct checker *c, const struct decl *decl)
{
    type_id type = sbk_type_of(decl);
    if (!c->diagnostics || !decl->name.text.len)
        return;
    check_state_name(c, decl);
    if ((decl->flags & DECL_IS_INSPECTED) && !(decl->flags & DECL_IS_PUBLIC))
        sbk_add_fix(c,
                    sbk_report(c, decl->name.span, CODE_FIELD_NOT_PUBLIC,
                               "the Inspector sets only a public member; write 'public' before it"),
                    "Add 'public'", empty_at(decl->span.start), STR("public "));
    if ((decl->flags & DECL_IS_INSPECTED) && !decl->annotation)
        sbk_report(c, decl->name.span, CODE_FIELD_WITHOUT_TYPE,
                   "'= field' does not tell the type; write '%.*s: Type = field;'",
                   STR_ARG(decl->name.text));
    if (decl->sync && !sbk_decl_facts(decl)->is_at_fault)
        check_sync(c, decl, type);
}

static void check_in_library(struct checker *c, const struct decl *decl)
{
    static const uint8_t codes[DECL_LABEL + 1] = {
        [DECL_STATE_BLOCK] = CODE_LIBRARY_STATE_BLOCK,
        [DECL_BEHAVIOR] = CODE_LIBRARY_BEHAVIOR,
        [DECL_STATE] = CODE_LIBRARY_STATE,
        [DECL_EVENT] = CODE_LIBRARY_EVENT,
        [DECL_RECEIVER] = CODE_LIBRARY_RECEIVER,
    };
    if (codes[decl->kind] && !decl->parent)
        sbk_report(
            c, decl->name.span, codes[decl->kind], "a library has no %s; that belongs in a script",
            decl->kind == DECL_STATE_BLOCK || decl->kind == DECL_STATE ? "state" : "behavior");
}

static void check_function_placement(struct checker *c, const struct decl *decl)
{
    if (c->self_type == NO_ID && (decl->flags & DECL_TAKES_SELF) && !is_earlier(c))
        sbk_report(c, decl->name.span, CODE_EXTERN_FORM,
                   "only a function in an implementation takes 'self'; move it there, or give the "
                   "parameter a name and a type");
    else if (!sbk_is_in_behavior(decl) && (decl->flags & DECL_TAKES_STATE) && !is_earlier(c))
        sbk_report(c, decl->name.span, CODE_STATE_PARAMETER,
                   "only a member of 'behavior' can take 'state'");
    else if (sbk_is_in_behavior(decl) && (decl->flags & DECL_IS_PUBLIC))
        sbk_report(c, decl->name.span, CODE_PUBLIC_BEHAVIOR_FUNCTION,
                   "a function of the behavior cannot be public; others reach a 'receive'");
    else if (sbk_is_in_behavior(decl) && (decl->flags & DECL_IS_BINDING))
        sbk_report(c, decl->name.span, CODE_BEHAVIOR_BINDING,
                   "a binding stands outside 'behavior'");
}

void sbk_check_placement(struct checker *c, const struct decl *decl)
{
    if (decl->kind == DECL_FUNCTION || (decl->flags & DECL_TAKES_SELF)) {
        check_function_placement(c, decl);
    } else if (!c->module->is_script) {
        check_in_library(c, decl);
    } else if (decl->kind == DECL_STATE_BLOCK) {
        if (c->session->state_block)
            sbk_note_other(
                c,
                sbk_report(c, decl->name.span, CODE_STATE_BLOCK_TWICE,
                           "a script has one 'state' block; move these members into the first"),
                c->session->state_block);
        else
            c->session->state_block = decl;
    } else if (is_today(c) && !decl->parent && decl->kind == DECL_STATE) {
        sbk_await_migration(
            c, sbk_report(
                   c, decl->name.span, CODE_LOOSE_STATE,
                   "state at the top level is an earlier form; today it stands in 'state { }'"));
    } else if (is_today(c) && !decl->parent && sbk_is_routine(decl)) {
        sbk_await_migration(
            c,
            sbk_report(c, decl->name.span,
                       decl->kind == DECL_EVENT ? CODE_LOOSE_EVENT : CODE_LOOSE_RECEIVER,
                       "%s at the top level is an earlier form; today it stands in 'behavior { }'",
                       decl->kind == DECL_EVENT ? "an event" : "a receiver"));
    }
}

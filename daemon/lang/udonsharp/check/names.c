/* names.c: simple names, members after a dot, and elements: all that is read or assigned. */
#include "lang/udonsharp/check/binder.h"

static struct us_value value_of_found(const struct us_binder *b, const struct us_node *node,
                                      struct us_found found)
{
    if (found.meaning == US_MEANS_ERROR || found.meaning == US_MEANS_AMBIGUOUS)
        return us_error_value(b);
    return (struct us_value){ found.meaning,
                              found.meaning == US_MEANS_TYPE ? found.type : b->c->error,
                              .space = found.space, .missing = node };
}

static struct us_constant constant_of(struct us_binder *b, const struct cs_bound *bound)
{
    struct us_member *own = us_member_of(b->c, bound->member);
    if (own)
        return us_constant_of(b, own);
    bool is_constant =
        bound->form == CS_FORM_ENUM_CONSTANT ||
        (bound->member != NO_ID && (member_get(b->r, bound->member)->flags & MEMBER_IS_CONSTANT));
    return is_constant ? us_parse_constant(b, bound->type, bound->constant)
                       : (struct us_constant){ US_NOT_CONSTANT };
}

static enum us_place place_of(const struct us_binder *b, const struct us_value *receiver,
                              const struct cs_bound *bound)
{
    if (bound->form == CS_FORM_ARRAY)
        return US_PLACE_VARIABLE;
    if (bound->member == NO_ID)
        return US_PLACE_NONE;
    const struct image_member *member = member_get(b->r, bound->member);
    const struct us_member *own = us_member_of(b->c, bound->member);
    if (member->kind == MEMBER_PROPERTY_GETTER || member->kind == MEMBER_PROPERTY_SETTER)
        return US_PLACE_PROPERTY;
    if (own && (own->decl->modifiers & US_READONLY))
        return US_PLACE_READ_ONLY;
    if ((member->flags & MEMBER_IS_STATIC) || !cs_is_value(b->r, receiver->type))
        return US_PLACE_VARIABLE;
    return receiver->place;
}

static void check_receiver_is_variable(struct us_binder *b, const struct us_question *question,
                                       const struct us_value *receiver)
{
    const struct us_node *node = question->node;
    if (node->kind == US_NAME || receiver->meaning != US_MEANS_VALUE || receiver->may_be_type ||
        receiver->place == US_PLACE_VARIABLE || !cs_is_value(b->r, receiver->type))
        return;
    const struct us_node *target = node->kind == US_INDEX ? node->call.target : node->name.target;
    enum us_code code = receiver->place == US_PLACE_READ_ONLY  ? US_CODE_CHANGED_READ_ONLY
                        : receiver->place == US_PLACE_ITERATOR ? US_CODE_CHANGED_ITERATOR
                                                               : US_CODE_CHANGED_COPY;
    us_error(b, target->span, code,
             "this %s %s, so a part of it cannot be assigned; copy it to a variable, change that, "
             "and assign the whole",
             us_type_name(b, receiver->type),
             code == US_CODE_CHANGED_COPY ? "is a copy" : "is read-only");
}

void us_settle_simple(struct us_binder *b, const struct us_question *question,
                      const struct cs_bound *bound)
{
    if (b->is_initializer && question->node->kind != US_MEMBER && bound->outcome == CS_FAILED &&
        (bound->failure == CS_STATICNESS || cs_count(bound->candidates, CS_WRONG_STATICNESS)) &&
        question->query.type == b->site.part->type->self)
        us_error(b, question->span, US_CODE_INSTANCE_IN_INITIALIZER,
                 "an initializer cannot use the instance member '%.*s'; assign the field in Start",
                 STR_ARG(question->query.member));
    else
        us_settle(b, question, bound);
}

/* Within nameof any member will do, however it could be used. */
static struct us_value mention(struct us_binder *b, const struct us_question *question,
                               const struct cs_bound *bound)
{
    struct us_fact *fact = us_fact(b, question->node);
    cs_member_vec members = cs_lookup(b->r, question->query.type, question->query.member);
    if (fact && members.count)
        fact->member = members.items[0].id;
    if (bound->outcome == CS_BOUND)
        us_check_obsolete_member(b, question->span, cs_named_member(b->r, &question->query, bound));
    else if (bound->failure == CS_NO_MEMBER || bound->failure == CS_INACCESSIBLE)
        us_settle(b, question, bound);
    return us_value_of(bound->type);
}

static void reject_method_as_value(struct us_binder *b, const struct us_question *question)
{
    us_reject(b, question->span, US_CODE_METHOD_AS_VALUE,
              "'%.*s' is a method, and Udon has no delegates; call it, or give its nameof to "
              "SendCustomEvent",
              STR_ARG(question->query.member));
}

/* Within an enum, the members of enums are numbers. */
static type_id type_as_seen(const struct us_binder *b, type_id type)
{
    type_id number = b->site.member && b->site.member->decl->kind == US_DECL_ENUM_MEMBER
                         ? cs_enum_underlying(b->r, type)
                         : NO_ID;
    return number == NO_ID ? type : number;
}

/* Reads, assigns or updates the member that `question` names. */
static struct us_value access_member(struct us_binder *b, struct us_question *question,
                                     const struct us_value *receiver, enum us_access access)
{
    struct query *query = &question->query;
    query->kind = access == US_WRITE ? QUERY_SET : QUERY_GET;
    if (access == US_MENTION)
        query->staticness = STATIC_EITHER;
    struct cs_bound bound = us_resolve(b, question);
    if (access == US_MENTION)
        return mention(b, question, &bound);
    if (bound.failure == CS_IS_METHOD && access == US_READ) {
        reject_method_as_value(b, question);
        mention(b, question, &bound);
        return us_error_value(b);
    }
    size_t rejections = b->findings->udon.count;
    us_settle_simple(b, question, &bound);
    if (bound.outcome != CS_BOUND)
        return us_error_value(b);
    us_finish_arguments(b, question->arguments, &bound);
    struct us_value value = us_value_of(type_as_seen(b, bound.type));
    value.place = place_of(b, receiver, &bound);
    if (udonsharp_folds(b->r, query, bound.member))
        value.form = VALUE_FOLDED;
    if (access == US_READ)
        value.constant = constant_of(b, &bound);
    else
        check_receiver_is_variable(b, question, receiver);
    if (access == US_UPDATE && b->findings->udon.count == rejections) {
        query->kind = QUERY_SET;
        us_ask(b, question);
    }
    if (access & US_WRITE && value.place == US_PLACE_NONE)
        value.place = US_PLACE_PROPERTY; /* whatever is wrong with it has been said */
    return value;
}

struct us_value us_bind_member_of(struct us_binder *b, const struct us_node *node,
                                  const struct us_value *receiver, enum us_access access)
{
    struct us_question question = us_question(b, node, node->name.name.span, QUERY_GET, receiver);
    question.query.member = node->name.name.text;
    return access_member(b, &question, receiver, access);
}

/* Every simple name is asked about, and nearly every class derives from the same one. */
static bool has_member(struct us_binder *b, const struct us_type *type, struct str name)
{
    struct us_compilation *c = b->c;
    if (!type->is_behaviour)
        return us_own_member(type, name) || cs_has_member(b->r, type->self, name);
    for (; type; type = type->base)
        if (us_own_member(type, name))
            return true;
    struct map_entry *entry = map_find(&c->inherited, name);
    if (!entry) {
        entry = map_insert(&c->lasting, &c->inherited, arena_str(&c->lasting, name), NULL);
        entry->number = cs_has_member(b->r, c->behaviour, name);
    }
    return entry->number;
}

bool us_find_receiver(struct us_binder *b, struct str name, struct us_value *receiver)
{
    const struct us_type *own = b->site.part->type;
    for (const struct us_type *type = own; type; type = type->enclosing) {
        if (!has_member(b, type, name))
            continue;
        *receiver = (struct us_value){ US_MEANS_TYPE, type->self };
        if (type == own && !b->is_static)
            *receiver = (struct us_value){ US_MEANS_VALUE, type->self, VALUE_THIS,
                                           US_PLACE_VARIABLE, .may_be_type = true };
        return true;
    }
    return false;
}

bool us_find_static_import(struct us_binder *b, struct str name, struct us_value *receiver)
{
    size_t count = 0;
    for (const struct us_scope *scope = b->site.scope; scope && !count; scope = scope->outer) {
        struct type_list types = scope->imports.static_types;
        for (size_t i = 0; i < types.count; i++) {
            struct query query = { RULES_CSHARP, QUERY_GET, STATIC_ONLY, types.items[i], name };
            enum cs_failure failure = cs_bind(b->r, &query).failure;
            if (failure == CS_NO_MEMBER || failure == CS_INACCESSIBLE || failure == CS_STATICNESS)
                continue;
            *receiver = (struct us_value){ US_MEANS_TYPE, count++ ? b->c->error : types.items[i] };
        }
    }
    return count > 0;
}

/* A base's private member does not hide a type. */
static bool is_out_of_reach(struct us_binder *b, const struct us_value *receiver, struct str name)
{
    const struct us_type *type = us_type_of(b->c, receiver->type);
    if (!type->base || us_own_member(type, name) ||
        us_find_name(&b->site, name, 0).meaning == US_MEANS_MISSING)
        return false;
    struct query query = { RULES_CSHARP,   QUERY_GET, STATIC_EITHER,
                           receiver->type, name,      .within = b->site.part->type->id };
    return cs_bind(b->r, &query).failure == CS_INACCESSIBLE;
}

struct us_value us_bind_name(struct us_binder *b, const struct us_node *node, enum us_access access)
{
    struct str name = node->name.name.text;
    bool is_plain = name.len && !node->name.type_arguments;
    struct us_local *local = is_plain ? us_find_local(b, name) : NULL;
    if (local)
        return us_use_local(b, node, local, access);
    struct us_value receiver;
    if (is_plain && us_find_receiver(b, name, &receiver) && !is_out_of_reach(b, &receiver, name))
        return us_bind_member_of(b, node, &receiver, access);
    struct us_found found = us_bind_step(b, NULL, node);
    if (found.meaning == US_MEANS_MISSING &&
        (us_find_receiver(b, name, &receiver) || us_find_static_import(b, name, &receiver)))
        return us_bind_member_of(b, node, &receiver, access);
    if (found.meaning == US_MEANS_MISSING && access == US_WRITE && str_is(name, "_")) {
        us_reject_discard(b, node->span);
        return us_error_value(b);
    }
    return value_of_found(b, node, found);
}

/* The type of the variable or member that a simple name means; or NO_ID. */
static type_id peek_value(struct us_binder *b, struct str name)
{
    const struct us_local *local = us_find_local(b, name);
    struct us_value receiver;
    if (local || !us_find_receiver(b, name, &receiver))
        return local ? local->type : NO_ID;
    struct query query = { RULES_CSHARP,  QUERY_GET, STATIC_EITHER,
                           receiver.type, name,      .within = b->site.part->type->id };
    return cs_bind(b->r, &query).type;
}

/* Whether all that `type` has under a name is static, if it has anything. */
static bool is_static_name(struct us_binder *b, type_id type, struct str name)
{
    cs_member_vec members = cs_lookup(b->r, type, name);
    for (size_t i = 0; i < members.count; i++)
        if (!(member_get(b->r, members.items[i].id)->flags & MEMBER_IS_STATIC))
            return false;
    return members.count || cs_nested_type(b->r, type, name, 0) != NO_ID ||
           enum_constant(b->r, type, name) != NO_ID;
}

static bool namesake_is_type(struct us_binder *b, type_id type, const struct us_node *node)
{
    struct str name = node->name.target->name.name.text;
    bool lacks_instance = b->is_static && !us_find_local(b, name) &&
                          !is_static_name(b, b->site.part->type->self, name);
    return lacks_instance || is_static_name(b, type, node->name.name.text);
}

/* After `Camera Camera;` it is what follows the dot that decides what Camera means. */
static struct us_value bind_target(struct us_binder *b, const struct us_node *node,
                                   enum us_access access)
{
    const struct us_node *target = node->name.target;
    struct str name =
        target->kind == US_NAME && !target->name.type_arguments ? target->name.name.text : STR("");
    if (node->kind == US_QUALIFIED && str_is(name, "global"))
        return (struct us_value){ US_MEANS_NAMESPACE, b->c->error };
    struct us_found found = { US_MEANS_MISSING };
    if (name.len && (b->c->has_lower_case_type || !ascii_is_lower(name.ptr[0])))
        found = us_find_name(&b->site, name, 0);
    type_id variable = found.meaning == US_MEANS_TYPE ? peek_value(b, name) : NO_ID;
    bool is_namesake = variable != NO_ID && variable == found.type;
    if (found.meaning == US_MEANS_TYPE &&
        (variable == NO_ID || (is_namesake && namesake_is_type(b, variable, node)))) {
        us_note_found(b, target, &found);
        return value_of_found(b, target, found);
    }
    struct us_value value = us_bind_any(b, target, access == US_MENTION ? US_MENTION : US_READ);
    value.may_be_type = is_namesake;
    return value;
}

struct us_value us_bind_receiver(struct us_binder *b, const struct us_node *member)
{
    struct us_value value = bind_target(b, member, US_READ);
    if (value.meaning == US_MEANS_MISSING)
        us_report_missing(b, value.missing, US_NEED_TARGET);
    else if (value.meaning == US_MEANS_NAMESPACE)
        us_report_missing(b, member, US_NEED_TYPE);
    else
        return value;
    return us_error_value(b);
}

/* The catalog's types all start with a capital, and most of its properties do not. */
static bool names_nested_type(const struct us_binder *b, type_id outer, const struct us_node *node)
{
    struct str name = node->name.name.text;
    if (!name.len || (ascii_is_lower(name.ptr[0]) && !us_type_of(b->c, outer)))
        return false;
    return cs_nested_type(b->r, outer, name, us_node_count(node->name.type_arguments)) != NO_ID;
}

struct us_value us_bind_member(struct us_binder *b, const struct us_node *node,
                               enum us_access access)
{
    if (access == US_WRITE)
        us_assign_part(b, node);
    struct us_value receiver = bind_target(b, node, access);
    struct str name = node->name.name.text;
    if (receiver.meaning == US_MEANS_MISSING)
        return receiver;
    if (receiver.meaning == US_MEANS_NAMESPACE ||
        (receiver.meaning == US_MEANS_TYPE && names_nested_type(b, receiver.type, node))) {
        struct us_found outer = { receiver.meaning, receiver.type, .space = receiver.space };
        return value_of_found(b, node, us_bind_step(b, &outer, node));
    }
    if (us_is_error(b, &receiver) || !name.len) {
        us_note_unbound(b, node->name.name.span);
        return us_error_value(b);
    }
    return us_bind_member_of(b, node, &receiver, access);
}

struct us_value us_bind_index(struct us_binder *b, const struct us_node *node,
                              enum us_access access)
{
    struct us_value receiver = us_bind_value(b, node->call.target);
    struct us_arguments arguments = us_bind_arguments(b, node->call.arguments);
    if (us_is_error(b, &receiver) || !arguments.list.count)
        return us_error_value(b);
    struct us_question question = us_question(b, node, node->call.brackets, QUERY_GET, &receiver);
    question.query.member = STR("Item");
    question.query.arguments = arguments.list;
    question.arguments = node->call.arguments;
    return access_member(b, &question, &receiver, access == US_MENTION ? US_READ : access);
}

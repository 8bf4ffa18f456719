/* assignments.c: what can be written, and assigning to it. */
#include "lang/sobakasu/check/checker.h"

#include "lang/sobakasu/modules/wording.h"

#include <stdlib.h>

enum { COMPARED_PART_LIMIT = 64 }; /* of one value, when looking for a part that is overwritten */

enum access {
    ACCESS_WRITABLE, /* or nothing is known about it */
    ACCESS_IMMUTABLE_LOCAL,
    ACCESS_PARAMETER,
    ACCESS_IMMUTABLE_SELF,
    ACCESS_TEMPORARY,
};

/* What a path of fields starts from. */
struct storage {
    enum access access;
    const struct node *root;
    const struct decl *decl;
};

static bool is_part(struct checker *c, const struct node *node)
{
    const struct typed *facts = facts_of(c, node);
    if (node->kind != NODE_MEMBER || facts->meaning != MEANS_VALUE || !node->path.name.text.len)
        return false;
    return facts->target ? facts->target->kind == DECL_FIELD
                         : ascii_is_digit(node->path.name.text.ptr[0]);
}

static struct storage storage_of(struct checker *c, const struct node *node)
{
    while (node->kind == NODE_GROUP || is_part(c, node))
        node = node->kind == NODE_GROUP ? node->inner : node->path.base;
    const struct typed *facts = facts_of(c, node);
    const struct decl *decl = sbk_is_path(node) ? facts->target : NULL;
    struct storage storage = { ACCESS_TEMPORARY, node, decl };
    if (node->kind == NODE_INDEX || sbk_is_vague(facts->type) || (decl && decl->kind == DECL_STATE))
        storage.access = ACCESS_WRITABLE;
    else if (decl && decl->kind == DECL_LOCAL)
        storage.access = decl->flags & DECL_IS_MUTABLE ? ACCESS_WRITABLE : ACCESS_IMMUTABLE_LOCAL;
    else if (decl && decl->kind == DECL_PARAMETER)
        storage.access = ACCESS_PARAMETER;
    else if (node->kind == NODE_NAME && node->path.token == TOKEN_SELF)
        storage.access =
            c->owner->flags & DECL_IS_MUTABLE ? ACCESS_WRITABLE : ACCESS_IMMUTABLE_SELF;
    return storage;
}

/* Says what would make it writable. */
static void advise_on_storage(struct checker *c, struct diagnostic *diagnostic,
                              struct storage storage)
{
    if (!diagnostic)
        return;
    const char *keyword = sbk_wording(c->module).mutable;
    struct str name = sbk_text_of(c, storage.root->span),
               word = arena_printf(c->arena, "%s ", keyword);
    const char *title = arena_printf(c->arena, "Add '%s'", keyword).ptr;
    if (storage.access == ACCESS_IMMUTABLE_LOCAL && storage.decl->list.start) {
        sbk_advise(c, diagnostic, "declare it with 'let %s'", keyword);
        sbk_add_fix(c, diagnostic, title, storage.decl->list, word);
    } else if (storage.access == ACCESS_IMMUTABLE_SELF && is_today(c)) {
        sbk_advise(c, diagnostic, "declare 'mutable self'");
        struct span inside = { c->owner->list.start + 1, c->owner->list.end };
        struct token first = sbk_lexer(c->module->syntax.text, inside, NO_CURSOR).token;
        if (first.kind == TOKEN_SELF)
            sbk_add_fix(c, diagnostic, title, empty_at(first.span.start), word);
    } else if (storage.access >= ACCESS_IMMUTABLE_SELF) {
        sbk_advise(c, diagnostic, "keep it in a 'let %s' variable first", keyword);
    } else {
        sbk_advise(c, diagnostic, "copy it first, with 'let %s %.*s = %.*s;'", keyword,
                   STR_ARG(name), STR_ARG(name));
    }
}

void sbk_check_mutable_receiver(struct checker *c, const struct node *receiver, struct span name)
{
    struct storage storage = storage_of(c, receiver);
    if (!is_today(c) || storage.access == ACCESS_WRITABLE)
        return;
    advise_on_storage(c,
                      sbk_report(c, name, CODE_READ_ONLY_RECEIVER,
                                 "'%.*s' takes 'mutable self', and this value cannot be changed",
                                 STR_ARG(sbk_text_of(c, name))),
                      storage);
}

/* The earlier compiler lets a function change the fields of its own copy of an argument. */
static void check_writable(struct checker *c, const struct node *target)
{
    struct storage storage = storage_of(c, target);
    if (storage.access == ACCESS_WRITABLE)
        return;
    if (storage.access == ACCESS_TEMPORARY) {
        sbk_report_late(
            c, target->span,
            "this is a field of a temporary value; keep that value in a variable first");
        return;
    }
    enum sbk_code code = CODE_IMMUTABLE;
    if (storage.access != ACCESS_IMMUTABLE_LOCAL && !is_today(c)) {
        if (storage.root != target || (storage.access == ACCESS_IMMUTABLE_SELF && !is_earlier(c)))
            return;
        code = CODE_UNKNOWN_NAME;
    } else if (storage.access == ACCESS_IMMUTABLE_SELF) {
        code = CODE_READ_ONLY_RECEIVER;
    }
    struct diagnostic *diagnostic =
        sbk_report(c, target->span, code, "%s'%.*s' cannot be changed",
                   storage.access == ACCESS_PARAMETER ? "the parameter " : "",
                   STR_ARG(sbk_text_of(c, storage.root->span)));
    advise_on_storage(c, sbk_once(c, diagnostic, storage.decl ? storage.decl : c->owner), storage);
}

static bool is_variable(struct checker *c, const struct node *node)
{
    const struct decl *decl = facts_of(c, node)->target;
    if (!sbk_is_path(node) || facts_of(c, node)->meaning != MEANS_VALUE)
        return false;
    return decl ? decl->kind >= DECL_STATE : node->kind == NODE_NAME;
}

/* ---- Values that are copied part by part ---- */

static bool is_same_path(struct checker *c, const struct node *a, const struct node *b)
{
    for (; a && b; a = a->path.base, b = b->path.base)
        if (!sbk_is_path(a) || a->kind != b->kind ||
            !str_eq(a->path.name.text, b->path.name.text) ||
            facts_of(c, a)->target != facts_of(c, b)->target)
            return false;
    return !a && !b;
}

/* The position of the target's part that a value is, or lies in; SIZE_MAX if it is none. */
static size_t part_read_by(struct checker *c, const struct node *value, const struct node *target)
{
    for (; is_part(c, value); value = value->path.base) {
        const struct decl *field = facts_of(c, value)->target;
        if (is_same_path(c, value->path.base, target))
            return field ? field->index : strtoul(value->path.name.text.ptr, NULL, 10);
    }
    return SIZE_MAX;
}

/* `p = (p.1, p.0)` copies p.1 to p.0, and then that to p.1. */
static void check_overwriting(struct checker *c, const struct node *target,
                              const struct node *value)
{
    bool is_tuple = value->kind == NODE_TUPLE;
    if (!c->diagnostics || (!is_tuple && value->kind != NODE_RECORD))
        return;
    size_t written[COMPARED_PART_LIMIT], read[COMPARED_PART_LIMIT], count = 0;
    const struct node *values[COMPARED_PART_LIMIT];
    for (const struct node *item = is_tuple ? value->items : value->record.fields;
         item && count < COMPARED_PART_LIMIT; item = item->next, count++) {
        const struct decl *field = is_tuple ? NULL : facts_of(c, item)->target;
        values[count] = is_tuple ? item : item->field.value;
        written[count] = field ? field->index : count;
        read[count] = part_read_by(c, values[count], target);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count && read[i] < written[i]; j++) {
            if (written[j] != read[i] || read[j] == written[j])
                continue;
            sbk_report(c, values[i]->span, CODE_OVERWRITTEN,
                       "the compiler assigns part by part, so this has already been overwritten; "
                       "put the new value in a variable first");
            return;
        }
    }
}

/* ---- Assignments ---- */

static void check_compound(struct checker *c, const struct node *node, type_id type, type_id right)
{
    const struct node *target = node->operation.left;
    enum sbk_code miss = target->kind == NODE_INDEX         ? CODE_ELEMENT_OPERATOR
                         : !is_part(c, target)              ? SBK_CODE_COUNT
                         : sbk_is_aggregate(c->types, type) ? CODE_NO_COMPOUND_PLACE
                                                            : CODE_BINARY_OPERATOR;
    facts_of(c, node->operation.right)->expected = type;
    type_id result = sbk_operate(c, node, computed(type), computed(right), miss).type;
    if (sbk_conversion(c->types, result, type) > SBK_BOXES)
        sbk_report(c, node->operation.symbol, CODE_TYPE_MISMATCH,
                   "expected %s for the left side, but '%s' gives %s", sbk_show(c, type),
                   sbk_operator_text(node->operation.token).ptr, sbk_show(c, result));
}

static void report_no_place(struct checker *c, const struct node *node)
{
    const struct node *target = node->operation.left;
    const struct decl *decl = facts_of(c, target)->target;
    /* The earlier compiler does not look among the file's own functions. */
    bool is_unseen = is_earlier(c) && target->kind == NODE_NAME && decl &&
                     decl->kind == DECL_FUNCTION && decl->module == c->module;
    enum sbk_code code = is_unseen                               ? CODE_UNKNOWN_NAME
                         : node->operation.token == TOKEN_ASSIGN ? CODE_NO_PLACE
                                                                 : CODE_NO_COMPOUND_PLACE;
    struct diagnostic *diagnostic =
        sbk_report(c, target->span, code,
                   "only a variable, a state member, an element or a field can be assigned");
    if (!diagnostic || !decl || !sbk_is_path(target))
        return;
    struct str setter = arena_concat(c->arena, STR("set_"), decl->name.text);
    sbk_advise(c, diagnostic, "'%.*s' is a %s", STR_ARG(decl->name.text),
               decl->kind == DECL_CONST      ? "constant"
               : decl->kind == DECL_FUNCTION ? "function"
               : decl->kind == DECL_VARIANT  ? "variant"
               : decl->kind == DECL_MODULE   ? "module"
                                             : "type");
    if (decl->kind != DECL_FUNCTION ||
        !sbk_members_named(c->viewer, sbk_self_type(decl), setter)->functions.count)
        return;
    sbk_advise(c, diagnostic, "call '%s(...)'", setter.ptr);
    if (node->operation.token != TOKEN_ASSIGN)
        return;
    struct span value = node->operation.right->span;
    struct fix *fix =
        sbk_add_fix(c, diagnostic, arena_printf(c->arena, "Call '%s'", setter.ptr).ptr,
                    (struct span){ target->path.name.span.start, value.start },
                    arena_concat(c->arena, setter, STR("(")));
    vec_push(c->session->arena, &fix->edits, { empty_at(value.end), STR(")") });
}

/* A name that is assigned to is not called, whatever it names. */
static type_id check_target(struct checker *c, const struct node *target)
{
    c->written = target;
    if (target->kind != NODE_NAME)
        return sbk_check(c, target, NO_ID).type;
    struct path_meaning meaning = sbk_meaning_of(c, target, AS_OPERAND, ROLE_VALUE);
    return meaning.kind <= MEANS_VALUE ? meaning.type : TYPE_VOID;
}

type_id sbk_check_assignment(struct checker *c, const struct node *node)
{
    const struct node *target = node->operation.left, *value = node->operation.right;
    type_id type = check_target(c, target);
    bool is_plain = node->operation.token == TOKEN_ASSIGN, is_element = target->kind == NODE_INDEX;
    if (!sbk_is_vague(type) && !is_element && !is_part(c, target) && !is_variable(c, target)) {
        report_no_place(c, node);
        type = SBK_ERROR_TYPE;
    }
    if (!sbk_is_vague(type))
        check_writable(c, target);
    const struct decl *field = is_part(c, target) ? facts_of(c, target)->target : NULL;
    if (field && field->value)
        sbk_check_bound_member(c, field, target->path.name.span, true);

    type_id found = sbk_check(c, value, is_plain || is_element ? type : NO_ID).type;
    if (!is_plain)
        check_compound(c, node, type, found);
    else if (is_element)
        sbk_check_stored(c, value, found, type, CODE_ELEMENT_ASSIGNMENT, "an element", STR(""));
    else if (sbk_check_stored(c, value, found, type, CODE_TYPE_MISMATCH, "",
                              sbk_is_path(target) ? target->path.name.text : STR("")))
        check_overwriting(c, target, value);
    return type;
}

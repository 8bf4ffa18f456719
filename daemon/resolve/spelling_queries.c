/* spelling_queries.c: a query as one line of text.
 *
 * This file only finds the pieces, by their brackets; the other spelling_*.c read each of them.
 *
 *     query = [ "maybe" ] ( "new" type arguments | "(" type ")" value | symbol value
 *           | value symbol value | type "." name [ "<" types ">" ] arguments
 *           | type ( "." name [ indices ] | indices ) [ "=" value ] )
 *     value = type | literal
 */
#include "resolve/answer.h"
#include "resolve/spelling.h"

/* The length of the quoted literal or bracketed group at the start, or 0 if it is not closed. */
static size_t group_length(struct str text)
{
    size_t depth = 0;
    char quote = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (quote && c == '\\')
            i++;
        else if (quote ? c == quote : ascii_is_one_of(c, "\"'"))
            quote = (char)(quote ? 0 : c);
        else if (!quote)
            depth += (size_t)(ascii_is_one_of(c, "([<") - ascii_is_one_of(c, ")]>"));
        if (!quote && !depth)
            return i + 1;
    }
    return 0;
}

static enum status read_value(struct speller *s, struct str text, struct argument *value)
{
    text = str_trim(text);
    *value = (struct argument){ 0 };
    TRY(spell_literal(s, text, &value->type));
    return value->type != NO_ID ? STATUS_OK : spell_argument(s, text, value);
}

typedef VEC(struct argument) argument_vec;

static enum status add_value(struct speller *s, struct str text, argument_vec *values)
{
    struct argument value;
    TRY(read_value(s, text, &value));
    if (values->count == ARGUMENT_COUNT_LIMIT)
        return error_set(s->err, STATUS_LIMIT, "more than %d arguments", ARGUMENT_COUNT_LIMIT);
    vec_push(s->r->arena, values, value);
    return STATUS_OK;
}

/* `group` has its brackets. */
static enum status add_values(struct speller *s, struct str group, argument_vec *values)
{
    struct str list = str_trim(str_slice(group, 1, group.len - 1));
    size_t start = 0;
    for (size_t i = 0; list.len && i <= list.len; i++) {
        if (i < list.len && list.ptr[i] != ',') {
            i += MAX(group_length(str_skip(list, i)), 1) - 1;
            continue;
        }
        TRY(add_value(s, str_slice(list, start, i), values));
        start = i + 1;
    }
    return STATUS_OK;
}

/* What a query starts with: a type or a literal, with or without a member's name after it. */
struct chain {
    struct str text;
    struct str host, member, type_arguments; /* split at the last separator, if there is one */
};

/* In "Vector3 < Vector3" and "i32 << i32" the bracket opens nothing; in "T[i32]" it opens indices.
 */
static size_t chain_group_length(struct str text, size_t at)
{
    struct str rest = str_skip(text, at);
    if (str_starts_with(rest, STR("[]")))
        return 2;
    bool opens = at ? rest.ptr[0] == '<' : ascii_is_one_of(rest.ptr[0], "[(\"'");
    return opens ? group_length(rest) : 0;
}

static struct chain read_chain(struct str text)
{
    struct chain chain = { 0 };
    size_t at = 0, member_start = 0;
    for (size_t step = 1; step && at < text.len; at += step) {
        struct str rest = str_skip(text, at);
        bool is_nested = at && rest.len > 1 && rest.ptr[0] == '+' && is_name_byte(rest.ptr[1]);
        step = rest.ptr[0] == '.' ? 1 : str_starts_with(rest, STR("::")) ? 2 : 0;
        if (step) {
            chain.host = str_slice(text, 0, at);
            member_start = at + step;
        } else {
            step = is_name_byte(rest.ptr[0]) || is_nested ? 1 : chain_group_length(text, at);
        }
    }
    chain.text = str_slice(text, 0, at);
    struct str last = str_skip(chain.text, member_start);
    size_t bracket = MIN(str_find(last, STR("<")), last.len);
    chain.member = str_slice(last, 0, bracket);
    chain.type_arguments = str_skip(last, bracket);
    return chain;
}

static enum status malformed(struct speller *s, struct str text)
{
    return error_set(s->err, STATUS_INVALID,
                     "'%.*s' is no query; write Type.Method(A, B), Type.property, "
                     "Type.property = A, new Type(A) or A * B",
                     STR_ARG(text));
}

static enum status read_host(struct speller *s, struct str text, struct query *query)
{
    TRY(spell_literal(s, str_trim(text), &query->type));
    if (query->type != NO_ID)
        return STATUS_OK;
    enum type_role role = query->kind == QUERY_NEW ? AS_CONSTRUCTED : AS_RECEIVER;
    return spell_type(s, text, query->kind >= QUERY_OPERATOR ? AS_VALUE : role, &query->type);
}

static enum status read_type_arguments(struct speller *s, struct str group, struct query *query)
{
    argument_vec values = { 0 };
    TRY(add_values(s, group, &values));
    type_id *types = arena_array(s->r->arena, type_id, values.count);
    for (size_t i = 0; i < values.count; i++)
        types[i] = values.items[i].type;
    query->type_arguments = (struct type_list){ types, values.count };
    return STATUS_OK;
}

/* Whether the text names a type, found out without leaving a diagnostic. */
static bool names_type(const struct speller *s, struct str text)
{
    struct speller quiet = *s;
    quiet.answer = &(struct resolution){ 0 };
    quiet.err = &(struct error){ 0 };
    struct argument value;
    return read_value(&quiet, text, &value) == STATUS_OK && !quiet.answer->diagnostics.count;
}

static enum status read_operator(struct speller *s, struct str left, struct str rest,
                                 struct query *query, argument_vec *values)
{
    size_t len = 1;
    if (rest.len > 1 && (rest.ptr[1] == '=' || rest.ptr[1] == rest.ptr[0]))
        len = 2;
    query->kind = QUERY_OPERATOR;
    query->member = str_slice(rest, 0, len);
    rest = str_skip(rest, len);
    TRY(read_host(s, left.len ? left : rest, query));
    return left.len ? add_value(s, rest, values) : STATUS_OK;
}

static enum status read_member_use(struct speller *s, struct str text, struct chain chain,
                                   struct query *query, argument_vec *values)
{
    struct str rest = str_trim(str_skip(text, chain.text.len));
    bool is_call = str_starts_with(rest, STR("("));
    struct str group =
        str_slice(rest, 0, is_call || str_starts_with(rest, STR("[")) ? group_length(rest) : 0);
    if (group.len && !is_call && (!chain.host.len || names_type(s, chain.text)))
        chain = (struct chain){ .host = chain.text, .member = STR("Item") };

    rest = str_trim(str_skip(rest, group.len));
    bool is_assigned = !is_call && str_strip_prefix(&rest, STR("="));
    if (!chain.host.len || !chain.member.len || (rest.len && !is_assigned) ||
        (chain.type_arguments.len &&
         group_length(chain.type_arguments) != chain.type_arguments.len))
        return malformed(s, text);

    query->kind = is_call ? QUERY_METHOD : is_assigned ? QUERY_SET : QUERY_GET;
    query->member = chain.member;
    TRY(read_host(s, chain.host, query));
    if (chain.type_arguments.len)
        TRY(read_type_arguments(s, chain.type_arguments, query));
    if (group.len)
        TRY(add_values(s, group, values));
    return is_assigned ? add_value(s, rest, values) : STATUS_OK;
}

static enum status read_construction(struct speller *s, struct str text, struct query *query,
                                     argument_vec *values)
{
    struct str type = read_chain(text).text, group = str_trim(str_skip(text, type.len));
    if (!group.len || !ascii_is_one_of(group.ptr[0], "([") || group_length(group) != group.len)
        return malformed(s, text);
    query->kind = QUERY_NEW;
    TRY(read_host(s, type, query));
    if (group.ptr[0] == '[')
        query->type = type_array(s->r, query->type);
    return add_values(s, group, values);
}

static bool starts_with_operator(struct str text)
{
    return text.len &&
           (ascii_is_one_of(text.ptr[0], "+-*/%&|^<>!~") || str_starts_with(text, STR("==")));
}

static enum status read_expression(struct speller *s, struct str text, struct query *query,
                                   argument_vec *values)
{
    if (str_strip_prefix(&text, STR("new ")))
        return read_construction(s, str_trim(text), query, values);

    struct chain chain = read_chain(text);
    struct str rest = str_trim(str_skip(text, chain.text.len)), left, right;
    if (str_starts_with(text, STR("-"))) { /* in "-1 * i32" the sign belongs to the number */
        size_t end = 1 + read_chain(str_skip(text, 1)).text.len;
        struct str after = str_trim(str_skip(text, end));
        if (end > 1 && starts_with_operator(after))
            return read_operator(s, str_slice(text, 0, end), after, query, values);
    }
    if (starts_with_operator(rest))
        return read_operator(s, chain.text, rest, query, values);

    size_t cast = str_starts_with(text, STR("(")) ? group_length(text) : 0;
    if (cast && cast < text.len && text.ptr[cast] != '.') {
        query->kind = QUERY_CONVERT;
        TRY(read_host(s, str_skip(text, cast), query));
        return add_value(s, str_slice(text, 1, cast - 1), values);
    }
    /* Without spaces, + also joins a nested type to its outer one. */
    if (!rest.len && str_cut(text, STR("+"), &left, &right) && names_type(s, left) &&
        names_type(s, right))
        return read_operator(s, left, str_skip(text, left.len), query, values);
    return read_member_use(s, text, chain, query, values);
}

struct argument_list abi_inputs(struct arena *arena, const struct argument_list *abi)
{
    argument_vec inputs = { 0 };
    for (size_t i = 0; i < abi->count; i++)
        if (abi->items[i].passing != PASSING_OUT)
            vec_push(arena, &inputs, { abi->items[i].type });
    return (struct argument_list){ inputs.items, inputs.count };
}

/* Sobakasu writes ref and out only in a binding's abi form. */
static bool is_abi_form(const struct query *query)
{
    if (query->rules != RULES_SOBAKASU || (query->kind != QUERY_METHOD && query->kind != QUERY_NEW))
        return false;
    for (size_t i = 0; i < query->arguments.count; i++)
        if (query->arguments.items[i].passing != PASSING_VALUE)
            return true;
    return false;
}

enum status spell_query(struct speller *s, struct str text, struct query *query)
{
    if (text.len > SPELLING_BYTES_LIMIT)
        return error_set(s->err, STATUS_LIMIT, "a query is longer than %d bytes",
                         SPELLING_BYTES_LIMIT);
    *query = (struct query){ .rules = s->rules };
    text = str_trim(text);
    str_strip_suffix(&text, STR(";"));
    query->is_maybe = s->rules == RULES_SOBAKASU && str_strip_prefix(&text, STR("maybe "));
    text = str_trim(text);
    str_strip_prefix(&text, STR("extern "));

    argument_vec values = { 0 };
    TRY(read_expression(s, str_trim(text), query, &values));
    query->arguments = (struct argument_list){ values.items, values.count };
    if (is_abi_form(query)) {
        query->abi = arena_copy(s->r->arena, &query->arguments, sizeof query->arguments);
        query->arguments = abi_inputs(s->r->arena, query->abi);
    }
    return STATUS_OK;
}

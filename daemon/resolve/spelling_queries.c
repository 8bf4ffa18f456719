/* spelling_queries.c: a query as one line of text.
 *
 *     use  = term symbol term | symbol term | term "++" | "(" type ")" term | place "=" term
 *          | "new" type ( arguments | indices ) | [ term "." ] name [ "<" types ">" ] arguments
 *          | place
 *     place = [ term "." ] name | term indices
 *     term = type | literal | use
 *
 * Only the C# rule sets take a use as a term, or a name without a receiver. Such an inner use is
 * resolved on the spot. If it is refused, it becomes the query; otherwise the outermost use is.
 */
#include "resolve/answer.h"
#include "resolve/csharp/hierarchy.h"
#include "resolve/spelling_reader.h"
#include "resolve/spelling_variables.h"

static enum status malformed(const struct reader *rd)
{
    return error_set(rd->s->err, STATUS_INVALID,
                     "'%.*s' is no query; write Type.Method(A, B), Type.property, "
                     "Type.property = A, new Type(A) or A * B",
                     STR_ARG(rd->whole));
}

static enum status read_type_arguments(struct reader *rd, struct str group, struct query *query)
{
    str_vec items = group_items(rd->s->r->arena, group);
    type_id *types = arena_array(rd->s->r->arena, type_id, items.count);
    query->type_arguments = (struct type_list){ types, items.count };
    for (size_t i = 0; i < items.count && !rd->refused; i++)
        TRY(spell_type(rd->s, items.items[i], AS_VALUE, &types[i]));
    return STATUS_OK;
}

/* [ term "." ] name [ "<" types ">" ] */
static enum status read_member(struct reader *rd, struct str text, struct use *use)
{
    struct query *query = &use->query;
    struct str name = text.len ? last_piece(text) : text, type_arguments = { 0 };
    if (is_group(name, '<')) {
        type_arguments = name;
        text = without_end(text, name);
        name = last_piece(text);
    }
    if (!name.len || !is_name_byte(name.ptr[0]))
        return malformed(rd);
    query->member = name;
    text = without_end(text, name);

    if (!text.len && spell_this(rd->s) != NO_ID &&
        (query->kind == QUERY_METHOD || is_member_of_this(rd->s, name))) {
        query->type = query->within = spell_this(rd->s);
        query->value.form = VALUE_THIS;
    } else if ((str_strip_suffix(&text, STR(".")) || str_strip_suffix(&text, STR("::"))) &&
               text.len) {
        TRY(spell_host(rd, text, use));
    } else {
        return malformed(rd);
    }
    return type_arguments.len ? read_type_arguments(rd, type_arguments, query) : STATUS_OK;
}

/* In Vector3.Item[i32] the indexer has a name; in transform.position[0] it has none. */
static bool names_indexer(struct reader *rd, struct str text)
{
    struct str name = last_piece(text);
    if (name.len == text.len || spell_names_type(rd->s, text))
        return false;
    return is_csharp(rd) ? str_is(name, "Item") || str_is(name, "Chars")
                         : is_name_byte(name.ptr[0]);
}

static enum status read_postfix(struct reader *rd, struct str text, struct use *use)
{
    struct str group = last_piece(text), before = without_end(text, group);
    bool is_call = is_group(group, '('), is_indexed = is_group(group, '[');
    use->query.kind = is_call ? QUERY_METHOD : QUERY_GET;
    if (!is_call && !is_indexed)
        return read_member(rd, text, use);
    if (!before.len || (is_indexed && !group_content(group).len))
        return malformed(rd);

    use->query.member = STR("Item");
    TRY((is_call || names_indexer(rd, before) ? read_member : spell_host)(rd, before, use));
    return spell_add_values(rd, group, use);
}

/* The text after `new`. A member of the new value makes it a term instead. */
static bool is_construction(struct str text)
{
    bool is_past_type = false;
    for (size_t at = 0; at < text.len; at += piece_length(text, at)) {
        if (is_past_type && text.ptr[at] == '.')
            return false;
        is_past_type |= ascii_is_one_of(text.ptr[at], "({");
    }
    return text.len;
}

static enum status read_construction(struct reader *rd, struct str text, struct use *use)
{
    struct speller *s = rd->s;
    bool has_items = is_csharp(rd) && is_group(last_piece(text), '{');
    if (has_items)
        text = without_end(text, last_piece(text));

    /* The length of a jagged array stands before the other brackets. */
    size_t rank = 0;
    while (is_csharp(rd) && str_strip_suffix(&text, STR("[]")))
        rank++;
    struct str group = text.len ? last_piece(text) : text;
    bool is_sized = is_group(group, '[');
    if (is_sized || (is_group(group, '(') && !rank))
        text = without_end(text, group);
    else if (has_items && rank)
        group = STR("[0]");
    else
        return malformed(rd);

    use->query.kind = QUERY_NEW;
    s->member = STR("new");
    TRY(spell_type(s, text, AS_CONSTRUCTED, &use->query.type));
    s->member = STR("");
    if (rank >= TYPE_NESTING_LIMIT)
        return error_set(s->err, STATUS_LIMIT, "a type is nested more than %d deep",
                         TYPE_NESTING_LIMIT);
    for (size_t i = 0; i < rank + is_sized; i++)
        use->query.type = type_array(s->r, use->query.type);
    return spell_add_values(rd, group, use);
}

static enum status read_operator(struct reader *rd, struct operation_text parts, struct use *use)
{
    use->query.kind = QUERY_OPERATOR;
    use->query.member = parts.symbol;
    TRY(spell_host(rd, parts.left, use));
    return parts.right.ptr ? spell_add_value(rd, parts.right, use) : STATUS_OK;
}

/* Whether the left side of an assignment is a variable, so that no setter runs. */
static bool is_variable(struct reader *rd, struct str text)
{
    return is_csharp(rd) &&
           (is_variable_name(rd->s, text) || spell_without_variable(rd, text).len < text.len ||
            spell_names_type(rd->s, text));
}

static enum status read_setter(struct reader *rd, struct str place, struct use *use)
{
    struct speller *s = rd->s;
    TRY(read_postfix(rd, place, use));
    if (use->query.kind != QUERY_GET)
        return malformed(rd);
    use->query.kind = QUERY_SET;
    if (use->has_temporary_receiver && !rd->refused)
        answer_diagnose(s->r, s->answer, SEVERITY_ERROR, "CS1612",
                        "'%.*s' would change only a copy of the %s; put it in a variable, change "
                        "that, and assign it back",
                        STR_ARG(place), cs_type_name(s->r, use->query.type));
    return STATUS_OK;
}

/* The operator of `a += b` or `a++` is the query, once the getter and the setter are there. */
static enum status read_compound(struct reader *rd, struct operation_text parts, struct use *use)
{
    TRY(read_operator(rd, parts, use));
    use->query.is_compound = true;
    if (rd->refused || is_variable(rd, parts.left))
        return STATUS_OK;
    struct use setter = { .query.rules = rd->s->rules };
    TRY(read_setter(rd, parts.left, &setter));
    vec_push(rd->s->r->arena, &setter.values, { use->query.type });
    spell_evaluate(rd, &setter);
    return STATUS_OK;
}

static enum status read_binary(struct reader *rd, struct operation_text parts, struct use *use)
{
    if (str_is(parts.symbol, "=") && is_variable(rd, parts.left))
        return spell_use(rd, parts.right, use);
    if (str_is(parts.symbol, "=")) {
        TRY(read_setter(rd, parts.left, use));
        return spell_add_value(rd, parts.right, use);
    }
    if (rd->s->rules != RULES_UDONSHARP || !is_assignment_symbol(parts.symbol))
        return read_operator(rd, parts, use);
    parts.symbol.len--;
    return read_compound(rd, parts, use);
}

static enum status read_cast(struct reader *rd, struct str type, struct str operand,
                             struct use *use)
{
    use->query.kind = QUERY_CONVERT;
    TRY(spell_host(rd, operand, use));
    struct argument target = { 0 };
    TRY(spell_type(rd->s, type, AS_VALUE, &target.type));
    vec_push(rd->s->r->arena, &use->values, target);
    return STATUS_OK;
}

enum status spell_use(struct reader *rd, struct str text, struct use *use)
{
    text = str_trim(text);
    if (!text.len)
        return malformed(rd);
    struct operation_text parts = split_operation(rd->s, text, spell_names_type);
    if (parts.symbol.len)
        return read_binary(rd, parts, use);

    struct str first = str_slice(text, 0, piece_length(text, 0));
    struct str rest = str_trim(str_skip(text, first.len));
    static const char *const steps[] = { "++", "--" };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        parts = (struct operation_text){ text, str_from(steps[i]) };
        if (str_strip_prefix(&parts.left, parts.symbol) ||
            str_strip_suffix(&parts.left, parts.symbol))
            return (is_csharp(rd) ? read_compound : read_operator)(rd, parts, use);
    }
    if (ascii_is_one_of(first.ptr[0], "+-!~"))
        return read_operator(rd, (struct operation_text){ rest, first }, use);
    if (str_is(first, "new") && is_construction(rest))
        return read_construction(rd, rest, use);
    if (is_group(first, '(') && rest.len && !ascii_is_one_of(rest.ptr[0], ".:"))
        return read_cast(rd, group_content(first), rest, use);
    return read_postfix(rd, text, use);
}

struct argument_list abi_inputs(struct arena *arena, const struct argument_list *abi)
{
    VEC(struct argument) inputs = { 0 };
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

/* A method may have only one overload that fits whatever a variable is. An operator never has. */
static void require_known_operands(const struct speller *s, const struct query *query)
{
    struct argument_list others = query->arguments;
    bool is_open =
        query->value.form == VALUE_UNTYPED || (query->kind == QUERY_OPERATOR && others.count &&
                                               others.items[0].value.form == VALUE_UNTYPED);
    if (!is_open || resolution_has_error(s->answer))
        return;
    answer_diagnose(s->r, s->answer, SEVERITY_ERROR, UNKNOWN_VARIABLE,
                    "the answer depends on a type that is not known");
}

enum status spell_query(struct speller *s, struct str text, struct query *query)
{
    if (text.len > SPELLING_BYTES_LIMIT)
        return error_set(s->err, STATUS_LIMIT, "a query is longer than %d bytes",
                         SPELLING_BYTES_LIMIT);
    text = expression_of_statement(text);
    bool is_maybe = s->rules == RULES_SOBAKASU && str_strip_prefix(&text, STR("maybe "));
    text = str_trim(text);
    str_strip_prefix(&text, STR("extern "));

    struct reader rd = { s, str_trim(text) };
    struct use use = { .query = { .rules = s->rules, .is_maybe = is_maybe } };
    TRY(spell_use(&rd, rd.whole, &use));
    *query = rd.refused ? *rd.refused : query_of(&use);
    require_known_operands(s, query);
    if (is_abi_form(query)) {
        query->abi = arena_copy(s->r->arena, &query->arguments, sizeof query->arguments);
        query->arguments = abi_inputs(s->r->arena, query->abi);
    }
    return STATUS_OK;
}

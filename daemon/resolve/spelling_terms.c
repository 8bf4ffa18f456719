/* spelling_terms.c: the receiver, operands and arguments of a query. */
#include "resolve/spelling_reader.h"
#include "resolve/spelling_variables.h"
#include "resolve/udonsharp/verdict.h"

#include <stdlib.h>

enum {
    USE_NESTING_LIMIT = 64,
    USE_COUNT_LIMIT = 2048, /* the target of `+=` is read twice, so depth alone bounds nothing */
};

static bool read_quietly(struct speller *s, struct str text, enum type_role role, type_id *type)
{
    struct error ignored;
    struct speller quiet = *s;
    quiet.is_quiet = true;
    quiet.answer = &(struct resolution){ 0 };
    quiet.err = &ignored;
    bool is_type =
        spell_type(&quiet, text, role, type) == STATUS_OK && !quiet.answer->diagnostics.count;
    s->has_used_scope = quiet.has_used_scope;
    return is_type;
}

bool spell_names_type(struct speller *s, struct str text)
{
    return read_quietly(s, text, AS_RECEIVER, &(type_id){ 0 });
}

static struct term anything(const struct reader *rd)
{
    return (struct term){ { type_special(rd->s->r, KIND_ERROR), .value.form = VALUE_UNTYPED } };
}

/* As 128 + 1 may be a byte. What would overflow or divide by zero is left alone. */
static struct value fold_integers(struct str symbol, int64_t a, int64_t b)
{
    int64_t result;
    switch (symbol.ptr[0]) {
    case '+':
        result = a + b;
        break;
    case '-':
        result = a - b;
        break;
    case '*':
        result = a * b;
        break;
    case '&':
        result = a & b;
        break;
    case '|':
        result = a | b;
        break;
    case '^':
        result = a ^ b;
        break;
    case '<':
        result = (int32_t)((uint32_t)a << (b & 31));
        break;
    case '>':
        result = a >> (b & 31);
        break;
    default:
        result = !b ? INT64_MAX : symbol.ptr[0] == '/' ? a / b : a % b;
    }
    return (struct value){ result == (int32_t)result ? VALUE_CONSTANT : VALUE_COMPUTED, result };
}

static bool is_int_constant(type_id type, struct value value)
{
    return type == TYPE_I32 && value.form == VALUE_CONSTANT;
}

/* A folded use has no selected member, so it is bound again to find one. */
static bool is_folded(struct resolver *r, const struct query *query)
{
    return query->rules == RULES_UDONSHARP && query->kind != QUERY_METHOD &&
           udonsharp_folds(r, query, cs_bind(r, query).member);
}

static struct value value_of(struct resolver *r, const struct query *query,
                             const struct selection *selection)
{
    const struct argument *right = query->arguments.items;
    if (query->kind == QUERY_OPERATOR && selection->result == TYPE_I32 && query->arguments.count &&
        is_int_constant(query->type, query->value) && is_int_constant(right->type, right->value))
        return fold_integers(query->member, query->value.integer, right->value.integer);
    if (query->kind == QUERY_CONVERT && query->value.form == VALUE_CONSTANT &&
        type_is_primitive(selection->result))
        return query->value;
    if (!selection->constant.len)
        return (struct value){ is_folded(r, query) ? VALUE_FOLDED : VALUE_COMPUTED };
    const char *digits = selection->constant.ptr;
    return (struct value){ VALUE_CONSTANT, type_is_floating(selection->result)
                                               ? strtod(digits, NULL) != 0
                                               : strtoll(digits, NULL, 10) };
}

/* An array's element is a variable, and so is a field of a variable. */
static bool gives_temporary(const struct resolver *r, const struct use *use, member_id member)
{
    if (use->query.kind != QUERY_GET)
        return true;
    if (member != NO_ID && member_get(r, member)->kind == MEMBER_FIELD_GETTER)
        return use->has_temporary_receiver;
    return cs_array_element(r, use->query.type) == NO_ID;
}

struct term spell_evaluate(struct reader *rd, struct use *use)
{
    struct resolver *r = rd->s->r;
    if (rd->refused)
        return anything(rd);
    struct query query = query_of(use);
    query.policy = rd->s->policy;
    query.omits_alternative = true;
    struct resolution answer = resolve(r, &query);
    const struct selection *selection = answer.selected;
    if (resolution_has_error(&answer))
        rd->refused = arena_copy(r->arena, &query, sizeof query);
    if (rd->refused || !selection)
        return anything(rd);
    return (struct term){
        { selection->result, .value = value_of(r, &query, selection) },
        .is_temporary =
            cs_is_value(r, selection->result) && gives_temporary(r, use, selection->member),
    };
}

/* Whether text that names no type was meant as an expression, and not as a misspelt type. */
static bool is_expression(struct reader *rd, struct str text)
{
    struct str first = str_slice(text, 0, piece_length(text, 0));
    if (is_member_of_this(rd->s, first) || is_variable_name(rd->s, first) || str_is(first, "this"))
        return true;
    for (size_t at = 0; at < text.len; at += piece_length(text, at)) {
        char c = text.ptr[at];
        bool continues_type = is_name_byte(c) || ascii_is_one_of(c, ".:") ||
                              str_starts_with(str_skip(text, at), STR("[]")) ||
                              (c == '<' && piece_length(text, at) > 1);
        bool is_property = at && text.ptr[at - 1] == '.' && c >= 'a' && c <= 'z';
        if (!continues_type || ascii_is_digit(c) || is_property ||
            (c == '.' && spell_names_type(rd->s, str_slice(text, 0, at))))
            return true;
    }
    return false;
}

/* What has a type without being a use: this, typeof(T), a lambda, a method of the pasted class. */
static bool read_special(struct reader *rd, struct str text, struct term *term)
{
    struct speller *s = rd->s;
    struct str word = str_slice(text, 0, piece_length(text, 0));
    bool is_call = is_group(str_trim(str_skip(text, word.len)), '(');
    if ((str_is(text, "this") || str_is(text, "base")) && spell_this(s) != NO_ID)
        term->value = (struct argument){ spell_this(s), .value.form = VALUE_THIS };
    else if (is_call && str_is(word, "typeof"))
        term->value.type = TYPE_SYSTEM_TYPE;
    else if (is_call && str_is(word, "nameof"))
        term->value = (struct argument){ TYPE_STRING, .value.form = VALUE_CONSTANT };
    else if (str_is(split_operation(s, text, spell_names_type).symbol, "=>") ||
             (is_call && s->rules == RULES_UDONSHARP && is_name_byte(word.ptr[0]) &&
              !is_member_of_this(s, word)))
        *term = anything(rd);
    else
        return false;
    return true;
}

static enum status read_term(struct reader *rd, struct str text, enum type_role role,
                             struct term *term)
{
    struct speller *s = rd->s;
    text = str_trim(text);
    str_strip_prefix(&text, STR("global::"));
    *term = anything(rd);
    if (rd->refused)
        return STATUS_OK;
    TRY(spell_literal(s, text, &term->value));
    if (term->value.type != NO_ID)
        return STATUS_OK;

    term->is_type = true;
    if (is_csharp(rd) && read_quietly(s, text, role, &term->value.type))
        return STATUS_OK;
    if (!is_csharp(rd) || !text.len || !is_expression(rd, text))
        return spell_type(s, text, role, &term->value.type);

    term->is_type = false;
    if (read_special(rd, text, term))
        return STATUS_OK;
    if (is_variable_name(s, text)) {
        term->value = spell_variable(s, text, role);
        return STATUS_OK;
    }

    if (++rd->depth > USE_NESTING_LIMIT)
        return error_set(s->err, STATUS_LIMIT, "a query is nested more than %d deep",
                         USE_NESTING_LIMIT);
    if (++rd->use_count > USE_COUNT_LIMIT)
        return error_set(s->err, STATUS_LIMIT, "a query has more than %d parts", USE_COUNT_LIMIT);
    struct use use = { .query.rules = s->rules };
    if (is_group(text, '(')) {
        TRY(read_term(rd, group_content(text), role, term));
    } else {
        TRY(spell_use(rd, text, &use));
        *term = spell_evaluate(rd, &use);
    }
    rd->depth--;
    return STATUS_OK;
}

struct str spell_without_variable(struct reader *rd, struct str text)
{
    if (!is_csharp(rd) || str_find(text, STR(" ")) == STR_NOT_FOUND)
        return text;
    struct str name = last_piece(text), type = without_end(text, name);
    bool is_declaration = type.len && type.len + name.len < text.len && is_name_byte(name.ptr[0]) &&
                          (str_is(type, "var") || spell_names_type(rd->s, type));
    return is_declaration ? type : text;
}

enum status spell_add_value(struct reader *rd, struct str text, struct use *use)
{
    if (use->values.count == ARGUMENT_COUNT_LIMIT)
        return error_set(rd->s->err, STATUS_LIMIT, "more than %d arguments", ARGUMENT_COUNT_LIMIT);
    struct argument argument;
    TRY(spell_modifiers(rd->s, &text, &argument));
    text = spell_without_variable(rd, text);

    struct term term = anything(rd);
    if (!spells_untyped(rd->s, text, &argument))
        TRY(read_term(rd, text, AS_VALUE, &term));
    argument.type = term.value.type;
    argument.value = term.value.value;
    vec_push(rd->s->r->arena, &use->values, argument);
    return STATUS_OK;
}

enum status spell_add_values(struct reader *rd, struct str group, struct use *use)
{
    str_vec items = group_items(rd->s->r->arena, group);
    for (size_t i = 0; i < items.count; i++)
        TRY(spell_add_value(rd, items.items[i], use));
    return STATUS_OK;
}

enum status spell_host(struct reader *rd, struct str text, struct use *use)
{
    struct query *query = &use->query;
    bool is_operand = query->kind >= QUERY_OPERATOR;
    struct term host;
    rd->s->member = query->member;
    TRY(read_term(rd, text, is_operand ? AS_VALUE : AS_RECEIVER, &host));
    rd->s->member = STR("");

    query->type = host.value.type;
    query->value = host.value.value;
    use->has_temporary_receiver = host.is_temporary;
    if (!host.is_type && !is_operand && is_csharp(rd))
        query->staticness = INSTANCE_ONLY;
    else if (!is_operand && is_csharp(rd) && cs_is_static_class(rd->s->r, query->type))
        query->staticness = STATIC_ONLY;
    return STATUS_OK;
}

/* declaration_line.c: a function for each rule of a declaration's grammar. */
#include "catalog/declaration_line.h"

#include <stdlib.h>

enum { RANK_LIMIT = 32 };

void line_fail(struct declaration_line *line, const char *fault)
{
    if (!line->fault)
        line->fault = fault;
    line->rest = STR("");
}

static char peek(struct declaration_line *line)
{
    while (line->rest.len && line->rest.ptr[0] == ' ')
        line->rest = str_skip(line->rest, 1);
    return (char)(line->rest.len ? line->rest.ptr[0] : '\0');
}

static bool accept(struct declaration_line *line, char mark)
{
    if (peek(line) != mark)
        return false;
    line->rest = str_skip(line->rest, 1);
    return true;
}

static void expect(struct declaration_line *line, char mark)
{
    if (!accept(line, mark))
        line_fail(line, "a bracket, a colon or an equals sign is missing");
}

static struct str peek_word(struct declaration_line *line)
{
    peek(line);
    size_t len = 0;
    while (len < line->rest.len && (ascii_continues_name(line->rest.ptr[len]) ||
                                    !strchr(DECLARATION_PUNCTUATION, line->rest.ptr[len])))
        len++;
    return str_slice(line->rest, 0, len);
}

struct str line_word(struct declaration_line *line)
{
    struct str word = peek_word(line);
    line->rest = str_skip(line->rest, word.len);
    if (!word.len)
        line_fail(line, "a name is missing");
    return word;
}

bool line_accept_word(struct declaration_line *line, const char *word)
{
    if (peek(line) != word[0] || !str_is(peek_word(line), word))
        return false;
    line_word(line);
    return true;
}

/* The index of the next word among `words`, or -1. */
static int accept_one_of(struct declaration_line *line, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (words[i] && line_accept_word(line, words[i]))
            return (int)i;
    return -1;
}

void line_end(struct declaration_line *line)
{
    if (peek(line) || line->rest.len)
        line_fail(line, "there is text after its end");
}

/* After the opening quote. An escape is a backslash and two hexadecimal digits. */
static struct str read_quoted(struct declaration_line *line)
{
    struct str quoted, plain;
    if (!str_cut(line->rest, STR("\""), &quoted, &line->rest))
        line_fail(line, "a string has no end");
    struct buf text = { .arena = line->model->arena };
    while (str_cut(quoted, STR("\\"), &plain, &quoted) && quoted.len >= 2) {
        buf_append(&text, plain);
        char digits[] = { quoted.ptr[0], quoted.ptr[1], '\0' };
        buf_putc(&text, (char)(strtoul(digits, NULL, 16) & 0x7f));
        quoted = str_skip(quoted, 2);
    }
    buf_append(&text, plain);
    return buf_str(&text);
}

/* Value ::= "=" (String | "null" | Word) */
struct str line_value(struct declaration_line *line)
{
    expect(line, '=');
    if (accept(line, '"'))
        return read_quoted(line);
    return line_accept_word(line, "null") ? (struct str){ 0 } : line_word(line);
}

static unsigned read_flags(struct declaration_line *line, const struct flag_word *words,
                           size_t count)
{
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++)
        flags |= line_accept_word(line, words[i].word) ? words[i].flag : 0;
    return flags;
}

static int index_of(model_generic_parameter_vec parameters, struct str name)
{
    for (size_t i = 0; i < parameters.count; i++)
        if (str_eq(parameters.items[i].name, name))
            return (int)i;
    return -1;
}

static const struct model_ref *find_named(struct declaration_line *line, struct str name)
{
    int index = index_of(line->of_method, name);
    if (index >= 0)
        return model_parameter_ref(line->model, REF_METHOD_PARAMETER, (uint32_t)index);
    index = index_of(line->of_type, name);
    if (index >= 0)
        return model_parameter_ref(line->model, REF_TYPE_PARAMETER, (uint32_t)index);
    index = name.len && ascii_is_lower(name.ptr[0])
                ? str_index(name, type_keywords, COUNT_OF(type_keywords))
                : -1;
    struct model_type *type =
        index >= 0 ? line->keyword_types[index] : model_find_type(line->model, name);
    line->has_unknown_type |= !type;
    return type ? &type->ref : NULL;
}

static const struct model_ref *read_type(struct declaration_line *line, unsigned depth);

/* Arguments ::= Type ("," Type)* ">" */
static const struct model_ref *read_arguments(struct declaration_line *line,
                                              const struct model_ref *definition, unsigned depth)
{
    model_ref_vec arguments = { 0 };
    bool is_known = definition != NULL;
    do {
        vec_push(line->model->arena, &arguments, read_type(line, depth + 1));
        is_known &= arguments.items[arguments.count - 1] != NULL;
    } while (accept(line, ','));
    expect(line, '>');
    if (!is_known)
        return NULL;
    if (definition->type && definition->type->generic_parameters.count == arguments.count)
        return model_generic_ref(line->model, definition->type, arguments);
    line->has_unknown_type = true; /* a catalog's enum has no parameters, even in a generic type */
    return NULL;
}

/* Type ::= Name ["<" Arguments] ("[" ","* "]")* */
static const struct model_ref *read_type(struct declaration_line *line, unsigned depth)
{
    const struct model_ref *type = find_named(line, line_word(line));
    if (depth < TYPE_NESTING_LIMIT && accept(line, '<'))
        type = read_arguments(line, type, depth);
    for (; depth < TYPE_NESTING_LIMIT && accept(line, '['); depth++) {
        uint32_t rank = 1;
        while (rank < RANK_LIMIT && accept(line, ','))
            rank++;
        expect(line, ']');
        type = type ? model_array_ref(line->model, type, rank) : NULL;
    }
    if (depth >= TYPE_NESTING_LIMIT)
        line_fail(line, "its types are nested too deeply");
    return type;
}

static bool has_room(struct declaration_line *line, size_t parameter_count)
{
    if (parameter_count == PARAMETER_COUNT_LIMIT)
        line_fail(line, "it has too many parameters");
    return !line->fault;
}

/* Generics ::= ["<" ["in" | "out"] Name ("," ...)* ">"] */
static model_generic_parameter_vec read_generic_parameters(struct declaration_line *line)
{
    model_generic_parameter_vec parameters = { 0 };
    if (!accept(line, '<'))
        return parameters;
    do {
        int variance = accept_one_of(line, variance_names, COUNT_OF(variance_names));
        vec_push(line->model->arena, &parameters,
                 { line_word(line), variance < 0 ? VARIANCE_NONE : (enum variance)variance });
    } while (accept(line, ',') && has_room(line, parameters.count));
    expect(line, '>');
    return parameters;
}

/* Constraints ::= ("where" Name ":" ["class"] ["struct"] ["new"] Type*)* */
static void read_constraints(struct declaration_line *line, model_generic_parameter_vec parameters)
{
    while (line_accept_word(line, "where")) {
        int index = index_of(parameters, line_word(line));
        if (index < 0) {
            line_fail(line, "a constraint is on no generic parameter");
            return;
        }
        struct model_generic_parameter *parameter = &parameters.items[index];
        expect(line, ':');
        parameter->constraint_flags = read_flags(line, constraint_words, CONSTRAINT_WORD_COUNT);
        while (peek_word(line).len && !str_is(peek_word(line), "where")) {
            const struct model_ref *constraint = read_type(line, 0);
            if (constraint)
                vec_push(line->model->arena, &parameter->constraints, constraint);
        }
    }
}

static struct model_remarks read_modifiers(struct declaration_line *line,
                                           const struct flag_word *words, size_t count)
{
    struct model_remarks remarks = { read_flags(line, words, count) };
    if (accept(line, '"'))
        remarks.warning = read_quoted(line);
    return remarks;
}

/* Header ::= Modifier* [String] Category Name Generics */
bool line_type_header(struct declaration_line *line, struct model_type *header)
{
    struct declaration_line start = *line;
    struct model_remarks remarks = read_modifiers(line, type_words, TYPE_WORD_COUNT);
    int category = accept_one_of(line, category_names, COUNT_OF(category_names));
    if (category < 0) {
        *line = start;
        return false;
    }
    *header = (struct model_type){
        .name = line_word(line),
        .category = (enum category)category,
        .is_abstract = remarks.flags & DEFINITION_IS_ABSTRACT,
        .is_sealed = remarks.flags & DEFINITION_IS_SEALED,
        .has_parameterless_constructor = remarks.flags & DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR,
        .remarks = remarks,
    };
    header->remarks.flags &= ~(unsigned)(DEFINITION_IS_ABSTRACT | DEFINITION_IS_SEALED |
                                         DEFINITION_HAS_PARAMETERLESS_CONSTRUCTOR);
    header->generic_parameters = read_generic_parameters(line);

    struct str outermost, nested;
    str_cut(header->name, STR("+"), &outermost, &nested);
    size_t dot = str_find_last(outermost, '.');
    header->namespace_len = dot == STR_NOT_FOUND ? 0 : dot;
    return true;
}

/* Supertypes ::= [":" Type ("," Type)*] Constraints */
model_ref_vec line_supertypes(struct declaration_line *line)
{
    model_ref_vec supertypes = { 0 };
    for (char mark = ':'; accept(line, mark); mark = ',') {
        const struct model_ref *supertype = read_type(line, 0);
        if (supertype && !supertype->type)
            line_fail(line, "a supertype is no named or generic type");
        else if (supertype)
            vec_push(line->model->arena, &supertypes, supertype);
    }
    read_constraints(line, line->of_type);
    line_end(line);
    return supertypes;
}

/* Parameter ::= ["params" | "in" | "out" | "ref"] Type Name [Value] */
static struct model_parameter read_parameter(struct declaration_line *line)
{
    struct model_parameter parameter = { .is_params = line_accept_word(line, "params") };
    if (!parameter.is_params)
        parameter.passing = (enum passing)(1 + accept_one_of(line, passing_names + 1, PASSING_REF));
    parameter.type = read_type(line, 0);
    parameter.name = line_word(line);
    if (parameter.is_params && parameter.type && parameter.type->kind != REF_ARRAY)
        line_fail(line, "params needs an array");
    if (peek(line) == '=')
        parameter.remarks = (struct model_remarks){ PARAMETER_IS_OPTIONAL, line_value(line) };
    return parameter;
}

/* Kinds ::= Kind ("/" Kind)* */
static unsigned read_kinds(struct declaration_line *line)
{
    unsigned kinds = 0;
    struct str word, rest = line_word(line);
    for (bool goes_on = true; goes_on;) {
        goes_on = str_cut(rest, STR("/"), &word, &rest);
        int kind = str_index(word, member_kind_words, COUNT_OF(member_kind_words));
        if (kind < 0)
            line_fail(line, "it is no kind of type or member");
        else
            kinds |= 1U << kind;
    }
    return kinds;
}

static void check_shape(struct declaration_line *line, const struct model_member *member,
                        unsigned kinds)
{
    unsigned indexed = 1U << MEMBER_PROPERTY_GETTER | 1U << MEMBER_PROPERTY_SETTER;
    unsigned accessors = indexed | 1U << MEMBER_FIELD_GETTER | 1U << MEMBER_FIELD_SETTER;
    unsigned called = 1U << MEMBER_CONSTRUCTOR | 1U << MEMBER_METHOD | 1U << MEMBER_OPERATOR;
    if ((kinds & (kinds - 1)) && (kinds & ~accessors))
        line_fail(line, "only accessors can share a line");
    if (member->parameters.count ? kinds & ~(indexed | called) : kinds == 1U << MEMBER_OPERATOR)
        line_fail(line, "its parameters do not fit its kind");
    if (member->generic_parameters.count && kinds != 1U << MEMBER_METHOD)
        line_fail(line, "only a method can be generic");
    if ((member->remarks.flags & MEMBER_IS_EXTENSION) &&
        (!member->parameters.count || kinds != 1U << MEMBER_METHOD))
        line_fail(line, "an extension is a method with a parameter");
}

/* Member ::= Modifier* [String] Kinds Name Generics ["(" Parameter ("," Parameter)* ")"]
 *            [":" Type] Constraints [Value] */
unsigned line_member(struct declaration_line *line, struct model_member *member)
{
    *member =
        (struct model_member){ .remarks = read_modifiers(line, member_words, MEMBER_WORD_COUNT) };
    unsigned kinds = read_kinds(line);
    member->is_static = (member->remarks.flags & MEMBER_IS_STATIC) ||
                        (kinds & (1U << MEMBER_CONSTRUCTOR | 1U << MEMBER_OPERATOR));
    member->name = line_word(line);
    line->of_method = member->generic_parameters = read_generic_parameters(line);
    for (char mark = '('; accept(line, mark) && has_room(line, member->parameters.count);
         mark = ',')
        vec_push(line->model->arena, &member->parameters, read_parameter(line));
    if (member->parameters.count)
        expect(line, ')');
    if (kinds != 1U << MEMBER_CONSTRUCTOR) {
        expect(line, ':');
        member->type = read_type(line, 0);
    }
    read_constraints(line, member->generic_parameters);
    if (member->remarks.flags & MEMBER_IS_CONSTANT)
        member->remarks.value = line_value(line);
    line_end(line);
    check_shape(line, member, kinds);
    return kinds;
}

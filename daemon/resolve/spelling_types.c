/* spelling_types.c: a recursive-descent reader of one type's spelling. */
#include "resolve/records.h"
#include "resolve/spelling_names.h"

struct cursor {
    struct speller *s;
    struct str whole, rest;
    unsigned depth;
};

static bool accept(struct cursor *c, char wanted)
{
    c->rest = str_trim(c->rest);
    if (!c->rest.len || c->rest.ptr[0] != wanted)
        return false;
    c->rest = str_skip(c->rest, 1);
    return true;
}

static enum status expected(const struct cursor *c, const char *what)
{
    if (!c->rest.len)
        return error_set(c->s->err, STATUS_INVALID, "'%.*s' is no type: expected %s at its end",
                         STR_ARG(c->whole), what);
    return error_set(c->s->err, STATUS_INVALID, "'%.*s' is no type: expected %s before '%.*s'",
                     STR_ARG(c->whole), what, STR_ARG(c->rest));
}

static enum status descend(struct cursor *c)
{
    if (++c->depth > TYPE_NESTING_LIMIT)
        return error_set(c->s->err, STATUS_LIMIT, "a type is nested more than %d deep",
                         TYPE_NESTING_LIMIT);
    return STATUS_OK;
}

static size_t separator_length(struct str text)
{
    if (text.len > 1 && (text.ptr[0] == '.' || text.ptr[0] == '+'))
        return is_name_byte(text.ptr[1]);
    return text.len > 2 && text.ptr[0] == ':' && text.ptr[1] == ':' && is_name_byte(text.ptr[2])
               ? 2
               : 0;
}

static struct spelled_name read_name(struct cursor *c)
{
    size_t len = 0;
    bool is_dotted = true;
    while (len < c->rest.len) {
        size_t step = is_name_byte(c->rest.ptr[len]) ? 1 : separator_length(str_skip(c->rest, len));
        if (!step)
            break;
        is_dotted &= c->rest.ptr[len] != ':' && c->rest.ptr[len] != '+';
        len += step;
    }
    struct spelled_name name = { str_slice(c->rest, 0, len), str_slice(c->rest, 0, len) };
    c->rest = str_skip(c->rest, len);
    if (is_dotted)
        return name;

    struct buf dotted = { .arena = c->s->r->arena };
    for (size_t i = 0; i < len; i++) {
        size_t separator = separator_length(str_skip(name.written, i));
        buf_putc(&dotted, (char)(separator ? '.' : name.written.ptr[i]));
        i += separator == 2;
    }
    name.dotted = buf_str(&dotted);
    return name;
}

static enum status read_type(struct cursor *c, enum type_role role, type_id *type);

/* list = type { "," type } [ "," ] close */
static enum status read_list(struct cursor *c, char close, type_vec *types, bool *has_comma)
{
    do {
        type_id type;
        TRY(read_type(c, AS_VALUE, &type));
        if (types->count == PARAMETER_COUNT_LIMIT)
            return error_set(c->s->err, STATUS_LIMIT, "a list holds more than %d types",
                             PARAMETER_COUNT_LIMIT);
        vec_push(c->s->r->arena, types, type);
        if (accept(c, close))
            return STATUS_OK;
        if (!accept(c, ','))
            return expected(c, close == '>' ? "',' or '>'" : "',' or ')'");
        *has_comma = true;
    } while (!accept(c, close));
    return STATUS_OK;
}

/* tuple = "(" ")" | "(" list; one type without a comma is that type */
static enum status read_tuple(struct cursor *c, type_id *type)
{
    type_vec items = { 0 };
    bool has_comma = false;
    if (!accept(c, ')'))
        TRY(read_list(c, ')', &items, &has_comma));
    *type = items.count && !has_comma
                ? items.items[0]
                : type_tuple(c->s->r, (struct type_list){ items.items, items.count });
    return STATUS_OK;
}

/* named = name [ "<" list ] */
static enum status read_named(struct cursor *c, struct spelled_name name, enum type_role role,
                              type_id *type)
{
    type_vec arguments = { 0 };
    if (accept(c, '<')) {
        struct str list, rest;
        *type =
            str_cut(c->rest, STR(">"), &list, &rest) ? spell_definition(c->s, name, list) : NO_ID;
        if (*type != NO_ID) {
            c->rest = rest;
            return STATUS_OK;
        }
        TRY(read_list(c, '>', &arguments, &(bool){ false }));
    }
    *type = spell_name(c->s, name, (struct type_list){ arguments.items, arguments.count }, role);
    return STATUS_OK;
}

/* primary = "[" type "]" | tuple | "!" | "?" | named */
static enum status read_primary(struct cursor *c, enum type_role role, type_id *type)
{
    c->rest = str_trim(c->rest);
    struct spelled_name name = read_name(c);
    if (name.written.len)
        return read_named(c, name, role, type);
    if (accept(c, '('))
        return read_tuple(c, type);
    if (accept(c, '[')) {
        TRY(read_type(c, role, type));
        *type = type_array(c->s->r, *type);
        return accept(c, ']') ? STATUS_OK : expected(c, "']'");
    }
    bool is_never = accept(c, '!');
    if (!is_never && !accept(c, '?'))
        return expected(c, "a name");
    *type = type_special(c->s->r, is_never ? KIND_NEVER : KIND_ERROR);
    return STATUS_OK;
}

/* type = primary { "[" "]" } */
static enum status read_type(struct cursor *c, enum type_role role, type_id *type)
{
    unsigned depth = c->depth;
    TRY(descend(c));
    TRY(read_primary(c, role, type));
    while (accept(c, '[')) {
        TRY(descend(c));
        if (!accept(c, ']'))
            return expected(c, "']'");
        *type = type_array(c->s->r, *type);
    }
    c->depth = depth;
    return STATUS_OK;
}

enum status spell_type(struct speller *s, struct str text, enum type_role role, type_id *type)
{
    if (text.len > SPELLING_BYTES_LIMIT)
        return error_set(s->err, STATUS_LIMIT, "a type is spelled with more than %d bytes",
                         SPELLING_BYTES_LIMIT);
    struct cursor cursor = { s, text, text };
    TRY(read_type(&cursor, role, type));
    return cursor.rest.len ? expected(&cursor, "nothing more") : STATUS_OK;
}

enum status spell_subject(struct speller *s, struct str text, struct query *query)
{
    struct argument subject = { NO_ID };
    if (query->kind != QUERY_NEW)
        TRY(spell_literal(s, text, &subject));
    query->type = subject.type;
    query->value = subject.value;
    if (subject.type != NO_ID)
        return STATUS_OK;

    enum type_role role = query->kind == QUERY_NEW ? AS_CONSTRUCTED : AS_RECEIVER;
    s->member = query->kind == QUERY_NEW ? STR("new") : query->member;
    enum status status =
        spell_type(s, text, query->kind >= QUERY_OPERATOR ? AS_VALUE : role, &query->type);
    s->member = STR("");
    return status;
}

static struct str take_name(struct str *text)
{
    size_t len = 0;
    while (len < text->len && is_name_byte(text->ptr[len]))
        len++;
    struct str name = str_slice(*text, 0, len), rest = str_trim(str_skip(*text, len));
    if (!len || !str_strip_prefix(&rest, STR(":")) || str_starts_with(rest, STR(":")))
        return (struct str){ 0 };
    *text = str_trim(rest);
    return name;
}

enum status spell_modifiers(struct speller *s, struct str *text, struct argument *argument)
{
    *text = str_trim(*text);
    *argument = (struct argument){ 0 };
    if (s->rules != RULES_SOBAKASU)
        argument->name = take_name(text);

    struct str word, rest;
    if (!str_cut(*text, STR(" "), &word, &rest))
        return STATUS_OK;
    argument->is_maybe = str_is(word, "maybe");
    if (argument->is_maybe)
        str_cut(str_trim(rest), STR(" "), &word, &rest);
    int passing = str_index(word, passing_names, COUNT_OF(passing_names));
    if (argument->is_maybe && passing != PASSING_OUT)
        return error_set(s->err, STATUS_INVALID, "'%.*s': maybe goes before out", STR_ARG(*text));
    if (passing > PASSING_VALUE) {
        argument->passing = passing;
        *text = str_trim(rest);
    }
    return STATUS_OK;
}

bool spells_untyped(const struct speller *s, struct str text, const struct argument *argument)
{
    return s->rules != RULES_SOBAKASU && argument->passing == PASSING_OUT &&
           (str_is(text, "var") || str_is(text, "_"));
}

enum status spell_argument(struct speller *s, struct str text, struct argument *argument)
{
    TRY(spell_modifiers(s, &text, argument));
    struct argument given = { .value.form = VALUE_UNTYPED };
    if (spells_untyped(s, text, argument))
        given.type = type_special(s->r, KIND_ERROR);
    else
        TRY(spell_literal(s, text, &given));
    argument->type = given.type;
    argument->value = given.value;
    return given.type != NO_ID ? STATUS_OK : spell_type(s, text, AS_VALUE, &argument->type);
}

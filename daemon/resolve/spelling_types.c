/* spelling_types.c: a recursive-descent reader of one type's spelling. */
#include "resolve/answer.h"
#include "resolve/spelling.h"

struct cursor {
    struct speller *s;
    struct str whole, rest;
    unsigned depth;
};

typedef VEC(type_id) type_vec;

bool is_name_byte(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '`' || (unsigned char)c >= 0x80;
}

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

/* A name as it was written, and as a source name: with dots alone between its segments. */
struct name {
    struct str written, dotted;
};

static size_t separator_length(struct str text)
{
    if (text.len > 1 && (text.ptr[0] == '.' || text.ptr[0] == '+'))
        return is_name_byte(text.ptr[1]);
    return text.len > 2 && text.ptr[0] == ':' && text.ptr[1] == ':' && is_name_byte(text.ptr[2])
               ? 2
               : 0;
}

static struct name read_name(struct cursor *c)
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
    struct name name = { str_slice(c->rest, 0, len), str_slice(c->rest, 0, len) };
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

static type_id fail(struct speller *s, const char *code, struct str message)
{
    answer_diagnose(s->r, s->answer, SEVERITY_ERROR, code, "%s", message.ptr);
    return type_special(s->r, KIND_ERROR);
}

static const char *unknown_code(const struct speller *s, enum type_role role)
{
    static const char *const codes[] = {
        [AS_VALUE] = "SBK2015", [AS_RECEIVER] = "SBK2002", [AS_CONSTRUCTED] = "SBK2066"
    };
    return s->rules == RULES_CSHARP ? "CS0246" : codes[role];
}

static type_id unknown_name(struct speller *s, struct name name, size_t arity, enum type_role role)
{
    struct buf message = { .arena = s->r->arena };
    struct nearest nearest = type_nearest_names(s->r, name.dotted);
    buf_printf(&message, "%s '%.*s'",
               s->r->image->is_partial ? "the starter catalog has no type" : "unknown type",
               STR_ARG(name.written));
    if (nearest.count && str_eq(nearest.names[0], name.dotted)) {
        buf_printf(&message, " with %zu type argument%s", arity, plural_s(arity));
    } else if (nearest.count) {
        buf_puts(&message, "; did you mean ");
        buf_put_choices(&message, nearest.names, nearest.count);
        buf_putc(&message, '?');
    }
    return fail(s, unknown_code(s, role), buf_str(&message));
}

/* People mean an exposed type before an unexposed one, and System.Type before UI.Image.Type. */
static int likelihood(const struct image *image, type_id id, struct str name)
{
    const struct image_definition *definition = &image->definitions[id];
    size_t whole_len = image_str(image, definition->space).len + 1 + name.len;
    return (definition->flags & DEFINITION_IS_EXPOSED ? 2 : 0) +
           (image_str(image, definition->source_name).len <= whole_len);
}

static type_id find_short_name(struct speller *s, struct name name, size_t arity)
{
    const struct image *image = s->r->image;
    struct range rows =
        IMAGE_LOOKUP(image, types_by_short_name, image_find_string(image, name.dotted));
    str_vec choices = { 0 };
    type_id found = NO_ID;
    int best = 0;
    range_foreach(i, rows) {
        type_id id = image->types_by_short_name[i].value;
        int rank = likelihood(image, id, name.dotted);
        if (image->definitions[id].generic_parameters.count != arity || rank < best)
            continue;
        choices.count = rank > best ? 0 : choices.count;
        vec_push(s->r->arena, &choices, image_str(image, image->definitions[id].source_name));
        best = rank;
        found = id;
    }
    if (choices.count <= 1)
        return found;
    struct buf message = { .arena = s->r->arena };
    buf_printf(&message, "'%.*s' is ambiguous; write ", STR_ARG(name.written));
    buf_put_choices(&message, choices.items, choices.count);
    return fail(s, "ambiguous-type", buf_str(&message));
}

/* VRCInstantiate hosts an extern but is no type. */
static type_id find_bare_host(struct resolver *r, struct str name)
{
    type_id type = type_by_token(r, name);
    return type != NO_ID && type_get(r, type).kind == KIND_OPAQUE ? type : NO_ID;
}

static type_id find_simple_name(struct speller *s, struct str name)
{
    const struct map_entry *own = map_find(&s->scope, name);
    s->has_used_scope |= own != NULL;
    if (own)
        return (type_id)own->number;
    return str_is(name, "null") ? type_special(s->r, KIND_NULL) : type_by_alias(name);
}

static type_id find_name(struct speller *s, struct name name, type_vec arguments,
                         enum type_role role)
{
    struct resolver *r = s->r;
    type_id type = find_simple_name(s, name.dotted);
    bool takes_arguments = false;
    if (type == NO_ID) {
        type = type_by_source_name(r, name.dotted, arguments.count);
        if (type == NO_ID && str_find(name.written, STR("`")) != STR_NOT_FOUND)
            type = type_by_runtime_name(r, name.written);
        if (type == NO_ID && s->takes_short_names)
            type = find_short_name(s, name, arguments.count);
        if (type == NO_ID && role == AS_RECEIVER)
            type = find_bare_host(r, name.written);
        if (type == NO_ID)
            return unknown_name(s, name, arguments.count, role);
        if (type >= r->image->count.definitions)
            return type;
        takes_arguments = r->image->definitions[type].generic_parameters.count == arguments.count;
    }
    if (!arguments.count)
        return type;
    if (takes_arguments)
        return type_generic(r, type, (struct type_list){ arguments.items, arguments.count });
    return fail(s, s->rules == RULES_CSHARP ? "CS0305" : "SBK2121",
                arena_printf(r->arena, "'%.*s' does not take %zu type argument%s",
                             STR_ARG(name.written), arguments.count, plural_s(arguments.count)));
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

/* primary = "[" type "]" | tuple | "!" | "?" | name [ "<" list ] */
static enum status read_primary(struct cursor *c, enum type_role role, type_id *type)
{
    c->rest = str_trim(c->rest);
    struct name name = read_name(c);
    if (name.written.len) {
        type_vec arguments = { 0 };
        if (accept(c, '<'))
            TRY(read_list(c, '>', &arguments, &(bool){ false }));
        *type = find_name(c->s, name, arguments, role);
    } else if (accept(c, '[')) {
        TRY(read_type(c, role, type));
        *type = type_array(c->s->r, *type);
        return accept(c, ']') ? STATUS_OK : expected(c, "']'");
    } else if (accept(c, '(')) {
        return read_tuple(c, type);
    } else if (accept(c, '!')) {
        *type = type_special(c->s->r, KIND_NEVER);
    } else if (accept(c, '?')) {
        *type = type_special(c->s->r, KIND_ERROR);
    } else {
        return expected(c, "a name");
    }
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

enum status spell_argument(struct speller *s, struct str text, struct argument *argument)
{
    *argument = (struct argument){ 0 };
    struct str word, rest;
    if (str_cut(str_trim(text), STR(" "), &word, &rest)) {
        argument->is_maybe = str_is(word, "maybe");
        if (argument->is_maybe)
            str_cut(str_trim(rest), STR(" "), &word, &rest);
        int passing = str_index(word, passing_names, COUNT_OF(passing_names));
        if (argument->is_maybe && passing != PASSING_OUT)
            return error_set(s->err, STATUS_INVALID, "'%.*s': maybe goes before out",
                             STR_ARG(text));
        if (passing > PASSING_VALUE) {
            argument->passing = passing;
            text = rest;
        }
    }
    return spell_type(s, text, AS_VALUE, &argument->type);
}

/* value_text.c: the text of a value, as its ToString gives it and as a person is shown it. */
#include "resolve/type_names.h"
#include "vm/values/dates.h"
#include "vm/values/numbers.h"
#include "vm/values/parts.h"
#include "vm/values/text.h"
#include "vm/values/tokens.h"
#include "vm/world/properties.h"
#include "vm/world/scene.h"

#include <stdlib.h>

struct str enum_name(const struct machine *m, const struct value *value)
{
    const struct image *image = m->resolver->image;
    range_foreach(i, image->definitions[value->type].constants) {
        const char *number = image_str(image, image->constants[i].value).ptr;
        if (strtoull(number, NULL, 10) == (uint64_t)value->integer)
            return image_str(image, image->constants[i].name);
    }
    return (struct str){ 0 };
}

/* The catalog does not say which enums are sets of flags, whose text would list those. */
static bool put_enum(struct machine *m, struct buf *out, const struct value *value,
                     struct str format)
{
    const struct image *image = m->resolver->image;
    struct value number = integer_value(underlying_type(m, value->type), value->integer);
    struct str name = enum_name(m, value);
    if (str_eq_ignoring_case(format, STR("D")))
        return number_format(out, &number, STR(""));
    if (format.len && !str_eq_ignoring_case(format, STR("G")))
        return false;
    buf_append(out, name);
    uint64_t covered = 0;
    range_foreach(i, image->definitions[value->type].constants) {
        uint64_t bits = strtoull(image_str(image, image->constants[i].value).ptr, NULL, 10);
        covered |= bits & ~(uint64_t)value->integer ? 0 : bits;
    }
    return name.len || ((!covered || covered != (uint64_t)value->integer) &&
                        number_format(out, &number, STR("")));
}

static bool put_parts(struct machine *m, struct buf *out, const struct value *value,
                      struct str format)
{
    const struct parts *parts = parts_of(m, value->type);
    if (!parts->text) {
        type_append(out, m->resolver, value->type, STYLE_FULL);
        return true;
    }
    format = format.len ? format : str_from(parts->format);
    for (const char *at = parts->text; *at; at++) {
        if (*at != '$') {
            buf_putc(out, *at);
            continue;
        }
        size_t index = (size_t)(ascii_is_digit(*++at) ? *at - '0' : *at - 'a' + 10);
        struct value part = part_get(m, parts, value, index);
        if (!(index < parts->vector_count ? put_parts(m, out, &part, format)
                                          : number_format(out, &part, format)))
            return false;
    }
    return true;
}

/* Where the type's name is not the text, or may not be, nothing is written. */
static bool put_object(struct machine *m, struct buf *out, const struct value *value)
{
    bool is_foreign = !value->object || value->object->kind == OBJECT_FOREIGN;
    struct str name = name_of(m, value);
    if (value->type == TYPE_SYSTEM_TYPE) {
        buf_append(out, name);
    } else if (type_is_a(m, value->type, KNOWN_UNITY_OBJECT) && !is_alive(m, value)) {
        buf_puts(out, "null");
    } else if (type_is_a(m, value->type, KNOWN_UNITY_OBJECT) && name.len) {
        buf_printf(out, "%.*s (", STR_ARG(name));
        type_append(out, m->resolver, value->type, STYLE_FULL);
        buf_putc(out, ')');
    } else if (!is_foreign || value->type == TYPE_OBJECT || value->type == m->known[KNOWN_PLAYER]) {
        type_append(out, m->resolver, value->type, STYLE_FULL);
    } else {
        return false;
    }
    return true;
}

/* The text of anything that holds no text itself. */
static bool put_value(struct machine *m, struct buf *out, const struct value *value,
                      struct str format)
{
    switch (form_of(m, value->type)) {
    case FORM_PARTS:
        return put_parts(m, out, value, format);
    case FORM_TICKS:
        return value->type == m->known[KNOWN_DATE_TIME] ? date_format(out, value, format)
                                                        : span_format(out, value->integer, format);
    case FORM_OBJECT:
        return put_object(m, out, value);
    default:
        if (value->type != TYPE_BOOL)
            return type_is_numeric(value->type) ? number_format(out, value, format)
                                                : put_enum(m, out, value, format);
        buf_puts(out, value->integer ? "True" : "False");
        return true;
    }
}

static bool add_token(struct machine *m, const struct value *token)
{
    struct value content = token_content(m, token);
    if (token->token_type == TOKEN_ERROR) {
        text_add_utf8(m, str_from(data_error_name(token->token_error)));
        text_add_utf8(m, units_of(&content).len ? STR(": ") : STR(""));
    } else if (content.type == TYPE_VOID) {
        text_add_utf8(m, STR("Null"));
    }
    return text_add_value(m, &content, STR(""));
}

static bool add_url(struct machine *m, const struct value *url)
{
    struct buf so_far = m->text; /* reading a field uses the text */
    struct value address;
    bool is_set = false;
    m->text = (struct buf){ .arena = &m->spare };
    bool is_read = property_find(m, url, STR("url"), TYPE_STRING, &address, &is_set);
    m->text = so_far;
    if (is_read && is_set)
        text_add(m, units_of(&address));
    else
        text_add_utf8(m, name_of(m, url));
    return is_read;
}

bool text_add_value(struct machine *m, const struct value *value, struct str format)
{
    struct buf text = { .arena = &m->spare };
    if (form_of(m, value->type) == FORM_TOKEN)
        return add_token(m, value);
    if (value->type == m->known[KNOWN_URL])
        return add_url(m, value);
    if (value->type == TYPE_STRING || object_of(m, value, OBJECT_BUILDER))
        text_add(m, units_of(value));
    else if (value->type == TYPE_CHAR)
        text_repeat(m, (uint16_t)value->integer, 1);
    else if (value->type != TYPE_VOID && !put_value(m, &text, value, format))
        return format.len && form_of(m, value->type) != FORM_OBJECT
                   ? halt(m, "The format \"%.*s\" is not valid for a %s, or not built in",
                          STR_ARG(format), type_name(m, value->type))
                   : halt(m, "The text of this %s is not built in", type_name(m, value->type));
    text_add_utf8(m, buf_str(&text));
    return true;
}

/* A struct with its fields; any other object as Unity logs it: Door (UnityEngine.Transform). */
static void describe_foreign(struct machine *m, struct buf *out, const struct value *value)
{
    struct buf spelled = { .arena = &m->spare };
    type_append(&spelled, m->resolver, value->type, STYLE_FULL);
    struct str type = buf_str(&spelled), name = name_of(m, value);
    if (is_struct_type(m, value->type))
        buf_printf(out, "%.*s %s", STR_ARG(type), value->object ? value->object->fields : "{}");
    else if (name.len)
        buf_printf(out, "%.*s (%.*s)", STR_ARG(name), STR_ARG(type));
    else
        buf_append(out, type);
}

static void describe(struct machine *m, struct buf *out, const struct value *value, int depth);

static void describe_items(struct machine *m, struct buf *out, struct object *object, int depth)
{
    bool is_table = object->kind == OBJECT_TABLE;
    const char *separator = "";
    if (object->is_marked || depth == VALUE_NESTING_LIMIT || out->len > SHOWN_BYTES_LIMIT) {
        buf_puts(out, "[...]");
        return;
    }
    object->is_marked = true;
    buf_putc(out, is_table ? '{' : '[');
    for (size_t i = 0; i < object->length; i++) {
        if (is_table && object->items[i].type == TYPE_VOID)
            continue;
        buf_puts(out, separator);
        describe(m, out, &object->items[i], depth + 1);
        separator = is_table && i % 2 == 0 ? ": " : ", ";
    }
    buf_putc(out, is_table ? '}' : ']');
    object->is_marked = false;
}

static void describe(struct machine *m, struct buf *out, const struct value *value, int depth)
{
    enum form form = form_of(m, value->type);
    struct object *object = form == FORM_OBJECT ? value->object : NULL;
    bool has_own_text =
        form != FORM_OBJECT || value->type == TYPE_SYSTEM_TYPE ||
        value->type == m->known[KNOWN_URL] ||
        (object && (object->kind == OBJECT_STRING || object->kind == OBJECT_BUILDER));
    size_t start = text_so_far(m).len;
    if (form == FORM_NULL) {
        buf_puts(out, "null");
    } else if (form == FORM_TOKEN && value->token_type != TOKEN_ERROR) {
        struct value content = token_content(m, value);
        describe(m, out, &content, depth);
    } else if (has_own_text && text_add_value(m, value, STR(""))) {
        buf_append(
            out, units_to_utf8(&m->spare, units_slice(text_so_far(m), start, text_so_far(m).len)));
        m->text.len = start * sizeof(uint16_t);
    } else if (form == FORM_INTEGER) {
        put_enum(m, out, value, STR("D"));
    } else if (object && object->kind != OBJECT_FOREIGN) {
        describe_items(m, out, object, depth);
    } else {
        describe_foreign(m, out, value);
    }
}

void value_describe(struct machine *m, struct buf *out, const struct value *value)
{
    describe(m, out, value, 0);
}

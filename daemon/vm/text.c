#include "vm/text.h"

#include "base/utf8.h"
#include "resolve/type_names.h"
#include "vm/numbers.h"

#include <stdlib.h>

/* Once the text is too long to become a string, it stops growing, and text_finish halts. */
static bool has_room(const struct machine *m)
{
    return m->text.len <= OBJECT_BYTES_LIMIT;
}

void text_add(struct machine *m, struct units units)
{
    if (has_room(m))
        buf_append(&m->text,
                   (struct str){ (const char *)units.ptr, units.len * sizeof *units.ptr });
}

void text_repeat(struct machine *m, uint16_t unit, size_t count)
{
    while (count-- > 0 && has_room(m))
        text_add(m, (struct units){ &unit, 1 });
}

static void text_add_utf8(struct machine *m, struct str text)
{
    while (text.len) {
        struct character c = utf8_first(text);
        text = str_skip(text, c.size);
        int32_t code = c.code;
        if (code >= FIRST_PAIR) {
            text_repeat(m, (uint16_t)(HIGH_SURROGATE + ((code - FIRST_PAIR) >> 10)), 1);
            code = LOW_SURROGATE + (code & 0x3ff);
        }
        text_repeat(m, (uint16_t)code, 1);
    }
}

struct units text_so_far(const struct machine *m)
{
    return (struct units){ (const uint16_t *)m->text.ptr, m->text.len / sizeof(uint16_t) };
}

bool text_finish(struct machine *m, struct value *out)
{
    struct units units = text_so_far(m);
    m->text.len = 0;
    if (!new_string(m, units.len, out))
        return false;
    if (units.len)
        memcpy(out->object->units, units.ptr, units.len * sizeof *units.ptr);
    return true;
}

bool string_from_utf8(struct machine *m, struct str text, struct value *out)
{
    text_add_utf8(m, text);
    return text_finish(m, out);
}

type_id enum_underlying(const struct machine *m, type_id type)
{
    const struct image_definition *definition = type_definition(&m->resolver, type);
    return definition && type_is_primitive(definition->underlying) &&
                   !type_is_floating(definition->underlying)
               ? definition->underlying
               : TYPE_I32;
}

static struct str enum_name(const struct machine *m, const struct value *value)
{
    const struct image *image = m->resolver.image;
    range_foreach(i, image->definitions[value->type].constants) {
        const char *number = image_str(image, image->constants[i].value).ptr;
        if (strtoull(number, NULL, 10) == (uint64_t)value->integer)
            return image_str(image, image->constants[i].name);
    }
    return (struct str){ 0 };
}

static bool put_vector(struct buf *out, struct vector3 vector, struct str format)
{
    const float parts[] = { vector.x, vector.y, vector.z };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buf_puts(out, i ? ", " : "(");
        if (!number_format(out, &(struct value){ .f32 = parts[i], .type = TYPE_F32 },
                           format.len ? format : STR("F2")))
            return false;
    }
    buf_putc(out, ')');
    return true;
}

/* The text of anything but null, a Char or a string. */
static bool put_value(struct machine *m, struct buf *out, const struct value *value,
                      struct str format)
{
    if (value->type == TYPE_BOOL) {
        buf_puts(out, value->integer ? "True" : "False");
        return true;
    }
    if (type_is_primitive(value->type) || value->type == m->vector3)
        return (value->type == m->vector3 ? put_vector(out, value->vector, format)
                                          : number_format(out, value, format)) ||
               halt(m, "The format \"%.*s\" is not valid for a %s, or not built in",
                    STR_ARG(format), type_name(m, value->type));

    size_t start = out->len;
    if (form_of(m, value->type) == FORM_INTEGER && !format.len)
        buf_append(out, enum_name(m, value));
    else if (form_of(m, value->type) == FORM_OBJECT && value->object &&
             value->object->kind == OBJECT_ARRAY)
        type_append(out, &m->resolver, value->type, STYLE_FULL);
    return out->len > start ||
           halt(m, "The text of this %s is not built in", type_name(m, value->type));
}

bool text_add_value(struct machine *m, const struct value *value, struct str format)
{
    struct buf text = { .arena = &m->spare };
    if (value->type == TYPE_STRING)
        text_add(m, units_of(value));
    else if (value->type == TYPE_CHAR)
        text_repeat(m, (uint16_t)value->integer, 1);
    else if (value->type != TYPE_VOID && !put_value(m, &text, value, format))
        return false;
    text_add_utf8(m, buf_str(&text));
    return true;
}

/* A struct with its fields; any other object as Unity logs it: Door (UnityEngine.Transform). */
static void describe_foreign(struct machine *m, struct buf *out, const struct value *value)
{
    struct buf spelled = { .arena = &m->spare };
    type_append(&spelled, &m->resolver, value->type, STYLE_FULL);
    struct str type = buf_str(&spelled);
    struct str name = json_get_str(foreign_fields(m, value), "name");
    if (type_shape(&m->resolver, value->type) == SHAPE_VALUE)
        buf_printf(out, "%.*s %s", STR_ARG(type), value->object ? value->object->fields : "{}");
    else if (name.len)
        buf_printf(out, "%.*s (%.*s)", STR_ARG(name), STR_ARG(type));
    else
        buf_append(out, type);
}

static void describe(struct machine *m, struct buf *out, const struct value *value, int depth)
{
    enum form form = form_of(m, value->type);
    struct object *object = form == FORM_OBJECT ? value->object : NULL;
    uint16_t unit = (uint16_t)value->integer;
    if (form == FORM_NULL) {
        buf_puts(out, "null");
    } else if (value->type == TYPE_STRING || value->type == TYPE_CHAR) {
        buf_append(out,
                   units_to_utf8(&m->spare, object ? units_of(value) : (struct units){ &unit, 1 }));
    } else if (object && object->kind == OBJECT_ARRAY) {
        if (object->is_marked || depth == VALUE_NESTING_LIMIT) {
            buf_puts(out, "[...]");
            return;
        }
        object->is_marked = true;
        buf_putc(out, '[');
        for (size_t i = 0; i < object->length; i++) {
            buf_puts(out, i ? ", " : "");
            describe(m, out, &object->items[i], depth + 1);
        }
        buf_putc(out, ']');
        object->is_marked = false;
    } else if (form == FORM_OBJECT) {
        describe_foreign(m, out, value);
    } else if (!put_value(m, out, value, STR(""))) {
        struct value number = { .integer = value->integer,
                                .type = enum_underlying(m, value->type) };
        number_format(out, &number, STR(""));
    }
}

void value_describe(struct machine *m, struct buf *out, const struct value *value)
{
    describe(m, out, value, 0);
}

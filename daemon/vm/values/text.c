/* text.c: putting UTF-16 together, and making strings of it. */
#include "vm/values/text.h"

#include "base/utf8.h"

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

void text_add_utf8(struct machine *m, struct str text)
{
    if (!has_room(m))
        return;
    /* No character has more units than bytes. */
    uint16_t *start = (uint16_t *)buf_reserve(&m->text, text.len * sizeof *start), *end = start;
    while (text.len) {
        struct character c =
            (uint8_t)text.ptr[0] < 0x80 ? (struct character){ text.ptr[0], 1 } : utf8_first(text);
        text = str_skip(text, c.size);
        if (c.code >= FIRST_PAIR)
            *end++ = (uint16_t)(HIGH_SURROGATE + ((c.code - FIRST_PAIR) >> 10));
        *end++ = (uint16_t)(c.code >= FIRST_PAIR ? LOW_SURROGATE + (c.code & 0x3ff) : c.code);
    }
    m->text.len += (size_t)(end - start) * sizeof *start;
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

bool builder_of(struct machine *m, struct units content, struct value *out)
{
    if (!new_growing(m, OBJECT_BUILDER, m->known[KNOWN_BUILDER], out) ||
        !object_reserve(m, out->object, content.len + 1))
        return false;
    if (content.len)
        memcpy(out->object->units, content.ptr, content.len * sizeof *content.ptr);
    out->object->length = (uint32_t)content.len;
    return true;
}

/* csharp_text.c: identifiers, keywords and fully qualified types. */
#include "derive/csharp_text.h"

#include "base/utf8.h"
#include "resolve/type_names.h"

#include <stdlib.h>

static const char keywords[] =
    " abstract as base bool break byte case catch char checked class const continue decimal default"
    " delegate do double else enum event explicit extern false finally fixed float for foreach goto"
    " if implicit in int interface internal is lock long namespace new null object operator out"
    " override params private protected public readonly ref return sbyte sealed short sizeof"
    " stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe"
    " ushort using virtual void volatile while ";

static bool is_keyword(struct str name)
{
    for (const char *at = keywords; at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, name.ptr, name.len) == 0 && at[name.len + 1] == ' ')
            return true;
    return false;
}

bool csharp_is_identifier(struct str name)
{
    for (size_t at = 0; at < name.len;) {
        struct character c = utf8_first(str_skip(name, at));
        if (!c.is_valid || c.code > 0xFFFF)
            return false;
        utf8proc_category_t category = utf8proc_category(c.code);
        bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
        if (!is_letter && c.code != '_' && (!at || category != UTF8PROC_CATEGORY_ND))
            return false;
        at += c.size;
    }
    return name.len > 0;
}

/* Takes the next part off a runtime name. *arity is the N of its `N. */
static struct str next_part(struct str *name, size_t *arity)
{
    size_t len = MIN(strcspn(name->ptr, ".+"), name->len);
    struct str part, suffix;
    *arity = str_cut(str_slice(*name, 0, len), STR("`"), &part, &suffix)
                 ? strtoul(suffix.ptr, NULL, 10)
                 : 0;
    *name = str_skip(*name, MIN(len + 1, name->len));
    return part;
}

bool csharp_can_name(const struct image *image, type_id id)
{
    const struct image_type *type = &image->types[id];
    if (type->kind == KIND_ARRAY)
        return csharp_can_name(image, type->element);
    if (type->kind != KIND_NAMED && type->kind != KIND_GENERIC)
        return false;
    struct str name =
        image_str(image, image->types[type->kind == KIND_NAMED ? id : type->element].name);
    size_t arity_sum = 0;
    for (size_t arity; name.len; arity_sum += arity)
        if (!csharp_is_identifier(next_part(&name, &arity)))
            return false;
    range_foreach(i, type->arguments)
        if (!csharp_can_name(image, image->type_lists[i]))
            return false;
    return arity_sum == type->arguments.count;
}

void csharp_put_identifier(struct buf *out, struct str name)
{
    if (name.ptr[0] >= 'a' && is_keyword(name))
        buf_putc(out, '@');
    buf_append(out, name);
}

void csharp_put_type(struct buf *out, const struct image *image, type_id id)
{
    const struct image_type *type = &image->types[id];
    if (id <= TYPE_DECIMAL) {
        type_append(out, &(struct resolver){ image }, id, STYLE_CSHARP);
        return;
    }
    if (type->kind == KIND_ARRAY) {
        csharp_put_type(out, image, type->element);
        buf_puts(out, "[]");
        return;
    }
    /* Each part takes its own arguments: Dictionary<K, V>.KeyCollection. */
    struct str name =
        image_str(image, image->types[type->kind == KIND_NAMED ? id : type->element].name);
    uint32_t next_argument = type->arguments.first;
    for (const char *before = "global::"; name.len; before = ".") {
        size_t arity;
        buf_puts(out, before);
        csharp_put_identifier(out, next_part(&name, &arity));
        for (size_t i = 0; i < arity; i++) {
            buf_puts(out, i ? ", " : "<");
            csharp_put_type(out, image, image->type_lists[next_argument++]);
        }
        buf_puts(out, arity ? ">" : "");
    }
}

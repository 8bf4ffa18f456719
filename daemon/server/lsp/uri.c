/* uri.c: escaping and unescaping file URIs. */
#include "server/lsp/uri.h"

#include "base/buf.h"
#include "os/path.h"

static void append_unescaped(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        int byte = text.ptr[i] == '%' && i + 2 < text.len ? ascii_hex_byte(text.ptr + i + 1) : -1;
        buf_putc(out, (char)(byte < 0 ? text.ptr[i] : byte));
        i += byte < 0 ? 0 : 2;
    }
}

const char *uri_to_path(struct arena *arena, struct str uri)
{
    if (!str_strip_prefix(&uri, STR("file:")))
        return NULL;
    /* Any other host stays, and makes a network path: //server/share/file. */
    if (str_starts_with(uri, STR("///")))
        uri = str_skip(uri, strlen("//"));
    else if (str_starts_with(uri, STR("//localhost/")))
        uri = str_skip(uri, strlen("//localhost"));

    struct buf path = { .arena = arena };
    append_unescaped(&path, uri);
    if (strlen(buf_str(&path).ptr) != path.len || path.ptr[0] != '/')
        return NULL;
    /* A project's files are found by walking, and must get the very paths that these do. */
    if (!ascii_is_letter(path.ptr[1]) || path.ptr[2] != ':')
        return path.ptr[1] == '/' ? path.ptr : os_path_absolute(arena, path.ptr);

    path.ptr[1] = (char)(ascii_lower(path.ptr[1]) - 'a' + 'A');
    return os_path_is_absolute(path.ptr + 1) ? os_path_absolute(arena, path.ptr + 1) : path.ptr;
}

struct str uri_from_path(struct arena *arena, const char *path)
{
    struct buf uri = { .arena = arena };
    buf_puts(&uri, path[0] != '/' ? "file:///" : path[1] != '/' ? "file://" : "file:");
    for (const char *c = path; *c; c++) {
        if (ascii_is_letter(*c) || strchr("0123456789-._~/:", *c))
            buf_putc(&uri, *c);
        else
            buf_printf(&uri, "%%%02X", (unsigned char)*c);
    }
    return buf_str(&uri);
}

#include "vm/nyash/library.h"

#include "os/file.h"
#include "os/path.h"

#include <uv.h>

enum {
    MANIFEST_SIZE_LIMIT = 16 << 20,
    REPLY_SIZE_LIMIT = 16 << 20,
    RETRY_LIMIT = 4,
    /* Many plugins do their work again after a short buffer, so the first one holds any value. */
    FIRST_REPLY_SIZE = 2 * NYASH_HEADER_SIZE + NYASH_PAYLOAD_LIMIT,
};

static enum status read_manifest(struct arena *arena, struct library *library, struct error *err)
{
    const char *folder = os_path_parent(arena, library->path);
    const char *path = os_path_join(arena, folder, "hako.toml");
    if (os_kind_of(path) == OS_ABSENT)
        path = os_path_join(arena, folder, "nyash.toml");
    struct str text;
    enum status status = os_read_file(arena, path, MANIFEST_SIZE_LIMIT, &text, NULL, err);
    if (status != STATUS_OK)
        return error_wrap(err, status, "a plugin needs its manifest beside it");
    status = manifest_read(arena, str_without_bom(text), str_from(os_path_name(library->path)),
                           &library->boxes, err);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", path);
}

static enum status start(uv_lib_t *shared, struct library *library, struct error *err)
{
    uint32_t (*abi)(void);
    int32_t (*init)(void);
    if (uv_dlsym(shared, "nyash_plugin_invoke", (void **)&library->invoke) != 0)
        return error_set(err, STATUS_INVALID, "it does not export nyash_plugin_invoke");
    if (uv_dlsym(shared, "nyash_plugin_abi", (void **)&abi) == 0 && abi() != NYASH_VERSION)
        return error_set(err, STATUS_INVALID, "its ABI version is %u, not %d", abi(),
                         NYASH_VERSION);
    int32_t code = uv_dlsym(shared, "nyash_plugin_init", (void **)&init) == 0 ? init() : NYASH_OK;
    if (code != NYASH_OK)
        return error_set(err, STATUS_INVALID, "nyash_plugin_init failed with %d", code);
    return STATUS_OK;
}

enum status library_load(struct arena *arena, const char *path, struct library *library,
                         struct error *err)
{
    /* Absolute, so that the system's loader never searches for another file of that name. */
    *library = (struct library){ os_path_absolute(arena, path), .reply = { .arena = arena } };
    struct os_stamp stamp;
    TRY(os_stamp_of(path, &stamp, err));
    TRY(read_manifest(arena, library, err));

    uv_lib_t shared;
    enum status status = uv_dlopen(library->path, &shared) == 0
                             ? start(&shared, library, err)
                             : error_set(err, STATUS_INVALID, "%s", uv_dlerror(&shared));
    shared.handle = NULL; /* so that closing frees only libuv's message */
    uv_dlclose(&shared);
    return status == STATUS_OK ? status : error_wrap(err, status, "%s", path);
}

void nyash_add(struct nyash_list *list, enum nyash_tag tag, const void *payload, size_t size)
{
    buf_reserve(&list->bytes, 2 * (size_t)NYASH_HEADER_SIZE);
    list->bytes.len = MAX(list->bytes.len, NYASH_HEADER_SIZE);
    nyash_put_header((uint8_t *)list->bytes.ptr, NYASH_VERSION, ++list->count);
    nyash_put_header((uint8_t *)list->bytes.ptr + list->bytes.len, tag, size);
    list->bytes.len += NYASH_HEADER_SIZE;
    buf_append(&list->bytes, (struct str){ payload, size });
}

static const char *code_meaning(int32_t code)
{
    static const char *const meanings[] = {
        "short buffer",  "unknown box", "unknown method", "bad arguments",    "plugin error",
        "out of memory", "bad UTF-8",   "bad handle",     "version mismatch",
    };
    return code < 0 && code >= NYASH_VERSION_MISMATCH ? meanings[-code - 1] : "unknown code";
}

static enum status invoke(struct library *library, struct nyash_handle self, uint32_t method,
                          const struct nyash_list *arguments, struct str *reply, struct error *err)
{
    struct str list = arguments && arguments->count
                          ? (struct str){ arguments->bytes.ptr, arguments->bytes.len }
                          : STR("\1\0\0\0");
    size_t room = 0, size = FIRST_REPLY_SIZE;
    int32_t code = NYASH_SHORT_BUFFER;
    for (int tries = 0; code == NYASH_SHORT_BUFFER && size > room && size <= REPLY_SIZE_LIMIT &&
                        tries < RETRY_LIMIT;
         tries++) {
        room = size;
        uint8_t *result = (uint8_t *)buf_reserve(&library->reply, room);
        nyash_put_header(result, NYASH_VERSION, 0); /* in case it writes nothing */
        code = library->invoke(self.type, method, self.instance, (const uint8_t *)list.ptr,
                               list.len, result, &size);
    }
    *reply = (struct str){ library->reply.ptr, MIN(size, room) };
    if (code == NYASH_OK)
        return STATUS_OK;

    struct nyash_reader reader;
    struct nyash_entry entry;
    struct str detail = { 0 };
    if (nyash_open(&reader, (const uint8_t *)reply->ptr, reply->len) &&
        nyash_next(&reader, &entry) && entry.tag == NYASH_STRING)
        detail = (struct str){ entry.payload, entry.size };
    return error_set(err, STATUS_INVALID, "%s failed with %d (%s)%s%.*s",
                     os_path_name(library->path), code, code_meaning(code), detail.len ? ": " : "",
                     STR_ARG(detail));
}

enum status library_call(struct library *library, struct nyash_handle self, uint32_t method,
                         const struct nyash_list *arguments, struct nyash_reader *reply,
                         struct error *err)
{
    struct str bytes;
    TRY(invoke(library, self, method, arguments, &bytes, err));
    if (!nyash_open(reply, (const uint8_t *)bytes.ptr, bytes.len))
        return error_set(err, STATUS_INVALID, "%s gave a malformed reply",
                         os_path_name(library->path));
    return STATUS_OK;
}

enum status library_birth(struct library *library, uint32_t type,
                          const struct nyash_list *arguments, struct nyash_handle *born,
                          struct error *err)
{
    struct str bytes;
    *born = (struct nyash_handle){ type };
    TRY(invoke(library, *born, NYASH_BIRTH, arguments, &bytes, err));
    if (bytes.len != sizeof born->instance)
        return error_set(err, STATUS_INVALID, "birth in %s gave no instance id",
                         os_path_name(library->path));
    memcpy(&born->instance, bytes.ptr, bytes.len);
    return STATUS_OK;
}

void library_fini(struct library *library, struct nyash_handle self)
{
    struct str reply;
    struct error ignored; /* a box need not have a fini */
    invoke(library, self, NYASH_FINI, NULL, &reply, &ignored);
}

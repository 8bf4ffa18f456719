/* file.c: looking at files, and reading them. */
#include "os/file.h"

#include "base/buf.h"
#include "os/native.h"

#define NS_PER_SECOND INT64_C(1000000000)

/* How long a timestamp stays too recent to trust. Whole seconds betray a file system such as FAT,
 * which counts in steps of two; the others use a clock that ticks every few milliseconds. */
#define COARSE_DOUBT_NS (3 * NS_PER_SECOND)
#define FINE_DOUBT_NS (NS_PER_SECOND / 10)

enum {
    PIECE_BYTES = 64 << 10, /* stays in the processor's cache between the read and its use */
    TRANSFER_LIMIT = 1 << 30,
};

int os_stat(const char *path, uv_stat_t *info)
{
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    *info = request.statbuf;
    return os_finish(&request, result);
}

static enum os_kind kind_of(const uv_stat_t *info)
{
    if (S_ISREG(info->st_mode))
        return OS_FILE;
    return S_ISDIR(info->st_mode) ? OS_FOLDER : OS_SPECIAL;
}

enum os_kind os_kind_of(const char *path)
{
    uv_stat_t info;
    return os_stat(path, &info) < 0 ? OS_ABSENT : kind_of(&info);
}

bool os_name_is_taken(const char *path)
{
    return FS(lstat, path) == 0;
}

static int64_t now_ns(void)
{
    uv_timeval64_t now = { 0 };
    uv_gettimeofday(&now);
    return now.tv_sec * NS_PER_SECOND + now.tv_usec * INT64_C(1000);
}

/* Wraps for the dates, centuries away, that a careless tool can set. */
static int64_t to_ns(uv_timespec_t time)
{
    return (int64_t)((uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec);
}

static bool is_recent(int64_t time_ns, int64_t taken_ns)
{
    int64_t doubt_ns = time_ns % NS_PER_SECOND ? FINE_DOUBT_NS : COARSE_DOUBT_NS;
    return time_ns > taken_ns - doubt_ns && time_ns < now_ns() + doubt_ns;
}

static void take_stamp(const uv_stat_t *info, int64_t taken_ns, struct os_stamp *stamp)
{
    *stamp = (struct os_stamp){
        .device = native_has_device_numbers ? info->st_dev : 0,
        .inode = info->st_ino,
        .size = info->st_size,
        .modified_ns = to_ns(info->st_mtim),
        .changed_ns = to_ns(info->st_ctim),
    };
    stamp->is_recent =
        is_recent(stamp->modified_ns, taken_ns) || is_recent(stamp->changed_ns, taken_ns);
}

enum os_kind os_look(const char *path, struct os_stamp *stamp)
{
    int64_t taken_ns = now_ns();
    uv_stat_t info;
    *stamp = (struct os_stamp){ 0 };
    if (os_stat(path, &info) < 0)
        return OS_ABSENT;
    take_stamp(&info, taken_ns, stamp);
    return kind_of(&info);
}

static enum status make_stamp(const char *path, const uv_stat_t *info, int64_t taken_ns,
                              struct os_stamp *stamp, struct error *err)
{
    if (kind_of(info) == OS_FOLDER)
        return error_set(err, STATUS_INVALID, "%s: a folder, not a regular file", path);
    if (kind_of(info) == OS_SPECIAL)
        return error_set(err, STATUS_INVALID, "%s: a pipe, socket or device, not a regular file",
                         path);
    take_stamp(info, taken_ns, stamp);
    return STATUS_OK;
}

enum status os_stamp_of(const char *path, struct os_stamp *stamp, struct error *err)
{
    int64_t taken_ns = now_ns();
    uv_stat_t info;
    int result = os_stat(path, &info);
    if (result == UV_EINVAL) /* all that Windows says about a device or a pipe */
        info = (uv_stat_t){ .st_mode = S_IFCHR };
    else if (result < 0)
        return os_fail(err, path, result);
    return make_stamp(path, &info, taken_ns, stamp, err);
}

bool os_stamp_equal(const struct os_stamp *a, const struct os_stamp *b)
{
    return a->device == b->device && a->inode == b->inode && a->size == b->size &&
           a->modified_ns == b->modified_ns && a->changed_ns == b->changed_ns;
}

bool os_is_same_file(const char *a, const char *b)
{
    struct os_stamp first, second;
    return os_look(a, &first) == OS_FILE && os_look(b, &second) == OS_FILE &&
           os_stamp_equal(&first, &second);
}

struct reader {
    const char *name;
    uv_file file;
    size_t limit_bytes, total_bytes;
    struct os_stamp stamp;
};

static enum status refuse_size(const struct reader *reader, struct error *err)
{
    bool in_mib = reader->limit_bytes >= 1 << 20;
    return error_set(err, STATUS_LIMIT, "%s: larger than the limit of %zu %s", reader->name,
                     reader->limit_bytes >> (in_mib ? 20 : 0), in_mib ? "MiB" : "bytes");
}

static enum status stamp_open_file(struct reader *reader, struct error *err)
{
    int64_t taken_ns = now_ns();
    uv_fs_t request;
    int result = os_finish(&request, uv_fs_fstat(NULL, &request, reader->file, NULL));
    if (result < 0)
        return os_fail(err, reader->name, result);
    TRY(make_stamp(reader->name, &request.statbuf, taken_ns, &reader->stamp, err));
    return reader->stamp.size > reader->limit_bytes ? refuse_size(reader, err) : STATUS_OK;
}

/* Looks before opening, because merely opening a device can have effects, and again after, because
 * the name may by then mean something else. */
static enum status open_regular(struct reader *reader, struct error *err)
{
    TRY(os_stamp_of(reader->name, &reader->stamp, err));
    reader->file = FS(open, reader->name, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK | UV_FS_O_NOCTTY, 0);
    if (reader->file < 0)
        return os_fail(err, reader->name, reader->file);
    enum status status = stamp_open_file(reader, err);
    if (status != STATUS_OK)
        FS(close, reader->file);
    return status;
}

/* *length is 0 at the end. */
static enum status read_some(struct reader *reader, char *buffer, size_t capacity, size_t *length,
                             struct error *err)
{
    uv_buf_t room = uv_buf_init(buffer, (unsigned)MIN(capacity, TRANSFER_LIMIT));
    int result;
    do
        result = FS(read, reader->file, &room, 1, -1);
    while (result == UV_EINTR);
    if (result < 0 && result != UV_EOF)
        return os_fail(err, reader->name, result);
    *length = (size_t)MAX(result, 0);
    reader->total_bytes += *length;
    return reader->total_bytes > reader->limit_bytes ? refuse_size(reader, err) : STATUS_OK;
}

static enum status read_rest(struct arena *arena, struct reader *reader, struct str *content,
                             struct error *err)
{
    struct buf text = { .arena = arena };
    buf_reserve(&text, (size_t)reader->stamp.size + 1);
    for (size_t length = 1; length; text.len += length) {
        char *room = buf_reserve(&text, 1);
        TRY(read_some(reader, room, text.capacity - text.len - 1, &length, err));
    }
    *content = buf_str(&text);
    return STATUS_OK;
}

static enum status close_reader(struct reader *reader, enum status status, struct os_stamp *stamp)
{
    FS(close, reader->file);
    if (stamp)
        *stamp = reader->stamp;
    return status;
}

enum status os_read_file(struct arena *arena, const char *path, size_t limit_bytes,
                         struct str *content, struct os_stamp *stamp, struct error *err)
{
    struct reader reader = { .name = path, .limit_bytes = limit_bytes };
    TRY(open_regular(&reader, err));
    return close_reader(&reader, read_rest(arena, &reader, content, err), stamp);
}

enum status os_scan_file(const char *path, size_t limit_bytes,
                         void (*take)(void *context, struct str piece), void *context,
                         struct os_stamp *stamp, struct error *err)
{
    struct reader reader = { .name = path, .limit_bytes = limit_bytes };
    TRY(open_regular(&reader, err));
    char piece[PIECE_BYTES];
    size_t length;
    enum status status;
    while ((status = read_some(&reader, piece, sizeof piece, &length, err)) == STATUS_OK && length)
        take(context, (struct str){ piece, length });
    return close_reader(&reader, status, stamp);
}

struct str os_read_start(const char *path, char *buffer, size_t capacity)
{
    struct reader reader = { .name = path, .limit_bytes = SIZE_MAX };
    struct error unused;
    size_t length = 0;
    if (open_regular(&reader, &unused) == STATUS_OK)
        close_reader(&reader, read_some(&reader, buffer, capacity, &length, &unused), NULL);
    return (struct str){ buffer, length };
}

enum status os_read_input(struct arena *arena, size_t limit_bytes, struct str *content,
                          struct error *err)
{
    if (native_read_console(arena, content))
        return STATUS_OK;
    struct reader reader = { .name = "standard input", .file = 0, .limit_bytes = limit_bytes };
    return read_rest(arena, &reader, content, err);
}

void os_touch_file(const char *path)
{
    double now_s = (double)now_ns() / (double)NS_PER_SECOND;
    FS(utime, path, now_s, now_s);
}

int64_t os_stamp_age_s(const struct os_stamp *stamp)
{
    return now_ns() / NS_PER_SECOND - stamp->modified_ns / NS_PER_SECOND;
}

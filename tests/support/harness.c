#include "tests/support/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static struct arena arena;
static char scratch_root[] = "/tmp/tsuyu-test-XXXXXX";
static bool has_scratch, has_spawned;

__attribute__((constructor)) static void start(void)
{
    json_use_arenas();
}

void die(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s\n", arena_vprintf(&arena, format, args).ptr);
    va_end(args);
    abort();
}

struct arena *test_arena(void)
{
    return &arena;
}

const char *text_of(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = arena_vprintf(&arena, format, args);
    va_end(args);
    return text.ptr;
}

str_vec lines_of(struct str text)
{
    str_vec lines = { 0 };
    for (struct str line; text.len;) {
        str_cut(text, STR("\n"), &line, &text);
        vec_push(test_arena(), &lines, line);
    }
    return lines;
}

/* Wine shows our root as drive Z:. */
static struct str with_our_paths(struct str text)
{
    if (!wine_relay())
        return text;
    struct buf ours = { .arena = &arena };
    for (struct str before; text.len;) {
        bool has_drive = str_cut(text, STR("Z:/"), &before, &text);
        buf_append(&ours, before);
        if (has_drive && !str_ends_with(before, STR("/"))) /* as it does in a URI */
            buf_putc(&ours, '/');
    }
    return buf_str(&ours);
}

json_t *json_of(struct str text)
{
    json_t *value;
    struct error err;
    if (json_parse(&arena, with_our_paths(text), JSON_ALLOW_NUL, &value, &err) != STATUS_OK)
        die("%s in: %.*s", err.message, (int)MIN(text.len, 2000), text.ptr);
    return value;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static void remove_scratch(void)
{
    const char *socket = scratch("run/socket");
    if (access(socket, F_OK) == 0 || (wine_relay() && has_spawned)) {
        setenv("TSUYU_SOCKET", socket, 1);
        TSUYU("stop");
    }
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch(const char *relative)
{
    if (!has_scratch) {
        if (!mkdtemp(scratch_root))
            die("%s: %s", scratch_root, strerror(errno));
        has_scratch = true;
        mkdir(text_of("%s/run", scratch_root), 0700);
        setenv("TSUYU_SOCKET", text_of("%s/run/socket", scratch_root), 1);
        setenv("TSUYU_CACHE_DIR", text_of("%s/cache", scratch_root), 1);
        unsetenv("TSUYU_CATALOG");
        atexit(remove_scratch);
    }
    return text_of("%s%s%s", scratch_root, *relative ? "/" : "", relative);
}

static struct str read_and_close(FILE *file)
{
    struct buf content = { .arena = &arena };
    fseek(file, 0, SEEK_END);
    size_t step = (size_t)MAX(ftell(file), 4096) + 1; /* files in /proc claim to be empty */
    rewind(file);
    for (size_t got = step; got == step; content.len += got)
        got = fread(buf_reserve(&content, step), 1, step, file);
    fclose(file);
    return buf_str(&content);
}

struct str read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        die("%s: %s", path, strerror(errno));
    return read_and_close(file);
}

const char *write_file(const char *path, struct str content)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(text_of("%.*s", (int)(slash - path), path), 0700);
    FILE *file = fopen(path, "wb");
    if (!file || (content.len && fwrite(content.ptr, content.len, 1, file) != 1) || fclose(file))
        die("%s: %s", path, strerror(errno));
    return path;
}

static const char *absolute(const char *path)
{
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        die("%s: %s", path, strerror(errno));
    return text_of("%s", resolved);
}

const char *data_path(const char *name)
{
    const char *folder = getenv("TSUYU_TEST_DATA");
    if (!folder || !*folder)
        return NULL;
    bool is_packed = access(text_of("%s/%s.xz", folder, name), F_OK) == 0;
    return absolute(text_of("%s/%s", is_packed ? "build/data" : folder, name));
}

const char *fixture_path(const char *name)
{
    return absolute(text_of("tests/fixtures/%s", name));
}

const char *tsuyu_path(void)
{
    static const char *built; /* remembered, since a test may leave the checkout */
    const char *path = getenv("TSUYU_TEST_BINARY");
    if (!path && !built)
        built = absolute("build/tsuyu");
    return path ? path : built;
}

const char *wine_relay(void)
{
    return getenv("TSUYU_TEST_RELAY");
}

pid_t spawn(const char *const *argv, int in, int out, int err)
{
    scratch("");
    has_spawned = true;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int streams[] = { in, out, err };
    for (int i = 0; i < 3; i++) {
        if (streams[i] < 0)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    pid_t pid;
    int cause = posix_spawnp(&pid, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        die("cannot run %s: %s", argv[0], strerror(cause));
    return pid;
}

int wait_for_exit(pid_t pid)
{
    int status;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            die("waitpid: %s", strerror(errno));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

struct outcome run_program(const char *const *argv, struct str input)
{
    FILE *in = tmpfile(), *out = tmpfile(), *err = tmpfile();
    if (!in || !out || !err || (input.len && fwrite(input.ptr, input.len, 1, in) != 1))
        die("temporary file: %s", strerror(errno));
    rewind(in);
    int status = wait_for_exit(spawn(argv, fileno(in), fileno(out), fileno(err)));
    fclose(in);
    return (struct outcome){ status, with_our_paths(read_and_close(out)),
                             with_our_paths(read_and_close(err)) };
}

const char *const *preceded_by(const char *first, const char *const *rest)
{
    VEC(const char *) words = { 0 };
    vec_push(&arena, &words, first);
    for (; rest && *rest; rest++)
        vec_push(&arena, &words, *rest);
    vec_push(&arena, &words, NULL);
    return words.items;
}

struct outcome run_tsuyu(const char *const *arguments, struct str input)
{
    return run_program(preceded_by(tsuyu_path(), arguments), input);
}

uint32_t random_below(uint64_t *state, uint32_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * bound >> 32);
}

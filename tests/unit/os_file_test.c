/* os_file_test.c: paths, files, folders and mappings. */
#include "os/folder.h"
#include "os/mapping.h"
#include "os/path.h"
#include "tests/support/harness.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct error err;

Test(os_path, absolute_paths_are_normalized)
{
    static const char *const cases[][2] = {
        { "/", "/" },
        { "//a///b/", "/a/b" },
        { "/a/./b/.", "/a/b" },
        { "/a/b/../c", "/a/c" },
        { "/../..", "/" },
        { "/a/..b/c..", "/a/..b/c.." },
        { "", "/usr" },
        { "..", "/" },
        { "世界/a b\\c", "/usr/世界/a b\\c" },
    };
    cr_assert_eq(chdir("/usr"), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(os_path_absolute(test_arena(), cases[i][0]), cases[i][1]);
}

Test(os_path, parents_and_names)
{
    static const char *const cases[][3] = {
        { "/a/b", "/a", "b" }, { "/a", "/", "a" },    { "a", ".", "a" },
        { "a//b", "a", "b" },  { "/a/b/", "/a", "" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_str_eq(os_path_parent(test_arena(), cases[i][0]), cases[i][1]);
        cr_expect_str_eq(os_path_name(cases[i][0]), cases[i][2]);
    }
    cr_expect_null(os_path_parent(test_arena(), "/"));
    cr_expect_str_eq(os_path_join(test_arena(), "/", "a"), "/a");
    cr_expect_str_eq(os_path_join(test_arena(), "/a", "/b"), "/b");
}

Test(os_path, the_parent_of_a_link_is_that_of_its_target)
{
    write_file(scratch("real/inner/file"), STR(""));
    cr_assert_eq(symlink("real/inner", scratch("link")), 0);
    cr_expect_str_eq(os_path_absolute(test_arena(), scratch("link/../x")), scratch("real/x"));
    cr_expect_str_eq(os_path_absolute(test_arena(), scratch("link/file")), scratch("link/file"));
    cr_expect_str_eq(os_path_real(test_arena(), scratch("link/file")), scratch("real/inner/file"));
}

static void collect(void *text, struct str piece)
{
    buf_append(text, piece);
}

Test(os_file, any_size_is_read_back_as_written)
{
    static const size_t sizes[] = { 0, 1, 63, 65535, 65536, 65537, 300000 };
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct buf written = { .arena = test_arena() }, scanned = { .arena = test_arena() };
        while (written.len < sizes[i])
            buf_putc(&written, (char)random_below(&state, 256));
        cr_assert_eq(os_write_file(scratch("f"), buf_str(&written), &err), STATUS_OK);

        struct str read;
        struct os_stamp stamp;
        cr_assert_eq(os_read_file(test_arena(), scratch("f"), sizes[i], &read, &stamp, &err),
                     STATUS_OK);
        cr_assert_eq(os_scan_file(scratch("f"), sizes[i], collect, &scanned, NULL, &err),
                     STATUS_OK);
        cr_expect(str_eq(read, buf_str(&written)) && read.ptr[read.len] == '\0');
        cr_expect(str_eq(buf_str(&scanned), read));
        cr_expect_eq(stamp.size, sizes[i]);
    }
}

Test(os_file, what_cannot_be_read_is_refused_by_name)
{
    cr_assert_eq(mkfifo(scratch("fifo"), 0600), 0);
    const struct {
        const char *path;
        enum status status;
        const char *cause;
    } cases[] = {
        { scratch("absent"), STATUS_NOT_FOUND, "no such file" },
        { scratch("fifo"), STATUS_INVALID, "not a regular file" },
        { "/dev/zero", STATUS_INVALID, "not a regular file" },
        { scratch("run"), STATUS_INVALID, "a folder" },
        { write_file(scratch("big"), STR("12345")), STATUS_LIMIT, "limit of 4 bytes" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct str content;
        cr_expect_eq(os_read_file(test_arena(), cases[i].path, 4, &content, NULL, &err),
                     cases[i].status, "%s", cases[i].path);
        expect_contains(err.message, cases[i].path);
        expect_contains(err.message, cases[i].cause);
    }
}

Test(os_file, a_stamp_vouches_only_once_it_has_aged)
{
    const char *path = write_file(scratch("f"), STR("one"));
    struct os_stamp stamp;
    cr_assert_eq(os_stamp_of("/bin/sh", &stamp, &err), STATUS_OK);
    cr_expect(os_stamp_vouches(&stamp, &stamp));

    /* An old modification time, as an unpacked archive has, does not hide the change. */
    cr_assert_eq(utimensat(AT_FDCWD, path, (struct timespec[]){ { 1, 0 }, { 1, 0 } }, 0), 0);
    cr_assert_eq(os_stamp_of(path, &stamp, &err), STATUS_OK);
    cr_expect_not(os_stamp_vouches(&stamp, &stamp));
}

Test(os_file, writing_keeps_links_modes_and_open_readers)
{
    const char *target = write_file(scratch("folder/target"), STR("old"));
    cr_assert(chmod(target, 0640) == 0 && symlink(target, scratch("link")) == 0);
    struct str mapped;
    cr_assert_eq(os_map_file(target, &mapped, &err), STATUS_OK);

    cr_assert_eq(os_write_file(scratch("link"), STR("new"), &err), STATUS_OK);
    struct stat info;
    cr_expect(stat(target, &info) == 0 && (info.st_mode & 0777) == 0640);
    cr_expect_str_eq(read_file(target).ptr, "new");
    cr_expect(str_is(mapped, "old"));
    os_unmap(mapped);

    os_entry_vec entries = { 0 };
    cr_assert_eq(os_list_folder(test_arena(), scratch("folder"), &entries, &err), STATUS_OK);
    cr_expect_eq(entries.count, 1);
}

Test(os_file, a_mapping_outlasts_a_writer_that_came_first)
{
    const char *path = write_file(scratch("file"), STR("old"));
    int writer = open(path, O_WRONLY);
    struct str mapped;
    cr_assert_eq(os_map_file(path, &mapped, &err), STATUS_OK);
    cr_assert(write(writer, "new", 3) == 3 && ftruncate(writer, 0) == 0);
    cr_expect(str_is(mapped, "old"));
    os_unmap(mapped);
    close(writer);
}

/* Overwriting the file turns a shared mapping into a private copy, which has no file behind it. */
Test(os_file, shedding_pages_changes_no_bytes)
{
    const char *path = write_file(scratch("file"), STR("old"));
    struct str mapped;
    cr_assert_eq(os_map_file(path, &mapped, &err), STATUS_OK);
    os_shed_pages(mapped);
    cr_expect(str_is(mapped, "old"));

    int writer = open(path, O_WRONLY);
    cr_assert(write(writer, "new", 3) == 3);
    os_shed_pages(mapped);
    cr_expect(str_is(mapped, "old"));
    os_unmap(mapped);
    close(writer);

    struct str allocated = arena_str(test_arena(), STR("kept"));
    os_shed_pages(allocated);
    cr_expect(str_is(allocated, "kept"));
}

Test(os_file, writing_never_replaces_a_pipe_or_a_folder)
{
    cr_assert_eq(mkfifo(scratch("fifo"), 0600), 0);
    int reader = open(scratch("fifo"), O_RDONLY | O_NONBLOCK);
    cr_assert_eq(os_write_file(scratch("fifo"), STR("text"), &err), STATUS_OK);
    char received[8] = "";
    cr_expect_eq(read(reader, received, sizeof received), 4);
    close(reader);

    cr_expect_eq(os_write_file(scratch("run"), STR(""), &err), STATUS_IO);
    cr_expect_eq(os_write_file(scratch("absent/f"), STR(""), &err), STATUS_NOT_FOUND);
    expect_contains(err.message, scratch("absent/f"));
}

static bool is_visible(void *context, const struct os_entry *entry)
{
    (void)context;
    return entry->name[0] != '.';
}

Test(os_folder, a_walk_is_ordered_and_survives_loops)
{
    static const char *const names[] = { "b/z", "b/.c/x", "a", ".d", "b/y/世界" };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        write_file(scratch(text_of("top/%s", names[i])), STR(""));
    cr_assert_eq(symlink("..", scratch("top/b/up")), 0);
    cr_assert_eq(symlink("absent", scratch("top/dangling")), 0);
    cr_assert_eq(mkfifo(scratch("top/fifo"), 0600), 0);

    os_entry_vec files = { 0 };
    cr_assert_eq(os_walk_folder(test_arena(), scratch("top"), is_visible, NULL, &files, &err),
                 STATUS_OK);
    static const char *const expected[] = { "top/a", "top/b/y/世界", "top/b/z" };
    cr_assert_eq(files.count, COUNT_OF(expected));
    for (size_t i = 0; i < files.count; i++)
        cr_expect_str_eq(files.items[i].path, scratch(expected[i]));
}

Test(os_folder, the_cache_is_private_and_follows_the_environment)
{
    const char *const steps[][3] = {
        { "HOME", scratch("home"), scratch("home/.cache/tsuyu") },
        { "XDG_CACHE_HOME", "relative", scratch("home/.cache/tsuyu") },
        { "XDG_CACHE_HOME", scratch("xdg"), scratch("xdg/tsuyu") },
        { "TSUYU_CACHE_DIR", "", scratch("xdg/tsuyu") },
        { "TSUYU_CACHE_DIR", scratch("a/b"), scratch("a/b") },
    };
    unsetenv("TSUYU_CACHE_DIR");
    unsetenv("XDG_CACHE_HOME");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        setenv(steps[i][0], steps[i][1], 1);
        const char *folder;
        cr_assert_eq(os_cache_folder(test_arena(), &folder, &err), STATUS_OK);
        cr_expect_str_eq(folder, steps[i][2]);
        struct stat info;
        cr_expect(stat(folder, &info) == 0 && (info.st_mode & 0777) == 0700);
    }
}

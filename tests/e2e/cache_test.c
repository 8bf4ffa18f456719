/* cache_test.c: whatever becomes of the cache, the real binary gives the same answer. */
#include "os/folder.h"
#include "os/path.h"
#include "tests/support/peer.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define QUERY "Mathf.Clamp(f32, f32, f32)"
#define SIGNATURE "UnityEngineMathf.__Clamp__SystemSingle_SystemSingle_SystemSingle__SystemSingle"

enum { KILLED = 128 + SIGKILL, FEWEST_STEPS = 5 };

/* A copy of the starter, named as any other catalog is. */
static const char *catalog(void)
{
    static const char *path;
    if (!path)
        path = write_file(scratch("catalog.json"), read_file("configs/starter-catalog.json"));
    return path;
}

static struct outcome ask(void)
{
    return TSUYU("resolve", "--no-daemon", "--json", "--catalog", catalog(), QUERY);
}

static void expect_answer(struct outcome outcome, const char *when)
{
    static const char *first;
    first = first ? first : outcome.out.ptr;
    cr_assert_eq(outcome.status, 0, "%s: %s", when, outcome.err.ptr);
    expect_contains(outcome.out.ptr, SIGNATURE);
    cr_expect_str_eq(outcome.out.ptr, first, "%s", when);
}

/* The one image in the cache, or NULL. */
static const char *cached_image(bool allows_leftovers)
{
    os_entry_vec entries = { 0 };
    struct error ignored;
    os_list_folder(test_arena(), text_of("%s/images", getenv("TSUYU_CACHE_DIR")), &entries,
                   &ignored);
    const char *image = NULL;
    for (size_t i = 0; i < entries.count; i++) {
        if (allows_leftovers && os_is_temporary(entries.items[i].name))
            continue;
        cr_assert(!image && strstr(entries.items[i].name, ".image"), "%s", entries.items[i].path);
        image = entries.items[i].path;
    }
    return image;
}

static struct str sound_image(void)
{
    expect_answer(ask(), "cold");
    return read_file(cached_image(false));
}

/* Programs that start from now on meet the fault, and an empty cache. */
static void arm(const char *kind, int step)
{
    setenv("TSUYU_CACHE_DIR", scratch(text_of("%s-%d", kind, step)), 1);
    setenv("FAULT_KIND", kind, 1);
    setenv("FAULT_STEP", text_of("%d", step), 1);
    setenv("FAULT_MARK", scratch("struck"), 1);
    setenv("LD_PRELOAD", text_of("%s/inject.so", os_path_parent(test_arena(), tsuyu_path())), 1);
    setenv("ASAN_OPTIONS", "abort_on_error=1:verify_asan_link_order=0", 1);
}

/* Returns whether the fault struck. */
static bool disarm(void)
{
    unsetenv("LD_PRELOAD");
    return unlink(scratch("struck")) == 0;
}

static void expect_whole_image_or_none(struct str sound, bool allows_leftovers)
{
    const char *image = cached_image(allows_leftovers);
    cr_expect(!image || str_eq(read_file(image), sound), "%s is incomplete", image);
}

Test(cache, any_step_of_writing_may_fail)
{
    static const char *const kinds[] = { "once", "onward" };
    struct str sound = sound_image();
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        int step = 0;
        do {
            arm(kinds[i], ++step);
            expect_answer(ask(), getenv("TSUYU_CACHE_DIR"));
            expect_whole_image_or_none(sound, false);
        } while (disarm());
        cr_expect_gt(step, FEWEST_STEPS);
        cr_expect_not_null(cached_image(false));
    }
}

Test(cache, the_daemon_may_be_killed_at_any_step_of_a_compile)
{
    struct str sound = sound_image();
    for (int step = 1;; step++) {
        arm("kill", step);
        struct error err;
        cr_assert_eq(os_make_folder(getenv("TSUYU_CACHE_DIR"), &err), STATUS_OK);
        pid_t daemon = daemon_start(NULL);
        disarm();
        struct peer *peer = peer_connect();
        peer_request(peer, "catalog/status", "{'catalog':'%s'}", catalog());
        bool survived = peer_receive_text(peer).ptr;
        peer_close(peer);
        if (survived) {
            cr_expect_gt(step, FEWEST_STEPS - 1);
            daemon_stop(daemon);
            return;
        }
        cr_assert_eq(wait_for_exit(daemon), KILLED);
        expect_whole_image_or_none(sound, true);

        daemon = daemon_start(NULL); /* on the socket that the last one left behind */
        expect_answer(TSUYU("resolve", "--json", "--catalog", catalog(), QUERY), "after a kill");
        cr_expect(str_eq(read_file(cached_image(true)), sound));
        daemon_stop(daemon);
    }
}

Test(cache, a_damaged_image_is_rebuilt)
{
    struct str sound = sound_image();
    const char *image = cached_image(false);
    str_vec damaged = { 0 };
    const size_t lengths[] = { 0, 7, sound.len / 2, sound.len - 1 };
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        vec_push(test_arena(), &damaged, str_slice(sound, 0, lengths[i]));
    const size_t offsets[] = {
        0, 8, 16, 40, sound.len / 3, str_find(sound, STR(SIGNATURE)) + 20, sound.len - 1
    };
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        char *flipped = arena_copy(test_arena(), sound.ptr, sound.len);
        flipped[offsets[i]] ^= 1;
        vec_push(test_arena(), &damaged, (struct str){ flipped, sound.len });
    }

    for (size_t i = 0; i < damaged.count; i++) {
        write_file(image, damaged.items[i]);
        expect_answer(ask(), text_of("damage %zu", i));
        cr_expect(str_eq(read_file(image), sound), "damage %zu was not mended", i);
    }
}

Test(cache, an_image_in_use_may_be_overwritten_or_truncated)
{
    struct str sound = sound_image();
    char *altered = arena_copy(test_arena(), sound.ptr, sound.len);
    altered[str_find(sound, STR(SIGNATURE))] = 'X';
    const struct str replacements[] = { { altered, sound.len }, STR("") };
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        pid_t daemon = daemon_start(NULL);
        expect_answer(TSUYU("resolve", "--json", "--catalog", catalog(), QUERY), "before");
        write_file(cached_image(false), replacements[i]);
        expect_answer(TSUYU("resolve", "--json", "--catalog", catalog(), QUERY), "after");
        daemon_stop(daemon);
    }
}

Test(cache, a_file_in_place_of_the_cache_costs_only_time)
{
    write_file(scratch("cache"), STR("mine"));
    expect_answer(ask(), "in process");
    expect_answer(TSUYU("resolve", "--json", "--catalog", catalog(), QUERY), "through the daemon");
    cr_expect_str_eq(read_file(scratch("cache")).ptr, "mine");
}

Test(cache, an_interrupt_leaves_no_temporary_file)
{
    const char *input = catalog();
    signal(SIGINT, SIG_DFL); /* a shell ignores it for a job in the background */
    arm("interrupt", 2);
    const char *folder = getenv("TSUYU_CACHE_DIR");
    const char *output = write_file(text_of("%s/catalog.json", folder),
                                    STR("{\"formatVersion\": 1, \"types\": []}"));
    cr_expect_eq(TSUYU("catalog", "format", input, "-o", output).status, 128 + SIGINT);
    cr_assert(disarm());

    os_entry_vec entries = { 0 };
    struct error err;
    cr_assert_eq(os_list_folder(test_arena(), folder, &entries, &err), STATUS_OK);
    cr_expect_eq(entries.count, 1);
    cr_expect(str_eq(read_file(output), read_file(input)));
}

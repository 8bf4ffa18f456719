/* harness.h: what tests and benchmarks share: a scratch folder, files, and running programs.
 *
 * Nothing here returns failure: it ends the process with a message, which fails the test.
 * All results live until the process exits. Each test is a process of its own.
 */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "base/buf.h"
#include "base/vec.h"
#include "protocol/json.h"

#include <sys/types.h>

_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);

struct arena *test_arena(void);
const char *text_of(const char *format, ...) PRINTF_LIKE(1, 2);
json_t *json_of(struct str text);
str_vec lines_of(struct str text);

/* A path in this process's scratch folder. The first call makes the folder and points
 * TSUYU_CACHE_DIR and TSUYU_SOCKET into it; at exit its daemon is stopped and it is removed. */
const char *scratch(const char *relative);

struct str read_file(const char *path);
const char *write_file(const char *path, struct str content); /* makes folders; returns `path` */

/* The absolute path of a file of real data, unpacked: "catalog-full.v2.json", or one as it lies,
 * such as "upstream/example-v1.json" or "../samples". NULL without TSUYU_TEST_DATA. */
const char *data_path(const char *name);

/* In a test: the same, but the test is skipped without the data. */
#define NEED_DATA(name)                                                                            \
    __extension__({                                                                                \
        if (!data_path(name))                                                                      \
            cr_skip_test("TSUYU_TEST_DATA is not set");                                            \
        data_path(name);                                                                           \
    })

#define FULL_CATALOG "catalog-full.v2.json"
#define OLDER_CATALOG "catalog-older.v2.json"
#define RECONCILED_CATALOG "catalog-full-reconciled.v2.json"

const char *fixture_path(const char *name); /* absolute, under tests/fixtures */

#define ARGV(...) ((const char *const[]){ __VA_ARGS__, NULL })
const char *const *preceded_by(const char *first, const char *const *rest); /* `rest` may be NULL */

const char *tsuyu_path(void);

/* NULL unless tsuyu_path() runs tsuyu.exe under Wine; then the program that reaches its pipe. */
const char *wine_relay(void);

/* The three descriptors become the child's standard streams; -1 is /dev/null. */
pid_t spawn(const char *const *argv, int in, int out, int err);
int wait_for_exit(pid_t pid); /* its exit status, or 128 + the signal that ended it */

struct outcome {
    int status;
    struct str out, err; /* C strings too */
};

struct outcome run_program(const char *const *argv, struct str input);
struct outcome run_tsuyu(const char *const *arguments, struct str input);
#define TSUYU(...) run_tsuyu(ARGV(__VA_ARGS__), STR(""))

/* A seeded generator: the same numbers on every machine. */
uint32_t random_below(uint64_t *state, uint32_t bound);

#define expect_contains(text, part)                                                                \
    do {                                                                                           \
        const char *text_ = (text), *part_ = (part);                                               \
        cr_expect(strstr(text_, part_) != NULL, "expected \"%s\" in:\n%s", part_, text_);          \
    } while (0)

#endif

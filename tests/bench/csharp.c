/* csharp.c: what a compiler under Mono pays in a new process to resolve its calls, against what it
 * pays today before it can resolve any: parsing the catalog. Both times include Mono's start.
 * Then what a query of a lean list costs a compiler that is already running. */
#include "catalog/load.h"
#include "resolve/answer.h"
#include "tests/bench/bench.h"
#include "tests/support/peer.h"

#include <stdlib.h>

#define PROGRAM "build/csharp/bench.exe"
#define ON_DOTNET "build/csharp/bench-on-dotnet"

enum { CALL_COUNT = 500, ROUNDS = 15, SEED = 1 };

/* The type, the name and each argument's type. */
static str_vec parts_of(struct resolver *r, const struct image_member *member)
{
    str_vec parts = { 0 };
    vec_push(r->arena, &parts, type_text(r, member->owner, STYLE_FULL));
    vec_push(r->arena, &parts, image_str(r->image, member->name));
    range_foreach(i, member->parameters)
        vec_push(r->arena, &parts, type_text(r, r->image->parameters[i].type, STYLE_FULL));
    return parts;
}

static struct str call_of(str_vec parts)
{
    struct buf call = { .arena = test_arena() };
    buf_printf(&call, "%s.%s(", parts.items[0].ptr, parts.items[1].ptr);
    for (size_t i = 2; i < parts.count; i++)
        buf_printf(&call, "%s%s", i > 2 ? ", " : "", parts.items[i].ptr);
    buf_putc(&call, ')');
    return buf_str(&call);
}

/* Distinct calls that succeed, so that the client's memo saves nothing. A line has the call, and
 * then its parts, all between tabs. */
static const char *write_calls(const char *catalog_path)
{
    struct loaded_catalog catalog;
    struct error err;
    if (catalog_load(catalog_path, &catalog, &err) != STATUS_OK)
        die("%s", err.message);

    struct peer *peer = peer_connect();
    struct resolver r = { .image = &catalog.image, .arena = test_arena() };
    struct buf lines = { .arena = r.arena };
    struct map calls = { 0 };
    uint64_t state = SEED;
    while (calls.entries.count < CALL_COUNT) {
        const struct image_member *member =
            &r.image->members[random_below(&state, r.image->count.members)];
        if (member->kind != MEMBER_METHOD || member->owner >= r.image->count.definitions)
            continue;
        str_vec parts = parts_of(&r, member);
        struct str call = call_of(parts);
        const json_t *reply = peer_call(peer, "udon/resolve", "{'catalog':%s,'query':%s}",
                                        json_quote(str_from(catalog_path)), json_quote(call));
        if (map_find(&calls, call) || !json_is_object(json_at(reply, "selected")))
            continue;
        map_insert(r.arena, &calls, call, NULL);
        buf_append(&lines, call);
        for (size_t i = 0; i < parts.count; i++)
            buf_printf(&lines, "\t%s", parts.items[i].ptr);
        buf_putc(&lines, '\n');
    }
    peer_close(peer);
    catalog_unload(&catalog);
    return write_file(scratch("calls.txt"), buf_str(&lines));
}

static void time_once(samples *times, const char *const *argv)
{
    vec_push(test_arena(), times, time_program(argv, 0, 1).items[0]);
}

static void report_share(const char *what, samples *ours, samples *parsing)
{
    report_target(
        what, median(parsing) / median(ours), "x", AT_LEAST, 3,
        text_of("%s against %s", duration_text(median(ours)), duration_text(median(parsing))));
}

/* Microseconds for each query of a list: with types as handles and as spellings. */
struct list_costs {
    double handles, spellings;
};

static struct list_costs time_lists(const char *const *argv)
{
    struct outcome run = run_program(argv, STR(""));
    if (run.status != 0)
        die("%s: %s", argv[0], run.err.ptr);
    char *rest;
    double handles = strtod(run.out.ptr, &rest);
    return (struct list_costs){ handles, strtod(rest, NULL) };
}

BENCH_SUITE(csharp)
{
    const char *catalog = data_path(FULL_CATALOG);
    pid_t daemon = daemon_start(NULL);
    const char *calls = write_calls(catalog);

    /* In turns, so that a busy moment weighs on all alike. */
    samples batch = { 0 }, each = { 0 }, parsing = { 0 };
    for (int round = 0; round < ROUNDS; round++) {
        time_once(&batch, ARGV("mono", PROGRAM, "batch", catalog, calls, tsuyu_path()));
        time_once(&each, ARGV("mono", PROGRAM, "each", catalog, calls, tsuyu_path()));
        time_once(&parsing, ARGV("mono", PROGRAM, "parse", catalog));
    }
    struct list_costs dotnet = time_lists(ARGV(ON_DOTNET, "list", catalog, calls, tsuyu_path()));
    struct list_costs mono =
        time_lists(ARGV("mono", PROGRAM, "list", catalog, calls, tsuyu_path()));
    daemon_stop(daemon);

    report_times("Mono: connect, 500 calls in a batch", &batch);
    report_times("Mono: connect, 500 calls one by one", &each);
    report_times("Mono: Newtonsoft parses the catalog", &parsing);
    report_share("a batch against parsing", &batch, &parsing);
    report_share("one by one against parsing", &each, &parsing);
    report_target(".NET: a query in a lean list of 500", dotnet.handles, "us", AT_MOST, 3.5,
                  text_of("%.2f us with spellings for handles", dotnet.spellings));
    report_figure("Mono: a query in a lean list of 500",
                  text_of("%.2f us; %.2f us with spellings", mono.handles, mono.spellings));
}

/* reload.c: how soon a new catalog serves, what others feel of it, and what weeks of it leave. */
#include "catalog/load.h"
#include "os/folder.h"
#include "tests/bench/workload.h"
#include "tests/support/door.h"

#include <poll.h>

enum {
    RELOADS = 15,
    QUIET_TRIPS = 2000,
    SOAK_RELOADS = 200,
    SOAK_BASELINE_RELOADS = 10,
    SOAK_REQUESTS = 10 * 1000 * 1000,
    SOAK_RELOADS_PER_COMPILE = 10,
};

/* A catalog with white space after it that spells `number`: new bytes, which no cache has seen. */
static struct str edition(struct str json, unsigned number)
{
    static struct buf text;
    text.len = 0;
    buf_append(&text, json);
    for (; number; number /= 2)
        buf_putc(&text, number % 2 ? ' ' : '\n');
    return buf_str(&text);
}

static int ask_status(struct peer *peer, const char *path)
{
    return peer_request(peer, "catalog/status", "{'catalog':'%s'}", path);
}

static void expect_serving(const json_t *reply, struct str content)
{
    char id[CATALOG_ID_SIZE];
    catalog_id_of(content, id);
    if (strcmp(text_at(reply, "result.id"), id) != 0)
        die("expected %s in %s", id, json_dump_text(reply));
}

BENCH_SUITE(reload)
{
    struct str json = read_file(data_path(FULL_CATALOG));
    struct workload workload = workload_make(data_path(OLDER_CATALOG), data_path(OLDER_CATALOG));
    const char *path = write_file(scratch("reload/catalog.json"), json);
    pid_t pid = daemon_start(NULL);
    struct peer *writer = peer_connect(), *bystander = peer_connect();
    peer_response(writer, ask_status(writer, path));

    samples parse = { 0 }, reloads = { 0 }, quiet = { 0 }, meanwhile = { 0 };
    for (unsigned round = 0; round < RELOADS; round++) {
        time_bare_parse(json, &parse);
        for (int i = 0; i < QUIET_TRIPS; i++)
            workload_round_trip(&workload, bystander, &quiet);

        struct str content = edition(json, 1000 + round);
        write_file(path, content);
        double start = now_seconds();
        int id = ask_status(writer, path);
        for (struct pollfd reply = { writer->in, POLLIN }; !poll(&reply, 1, 0);)
            workload_round_trip(&workload, bystander, &meanwhile);
        sample_since(&reloads, start);
        expect_serving(peer_response(writer, id), content);
    }
    report_times("from the write to the first new answer", &reloads);
    report_target("A new catalog serves, against jansson's bare parse",
                  median(&reloads) / median(&parse), "x", AT_MOST, 2,
                  text_of("%s against %s, while another client queries without pause",
                          duration_text(median(&reloads)), duration_text(median(&parse))));
    report_times("another catalog's queries meanwhile", &meanwhile);
    report_target(
        "Their median, against a quiet daemon", median(&meanwhile) / median(&quiet), "x", AT_MOST,
        2,
        text_of("%s against %s", duration_text(median(&meanwhile)), duration_text(median(&quiet))));
    daemon_stop(pid);
}

struct footprint {
    double megabytes;
    int descriptors, mappings;
};

static struct footprint footprint_of(pid_t pid)
{
    os_entry_vec descriptors = { 0 };
    struct error err;
    if (os_list_folder(test_arena(), text_of("/proc/%d/fd", (int)pid), &descriptors, &err))
        die("%s", err.message);
    /* Only files: the allocator maps an area for each worker thread when it first runs a job. */
    return (struct footprint){ memory_megabytes(pid, "VmRSS"), (int)descriptors.count,
                               count_of(read_file(text_of("/proc/%d/maps", (int)pid)), " /") };
}

/* The catalogs take turns, by rename and in place, and now and then one has to be compiled. Each
 * turn has a new connection that pins and subscribes, and leaves without releasing. */
BENCH_SUITE(soak)
{
    const struct str catalogs[] = { read_file(data_path(FULL_CATALOG)),
                                    read_file(data_path(OLDER_CATALOG)) };
    const char *path = scratch("soak/catalog.json");
    struct workload workload = workload_make(data_path(OLDER_CATALOG), path);
    pid_t pid = daemon_start(NULL);
    struct peer *peer = peer_connect();
    struct footprint before = { 0 };
    size_t requests = 0;
    for (unsigned reload = 1; reload <= SOAK_RELOADS; reload++) {
        bool is_new = reload % SOAK_RELOADS_PER_COMPILE == 0;
        struct str content = edition(catalogs[reload % 2], is_new ? 2000 + reload : 0);
        if (reload / 2 % 2)
            rename(write_file(scratch("soak/next.json"), content), path);
        else
            write_file(path, content);
        struct peer *visitor = peer_connect();
        peer_call(visitor, "catalog/subscribe", "{'catalog':'%s'}", path);
        peer_call(visitor, "catalog/pin", "{'catalog':'%s'}", path);
        peer_close(visitor);
        expect_serving(peer_response(peer, ask_status(peer, path)), content);

        for (; requests < (size_t)SOAK_REQUESTS / SOAK_RELOADS * reload; requests += workload.count)
            workload_pipeline(&workload, &peer, 1);
        if (reload == SOAK_BASELINE_RELOADS)
            before = footprint_of(pid);
    }
    struct footprint after = footprint_of(pid);
    report_target("Resident memory, against that after ten reloads",
                  after.megabytes / before.megabytes, "x", AT_MOST, 1.1,
                  text_of("%.1f MB against %.1f MB, after %zu requests and %d reloads",
                          after.megabytes, before.megabytes, requests, SOAK_RELOADS));
    report_target("Descriptors leaked", after.descriptors - before.descriptors, "", AT_MOST, 0,
                  text_of("%d open", after.descriptors));
    report_target("Mappings leaked", after.mappings - before.mappings, "", AT_MOST, 0,
                  text_of("%d of files", after.mappings));
    daemon_stop(pid);
}

/* socket.c: queries through the daemon: pipelined, one at a time, in batches, from many clients. */
#include "client/lib/tsuyu.h"
#include "os/file.h"
#include "protocol/frame.h"
#include "tests/bench/workload.h"
#include "tests/support/catalogs.h"

#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PIPELINE_ROUNDS = 25, BLOCKS = 20, TRIPS_PER_BLOCK = 500, MANY_CLIENTS = 64 };
enum { SETTLING_SECONDS = 1, LONGEST_REQUEST = 4096 };
static const double POLL_SECONDS = 60e-6;

static void bench_against_node(const struct workload *workload, struct peer *daemon)
{
    const char *path = scratch("run/node");
    struct peer *node = peer_spawn_program(ARGV(NODE_PATH, "build/peers/constant_server.js", path));
    peer_receive_text(node);
    struct peer *constant = peer_connect_to(path);

    samples ours = { 0 }, theirs = { 0 };
    for (int round = 0; round < PIPELINE_ROUNDS; round++) {
        vec_push(test_arena(), &ours, workload_pipeline(workload, &daemon, 1));
        vec_push(test_arena(), &theirs, workload_pipeline(workload, &constant, 1));
    }
    double count = (double)workload->count;
    report_target("Pipelined distinct resolves, against a constant",
                  median(&theirs) / median(&ours), "x", AT_LEAST, 3,
                  text_of("%s against vscode-jsonrpc's %s", rate_text(count, median(&ours)),
                          rate_text(count, median(&theirs))));
    kill(node->pid, SIGTERM);
    wait_for_exit(node->pid);
}

/* An echo with the two steps that any answer needs first: a look at the catalog's file, and
 * jansson's parse. Like the daemon it polls for a while before it blocks. */
static void echo_after_required_work(int socket, const char *catalog)
{
    struct arena arena = { 0 };
    for (char bytes[LONGEST_REQUEST];; arena_reset(&arena)) {
        ssize_t count = -1;
        for (double until = now_seconds() + POLL_SECONDS; count < 0;)
            count = recv(socket, bytes, sizeof bytes, now_seconds() < until ? MSG_DONTWAIT : 0);
        struct frame frame;
        struct os_stamp stamp;
        struct error err;
        json_t *request;
        if (!frame_peek((struct str){ bytes, (size_t)count }, &frame) ||
            os_stamp_of(catalog, &stamp, &err) != STATUS_OK ||
            json_parse(&arena, frame.body, 0, &request, &err) != STATUS_OK ||
            write(socket, bytes, (size_t)count) != count)
            return;
    }
}

/* That echo, in another process. */
static struct peer *start_echo(const char *catalog)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        die("no socket pair");
    pid_t pid = fork();
    if (pid == 0) {
        echo_after_required_work(ends[1], catalog);
        _exit(0);
    }
    close(ends[1]);
    struct peer *echo = arena_new(test_arena(), struct peer);
    *echo = (struct peer){ ends[0], ends[0], pid };
    return echo;
}

static void bench_round_trip(const struct workload *workload, struct peer *daemon, pid_t pid,
                             const char *catalog)
{
    struct peer *floor = start_echo(catalog);
    const struct trip trips[] = { { "one round trip", workload, daemon, pid },
                                  { "an echo that stats and parses", workload, floor,
                                    floor->pid } };
    compare_with_echo(trips, COUNT_OF(trips));
    stop_echo(floor);
}

static void bench_library(const struct workload *workload)
{
    tsuyu_client *client;
    struct tsuyu_error error;
    samples connects = { 0 }, calls = { 0 };
    for (int i = 0; i < TRIPS_PER_BLOCK; i++) {
        double start = now_seconds();
        if (tsuyu_connect(NULL, &client, &error) != TSUYU_OK)
            die("%s", error.message);
        sample_since(&connects, start);
        if (i + 1 < TRIPS_PER_BLOCK)
            tsuyu_close(client);
    }
    for (size_t i = 0; i < workload->count; i++) {
        const char *result;
        double start = now_seconds();
        if (tsuyu_call(client, "udon/resolve", workload->params.items[i].ptr, &result, &error))
            die("%s", error.message);
        sample_since(&calls, start);
    }
    tsuyu_close(client);
    report_times("C library: connect", &connects);
    report_times("C library: one call", &calls);
}

static void bench_batch(const struct workload *workload, struct peer *daemon, size_t length)
{
    struct str batch = workload_batch(workload, 0, length);
    samples times = { 0 };
    for (size_t round = 0; round < MAX(100000 / length, 5); round++) {
        double start = now_seconds();
        peer_send(daemon, batch);
        if (peer_receive_text(daemon).len < batch.len)
            die("the batch was refused");
        sample_since(&times, start);
    }
    report_times(text_of("a batch of %zu (%s)", length, rate_text((double)length, median(&times))),
                 &times);
}

/* Each client asks again as soon as it has its answer. */
static void bench_many_clients(const struct workload *workload)
{
    struct peer *peers[MANY_CLIENTS];
    struct pollfd ready[MANY_CLIENTS];
    double asked[MANY_CLIENTS], start = now_seconds();
    samples times = { 0 };
    for (size_t i = 0; i < MANY_CLIENTS; i++) {
        peers[i] = peer_connect();
        ready[i] = (struct pollfd){ peers[i]->in, POLLIN };
        asked[i] = now_seconds();
        peer_write(peers[i], workload->frames.items[i]);
    }
    for (size_t busy = MANY_CLIENTS; busy;) {
        poll(ready, MANY_CLIENTS, -1);
        for (size_t i = 0; i < MANY_CLIENTS; i++) {
            if (!ready[i].revents)
                continue;
            peer_receive_text(peers[i]);
            sample_since(&times, asked[i]);
            asked[i] = now_seconds();
            if (times.count < 50000)
                peer_write(peers[i], workload->frames.items[times.count % workload->count]);
            else
                busy--;
        }
    }
    report_times(text_of("64 clients, one at a time each (%s)",
                         rate_text((double)times.count, now_seconds() - start)),
                 &times);
    report_figure("64 clients, pipelined",
                  rate_text((double)workload->count * MANY_CLIENTS,
                            workload_pipeline(workload, peers, MANY_CLIENTS)));
    for (size_t i = 0; i < MANY_CLIENTS; i++)
        peer_close(peers[i]);
}

static void bench_other_catalog(const char *name, const char *path)
{
    struct workload workload = workload_make(path, path);
    pid_t pid = daemon_start(NULL);
    struct peer *daemon = peer_connect();
    samples pipelined = { 0 }, trips = { 0 };
    for (size_t round = 0; round < MAX(100000 / workload.count, 5); round++)
        vec_push(test_arena(), &pipelined, workload_pipeline(&workload, &daemon, 1));
    for (int i = 0; i < BLOCKS * TRIPS_PER_BLOCK / 2; i++)
        workload_round_trip(&workload, daemon, &trips);
    report_figure(text_of("%s catalog: %zu distinct resolves, pipelined", name, workload.count),
                  text_of("%s, %.1f MB resident",
                          rate_text((double)workload.count, median(&pipelined)),
                          memory_megabytes(pid, "VmRSS")));
    report_times(text_of("%s catalog: one round trip", name), &trips);
    peer_close(daemon);
    daemon_stop(pid);
}

BENCH_SUITE(socket)
{
    /* A copy, so that this daemon has to compile it: that must not stay in its memory. */
    struct str json = read_file(data_path(FULL_CATALOG));
    const char *full =
        write_file(scratch("socket/full.json"), arena_concat(test_arena(), json, STR(" ")));
    struct workload workload = workload_make(data_path(FULL_CATALOG), full);
    pid_t pid = daemon_start(NULL);
    struct peer *daemon = peer_connect();
    bench_against_node(&workload, daemon);
    bench_round_trip(&workload, daemon, pid, full);
    bench_library(&workload);
    report_target("The daemon's resident memory once hot", memory_megabytes(pid, "VmRSS"), " MB",
                  AT_MOST, 12, "after compiling the full catalog and answering all of the above");
    bench_batch(&workload, daemon, 100);
    bench_batch(&workload, daemon, 10000);
    bench_many_clients(&workload);
    samples trips = { 0 };
    for (double end = now_seconds() + SETTLING_SECONDS; now_seconds() < end;)
        workload_round_trip(&workload, daemon, &trips);
    report_target("The same, a second after the batches and clients",
                  memory_megabytes(pid, "VmRSS"), " MB", AT_MOST, 12,
                  text_of("the peak was %.0f MB", memory_megabytes(pid, "VmHWM")));
    peer_close(daemon);
    daemon_stop(pid);

    bench_other_catalog("starter", NULL);
    bench_other_catalog("older", data_path(OLDER_CATALOG));
    bench_other_catalog("tenfold",
                        write_file(scratch("socket/tenfold.json"), scaled_catalog(json, 10, 1)));
}
